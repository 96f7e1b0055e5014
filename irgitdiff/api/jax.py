"""Prints JAX's live objects with their constants, which their own printers leave out."""

from __future__ import annotations

from collections.abc import Iterator
from importlib import import_module
from typing import Any

from irgitdiff.errors import IrGitDiffError


def printed(ir: Any) -> tuple[str, str] | None:
    """The text and its language, or None for an object that needs no help."""
    if hasattr(ir, "mlir_module"):  # Exported
        return ir.mlir_module(), "mlir"
    if hasattr(ir, "runtime_executable"):  # Compiled
        return "\n".join(map(_module_text, ir.runtime_executable().hlo_modules())), "hlo"
    if hasattr(ir, "entry_computation") or hasattr(ir, "as_serialized_hlo_module_proto"):
        return _module_text(ir.get_hlo_module() if hasattr(ir, "get_hlo_module") else ir), "hlo"
    jaxpr = ir if hasattr(ir, "eqns") else getattr(ir, "jaxpr", None)  # the second is Traced
    if hasattr(jaxpr, "eqns"):
        return "".join(f"{line}\n" for line in (jaxpr, *map(_constant_line, _constants(jaxpr, {})))), "jaxpr"
    return None


def _module_text(module: Any) -> str:
    options = import_module(type(module).__module__).HloPrintOptions()
    options.print_large_constants = True
    return str(module.to_string(options))


def _constants(jaxpr: Any, known: dict[int, list[Any]]) -> list[Any]:
    """In the order of their places. A jaxpr that is called twice gives its own twice."""
    if id(jaxpr) not in known:
        found = known[id(jaxpr)] = list(getattr(jaxpr, "consts", ()))
        for equation in jaxpr.eqns:
            found += _array_literals(equation.invars)
            for _, value in sorted(equation.params.items()):
                found += [one for inner in _jaxprs_in(value) for one in _constants(inner, known)]
        found += _array_literals(getattr(jaxpr, "jaxpr", jaxpr).outvars)
    return known[id(jaxpr)]


def _array_literals(atoms: Any) -> list[Any]:
    return [atom.val for atom in atoms if hasattr(atom, "val") and atom.aval.shape]


def _jaxprs_in(value: Any) -> Iterator[Any]:
    if isinstance(value, tuple | list):
        yield from (jaxpr for item in value for jaxpr in _jaxprs_in(item))
    elif hasattr(value, "eqns"):
        yield value


def _constant_line(value: Any) -> str:
    jax, numpy = import_module("jax"), import_module("numpy")
    if hasattr(value, "dtype") and jax.dtypes.issubdtype(value.dtype, jax.dtypes.prng_key):
        value = jax.random.key_data(value)
    try:
        array = numpy.asarray(value[...] if type(value).__name__ == "Ref" else value)
    except TypeError as error:
        raise IrGitDiffError(f"a constant of the jaxpr has no value to compare: {value!r:.60}") from error
    element = array.dtype.name
    for long, short in (("float", "f"), ("uint", "u"), ("int", "i"), ("complex", "c")):
        element = element.replace(long, short)
    parts = array.ravel().view(array.real.dtype) if array.dtype.kind == "c" else array.ravel()
    scalars = parts if array.dtype.kind in "fc" else parts.tolist()  # NumPy prints a float as short as it can
    texts = ["-nan" if (text := str(one)) == "nan" and numpy.signbit(one) else text for one in scalars]
    return f"constant {{{', '.join(texts)}}}:{element}[{','.join(map(str, array.shape))}]"

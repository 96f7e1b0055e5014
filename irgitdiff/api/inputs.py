"""Turns whatever a caller has into text: strings, files, documents and compilers' live objects."""

from __future__ import annotations

import os

from irgitdiff.api import jax
from irgitdiff.api.document import Document
from irgitdiff.api.options import flags_of
from irgitdiff.api.tvm import script_with_constants
from irgitdiff.convert import Converters, chosen_converters
from irgitdiff.engine import check_size, read
from irgitdiff.ir.forms import form_of
from irgitdiff.ir.source import Source
from irgitdiff.languages import detect
from irgitdiff.settings import Settings
from irgitdiff.support.garbage import collect_when_due


def parse(text: object, language: str | None = None) -> Document:
    """Read IR from text, a `Path` or a live object. Raises `IrGitDiffError` if it cannot be read."""
    flags_of({"language": language})
    if isinstance(text, Document) and language in (None, text.language):
        return text
    source, known = source_of(text, "<input>", language)
    return Document(read(source, Settings(language=known)))


def source_of(ir: object, name: str, language: str | None = None) -> tuple[Source, str | None]:
    """The text, called `name` unless it has a name of its own, and its language if that is given or evident."""
    source, language = _text_of(ir, name, language)
    collect_when_due(len(source.text))
    return source, language


def _text_of(ir: object, name: str, language: str | None) -> tuple[Source, str | None]:
    if isinstance(ir, str):
        return Source(ir, name), language
    if isinstance(ir, bytes | bytearray):
        return (chosen_converters() if form_of(ir) else Converters()).source(bytes(ir), name), language
    if isinstance(ir, os.PathLike):
        path = os.fsdecode(ir)
        check_size(os.path.getsize(path), path)
        with open(path, "rb") as file:
            return chosen_converters().source(file.read(), path, path), language
    if isinstance(ir, Document):
        own_name = ir.table.source.name
        return Source(ir.text, name if own_name == "<input>" else own_name), language or ir.language
    text, evident = _printed(ir)
    source = Source(text, name)
    # Two objects whose `str` leaves their content out must not pass for equal.
    detected = evident or detect(source)
    if not (detected or (language and _prints_itself(ir))):
        raise TypeError(f"expected IR text, a Path, a Document or an object that prints as IR, not {type(ir).__name__}")
    return source, language or detected


def lost_in_printing(*inputs: object) -> list[str]:
    """Notices of what live objects hold and their text does not."""
    if any("paddle" in _packages(ir) for ir in inputs):
        return ["Paddle prints floats with six digits, so smaller differences were not compared"]
    return []


def _packages(ir: object) -> set[str]:
    return {kind.__module__.partition(".")[0] for kind in type(ir).__mro__}


def _prints_itself(ir: object) -> bool:
    """Whether some class gives it a `str` on purpose, unlike None, a list, a function or an exception."""
    return any("__str__" in vars(kind) for kind in type(ir).__mro__ if kind.__module__ != "builtins")


def _printed(ir: object) -> tuple[str, str | None]:
    """An object's IR with all its constants, and the language if its package tells."""
    packages = _packages(ir)
    if "tvm" in packages and hasattr(ir, "script"):
        return script_with_constants(ir), "tvmscript"
    if "xdsl" in packages:
        return str(ir), "mlir"
    if hasattr(getattr(ir, "operation", None), "get_asm"):
        return str(ir), "mlir"
    if packages & {"jax", "jaxlib"} and (of_jax := jax.printed(ir)):
        return of_jax
    if hasattr(ir, "as_text"):  # what JAX lowers a function to
        return ir.as_text(), None
    return str(ir), None

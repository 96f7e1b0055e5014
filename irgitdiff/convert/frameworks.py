"""`python frameworks.py FRAMEWORK FILE` prints what a framework saved. That Python need not have irgitdiff."""

from __future__ import annotations

import json
import os
import struct
import sys
from collections.abc import Iterator
from importlib import import_module
from pathlib import Path


def stablehlo(file: Path) -> str:
    dialect = import_module("jaxlib.mlir.dialects.stablehlo")
    with import_module("jax._src.interpreters.mlir").make_ir_context() as context:
        module = dialect.deserialize_portable_artifact(context, file.read_bytes())
        return str(module.operation.get_asm(enable_debug_info=True))


def tvm(file: Path) -> str:
    import_module("tvm.relax")  # which registers its nodes
    saved = import_module("tvm").ir.load_json(file.read_text(encoding="utf-8"))
    text: str = saved.script()
    return str(saved.script(show_meta=True)) if "metadata[" in text else text


def paddle(file: Path) -> str:
    framework = import_module("paddle")
    program = framework.static.Program()
    framework.base.core.deserialize_pir_program(str(file), program)
    saved = json.loads(file.read_bytes())["program"]
    return "\n".join([str(program).rstrip(), *_rounded_numbers(saved), ""])


def _rounded_numbers(saved: object, op: str = "", attribute: str = "") -> Iterator[str]:
    """Paddle prints six digits. A line of prose for each number that has more keeps a change to it in sight."""
    if isinstance(saved, list):
        for item in saved:
            yield from _rounded_numbers(item, op, attribute)
    elif isinstance(saved, dict):
        kind, number = saved.get("#", ""), saved.get("D")
        if isinstance(number, float):
            layout = "f" if kind.endswith("f32") else "d"
            if struct.pack(layout, number) != struct.pack(layout, float(f"{number:g}")):
                yield f"Exact {attribute} of {op}: {number!r} for {number:g}"
            return
        op = kind.rpartition(".")[2] if "A" in saved else op
        yield from _rounded_numbers(list(saved.values()), op, saved.get("N", attribute))


def main(framework: str, file: str) -> None:
    sys.path[:] = [one for one in sys.path if one != os.path.dirname(__file__)]  # lest a neighbour shadow an import
    with open(os.dup(1), "wb") as output:
        os.dup2(2, 1)  # whatever a framework prints is no part of the text
        output.write({"stablehlo": stablehlo, "tvm": tvm, "paddle": paddle}[framework](Path(file)).encode())


if __name__ == "__main__":
    main(*sys.argv[1:])

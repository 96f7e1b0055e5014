"""Prints a live TVM object with its constants, which `script()` leaves out unless it is asked."""

from __future__ import annotations

import json
import re
from importlib import import_module
from typing import Any

from irgitdiff.errors import IrGitDiffError

_KEY = "ir.GenericConst"
_STAND_IN = "irgitdiff constant "


def script_with_constants(ir: Any) -> str:
    text: str = ir.script()
    if "metadata[" not in text:
        return text
    tvm = import_module("tvm")
    # TVM 0.27.0 accepts later releases of its FFI, and then ends the process when it serialises any type.
    if tvm.__version__.startswith("0.27.0") and not import_module("tvm_ffi").__version__.startswith("0.1.14"):
        return _script_with_own_table(ir, tvm)
    return str(ir.script(show_meta=True))


def _script_with_own_table(ir: Any, tvm: Any) -> str:
    """Serialises only the tensors. The table is enough for a comparison, though not for TVM to load."""
    ffi, relax = import_module("tvm_ffi"), import_module("tvm.relax")
    nodes: list[object] = [{"type": "ffi.String", "data": _KEY}]
    constants: list[int] = []

    def stand_in(constant: Any) -> Any:
        if not getattr(constant.value, "shape", None):
            return constant  # a scalar is printed in place
        nodes.extend(json.loads(tvm.ir.save_json(constant.value))["nodes"])
        nodes.append({"type": _KEY, "data": {"value": len(nodes) - 1}})
        constants.append(len(nodes) - 1)
        return relax.ExternFunc(f"{_STAND_IN}{len(constants) - 1}")

    text: str = ffi.structural_map(ir, (tvm.ir.GenericConst, stand_in)).script()
    if "metadata[" in text:
        raise IrGitDiffError("this TVM cannot print the object's constants; it can with apache-tvm-ffi 0.1.14.post1")
    text = re.sub(rf'(R\.ExternFunc\()?"{_STAND_IN}(\d+)"(?(1)\))', rf'metadata["{_KEY}"][\2]', text)
    nodes += [{"type": "ffi.Array", "data": constants}, {"type": "ffi.Map", "data": [0, len(nodes)]}]
    table = json.dumps({"root_index": len(nodes) - 1, "nodes": nodes})
    return f'metadata = tvm.ir.load_json("""{table}""")\n{text}'

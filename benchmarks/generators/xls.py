"""An XLS package, whose node names hold their ids."""

from __future__ import annotations

from itertools import count
from random import Random

from .dataflow import Op, Pair, edit_scalar_program, exactly, scalar_program, scaled

_ARITHMETIC = ("add", "umul", "sub", "and", "xor", "or", "shll", "udiv", "shrl")
_COMPARISONS = ("slt", "sgt", "eq", "ne", "ult")
_WORD = "bits[32]"


class _PackagePrinter:
    """Ids run on through the package, so one insertion renames every later node."""

    def __init__(self) -> None:
        self.ids = count(1)
        self.lines = ["package kernels", "", 'file_number 0 "kernels.x"']

    def define(self, opcode: str, arguments: str, node_type: str = _WORD) -> str:
        number = next(self.ids)
        position = f"pos=[(0,{len(self.lines) // 3},{4 + number % 40})]"
        self.lines.append(f"  {opcode}.{number}: {node_type} = {opcode}({arguments}, id={number}, {position})")
        return f"{opcode}.{number}"

    def print_op(self, op: Op, first: str, second: str) -> str:
        if op.kind == "load":
            return self.define("array_index", f"table, indices=[{first}]")
        if op.kind == "store":
            return self.define("array_update", f"table, {second}, indices=[{first}]", f"{_WORD}[64]")
        if op.kind == "select":
            condition = self.define(op.pick(_COMPARISONS), f"{first}, {second}", "bits[1]")
            return self.define("sel", f"{condition}, cases=[{first}, {second}]")
        if op.kind == "call":
            return self.define("dynamic_bit_slice", f"{first}, {second}, width=32")
        return self.define(op.pick(_ARITHMETIC), f"{first}, {'step' if op.kind == 'immediate' else second}")

    def print_function(self, name: str, arguments: list[Op], ops: list[Op]) -> None:
        names = dict(zip(arguments, "xy", strict=True))
        types = {"x": _WORD, "y": _WORD, "step": _WORD, "table": f"{_WORD}[64]"}
        parameters = ", ".join(f"{parameter}: {text} id={next(self.ids)}" for parameter, text in types.items())
        self.lines += ["", f"fn {name}({parameters}) -> {_WORD} {{"]
        for op in ops:
            names[op] = self.print_op(op, names[op.operands[0]], names[op.operands[-1]])
        self.lines[-1:] = [f"  ret {self.lines[-1].lstrip()}", "}"]


def package(scale: float) -> Pair:
    rng, edits = Random(11), scaled(10, scale)
    arguments = [Op("argument"), Op("argument")]
    functions = [scalar_program(rng, rng.randint(20, 400), arguments) for _ in range(scaled(250, scale))]

    def text() -> str:
        printer = _PackagePrinter()
        for index, ops in enumerate(functions):
            printer.print_function(f"__kernels__step{index}", arguments, ops)
        return "\n".join([*printer.lines, ""])

    before = text()
    for ops in rng.sample(functions, edits):
        edit_scalar_program(rng, ops)
    return Pair(before, text(), exactly(edits))

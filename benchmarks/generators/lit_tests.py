"""A lit test as the update script writes it, and the IR that its checks describe, each of one size."""

from __future__ import annotations

from collections.abc import Callable
from random import Random

from .dataflow import Pair, exactly, scaled

_OPCODES = ("add", "sub", "mul", "xor", "and", "or", "shl", "lshr")
_SIZE = 5_000_000

Statement = tuple[str, int, int]
"""An opcode, the number of the value that it reads, and a constant."""
Printer = Callable[[int, list[Statement], int], str]
"""Given a function's number, its statements, and the number of its first value."""


def _plain(number: int, statements: list[Statement], first: int) -> str:
    lines = [f"define i32 @f{number}(i32 %t{first}) {{"]
    lines += [
        f"  %t{value} = {opcode} i32 %t{first + operand}, {constant}"
        for value, (opcode, operand, constant) in enumerate(statements, first + 1)
    ]
    return "\n".join([*lines, f"  ret i32 %t{first + len(statements)}", "}", "", ""])


def _checked(number: int, statements: list[Statement], first: int) -> str:
    header, body = _plain(number, statements, 0).split("\n", 1)
    lines = [header, f"; CHECK-LABEL: define i32 @f{number}(", f"; CHECK-SAME: i32 [[TMP{first}:%.*]]) {{"]
    lines += [
        f"; CHECK-NEXT:    [[TMP{value}:%.*]] = {opcode} i32 [[TMP{first + operand}]], {constant}"
        for value, (opcode, operand, constant) in enumerate(statements, first + 1)
    ]
    return "\n".join([*lines, f"; CHECK-NEXT:    ret i32 [[TMP{first + len(statements)}]]", ";", body])


def _renumbered(printer: Printer, head: str, scale: float) -> Pair:
    """Every value gets another number, and the first statement a flag."""
    chance, before, after, size = Random(1), [head], [head], 0
    while size < scaled(_SIZE, scale):
        statements = [
            (chance.choice(_OPCODES), chance.randint(max(value - 5, 0), value), chance.randrange(200))
            for value in range(chance.randrange(10, 60))
        ]
        before.append(printer(len(before), statements, 0))
        after.append(printer(len(after), statements, 1))
        size += len(before[-1])
    return Pair("".join(before), "".join(after).replace(" = add i32", " = add nsw i32", 1), exactly(1))


def captures_renumbered(scale: float) -> Pair:
    return _renumbered(_checked, "; RUN: opt -S %s | FileCheck %s\n", scale)


def values_renumbered(scale: float) -> Pair:
    return _renumbered(_plain, "", scale)

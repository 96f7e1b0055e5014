"""Changes that lean on one feature each: folding, reordering, check lines, and the table of functions."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from random import Random

from .dataflow import ANY_NUMBER, Pair, scaled

_OPCODES = ("add", "sub", "mul", "xor", "and", "or")
_STATEMENTS = 100_000

Statement = tuple[int, str, int, int]
"""Its value's number, an opcode, the number of the value that it reads, and a constant."""
Body = list[Statement]


def _body(chance: Random, length: int) -> Body:
    """Four chains that do not depend on each other."""
    return [
        (value, chance.choice(_OPCODES), max(value - 4, 0), chance.randrange(2, 60)) for value in range(1, length + 1)
    ]


def _bodies(scale: float) -> list[Body]:
    chance = Random(21)
    return [_body(chance, chance.randint(10, 70)) for _ in range(scaled(_STATEMENTS // 40, scale))]


def _llvm(number: int, body: Body) -> str:
    lines = [f"  %v{value} = {opcode} i64 %v{read}, {constant}\n" for value, opcode, read, constant in body]
    return f"define i64 @step{number}(i64 %v0) {{\n{''.join(lines)}  ret i64 %v{len(body)}\n}}\n\n"


def _mlir(number: int, body: Body) -> str:
    lines = [
        f"  %v{value} = arith.{opcode}i %v{read}, %v0 {{tag = {constant}}} : vector<8xi32>\n"
        for value, opcode, read, constant in body
    ]
    header = f"func.func @step{number}(%v0: vector<8xi32>) -> vector<8xi32>"
    return f"{header} {{\n{''.join(lines)}  return %v{len(body)} : vector<8xi32>\n}}\n\n"


def _checks(number: int, body: Body) -> str:
    lines = [
        f"// CHECK: %[[V{value}:.*]] = arith.{opcode}i %[[V{read}]], %[[V0]] {{tag = {constant}}}\n"
        for value, opcode, read, constant in body
    ]
    return f"// CHECK-LABEL: func.func @step{number}(\n// CHECK-SAME: %[[V0:.*]]: vector<8xi32>\n{''.join(lines)}"


def _printed(printer: Callable[[int, Body], str], bodies: Iterable[Body]) -> str:
    return "".join(printer(number, body) for number, body in enumerate(bodies))


def _shuffled(chance: Random, body: Body) -> Body:
    return [
        one
        for start in range(0, len(body), 4)
        for one in sorted(body[start : start + 4], key=lambda _: chance.random())
    ]


def _edited(chance: Random, body: Body) -> Body:
    value, _, read, _ = body[place := chance.randrange(len(body))]
    return [*body[:place], (value, chance.choice(_OPCODES), read, chance.randrange(60, 9000)), *body[place + 1 :]]


def flag_everywhere(scale: float) -> Pair:
    text = _printed(_llvm, _bodies(scale))
    return Pair(text, text.replace("= mul", "= mul nsw"), ANY_NUMBER)


def type_everywhere(scale: float) -> Pair:
    text = _printed(_mlir, _bodies(scale / 2))
    return Pair(text, text.replace("8xi32", "8xi16"), ANY_NUMBER)


def reordered_functions(scale: float) -> Pair:
    chance, bodies = Random(22), _bodies(scale)
    return Pair(_printed(_llvm, bodies), _printed(_llvm, (_shuffled(chance, body) for body in bodies)), ANY_NUMBER)


def reordered_function(scale: float) -> Pair:
    chance = Random(23)
    body = _body(chance, scaled(_STATEMENTS // 2, scale))
    return Pair(_mlir(0, body), _mlir(0, _shuffled(chance, body)), ANY_NUMBER)


def every_function_edited(scale: float) -> Pair:
    chance, bodies = Random(24), _bodies(scale)
    return Pair(_printed(_llvm, bodies), _printed(_llvm, (_edited(chance, body) for body in bodies)), ANY_NUMBER)


def checks_edited(scale: float) -> Pair:
    """The input stays, and a check line of every third function changes."""
    chance, bodies = Random(25), _bodies(scale / 3)

    def text(expected: list[Body]) -> str:
        tests = (_checks(number, checked) + _mlir(number, bodies[number]) for number, checked in enumerate(expected))
        return "// RUN: mlir-opt %s | FileCheck %s\n\n" + "".join(tests)

    edited = [body if number % 3 else _edited(chance, body) for number, body in enumerate(bodies)]
    return Pair(text(bodies), text(edited), ANY_NUMBER)

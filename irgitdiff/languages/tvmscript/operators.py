"""Python's operators, by the classes that `ast` has for them."""

from __future__ import annotations

import ast

SYMBOLS: dict[type[ast.AST], str] = {
    ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.Div: "/", ast.FloorDiv: "//", ast.Mod: "%", ast.Pow: "**",
    ast.MatMult: "@", ast.LShift: "<<", ast.RShift: ">>", ast.BitAnd: "&", ast.BitOr: "|", ast.BitXor: "^",
    ast.And: "and", ast.Or: "or", ast.Eq: "==", ast.NotEq: "!=", ast.Lt: "<", ast.LtE: "<=", ast.Gt: ">",
    ast.GtE: ">=", ast.Is: "is", ast.IsNot: "is not", ast.In: "in", ast.NotIn: "not in",
    ast.USub: "-", ast.UAdd: "+", ast.Invert: "~", ast.Not: "not",
}  # fmt: skip

_LOOSEST_FIRST: list[tuple[type[ast.operator], ...]] = [
    (ast.BitOr,),
    (ast.BitXor,),
    (ast.BitAnd,),
    (ast.LShift, ast.RShift),
    (ast.Add, ast.Sub),
    (ast.Mult, ast.MatMult, ast.Div, ast.FloorDiv, ast.Mod),
]
PRECEDENCE = {operator: level for level, operators in enumerate(_LOOSEST_FIRST) for operator in operators}
"""Of the binary operators that group from the left, which is all but `**`."""


def chain_of(tree: ast.BinOp) -> tuple[list[ast.expr], list[ast.operator]]:
    """The terms and operators of `a + b - c`. As one flat node, a long sum is no deeper than a short one."""
    level = PRECEDENCE.get(type(tree.op))
    operands, operators, rest = [tree.right], [tree.op], tree.left
    while isinstance(rest, ast.BinOp) and level is not None and PRECEDENCE.get(type(rest.op)) == level:
        operands.append(rest.right)
        operators.append(rest.op)
        rest = rest.left
    return [rest, *operands[::-1]], operators[::-1]

"""Gets a sum of thousands of terms through `ast`, which nests it a level for each term and then gives up.

A chain of comparisons is flat. So each operator is respelled as `<`, in place, and the true tree is built afterwards.
"""

from __future__ import annotations

import ast
import io
import keyword
import tokenize
from bisect import bisect_left

from irgitdiff.languages.tvmscript.operators import PRECEDENCE, SYMBOLS

Position = tuple[int, int]
"""A line, and a byte of it, as `ast` counts them."""

_OPERATOR_OF_SYMBOL = {SYMBOLS[operator]: operator for operator in PRECEDENCE}
_ENDS_OF_OPERANDS = (")", "]", "}", "...", "True", "False", "None")


def parse_long_chains(text: str) -> ast.Module:
    """What `ast.parse` would give if it had no limit on their length."""
    tokens = _tokens(text)
    lines = [bytearray(line.encode()) for line in text.split("\n")]
    for (line, column), symbol, follows_operand in tokens:
        if follows_operand and symbol in _OPERATOR_OF_SYMBOL:
            lines[line - 1][column : column + len(symbol)] = b"<".ljust(len(symbol))
    module = ast.parse(b"\n".join(lines).decode())
    _Restorer(tokens).visit(module)
    return module


def _tokens(text: str) -> list[tuple[Position, str, bool]]:
    """Each with its place, and whether an operand ends before it, which tells `a - b` from `-b`."""
    tokens = []
    follows_operand, is_ascii, lines = False, text.isascii(), text.split("\n")
    for kind, string, (line, column), _, _ in tokenize.generate_tokens(io.StringIO(text).readline):
        if kind not in (tokenize.NL, tokenize.COMMENT, tokenize.ENDMARKER, tokenize.DEDENT):
            byte = column if is_ascii else len(lines[line - 1][:column].encode())
            tokens.append(((line, byte), string, follows_operand))
            is_name = kind == tokenize.NAME and not keyword.iskeyword(string)
            is_literal = kind == tokenize.NUMBER or string.endswith(("'", '"'))
            follows_operand = is_name or is_literal or string in _ENDS_OF_OPERANDS
    return tokens


class _Operand:
    """A tree, with the edges of any parentheses around it, which are part of an operation that it is in."""

    def __init__(self, tree: ast.expr, start: Position, end: Position) -> None:
        self.tree, self.start, self.end = tree, start, end


class _Restorer(ast.NodeTransformer):
    def __init__(self, tokens: list[tuple[Position, str, bool]]) -> None:
        self._places = [place for place, _, _ in tokens]
        self._strings = [string for _, string, _ in tokens]

    def visit_Compare(self, chain: ast.Compare) -> ast.expr:
        """Operator-precedence parsing, in which the true comparisons bind least."""
        compared: list[ast.expr] = []
        comparisons: list[ast.cmpop] = []
        operands: list[_Operand] = []
        waiting: list[type[ast.operator]] = []
        for tree, written in zip([chain.left, *chain.comparators], [*chain.ops, None], strict=True):
            operand, following = self._operand(tree, (chain.end_lineno or 0, chain.end_col_offset or 0))
            operands.append(operand)
            operator = _OPERATOR_OF_SYMBOL.get(following) if written else None
            while waiting and (not operator or PRECEDENCE[waiting[-1]] >= PRECEDENCE[operator]):
                operands[-2:] = [_joined(operands[-2], waiting.pop(), operands[-1])]
            if operator:
                waiting.append(operator)
            else:
                compared.append(operands.pop().tree)
                comparisons += [written] if written else []
        if not comparisons:
            return compared[0]
        chain.left, chain.ops, chain.comparators = compared[0], comparisons, compared[1:]
        return chain

    def _operand(self, tree: ast.expr, limit: Position) -> tuple[_Operand, str]:
        """With the token after it."""
        start, end = (tree.lineno, tree.col_offset), (tree.end_lineno or 0, tree.end_col_offset or 0)
        first, following = bisect_left(self._places, start), bisect_left(self._places, end)
        while self._strings[following] == ")" and self._places[following] < limit:
            line, column = self._places[following]
            first, following, end = first - 1, following + 1, (line, column + 1)
            start = self._places[first]
        return _Operand(self.visit(tree), start, end), self._strings[following]


def _joined(left: _Operand, operator: type[ast.operator], right: _Operand) -> _Operand:
    tree = ast.BinOp(left.tree, operator(), right.tree)
    (tree.lineno, tree.col_offset), (tree.end_lineno, tree.end_col_offset) = left.start, right.end
    return _Operand(tree, left.start, right.end)

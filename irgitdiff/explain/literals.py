"""Statements that only make a constant. Compilers share them among their users, so they go by their content."""

from __future__ import annotations

from collections.abc import Hashable

from irgitdiff.ir.document import DEFINES, OP, Document, Shape
from irgitdiff.ir.node import DIMENSION

_MOST_STEPS = 3
"""A constant, converted and broadcast. A longer computation is a change in its own right."""
_YES, _NO = 1, 2


class Literals:
    def __init__(self, document: Document) -> None:
        self._document = document
        self._known = bytearray(len(document.shapes) + 1)
        self._contents: dict[Shape, Hashable] = {}

    def __contains__(self, row: int) -> bool:
        if not self._known[row]:
            self._known[row] = _YES if self._is_literal(row, _MOST_STEPS) else _NO
        return self._known[row] == _YES

    def _is_literal(self, row: int, steps: int) -> bool:
        document = self._document
        if not steps or row >= len(document.shapes) or self._known[row] == _NO:
            return False
        shape = document.shapes[row]
        if len(shape.roles) > 2 or shape.roles.count(DEFINES) != 1 or shape.kind != OP:
            return False
        if shape.opens or shape.closes or row in document.symbols:
            return False
        for target in document.flow.operands(row):
            if not self._is_literal(document.row_of(target), steps - 1):
                return False
        return "const" in shape.name or document.is_free_of_effects(row)

    def _sources(self, row: int) -> list[int]:
        return list(map(self._document.row_of, self._document.flow.operands(row)))

    def apart_from_them(self, rows: list[int]) -> list[int]:
        """Or all the rows, if they are nothing else."""
        return [row for row in rows if row not in self] or rows

    def value(self, row: int) -> Hashable:
        return self.content(row), *map(self.value, self._sources(row))

    def written(self, row: int) -> str:
        """The constant that a row gives, or nothing."""
        if row not in self:
            return ""
        if sources := self._sources(row):
            return self.written(sources[0])
        node = next((node for node in self._document.row_parts(row).walk() if node.constant), None)
        return self._document.source.excerpt(*self._document.span(row, node)) if node else ""

    def is_one_number(self, row: int) -> bool:
        """As against a table or a layer's weights."""
        constants = (node.constant for node in self._document.row_parts(row).walk() if node.constant)
        return all(one.is_splat or one.count == 1 for one in constants) and all(
            map(self.is_one_number, self._sources(row))
        )

    def content(self, row: int) -> Hashable:
        """Of any row, without its dimensions, which follow from the place."""
        shape = self._document.shapes[row]
        if shape not in self._contents:
            leaves = (node for node in self._document.passing_parts(shape).walk() if not node.children or node.constant)
            self._contents[shape] = tuple([node.key for node in leaves if node.kind != DIMENSION])
        return self._contents[shape]

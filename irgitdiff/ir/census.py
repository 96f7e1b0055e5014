"""How many ops, blocks and loops a function has."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections.abc import Iterable
from itertools import compress, repeat
from operator import eq

from irgitdiff.ir.document import OP, Document, Shape

OUTSIDE = -1
"""Stands for the function of a row that is in none."""


def is_op(document: Document, row: int) -> bool:
    shape = document.shapes[row]
    return shape.kind == OP and not shape.closes


def count_ops(document: Document, row: int) -> int:
    """Those in a statement's regions."""
    return _count_ops(document.shapes[row + 1 : document.end_of(row)])


def _count_ops(shapes: Iterable[Shape]) -> int:
    return len([shape for shape in shapes if shape.kind == OP and not shape.closes])


class Census:
    """A row belongs to the innermost function with a body around it. A function's header is no op."""

    def __init__(self, document: Document) -> None:
        self._document = document
        self._owners = [OUTSIDE] * len(document.shapes)
        self.functions = {
            row: document.end_of(row)
            for row, symbol in document.symbols.items()
            if symbol.noun == "function" and document.shapes[row].opens
        }
        """Where each ends."""
        for row, end in self.functions.items():
            self._owners[row:end] = [row] * (end - row)

    def function_of(self, row: int) -> int:
        return self._owners[row]

    def is_op(self, row: int) -> bool:
        """Nor is a module an op, or a function that was not read."""
        document = self._document
        return is_op(document, row) and not (document.shapes[row].opens and row in document.symbols)

    def ops(self, function: int) -> int:
        rows = slice(None) if function == OUTSIDE else slice(function, self.functions[function])
        document = self._document
        own = compress(document.shapes[rows], map(eq, self._owners[rows], repeat(function)))
        containers = [row for row in self._openers(function) if row in document.symbols and is_op(document, row)]
        return _count_ops(own) - len(containers)

    def blocks(self, function: int) -> int:
        """Its entry, and each block after the first of a region: the body of a structured op adds none."""
        labels = self._document.labels
        further = sum(label != opener + 1 for opener in self._openers(function) for label in labels.get(opener, ()))
        return further + (function != OUTSIDE)

    def loops(self, function: int) -> int:
        document, openers = self._document, self._openers(function)
        structured = sum(is_op(document, row) and document.is_loop(row) for row in openers if row != OUTSIDE)
        return structured + sum(document.flow.count_loops(row) for row in openers if row in document.labels)

    def _openers(self, function: int) -> list[int]:
        rows = self._document.structural_rows
        if function != OUTSIDE:
            rows = rows[bisect_left(rows, function) : bisect_right(rows, self.functions[function] - 1)]
        openers = [row for row in rows if self._owners[row] == function and self._document.shapes[row].opens]
        return [OUTSIDE, *openers] if function == OUTSIDE else openers

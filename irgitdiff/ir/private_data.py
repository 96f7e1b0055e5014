"""Private strings, tables and types are part of the functions that use them, though they are written elsewhere."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property

from irgitdiff.ir.document import SKIPPED, Document, Shape


class PrivateData:
    def __init__(self, document: Document) -> None:
        self._document = document
        self._naming: dict[bool, dict[str, list[int]]] = {}

    @cached_property
    def rows(self) -> set[int]:
        document = self._document
        return {
            row
            for row, symbol in document.symbols.items()
            if symbol.noun == "type" or (symbol.noun != "function" and document.is_private(row))
        }

    def around(self, row: int) -> int | None:
        """The private data that a row is, or is part of."""
        return next((outer for outer in self._document.ancestors(row) if outer in self.rows), None)

    def users(self, data: Iterable[int]) -> set[int]:
        """The rows that use these, directly or through other private data."""
        pending = list(data)
        seen, users = set(pending), set()
        while pending:
            using = self._direct_users(pending.pop())
            users |= using
            newly = {outer for row in using if (outer := self.around(row)) is not None} - seen
            seen |= newly
            pending += newly
        return users

    def _direct_users(self, row: int) -> set[int]:
        document, symbol = self._document, self._document.symbols[row]
        uses = document.flow.uses(document.targets[document.first_slots[row]]) if symbol.is_renameable else ()
        return {*map(document.row_of, uses), *self._rows_naming(symbol.is_renameable).get(symbol.name, ())}

    def _rows_naming(self, only_skipped: bool) -> dict[str, list[int]]:
        """By name. Where a name is a slot, only the units that were not read have it in their text."""
        if only_skipped not in self._naming:
            document, rows = self._document, defaultdict(list)
            named: dict[Shape, set[str]] = {
                shape: names
                for shape in document.distinct_shapes
                if (shape.kind == SKIPPED or not only_skipped) and (names := set(document.symbols_in_unit(shape.text)))
            }
            for row in document.rows_with(named):
                for name in named[document.shapes[row]]:
                    rows[name].append(row)
            self._naming[only_skipped] = rows
        return self._naming[only_skipped]

"""Which function of the input a directive is about. No verdict depends on it."""

from __future__ import annotations

import re
from bisect import bisect_left, bisect_right
from collections import defaultdict
from functools import cached_property

from irgitdiff.ir.document import SKIPPED, TEXT, Document
from irgitdiff.languages.checks.document import CheckDocument
from irgitdiff.languages.checks.others import DiagnosticDocument
from irgitdiff.languages.checks.patterns import Pattern
from irgitdiff.languages.checks.places import row_from

NOTHING = -1

Subject = tuple[str, int]
"""A function's name or nothing, and the input's row that the directive would come and go with, or `NOTHING`."""


class Subjects:
    """For one side."""

    def __init__(self, input_: Document) -> None:
        self._input = input_
        self._known: dict[tuple[Document, int], Subject] = {}

    def of(self, document: Document, row: int) -> Subject:
        if (document, row) not in self._known:
            self._known[document, row] = self._find(document, row)
        return self._known[document, row]

    def _find(self, document: Document, row: int) -> Subject:
        if isinstance(document, DiagnosticDocument):
            target = document.input_rows[row]
            return self._input.symbol_at(target), target
        if not isinstance(document, CheckDocument):
            return "", NOTHING
        pattern, offset = document.shapes[row], document.starts[row]
        if not isinstance(pattern, Pattern):
            return self.of(document, document.parents[row])
        headers = document.header_starts
        index = bisect_right(headers, offset) - 1
        label = document.patterns[document.headers[index]].function if index >= 0 else ""
        following = row_from(self._input, offset)
        if self._input.shapes and self._input.shapes[0].kind == TEXT and not self._functions:
            return label, self._line_near(following)
        if (around := self._around(offset, following)) != NOTHING:
            return self._subject(around)
        if pattern.is_of_the_file and not pattern.function:
            return "", NOTHING
        is_under_label = label and not pattern.is_alias and row_from(self._input, headers[index]) == following
        if is_under_label and (named := self._rows_by_name.get(label)):
            return self._subject(self._nearest(named, offset))
        # Checks stand before their function, unless that has a label of its own.
        next_label = (
            headers[index + 1] if index + 1 < len(headers) and not (pattern.is_alias or is_under_label) else None
        )
        name, near = self._subject(self._nearest(self._functions, offset, next_label))
        is_symbol = is_under_label and label in document.patterns[document.headers[index]].text
        return label if is_symbol or (is_under_label and not name) else name, near

    def _subject(self, row: int) -> Subject:
        return ("" if row == NOTHING else self._input.symbols[row].name), row

    def _line_near(self, following: int) -> int:
        return min(following, len(self._input.shapes) - 1)

    def _around(self, offset: int, following: int) -> int:
        index = bisect_left(self._functions, following) - 1
        if index < 0:
            return NOTHING
        row = self._functions[index]
        shape = self._input.shapes[row]
        if shape.kind == SKIPPED:
            return row if offset < self._input.row_start(row) + len(shape.text) else NOTHING
        return row if following < self._input.end_of(row) else NOTHING

    def _nearest(self, rows: list[int], offset: int, limit: int | None = None) -> int:
        """The next of some rows in the same part of a split file, or else the previous."""
        part = bisect_right(self._separators, offset)
        index = bisect_left(rows, offset, key=self._input.row_start)
        for row in (*rows[index : index + 1], *rows[max(index - 1, 0) : index]):
            start = self._input.row_start(row)
            if bisect_right(self._separators, start) == part and (limit is None or start < limit):
                return row
        return NOTHING

    @cached_property
    def _separators(self) -> list[int]:
        return [found.start() for found in re.finditer("// -----", self._input.source.text)]

    @cached_property
    def _functions(self) -> list[int]:
        """The named symbols that have a body, but for modules of other such symbols."""
        document = self._input
        bodies = [
            row
            for row, symbol in document.symbols.items()
            if symbol.name and (document.shapes[row].opens or document.shapes[row].kind == SKIPPED)
        ]
        return [
            row
            for row, following in zip(bodies, [*bodies[1:], len(document.shapes)], strict=False)
            if following >= document.end_of(row)
        ]

    @cached_property
    def _rows_by_name(self) -> dict[str, list[int]]:
        rows = defaultdict(list)
        for row, symbol in self._input.symbols.items():
            rows[symbol.name].append(row)
        return rows

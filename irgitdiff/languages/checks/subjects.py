"""Which function of the input a directive is about. No verdict depends on it."""

from __future__ import annotations

import re
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Hashable
from functools import cache, cached_property

from irgitdiff.ir.document import SKIPPED, Document, bare_name
from irgitdiff.languages.checks.document import CheckDocument
from irgitdiff.languages.checks.others import DiagnosticDocument, TextDocument
from irgitdiff.languages.checks.patterns import Pattern

NOTHING = -1

Subject = tuple[str, int]
"""A function's name or nothing, and the input's row that the directive would come and go with, or `NOTHING`."""


class Subjects:
    """For one side."""

    def __init__(self, input_: Document) -> None:
        self._input = input_
        self._known: dict[Hashable, Subject] = {}
        self._start = cache(input_.row_start)  # searches start with the same probes

    def of(self, document: Document, row: int) -> Subject:
        if isinstance(document, DiagnosticDocument):
            target = document.input_rows[row]
            return self._input.symbol_at(target), target
        if not isinstance(document, CheckDocument):
            return "", NOTHING
        pattern, offset = document.shapes[row], document.starts[row]
        if not isinstance(pattern, Pattern):
            return self.of(document, document.parents[row])
        header, following = bisect_right(document.header_starts, offset) - 1, self._row_from(offset)
        # Lines that stand together have one subject, but a skipped function is one row for many places.
        around = self._around(offset, following)
        key = document, header, following, around, pattern.is_alias, pattern.is_of_the_file
        if key not in self._known:
            self._known[key] = (
                self._find(document, pattern, offset, header) if around == NOTHING else self._subject(around)
            )
        return self._known[key]

    def _row_from(self, offset: int) -> int:
        return bisect_left(range(len(self._input.shapes)), offset, key=self._start)

    def _find(self, document: CheckDocument, pattern: Pattern, offset: int, header: int) -> Subject:
        """For a line outside the input's functions."""
        starts, following = document.header_starts, self._row_from(offset)
        label = document.patterns[document.headers[header]] if header >= 0 else None
        if pattern.is_of_the_file and not pattern.function:
            return "", NOTHING
        if isinstance(self._input, TextDocument):
            return label.function if label else "", min(following, len(self._input.shapes) - 1)
        if label and not pattern.is_alias and self._row_from(starts[header]) == following:
            if named := self._rows_by_name.get(bare_name(label.function)):
                return self._subject(self._nearest(named, offset))
            name, near = self._subject(self._nearest(self._functions, offset))
            return label.function if label.function in label.text or not name else name, near
        # Checks stand before their function, unless that has a label of its own.
        next_label = starts[header + 1] if header + 1 < len(starts) and not pattern.is_alias else None
        return self._subject(self._nearest(self._functions, offset, next_label))

    def _subject(self, row: int) -> Subject:
        return ("" if row == NOTHING else self._input.symbols[row].name), row

    def _around(self, offset: int, following: int) -> int:
        index = bisect_left(self._functions, following) - 1
        if index < 0:
            return NOTHING
        row = self._functions[index]
        shape = self._input.shapes[row]
        if shape.kind == SKIPPED:
            end = self._input.locate(self._input.starts[row] + 1)  # in the code, it is one character
            return row if offset < end else NOTHING
        return row if following < self._input.end_of(row) else NOTHING

    def _nearest(self, rows: list[int], offset: int, limit: int | None = None) -> int:
        """The next of some rows in the same part of a split file, or else the previous."""
        part = bisect_right(self._separators, offset)
        index = bisect_left(rows, offset, key=self._start)
        for row in (*rows[index : index + 1], *rows[max(index - 1, 0) : index]):
            start = self._start(row)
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
            rows[bare_name(symbol.name)].append(row)
        return rows

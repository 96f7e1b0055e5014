"""Names for the lines of a test's input that expectations point at, which both sides share."""

from __future__ import annotations

from bisect import bisect_left

from irgitdiff.ir.document import Document
from irgitdiff.ir.pairing import UNPAIRED, Side


class Places:
    """Two lines have one name only if they stand alike to paired statements."""

    def __init__(self, side: Side, *, is_new: bool) -> None:
        self._side, self._is_new = side, is_new

    def row(self, line: int) -> int:
        """The first row on a line, or else the last before it, or -1."""
        document = self._side.document
        start, end = document.source.line_span(max(line, 1))
        row = bisect_left(range(len(document.shapes)), start, key=document.row_start)
        return row if row < len(document.shapes) and document.row_start(row) <= end and line > 0 else row - 1

    def name(self, line: int) -> str:
        row, document = self.row(line), self._side.document
        below = line - (_line_of(document, row) if row >= 0 else 0)
        if row >= 0 and not self._is_new:
            if (partner := self._side.partners[row]) == UNPAIRED:
                return f"old line {line}"
            line = _line_of(self._side.other.document, partner) + below
        return f"line {line}, {below} below the start of a statement" if below and row >= 0 else f"line {line}"


def _line_of(document: Document, row: int) -> int:
    return document.source.line_of(document.row_start(row))

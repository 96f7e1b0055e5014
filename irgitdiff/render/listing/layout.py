"""Where a document's rows stand among its lines. It is worked out only for the rows that are asked about."""

from __future__ import annotations

from collections.abc import Sequence

from irgitdiff.errors import UnreadableError
from irgitdiff.ir.document import BLOCK, SKIPPED, Document
from irgitdiff.ir.source import Source

UNWRITTEN = -1
_ROWS_KEPT = 1 << 13  # most reports need fewer, and a huge one needs the memory


class Starts(dict[int, int]):
    """By row, the offset of its first token. An implied label, or the end of an indented region, is `UNWRITTEN`."""

    def __init__(self, document: Document) -> None:
        self._document = document

    def __missing__(self, row: int) -> int:
        document = self._document
        shape, start = document.shapes[row], document.row_start(row)
        is_label = shape.kind == BLOCK and row + 1 < len(document.shapes)
        text = document.source.text[start : document.row_start(row + 1)] if is_label else shape.text
        if len(self) > _ROWS_KEPT:
            self.clear()
        self[row] = start = start if text and not text.isspace() else UNWRITTEN
        return start


class Layout:
    def __init__(self, document: Document) -> None:
        self.document, self.starts = document, Starts(document)
        self._source = document.source

    def is_written(self, row: int) -> bool:
        return self.starts[row] != UNWRITTEN

    def first_line(self, row: int) -> int:
        """0 if it is not written."""
        start = self.starts[row]
        return 0 if start == UNWRITTEN else self._source.line_of(start)

    def last_line(self, row: int) -> int:
        """Of a written row."""
        return self._source.line_of(self.end(row) - 1)

    def start(self, row: int) -> int:
        """Even of one that is not written."""
        start = self.starts[row]
        return self.document.row_start(row) if start == UNWRITTEN else start

    def end(self, row: int) -> int:
        """An offset on a row's last line. Only a row of several lines is parsed for it."""
        shape = self.document.shapes[row]
        if shape.kind != SKIPPED and "\n" in shape.text.strip():
            try:
                return self.document.row_span(row)[1]
            except UnreadableError:
                pass  # a row that the comparison never had to parse
        return self.start(row) + 1

    def first_written(self, rows: range) -> int | None:
        for row in rows:
            if self.starts[row] != UNWRITTEN:
                return row
        return None

    def written_ends(self, rows: range) -> tuple[int, int] | None:
        """The first and the last that are written."""
        first, last = self.first_written(rows), self.first_written(rows[::-1])
        return None if first is None or last is None else (first, last)

    def lines_of(self, rows: range) -> Sequence[int]:
        ends = self.written_ends(rows)
        return lines_between(self._source, self.starts[ends[0]], self.end(ends[1])) if ends else ()

    def rows_on(self, line: int) -> list[int]:
        """Those that start on a line, last first."""
        start, end = self._source.line_span(line)
        rows = []
        for row in range(self.document.row_at(end), -1, -1) if self.document.shapes else ():
            if start <= (offset := self.starts[row]) < end:
                rows.append(row)
            elif UNWRITTEN != offset < start:
                break
        return rows


def lines_between(source: Source, start: int, end: int) -> Sequence[int]:
    """The lines of a span. In an excerpt of a log they need not be consecutive."""
    first, breaks = source.line_of(start), source.text.count("\n", start, end - 1) if end > start else 0
    if not breaks or source.line_of(end - 1) == first + breaks:
        return range(first, first + breaks + 1)
    lines = {first: None}
    while start := source.text.find("\n", start, end - 1) + 1:
        lines[source.line_of(start)] = None
    return list(lines)

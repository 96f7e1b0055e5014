"""One side of a comparison, as lines to draw."""

from __future__ import annotations

from collections.abc import Sequence

from irgitdiff.ir.document import Document
from irgitdiff.ir.source import Source
from irgitdiff.render.line import Line, Underline
from irgitdiff.render.style import Style
from irgitdiff.result import Comparison, Mark

_SIGNS = {"old": "-", "new": "+", "error": ">"}


class Side:
    def __init__(self, source: Source, document: Document | None, role: str, style: Style) -> None:
        self.source = source
        self.role = role
        self.sign = _SIGNS[role]
        self.last_line = source.line_of(max(len(source.text) - 1, 0))

    def extent(self, mark: Mark) -> tuple[int, int]:
        """The first and last line of a mark."""
        start = max(min(mark.start, len(self.source.text)), 0)
        return self.source.line_of(start), self.source.line_of(max(mark.end - 1, start))

    def lines(self, number: int, marks: Sequence[Mark]) -> list[Line]:
        """A line as it is printed, with the marks that start in it."""
        start, end = self.source.line_span(number)
        spans = [Underline(m.start - start, min(max(m.end, m.start), end) - start, m.label) for m in marks]
        return [Line(number, self.source.text[start:end], spans).visible()]


def sides(comparison: Comparison, style: Style) -> tuple[Side, Side]:
    before, after = comparison.documents or (None, None)
    return Side(comparison.before, before, "old", style), Side(comparison.after, after, "new", style)

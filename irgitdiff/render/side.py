"""One side of a comparison, as lines to draw."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress

from irgitdiff.errors import UnreadableError
from irgitdiff.ir.document import Document
from irgitdiff.ir.source import Source
from irgitdiff.render.line import Line, Underline
from irgitdiff.render.style import Style
from irgitdiff.result import Comparison, Mark

TYPE_CHECKING = False
if TYPE_CHECKING:
    from irgitdiff.render.printing.page import Page

_SIGNS = {"old": "-", "new": "+", "error": ">"}
_GLANCE = 16
_DEEPEST_INDENT = 1000


class Side:
    def __init__(self, source: Source, document: Document | None, role: str, style: Style) -> None:
        self.source = source
        self.document = document
        self.role = role
        self.sign = _SIGNS[role]
        self.style = style
        self._printing: Page | None = None

    @property
    def last_line(self) -> int:
        return self.source.line_of(max(len(self.source.text) - 1, 0))

    def extent(self, mark: Mark) -> tuple[int, int]:
        """The first and last line of a mark."""
        source, start = self.source, max(mark.start, 0)
        first = source.line_of(start)
        is_one_line = mark.end <= start or source.text.find("\n", start, mark.end - 1) < 0
        return first, first if is_one_line else source.line_of(mark.end - 1)

    def is_whole(self, mark: Mark) -> bool:
        """Whether a mark is all that its lines hold, but for trivia after a statement."""
        if self.source.text[max(mark.start - _GLANCE, 0) : mark.start].rpartition("\n")[2].strip():
            return False
        first, last = self.extent(mark)
        start, end = self.source.line_span(first)[0], self.source.line_span(last)[1]
        if mark.element or not _is_blank(self.source.text, start, mark.start) or (mark.end <= mark.start < end):
            return False
        return _is_blank(self.source.text, mark.end, end) or self._ends_last_row(mark, end)

    def _ends_last_row(self, mark: Mark, line_end: int) -> bool:
        if self.document is None or not self.document.shapes:
            return False
        row = self.document.row_at(mark.end - 1)
        try:
            row_start, row_end = self.document.row_span(row)
            is_last = row + 1 == len(self.document.starts) or self.document.row_span(row + 1)[0] >= line_end
        except UnreadableError:
            return False
        return is_last and mark.start <= row_start and mark.end == row_end

    def clip(self, mark: Mark, line: int, label: str) -> Mark:
        """The part of a mark that is in one of its lines."""
        start, end = self.source.line_span(line)
        if mark.start < start:
            start = end - len(self.source.text[start:end].lstrip())
        start = min(max(mark.start, start), end)
        return Mark(start, max(min(mark.end, end), start), label, mark.element)

    def lines(self, numbers: Iterable[int], marks: Mapping[int, Sequence[Mark]]) -> dict[int, list[Line]]:
        """By ascending line numbers, the visible lines that stand for each. Hooks may add and join lines."""
        printed: dict[int, list[Line]] = {}
        wanted = {}
        for number in numbers:
            if number not in printed and self.document and self._may_change(number, marks.get(number, ())):
                with suppress(UnreadableError):  # a row that the comparison never had to parse
                    printed |= self._page(self.document).lines(number, marks)
            lines = printed[number] if number in printed else [self._verbatim(number, marks.get(number, ()))]
            wanted[number] = [line.visible() for line in lines]
        return wanted

    def _may_change(self, number: int, marks: Sequence[Mark]) -> bool:
        """Spares most reports the import of the printer."""
        start, end = self.source.line_span(number)
        return any(mark.element for mark in marks) or self.style.may_respell(self.source.text[start:end])

    def _page(self, document: Document) -> Page:
        from irgitdiff.render.printing.page import Page

        if self._printing is None:
            self._printing = Page(document, self.style, is_report=self.role != "error")
        return self._printing

    def _verbatim(self, number: int, marks: Sequence[Mark]) -> Line:
        start, end = self.source.line_span(number)
        spans = [Underline(mark.start - start, mark.end - start, mark.label) for mark in marks]
        return Line(number, self.source.text[start:end], spans)


def _is_blank(text: str, start: int, end: int) -> bool:
    return end - start <= _DEEPEST_INDENT and not text[start:end].strip()


def sides_of(comparison: Comparison, style: Style) -> tuple[Side, Side]:
    before, after = comparison.documents or (None, None)
    return Side(comparison.before, before, "old", style), Side(comparison.after, after, "new", style)

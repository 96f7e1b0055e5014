"""A file's lines as they are printed: through the hooks, with constants decoded, and safe for a terminal."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence

from irgitdiff.errors import UnreadableError
from irgitdiff.ir.document import Document
from irgitdiff.ir.source import Source
from irgitdiff.render.line import Line, Underline
from irgitdiff.render.style import Style
from irgitdiff.result import Mark

TYPE_CHECKING = False
if TYPE_CHECKING:
    from irgitdiff.render.printing.page import Page


class Printout:
    def __init__(self, source: Source, document: Document | None, style: Style, *, is_report: bool) -> None:
        self._source = source
        self._document = document
        self._style = style
        self._is_report = is_report
        self._printing: Page | None = None

    def lines(self, numbers: Iterable[int], marks: Mapping[int, Sequence[Mark]]) -> dict[int, Sequence[Line]]:
        """By ascending line numbers, the visible lines that stand for each. Hooks may add and join lines.

        No mark may pass the end of its line.
        """
        source, may_respell = self._source, self._style.may_respell
        printed: dict[int, list[Line]] = {}
        wanted: dict[int, Sequence[Line]] = {}
        for number in numbers:
            start, end = source.line_span(number)
            text, own = source.text[start:end], marks.get(number, ())
            # This spares most reports the import of the printer.
            if number not in printed and self._document and (may_respell(text) or (own and self._must_decode(own))):
                try:
                    printed |= self._page(self._document).lines(number, marks)
                except UnreadableError:
                    pass  # a row that the comparison never had to parse
            if number in printed:
                wanted[number] = [line.visible() for line in printed[number]]
            else:
                spans = [Underline(mark.start - start, mark.end - start, mark.label) for mark in own] if own else ()
                wanted[number] = (Line(number, text, spans).visible(),)
        return wanted

    def _must_decode(self, marks: Sequence[Mark]) -> bool:
        """An element of a written list needs no decoding."""
        return any(one.element and self._source.text.find(",", one.element.start, one.element.end) < 0 for one in marks)

    def _page(self, document: Document) -> Page:
        from irgitdiff.render.printing.page import Page

        if self._printing is None:
            self._printing = Page(document, self._style, is_report=self._is_report)
        return self._printing


def last_line(source: Source) -> int:
    return source.line_of(max(len(source.text) - 1, 0))


def clipped(source: Source, mark: Mark, line: int) -> Mark:
    """The part of a mark that is in one of its lines, without a label."""
    start, end = source.line_span(line)
    if start <= mark.start <= mark.end <= end:
        return Mark(mark.start, mark.end, "", mark.element)
    if mark.start < start:
        start = end - len(source.text[start:end].lstrip())
    start = min(max(mark.start, start), end)
    return Mark(start, max(min(mark.end, end), start), element=mark.element)

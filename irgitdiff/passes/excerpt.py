"""Parts of a log as one text, whose lines keep the numbers that they have in the log."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator
from itertools import accumulate, pairwise

from irgitdiff.ir.outline import Span
from irgitdiff.ir.source import Source
from irgitdiff.result import Mark


class Excerpt(Source):
    """The spans stand in the order given. The log's other lines read as empty."""

    def __init__(self, log: Source, spans: Iterable[Span], *, head: str = "", tail: str = "") -> None:
        """`head` and `tail` are lines that a reader needs and the log lacks. They are never shown."""
        spans = _joined(spans)
        texts = [log.text[start:end] for start, end in spans]
        super().__init__("".join([head, *texts, tail]), log.name)
        self._log, self._spans = log, spans
        self._starts = list(accumulate(map(len, texts), initial=len(head)))
        self._in_log_order = sorted(zip(spans, self._starts, strict=False))

    def _in_log(self, offset: int) -> int:
        index = min(max(bisect_right(self._starts, offset), 1), len(self._spans)) - 1
        start, end = self._spans[index]
        return max(min(start + offset - self._starts[index], end - 1), start)

    def line_of(self, offset: int) -> int:
        return self._log.line_of(self._in_log(offset))

    def position(self, offset: int) -> tuple[int, int]:
        return self._log.position(self._in_log(offset))

    def line_span(self, line: int) -> Span:
        first, last = self._log.line_span(line)
        index = max(bisect_right(self._in_log_order, last, key=lambda entry: entry[0][0]) - 1, 0)
        (start, end), origin = self._in_log_order[index]
        return origin + max(min(first, end - 1) - start, 0), origin + max(min(last, end - (first >= end)) - start, 0)

    def split(self, marks: Iterable[Mark]) -> list[Mark]:
        """The marks in the log's order, cut so that each lies in one span."""
        return sorted((part for mark in marks for part in self._parts(mark)), key=lambda part: self._in_log(part.start))

    def _parts(self, mark: Mark) -> Iterator[Mark]:
        seams = self._starts[bisect_right(self._starts, mark.start) : bisect_left(self._starts, mark.end)]
        for start, end in pairwise([mark.start, *seams, mark.end]):
            yield Mark(start, end - (end < mark.end), mark.label) if seams else mark


def _joined(spans: Iterable[Span]) -> list[Span]:
    joined: list[Span] = []
    for start, end in spans:
        if joined and joined[-1][1] == start:
            joined[-1] = joined[-1][0], end
        else:
            joined.append((start, end))
    return joined


def subtract(whole: Span, holes: Iterable[Span]) -> list[Span]:
    """What is left of a span without others."""
    (cursor, end), left = whole, []
    for start, stop in sorted(holes):
        if cursor < start < end:
            left.append((cursor, start))
        if start < end:
            cursor = max(cursor, stop)
    return [*left, (cursor, end)] if cursor < end else left

"""One printed line with its underlines, and how it is cut to fit a terminal."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import pairwise

from irgitdiff.render.printable import cells, printable

CUT = "..."
_BESIDE_SPAN = 6  # characters kept on each side of an underline
_MOST_PARTS = 2  # of a line that one window joins, apart from its start
_LONGEST_WORD = 12  # how far a cut moves to reach a space


class Underline:
    """Offsets of a line's text. An empty span is drawn as one mark."""

    __slots__ = ("end", "label", "start")

    def __init__(self, start: int, end: int, label: str = "") -> None:
        self.start = start
        self.end = end
        self.label = label


class Line:
    __slots__ = ("number", "text", "underlines")

    def __init__(self, number: int | None, text: str, underlines: Sequence[Underline] = ()) -> None:
        self.number = number
        """None for a line that a print hook added."""
        self.text = text
        self.underlines = sorted(underlines, key=_outermost_first) if len(underlines) > 1 else underlines

    @property
    def indent(self) -> int:
        return len(self.text) - len(self.text.lstrip(" "))

    def visible(self) -> Line:
        """The line with tabs expanded and unprintable characters escaped."""
        if self.text.isprintable():
            return self
        edges = {0, len(self.text)} | {edge for span in self.underlines for edge in (span.start, span.end)}
        text, moved = "", {0: 0}
        for start, end in pairwise(sorted(edges)):
            text += printable(self.text[start:end].replace("\t", "    "))
            moved[end] = len(text)
        spans = [Underline(moved[span.start], moved[span.end], span.label) for span in self.underlines]
        return Line(self.number, text, spans)

    def dedented(self, columns: int) -> Line:
        if not columns:
            return self
        spans = [Underline(max(s.start - columns, 0), max(s.end - columns, 0), s.label) for s in self.underlines]
        return Line(self.number, self.text[columns:], spans)


def _outermost_first(underline: Underline) -> tuple[int, int]:
    return underline.start, -underline.end


def windows(line: Line, room: int) -> list[Line]:
    """A visible line within `room` cells. It is repeated if one window cannot hold all its underlines."""
    if len(line.text) <= 4 * room and cells(line.text) <= room:
        return [line]
    characters = room
    while True:
        cut = [_window(line, spans, characters) for spans in _batches(line.underlines, characters)]
        widest = max(cells(window.text) for window in cut)
        if widest <= room or characters <= room // 3:
            return cut
        characters -= (widest - room + 1) // 2  # wide characters take two cells


def is_one_clear_window(line: Line, cut: Sequence[Line], room: int) -> bool:
    """Whether a line's windows are one, which has all that is underlined and is not cut to shreds."""
    if len(cut) > 1 or cut[0] is line:
        return len(cut) == 1
    is_all_seen = all(len(_needed([span], room)) == 1 for span in line.underlines)
    return is_all_seen and len(_needed(line.underlines, room)) <= _MOST_PARTS


def pieces(line: Line, room: int) -> list[Line]:
    """A visible line as several that follow each other, broken after blanks where it has some."""
    found, start = [], 0
    while start < len(line.text):
        end = min(start + room, len(line.text))
        while cells(line.text[start:end]) > room:
            end -= 1
        if end < len(line.text):
            end = line.text.rfind(" ", end - room // 3, end) + 1 or end
        is_last = end == len(line.text)
        spans = [
            Underline(max(span.start - start, 0), min(span.end, end) - start, span.label if span.end <= end else "")
            for span in line.underlines
            if (span.start < end or is_last) and (start < span.end or start <= span.start)
        ]
        found.append(Line(line.number, line.text[start:end].rstrip(" "), spans))
        start = end
    return found


def _batches(spans: Sequence[Underline], room: int) -> Iterator[list[Underline]]:
    batch: list[Underline] = []
    for span in spans:
        if batch and _width(_needed([*batch, span], room)) + len(CUT) > room:
            yield batch
            batch = []
        batch.append(span)
    yield batch


def _needed(spans: Sequence[Underline], room: int) -> list[tuple[int, int]]:
    """The ranges that must be seen: each span with a little around it, or both ends of a long one."""
    beside = min(_BESIDE_SPAN, room // 10)
    ranges = []
    for span in spans:
        start, end = max(span.start - beside, 0), span.end + beside
        if end - start + 2 * len(CUT) <= room:
            ranges.append((start, end))
        else:
            ranges += [(start, start + room // 3), (end - room // 3, end)]
    return _merged(ranges)


def _merged(ranges: Sequence[tuple[int, int]]) -> list[tuple[int, int]]:
    """In order, and joined wherever a cut would save nothing."""
    merged: list[tuple[int, int]] = []
    for start, end in sorted(ranges):
        if merged and start <= merged[-1][1] + len(CUT):
            merged[-1] = merged[-1][0], max(end, merged[-1][1])
        else:
            merged.append((start if start > len(CUT) else 0, end))
    return merged


def _width(ranges: Sequence[tuple[int, int]]) -> int:
    return sum(end - start + (len(CUT) if start else 0) for start, end in ranges)


def _kept(length: int, spans: Sequence[Underline], room: int) -> list[tuple[int, int]]:
    """The needed ranges, grown to fill the room. The line's start names the op, so it gets a share."""
    needed = _needed(spans, room)
    if not needed or needed[-1][1] + len(CUT) <= room:
        return [(0, room - len(CUT))]

    def grown(step: int) -> list[tuple[int, int]]:
        ranges = [(max(start - step // 2, 0), min(end + step // 2, length)) for start, end in needed]
        return _merged([(0, min(step, length)), *ranges] if step > _BESIDE_SPAN else ranges)

    def fits(ranges: list[tuple[int, int]]) -> bool:
        return _width(ranges) + (len(CUT) if ranges[-1][1] < length else 0) <= room

    low, high = 0, room
    while low < high:
        middle = (low + high + 1) // 2
        low, high = (middle, high) if fits(grown(middle)) else (low, middle - 1)
    return grown(low)


def _whole_words(text: str, start: int, end: int, spans: Sequence[Underline]) -> tuple[int, int]:
    """A range without the pieces of words at its cuts, if they are short and not underlined."""
    inside = [span for span in spans if span.start <= end and start <= span.end]
    first = min((span.start for span in inside), default=end)
    last = max((span.end for span in inside), default=start)
    if start and (space := text.find(" ", start, min(start + _LONGEST_WORD, first))) >= 0:
        start = space
    if end < len(text) and (space := text.rfind(" ", max(end - _LONGEST_WORD, last), end)) >= 0:
        end = space + 1
    return start, end


def _window(line: Line, spans: Sequence[Underline], room: int) -> Line:
    ranges = [_whole_words(line.text, *kept, spans) for kept in _kept(len(line.text), spans, room)]
    text, shifts = "", []
    for start, end in ranges:
        text += CUT if start else ""
        shifts.append((start, len(text) - start))
        text += line.text[start:end]
    if ranges[-1][1] < len(line.text):
        text += CUT

    def moved(offset: int) -> int:
        return offset + next(shift for start, shift in reversed(shifts) if start <= offset)

    return Line(line.number, text, [Underline(moved(span.start), moved(span.end), span.label) for span in spans])

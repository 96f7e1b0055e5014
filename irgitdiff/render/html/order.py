"""Puts the listed lines of a whole file in order with what the listing passes over, and with where lines moved from."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from irgitdiff.render.html.listed import ListedRows, ListedSection
from irgitdiff.render.html.rows import wide_row
from irgitdiff.render.html.stretches import Context, Stretch, between, lines_of
from irgitdiff.render.listing.line_map import LineMap
from irgitdiff.render.listing.model import AFTER, Fold


class Departure:
    """The place that some lines moved from."""

    __slots__ = ("anchor", "first", "last", "new_line", "position")

    def __init__(self, old_line: int, new_line: int, position: int, anchor: str) -> None:
        self.first = self.last = old_line
        self.new_line, self.position, self.anchor = new_line, position, anchor

    def row(self, *, is_origin: bool) -> str:
        lines = f"line {self.first}" if self.first == self.last else f"lines {self.first} to {self.last}"
        arrow = "&darr;" if (self.position <= self.new_line) == is_origin else "&uarr;"
        words = f"old {lines} moved to line {self.new_line}" if is_origin else f"moved from old {lines}"
        here, there = ("from", "to") if is_origin else ("to", "from")
        link = f'<a href="#{self.anchor}-{there}">{arrow} {words}</a>'
        return wide_row(f"move {here}", link, f' id="{self.anchor}-{here}"')


Item = range | Departure | Stretch | ListedSection
"""A range is of listed lines."""


def arrivals(listed: ListedRows, lines: range, line_map: LineMap, anchor: str) -> dict[int, Departure]:
    """By the first listed line of each run that moved."""
    found: dict[int, Departure] = {}
    run = None
    for index in lines:
        old, new = listed.before_numbers[index], listed.after_numbers[index]
        if not (old and new and (listed.are_moved[index] or _has_moved(line_map, new))):
            run = None
        elif run and 0 < old - run.last <= 2:
            run.last = old
        else:
            run = found[index] = Departure(old, new, line_map.position(old), f"{anchor}-move{len(found) + 1}")
    return found


def _has_moved(line_map: LineMap, new_line: int) -> bool:
    return any(line_map.has_moved(pairing, row) for pairing, row in line_map.rows(AFTER, new_line))


class Order:
    def __init__(self, listed: ListedRows, line_map: LineMap, context: Context, departures: list[Departure]) -> None:
        self._listed, self._map, self._context = listed, line_map, context
        self._departures = sorted(departures, key=lambda one: (one.position, one.first), reverse=True)
        self._lines = lines_of(line_map.sources[AFTER])
        self._next_line, self._folded = 0, ""
        self._old_line: int | None = 0

    def of(self, sections: Sequence[ListedSection]) -> Iterator[Item]:
        for section in sections:
            heading = [section]
            for part in section.parts():
                if isinstance(part, Fold):
                    self._folded = self._folded or part.text
                else:
                    yield from self._run(part, heading)
                    heading = []
        yield from self._up_to((self._lines[-1] if self._lines else 0) + 2)

    def _run(self, lines: range, heading: Sequence[Item]) -> Iterator[Item]:
        start = lines.start
        for index in lines:
            old, new, is_first = (
                self._listed.before_numbers[index],
                self._listed.after_numbers[index],
                index == lines[0],
            )
            position = new or (self._map.position(old) if is_first else self._next_line)
            if others := [*self._up_to(position), *(heading if is_first else ())]:
                yield from filter(None, (range(start, index), *others))
                start = index
            self._next_line = max(self._next_line, new + 1)
            self._old_line = old or self._old_line
        yield range(start, lines.stop)

    def _up_to(self, position: int) -> Iterator[Item]:
        departures = self._departures
        while True:
            departure = departures.pop() if departures and departures[-1].position <= position else None
            stop = max(departure.position if departure else position, self._next_line)
            passed = between(self._lines, self._next_line, stop)
            if passed or self._folded or self._context.has_gone_after(self._old_line):
                yield Stretch(passed, self._old_line, self._folded)
                self._old_line = None
            self._next_line, self._folded = stop, ""
            if not departure:
                return
            yield departure

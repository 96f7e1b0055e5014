"""The lines that a draft's findings are about."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Iterator, Mapping, Sequence
from itertools import chain
from types import MappingProxyType

from irgitdiff.render.listing.model import ADDED, AFTER, REMOVED, Caption
from irgitdiff.render.listing.replacements import Replacement
from irgitdiff.result import Mismatch

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Never

_NONE: Mapping[Mismatch, Never] = MappingProxyType({})
_AT_EACH_END = 2  # lines of a run; so many that a long run never looks like one of three lines


class Touch:
    """What the findings have to say about one line."""

    __slots__ = (
        "counterpart",
        "fold",
        "folded_to",
        "leads",
        "line",
        "notes",
        "replacements",
        "side",
        "sign",
        "speakers",
    )

    def __init__(self, side: int, line: int) -> None:
        self.side = side
        self.line = line
        self.sign = ""
        """Set if the whole line came, went or moved."""
        self.counterpart = 0
        self.replacements: Sequence[Replacement] = ()
        """Each has a mark that lies in this line."""
        self.leads: Sequence[Caption] = ()
        self.speakers: Mapping[Mismatch, str] = _NONE
        """The findings whose captions stand at its carets, each with what is added to the caption."""
        self.notes: Sequence[str] = ()
        self.fold = ""
        """What the lines after it are, if they are folded."""
        self.folded_to = 0

    def add(self, mismatch: Mismatch, replacement: Replacement) -> None:
        replacement.mismatch = mismatch
        if isinstance(self.replacements, list):
            self.replacements.append(replacement)
        else:
            self.replacements = [replacement]


class Touches(dict[int, Touch]):
    """One side's, by line. Of the lines inside a run that came or went, only those that more is said about have one."""

    def __init__(self, side: int) -> None:
        self._side = side
        self.sign = ADDED if side == AFTER else REMOVED
        """Of a whole line."""
        self._edges: list[int] = []
        """In order, the start and the stop of each run's inside."""

    def at(self, line: int) -> Touch:
        """It is made if there is none."""
        if not (touch := self.get(line)):
            touch = self[line] = Touch(self._side, line)
            if self._edges and self.is_inside(line):
                touch.sign = self.sign
        return touch

    def add_run(self, lines: Sequence[int]) -> list[Touch]:
        """Gives those at its ends, if not all."""
        inside = lines[_AT_EACH_END:-_AT_EACH_END]
        if inside and type(inside) is range and self.keys().isdisjoint(inside) and not self.is_inside(inside.start):
            index = bisect_right(self._edges, inside.start)
            self._edges[index:index] = inside.start, inside.stop
            lines = [*lines[:_AT_EACH_END], *lines[-_AT_EACH_END:]]
        touched = list(map(self.at, lines))
        for touch in touched:
            touch.sign = self.sign
        return touched

    def is_inside(self, line: int) -> bool:
        return bisect_right(self._edges, line) % 2 == 1

    def inside(self) -> Iterator[int]:
        return chain.from_iterable(map(range, self._edges[::2], self._edges[1::2]))

    def inside_between(self, line: int, stop: int) -> range:
        """The lines after one, as long as they are inside a run."""
        index = bisect_right(self._edges, line + 1)
        return range(line + 1, min(self._edges[index], stop) if index % 2 else 0)

    def covers(self, line: int) -> bool:
        return line in self or self.is_inside(line)

    def covered(self) -> Iterator[int]:
        return chain(self, self.inside())

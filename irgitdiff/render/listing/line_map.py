"""Which line of one side stands for which of the other. It is worked out only around the lines that are asked about."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Iterable
from functools import cached_property, lru_cache, partial

from irgitdiff.check.differences import Move
from irgitdiff.ir.document import Document
from irgitdiff.ir.pairing import UNPAIRED, Pairing, Side
from irgitdiff.render.listing.layout import Layout
from irgitdiff.render.listing.model import AFTER, BEFORE
from irgitdiff.render.printout import last_line
from irgitdiff.result import Comparison
from irgitdiff.support.sequence import matching_runs, pairs_in

LinePair = tuple[int, int]

_LINES_KEPT = 1 << 12  # most reports have fewer, and a huge one needs the memory
_LONGEST_GAP = 2000  # lines that are matched by their text; a file's metadata can have a hundred times as many


class LineMap:
    """Paired rows tie their lines together. The lines between those, such as comments, are matched by their text."""

    def __init__(self, comparison: Comparison) -> None:
        self._comparison = comparison
        self.sources = comparison.before, comparison.after
        self.pairings = [*filter(None, [comparison.pairing]), *comparison.further_pairings]
        self.layouts = {
            pairing: (Layout(pairing.before.document), Layout(pairing.after.document)) for pairing in self.pairings
        }
        self._ties: tuple[list[LinePair], list[LinePair]] = [], []
        """Lines that no row ties together, sorted by each side, whose line comes first."""
        self._matches: dict[tuple[LinePair, LinePair], list[LinePair]] = {}
        self.rows = lru_cache(_LINES_KEPT)(partial(_rows_on, self.layouts))
        """Given a side and a line: the rows that start on it, last first."""
        self.tie(comparison.equal_lines())

    def tie(self, pairs: Iterable[LinePair]) -> None:
        if added := list(pairs):
            self._ties[BEFORE].extend(added)
            self._ties[AFTER].extend((after, before) for before, after in added)
            for ties in self._ties:
                ties.sort()

    def counterpart(self, side: int, line: int) -> int:
        """The other side's line, or 0."""
        if rows := self.rows(side, line):
            for pairing, row in reversed(rows):
                partner = half_of(pairing, side).partners[row]
                if partner != UNPAIRED and (other_line := self.layouts[pairing][1 - side].first_line(partner)):
                    return other_line
            return 0
        ties = self._ties[side]
        if (index := bisect_left(ties, (line, 0))) < len(ties) and ties[index][0] == line:
            return ties[index][1]
        pairs = self._pairs_around(side, line)
        index = bisect_left(pairs, line, key=lambda pair: pair[side])
        return pairs[index][1 - side] if index < len(pairs) and pairs[index][side] == line else 0

    def position(self, before_line: int) -> int:
        """The new line in front of which an old line would stand."""
        pairs = self._pairs_around(BEFORE, before_line)
        return pairs[max(bisect_left(pairs, (before_line, 0)) - 1, 0)][AFTER] + 1

    def _pairs_around(self, side: int, line: int) -> list[LinePair]:
        """In order: the nearest tied lines before a line, and the equal lines from there to the next tied ones."""
        top, bottom = self._borders[side]
        earlier, later = [top], [bottom]
        if ties := self._ties[side]:
            index = bisect_left(ties, (line, 0))
            earlier += ties[max(index - 1, 0) : index]
            later += [tie for tie in ties[index : index + 2] if tie[0] > line]
        inner: list[LinePair] = []
        for pairing in self.pairings:
            inner += self._rows_around(pairing, side, line, earlier, later)
        first, last = max(earlier), min(later)
        if last[0] - first[0] > _LONGEST_GAP or last[1] - first[1] > _LONGEST_GAP:
            reach = _LONGEST_GAP // 2
            if line - first[0] < reach or last[0] - line > reach:
                last = min(last[0], first[0] + reach), min(last[1], first[1] + reach)
            else:
                first = max(first[0], last[0] - reach), max(first[1], last[1] - reach)
        if inner:
            return [pair[::-1] for pair in inner] if side == AFTER else inner
        if side == AFTER:
            first, last = first[::-1], last[::-1]
        if (first, last) not in self._matches:
            if len(self._matches) > _LINES_KEPT:
                self._matches.clear()
            self._matches[first, last] = [first, *self._equal_lines(first, last)]
        return self._matches[first, last]

    @cached_property
    def _borders(self) -> list[tuple[LinePair, LinePair]]:
        """For each side, whose line comes first: those just above and just below. An excerpt starts late."""
        before, after = self.sources
        top, bottom = (before.line_of(0) - 1, after.line_of(0) - 1), (last_line(before) + 1, last_line(after) + 1)
        return [(top, bottom), (top[::-1], bottom[::-1])]

    def _rows_around(
        self, pairing: Pairing, side: int, line: int, earlier: list[LinePair], later: list[LinePair]
    ) -> list[LinePair]:
        """Adds the lines of the nearest paired rows. For a line within a row that kept its length, gives that row's."""
        if not (partners := half_of(pairing, side).partners):
            return []
        own, other = self.layouts[pairing][side], self.layouts[pairing][1 - side]
        document, moved = own.document, self._moved[pairing][side] if pairing in self._moved else None
        here = document.row_at(document.source.line_span(line)[0])
        for row in range(here, len(partners)):
            if (partner := partners[row]) == UNPAIRED or not _is_steady(document, row, here, moved):
                continue
            if (first := own.first_line(row)) > line and (other_first := other.first_line(partner)):
                later.append((first, other_first))
                break
        for row in range(here, -1, -1):
            if (partner := partners[row]) == UNPAIRED or not _is_steady(document, row, here, moved):
                continue
            if 0 < (first := own.first_line(row)) < line and (other_first := other.first_line(partner)):
                last, other_last = own.last_line(row), other.last_line(partner)
                if line <= last and last - first == other_last - other_first:
                    return [(first + step, other_first + step) for step in range(last - first + 1)]
                earlier.append((last, other_last) if last < line else (first, other_first))
                break
        return []

    @cached_property
    def _moved(self) -> dict[Pairing, tuple[bytearray, bytearray]]:
        """By side and row, for the pairings in which any moved."""
        moved: dict[Pairing, tuple[bytearray, bytearray]] = {}
        for mismatch in self._comparison.mismatches:
            for pairing, part in self._comparison.parts_of(mismatch):
                if pairing and Move in part.kinds:
                    if pairing not in moved:
                        moved[pairing] = bytearray(len(pairing.before.partners)), bytearray(len(pairing.after.partners))
                    before, after = moved[pairing]
                    for move in part.differences:
                        if type(move) is Move:
                            before[move.before] = after[move.after] = True
        return moved

    def has_moved(self, pairing: Pairing, after_row: int) -> bool:
        return pairing in self._moved and bool(self._moved[pairing][AFTER][after_row])

    def _equal_lines(self, first: LinePair, last: LinePair) -> list[LinePair]:
        lines = range(first[BEFORE] + 1, last[BEFORE]), range(first[AFTER] + 1, last[AFTER])
        if not all(lines):
            return []
        before = [self.text(BEFORE, line).strip() for line in lines[BEFORE]]
        after = [self.text(AFTER, line).strip() for line in lines[AFTER]]
        if before == after:
            return list(zip(*lines, strict=True))
        runs = matching_runs(before, after)
        # Blank lines are equal by chance, so they count only next to what else is.
        edge = [
            run
            for run in runs
            if run[0] == run[1] == 0 or run[0] + run[2] == len(before) or any(before[run[0] : run[0] + run[2]])
        ]
        return [(lines[BEFORE][i], lines[AFTER][j]) for i, j in pairs_in(edge)]

    def text(self, side: int, line: int) -> str:
        start, end = self.sources[side].line_span(line)
        return self.sources[side].text[start:end]


def _rows_on(layouts: dict[Pairing, tuple[Layout, Layout]], side: int, line: int) -> list[tuple[Pairing, int]]:
    return [(pairing, row) for pairing, own in layouts.items() for row in own[side].rows_on(line)]


def half_of(pairing: Pairing, side: int) -> Side:
    return pairing.after if side == AFTER else pairing.before


def _is_steady(document: Document, row: int, here: int, moved: bytearray | None) -> bool:
    """Whether a row did not move away from another."""
    while moved and row >= 0:
        if moved[row] and not row <= here < document.end_of(row) - 1:
            return False
        row = document.parents[row]
    return True

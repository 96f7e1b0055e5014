"""Which line of one side stands for which of the other. It is worked out only around the lines that are asked about."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cached_property
from itertools import compress

from irgitdiff.check.differences import Move
from irgitdiff.errors import UnreadableError
from irgitdiff.ir.document import BLOCK, SKIPPED, Document
from irgitdiff.ir.pairing import UNPAIRED, Pairing, Side
from irgitdiff.ir.source import Source
from irgitdiff.render.listing.model import AFTER, BEFORE
from irgitdiff.render.printout import last_line
from irgitdiff.result import Comparison
from irgitdiff.support.sequence import matching_runs, pairs_in

LinePair = tuple[int, int]

_LONGEST_GAP = 2000  # lines that are matched by their text; a file's metadata can have a hundred times as many


def lines_between(source: Source, start: int, end: int) -> Iterable[int]:
    """The lines of a span. In an excerpt of a log they need not be consecutive."""
    first, breaks = source.line_of(start), source.text.count("\n", start, max(end - 1, start))
    if not breaks or source.line_of(end - 1) == first + breaks:
        return range(first, first + breaks + 1)
    lines = {first: None}
    while start := source.text.find("\n", start, end - 1) + 1:
        lines[source.line_of(start)] = None
    return lines


def row_end(document: Document, row: int) -> int:
    """An offset on a row's last line. Only a row of several lines is parsed for it."""
    shape = document.shapes[row]
    if shape.kind != SKIPPED and "\n" in shape.text.strip():
        with suppress(UnreadableError):
            return document.row_span(row)[1]
    return document.row_start(row) + 1


def is_written(document: Document, row: int) -> bool:
    """An implied label, or the end of an indented region, is not in the file."""
    shape = document.shapes[row]
    if shape.kind == BLOCK and row + 1 < len(document.shapes):
        return bool(document.source.text[document.row_start(row) : document.row_start(row + 1)].strip())
    return bool(shape.text) and not shape.text.isspace()


def rows_on(document: Document, line: int) -> Iterator[int]:
    """Those that start on a line, last first."""
    start, end = document.source.line_span(line)
    for row in range(document.row_at(end), -1, -1) if document.shapes else ():
        if is_written(document, row):
            if (offset := document.row_start(row)) < start:
                return
            if offset < end:
                yield row


class LineMap:
    """Paired rows tie their lines together. The lines between those, such as comments, are matched by their text."""

    def __init__(self, comparison: Comparison) -> None:
        self._comparison = comparison
        self.sources = comparison.before, comparison.after
        self.pairings = [*filter(None, [comparison.pairing]), *comparison.further_pairings]
        self._ties: tuple[list[LinePair], list[LinePair]] = [], []
        """Lines that no row ties together, sorted by each side, whose line comes first."""
        self._matches: dict[tuple[LinePair, LinePair], list[LinePair]] = {}
        self._rows: dict[LinePair, list[tuple[Pairing, int]]] = {}
        self.tie(comparison.equal_lines())

    def tie(self, pairs: Iterable[LinePair]) -> None:
        if added := list(pairs):
            self._ties[BEFORE].extend(added)
            self._ties[AFTER].extend((after, before) for before, after in added)
            for ties in self._ties:
                ties.sort()

    def rows(self, side: int, line: int) -> list[tuple[Pairing, int]]:
        """The rows that start on a line, last first."""
        if (side, line) not in self._rows:
            self._rows[side, line] = [
                (pairing, row) for pairing in self.pairings for row in rows_on(half_of(pairing, side).document, line)
            ]
        return self._rows[side, line]

    def counterpart(self, side: int, line: int) -> int:
        """The other side's line, or 0."""
        if rows := self.rows(side, line):
            halves = ((half_of(pairing, side), row) for pairing, row in reversed(rows))
            return next((_partner_line(half, row) for half, row in halves if _has_written_partner(half, row)), 0)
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
        other = 1 - side
        earlier = [(self.sources[side].line_of(0) - 1, self.sources[other].line_of(0) - 1)]  # an excerpt starts late
        later = [(last_line(self.sources[side]) + 1, last_line(self.sources[other]) + 1)]
        ties = self._ties[side]
        index = bisect_left(ties, (line, 0))
        earlier += ties[max(index - 1, 0) : index]
        later += [tie for tie in ties[index : index + 2] if tie[0] > line]
        inner: list[LinePair] = []
        for pairing in self.pairings:
            half = half_of(pairing, side)
            if half.partners:
                inner += self._rows_around(pairing, half, line, earlier, later)
        first, last = max(earlier), min(later)
        if last[0] - first[0] > _LONGEST_GAP or last[1] - first[1] > _LONGEST_GAP:
            reach = _LONGEST_GAP // 2
            if line - first[0] < reach or last[0] - line > reach:
                last = min(last[0], first[0] + reach), min(last[1], first[1] + reach)
            else:
                first = max(first[0], last[0] - reach), max(first[1], last[1] - reach)
        if side == AFTER:
            first, last, inner = first[::-1], last[::-1], [pair[::-1] for pair in inner]
        if inner:
            return inner
        if (first, last) not in self._matches:
            self._matches[first, last] = [first, *self._equal_lines(first, last)]
        return self._matches[first, last]

    def _rows_around(
        self, pairing: Pairing, half: Side, line: int, earlier: list[LinePair], later: list[LinePair]
    ) -> list[LinePair]:
        """Adds the lines of the nearest paired rows. For a line within a row that kept its length, gives that row's."""
        document, other = half.document, half.other.document
        here = document.row_at(document.source.line_span(line)[0])
        for row in self._steady_rows(pairing, half, here, 1):
            if (first := document.source.line_of(document.row_start(row))) > line:
                later.append((first, _partner_line(half, row)))
                break
        for row in self._steady_rows(pairing, half, here, -1):
            if (first := document.source.line_of(document.row_start(row))) < line:
                other_first = _partner_line(half, row)
                last = document.source.line_of(row_end(document, row) - 1)
                other_last = other.source.line_of(row_end(other, half.partners[row]) - 1)
                if line <= last and last - first == other_last - other_first:
                    return [(first + step, other_first + step) for step in range(last - first + 1)]
                earlier.append((last, other_last) if last < line else (first, other_first))
                break
        return []

    def _steady_rows(self, pairing: Pairing, half: Side, here: int, step: int) -> Iterator[int]:
        """From a row on, the paired ones that did not move away from it."""
        document, moved = half.document, self._moved[pairing][half is pairing.after]
        rows = range(here, len(half.partners) if step > 0 else -1, step)
        for row in compress(rows, map(UNPAIRED.__ne__, map(half.partners.__getitem__, rows))):
            if is_written(document, row) and _has_written_partner(half, row):
                around = moved.intersection(document.ancestors(row)) if moved else ()
                if all(outer <= here < document.end_of(outer) - 1 for outer in around):
                    yield row

    @cached_property
    def _moved(self) -> dict[Pairing, tuple[set[int], set[int]]]:
        moved: dict[Pairing, tuple[set[int], set[int]]] = {pairing: (set(), set()) for pairing in self.pairings}
        for mismatch in self._comparison.mismatches:
            for pairing, part in self._comparison.parts_of(mismatch):
                if pairing:
                    moves = [move for move in part.differences if type(move) is Move]
                    moved[pairing][BEFORE].update(move.before for move in moves)
                    moved[pairing][AFTER].update(move.after for move in moves)
        return moved

    def has_moved(self, pairing: Pairing, after_row: int) -> bool:
        return after_row in self._moved[pairing][AFTER]

    def _equal_lines(self, first: LinePair, last: LinePair) -> list[LinePair]:
        lines = [range(first[side] + 1, last[side]) for side in (BEFORE, AFTER)]
        if not all(lines):
            return []
        before, after = ([self.text(side, line).strip() for line in lines[side]] for side in (BEFORE, AFTER))
        runs = matching_runs(before, after)
        # Blank lines are equal by chance, so they count only next to what else is.
        edge = [
            run
            for run in runs
            if run[0] == run[1] == 0 or run[0] + run[2] == len(before) or any(before[run[0] : run[0] + run[2]])
        ]
        return [(lines[BEFORE][i], lines[AFTER][j]) for i, j in pairs_in(edge)]

    def text(self, side: int, line: int) -> str:
        return self.sources[side].text[slice(*self.sources[side].line_span(line))]


def half_of(pairing: Pairing, side: int) -> Side:
    return pairing.after if side == AFTER else pairing.before


def _has_written_partner(half: Side, row: int) -> bool:
    return half.partners[row] != UNPAIRED and is_written(half.other.document, half.partners[row])


def _partner_line(half: Side, row: int) -> int:
    other = half.other.document
    return other.source.line_of(other.row_start(half.partners[row]))

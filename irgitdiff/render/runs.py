"""Finds the runs of mismatches that stand so close together that one listing shows them best."""

from __future__ import annotations

from bisect import bisect_left
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from irgitdiff.render.side import Side
from irgitdiff.result import Comparison, Mark, Mismatch

OLD, NEW = 0, 1
_FEWEST_MISMATCHES = 5
_WIDEST_GAP = 3  # paired statements from one change of a run to the next
_NEAR_LINES = 10

LinePair = tuple[int, int]


class Run:
    def __init__(self, first_pair: int) -> None:
        self.first_pair = self.last_pair = first_pair
        self.marks: list[tuple[Mismatch, int, Mark]] = []
        """Each with its side, `OLD` or `NEW`."""
        self.mismatches: list[Mismatch] = []
        """Those that have no place outside the run, and so need no box of their own."""
        self.pairs: Sequence[LinePair] = ()
        """The lines of the paired statements in it and around it."""


def find_runs(comparison: Comparison, mismatches: Sequence[Mismatch], sides: Sequence[Side]) -> list[Run]:
    """A run shows the lines between its marks as unchanged, so `mismatches` must not skip any."""
    if comparison.documents is None or len(mismatches) < _FEWEST_MISMATCHES or not _any_near(mismatches, sides):
        return []
    pairs = _advancing(comparison.paired_lines())
    placed = []
    for which, side in enumerate(sides):
        lines = [pair[which] for pair in pairs]
        for mismatch in mismatches:
            for mark in _marks(mismatch, which):
                first, last = side.extent(mark)
                placed.append((bisect_left(lines, first), bisect_left(lines, last), (mismatch, which, mark)))

    runs: list[Run] = []
    for first, last, entry in sorted(placed, key=lambda place: place[0]):
        if not runs or first > runs[-1].last_pair + _WIDEST_GAP:
            runs.append(Run(first))
        runs[-1].marks.append(entry)
        runs[-1].last_pair = max(runs[-1].last_pair, last)

    context = sides[NEW].style.context
    for run in runs:
        run.pairs = pairs[max(run.first_pair - context, 0) : run.last_pair + context + 1]
        held = Counter(mismatch for mismatch, _, _ in run.marks)
        run.mismatches = [one for one, count in held.items() if count == len(one.before) + len(one.after)]
    return [run for run in runs if len(run.mismatches) >= _FEWEST_MISMATCHES]


def _marks(mismatch: Mismatch, which: int) -> Sequence[Mark]:
    return mismatch.before if which == OLD else mismatch.after


def _any_near(mismatches: Sequence[Mismatch], sides: Sequence[Side]) -> bool:
    """A cheap test, which spares a long file with scattered edits the table of paired lines."""
    for which, side in enumerate(sides):
        marked = filter(None, (_marks(mismatch, which) for mismatch in mismatches))
        extents = sorted((side.extent(marks[0])[0], side.extent(marks[-1])[1]) for marks in marked)
        if any(below[0] - above[1] <= _NEAR_LINES for above, below in pairwise(extents)):
            return True
    return False


def _advancing(pairs: Sequence[LinePair]) -> list[LinePair]:
    """Without the pairs that share a line with the one before."""
    kept = [(0, 0)]
    for pair in pairs:
        if pair[OLD] > kept[-1][OLD] and pair[NEW] > kept[-1][NEW]:
            kept.append(pair)
    return kept[1:]

"""Finds the runs of mismatches that stand so close together that one listing shows them best."""

from __future__ import annotations

from bisect import bisect_left
from collections import Counter
from collections.abc import Sequence

from irgitdiff.render.coverage import joined, narrowed
from irgitdiff.render.side import Side
from irgitdiff.result import Comparison, Mark, Mismatch

OLD, NEW = 0, 1
_FEWEST_MISMATCHES = 4
_MOST_PLACES = 12  # a cause with more is told once, in a box
_WIDEST_GAP = 6  # paired statements from one change of a run to the next
_MOST_MARKS = 400
_MARGIN = 40  # paired statements beyond the context, so that two far places never seem neighbours
_NEAR_LINES = 16

LinePair = tuple[int, int]


class Place:
    """One mark of a mismatch, on the side `OLD` or `NEW`, with the paired statements that it reaches."""

    def __init__(self, mismatch: Mismatch, which: int, mark: Mark, first_pair: int, last_pair: int) -> None:
        self.mismatch = mismatch
        self.which = which
        self.mark = mark
        self.first_pair = first_pair
        self.last_pair = last_pair
        self.speaks = False
        """Whether the mismatch's sentence and notes go here."""


class Run:
    def __init__(self, place: Place) -> None:
        self.first_pair, self.last_pair = place.first_pair, place.last_pair
        self.places = [place]
        self.present = {place.mismatch}
        self.echoes: list[Place] = []
        """Places of widespread mismatches, which get carets only in lines that are shown anyway."""
        self.mismatches: list[Mismatch] = []
        """Those that are told here, and so need no box."""
        self.is_cut_short = False
        """Whether mismatches that are not shown may follow at once."""
        self.pairs: Sequence[LinePair] = ()
        """The lines of the paired statements in it and around it."""

    @property
    def is_dense(self) -> bool:
        return len(self.present) >= _FEWEST_MISMATCHES

    def add(self, places: Sequence[Place]) -> None:
        self.places += places
        for place in places:
            self.present.add(place.mismatch)
            self.first_pair = min(self.first_pair, place.first_pair)
            self.last_pair = max(self.last_pair, place.last_pair)


def find_runs(comparison: Comparison, mismatches: Sequence[Mismatch], sides: Sequence[Side]) -> list[Run]:
    """A run shows the lines between its marks as unchanged, so `mismatches` must not skip any."""
    if len(mismatches) < _FEWEST_MISMATCHES or not _enough_near([one.abridged for one in mismatches], sides):
        return []
    context = sides[NEW].style.context
    whole = {one: list(map(joined, sides, narrowed(one, sides))) for one in mismatches if one.abridged is one}
    marks_of = {one: marks for one, marks in whole.items() if len(marks[OLD]) + len(marks[NEW]) <= _MOST_MARKS}
    old_marks, new_marks = ([mark for marks in marks_of.values() for mark in marks[which]] for which in (OLD, NEW))
    pairs = _advancing(comparison.paired_lines(old_marks, new_marks, context + _MARGIN))
    columns = [[pair[which] for pair in pairs] for which in (OLD, NEW)]

    def places_of(mismatch: Mismatch, which: int, marks: Sequence[Mark]) -> list[Place]:
        extents = map(sides[which].extent, marks)
        return [
            Place(mismatch, which, mark, bisect_left(columns[which], first), bisect_left(columns[which], last))
            for mark, (first, last) in zip(marks, extents, strict=True)
        ]

    local, widespread = {}, []
    for mismatch, marks in marks_of.items():
        places = places_of(mismatch, NEW, marks[NEW]) + places_of(mismatch, OLD, marks[OLD])
        if len({place.first_pair for place in places}) > _MOST_PLACES:
            widespread += places
        elif places:
            local[mismatch] = places

    runs = _dense_runs([place for places in local.values() for place in places])
    spans = [_span_of(run, columns[NEW], sides[NEW]) for run in runs]
    for mismatch in mismatches if runs else ():
        if mismatch not in marks_of:
            shown = [
                mark
                for mark in mismatch.abridged_but_for(spans).after
                if any(start <= mark.start <= end for start, end in spans)
            ]
            widespread += places_of(mismatch, NEW, joined(sides[NEW], shown))
    listed = Counter(place.mismatch for run in runs for place in run.places)
    for mismatch, places in local.items():
        if listed[mismatch] == len(places):
            _speaker(places, sides).speaks = True
    for run in runs:
        first, last = max(run.first_pair - context, 0), run.last_pair + context
        run.is_cut_short = run is runs[-1] and len(mismatches) < len(comparison.mismatches)
        run.pairs = pairs[first : last + 1]
        run.echoes = [place for place in widespread if first <= place.first_pair <= last]
        run.mismatches = [place.mismatch for place in run.places if place.speaks]
    return runs


def _span_of(run: Run, paired_lines: list[int], side: Side) -> tuple[int, int]:
    """One of the new side that holds all that the run's listing shows."""
    before, beyond = run.first_pair - side.style.context - 1, run.last_pair + side.style.context + 1
    start = side.source.line_span(paired_lines[before])[0] if before >= 0 else 0
    end = side.source.line_span(paired_lines[beyond])[1] if beyond < len(paired_lines) else len(side.source.text)
    return start, end


def _dense_runs(places: list[Place]) -> list[Run]:
    runs: list[Run] = []
    for place in sorted(places, key=lambda place: place.first_pair):
        if runs and place.first_pair <= runs[-1].last_pair + _WIDEST_GAP:
            runs[-1].add([place])
        else:
            runs.append(Run(place))
    return [run for run in _with_strays(_with_strays(runs)[::-1])[::-1] if run.is_dense]


def _with_strays(runs: list[Run]) -> list[Run]:
    """A dense run takes in the next ones if they are only further places of its own mismatches."""
    kept: list[Run] = []
    for run in runs:
        if kept and kept[-1].is_dense and run.present <= kept[-1].present:
            kept[-1].add(run.places)
        else:
            kept.append(run)
    return kept


def _speaker(places: list[Place], sides: Sequence[Side]) -> Place:
    """The statement that came or went, or else the first place, on the new side if it has one."""
    return next((place for place in places if sides[place.which].is_whole(place.mark)), places[0])


def _enough_near(mismatches: Sequence[Mismatch], sides: Sequence[Side]) -> bool:
    """A cheap test, which spares a long file with scattered edits the table of paired lines."""
    present = [mismatch.after for mismatch in mismatches if mismatch.after]
    gone = [mismatch.before for mismatch in mismatches if mismatch.before and not mismatch.after]
    return _longest_chain(present, sides[NEW]) + _longest_chain(gone, sides[OLD]) >= _FEWEST_MISMATCHES


def _longest_chain(marked: list[Sequence[Mark]], side: Side) -> int:
    """The most mismatches that each start near an earlier one."""
    longest = length = reach = 0
    for first, last in sorted((side.extent(marks[0])[0], side.extent(marks[-1])[1]) for marks in marked):
        length = length + 1 if first <= reach else 1
        longest, reach = max(longest, length), max(reach, last + _NEAR_LINES)
    return longest


def _advancing(pairs: Sequence[LinePair]) -> list[LinePair]:
    """Without the pairs that share a line with the one before."""
    kept = [(0, 0)]
    for pair in pairs:
        if pair[OLD] > kept[-1][OLD] and pair[NEW] > kept[-1][NEW]:
            kept.append(pair)
    return kept[1:]

"""Draws a run of mismatches as one aligned listing of both sides.

error: 14 changes in @main: 9 op-added and 5 op-removed
11 11 |   %0 = arith.addi %a, %b : i32
12    -   %1 = arith.muli %0, %0 : i32
   12 +   %1 = arith.shli %0, %c : i32
"""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Sequence

from irgitdiff.english import counted
from irgitdiff.reasons import ERROR, REMARK
from irgitdiff.render.coverage import LINE_BY_LINE, Coverage, may_fold
from irgitdiff.render.frame import Frame
from irgitdiff.render.runs import NEW, OLD, LinePair, Place, Run
from irgitdiff.render.side import Side
from irgitdiff.render.snippet import describe_note
from irgitdiff.render.words import by_reason, in_symbols

_SAID_BY_THE_SIGN = ("op-added", "op-removed")
_REWIRINGS = ("operand-changed", "successor-changed")
_LONGEST_FILLED_GAP = 3


def render_listing(run: Run, sides: Sequence[Side]) -> str:
    return _Listing(run, sides).draw()


class _Listing:
    def __init__(self, run: Run, sides: Sequence[Side]) -> None:
        self._run, self._sides, style = run, sides, sides[NEW].style
        self._coverages = old, new = [Coverage(side) for side in sides]
        self._notes: dict[tuple[int, int], list[str]] = {}
        self._spoken_lines = {self._line_of(place) for place in run.places if place.speaks}
        self._marked_anew = {
            (place.mismatch, place.first_pair)
            for place in run.places
            if place.which == NEW and place.mark.end > place.mark.start
        }
        for place in run.places:
            self._cover(place)
        rows = _near_marks(list(_aligned(run.pairs, sorted(old.lines), sorted(new.lines))), old, new, style.context)
        self._rows = list(_with_short_gaps_filled(rows))
        while run.is_cut_short and self._rows[-1][OLD] not in old and self._rows[-1][NEW] not in new:
            self._rows.pop()
        new_lines = [row[NEW] for row in self._rows if row[NEW]]
        shown = set(new_lines) - new.signed
        for place in run.echoes:
            if place.which == NEW and self._line_of(place)[1] in shown and not new.is_crowded(place.mark):
                new.add(sides[NEW].clip(place.mark, self._line_of(place)[1], ""), "", folds=False)

        self._printed = [
            sides[OLD].lines(sorted(old.lines), old.underlined),
            sides[NEW].lines(new_lines, new.underlined),
        ]
        self._digits = len(str(max(map(max, self._rows))))
        self._frame = Frame(style, 2 * self._digits + 1)
        self._indent = self._frame.spare_indent(
            line for by_number in self._printed for lines in by_number.values() for line in lines
        )

    def _line_of(self, place: Place) -> tuple[int, int]:
        return place.which, self._sides[place.which].extent(place.mark)[0]

    def _cover(self, place: Place) -> None:
        mismatch, mark, coverage = place.mismatch, place.mark, self._coverages[place.which]
        if place.speaks:
            # The listing itself shows what stands near a statement that came or went.
            kept = [note for note in mismatch.notes if note.code != "did-you-mean" or coverage.side.style.shows_all]
            notes = [describe_note(note, self._sides) for note in kept]
            self._notes.setdefault(self._line_of(place), []).extend(notes)
        folds, speaks = may_fold(mismatch, coverage.side), place.speaks and mismatch.reason not in LINE_BY_LINE
        if coverage.side.is_whole(mark) and (mismatch.reason in _SAID_BY_THE_SIGN or not speaks):
            coverage.add(mark, "", folds=folds, carets=False)
        elif speaks:
            coverage.add(mark, mismatch.message + ("" if mismatch.severity == ERROR else f" ({REMARK})"), folds=folds)
        elif place.which == OLD and self._is_rewiring(place):
            return
        elif not coverage.is_crowded(mark):
            is_quiet = place.which == OLD or self._line_of(place) in self._spoken_lines
            coverage.add(mark, "" if is_quiet else mark.label, folds=folds)

    def _is_rewiring(self, place: Place) -> bool:
        """Whether a mark is a name that gave way to another in this run. It tells less than the words under that."""
        mismatch, text = place.mismatch, self._sides[OLD].source.text[place.mark.start : place.mark.end]
        if len(text.split()) != 1 or (mismatch, place.first_pair) not in self._marked_anew:
            return False
        is_one_for_one = mismatch.reason in _REWIRINGS and len(mismatch.before) == len(mismatch.after)
        return is_one_for_one or mismatch.reason in _SAID_BY_THE_SIGN

    def draw(self) -> str:
        self._draw_heading()
        old, new = self._coverages
        last_new, is_folded = 0, False
        for before, after in self._rows:
            if last_new and after > last_new + 1 and not is_folded:
                self._frame.fold()
            last_new = after or last_new
            if before in old:
                marks = new.underlined.get(after, ())
                says_it_all = any(mark.end > mark.start for mark in marks) and (OLD, before) not in self._spoken_lines
                self._draw_line((before, 0), OLD, "-", carets=not says_it_all)
            if after and (before in old or after in new.signed or (after in new and not before)):
                self._draw_line((0, after), NEW, "+")
            elif after:
                self._draw_line((before, after), NEW, "")
            is_folded = last_new in new.folded
        return self._frame.text()

    def _draw_heading(self) -> None:
        mismatches = list(dict.fromkeys(place.mismatch for place in self._run.places))
        severity = ERROR if any(mismatch.severity == ERROR for mismatch in mismatches) else REMARK
        title = f"{counted(len(mismatches), 'change')}{in_symbols(mismatches)}: {by_reason(mismatches)}"
        self._frame.title(severity, "", title)
        for which, side in enumerate(self._sides):
            if starts := [place.mark.start for place in self._run.places if place.which == which]:
                self._frame.location(side.source, min(starts))
        self._frame.blank()

    def _draw_line(self, row: LinePair, which: int, sign: str, *, carets: bool = True) -> None:
        for line in self._printed[which][row[which]]:
            numbers = " ".join(str(number if number and line.number else "").rjust(self._digits) for number in row)
            self._frame.source(numbers, line.dedented(self._indent), self._sides[which].role, sign, carets=carets)
        for note in self._notes.get((which, row[which]), ()):
            self._frame.note(note)
        if fold := self._coverages[which].fold_after(row[which]):
            self._frame.fold(fold)


def _aligned(pairs: Sequence[LinePair], old: Sequence[int], new: Sequence[int]) -> Iterator[LinePair]:
    """The pairs, and between them the marked lines that have no partner, with 0 for it."""
    passed_old = passed_new = 0
    for before, after in pairs:
        yield from ((line, 0) for line in old[passed_old : bisect_left(old, before)])
        yield from ((0, line) for line in new[passed_new : bisect_left(new, after)])
        yield before, after
        passed_old, passed_new = bisect_right(old, before), bisect_right(new, after)
    yield from ((line, 0) for line in old[passed_old:])
    yield from ((0, line) for line in new[passed_new:])


def _near_marks(rows: list[LinePair], old: Coverage, new: Coverage, context: int) -> Iterator[LinePair]:
    """Unchanged rows stay if they are context, or too few to fold."""
    marked = [index for index, row in enumerate(rows) if row[OLD] in old or row[NEW] in new]
    done = max(marked[0] - context, 0)
    for index in marked:
        first = done if index - context <= done + _LONGEST_FILLED_GAP else index - context
        yield from rows[first : index + context + 1]
        done = index + context + 1


def _with_short_gaps_filled(rows: Iterable[LinePair]) -> Iterator[LinePair]:
    """Adds new lines that start no statement, such as comments and the rest of a wrapped op."""
    last_new = 0
    for row in rows:
        if last_new and row[NEW] - last_new - 1 <= _LONGEST_FILLED_GAP:
            yield from ((0, line) for line in range(last_new + 1, row[NEW]))
        last_new = row[NEW] or last_new
        yield row

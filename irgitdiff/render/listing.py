"""Draws a run of mismatches as one aligned listing of both sides.

error[op-added, op-removed, operand-changed]: 14 mismatches in @main
11 11 |   %0 = arith.addi %a, %b : i32
12    -   %1 = arith.muli %0, %0 : i32
   12 +   %1 = arith.shli %0, %c : i32
"""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence

from irgitdiff.reasons import ERROR, REMARK
from irgitdiff.render.coverage import Coverage
from irgitdiff.render.frame import Frame
from irgitdiff.render.runs import NEW, OLD, LinePair, Run
from irgitdiff.render.side import Side
from irgitdiff.render.snippet import describe_note
from irgitdiff.render.words import counted, in_symbols
from irgitdiff.result import Mismatch

_SAID_BY_THE_SIGN = ("op-added", "op-removed")
_LONGEST_FILLED_GAP = 3


def render_listing(run: Run, sides: Sequence[Side]) -> str:
    style = sides[NEW].style
    old, new = coverages = [Coverage(side, folds=not style.shows_all) for side in sides]
    notes = _cover(run, coverages)
    rows = list(_with_short_gaps_filled(_aligned(run.pairs, sorted(old.lines), sorted(new.lines))))
    printed = [
        sides[OLD].lines(sorted(old.lines), old.underlined),
        sides[NEW].lines([row[NEW] for row in rows if row[NEW]], new.underlined),
    ]
    digits = len(str(max(map(max, rows))))
    frame = Frame(style, 2 * digits + 1)
    _draw_heading(frame, run, sides)
    indent = frame.spare_indent(line for by_number in printed for lines in by_number.values() for line in lines)

    def draw(row: LinePair, which: int, sign: str) -> None:
        for line in printed[which][row[which]]:
            numbers = " ".join(str(number if number and line.number else "").rjust(digits) for number in row)
            frame.source(numbers, line.dedented(indent), sides[which].role, sign)
        for note in notes.get((which, row[which]), ()):
            frame.note(note)
        if hidden := coverages[which].folded.get(row[which]):
            frame.fold(counted(hidden, "more line"))

    last_new = 0
    for before, after in rows:
        if last_new and after > last_new + 1 and last_new not in new.folded:
            frame.fold()
        last_new = after or last_new
        if before in old:
            draw((before, 0), OLD, "-")
        if after and (before in old or after in new.signed or (after in new and not before)):
            draw((0, after), NEW, "+")
        elif after:
            draw((before, after), NEW, "")
    return frame.text()


def _draw_heading(frame: Frame, run: Run, sides: Sequence[Side]) -> None:
    severity = ERROR if any(mismatch.severity == ERROR for mismatch in run.mismatches) else REMARK
    reasons = ", ".join(dict.fromkeys(mismatch.reason for mismatch in run.mismatches))
    frame.title(severity, reasons, counted(len(run.mismatches), "mismatch") + in_symbols(run.mismatches))
    for which, side in enumerate(sides):
        if starts := [mark.start for _, marked_side, mark in run.marks if marked_side == which]:
            frame.location(side.source, min(starts))
    frame.blank()


def _cover(run: Run, coverages: Sequence[Coverage]) -> dict[tuple[int, int], list[str]]:
    """Give each mark to its side, and a mismatch's sentence to its first. The result is the notes, by side and line."""
    notes: dict[tuple[int, int], list[str]] = {}
    sides, own = [coverage.side for coverage in coverages], set(run.mismatches)
    for mismatch, which, mark in run.marks:
        coverage, side = coverages[which], sides[which]
        is_first = mismatch in own and mark is (mismatch.after or mismatch.before)[0]
        if is_first:
            where = which, side.extent(mark)[0]
            notes.setdefault(where, []).extend(describe_note(note, sides) for note in mismatch.notes)
        if side.is_whole(mark) and (mismatch.reason in _SAID_BY_THE_SIGN or not is_first):
            coverage.add(mark, "", carets=False)
        elif is_first:
            coverage.add(mark, _sentence(mismatch))
        elif not (which == OLD and _needs_no_old_line(mismatch)) and not coverage.is_crowded(mark):
            coverage.add(mark, mark.label if which == NEW else "")
    return notes


def _sentence(mismatch: Mismatch) -> str:
    return mismatch.message if mismatch.severity == ERROR else f"{mismatch.severity}: {mismatch.message}"


def _needs_no_old_line(mismatch: Mismatch) -> bool:
    """An operand's old name tells less than the sentence does."""
    return mismatch.reason == "operand-changed" and len(mismatch.after) >= len(mismatch.before)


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


def _with_short_gaps_filled(rows: Iterator[LinePair]) -> Iterator[LinePair]:
    """Adds new lines that start no statement, such as comments and the rest of a wrapped op."""
    last_new = 0
    for row in rows:
        if last_new and row[NEW] - last_new - 1 <= _LONGEST_FILLED_GAP:
            yield from ((0, line) for line in range(last_new + 1, row[NEW]))
        last_new = row[NEW] or last_new
        yield row

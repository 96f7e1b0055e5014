"""Draws the marked lines of one side, in their context."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from itertools import chain

from irgitdiff.render.coverage import Coverage
from irgitdiff.render.frame import Frame
from irgitdiff.render.side import Side
from irgitdiff.render.words import counted, listed
from irgitdiff.result import Mark, Note

_MOST_PLACES = 4
_MOST_WHOLE_LINES = 24
_MOST_LISTED_LINES = 10


def choose_marks(side: Side, marks: Sequence[Mark], *, folds: bool) -> tuple[Coverage, list[Mark]]:
    """The marks to draw, and those that are left over."""
    coverage = Coverage(side, folds=folds)
    crowded: list[Mark] = []
    for index, mark in enumerate(marks):
        in_run = coverage.continues_run(mark)
        is_new_place = not in_run and side.extent(mark)[0] not in coverage.underlined
        has_enough_places = is_new_place and len(coverage.underlined) >= _MOST_PLACES
        if folds and (has_enough_places or len(coverage.signed) >= _MOST_WHOLE_LINES):
            return coverage, [*crowded, *marks[index:]]
        if coverage.is_crowded(mark):
            crowded.append(mark)
        else:
            coverage.add(mark, mark.label, carets=not in_run)
    return coverage, crowded


def describe_places(side: Side, marks: Sequence[Mark]) -> str:
    """`line 4`, or `lines 4, 9 and 70 more`."""
    lines = [str(line) for line in dict.fromkeys(side.extent(mark)[0] for mark in marks)]
    return f"line{'s' if len(lines) > 1 else ''} {listed(lines, _MOST_LISTED_LINES)}"


def describe_note(note: Note, sides: Sequence[Side]) -> str:
    """A note's sentence, with its related lines unless it names them itself."""
    side, marks = (sides[1], note.after) if note.after else (sides[0], note.before)
    places = f" ({side.role} {describe_places(side, marks)})" if marks and "line" not in note.text else ""
    return f"{note.code}: {note.text}{places}"


def with_context(lines: Iterable[int], context: int, last_line: int) -> list[int]:
    """The lines and their neighbours, in order. A gap of one line is filled, as a fold would be no shorter."""
    shown: list[int] = []
    for line in sorted(lines):
        first = max(line - context, 1)
        if shown and first <= shown[-1] + 2:
            first = shown[-1] + 1
        shown += range(first, max(min(line + context, last_line), line) + 1)
    return shown


def draw_snippet(frame: Frame, coverage: Coverage) -> None:
    side = coverage.side
    hidden = {line + step for line, size in coverage.folded.items() for step in _fold_edges(size, side.style.context)}
    numbers = with_context(coverage.lines, side.style.context, side.last_line)
    numbers = [number for number in numbers if number in coverage or number not in hidden]
    printed = side.lines(numbers, coverage.underlined)
    indent = frame.spare_indent(chain.from_iterable(printed.values()))
    for index, number in enumerate(numbers):
        if index and number > numbers[index - 1] + 1:
            size = coverage.folded.get(numbers[index - 1])
            frame.fold(counted(size, "more line") if size else "")
        for line in printed[number]:
            sign = side.sign if number in coverage.signed else ""
            frame.source(str(line.number or ""), line.dedented(indent), side.role, sign)


def _fold_edges(size: int, context: int) -> Iterable[int]:
    """The lines inside a fold that would pass for context, counted from the line before it."""
    reach = min(context + 1, size)
    return chain(range(1, reach + 1), range(size - reach + 1, size + 1))

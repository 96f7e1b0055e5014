"""Draws the marked lines of one side, in their context."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from itertools import chain

from irgitdiff.render.coverage import Coverage, joined
from irgitdiff.render.frame import Frame
from irgitdiff.render.side import Side
from irgitdiff.render.words import listed
from irgitdiff.result import Mark, Note

_MOST_PLACES = 3
_MOST_WHOLE_LINES = 40
_MOST_LISTED_LINES = 10


def choose_marks(side: Side, marks: Sequence[Mark], *, folds: bool) -> tuple[Coverage, list[Mark]]:
    """The marks to draw, and those that are left over."""
    coverage, runs = Coverage(side), joined(side, marks)
    crowded: list[Mark] = []
    line_of_label: dict[str, int] = {}
    for index, mark in enumerate(runs):
        line = side.extent(mark)[0]
        is_full = len(coverage.underlined) >= _MOST_PLACES or len(coverage.signed) >= _MOST_WHOLE_LINES
        if folds and is_full and line not in coverage:
            return coverage, [*crowded, *runs[index:]]
        if coverage.is_crowded(mark):
            crowded.append(mark)
        else:
            coverage.add(mark, mark.label if line_of_label.setdefault(mark.label, line) == line else "", folds=folds)
    return coverage, crowded


def describe_places(side: Side, marks: Sequence[Mark], *, are_all: bool = True) -> str:
    """`line 4`, or `lines 4, 9 and 70 more`."""
    lines = [str(line) for line in dict.fromkeys(side.extent(mark)[0] for mark in marks)]
    which = listed(lines, _MOST_LISTED_LINES) if are_all else f"{', '.join(lines[:_MOST_LISTED_LINES])} and later"
    return f"line{'s' if len(lines) > 1 else ''} {which}"


def describe_note(note: Note, sides: Sequence[Side]) -> str:
    """A note's sentence, with its related lines unless it names them itself."""
    side, marks = (sides[1], note.after) if note.after else (sides[0], note.before)
    places = f" ({side.role} {describe_places(side, marks)})" if marks and "line" not in note.text else ""
    is_self_titled = note.text.startswith(note.code.replace("-", " "))
    return f"{note.text}{places}" if is_self_titled else f"{note.code}: {note.text}{places}"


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
    folds = [range(line + 1, line + size + 1) for line, size in coverage.folded.items()]
    numbers = with_context(coverage.lines, side.style.context, side.last_line)
    numbers = [number for number in numbers if number in coverage or not any(number in fold for fold in folds)]
    printed = side.lines(numbers, coverage.underlined)
    indent = frame.spare_indent(chain.from_iterable(printed.values()))
    for index, number in enumerate(numbers):
        if index and number > numbers[index - 1] + 1:
            frame.fold(coverage.fold_after(numbers[index - 1]))
        for line in printed[number]:
            sign = side.sign if number in coverage.signed else ""
            frame.source(str(line.number or ""), line.dedented(indent), side.role, sign)

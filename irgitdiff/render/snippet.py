"""Draws the marked lines of one side, in their context."""

from __future__ import annotations

from collections.abc import Sequence

from irgitdiff.render.frame import Frame
from irgitdiff.render.side import Side
from irgitdiff.result import Mark


def draw_snippet(frame: Frame, side: Side, marks: Sequence[Mark], context: int) -> None:
    by_line: dict[int, list[Mark]] = {}
    for mark in marks:
        by_line.setdefault(side.extent(mark)[0], []).append(mark)
    numbers = {near for line in by_line for near in range(max(line - context, 1), line + context + 1)}
    previous = None
    for number in sorted(number for number in numbers if number <= side.last_line or number in by_line):
        if previous is not None and number > previous + 1:
            frame.fold()
        for line in side.lines(number, by_line.get(number, ())):
            frame.source(str(number), line, side.role)
        previous = number

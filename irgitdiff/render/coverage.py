"""Decides which lines of one side a set of marks shows, and which of them get carets."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from irgitdiff.english import counted
from irgitdiff.render.side import Side
from irgitdiff.result import Mark, Mismatch
from irgitdiff.sequence import common_length

_OPENING_LINES = 24
_CLOSING_LINES = 2
_SHORTEST_FOLD = 6
_MARKS_A_LINE = 8

LINE_BY_LINE = ("text-changed", "comment-changed")
"""Every line of these is a change of its own, not one more place of the same change, so none is folded away."""


class Coverage:
    """Text that came or went whole gets a sign in the gutter, and carets only under its first line."""

    def __init__(self, side: Side) -> None:
        self.side = side
        self.underlined: dict[int, list[Mark]] = {}
        """By line; no mark here passes the end of its line."""
        self.signed: set[int] = set()
        self.folded: dict[int, int] = {}
        """For the last line before a fold in a long mark, how many lines the fold hides."""

    def __contains__(self, line: int) -> bool:
        return line in self.signed or line in self.underlined

    @property
    def lines(self) -> set[int]:
        return self.signed | self.underlined.keys()

    def fold_after(self, line: int) -> str:
        """What a fold after the line says."""
        hidden = self.folded.get(line)
        return f"{counted(hidden, 'more line')} (`--max-mismatches all` shows them)" if hidden else ""

    def is_crowded(self, mark: Mark) -> bool:
        """Whether the mark's line has all the carets that are worth reading."""
        carets = len(self.underlined.get(self.side.extent(mark)[0], ()))
        return carets >= _MARKS_A_LINE and not self.side.style.shows_all

    def add(self, mark: Mark, label: str, *, folds: bool, carets: bool = True) -> None:
        first, last = self.side.extent(mark)
        lines = list(range(first, last + 1))
        hidden = len(lines) - _OPENING_LINES - _CLOSING_LINES
        if folds and hidden >= _SHORTEST_FOLD:
            self.folded[lines[_OPENING_LINES - 1]] = hidden
            del lines[_OPENING_LINES:-_CLOSING_LINES]
        if self.side.is_whole(mark):
            self.signed.update(lines)
            lines = lines[:1] if carets else []
        for line in lines:
            piece = self.side.clip(mark, line, label if line == lines[-1] else "")
            if piece.end > piece.start or line == lines[-1]:
                self.underlined.setdefault(line, []).append(piece)


def may_fold(mismatch: Mismatch, side: Side) -> bool:
    return not side.style.shows_all and mismatch.reason not in LINE_BY_LINE


def narrowed(mismatch: Mismatch, sides: Sequence[Side]) -> tuple[Sequence[Mark], Sequence[Mark]]:
    """Each side's marks. One long token on both sides loses its equal ends, or a cut could hide the change."""
    if len(mismatch.before) != 1 or len(mismatch.after) != 1:
        return mismatch.before, mismatch.after
    marks = [*mismatch.before, *mismatch.after]
    old, new = (side.source.text[mark.start : mark.end] for side, mark in zip(sides, marks, strict=True))
    shorter = min(len(old), len(new))
    is_long_token = shorter > sides[0].style.width // 2 and "\n" not in old + new and old != new
    if not is_long_token or any(mark.element or side.is_whole(mark) for side, mark in zip(sides, marks, strict=True)):
        return mismatch.before, mismatch.after
    head = common_length(old, 0, new, 0, shorter)
    tail = common_length(old[::-1], 0, new[::-1], 0, shorter - head)
    before, after = ([Mark(mark.start + head, mark.end - tail, mark.label)] for mark in marks)
    return before, after


def joined(side: Side, marks: Iterable[Mark]) -> list[Mark]:
    """The marks, with one for each run of whole lines."""
    runs: list[Mark] = []
    for mark in marks:
        last = runs[-1] if runs else None
        may_join = last and mark.label in ("", last.label) and side.is_whole(mark)
        if last and may_join and side.extent(mark)[0] == side.extent(last)[1] + 1 and side.is_whole(last):
            runs[-1] = Mark(last.start, mark.end, last.label)
        else:
            runs.append(mark)
    return runs

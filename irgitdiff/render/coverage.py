"""Decides which lines of one side a set of marks shows, and which of them get carets."""

from __future__ import annotations

from irgitdiff.render.side import Side
from irgitdiff.result import Mark

_OPENING_LINES = 16
_CLOSING_LINES = 2
_MARKS_A_LINE = 12


class Coverage:
    """Text that came or went whole gets a sign in the gutter, and carets only under its first line."""

    def __init__(self, side: Side, *, folds: bool) -> None:
        self.side = side
        self._folds = folds
        self.underlined: dict[int, list[Mark]] = {}
        """By line; no mark here passes the end of its line."""
        self.signed: set[int] = set()
        self.folded: dict[int, int] = {}
        """For the last line before a fold in a long mark, how many lines the fold hides."""
        self._last_label = ""

    def __contains__(self, line: int) -> bool:
        return line in self.signed or line in self.underlined

    @property
    def lines(self) -> set[int]:
        return self.signed | self.underlined.keys()

    def is_crowded(self, mark: Mark) -> bool:
        """Whether the mark's line has all the carets that are worth reading."""
        carets = len(self.underlined.get(self.side.extent(mark)[0], ()))
        return carets >= _MARKS_A_LINE and not self.side.style.shows_all

    def continues_run(self, mark: Mark) -> bool:
        """Whether the mark is of whole lines, right below others that say the same."""
        follows = self.side.extent(mark)[0] - 1 in self.signed
        return follows and mark.label == self._last_label and self.side.is_whole(mark)

    def add(self, mark: Mark, label: str, *, carets: bool = True) -> None:
        first, last = self.side.extent(mark)
        lines = list(range(first, last + 1))
        if self._folds and len(lines) > _OPENING_LINES + _CLOSING_LINES + 2:
            self.folded[lines[_OPENING_LINES - 1]] = len(lines) - _OPENING_LINES - _CLOSING_LINES
            del lines[_OPENING_LINES:-_CLOSING_LINES]
        if self.side.is_whole(mark):
            self.signed.update(lines)
            lines = lines[:1] if carets else []
        for line in lines:
            piece = self.side.clip(mark, line, label if line == lines[-1] else "")
            if piece.end > piece.start or line == lines[-1]:
                self.underlined.setdefault(line, []).append(piece)
        self._last_label = mark.label

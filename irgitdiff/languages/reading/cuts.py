"""Lifts pieces out of a text in bulk, and keeps the way back to the source's offsets."""

from __future__ import annotations

import re
import sys
from array import array
from bisect import bisect_right
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from itertools import accumulate, repeat
from operator import add

Split = tuple[list[str], list[str], str | list[str]]
"""The text between the pieces, the pieces, and one mark for all of them or a mark for each."""

_BATCH = 1 << 13
_WORTH_BATCHES = 1 << 19
_MOST_CUTS_KEPT = 512


class Text:
    """The source's text, or what is left of it after some cuts."""

    def __init__(self, text: str) -> None:
        self.text = text

    def locate(self, offset: int) -> int:
        """The source's offset for an offset of this text."""
        return offset

    def replace(self, edits: Iterable[tuple[int, int, str]]) -> Text:
        """Replaces spans, given in order, each by a mark that is not empty."""
        kept, lengths, marks, cursor = [], [], [], 0
        for start, end, mark in edits:
            kept.append(self.text[cursor:start])
            lengths.append(end - start)
            marks.append(mark)
            cursor = end
        return Cut(self, [*kept, self.text[cursor:]], lengths, marks) if marks else self


class Cut(Text):
    """A text in which marks stand for pieces. A mark's two ends locate to its piece's two ends."""

    def __init__(self, whole: Text, kept: Sequence[str], piece_lengths: list[int], marks: str | Sequence[str]) -> None:
        super().__init__(_joined(kept, marks))
        self._mark_lengths: Iterable[int] = repeat(len(marks)) if isinstance(marks, str) else list(map(len, marks))
        self._locate_in_whole = whole.locate
        self._kept_lengths = list(map(len, kept))
        self._kept_lengths.pop()
        self._piece_lengths = piece_lengths
        self._last_stretch = 0, 0, 0, 0

    @cached_property
    def _mark_ends(self) -> Sequence[int]:
        return array("q", accumulate(map(add, self._kept_lengths, self._mark_lengths), initial=0))

    @cached_property
    def _piece_ends(self) -> Sequence[int]:
        return array("q", accumulate(map(add, self._kept_lengths, self._piece_lengths), initial=0))

    def locate(self, offset: int) -> int:
        start, end, shift, limit = self._last_stretch
        if not start <= offset < end:  # most offsets are close to the one before
            passed = bisect_right(self._mark_ends, offset) - 1
            start, end, limit = self._mark_ends[passed], sys.maxsize, sys.maxsize
            if passed < len(self._piece_lengths):
                end, limit = self._mark_ends[passed + 1], self._piece_ends[passed + 1]
            shift = self._piece_ends[passed] - start
            self._last_stretch = start, end, shift, limit
        offset += shift
        return self._locate_in_whole(offset if offset < limit else limit)  # a mark may be longer than its piece

    def piece_span(self, index: int) -> tuple[int, int]:
        """Where a piece is in the source."""
        end = self._piece_ends[index + 1]
        return self._locate_in_whole(end - self._piece_lengths[index]), self._locate_in_whole(end)


def _joined(kept: Sequence[str], marks: str | Sequence[str]) -> str:
    if isinstance(marks, str):
        return marks.join(kept)
    parts = [""] * (len(kept) + len(marks))
    parts[::2], parts[1::2] = kept, marks
    return "".join(parts)


def cut_by_lines(whole: Text, split: Callable[[str], Split], last_line: str = "\n") -> tuple[Text, list[str]]:
    """For very many pieces. Returns the text with its marks, and the pieces.

    A batch ends with `last_line`, which no piece may span or look past.
    """
    text, starts = whole.text, [0]
    if len(text) < _WORTH_BATCHES:
        kept, pieces, marks = split(text)
        return Cut(whole, kept, list(map(len, pieces)), marks), pieces
    batches: list[str] = []
    all_pieces: list[str] = []
    while starts[-1] < len(text):
        end = text.find(last_line, starts[-1] + _BATCH)
        end = len(text) if end < 0 else end + len(last_line)
        kept, pieces, marks = split(text[starts[-1] : end])
        batches.append(_joined(kept, marks))
        all_pieces += pieces
        starts.append(end)
    return _Batches(whole, split, starts, batches), all_pieces


class _Batches(Text):
    """Keeps no table of offsets, but cuts a batch of lines again when it is asked about."""

    def __init__(self, whole: Text, split: Callable[[str], Split], whole_starts: list[int], batches: list[str]) -> None:
        super().__init__("".join(batches))
        self._whole, self._split, self._whole_starts = whole, split, whole_starts
        self._starts = list(accumulate(map(len, batches[:-1]), initial=0))
        self._cuts: dict[int, Cut] = {}

    def locate(self, offset: int) -> int:
        index = bisect_right(self._starts, offset) - 1
        start = self._whole_starts[index]
        if index not in self._cuts:
            if len(self._cuts) == _MOST_CUTS_KEPT:
                del self._cuts[next(iter(self._cuts))]
            batch = Text(self._whole.text[start : self._whole_starts[index + 1]])
            kept, pieces, marks = self._split(batch.text)
            self._cuts[index] = Cut(batch, kept, list(map(len, pieces)), marks)
        return self._whole.locate(start + self._cuts[index].locate(offset - self._starts[index]))


class Lifter:
    """Finds one kind of piece with a single pass of the regex engine, which steps over strings and the like.

    `piece` and `opaque` are patterns without groups. `stops` is the inside of a character class with the first
    character of each. `lead` is an optional prefix of a piece that stays in the text. `start` may give a
    cheaper pattern that matches exactly where `lead` and `piece` do.
    """

    def __init__(self, piece: str, *, stops: str, opaque: str, lead: str = "", start: str = "") -> None:
        self._source = rf"((?:[^{stops}]++|{opaque}|(?!{start or lead + piece})[\s\S]|(?!))*+{lead})({piece}|\Z)"

    def split(self, text: str) -> tuple[list[str], list[str]]:
        """The text between the pieces, and the pieces, which are one fewer."""
        parts = re.split(self._source, text)
        kept, pieces = parts[1::3], parts[2::3]
        if len(pieces) > 1 and not pieces[-2]:  # the end of the text matched twice
            del kept[-1], pieces[-1]
        del pieces[-1]
        return kept, pieces

    def lift(self, whole: Text, mark: str) -> tuple[Cut, list[str]]:
        kept, pieces = self.split(whole.text)
        return Cut(whole, kept, list(map(len, pieces)), mark), pieces

"""Lifts very many names out of a text, a batch of lines at a time, so that the work stays in the processor's cache."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Sequence
from itertools import accumulate

from irgitdiff.ir.text import Cut, Text, interleaved, mark_ends, piece_ends, uncut_offset, uncut_offsets

Split = tuple[list[str], list[str], str | list[str], list[str]]
"""The text between the pieces, the pieces, one mark for all or a mark for each, and a name for each hole in those."""

_BATCH = 1 << 12  # characters; a batch is split again when an offset in it is needed, so it is short
_MOST_NAMES_KEPT = 1 << 12  # a larger table would leave the cache, and most uses are near their definitions
_WORTH_BATCHES = 1 << 19  # characters; the pieces of a shorter text take little memory, and are kept


def lift_in_batches(
    whole: Text, split: Callable[[str], Split], end_of_batch: Callable[[str, int, int], int]
) -> tuple[Text, list[str]]:
    """Returns the text with its marks, and the names.

    Given a batch's start and its earliest end, `end_of_batch` finds a place that no piece spans or looks past.
    """
    text, starts = whole.text, [0]
    if len(text) < _WORTH_BATCHES:
        kept, pieces, marks, names = split(text)
        return Cut(whole, kept, list(map(len, pieces)), marks), names
    batches: list[str] = []
    all_names: list[str] = []
    known: dict[str, str] = {}  # one object for each name saves memory, and later time
    while (start := starts[-1]) < len(text):
        starts.append(end_of_batch(text, start, start + _BATCH))
        kept, _, marks, names = split(text[start : starts[-1]])
        batches.append(interleaved(kept, marks))
        if len(known) > _MOST_NAMES_KEPT:
            known.clear()
        all_names += map(known.setdefault, names, names)
    return _Batches(whole, split, starts, batches), all_names


class _Batches(Text):
    """Keeps no table of offsets, but cuts a batch again when it is asked about."""

    def __init__(self, whole: Text, split: Callable[[str], Split], whole_starts: list[int], batches: list[str]) -> None:
        super().__init__("".join(batches))
        self._whole, self._split, self._whole_starts = whole, split, whole_starts
        self._starts = list(accumulate(map(len, batches[:-1]), initial=0))
        self._ends: dict[int, tuple[Sequence[int], Sequence[int]]] = {}

    def locate(self, offset: int) -> int:
        index = bisect_right(self._starts, offset) - 1
        marks, pieces = self._ends.get(index) or self._ends.setdefault(index, self._cut_again(index))
        return self._whole.locate(self._whole_starts[index] + uncut_offset(offset - self._starts[index], marks, pieces))

    def locate_all(self, offsets: list[int]) -> list[int]:
        located: list[int] = []
        while (done := len(located)) < len(offsets):
            index = bisect_right(self._starts, offsets[done]) - 1
            end = bisect_left(offsets, self._starts[index + 1], done) if index + 1 < len(self._starts) else None
            start, whole_start = self._starts[index], self._whole_starts[index]
            within = uncut_offsets([offset - start for offset in offsets[done:end]], *self._cut_again(index))
            located += [whole_start + offset for offset in within]
        return self._whole.locate_all(located)

    def _cut_again(self, index: int) -> tuple[Sequence[int], Sequence[int]]:
        kept, pieces, marks, _ = self._split(
            self._whole.text[self._whole_starts[index] : self._whole_starts[index + 1]]
        )
        lengths = list(map(len, kept))
        return mark_ends(lengths, marks), piece_ends(lengths, map(len, pieces))

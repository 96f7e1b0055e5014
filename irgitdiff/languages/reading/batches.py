"""Lifts very many names out of a text, a batch of lines at a time, so that the work stays in the processor's cache."""

from __future__ import annotations

from collections.abc import Callable
from itertools import accumulate

from irgitdiff.ir.text import Cut, Lengths, Marked, Text, interleaved, mark_lengths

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


class _Batches(Marked):
    """Keeps no lengths of pieces, but cuts a batch again when it is asked about."""

    def __init__(self, whole: Text, split: Callable[[str], Split], whole_starts: list[int], batches: list[str]) -> None:
        super().__init__("".join(batches), whole)
        self._split, self._whole_starts, self._lengths = split, whole_starts, list(map(len, batches))

    def _find_starts(self) -> tuple[list[int], list[int]]:
        return list(accumulate(self._lengths[:-1], initial=0)), self._whole_starts[:-1]

    def _measure(self, batch: int) -> Lengths:
        kept, pieces, marks, _ = self._split(
            self._whole.text[self._whole_starts[batch] : self._whole_starts[batch + 1]]
        )
        return list(map(len, kept)), mark_lengths(marks, len(pieces)), map(len, pieces)

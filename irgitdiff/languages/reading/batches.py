"""Lifts very many names out of a text, a batch of lines at a time, so that the work stays in the processor's cache."""

from __future__ import annotations

from array import array
from collections.abc import Callable, Sequence
from itertools import accumulate

from irgitdiff.ir.text import Cut, Lengths, Marked, Text, interleaved, mark_lengths

Split = tuple[list[str], list[str], str | list[str], list[str]]
"""The text between the pieces, the pieces, one mark for all or a mark for each, and a name for each hole in those."""

_BATCH = 1 << 11  # characters; all offsets of a batch are listed when one is needed, so it is short
_MOST_NAMES_KEPT = 1 << 12  # a larger table would leave the cache, and most uses are near their definitions
_WORTH_BATCHES = 1 << 19  # characters; the pieces of a shorter text take little memory, and are kept


def lift_in_batches(
    whole: Text, split: Callable[[str], Split], end_of_batch: Callable[[str, int, int], int], *, frees: bool = False
) -> tuple[Text, list[str]]:
    """Returns the text with its marks, and the names.

    Given a batch's start and its earliest end, `end_of_batch` finds a place that no piece spans or looks past.
    A batch is split again when an offset in it is needed. With `frees`, all are measured now and the whole is freed.
    """
    text, starts = whole.text, [0]
    if len(text) < _WORTH_BATCHES:
        kept, pieces, marks, names = split(text)
        return Cut(whole, kept, list(map(len, pieces)), marks), names
    batches: list[str] = []
    # For each batch: the lengths of its kept texts and then of its pieces; and its one mark, or its marks' lengths.
    measured: list[tuple[Sequence[int], str | bytes]] = []
    all_names: list[str] = []
    known: dict[str, str] = {}  # one object for each name saves memory, and later time
    while (start := starts[-1]) < len(text):
        starts.append(end_of_batch(text, start, start + _BATCH))
        kept, pieces, marks, names = split(text[start : starts[-1]])
        if frees:
            width = "H" if starts[-1] - start < 1 << 16 else "I"
            of_marks = marks if isinstance(marks, str) else bytes(map(len, marks))
            measured.append((array(width, list(map(len, kept + pieces))), of_marks))
        batches.append(interleaved(kept, marks))
        if len(known) > _MOST_NAMES_KEPT:
            known.clear()
        all_names += map(known.setdefault, names, names)
    if frees:
        whole.free_text()

    def measure(batch: int) -> Lengths:
        if frees:
            lengths, of_marks = measured[batch]
            before, own = lengths[: (len(lengths) + 1) // 2], lengths[(len(lengths) + 1) // 2 :]
            return before, mark_lengths(of_marks, len(own)) if isinstance(of_marks, str) else of_marks, own
        kept, pieces, marks, _ = split(again[starts[batch] : starts[batch + 1]])
        return list(map(len, kept)), mark_lengths(marks, len(pieces)), map(len, pieces)

    again = whole.text  # `text` would keep a freed one alive
    return _Batches(whole, measure, starts, batches), all_names


class _Batches(Marked):
    def __init__(self, whole: Text, measure: Callable[[int], Lengths], starts: list[int], batches: list[str]) -> None:
        super().__init__("".join(batches), whole)
        self._measured, self._whole_starts, self._sizes = measure, starts, list(map(len, batches))

    def _find_starts(self) -> tuple[list[int], list[int]]:
        return list(accumulate(self._sizes[:-1], initial=0)), self._whole_starts[:-1]

    def _measure(self, batch: int) -> Lengths:
        return self._measured(batch)

"""Finds the stretches of a run of rows that only repeat the rows before them, as an unrolled loop does."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Iterator
from itertools import islice
from operator import sub

from irgitdiff.ir.document import Document
from irgitdiff.support.sequence import common_length

_PERIODS_TRIED = 8  # a row's shape may recur within one copy


def find_copies(document: Document, rows: range, fewest: int) -> Iterator[tuple[range, range]]:
    """In order: some rows, and at least the `fewest` rows straight after them, which are whole copies of those."""
    texts = [shape.text.strip() for shape in document.shapes[rows.start : rows.stop]]
    if not (starts := _starts_of_repeats(texts, fewest)):
        return
    indices_of: dict[str, list[int]] = {}
    for index, text in enumerate(texts):
        indices_of.setdefault(text, []).append(index)
    done = 0
    for index in starts:
        if index < done:
            continue
        indices = indices_of[texts[index]]
        following = bisect_right(indices, index)
        for again in indices[following : following + _PERIODS_TRIED]:
            period = again - index
            least = max(period, fewest)
            if again + least > len(texts) or texts[index + least - 1] != texts[again + least - 1]:
                continue
            if common_length(texts, index, texts, again, least) < least:
                continue
            original = rows[index:again]
            copies = _count_copies(document, original, texts, index)
            if copies * period >= fewest:
                yield original, rows[again : again + copies * period]
                done = again + copies * period
            break


def _starts_of_repeats(texts: list[str], length: int) -> list[int]:
    """At least those from which so many texts come again later. Most runs have none."""
    hashes = list(map(hash, zip(*[islice(texts, start, None) for start in range(length)], strict=False)))
    last = dict(zip(hashes, range(len(hashes)), strict=True))
    return [index for index, one in enumerate(hashes) if last[one] > index] if len(last) < len(hashes) else []


def _count_copies(document: Document, original: range, texts: list[str], index: int) -> int:
    """Copies have the same shapes, and each operand moves on from copy to copy by a step of its own."""
    period, first = len(original), document.first_slots[original.start]
    slots = document.first_slots[original.stop] - first
    model, previous = texts[index : index + period], document.targets[first : first + slots]
    inner = [position for position, target in enumerate(previous) if first <= target < first + slots]
    steps: list[int] = []
    count = 1
    while texts[index + count * period : index + (count + 1) * period] == model:
        targets = document.targets[first + count * slots : first + (count + 1) * slots]
        own_steps = list(map(sub, targets, previous))
        if own_steps != steps if count > 1 else any(own_steps[position] != slots for position in inner):
            break
        if count == 1:  # what a copy takes from the one before it, the first takes from elsewhere
            steps = [
                slots if first <= one < first + slots and step else step
                for one, step in zip(targets, own_steps, strict=True)
            ]
        previous, count = targets, count + 1
    return count - 1

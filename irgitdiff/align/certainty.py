"""Finds in bulk the rows that need no weighing: they read alike, are wired alike, and have no lookalike nearby."""

from __future__ import annotations

import sys
from bisect import bisect_left
from collections.abc import Iterator
from itertools import pairwise

from irgitdiff.align.draft import Draft, have_like_slots, op_of
from irgitdiff.ir.document import USE
from irgitdiff.ir.pairing import UNPAIRED
from irgitdiff.support.sequence import Run, gaps

_SHORTEST = 16
"""Rows. A shorter run may be an idiom that a compiler moved, and its place then says nothing."""
_REACH = 2000
"""Rows on either side in which a lookalike is searched for, which keeps the time in proportion to a body."""


def certain_runs(before: Draft, ours: range, theirs: range, diagonals: list[Run]) -> list[Run]:
    """Parts of the `diagonals`, which must be paired."""
    shortest = min(_SHORTEST, max(len(ours), len(theirs)))  # a whole body cannot have moved
    if all(length < shortest for _, _, length in diagonals):
        return []
    troubled = sorted({row - ours.start for row in _miswired_rows(before, ours)})
    text, other_text = _as_text(before, ours), _as_text(before.other, theirs)
    certain = []
    for i, j, length in diagonals:
        cuts = troubled[bisect_left(troubled, i) : bisect_left(troubled, i + length)]
        for previous, end in pairwise([i - 1, *cuts, i + length]):
            start, size = previous + 1, end - previous - 1
            if size >= shortest and _is_alone(text, start, size) and _is_alone(other_text, start + j - i, size):
                certain.append((start, start + j - i, size))
    return certain


def joined(before: Draft, ours: range, theirs: range, runs: list[Run]) -> list[Run]:
    """Two runs are one if the rows between them kept their ops, or a lone one its slots, and cannot have moved."""
    after = before.other
    unmatched = list(gaps(runs, len(ours), len(theirs)))
    texts = {before.codes[ours[index]] for left, _ in unmatched for index in left}
    other_texts = {after.codes[theirs[index]] for _, right in unmatched for index in right}

    def is_edited(row: int, other_row: int, *, is_alone: bool) -> bool:
        shape, other = before.document.shapes[row], after.document.shapes[other_row]
        is_alike = op_of(shape) == op_of(other) or (is_alone and USE in shape.roles and have_like_slots(shape, other))
        return is_alike and not (before.codes[row] in other_texts and after.codes[other_row] in texts)

    diagonals = [(0, 0, 0)]
    for i, j, length in [*runs, (len(ours), len(theirs), 0)]:
        last_i, last_j, last_length = diagonals[-1]
        between = range(last_length, i - last_i)
        if i - last_i == j - last_j and all(
            is_edited(ours[last_i + step], theirs[last_j + step], is_alone=len(between) == 1) for step in between
        ):
            diagonals[-1] = last_i, last_j, i + length - last_i
        else:
            diagonals.append((i, j, length))
    return [run for run in diagonals if run[2]]


def _miswired_rows(before: Draft, body: range) -> Iterator[int]:
    """Those whose partner uses another value, and those that define the two values."""
    row_of = before.document.row_of
    for slot, target, other_target in before.rewirings(body):
        yield row_of(slot)
        yield row_of(target)
        if (rival := before.other.slot_partners[other_target]) != UNPAIRED:
            yield row_of(rival)


def _as_text(side: Draft, body: range) -> str:
    """A character for each row, so that a run is searched for in C."""
    return "".join([chr(code % sys.maxunicode) for code in side.codes[body.start : body.stop]])


def _is_alone(text: str, start: int, size: int) -> bool:
    piece = text[start : start + size]
    return text.find(piece, max(start - _REACH, 0)) == start and text.find(piece, start + 1, start + size + _REACH) < 0

"""How much speaks for two rows being the same statement, given what is paired so far."""

from __future__ import annotations

import re
from functools import lru_cache

from irgitdiff.align.pairing import UNPAIRED, Side
from irgitdiff.ir.document import Document, Shape

_MOST_USES_CONSULTED = 8

SIMILAR = 2.5
"""The score from which two rows in the same gap are one changed statement."""
SIMILAR_IF_ALONE = 0.6
"""The same, if the gap has nothing else."""


def can_pair(shape: Shape, other: Shape) -> bool:
    """A closing row is paired only through the row that opened its region."""
    return shape.kind == other.kind and shape.opens == other.opens and not shape.closes and not other.closes


def similarity(side: Side, row: int, other_row: int) -> float:
    """Up to 2 points each for the name, the words, the operands, the users and the body."""
    shape, other_shape = side.document.shapes[row], side.other.document.shapes[other_row]
    if not can_pair(shape, other_shape):
        return 0.0
    words, other_words = _words(shape.text), _words(other_shape.text)
    score = (shape.name == other_shape.name) + len(words & other_words) / (len(words | other_words) or 1)
    score += shared_operands(side, row, other_row) + (other_row in rows_in_its_place(side, row))
    if shape.opens:
        other_parents = side.other.document.parents
        body = (side.partners[row + 1], side.partners[side.document.closers[row]])
        score += any(partner != UNPAIRED and other_parents[partner] == other_row for partner in body)
    return 2 * score


def operands_of(document: Document, row: int) -> list[int]:
    """The targets of a row's uses."""
    start, end = document.first_slots[row : row + 2]
    return [target for slot, target in enumerate(document.targets[start:end], start) if target != slot]


def paired_operands(side: Side, row: int) -> list[int]:
    """The other side's slots for the values that a row uses."""
    return list(map(side.slot_partners.__getitem__, operands_of(side.document, row)))


def shared_operands(side: Side, row: int, other_row: int) -> float:
    ours, theirs = paired_operands(side, row), set(operands_of(side.other.document, other_row))
    return sum(map(theirs.__contains__, ours)) / max(len(ours), len(theirs), 1)


def rows_in_its_place(side: Side, row: int) -> list[int]:
    """The other side's rows whose values are used where this row's are."""
    rows = []
    for slot in side.document.defined_by(row):
        for use in side.uses(slot)[:_MOST_USES_CONSULTED]:
            if (target := side.target_of_partner(use)) != UNPAIRED:
                rows.append(side.other.document.row_of(target))
    return rows


@lru_cache(maxsize=4096)
def _words(text: str) -> frozenset[str]:
    return frozenset(re.findall(r"[^\W_]+", text[:2000]))

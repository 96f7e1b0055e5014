"""How much speaks for two rows being the same statement, given what is paired so far."""

from __future__ import annotations

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import islice

from irgitdiff.ir.document import DEFINES, USE, Shape
from irgitdiff.ir.pairing import UNPAIRED, Side

_MOST_USES_CONSULTED = 8

SIMILAR = 2.5
"""The score from which two rows in the same gap are one changed statement."""
SIMILAR_IF_ALONE = 0.6
"""The same, if the gap has nothing else."""


def can_pair(shape: Shape, other: Shape) -> bool:
    """A closing row is paired only through the row that opened its region."""
    return shape.kind == other.kind and shape.opens == other.opens and not shape.closes and not other.closes


def have_like_slots(shape: Shape, other: Shape) -> bool:
    return shape.roles == other.roles and not shape.roles.strip(DEFINES + USE) and can_pair(shape, other)


def similarity(side: Side, row: int, other_row: int) -> float:
    return similarities(side, [row], [other_row])[0][0]


def similarities(side: Side, rows: Sequence[int], other_rows: Sequence[int]) -> list[list[float]]:
    """For each pair, up to 2 points each for the name, the words, the operands, the users and the body."""
    document, other = side.document, side.other.document
    candidates = [
        (row, other.shapes[row], _words(other.shapes[row].text), set(other.flow.operands(row))) for row in other_rows
    ]
    table = []
    for row in rows:
        shape = document.shapes[row]
        words, operands, in_its_place = _words(shape.text), paired_operands(side, row), rows_in_its_place(side, row)
        body = [side.partners[row + 1], side.partners[document.closers[row]]] if shape.opens else []
        around_its_body = [other.parents[partner] for partner in body if partner != UNPAIRED]
        scores = []
        for other_row, other_shape, other_words, other_operands in candidates:
            shared_words = len(words & other_words)
            score = shared_words / (len(words) + len(other_words) - shared_words or 1)
            score += sum(map(other_operands.__contains__, operands)) / max(len(operands), len(other_operands), 1)
            score += (shape.name == other_shape.name) + (other_row in in_its_place) + (other_row in around_its_body)
            scores.append(2 * score if can_pair(shape, other_shape) else 0.0)
        table.append(scores)
    return table


def paired_operands(side: Side, row: int) -> list[int]:
    """The other side's slots for the values that a row uses."""
    return list(map(side.slot_partners.__getitem__, side.document.flow.operands(row)))


def rows_in_its_place(side: Side, row: int) -> list[int]:
    """The other side's rows whose values are used where this row's are."""
    rows = []
    for slot in side.document.defined_by(row):
        for use in islice(side.document.flow.uses(slot), _MOST_USES_CONSULTED):
            if (target := side.target_of_partner(use)) != UNPAIRED:
                rows.append(side.other.document.row_of(target))
    return rows


@lru_cache(maxsize=4096)
def _words(text: str) -> frozenset[str]:
    return frozenset(re.findall(r"[^\W_]+", text[:2000]))

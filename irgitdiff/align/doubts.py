"""Finds the runs of equal texts that may be paired wrongly: like rows match in order whatever flows through them."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence

from irgitdiff.align.draft import Draft
from irgitdiff.ir.document import DEFINES, Document
from irgitdiff.ir.pairing import UNPAIRED
from irgitdiff.support.bulk import column

_NEAR = 100
"""Rows. Signs of a wrong pairing come in groups, as it takes two rows to mix them up. A lone one is an edit."""
_MARGIN = 3  # rows around a group of signs, as a wrong pairing starts before it shows
_LONGEST_LIST = 2000  # rows; weighing more would spend the budget


def doubtful_rows(before: Draft, body: Sequence[int], gaps: list[int]) -> set[int]:
    """`gaps` has the old rows at which rows of either side are unpaired."""
    signs = {*_miswired_rows(before, body), *_misplaced_rows(before, body)}
    marks = sorted({*signs, *gaps}) if signs else []
    rows: set[int] = set()
    start = 0
    for index, row in enumerate(marks):
        if index + 1 == len(marks) or marks[index + 1] - row > _NEAR:
            if index > start and not signs.isdisjoint(group := marks[start : index + 1]):
                rows.update(range(group[0] - _MARGIN, row + _MARGIN + 1))
            start = index + 1
    return rows.intersection(body) if rows else rows


def listed_rows(document: Document, runs: Iterable[Sequence[int]]) -> Iterator[int]:
    """Those of the runs that have nothing but constants or weights, whose names may have shifted."""
    for run in runs:
        if len(run) <= _LONGEST_LIST and all(document.shapes[row].roles == DEFINES for row in run):
            yield from run


def _miswired_rows(before: Draft, body: Sequence[int]) -> Iterator[int]:
    """Users of a value that is paired with another than their partner uses, and lookalikes that define the two."""
    after, old, new = before.other, before.document, before.other.document
    for slot, target, other_target in before.rewirings(body):
        if target >= len(old.names) or other_target >= len(new.names):
            if UNPAIRED not in (before.slot_partners[target], after.slot_partners[other_target]):
                yield old.row_of(slot)
            continue
        is_paired, other_is_paired = (
            before.slot_partners[target] != UNPAIRED,
            after.slot_partners[other_target] != UNPAIRED,
        )
        if is_paired and other_is_paired:
            yield old.row_of(slot)
        if is_paired or other_is_paired:
            definer, other_definer = old.row_of(target), new.row_of(other_target)
            if _look_alike(before, definer, other_definer) and definer != after.partners[other_definer]:
                yield definer
                if other_is_paired:
                    yield after.partners[other_definer]


def _look_alike(before: Draft, row: int, other_row: int) -> bool:
    """Weights may differ in nothing but a name with a counter."""
    shape, other = before.document.shapes[row], before.other.document.shapes[other_row]
    return before.codes[row] == before.other.codes[other_row] or (
        shape.name == other.name and shape.roles == other.roles == DEFINES
    )


def _misplaced_rows(before: Draft, body: Sequence[int]) -> Iterator[int]:
    """The statements around rows that are paired with rows in another statement."""
    old, new = before.document, before.other.document
    for row in before.with_regions(body):
        if (partner := before.partners[row]) != UNPAIRED and old.shapes[row].opens:
            ends = [row + 1, old.closers[row]]
            if any(end != UNPAIRED and new.parents[end] != partner for end in column(before.partners, ends)):
                yield from (row, *ends)
        elif partner != UNPAIRED and before.partners[old.parents[row]] != new.parents[partner]:
            yield from (old.parents[row], row)

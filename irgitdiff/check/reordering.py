"""Proves that statements which changed places left the program as it was: the same dataflow in another order."""

from __future__ import annotations

from itertools import accumulate

from irgitdiff.ir.document import BLOCK, OP
from irgitdiff.ir.pairing import Side
from irgitdiff.support.bulk import column


def merely_reordered(before: Side, family: list[int], moved: list[int]) -> set[int]:
    """Those of the moved siblings that stay in their block, and pass no effect, no operand and no user."""
    after = before.other
    moved_labels = {row for row in moved if before.document.shapes[row].kind == BLOCK}
    candidates = [
        row
        for row in moved
        if _stays_in_its_block(before, row) and before.document.flow.rows_of_block(row).start not in moved_labels
    ]
    if not candidates:
        return set()
    effects = [
        row
        for row in family
        if not (
            before.document.flow.is_free_of_effects(row)
            and after.document.flow.is_free_of_effects(before.partners[row])
        )
    ]
    passing = _passing_one_another(before, effects)
    return {
        row
        for row in candidates
        if row not in passing
        and set(column(before.partners, _backward_ties(before, row)))
        == set(_backward_ties(after, before.partners[row]))
    }


def _stays_in_its_block(before: Side, row: int) -> bool:
    """A block's last statement may be its terminator, before which all others must stay."""
    partner, old, new = before.partners[row], before.document, before.other.document
    if any(shape.kind != OP or shape.closes for shape in (old.shapes[row], new.shapes[partner])) or row in old.symbols:
        return False
    ours, theirs = old.flow.rows_of_block(row), new.flow.rows_of_block(partner)
    if (old.end_of(row) == ours.stop) != (new.end_of(partner) == theirs.stop):
        return False
    if old.shapes[ours.start].kind == BLOCK or new.shapes[theirs.start].kind == BLOCK:
        return before.partners[ours.start] == theirs.start
    return (before.partners[ours.start - 1] if ours.start else -1) == theirs.start - 1


def _passing_one_another(before: Side, rows: list[int]) -> set[int]:
    partners = column(before.partners, rows)
    greatest_so_far, least_to_come = accumulate(partners, max), list(accumulate(reversed(partners), min))[::-1]
    return {row for row, high, low in zip(rows, greatest_so_far, least_to_come, strict=True) if high != low}


def _backward_ties(side: Side, row: int) -> list[int]:
    """The rows of its block that use a statement before it, or that define its operands after it, as around a phi."""
    document = side.document
    flow, end = document.flow, document.end_of(row)
    block, slots = flow.rows_of_block(row), document.first_slots
    later = [target for target in document.targets[slots[row] : slots[end]] if slots[end] <= target < slots[block.stop]]
    earlier = [use for use in flow.uses_of(row) if slots[block.start] <= use < slots[row]]
    return list(map(document.row_of, later + earlier))

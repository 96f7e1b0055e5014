"""Other views of a body's rows, for when matching their shapes in written order pairs the wrong ones."""

from __future__ import annotations

from collections.abc import Hashable, Sequence

from irgitdiff.align.draft import Draft
from irgitdiff.ir.document import BLOCK, Document
from irgitdiff.ir.pairing import UNPAIRED

_NEAR = 8


def dataflow_keys(side: Draft, rows: Sequence[int], *, is_before: bool) -> list[Hashable]:
    """Each row's code, with where its operands come from. An edit changes only the keys close to it."""
    document, codes = side.document, side.codes
    targets, first_slots = document.targets, document.first_slots

    def origin(target: int, row: int) -> Hashable:
        if side.slot_partners[target] != UNPAIRED:
            return side.slot_partners[target] if is_before else target
        if target >= len(targets):
            return document.target_name(target)
        definer = document.row_of(target)
        if document.shapes[definer].kind == BLOCK:
            return tuple(codes[definer + 1 : definer + 2]), target - first_slots[definer], BLOCK
        if 0 <= row - definer <= _NEAR:
            return row - definer, target - first_slots[definer], None
        return codes[definer], target - first_slots[definer]

    return [(codes[row], *[origin(targets[slot], row) for slot in document.slots(row)]) for row in rows]


def control_flow_order(document: Document, rows: Sequence[int]) -> list[int] | None:
    """A body's blocks depth first from its entry, whatever their written order. None if it has but one."""
    if not isinstance(rows, range) or not rows:
        return None
    opener = document.parents[rows[0]]
    labels = [row for row in rows[1:] if document.shapes[row].kind == BLOCK and document.parents[row] == opener]
    if not labels:
        return None
    ends = dict(zip([rows[0], *labels], [*labels, rows.stop], strict=True))
    order: list[int] = []
    pending = list(reversed(ends))  # blocks that cannot be reached come last
    while pending:
        start = pending.pop()
        if start in ends:
            end = ends.pop(start)
            order += range(start, end)
            successors = [document.row_of(document.targets[slot]) for slot in document.slots(end - 1)]
            pending += reversed(successors)
    return order

"""Moves a gap among rows that look alike to where the operands say it belongs."""

from __future__ import annotations

from collections.abc import Sequence

from irgitdiff.align.budget import Budget
from irgitdiff.align.draft import Draft
from irgitdiff.align.similarity import have_like_slots
from irgitdiff.ir.document import BLOCK
from irgitdiff.ir.pairing import UNPAIRED

_PATIENCE = 1000
_PATIENCE_IF_REWRITTEN = 64
_MOST_SINGLE_ROWS = 16
_COST_OF_A_NEW_NAME = 1 / 4096
"""Only breaks ties."""


def slide_gap(side: Draft, rows: Sequence[int], gap: range, budget: Budget, *, is_rewritten: bool) -> None:
    """`gap` indexes unpaired `rows`, and stands as late as it can. It may move up whole, or a row at a time.

    Where all was rewritten, any rows with like slots look alike.
    """
    if _slide(side, rows, gap, budget, is_rewritten) or len(gap) == 1:
        return
    for start in gap[:_MOST_SINGLE_ROWS]:
        if not _slide(side, rows, range(start, start + 1), budget, is_rewritten):
            return


def _slide(side: Draft, rows: Sequence[int], gap: range, budget: Budget, is_rewritten: bool) -> bool:
    start, width, shapes = gap.start, len(gap), side.document.shapes
    other = side.other

    def hand_over(giver: int, taker: int) -> None:
        partner = side.partners[giver]
        side.unpair(giver)
        if is_rewritten:
            side.pair_run(taker, partner, 1)
        else:
            side.pair(taker, partner)

    total = best = 0.0
    index = best_index = start
    while index > max(0, best_index - (_PATIENCE_IF_REWRITTEN if is_rewritten else _PATIENCE)):
        giver, taker = rows[index - 1], rows[index - 1 + width]
        partner = side.partners[giver]
        if partner == UNPAIRED:
            break
        if is_rewritten:
            if not all(have_like_slots(shapes[row], other.document.shapes[partner]) for row in (giver, taker)):
                break
        elif side.codes[giver] != side.codes[taker]:
            break
        uses = other.document.flow.uses_of(partner)
        if not budget.allows(4 + len(uses) // 4):
            break
        total -= _cost(other, partner, uses)
        hand_over(giver, taker)
        total += _cost(other, partner, uses)
        index -= 1
        if total < best:
            best, best_index = total, index
    for undone in range(index, best_index):
        hand_over(rows[undone + width], rows[undone])
    return best_index != start


def _cost(side: Draft, row: int, uses: Sequence[int]) -> float:
    """How many of the ties between a paired row and other rows the other side does not have."""
    document, other = side.document, side.other.document
    cost = 0.0
    for slot in [*document.slots(row), *uses]:
        partner, target = side.slot_partners[slot], document.targets[slot]
        if partner != UNPAIRED:
            cost += side.slot_partners[target] != other.targets[partner]
            if target == slot and document.names[slot] != other.names[partner]:
                cost += _COST_OF_A_NEW_NAME
    if document.shapes[row].kind == BLOCK:
        # A phi that names the partner, where it named a block that stays, is a finding that no gap accounts for.
        named = map(side.other.target_of_partner, side.other.document.flow.uses_of(side.partners[row]))
        cost += 2 * sum(target != UNPAIRED and target not in document.slots(row) for target in named)
    # A region's first and last rows stand for all of it.
    ends = {row + 1, document.closers[row]} if document.shapes[row].opens else set()
    if document.shapes[row].closes or document.parents[row] == row - 1 >= 0:
        ends.add(row)
    for end in ends:
        if side.partners[end] != UNPAIRED:
            cost += side.partners[document.parents[end]] != other.parents[side.partners[end]]
    return cost

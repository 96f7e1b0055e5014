"""Where a statement gained or lost a result or a parameter, position does not say which."""

from __future__ import annotations

from collections import Counter

from irgitdiff.align.draft import Draft
from irgitdiff.ir.pairing import UNPAIRED


def pair_parameters(before: Draft, row: int, *, is_final: bool = True) -> None:
    """By their uses in the rows that are paired so far, by real names, and in the end by their order."""
    after, old, new = before.other, before.document, before.other.document
    if row < 0 or (partner := before.partners[row]) == UNPAIRED or before.codes[row] == after.codes[partner]:
        return
    for ours, theirs in zip(before.definitions(row), after.definitions(partner), strict=True):
        if len(ours) == len(theirs) or not ours or not theirs:
            continue
        candidates = set(theirs)
        votes = Counter(
            (slot, target)
            for slot in ours
            for target in map(before.target_of_partner, old.flow.uses(slot))
            if target in candidates
        )
        by_name = {new.names[slot]: slot for slot in theirs}
        same_names = [(slot, by_name[name]) for slot in ours if (name := old.names[slot]) in by_name]
        proposals = [pair for pair, _ in votes.most_common()]
        proposals += [pair for pair in same_names if not old.names[pair[0]][-1].isdigit()]
        for slot in ours:
            before.unpair_slot(slot)
        for slot, other_slot in proposals:
            if before.slot_partners[slot] == after.slot_partners[other_slot] == UNPAIRED:
                before.pair_slots(slot, other_slot)
        if is_final:
            _pair_in_order(before, ours, theirs)


def _pair_in_order(before: Draft, ours: list[int], theirs: list[int]) -> None:
    """Each that is left takes the one after the partner of the one before it."""
    following = theirs[0]
    next_of = dict(zip(theirs, [*theirs[1:], UNPAIRED], strict=True))
    for slot in ours:
        if before.slot_partners[slot] == UNPAIRED != following and before.other.slot_partners[following] == UNPAIRED:
            before.pair_slots(slot, following)
        following = next_of.get(before.slot_partners[slot], following)

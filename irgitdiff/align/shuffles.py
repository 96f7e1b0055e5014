"""Pairs a body whose statements were only shuffled. Their order misleads there, and their dataflow says all."""

from __future__ import annotations

from array import array
from collections.abc import Sequence

from irgitdiff.align.draft import Draft
from irgitdiff.ir.pairing import UNPAIRED
from irgitdiff.support.bulk import column

_MODULUS = 1 << 63  # keeps a sum within an array's items


def pair_shuffled(before: Draft, ours: range, theirs: range) -> bool:
    """Pairs all rows, so that every operand agrees, or else none."""
    after = before.other
    if sorted(column(before.codes, ours)) != sorted(column(after.codes, theirs)):
        return False
    old, new = _Dataflow(before, ours, before.slot_partners), _Dataflow(after, theirs, None)
    if sum(old.origins) != sum(new.origins) or (partners := _partners(old, new)) is None:
        return False
    for row, partner in zip(ours, partners, strict=True):
        before.pair(row, theirs[partner])
    if not before.rewirings(ours):
        return True
    before.forget(ours)
    after.forget(theirs)
    return False


def _partners(old: _Dataflow, new: _Dataflow) -> list[int] | None:
    """Each row gets the first free one with its role, whose sources are the partners of its own."""
    first_alike: dict[int, int] = {}
    next_alike, roles = [UNPAIRED] * len(new.sources), new.roles()
    for index in reversed(range(len(roles))):
        key = hash((roles[index], *new.sources[index]))
        next_alike[index], first_alike[key] = first_alike.get(key, UNPAIRED), index
    partners: list[int] = []
    for role, sources in zip(old.roles(), old.sources, strict=True):
        if (partner := first_alike.get(key := hash((role, *column(partners, sources))), UNPAIRED)) == UNPAIRED:
            return None
        partners.append(partner)
        first_alike[key] = next_alike[partner]
    return partners


class _Dataflow:
    """Rows are counted from the body's start. A use of a later row, as in a loop, is left to the last check.

    Hashes stand for what they are made from, as that would take several times the file's memory.
    """

    def __init__(self, side: Draft, body: range, outer_names: Sequence[int] | None) -> None:
        """`outer_names` has what the other side calls the values from outside."""
        self.sources: list[tuple[int, ...]] = []
        """For each row, the earlier ones that enclose it or define its operands."""
        self.origins = array("q")
        """For each row, a hash of its text and of all that it is computed from."""
        document = side.document
        first_slots, slots = document.first_slots, side.slots_of(body)
        first_slot = first_slots[body.start]
        definers = [UNPAIRED] * len(slots)
        for index, row in enumerate(body):
            sources = [parent - body.start] if (parent := document.parents[row]) >= body.start else []
            outer = []
            for slot in range(first_slots[row], first_slots[row + 1]):
                if (target := document.targets[slot]) == slot:
                    definers[slot - first_slot] = index
                elif target not in slots:
                    outer.append(outer_names[target] if outer_names else target)
                elif (definer := definers[target - first_slot]) not in (UNPAIRED, index):
                    sources.append(definer)
            self.sources.append(tuple(sources))
            self.origins.append(hash((side.codes[row], tuple(outer), *column(self.origins, sources))))

    def roles(self) -> Sequence[int]:
        """For each row, a hash of its origin and of all that is computed from it, in whatever order."""
        roles = array("q", bytes(8 * len(self.origins)))
        for index in reversed(range(len(roles))):
            role = roles[index] = hash((self.origins[index], roles[index]))
            for position, source in enumerate(self.sources[index]):
                roles[source] = (roles[source] + hash((role, position))) % _MODULUS
        return roles

"""Pairs a body whose statements were only shuffled. Their order misleads there, and their dataflow says all."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Hashable, Iterable

from irgitdiff.align.draft import Draft
from irgitdiff.support.bulk import column


def pair_shuffled(before: Draft, ours: range, theirs: range) -> bool:
    """Pairs all rows, so that every operand agrees, or else none."""
    after = before.other
    if sorted(column(before.codes, ours)) != sorted(column(after.codes, theirs)):
        return False
    numbers: dict[Hashable, int] = {}
    old, new = _Dataflow(before, ours, numbers, before.slot_partners), _Dataflow(after, theirs, numbers, None)
    if sorted(old.origins) != sorted(new.origins):
        return False
    waiting = defaultdict(list)
    for index, role in reversed(list(enumerate(new.roles()))):
        waiting[role, *new.sources[index]].append(index)
    partners: list[int] = []
    for role, sources in zip(old.roles(), old.sources, strict=True):
        if not (alike := waiting.get((role, *map(partners.__getitem__, sources)))):
            return False
        partners.append(alike.pop())
    for row, partner in zip(ours, partners, strict=True):
        before.pair_run(row, theirs[partner], 1)
    if not before.rewirings(ours):
        return True
    before.forget(ours)
    after.forget(theirs)
    return False


class _Dataflow:
    """Rows are counted from the body's start. A use of a later row, as in a loop, is left to the last check."""

    def __init__(self, side: Draft, body: range, numbers: dict[Hashable, int], outer_names: list[int] | None) -> None:
        """`outer_names` has what the other side calls the values from outside."""
        self._numbers = numbers
        self.sources: list[list[int]] = []
        """For each row, the earlier ones that enclose it or define its operands."""
        self.origins: list[int] = []
        """For each row, a number for its text and for all that it is computed from."""
        document = side.document
        first_slots, slots = document.first_slots, side.slots_of(body)
        definers: dict[int, int] = {}
        for index, row in enumerate(body):
            sources = [parent - body.start] if (parent := document.parents[row]) >= body.start else []
            outer = []
            for slot in range(first_slots[row], first_slots[row + 1]):
                if (target := document.targets[slot]) == slot:
                    definers[slot] = index
                elif target not in slots:
                    outer.append(outer_names[target] if outer_names else target)
                elif definers.get(target, index) != index:
                    sources.append(definers[target])
            self.sources.append(sources)
            self.origins.append(self._number(side.codes[row], tuple(outer), column(self.origins, sources)))

    def roles(self) -> list[int]:
        """For each row, a number for its origin and for all that is computed from it."""
        uses: list[list[tuple[int, int]]] = [[] for _ in self.origins]
        roles = []
        for origin, sources in zip(reversed(self.origins), reversed(self.sources), strict=True):
            roles.append(role := self._number(origin, None, sorted(uses.pop())))
            for position, source in enumerate(sources):
                uses[source].append((role, position))
        return roles[::-1]

    def _number(self, own: int, outer: Hashable, others: Iterable[Hashable]) -> int:
        return self._numbers.setdefault((own, outer, *others), len(self._numbers))

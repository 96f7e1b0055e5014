"""A pairing in the making."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import cached_property

from irgitdiff.bulk import column, numbers, unequal_positions
from irgitdiff.ir.document import DEFINES, Document
from irgitdiff.ir.pairing import UNPAIRED, Side


class Draft(Side):
    other: Draft
    identity_partners: dict[str, str]

    def __init__(self, document: Document, codes: list[int]) -> None:
        slots = len(document.names) + len(document.free_names)
        super().__init__(document, [UNPAIRED] * len(codes), [UNPAIRED] * slots, {})
        self.codes = codes
        self._numbers = numbers(max(len(codes), len(self.slot_partners)))

    def pair(self, row: int, other_row: int) -> None:
        """Both must be unpaired."""
        other = self.other
        if self.codes[row] == other.codes[other_row]:
            self.pair_run(row, other_row, 1)
            return
        self.partners[row], other.partners[other_row] = other_row, row
        for ours, theirs in zip(self._definitions(row), other._definitions(other_row), strict=True):
            for slot, other_slot in zip(ours, theirs, strict=False):
                self.pair_slots(slot, other_slot)

    def _definitions(self, row: int) -> tuple[list[int], list[int]]:
        """Results, and parameters."""
        document = self.document
        roles, first = document.shapes[row].roles, document.first_slots[row]
        slots = document.defined_by(row)
        results = [slot for slot in slots if roles[slot - first] == DEFINES]
        return results, [slot for slot in slots if roles[slot - first] != DEFINES]

    def pair_run(self, row: int, other_row: int, length: int) -> None:
        """Pairs consecutive unpaired rows whose codes are equal, or whose slots at least are alike."""
        other = self.other
        self.partners[row : row + length] = other._numbers[other_row : other_row + length]
        other.partners[other_row : other_row + length] = self._numbers[row : row + length]
        start, end = self.document.first_slots[row], self.document.first_slots[row + length]
        other_start = other.document.first_slots[other_row]
        other_end = other_start + end - start
        self.slot_partners[start:end] = other._numbers[other_start:other_end]
        other.slot_partners[other_start:other_end] = self._numbers[start:end]

    def pair_slots(self, slot: int, other_slot: int) -> None:
        self.unpair_slot(slot)
        self.other.unpair_slot(other_slot)
        self.slot_partners[slot], self.other.slot_partners[other_slot] = other_slot, slot

    def unpair_slot(self, slot: int) -> None:
        if (partner := self.slot_partners[slot]) != UNPAIRED:
            self.slot_partners[slot] = self.other.slot_partners[partner] = UNPAIRED

    def unpair(self, row: int) -> None:
        if (partner := self.partners[row]) != UNPAIRED:
            self.partners[row] = self.other.partners[partner] = UNPAIRED
            for slot in self.document.slots(row):
                self.unpair_slot(slot)

    def forget(self, rows: Sequence[int]) -> None:
        """Unpairs in bulk, on this side only. The other side must forget the rows' partners."""
        for partners, indices in ((self.partners, rows), (self.slot_partners, self.slots_of(rows))):
            if isinstance(indices, range):
                partners[indices.start : indices.stop] = [UNPAIRED] * len(indices)
            else:
                for index in indices:
                    partners[index] = UNPAIRED

    def changed_rows(self) -> list[int]:
        """The paired rows whose code is not their partner's."""
        their_codes = column([*self.other.codes, UNPAIRED], self.partners)
        return [row for row in unequal_positions(self.codes, their_codes) if self.partners[row] != UNPAIRED]

    def slots_of(self, rows: Sequence[int]) -> Sequence[int]:
        first_slots = self.document.first_slots
        if isinstance(rows, range):
            return range(first_slots[rows.start], first_slots[rows.stop])
        return [slot for row in rows for slot in self.document.slots(row)]

    def disagreeing_slots(self, rows: Sequence[int]) -> Iterator[int]:
        """The slots of these rows that are unpaired, or whose target is not paired with their partner's target."""
        slots = self.slots_of(rows)
        expected = column(self.slot_partners, column(self.document.targets, slots))
        found = column(self.other._targets_then_nothing, column(self.slot_partners, slots))
        return map(slots.__getitem__, unequal_positions(expected, found))

    @cached_property
    def _targets_then_nothing(self) -> list[int]:
        """A free name is its own target, and the index `UNPAIRED` gives a value that no slot is paired with."""
        targets = self.document.targets
        return [*targets, *range(len(targets), len(self.slot_partners)), UNPAIRED - 1]


def new_pairing(before: Document, after: Document, codes: Sequence[list[int]]) -> tuple[Draft, Draft]:
    """Only free names are paired so far."""
    ours, theirs = Draft(before, codes[0]), Draft(after, codes[1])
    ours.other, theirs.other = theirs, ours
    free_slots = {name: slot for slot, name in enumerate(after.free_names, len(after.names))}
    for slot, name in enumerate(before.free_names, len(before.names)):
        if name in free_slots:
            ours.pair_slots(slot, free_slots[name])
    return ours, theirs

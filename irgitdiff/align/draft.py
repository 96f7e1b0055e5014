"""A pairing in the making."""

from __future__ import annotations

from array import array
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from functools import cached_property
from operator import attrgetter

from irgitdiff.ir.document import BLOCK, DEFINES, USE, Document, Shape
from irgitdiff.ir.pairing import UNPAIRED, Side, no_partners
from irgitdiff.support.bulk import column, counting, unequal_positions

Rewiring = tuple[int, int, int]
"""A slot, its target, and its partner's target."""

op_of = attrgetter("name", "roles", "kind", "opens", "closes")
"""Equal for shapes that differ only in types, flags and the like."""


def can_pair(shape: Shape, other: Shape) -> bool:
    """A closing row is paired only through the row that opened its region."""
    return shape.kind == other.kind and shape.opens == other.opens and not shape.closes and not other.closes


def have_like_slots(shape: Shape, other: Shape) -> bool:
    return shape.roles == other.roles and not shape.roles.strip(DEFINES + USE) and can_pair(shape, other)


class Draft(Side):
    other: Draft
    identity_partners: dict[str, str]

    def __init__(self, document: Document, codes: Sequence[int]) -> None:
        slots = len(document.names) + len(document.free_names)
        super().__init__(document, no_partners(len(codes)), no_partners(slots), {})
        self.codes = array("i", codes)
        """Equal for rows that read alike. Where one text was rewritten to another throughout, those count as alike."""
        self._numbers = counting(max(len(codes), len(self.slot_partners)))

    def pair(self, row: int, other_row: int) -> None:
        """Both must be unpaired."""
        self.partners[row], self.other.partners[other_row] = other_row, row
        if self.codes[row] != self.other.codes[other_row]:
            for slots in self.like_definitions(row, other_row):
                self.pair_slots(*slots)
        elif self.document.shapes[row].roles:
            self._pair_slots_in_order(row, other_row, 1)

    def like_definitions(self, row: int, other_row: int) -> Iterator[tuple[int, int]]:
        """The results of two rows by position, and their parameters, unless one side has more."""
        for ours, theirs in zip(self.definitions(row), self.other.definitions(other_row), strict=True):
            if len(ours) == len(theirs):
                yield from zip(ours, theirs, strict=True)

    def definitions(self, row: int) -> tuple[list[int], list[int]]:
        """Results, and parameters."""
        document = self.document
        roles, first = document.shapes[row].roles, document.first_slots[row]
        slots = document.defined_by(row)
        if document.shapes[row].kind == BLOCK:
            return slots[:1], slots[1:]
        results = [slot for slot in slots if roles[slot - first] == DEFINES]
        return results, [slot for slot in slots if roles[slot - first] != DEFINES]

    def pair_run(self, row: int, other_row: int, length: int) -> None:
        """Pairs consecutive unpaired rows whose codes are equal, or whose slots at least are alike."""
        other = self.other
        self.partners[row : row + length] = other._numbers[other_row : other_row + length]
        other.partners[other_row : other_row + length] = self._numbers[row : row + length]
        self._pair_slots_in_order(row, other_row, length)

    def _pair_slots_in_order(self, row: int, other_row: int, length: int) -> None:
        other = self.other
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

    def pair_closers(self, rows: Sequence[int]) -> None:
        """The rows that continue a statement go with that statement's partner."""
        shapes, structure = self.document.shapes, self.with_regions(rows)
        wanted: dict[int, int] = {}
        for row in structure:
            if not shapes[row].closes and self.partners[row] != UNPAIRED:
                wanted |= self.closers_of(row, self.partners[row])
        for row in structure:
            if shapes[row].closes and row not in wanted:
                self.unpair(row)
        for row, other_row in wanted.items():
            if self.partners[row] != other_row:
                self.unpair(row)
                self.other.unpair(other_row)
                self.pair(row, other_row)

    def closers_of(self, row: int, other_row: int) -> dict[int, int]:
        """The rows that continue two statements, in order, and the last with the last."""
        *ours, our_last = _continuations(self.document, row)
        *theirs, their_last = _continuations(self.other.document, other_row)
        return dict(zip(ours, theirs, strict=False)) | {our_last: their_last}

    def with_regions(self, rows: Sequence[int]) -> Sequence[int]:
        """Those that open or close one."""
        structure = self.document.structural_rows
        if isinstance(rows, range):
            return structure[bisect_left(structure, rows.start) : bisect_left(structure, rows.stop)]
        shapes = self.document.shapes
        return [row for row in rows if shapes[row].opens or shapes[row].closes]

    def forget(self, rows: Sequence[int]) -> None:
        """Unpairs in bulk, on this side only. The other side must forget the rows' partners."""
        for partners, indices in ((self.partners, rows), (self.slot_partners, self.slots_of(rows))):
            if isinstance(indices, range):
                partners[indices.start : indices.stop] = no_partners(len(indices))
            else:
                for index in indices:
                    partners[index] = UNPAIRED

    @cached_property
    def symbol_slots(self) -> set[int]:
        """Those that name a private function or private data."""
        symbols, first_slots = self.document.symbols, self.document.first_slots
        return {first_slots[row] for row, symbol in symbols.items() if symbol.is_renameable and symbol.noun != "type"}

    @cached_property
    def type_slots(self) -> set[int]:
        """Those that name a type. A use of one is no operand."""
        symbols, first_slots = self.document.symbols, self.document.first_slots
        return {first_slots[row] for row, symbol in symbols.items() if symbol.is_renameable and symbol.noun == "type"}

    def changed_rows(self) -> list[int]:
        """The paired rows whose code is not their partner's."""
        their_codes = array("i", column(self.other.codes + no_partners(1), self.partners))
        return [row for row in unequal_positions(self.codes, their_codes) if self.partners[row] != UNPAIRED]

    def codes_of(self, rows: Sequence[int]) -> Sequence[int]:
        return self.codes[rows.start : rows.stop] if isinstance(rows, range) else array("i", column(self.codes, rows))

    def slots_of(self, rows: Sequence[int]) -> Sequence[int]:
        first_slots = self.document.first_slots
        if isinstance(rows, range):
            return range(first_slots[rows.start], first_slots[rows.stop])
        return [slot for row in rows for slot in self.document.slots(row)]

    def rewirings(self, rows: Sequence[int]) -> list[Rewiring]:
        """Of the paired slots of these rows, those whose target is not paired with their partner's target."""
        slots, partners, other_targets = self.slots_of(rows), self.slot_partners, self.other.document.targets
        targets = self.document.targets
        if type(slots) is range:
            both = zip(slots, targets[slots.start : slots.stop], partners[slots.start : slots.stop], strict=True)
        else:
            both = zip(slots, column(targets, slots), column(partners, slots), strict=True)
        return [
            (slot, target, other_targets[partner])
            for slot, target, partner in both
            if partner != UNPAIRED and other_targets[partner] != partners[target]
        ]


def _continuations(document: Document, row: int) -> Iterator[int]:
    while row in document.closers:
        row = document.closers[row]
        yield row


def new_pairing(before: Document, after: Document, codes: Sequence[Sequence[int]]) -> tuple[Draft, Draft]:
    """Only free names are paired so far."""
    ours, theirs = Draft(before, codes[0]), Draft(after, codes[1])
    ours.other, theirs.other = theirs, ours
    free_slots = {name: slot for slot, name in enumerate(after.free_names, len(after.names))}
    for slot, name in enumerate(before.free_names, len(before.names)):
        if name in free_slots:
            ours.pair_slots(slot, free_slots[name])
    return ours, theirs

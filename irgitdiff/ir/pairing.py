"""Which row and which slot of one document stands for which of the other."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from irgitdiff.ir.document import Document
from irgitdiff.support.bulk import column, positions

UNPAIRED = -1


class Side:
    """One document's half of a pairing, to be read only. What one side can tell, the other can, through `other`."""

    other: Side

    def __init__(
        self, document: Document, partners: list[int], slot_partners: list[int], identity_partners: Mapping[str, str]
    ) -> None:
        self.document = document
        self.partners = partners
        """For each row, moved ones too, the other side's row or `UNPAIRED`."""
        self.slot_partners = slot_partners
        """For each slot and then each free name. Defining slots are paired wherever their values are; uses only
        between rows of one shape."""
        self.identity_partners = identity_partners

    def unpaired(self, rows: Sequence[int]) -> list[int]:
        return [rows[index] for index in positions(column(self.partners, rows), UNPAIRED)]

    def target_of_partner(self, slot: int) -> int:
        """What the other side refers to in this slot's place, or `UNPAIRED`."""
        partner, targets = self.slot_partners[slot], self.other.document.targets
        return targets[partner] if 0 <= partner < len(targets) else partner


class Pairing:
    def __init__(self, before: Side, after: Side) -> None:
        self.before, self.after = before, after
        before.other, after.other = after, before

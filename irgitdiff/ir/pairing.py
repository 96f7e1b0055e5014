"""Which row and which slot of one document stands for which of the other."""

from __future__ import annotations

import re
from array import array
from collections.abc import Iterator, Mapping, Sequence

from irgitdiff.ir.document import Document

TYPE_CHECKING = False
if TYPE_CHECKING:
    from irgitdiff.support.bulk import Indices

UNPAIRED = -1
_UNPAIRED_RUN = re.compile(rb"\xff\xff\xff\xff+")


def no_partners(length: int) -> Indices:
    return array("i", [UNPAIRED]) * length


def unpaired_runs(partners: Indices, within: range) -> Iterator[range]:
    """Searching the bytes is ten times as quick. A match may reach into a neighbour, but never over its top byte."""
    found = _UNPAIRED_RUN.finditer(partners, 4 * within.start, 4 * within.stop)
    return (range((run.start() + 3) // 4, run.end() // 4) for run in found)


class Side:
    """One document's half of a pairing, to be read only. What one side can tell, the other can, through `other`."""

    other: Side

    def __init__(
        self, document: Document, partners: Indices, slot_partners: Indices, identity_partners: Mapping[str, str]
    ) -> None:
        self.document = document
        self.partners = partners
        """For each row, moved ones too, the other side's row or `UNPAIRED`."""
        self.slot_partners = slot_partners
        """For each slot and then each free name. Defining slots are paired wherever their values are; uses only
        between rows of one shape."""
        self.identity_partners = identity_partners

    def unpaired(self, rows: Sequence[int]) -> list[int]:
        if type(rows) is range:
            return [row for run in unpaired_runs(self.partners, rows) for row in run]
        partners = self.partners
        return [row for row in rows if partners[row] == UNPAIRED]

    def target_of_partner(self, slot: int) -> int:
        """What the other side refers to in this slot's place, or `UNPAIRED`."""
        partner, targets = self.slot_partners[slot], self.other.document.targets
        return targets[partner] if 0 <= partner < len(targets) else partner


class Pairing:
    def __init__(self, before: Side, after: Side) -> None:
        self.before, self.after = before, after
        before.other, after.other = after, before

"""Makes a pairing out of a proposal, if that is one to one."""

from __future__ import annotations

from array import array
from collections.abc import Mapping, Sequence

from irgitdiff.errors import InternalError
from irgitdiff.ir.document import Document
from irgitdiff.ir.pairing import UNPAIRED, Pairing, Side, no_partners, unpaired_runs
from irgitdiff.support.bulk import blocks, counting

TYPE_CHECKING = False
if TYPE_CHECKING:
    from irgitdiff.support.bulk import Indices

Proposal = tuple[Sequence[int], Sequence[int], Mapping[str, str]]
"""The partners of the old side's rows, of its slots, and of its identities."""


def verified(before: Document, after: Document, proposal: Proposal) -> Pairing:
    rows, slots, identities = array("i", proposal[0]), array("i", proposal[1]), dict(proposal[2])
    if (len(rows), len(slots)) != (len(before.shapes), _slot_count(before)):
        raise _refusal("it does not fit the file")
    other_identities = {other: identity for identity, other in identities.items()}
    if len(other_identities) < len(identities):
        raise _refusal("two distinct nodes have one partner")
    pairing = Pairing(
        Side(before, rows, slots, identities),
        Side(
            after,
            _inverse(rows, len(after.shapes), "rows"),
            _inverse(slots, _slot_count(after), "values"),
            other_identities,
        ),
    )
    for side in (pairing.before, pairing.after):
        _check_unpaired_rows(side)
        _check_free_names(side)
    return pairing


def _refusal(why: str) -> InternalError:
    return InternalError(f"the pairing was refused: {why}")


def _slot_count(document: Document) -> int:
    return len(document.names) + len(document.free_names)


def _inverse(partners: Indices, length: int, what: str) -> Indices:
    inverse, numbers = no_partners(length), counting(max(length, len(partners)))
    for block in blocks(0, len(partners)):
        own, first, last = partners[block.start : block.stop], partners[block.start], partners[block.start] + len(block)
        if first >= 0 and own == numbers[first:last] and inverse[first:last] == no_partners(len(block)):
            inverse[first:last] = numbers[block.start : block.stop]
            continue
        for index, partner in enumerate(own, block.start):
            if partner == UNPAIRED:
                continue
            if not 0 <= partner < length:
                raise _refusal(f"it names {what} that do not exist")
            if inverse[partner] != UNPAIRED:
                raise _refusal(f"two {what} have one partner")
            inverse[partner] = index
    return inverse


def _check_unpaired_rows(side: Side) -> None:
    first_slots = side.document.first_slots
    for rows in unpaired_runs(side.partners, range(len(side.partners))):
        partners = side.slot_partners[first_slots[rows.start] : first_slots[rows.stop]]
        if partners != no_partners(len(partners)):
            raise _refusal("a value is paired, and its statement is not")


def _check_free_names(side: Side) -> None:
    """A free name compares as text. It may also stand for its symbol's slot, if that became private."""
    document, other = side.document, side.other.document
    for slot, name in enumerate(document.free_names, len(document.names)):
        if (partner := side.slot_partners[slot]) == UNPAIRED:
            continue
        if partner >= len(other.names):
            own_name = other.target_name(partner)
        else:
            row = other.row_of(partner)
            symbol = document.symbols.get(side.other.partners[row])
            own_name = symbol.name if symbol and row in other.symbols and partner == other.first_slots[row] else ""
        if own_name != name:
            raise _refusal(f"{name}, which the file does not define, is paired with another name")

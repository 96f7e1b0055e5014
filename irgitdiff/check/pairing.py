"""Makes a pairing out of a proposal, if that is one to one."""

from __future__ import annotations

from array import array
from collections.abc import Mapping, Sequence

from irgitdiff.errors import InternalError
from irgitdiff.ir.document import Document
from irgitdiff.ir.pairing import UNPAIRED, Pairing, Side, no_partners, unpaired_runs
from irgitdiff.support.bulk import counting

TYPE_CHECKING = False
if TYPE_CHECKING:
    from irgitdiff.support.bulk import Indices

_AT_ONCE = 64  # consecutive partners; a block that has an edit is walked, so it is short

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
    inverse, numbers, free = no_partners(length), counting(max(length, len(partners))), no_partners(_AT_ONCE)
    for start in range(0, len(partners), _AT_ONCE):
        own = partners[start : start + _AT_ONCE]
        theirs = slice(own[0], own[0] + len(own))
        if own[0] >= 0 and own == numbers[theirs] and inverse[theirs] == free:
            inverse[theirs] = numbers[start : start + _AT_ONCE]
            continue
        for index, partner in enumerate(own, start):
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

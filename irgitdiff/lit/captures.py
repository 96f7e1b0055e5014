"""Edits that change how a value is captured, and not which value it is."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from irgitdiff.check.differences import Addition, Difference, Edit, Removal
from irgitdiff.explain.spots import Site, Spot, is_hole
from irgitdiff.ir.node import LABEL, OPERAND, RESULT, Node
from irgitdiff.ir.pairing import Pairing
from irgitdiff.languages.checks.document import CheckDocument
from irgitdiff.languages.checks.patterns import CAPTURE, SUBSTITUTION

_VALUES = (OPERAND, RESULT, LABEL)

UnpairedRow = tuple[type[Difference], int]
"""`Addition` or `Removal`, and the row."""


def handed_over(pairing: Pairing, differences: Sequence[Difference]) -> dict[Difference, UnpairedRow]:
    """Edits such as `[[X:%.*]]` to `[[X]]`, each with the added or removed row that mentions that value first."""
    unpaired = {(type(one), max(one.before, one.after)) for one in differences if isinstance(one, Addition | Removal)}
    found: dict[Difference, UnpairedRow] = {}
    for edit, spot in _edits_of_one_value(pairing, differences) if unpaired else ():
        (ours,), (theirs,) = edit.delta.before, edit.delta.after
        old, new = spot.targets()
        if is_hole(ours) == is_hole(theirs) or pairing.before.slot_partners[old] != new:
            continue
        kind, site, use = (Removal, spot.before, ours) if is_hole(ours) else (Addition, spot.after, theirs)
        assert isinstance(site.document, CheckDocument)
        if _is_captured(site, use) and (place := (kind, site.document.row_capturing(_slot(site, use)))) in unpaired:
            found[edit] = place
    return found


def restyled(pairing: Pairing, differences: Sequence[Difference], *, to_captures: bool) -> list[Difference]:
    """Edits such as `%0` to `%[[SUM]]`, or the reverse. Values that no line makes must keep one counterpart."""
    found: list[Difference] = []
    counterparts: tuple[dict[int, int], dict[int, int]] = {}, {}
    for edit, spot in _edits_of_one_value(pairing, differences):
        styles = _is_captured(spot.before, edit.delta.before[0]), _is_captured(spot.after, edit.delta.after[0])
        if styles != (not to_captures, to_captures):
            continue
        old, new = spot.targets()
        if old < len(spot.before.document.names) and new < len(spot.after.document.names):
            is_same = pairing.before.slot_partners[old] == new
        else:
            is_same = counterparts[0].setdefault(old, new) == new and counterparts[1].setdefault(new, old) == old
        if is_same:
            found.append(edit)
    return found


def _edits_of_one_value(pairing: Pairing, differences: Sequence[Difference]) -> Iterator[tuple[Edit, Spot]]:
    for edit in differences if isinstance(pairing.after.document, CheckDocument) else ():
        if isinstance(edit, Edit) and all(
            len(nodes) == 1 and nodes[0].holes and nodes[0].kind in _VALUES
            for nodes in (edit.delta.before, edit.delta.after)
        ):
            yield edit, Spot(pairing, edit)


def _slot(site: Site, node: Node) -> int:
    return site.document.first_slots[site.row] + node.holes[0]


def _is_captured(site: Site, node: Node) -> bool:
    assert isinstance(site.document, CheckDocument)
    return site.document.kinds[_slot(site, node)] in (CAPTURE, SUBSTITUTION)

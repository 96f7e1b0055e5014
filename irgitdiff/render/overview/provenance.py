"""What a finding's locations say of it: where its statements came from, and which named parameters it is about."""

from __future__ import annotations

from irgitdiff.check.differences import Difference, Edit
from irgitdiff.ir.pairing import UNPAIRED
from irgitdiff.render.overview.stat import parts_of
from irgitdiff.result import Comparison, Mismatch

_MOST_ROWS_ASKED = 8  # in a file without locations, every row would be


def origin_of(comparison: Comparison, mismatch: Mismatch) -> str:
    """That of its first statement that has one. What came or went goes before the users that it rewired."""
    if not comparison.documents:
        return ""
    old, new = comparison.documents
    rows = {
        (UNPAIRED not in (one.before, one.after), one.after == UNPAIRED, one.after, one.before)
        for one in _of_input(mismatch)
    }
    origins = (
        new.origin(after) if after != UNPAIRED else old.origin(before) if before != UNPAIRED else ""
        for _, _, after, before in sorted(rows)[:_MOST_ROWS_ASKED]
    )
    return next(filter(None, origins), "")


def parameters_of(comparison: Comparison, mismatch: Mismatch) -> list[str]:
    """Those that it changes, adds or removes, or that a changed operand read or reads."""
    if not comparison.documents:
        return []
    old, new = comparison.documents
    targets = dict.fromkeys(
        (document, document.targets[document.first_slots[row] + hole])
        for edit in _of_input(mismatch)
        if isinstance(edit, Edit) and not edit.definition
        for document, row, nodes in ((old, edit.before, edit.delta.before), (new, edit.after, edit.delta.after))
        for node in nodes
        for hole in node.holes
    )
    return list(dict.fromkeys(filter(None, (document.parameter_name(target) for document, target in targets))))


def _of_input(mismatch: Mismatch) -> list[Difference]:
    return [one for part in parts_of(mismatch) if not part.pairing for one in part.differences]

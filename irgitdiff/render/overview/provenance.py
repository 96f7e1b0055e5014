"""What a finding's locations say of it: where its statements came from, and which named parameters it is about."""

from __future__ import annotations

from collections import Counter
from itertools import chain, islice

from irgitdiff.check.differences import Difference, Edit
from irgitdiff.ir.pairing import UNPAIRED
from irgitdiff.render.overview.stat import parts_of
from irgitdiff.result import Comparison, Mismatch
from irgitdiff.support.bulk import each_once

_MOST_ROWS_ASKED = 8  # in a file without locations, every row would be


def origin_of(comparison: Comparison, mismatch: Mismatch) -> str:
    """The most common among its first statements, since a constant is often placed at the top of its program."""
    if not comparison.documents:
        return ""
    old, new = comparison.documents
    differences = _of_input(mismatch)
    removed = each_once(one.before for one in differences if one.after == UNPAIRED != one.before)
    added = each_once(one.after for one in differences if one.before == UNPAIRED != one.after)
    # What came or went, and not the users that it rewired.
    new_rows = added if added or removed else each_once(one.after for one in differences if one.after != UNPAIRED)
    origins = islice(chain(map(old.origin, removed), map(new.origin, new_rows)), _MOST_ROWS_ASKED)
    return next((origin for origin, _ in Counter(filter(None, origins)).most_common()), "")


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

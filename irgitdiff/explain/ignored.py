"""Counts the noise that a comparison passed over."""

from __future__ import annotations

from collections import Counter
from itertools import compress, count
from operator import eq, ne

from irgitdiff.align.checker import Findings
from irgitdiff.align.pairing import UNPAIRED, Side, column


def count_noise(before: Side, findings: Findings) -> dict[str, int]:
    old, new = before.document, before.other.document
    counts = {"renamed value": _renamed_values(before)}
    for noun in {**old.noise, **new.noise}:
        ours, theirs = old.noise.get(noun, ()), new.noise.get(noun, ())
        if ours != theirs:
            ours_only, theirs_only = Counter(ours), Counter(theirs)
            ours_only, theirs_only = ours_only - theirs_only, theirs_only - ours_only
            # Pieces that only changed places were hidden too.
            counts[noun] = max(ours_only.total(), theirs_only.total()) or sum(map(ne, ours, theirs))
    counts["respelled statement"] = _respelled_rows(before, findings)
    return {noun: amount for noun, amount in counts.items() if amount}


def _renamed_values(before: Side) -> int:
    document = before.document
    definitions = list(compress(count(), map(eq, document.targets, count())))
    partners = column(before.slot_partners, definitions)
    their_names = [*before.other.document.names, *before.other.document.free_names, ""]
    renamed = sum(map(ne, map(document.names.__getitem__, definitions), map(their_names.__getitem__, partners)))
    return renamed - partners.count(UNPAIRED)


def _respelled_rows(before: Side, findings: Findings) -> int:
    """Equal rows whose text differs in more than names and white space."""
    document, their_shapes = before.document, before.other.document.shapes
    their_texts = {shape.text for shape in before.other.document.distinct_shapes}
    rows = document.rows_with({shape for shape in document.distinct_shapes if shape.text not in their_texts})
    pairs = Counter(
        (document.shapes[row], their_shapes[partner])
        for row in rows
        if (partner := before.partners[row]) != UNPAIRED
        and row not in findings.changed
        and row not in findings.excused_rows
    )
    return sum(times for (ours, theirs), times in pairs.items() if _tokens(ours.text) != _tokens(theirs.text))


def _tokens(text: str) -> str:
    return "".join(text.split())

"""Counts the noise that a comparison passed over."""

from __future__ import annotations

from collections import Counter
from itertools import compress, count
from operator import attrgetter, ne

from irgitdiff.check.differences import Verdict
from irgitdiff.ir.document import SKIPPED
from irgitdiff.ir.pairing import UNPAIRED, Side
from irgitdiff.support.bulk import count_in_common

_TEXT = attrgetter("text")


def count_noise(before: Side, verdict: Verdict) -> dict[str, int]:
    old, new = before.document, before.other.document
    counts = {"renamed value": _renamed_values(before)}
    for noun in {**old.noise, **new.noise}:
        ours, theirs = old.noise.get(noun, ()), new.noise.get(noun, ())
        if ours != theirs:
            # Pieces that only changed places were hidden too.
            counts[noun] = max(len(ours), len(theirs)) - count_in_common(ours, theirs) or sum(map(ne, ours, theirs))
    counts["respelled statement"] = _respelled_rows(before, verdict)
    counts["renumbered function"] = _renumbered_units(before)
    return {noun: amount for noun, amount in counts.items() if amount}


def _renamed_values(before: Side) -> int:
    document, other = before.document, before.other.document
    names, targets, partners = document.names, document.targets, before.slot_partners
    other_names = other.names + other.free_names if other.free_names else other.names
    return sum(
        [
            partners[slot] != UNPAIRED and names[slot] != other_names[partners[slot]] and targets[slot] == slot
            for slot in compress(count(), document.may_define())
        ]
    )


def _respelled_rows(before: Side, verdict: Verdict) -> int:
    """Equal rows whose text differs in more than names and white space."""
    shapes, their_shapes, partners = before.document.shapes, before.other.document.shapes, before.partners
    may_be_equal = bytearray([True]) * len(shapes)
    for row in verdict.unequal_rows:
        may_be_equal[row] = False
    own_texts = set(map(_TEXT, compress(shapes, may_be_equal)))
    own_texts.difference_update(map(_TEXT, before.other.document.distinct_shapes))
    rows = compress(count(), map(own_texts.__contains__, map(_TEXT, shapes if own_texts else ())))
    pairs = Counter(
        (shapes[row], their_shapes[partners[row]])
        for row in rows
        if may_be_equal[row] and partners[row] != UNPAIRED and shapes[row].kind != SKIPPED
    )
    return sum(times for (ours, theirs), times in pairs.items() if _tokens(ours.text) != _tokens(theirs.text))


def _renumbered_units(before: Side) -> int:
    shapes, their_shapes = before.document.shapes, before.other.document.shapes
    rows = [row for row in before.document.symbols if shapes[row].kind == SKIPPED]
    return sum(shapes[row].text != their_shapes[before.partners[row]].text for row in rows)


def _tokens(text: str) -> str:
    return "".join(text.split())

"""Tells which places, and which mismatches, only repeat another."""

from __future__ import annotations

from collections.abc import Callable, Hashable
from functools import cache
from itertools import islice
from operator import attrgetter

from irgitdiff.check.differences import Edit, Lookalike, row_by_row
from irgitdiff.check.nodes import Delta
from irgitdiff.ir.document import Document
from irgitdiff.ir.node import Node
from irgitdiff.ir.pairing import UNPAIRED
from irgitdiff.render.listing.model import AFTER, BEFORE
from irgitdiff.render.listing.places import SAMPLED, EditedRow, Place, documents_of, row_places
from irgitdiff.result import Comparison, Mismatch

_FEWEST_REPEATED = 4  # up to three places are read more quickly than a note about them
_FEWEST_FOLDED_ROWS = 16  # but even a second copy of a long run is not
_MOST_LOOKALIKES_PLACED = 100  # more than are tried as a sweep's example


class Series:
    """Places of which the first few stand for all."""

    __slots__ = ("are_alike", "omitted", "places", "shown")

    def __init__(self, places: list[Place], shown: int = 1, *, are_alike: bool = True, omitted: int = 0) -> None:
        self.places = places
        self.shown = shown
        self.are_alike = are_alike
        self.omitted = omitted
        """How many more lie before the last, and are only counted."""

    @property
    def repeats(self) -> list[Place]:
        return self.places[self.shown :]


def series_of(places: list[Place], reason: str, *, is_widespread: bool) -> list[Series]:
    """Only in a widespread mismatch can runs repeat each other, or edits that involve different values."""
    if len(places) >= _FEWEST_REPEATED and reason in SAMPLED:
        return [Series(places, SAMPLED[reason], are_alike=False)]
    if len(places) < 2:
        return [Series([place]) for place in places]
    look_of_delta = cache(_look_of_delta)  # rows of one shape share their deltas
    by_look: dict[Hashable, list[Place]] = {}
    for place in places:
        if place.edits:
            look = _look_of_edits(place, look_of_delta, by_identity=not is_widespread)
        else:
            look = _look_of_runs(place) if is_widespread and (place.added or place.removed) else place
        by_look.setdefault(look, []).append(place)
    found = []
    for look, alike in by_look.items():
        rows = (len(alike[0].removed) + len(alike[0].added)) * (len(alike) - 1)
        if len(alike) >= _FEWEST_REPEATED or rows >= _FEWEST_FOLDED_ROWS:
            found.append(Series(alike, are_alike=look is not Lookalike))
        else:
            found += [Series([place]) for place in alike]
    return found


def series_of_many_lookalikes(comparison: Comparison, mismatch: Mismatch) -> Series | None:
    """They are known to be one series, so only its ends need places. None for any other mismatch."""
    if mismatch.parts or mismatch.kinds.keys() != {Lookalike} or mismatch.size <= _MOST_LOOKALIKES_PLACED:
        return None
    ((pairing, _),) = comparison.parts_of(mismatch)
    assert pairing
    runs = sorted(mismatch.differences, key=attrgetter("after"))
    *_, last = row_by_row(runs[-1:])
    places = row_places(pairing, [*islice(row_by_row(runs), _MOST_LOOKALIKES_PLACED - 1), last])
    return Series(places, are_alike=False, omitted=mismatch.size - len(places))


def _look_of_edits(
    place: Place, look_of_delta: Callable[[Delta], tuple[Hashable, bool]], *, by_identity: bool
) -> Hashable:
    look: list[Hashable] = []
    has_values = False
    for edit in place.edits:
        if not isinstance(edit, Edit):
            return Lookalike if isinstance(edit, Lookalike) else edit
        keys, has_holes = look_of_delta(edit.delta)
        look.append(keys)
        has_values |= has_holes
    if has_values and place.pairing:
        old, new = (list(place.targets(side)) for side in (BEFORE, AFTER))
        partners = [place.pairing.before.slot_partners[target] for target in old]
        if by_identity:
            look += [*old, *new]
        elif sorted(partners) == sorted(new):  # a swap is the same swap whatever the values are
            look += map(new.index, partners)
        else:
            before, after = documents_of(place.pairing)
            look += [*(_kind_of_value(before, one) for one in old), *(_kind_of_value(after, one) for one in new)]
    return tuple(look)


def _look_of_delta(delta: Delta) -> tuple[Hashable, bool]:
    """Also whether it involves values. An attachment that came or went is known by its name, whatever it refers to."""
    sides = delta.before, delta.after
    is_one_sided = not all(sides)
    keys = tuple(
        tuple([node.label if is_one_sided and _is_attachment(node) else node.key for node in nodes if node.key != ","])
        for nodes in sides
    )
    return keys, any(node.holes for nodes in sides for node in nodes)


def _is_attachment(node: Node) -> bool:
    return bool(node.label) and not node.holes and any(inner.definition for inner in node.walk())


def _kind_of_value(document: Document, target: int) -> Hashable:
    if target >= len(document.names):
        return document.target_name(target)
    row = document.row_of(target)
    is_symbol = row in document.symbols and document.names[target] == document.symbols[row].name
    return target if is_symbol else (document.shapes[row].name, target - document.first_slots[row])


def _look_of_runs(place: Place) -> Hashable:
    assert place.pairing
    before, after = documents_of(place.pairing)
    return _look_of_run(before, place.removed), _look_of_run(after, place.added)


def _look_of_run(document: Document, rows: range) -> Hashable:
    """Its shapes, and how they are wired among themselves."""
    first, end = document.first_slots[rows.start], document.first_slots[rows.stop]
    wiring = [target - first if first <= target < end else -1 for target in document.targets[first:end]]
    return *[shape.text.strip() for shape in document.shapes[rows.start : rows.stop]], *wiring


def likeness(comparison: Comparison, mismatch: Mismatch) -> Hashable:
    """Equal for mismatches that are the same change, made in different places."""
    pairing, part = comparison.parts_of(mismatch)[0]
    if pairing is None or isinstance(part.differences[0], Lookalike):
        return mismatch
    if isinstance(first := part.differences[0], Edit):
        place = EditedRow(pairing, [one for one in part.differences if one.after == first.after])
        return _look_of_edits(place, _look_of_delta, by_identity=False)
    before, after = (document.shapes for document in documents_of(pairing))
    return tuple(
        [(before[one.before] if one.after == UNPAIRED else after[one.after]).text.strip() for one in part.differences]
    )

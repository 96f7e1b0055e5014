"""Says which edits are one change made at many places: those with the same content, wherever they are."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable

from irgitdiff.check.differences import Edit
from irgitdiff.check.nodes import Delta
from irgitdiff.check.reasons import DEBUG_INFO_CHANGED
from irgitdiff.explain.spots import Spot, is_numbered, is_one_value, is_value_and_constant, written_keys
from irgitdiff.explain.wording import changed_items
from irgitdiff.ir.node import CONSTANT, DIMENSION, Node
from irgitdiff.ir.pairing import UNPAIRED, Pairing
from irgitdiff.support.bulk import each_once

Key = tuple[Hashable, ...]
"""It starts with what the edits have in common, which is one of the following."""
Groups = dict[Key, list[Edit]]

ROUNDED = "a constant was rounded to a new type"
FAMILY = "all but their numbers"
_CONTENT = "the old nodes and the new"
_DEFINITION = "what the definition that they now use has anew"
_STATEMENT = "all that changed in their statements"
_VALUES = "the old value and the new"

_EXPLAIN_THE_REST = ("op-changed", "successor-changed", "operand-changed")
"""A new op, or another list of operands, accounts for all else that changed in the statement."""
_OWN_FINDING = ("definition-changed", "text-changed")
_SMALLEST_FAMILY = 5
"""Changes that differ only in their numbers. Fewer are each worth a look."""


class Folder:
    def __init__(self, pairing: Pairing) -> None:
        self._pairing, self._before, self._after = pairing, pairing.before.document, pairing.after.document
        self._family_of: dict[Key, Key] = {}
        self._families: dict[Key, Key] = {}
        """One object for each, as there are few."""

    def groups(self, places: Iterable[list[Edit]]) -> Groups:
        """Given the edits of each row, and of each definition."""
        groups: Groups = defaultdict(list)
        known: dict[Hashable, list[Key]] = {}
        for edits in places:
            deltas = tuple([edit.delta for edit in edits])
            if (keys := known.get(deltas)) is None:
                keys = self._keys(edits)
                if not any(map(is_one_value, deltas)) and edits[0].reason not in _OWN_FINDING:
                    known[deltas] = keys
            for key, edit in zip(keys, edits, strict=True):
                groups[key].append(edit)
        for step in (
            _with_uses,
            _with_sizes,
            _with_types,
            self._with_rewirings,
            self._in_families,
            _in_the_same_places,
        ):
            groups = step(groups)
        return groups

    def _keys(self, edits: list[Edit]) -> list[Key]:
        first = edits[0]
        names = self._before.shapes[first.before].name, self._after.shapes[first.after].name
        if first.definition:
            return [self._key(edit, "") for edit in edits]
        if first.reason in _OWN_FINDING:
            return [(_STATEMENT, first.after)] * len(edits)
        if is_swap(self._pairing, edits):
            parts = [edit.delta.after[0].holes if is_one_value(edit.delta) else self._key(edit, "") for edit in edits]
            return [(_STATEMENT, names, *parts)] * len(edits)
        if not any(edit.reason in _EXPLAIN_THE_REST and not is_one_value(edit.delta) for edit in edits):
            return [self._key(edit, names[1]) for edit in edits]
        key = _STATEMENT, names, *[self._key(edit, "") for edit in edits]
        self._join(key, (FAMILY, names, *[(edit.reason, _kinds(edit.delta)) for edit in edits]))
        return [key] * len(edits)

    def _key(self, edit: Edit, op: str) -> Key:
        reason, delta = edit.reason, edit.delta
        if reason == DEBUG_INFO_CHANGED:
            return _CONTENT, reason
        if is_one_value(delta):
            return _VALUES, *Spot(self._pairing, edit).targets()
        if _was_rounded(delta):
            return (ROUNDED,)
        if delta.inner and (definition := delta.after[0].definition) and is_numbered(definition):
            return _DEFINITION, *map(_content, delta.inner)
        if reason == "type-changed":
            return _CONTENT, _content(delta)
        numbers, labelled = _numbers(delta), [pair for pair in delta.trail if pair[0].label]
        labels = tuple(node.label for node, _ in labelled)
        if reason == "constant-changed":
            key: Key = _CONTENT, _content(delta), op
            if numbers:
                self._join(key, (FAMILY, op, numbers[1] - numbers[0]))  # as when all later ones were renumbered
            return key
        key = _CONTENT, _content(delta), labels
        if labelled and not (edit.definition or delta.inner or numbers):
            key = _CONTENT, labelled[0][0].key, labelled[0][1].key  # the elements of one attribute change together
        if label := labels or tuple(node.label for node in (*delta.before, *delta.after) if node.label)[:1]:
            self._join(key, (FAMILY, label, bool(delta.before), bool(delta.after)))
        return key

    def _join(self, key: Key, family: Key) -> None:
        self._family_of[key] = self._families.setdefault(family, family)

    def _with_rewirings(self, groups: Groups) -> Groups:
        """Two values that took each other's place are one change, and so is the same rewiring in each layer."""

        def values(edit: Edit) -> list[int]:
            old, new = Spot(self._pairing, edit).targets()
            return sorted((self._pairing.before.slot_partners[old], new))

        def as_a_set(key: Key, edits: list[Edit]) -> Key:
            return (_VALUES, None, *two) if key[0] == _VALUES and UNPAIRED not in (two := values(edits[0])) else key

        def by_look(key: Key, edits: list[Edit]) -> Key:
            if key[:2] != (_VALUES, None):
                return key
            first, second = values(edits[0])
            users = [(self._after.shapes[edit.after].text.strip(), edit.delta.after[0].holes) for edit in edits]
            return _CONTENT, second - first, self._origin(first), self._origin(second), *users

        return _merged(_merged(groups, as_a_set), by_look)

    def _origin(self, target: int) -> Hashable:
        """The op that defines a value. A symbol is itself."""
        after = self._after
        return target if after.flow.is_symbol(target) else after.shapes[after.row_of(target)].name

    def _in_families(self, groups: Groups) -> Groups:
        members: dict[Key, list[list[Edit]]] = defaultdict(list)
        for key, edits in groups.items():
            if key in self._family_of:
                members[self._family_of[key]].append(edits)
        families = {family for family, alike in members.items() if _is_a_family(alike)}
        return _merged(groups, lambda key, _: self._family_of[key] if self._family_of.get(key) in families else key)


def is_swap(pairing: Pairing, edits: list[Edit]) -> bool:
    """For the edits of one statement."""
    spots = [Spot(pairing, edit) for edit in edits if is_one_value(edit.delta) or is_value_and_constant(edit.delta)]
    if len(spots) != 2:
        return False
    old, new = [], []
    for spot in spots:
        (ours,), (theirs,) = spot.delta.before, spot.delta.after
        old.append(pairing.before.slot_partners[spot.before.target(ours)] if ours.holes else ours.key)
        new.append(spot.after.target(theirs) if theirs.holes else theirs.key)
    return old == new[::-1]


def _merged(groups: Groups, new_key: Callable[[Key, list[Edit]], Key]) -> Groups:
    """It takes over their lists."""
    merged: Groups = defaultdict(list)
    for key, edits in groups.items():
        if (earlier := merged.setdefault(new_key(key, edits), edits)) is not edits:
            earlier += edits
    return merged


def _is_a_family(members: list[list[Edit]]) -> bool:
    """Not if most places have one change: a place that differs from those stands alone."""
    if all(edit.reason == "attribute-changed" and not edit.delta.after for edits in members for edit in edits):
        return len(members) > 1  # what an attribute said before it was removed tells no place from another
    sizes = list(map(len, members))
    return len(members) >= _SMALLEST_FAMILY and 2 * max(sizes) <= sum(sizes)


def _with_uses(groups: Groups) -> Groups:
    """Uses that turned to another definition join the definitions that changed in the same way."""
    known = {_content(edits[0].delta): key for key, edits in groups.items() if edits[0].definition}
    return _merged(
        groups, lambda key, _: known[key[1]] if key[0] == _DEFINITION and known.keys() >= set(key[1:]) else key
    )


def _with_sizes(groups: Groups) -> Groups:
    """A size that changed in types is the same change in attributes, constants and loop bounds."""
    numbers = {key: _numbers(edits[0].delta) for key, edits in groups.items() if key[0] == _CONTENT}
    sizes = {numbers[key]: key for key in reversed(numbers) if numbers[key] and groups[key][0].reason == "type-changed"}
    return _merged(groups, lambda key, _: sizes.get(numbers.get(key), key))


def _with_types(groups: Groups) -> Groups:
    """A constant that has its old value in a new type goes with that type."""
    of_types = {key: edits for key, edits in groups.items() if key[0] == _CONTENT and edits[0].reason == "type-changed"}
    constants = [key for key, (edit, *_) in of_types.items() if _is_a_constant(edit.delta)]
    if not constants:
        return groups
    key_of_row = {
        edit.after: key for key, edits in of_types.items() if not _is_a_constant(edits[0].delta) for edit in edits
    }
    for key in constants:
        for edit in groups.pop(key):
            groups.setdefault(key_of_row.get(edit.after, key), []).append(edit)
    return groups


def _in_the_same_places(groups: Groups) -> Groups:
    """Changes with one reason that were made in just the same statements, or definitions, are one."""
    first_keys: dict[Hashable, Key] = {}

    def first_key(key: Key, edits: list[Edit]) -> Key:
        places = tuple(each_once([edit.place for edit in edits]))
        return first_keys.setdefault((edits[0].reason, key[0] == ROUNDED, places), key)

    return _merged(groups, first_key)


def _content(delta: Delta) -> Hashable:
    items = changed_items(delta)
    return (delta.after[0].label, *map(tuple, items)) if items else written_keys(delta)


def _kinds(delta: Delta) -> Hashable:
    return tuple(tuple({node.kind: None for node in side if node.key != ","}) for side in (delta.before, delta.after))


def _numbers(delta: Delta) -> tuple[int, int] | None:
    """The old and the new one, if each side is an integer or a dimension."""
    if len(delta.before) != 1 or len(delta.after) != 1:
        return None
    old, new = _number(delta.before[0]), _number(delta.after[0])
    return None if old is None or new is None else (old, new)


def _number(node: Node) -> int | None:
    found = re.fullmatch(r"(-?\d{1,18})x?", node.key) if node.kind in (CONSTANT, DIMENSION) else None
    return int(found[1]) if found else None


def _is_a_constant(delta: Delta) -> bool:
    return len(delta.after) == 1 and delta.after[0].constant is not None and not _numbers(delta)


def _was_rounded(delta: Delta) -> bool:
    if len(delta.before) != 1 or len(delta.after) != 1:
        return False
    old, new = delta.before[0].constant, delta.after[0].constant
    if not old or not new or old.element_type == new.element_type:
        return False
    from irgitdiff.constants.conversion import has_same_values, was_rounded

    return was_rounded(old, new) and not has_same_values(old, new)

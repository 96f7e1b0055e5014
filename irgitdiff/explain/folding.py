"""Says which edits are one change made at many places: those with the same content, wherever they are."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Hashable, Iterable, Sequence

from irgitdiff.check.differences import Edit
from irgitdiff.check.nodes import Delta
from irgitdiff.check.reasons import DEBUG_INFO_CHANGED
from irgitdiff.explain.spots import Spot, is_numbered, is_one_value
from irgitdiff.explain.wording import changed_items
from irgitdiff.ir.node import CONSTANT, DIMENSION, Node
from irgitdiff.ir.pairing import UNPAIRED, Pairing

Groups = dict[Hashable, list[Edit]]

ROUNDED = "rounded"
FAMILY = "family"

_PRECEDENCE = ["op-changed", "successor-changed", "operand-changed"]
"""A new op, or other operands, explain all else that changed in the statement."""
_SMALLEST_FAMILY = 5
"""Changes that differ only in their numbers. Fewer are each worth a look."""


class Folder:
    def __init__(self, pairing: Pairing) -> None:
        self._pairing, self._before, self._after = pairing, pairing.before.document, pairing.after.document
        self._families: dict[Hashable, Hashable] = {}
        """By key, what it has in common with keys that differ in their numbers."""

    def groups(self, rows: Iterable[list[Edit]]) -> Groups:
        """Given the edits of each row, and of each definition."""
        groups: Groups = defaultdict(list)
        known: dict[Hashable, list[Hashable]] = {}
        for edits in rows:
            look = tuple([edit.delta for edit in edits])
            if (keys := known.get(look)) is None:
                keys = self._keys_of_row(edits)
                if not any(map(is_one_value, look)):
                    known[look] = keys
            for key, edit in zip(keys, edits, strict=True):
                groups[key].append(edit)
        return _in_the_same_places(self._in_families(self._with_exchanges(_with_sizes(_with_uses(groups)))))

    def _keys_of_row(self, edits: list[Edit]) -> list[Hashable]:
        name = self._after.shapes[edits[0].after].name
        if not self._is_one_change(edits):
            return [self._key(edit, name) for edit in edits]
        if edits[0].reason == "definition-changed" or edits[0].reason == "text-changed":
            return [(edits[0].reason, edits[0].after)] * len(edits)
        key = name, self._before.shapes[edits[0].before].name, *[self._key(edit, name) for edit in edits]
        self._families[key] = key[:2], *[(edit.reason, _outline(edit.delta)) for edit in edits]
        return [key] * len(edits)

    def _is_one_change(self, edits: list[Edit]) -> bool:
        if edits[0].definition:
            return False
        if edits[0].reason in ("definition-changed", "text-changed") or is_swap(self._pairing, edits):
            return True
        return any(
            edit.reason == "op-changed" or (edit.reason in _PRECEDENCE and not is_one_value(edit.delta))
            for edit in edits
        )

    def _key(self, edit: Edit, name: str) -> Hashable:
        reason, delta = edit.reason, edit.delta
        if reason == DEBUG_INFO_CHANGED:
            return reason
        if is_one_value(delta):
            return ("value", *Spot(self._pairing, edit).targets())
        if _was_rounded(delta):
            return ROUNDED
        key, labels = _content(delta), tuple(node.label for node, _ in delta.trail if node.label)
        if reason == "constant-changed" and not edit.definition:
            key = key, name
            if (numbers := _numbers(delta)) and all(node.kind == CONSTANT for node in delta.after):
                self._families[key] = name, numbers[1] - numbers[0]  # as when all later ones were renumbered
        elif reason != "type-changed":
            outermost = next((pair for pair in delta.trail if pair[0].label), None)
            if outermost and not (edit.definition or delta.inner or _numbers(delta)):
                key = outermost[0].key, outermost[1].key  # the elements of one attribute change together
            elif not delta.inner:
                key = key, labels
            if label := labels or [node.label for node in (*delta.before, *delta.after) if node.label][:1]:
                self._families[key] = *label, bool(delta.before), bool(delta.after)
        return key

    def _with_exchanges(self, groups: Groups) -> Groups:
        """Two values that took each other's place are one change, and so is the same rewiring in each layer."""
        partners = self._pairing.before.slot_partners
        merged: Groups = defaultdict(list)
        for key, edits in groups.items():
            if isinstance(key, tuple) and key[0] == "value" and (old := partners[key[1]]) != UNPAIRED:
                key = "values", *sorted((old, key[2]))
            merged[key] += edits
        folded: Groups = defaultdict(list)
        for key, edits in merged.items():
            if isinstance(key, tuple) and key[0] == "values":
                users = [(self._after.shapes[edit.after].text.strip(), edit.delta.after[0].holes) for edit in edits]
                key = key[2] - key[1], *map(self._origin, key[1:]), *users
            elif isinstance(key, tuple) and len(key) > 2 and _names_values(key[2:]) and is_swap(self._pairing, edits):
                key = "swapped", key[0], *(part for part in key[2:] if not _names_values([part]))
            folded[key] += edits
        return folded

    def _origin(self, target: int) -> Hashable:
        after = self._after
        if target >= len(after.names) or (
            (row := after.row_of(target)) in after.symbols and target == after.first_slots[row]
        ):
            return target
        return after.shapes[row].name

    def _in_families(self, groups: Groups) -> Groups:
        """Many changes of one outline are one, unless most are the same: a place that differs then stands alone."""
        members: dict[Hashable, list[Hashable]] = defaultdict(list)
        for key in groups:
            if key in self._families:
                members[self._families[key]].append(key)
        merged: Groups = defaultdict(list)
        family_of = {
            key: (FAMILY, family)
            for family, keys in members.items()
            if _is_a_family([groups[key] for key in keys])
            for key in keys
        }
        for key, edits in groups.items():
            merged[family_of.get(key, key)] += edits
        return merged


def _names_values(keys: Sequence[Hashable]) -> bool:
    return any(isinstance(key, tuple) and key[0] == "value" for key in keys)


def _is_a_family(members: list[list[Edit]]) -> bool:
    if len(members) < 2:
        return False
    if all(not edit.delta.after and edit.reason == "attribute-changed" for edits in members for edit in edits):
        return True  # what an attribute said before it was removed tells no place from another
    sizes = list(map(len, members))
    return len(members) >= _SMALLEST_FAMILY and 2 * max(sizes) <= sum(sizes)


def is_swap(pairing: Pairing, edits: list[Edit]) -> bool:
    """For the edits of one statement."""
    values = [edit for edit in edits if edit.after == edits[0].after and is_one_value(edit.delta)]
    if len(values) != 2:
        return False
    (first, new_first), (second, new_second) = (Spot(pairing, edit).targets() for edit in values)
    return (pairing.before.slot_partners[first], pairing.before.slot_partners[second]) == (new_second, new_first)


def _content(delta: Delta) -> Hashable:
    """A use that turned to another numbered definition goes by what that has anew, as a changed definition does."""
    definition = delta.after[0].definition if delta.inner else None
    if definition and is_numbered(definition):
        return "within", *[_own_content(inner) for inner in delta.inner]
    return _own_content(delta)


def _own_content(delta: Delta) -> Hashable:
    if items := changed_items(delta):
        return delta.after[0].label, *map(tuple, items)
    return tuple(tuple([node.key for node in side if node.key != ","]) for side in (delta.before, delta.after))


def _outline(delta: Delta) -> Hashable:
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


def _was_rounded(delta: Delta) -> bool:
    if len(delta.before) != 1 or len(delta.after) != 1:
        return False
    old, new = delta.before[0].constant, delta.after[0].constant
    if not old or not new or old.element_type == new.element_type:
        return False
    from irgitdiff.constants.conversion import has_same_values, was_rounded

    return was_rounded(old, new) and not has_same_values(old, new)


def _with_uses(groups: Groups) -> Groups:
    """Uses that turned to another definition join the definitions that changed in the same way."""
    of_definitions = {_own_content(edits[0].delta): key for key, edits in groups.items() if edits[0].definition}
    merged: Groups = defaultdict(list)
    for key, edits in groups.items():
        if isinstance(key, tuple) and key[0] == "within" and all(content in of_definitions for content in key[1:]):
            key = of_definitions[key[1]]
        merged[key] += edits
    return merged


def _with_sizes(groups: Groups) -> Groups:
    """A size that changed in types is the same change in attributes, constants and loop bounds. And a constant that
    only has a new type goes with that type."""
    sizes = {
        _numbers(edits[0].delta): key
        for key, edits in reversed(groups.items())
        if edits[0].reason == "type-changed" and _is_uniform(edits)
    }
    types = (
        {edit.after: key for key, edits in groups.items() if _is_of_types(edits) for edit in edits}
        if any(map(_is_retyped_constant, groups.values()))
        else {}
    )
    merged: Groups = defaultdict(list)
    for key, edits in groups.items():
        if (numbers := _numbers(edits[0].delta)) in sizes and numbers and _is_uniform(edits):
            merged[sizes[numbers]] += edits
        elif _is_retyped_constant(edits):
            for edit in edits:
                merged[types.get(edit.after, key)].append(edit)
        else:
            merged[key] += edits
    return merged


def _is_uniform(edits: list[Edit]) -> bool:
    """As against all the edits of a statement, which share its key."""
    return len(edits) == 1 or len({_own_content(delta) for delta in {edit.delta for edit in edits}}) == 1


def _is_retyped_constant(edits: list[Edit]) -> bool:
    delta = edits[0].delta
    return (
        edits[0].reason == "type-changed"
        and len(delta.after) == 1
        and delta.after[0].constant is not None
        and not _numbers(delta)
    )


def _is_of_types(edits: list[Edit]) -> bool:
    return edits[0].reason == "type-changed" and not _is_retyped_constant(edits)


def _in_the_same_places(groups: Groups) -> Groups:
    """Changes with one reason that were made in just the same statements, or definitions, are one."""
    first_keys: dict[Hashable, Hashable] = {}
    merged: Groups = defaultdict(list)
    for key, edits in groups.items():
        places = edits[0].reason, frozenset([edit.definition or edit.after for edit in edits])
        merged[first_keys.setdefault(places, key)] += edits
    return merged

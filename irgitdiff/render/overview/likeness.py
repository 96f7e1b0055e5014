"""Tells which files changed alike, by the content of their differences. In doubt a file is like no other."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Sequence
from functools import cached_property

from irgitdiff.check.differences import (
    Addition,
    AsideHunk,
    Difference,
    Edit,
    Elision,
    FixedName,
    Move,
    Removal,
    Renaming,
    TextHunk,
    UnusedDefinitions,
)
from irgitdiff.check.text import lines_of
from irgitdiff.ir.document import DEFINES
from irgitdiff.ir.node import Node, digest
from irgitdiff.ir.pairing import UNPAIRED, Pairing, Side
from irgitdiff.render.overview.stat import parts_of
from irgitdiff.result import Comparison

_MOST_SHAPES = 300
"""Of added and removed rows, each of which must be parsed. A change with more is no mechanical rewrite."""
_ALIKE_IN_ANY_OP = ("type-changed", "definition-changed", "symbol-renamed")

Kinds = frozenset[tuple[str, str]]


class Likeness:
    """Two digests, which mean the same in any process."""

    __slots__ = ("changes", "extent")

    def __init__(self, changes: str, extent: str) -> None:
        self.changes = changes
        """Of which changes the file has."""
        self.extent = extent
        """Of how often it has each, and between which ops."""


class _UniqueError(Exception):
    """The content of a difference is not known."""


def kinds_of_change(comparison: Comparison) -> Kinds:
    """Reasons with the names of ops. They take no parsing, and files that changed alike have the same."""
    kinds = set()
    for pairing, graded in _graded_differences(comparison).items():
        if pairing:
            old, new = pairing.before.document.shapes, pairing.after.document.shapes
            kinds |= {
                (one.reason, (new[one.after] if type(one) is Addition else old[one.before]).name)
                for _, one in graded
                if type(one) in (Addition, Removal, Edit) and one.reason not in _ALIKE_IN_ANY_OP
            }
    return frozenset(kinds)


def _graded_differences(comparison: Comparison) -> dict[Pairing | None, list[tuple[str, Difference]]]:
    by_pairing: dict[Pairing | None, list[tuple[str, Difference]]] = defaultdict(list)
    for mismatch in comparison.mismatches:
        for part in parts_of(mismatch):
            by_pairing[part.pairing or comparison.pairing] += [(mismatch.severity, one) for one in part.differences]
    return by_pairing


def likeness_of(comparison: Comparison, notices: Sequence[str]) -> Likeness | None:
    tally: Counter[tuple[Hashable, Hashable]] = Counter()
    try:
        for pairing, graded in _graded_differences(comparison).items():
            content = _Content(pairing, [one for _, one in graded]) if pairing else _TextContent(comparison)
            # The same line under another check prefix is another change.
            kind = getattr(pairing.after.document, "prefix", "") if pairing else ""
            tally.update(((kind, level, one.reason, content.of(one)), content.around(one)) for level, one in graded)
    except _UniqueError:
        return None
    # With nothing to show, what was excused is all that a file's report says.
    frame = comparison.language, notices, [] if tally else sorted(noun for noun, n in comparison.ignored.items() if n)
    return Likeness(_digest([frame, *{change for change, _ in tally}]), _digest(tally.items()))


def _digest(items: Iterable[object]) -> str:
    return digest("\n".join(sorted(map(ascii, items))).encode())


class _TextContent:
    def __init__(self, comparison: Comparison) -> None:
        self._comparison = comparison

    @cached_property
    def _lines(self) -> list[list[str]]:
        return [lines_of(self._comparison.before), lines_of(self._comparison.after)]

    def of(self, one: Difference) -> Hashable:
        if not isinstance(one, TextHunk):
            raise _UniqueError
        return tuple(tuple(lines[hunk.start : hunk.stop]) for lines, hunk in zip(self._lines, one.sides, strict=True))

    def around(self, one: Difference) -> Hashable:
        return None


class _Content:
    """What a difference is, apart from its place and from the names of values."""

    def __init__(self, pairing: Pairing, differences: Sequence[Difference]) -> None:
        self._before, self._after = pairing.before, pairing.after
        self._old, self._new = pairing.before.document, pairing.after.document
        self._differences = differences
        unpaired = {self._old.shapes[one.before] for one in differences if isinstance(one, Removal | Move)}
        unpaired |= {self._new.shapes[one.after] for one in differences if isinstance(one, Addition)}
        if len(unpaired) > _MOST_SHAPES:
            raise _UniqueError

    def of(self, one: Difference) -> Hashable:
        old, new = self._old, self._new
        if isinstance(one, Edit):
            return self._of_edit(one)
        if isinstance(one, Removal):
            return "removed", self._nodes(self._before, one.before, [old.row_parts(one.before)])
        if isinstance(one, Addition):
            return "added", self._nodes(self._after, one.after, [new.row_parts(one.after)])
        if isinstance(one, Move):
            return "moved", old.row_parts(one.before).key, self.around(one)
        if isinstance(one, Renaming):
            return old.symbols[one.before].name, new.symbols[one.after].name
        if isinstance(one, FixedName):
            return old.target_name(one.slot), new.target_name(self._before.slot_partners[one.slot])
        if isinstance(one, AsideHunk):
            return tuple(tuple(aside.key for aside in asides) for asides in one.sides)
        if isinstance(one, UnusedDefinitions):
            sides = zip((old, new), one.sides, strict=True)
            return tuple(tuple(side.definition_parts(each).key for each in unused) for side, unused in sides)
        if isinstance(one, Elision):
            return None
        raise _UniqueError

    def around(self, one: Difference) -> Hashable:
        """The ops between which a statement came, went or moved."""
        if not isinstance(one, Addition | Removal | Move):
            return None
        return tuple(
            tuple(shape.name for shape in document.shapes[max(row - 1, 0) : row + 2])
            for document, row in ((self._old, one.before), (self._new, one.after))
            if row != UNPAIRED
        )

    def _of_edit(self, edit: Edit) -> Hashable:
        delta = edit.delta
        ours, theirs = (
            self._nodes(self._before, edit.before, delta.before),
            self._nodes(self._after, edit.after, delta.after),
        )
        if ours == theirs:  # they differ in what no key tells, such as which `distinct` node they mean
            raise _UniqueError
        if edit.reason in _ALIKE_IN_ANY_OP:
            return ours, theirs
        labels = tuple(outer.label for outer, _ in delta.trail if outer.label)
        return self._old.shapes[edit.before].name, labels, ours, theirs

    def _nodes(self, side: Side, row: int, nodes: Sequence[Node]) -> Hashable:
        first = side.document.first_slots[row]
        return tuple((node.key, *(self._value(side, row, first + hole) for hole in node.holes)) for node in nodes)

    def _value(self, side: Side, row: int, slot: int) -> Hashable:
        """A value goes by its part in the change, if it has one, and else by what defines it."""
        document = side.document
        target = document.targets[slot]
        if target >= len(document.names):
            return document.target_name(target)
        source = document.row_of(target)
        if source in document.symbols and document.roles[target] == DEFINES:
            return document.symbols[source].name
        if target == slot:
            return None
        partner = side.slot_partners[target]
        if side is self._after and partner in self._parts_played:
            return tuple(sorted(self._parts_played[partner]))
        if side is self._before and partner != UNPAIRED:
            return slot - document.first_slots[row]
        return (
            document.shapes[source].name,
            document.flow.position_among_peers(target)[0],
            self._distance(side, source, row),
        )

    def _distance(self, side: Side, source: int, row: int) -> int:
        """A parameter is known by the like statements in between, and a new value by its place in the new run."""
        shapes = side.document.shapes
        if shapes[source].opens and source in (around := list(side.document.ancestors(row))):
            return sum(shapes[inner].name == shapes[source].name for inner in around[: around.index(source)])
        if side.partners[source] == UNPAIRED != side.partners[row]:
            gaps = range(min(source, _MOST_SHAPES))
            return next((gap for gap in gaps if side.partners[source - gap - 1] != UNPAIRED), row - source)
        return row - source

    @cached_property
    def _parts_played(self) -> dict[int, set[tuple[str, int]]]:
        """The old side's values that a removed statement or a changed operand read, each with how."""
        old = self._old
        parts = defaultdict(set)
        for one in self._differences:
            slots: Iterable[int] = old.slots(one.before) if isinstance(one, Removal) else ()
            if isinstance(one, Edit):
                slots = [old.first_slots[one.before] + hole for node in one.delta.before for hole in node.holes]
            for slot in slots:
                parts[old.targets[slot]].add((old.shapes[one.before].name, slot - old.first_slots[one.before]))
        return parts

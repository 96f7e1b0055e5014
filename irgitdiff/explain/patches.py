"""Finds what came and went together: the statements, and the operands that were rewired for them."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Mapping
from itertools import compress, pairwise
from operator import attrgetter

from irgitdiff.check.differences import Addition, Difference, Edit, Move, Removal
from irgitdiff.explain.literals import Literals
from irgitdiff.ir.document import BLOCK, TEXT, Document
from irgitdiff.ir.node import PUNCTUATION, Node
from irgitdiff.ir.pairing import UNPAIRED, Pairing, Side
from irgitdiff.support.bulk import column, stretches

_LONG_HUNK = 3
"""Rows. A shorter one is an edit that stands by itself, whatever happens near it."""
_ISLAND = 2
"""Rows that stayed. So few between two long hunks are part of one rewritten region."""
_SIGNATURES = ("function_type", "arg_attrs", "entry_computation_layout")
"""Attributes that have an item for each parameter."""

ByRow = list[Difference | None]
"""For each row of a side, and for its end: its addition or removal. A dict of many would be larger."""


class Patch:
    """One change of one function, though its statements need not stand together."""

    __slots__ = ("added", "edits", "moves", "new_rows", "old_rows", "parameters", "removed")

    def __init__(self) -> None:
        self.removed: list[Difference] = []
        self.added: list[Difference] = []
        self.old_rows: list[int] = []
        self.new_rows: list[int] = []
        """Of those, in order."""
        self.edits: list[Edit] = []
        self.moves: list[Move] = []
        self.parameters = 0
        """How many came or went that only its statements use."""


def by_row(side: Side, differences: Iterable[Addition | Removal]) -> ByRow:
    found: ByRow = [None] * (len(side.partners) + 1)
    for one in differences:
        found[one.after if type(one) is Addition else one.before] = one
    return found


class _Hunk:
    """Consecutive rows that only one side has."""

    __slots__ = ("differences", "leader", "rows")

    def __init__(self, rows: range, differences: list[Difference]) -> None:
        self.rows, self.differences = rows, differences
        self.leader: _Hunk | None = None

    def root(self) -> _Hunk:
        hunk = self
        while leader := hunk.leader:
            hunk.leader = hunk = leader.leader or leader
        return hunk

    def join(self, other: _Hunk | None) -> None:
        if other and (root := other.root()) is not (own := self.root()):
            root.leader = own


class _Hunks:
    def __init__(self, document: Document, unpaired: ByRow) -> None:
        self.document = document
        self.all: list[_Hunk] = []
        self.of_row: list[_Hunk | None] = [None] * (len(document.shapes) + 1)
        """The last stands for what is outside the rows, at either end."""
        self.literals = Literals(document)
        runs = stretches(compress(range(len(unpaired)), unpaired))
        pools = (rows for rows in runs if all(row in self.literals for row in rows))
        in_pools = {row for rows in pools for row in rows}
        pooled = self._first_users(in_pools, unpaired)
        for run in stretches(row for rows in runs for row in rows if row not in pooled):
            differences = list(filter(None, column(unpaired, run)))
            # Constants that stand together, as at the top of a function, belong to their users and not to each other.
            borders = [
                index
                for index, (previous, one) in enumerate(pairwise(differences), 1)
                if previous.reason != one.reason or (run[index] in in_pools and document.flow.uses_of(run[index]))
            ]
            for start, end in pairwise([0, *borders, len(run)]):
                self.all.append(hunk := _Hunk(run[start:end], differences[start:end]))
                self.of_row[hunk.rows.start : hunk.rows.stop] = [hunk] * len(hunk.rows)
        self._of_pooled = {row: holder for row, user in pooled.items() if (holder := self.of_row[user])}
        for row, hunk in self._of_pooled.items():
            hunk.differences += filter(None, [unpaired[row]])

    def _first_users(self, in_pools: set[int], unpaired: ByRow) -> dict[int, int]:
        """For those of some constants that an unpaired statement uses, the first that does."""
        first_users: dict[int, int] = {}
        for row in sorted(in_pools, reverse=True):
            users = (first_users.get(user, user) for user in map(self.document.row_of, self.document.flow.uses_of(row)))
            if own := [user for user in users if unpaired[user] and user not in in_pools]:
                first_users[row] = min(own)
        return first_users

    def _is_shared_literal(self, target: int) -> bool:
        """Whether a constant has its hunk already. What else uses it need have nothing to do with that."""
        row = self.document.row_of(target)
        if not (hunk := self.of_row[row]):
            return True
        users = map(self.document.row_of, self.document.flow.uses(target))
        return row in self.literals and any(user in hunk.rows and self._is_at_work(user, hunk) for user in users)

    def _is_at_work(self, row: int, hunk: _Hunk) -> bool:
        users = map(self.document.row_of, self.document.flow.uses_of(row))
        return row not in self.literals or any(user in hunk.rows and user != row for user in users)

    def _slots(self, hunk: _Hunk) -> range:
        return range(self.document.first_slots[hunk.rows.start], self.document.first_slots[hunk.rows.stop])

    def defining(self, target: int) -> _Hunk | None:
        row = self.document.row_of(target)
        return self.of_row[row] or self._of_pooled.get(row)

    def join_related(self) -> None:
        """Those that use each other's values, hold each other, or stand close in a rewritten region."""
        document = self.document
        for hunk in self.all if len(self.all) > 1 else ():
            slots = self._slots(hunk)
            for target in set(document.targets[slots.start : slots.stop]).difference(slots):
                if not self._is_shared_literal(target):
                    hunk.join(self.defining(target))
            hunk.join(self.of_row[document.parents[hunk.rows.start]])
        for first, second in pairwise(self.all):
            between = range(first.rows.stop, second.rows.start)
            is_dense = len(between) <= _ISLAND and min(len(first.rows), len(second.rows)) >= _LONG_HUNK
            if is_dense and document.symbols.keys().isdisjoint(between):
                first.join(second)

    def named_in(self, row: int, nodes: Iterable[Node]) -> list[_Hunk]:
        first, targets = self.document.first_slots[row], self.document.targets
        return [hunk for node in nodes for hole in node.holes if (hunk := self.defining(targets[first + hole]))]

    def only_user(self, row: int, holes: list[int]) -> _Hunk | None:
        """The hunk, with those joined to it, that alone uses some parameters of a function."""
        document = self.document
        slots = [document.first_slots[row] + hole for hole in holes]
        if _function_of_parameters(document, row) is None or any(document.targets[slot] != slot for slot in slots):
            return None
        users = [self.of_row[document.row_of(use)] for slot in slots for use in document.flow.uses(slot)]
        roots = {hunk and hunk.root() for hunk in users}
        return roots.pop() if len(roots) == 1 else None

    def long_one_beside(self, row: int) -> _Hunk | None:
        beside = (self.of_row[row - 1], self.of_row[self.document.end_of(row)])
        return next((hunk for hunk in beside if hunk and len(hunk.rows) >= _LONG_HUNK), None)


class Patches:
    def __init__(self, pairing: Pairing, removed: ByRow, added: ByRow) -> None:
        self._pairing = pairing
        self._old, self._new = _Hunks(pairing.before.document, removed), _Hunks(pairing.after.document, added)
        self._edits: list[tuple[_Hunk, Edit]] = []
        self._moves: list[tuple[_Hunk, Move]] = []
        self._parameters: list[tuple[_Hunk, int, Edit]] = []
        self._old.join_related()
        self._new.join_related()
        self._join_replacements()

    def _join_replacements(self) -> None:
        """What was removed, and what was added between the same two rows."""
        partners, shapes = self._pairing.before.partners, (self._old.document.shapes, self._new.document.shapes)
        for hunk in self._old.all if self._new.all else ():
            start, end = hunk.rows.start, hunk.rows.stop
            following = partners[end] if end < len(partners) else len(shapes[1])
            preceding = partners[start - 1] if start else -1
            for row in (preceding + 1 if preceding != UNPAIRED or not start else UNPAIRED, following - 1):
                other = self._new.of_row[row] if row >= 0 else None
                if other and (shapes[0][start].kind == TEXT) == (shapes[1][row].kind == TEXT):
                    hunk.join(other)

    def take_edits(self, edits: Iterable[Edit]) -> list[Edit]:
        """Returns those that follow from no patch."""
        others = [edit for edit in edits if edit.renaming or not self._take_edit(edit)]
        return [edit for edit in others if not self._take_signature(edit)] if self._parameters else others

    def _take_signature(self, edit: Edit) -> bool:
        """Whether it only repeats, apart from a function's parameters, that some of those came or went."""
        delta, after = edit.delta, self._new.document
        nodes = [node for node in (*delta.before, *delta.after) if node.kind != PUNCTUATION]
        if edit.definition or (delta.before and delta.after) or any(node.holes for node in nodes):
            return False
        if not any(outer.label in _SIGNATURES for outer, _ in delta.trail):
            return False
        near = [
            (hunk, count)
            for hunk, count, own in self._parameters
            if bool(own.delta.after) == bool(delta.after)
            and (edit.after not in after.closers or _function_of_parameters(after, own.after) == edit.after)
        ]
        if len({hunk.root() for hunk, _ in near}) != 1 or sum(count for _, count in near) != len(nodes):
            return False
        self._edits.append((near[0][0], edit))
        return True

    def _take_edit(self, edit: Edit) -> bool:
        """Whether it follows from a patch, as it names a value or a block that came or went."""
        if edit.definition or not (self._old.all or self._new.all):
            return False
        hunks = self._old.named_in(edit.before, edit.delta.before) + self._new.named_in(edit.after, edit.delta.after)
        if not hunks and not (edit.delta.before and edit.delta.after):
            side, row, nodes = (
                (self._new, edit.after, edit.delta.after)
                if edit.delta.after
                else (self._old, edit.before, edit.delta.before)
            )
            holes = [hole for node in nodes for hole in node.holes]
            if hunk := side.only_user(row, holes):
                hunks = [hunk]
                self._parameters.append((hunk, len(holes), edit))
        for hunk in hunks[1:]:
            hunk.join(hunks[0])
        if hunks:
            self._edits.append((hunks[0], edit))
        return bool(hunks)

    def take_moves(self, run: list[Move]) -> bool:
        """Whether statements that moved together stood in a rewritten region, or now do."""
        ends = run[0], run[-1]
        beside = (self._new.long_one_beside(move.after) or self._old.long_one_beside(move.before) for move in ends)
        if hunk := next(filter(None, beside), None):
            self._moves += [(hunk, move) for move in run]
        return hunk is not None

    def patches(self) -> list[Patch]:
        by_root: dict[_Hunk, Patch] = {}
        for hunks in (self._new, self._old):
            for hunk in hunks.all:
                patch = by_root.get(root := hunk.root()) or by_root.setdefault(root, Patch())
                (patch.added if hunks is self._new else patch.removed).extend(hunk.differences)
        for hunk, edit in self._edits:
            by_root[hunk.root()].edits.append(edit)
        for hunk, move in self._moves:
            by_root[hunk.root()].moves.append(move)
        for hunk, count, _ in self._parameters:
            by_root[hunk.root()].parameters += count
        for patch in by_root.values():
            patch.removed.sort(key=attrgetter("before"))
            patch.added.sort(key=attrgetter("after"))
            patch.old_rows, patch.new_rows = [one.before for one in patch.removed], [one.after for one in patch.added]
        return list(by_root.values())


def _function_of_parameters(document: Document, row: int) -> int | None:
    """For a function's header, or in generic syntax the label of its first block."""
    if row in document.symbols:
        return row
    return row - 1 if document.shapes[row].kind == BLOCK and row - 1 in document.symbols else None


def ties(pairing: Pairing, patch: Patch, literals: Mapping[Side, Literals]) -> Hashable:
    """How a patch's statements use each other and the values around them, and how it rewired others."""
    numbers: dict[Hashable, int] = {}
    old, new = pairing.before.document, pairing.after.document
    # A value that the patch only passes on is its place, even if it is a constant.
    replaced = {
        *(
            pairing.before.slot_partners[old.targets[old.first_slots[edit.before] + hole]]
            for edit in patch.edits
            for node in edit.delta.before
            for hole in node.holes
        ),
        *(
            new.targets[new.first_slots[edit.after] + hole]
            for edit in patch.edits
            for node in edit.delta.after
            for hole in node.holes
        ),
    }

    def number(side: Side, target: int) -> Hashable:
        document = side.document
        if document.flow.is_symbol(target):
            return document.target_name(target)
        partner = side.slot_partners[target] if side is pairing.before else target
        row, known = document.row_of(target), literals[side]
        if row in known and side.slot_partners[target] == UNPAIRED:
            return known.value(row)
        if row in known and partner not in replaced and known.is_one_number(row):
            return known.value(row)
        return numbers.setdefault(~target if partner == UNPAIRED else partner, len(numbers))

    def numbered(side: Side, row: int, holes: Iterable[int]) -> tuple[Hashable, ...]:
        first, targets = side.document.first_slots[row], side.document.targets
        return tuple([number(side, targets[first + hole]) for hole in holes])

    own = [
        numbered(side, row, range(len(side.document.slots(row))))
        for side, rows in ((pairing.before, patch.old_rows), (pairing.after, patch.new_rows))
        for row in literals[side].apart_from_them(rows)
    ]
    turned = frozenset(
        tuple(
            numbered(side, row, [hole for node in nodes for hole in node.holes])
            for side, row, nodes in (
                (pairing.before, edit.before, edit.delta.before),
                (pairing.after, edit.after, edit.delta.after),
            )
        )
        for edit in patch.edits
    )
    return tuple(own), turned

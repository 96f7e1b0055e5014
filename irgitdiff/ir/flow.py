"""How values and control flow through a document: uses, symbols, blocks and effects, all worked out lazily."""

from __future__ import annotations

from array import array
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterator, MutableSequence, Sequence
from functools import cached_property, lru_cache
from itertools import compress, pairwise, starmap

from irgitdiff.ir.document import BLOCK, DEFINES, SKIPPED, Document, bare_name
from irgitdiff.ir.stems import stem
from irgitdiff.support.bulk import column

TYPE_CHECKING = False
if TYPE_CHECKING:
    from irgitdiff.ir.blocks import Block

_NONE = -1
_REGIONS_KEPT = 128  # they are asked about in the order of the file, and nest less deeply


class Flow:
    def __init__(self, document: Document) -> None:
        self._document = document
        self._listed_scopes: set[range | None] = set()
        self.blocks = lru_cache(_REGIONS_KEPT)(self._blocks_of)
        """Given the row that opens a region, or -1 for the file: its blocks by first row, in written order."""
        self._block_bounds = lru_cache(_REGIONS_KEPT)(self._bounds_of)
        self._peers: dict[tuple[int, bool], list[int]] = {}
        self.unread_callees: set[int] = set()
        """The skipped functions whose effects were asked about."""

    def uses(self, target: int) -> Iterator[int]:
        """The other slots that refer to a slot or a free name. They are listed a function at a time."""
        starts, ends = self._function_slots
        index = bisect_right(starts, target) - 1
        scope = range(starts[index], ends[index]) if index >= 0 and target < ends[index] else None
        (first, following), targets = self._use_chains, self._document.targets
        if scope not in self._listed_scopes:
            self._listed_scopes.add(scope)
            for user in reversed(scope or self._users_of_outer_names()):
                if user != (used := targets[user]) and (not scope or used in scope):
                    following[user], first[used] = first[used], user
        use = first[target]
        while use != _NONE:
            yield use
            use = following[use]

    def uses_of(self, row: int) -> list[int]:
        """The slots that use what a row defines."""
        return [use for slot in self._document.defined_by(row) for use in self.uses(slot)]

    def is_symbol(self, target: int) -> bool:
        """Whether a target is a free name or a private symbol, and not a value of some function."""
        document = self._document
        symbol = document.symbols.get(row := document.row_of(target))
        return target >= len(document.names) or bool(
            symbol and symbol.is_renameable and target == document.first_slots[row]
        )

    def operands(self, row: int) -> list[int]:
        """The targets of a row's uses."""
        start, end = self._document.first_slots[row : row + 2]
        return [target for slot, target in enumerate(self._document.targets[start:end], start) if target != slot]

    def position_among_peers(self, slot: int) -> tuple[int, int]:
        """A result's number among its row's results, or a parameter's among its parameters; and how many there are."""
        document = self._document
        row = document.row_of(slot)
        key = row, document.roles[slot] == DEFINES
        if key not in self._peers:
            self._peers[key] = [one for one in document.defined_by(row) if (document.roles[one] == DEFINES) == key[1]]
        return bisect_left(self._peers[key], slot), len(self._peers[key])

    @cached_property
    def _use_chains(self) -> tuple[MutableSequence[int], MutableSequence[int]]:
        """By slot: its first use, and the next use of its target."""
        length = len(self._document.names) + len(self._document.free_names)
        return array("i", [_NONE]) * length, array("i", [_NONE]) * length

    def _users_of_outer_names(self) -> Sequence[int]:
        targets = self._document.targets
        is_outer = bytearray([True]) * len(self._use_chains[0])
        for start, end in zip(*self._function_slots, strict=True):
            is_outer[start:end] = bytes(end - start)
        return array("I", compress(range(len(targets)), map(is_outer.__getitem__, targets)))

    @cached_property
    def _function_slots(self) -> tuple[list[int], list[int]]:
        """Where the local names of each outermost function start and end."""
        document = self._document
        starts: list[int] = []
        ends: list[int] = []
        for row, symbol in document.symbols.items():
            shape = document.shapes[row]
            start = document.first_slots[row] + shape.roles.count(DEFINES)
            if symbol.noun == "function" and shape.opens and not (ends and start < ends[-1]):
                starts.append(start)
                ends.append(document.first_slots[document.end_of(row)])
        return starts, ends

    def symbol_named(self, name: str, row: int) -> int | None:
        """The row of the symbol that a name means at a row: that of the nearest scope, or else the file's only one."""
        rows = self._symbols_by_name.get(bare_name(name), ())
        if len(rows) < 2:
            return rows[0] if rows else None
        parents = self._document.parents
        while row >= 0:
            row = parents[row]
            if siblings := self._symbols_by_scope.get((row, bare_name(name))):
                return siblings[0] if len(siblings) == 1 else None
        return None

    @cached_property
    def _symbols_by_name(self) -> dict[str, list[int]]:
        rows = defaultdict(list)
        for row, symbol in self._document.symbols.items():
            rows[bare_name(symbol.name)].append(row)
        return rows

    @cached_property
    def symbols_by_stem(self) -> dict[str, list[int]]:
        """The rows of those whose names differ only in counters and hashes."""
        rows = defaultdict(list)
        for row, symbol in self._document.symbols.items():
            rows[stem(symbol.name, ())].append(row)
        return rows

    @cached_property
    def _symbols_by_scope(self) -> dict[tuple[int, str], list[int]]:
        rows = defaultdict(list)
        for row, symbol in self._document.symbols.items():
            rows[self._document.parents[row], bare_name(symbol.name)].append(row)
        return rows

    def _blocks_of(self, opener: int) -> dict[int, Block]:
        from irgitdiff.ir.blocks import blocks_of

        return blocks_of(self._document, self._block_bounds(opener))

    def count_loops(self, opener: int) -> int:
        """Of the blocks of a region. Most regions never jump back, and then their blocks are not made."""
        document, bounds = self._document, self._block_bounds(opener)
        labels = {document.first_slots[row] for row in document.labels.get(opener, ())}
        branches = (row for block in starmap(range, pairwise(bounds)) for row in document.branches(block))
        slots = (slot for row in branches for slot in document.slots(row))
        if not any((target := document.targets[slot]) < slot and target in labels for slot in slots):
            return 0
        return len({block.loop for block in self.blocks(opener).values()} - {None})

    def block_of(self, row: int) -> Block:
        """A row that closes a region is in that region's last block."""
        return self.blocks(self._document.parents[row])[self.rows_of_block(row).start]

    def rows_of_block(self, row: int) -> range:
        """Those of `block_of`, without working out how control flows."""
        bounds = self._block_bounds(self._document.parents[row])
        following = bisect_right(bounds, row, hi=len(bounds) - 1)
        return range(bounds[following - 1], bounds[following])

    def _bounds_of(self, opener: int) -> list[int]:
        document, start = self._document, opener + 1
        labels = [row for row in document.labels.get(opener, ()) if row > start]
        return [start, *labels, document.closers.get(opener, len(document.shapes))]

    def is_free_of_effects(self, row: int) -> bool:
        """Whether the language's table says so of a statement, of all in its regions, and of all that it calls."""
        known = self._free_of_effects
        if known[row] == _NONE:
            known[row] = False  # what a recursive call finds, as it may never return
            known[row] = all(map(self._row_is_free_of_effects, range(row, self._document.end_of(row))))
        return bool(known[row])

    @cached_property
    def _free_of_effects(self) -> MutableSequence[int]:
        return array("b", [_NONE]) * len(self._document.shapes)

    def _row_is_free_of_effects(self, row: int) -> bool:
        document = self._document
        shape = document.shapes[row]
        if shape.kind == SKIPPED:
            self.unread_callees.add(row)
            return False
        if not self._reassigned.isdisjoint(column(document.targets, document.slots(row))):
            return False
        if shape.closes or shape.kind == BLOCK or document.is_free_of_effects(row):
            return True
        callee = self.callee(row) if document.only_calls(row) else None
        return callee is not None and self.is_free_of_effects(callee)

    def callee(self, row: int) -> int | None:
        """The row of the function that a statement calls, if this file has it."""
        name = self._document.callee(row)
        return self.symbol_named(name, row) if name else None

    @cached_property
    def _reassigned(self) -> set[int]:
        """Variables that are defined more than once, so that their readers and writers must keep their order."""
        targets = self._document.targets
        defining = compress(enumerate(targets), map(DEFINES.__eq__, self._document.roles))
        return {target for slot, target in defining if target != slot and target < len(targets)}

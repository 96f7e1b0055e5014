"""Pairs the symbols of one scope, whose order says nothing: by name, then by content."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable

from irgitdiff.align.budget import Budget
from irgitdiff.align.draft import Draft
from irgitdiff.ir.node import SYMBOL
from irgitdiff.ir.pairing import UNPAIRED
from irgitdiff.sequence import matching_runs, pairs_in

Key = Callable[[Draft, int], Hashable]
"""None leaves a symbol out."""

_SIMILAR_BODIES = 0.5


class SymbolPairer:
    """Each method pairs some of the rows that are still unpaired, and `take_pairs` hands those over."""

    def __init__(self, before: Draft, budget: Budget) -> None:
        self._before, self._after, self._budget = before, before.other, budget
        self._new_pairs: list[tuple[int, int]] = []

    def take_pairs(self) -> list[tuple[int, int]]:
        pairs, self._new_pairs = self._new_pairs, []
        return pairs

    def pair_by_name(self, ours: list[int], theirs: list[int]) -> None:
        """Symbols whose name may be a serial number wait, unless their content tells."""
        serial = _serial_names(self._before, ours) & _serial_names(self._after, theirs)

        def name(side: Draft, row: int) -> Hashable:
            return None if _name(side, row) in serial else _name(side, row)

        def fixed_name(side: Draft, row: int) -> Hashable:
            symbol = side.document.symbols[row]
            return symbol.name if not symbol.is_renameable and symbol.name not in serial else None

        self._pair(ours, theirs, fixed_name, unique=True)
        self._pair(
            ours, theirs, lambda side, row: _codes(side, row) if _name(side, row) in serial else None, unique=True
        )
        self._pair_in_order(ours, theirs, _both(name, _content))
        self._pair(ours, theirs, _both(name, _content))
        self._pair(
            ours, theirs, lambda side, row: _content(side, row) if _is_renameable(side, row) else None, unique=True
        )
        # A split file or a log has one name many times.
        self._pair(ours, theirs, _both(name, _inner_names), unique=True)
        self._pair_similar(ours, theirs, name)
        self._pair(ours, theirs, _both(name, lambda side, row: side.document.symbols[row].noun))
        self._pair(ours, theirs, name)

    def pair_renamed(self, ours: list[int], theirs: list[int]) -> None:
        def noun(side: Draft, row: int) -> Hashable:
            symbol = side.document.symbols[row]
            is_declaration = symbol.noun == "function" and not side.document.shapes[row].opens
            return None if is_declaration or _is_renameable(side, row) else symbol.noun

        self._pair(ours, theirs, _both(noun, _content_without_name))
        self._pair_similar(ours, theirs, noun)
        is_alone = len(ours) == len(theirs) == 1 and self._before.unpaired(ours)
        if is_alone and _traits(self._before, ours[0]) & _traits(self._after, theirs[0]):
            # With nothing else to take its place, any likeness will do.
            self._pair(ours, theirs, lambda side, row: side.document.symbols[row].noun)

    def pair_by_use(self, ours: list[int], theirs: list[int], *, need_equal_content: bool) -> bool:
        """Pairs renameable symbols that paired rows use in the same place. Says whether there were any."""
        before, after = self._before, self._after
        waiting = {after.document.first_slots[row]: row for row in after.unpaired(theirs) if _is_renameable(after, row)}
        votes: Counter[tuple[int, int]] = Counter()
        for row in before.unpaired(ours) if waiting else ():
            if _is_renameable(before, row):
                targets = map(before.target_of_partner, before.document.flow.uses(before.document.first_slots[row]))
                votes.update((row, waiting[target]) for target in targets if target in waiting)
        found = len(self._new_pairs)
        for (row, other_row), _ in votes.most_common():
            if before.partners[row] == after.partners[other_row] == UNPAIRED:
                test = _content if need_equal_content else lambda side, row: side.document.symbols[row].noun
                if test(before, row) == test(after, other_row):
                    self._pair_rows(row, other_row)
        return len(self._new_pairs) > found

    def pair_unused(self, ours: list[int], theirs: list[int], *, need_equal_content: bool) -> bool:
        """Pairs renameable symbols that no use tells about, those that nothing refers to first."""

        def content(side: Draft, row: int) -> Hashable:
            return _content(side, row) if _is_renameable(side, row) else None

        def root_content(side: Draft, row: int) -> Hashable:
            key = content(side, row)
            return None if key is None or list(side.document.flow.uses(side.document.first_slots[row])) else key

        found = len(self._new_pairs)
        if not need_equal_content:
            self._pair(ours, theirs, _name)
        elif not self._pair(ours, theirs, _both(content, _name), only_if_all=True):
            for key in (root_content, content):
                if self._pair(ours, theirs, _both(key, _name)) | self._pair(ours, theirs, key):
                    break
        return len(self._new_pairs) > found

    def _pair(
        self, ours: list[int], theirs: list[int], key: Key, *, unique: bool = False, only_if_all: bool = False
    ) -> bool:
        ours, theirs = self._before.unpaired(ours), self._after.unpaired(theirs)
        if not ours or not theirs:
            return False
        our_groups, their_groups = _groups(self._before, ours, key), _groups(self._after, theirs, key)
        if only_if_all and our_groups.keys() != their_groups.keys():
            return False
        found = len(self._new_pairs)
        for value, rows in our_groups.items():
            other_rows = their_groups.get(value, ())
            if not unique or len(rows) == len(other_rows) == 1:
                for row, other_row in zip(rows, other_rows, strict=False):
                    self._pair_rows(row, other_row)
        return len(self._new_pairs) > found

    def _pair_in_order(self, ours: list[int], theirs: list[int], key: Key) -> None:
        """Among many equal symbols, a changed one must not shift the rest."""
        rows = [
            {row: value for row in side.unpaired(candidates) if (value := key(side, row)) is not None}
            for side, candidates in ((self._before, ours), (self._after, theirs))
        ]
        ours, theirs = list(rows[0]), list(rows[1])
        for i, j in pairs_in(matching_runs(list(rows[0].values()), list(rows[1].values()))):
            self._pair_rows(ours[i], theirs[j])

    def _pair_similar(self, ours: list[int], theirs: list[int], key: Key) -> None:
        before, after = self._before, self._after
        their_groups = _groups(after, after.unpaired(theirs), key)
        for value, rows in _groups(before, before.unpaired(ours) if their_groups else [], key).items():
            other_rows = their_groups.get(value, [])
            if not other_rows or not self._budget.allows(len(rows) * len(other_rows)):
                continue
            traits = {row: _traits(after, row) for row in other_rows}
            scored = []
            for row in rows:
                own = _traits(before, row)
                scored += [(-_overlap(own, traits[other_row]), row, other_row) for other_row in other_rows]
            for score, row, other_row in sorted(scored):
                if -score >= _SIMILAR_BODIES and before.partners[row] == after.partners[other_row] == UNPAIRED:
                    self._pair_rows(row, other_row)

    def _pair_rows(self, row: int, other_row: int) -> None:
        self._before.pair(row, other_row)
        self._new_pairs.append((row, other_row))
        if self._before.codes[row] == self._after.codes[other_row]:
            return
        for side, own, others in ((self._before, row, other_row), (self._after, other_row, row)):
            # A symbol that became private is a slot on one side and a free name on the other.
            if _is_renameable(side, own) and not _is_renameable(side.other, others):
                other = side.other.document
                if (name := other.symbols[others].name) in other.free_names:
                    side.pair_slots(side.document.first_slots[own], len(other.names) + other.free_names.index(name))


def _groups(side: Draft, rows: list[int], key: Key) -> dict[Hashable, list[int]]:
    groups = defaultdict(list)
    for row in rows:
        if (value := key(side, row)) is not None:
            groups[value].append(row)
    return groups


def _both(first: Key, second: Key) -> Key:
    return lambda side, row: None if (value := first(side, row)) is None else (value, second(side, row))


def _name(side: Draft, row: int) -> str:
    return side.document.symbols[row].name


def _is_renameable(side: Draft, row: int) -> bool:
    return side.document.symbols[row].is_renameable


def _serial_names(side: Draft, rows: list[int]) -> set[str]:
    """Such as `@0`, or `@.str` and `@.str.1`."""
    names = {_name(side, row) for row in rows if _is_renameable(side, row)}
    numbered = {name for name in names if name.rstrip('"')[-1:].isdigit()}
    return numbered | (names & {name.rpartition(".")[0] for name in numbered})


def _codes(side: Draft, row: int) -> Hashable:
    """As `_content` for symbols that are spelled alike, and needs no parsing."""
    return tuple(side.codes[row : side.document.end_of(row)])


def _content(side: Draft, row: int) -> Hashable:
    document = side.document
    return (document.row_parts(row).key, *side.codes[row + 1 : document.end_of(row)])


def _content_without_name(side: Draft, row: int) -> Hashable:
    document = side.document
    header = [node.key for node in document.row_parts(row).walk() if not node.children and node.kind != SYMBOL]
    return tuple(header), tuple(side.codes[row + 1 : document.end_of(row)])


def _inner_names(side: Draft, row: int) -> Hashable:
    symbols = side.document.symbols
    return tuple(symbols[inner].name for inner in range(row, side.document.end_of(row)) if inner in symbols)


def _traits(side: Draft, row: int) -> set[Hashable]:
    """The codes and the op names of a symbol's body."""
    document = side.document
    body = range(row + 1, document.end_of(row) - 1)
    return {*side.codes[body.start : body.stop], *(document.shapes[inner].name for inner in body)}


def _overlap(ours: set[Hashable], theirs: set[Hashable]) -> float:
    shared = len(ours & theirs)
    return shared / (len(ours) + len(theirs) - shared or 1)

"""Pairs the symbols of one scope, whose order says nothing: by name, then by content and by uses."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable

from irgitdiff.align.budget import Budget
from irgitdiff.align.draft import Draft
from irgitdiff.ir.document import NAME_COUNTS, STEM_COUNTS, bare_name
from irgitdiff.ir.node import SYMBOL
from irgitdiff.ir.pairing import UNPAIRED
from irgitdiff.ir.stems import stem, without_hashes
from irgitdiff.sequence import matching_runs, pairs_in

Key = Callable[[Draft, int], Hashable]
"""None leaves a symbol out."""

_SIMILAR_BODIES = 0.5
"""With less than half in common, an addition and a removal read better than the changes would."""


class SymbolPairer:
    """Each method pairs some of the rows that are still unpaired, and `take_pairs` hands those over."""

    def __init__(self, before: Draft, budget: Budget, volatile: tuple[str, ...]) -> None:
        self._before, self._after, self._budget, self._volatile = before, before.other, budget, volatile
        self._new_pairs: list[tuple[int, int]] = []
        self._renamed_free_names: list[int] = []

    def take_pairs(self) -> list[tuple[int, int]]:
        pairs, self._new_pairs = self._new_pairs, []
        return pairs

    def release_free_names(self) -> None:
        """The two names of a renamed symbol are paired while bodies are aligned, but to the checker they differ."""
        for slot in self._renamed_free_names:
            self._before.unpair_slot(slot)

    def pair_by_name(self, ours: list[int], theirs: list[int]) -> None:
        """Symbols whose name may be a serial number wait, unless their content tells."""
        serial = self._serial_names(ours, theirs)

        def name(side: Draft, row: int) -> Hashable:
            return None if _name(side, row) in serial else _name(side, row)

        def telling_name(side: Draft, row: int) -> Hashable:
            return name(side, row) if _has_a_telling_name(side, row) else None

        def serial_family(side: Draft, row: int) -> Hashable:
            return self._family(side, row) if _name(side, row) in serial else None

        self._pair(ours, theirs, telling_name, unique=True)
        for content in (_codes, _both(_codes, _wiring)):
            self._pair(ours, theirs, _both(serial_family, content), unique=True)
        # A split file or a log has one name many times.
        for content in (_both(_content, _wiring), _content):
            self._pair_in_order(ours, theirs, _both(name, content))
            self._pair(ours, theirs, _both(name, content))
        self._pair(ours, theirs, _both(self._family, _content), unique=True)
        self._pair(ours, theirs, _both(name, _inner_names), unique=True)
        for key in (_both(_noun, _inner_names), _noun):
            self._pair_similar(ours, theirs, _both(name, key))
        self._pair(ours, theirs, _both(_both(name, _noun), self._gap_finder(ours, theirs)))
        self._pair(ours, theirs, _both(lambda side, row: name(side, row) or None, _noun))
        self._pair(ours, theirs, lambda side, row: name(side, row) or None)

    def pair_renamed(self, ours: list[int], theirs: list[int]) -> None:
        """Those whose uses may tell more wait."""

        def visible(side: Draft, row: int) -> Hashable:
            waits = _is_renameable(side, row) or self._hashed(side, row) is not None
            return None if waits else _kind_of_definition(side, row)

        self._pair(ours, theirs, _both(self._hashed, _content_without_name), unique=True)
        self._pair(ours, theirs, self._hashed, unique=True)
        self._pair_by_likeness(ours, theirs, visible)
        is_alone = len(ours) == len(theirs) == 1 and self._before.unpaired(ours)
        if is_alone and _traits(self._before, ours[0]) & _traits(self._after, theirs[0]):
            # With nothing else to take its place, any likeness will do.
            self._pair(ours, theirs, _noun)

    def pair_by_use(self, ours: list[int], theirs: list[int], *, need_equal_content: bool) -> bool:
        """Pairs symbols that paired rows use in the same place. Says whether there were any."""
        before, after = self._before, self._after
        waiting = {target: row for row in after.unpaired(theirs) if (target := self._target(after, row)) != UNPAIRED}
        votes: Counter[tuple[int, int]] = Counter()
        for row in before.unpaired(ours) if waiting else ():
            if (own := self._target(before, row)) != UNPAIRED:
                targets = map(before.target_of_partner, before.document.flow.uses(own))
                votes.update((row, waiting[target]) for target in targets if target in waiting)
        found = len(self._new_pairs)
        ranked = [pair for pair, _ in votes.most_common()]
        if need_equal_content:  # of several copies, the one that has the name is the original
            ranked.sort(key=lambda pair: _name(before, pair[0]) != _name(after, pair[1]))
        for row, other_row in ranked:
            if before.partners[row] == after.partners[other_row] == UNPAIRED and (
                _content(before, row) == _content(after, other_row) and _is_renameable(before, row)
                if need_equal_content
                else self._may_be_one(row, other_row)
            ):
                self._pair_rows(row, other_row)
        return len(self._new_pairs) > found

    def pair_unused(self, ours: list[int], theirs: list[int], *, need_equal_content: bool) -> bool:
        """Pairs renameable symbols that no use tells about, those that nothing refers to first."""
        content = _both(self._family, _content)

        def root_content(side: Draft, row: int) -> Hashable:
            key = content(side, row)
            return None if key is None or list(side.document.flow.uses(side.document.first_slots[row])) else key

        found = len(self._new_pairs)
        if not need_equal_content:
            self._pair(ours, theirs, lambda side, row: _name(side, row) or None)
        elif not self._pair(ours, theirs, _both(content, _name), only_if_all=True):
            for key in (root_content, content):
                if self._pair(ours, theirs, _both(key, _name)) | self._pair(ours, theirs, key):
                    break
        return len(self._new_pairs) > found

    def pair_last(self, ours: list[int], theirs: list[int]) -> None:
        """What neither names nor uses have told."""
        self._pair(ours, theirs, _both(self._hashed, _content_without_name))
        self._pair_similar(ours, theirs, self._hashed)
        self._pair(ours, theirs, self._hashed)
        self._pair_by_likeness(
            ours, theirs, lambda side, row: _kind_of_definition(side, row) if _has_a_telling_name(side, row) else None
        )
        self._pair(ours, theirs, _owner)

    def _gap_finder(self, ours: list[int], theirs: list[int]) -> Key:
        """Its keys are equal for symbols that follow paired ones."""
        gaps: dict[tuple[Draft, int], int] = {}
        for side, rows in ((self._before, ours), (self._after, theirs)):
            previous = UNPAIRED
            for row in rows:
                if side.partners[row] != UNPAIRED:
                    previous = row if side is self._before else side.partners[row]
                gaps[side, row] = previous
        return lambda side, row: gaps[side, row]

    def _pair_by_likeness(self, ours: list[int], theirs: list[int], kind: Key) -> None:
        for key in (_both(kind, self._stem), kind):
            self._pair(ours, theirs, _both(key, _content_without_name))
        for key in (_both(kind, self._stem), kind):
            self._pair_similar(ours, theirs, key)

    def _may_be_one(self, row: int, other_row: int) -> bool:
        """For symbols that are used in the same place: a call may also have turned to an unrelated function."""
        before, after = self._before, self._after
        if _noun(before, row) != _noun(after, other_row):
            return False
        if not _has_a_telling_name(before, row) or self._stem(before, row) == self._stem(after, other_row):
            return True
        is_private = _is_renameable(before, row) and _is_renameable(after, other_row)
        return is_private and _overlap(_traits(before, row), _traits(after, other_row)) >= _SIMILAR_BODIES

    def _stem(self, side: Draft, row: int) -> str:
        return stem(_name(side, row), self._volatile)

    def _family(self, side: Draft, row: int) -> Hashable:
        """Equal for symbols that may take each other's name without an error."""
        if not _is_renameable(side, row):
            return None
        return self._stem(side, row) if _has_a_telling_name(side, row) else ""

    def _hashed(self, side: Draft, row: int) -> Hashable:
        """For a name that tells what a symbol is but for a build's hash, the rest."""
        symbol = side.document.symbols[row]
        if symbol.owner or not _has_a_telling_name(side, row):
            return None
        rest = without_hashes(symbol.name, self._volatile)
        return None if rest == bare_name(symbol.name) else (symbol.noun, rest)

    def _target(self, side: Draft, row: int) -> int:
        """What the uses of a symbol refer to, if they may tell which one it is."""
        return _own_target(side, row) if _is_renameable(side, row) or self._hashed(side, row) else UNPAIRED

    def _serial_names(self, ours: list[int], theirs: list[int]) -> set[str]:
        """Such as `@0` and `@1`, or `@.str` and `@.str.1`."""
        symbols = [*map(self._before.document.symbols.get, ours), *map(self._after.document.symbols.get, theirs)]
        names = {symbol.name for symbol in symbols if symbol and symbol.is_renameable}
        names -= {symbol.name for symbol in symbols if symbol and not symbol.is_renameable}
        sizes = Counter(stem(name, self._volatile) for name in names)
        return {name for name in names if sizes[stem(name, self._volatile)] > 1}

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
        their_groups = _groups(after, after.unpaired(theirs) if before.unpaired(ours) else [], key)
        gap = self._gap_finder(*((ours, theirs) if their_groups else ([], [])))
        for value, rows in _groups(before, before.unpaired(ours) if their_groups else [], key).items():
            other_rows = their_groups.get(value, [])
            if not other_rows or not self._budget.allows(len(rows) * len(other_rows)):
                continue
            traits = {row: _traits(after, row) for row in other_rows}
            scored = []
            for row in rows:
                own = _traits(before, row)
                scored += [
                    (-_overlap(own, traits[other]), gap(before, row) != gap(after, other), row, other)
                    for other in other_rows
                ]
            for score, _, row, other_row in sorted(scored):
                if -score >= _SIMILAR_BODIES and before.partners[row] == after.partners[other_row] == UNPAIRED:
                    self._pair_rows(row, other_row)

    def _pair_rows(self, row: int, other_row: int) -> None:
        self._before.pair(row, other_row)
        self._new_pairs.append((row, other_row))
        before, after = self._before, self._after
        is_renamed = _name(before, row) != _name(after, other_row)
        if _is_renameable(before, row) != _is_renameable(after, other_row):
            _pair_slot_with_name(*((before, row) if _is_renameable(before, row) else (after, other_row)))
        elif is_renamed and not _is_renameable(before, row):
            ours, theirs = _own_target(before, row), _own_target(after, other_row)
            is_free = ours >= len(before.document.names) and theirs >= len(after.document.names)
            if is_free and before.slot_partners[ours] == after.slot_partners[theirs] == UNPAIRED:
                before.pair_slots(ours, theirs)
                self._renamed_free_names.append(ours)


def _pair_slot_with_name(side: Draft, row: int) -> None:
    """A symbol that became private is a slot on one side and a free name on the other."""
    if (name := _own_target(side.other, side.partners[row])) >= len(side.other.document.names):
        side.pair_slots(side.document.first_slots[row], name)


def _own_target(side: Draft, row: int) -> int:
    """That of the slot in which a symbol's row names it, if there is one."""
    document, name = side.document, _name(side, row)
    return next((document.targets[slot] for slot in document.slots(row) if document.names[slot] == name), UNPAIRED)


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


def _has_a_telling_name(side: Draft, row: int) -> bool:
    return side.document.symbols[row].renaming in (NAME_COUNTS, STEM_COUNTS)


def _noun(side: Draft, row: int) -> str:
    return side.document.symbols[row].noun


def _kind_of_definition(side: Draft, row: int) -> Hashable:
    """A declaration is bound by its name, and what is named after another symbol goes with that."""
    symbol, shape = side.document.symbols[row], side.document.shapes[row]
    return None if symbol.owner or not symbol.name or (symbol.noun == "function" and not shape.opens) else symbol.noun


def _owner(side: Draft, row: int) -> Hashable:
    """Equal for symbols that are named after paired ones."""
    name = side.document.symbols[row].owner
    owner = side.document.flow.symbol_named(name, row) if name else None
    if owner is None or (partner := side.partners[owner]) == UNPAIRED:
        return None
    return frozenset({(side, owner), (side.other, partner)})


def _codes(side: Draft, row: int) -> Hashable:
    """As `_content` for symbols that are spelled alike, and needs no parsing."""
    return tuple(side.codes[row : side.document.end_of(row)])


def _content(side: Draft, row: int) -> Hashable:
    document = side.document
    return (document.row_parts(row).key, *side.codes[row + 1 : document.end_of(row)])


def _wiring(side: Draft, row: int) -> Hashable:
    """What each of a symbol's slots refers to: one of its own values by position, or anything else by name."""
    document = side.document
    start, end = document.first_slots[row], document.first_slots[document.end_of(row)]
    return tuple(
        [
            target - start if start <= target < end else stem(document.target_name(target), ())
            for target in document.targets[start:end]
        ]
    )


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

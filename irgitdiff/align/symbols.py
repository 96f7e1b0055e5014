"""Pairs the symbols of one scope, whose order says nothing: by name, then by content and by uses."""

from __future__ import annotations

from bisect import bisect
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable
from itertools import islice

from irgitdiff.align.budget import Budget
from irgitdiff.align.draft import Draft
from irgitdiff.align.symbol_keys import (
    TELLING,
    Key,
    both,
    codes_of,
    content_of,
    content_without_name,
    has_a_telling_name,
    inner_names_of,
    is_renameable,
    kind_of_definition,
    name_of,
    noun_of,
    overlap,
    own_target,
    owner_of,
    targets_of,
    traits_of,
    waiting_symbol,
    wiring_of,
)
from irgitdiff.ir.document import bare_name
from irgitdiff.ir.pairing import UNPAIRED
from irgitdiff.ir.stems import stem, without_hashes
from irgitdiff.support.sequence import matching_runs, pairs_in

_SIMILAR_BODIES = 0.5
"""With less than half in common, an addition and a removal read better than the changes would."""
_NEIGHBOURS = 8
"""On either side. Of too many symbols to compare each with each, most have kept their order."""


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
            return None if (own := side.document.symbols[row].name) in serial else own

        def telling_name(side: Draft, row: int) -> Hashable:
            symbol = side.document.symbols[row]
            return symbol.name if symbol.renaming in TELLING and symbol.name not in serial else None

        def serial_family(side: Draft, row: int) -> Hashable:
            return self._family(side, row) if name_of(side, row) in serial else None

        self._pair(ours, theirs, telling_name, unique=True)
        scope, ours, theirs = (ours, theirs), self._before.unpaired(ours), self._after.unpaired(theirs)
        for content in (codes_of, both(codes_of, wiring_of)):
            self._pair(ours, theirs, both(serial_family, content), unique=True)
        self._pair(ours, theirs, both(name, codes_of), unique=True)
        if not (ours := self._before.unpaired(ours)) or not (theirs := self._after.unpaired(theirs)):
            return
        # A split file or a log has one name many times.
        for content in (both(content_of, wiring_of), content_of):
            self._pair_in_order(ours, theirs, both(name, content))
            self._pair(ours, theirs, both(name, content))
        self._pair(ours, theirs, both(self._family, content_of), unique=True)
        self._pair(ours, theirs, both(name, inner_names_of), unique=True)
        for key in (both(noun_of, inner_names_of), noun_of):
            self._pair_similar(*scope, both(name, key))
        self._pair(ours, theirs, both(both(name, noun_of), self._gap_finder(*scope)))
        self._pair(ours, theirs, both(lambda side, row: name(side, row) or None, noun_of))
        self._pair(ours, theirs, lambda side, row: name(side, row) or None)

    def pair_renamed(self, ours: list[int], theirs: list[int]) -> None:
        """Those whose uses may tell more wait."""
        if not self._before.unpaired(ours) or not self._after.unpaired(theirs):
            return

        def visible(side: Draft, row: int) -> Hashable:
            waits = is_renameable(side, row) or self._hashed(side, row) is not None
            return None if waits else kind_of_definition(side, row)

        self._pair(ours, theirs, both(self._hashed, content_without_name), unique=True)
        self._pair(ours, theirs, self._hashed, unique=True)
        self._pair_by_likeness(ours, theirs, visible)
        is_alone = len(ours) == len(theirs) == 1 and self._before.unpaired(ours)
        if is_alone and traits_of(self._before, ours[0]) & traits_of(self._after, theirs[0]):
            # With nothing else to take its place, any likeness will do.
            self._pair(ours, theirs, noun_of)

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
            ranked.sort(key=lambda pair: name_of(before, pair[0]) != name_of(after, pair[1]))
        for row, other_row in ranked:
            if before.partners[row] == after.partners[other_row] == UNPAIRED and (
                content_of(before, row) == content_of(after, other_row) and is_renameable(before, row)
                if need_equal_content
                else self._may_be_one(row, other_row)
            ):
                self._pair_rows(row, other_row)
        if need_equal_content:
            self._pair_callees(found)
        return len(self._new_pairs) > found

    def _pair_callees(self, first: int) -> None:
        """Follows new pairs of equal content, so that a chain of calls takes one round and not one for each."""
        before, after = self._before, self._after
        for row, other_row in islice(self._new_pairs, first, None):  # the list grows
            for pair in zip(targets_of(before, row), targets_of(after, other_row), strict=False):
                used, other = waiting_symbol(before, pair[0]), waiting_symbol(after, pair[1])
                if UNPAIRED not in (used, other) and (
                    (before.document.parents[used], after.document.parents[other], content_of(before, used))
                    == (before.document.parents[row], after.document.parents[other_row], content_of(after, other))
                ):
                    self._pair_rows(used, other)

    def pair_unused(self, ours: list[int], theirs: list[int], *, need_equal_content: bool) -> bool:
        """Pairs renameable symbols that no use tells about, those that nothing refers to first."""
        content = both(self._family, content_of)

        def root_content(side: Draft, row: int) -> Hashable:
            key = content(side, row)
            return None if key is None or list(side.document.flow.uses(side.document.first_slots[row])) else key

        found = len(self._new_pairs)
        if not need_equal_content:
            self._pair(ours, theirs, lambda side, row: name_of(side, row) or None)
        elif not self._pair(ours, theirs, both(content, name_of), only_if_all=True):
            for key in (root_content, content):
                if self._pair(ours, theirs, both(key, name_of)) | self._pair(ours, theirs, key):
                    break
        return len(self._new_pairs) > found

    def pair_last(self, ours: list[int], theirs: list[int]) -> None:
        """What neither names nor uses have told."""
        self._pair(ours, theirs, both(self._hashed, content_without_name))
        self._pair_similar(ours, theirs, self._hashed)
        self._pair(ours, theirs, self._hashed)
        self._pair_by_likeness(
            ours, theirs, lambda side, row: kind_of_definition(side, row) if has_a_telling_name(side, row) else None
        )
        self._pair(ours, theirs, owner_of)

    def _gap_finder(self, ours: list[int], theirs: list[int]) -> Callable[[Draft, int], int]:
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
        for key in (both(kind, self._stem), kind):
            self._pair(ours, theirs, both(key, content_without_name))
        for key in (both(kind, self._stem), kind):
            self._pair_similar(ours, theirs, key)

    def _may_be_one(self, row: int, other_row: int) -> bool:
        """For symbols that are used in the same place: a call may also have turned to an unrelated function."""
        before, after = self._before, self._after
        if noun_of(before, row) != noun_of(after, other_row):
            return False
        if not has_a_telling_name(before, row) or self._stem(before, row) == self._stem(after, other_row):
            return True
        is_private = is_renameable(before, row) and is_renameable(after, other_row)
        return (
            is_private
            and self._have_like_sizes(row, other_row)
            and overlap(traits_of(before, row), traits_of(after, other_row)) >= _SIMILAR_BODIES
        )

    def _have_like_sizes(self, row: int, other_row: int) -> bool:
        """A function has the traits of one that was inlined into it."""
        sizes = self._before.document.end_of(row) - row, self._after.document.end_of(other_row) - other_row
        return min(sizes) >= _SIMILAR_BODIES * max(sizes)

    def _stem(self, side: Draft, row: int) -> str:
        return stem(name_of(side, row), self._volatile)

    def _family(self, side: Draft, row: int) -> Hashable:
        """Equal for symbols that may take each other's name without an error."""
        if not is_renameable(side, row):
            return None
        return self._stem(side, row) if has_a_telling_name(side, row) else ""

    def _hashed(self, side: Draft, row: int) -> Hashable:
        """For a name that tells what a symbol is but for a build's hash, the rest."""
        symbol = side.document.symbols[row]
        if symbol.owner or not has_a_telling_name(side, row):
            return None
        rest = without_hashes(symbol.name, self._volatile)
        return None if rest == bare_name(symbol.name) else (symbol.noun, rest)

    def _target(self, side: Draft, row: int) -> int:
        """What the uses of a symbol refer to, if they may tell which one it is."""
        return own_target(side, row) if is_renameable(side, row) or self._hashed(side, row) else UNPAIRED

    def _serial_names(self, ours: list[int], theirs: list[int]) -> set[str]:
        """Such as `@0` and `@1`, or `@.str` and `@.str.1`."""
        symbols = [*map(self._before.document.symbols.get, ours), *map(self._after.document.symbols.get, theirs)]
        names = {symbol.name for symbol in symbols if symbol and symbol.is_renameable}
        names -= {symbol.name for symbol in symbols if symbol and symbol.name in names and not symbol.is_renameable}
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
            is_affordable = self._budget.allows(len(rows) * len(other_rows))
            if not other_rows or not (is_affordable or self._budget.allows(len(rows) * 2 * _NEIGHBOURS)):
                continue
            traits = {row: traits_of(after, row) for row in other_rows}
            scored = []
            for index, row in enumerate(rows):
                own, previous = traits_of(before, row), gap(before, row)
                scored += [
                    (-overlap(own, traits[other]), previous != gap(after, other), row, other)
                    for other in (other_rows if is_affordable else self._near(rows, index, previous, other_rows))
                    if self._have_like_sizes(row, other) or self._stem(before, row) == self._stem(after, other)
                ]
            for score, _, row, other_row in sorted(scored):
                if -score >= _SIMILAR_BODIES and before.partners[row] == after.partners[other_row] == UNPAIRED:
                    self._pair_rows(row, other_row)

    def _near(self, rows: list[int], index: int, previous: int, other_rows: list[int]) -> list[int]:
        """Those about as far behind the last paired symbol, `previous`, as one of our rows is."""
        place = index - bisect(rows, previous)
        place += bisect(other_rows, self._before.partners[previous]) if previous != UNPAIRED else 0
        return other_rows[max(place - _NEIGHBOURS, 0) : place + _NEIGHBOURS]

    def _pair_rows(self, row: int, other_row: int) -> None:
        self._before.pair(row, other_row)
        self._new_pairs.append((row, other_row))
        before, after = self._before, self._after
        symbol, other = before.document.symbols[row], after.document.symbols[other_row]
        if symbol.name == other.name and symbol.renaming == other.renaming:
            return
        if symbol.is_renameable != other.is_renameable:
            _pair_slot_with_name(*((before, row) if symbol.is_renameable else (after, other_row)))
        elif symbol.name != other.name and not symbol.is_renameable:
            ours, theirs = own_target(before, row), own_target(after, other_row)
            is_free = ours >= len(before.document.names) and theirs >= len(after.document.names)
            if is_free and before.slot_partners[ours] == after.slot_partners[theirs] == UNPAIRED:
                before.pair_slots(ours, theirs)
                self._renamed_free_names.append(ours)


def _pair_slot_with_name(side: Draft, row: int) -> None:
    """A symbol that became private is a slot on one side and a free name on the other."""
    if (name := own_target(side.other, side.partners[row])) >= len(side.other.document.names):
        side.pair_slots(side.document.first_slots[row], name)


def _groups(side: Draft, rows: list[int], key: Key) -> dict[Hashable, list[int]]:
    groups = defaultdict(list)
    for row in rows:
        if (value := key(side, row)) is not None:
            groups[value].append(row)
    return groups

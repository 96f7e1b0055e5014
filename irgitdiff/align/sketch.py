"""Pairs that are proposed for the rows which a draft has left, and which change nothing until they are chosen."""

from __future__ import annotations

from bisect import bisect, insort
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence

from irgitdiff.align.draft import Draft
from irgitdiff.ir.document import BLOCK, DEFINES
from irgitdiff.ir.pairing import UNPAIRED
from irgitdiff.support.bulk import stretches

Pair = tuple[int, int]

OPEN = -1
"""No row, or no value."""
ROWS_LOOKED_AHEAD = 16  # into a block or region; its start is enough to know it by
_FARTHEST_UPSTREAM = 3  # ops put between a value and its user, such as a cast and a reshape
_LIST_ITEMS_AN_ENTRY = 5  # they take as much memory as one entry of a dictionary
_COUNTER = "0123456789._"


class Leftovers:
    """One side's unpaired rows of a body, and the values that tie them together."""

    def __init__(self, side: Draft, body: Sequence[int]) -> None:
        self.side, self.document = side, side.document
        self.rows, self._last = side.unpaired(body), body[-1]
        self.operands, self.results = self._by_row(), self._by_row()
        self.definers: dict[int, int] = {}
        self._first_texts: dict[int, set[int]] = {}
        targets, first_slots, types = side.document.targets, side.document.first_slots, side.type_slots
        definers, users = self.definers, defaultdict(list)
        for row in self.rows:
            operands, results = [], []
            for slot in range(first_slots[row], first_slots[row + 1]):
                if (target := targets[slot]) == slot:
                    results.append(slot)
                    definers[slot] = row
                elif target not in types:
                    operands.append(target)
                    users[target].append(row)
            self.operands[row], self.results[row] = tuple(operands), tuple(results)  # half as large as lists
        self.users = {target: tuple(rows) for target, rows in users.items()}
        shapes = side.document.shapes
        self.sources = {
            row
            for row in self.rows
            if shapes[row].roles == DEFINES and shapes[row].kind != BLOCK and first_slots[row] in users
        }
        """Constants, weights and the like that leftovers use, by which they are better known than by their order."""
        self.real_names = self._real_names(body) if side.document.has_real_names else {}
        """Of the rows that alone have theirs, without its counter: counters shift, and say nothing."""

    def _by_row(self) -> dict[int, Sequence[int]] | list[Sequence[int]]:
        """Whichever is smaller."""
        return [()] * (self._last + 1) if self._last < _LIST_ITEMS_AN_ENTRY * len(self.rows) else {}

    def _real_names(self, body: Sequence[int]) -> dict[int, str]:
        names, first_slots = self.document.names, self.document.first_slots
        stems = {row: names[slots[0]].rstrip(_COUNTER) for row in self.rows if (slots := self.results[row])}
        if not any(stem[-1:].isalpha() for stem in set(stems.values())):
            return {}
        spellings = set(names[first_slots[body[0]] : first_slots[body[-1] + 1]])
        in_body, among_these = Counter(name.rstrip(_COUNTER) for name in spellings), Counter(stems.values())
        return {
            row: stem for row, stem in stems.items() if in_body[stem] == among_these[stem] == 1 and stem[-1:].isalpha()
        }

    def upstream(self, row: int) -> Iterator[int]:
        """A few leftovers that a row's value is made from, by way of each one's first such operand."""
        for _ in range(_FARTHEST_UPSTREAM):
            if (row := next((self.definers[one] for one in self.operands[row] if one in self.definers), OPEN)) == OPEN:
                return
            yield row

    def arity(self, row: int) -> int:
        """A callee is no operand here."""
        return len(self.operands[row]) - sum(map(self.document.flow.is_symbol, self.operands[row]))

    def unused(self, rows: Iterable[int]) -> list[int]:
        """Those that have results, which nothing at all uses."""
        results, first_slots = self.results, self.document.first_slots
        candidates = [row for row in rows if results[row] and results[row][0] not in self.users]
        if candidates:  # most are used further down, which is seen in bulk
            times = Counter(self.document.targets[first_slots[min(candidates)] : first_slots[self._last + 1]])
            candidates = [row for row in candidates if times[results[row][0]] == 1]
        uses = self.document.flow.uses
        return sorted(row for row in candidates if all(next(uses(one), None) is None for one in results[row]))

    def ends_a_block(self, row: int) -> bool:
        shapes = self.document.shapes
        return row + 1 < len(shapes) and shapes[row + 1].kind == BLOCK

    def is_a_jump(self, row: int) -> bool:
        return self.ends_a_block(row) and len(self.operands[row]) == 1

    def first_texts_in(self, row: int) -> set[int]:
        """The codes at the start of the region that a row opens, or of the block that it labels."""
        if row not in self._first_texts:
            document = self.document
            end = document.closers[row] if document.shapes[row].opens else document.flow.rows_of_block(row).stop
            self._first_texts[row] = set(self.side.codes[row + 1 : min(end, row + ROWS_LOOKED_AHEAD)])
        return self._first_texts[row]


class Sketch:
    def __init__(self, ours: Leftovers, theirs: Leftovers, bounds: Sequence[Pair]) -> None:
        """The `bounds` are the places just before the two bodies, and just after."""
        self.ours, self.theirs = ours, theirs
        before, after = ours.side, theirs.side
        self.pairs: dict[int, int] = {}
        self.free, self.other_free = set(ours.rows), set(theirs.rows)
        self.partners = dict(bounds)
        """Of the proposed rows, and of the draft's rows next to a leftover."""
        for row in _neighbours(ours.rows):
            if row not in self.partners and before.partners[row] != UNPAIRED:
                self.partners[row] = before.partners[row]
        self.anchors = _in_order(self.partners, *bounds)
        """The old rows of pairs that keep their order."""
        free_names = len(before.document.names), len(after.document.names)
        self.values = {
            target: partner if (partner := before.slot_partners[target]) != UNPAIRED else ~target - 1
            for target in ours.users
            if before.slot_partners[target] != UNPAIRED or target >= free_names[0]
        }
        """What each old value is on the new side. One that can have no partner has a number that is no slot."""
        self.taken = {one: one for one in theirs.users if after.slot_partners[one] != UNPAIRED or one >= free_names[1]}
        """The new values that are paired, or cannot be, each by itself."""
        self.used_alike: set[Pair] = set()
        """Rows whose values paired statements use in the same place, or whose regions hold paired statements."""
        self.wanted: set[int] = set()
        self.other_wanted: set[int] = set()
        """Those among them of one op."""

    def fork(self) -> Sketch:
        from copy import copy

        fork = copy(self)
        vars(fork).update({name: copy(value) for name, value in vars(self).items() if not isinstance(value, Leftovers)})
        return fork

    def add(self, row: int, other_row: int) -> None:
        if self.keeps_order(row, other_row):
            insort(self.anchors, row)
        self.pairs[row] = self.partners[row] = other_row
        self.free.remove(row)
        self.other_free.remove(other_row)
        results, other_results = self.ours.results[row], self.theirs.results[other_row]
        if len(results) != len(other_results) and results and other_results:
            alike = list(self.ours.side.like_definitions(row, other_row))
            results, other_results = [one for one, _ in alike], [one for _, one in alike]
        for result, other in zip(results, other_results, strict=False):
            self.values[result] = self.taken[other] = other

    def remove(self, row: int) -> None:
        other_row = self.pairs.pop(row)
        if self.is_anchor(row):
            del self.anchors[bisect(self.anchors, row) - 1]
        del self.partners[row]
        self.free.add(row)
        self.other_free.add(other_row)
        for result in self.ours.results[row]:
            self.taken.pop(self.values.pop(result, OPEN), None)

    def end_of_partner_block(self, row: int) -> int:
        """The last row of the block whose label is paired with that of a row's block, or `UNPAIRED`."""
        before, after = self.ours.document, self.theirs.document
        label = before.flow.rows_of_block(row).start
        partner = self.partners.get(label, self.ours.side.partners[label])
        is_label = partner != UNPAIRED and before.shapes[label].kind == BLOCK
        return after.flow.rows_of_block(partner)[-1] if is_label else UNPAIRED

    def have_one_op(self, row: int, other_row: int) -> bool:
        ours, theirs = self.ours, self.theirs
        return (
            ours.document.shapes[row].name == theirs.document.shapes[other_row].name
            or ours.side.codes[row] == theirs.side.codes[other_row]
        )

    def is_anchor(self, row: int) -> bool:
        return self.anchors[bisect(self.anchors, row) - 1] == row

    def keeps_order(self, row: int, other_row: int) -> bool:
        index = bisect(self.anchors, row)
        return self.partners[self.anchors[index - 1]] < other_row < self.partners[self.anchors[index]]

    def signature(self, row: int) -> Hashable:
        """Equal to that of a new row with the same text and, as far as is known, the same operands."""
        return self.ours.side.codes[row], *map(self.values.get, self.ours.operands[row])

    def other_signature(self, row: int) -> Hashable:
        return self.theirs.side.codes[row], *map(self.taken.get, self.theirs.operands[row])

    def gaps(self, *, with_sources: bool) -> Iterator[tuple[list[int], list[int]]]:
        """The free rows of both sides between two neighbouring anchors. A constant may be hoisted past like rows."""
        anchors, partners = self.anchors, self.partners
        if not with_sources:
            anchors = [row for row in anchors if row not in self.ours.sources]
        rows = sorted(self.free if with_sources else self.free - self.ours.sources)
        others = sorted(self.other_free if with_sources else self.other_free - self.theirs.sources)
        start = 0
        while start < len(rows) and others:
            following = bisect(anchors, rows[start])
            end = bisect(rows, anchors[following], start)
            first, last = bisect(others, partners[anchors[following - 1]]), bisect(others, partners[anchors[following]])
            if first < last:
                yield rows[start:end], others[first:last]
            start = end


def _neighbours(rows: list[int]) -> Iterator[int]:
    for stretch in stretches(rows):
        yield from (stretch.start - 1, stretch.stop)


def _in_order(partners: dict[int, int], first: Pair, last: Pair) -> list[int]:
    """The draft's pairs are in order, but for the symbols that may stand among a body's rows."""
    anchors = [first[0]]
    for row in sorted(partners):
        if partners[anchors[-1]] < partners[row] < last[1] and first[0] < row < last[0]:
            anchors.append(row)
    return [*anchors, last[0]]

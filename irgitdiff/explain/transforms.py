"""Recognises what a compiler did, where the structure shows it: inlining, unrolling, and copying."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable, Sequence

from irgitdiff.explain.patches import Patch
from irgitdiff.explain.spots import statement_name
from irgitdiff.explain.wording import block_name, line_of_row
from irgitdiff.ir.document import BLOCK, OP, SKIPPED, Document
from irgitdiff.ir.pairing import UNPAIRED, Pairing, Side
from irgitdiff.support.bulk import column, positions
from irgitdiff.support.english import counted

ReadAlone = Callable[[str], Document | None]
"""Reads a skipped unit as a file of its own."""

_MOSTLY = 0.7
"""Of a body's ops that its copy must have. An optimizer folds the rest away."""
_DEEPEST_INLINING = 3  # callees within callees; each level multiplies the work
_SHORTEST_COPY = 4  # fewer statements are alike by chance
_MOST_COPIES_TRIED = 50  # the nearest ones, as an unrolled copy stands close by


class Inlining:
    def __init__(self, pairing: Pairing, read_alone: ReadAlone) -> None:
        self._before, self._after, self._read_alone = pairing.before.document, pairing.after.document, read_alone
        self._bodies: dict[tuple[Document, int, int], Counter[str]] = {}

    def inlined_calls(self, patch: Patch) -> list[int]:
        """The removed calls whose callees' ops are among the added ones, if those are most of what was added."""
        calls = [row for row in patch.old_rows if self._before.callee(row)] if patch.added else []
        added = _ops(self._after, patch.new_rows) if calls else Counter()
        if not added:
            return []
        found, explained = [], Counter[str]()
        for row in calls:
            bodies = [body for body in self._versions(row) if body and _shared(body, added) >= _MOSTLY * body.total()]
            if bodies:
                found.append(row)
                explained.update(max(bodies, key=lambda body: _shared(body, added)))
        return found if 2 * _shared(explained, added) > added.total() else []

    def _versions(self, call: int) -> Iterable[Counter[str]]:
        """The callee as it was, with its own calls inlined too, and as it is now."""
        if (callee := self._before.flow.callee(call)) is None:
            return ()
        versions = [self._body(self._before, callee, depth) for depth in (0, _DEEPEST_INLINING)]
        now = self._after.flow.symbol_named(self._before.symbols[callee].name, -1)
        return versions if now is None else [*versions, self._body(self._after, now, 0)]

    def _body(self, document: Document, function: int, depth: int) -> Counter[str]:
        if (key := (document, function, depth)) not in self._bodies:
            self._bodies[key] = Counter()
            rows: Sequence[int] = range(function + 1, document.end_of(function))
            if document.shapes[function].kind == SKIPPED and (
                alone := self._read_alone(document.shapes[function].text)
            ):
                document, rows, depth = alone, range(1, len(alone.shapes)), 0
            ops = _ops(document, rows)
            for row in rows if depth else ():
                if (callee := document.flow.callee(row)) is not None and (
                    inner := self._body(document, callee, depth - 1)
                ):
                    name = document.shapes[row].name
                    ops[name] = max(ops[name] - 1, 0)
                    ops.update(inner)
            self._bodies[key] = +ops
        return self._bodies[key]


def _shared(ours: Counter[str], theirs: Counter[str]) -> int:
    return sum([min(ours[name], theirs[name]) for name in ours.keys() & theirs.keys()])


def _ops(document: Document, rows: Iterable[int]) -> Counter[str]:
    """Without what ends a block or joins blocks, as every copy needs that anew."""
    shapes, first_slots, targets = document.shapes, document.first_slots, document.targets
    names = []
    for row in rows:
        shape, following = shapes[row], shapes[row + 1] if row + 1 < len(shapes) else None
        ends_a_block = following and (following.kind == BLOCK or following.closes) and not shape.opens
        names_a_block = shape.roles and document.is_label(targets[first_slots[row + 1] - 1])
        if shape.kind == OP and not (shape.closes or ends_a_block or names_a_block):
            names.append(shape.name)
    return Counter(names)


class Unrolling:
    def __init__(self, pairing: Pairing) -> None:
        self._pairing = pairing
        self._bodies: dict[tuple[Side, int], tuple[int, Counter[str], Counter[str]]] = {}

    def sentence(self, patch: Patch) -> str:
        """If a loop that stayed has some times the ops that it had, or the other way round."""
        pairing, is_growth = self._pairing, len(patch.added) > len(patch.removed)
        side, rows = (pairing.after, patch.new_rows) if is_growth else (pairing.before, patch.old_rows)
        loops = _loops_around(side.document, rows)
        del loops[UNPAIRED]
        for header, within in loops.most_common()[:3]:  # with a count, it would import heapq
            other_header, many, one = self._both_bodies(side, header)
            if one.total() > 1 and 2 * within >= one.total() and (times := _copies(many, one)):
                name = loop_name(pairing.after.document, header if is_growth else other_header)
                return (
                    f"{name} now has {times} copies of its body"
                    if is_growth
                    else f"{name} had {times} copies of its body, and now has one"
                )
        return ""

    def _both_bodies(self, side: Side, header: int) -> tuple[int, Counter[str], Counter[str]]:
        """The other side's loop, and the ops of each. Many patches can be in one loop."""
        if (side, header) not in self._bodies:
            other_header = _loop_of_partner(side, header)
            many, one = (
                Counter() if other_header == UNPAIRED else _ops(document, loop_rows(document, row))
                for document, row in ((side.document, header), (side.other.document, other_header))
            )
            self._bodies[side, header] = other_header, many, one
        return self._bodies[side, header]


def _copies(many: Counter[str], one: Counter[str]) -> int:
    """Or 0. The exit test is not copied, and an index may take an op more in each copy."""
    for times in range(round(many.total() / one.total()) + 1, 1, -1):
        matched = sum(count for name, count in one.items() if many[name] >= times * count)
        if matched >= _MOSTLY * one.total() and times * matched >= _MOSTLY * many.total():
            return times
    return 0


def _loop_of_partner(side: Side, header: int) -> int:
    """The other side's loop around most of the partners of a loop's rows."""
    partners = filter(UNPAIRED.__ne__, column(side.partners, loop_rows(side.document, header)))
    loops = _loops_around(side.other.document, partners)
    return max(loops, key=loops.__getitem__, default=UNPAIRED)


def _loops_around(document: Document, rows: Iterable[int]) -> Counter[int]:
    """How many of the rows each has. Consecutive rows have the same, up to a label or a region's border."""
    shapes, loops = document.shapes, []
    following = loop = UNPAIRED
    for row in rows:
        if row != following or shapes[row].kind == BLOCK or shapes[row - 1].opens or shapes[row - 1].closes:
            loop = loop_around(document, row)
        loops.append(loop)
        following = row + 1
    return Counter(loops)


def loop_around(document: Document, row: int) -> int:
    """The first row of the innermost loop around a row: a header's label, or a statement."""
    while row >= 0 and (parent := document.parents[row]) >= 0:
        if parent in document.labels and (loop := document.flow.block_of(row).loop):
            return loop.header
        row = next(document.ancestors(parent))
        if document.is_loop(row):
            return row
    return UNPAIRED


def loop_rows(document: Document, header: int) -> Sequence[int]:
    if document.shapes[header].kind == BLOCK and (loop := document.flow.block_of(header).loop):
        return sorted(row for block in loop.blocks for row in block)
    return range(header + 1, document.end_of(header))


def loop_name(document: Document, header: int) -> str:
    if document.shapes[header].kind == BLOCK:
        return f"the loop at {block_name(document, header).removeprefix('block ')}"
    return f"the loop ({statement_name(document, header)}) at line {line_of_row(document, header)}"


def copying(side: Side, rows: list[int]) -> str:
    """Such as `a copy of lines 200 to 310`, if consecutive rows read, and use each other, as others of the file do."""
    document = side.document
    if len(rows) < _SHORTEST_COPY or rows[-1] - rows[0] != len(rows) - 1:
        return ""
    texts = [shape.text.strip() for shape in document.shapes[rows[0] : rows[-1] + 1]]
    rarest = max(range(len(texts)), key=lambda index: len(texts[index]))
    starts = [row - rarest for row in positions(document.shapes, document.shapes[rows[rarest]]) if row >= rarest]
    apart = [start for start in starts if abs(start - rows[0]) >= len(rows)]
    for start in sorted(apart, key=lambda start: abs(start - rows[0]))[:_MOST_COPIES_TRIED]:
        original = range(start, start + len(rows))
        if [shape.text.strip() for shape in column(document.shapes, original)] == texts and (
            _wiring(document, original) == _wiring(document, rows) and not side.unpaired(original)
        ):
            first, last = line_of_row(document, start), line_of_row(document, original[-1])
            return f"a copy of lines {first} to {last} ({counted(len(rows), 'statement')})"
    return ""


def _wiring(document: Document, rows: Sequence[int]) -> list[int | None]:
    """How consecutive rows use one another's values. Of the values from outside, only symbols are told apart."""
    slots = range(document.first_slots[rows[0]], document.first_slots[rows[-1] + 1])
    return [
        slots.start - target if target in slots else target if document.flow.is_symbol(target) else None
        for target in column(document.targets, slots)
    ]

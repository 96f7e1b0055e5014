"""Names values and blocks after the statements that define them, such as `%addi_3f2a`."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Container, Iterator, Mapping, Sequence
from functools import cache, lru_cache
from heapq import merge
from itertools import chain, count

from irgitdiff.ir.document import BLOCK, DEFINES, USE, Document, Shape
from irgitdiff.ir.node import Node
from irgitdiff.ir.outline import Edit, Outline
from irgitdiff.ir.stems import stem
from irgitdiff.render.stable.identities import digest, identities
from irgitdiff.render.stable.written import RESULT_NUMBER, Leaves, WrittenNames, bare_name

_REGIONS_KEPT = 64
_NUMBERS = 1_000_000  # few collide, and the names stay short
_NO_RESULT = -1


class ValueNames:
    def __init__(self, document: Document, outline: Outline) -> None:
        self._document, self._outline = document, outline
        self._digests: dict[Shape, int] = {}

    def _note_digest(self, shape: Shape, parts: Node | None = None) -> None:
        key = self._document.unparsed_key(shape) or (parts or self._document.passing_parts(shape)).key
        self._digests[shape] = digest(key)

    def in_bulk(self) -> list[str] | None:
        """The text with new names, in pieces, if its language has a quick way that suits it."""
        document = self._document
        if not (renamer := document.renamer()):
            return None
        for shape in document.distinct_shapes:
            self._note_digest(shape)
        is_written = bytearray([True]) * len(document.names)
        for slot in renamer.unwritten:
            is_written[slot] = False
        names = self._names(is_written, ())
        return renamer.renamed(names, _names_in_noise(document, self._outline, names))

    def one_by_one(self, numbered: Container[int] = ()) -> list[str]:
        """The text in pieces. The names that the `numbered` slots define keep their form, and get only new digits."""
        document = self._document
        leaves: dict[Shape, Leaves] = {}
        for shape in document.distinct_shapes:
            parts = document.passing_parts(shape)
            self._note_digest(shape, parts)
            leaves[shape] = list(_leaves(parts))
        written = WrittenNames(document, leaves)
        names = self._names(written.is_written, numbered)
        return written.replaced(
            names, merge(_names_in_noise(document, self._outline, names), document.respellings(names))
        )

    def _names(self, is_written: bytearray, numbered: Container[int]) -> list[str]:
        names = _Namer(self._document, self._digests, is_written, numbered).names
        _join_branches(self._document, names)
        return names


def _leaves(parts: Node) -> Iterator[tuple[int, int, int]]:
    pending = [parts]
    while pending:
        node = pending.pop()
        if node.children:
            pending += [child for child in node.children if child.holes]
        elif len(node.holes) == 1:
            yield node.start, node.end, node.holes[0]


class _Namer:
    def __init__(
        self, document: Document, digests: Mapping[Shape, int], is_written: bytearray, numbered: Container[int]
    ) -> None:
        self._document = document
        self._digests = digests
        self._is_written = is_written
        self._numbered = numbered
        self.names = [""] * (len(document.names) + len(document.free_names))
        """By target. Those whose name has a meaning have none."""
        kept = chain(document.free_names, (document.names[slot] for slot in document.fixed_names))
        self._outer = set(map(bare_name, kept))
        special = {document.shapes[row] for row in chain(document.symbols, map(document.row_of, document.fixed_names))}
        plan = cache(lambda name, kind, result: (_stem(name, kind), result))
        self._plans = {
            shape: plan(shape.name, shape.kind, None if numbered or shape in special else _sole_result(shape))
            for shape in document.distinct_shapes
        }
        """A stem and a sole result. There can be as many shapes as rows, so they share these."""

        outside: list[int] = []
        functions, cursor = [], 0
        for row, symbol in document.symbols.items():
            if symbol.noun == "function" and row >= cursor:
                outside += range(cursor, row)
                cursor = document.end_of(row)
                functions.append(range(row, cursor))
        self._name_rows([*outside, *range(cursor, len(document.shapes))], self._outer)
        for rows in functions:
            self._name_rows(rows, set())
        self._name_functions([rows for rows in functions if document.symbols[rows.start].place_is_noise])

    def _name_functions(self, functions: Sequence[range]) -> None:
        """Those that are known only by their calls keep their stem, and where that is shared, add their content."""
        document, taken = self._document, set[str]()
        stems = [stem(document.symbols[rows.start].name, ()) or "f" for rows in functions]
        times = Counter(stems)
        bodies = [hash(tuple(self._digests[document.shapes[row]] for row in rows)) for rows in functions]
        for rows, name, suffix in zip(functions, stems, identities(bodies), strict=True):
            slot = document.first_slots[rows.start]
            if slot not in document.fixed_names:
                self.names[slot] = self._claim(slot, f"{name}_{suffix}" if times[name] > 1 else name, taken)

    def _name_rows(self, rows: Sequence[int], taken: set[str]) -> None:
        document, names, first_slots = self._document, self.names, self._document.first_slots
        targets, is_written, outer = document.targets, self._is_written, self._outer
        shapes = list(map(document.shapes.__getitem__, rows))
        suffixes = identities(list(map(self._digests.__getitem__, shapes)))
        unwritten = 0
        for row, (lead, result), suffix in zip(rows, map(self._plans.__getitem__, shapes), suffixes, strict=True):
            name = lead + suffix
            if result is not None:  # the way of nearly every row
                slot = first_slots[row] + result
                if result == _NO_RESULT or targets[slot] != slot:
                    continue
                if is_written[slot] and name not in taken and name not in outer:
                    taken.add(name)
                    names[slot] = name
                    continue
            slots = document.defined_by(row)
            symbol = document.symbols.get(row)
            if symbol and slots and (symbol.is_renameable or document.names[slots[0]] == symbol.name):
                slots = [slot for slot in slots if slot != document.first_slots[row]]
            for number, slot in enumerate(slots):
                if slot in document.fixed_names:
                    continue
                if number and RESULT_NUMBER in document.names[slot] and '"' not in document.names[slot]:
                    names[slot] = names[slots[number - 1]]
                elif not self._is_written[slot]:
                    # What has no name in the text goes by its number among those that have none.
                    names[slot] = str(unwritten)
                    unwritten += 1
                elif symbol and symbol.noun == "function":
                    names[slot] = self._claim(slot, f"arg{number}", taken)
                else:
                    names[slot] = self._claim(slot, f"{name}v{number}" if number else name, taken)

    def _claim(self, slot: int, wanted: str, taken: set[str]) -> str:
        form = re.split(r"\d+", bare_name(self._document.names[slot])) if slot in self._numbered else []
        if len(form) == 1:
            return form[0]  # It has no number that could shift.
        name, attempt = _in_form(wanted, form), 0
        while name in taken or name in self._outer:
            attempt += 1
            name = _in_form(f"{wanted}x{attempt}", form)
        taken.add(name)
        return name


def _in_form(name: str, form: Sequence[str]) -> str:
    """Given what stands around an old name's numbers, the name becomes the first number, and the others 0."""
    return f"{form[0]}{digest(name) % _NUMBERS}{'0'.join(form[1:])}" if form else name


def _sole_result(shape: Shape) -> int | None:
    """Its slot, or `_NO_RESULT`. None if the shape may define more."""
    defining = shape.roles.replace(USE, "")
    return shape.roles.index(DEFINES) if defining == DEFINES else None if defining else _NO_RESULT


def _stem(name: str, kind: str) -> str:
    words = re.findall(r"[A-Za-z_][A-Za-z0-9_]*", name)
    return "bb_" if kind == BLOCK else f"{words[-1]}_" if words else "v_"


def _join_branches(document: Document, names: list[str]) -> None:
    """A name that outlives a later branch is defined by the earlier branches too, and must stay one name."""
    branches = list(document.rows_with({shape for shape in document.distinct_shapes if shape.opens and shape.closes}))
    last_use = dict(zip(document.targets, count(), strict=False)) if branches else {}
    first_slots = document.first_slots
    for branch in branches:
        end = first_slots[document.end_of(branch)]
        inside = range(first_slots[branch], first_slots[document.closers[branch]])
        outliving = {document.names[slot]: names[slot] for slot in inside if names[slot] and last_use[slot] >= end}
        for slot in range(first_slots[next(document.ancestors(branch))], end) if outliving else ():
            if names[slot] and document.names[slot] in outliving:
                names[slot] = outliving[document.names[slot]]


def _names_in_noise(document: Document, outline: Outline, names: list[str]) -> Iterator[Edit]:
    text, first_slots, parents = document.source.text, document.first_slots, document.parents
    noise = outline.names_in_noise()
    if not document.shapes or not (first := next(noise, None)):
        return
    # The region changes at each row that opens one, and at each row after one that ends a statement.
    changes = sorted({0, *document.closers, *(row + 1 for row in document.structural_rows)} - {len(document.shapes)})
    starts = document.code.locate_all([document.starts[row] for row in changes])
    nested = defaultdict(list)
    for row in document.closers:
        if not document.shapes[row].closes:
            nested[parents[row]].append(row)

    @lru_cache(maxsize=_REGIONS_KEPT)
    def names_in(region: int) -> dict[str, str]:
        firsts = [max(region, 0), *map(document.end_of, nested[region])]
        ends = [*nested[region], document.closers.get(region, len(document.shapes))]
        stretches = (range(first_slots[first], first_slots[end]) for first, end in zip(firsts, ends, strict=True))
        return {bare_name(document.names[slot]): names[slot] for slot in chain(*stretches) if names[slot]}

    for offset, spans in chain([first], noise):
        row = changes[max(bisect_right(starts, offset) - 1, 0)]
        visible = names_in(row if document.shapes[row].opens else parents[row])
        for start, end in spans:
            if new := visible.get(text[start:end]):
                yield start, end, new

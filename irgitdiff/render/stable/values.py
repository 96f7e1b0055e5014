"""Names values and blocks after the statements that define them, such as `%addi_3f2a`."""

from __future__ import annotations

import re
from array import array
from collections.abc import Container, Iterator, Sequence
from heapq import merge
from io import StringIO
from itertools import chain, count

from irgitdiff.ir.document import BLOCK, Document, Shape
from irgitdiff.ir.node import Node
from irgitdiff.render.stable.identities import digest, identities

Edit = tuple[int, int, str]

_SIGILS = "%^@"
_NUMBERS = 1_000_000
_RESULT_NUMBER = "#"  # `%r#1` is the second result of the op that defines `%r`
# Noise that names values: a block's predecessors, and debug records.
_TRIVIA = r"(?:; preds =|// (?:pred|\d+ preds):|#dbg_\w+\(|call void @llvm\.dbg\.).*"


def with_stable_values(document: Document, numbered: Container[int] = ()) -> str:
    """The names that the `numbered` slots define keep their form, and get only new digits."""
    # Columns, and edits made one at a time, as a large file has half a million names.
    written = array("q", chain.from_iterable(_written_names(document)))
    slots, starts, ends = written[::3], written[1::3], written[2::3]
    names = _Namer(document, set(slots), numbered).names
    _join_branches(document, names)
    targets = document.targets
    in_order = array("q", sorted(range(len(slots)), key=starts.__getitem__))
    edits = ((starts[at], ends[at], names[targets[slots[at]]]) for at in in_order if targets[slots[at]] in names)
    result, text, done = StringIO(newline=""), document.source.text, 0
    for start, end, name in merge(edits, _names_in_trivia(document, names)):
        if start >= done:
            result.write(text[done:start] + name)
            done = end
    return result.getvalue() + text[done:]


def _bare(name: str) -> str:
    return name.lstrip(_SIGILS) if '"' in name else name.lstrip(_SIGILS).partition(_RESULT_NUMBER)[0]


def _written_names(document: Document) -> Iterator[tuple[int, int, int]]:
    """Each slot that the text spells out, with the span of its name less any sigil."""
    text, names = document.source.text, document.names
    bare_of = {name: _bare(name) for name in set(names)}
    leaves_of: dict[Node, list[Node]] = {}
    for row in document.rows_with({shape for shape in document.distinct_shapes if shape.roles}):
        parts, first_slot = document.row_parts(row), document.first_slots[row]
        if parts not in leaves_of:
            leaves_of[parts] = [node for node in parts.walk() if len(node.holes) == 1 and not node.children]
        for leaf in leaves_of[parts]:
            slot, (start, end) = first_slot + leaf.holes[0], document.span(row, leaf)
            if start == end:
                continue
            start += text[start] in _SIGILS
            bare = bare_of[names[slot]]
            if text.startswith(bare, start):
                yield slot, start, start + len(bare)
            elif text.startswith('"', start):
                yield slot, start, text.index('"', start + 1) + 1


class _Namer:
    def __init__(self, document: Document, written: set[int], numbered: Container[int]) -> None:
        self._document = document
        self._written = written
        self._numbered = numbered
        self.names: dict[int, str] = {}
        """By defining slot. Those whose name has a meaning are left out."""
        kept = chain(document.free_names, (document.names[slot] for slot in document.fixed_names))
        self._outer = set(map(_bare, kept))
        self._digests = {shape: digest(document.parts(shape).key) for shape in document.distinct_shapes}
        self._stems = {shape: _stem(shape) for shape in document.distinct_shapes}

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

    def _name_rows(self, rows: Sequence[int], taken: set[str]) -> None:
        document, names, shapes = self._document, self.names, self._document.shapes
        unwritten = 0
        for row, suffix in zip(rows, identities([self._digests[shapes[row]] for row in rows]), strict=True):
            slots = document.defined_by(row)
            symbol = document.symbols.get(row)
            if symbol and slots and (symbol.is_renameable or document.names[slots[0]] == symbol.name):
                slots = [slot for slot in slots if slot != document.first_slots[row]]
            for number, slot in enumerate(slots):
                if slot in document.fixed_names:
                    continue
                if _RESULT_NUMBER in document.names[slot] and number and '"' not in document.names[slot]:
                    names[slot] = names[slots[number - 1]]
                elif slot not in self._written:
                    # What has no name in the text goes by its number among those that have none.
                    names[slot] = str(unwritten)
                    unwritten += 1
                elif symbol and symbol.noun == "function":
                    names[slot] = self._claim(slot, f"arg{number}", taken)
                else:
                    wanted = f"{self._stems[shapes[row]]}_{suffix}{f'v{number}' if number else ''}"
                    names[slot] = self._claim(slot, wanted, taken)

    def _claim(self, slot: int, wanted: str, taken: set[str]) -> str:
        form = re.split(r"\d+", _bare(self._document.names[slot])) if slot in self._numbered else []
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


def _stem(shape: Shape) -> str:
    words = re.findall(r"[A-Za-z_][A-Za-z0-9_]*", shape.name)
    return "bb" if shape.kind == BLOCK else words[-1] if words else "v"


def _join_branches(document: Document, names: dict[int, str]) -> None:
    """A name that outlives a later branch is defined by the earlier branches too, and must stay one name."""
    branches = list(document.rows_with({shape for shape in document.distinct_shapes if shape.opens and shape.closes}))
    last_use = dict(zip(document.targets, count(), strict=False)) if branches else {}
    first_slots = document.first_slots
    for branch in branches:
        end = first_slots[document.end_of(branch)]
        inside = range(first_slots[branch], first_slots[document.closers[branch]])
        outliving = {document.names[slot]: names[slot] for slot in inside if slot in names and last_use[slot] >= end}
        for slot in range(first_slots[next(document.ancestors(branch))], end) if outliving else ():
            if slot in names and document.names[slot] in outliving:
                names[slot] = outliving[document.names[slot]]


def _names_in_trivia(document: Document, names: dict[int, str]) -> Iterator[Edit]:
    source = document.source
    if "pred" not in source.text and "dbg" not in source.text:
        return

    def region_of(row: int) -> int:
        return row if document.shapes[row].opens else document.parents[row]

    by_region = {(region_of(document.row_of(slot)), _bare(document.names[slot])): new for slot, new in names.items()}
    reference = re.compile(r'[%^]([\w$.-]+|"[^"]*")')
    for trivia in re.finditer(_TRIVIA, source.text):
        region = region_of(document.row_at(trivia.start()))
        for found in reference.finditer(source.text, *trivia.span()):
            if new := by_region.get((region, found[1])):
                yield *found.span(1), new

"""Gives slots to the names of private symbols, in a language whose reader leaves symbols as text."""

from __future__ import annotations

from array import array
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import starmap, zip_longest
from operator import eq

from irgitdiff.ir.document import STEM_COUNTS, Document, Shape

_OUTSIDE = -1


def bind_private_symbols(*sides: PrivateSymbols) -> None:
    """A name stays text on both sides unless, on both, every mention is seen to mean a private definition."""
    names = {side.document.symbols[row].name for side in sides for row in side.rows}
    if names:
        names -= {name for side in sides for name in side.pinned(names)}
    # If none of them changed, and no mention of one, names pair them rightly, and slots would only cost time.
    if names and not all(starmap(eq, zip_longest(*(side.outline() for side in sides)))):
        for side in sides:
            side.bind(names)


class PrivateSymbols:
    """Those of one document."""

    def __init__(self, document: Document, rows: Collection[int]) -> None:
        self.document = document
        self.rows = rows
        """Those that define one."""
        self._definitions = {(document.parents[row], document.symbols[row].name): row for row in rows}
        self._scopes = {_OUTSIDE: _OUTSIDE}
        self._references: dict[Shape, list[str]] = {}

    # What a language provides.

    def scan(self, names: set[str]) -> tuple[dict[Shape, list[str]], set[str]]:
        """The references to these names in each shape that has any; and the names that occur in some other way."""
        raise NotImplementedError

    def doubtful_in(self, row: int) -> Iterable[str]:
        """The references of a row that cannot become slots."""
        raise NotImplementedError

    def with_slots(self, row: int, names: set[str]) -> tuple[Shape, Sequence[tuple[int, str]]]:
        """The row's new shape; and for each new slot, in order, how many old ones precede it, and its name."""
        raise NotImplementedError

    # What follows from that.

    def pinned(self, names: set[str]) -> set[str]:
        document = self.document
        self._references, pinned = self.scan(names)
        namesakes = Counter((document.parents[row], symbol.name) for row, symbol in document.symbols.items())
        pinned.update(name for (_, name), times in namesakes.items() if times > 1)
        pinned.update(symbol.name for row, symbol in document.symbols.items() if row not in self.rows)
        for row in document.rows_with(self._references):
            scope = self.scope_of(row)
            references = self._references[document.shapes[row]]
            pinned.update(name for name in references if (scope, name) not in self._definitions)
            pinned.update(self.doubtful_in(row))
        return pinned

    def outline(self) -> Iterator[object]:
        """All the symbols' names, the references in order, and the private definitions as they are written."""
        document, slots = self.document, self.document.first_slots
        yield [symbol.name for symbol in document.symbols.values()]
        for row in document.rows_with(self._references):
            yield document.symbol_at(row), self._references[document.shapes[row]]
        for row in sorted(self.rows):
            end = document.end_of(row)
            yield [shape.text for shape in document.shapes[row:end]], document.names[slots[row] : slots[end]]

    def scope_of(self, row: int) -> int:
        """The row of the innermost module around a row."""
        parent = self.document.parents[row]
        if parent not in self._scopes:
            symbol = self.document.symbols.get(parent)
            is_module = symbol and symbol.noun not in ("function", "global")
            self._scopes[parent] = parent if is_module else self.scope_of(parent)
        return self._scopes[parent]

    def bind(self, names: set[str]) -> None:
        document = self.document
        shapes = {shape for shape, references in self._references.items() if not names.isdisjoint(references)}
        insertions: list[tuple[int, str, int]] = []
        new_shapes = {}
        for row in document.rows_with(shapes):
            new_shapes[row], slots = self.with_slots(row, names)
            first, scope = document.first_slots[row], self.scope_of(row)
            insertions += [(first + place, name, self._definitions[scope, name]) for place, name in slots]
        if insertions:
            _insert_slots(document, new_shapes, insertions)
        for row in self.rows:
            if document.symbols[row].name in names:
                document.symbols[row].renaming = STEM_COUNTS


def _insert_slots(document: Document, shapes: dict[int, Shape], insertions: list[tuple[int, str, int]]) -> None:
    """Each insertion has the old slot that it goes before, its name, and the row whose first slot is its target."""
    end = len(document.names) + len(document.free_names)
    renumbered = array("i")
    for shift, place in enumerate([*(place for place, _, _ in insertions), end]):
        renumbered.extend(range(len(renumbered) + shift, place + shift))
    old_names, old_targets = document.names, array("i", map(renumbered.__getitem__, document.targets))
    document.replace_shapes(shapes)
    document.names, document.targets, done = [], array("i"), 0
    for place, name, definition in insertions:
        document.names += (*old_names[done:place], name)
        document.targets += old_targets[done:place]
        document.targets.append(document.first_slots[definition])
        done = place
    document.names += old_names[done:]
    document.targets += old_targets[done:]
    document.fixed_names = {renumbered[slot]: reason for slot, reason in document.fixed_names.items()}

"""For languages of functions that capture nothing, and whose names only link a call to its callee."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Sequence
from functools import cached_property
from itertools import compress, repeat

from irgitdiff.errors import UnreadableError
from irgitdiff.ir.document import DEFINES, PARAMETER, SKIPPED, USE, Document, Shape
from irgitdiff.ir.node import GROUP, Node, shorten
from irgitdiff.ir.source import Source
from irgitdiff.ir.text import Text
from irgitdiff.languages.reading.reader import Reader, Units, find_units, read_around
from irgitdiff.languages.reading.scopes import UNBOUND, set_targets
from irgitdiff.languages.reading.statements import StatementDocument
from irgitdiff.support.bulk import positions
from irgitdiff.support.patterns import repeated

UNIT = "\x05"
"""Stands in the code for a function that is skipped. The reader makes it a row of its own."""


def nested(openers: str, closers: str, depth: int, *, strings: str = "", without: str = "") -> str:
    """A pattern for brackets of any of these kinds, which may nest so deep, and hold none of some characters."""
    quote, pattern = '"' * bool(strings), strings
    for _ in range(depth):
        inner = filter(None, dict.fromkeys([strings, pattern]))
        inside = repeated(f"[^{openers}{closers}{quote}{without}]++", *inner)
        pattern = f"[{openers}]{inside}[{closers}]"
    return pattern


class GraphDocument(StatementDocument):
    """A function's name is a slot, in its header and wherever it is called, also from a skipped function."""

    @cached_property
    def function_holes(self) -> dict[Shape, Sequence[int]]:
        """For the shapes that have any, the holes that are names of functions. The reader fills it."""
        return {}

    @cached_property
    def template_texts(self) -> dict[Shape, str]:
        """For the skipped functions whose twin has other names. The reader fills it."""
        return {}

    def parse(self, shape: Shape) -> Node:
        if shape.kind == SKIPPED:
            key = shorten(self.template_texts.get(shape, shape.text))
            return Node(GROUP, key, 0, len(UNIT), tuple(range(len(shape.roles))))
        return super().parse(shape)

    def callee(self, row: int) -> str:
        shape = self.shapes[row]
        holes = self.function_holes.get(shape, ())
        is_call = len(holes) == 1 and shape.roles[holes[0]] == USE
        return self.names[self.first_slots[row] + holes[0]] if is_call else ""

    def add_slots(self, additions: Iterable[tuple[int, Shape, int, Sequence[str]]]) -> None:
        """For names that were not lifted. Each is a row, in order; its new shape; a hole; and the names from there."""
        names: list[str] = []
        shapes: dict[int, Shape] = {}
        first_slots, cursor = self.first_slots, 0
        for row, shape, hole, added in additions:
            names += self.names[cursor : (cursor := first_slots[row] + hole)]
            names += added
            shapes[row] = shape
        self.names = names + self.names[cursor:]
        self.replace_shapes(shapes)

    def bind(self, *, closers_are_inside: bool, unused: Iterable[int]) -> None:
        """Each region sees its own names alone, and the parameters that end its opening row.

        The `unused` slots define what nothing can refer to.
        """
        keys: list[str | None] = list(self.names)
        first_slots, shapes = self.first_slots, self.shapes
        functions = [
            first_slots[row] + hole
            for row in self.rows_with(self.function_holes)
            for hole in self.function_holes[shapes[row]]
        ]
        for slot in functions:
            keys[slot] = None
        targets, is_definition, slots = [UNBOUND] * len(keys), self.may_define(), range(len(keys))

        def bind_scope(stretches: list[slice]) -> None:
            defined: dict[str | None, int] = {}
            for one in stretches:
                wanted = is_definition[one]
                defined.update(zip(compress(keys[one], wanted), compress(slots[one], wanted), strict=True))
            for one in stretches:
                targets[one] = map(defined.get, keys[one], repeat(UNBOUND))

        scopes: list[list[slice]] = [[]]
        cursor = 0
        for row in self.structural_rows:
            if shapes[row].closes:
                bind_scope([*scopes.pop(), slice(cursor, cursor := first_slots[row + closers_are_inside])])
            if shapes[row].opens:
                scopes[-1].append(slice(cursor, cursor := first_slots[row + 1] - shapes[row].roles.count(PARAMETER)))
                scopes.append([])
        bind_scope([*scopes.pop(), slice(cursor, len(keys))])
        # In a file of several programs, a call means the latest function of its name.
        latest = {self.names[slot]: slot for slot in reversed(functions) if is_definition[slot]}
        for slot in functions:
            if is_definition[slot]:
                latest[self.names[slot]] = slot
            targets[slot] = latest.get(self.names[slot], UNBOUND)
        for slot in unused:
            targets[slot] = slot
        set_targets(self, targets)


def keep_names(document: Document, words: Collection[str]) -> None:
    """In syntax that is newer than a reader, a word may be one of the file's names, which must not change unseen."""
    for word in set(words).intersection(document.names) if words else ():
        slots = (slot for slot in positions(document.names, word) if document.targets[slot] == slot)
        document.fixed_names |= dict.fromkeys(slots, "attribute-changed")


class GraphReader(Reader):
    """Skips the functions that both sides have. Their calls are slots, and so are checked as any others are."""

    def __init__(self, source: Source) -> None:
        super().__init__(source)
        self._units: Units = {}

    def unit_start(self, cursor: int) -> int:
        """Of the next function that might be skipped, or -1."""
        raise NotImplementedError

    def unit_end(self, start: int) -> int:
        raise NotImplementedError

    def unit_names(self, unit: str) -> list[str]:
        """Its own name, and then at least all the functions that it calls. Its twin has as many."""
        raise NotImplementedError

    def cut(self, code: Text) -> GraphDocument:
        """Makes rows and names."""
        raise NotImplementedError

    def resolve(self, document: GraphDocument) -> None:
        """Binds the names, and finds the symbols."""
        raise NotImplementedError

    def units(self, known: Collection[str] = ()) -> Collection[str]:
        text = self.source.text
        long = [unit for unit in known if "\n" in unit]
        self._units = {} if UNIT in text else find_units(text, long, self.unit_start, self.unit_end)
        return self._units.values()

    def read(self, skipped: Collection[str]) -> Document:
        return read_around(self._units, skipped, self._read)

    def _read(self, units: Units) -> Document:
        document = self.cut(Text(self.source.text).replace((at, at + len(unit), UNIT) for at, unit in units.items()))
        if units:
            self._place(document, list(units.values()))
        self.resolve(document)
        return document

    def _place(self, document: GraphDocument, units: list[str]) -> None:
        rows = list(document.rows_with({shape for shape in document.distinct_shapes if shape.text.strip() == UNIT}))
        if len(rows) != len(units) or any(document.parents[row] >= 0 for row in rows):
            raise UnreadableError("a function is not where it seemed to be")
        additions = []
        for row, unit in zip(rows, units, strict=True):
            names = self.unit_names(unit)
            shape = Shape(unit, "function", DEFINES + USE * (len(names) - 1), kind=SKIPPED)
            document.function_holes[shape] = range(len(names))
            for template in self.templates(unit):
                document.template_texts[shape] = template.text
            document.starts[row] += document.shapes[row].text.index(UNIT)
            additions.append((row, shape, 0, names))
        document.add_slots(additions)

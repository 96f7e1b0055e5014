"""A file as a table of statements.

The tree of statements is stored flat, a column a property, so that long runs compare in C. A *row* is a
statement, or the piece of one that stands between its regions (`} else {`, `} -> i32`). A *slot* is one
occurrence of a bound name. Two documents are equal if their rows have equal shapes and their slots refer alike.
"""

from __future__ import annotations

from array import array
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, MutableSequence, Sequence
from functools import cached_property, partial
from itertools import accumulate, compress, count

from irgitdiff.errors import UnreadableError
from irgitdiff.ir.node import Definition, Node
from irgitdiff.ir.source import Source
from irgitdiff.ir.template import Template
from irgitdiff.ir.text import Text
from irgitdiff.support.bulk import concatenated, slices_around

TYPE_CHECKING = False
if TYPE_CHECKING:
    from irgitdiff.ir.demangling import DisplayNames
    from irgitdiff.ir.flow import Flow
    from irgitdiff.ir.outline import Renamer
    from irgitdiff.support.bulk import Indices

# Kinds of row.
OP = "op"
BLOCK = "block"  # a block's label
TEXT = "text"  # a line that is not IR, such as a snapshot's header
SKIPPED = "skipped"  # a whole unit that was not read, because the other side has its twin

# Roles of a slot, a character each.
USE = "u"
DEFINES = "d"  # for the region that the row stands in
PARAMETER = "p"  # defines a name for the row's own regions, unless the name is already bound
PARAMETER_OR_USE = "m"  # the same, but a later definition of the name also makes it a use
_IS_NO_USE = bytes(role != ord(USE) for role in range(256))

_PARTS_ALWAYS_KEPT = 2000  # of so many shapes, which take some 5 MB
_EXTENTS_KEPT = 1 << 13  # most reports need fewer
_ROWS_LOCATED_AT_ONCE = 256  # neighbouring rows are mostly asked for together

NAME_COUNTS = "symbol-renamed"
"""The `renaming` of a symbol whose name is part of its meaning."""
STEM_COUNTS = "stem"
"""That of a private symbol, whose name may change in a counter or a hash for only a remark."""


def bare_name(name: str) -> str:
    """A symbol's name without its sigil, as a string attribute would hold it."""
    return name.lstrip("@%!").strip('"')


def is_mangled(name: str) -> bool:
    """Whether it may be, which is known without the demangler."""
    return bare_name(name).startswith(("_Z", "__Z", "_R", "__R", "?", "\\01", "\x01"))


class Shape:
    """What is left of a row without its bound names. Rows with one text share an object, as a rule."""

    __slots__ = ("closes", "kind", "name", "opens", "roles", "text")

    def __init__(
        self, text: str, name: str, roles: str, *, kind: str = OP, opens: bool = False, closes: bool = False
    ) -> None:
        self.text = text
        """With a `HOLE` for each slot. Equal texts mean the same, if the names in `Document.mentions` do."""
        self.name = name
        """The op's name, such as `arith.addi`."""
        self.roles = roles
        self.kind = kind
        self.opens = opens
        """Whether the following rows are in a region of this one."""
        self.closes = closes
        """Whether the row ends a region. A region is always ended by a row, even if that has no text."""

    def with_text(self, text: str) -> Shape:
        return Shape(text, self.name, self.roles, kind=self.kind, opens=self.opens, closes=self.closes)


class Symbol:
    """The name that a row gives to a function, a global, a type or a module."""

    __slots__ = (
        "keeps_place",
        "may_be_implicit",
        "movable",
        "name",
        "noun",
        "owner",
        "place_is_noise",
        "renaming",
        "sequence",
    )

    def __init__(self, name: str, noun: str, *, movable: bool = True, renaming: str | None = NAME_COUNTS) -> None:
        self.name = name
        """Canonical, with its sigil; the key of the `SYMBOL` nodes that name it. Empty for a nameless module."""
        self.noun = noun
        """`function`, `global`, `type` and so on. Only symbols with one noun are paired by content."""
        self.movable = movable
        """Whether its place among its siblings is only a remark. Its parent must be movable too, or absent."""
        self.place_is_noise = False
        """Whether it is not even that."""
        self.keeps_place = False
        """Whether a move is an error all the same, as it is among statements that run in order."""
        self.sequence = ""
        """Symbols that share one, as the globals of a section do, must keep their order among themselves."""
        self.may_be_implicit = False
        """Whether it is a wrapper that the reader would have dropped, were it the file's only one."""
        self.owner = ""
        """The symbol that it is named after, as a comdat is after its function."""
        self.renaming = renaming
        """The reason code for a new name, `STEM_COUNTS`, or None if it is noise. Unless it is `NAME_COUNTS`, the
        name must be the row's first slot and every use a slot too: such symbols are paired like values."""

    @property
    def is_renameable(self) -> bool:
        return self.renaming != NAME_COUNTS


class Aside:
    """Text outside the statements. Those of a side with one reason and subject are compared as a sequence, by key."""

    __slots__ = ("end", "key", "reason", "start")

    subject = ""
    """What it is about, so that it is never taken for an edit of one about something else."""
    noise = ""
    """A pattern for the words of its text that its key leaves out. They get no carets."""

    def __init__(self, reason: str, key: str, start: int, end: int) -> None:
        self.reason = reason
        """`comment-changed`, `debug-info-changed`, `name-changed` or `text-changed`."""
        self.key = key
        self.start = start
        self.end = end
        """Offsets of the source."""


class Document:
    """One file, read. Each language has a subclass, which fills the columns and parses shapes on demand."""

    has_real_names = True
    """False if the printer counts in letters, so that no name says which value it is."""
    to_generic_syntax = ""
    """If ops have a custom and a generic syntax: the command that prints a file in the generic one."""

    def __init__(self, source: Source, language: str, code: Text | None = None) -> None:
        self.source = source
        self.language = language
        self.code = code or Text(source.text)
        """What is left of the source once the reader has cut things out. Origins and nodes' offsets count in it."""
        self.shapes: list[Shape] = []
        """For each row."""
        self.starts: MutableSequence[int] = []
        """For each row, the origin of its nodes' offsets, for `locate`. They never decrease."""
        self.names: list[str] = []
        """For each slot, the name as it is written."""
        self.targets = array("i")
        """For each slot, the slot that defines it; a definition is its own target. Free names count on from
        the last slot, in the order of `free_names`."""
        self.free_names: list[str] = []
        """Names that nothing here defines. They compare as text."""
        self.fixed_names: dict[int, str] = {}
        """Defining slots whose name is not noise, such as ports, with the reason code for a change."""
        self.symbols: dict[int, Symbol] = {}
        """By row, in order."""
        self.definitions: dict[str, Definition] = {}
        """By the name that `mentions` gives."""
        self.has_identities = False
        """Whether any node may have identities."""
        self.asides: list[Aside] = []
        self.elided: list[tuple[int, int]] = []
        """Source spans of constants whose value is not in the file."""
        self.noise: dict[str, Sequence[str]] = {}
        """Text that the reader dropped, by what the `ignored:` line calls one piece, such as `location`."""
        self.malformed_parts: list[tuple[int, str]] = []
        """Those that were not read as IR: for each, the source's offset of its fault, and what that is."""
        self.other_symbols: Collection[Symbol] = ()
        """Those of the file that it is compared with, from which its own must be told apart."""
        self._parts: dict[Shape, Node] = {}
        self._extents: dict[Shape, Node] = {}
        self._namesakes_in_region: dict[int, dict[str, Indices]] = {}

    # What a language provides.

    def parse(self, shape: Shape) -> Node:
        """A `GROUP` of a shape's nodes. Every token that has a meaning must reach its key."""
        raise NotImplementedError

    def mentions(self, text: str) -> Iterable[str]:
        """At least the definitions that a shape's or a definition's text names."""
        return ()

    def symbols_in_unit(self, text: str) -> Iterable[str]:
        """At least the private symbols that a skipped unit, or a shape's text, names."""
        return ()

    def definition_mentions(self, definition: Definition) -> Iterable[str]:
        return self.mentions(definition.text)

    def template(self, name: str) -> Template | None:
        """Of what a name in `mentions` stands for, defined or not. With None, only its own text is like it."""
        return None if name in self.definitions else Template(name)

    def shape_template(self, shape: Shape) -> Template | None:
        """Without any of its `mentions`. With None, a shape that names a changed definition is parsed."""
        return None

    def unused_definitions(self, names: Collection[str]) -> Sequence[Definition]:
        """Those of these definitions that count although no row refers to them. No skipped unit mentions any."""
        return ()

    def definition_parts(self, definition: Definition) -> Node:
        """Needed by a language that has unused definitions."""
        raise NotImplementedError

    def joint_asides(self, after: Document, *, are_statements_equal: bool) -> tuple[Sequence[Aside], Sequence[Aside]]:
        """More asides of this old side and of the new, whose keys can only be found by looking at both."""
        return (), ()

    def identities(self, shape: Shape) -> tuple[str, ...]:
        """The identities in a shape that was read. Those that a skipped unit can reach are named as definitions are."""
        return self.parts(shape).identities

    def data_attributes(self, shape: Shape) -> Collection[str]:
        """The attributes that hold the op's data, if it is a constant. Tolerances reach into no other."""
        return ()

    def is_free_of_effects(self, row: int) -> bool:
        """Whether a table says that a row, apart from its regions, neither touches memory nor traps. For a function's
        header: whether its body is all that a call of it does. In doubt it is not."""
        return False

    def is_private(self, row: int) -> bool:
        """Whether a symbol has a body or data that nothing outside the file can name."""
        return self.symbols[row].is_renameable

    def may_be_free_of_effects(self, unit: str) -> bool:
        """False spares the reading of a skipped function whose call moved: it is then taken to have effects."""
        return True

    def callee(self, row: int) -> str:
        """The name of the function that a row calls directly, or nothing."""
        return ""

    def only_calls(self, row: int) -> bool:
        """Whether a call has no effects but those of its callee."""
        return False

    def is_loop(self, row: int) -> bool:
        """Whether a statement runs its regions repeatedly. For loops of blocks, see `Flow.blocks`."""
        return False

    def meet(self, after: Document) -> None:
        """Does to this old side and to the new what both must agree on, such as which symbols' names are slots."""

    def notes(self, row: int) -> Iterable[tuple[str, str]]:
        """What the language has to say about an added or changed row, as codes with sentences."""
        return ()

    def is_generic(self, shape: Shape) -> bool | None:
        """Whether an op is in generic syntax. None for what is no op, or has only one."""
        return None

    def origin(self, row: int) -> str:
        """Where the compiler says that a statement came from, such as `attention.py:35 (block)`, or nothing."""
        return ""

    def parameter_name(self, slot: int) -> str:
        """What the source called the parameter that a slot defines, such as `params['wq']`, or nothing."""
        return ""

    def branches(self, block: range) -> Iterable[int]:
        """The rows of a block that name its successors."""
        return block[-1:]

    def unparsed_key(self, shape: Shape) -> str:
        """What a stable name can be made from more quickly than from the shape's parts, or nothing. It is no proof."""
        return ""

    def renamer(self) -> Renamer | None:
        return None

    @property
    def first_respelled_slot(self) -> int:
        """From here on, a new name cannot simply be written over the old."""
        return len(self.names)

    def respellings(self, names: Sequence[str]) -> Iterator[tuple[int, int, str]]:
        """For those slots: spans of the source, in order, with their new text. The new names are by target."""
        return iter(())

    def written_offsets(self, row: int, offsets: Sequence[int]) -> Sequence[int]:
        """How far from a row's origin its nodes' offsets are, for a language whose shapes are not quite its text."""
        return offsets

    # What follows from the columns.

    def rows_changed(self) -> None:
        """A reader calls this after it edits `shapes`, if it may have asked for any of these before."""
        for name in ("distinct_shapes", "roles", "first_slots", "structural_rows", "closers", "parents", "labels"):
            vars(self).pop(name, None)

    def discard(self) -> None:
        """Frees its memory at once. Its parts refer to each other, and the collector would walk them all, twice."""
        vars(self).clear()

    def replace_shapes(self, shapes: dict[int, Shape]) -> None:
        """By row, with shapes of the same kinds that open and close the same regions."""
        for row, shape in shapes.items():
            self.shapes[row] = shape
        for name in ("distinct_shapes", "roles", "first_slots", "flow"):
            vars(self).pop(name, None)

    def delete_rows(self, rows: Collection[int]) -> None:
        if rows:
            kept = slices_around(sorted(rows), len(self.shapes))
            self.shapes, self.starts = concatenated(self.shapes, kept), concatenated(self.starts, kept)
            self.rows_changed()

    def locate(self, offset: int) -> int:
        """The source's offset for one of `code`."""
        return self.code.locate(offset)

    def span(self, row: int, node: Node) -> tuple[int, int]:
        """Where a node of the row's shape is in the source."""
        start, end = self.written_offsets(row, (node.start, node.end))
        return self.code.locate(self.starts[row] + start), self.code.locate(self.starts[row] + end)

    def parts(self, shape: Shape) -> Node:
        if shape not in self._parts:
            self._parts[shape] = self.passing_parts(shape)
        return self._parts[shape]

    def passing_parts(self, shape: Shape) -> Node:
        """For one look at every shape, whose parts would together take many times the file's memory."""
        try:
            return self._parts.get(shape) or self.parse(shape)
        except UnreadableError as problem:
            if problem.offset is None and shape in self.shapes:
                problem.offset = self.row_start(self.shapes.index(shape))
            problem.place = self.source.place(problem.offset)
            raise

    def keep_only_parts_of(self, rows: Iterable[int]) -> None:
        """Frees the others, if they are many. Those then get new nodes when they are asked for."""
        if len(self._parts) > _PARTS_ALWAYS_KEPT:
            wanted = set(map(self.shapes.__getitem__, rows))
            self._parts = {shape: parts for shape, parts in self._parts.items() if shape in wanted}

    def row_parts(self, row: int) -> Node:
        return self.parts(self.shapes[row])

    def definition_span(self, definition: Definition, node: Node) -> tuple[int, int]:
        return self.locate(definition.start + node.start), self.locate(definition.start + node.end)

    def row_start(self, row: int) -> int:
        """Where a row's first token is in the source, found without parsing it."""
        return self.code.locate(self._first_token(row))

    def _first_token(self, row: int) -> int:
        text = self.shapes[row].text
        return self.starts[row] + len(text) - len(text.lstrip())

    def rows_after(self, offsets: Iterable[int]) -> Iterator[int]:
        """For ascending offsets of the source, the first row that starts at or after each."""
        first, starts = 0, [-1]
        for offset in offsets:
            while starts and offset > starts[-1]:  # a block of rows is located at once, for the offsets that follow
                if offset - starts[-1] > starts[-1] - starts[0]:
                    first = bisect_left(range(len(self.shapes)), offset, first, key=self.row_start)
                else:
                    first += len(starts)
                rows = range(len(self.shapes))[first : first + _ROWS_LOCATED_AT_ONCE]
                starts = self.code.locate_all(list(map(self._first_token, rows)))
            yield first + bisect_left(starts, offset)

    def row_at(self, offset: int) -> int:
        """The last row that starts at or before an offset of the source, or else the first."""
        return bisect_right(self.starts, self.code.unlocate(offset), 1) - 1

    def row_span(self, row: int) -> tuple[int, int]:
        if (shape := self.shapes[row]) not in self._extents:  # every row that came or went may be asked about
            if len(self._extents) > _EXTENTS_KEPT:
                self._extents.clear()
            parts = self.passing_parts(shape)
            self._extents[shape] = Node(parts.kind, "", parts.start, parts.end, parts.holes)
        return self.span(row, self._extents[shape])

    @cached_property
    def distinct_shapes(self) -> list[Shape]:
        return list(dict.fromkeys(self.shapes))

    def rows_with(self, shapes: Collection[Shape]) -> Iterator[int]:
        if all(shape.opens or shape.closes for shape in shapes):
            return (row for row in (self.structural_rows if shapes else ()) if self.shapes[row] in shapes)
        return compress(count(), map(shapes.__contains__, self.shapes))

    @cached_property
    def roles(self) -> str:
        """For each slot."""
        return "".join([shape.roles for shape in self.shapes])

    def may_define(self) -> bytes:
        """For each slot, whether it is no `USE`."""
        return self.roles.encode().translate(_IS_NO_USE)

    @cached_property
    def first_slots(self) -> Indices:
        """For each row, and for the end, the number of slots before it."""
        return array("I", accumulate([len(shape.roles) for shape in self.shapes], initial=0))

    def slots(self, row: int) -> range:
        return range(self.first_slots[row], self.first_slots[row + 1])

    def row_of(self, slot: int) -> int:
        """The row that holds a slot; one past the last row for a free name."""
        return bisect_right(self.first_slots, slot) - 1

    def defined_by(self, row: int) -> list[int]:
        targets = self.targets
        return [slot for slot in range(self.first_slots[row], self.first_slots[row + 1]) if targets[slot] == slot]

    @cached_property
    def structural_rows(self) -> list[int]:
        """The rows that open or close a region."""
        return list(compress(count(), [shape.opens or shape.closes for shape in self.shapes]))

    @cached_property
    def closers(self) -> dict[int, int]:
        """For each row that opens a region, in order, the row that closes it."""
        closers: dict[int, int] = {}
        open_rows: list[int] = []
        for row in self.structural_rows:
            if self.shapes[row].closes:
                closers[open_rows.pop()] = row
            if self.shapes[row].opens:
                closers[row] = row
                open_rows.append(row)
        return closers

    @cached_property
    def parents(self) -> Indices:
        """For each row, the row that opened its region, or -1. A closing row is the last of its region."""
        parents = array("i", [-1]) * len(self.shapes)
        for opener, closer in self.closers.items():
            parents[opener + 1 : closer + 1] = array("i", [opener]) * (closer - opener)
        return parents

    @cached_property
    def labels(self) -> dict[int, Indices]:
        """The rows that start a block, by the row that opens their region."""
        labels: dict[int, Indices] = defaultdict(partial(array, "I"))
        for row in self.rows_with({shape for shape in self.distinct_shapes if shape.kind == BLOCK}):
            labels[self.parents[row]].append(row)
        return labels

    def is_label(self, target: int) -> bool:
        row = self.row_of(target)
        return row < len(self.shapes) and self.shapes[row].kind == BLOCK and target == self.first_slots[row]

    @cached_property
    def flow(self) -> Flow:
        from irgitdiff.ir.flow import Flow

        return Flow(self)

    def top_level_rows(self) -> list[int]:
        """The first row of each outermost statement."""
        rows: list[int] = []
        cursor = 0
        for row in self.closers:
            if row >= cursor:
                rows += range(cursor, row + 1)
                cursor = self.end_of(row)
        return [*rows, *range(cursor, len(self.shapes))]

    def end_of(self, row: int) -> int:
        """The row after a statement and all its regions."""
        while row in self.closers:
            row = self.closers[row]
        return row + 1

    def ancestors(self, row: int) -> Iterator[int]:
        """The statement that the row is or continues, then those around it, innermost first."""
        while row >= 0:
            if not self.shapes[row].closes:
                yield row
            row = self.parents[row]

    def symbol_at(self, row: int) -> str:
        """The name of the innermost symbol around a row, or nothing."""
        while row >= 0:
            if row in self.symbols and self.symbols[row].name:
                return self.symbols[row].name
            row = self.parents[row]
        return ""

    def display_name(self, name: str) -> str:
        """A symbol's name for a heading or a sentence: as it is, or if it is mangled, demangled and short."""
        return (is_mangled(name) and self._display_names.of(bare_name(name))) or name

    @cached_property
    def _display_names(self) -> DisplayNames:
        from irgitdiff.ir.demangling import DisplayNames
        from irgitdiff.ir.stems import without_hashes

        own = [bare_name(symbol.name) for symbol in self.symbols.values()]
        others = {bare_name(symbol.name) for symbol in self.other_symbols}.difference(own)
        # The same symbol under another build's hash needs no telling apart.
        known = {without_hashes(name, ()) for name in own} if others else set()
        return DisplayNames([*own, *sorted(name for name in others if without_hashes(name, ()) not in known)])

    def target_name(self, target: int) -> str:
        return self.names[target] if target < len(self.names) else self.free_names[target - len(self.names)]

    @cached_property
    def symbol_ordinals(self) -> dict[int, int]:
        """By row, from 1. Siblings can share a name, as in a log that prints one function many times."""
        ordinals = {}
        counts: dict[tuple[int, str], int] = {}
        for row, symbol in self.symbols.items():
            key = self.parents[row], symbol.name
            ordinals[row] = counts[key] = counts.get(key, 0) + 1
        return ordinals

    def ordinal(self, row: int) -> int:
        """A statement's number, from 1, among the statements of its name in the same parent statement."""
        name, region = self.shapes[row].name, self.parents[row]
        ordinal = bisect_right(self._namesakes(region)[name], row)
        while region >= 0 and self.shapes[region].closes:
            region = self.parents[region]
            ordinal += len(self._namesakes(region)[name])
        return ordinal

    def _namesakes(self, opener: int) -> dict[str, Indices]:
        """The rows directly in a region, by name."""
        if opener not in self._namesakes_in_region:
            rows = self._namesakes_in_region[opener] = defaultdict(partial(array, "I"))
            start, end = opener + 1, self.closers.get(opener, len(self.shapes))
            is_child = map(opener.__eq__, self.parents[start:end])
            for row, shape in compress(enumerate(self.shapes[start:end], start), is_child):
                rows[shape.name].append(row)
        return self._namesakes_in_region[opener]

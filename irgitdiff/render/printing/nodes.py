"""The view of a statement or one of its parts that hooks and the API work with."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cached_property

from irgitdiff.constants.decode import elements
from irgitdiff.ir import node as parts
from irgitdiff.ir.constant import Constant
from irgitdiff.ir.document import Document
from irgitdiff.ir.node import Definition
from irgitdiff.ir.node import Node as Part
from irgitdiff.ir.paths import Numbering, node_steps, row_path, row_step, steps_within

ELEMENT = "element"
SEPARATOR = " > "


class Node:
    """An op, a block's label, or a part of one: a value, a type, an attribute, a constant, an element."""

    def __init__(self, document: Document, part: Part, *, row: int | None = None, owner: Definition | None = None):
        self._document = document
        self._row = row
        self._owner = owner
        self.part = part
        """The reader's own node. It is no part of the public API."""

    def with_part(self, part: Part) -> Node:
        return Node(self._document, part, row=self._row, owner=self._owner)

    def belongs_to(self, document: Document) -> bool:
        return self._document is document

    @property
    def kind(self) -> str:
        return self.part.kind

    @property
    def name(self) -> str:
        """An op's or an attribute's name, or nothing."""
        return self.part.label

    @property
    def span(self) -> tuple[int, int]:
        """Offsets of the document's text."""
        if self._owner:
            return self._document.definition_span(self._owner, self.part)
        return (self.part.start, self.part.end) if self._row is None else self._document.span(self._row, self.part)

    @property
    def text(self) -> str:
        """As it is written, without hooks. For an op, that is its line without its regions."""
        start, end = self.span
        return self._document.source.text[start:end]

    @property
    def line(self) -> int:
        return self._document.source.line_of(self.span[0])

    @property
    def column(self) -> int:
        return self._document.source.position(self.span[0])[1]

    @property
    def path(self) -> str:
        if self._owner and self._owner.parts:
            return SEPARATOR.join([self._owner.name, *steps_within(self._owner.parts, self.part)])
        if self._row is None:
            return ""
        return SEPARATOR.join([*row_path(self._document, self._row), *node_steps(self._document, self._row, self.part)])

    def steps(self) -> Iterator[tuple[str, Node]]:
        """The children, each with the step that leads to it."""
        return ((step, self.with_part(part)) for step, part in Numbering().steps(self.part))

    @property
    def children(self) -> list[Node]:
        return [child for _, child in self.steps()]

    def walk(self) -> Iterator[Node]:
        """This node and all below it, in the order of the text. It does not list elements."""
        pending: list[Node] = [self]
        while pending:
            node = pending.pop()
            yield node
            pending.extend(reversed(node.children))

    def _own_parts(self) -> Iterator[tuple[str, Node]]:
        return self.steps()

    def _of_kind(self, kind: str) -> list[Node]:
        return [node for _, node in self._own_parts() if node.kind == kind]

    @property
    def results(self) -> list[Node]:
        return [node for step, node in self._own_parts() if node.kind == parts.RESULT and step.startswith("result")]

    @property
    def operands(self) -> list[Node]:
        return [
            owner.with_part(part)
            for _, owner in self._own_parts()
            for part in owner.part.walk()
            if part.kind == parts.OPERAND
        ]

    @property
    def attributes(self) -> list[Node]:
        return self._of_kind(parts.ATTRIBUTE)

    @property
    def types(self) -> list[Node]:
        return self._of_kind(parts.TYPE)

    @property
    def constants(self) -> list[Node]:
        return self._of_kind(parts.CONSTANT)

    @property
    def body(self) -> list[Node]:
        """The ops and labels in an op's regions."""
        return []

    @property
    def definition(self) -> Node | None:
        """What an alias, a metadata number or a resource's name stands for, where it is written."""
        return definition_node(self._document, self.part.definition) if self.part.definition else None

    @property
    def literal(self) -> Node | None:
        """The node, this one or one within, that holds the only constant here whose elements are known."""
        found = [part for part in self.part.walk() if part.constant]
        tensors = [part for part in found if part.constant and part.constant.shape] or found
        return self.with_part(tensors[0]) if len(tensors) == 1 else None

    def element(self, *index: int) -> Element:
        """An element of the constant that this node is or holds: by one row-major index, or one for each dimension."""
        literal = self.literal
        if literal is None or literal.part.constant is None:
            raise LookupError(f"{self.path} does not hold exactly one constant whose elements are known")
        constant = literal.part.constant
        sizes = (constant.count,) if len(index) == 1 else constant.shape
        if len(index) != len(sizes) or not all(0 <= one < size for one, size in zip(index, sizes, strict=True)):
            raise IndexError(f"{literal.path} has the shape {list(constant.shape)}, and no element {list(index)}")
        flat = 0
        for one, size in zip(index, sizes, strict=True):
            flat = flat * size + one
        return Element(literal, constant, flat)

    def _identity(self) -> tuple[object, ...]:
        return self._document, self.kind, self.span

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Node) and self._identity() == other._identity()

    def __hash__(self) -> int:
        return hash(self._identity())

    def __repr__(self) -> str:
        return f"<{self.kind} {self.path}>"


class Statement(Node):
    """An op or a block's label. Its parts may go on after a region, in later rows."""

    def __init__(self, document: Document, row: int) -> None:
        self._document = document
        self._row: int = row
        self._owner = None

    @cached_property
    def part(self) -> Part:  # type: ignore[override]
        return self._document.row_parts(self._row)

    @property
    def kind(self) -> str:
        return self._document.shapes[self._row].kind

    @property
    def name(self) -> str:
        return self._document.shapes[self._row].name

    def _rows(self) -> Iterator[int]:
        row = self._row
        yield row
        while row in self._document.closers:
            row = self._document.closers[row]
            yield row

    def _parts_of(self, row: int, numbering: Numbering) -> Iterator[tuple[str, Node]]:
        for step, part in numbering.steps(self._document.row_parts(row)):
            yield step, Node(self._document, part, row=row)

    def _own_parts(self) -> Iterator[tuple[str, Node]]:
        numbering = Numbering()
        return (found for row in self._rows() for found in self._parts_of(row, numbering))

    def steps(self) -> Iterator[tuple[str, Node]]:
        numbering = Numbering()
        for row in self._rows():
            yield from self._parts_of(row, numbering)
            yield from statements(self._document, row + 1, self._document.closers.get(row, row))

    @property
    def body(self) -> list[Node]:
        return [child for child in self.children if isinstance(child, Statement)]

    def _identity(self) -> tuple[object, ...]:
        return self._document, self._row


class Element(Node):
    """One element of a constant. Its span is the whole literal's, since the element may not be written out."""

    def __init__(self, literal: Node, constant: Constant, index: int) -> None:
        super().__init__(literal._document, literal.part, row=literal._row, owner=literal._owner)
        self.constant = constant
        self.index = index

    @property
    def kind(self) -> str:
        return ELEMENT

    @property
    def text(self) -> str:
        return elements(self.constant, self.index, self.index + 1)[0]

    @property
    def path(self) -> str:
        indices, rest = [], self.index
        for size in reversed(self.constant.shape):
            rest, last = divmod(rest, size)
            indices.append(last)
        return f"{super().path}{SEPARATOR}{ELEMENT} {indices[::-1]}"

    def steps(self) -> Iterator[tuple[str, Node]]:
        return iter(())

    def _identity(self) -> tuple[object, ...]:
        return *super()._identity(), self.index


def statements(document: Document, row: int, end: int) -> Iterator[tuple[str, Node]]:
    """The statements of one region, each with its step."""
    while row < end:
        yield row_step(document, row), Statement(document, row)
        row = document.end_of(row)


def definition_node(document: Document, definition: Definition) -> Node | None:
    return Node(document, definition.parts, owner=definition) if definition.parts else None


def parse_definitions(document: Document) -> None:
    """A definition has parts only once a row that refers to it was parsed."""
    waiting = {name for name, one in document.definitions.items() if one.parts is None and one.noun != "literal"}
    for shape in document.distinct_shapes if waiting else ():
        if not waiting.isdisjoint(document.mentions(shape.text)):
            document.parts(shape)

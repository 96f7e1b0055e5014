"""The words of a shape that get a colour, or that stand for a thing."""

from __future__ import annotations

from functools import lru_cache
from typing import NamedTuple

from irgitdiff.errors import UnreadableError
from irgitdiff.ir import node as nodes
from irgitdiff.ir.document import Document, Shape
from irgitdiff.ir.node import Definition, Node, Repeat

VALUE, LABEL, SYMBOL, REFERENCE = "v", "l", "s", "r"
_OF_NAMES = {nodes.LABEL: LABEL, nodes.SYMBOL: SYMBOL}
_COLOURS = {nodes.NAME: "o", nodes.TYPE: "t", nodes.CONSTANT: "c", nodes.ATTRIBUTE: "a"}
_MOST_REMEMBERED = 20_000  # bounds the memory of a long-lived process

_in_any_document: dict[tuple[Shape, tuple[str, ...]], Leaves] = {}
"""By shape and those of its mentions that are defined. A log has each shape in many dumps."""


class Leaves(NamedTuple):
    """Columns. Neighbours of one colour are one leaf."""

    kinds: str
    edges: tuple[int, ...]
    """The start and the end of each."""
    holes: tuple[tuple[int, int], ...]
    symbols: tuple[tuple[int, str], ...]
    references: tuple[tuple[int, str | Definition], ...]
    """Each of these three has a leaf's index with what it names. A definition goes by its mention if it has one."""


class _Gathered:
    def __init__(self) -> None:
        self.kinds: list[str] = []
        self.edges: list[int] = []
        self.holes: list[tuple[int, int]] = []
        self.symbols: list[tuple[int, str]] = []
        self.references: list[tuple[int, str | Definition]] = []

    def leaves(self) -> Leaves:
        columns = tuple(self.edges), tuple(self.holes), tuple(self.symbols), tuple(self.references)
        return Leaves("".join(self.kinds), *columns)

    def gather(self, root: Node, mentions: dict[Definition, str]) -> None:
        pending, kinds, edges = [(root, "")], self.kinds, self.edges
        joins = False
        while pending:
            node, colour = pending.pop()
            kind = node.kind
            colour = colour if colour == _COLOURS[nodes.TYPE] else _COLOURS.get(kind, colour)
            is_whole = node.constant or (type(node) is Repeat and kind == nodes.TYPE) or not node.children
            if not is_whole:
                pending += [(child, colour) for child in reversed(node.children)]
            elif node.definition or node.holes or kind == nodes.SYMBOL:
                self._add_name(node, mentions)
                joins = False
            elif joins and kinds[-1] == colour and edges[-1] <= node.start:
                edges[-1] = node.end
            elif joins := bool(colour):
                kinds.append(colour)
                edges += node.start, node.end

    def _add_name(self, node: Node, mentions: dict[Definition, str]) -> None:
        if node.definition:
            self.references.append((len(self.kinds), mentions.get(node.definition, node.definition)))
        elif node.holes:
            self.holes.append((len(self.kinds), node.holes[0]))
        else:
            self.symbols.append((len(self.kinds), node.key))
        self.kinds.append(REFERENCE if node.definition else _OF_NAMES.get(node.kind, VALUE))
        self.edges += node.start, node.end


def leaves_of(document: Document, shape: Shape) -> Leaves:
    defined = tuple(filter(document.definitions.__contains__, document.mentions(shape.text)))
    if leaves := _in_any_document.get((shape, defined)):
        return leaves
    found = _Gathered()
    try:
        found.gather(document.passing_parts(shape), {document.definitions[name]: name for name in defined})
    except UnreadableError:  # a row that the comparison never had to parse
        return found.leaves()
    leaves = found.leaves()
    if all(isinstance(definition, str) for _, definition in leaves.references):
        if len(_in_any_document) >= _MOST_REMEMBERED:
            _in_any_document.clear()
        leaves = _in_any_document[shape, defined] = _shared(leaves)
    return leaves


@lru_cache(maxsize=1024)
def _shared(leaves: Leaves) -> Leaves:
    """Shapes that differ in a number have equal ones."""
    return leaves

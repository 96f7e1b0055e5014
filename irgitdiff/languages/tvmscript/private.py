"""A module's private functions, and the places that name them, as `cls.add1` does."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from copy import copy

from irgitdiff.ir.document import DEFINES, USE, Document, Shape
from irgitdiff.ir.node import HOLE, SYMBOL, Node
from irgitdiff.languages.reading.private import PrivateSymbols
from irgitdiff.languages.tvmscript.expressions import spanning
from irgitdiff.languages.tvmscript.names import NAMESPACES
from irgitdiff.languages.tvmscript.template import ParsedShape

_REFERENCE = rf"(?:(?<={HOLE}\.)|(?<=\bdef ))(\w+)"
# In a string, or after a dot in text that is compared as it is written.
_OTHER_MENTION = rf"""["'](\w+)\\?["']|(?<![\w.])(?!(?:{"|".join(NAMESPACES)})\.)\w+\s*\.\s*(\w+)"""


def member_of(node: Node) -> tuple[Node, Node] | None:
    """The variable and the name in such as `cls.add`."""
    match node.children:
        case [Node(holes=[_], children=[]) as owner, Node(key="."), Node(kind=kind) as name] if kind == SYMBOL:
            return owner, name
    return None


class TvmPrivateSymbols(PrivateSymbols):
    def __init__(self, document: Document, rows: set[int], table: str) -> None:
        """`table` is the text of the metadata."""
        super().__init__(document, rows)
        self._table = table
        self._leaves: dict[Shape, dict[Node, int | None]] = {}
        """The nodes that name a function, each with the hole of its module, or None in the function's own header."""
        self._replacements: dict[Shape, tuple[Shape, list[tuple[int, str]]]] = {}

    def scan(self, names: set[str]) -> tuple[dict[Shape, list[str]], set[str]]:
        document, reference = self.document, re.compile(_REFERENCE)
        texts = [shape.text.partition("\x01")[0] for shape in document.distinct_shapes]
        pinned = {name for pair in re.findall(_OTHER_MENTION, "\n".join([*texts, self._table])) for name in pair}
        headers = {document.shapes[row] for row in self.rows}
        for shape, text in zip(document.distinct_shapes, texts, strict=True):
            if f"{HOLE}." in text or shape in headers:
                written = names.intersection(reference.findall(text))
                leaves = _leaves(document.parts(shape), names, is_header=shape in headers) if written else {}
                pinned |= written - {leaf.key for leaf in leaves}
                if leaves:
                    self._leaves[shape] = leaves
        pinned.update(document.symbols[row].name for row in self.rows if document.shapes[row] not in self._leaves)
        references = {shape: [leaf.key for leaf in leaves] for shape, leaves in self._leaves.items()}
        return references, pinned.union(document.free_names)

    def doubtful_in(self, row: int) -> Iterable[str]:
        document = self.document
        first, module = document.first_slots[row], document.first_slots[self.scope_of(row)]
        leaves = self._leaves[document.shapes[row]].items()
        return [leaf.key for leaf, owner in leaves if owner is not None and document.targets[first + owner] != module]

    def with_slots(self, row: int, names: set[str]) -> tuple[Shape, Sequence[tuple[int, str]]]:
        shape = self.document.shapes[row]
        if shape not in self._replacements:
            self._replacements[shape] = self._replacement(shape, names)
        return self._replacements[shape]

    def _replacement(self, shape: Shape, names: set[str]) -> tuple[Shape, list[tuple[int, str]]]:
        """A function's own name becomes the first slot, and the names that it uses become the last."""
        leaves = {leaf: owner for leaf, owner in self._leaves[shape].items() if leaf.key in names}
        own = [leaf for leaf, owner in leaves.items() if owner is None]
        used = [leaf for leaf, owner in leaves.items() if owner is not None]
        holes = dict.fromkeys(own, 0) | {leaf: hole for hole, leaf in enumerate(used, len(own) + len(shape.roles))}

        def rebuilt(node: Node) -> Node:
            if node.original is not node:  # a repeated annotation names nothing
                return node
            if node.children:
                children = list(map(rebuilt, node.children))
                if children == list(node.children):
                    return node
                new = spanning((node.start, node.end), node.kind, children, node.label, unordered=node.unordered)
                new.is_operand = node.is_operand and not new.holes
            elif node in holes:
                new = Node(SYMBOL, HOLE, node.start, node.end, (holes[node],))
            elif own and node.holes:
                new = copy(node)
                new.holes = tuple(hole + len(own) for hole in node.holes)
            else:
                return node
            return new

        parts = rebuilt(self.document.parts(shape))
        written = shape.text.partition("\x01")[0]
        text = re.sub(_REFERENCE, lambda found: HOLE if found[0] in names else found[0], written)
        roles = DEFINES * len(own) + shape.roles + USE * len(used)
        text += f"\x01{parts.holes}{parts.key}"  # equal texts are taken to have equal nodes
        slots = [(0, leaf.key) for leaf in own] + [(len(shape.roles), leaf.key) for leaf in used]
        return ParsedShape(text, shape.name, roles, parts, opens=shape.opens, closes=shape.closes), slots


def _with_holes(node: Node) -> Iterator[Node]:
    if node.holes:
        yield node
        for child in node.children:
            yield from _with_holes(child)


def _leaves(parts: Node, names: set[str], *, is_header: bool) -> dict[Node, int | None]:
    leaves: dict[Node, int | None] = {node: None for node in parts.children if is_header and node.kind == SYMBOL}
    for owner, name in filter(None, map(member_of, _with_holes(parts))):
        leaves[name] = owner.holes[0]
    return {leaf: owner for leaf, owner in leaves.items() if leaf.key in names}

"""What the readers know of a line's words: their kinds, and which of them stand for one thing on both sides.

A line's tokens are one attribute, `start length kind thing;` for each, which the script applies once the line is near.
"""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Iterator
from contextlib import suppress

from irgitdiff.errors import UnreadableError
from irgitdiff.ir import node as nodes
from irgitdiff.ir.document import SKIPPED, Document, Shape
from irgitdiff.ir.node import Definition, Node, Repeat
from irgitdiff.ir.pairing import UNPAIRED, Side
from irgitdiff.render.listing.line_map import LineMap, half_of
from irgitdiff.render.listing.model import AFTER
from irgitdiff.render.printable import printable
from irgitdiff.render.stable.written import bare_name

Token = tuple[int, int, str]
"""Offsets of the source, and the kind with the thing, if there is one."""
_Leaf = tuple[int, int, str, Node | None]

# A capital marks the place that defines the thing.
_VALUE, _LABEL, _SYMBOL, _REFERENCE = "v", "l", "s", "r"
_OF_NAMES = {nodes.LABEL: _LABEL, nodes.SYMBOL: _SYMBOL}
_COLOURS = {nodes.NAME: "o", nodes.TYPE: "t", nodes.CONSTANT: "c", nodes.ATTRIBUTE: "a"}
_LONGEST_DEFINITION = 400  # characters, which fill a few lines of the box that shows them
_MOST_DEFINITIONS = 8  # that one reference leads to; metadata can lead to thousands
_MOST_REMEMBERED = 20_000  # bounds the memory of a long-lived process

_plain_leaves: dict[Shape, list[_Leaf]] = {}
"""Of shapes that name no symbol and no definition, and so read alike in any file. A log has each many times."""


class Tokens:
    def __init__(self, line_map: LineMap) -> None:
        self._map = line_map
        self._leaves: dict[tuple[Document, Shape], list[_Leaf]] = {}
        self._symbol_rows: dict[Document, dict[str, int]] = {}
        self._undefined_symbols: dict[str, int] = {}
        self._references: dict[Definition, int] = {}
        self.definitions: list[str] = []
        """What each reference stands for."""
        self.renamings: dict[str, tuple[str, str]] = {}
        """By thing, its old name and its new one."""

    def between(self, side: int, start: int, end: int) -> list[Token]:
        """In order. Rows that reach beyond these offsets bring their other tokens too."""
        tokens: list[Token] = []
        for number, pairing in enumerate(self._map.pairings):
            half = half_of(pairing, side)
            if half.document.shapes:
                rows = range(half.document.row_at(start), half.document.row_at(end) + 1)
                tokens += self._of_rows(half, rows, f"{number}." if number else "", is_after=side == AFTER)
        return sorted(tokens)

    def _of_rows(self, half: Side, rows: range, prefix: str, *, is_after: bool) -> Iterator[Token]:
        document = half.document
        written_offset, found = document.written_offset, []
        for row in rows:
            shape, origin = document.shapes[row], document.starts[row]
            if shape.kind == SKIPPED:
                yield from self._name_of_unread(half, row, prefix, is_after=is_after)
                continue
            for start, end, kind, node in self._leaves_of(document, shape):
                if (start := written_offset(row, start)) < (end := written_offset(row, end)):
                    if node:
                        kind = self._thing(half, row, kind, node, prefix, is_after=is_after)
                    found.append((origin + start, origin + end, kind))
        offsets = sorted({offset for token in found for offset in token[:2]})
        located = dict(zip(offsets, document.code.locate_all(offsets), strict=True))
        yield from [(located[start], located[end], kind) for start, end, kind in found]

    def _leaves_of(self, document: Document, shape: Shape) -> list[_Leaf]:
        if (leaves := _plain_leaves.get(shape) or self._leaves.get((document, shape))) is None:
            leaves = self._leaves[document, shape] = []
            with suppress(UnreadableError):  # a row that the comparison never had to parse
                _gather(document.parts(shape), leaves)
            if all(not node or node.holes for *_, node in leaves) and not any(document.mentions(shape.text)):
                if len(_plain_leaves) >= _MOST_REMEMBERED:
                    _plain_leaves.clear()
                _plain_leaves[shape] = leaves
        return leaves

    def _thing(self, half: Side, row: int, kind: str, node: Node, prefix: str, *, is_after: bool) -> str:
        document = half.document
        if node.definition:
            return f"{kind} r{self._reference(document, node.definition)}"
        if not node.holes:
            return self._symbol(half, row, node.key, prefix, is_after=is_after)
        slot = document.first_slots[row] + node.holes[0]
        target = document.targets[slot]
        if is_after:
            thing = f"n{prefix}{target}"
        elif (partner := half.slot_partners[target]) == UNPAIRED:
            thing = f"o{prefix}{target}"
        else:
            thing, old, new = (
                f"n{prefix}{partner}",
                document.target_name(target),
                half.other.document.target_name(partner),
            )
            if old != new and thing not in self.renamings:
                self.renamings[thing] = printable(bare_name(old)), printable(bare_name(new))
        return f"{kind.upper() if target == slot else kind} {thing}"

    def _symbol(self, half: Side, row: int, name: str, prefix: str, *, is_after: bool) -> str:
        """A symbol goes by the row that defines it on the new side."""
        document = half.document
        if document not in self._symbol_rows:
            self._symbol_rows[document] = {symbol.name: row for row, symbol in document.symbols.items()}
        defines = row in document.symbols and document.symbols[row].name == name
        home = row if defines else self._symbol_rows[document].get(name)
        if home is None:
            return f"{_SYMBOL} u{self._undefined_symbols.setdefault(name, len(self._undefined_symbols))}"
        new = home if is_after else half.partners[home]
        return f"{_SYMBOL.upper() if defines else _SYMBOL} " + (
            f"g{prefix}{home}" if new == UNPAIRED else f"s{prefix}{new}"
        )

    def _name_of_unread(self, half: Side, row: int, prefix: str, *, is_after: bool) -> Iterator[Token]:
        """So that a call leads to a function that was not read."""
        document = half.document
        if row in document.symbols and (name := document.symbols[row].name):
            start = document.row_start(row)
            start = document.source.text.find(name, start, document.source.line_span(document.source.line_of(start))[1])
            if start >= 0:
                if document.symbols[row].is_renameable and document.slots(row):
                    thing = self._thing(half, row, _SYMBOL, Node("", "", 0, 0, (0,)), prefix, is_after=is_after)
                else:
                    thing = self._symbol(half, row, name, prefix, is_after=is_after)
                yield start, start + len(name), thing

    def _reference(self, document: Document, definition: Definition) -> int:
        if definition not in self._references:
            self._references[definition] = len(self.definitions)
            reached = [definition]
            for one in reached:
                for name in document.definition_mentions(one):
                    if (
                        len(reached) < _MOST_DEFINITIONS
                        and (other := document.definitions.get(name, one)) not in reached
                    ):
                        reached.append(other)
            self.definitions.append("\n".join(_written(document, one) for one in reached))
        return self._references[definition]


def _written(document: Document, definition: Definition) -> str:
    """From the source if it can be, as a reader may have cut pieces out of its own text."""
    start, end = document.definition_span(definition, definition.parts) if definition.parts else (0, 0)
    text = document.source.excerpt(start, end, _LONGEST_DEFINITION) or definition.text.strip()[:_LONGEST_DEFINITION]
    return printable(f"{definition.name} = {text}")


def _gather(node: Node, leaves: list[_Leaf]) -> None:
    """Neighbours of one colour become one leaf."""
    pending = [(node, "")]
    joins = False
    while pending:
        node, colour = pending.pop()
        kind = node.kind
        colour = colour if colour == _COLOURS[nodes.TYPE] else _COLOURS.get(kind, colour)
        is_whole = node.constant or (type(node) is Repeat and kind == nodes.TYPE) or not node.children
        if not is_whole:
            pending += [(child, colour) for child in reversed(node.children)]
        elif node.definition or node.holes or kind == nodes.SYMBOL:
            leaves.append((node.start, node.end, _REFERENCE if node.definition else _OF_NAMES.get(kind, _VALUE), node))
            joins = False
        elif joins and leaves[-1][2] == colour and leaves[-1][1] <= node.start:
            leaves[-1] = leaves[-1][0], node.end, colour, None
        else:
            leaves += [(node.start, node.end, colour, None)] if colour else []
            joins = bool(colour)


def attribute_of(tokens: list[Token], start: int, printed: str) -> str:
    """For a line that starts at an offset, and the part of it that is printed just as it is written."""
    own = tokens[bisect_left(tokens, (start,)) : bisect_left(tokens, (start + len(printed),))]
    spans = [(first - start, last - start, kind) for first, last, kind in own if last - start <= len(printed)]
    if not printed.isascii():
        spans = [(_units(printed[:first]), _units(printed[:last]), kind) for first, last, kind in spans]
    return "".join([f"{first} {last - first} {kind};" for first, last, kind in spans])


def _units(text: str) -> int:
    """A length as a browser counts it."""
    return len(text.encode("utf-16-le")) // 2

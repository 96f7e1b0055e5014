"""What the readers know of a line's words: their kinds, and which of them stand for one thing on both sides.

A line's tokens are one attribute, `start length kind thing;` for each, which the script applies once the line is near.
"""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Iterator
from contextlib import suppress

from irgitdiff.errors import UnreadableError
from irgitdiff.ir.document import SKIPPED, Document, Shape
from irgitdiff.ir.node import Definition
from irgitdiff.ir.pairing import UNPAIRED, Side
from irgitdiff.ir.source import Source
from irgitdiff.render.html.leaves import REFERENCE, SYMBOL, Leaves, leaves_of
from irgitdiff.render.listing.line_map import LineMap, half_of
from irgitdiff.render.listing.model import AFTER
from irgitdiff.render.printable import printable
from irgitdiff.render.stable.written import bare_name

Token = tuple[int, int, str]
"""Offsets of the source, and the kind with the thing, if there is one. A capital marks the place that defines it."""

_LONGEST_DEFINITION = 400  # characters, which fill a few lines of the box that shows them
_MOST_DEFINITIONS = 8  # that one reference leads to; metadata can lead to thousands


class Tokens:
    def __init__(self, line_map: LineMap) -> None:
        self._map = line_map
        self._leaves: dict[Document, dict[Shape, Leaves]] = {}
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

    def _of_rows(self, half: Side, rows: range, prefix: str, *, is_after: bool) -> list[Token]:
        document = half.document
        known = self._leaves.setdefault(document, {})
        tokens: list[Token] = []
        edges: list[int] = []
        kinds: list[str] = []
        for row in rows:
            shape, origin, first = document.shapes[row], document.starts[row], len(kinds)
            if shape.kind == SKIPPED:
                tokens += self._name_of_unread(half, row, prefix, is_after=is_after)
                continue
            leaves = known.get(shape) or known.setdefault(shape, leaves_of(document, shape))
            edges += [origin + edge for edge in document.written_offsets(row, leaves.edges)]
            kinds += leaves.kinds
            for index, hole in leaves.holes:
                slot = document.first_slots[row] + hole
                kinds[first + index] = self._value(half, slot, leaves.kinds[index], prefix, is_after=is_after)
            for index, name in leaves.symbols:
                kinds[first + index] = self._symbol(half, row, name, prefix, is_after=is_after)
            for index, definition in leaves.references:
                kinds[first + index] = f"{REFERENCE} r{self._reference(document, shape, definition)}"
        # A language may read a row's words in another order than they are written in.
        edges = document.code.locate_all(edges) if edges == sorted(edges) else list(map(document.locate, edges))
        return [*tokens, *zip(edges[::2], edges[1::2], kinds, strict=True)]

    def _value(self, half: Side, slot: int, kind: str, prefix: str, *, is_after: bool) -> str:
        document = half.document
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
            return f"{SYMBOL} u{self._undefined_symbols.setdefault(name, len(self._undefined_symbols))}"
        new = home if is_after else half.partners[home]
        return f"{SYMBOL.upper() if defines else SYMBOL} " + (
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
                    thing = self._value(half, document.first_slots[row], SYMBOL, prefix, is_after=is_after)
                else:
                    thing = self._symbol(half, row, name, prefix, is_after=is_after)
                yield start, start + len(name), thing

    def _reference(self, document: Document, user: Shape, mention: str | Definition) -> int:
        definition = document.definitions[mention] if isinstance(mention, str) else mention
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
            if any(_has_marks(one) and not one.parts for one in reached):
                with suppress(UnreadableError):  # its user was parsed in another document
                    document.passing_parts(user)
            self.definitions.append("\n".join(_written(document, one) for one in reached))
        return self._references[definition]


def _has_marks(definition: Definition) -> bool:
    """Whether a reader may have cut pieces out of its text, so that only its parts can tell where it is written."""
    return definition.is_blob or not definition.text.isprintable()


def _written(document: Document, definition: Definition) -> str:
    if definition.parts and _has_marks(definition):
        text = document.source.excerpt(*document.definition_span(definition, definition.parts), _LONGEST_DEFINITION)
    else:
        text = Source(definition.text).excerpt(0, len(definition.text), _LONGEST_DEFINITION)
    return printable(f"{definition.name} = {text}")


def attribute_of(tokens: list[Token], start: int, printed: str) -> str:
    """For a line that starts at an offset, and the part of it that is printed just as it is written."""
    end = start + len(printed)
    own = tokens[bisect_left(tokens, (start,)) : bisect_left(tokens, (end,))]
    if not printed.isascii():
        spans = [(first - start, last - start, kind) for first, last, kind in own if last <= end]
        own = [(_units(printed[:first]), _units(printed[:last]), kind) for first, last, kind in spans]
        start, end = 0, _units(printed)
    return "".join([f"{first - start} {last - first} {kind};" for first, last, kind in own if first < last <= end])


def _units(text: str) -> int:
    """A length as a browser counts it."""
    return len(text.encode("utf-16-le")) // 2

"""Says which function a line is in, and words the heading over that function's changes."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from itertools import islice

from irgitdiff.ir.census import count_ops
from irgitdiff.ir.document import SKIPPED, Document
from irgitdiff.ir.pairing import UNPAIRED, Side
from irgitdiff.ir.source import Source
from irgitdiff.render.listing.layout import Layout
from irgitdiff.render.listing.line_map import LineMap, half_of
from irgitdiff.render.listing.model import AFTER, BEFORE, SAME, Entry, Fold

_MOST_ORIGINS_ASKED = 8  # in a file without locations, every line would be


class Owner:
    """The innermost symbol that has a body around a line, under its new name. Outside all, the name is empty."""

    def __init__(self, line_map: LineMap, side: int, line: int) -> None:
        self.name = ""
        self._document: Document | None = None
        self._counted: tuple[tuple[Document, int], ...] = ()
        start, end = line_map.sources[side].line_span(line)
        rows = line_map.rows(side, line)
        for pairing in dict.fromkeys([*line_map.pairings[:1], *(pairing for pairing, _ in rows)]):
            half, layout = half_of(pairing, side), line_map.layouts[pairing][side]
            own = [row for other, row in rows if other is pairing]
            row = own[-1] if own else half.document.row_at(start)
            if half.partners and (outer := _symbol_around(layout, row, start, end)) is not None:
                self._describe(half, outer, is_after=side == AFTER, counts=pairing is line_map.pairings[0])
                break

    def _describe(self, half: Side, row: int, *, is_after: bool, counts: bool) -> None:
        document, other, partner = half.document, half.other.document, half.partners[row]
        self.name = document.symbol_at(row) if is_after or partner == UNPAIRED else other.symbol_at(partner)
        self._document = document
        if counts and partner != UNPAIRED and document.symbols[row].noun != "module":
            own, theirs = (document, row), (other, partner)
            self._counted = (theirs, own) if is_after else (own, theirs)

    def heading(self, place: str, origin: str) -> str:
        """Such as `@main, b/model.ir:412, from attention.py:35 (block): 9 to 10 ops`."""
        before, after = [count_ops(*statement) for statement in self._counted] or (0, 0)
        name = self._document.display_name(self.name) if self._document else ""
        parts = filter(None, [name, place, origin and f"from {origin}"])
        return ", ".join(parts) + f": {before:,} to {after:,} ops" * (before != after)


def origin_of(line_map: LineMap, entries: Iterable[Entry | Fold]) -> str:
    """Where most of the first changed statements came from. A constant is often hoisted from elsewhere."""
    changed = (entry for entry in entries if isinstance(entry, Entry) and entry.sign != SAME)
    origins: Counter[str] = Counter()
    for entry in islice(changed, _MOST_ORIGINS_ASKED):
        side, line = (AFTER, entry.after_number) if entry.after_number else (BEFORE, entry.before_number)
        for pairing, row in line_map.rows(side, line)[-1:]:
            origins[half_of(pairing, side).document.origin(row)] += 1
    del origins[""]
    return max(origins, key=origins.__getitem__, default="")


def place_in(source: Source, line: int) -> str:
    return f"{source.name}:{line}" if source.name else f"line {line}"


def _symbol_around(layout: Layout, row: int, start: int, end: int) -> int | None:
    """For a line between two offsets, and a row on it or before it."""
    document = layout.document
    for outer in document.ancestors(row):
        symbol = document.symbols.get(outer)
        if symbol and symbol.name and layout.start(outer) <= end and start < _end_of_body(layout, outer):
            return outer
    return None


def _end_of_body(layout: Layout, row: int) -> int:
    """An offset on the last line of a symbol, or 0 if it has no body."""
    document, shape = layout.document, layout.document.shapes[row]
    if shape.kind == SKIPPED:
        return document.locate(document.starts[row] + 1)  # it is one character of the code
    return layout.end(document.end_of(row) - 1) if shape.opens else 0

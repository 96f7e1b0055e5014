"""Asides that say all of the debug info, with how it is linked: to other nodes, to instructions and to values."""

from __future__ import annotations

import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator, Mapping
from functools import cached_property

from irgitdiff.ir.document import SKIPPED, Aside, Document
from irgitdiff.ir.node import Definition
from irgitdiff.languages.llvm.debug import REASON, DebugInfo, outlines
from irgitdiff.languages.llvm.debug_graphs import Graph, GraphPairer, Link
from irgitdiff.languages.llvm.syntax import NAME, canonical_name

_RELOCATION = r"!llvm\.preserve\.access\.index\s+!\d+"
"""Of BPF. It is part of its instruction, whose key has only the outline of the node."""


class LinkedDebugInfo:
    """One module's. `lists` are the plain metadata nodes that debug info leads to."""

    def __init__(self, document: Document, debug: DebugInfo, lists: Mapping[str, Definition]) -> None:
        self._document, self._debug, self._lists = document, debug, lists
        list_texts = {name: one.text for name, one in lists.items()}
        texts = debug.described | list_texts
        self.graph = Graph(texts, debug.node_outlines + outlines(list_texts.values()))
        self.roots: dict[tuple[str, int], tuple[Aside, list[Link]]] = {}
        """What names a node from outside the graph, by its place and its number among those there."""
        self._times: Counter[str] = Counter()
        self._scopes: dict[int, dict[str, int]] = {}

    def add_records(self) -> None:
        """Their places would change with every edit of the code."""
        debug = self._debug
        for index, outline in zip(debug.records, debug.record_outlines, strict=True):
            item, piece = debug.item(outline, index), debug.pieces[index]
            links = self.graph.links_in(piece)
            self._add_root(self._place_of_record(item.start, piece) if links else outline, item, links)

    def add_attachments(self, reason: str) -> None:
        document, debug = self._document, self._debug
        for index in debug.attachments:
            piece = debug.pieces[index]
            if (name := piece[piece.rfind("!") :]) in self.graph.outlines and "!srcloc" not in piece:
                item = debug.item("", index, reason)
                self._add_root(self._owner(document.row_at(item.start)), item, [("", name)])
        for row in document.rows_with({shape for shape in document.distinct_shapes if shape.kind == SKIPPED}):
            start, text = document.locate(document.starts[row]), document.shapes[row].text
            for found in re.finditer("![0-9]+", text):
                if found[0] in self.graph.outlines:
                    aside = Aside(reason, "", start + found.start(), start + found.end())
                    self._add_root(self._owner(row), aside, [("", found[0])])

    def add_relocations(self, reason: str) -> None:
        for found in re.finditer(_RELOCATION, self._document.source.text):
            place = "relocation in " + self._owner(self._document.row_at(found.start()))
            self._add_root(place, Aside(reason, "", *found.span()), self.graph.links_in(found[0]))

    def _add_root(self, place: str, aside: Aside, links: list[Link]) -> None:
        self.roots[place, self._times[place]] = aside, links
        self._times[place] += 1

    def _owner(self, row: int) -> str:
        """The symbols whose names do not count are told apart by their order."""
        document = self._document
        symbol = next((document.symbols[one] for one in document.ancestors(row) if one in document.symbols), None)
        return symbol.name if symbol and not symbol.is_renameable else ""

    @cached_property
    def _offsets(self) -> list[int]:
        return list(map(self._document.locate, self._document.starts))

    def _place_of_record(self, offset: int, text: str) -> str:
        """Where it stands in its function, and which values it names, without using their names."""
        row = bisect_left(self._offsets, offset)
        function = self._document.parents[row] if row < len(self._offsets) else -1
        if function < 0:
            return "outside"
        if function not in self._scopes:
            self._scopes[function] = dict(self._locals(function))
        # A label that is not written has the offset of the instruction after the record.
        row += self._offsets[row + 1 : row + 2] == [self._offsets[row]]
        values = [self._scopes[function].get(canonical_name(name)) for name in re.findall(f"%{NAME}", text)]
        return f"{self._owner(function)} {row - function:09} {values}"

    def _locals(self, function: int) -> Iterator[tuple[str, int]]:
        document = self._document
        slots = range(document.first_slots[function], document.first_slots[document.end_of(function)])
        defining = [slot for slot in slots if document.targets[slot] == slot and document.names[slot][0] == "%"]
        return ((document.names[slot], number) for number, slot in enumerate(defining))

    def node_asides(self, other: LinkedDebugInfo, reason: str) -> list[Aside]:
        """Once the nodes are numbered."""
        graph, debug, other_definitions = self.graph, self._debug, other._document.definitions
        other_numbers = set(other.graph.numbers.values())
        asides: list[Aside] = []
        for name in sorted(graph.numbers, key=graph.numbers.__getitem__):
            key = f"{graph.numbers[name]} {graph.outlines[name]} {graph.numbers_of(graph.links[name])}"
            if name not in self._lists:
                asides.append(debug.item(key, name, reason))
                continue
            one = self._lists[name]
            # A list that only gained or lost its use is not to blame. What uses it differs.
            is_as_it_was = name in other_definitions and other_definitions[name].text == one.text
            if graph.numbers[name] in other_numbers or not is_as_it_was:
                locate = debug.remainder.locate
                asides.append(Aside(reason, key, locate(one.start), locate(one.start + len(one.text))))
        return asides

    def root_asides(self) -> list[Aside]:
        asides = []
        for place in sorted(self.roots):
            aside, links = self.roots[place]
            aside.key = f"{place[0]} {aside.key} {self.graph.numbers_of(links)}"
            asides.append(aside)
        return asides


def linked_asides(
    before: LinkedDebugInfo, after: LinkedDebugInfo, *, reason: str, with_records: bool
) -> tuple[list[Aside], list[Aside]]:
    """`reason` is that of the nodes, and of what ties them to symbols."""
    for side in (before, after):
        side.add_attachments(reason)
        if with_records:
            side.add_records()
        if reason != REASON:
            side.add_relocations(reason)
    if before.graph.number_like(after.graph):
        return before.root_asides(), after.root_asides()
    roots = [(links, after.roots[place][1]) for place, (_, links) in before.roots.items() if place in after.roots]
    GraphPairer(before.graph, after.graph, roots).number_nodes()
    ours, theirs = before.node_asides(after, reason), after.node_asides(before, reason)
    return ours + before.root_asides(), theirs + after.root_asides()

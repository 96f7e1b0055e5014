"""Asides that also say how debug info is linked: to other nodes, to instructions and to values.

They would change with every edit of the code, so they are compared only when the code is the same.
"""

from __future__ import annotations

import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator
from zlib import crc32

from irgitdiff.ir.document import SKIPPED, Aside, Document
from irgitdiff.languages.llvm.debug import REASON, DebugInfo, outlines
from irgitdiff.languages.llvm.syntax import NAME, canonical_name

_REACH = 4
"""Nodes form cycles, so a node's digest looks only so many references deep."""
_NODE = re.compile("![0-9]+")


def linked_asides(document: Document, debug: DebugInfo, lists: Iterable[str]) -> list[Aside]:
    """`lists` names the plain metadata nodes that debug info leads to."""
    digests = _digests(debug, {name: document.definitions[name].text for name in lists})

    def links(text: str) -> list[int]:
        return [digests[name] for name in _NODE.findall(text) if name in digests]

    nodes = {str(digests[name]): index for name, index in debug.described.items()}
    asides: list[Aside] = [debug.item(key, index) for key, index in nodes.items()]
    places = _Places(document)
    outline_of = dict(zip(debug.records, debug.record_outlines, strict=True))
    for index in debug.records + debug.attachments:
        if linked := links(piece := debug.pieces[index]):
            item = debug.item("", index)
            item.key = f"{outline_of.get(index)} {linked} {places.describe(item.start, piece)}"
            asides.append(item)
    for row in document.rows_with({shape for shape in document.distinct_shapes if shape.kind == SKIPPED}):
        start, text = document.locate(document.starts[row]), document.shapes[row].text
        if linked := links(text):
            asides.append(Aside(REASON, f"{document.symbols[row].name} {linked}", start, start + text.index("\n")))
    return sorted(asides, key=lambda aside: aside.key)


def _digests(debug: DebugInfo, lists: dict[str, str]) -> dict[str, int]:
    texts = {name: debug.nodes[name] for name in debug.described} | lists
    own = [crc32(text.encode("utf-8", "surrogateescape")) for text in debug.node_outlines + outlines(lists.values())]
    named = [[name for name in _NODE.findall(text) if name in texts] for text in texts.values()]
    digests = dict(zip(texts, own, strict=True))
    for _ in range(_REACH):  # the hash of a tuple of integers is the same in every run
        deeper = [hash((first, *map(digests.__getitem__, names))) for first, names in zip(own, named, strict=True)]
        digests = dict(zip(texts, deeper, strict=True))
    return digests


class _Places:
    """Says where a record stands in its function, and which values it names, without using their names."""

    def __init__(self, document: Document) -> None:
        self._document = document
        self._offsets = list(map(document.locate, document.starts))
        self._scopes: dict[int, dict[str, int]] = {}

    def describe(self, offset: int, text: str) -> list[int | None]:
        document, row = self._document, bisect_left(self._offsets, offset)
        function = document.parents[row] if row < len(self._offsets) else -1
        if function < 0 or text[0] in ",!":
            return []
        if function not in self._scopes:
            self._scopes[function] = dict(self._locals(function))
        # A label that is not written has the offset of the instruction after the record.
        row += self._offsets[row + 1 : row + 2] == [self._offsets[row]]
        return [row - function, *map(self._scopes[function].get, map(canonical_name, re.findall(f"%{NAME}", text)))]

    def _locals(self, function: int) -> Iterator[tuple[str, int]]:
        document = self._document
        slots = range(document.first_slots[function], document.first_slots[document.end_of(function)])
        defining = [slot for slot in slots if document.targets[slot] == slot and document.names[slot][0] == "%"]
        return ((document.names[slot], number) for number, slot in enumerate(defining))

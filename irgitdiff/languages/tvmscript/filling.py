"""Puts into a row what its template could not know: which names are shape variables, and what metadata holds."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections import Counter, defaultdict

from irgitdiff.ir.document import Aside, Shape
from irgitdiff.ir.node import CONSTANT, DIMENSION, GROUP, SYMBOL, TYPE, WORD, Node, group, reference
from irgitdiff.languages.tvmscript.document import TvmScriptDocument
from irgitdiff.languages.tvmscript.expressions import spanning
from irgitdiff.languages.tvmscript.inventory import Inventory
from irgitdiff.languages.tvmscript.scopes import ShapeVariable
from irgitdiff.languages.tvmscript.template import ParsedShape

_ANY_SIZE = "a shape variable"
"""The free name that the slots of all shape variables refer to, as their identities tell them apart."""


class Filler:
    def __init__(self, document: TvmScriptDocument, inventory: Inventory) -> None:
        self._document, self._inventory = document, inventory
        self._symbol_rows = list(document.symbols)
        self._identities: dict[ShapeVariable, str] = {}
        self._namesakes: Counter[tuple[str, str]] = Counter()
        self._shapes: dict[object, ParsedShape] = {}
        self._entry_counts: Counter[str] = Counter()
        self._omitted: dict[tuple[str, int], bool] = {}
        self._highest_omitted: dict[tuple[str, str], int] = {}
        self._table = None
        if inventory.table:
            from irgitdiff.languages.tvmscript.metadata import Table

            self._table = Table(inventory.table.text, inventory.table.start, document.tensors)

    def fill(self, unbound: dict[int, ShapeVariable | None], rows_with_references: list[int]) -> None:
        document = self._document
        free: dict[str, int] = {}
        sizes: dict[int, dict[int, ShapeVariable]] = defaultdict(dict)
        for slot, size in unbound.items():
            name = document.names[slot]
            if size and size.type:
                row, name = document.row_of(slot), _ANY_SIZE
                sizes[row][slot - document.first_slots[row]] = size
            document.targets[slot] = free.setdefault(name, len(document.names) + len(free))
        document.free_names = list(free)

        referring = set(rows_with_references if self._inventory.has_plain_references else ())
        statements = filter(None, map(document.statements.__getitem__, referring))
        entries = {entry for statement in statements for entry in statement.template.references.values()}
        self._entry_counts.update(key for key, _ in entries)
        for row in sorted(referring.union(sizes)):
            shape = document.shapes[row]
            key = row if row in referring else (shape, *sizes[row].items())
            if key not in self._shapes:
                self._shapes[key] = self._filled(row, shape, sizes[row])
            document.shapes[row] = self._shapes[key]
        document.has_identities = bool(sizes or self._omitted)
        document.noise["renamed shape variable"] = [size.name for size in self._identities]
        if self._table:
            document.noise["unused metadata entry"] = list(self._table.unused())
        if (line := self._inventory.table) and "metadata" in free:  # a use that is no reference may read any of it
            document.asides.append(Aside("text-changed", line.text, line.start, line.start + len(line.text)))

    def _filled(self, row: int, shape: Shape, sizes: dict[int, ShapeVariable]) -> ParsedShape:
        statement = self._document.statements[row]
        references = statement.template.references if statement and self._inventory.has_plain_references else {}
        parts = self._node(row, self._document.parts(shape), sizes, references, SYMBOL)
        # Equal texts are taken to have equal nodes, and rows align best if the reverse holds too.
        unnumbered = re.sub(r"(?<=\])\[\d+\]", "", shape.text) if references else shape.text
        text = f"{unnumbered}\x01{sorted(sizes)}{parts.key}"
        return ParsedShape(text, shape.name, shape.roles, parts, opens=shape.opens, closes=shape.closes)

    def _node(
        self,
        row: int,
        node: Node,
        sizes: dict[int, ShapeVariable],
        references: dict[Node, tuple[str, int]],
        size_kind: str,
    ) -> Node:
        if node in references:
            return self._entry(row, node, *references[node])
        if not references and sizes.keys().isdisjoint(node.holes):
            return node
        if not node.children:
            size = sizes.get(node.holes[0]) if node.holes else None
            return self._size(row, node, size, size_kind) if size else node
        size_kind = DIMENSION if node.kind == TYPE else size_kind
        children = [self._node(row, child, sizes, references, size_kind) for child in node.children]
        filled = spanning((node.start, node.end), node.kind, children, node.label, unordered=node.unordered)
        filled.is_operand = node.is_operand
        return filled

    def _function_at(self, row: int) -> str:
        index = bisect_right(self._symbol_rows, row)
        return self._document.symbols[self._symbol_rows[index - 1]].name if index else ""

    def _size(self, row: int, hole: Node, size: ShapeVariable, kind: str) -> Node:
        if size not in self._identities:
            place = self._function_at(row), size.name
            self._namesakes[place] += 1
            self._identities[size] = f"{place}{self._namesakes[place]}"
        declaration, name_counts = size.declaration, self._inventory.size_name_counts(size.name)
        if declaration and declaration.parts and not name_counts:
            node = reference(declaration, declaration.parts, hole.start, hole.end)
        else:
            node = Node(kind, size.type, hole.start, hole.end)
        node.kind, node.identities = kind, (self._identities[size],)
        node.key = f"size {size.type} {size.name if name_counts else ''}"
        return node

    def _entry(self, row: int, written: Node, key: str, index: int) -> Node:
        document = self._document
        if self._table is None:
            document.elided.append(document.span(row, written))
            return self._omitted_entry(row, written, key, index)
        entry = self._table.entry(key, index)
        document.metadata_notes.setdefault(row, []).append(f'metadata["{key}"][{index}] is {entry.description}')
        node = Node(CONSTANT, entry.key, written.start, written.end)
        node.constant = entry.constant
        # Even an empty one is there, or the reference would seem added when only its type was changed.
        return group(GROUP, [node, Node(WORD, entry.extra, written.start, written.end)])

    def _omitted_entry(self, row: int, written: Node, key: str, index: int) -> Node:
        """The printer numbers entries as it meets them, so an index in that order is noise, and no other is."""
        if (key, index) not in self._omitted:
            place = self._function_at(row), key
            self._omitted[key, index] = self._highest_omitted.get(place, -1) < index < self._entry_counts[key]
            self._highest_omitted[place] = max(index, self._highest_omitted.get(place, -1))
        node = Node(
            CONSTANT, f"omitted {key!r}" if self._omitted[key, index] else written.key, written.start, written.end
        )
        node.identities = (written.key,)
        return node

"""Debug info that only locations lead to, as in `loc(fused<#di_subprogram>[...])`. Unlike them, it is no noise."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence

from irgitdiff.ir.document import Aside
from irgitdiff.ir.node import DEBUG_INFO, Definition, Node
from irgitdiff.languages.mlir.document import MlirDocument
from irgitdiff.languages.mlir.syntax import NAME, STRING
from irgitdiff.languages.mlir.trivia import Code

_REASON = "debug-info-changed"
_ALIAS_OR_STRING = rf"{STRING}|(#{NAME})"

Placed = tuple[Node, Definition | int]
"""A node, with the alias that it is written in, or else the offset of its location in the source."""


class LocatedDebugInfo:
    def __init__(self, document: MlirDocument, code: Code) -> None:
        self._document, self._code = document, code
        self._uses: list[tuple[int, Sequence[Placed]]] = []
        """Each trailing location that leads to debug info, by its index."""
        of_alias: dict[str, Sequence[Placed]] = {}

        def reached(index: int, text: str, part: str) -> Sequence[Placed]:
            found: list[Placed] = []
            if is_inline := "#llvm.di_" in text:
                origin = code.location_span(index)[1] - len(text)
                found += [(node, origin) for node in document.parse_attribute(text + part)]
            for name in filter(None, re.findall(_ALIAS_OR_STRING, text)):
                if name + part in of_alias:
                    found += of_alias[name + part]
                elif not is_inline and (alias := document.definitions.get(name + part)) and alias.parts:
                    found.append((alias.parts, alias))
            return list(dict.fromkeys(found))

        def part_of(index: int) -> str:
            return document.part_at(code.location_span(index)[0]) if document.part_starts else ""

        with_names = [(index, text) for index, text in enumerate(code.locations) if "#" in text]
        for index, text in with_names:  # an alias can name only earlier ones, but an op can name any
            if text.startswith("#"):
                name, _, text = text.partition("=")
                of_alias[name.rstrip() + part_of(index)] = reached(index, text, part_of(index))
        known: dict[str, Sequence[Placed]] = {}
        for index, text in with_names:
            if not text.startswith("#"):
                if (key := text + part_of(index)) not in known:
                    known[key] = reached(index, text, part_of(index))
                if known[key]:
                    self._uses.append((index, known[key]))

    def items(self) -> list[Aside]:
        """One for each piece that no statement leads to. Its key has no other piece, so only an edit is marked."""
        document = self._document
        if not self._uses:
            return []
        named = {name for shape in document.distinct_shapes for name in document.mentions(shape.text)}
        aliases = [alias for alias in map(document.definitions.get, named) if alias]
        of_statements = {
            node.key for node, _ in _walk([(alias.parts, alias) for alias in aliases if alias.parts], set())
        }
        roots = dict.fromkeys(placed for _, found in self._uses for placed in found)
        return [
            Aside(_REASON, _own_key(node), *self._span(node, owner))
            for node, owner in _walk(list(roots), of_statements)
        ]

    def uses(self) -> list[Aside]:
        """One for each location, keyed by all that it leads to. These show a link that goes elsewhere."""
        keyed = ((index, " ".join(_outermost_keys(node for node, _ in found))) for index, found in self._uses)
        return [Aside(_REASON, key, *self._code.location_span(index)) for index, key in keyed if key]

    def _span(self, node: Node, owner: Definition | int) -> tuple[int, int]:
        if isinstance(owner, int):
            return owner + node.start, owner + node.end
        return self._document.definition_span(owner, node)


def _walk(roots: list[Placed], known: set[str]) -> Iterator[Placed]:
    """Each piece of debug info once, in the order of use, which no renaming or reordering of aliases changes."""
    pending = roots[::-1]
    seen: set[str | Definition] = {*known}
    while pending:
        node, owner = pending.pop()
        if node.definition:
            if node.definition.parts and node.definition not in seen:
                seen.add(node.definition)
                pending.append((node.definition.parts, node.definition))
            continue
        if node.kind == DEBUG_INFO:
            if node.key in seen or not node.children:  # a file has none
                continue
            seen.add(node.key)
            yield node, owner
        pending += [(child, owner) for child in reversed(node.children) if child.children or child.definition]


def _own_key(item: Node) -> str:
    keys, pending = [], list(reversed(item.children))
    while pending:
        node = pending.pop()
        if node.kind != DEBUG_INFO:
            pending += reversed(node.children)
            keys += [] if node.children else [node.key]
    return " ".join(keys)


def _outermost_keys(nodes: Iterable[Node]) -> Iterator[str]:
    for node in nodes:
        if node.kind == DEBUG_INFO:
            yield node.key
        else:
            yield from _outermost_keys(node.children)

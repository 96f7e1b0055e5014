"""Debug info that only locations lead to, as in `loc(fused<#di_subprogram>[...])`. Unlike them, it is no noise."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence

from irgitdiff.errors import UnreadableError
from irgitdiff.ir.document import Aside
from irgitdiff.ir.node import DEBUG_INFO, Definition, Node
from irgitdiff.languages.mlir.document import MlirDocument, Placed
from irgitdiff.languages.mlir.syntax import NAME, STRING
from irgitdiff.languages.mlir.trivia import Code
from irgitdiff.languages.reading.prose import Span

_REASON = "debug-info-changed"
_ALIAS_OR_STRING = rf"{STRING}|(#{NAME})"


def find_located_debug_info(document: MlirDocument, code: Code) -> list[tuple[Span, Sequence[Placed]]]:
    of_alias: dict[str, Sequence[Placed]] = {}

    def reached(text: str, end: int) -> Sequence[Placed]:
        found: list[Placed] = []
        part = document.part_at(end)
        if is_inline := "#llvm.di_" in text:
            try:
                found += [(node, end - len(text)) for node in document.parse_attribute(text + part)]
            except UnreadableError as problem:
                raise UnreadableError(str(problem), end) from None
        for name in filter(None, re.findall(_ALIAS_OR_STRING, text)):
            if name + part in of_alias:
                found += of_alias[name + part]
            elif not is_inline and (alias := document.definitions.get(name + part)) and alias.parts:
                found.append((alias.parts, alias))
        return list(dict.fromkeys(found))

    for name, text, start in code.location_aliases():  # an alias can name only earlier ones, but an op can name any
        of_alias[name + document.part_at(start)] = reached(text, start + len(text))
    uses = []
    for index, text in enumerate(code.locations):
        if "#" in text and not text.startswith("#"):
            span = code.location_span(index)
            if found := reached(text, span[1]):
                uses.append((span, found))
    return uses


def debug_asides(
    before: MlirDocument, after: MlirDocument, *, are_statements_equal: bool
) -> tuple[Sequence[Aside], Sequence[Aside]]:
    """The pieces of debug info. If those are equal and the statements too, only a link can have changed."""
    # A change in what a statement leads to is reported with that statement.
    reported = set() if are_statements_equal else _keys_of_statements(before) | _keys_of_statements(after)
    old, new = _pieces(before, reported), _pieces(after, reported)
    if are_statements_equal and [aside.key for aside in old] == [aside.key for aside in new]:
        return _links(before), _links(after)
    return old, new


def _keys_of_statements(document: MlirDocument) -> set[str]:
    named = {name for shape in document.distinct_shapes for name in document.mentions(shape.text)}
    aliases = filter(None, map(document.definitions.get, named))
    return {node.key for node, _ in _walk([(alias.parts, alias) for alias in aliases if alias.parts], set())}


def _pieces(document: MlirDocument, left_out: set[str]) -> list[Aside]:
    """A key holds nothing of the pieces within, so that only what was edited is marked."""
    roots = dict.fromkeys(placed for _, found in document.located_debug_info for placed in found)
    pieces = []
    for node, owner in _walk(list(roots), left_out):
        span = (
            (owner + node.start, owner + node.end) if isinstance(owner, int) else document.definition_span(owner, node)
        )
        pieces.append(Aside(_REASON, _own_key(node), *span))
    return pieces


def _links(document: MlirDocument) -> list[Aside]:
    """One for each location, keyed by all that it leads to."""
    keyed = (
        (" ".join(_outermost_keys(node for node, _ in found)), span) for span, found in document.located_debug_info
    )
    return [Aside(_REASON, key, *span) for key, span in keyed if key]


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
            if node.key in seen or node.key == "#llvm.di_file":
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
    return " ".join(keys) or item.key


def _outermost_keys(nodes: Iterable[Node]) -> Iterator[str]:
    for node in nodes:
        if node.kind == DEBUG_INFO:
            yield node.key
        else:
            yield from _outermost_keys(node.children)

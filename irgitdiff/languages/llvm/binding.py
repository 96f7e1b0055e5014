"""Resolves each name to the slot that defines it. Symbols whose names count stay free, and so compare as text."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import compress, repeat

from irgitdiff.errors import UnreadableError
from irgitdiff.ir.document import PARAMETER, Document, Shape
from irgitdiff.ir.node import HOLE, TYPE
from irgitdiff.languages.llvm.syntax import STRING
from irgitdiff.languages.reading.scopes import UNBOUND, set_targets

_BLOCK_ADDRESS = rf"{STRING}|(blockaddress\s*\(|uselistorder_bb)\s*@\0\s*,\s*\0"


def bind(document: Document) -> None:
    names, first_slots = document.names, document.first_slots
    renameable = {one.name: first_slots[row] for row, one in document.symbols.items() if one.is_renameable}
    types = {symbol.name for symbol in document.symbols.values() if symbol.noun == "type"}
    defines, all_slots = document.may_define(), range(len(names))

    targets = [UNBOUND] * len(names)
    scopes: dict[str, dict[str, int]] = {}
    type_holes: dict[Shape, list[int]] = {}
    openers = document.rows_with({one for one in document.distinct_shapes if one.opens})
    declarations = [row for row in document.top_level_rows() if PARAMETER in document.shapes[row].roles]
    for row in sorted({*openers, *declarations}):
        end = document.end_of(row)
        slots = slice(first_slots[row], first_slots[end])
        own_names, wanted = names[slots], defines[slots]
        scope = dict(compress(zip(own_names, all_slots[slots], strict=True), wanted))
        function = next(compress(own_names, wanted))
        del scope[function]
        scopes[function] = scope
        targets[slots] = map(scope.get, own_names, repeat(UNBOUND))
        if not scope.keys().isdisjoint(types):  # a value and a type have one name, so position decides
            for slot in _type_slots(document, range(row, end), type_holes):
                targets[slot] = UNBOUND
    for slot in _block_addresses(document):
        targets[slot] = scopes.get(names[slot - 1], {}).get(names[slot], UNBOUND)

    set_targets(document, targets, renameable)
    if padded := next((name for name in document.free_names if name[1:2] == "0" and name[2:].isdigit()), None):
        # LLVM reads it as the number without the zeros, which may have been renamed.
        offset = document.row_start(document.row_of(names.index(padded)))
        raise UnreadableError(f"{padded} is a number with leading zeros", offset)


def _type_slots(document: Document, rows: range, known: dict[Shape, list[int]]) -> Iterator[int]:
    for row in rows:
        shape = document.shapes[row]
        if shape not in known:
            nodes = document.parts(shape).walk()
            known[shape] = [node.holes[0] for node in nodes if node.kind == TYPE and node.key == HOLE]
        yield from map(document.first_slots[row].__add__, known[shape])


def _block_addresses(document: Document) -> Iterator[int]:
    """The slots that name a label of the function in the slot before."""
    holes: dict[Shape, list[int]] = {}
    for shape in document.distinct_shapes:
        if shape.roles and ("blockaddress" in shape.text or shape.name == "uselistorder_bb"):
            holes[shape], seen, cursor = [], 0, 0
            for match in re.finditer(_BLOCK_ADDRESS, shape.text):
                seen += shape.text.count(HOLE, cursor, match.end())
                cursor = match.end()
                if match[1]:
                    holes[shape].append(seen - 1)
    for row in document.rows_with(holes):
        yield from map(document.first_slots[row].__add__, holes[document.shapes[row]])

"""What two symbols may be seen to have in common."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Sequence

from irgitdiff.align.draft import Draft
from irgitdiff.ir.document import NAME_COUNTS, STEM_COUNTS
from irgitdiff.ir.node import SYMBOL
from irgitdiff.ir.pairing import UNPAIRED
from irgitdiff.ir.stems import stem

Key = Callable[[Draft, int], Hashable]
"""None leaves a symbol out."""
TELLING = (NAME_COUNTS, STEM_COUNTS)
"""The `renaming` of a symbol whose name says which one it is."""


def both(first: Key, second: Key) -> Key:
    return lambda side, row: None if (value := first(side, row)) is None else (value, second(side, row))


def name_of(side: Draft, row: int) -> str:
    return side.document.symbols[row].name


def is_renameable(side: Draft, row: int) -> bool:
    return side.document.symbols[row].is_renameable


def has_a_telling_name(side: Draft, row: int) -> bool:
    return side.document.symbols[row].renaming in TELLING


def noun_of(side: Draft, row: int) -> str:
    return side.document.symbols[row].noun


def kind_of_definition(side: Draft, row: int) -> Hashable:
    """A declaration is bound by its name, and what is named after another symbol goes with that."""
    symbol, shape = side.document.symbols[row], side.document.shapes[row]
    return None if symbol.owner or not symbol.name or (symbol.noun == "function" and not shape.opens) else symbol.noun


def owner_of(side: Draft, row: int) -> Hashable:
    """Equal for symbols that are named after paired ones."""
    name = side.document.symbols[row].owner
    owner = side.document.flow.symbol_named(name, row) if name else None
    if owner is None or (partner := side.partners[owner]) == UNPAIRED:
        return None
    return frozenset({(side, owner), (side.other, partner)})


def codes_of(side: Draft, row: int) -> Hashable:
    """As `content_of` for symbols that are spelled alike, and needs no parsing."""
    return tuple(side.codes[row : side.document.end_of(row)])


def content_of(side: Draft, row: int) -> Hashable:
    document = side.document
    return (document.row_parts(row).key, *side.codes[row + 1 : document.end_of(row)])


def wiring_of(side: Draft, row: int) -> Hashable:
    """A digest of what a symbol's slots refer to: its own values by position, and anything else by name."""
    document = side.document
    start, end = document.first_slots[row], document.first_slots[document.end_of(row)]
    wiring = [
        target - start if start <= target < end else stem(document.target_name(target), ())
        for target in document.targets[start:end]
    ]
    return hash(tuple(wiring))


def targets_of(side: Draft, row: int) -> Sequence[int]:
    document = side.document
    return document.targets[document.first_slots[row] : document.first_slots[document.end_of(row)]]


def waiting_symbol(side: Draft, target: int) -> int:
    """The row of the unpaired renameable symbol that a target is, if it is one."""
    document = side.document
    row = document.row_of(target)
    is_symbol = row in document.symbols and target == document.first_slots[row] and is_renameable(side, row)
    return row if is_symbol and side.partners[row] == UNPAIRED else UNPAIRED


def content_without_name(side: Draft, row: int) -> Hashable:
    document = side.document
    header = [node.key for node in document.row_parts(row).walk() if not node.children and node.kind != SYMBOL]
    return tuple(header), tuple(side.codes[row + 1 : document.end_of(row)])


def inner_names_of(side: Draft, row: int) -> Hashable:
    symbols = side.document.symbols
    return tuple(symbols[inner].name for inner in range(row, side.document.end_of(row)) if inner in symbols)


def traits_of(side: Draft, row: int) -> set[Hashable]:
    """The codes and the op names of a symbol's body."""
    document = side.document
    body = range(row + 1, document.end_of(row) - 1)
    return {*side.codes[body.start : body.stop], *(document.shapes[inner].name for inner in body)}


def overlap(ours: set[Hashable], theirs: set[Hashable]) -> float:
    shared = len(ours & theirs)
    return shared / (len(ours) + len(theirs) - shared or 1)


def own_target(side: Draft, row: int) -> int:
    """That of the slot in which a symbol's row names it, if there is one."""
    document, name = side.document, name_of(side, row)
    return next((document.targets[slot] for slot in document.slots(row) if document.names[slot] == name), UNPAIRED)

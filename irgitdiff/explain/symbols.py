"""What to call a symbol that only one side has."""

from __future__ import annotations

from itertools import islice

from irgitdiff.ir.document import Document
from irgitdiff.ir.pairing import UNPAIRED, Side
from irgitdiff.ir.stems import stem

_MOST_CANDIDATES = 50
"""Each is parsed, and a family of helpers can have thousands."""


def symbol_title(document: Document, row: int) -> str:
    """One without a name, such as a case of a split file, goes by the first symbol within it."""
    symbol = document.symbols[row]
    if symbol.name:
        return f"{symbol.noun} {document.display_name(symbol.name)}"
    within = filter(None, map(document.symbols.get, range(row, document.end_of(row))))
    first = next((inner.name for inner in within if inner.name), "")
    return f"the {symbol.noun} with {document.display_name(first)}" if first else f"a {symbol.noun}"


def symbol_sentence(side: Side, row: int, verb: str) -> str:
    """For an unpaired symbol; the verb is `added` or `removed`."""
    original = original_of(side, row)
    title = symbol_title(side.document, row)
    return f"{title}, a copy of {original}, was {verb}" if original else f"{title} was {verb}"


def original_of(side: Side, row: int) -> str:
    """A symbol that stays, and that this private one repeats under another number."""
    document, symbol = side.document, side.document.symbols[row]
    if not symbol.is_renameable:
        return ""
    family, length = stem(symbol.name, ()), document.end_of(row) - row
    candidates = (
        other
        for other in document.flow.symbols_by_stem[family]
        if side.partners[other] != UNPAIRED and document.end_of(other) - other == length
    )
    originals = (other for other in islice(candidates, _MOST_CANDIDATES) if _is_copy(document, row, other, set()))
    return next((document.display_name(document.symbols[other].name) for other in originals), "")


def _is_copy(document: Document, row: int, original: int, assumed: set[tuple[int, int]]) -> bool:
    """What the two use from outside must be the same, or copies in turn."""
    if row == original or (row, original) in assumed:
        return True
    assumed.add((row, original))
    rows, other_rows = (range(first, document.end_of(first)) for first in (row, original))
    if len(rows) != len(other_rows):
        return False
    for pair in zip(rows, other_rows, strict=True):
        parts, other = map(document.row_parts, pair)
        if (parts.key, parts.holes) != (other.key, other.holes):
            return False
    slots, other_slots = (
        range(*map(document.first_slots.__getitem__, (one.start, one.stop))) for one in (rows, other_rows)
    )
    for target, other_target in zip(
        map(document.targets.__getitem__, slots), map(document.targets.__getitem__, other_slots), strict=False
    ):
        if target in slots or other_target in other_slots:
            if target - slots.start != other_target - other_slots.start:
                return False
        elif target != other_target:
            used = document.row_of(target), document.row_of(other_target)
            if not (all(map(document.symbols.__contains__, used)) and _is_copy(document, *used, assumed)):
                return False
    return True

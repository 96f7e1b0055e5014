"""Paired rows must have paired parents, and keep their order."""

from __future__ import annotations

from bisect import bisect
from collections import defaultdict
from collections.abc import Iterator, Sequence

from irgitdiff.check.differences import Difference, Move
from irgitdiff.ir.document import BLOCK, TEXT, Document
from irgitdiff.ir.pairing import UNPAIRED, Side
from irgitdiff.support.bulk import column, numbers, unequal_positions
from irgitdiff.support.sequence import heaviest_increasing


def moves(before: Side, lenient: Sequence[Difference]) -> list[Move]:
    """`lenient` are the additions and removals that are no errors."""
    after = before.other
    rows: Sequence[int] = range(len(before.partners))
    if UNPAIRED in before.partners:
        rows = [row for row, partner in enumerate(before.partners) if partner != UNPAIRED]
    partners = column(before.partners, rows)
    parents = column(_paired_parents(before), rows)
    expected, found = column([*before.partners, -1], parents), column(_paired_parents(after), partners)
    reasons = dict.fromkeys([rows[index] for index in unequal_positions(expected, found)], "op-moved")
    reasons |= dict.fromkeys(_enclosed(before, {one.before for one in lenient}), "op-moved")
    reasons |= dict.fromkeys(column(after.partners, _enclosed(after, {one.after for one in lenient})), "op-moved")
    if partners != sorted(partners):
        siblings = defaultdict(list)
        for row, parent in zip(column(numbers(len(before.partners)), rows), parents, strict=True):
            if row not in reasons:
                siblings[parent].append(row)
        for family in siblings.values():
            reasons.update(_out_of_order(before, family))
    shapes = before.document.shapes
    return [
        Move("text-changed" if shapes[row].kind == TEXT else reasons[row], row, before.partners[row])
        for row in sorted(reasons)
    ]


def _paired_parents(side: Side) -> list[int]:
    """An added or removed statement is reported itself, so what it encloses counts as its parent's."""
    parents = side.document.parents
    replacements: dict[int, int] = {}
    for row in side.unpaired(list(side.document.closers)):
        replacements[row] = replacements.get(parents[row], parents[row])
    return list(map(replacements.get, parents, parents)) if replacements else parents


def _enclosed(side: Side, unpaired: set[int]) -> list[int]:
    """Excusing a new `if` or loop does not excuse putting an old statement under it."""
    document = side.document
    return [
        row
        for opener in sorted(document.closers.keys() & unpaired)
        for row in range(opener + 1, document.closers[opener])
        if document.parents[row] == opener and side.partners[row] != UNPAIRED
    ]


def _out_of_order(before: Side, family: list[int]) -> Iterator[tuple[int, str]]:
    """The fewest of some siblings without which the rest are in order, each with its reason."""
    document, partners = before.document, column(before.partners, family)
    if partners == sorted(partners):
        return

    def is_movable(row: int) -> bool:
        ours, theirs = document.symbols[row], before.other.document.symbols.get(before.partners[row])
        return all(symbol and symbol.movable and not symbol.keeps_place for symbol in (ours, theirs))

    movable = set(filter(is_movable, document.symbols.keys() & family))
    # No number of symbols outweighs one statement, so statements that kept their own order are never blamed.
    weights = [1 if row in movable else len(family) * _size(document, row) for row in family]
    kept = heaviest_increasing(partners, weights)
    # A symbol may pass other symbols, but a statement such as `#ifdef` may say what it means.
    statements = [index for index in sorted(kept) if family[index] not in document.symbols]
    statement_partners = [partners[index] for index in statements]
    moved, out_of_sequence = [], _out_of_sequence(before, sorted(movable))
    for index, row in enumerate(family):
        if row in out_of_sequence:
            moved.append(row)
        elif index not in kept:
            if row in movable and bisect(statements, index) == bisect(statement_partners, partners[index]):
                if not document.symbols[row].place_is_noise:
                    yield row, "symbol-moved"
            else:
                moved.append(row)
    if moved:
        from irgitdiff.check.reordering import merely_reordered

        reordered = merely_reordered(before, family, moved)
        yield from ((row, "op-reordered" if row in reordered else "op-moved") for row in moved)


def _size(document: Document, row: int) -> int:
    """A label weighs as its block, so that statements leave a block, and not the block them."""
    return len(document.flow.rows_of_block(row)) if document.shapes[row].kind == BLOCK else document.end_of(row) - row


def _out_of_sequence(before: Side, symbols: list[int]) -> set[int]:
    sequences = defaultdict(list)
    for row in symbols:
        if sequence := before.document.symbols[row].sequence:
            sequences[sequence].append(row)
    return {
        rows[index]
        for rows in sequences.values()
        for index in set(range(len(rows))) - heaviest_increasing(column(before.partners, rows), [1] * len(rows))
    }

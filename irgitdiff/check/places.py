"""Paired rows must have paired parents, and keep their order."""

from __future__ import annotations

from array import array
from bisect import bisect
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import chain, filterfalse

from irgitdiff.check.differences import Difference, Move
from irgitdiff.ir.document import BLOCK, TEXT, Document
from irgitdiff.ir.pairing import UNPAIRED, Side, unpaired_runs
from irgitdiff.support.bulk import blocks, column, unequal_positions
from irgitdiff.support.sequence import heaviest_increasing

TYPE_CHECKING = False
if TYPE_CHECKING:
    from irgitdiff.support.bulk import Indices


def moves(before: Side, lenient: Sequence[Difference]) -> list[Move]:
    """`lenient` are the additions and removals that are no errors."""
    after = before.other
    parents, other_parents = _paired_parents(before), _paired_parents(after)
    reasons: dict[int, str] = {}
    is_in_order, latest = True, UNPAIRED
    for rows in _paired_rows(before):
        partners, own_parents = column(before.partners, rows), column(parents, rows)
        partner_of = {parent: before.partners[parent] if parent >= 0 else -1 for parent in set(own_parents)}
        expected, found = list(map(partner_of.__getitem__, own_parents)), column(other_parents, partners)
        reasons |= dict.fromkeys([rows[index] for index in unequal_positions(expected, found)], "op-moved")
        is_in_order, latest = is_in_order and latest < partners[0] and partners == sorted(partners), partners[-1]
    reasons |= dict.fromkeys(_enclosed(before, {one.before for one in lenient}), "op-moved")
    reasons |= dict.fromkeys(column(after.partners, _enclosed(after, {one.after for one in lenient})), "op-moved")
    if not is_in_order:
        siblings: dict[int, Indices] = defaultdict(lambda: array("I"))
        for row in filterfalse(reasons.__contains__, chain.from_iterable(_paired_rows(before))):
            siblings[parents[row]].append(row)
        for family in siblings.values():
            reasons.update(_out_of_order(before, family.tolist()))
    shapes = before.document.shapes
    return [
        Move("text-changed" if shapes[row].kind == TEXT else reasons[row], row, before.partners[row])
        for row in sorted(reasons)
    ]


def _paired_rows(side: Side) -> Iterator[Sequence[int]]:
    """A block at a time."""
    for rows in blocks(0, len(side.partners)):
        if not any(unpaired_runs(side.partners, rows)):
            yield rows
        elif paired := [row for row in rows if side.partners[row] != UNPAIRED]:
            yield paired


def _paired_parents(side: Side) -> Indices:
    """An added or removed statement is reported itself, so what it encloses counts as its parent's."""
    parents = side.document.parents
    replacements: dict[int, int] = {}
    for row in side.unpaired(list(side.document.closers)):
        replacements[row] = replacements.get(parents[row], parents[row])
    return array("i", map(replacements.get, parents, parents)) if replacements else parents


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

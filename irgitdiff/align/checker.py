"""Proves a pairing. Whatever the aligner guessed, two documents in which this finds nothing are equal."""

from __future__ import annotations

from bisect import bisect
from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import pairwise

from irgitdiff.align.differences import Differ, Outcome
from irgitdiff.align.lookalikes import Lookalikes
from irgitdiff.align.pairing import UNPAIRED, Side
from irgitdiff.align.sequence import heaviest_increasing
from irgitdiff.bulk import column, unequal_positions
from irgitdiff.ir.document import SKIPPED


class Findings:
    """All that keeps two documents from being equal. Rows and slots are the old side's, but for `added`."""

    def __init__(self) -> None:
        self.removed: list[int] = []
        self.added: list[int] = []
        self.changed: dict[int, Outcome] = {}
        self.lookalikes: dict[int, list[int]] = defaultdict(list)
        """Rows whose numbers differ and that were not parsed, by the changed row that they look like."""
        self.moved: list[int] = []
        self.moved_symbols: list[int] = []
        self.renamed_symbols: list[int] = []
        self.renamed_slots: list[int] = []
        """Those whose names are fixed."""
        self.excused: Counter[str] = Counter()
        self.excused_rows: set[int] = set()


def check(before: Side, differ: Differ, *, is_thorough: bool) -> Findings:
    findings = Findings()
    findings.removed = before.unpaired(range(len(before.codes)))
    findings.added = before.other.unpaired(range(len(before.other.codes)))
    _examine(before, differ, _suspects(before, findings.removed), findings, is_thorough=is_thorough)
    _check_places(before, findings)
    _check_names(before, findings)
    return findings


def _suspects(before: Side, removed: list[int]) -> set[int]:
    """Paired rows must have equal shapes, and refer to paired values and identities."""
    document, other = before.document, before.other.document
    suspects = set(before.changed_rows())
    for first, end in pairwise([-1, *removed, len(before.codes)]):
        if first + 1 < end:
            suspects.update(map(document.row_of, before.disagreeing_slots(range(first + 1, end))))
    if document.has_identities:
        expected = {
            shape: tuple(map(before.identity_partners.get, document.identities(shape)))
            for shape in document.distinct_shapes
        }
        for row in document.rows_with({shape for shape, identities in expected.items() if identities}):
            partner = before.partners[row]
            if partner != UNPAIRED and expected[document.shapes[row]] != other.identities(other.shapes[partner]):
                suspects.add(row)
    return suspects


def _examine(before: Side, differ: Differ, rows: set[int], findings: Findings, *, is_thorough: bool) -> None:
    lookalikes = Lookalikes(before)
    for row in sorted(rows):
        if (example := lookalikes.example_for(row)) is not None:
            findings.lookalikes[example].append(row)
            continue
        outcome = differ.of_rows(row, before.partners[row])
        if outcome.differences or before.document.shapes[row].kind == SKIPPED:
            findings.changed[row] = outcome
            if outcome.differences and not is_thorough:
                lookalikes.note(row, outcome)
        elif outcome.excused:
            findings.excused_rows.add(row)
        for what, amount in outcome.excused:
            findings.excused[what] += amount


def _check_places(before: Side, findings: Findings) -> None:
    """Paired rows must have paired parents, and keep their order."""
    after = before.other
    rows: Sequence[int] = range(len(before.codes))
    if findings.removed:
        rows = [row for row, partner in enumerate(before.partners) if partner != UNPAIRED]
    partners = column(before.partners, rows)
    parents = column(_paired_parents(before, findings.removed), rows)
    expected, found = column([*before.partners, -1], parents), column(_paired_parents(after, findings.added), partners)
    strayed = {rows[index] for index in unequal_positions(expected, found)}
    findings.moved += strayed
    if partners != sorted(partners):
        siblings = defaultdict(list)
        for row, parent in zip(rows, parents, strict=True):
            if row not in strayed:
                siblings[parent].append(row)
        for family in siblings.values():
            _check_order(before, family, findings)
    findings.moved.sort()
    findings.moved_symbols.sort()


def _paired_parents(side: Side, unpaired: list[int]) -> list[int]:
    """An added or removed statement is reported itself, so what it encloses counts as its parent's."""
    parents = side.document.parents
    replacements: dict[int, int] = {}
    for row in unpaired:
        if side.document.shapes[row].opens:
            replacements[row] = replacements.get(parents[row], parents[row])
    return list(map(replacements.get, parents, parents)) if replacements else parents


def _check_order(before: Side, family: list[int], findings: Findings) -> None:
    document, partners = before.document, column(before.partners, family)
    if partners == sorted(partners):
        return

    def is_movable(row: int) -> bool:
        ours, theirs = document.symbols[row], before.other.document.symbols.get(before.partners[row])
        return all(symbol and symbol.movable and not symbol.keeps_place for symbol in (ours, theirs))

    movable = set(filter(is_movable, document.symbols.keys() & family))
    # No number of symbols outweighs one statement, so statements that kept their own order are never blamed.
    weights = [1 if row in movable else len(family) * (document.end_of(row) - row) for row in family]
    kept = heaviest_increasing(partners, weights)
    # A symbol may pass other symbols, but a statement such as `#ifdef` may say what it means.
    statements = [index for index in sorted(kept) if family[index] not in document.symbols]
    statement_partners = [partners[index] for index in statements]
    for index, row in enumerate(family):
        if index not in kept:
            is_harmless = row in movable and bisect(statements, index) == bisect(statement_partners, partners[index])
            (findings.moved_symbols if is_harmless else findings.moved).append(row)


def _check_names(before: Side, findings: Findings) -> None:
    document, after = before.document, before.other
    for row, symbol in document.symbols.items():
        other = after.document.symbols.get(before.partners[row])
        if other and other.name != symbol.name:
            findings.renamed_symbols.append(row)
    for slot in sorted({*document.fixed_names, *map(after.slot_partners.__getitem__, after.document.fixed_names)}):
        partner = UNPAIRED if slot == UNPAIRED else before.slot_partners[slot]
        if partner != UNPAIRED and document.names[slot] != after.document.target_name(partner):
            findings.renamed_slots.append(slot)

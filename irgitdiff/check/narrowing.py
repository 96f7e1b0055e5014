"""`--function`: excuses the differences that touch none of the chosen symbols, and counts them."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from fnmatch import fnmatchcase

from irgitdiff.check.differences import AsideHunk, Difference, UnusedDefinitions, row_by_row
from irgitdiff.ir.document import Document, bare_name, is_mangled
from irgitdiff.ir.pairing import UNPAIRED, Pairing, Side
from irgitdiff.ir.private_data import PrivateData
from irgitdiff.settings import Settings

NOT_CHOSEN = "unchosen difference"


def patterns_matching(name: str, patterns: Sequence[str], document: Document | None = None) -> list[str]:
    """By a name with or without its sigil, or demangled. A pattern may also be a name as a report shows it."""
    if not patterns:
        return []
    names = [name, bare_name(name)] if name else []
    if is_mangled(name):
        from irgitdiff.ir.demangling import spellings

        names += spellings(bare_name(name))
        if document and any(pattern.endswith("]") or pattern.startswith("...") for pattern in patterns):
            names.append(document.display_name(name))
    return [pattern for pattern in patterns if pattern in names or any(fnmatchcase(one, pattern) for one in names)]


def chosen_symbols(document: Document, patterns: Sequence[str]) -> dict[int, list[str]]:
    """By row, each with the patterns that choose it."""
    matches = {row: patterns_matching(symbol.name, patterns, document) for row, symbol in document.symbols.items()}
    return {row: found for row, found in matches.items() if found}


class Narrowing:
    """A symbol is chosen on both sides if it is on either, so that a new name hides none of its changes."""

    def __init__(self, pairing: Pairing, settings: Settings) -> None:
        self._sides = pairing.before, pairing.after
        ours, theirs = (chosen_symbols(side.document, settings.chosen_symbols) for side in self._sides)
        self._rows = _rows(pairing.before, ours, theirs), _rows(pairing.after, theirs, ours)
        for side, rows in zip(self._sides, self._rows, strict=True) if settings.chooses_the_unnamed else ():
            rows.update(row for row in range(len(side.partners)) if not side.document.symbol_at(row))
        self._data = PrivateData(pairing.before.document), PrivateData(pairing.after.document)
        self._is_used: dict[tuple[int, int], bool] = {}
        self.left_out = 0

    def kept(self, differences: Iterable[Difference]) -> list[Difference]:
        given = list(row_by_row(differences))
        kept = list(filter(self._is_chosen, given))
        self.left_out += len(given) - len(kept)
        return kept

    def _is_chosen(self, one: Difference) -> bool:
        if isinstance(one, UnusedDefinitions):
            return False
        if isinstance(one, AsideHunk) and one.reason != "definition-changed":
            return any(
                not rows.isdisjoint(side.document.rows_after(sorted(aside.start for aside in asides)))
                for side, rows, asides in zip(self._sides, self._rows, one.sides, strict=True)
            )
        if one.before == one.after == UNPAIRED:  # it may bear on any symbol
            return any(self._rows)
        if one.before in self._rows[0] or one.after in self._rows[1]:
            return True
        is_of_content = not one.reason.startswith(("symbol-", "name-"))
        return is_of_content and (self._is_in_used_data(0, one.before) or self._is_in_used_data(1, one.after))

    def _is_in_used_data(self, side: int, row: int) -> bool:
        if (data := self._data[side].around(row)) is None:
            return False
        if (side, data) not in self._is_used:
            self._is_used[side, data] = not self._rows[side].isdisjoint(self._data[side].users([data]))
        return self._is_used[side, data]


def _rows(side: Side, own: Iterable[int], others: Iterable[int]) -> set[int]:
    symbols = {*own, *map(side.other.partners.__getitem__, others)} - {UNPAIRED}
    return {row for symbol in symbols for row in range(symbol, side.document.end_of(symbol))}

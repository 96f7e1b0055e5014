"""Adds the findings about a test's directives to those about its input."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import filterfalse

from irgitdiff.check.differences import Addition, Difference, FixedName, Removal
from irgitdiff.check.expectations import CHECK_CHANGED, RENUMBERED
from irgitdiff.explain.alike import as_the_first, joined, merge_alike, with_its_checks
from irgitdiff.explain.checks import all_renumbered, following, of_directives, renumbering, restyling_of
from irgitdiff.explain.directives import place_of
from irgitdiff.ir.pairing import UNPAIRED, Pairing
from irgitdiff.languages import TEXT as PLAIN_TEXT
from irgitdiff.languages.checks.document import CheckDocument
from irgitdiff.languages.checks.loose import (
    renamed_captures,
)
from irgitdiff.languages.checks.subjects import Subjects
from irgitdiff.lit.captures import handed_over, restyled
from irgitdiff.lit.documents import Compared
from irgitdiff.result import Comparison, Mismatch
from irgitdiff.settings import Settings


class Report:
    def __init__(self, comparison: Comparison, of_input: Pairing, settings: Settings) -> None:
        self._comparison, self._input, self._settings = comparison, of_input, settings
        self._subjects = {
            Removal: Subjects(of_input.before.document),
            Addition: Subjects(of_input.after.document),
        }
        severity = settings.severity
        alike = [one for one in comparison.mismatches if severity[one.reason] == severity[CHECK_CHANGED]]
        self._owners = _owners(alike)
        self._followers: dict[Mismatch, list[Mismatch]] = defaultdict(list)
        """Of the input's findings."""

    def add(self, documents: Sequence[Compared]) -> None:
        comparison = self._comparison
        found = [mismatch for one in documents for mismatch in self._findings(one)]
        of_input = [
            joined([one, *self._followers[one]], with_its_checks) if one in self._followers else one
            for one in comparison.mismatches
        ]
        pairings = [self._input, *(one.pairing for one in documents if one.prefix)]
        mismatches = merge_alike([*of_input, *found], pairings, self._settings.severity)
        comparison.mismatches = sorted(mismatches, key=self._position)
        comparison.further_pairings += [one.pairing for one in documents]
        names = ((one.pairing, list(filter(_is_renumbering, one.verdict.of(FixedName)))) for one in documents)
        if parts := [renumbering(pairing, own) for pairing, own in names if own]:
            comparison.mismatches.append(joined(parts, all_renumbered))
        if renamed := sum(renamed_captures(one.pairing.before) for one in documents if one.prefix):
            comparison.ignored["renamed capture"] = renamed
        if comparison.language == PLAIN_TEXT:
            labels = (symbol.name for one in documents for symbol in one.after.symbols.values())
            comparison.functions = list(dict.fromkeys(labels))

    def _findings(self, compared: Compared) -> Iterator[Mismatch]:
        """Those that are no part of a finding of the input."""
        pairing, display_name, own = compared.pairing, self._comparison.display_name, []
        claimed: dict[Mismatch, list[Difference]] = defaultdict(list)
        for one in compared.verdict.differences:
            if owner := self._owner(pairing, one):
                claimed[owner].append(one)
            elif not _is_renumbering(one):
                own.append(one)
        for owner, differences in claimed.items():
            document, row = place_of(pairing, differences[0])
            name = compared.prefix or document.shapes[row].name
            part = following(differences, pairing, name, self._settings)
            if not owner.symbol:  # as in plain text
                part.symbols = self._functions(pairing, differences)
            self._followers[owner].append(part)
        for to_captures in (True, False):
            if edits := restyled(pairing, own, to_captures=to_captures):
                own = list(filterfalse(set(edits).__contains__, own))
                restyling = restyling_of(edits, pairing, self._settings, to_captures=to_captures)
                yield of_directives(restyling, pairing, compared.prefix, self._functions(pairing, edits), display_name)
        if own:
            yield from self._explained(compared, own)

    def _explained(self, compared: Compared, own: Sequence[Difference]) -> Iterator[Mismatch]:
        pairing, display_name = compared.pairing, self._comparison.display_name
        moved_captures = handed_over(pairing, own)
        scratch = Comparison(self._comparison.before, self._comparison.after, self._comparison.language)
        compared.explain([one for one in own if one not in moved_captures], scratch)
        edits_of: dict[Mismatch, list[Difference]] = defaultdict(list)
        owners = _owners(scratch.mismatches) if moved_captures else {}
        for edit, place in moved_captures.items():
            edits_of[owners[place]].append(edit)
        for mismatch in scratch.mismatches:
            functions = self._functions(pairing, mismatch.differences)
            finding = of_directives(mismatch, pairing, compared.prefix, functions, display_name)
            if edits := edits_of.get(mismatch):
                finding = joined([finding, following(edits, pairing, compared.prefix, self._settings)], as_the_first)
            yield finding

    def _functions(self, pairing: Pairing, differences: Sequence[Difference]) -> list[str]:
        return list(filter(None, dict.fromkeys(self._subject(pairing, one)[0] for one in differences)))

    def functions_near(self, pairing: Pairing, difference: Difference) -> set[str]:
        """Any that it may be about, by its place or by its label."""
        document, row = place_of(pairing, difference)
        return {self._subject(pairing, difference)[0], document.symbol_at(row)} - {""}

    def _subject(self, pairing: Pairing, difference: Difference) -> tuple[str, int]:
        return self._subjects[Removal if isinstance(difference, Removal) else Addition].of(
            *place_of(pairing, difference)
        )

    def _owner(self, pairing: Pairing, difference: Difference) -> Mismatch | None:
        """The input's finding that a directive came or went with: that of its function, or of its own statement."""
        kind = type(difference)
        if kind not in self._subjects or not self._owners:
            return None
        document, row = place_of(pairing, difference)
        side = pairing.before if kind is Removal else pairing.after
        rows = [one for one in (row, document.parents[row]) if one >= 0 and side.partners[one] == UNPAIRED]
        is_text = self._comparison.language == PLAIN_TEXT
        if is_text and isinstance(document, CheckDocument):  # where no function is known, a new label stands for it
            rows = [one for one in rows if one in document.symbols]
        places = ((kind, self._subjects[kind].of(document, one)[1]) for one in rows)
        return next(filter(None, map(self._owners.get, places)), None)

    def _position(self, mismatch: Mismatch) -> int:
        """In the new file. Findings about no statement come last."""
        pairing, first = mismatch.pairing or self._input, mismatch.differences[0]
        if first.after != UNPAIRED:
            return pairing.after.document.row_start(first.after)
        if first.before == UNPAIRED:
            return len(self._comparison.after.text)
        partners = pairing.before.partners
        row = next((partners[near] for near in range(first.before, -1, -1) if partners[near] != UNPAIRED), None)
        return 0 if row is None else pairing.after.document.row_start(row)


def _is_renumbering(difference: Difference) -> bool:
    return isinstance(difference, FixedName) and difference.reason == RENUMBERED


def _owners(mismatches: Sequence[Mismatch]) -> dict[tuple[type[Difference], int], Mismatch]:
    """By each row that only one side has."""
    return {
        (type(one), max(one.before, one.after)): mismatch
        for mismatch in mismatches
        for one in mismatch.differences
        if isinstance(one, Addition | Removal)
    }

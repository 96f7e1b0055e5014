"""Compares a lit test's directives, each kind as a document of its own, and adds them to its input's comparison."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import partial

from irgitdiff.align.aligner import Aligner
from irgitdiff.check.codes import Codes
from irgitdiff.check.differences import Addition, Difference, Edit, FixedName, Removal, Verdict
from irgitdiff.check.expectations import CHECK_CHANGED, RENUMBERED, TestVerdict, for_checks, narrow, out_of_turn
from irgitdiff.check.pairing import Proposal
from irgitdiff.check.units import decide
from irgitdiff.explain.alike import as_the_first, joined, merge_alike, with_its_checks
from irgitdiff.explain.checks import all_renumbered, following, of_directives, renumbering
from irgitdiff.explain.directives import place_of
from irgitdiff.explain.report import explain
from irgitdiff.explain.spots import Spot, is_hole
from irgitdiff.ir.document import Document
from irgitdiff.ir.pairing import UNPAIRED, Pairing
from irgitdiff.languages import TEXT as PLAIN_TEXT
from irgitdiff.languages.checks.document import CheckDocument, blurred_codes
from irgitdiff.languages.checks.loose import (
    fix_changed_scopes,
    pair_namesakes,
    point_at_lines,
    renamed_captures,
    settle,
)
from irgitdiff.languages.checks.others import DiagnosticDocument, LitDocument, TextDocument
from irgitdiff.languages.checks.places import Places
from irgitdiff.languages.checks.reader import Test
from irgitdiff.languages.checks.subjects import Subjects
from irgitdiff.result import Comparison, Mismatch
from irgitdiff.settings import Settings


class _Compared:
    """The two sides of one document."""

    def __init__(self, before: Document, after: Document, settings: Settings, codes: Codes | None = None) -> None:
        self.before, self.after, self._settings = before, after, settings
        self.prefix = after.prefix if isinstance(after, CheckDocument) else ""
        self._aligner = Aligner(settings)
        self.proposal: Proposal = self._aligner.propose(before, after, codes or Codes(before, after, set()))

    def decide(self) -> None:
        sides = self.before, self.after
        self.pairing, self.verdict = decide(lambda _: sides, set(), lambda *_: self.proposal, self._settings)

    def explain(self, differences: Sequence[Difference], comparison: Comparison) -> None:
        verdict = Verdict(differences, self.verdict.severity)
        verdict.unequal_rows = self.verdict.unequal_rows
        explain(self.pairing, verdict, self._aligner.workings, comparison, self._settings)


def compare_as_text(test: Test, settings: Settings) -> tuple[Comparison, Verdict]:
    """The input of a test that cannot be read as IR."""
    before, after = (TextDocument(source, PLAIN_TEXT, test.of_text.of) for source in test.sources)
    compared, comparison = _Compared(before, after, settings), Comparison(*test.sources, PLAIN_TEXT)
    compared.decide()
    compared.explain(compared.verdict.differences, comparison)
    comparison.pairing = compared.pairing
    return comparison, compared.verdict


def add_directives(test: Test, comparison: Comparison, verdict: Verdict, settings: Settings) -> Verdict:
    """Returns the verdict on the whole test."""
    assert comparison.pairing
    documents = _compare_directives(test, comparison.pairing, for_checks(settings))
    report = _Report(comparison, comparison.pairing, settings)
    for one in documents if settings.chosen_symbols else ():
        narrow(one.verdict, partial(report.functions_near, one.pairing), settings.chosen_symbols)
    report.add(documents)
    return TestVerdict(verdict, [one.verdict for one in documents])


def _compare_directives(test: Test, of_input: Pairing, settings: Settings) -> list[_Compared]:
    places = Places(of_input.before, is_new=False), Places(of_input.after, is_new=True)
    variables = test.bind()
    checks = []
    for index, (old, new) in enumerate(test.checks):
        point_at_lines(old, places[0])
        point_at_lines(new, places[1])
        codes = blurred_codes(old, new)
        if codes.of_rows[0] != codes.of_rows[1]:  # else they pair by position, and names could only mislead
            pair_namesakes(*variables, index)
        checks.append(_Compared(old, new, settings, codes))
    proposals = settle(*variables, [one.proposal for one in checks])
    fix_changed_scopes(*variables, proposals, is_scoped=any(script.scopes_variables for script in test.scripts))
    for one, proposal in zip(checks, proposals, strict=True):
        one.proposal = proposal
        one.decide()
    for command in test.commands(0):
        sides, verdicts = [one.pairing.before for one in checks], [one.verdict for one in checks]
        for index, move in list(out_of_turn(sides, verdicts, command)):
            verdicts[index].differences = [*verdicts[index].differences, move]
    runs = [LitDocument(source, script.lines) for source, script in zip(test.sources, test.scripts, strict=True)]
    diagnostics = list(map(DiagnosticDocument, test.sources, test.diagnostics, places))
    others = [_Compared(old, new, settings) for old, new in (runs, diagnostics) if old.shapes or new.shapes]
    for one in others:
        one.decide()
    return [*checks, *others]


class _Report:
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

    def add(self, documents: Sequence[_Compared]) -> None:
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

    def _findings(self, compared: _Compared) -> Iterator[Mismatch]:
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
        if not own:
            return
        handed_over = _captures_handed_over(pairing, own)
        scratch = Comparison(self._comparison.before, self._comparison.after, self._comparison.language)
        compared.explain([one for one in own if one not in handed_over], scratch)
        edits_of: dict[Mismatch, list[Difference]] = defaultdict(list)
        owners = _owners(scratch.mismatches) if handed_over else {}
        for edit, place in handed_over.items():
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


def _captures_handed_over(
    pairing: Pairing, differences: Sequence[Difference]
) -> dict[Difference, tuple[type[Difference], int]]:
    """Edits such as `[[X:%.*]]` to `[[X]]`, each with the added or removed row that mentions that value first."""
    unpaired = {(type(one), max(one.before, one.after)) for one in differences if isinstance(one, Addition | Removal)}
    found: dict[Difference, tuple[type[Difference], int]] = {}
    for edit in differences if unpaired and isinstance(pairing.after.document, CheckDocument) else ():
        if not isinstance(edit, Edit) or not len(edit.delta.before) == len(edit.delta.after) == 1:
            continue
        spot, (ours,), (theirs,) = Spot(pairing, edit), edit.delta.before, edit.delta.after
        if not (ours.holes and theirs.holes) or is_hole(ours) == is_hole(theirs):
            continue
        kind, site, use = (Removal, spot.before, ours) if is_hole(ours) else (Addition, spot.after, theirs)
        assert isinstance(site.document, CheckDocument)
        place = kind, site.document.row_capturing(site.document.first_slots[site.row] + use.holes[0])
        if pairing.before.slot_partners[spot.before.target(ours)] == spot.after.target(theirs) and place in unpaired:
            found[edit] = place
    return found

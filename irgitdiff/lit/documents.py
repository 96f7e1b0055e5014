"""Aligns and checks the documents of a test."""

from __future__ import annotations

from collections.abc import Sequence

from irgitdiff.align.aligner import Aligner
from irgitdiff.check.codes import Codes
from irgitdiff.check.differences import Difference, Verdict, row_by_row
from irgitdiff.check.expectations import out_of_turn
from irgitdiff.check.pairing import Proposal
from irgitdiff.check.units import decide
from irgitdiff.explain.report import explain
from irgitdiff.ir.document import Document
from irgitdiff.ir.pairing import Pairing
from irgitdiff.languages.checks.document import CheckDocument, blurred_codes
from irgitdiff.languages.checks.loose import (
    fix_changed_scopes,
    pair_namesakes,
    point_at_lines,
    settle,
)
from irgitdiff.languages.checks.others import DiagnosticDocument, LitDocument
from irgitdiff.languages.checks.places import Places
from irgitdiff.languages.checks.reader import Test
from irgitdiff.result import Comparison
from irgitdiff.settings import Settings


class Compared:
    """The two sides of one document."""

    def __init__(self, before: Document, after: Document, settings: Settings, codes: Codes | None = None) -> None:
        self.before, self.after, self._settings = before, after, settings
        self.prefix = after.prefix if isinstance(after, CheckDocument) else ""
        self._aligner = Aligner(settings)
        self.proposal: Proposal = self._aligner.propose(before, after, codes or Codes(before, after, set()))

    def decide(self) -> None:
        sides = self.before, self.after
        self.pairing, self.verdict = decide(lambda _: sides, set(), lambda *_: self.proposal, self._settings)
        # Neighbouring directives may be about different functions.
        self.verdict.differences = list(row_by_row(self.verdict.differences))

    def explain(self, differences: Sequence[Difference], comparison: Comparison) -> None:
        verdict = Verdict(differences, self.verdict.severity)
        verdict.unequal_rows = self.verdict.unequal_rows
        explain(self.pairing, verdict, self._aligner.workings, comparison, self._settings)


def compare_directives(test: Test, of_input: Pairing, settings: Settings) -> list[Compared]:
    places = Places(of_input.before, is_new=False), Places(of_input.after, is_new=True)
    variables = test.bind()
    checks = []
    for index, (old, new) in enumerate(test.checks):
        point_at_lines(old, places[0])
        point_at_lines(new, places[1])
        codes = blurred_codes(old, new)
        if codes.of_rows[0] != codes.of_rows[1]:  # else they pair by position, and names could only mislead
            pair_namesakes(*variables, index)
        checks.append(Compared(old, new, settings, codes))
    proposals = settle(*variables, [one.proposal for one in checks])
    fix_changed_scopes(*variables, proposals, is_scoped=any(script.scopes_variables for script in test.scripts))
    for one, proposal in zip(checks, proposals, strict=True):
        one.proposal = proposal
        one.decide()
    for command in test.commands(0):
        sides, verdicts = [one.pairing.before for one in checks], [one.verdict for one in checks]
        for index, move in list(out_of_turn(sides, verdicts, command)):
            verdicts[index].differences = [*verdicts[index].differences, move]
    runs = list(map(LitDocument, test.sources, test.scripts))
    diagnostics = list(map(DiagnosticDocument, test.sources, test.diagnostics, places))
    others = [Compared(old, new, settings) for old, new in (runs, diagnostics) if old.shapes or new.shapes]
    for one in others:
        one.decide()
    return [*checks, *others]

"""Compares a lit test's directives, each kind as a document of its own, and adds them to its input's comparison."""

from __future__ import annotations

from functools import partial

from irgitdiff.check.differences import Verdict
from irgitdiff.check.expectations import TestVerdict, for_checks, narrow
from irgitdiff.languages import TEXT
from irgitdiff.languages.checks.others import LitDocument, TextDocument
from irgitdiff.languages.checks.reader import Test
from irgitdiff.lit.documents import Compared, compare_directives
from irgitdiff.lit.findings import Report
from irgitdiff.result import Comparison
from irgitdiff.settings import Settings


def compare_as_text(test: Test, settings: Settings) -> tuple[Comparison, Verdict]:
    """The input of a test that cannot be read as IR."""
    before, after = (TextDocument(source, TEXT, test.of_text.of) for source in test.sources)
    compared, comparison = Compared(before, after, settings), Comparison(*test.sources, TEXT)
    compared.decide()
    compared.explain(compared.verdict.differences, comparison)
    comparison.pairing = compared.pairing
    return comparison, compared.verdict


def add_directives(test: Test, comparison: Comparison, verdict: Verdict, settings: Settings) -> Verdict:
    """Returns the verdict on the whole test."""
    assert comparison.pairing
    documents = compare_directives(test, comparison.pairing, for_checks(settings))
    report = Report(comparison, comparison.pairing, settings)
    for one in documents if settings.chosen_symbols else ():
        narrow(one.verdict, partial(report.functions_near, one.pairing), settings.chosen_symbols)
    report.add(documents)
    verdicts = [one.verdict for one in documents]
    if any(script.markers for script in test.scripts):
        from irgitdiff.lit.parts import crossings, unread_changes

        (of_lit,) = (one.pairing for one in documents if isinstance(one.before, LitDocument))
        others = [comparison.pairing, *(one.pairing for one in documents if one.pairing is not of_lit)]
        crossed = list(crossings(of_lit.before, others))
        if not crossed and comparison.language != TEXT and TestVerdict(verdict, verdicts).equal:
            crossed = list(unread_changes(of_lit.before))
        comparison.mismatches += crossed
        verdicts.append(Verdict([one for mismatch in crossed for one in mismatch.differences], settings.severity))
    return TestVerdict(verdict, verdicts)

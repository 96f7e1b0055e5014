"""Fills a comparison from a verdict."""

from __future__ import annotations

from collections.abc import Iterator

from irgitdiff.align.aligner import Workings
from irgitdiff.check.differences import Addition, Edit, Lookalike, Removal, Renaming, UnusedDefinitions, Verdict
from irgitdiff.errors import did_you_mean
from irgitdiff.explain.asides import aside_mismatches
from irgitdiff.explain.causes import Causes
from irgitdiff.explain.changes import ChangeCollector
from irgitdiff.explain.ignored import count_noise
from irgitdiff.explain.places import PlaceCollector
from irgitdiff.explain.reach import add_users_of_private_data
from irgitdiff.explain.renamings import RenamingCollector
from irgitdiff.explain.suggestions import Suggester
from irgitdiff.explain.unpaired import UnpairedCollector
from irgitdiff.explain.unused import unused_mismatch
from irgitdiff.ir.document import Document, bare_name
from irgitdiff.ir.pairing import Pairing
from irgitdiff.result import Comparison
from irgitdiff.settings import Settings


def explain(pairing: Pairing, verdict: Verdict, workings: Workings, comparison: Comparison, settings: Settings) -> None:
    before, after = pairing.before.document, pairing.after.document
    causes = Causes(pairing, verdict.severity)
    suggester = Suggester(pairing, verdict, workings.considered, settings)
    UnpairedCollector(causes, suggester, settings, is_new=False).collect(verdict.of(Removal))
    UnpairedCollector(causes, suggester, settings, is_new=True).collect(verdict.of(Addition))
    PlaceCollector(causes).collect(verdict)
    RenamingCollector(causes, settings).collect(verdict)
    ChangeCollector(causes, settings).collect(verdict.of(Edit))
    add_users_of_private_data(causes)
    comparison.mismatches = causes.mismatches()
    comparison.mismatches += [unused_mismatch(before, after, unused) for unused in verdict.of(UnusedDefinitions)]
    if lookalikes := verdict.of(Lookalike):
        from irgitdiff.explain.lookalikes import lookalike_mismatches

        comparison.mismatches += lookalike_mismatches(pairing.before, lookalikes)
    comparison.mismatches += aside_mismatches(before, after, verdict)

    comparison.ignored = count_noise(pairing.before, verdict)
    renamed = {before.symbols[renaming.before].name for renaming in verdict.of(Renaming)}
    comparison.functions = list(
        dict.fromkeys([*_functions(after), *(name for name in _functions(before) if name not in renamed)])
    )
    comparison.notices += [*before.notices, *after.notices]
    comparison.notices += _mistyped_symbols(pairing, comparison, settings.ignored_symbols)
    if (workings.is_coarse or lookalikes) and comparison.mismatches:
        comparison.notices.append("so much differs that the alignment is coarse in places; the verdict is exact")


def _functions(document: Document) -> list[str]:
    return [symbol.name for symbol in document.symbols.values() if symbol.noun == "function"]


def _mistyped_symbols(pairing: Pairing, comparison: Comparison, patterns: tuple[str, ...]) -> Iterator[str]:
    """Names to ignore that this file lacks, but that are close to the name of a symbol that changed."""
    if not patterns:
        return
    symbols = (symbol for side in (pairing.before, pairing.after) for symbol in side.document.symbols.values())
    present = {bare_name(symbol.name) for symbol in symbols}
    changed = {bare_name(name) for mismatch in comparison.mismatches for name in mismatch.symbols}
    for pattern in patterns:
        is_missing = bare_name(pattern) not in present and not set(pattern) & set("*?[")
        if is_missing and (hint := did_you_mean(bare_name(pattern), changed, cutoff=0.75)):
            yield f"there is no symbol '{pattern}' to ignore{hint}"

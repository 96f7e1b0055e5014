"""Fills a comparison from a verdict."""

from __future__ import annotations

from collections.abc import Iterator
from operator import itemgetter

from irgitdiff.align.aligner import Workings
from irgitdiff.check.differences import (
    Addition,
    AsideHunk,
    Edit,
    Elision,
    FixedName,
    Lookalike,
    Move,
    Removal,
    Renaming,
    UnusedDefinitions,
    Verdict,
)
from irgitdiff.errors import did_you_mean
from irgitdiff.explain.ignored import count_noise
from irgitdiff.ir.document import Document, bare_name
from irgitdiff.ir.pairing import Pairing
from irgitdiff.result import Comparison, Mismatch
from irgitdiff.settings import Settings

TYPE_CHECKING = False
if TYPE_CHECKING:
    from irgitdiff.explain.causes import Causes
    from irgitdiff.explain.suggestions import Suggester
    from irgitdiff.explain.transforms import Inlining, ReadAlone


def explain(
    pairing: Pairing,
    verdict: Verdict,
    workings: Workings,
    comparison: Comparison,
    settings: Settings,
    read_alone: ReadAlone = lambda unit: None,
) -> None:
    before, after = pairing.before.document, pairing.after.document
    if verdict.differences:
        comparison.mismatches = _findings_on_rows(pairing, verdict, workings, settings, read_alone)
    if unused := verdict.of(UnusedDefinitions):
        from irgitdiff.explain.unused import unused_mismatch

        comparison.mismatches += [unused_mismatch(before, after, one) for one in unused]
    if lookalikes := verdict.of(Lookalike):
        from irgitdiff.explain.lookalikes import lookalike_mismatches

        comparison.mismatches += lookalike_mismatches(pairing.before, lookalikes)
    if any((verdict.of(AsideHunk), verdict.of(Elision))):
        from irgitdiff.explain.asides import aside_mismatches

        comparison.mismatches += aside_mismatches(before, after, verdict)

    comparison.ignored = count_noise(pairing.before, verdict)
    renamed = {before.symbols[renaming.before].name for renaming in verdict.of(Renaming)}
    comparison.functions = list(
        dict.fromkeys([*_functions(after), *(name for name in _functions(before) if name not in renamed)])
    )
    if before.malformed_parts or after.malformed_parts:
        from irgitdiff.explain.malformed import malformed_notice

        comparison.notices.append(malformed_notice(before, after))
    comparison.notices += _mistyped_symbols(pairing, comparison, settings.ignored_symbols)
    if (workings.is_coarse or lookalikes) and comparison.mismatches:
        comparison.notices.append("so much differs that the alignment is coarse in places; the verdict is exact")


def _findings_on_rows(
    pairing: Pairing, verdict: Verdict, workings: Workings, settings: Settings, read_alone: ReadAlone
) -> list[Mismatch]:
    from irgitdiff.explain.transforms import Inlining

    suggester, inlining = None, Inlining(pairing, read_alone)
    if settings.explain or all((verdict.of(Removal), verdict.of(Addition))):  # or there is nothing to suggest
        from irgitdiff.explain.suggestions import Suggester

        suggester = Suggester(pairing, verdict, workings.considered, settings)
    placed = [
        found
        for part in verdict.by_severity()
        for found in _causes(pairing, part, suggester, inlining, settings).mismatches()
    ]
    return [mismatch for _, mismatch in sorted(placed, key=itemgetter(0))]


def _causes(
    pairing: Pairing, verdict: Verdict, suggester: Suggester | None, inlining: Inlining, settings: Settings
) -> Causes:
    """A collector is imported only if it has work."""
    from irgitdiff.explain.causes import Causes
    from irgitdiff.explain.patches import Patches, by_row

    causes = Causes(pairing)
    removed, added = by_row(pairing.before, verdict.of(Removal)), by_row(pairing.after, verdict.of(Addition))
    of_symbols = []
    for side, statements in ((pairing.before, removed), (pairing.after, added)):
        if any(map(statements.__getitem__, side.document.symbols)):
            from irgitdiff.explain.unpaired_symbols import SymbolCollector

            of_symbols.append(SymbolCollector(causes, suggester, settings, statements, is_new=side is pairing.after))
    patches = Patches(pairing, removed, added)
    edits = patches.take_edits(verdict.of(Edit))
    if moves := verdict.of(Move):
        from irgitdiff.explain.moves import MoveCollector

        MoveCollector(causes).collect(moves, patches)
    if found := patches.patches():
        from irgitdiff.explain.unpaired import PatchCollector

        PatchCollector(causes, inlining, suggester, settings).collect(found)
    for collector in of_symbols:
        collector.collect()
    if any((verdict.of(Renaming), verdict.of(FixedName))):
        from irgitdiff.explain.renamings import RenamingCollector

        RenamingCollector(causes, settings).collect(verdict)
    if edits:
        from irgitdiff.explain.changes import ChangeCollector

        ChangeCollector(causes, settings).collect(edits)
    if any(symbol.noun not in ("function", "module") for symbol in pairing.after.document.symbols.values()):
        from irgitdiff.explain.reach import add_users_of_private_data

        add_users_of_private_data(causes)
    causes.of_removed_row.clear()  # the sentences keep `causes` alive, and need neither
    causes.of_added_row.clear()
    return causes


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

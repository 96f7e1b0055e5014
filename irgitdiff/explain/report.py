"""Fills a comparison from an alignment."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial

from irgitdiff.align.pairing import UNPAIRED, Side
from irgitdiff.align.run import Alignment
from irgitdiff.errors import did_you_mean
from irgitdiff.explain.asides import aside_mismatches
from irgitdiff.explain.causes import Causes, bare_name
from irgitdiff.explain.changes import ChangeCollector
from irgitdiff.explain.ignored import count_noise
from irgitdiff.explain.lines import paired_lines
from irgitdiff.explain.places import PlaceCollector
from irgitdiff.explain.suggestions import Suggester
from irgitdiff.explain.unpaired import UnpairedCollector
from irgitdiff.explain.unused import unused_mismatches
from irgitdiff.ir.document import Document
from irgitdiff.result import Comparison
from irgitdiff.settings import Settings


def explain(alignment: Alignment, comparison: Comparison, settings: Settings) -> None:
    side, findings = alignment.before, alignment.findings
    before, after = comparison.documents = side.document, side.other.document
    comparison.ignored = count_noise(side, findings) | findings.excused
    if settings.ignored_symbols and (dropped := _drop_ignored_symbols(alignment, settings.ignored_symbols)):
        comparison.ignored["ignored symbol"] = dropped

    _drop_implicit_wrappers(side, findings.removed)
    _drop_implicit_wrappers(side.other, findings.added)

    causes = Causes(side)
    suggester = Suggester(side, findings, alignment.differ, alignment.aligner.considered, settings)
    UnpairedCollector(side, causes, suggester, settings, is_new=False).collect(findings.removed)
    UnpairedCollector(side.other, causes, suggester, settings, is_new=True).collect(findings.added)
    PlaceCollector(side, causes, settings).collect(findings)
    changes = ChangeCollector(side, causes, alignment.unstable, settings)
    for row, outcome in findings.changed.items():
        changes.collect(row, outcome)
    comparison.mismatches = [*causes.mismatches(), *unused_mismatches(before, after, alignment.unstable)]
    if findings.lookalikes:
        from irgitdiff.explain.lookalikes import lookalike_mismatches

        comparison.mismatches += lookalike_mismatches(side, findings)
    are_statements_equal = not (findings.added or findings.removed or findings.changed or findings.moved)
    comparison.mismatches += aside_mismatches(side, are_statements_equal=are_statements_equal)

    renamed = {before.symbols[row].name for row in findings.renamed_symbols}
    comparison.functions = list(
        dict.fromkeys([*_functions(after), *(name for name in _functions(before) if name not in renamed)])
    )
    comparison.notices += [*before.notices, *after.notices]
    comparison.notices += _mistyped_symbols(alignment, comparison, settings.ignored_symbols)
    comparison.paired_lines = partial(paired_lines, side)
    if alignment.is_coarse and comparison.mismatches:
        comparison.notices.append("so much differs that the alignment is coarse in places; the verdict is exact")


def _functions(document: Document) -> list[str]:
    return [symbol.name for symbol in document.symbols.values() if symbol.noun == "function"]


def _drop_implicit_wrappers(side: Side, unpaired: list[int]) -> None:
    """A file's only module or part needs no wrapper. When it gets a neighbour, only that is new."""
    document = side.document
    wrappers = [row for row in unpaired if row in document.symbols and document.symbols[row].may_be_implicit]
    in_use = [
        row for row in wrappers if len(side.unpaired(range(row, document.end_of(row)))) < document.end_of(row) - row
    ]
    if len(in_use) == 1 and len(unpaired) > 2:
        unpaired.remove(in_use[0])
        unpaired.remove(document.end_of(in_use[0]) - 1)


def _mistyped_symbols(alignment: Alignment, comparison: Comparison, patterns: tuple[str, ...]) -> Iterator[str]:
    """Names to ignore that this file lacks, but that are close to the name of a symbol that changed."""
    if not patterns:
        return
    symbols = (symbol for side in (alignment.before, alignment.after) for symbol in side.document.symbols.values())
    present = {bare_name(symbol.name) for symbol in symbols}
    changed = {bare_name(name) for mismatch in comparison.mismatches for name in mismatch.symbols}
    for pattern in patterns:
        is_missing = bare_name(pattern) not in present and not set(pattern) & set("*?[")
        if is_missing and (hint := did_you_mean(bare_name(pattern), changed, cutoff=0.75)):
            yield f"there is no symbol '{pattern}' to ignore{hint}"


def _drop_ignored_symbols(alignment: Alignment, patterns: tuple[str, ...]) -> int:
    """Returns how many ignored symbols had findings."""
    from fnmatch import fnmatchcase

    findings, before, after = alignment.findings, alignment.before, alignment.after
    names: dict[Side, dict[int, str]] = {before: {}, after: {}}
    for side, name_of_row in names.items():
        for row, symbol in side.document.symbols.items():
            if symbol.name and any(
                fnmatchcase(name, pattern) for pattern in patterns for name in (symbol.name, bare_name(symbol.name))
            ):
                name_of_row.update(dict.fromkeys(range(row, side.document.end_of(row)), symbol.name))
    dropped = set()

    def counts(side: Side, row: int) -> bool:
        """A paired row is ignored only if it is on both sides, or a renaming could hide a change."""
        partner = side.partners[row]
        if row not in names[side] or (partner != UNPAIRED and partner not in names[side.other]):
            return True
        dropped.add(names[side][row])
        return False

    findings.added[:] = [row for row in findings.added if counts(after, row)]
    for rows in (findings.removed, findings.moved, findings.moved_symbols, findings.renamed_symbols):
        rows[:] = [row for row in rows if counts(before, row)]
    findings.renamed_slots = [slot for slot in findings.renamed_slots if counts(before, before.document.row_of(slot))]
    findings.changed = {row: outcome for row, outcome in findings.changed.items() if counts(before, row)}
    return len(dropped)

"""Runs every check on a pairing. Whatever the aligner guessed, two documents in which they find nothing are equal."""

from __future__ import annotations

from irgitdiff.check.asides import changed_asides
from irgitdiff.check.codes import Codes
from irgitdiff.check.definitions import DefinitionChecker
from irgitdiff.check.differences import Difference, Edit, Verdict
from irgitdiff.check.edits import EditFinder
from irgitdiff.check.names import blame_renamings, fixed_names, renamings
from irgitdiff.check.places import moves
from irgitdiff.check.twins import Counterparts
from irgitdiff.check.unpaired import unpaired_rows
from irgitdiff.ir.document import bare_name
from irgitdiff.ir.pairing import UNPAIRED, Pairing, Side
from irgitdiff.reasons import ERROR
from irgitdiff.settings import Settings


def statement_differences(pairing: Pairing, edits: EditFinder, settings: Settings) -> list[Difference]:
    before = pairing.before
    edited, renamed = list(edits.edits()), list(renamings(before, settings.volatile_names))
    blame_renamings(before, (one for one in edited if isinstance(one, Edit)), renamed)
    unpaired = unpaired_rows(pairing)
    lenient = [one for one in unpaired if settings.severity[one.reason] != ERROR] if settings.lets_errors_pass else []
    return [*unpaired, *moves(before, lenient), *renamed, *fixed_names(before), *edited]


def verdict_on(
    pairing: Pairing,
    differences: list[Difference],
    edits: EditFinder,
    codes: Codes,
    counterparts: Counterparts,
    settings: Settings,
) -> Verdict:
    """Given the differences of the statements."""
    excused = dict(edits.excused)
    if settings.ignored_symbols:
        differences, ignored = _outside_ignored_symbols(pairing, differences, settings.ignored_symbols)
        excused |= {"ignored symbol": len(ignored)} if ignored else {}
    definitions = DefinitionChecker(pairing.before, codes, counterparts)
    asides = list(changed_asides(pairing.before, differences))
    if settings.chosen_symbols:
        from irgitdiff.check.narrowing import NOT_CHOSEN, Narrowing

        narrowing = Narrowing(pairing, settings)
        found = [*definitions.followed(narrowing.kept(differences)), *narrowing.kept([*definitions.unused(), *asides])]
        excused |= {NOT_CHOSEN: narrowing.left_out} if narrowing.left_out else {}
    else:
        found = [*definitions.followed(differences), *definitions.unused(), *asides]
    verdict = Verdict(found, settings.severity)
    verdict.excused, verdict.unequal_rows = excused, edits.unequal_rows
    return verdict


def _outside_ignored_symbols(
    pairing: Pairing, differences: list[Difference], patterns: tuple[str, ...]
) -> tuple[list[Difference], set[str]]:
    """And the ignored symbols that had any. A paired row is ignored only if it is on both sides, or a renaming could
    hide a change."""
    ours, theirs = _ignored_rows(pairing.before, patterns), _ignored_rows(pairing.after, patterns)
    kept, ignored = [], set()
    for one in differences:
        if one.before in ours and one.after in theirs:
            ignored.add(ours[one.before] or theirs[one.after])
        else:
            kept.append(one)
    return kept, ignored


def _ignored_rows(side: Side, patterns: tuple[str, ...]) -> dict[int, str]:
    from fnmatch import fnmatchcase

    names = {UNPAIRED: ""}
    for row, symbol in side.document.symbols.items():
        spellings = (symbol.name, bare_name(symbol.name)) if symbol.name else ()
        if any(fnmatchcase(name, pattern) for pattern in patterns for name in spellings):
            names.update(dict.fromkeys(range(row, side.document.end_of(row)), symbol.name))
    return names

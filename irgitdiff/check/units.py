"""Reads as little of two files as is safe: twin units are skipped, unless anything casts doubt on them."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Collection, Iterator

from irgitdiff.check.checker import statement_differences, verdict_on
from irgitdiff.check.codes import Codes, unstable_names, with_users
from irgitdiff.check.differences import Difference, Edit, Verdict, row_by_row
from irgitdiff.check.edits import EditFinder
from irgitdiff.check.pairing import Proposal, verified
from irgitdiff.check.twins import Counterparts, Twins
from irgitdiff.ir.document import SKIPPED, Document
from irgitdiff.ir.pairing import UNPAIRED, Pairing, Side
from irgitdiff.ir.stems import stem
from irgitdiff.settings import Settings

Read = Callable[[tuple[Collection[str], Collection[str]]], tuple[Document, Document]]
"""Reads both files, each without these units."""
Propose = Callable[[Document, Document, Codes], Proposal]

_MOST_REREADS = 2
"""After so many doubts, reading everything is quicker than finding the next."""


def decide(read: Read, twins: set[Twins], propose: Propose, settings: Settings) -> tuple[Pairing, Verdict]:
    rereads = 0
    while True:
        before, after = read(({one.before for one in twins}, {one.after for one in twins}))
        before.meet(after)
        unstable = unstable_names(before, after)
        # A reader may decline to skip a unit, and then the other must not skip its twin.
        ours, theirs = _skipped_units(before), _skipped_units(after)
        doubtful = {one for one in twins if (one.before in ours) != (one.after in theirs)}
        skipped = [one for one in twins if one.before in ours and one.after in theirs]
        spellings = {
            unit: one.spelling for one in skipped if one.before != one.after for unit in (one.before, one.after)
        }
        counterparts = Counterparts(before, after, unstable, skipped)
        if unstable or spellings:
            doubtful |= counterparts.refuted
        if not doubtful:
            codes = Codes(before, after, unstable, spellings)
            pairing = verified(before, after, propose(before, after, codes))
            edits = EditFinder(pairing.before, codes, settings)
            differences = statement_differences(pairing, edits, settings)
            if skipped:
                doubtful = {
                    *_bearing_on(differences, skipped, pairing, settings),
                    *_with_other_identities(counterparts, pairing, differences),
                    *_with_other_symbols(skipped, pairing),
                }
            if not doubtful:
                return pairing, verdict_on(pairing, differences, edits, codes, counterparts, settings)
        rereads += 1
        doubted = {one.spelling for one in doubtful}
        twins = {one for one in twins if one.spelling not in doubted} if rereads <= _MOST_REREADS else set()


def _bearing_on(
    differences: list[Difference], skipped: list[Twins], pairing: Pairing, settings: Settings
) -> Iterator[Twins]:
    """Those that are part of a difference, or that one depends on."""
    involved = [one for one in differences if one.reason != "symbol-moved"]
    texts = _renumbered_callees(pairing, involved, settings.volatile_names)
    for document, rows in (
        (pairing.before.document, {one.before for one in involved}),
        (pairing.after.document, {one.after for one in involved}),
    ):
        shapes = map(document.shapes.__getitem__, rows - {UNPAIRED})
        texts.update(shape.text for shape in shapes if shape.kind == SKIPPED)
        callees = (document.shapes[row].text for row in document.flow.unread_callees)
        texts.update(filter(document.may_be_free_of_effects, callees))
    return (one for one in skipped if one.before in texts or one.after in texts)


def _with_other_identities(counterparts: Counterparts, pairing: Pairing, differences: list[Difference]) -> set[Twins]:
    """Those that lead to an identity which the rows that were read pair otherwise, or which an edit left unpaired."""
    edited = [one for one in differences if isinstance(one, Edit)]
    ours = _unpaired_identities(pairing.before, {one.before for one in edited})
    theirs = _unpaired_identities(pairing.after, {one.after for one in edited})
    pairs = pairing.before.identity_partners.items()
    if not (ours or theirs or counterparts.partners) and all(name == other for name, other in pairs):
        return set()
    if counterparts.refuted:
        return counterparts.refuted
    for name, other in pairs:
        if counterparts.partners.get(name) != other:
            ours.add(name)
            theirs.add(other)
    names = (counterparts.partners.keys() & ours) | set(filter(None, map(counterparts.other_partners.get, theirs)))
    return set(counterparts.naming(with_users(pairing.before.document, names))) if names else set()


def _unpaired_identities(side: Side, rows: set[int]) -> set[str]:
    document = side.document
    shapes = {document.shapes[row] for row in rows} if document.has_identities else ()
    return {name for shape in shapes for name in document.identities(shape)} - side.identity_partners.keys()


def _with_other_symbols(skipped: list[Twins], pairing: Pairing) -> Iterator[Twins]:
    """Those with a place where the two names are not those of paired symbols."""
    new_names, old_names = _shifted_symbols(pairing.before), _shifted_symbols(pairing.after)
    for one in skipped:
        names = one.symbols(pairing.before.document) if new_names or old_names else one.masked_symbols
        if any(new_names.get(old, old) != new or old_names.get(new, new) != old for old, new in names):
            yield one


def _renumbered_callees(pairing: Pairing, differences: list[Difference], volatile: tuple[str, ...]) -> set[str]:
    """A skipped function is bound by its name, but a call that changed only its number may mean a copy of it."""
    before, after = pairing.before.document, pairing.after.document
    differences = [one for one in row_by_row(differences) if _may_change_a_callee(pairing, one)]
    ours = set(map(before.callee, {one.before for one in differences} - {UNPAIRED})) - {""}
    theirs = set(map(after.callee, {one.after for one in differences} - {UNPAIRED})) - {""}
    both = {stem(name, volatile) for name in ours} & {stem(name, volatile) for name in theirs}
    sizes = Counter(stem(name, volatile) for name in ours | theirs)
    renumbered = {family for family in both if sizes[family] > 1}
    symbols = {row: one for row, one in before.symbols.items() if renumbered and stem(one.name, volatile) in renumbered}
    may_be_copies = any(symbol.is_renameable for symbol in symbols.values())  # they may all be visible, and many
    return {
        shape.text
        for row, symbol in symbols.items()
        if (shape := before.shapes[row]).kind == SKIPPED
        # One whose name is a slot was paired by its uses already.
        and ((may_be_copies and not shape.roles) or symbol.name in ours or symbol.name in theirs)
    }


def _may_change_a_callee(pairing: Pairing, difference: Difference) -> bool:
    before, after = pairing.before.document, pairing.after.document
    if UNPAIRED in (difference.before, difference.after):
        return True
    if (callee := before.flow.callee(difference.before)) is None:
        return bool(before.callee(difference.before) or after.callee(difference.after))
    return pairing.before.partners[callee] != after.flow.callee(difference.after)


def _shifted_symbols(side: Side) -> dict[str, str | None]:
    """For the renameable symbols that are not paired with their namesakes, the partner's name."""
    others = side.other.document.symbols
    return {
        symbol.name: name
        for row, symbol in side.document.symbols.items()
        if symbol.is_renameable and (name := getattr(others.get(side.partners[row]), "name", None)) != symbol.name
    }


def _skipped_units(document: Document) -> set[str]:
    return {shape.text for shape in document.distinct_shapes if shape.kind == SKIPPED}

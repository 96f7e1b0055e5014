"""Reads as little of two files as is safe: a unit that both have is skipped, unless anything casts doubt on it."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Collection, Iterable

from irgitdiff.check.checker import statement_differences, verdict_on
from irgitdiff.check.codes import Codes, unstable_names, with_users
from irgitdiff.check.differences import Difference, Edit, Verdict
from irgitdiff.check.edits import EditFinder
from irgitdiff.check.pairing import Proposal, verified
from irgitdiff.ir.document import SKIPPED, Document
from irgitdiff.ir.pairing import UNPAIRED, Pairing, Side
from irgitdiff.ir.stems import stem
from irgitdiff.settings import Settings

Read = Callable[[Collection[str]], tuple[Document, Document]]
"""Reads both files without these units."""
Propose = Callable[[Document, Document, Codes], Proposal]

_MOST_REREADS = 2
"""After so many doubts, reading everything is quicker than finding the next."""


def decide(read: Read, shared_units: set[str], propose: Propose, settings: Settings) -> tuple[Pairing, Verdict]:
    skipped, rereads = shared_units, 0
    while True:
        before, after = read(skipped)
        before.meet(after)
        unstable = unstable_names(before, after)
        # A reader may decline to skip a unit, and then the other must not skip it either.
        doubtful = (_skipped_units(before) ^ _skipped_units(after)) | _units_naming(before, unstable, before.mentions)
        if not doubtful:
            codes = Codes(before, after, unstable)
            pairing = verified(before, after, propose(before, after, codes))
            edits = EditFinder(pairing.before, codes, settings)
            differences = statement_differences(pairing, edits, settings)
            if not skipped or not (doubtful := _doubtful_units(pairing, differences, settings)):
                return pairing, verdict_on(pairing, differences, edits, codes, settings)
        rereads += 1
        skipped = skipped - doubtful if rereads <= _MOST_REREADS else set()


def _doubtful_units(pairing: Pairing, differences: list[Difference], settings: Settings) -> set[str]:
    """Those that are part of a difference or bear on one, or that name what is not paired with its namesake."""
    involved = [one for one in differences if one.reason != "symbol-moved"]
    edited = [one for one in differences if isinstance(one, Edit)]
    doubtful: set[str] = set()
    symbols, identities = (
        set(),
        {name for pair in pairing.before.identity_partners.items() if pair[0] != pair[1] for name in pair},
    )
    for side, rows, edited_rows in (
        (pairing.before, {one.before for one in involved}, {one.before for one in edited}),
        (pairing.after, {one.after for one in involved}, {one.after for one in edited}),
    ):
        document = side.document
        shapes = map(document.shapes.__getitem__, (rows | document.flow.unread_callees) - {UNPAIRED})
        doubtful.update(shape.text for shape in shapes if shape.kind == SKIPPED)
        symbols |= _shifted_symbols(side)
        for shape in {document.shapes[row] for row in edited_rows} if document.has_identities else ():
            identities.update(set(document.identities(shape)) - side.identity_partners.keys())
    before = pairing.before.document
    doubtful |= _units_naming(before, with_users(before, identities), before.mentions)
    doubtful |= _units_naming(before, symbols, before.symbols_in_unit)
    return doubtful | _renumbered_callees(pairing, involved, settings.volatile_names)


def _renumbered_callees(pairing: Pairing, differences: list[Difference], volatile: tuple[str, ...]) -> set[str]:
    """A skipped function is bound by its name, but a call that changed only its number may mean a copy of it."""
    before, after = pairing.before.document, pairing.after.document
    ours = set(map(before.callee, {one.before for one in differences} - {UNPAIRED})) - {""}
    theirs = set(map(after.callee, {one.after for one in differences} - {UNPAIRED})) - {""}
    both = {stem(name, volatile) for name in ours} & {stem(name, volatile) for name in theirs}
    sizes = Counter(stem(name, volatile) for name in ours | theirs)
    renumbered = {family for family in both if sizes[family] > 1}
    symbols = {row: one for row, one in before.symbols.items() if renumbered and stem(one.name, volatile) in renumbered}
    if not any(symbol.is_renameable for symbol in symbols.values()):  # they may all be visible, and many
        symbols = {row: symbol for row, symbol in symbols.items() if symbol.name in ours or symbol.name in theirs}
    return {shape.text for shape in map(before.shapes.__getitem__, symbols) if shape.kind == SKIPPED}


def _shifted_symbols(side: Side) -> set[str]:
    others = side.other.document.symbols
    return {
        symbol.name
        for row, symbol in side.document.symbols.items()
        if symbol.is_renameable and getattr(others.get(side.partners[row]), "name", None) != symbol.name
    }


def _skipped_units(document: Document) -> set[str]:
    return {shape.text for shape in document.distinct_shapes if shape.kind == SKIPPED}


def _units_naming(document: Document, names: set[str], names_in: Callable[[str], Iterable[str]]) -> set[str]:
    units = _skipped_units(document) if names else ()
    return {text for text in units if not names.isdisjoint(names_in(text))}

"""Compares two files: reads as little of them as is safe, aligns them, and checks the result."""

from __future__ import annotations

from collections.abc import Callable, Collection
from itertools import chain

from irgitdiff.align.aligner import Aligner
from irgitdiff.align.checker import check
from irgitdiff.align.codes import Codes, unstable_names, with_users
from irgitdiff.align.differences import Differ
from irgitdiff.align.pairing import new_pairing
from irgitdiff.bulk import column
from irgitdiff.ir.document import SKIPPED, Document
from irgitdiff.settings import Settings

_MOST_REREADS = 2


class Alignment:
    """Two documents, their pairing, and what the checker found."""

    def __init__(self, before: Document, after: Document, unstable: set[str], settings: Settings) -> None:
        self.unstable = unstable
        codes = Codes(before, after, unstable)
        self.before, self.after = new_pairing(before, after, codes.of_rows)
        self.differ = Differ(self.before, settings)
        self.aligner = Aligner(self.before, self.differ, explain=settings.explain)
        self.aligner.align()
        self.findings = findings = check(self.before, self.differ, is_thorough=settings.lets_errors_pass)
        has_leftovers = findings.added or findings.removed
        self.is_coarse = bool(
            self.aligner.budget.was_short or findings.lookalikes or (codes.are_coarse and has_leftovers)
        )

    def doubtful_units(self) -> set[str]:
        """The skipped units that are part of a finding, or that name what is not paired with its namesake."""
        before, after, findings = self.before.document, self.after.document, self.findings
        involved = chain(
            map(before.shapes.__getitem__, chain(findings.removed, findings.changed, findings.moved)),
            map(after.shapes.__getitem__, findings.added),
        )
        shifted = {
            symbol.name
            for side in (self.before, self.after)
            for row, symbol in side.document.symbols.items()
            if symbol.is_renameable
            and getattr(side.other.document.symbols.get(side.partners[row]), "name", None) != symbol.name
        }
        shifted |= with_users(before, self._shifted_identities())
        return {shape.text for shape in involved if shape.kind == SKIPPED} | _units_naming(before, shifted)

    def _shifted_identities(self) -> set[str]:
        """With the unpaired ones of changed rows, about which a skipped unit may have a say."""
        shifted = {name for pair in self.before.identity_partners.items() if pair[0] != pair[1] for name in pair}
        changed = list(self.findings.changed)
        for side, rows in ((self.before, changed), (self.after, column(self.before.partners, changed))):
            for shape in set(column(side.document.shapes, rows)) if side.document.has_identities else ():
                shifted.update(set(side.document.identities(shape)) - side.identity_partners.keys())
        return shifted


def align(
    read: Callable[[Collection[str]], tuple[Document, Document]], shared_units: set[str], settings: Settings
) -> Alignment:
    """Skips the units that both sides have, and reads again with fewer skipped while any of them is in doubt."""
    skipped, rereads = shared_units, 0
    while True:
        before, after = read(skipped)
        unstable = unstable_names(before, after)
        # A reader may decline to skip a unit, and then the other must not skip it either.
        doubtful = (_skipped_units(before) ^ _skipped_units(after)) | _units_naming(before, unstable)
        if not doubtful:
            alignment = Alignment(before, after, unstable, settings)
            if not skipped or not (doubtful := alignment.doubtful_units()):
                return alignment
        rereads += 1
        skipped = skipped - doubtful if rereads <= _MOST_REREADS else set()


def _skipped_units(document: Document) -> set[str]:
    return {shape.text for shape in document.distinct_shapes if shape.kind == SKIPPED}


def _units_naming(document: Document, names: set[str]) -> set[str]:
    units = _skipped_units(document) if names else ()
    return {text for text in units if not names.isdisjoint(document.mentions(text))}

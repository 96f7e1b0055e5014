"""Finds what passed from one part of a test to another. `split-file` makes each part a file of its own."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from functools import partial
from operator import attrgetter

from irgitdiff.check.differences import Difference
from irgitdiff.check.expectations import CHECK_CHANGED
from irgitdiff.explain.statements import statement_marks
from irgitdiff.explain.wording import some
from irgitdiff.ir.document import Document
from irgitdiff.ir.pairing import UNPAIRED, Pairing, Side
from irgitdiff.languages.checks.document import LANGUAGE as CHECKS
from irgitdiff.languages.checks.others import PART
from irgitdiff.result import Explanation, Mark, Mismatch
from irgitdiff.support.bulk import column

_ABOVE_THE_PARTS = -1

Rows = dict[Side, list[int]]
"""By the old side of their document."""


def crossings(of_lit: Side, pairings: Sequence[Pairing]) -> Iterator[Mismatch]:
    """`of_lit` pairs lit's own lines. A part that only one side has is an error already, and bounds nothing."""
    old, new = of_lit.document, of_lit.other.document
    ours = [row for row, shape in enumerate(old.shapes) if shape.name == PART and of_lit.partners[row] != UNPAIRED]
    theirs = sorted(of_lit.partners[row] for row in ours)
    crossed: dict[tuple[int, int], Rows] = {}
    for before in (pairing.before for pairing in pairings if ours):
        parts, other_parts = _Parts(old, ours, before.document), _Parts(new, theirs, before.other.document)
        for row, partner in enumerate(before.partners):
            if partner != UNPAIRED and not before.document.shapes[row].closes:
                part, other_part = parts.of(row), other_parts.of(partner)
                if other_part != (part if part == _ABOVE_THE_PARTS else of_lit.partners[part]):
                    crossed.setdefault((part, other_part), {}).setdefault(before, []).append(row)
    for (part, other_part), rows in crossed.items():
        symbols = dict.fromkeys(side.document.symbol_at(row) for side, own in rows.items() for row in own)
        yield Mismatch(
            CHECK_CHANGED,
            partial(_explain, rows, f"from {_name(old, part)} to {_name(new, other_part)}"),
            differences=[Difference(CHECK_CHANGED)],
            symbols=list(filter(None, symbols)),
            theme="moved to another part",
        )


class _Parts:
    def __init__(self, of_lit: Document, markers: Sequence[int], document: Document) -> None:
        self._markers = [_ABOVE_THE_PARTS, *markers]
        self._first_rows = list(document.rows_after(map(of_lit.row_start, markers)))

    def of(self, row: int) -> int:
        """The marker that a row of the document stands under."""
        return self._markers[bisect_right(self._first_rows, row)]


def _name(of_lit: Document, marker: int) -> str:
    if marker == _ABOVE_THE_PARTS:
        return "the lines above the parts"
    return f"the part {of_lit.shapes[marker].text.removeprefix(PART).strip()}"


def _explain(rows: Rows, way: str) -> Explanation:
    names: list[str] = []
    marks: tuple[list[Mark], list[Mark]] = [], []
    for side, own in rows.items():
        old, new, inside = side.document, side.other.document, set(own)
        heads = [row for row in own if old.parents[row] not in inside]
        lead = "the check of " * (old.language == CHECKS)
        names += [lead + _subject(old, row) for row in heads]
        marks[0].extend(statement_marks(old, heads))
        marks[1].extend(statement_marks(new, sorted(column(side.partners, heads))))
    distinct = list(dict.fromkeys(names))
    what = " and ".join(distinct) if len(distinct) <= 2 else some(distinct)
    before, after = (sorted(own, key=attrgetter("start")) for own in marks)
    return Explanation(f"{what} moved {way}", before, after)


def _subject(document: Document, row: int) -> str:
    return document.display_name(document.symbols[row].name) if row in document.symbols else document.shapes[row].name

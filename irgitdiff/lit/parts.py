"""The parts of a test, of which `split-file` makes a file each. The input is read as one, and is blind to them."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import pairwise
from operator import attrgetter

from irgitdiff.check.differences import Difference
from irgitdiff.check.expectations import CHECK_CHANGED
from irgitdiff.explain.statements import statement_marks
from irgitdiff.explain.wording import some
from irgitdiff.ir.document import Document
from irgitdiff.ir.pairing import UNPAIRED, Pairing, Side
from irgitdiff.languages.checks.document import LANGUAGE as CHECKS
from irgitdiff.languages.checks.others import LitDocument
from irgitdiff.languages.checks.syntax import DEFINED_NAME
from irgitdiff.result import Explanation, Mark, Mismatch
from irgitdiff.support.bulk import column
from irgitdiff.support.sequence import gaps, matching_runs

_ABOVE_THE_PARTS = -1
_SUFFIXES_OF_IR = (".ll", ".mlir", ".mir", ".ir", ".hlo")
_DEFINITION = rf"(?m)^[ \t]*+(?:attributes )?({DEFINED_NAME})[ \t]*+="

Rows = dict[Side, list[int]]
"""By the old side of their document."""


def crossings(of_lit: Side, pairings: Sequence[Pairing]) -> Iterator[Mismatch]:
    """`of_lit` pairs lit's own lines. A part that only one side has is an error already, and bounds nothing."""
    old, new = of_lit.document, of_lit.other.document
    ours = [row for row in _markers(old) if of_lit.partners[row] != UNPAIRED]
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


def unread_changes(of_lit: Side) -> Iterator[Mismatch]:
    """For a test that is otherwise equal: a part that is no IR, or that lost or gained a definition."""
    old, new = of_lit.document, of_lit.other.document
    ours, theirs = _PartTexts(old), _PartTexts(new)
    for marker in _markers(old):
        if (partner := of_lit.partners[marker]) not in theirs.spans:
            continue
        texts = ours.text(marker), theirs.text(partner)
        if ours.is_no_ir(marker) and texts[0] != texts[1]:
            message = f"{_name(new, partner)}, which is no IR, changed"
            lines = [re.findall(r".*\n|.+", text) for text in texts]
            changed = list(gaps(matching_runs(*lines), *map(len, lines)))
            marks = ours.marks(marker, [one for one, _ in changed]), theirs.marks(partner, [one for _, one in changed])
        else:
            lacked, lacks = ours.undefined_in(texts[0]), theirs.undefined_in(texts[1])
            if len(lacks) == len(lacked):
                continue
            if len(lacks) > len(lacked):
                message = f"{_name(new, partner)} uses {some(sorted(lacks))}, which only another part defines"
            else:
                message = f"{_name(new, partner)} now defines {some(sorted(lacked - lacks))}"
            marks = statement_marks(old, [marker]), statement_marks(new, [partner])
        explain = partial(Explanation, message, *marks)
        yield Mismatch(CHECK_CHANGED, explain, differences=[Difference(CHECK_CHANGED)], theme="a part changed")


class _PartTexts:
    def __init__(self, of_lit: Document) -> None:
        self._of_lit, self._text, markers = of_lit, of_lit.source.text, _markers(of_lit)
        bounds = [*(self._text.rfind("\n", 0, of_lit.starts[row]) + 1 for row in markers), len(self._text)]
        self.spans = dict(zip(markers, pairwise(bounds), strict=True))
        self._defined = set(re.findall(_DEFINITION, self._text))

    def text(self, marker: int) -> str:
        return self._text[slice(*self.spans[marker])].partition("\n")[2]

    def marks(self, marker: int, runs: Sequence[range]) -> list[Mark]:
        """For lines that count from the first under the marker."""
        source = self._of_lit.source
        first = source.line_of(self.spans[marker][0]) + 1
        return [Mark(*source.line_span(first + line)) for run in runs for line in run]

    def is_no_ir(self, marker: int) -> bool:
        name = _file_name(self._of_lit, marker)
        return "." in name and not name.endswith(_SUFFIXES_OF_IR)

    def undefined_in(self, part: str) -> set[str]:
        code = re.sub(r"(?:;|//).*", "", part)
        return self._defined.intersection(re.findall(DEFINED_NAME, code)).difference(re.findall(_DEFINITION, code))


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
    if name := _file_name(of_lit, marker):
        return f"the part {name}"
    return f"the part at line {of_lit.source.line_of(of_lit.starts[marker])}"


def _file_name(of_lit: Document, marker: int) -> str:
    text = of_lit.shapes[marker].text
    return text.removeprefix("--- ").strip() if text.startswith("--- ") else ""


def _markers(of_lit: Document) -> list[int]:
    assert isinstance(of_lit, LitDocument)
    return of_lit.markers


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

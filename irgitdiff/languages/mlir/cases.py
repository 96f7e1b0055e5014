"""The cases of a file that `// -----` splits. Each is a region, and a symbol without a name."""

from __future__ import annotations

import re
from collections.abc import Sequence

from irgitdiff.ir.document import Document, Shape, Symbol
from irgitdiff.languages.mlir.symbols import CASE, PART_OF_FILE
from irgitdiff.languages.mlir.syntax import PART

CASE_OPENER = Shape("", PART_OF_FILE, "", opens=True)
_CASE_CLOSER = Shape("", "}", "", closes=True)
_PLAIN_SEPARATOR = r"//\s*-----\s*"


def add_case(document: Document, shapes: Sequence[Shape], starts: Sequence[int]) -> None:
    """Appends some rows, at least one, as a case."""
    first_start = starts[0] + len(shapes[0].text) - len(shapes[0].text.lstrip())
    last_end = starts[-1] + len(shapes[-1].text.partition(PART)[0].rstrip())
    document.shapes += [CASE_OPENER, *shapes, _CASE_CLOSER]
    document.starts.extend([first_start, *starts, last_end])


def even_out_cases(before: Document, after: Document) -> None:
    """Beside a split file, a whole one is a single case; and a case that came or went accounts for its separator."""
    nouns, other_nouns = ([symbol.noun for symbol in side.symbols.values()] for side in (before, after))
    counts = nouns.count(CASE), other_nouns.count(CASE)
    if all(counts) and _outline(before) != _outline(after):
        _respell_numbered_rows(after)
    if counts[0] == counts[1]:
        return
    for document, count in zip((before, after), counts, strict=True):
        document.asides = [aside for aside in document.asides if not re.fullmatch(_PLAIN_SEPARATOR, aside.key)]
        if not count and document.shapes:
            _make_one_case(document)


def _outline(document: Document) -> list[str]:
    return [symbol.name for symbol in document.symbols.values()]


def _respell_numbered_rows(document: Document) -> None:
    """A row that may name an alias ends in its case's number. A text that both sides have is not parsed, and so is not
    seen to equal the same row of a case with another number. One more space keeps any from being on both."""
    numbered = {
        shape: shape.with_text(shape.text.replace(PART, f" {PART}"))
        for shape in document.distinct_shapes
        if PART in shape.text
    }
    document.replace_shapes({row: numbered[document.shapes[row]] for row in document.rows_with(numbered)})


def _make_one_case(document: Document) -> None:
    shapes, starts = document.shapes, document.starts
    document.shapes, document.starts = [], []
    add_case(document, shapes, starts)
    document.symbols = {0: Symbol("", CASE), **{row + 1: symbol for row, symbol in document.symbols.items()}}
    document.rows_changed()

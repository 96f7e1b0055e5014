"""The one finding for the changed statements that the checker had no budget to look into."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from irgitdiff.align.pairing import Side
from irgitdiff.bulk import column, stretches
from irgitdiff.english import counted
from irgitdiff.explain.causes import rows_to_mark
from irgitdiff.ir.document import Document
from irgitdiff.result import Explanation, Mark, Mismatch, Spans


def unexamined_mismatch(side: Side, rows: list[int]) -> Mismatch:
    before, after = side.document, side.other.document
    new_rows = sorted(column(side.partners, rows))
    message = f"{counted(len(rows), 'more statement')} read differently; there were too many to say how"

    def explain(marked: list[int]) -> Explanation:
        old_rows = sorted(column(side.other.partners, marked))
        return Explanation(message, list(_marks(before, old_rows)), list(_marks(after, marked)))

    def abridge(spans: Spans) -> Mismatch:
        marked = sorted(rows_to_mark(after, new_rows, spans))
        abridged = Mismatch("op-changed", lambda: explain(marked))
        abridged.omitted_places = len(rows) - len(marked)
        return abridged

    symbols = list(filter(None, dict.fromkeys(map(after.symbol_at, new_rows))))
    return Mismatch(
        "op-changed",
        lambda: explain(new_rows),
        symbols=symbols,
        places=len(rows),
        theme="statements changed",
        abridge=abridge,
    )


def _marks(document: Document, rows: Sequence[int]) -> Iterator[Mark]:
    for stretch in stretches(rows):
        _, end = document.span(stretch[-1], document.passing_parts(document.shapes[stretch[-1]]))
        yield Mark(min(document.row_start(stretch[0]), end), end)

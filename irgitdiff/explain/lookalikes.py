"""Findings for the statements with other numbers that the checker had no budget to parse."""

from __future__ import annotations

from array import array
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import chain
from operator import attrgetter

from irgitdiff.check.differences import Lookalike
from irgitdiff.explain.causes import rows_to_mark
from irgitdiff.ir.document import Document
from irgitdiff.ir.pairing import Side
from irgitdiff.result import Explanation, Mark, Mismatch, Spans
from irgitdiff.support.bulk import column, stretches
from irgitdiff.support.english import counted


def lookalike_mismatches(side: Side, lookalikes: list[Lookalike]) -> list[Mismatch]:
    """One for each reason, which is that of the statements that they look like."""
    of_reason: dict[str, list[Lookalike]] = defaultdict(list)
    for lookalike in lookalikes:
        of_reason[lookalike.reason].append(lookalike)
    return [_mismatch(side, reason, runs) for reason, runs in of_reason.items()]


def _mismatch(side: Side, reason: str, runs: list[Lookalike]) -> Mismatch:
    before, after = side.document, side.other.document
    runs.sort(key=attrgetter("after"))
    new_rows = array("I", chain.from_iterable(range(run.after, run.after + run.length) for run in runs))
    message = f"other numbers are written in {counted(len(new_rows), 'more statement')}, too many to compare one by one"

    def explain(marked: Sequence[int]) -> Explanation:
        old_rows = sorted(column(side.other.partners, marked))
        return Explanation(message, list(_marks(before, old_rows)), list(_marks(after, marked)))

    def abridge(spans: Spans) -> Mismatch:
        marked = sorted(rows_to_mark(after, new_rows, spans))
        abridged = Mismatch(reason, lambda: explain(marked))
        abridged.omitted_places = len(new_rows) - len(marked)
        return abridged

    symbols = list(filter(None, dict.fromkeys(after.symbol_at(run.after) for run in runs)))
    return Mismatch(
        reason,
        lambda: explain(new_rows),
        differences=runs,
        symbols=symbols,
        places=len(new_rows),
        theme="numbers changed",
        abridge=abridge,
    )


def _marks(document: Document, rows: Sequence[int]) -> Iterator[Mark]:
    for stretch in stretches(rows):
        _, end = document.span(stretch[-1], document.passing_parts(document.shapes[stretch[-1]]))
        yield Mark(min(document.row_start(stretch[0]), end), end)

"""Which line of the old file is which of the new, around some places."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import compress, islice

from irgitdiff.ir.pairing import UNPAIRED, Side
from irgitdiff.result import Mark
from irgitdiff.sequence import heaviest_increasing


def paired_lines(side: Side, before: Sequence[Mark], after: Sequence[Mark], margin: int) -> list[tuple[int, int]]:
    old, new = side.document, side.other.document
    rows = {*_paired_rows_near(side, before, margin)}
    rows.update(side.other.partners[row] for row in _paired_rows_near(side.other, after, margin))
    pairs = {
        old.source.line_of(old.row_start(row)): new.source.line_of(new.row_start(side.partners[row]))
        for row in sorted(rows)
        if old.shapes[row].text and new.shapes[side.partners[row]].text  # an implied label has no line
    }
    lines = sorted(pairs.items())
    return [lines[index] for index in sorted(heaviest_increasing([line for _, line in lines], [1] * len(lines)))]


def _paired_rows_near(side: Side, marks: Sequence[Mark], margin: int) -> Iterator[int]:
    def paired(rows: range) -> Iterator[int]:
        return compress(rows, map(UNPAIRED.__ne__, map(side.partners.__getitem__, rows)))

    for mark in marks if side.partners else ():
        first, last = side.document.row_at(mark.start), side.document.row_at(mark.end)
        yield from islice(paired(range(first - 1, -1, -1)), margin)
        yield from paired(range(first, last))
        yield from islice(paired(range(last, len(side.partners))), margin + 1)

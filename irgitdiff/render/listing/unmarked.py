"""What became of a line that is shown without its finding: as context, or for the sake of another finding."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator
from functools import cached_property

from irgitdiff.check.differences import Difference, Edit, Lookalike
from irgitdiff.explain.spots import is_one_value
from irgitdiff.ir.pairing import UNPAIRED, Pairing
from irgitdiff.render.listing.draft import ListingDraft
from irgitdiff.render.listing.line_map import LineMap
from irgitdiff.render.listing.model import ADDED, AFTER, CHANGED, MOVED, SAME
from irgitdiff.render.listing.replacements import Replacement, of_edits
from irgitdiff.result import Comparison, Mismatch
from irgitdiff.support.bulk import column, sorted_indices


class _Edits:
    """Those of all mismatches, shown or not. In columns, as nearly every row may have one."""

    def __init__(self, comparison: Comparison, pairing: Pairing) -> None:
        edits: list[Difference] = []
        owners: list[Mismatch] = []
        self._runs: list[tuple[Mismatch, Lookalike]] = []
        for mismatch in comparison.mismatches:
            for part in (part for own, part in comparison.parts_of(mismatch) if own is pairing):
                edits += [one for one in part.differences if type(one) is Edit and not one.definition]
                self._runs += [(mismatch, one) for one in part.differences if type(one) is Lookalike]
            owners += [mismatch] * (len(edits) - len(owners))
        rows = [edit.after for edit in edits]
        order = sorted_indices(rows)
        self._rows, self._edits, self._owners = column(rows, order), column(edits, order), column(owners, order)
        self._runs.sort(key=_first_row)

    def of(self, row: int) -> Iterable[tuple[Mismatch, Difference]]:
        """Given a new row."""
        if self._runs:
            owner, run = self._runs[bisect_right(self._runs, row, key=_first_row) - 1]
            if 0 <= row - run.after < run.length:
                return [(owner, run.at(row - run.after))]
        start = bisect_left(self._rows, row)
        end = bisect_right(self._rows, row, start)
        return zip(self._owners[start:end], self._edits[start:end], strict=True) if start < end else ()


def _first_row(owned: tuple[Mismatch, Lookalike]) -> int:
    return owned[1].after


class Unmarked:
    def __init__(self, comparison: Comparison, line_map: LineMap) -> None:
        self._comparison, self._map = comparison, line_map

    @cached_property
    def _edits(self) -> dict[Pairing, _Edits]:
        return {pairing: _Edits(self._comparison, pairing) for pairing in self._map.pairings}

    def sign(self, line: int) -> str:
        """For a new line. One that changed is never shown as if it had not."""
        for pairing, row in self._rows_in(line):
            if pairing.after.partners[row] == UNPAIRED:
                return ADDED
            for _, edit in self._edits[pairing].of(row):
                if any(self._on_line(line, pairing, edit)):
                    return CHANGED
            if self._map.has_moved(pairing, row):
                return MOVED
        return SAME

    def edits_of(self, pairing: Pairing, row: int) -> list[Difference]:
        return [edit for _, edit in self._edits[pairing].of(row)]

    def has_other_edits(self, line: int, mismatch: Mismatch) -> bool:
        edits = (self._edits[pairing].of(row) for pairing, row in self._rows_in(line))
        return any(other is not mismatch for own in edits for other, _ in own)

    def tell_rewirings(self, draft: ListingDraft, line: int) -> None:
        """A paired line that is shown always tells its old operands."""
        touch = draft.touches[AFTER].get(line)
        told = {one.mismatch for one in touch.replacements} if touch else ()
        for pairing, row in self._rows_in(line):
            for mismatch, edit in self._edits[pairing].of(row):
                if mismatch not in told and isinstance(edit, Edit) and is_one_value(edit.delta):
                    draft.replace(mismatch, self._on_line(line, pairing, edit))

    def _on_line(self, line: int, pairing: Pairing, edit: Difference) -> Iterator[Replacement]:
        """What an edit changed in one of its row's lines."""
        source = self._map.sources[AFTER]
        for one in of_edits(self._comparison, pairing, [edit]):
            if one.after and source.line_of(one.after.start) <= line <= source.line_of(one.after.end):
                yield one

    def _rows_in(self, line: int) -> list[tuple[Pairing, int]]:
        """Those that start on a new line, or else the one that goes on in it."""
        if (rows := self._map.rows(AFTER, line)) or not (pairing := self._comparison.pairing):
            return rows
        layout, (start, end) = self._map.layouts[pairing][AFTER], self._map.sources[AFTER].line_span(line)
        if start == end or not layout.document.shapes:
            return []
        row = layout.document.row_at(start)
        return [(pairing, row)] if layout.start(row) < start < layout.end(row) else []

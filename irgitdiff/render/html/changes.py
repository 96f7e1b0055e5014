"""The rows that a comparison's findings are about, whether its listing shows them or not."""

from __future__ import annotations

from itertools import compress

from irgitdiff.check.differences import Edit
from irgitdiff.ir.pairing import UNPAIRED, Pairing
from irgitdiff.result import Comparison


class ChangedRows:
    """Of one pairing."""

    def __init__(self, comparison: Comparison, pairing: Pairing) -> None:
        differences = (
            difference
            for mismatch in comparison.mismatches
            for own, part in comparison.parts_of(mismatch)
            if own is pairing
            for difference in part.differences
            if not (isinstance(difference, Edit) and difference.definition)
        )
        self._is_changed = bytearray(len(pairing.before.partners)), bytearray(len(pairing.after.partners))
        for one in differences:
            for is_changed, row in zip(self._is_changed, (one.before, one.after), strict=True):
                if row != UNPAIRED:
                    is_changed[row : row + one.length] = [True] * one.length

    def among(self, side: int, rows: range) -> list[int]:
        return list(compress(rows, self._is_changed[side][rows.start : rows.stop]))

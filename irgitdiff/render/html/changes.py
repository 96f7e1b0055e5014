"""The rows that a comparison's findings are about, whether its listing shows them or not."""

from __future__ import annotations

from array import array
from bisect import bisect_left
from operator import attrgetter

from irgitdiff.check.differences import Edit
from irgitdiff.ir.pairing import Pairing
from irgitdiff.result import Comparison


class ChangedRows:
    """Of one pairing."""

    def __init__(self, comparison: Comparison, pairing: Pairing) -> None:
        differences = [
            difference
            for mismatch in comparison.mismatches
            for own, part in comparison.parts_of(mismatch)
            if own is pairing
            for difference in part.differences
            if not (isinstance(difference, Edit) and difference.definition)
        ]
        self._rows = [array("i", sorted(map(attrgetter(side), differences))) for side in ("before", "after")]
        """In order. One may recur."""

    def among(self, side: int, rows: range) -> list[int]:
        own = self._rows[side]
        return list(dict.fromkeys(own[bisect_left(own, rows.start) : bisect_left(own, rows.stop)]))

"""Where a mismatch is in the new file, which is the only one that CI servers can point into."""

from __future__ import annotations

from bisect import bisect_left
from functools import cached_property

from irgitdiff.result import Comparison, Mismatch


class NewLines:
    def __init__(self, comparison: Comparison) -> None:
        self._comparison = comparison

    @cached_property
    def _pairs(self) -> list[tuple[int, int]]:
        return sorted(self._comparison.paired_lines())

    def of(self, mismatch: Mismatch) -> int:
        """For a deletion it is the line after the gap."""
        before, after = self._comparison.before, self._comparison.after
        if mismatch.after:
            return after.line_of(mismatch.after[0].start)
        if not mismatch.before or not after.text:
            return 1
        gone = before.line_of(mismatch.before[0].start)
        following = bisect_left(self._pairs, (gone, 0))
        line = self._pairs[following][1] if following < len(self._pairs) else gone
        return min(line, after.line_of(len(after.text) - 1))

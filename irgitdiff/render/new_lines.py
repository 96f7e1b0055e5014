"""Where a mismatch is in the new file, which is the only one that CI servers can point into."""

from __future__ import annotations

from bisect import bisect_left

from irgitdiff.result import Comparison, Mismatch

_NEAREST_PAIRS = 8


def new_line_of(comparison: Comparison, mismatch: Mismatch) -> int:
    """For a deletion it is the line after the gap."""
    before, after = comparison.before, comparison.after
    mismatch = mismatch.abridged
    if mismatch.after:
        return after.line_of(mismatch.after[0].start)
    if not mismatch.before or not after.text:
        return 1
    gone = before.line_of(mismatch.before[0].start)
    pairs = comparison.paired_lines(mismatch.before[:1], (), _NEAREST_PAIRS)
    following = bisect_left(pairs, (gone, 0))
    line = pairs[following][1] if following < len(pairs) else gone
    return min(line, after.line_of(len(after.text) - 1))

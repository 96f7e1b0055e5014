"""Where a mismatch is in the new file, which is the only one that CI servers can point into."""

from __future__ import annotations

from irgitdiff.render.listing.line_map import LineMap
from irgitdiff.render.printout import last_line
from irgitdiff.result import Mismatch


def new_line_of(line_map: LineMap, mismatch: Mismatch) -> int:
    """For a deletion it is the line after the gap."""
    before, after = line_map.sources
    mismatch = mismatch.abridged
    if mismatch.after:
        return after.line_of(mismatch.after[0].start)
    if not mismatch.before or not after.text:
        return 1
    return min(line_map.position(before.line_of(mismatch.before[0].start)), last_line(after))

"""The checker's budget: past it, a change that looks like a known error in the same function is not parsed."""

from __future__ import annotations

import re
from collections.abc import Hashable

from irgitdiff.check.differences import Lookalike
from irgitdiff.check.nodes import Contrast
from irgitdiff.ir.node import DEBUG_INFO
from irgitdiff.ir.pairing import Side
from irgitdiff.support.bulk import column

_MOST_PARSED_PAIRS = 5000
"""Each takes some kilobytes until the report is written."""
_LONGEST_RUN = 256  # a listing drafts all rows of one at once
_NUMBER = r"(?<![#!\w.])(?:0x[0-9A-Fa-f]+|[0-9]+(?:\.[0-9]*)?(?:[eE][-+]?[0-9]+)?)"


class Lookalikes:
    def __init__(self, before: Side) -> None:
        self._before = before
        self._parsed: set[Contrast] = set()
        self._reasons: dict[Hashable, str] = {}
        self.runs: list[Lookalike] = []

    def take(self, row: int) -> bool:
        """Adds it to `runs` if the budget is spent, and an examined row differs from its partner as it seems to."""
        if not self._reasons or not (reason := self._reasons.get(self._look(row))):
            return False
        partner, last = self._before.partners[row], self.runs[-1] if self.runs else None
        follows = last and (last.reason, last.before + last.length, last.after + last.length) == (reason, row, partner)
        if last and follows and last.length < _LONGEST_RUN:
            last.length += 1
        else:
            self.runs.append(Lookalike(reason, row, partner))
        return True

    def note(self, row: int, contrast: Contrast, reason: str) -> None:
        if len(self._parsed) < _MOST_PARSED_PAIRS:
            self._parsed.add(contrast)
        elif contrast not in self._parsed and _is_own_error(contrast) and (look := self._look(row)):
            self._reasons[look] = reason

    def _look(self, row: int) -> Hashable:
        """None unless the row differs from its partner in numbers alone."""
        before, partner = self._before, self._before.partners[row]
        old, new = before.document, before.other.document
        shape, other = old.shapes[row], new.shapes[partner]
        if shape.text.strip() == other.text.strip() or shape.opens or shape.closes or row in old.symbols:
            return None
        outline = re.sub(_NUMBER, "0", shape.text.strip())
        if outline != re.sub(_NUMBER, "0", other.text.strip()):
            return None
        values = column(before.slot_partners, column(old.targets, old.slots(row)))
        if values != column(new.targets, new.slots(partner)):
            return None
        return outline, old.symbol_at(row), new.symbol_at(partner)


def _is_own_error(contrast: Contrast) -> bool:
    """As against a difference in debug info, or in a definition that the row refers to."""
    return all(
        node.kind != DEBUG_INFO and not node.definition
        for delta in contrast.deltas
        for node in (*delta.before, *delta.after, *(outer for outer, _ in delta.trail))
    )

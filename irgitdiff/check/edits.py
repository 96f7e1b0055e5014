"""Paired rows must have equal shapes, and refer to paired values and identities."""

from __future__ import annotations

from array import array
from collections import Counter
from collections.abc import Collection, Iterable, Iterator

from irgitdiff.check.codes import Codes
from irgitdiff.check.differences import Difference, Edit, OfPair
from irgitdiff.check.lookalikes import Lookalikes
from irgitdiff.check.nodes import Contrast, Delta, Differ
from irgitdiff.check.reasons import reason_of
from irgitdiff.ir.document import SKIPPED, TEXT
from irgitdiff.ir.pairing import UNPAIRED, Side
from irgitdiff.settings import Settings
from irgitdiff.support.bulk import column, counting, unequal_positions
from irgitdiff.support.sequence import common_length

_ROWS_AT_ONCE = 1 << 10  # their operands are listed


class EditFinder:
    def __init__(self, before: Side, codes: Codes, settings: Settings) -> None:
        self._side, self._codes, self._settings = before, codes, settings
        self._before, self._after = before.document, before.other.document
        self._reasons: dict[Contrast, list[str]] = {}
        self.excused: Counter[str] = Counter()
        self.unequal_rows = array("I")

    def edits(self) -> Iterator[Difference]:
        side, differ, lookalikes = self._side, Differ(self._side, self._settings), Lookalikes(self._side)
        may_skip_lookalikes = not self._settings.lets_errors_pass
        for row in self._suspects():
            partner = side.partners[row]
            kinds = self._before.shapes[row].kind, self._after.shapes[partner].kind
            if SKIPPED in kinds:
                yield OfPair("op-changed", row, partner)  # it is then read, and checked again
                continue
            if lookalikes.take(row):
                self.unequal_rows.append(row)
                continue
            contrast = differ.of_rows(row, partner)
            if contrast not in self._reasons:
                is_text = kinds == (TEXT, TEXT)
                self._reasons[contrast] = (
                    ["text-changed"] * len(contrast.deltas) if is_text else self._classify(row, contrast)
                )
            reasons = self._reasons[contrast]
            if partner in self._after.symbols and self._after.symbols[partner].noun == "type":
                reasons = ["definition-changed"] * len(reasons)
            for reason, delta in zip(reasons, contrast.deltas, strict=True):
                yield Edit(reason, row, partner, delta)
            if reasons and may_skip_lookalikes:
                lookalikes.note(row, contrast, reasons[0])
            for what, amount in contrast.excused:
                self.excused[what] += amount
            if reasons or contrast.excused:
                self.unequal_rows.append(row)
        yield from lookalikes.runs

    def _classify(self, row: int, contrast: Contrast) -> list[str]:
        reasons = [reason_of(delta, self._settings.severity) for delta in contrast.deltas]
        if "attribute-changed" in reasons and (data := self._before.data_attributes(self._before.shapes[row])):
            reasons = [
                "constant-changed" if reason == "attribute-changed" and _is_within(delta, data) else reason
                for reason, delta in zip(reasons, contrast.deltas, strict=True)
            ]
        if "type-changed" not in reasons:
            return reasons
        return [
            "type-changed" if self._is_only_retyped(row, delta) else reason
            for reason, delta in zip(reasons, contrast.deltas, strict=True)
        ]

    def _is_only_retyped(self, row: int, delta: Delta) -> bool:
        """Whether a constant is written as it was, or has the value that it had, in another type."""
        if len(delta.before) != 1 or len(delta.after) != 1:
            return False
        (ours,), (theirs,) = delta.before, delta.after
        if not ours.constant or not theirs.constant or ours.definition:
            return False
        if (ours.constant.element_type, ours.constant.shape) == (theirs.constant.element_type, theirs.constant.shape):
            return False
        old = self._before.source.text[slice(*self._before.span(row, ours))]
        if old == self._after.source.text[slice(*self._after.span(self._side.partners[row], theirs))]:
            return True
        from irgitdiff.constants.conversion import has_same_values

        return has_same_values(ours.constant, theirs.constant)

    def _suspects(self) -> Iterator[int]:
        """The paired rows that are not seen to be equal without parsing them, in order."""
        partners, (codes, other_codes) = self._side.partners, self._codes.of_rows
        numbers, with_other_identities = counting(len(other_codes)), self._with_other_identities()
        row = 0
        while row < len(codes):
            length, partner = 1, partners[row]
            if partner != UNPAIRED and codes[row] != other_codes[partner]:
                yield row
            elif partner != UNPAIRED:
                most = min(len(codes) - row, len(other_codes) - partner, _ROWS_AT_ONCE)
                length = common_length(partners, row, numbers, partner, most)
                rows = range(row, row + common_length(codes, row, other_codes, partner, length))
                suspects = with_other_identities.intersection(rows) if with_other_identities else ()
                yield from sorted({*suspects, *self._rewired(rows)})
                length = len(rows)
            row += length

    def _rewired(self, rows: range) -> Iterable[int]:
        """In a run of rows with equal codes, each slot must refer to the partner of what the slot in its place does."""
        before, after = self._before, self._after
        first, last = before.first_slots[rows.start], before.first_slots[rows.stop]
        other_first = after.first_slots[self._side.partners[rows.start]]
        expected = column(self._side.slot_partners, before.targets[first:last])
        found = after.targets[other_first : other_first + last - first].tolist()
        return [before.row_of(first + at) for at in unequal_positions(expected, found)] if expected != found else ()

    def _with_other_identities(self) -> set[int]:
        side, before, after = self._side, self._before, self._after
        expected = {
            shape: tuple(map(side.identity_partners.get, identities))
            for shape in (before.distinct_shapes if before.has_identities else ())
            if (identities := before.identities(shape))
        }
        return {
            row
            for row in before.rows_with(expected)
            if (partner := side.partners[row]) != UNPAIRED
            and expected[before.shapes[row]] != after.identities(after.shapes[partner])
        }


def _is_within(delta: Delta, attributes: Collection[str]) -> bool:
    return next((node.label for node, _ in delta.trail if node.label), "") in attributes

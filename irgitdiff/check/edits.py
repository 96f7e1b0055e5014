"""Paired rows must have equal shapes, and refer to paired values and identities."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Iterator
from itertools import count, groupby, pairwise
from operator import sub

from irgitdiff.check.codes import Codes
from irgitdiff.check.differences import Difference, Edit, Lookalike, OfPair
from irgitdiff.check.lookalikes import Lookalikes
from irgitdiff.check.nodes import Contrast, Delta, Differ
from irgitdiff.check.reasons import reason_of
from irgitdiff.ir.document import SKIPPED, TEXT
from irgitdiff.ir.pairing import UNPAIRED, Side
from irgitdiff.settings import Settings
from irgitdiff.support.bulk import blocks, column, unequal_positions


class EditFinder:
    def __init__(self, before: Side, codes: Codes, settings: Settings) -> None:
        self._side, self._codes, self._settings = before, codes, settings
        self._before, self._after = before.document, before.other.document
        self._reasons: dict[Contrast, list[str]] = {}
        self.excused: Counter[str] = Counter()
        self.unequal_rows: list[int] = []

    def edits(self) -> Iterator[Difference]:
        side, differ, lookalikes = self._side, Differ(self._side, self._settings), Lookalikes(self._side)
        may_skip_lookalikes = not self._settings.lets_errors_pass
        for row in self._suspects():
            partner = side.partners[row]
            kinds = self._before.shapes[row].kind, self._after.shapes[partner].kind
            if SKIPPED in kinds:
                yield OfPair("op-changed", row, partner)  # it is then read, and checked again
                continue
            if reason := lookalikes.reason_for(row):
                self.unequal_rows.append(row)
                yield Lookalike(reason, row, partner)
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

    def _suspects(self) -> list[int]:
        """The paired rows that are not seen to be equal without parsing them, in order."""
        side = self._side
        ours, theirs = list(self._codes.of_rows[0]), column([*self._codes.of_rows[1], UNPAIRED], side.partners)
        unlike = list(unequal_positions(ours, theirs))
        suspects = [row for row in unlike if side.partners[row] != UNPAIRED]
        shifts = list(map(sub, side.partners, count()))
        ends = [row + 1 for row in (*unlike, *unequal_positions(shifts[:-1], shifts[1:]))]
        # In a run of rows with equal codes, each slot must refer to the partner of what the slot in its place does.
        for start, end in pairwise(sorted([0, *unlike, *ends, len(ours)])):
            if start < end and ours[start] == theirs[start]:
                suspects += self._rewired(range(start, end))
        return [row for row, _ in groupby(sorted([*suspects, *self._with_other_identities()]))]

    def _rewired(self, rows: range) -> Iterator[int]:
        before, after, partners = self._before, self._after, self._side.slot_partners
        first, last = before.first_slots[rows.start], before.first_slots[rows.stop]
        shift = after.first_slots[self._side.partners[rows.start]] - first
        for slots in blocks(first, last):
            expected = column(partners, before.targets[slots.start : slots.stop])
            found = after.targets[slots.start + shift : slots.stop + shift].tolist()
            if expected != found:
                yield from (before.row_of(slots[index]) for index in unequal_positions(expected, found))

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

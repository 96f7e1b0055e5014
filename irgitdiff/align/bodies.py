"""Aligns the rows of two bodies. It tries a few ways, cheapest first, and keeps the one with the least to report."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from itertools import compress, islice
from operator import gt

from irgitdiff.align.budget import Budget
from irgitdiff.align.draft import Draft
from irgitdiff.align.leftovers import Considered, pair_changed, pair_closers, pair_moved, unpaired_stretches
from irgitdiff.align.orders import control_flow_order, dataflow_keys
from irgitdiff.align.rewrites import Revision
from irgitdiff.align.sliding import slide_gap
from irgitdiff.bulk import column, unequal_positions
from irgitdiff.check.nodes import Differ
from irgitdiff.ir.pairing import UNPAIRED
from irgitdiff.sequence import Run, gaps, matching_runs

Rows = Sequence[int]

_STEPS_PER_FINDING = 8
_LONG_REPORT = 1000


class BodyAligner:
    def __init__(self, before: Draft, differ: Differ, budget: Budget, considered: Considered | None) -> None:
        self._before, self._after = before, before.other
        self._differ, self._budget, self._considered = differ, budget, considered

    def align(self, ours: Rows, theirs: Rows) -> None:
        """The rows must be unpaired, and each region must be among them whole or not at all."""
        # One rewired operand is as good as it gets.
        if not ours or not theirs or self.pair_by_position(ours, theirs, most_rewired=1):
            return
        best: tuple[int, list[int]] | None = None
        for attempt in self._attempts(ours, theirs):
            if best:
                # A few edits are worth every attempt; a report that is long anyway is not.
                steps_per_row = 3 if best[0] > _LONG_REPORT else 0.5
                if not self._budget.allows(int(steps_per_row * len(ours)) + _STEPS_PER_FINDING * best[0]):
                    break
                self._unpair(ours, theirs)
            rewritten = attempt()
            cost, doubts = self._assess(ours, theirs)
            if best is None or cost < best[0]:
                best = cost, column(self._before.partners, ours)
                if doubts <= 1 or 2 * rewritten > len(ours):
                    return
        if best and best[1] != column(self._before.partners, ours):
            self._unpair(ours, theirs)
            for row, partner in zip(ours, best[1], strict=True):
                if partner != UNPAIRED:
                    self._before.pair(row, partner)

    def pair_by_position(self, ours: Rows, theirs: Rows, *, most_rewired: int) -> bool:
        """Pairs the rows if their shapes are equal in order, so that no guess stands between them and their verdict."""
        if len(ours) != len(theirs):
            return False
        before, after = self._before, self._after
        respelled = []
        for index in self._unlike_positions(ours, theirs):
            shape, other = before.document.shapes[ours[index]], after.document.shapes[theirs[index]]
            if (shape.opens, shape.closes) != (other.opens, other.closes):
                return False
            if self._differ.of_shapes(shape, other).deltas:
                return False
            respelled.append(index)
        self._pair_runs(ours, theirs, _runs_between(respelled, len(ours)))
        for index in respelled:
            before.pair(ours[index], theirs[index])
        rewired = (row for row in self._rewired(ours)[1] if self._is_rewired(row))
        if next(islice(rewired, most_rewired, None), None) is None:
            return True
        self._unpair(ours, theirs)
        return False

    def _is_rewired(self, row: int) -> bool:
        """Reordered entries of a set look rewired, and are not."""
        document = self._before.document
        return not any(node.unordered and node.holes for node in document.row_parts(row).walk())

    def _unlike_positions(self, ours: Rows, theirs: Rows) -> Iterator[int]:
        return unequal_positions(column(self._before.codes, ours), column(self._after.codes, theirs))

    def _attempts(self, ours: Rows, theirs: Rows) -> Iterator[Callable[[], int]]:
        """Each says how many of our rows were rewritten so that their codes tell nothing."""
        yield lambda: self._complete(ours, theirs, self._runs_by_code(ours, theirs))
        yield lambda: self._complete(ours, theirs, self._runs_by_dataflow(ours, theirs))
        yield lambda: self._complete_with_reordered_likes(ours, theirs)
        if len(ours) == len(theirs):
            runs = _runs_between(list(self._unlike_positions(ours, theirs)), len(ours))
            yield lambda: self._complete(ours, theirs, runs)
        our_order = control_flow_order(self._before.document, ours)
        their_order = control_flow_order(self._after.document, theirs)
        if our_order and their_order:
            yield lambda: self._complete(our_order, their_order, self._runs_by_code(our_order, their_order))

    def _runs_by_code(self, ours: Rows, theirs: Rows) -> list[Run]:
        return matching_runs(column(self._before.codes, ours), column(self._after.codes, theirs))

    def _runs_by_dataflow(self, ours: Rows, theirs: Rows) -> list[Run]:
        runs = matching_runs(
            dataflow_keys(self._before, ours, is_before=True), dataflow_keys(self._after, theirs, is_before=False)
        )
        for left, right in list(gaps(runs, len(ours), len(theirs))):
            if left and right:
                between = self._runs_by_code(ours[left.start : left.stop], theirs[right.start : right.stop])
                runs += [(left.start + i, right.start + j, length) for i, j, length in between]
        return runs

    def _complete(self, ours: Rows, theirs: Rows, runs: list[Run]) -> int:
        revision = Revision(self._before, ours, theirs, runs)
        self._pair_runs(ours, theirs, revision.runs)
        for side, rows in ((self._before, ours), (self._after, theirs)):
            for gap in unpaired_stretches(side, rows):
                slide_gap(
                    side, rows, gap, self._budget, is_rewritten=revision.was_paired_by_wiring(side, rows[gap.start])
                )
        self._pair_leftovers(ours, theirs, revision.unrelated)
        return revision.rewritten_rows

    def _complete_with_reordered_likes(self, ours: Rows, theirs: Rows) -> int:
        """Like rows that changed places match by shape all the same. Their users tell them apart."""
        before = self._before
        revision = Revision(before, ours, theirs, self._runs_by_code(ours, theirs))
        self._pair_runs(ours, theirs, revision.runs)
        document, within = before.document, set(ours)
        doubted = {
            document.row_of(document.targets[slot])
            for slot in before.disagreeing_slots(ours)
            if before.slot_partners[slot] != UNPAIRED
        }
        for row in doubted & within:
            before.unpair(row)
        self._pair_leftovers(ours, theirs, revision.unrelated)
        return revision.rewritten_rows

    def _pair_leftovers(self, ours: Rows, theirs: Rows, unrelated: list[range]) -> None:
        if self._before.unpaired(ours) and self._after.unpaired(theirs):
            pair_moved(self._before, ours, theirs)
            pair_changed(self._before, ours, theirs, unrelated, self._budget, self._considered)
        pair_closers(self._before, ours)

    def _pair_runs(self, ours: Rows, theirs: Rows, runs: list[Run]) -> None:
        for i, j, length in runs:
            if isinstance(ours, range) and isinstance(theirs, range):
                self._before.pair_run(ours[i], theirs[j], length)
            else:
                for step in range(length):
                    self._before.pair_run(ours[i + step], theirs[j + step], 1)

    def _unpair(self, ours: Rows, theirs: Rows) -> None:
        self._before.forget(ours)
        self._after.forget(theirs)

    def _rewired(self, ours: Rows) -> tuple[set[int], list[int]]:
        """Rows with an operand that disagrees; and those where no added or removed value accounts for that."""
        before, rewired = self._before, set()
        unexplained: dict[int, None] = {}
        for slot in before.disagreeing_slots(ours):
            if (other_target := before.target_of_partner(slot)) != UNPAIRED:
                row, target = before.document.row_of(slot), before.document.targets[slot]
                rewired.add(row)
                is_free = target >= len(before.document.targets)
                if is_free or UNPAIRED not in (before.slot_partners[target], self._after.slot_partners[other_target]):
                    unexplained[row] = None
        return rewired, list(unexplained)

    def _assess(self, ours: Rows, theirs: Rows) -> tuple[int, int]:
        """About how long the report would be, and how much of it suggests that rows are paired wrongly."""
        before, after = self._before, self._after
        partners = column(before.partners, ours)
        removed, added = partners.count(UNPAIRED), column(after.partners, theirs).count(UNPAIRED)
        codes = column(before.codes, ours)
        if removed:
            is_paired = [partner != UNPAIRED for partner in partners]
            codes, partners = list(compress(codes, is_paired)), list(compress(partners, is_paired))
        changed = len(list(unequal_positions(codes, column(after.codes, partners))))
        jumps = 0 if partners == sorted(partners) else sum(map(gt, partners, partners[1:]))
        rewired, unexplained = self._rewired(ours)
        cost = removed + added + changed + len(rewired) + 2 * jumps
        return cost, len(unexplained) + 2 * jumps + 2 * min(removed, added)


def _runs_between(positions: list[int], length: int) -> list[Run]:
    """Everything but these positions, paired with itself."""
    starts, ends = [0, *(position + 1 for position in positions)], [*positions, length]
    return [(start, start, end - start) for start, end in zip(starts, ends, strict=True) if start < end]

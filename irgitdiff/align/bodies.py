"""Aligns the rows of two bodies: in bulk where they run alike, and by evidence wherever that leaves a doubt."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import islice

from irgitdiff.align.budget import LONG_STRETCH, Budget
from irgitdiff.align.doubts import doubtful_rows, listed_rows
from irgitdiff.align.draft import Draft
from irgitdiff.align.parameters import pair_parameters
from irgitdiff.check.nodes import Differ
from irgitdiff.ir.pairing import UNPAIRED
from irgitdiff.support.bulk import column, unequal_positions
from irgitdiff.support.sequence import Run, gaps, matching_runs

TYPE_CHECKING = False
if TYPE_CHECKING:
    from irgitdiff.align.scorer import Considered, History

Rows = Sequence[int]

_TRUSTED_RUN = 6
"""Equal texts in a row that need no other evidence, unless their operands cast doubt on them."""
_RUNS_OF_A_SHUFFLE = 4  # one move leaves fewer, and among like rows their order tells which moved
_WORTH_CERTAINTY = 16  # open rows; fewer are weighed sooner than a whole body is checked
_ROWS_CHECKED_FOR_ONE = 150  # in the time that a sketch takes for one


class BodyAligner:
    def __init__(self, before: Draft, differ: Differ, budget: Budget, considered: Considered | None) -> None:
        self._before, self._after = before, before.other
        self._differ, self._budget, self._considered = differ, budget, considered

    @cached_property
    def _history(self) -> History:
        from irgitdiff.align.scorer import History

        return History()

    def align(self, ours: Rows, theirs: Rows) -> None:
        """The rows must be unpaired, and each region must be among them whole or not at all."""
        # One rewired operand is as good as it gets.
        if not ours or not theirs or self.pair_by_position(ours, theirs, most_rewired=1):
            return
        before = self._before
        runs = self._runs_in_order(ours, theirs)
        if len(runs) >= _RUNS_OF_A_SHUFFLE and len(ours) == len(theirs) and self._pair_shuffled(ours, theirs):
            return
        unrelated: list[range] = []
        if min(len(ours), len(theirs)) >= LONG_STRETCH:
            from irgitdiff.align.rewrites import Revision

            revision = Revision(before, ours, theirs, runs)
            runs, unrelated = revision.runs, revision.unrelated
        doubted = self._pair_in_bulk(ours, theirs, runs)
        for pair in self._best_sketch(ours, theirs, doubted, unrelated).items():
            before.pair(*pair)
        before.pair_closers(ours)

    def _pair_shuffled(self, ours: Rows, theirs: Rows) -> bool:
        from irgitdiff.align.shuffles import pair_shuffled

        return isinstance(ours, range) and isinstance(theirs, range) and pair_shuffled(self._before, ours, theirs)

    def _pair_in_bulk(self, ours: Rows, theirs: Rows, runs: list[Run]) -> dict[int, int]:
        """Gives the pairs of long runs that are in doubt, and so were left out."""
        before, ends = self._before, (len(ours), len(theirs))
        trusted = [
            (i, j, length)
            for i, j, length in runs
            if length >= _TRUSTED_RUN or (i, j) == (0, 0) or (i + length, j + length) == ends
        ]
        open_ranges = [left for left, _ in gaps(trusted, *ends)]
        may_be_edited_in_place = len(ours) == len(theirs) <= sum(map(len, open_ranges)) * _ROWS_CHECKED_FOR_ONE
        if may_be_edited_in_place and self._pair_if_edited_in_place(ours, theirs, runs):
            return {}
        self._pair_with_parameters(ours, theirs, trusted)
        edges = [ours[min(index, len(ours) - 1)] for left in open_ranges for index in (left.start, left.stop)]
        rows = doubtful_rows(before, ours, edges)
        open_rows = len(rows) + sum(map(len, open_ranges))
        is_worth_it = open_rows >= _WORTH_CERTAINTY or len(ours) == len(theirs) <= open_rows * _ROWS_CHECKED_FOR_ONE
        if is_worth_it and isinstance(ours, range) and isinstance(theirs, range):
            certain = self._add_certain_runs(ours, theirs, runs, trusted)
            if certain == [(0, 0, max(ends))]:
                return {}
            rows.difference_update(*(ours[i : i + length] for i, _, length in certain))
        rows.update(listed_rows(before.document, (ours[i : i + length] for i, _, length in trusted)))
        doubted = {row: before.partners[row] for row in sorted(rows) if before.partners[row] != UNPAIRED}
        for row in doubted:
            before.unpair(row)
        return doubted

    def _pair_if_edited_in_place(self, ours: Rows, theirs: Rows, runs: list[Run]) -> bool:
        """The commonest change of all, which leaves no doubts to look for."""
        from irgitdiff.align.certainty import certain_runs, joined

        whole = [(0, 0, len(ours))]
        if (
            not (isinstance(ours, range) and isinstance(theirs, range))
            or joined(self._before, ours, theirs, runs) != whole
        ):
            return False
        self._pair_with_parameters(ours, theirs, whole)
        if certain_runs(self._before, ours, theirs, whole) == whole:
            return True
        self._before.forget(ours)
        self._after.forget(theirs)
        return False

    def _add_certain_runs(self, ours: range, theirs: range, runs: list[Run], trusted: list[Run]) -> list[Run]:
        """All runs are paired on trial, to see how they are wired. The trusted and the certain ones stay."""
        from irgitdiff.align.certainty import certain_runs, joined

        self._pair_with_parameters(ours, theirs, diagonals := joined(self._before, ours, theirs, runs))
        if (certain := certain_runs(self._before, ours, theirs, diagonals)) != diagonals:
            self._before.forget(ours)
            self._after.forget(theirs)
            self._pair_with_parameters(ours, theirs, trusted + certain)
        return certain

    def _pair_with_parameters(self, ours: Rows, theirs: Rows, runs: list[Run]) -> None:
        self._pair_runs(ours, theirs, runs)
        pair_parameters(self._before, self._before.document.parents[ours[0]], is_final=False)

    def _runs_in_order(self, ours: Rows, theirs: Rows) -> list[Run]:
        """Among like rows many runs are as long, and those by position need no gap."""
        codes = self._before.codes_of(ours), self._after.codes_of(theirs)
        runs = matching_runs(*codes)
        if len(ours) == len(theirs) and any(i != j for i, j, _ in runs):
            unlike = list(unequal_positions(*codes))
            if len(ours) - len(unlike) >= sum(length for _, _, length in runs):
                return _runs_between(unlike, len(ours))
        return runs

    def _best_sketch(self, ours: Rows, theirs: Rows, doubted: dict[int, int], unrelated: list[range]) -> dict[int, int]:
        """One follows the dataflow alone. If that parts rows with equal texts, others start from those."""
        before, after = self._before, self._after
        if UNPAIRED not in column(before.partners, ours) or UNPAIRED not in column(after.partners, theirs):
            return {}
        from irgitdiff.align.growth import Growth
        from irgitdiff.align.scorer import Scorer
        from irgitdiff.align.sketch import Leftovers, Sketch

        bounds = (ours[0] - 1, theirs[0] - 1), (ours[-1] + 1, theirs[-1] + 1)
        blank = Sketch(Leftovers(before, ours), Leftovers(after, theirs), bounds)
        settled_users = [(target, other_target) for _, target, other_target in before.rewirings(ours)]
        self._budget.was_short |= bool(unrelated)
        sources = {row: doubted[row] for row in blank.ours.sources if row in doubted}
        proposals: list[tuple[Sketch, Scorer]] = []
        for given in ({}, sources, doubted):
            if not any(given.items() <= sketch.pairs.items() for sketch, _ in proposals):
                sketch = blank.fork() if doubted else blank
                proposals.append((sketch, scorer := Scorer(sketch, self._history)))
                Growth(sketch, scorer, self._budget, self._considered).run(given, settled_users, unrelated)
        if len(proposals) == 1:
            return proposals[0][0].pairs
        return min(reversed(proposals), key=lambda proposal: proposal[1].cost(settled_users))[0].pairs

    def pair_by_position(self, ours: Rows, theirs: Rows, *, most_rewired: int) -> bool:
        """Pairs the rows if their shapes are equal in order, so that no guess stands between them and their verdict."""
        if len(ours) != len(theirs):
            return False
        before, after = self._before, self._after
        respelled = []
        for index in unequal_positions(before.codes_of(ours), after.codes_of(theirs)):
            shape, other = before.document.shapes[ours[index]], after.document.shapes[theirs[index]]
            if (shape.opens, shape.closes) != (other.opens, other.closes):
                return False
            if self._differ.of_shapes(shape, other).deltas:
                return False
            respelled.append(index)
        self._pair_runs(ours, theirs, _runs_between(respelled, len(ours)))
        for index in respelled:
            before.pair(ours[index], theirs[index])
        if next(islice(self._rewired_rows(ours), most_rewired, None), None) is None:
            return True
        before.forget(ours)
        after.forget(theirs)
        return False

    def _rewired_rows(self, ours: Rows) -> Iterator[int]:
        """Those with an operand that is paired with another value. Reordered entries of a set only look so."""
        before, after, document = self._before, self._after, self._before.document
        last = UNPAIRED
        for slot, target, other_target in before.rewirings(ours):
            if (row := document.row_of(slot)) == last:
                continue
            is_free = target >= len(document.targets)
            if is_free or UNPAIRED not in (before.slot_partners[target], after.slot_partners[other_target]):
                sets = (node.holes for node in document.row_parts(row).walk() if node.unordered)
                if not any(len(holes) > 1 and slot - document.first_slots[row] in holes for holes in sets):
                    yield (last := row)

    def _pair_runs(self, ours: Rows, theirs: Rows, runs: list[Run]) -> None:
        for i, j, length in runs:
            if isinstance(ours, range) and isinstance(theirs, range):
                self._before.pair_run(ours[i], theirs[j], length)
            else:
                for step in range(length):
                    self._before.pair_run(ours[i + step], theirs[j + step], 1)


def _runs_between(positions: list[int], length: int) -> list[Run]:
    """Everything but these positions, paired with itself."""
    starts, ends = [0, *(position + 1 for position in positions)], [*positions, length]
    return [(start, start, end - start) for start, end in zip(starts, ends, strict=True) if start < end]

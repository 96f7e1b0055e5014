"""Fills a sketch: of all that the strategies propose, the pair with the most evidence is taken, again and again."""

from __future__ import annotations

from collections.abc import Container, Iterable
from heapq import heappop, heappush
from struct import Struct

from irgitdiff.align import strategies
from irgitdiff.align.budget import Budget
from irgitdiff.align.scorer import ENOUGH, ONLY_OF_ITS_TEXT, SURE, Considered, Scorer
from irgitdiff.align.sketch import Pair, Sketch
from irgitdiff.align.strategies import Candidate
from irgitdiff.support.sequence import heaviest_increasing

_STEPS_AT_ONCE = 1000  # asking the budget at each step would cost as much as the step
_NO_LEAST = float("-inf")
_ENTRY = Struct(">dIII")
"""One over the evidence; the two rows; and how many pairs there were when it was weighed. Its bytes sort as those
numbers do. In a long queue, tuples would take twice the time."""
_HIGHEST = 2**32 - 1
_BETWEEN = (SURE + ENOUGH) / 2
_ROUNDS = (
    (strategies.by_order_of_signatures, _BETWEEN, False),
    (strategies.by_order_of_texts, _BETWEEN, False),
    (strategies.by_order_of_ops, ENOUGH, False),
    (strategies.by_order_of_texts, ENOUGH, True),
    (strategies.by_order_of_ops, ENOUGH, True),
    (strategies.by_place, ENOUGH, True),
)
"""What rests on order, the best founded first: with the evidence that it takes, and whether constants are among it."""


class Growth:
    def __init__(self, sketch: Sketch, scorer: Scorer, budget: Budget, considered: Considered | None) -> None:
        self._sketch, self._scorer, self._budget, self._considered = sketch, scorer, budget, considered
        self._queue: list[bytes] = []
        self._bonuses: dict[Pair, float] = {}
        self._steps = 0
        self._is_spent = False

    def run(self, given: dict[int, int], settled_users: list[tuple[int, int]], unrelated: list[range]) -> None:
        """The `given` pairs are taken unweighed. The order of `unrelated` old rows says nothing."""
        sketch = self._sketch
        neighbours = list(sketch.partners.items())
        for pair in sorted(given.items()):
            sketch.add(*pair)
        for pair in list(sketch.pairs.items()):
            self._offer(strategies.around(sketch, *pair))
        self._offer((row + step, other_row + step, 0.0) for row, other_row in neighbours for step in (-1, 1))
        self._offer(strategies.by_uses(sketch, settled_users))
        self._offer(strategies.by_blocks(sketch))
        self._offer(strategies.by_names(sketch))
        self._offer(
            _ordered_first(list(strategies.by_operands(sketch, sorted(sketch.free), sorted(sketch.other_free))))
        )
        self._take(SURE)
        self._offer(strategies.by_unused_twins(sketch, only_if_as_many=True))
        for strategy, least, with_sources in _ROUNDS:
            for rows, other_rows in sketch.gaps(with_sources=with_sources) if sketch.free and sketch.other_free else ():
                if not unrelated or not any(rows[len(rows) // 2] in stretch for stretch in unrelated):
                    self._offer(strategy(sketch, rows, other_rows))
            self._take(least)
        self._offer(strategies.by_operands(sketch, sorted(sketch.free), sorted(sketch.other_free)))
        self._offer(strategies.by_unused_twins(sketch, only_if_as_many=False))
        self._offer(strategies.by_ends_of_blocks(sketch))
        self._take(ENOUGH)
        self._budget.allows(self._steps)
        self._review(given)

    def _review(self, given: Container[int]) -> None:
        """A pair that was taken on a promise goes if that came to nothing, and may take its users with it."""
        sketch, pending = self._sketch, sorted(self._sketch.pairs, reverse=True)
        while pending:
            row = pending.pop()
            if row in sketch.pairs and row not in given and not self._scorer.holds(row, sketch.pairs[row]):
                sketch.remove(row)
                users = [user for result in sketch.ours.results[row] for user in sketch.ours.users.get(result, ())]
                pending += [row - 1, row + 1, *users]

    def _offer(self, candidates: Iterable[Candidate]) -> None:
        sketch, bonuses, evidence, considered = self._sketch, self._bonuses, self._scorer.evidence, self._considered
        free, other_free = sketch.free, sketch.other_free
        for row, other_row, bonus in () if self._is_spent else candidates:
            if row in free and other_row in other_free:
                if bonus > (known := bonuses.get((row, other_row), 0.0)):
                    known = bonuses[row, other_row] = bonus
                score = evidence(row, other_row, ENOUGH - known if considered is None else _NO_LEAST) + known
                if score >= ENOUGH:
                    heappush(self._queue, _ENTRY.pack(1 / score, row, other_row, len(sketch.pairs)))
                if considered is not None:
                    considered[row, other_row] = score
                self._steps += 1
                if self._steps > _STEPS_AT_ONCE:
                    self._is_spent, self._steps = not self._budget.allows(self._steps), 0
                    if self._is_spent:
                        return

    def _take(self, least: float) -> None:
        sketch, queue = self._sketch, self._queue
        last = _ENTRY.pack(1 / least, _HIGHEST, _HIGHEST, _HIGHEST)
        while queue and queue[0] <= last:
            rank, row, other_row, pairs_then = _ENTRY.unpack(heappop(queue))
            if row not in sketch.free or other_row not in sketch.other_free:
                continue
            if pairs_then != len(sketch.pairs):  # what was paired meanwhile may speak against it
                bonus = self._bonuses.get((row, other_row), 0.0)
                if (score := self._scorer.evidence(row, other_row, ENOUGH - bonus) + bonus) < ENOUGH:
                    continue
                if 1 / score > rank:
                    heappush(queue, _ENTRY.pack(1 / score, row, other_row, len(sketch.pairs)))
                    continue
            self._add(row, other_row)

    def _add(self, row: int, other_row: int) -> None:
        sketch = self._sketch
        pairs = [(row, other_row)]
        if sketch.ours.document.shapes[row].opens:
            pairs += sketch.ours.side.closers_of(row, other_row).items()
        for pair in pairs:
            if pair[0] in sketch.free and pair[1] in sketch.other_free:
                sketch.add(*pair)
                self._bonuses.pop(pair, None)
                self._offer(strategies.around(sketch, *pair))


def _ordered_first(candidates: list[Candidate]) -> list[Candidate]:
    """The first pairs say which order the others must keep, so a row that moved must not be among them."""
    kept = heaviest_increasing([other_row for _, other_row, _ in candidates], [1] * len(candidates))
    return [
        (row, other_row, bonus if index in kept else max(bonus - ONLY_OF_ITS_TEXT, 0.0))
        for index, (row, other_row, bonus) in enumerate(candidates)
    ]

"""Pairs what matching by keys has left: statements that moved, and statements that changed."""

from __future__ import annotations

from bisect import bisect_left
from collections import defaultdict, deque
from collections.abc import Hashable, Iterator, Sequence

from irgitdiff.align.budget import Budget
from irgitdiff.align.draft import Draft
from irgitdiff.align.similarity import (
    SIMILAR,
    SIMILAR_IF_ALONE,
    can_pair,
    paired_operands,
    rows_in_its_place,
    similarities,
    similarity,
)
from irgitdiff.bulk import column, positions, stretches
from irgitdiff.ir.pairing import UNPAIRED
from irgitdiff.sequence import gaps, matching_runs

_LARGEST_TABLE = 900
_CONVINCING_RUN = 5
_SIMILAR_IN_A_LONG_GAP = 3.5

Considered = dict[tuple[int, int], float]
"""The scores of the pairs of rows that were weighed, old row first."""


def unpaired_stretches(side: Draft, rows: Sequence[int]) -> list[range]:
    """As indices of `rows`."""
    return stretches(positions(column(side.partners, rows), UNPAIRED))


def pair_closers(side: Draft, rows: Sequence[int]) -> None:
    """The rows that continue two paired statements are paired in order, and the last with the last."""
    document, other = side.document, side.other.document
    wanted: dict[int, int] = {}
    for row in _with_regions(side, rows):
        if not document.shapes[row].closes and side.partners[row] != UNPAIRED:
            *ours, our_last = _continuations(document.closers, row)
            *theirs, their_last = _continuations(other.closers, side.partners[row])
            wanted.update(zip(ours, theirs, strict=False))
            wanted[our_last] = their_last
    for row in _with_regions(side, rows):
        if document.shapes[row].closes and row not in wanted:
            side.unpair(row)
    for row, other_row in wanted.items():
        if side.partners[row] != other_row:
            side.unpair(row)
            side.other.unpair(other_row)
            side.pair(row, other_row)


def _with_regions(side: Draft, rows: Sequence[int]) -> Sequence[int]:
    structure = side.document.structural_rows
    if isinstance(rows, range):
        return structure[bisect_left(structure, rows.start) : bisect_left(structure, rows.stop)]
    shapes = side.document.shapes
    return [row for row in rows if shapes[row].opens or shapes[row].closes]


def _continuations(closers: dict[int, int], row: int) -> Iterator[int]:
    while row in closers:
        row = closers[row]
        yield row


def pair_moved(side: Draft, rows: Sequence[int], other_rows: Sequence[int]) -> None:
    """Pairs equal rows wherever they are, if their users or else their operands say that they are the same."""
    other = side.other

    def movable(owner: Draft, candidates: Sequence[int]) -> list[int]:
        return [row for row in owner.unpaired(candidates) if not owner.document.shapes[row].closes]

    ours, theirs = movable(side, rows), movable(other, other_rows)
    codes = set(column(side.codes, ours)).intersection(column(other.codes, theirs))
    waiting: dict[Hashable, deque[int]] = defaultdict(deque)
    for row in theirs:
        if other.codes[row] in codes:
            waiting[other.codes[row], *other.document.flow.operands(row)].append(row)

    ours, eligible = [row for row in ours if side.codes[row] in codes], set(theirs)
    for row in [*ours, *reversed(ours)]:  # operands are paired before their users, and then the other way round
        if side.partners[row] != UNPAIRED:
            continue
        if not (candidates := rows_in_its_place(side, row)):
            queue = waiting.get((side.codes[row], *paired_operands(side, row)), deque())
            while queue and other.partners[queue[0]] != UNPAIRED:
                queue.popleft()
            candidates = [queue[0]] if queue else []
        for candidate in candidates:
            if (
                candidate in eligible
                and other.codes[candidate] == side.codes[row]
                and other.partners[candidate] == UNPAIRED
            ):
                side.pair(row, candidate)
                break


def pair_changed(
    side: Draft,
    rows: Sequence[int],
    other_rows: Sequence[int],
    unrelated: list[range],
    budget: Budget,
    considered: Considered | None,
) -> None:
    """Pairs similar rows that have the same paired row before them or after them."""
    ours, theirs = unpaired_stretches(side, rows), unpaired_stretches(side.other, other_rows)
    following = {other_rows[gap.start - 1] if gap.start else None: gap for gap in theirs}
    preceding = {other_rows[gap.stop] if gap.stop < len(other_rows) else None: gap for gap in theirs}
    for gap in ours:
        if len(gap) ** 2 > _LARGEST_TABLE and any(rows[gap.start] in stretch for stretch in unrelated):
            budget.was_short = True
            continue
        for gaps_by_neighbour, index in ((following, gap.start - 1), (preceding, gap.stop)):
            neighbour = side.partners[rows[index]] if 0 <= index < len(rows) else None
            if other_gap := gaps_by_neighbour.pop(neighbour, None):
                left = side.unpaired(rows[gap.start : gap.stop])
                right = side.other.unpaired(other_rows[other_gap.start : other_gap.stop])
                _pair_within_gap(side, left, right, budget, considered)
                if preceding.get(side.partners[rows[gap.stop]] if gap.stop < len(rows) else None) == other_gap:
                    break


def _pair_within_gap(
    side: Draft, left: list[int], right: list[int], budget: Budget, considered: Considered | None
) -> None:
    ours, theirs = side.document.shapes, side.other.document.shapes
    left, right = [row for row in left if not ours[row].closes], [row for row in right if not theirs[row].closes]
    if len(left) == len(right) != 2 and _pair_in_step(side, left, right):
        return
    if _pair_by_table(side, left, right, budget, considered):
        return
    runs = matching_runs(
        [(ours[row].name, ours[row].opens) for row in left], [(theirs[row].name, theirs[row].opens) for row in right]
    )
    for i, j, length in runs:
        for row, other_row in zip(left[i : i + length], right[j : j + length], strict=True):
            # In a long gap some names match by chance.
            if length >= _CONVINCING_RUN or similarity(side, row, other_row) >= _SIMILAR_IN_A_LONG_GAP:
                side.pair(row, other_row)
    for i_range, j_range in gaps(runs, len(left), len(right)):
        rest = left[i_range.start : i_range.stop], right[j_range.start : j_range.stop]
        if not _pair_by_table(side, *rest, budget, considered):
            for row, other_row in zip(*rest, strict=False):
                if similarity(side, row, other_row) >= _SIMILAR_IN_A_LONG_GAP:
                    side.pair(row, other_row)


def _pair_in_step(side: Draft, left: list[int], right: list[int]) -> bool:
    """Pairs the rows by position if each then reads the same values as its partner, as when one change ran through."""
    for done, (row, other_row) in enumerate(zip(left, right, strict=True)):
        ours, theirs = side.document.shapes[row], side.other.document.shapes[other_row]
        operands = side.other.document.flow.operands(other_row)
        is_alike = can_pair(ours, theirs) and (operands or ours.name == theirs.name)
        if not is_alike or paired_operands(side, row) != operands:
            for undone in left[:done]:
                side.unpair(undone)
            return False
        side.pair(row, other_row)
    return True


def _pair_by_table(
    side: Draft, left: list[int], right: list[int], budget: Budget, considered: Considered | None
) -> bool:
    """The pairs, in order, with the greatest total similarity. False if that would take too long."""
    cells = len(left) * len(right)
    if cells > _LARGEST_TABLE or (cells > 1 and not budget.allows(cells)):
        return False
    threshold = SIMILAR_IF_ALONE if cells == 1 else SIMILAR
    scores = similarities(side, left, right) if cells else []
    best = [[0.0] * (len(right) + 1) for _ in range(len(left) + 1)]
    for i in reversed(range(len(left))):
        for j in reversed(range(len(right))):
            score = scores[i][j]
            if considered is not None and score:
                considered[left[i], right[j]] = score
            best[i][j] = max(best[i + 1][j], best[i][j + 1], score + best[i + 1][j + 1] if score >= threshold else 0)
    i = j = 0
    pairs = []
    while best[i][j]:
        if best[i][j] == best[i][j + 1]:
            j += 1
        elif best[i][j] == best[i + 1][j]:
            i += 1
        else:
            side.pair(left[i], right[j])
            pairs.append((i, j, 1))
            i, j = i + 1, j + 1
    for ours, theirs in gaps(pairs, len(left), len(right)) if pairs else ():
        if len(ours) == len(theirs) == 1:
            _pair_by_table(side, [left[ours[0]]], [right[theirs[0]]], budget, considered)
    return True

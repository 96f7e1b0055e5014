"""Matches two sequences of keys, in time that grows with their length and not with its square."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Sequence
from itertools import compress, count
from operator import ne

Keys = Sequence[Hashable]
Run = tuple[int, int, int]
"""Where it starts in each sequence, and its length."""

_WINDOWS = (128, 1024, 4096)
_FIRST_STEP = 16  # items that are compared at once; each next step is four times as long
CONVINCING_RUN = 32  # equal items that chance does not give


def matching_runs(before: Keys, after: Keys) -> list[Run]:
    """A long common subsequence; the longest, if the part that differs is within the largest window.

    Where a gap could stand in several places, it stands in the last.
    """
    if before == after:
        return [(0, 0, len(before))] if before else []
    if len(before) <= _WINDOWS[0] and set(before).isdisjoint(after):
        return []
    return _with_gaps_last(before, after, _match(before, after, use_anchors=True))


def pairs_in(runs: Iterable[Run]) -> Iterator[tuple[int, int]]:
    """Each matched index of the first sequence, with that of the second."""
    for i, j, length in runs:
        yield from zip(range(i, i + length), range(j, j + length), strict=True)


def gaps(runs: Sequence[Run], before_length: int, after_length: int) -> Iterator[tuple[range, range]]:
    """What lies between the runs, on either side or both."""
    i = j = 0
    for next_i, next_j, length in [*runs, (before_length, after_length, 0)]:
        if next_i > i or next_j > j:
            yield range(i, next_i), range(j, next_j)
        i, j = next_i + length, next_j + length


def heaviest_increasing(values: Sequence[int], weights: Sequence[int]) -> set[int]:
    """The indices of the increasing subsequence with the greatest weight."""
    ends: list[int] = []  # of the best subsequences so far, by last value; their totals increase too
    totals: list[int] = []
    last_indices: list[int] = []
    previous = []
    for index, (value, weight) in enumerate(zip(values, weights, strict=True)):
        at = bisect_left(ends, value)
        total = weight + (totals[at - 1] if at else 0)
        previous.append(last_indices[at - 1] if at else -1)
        beaten = slice(at, bisect_right(totals, total, at))
        ends[beaten], totals[beaten], last_indices[beaten] = [value], [total], [index]
    chosen = set()
    index = last_indices[-1] if last_indices else -1
    while index >= 0:
        chosen.add(index)
        index = previous[index]
    return chosen


def common_length(before: Keys, i: int, after: Keys, j: int, limit: int) -> int:
    if limit <= 0 or before[i] != after[j]:
        return 0
    length, step = 0, _FIRST_STEP
    while length < limit:
        end = min(length + step, limit)
        left, right = before[i + length : i + end], after[j + length : j + end]
        if left == right:
            length, step = end, step * 4
        elif end - length > 4 * _FIRST_STEP:
            limit, step = end, _FIRST_STEP
        else:
            return next(compress(count(length), map(ne, left, right)))
    return length


def _match(before: Keys, after: Keys, *, use_anchors: bool) -> list[Run]:
    shortest = min(len(before), len(after))
    i = j = common_length(before, 0, after, 0, shortest)
    suffix = common_length(before[::-1], 0, after[::-1], 0, shortest - i)
    runs = [(0, 0, i)]
    n, m = len(before) - suffix, len(after) - suffix
    while i < n and j < m:
        found, is_convincing = _next_runs(before, after, range(i, n), range(j, m))
        if not is_convincing and use_anchors:
            runs += _shifted(_match_between_anchors(before[i:n], after[j:m]), i, j)
            break
        runs += found
        i, j = found[-1][0] + found[-1][2], found[-1][1] + found[-1][2]
        length = common_length(before, i, after, j, min(n - i, m - j))
        runs.append((i, j, length))
        i, j = i + length, j + length
    return [run for run in [*runs, (n, m, suffix)] if run[2]]


def _next_runs(before: Keys, after: Keys, left: range, right: range) -> tuple[list[Run], bool]:
    """Runs up to a point from which to go on; the last may be empty. Says whether that point is well founded."""
    fits = max(len(left), len(right)) <= _WINDOWS[-1]
    for size in _WINDOWS[-1:] if fits else _WINDOWS:
        ours = before[left.start : min(left.stop, left.start + size)]
        theirs = after[right.start : min(right.stop, right.start + size)]
        if len(left) >= len(right):
            runs = _longest_common(ours, theirs)
        else:  # where there is a choice, the longer side is the one to skip in
            runs = [(i, j, length) for j, i, length in _longest_common(theirs, ours)]
        if fits:
            return _shifted([*runs, (len(ours), len(theirs), 0)], left.start, right.start), True
        for index, run in enumerate(runs):
            if run[2] >= CONVINCING_RUN:
                return _shifted([*runs[:index], (run[0], run[1], 1)], left.start, right.start), True
    half = [run for run in runs if max(run[:2]) < size // 2]
    reached = [half[-1][side] + half[-1][2] if half else 0 for side in (0, 1)]
    # Each side advances by its share, so that both come to their ends together.
    longest = max(len(left), len(right))
    i, j = (max(start, size // 2 * len(rest) // longest) for start, rest in zip(reached, (left, right), strict=True))
    return _shifted([*half, (i, j, 0)], left.start, right.start), False


def _longest_common(before: Keys, after: Keys) -> list[Run]:
    """Hyyrö's bit-parallel recurrence, on the reversed sequences so that it is traced from the front."""
    masks: dict[Hashable, int] = {}
    for bit, key in enumerate(reversed(before)):
        masks[key] = masks.get(key, 0) | 1 << bit
    ones = skippable = (1 << len(before)) - 1
    table = []
    for key in reversed(after):
        if matches := skippable & masks.get(key, 0):
            skippable = ((skippable + matches) | (skippable - matches)) & ones
        table.append(skippable)
    runs: list[Run] = []
    i = j = 0
    n, m = len(before), len(after)
    while i < n and j < m:
        if before[i] == after[j]:
            start = i
            while i < n and j < m and before[i] == after[j]:
                i, j = i + 1, j + 1
            runs.append((start, j - (i - start), i - start))
        elif table[m - 1 - j] >> (n - 1 - i) & 1:
            i += 1
        else:
            j += 1
    return runs


def _match_between_anchors(before: Keys, after: Keys) -> list[Run]:
    """An anchor is a key that each side has once."""
    before_counts = Counter(before)
    after_counts = Counter(filter(before_counts.__contains__, after))
    places = {key: j for j, key in enumerate(after) if after_counts.get(key) == 1 == before_counts[key]}
    candidates = [(i, places[key], 1) for i, key in enumerate(before) if key in places]
    chosen = heaviest_increasing([j for _, j, _ in candidates], [1] * len(candidates))
    anchors = [candidates[index] for index in sorted(chosen)]
    runs = list(anchors)
    for left, right in gaps(anchors, len(before), len(after)):
        if left and right:
            between = _match(before[left.start : left.stop], after[right.start : right.stop], use_anchors=False)
            runs += _shifted(between, left.start, right.start)
    return sorted(runs)


def _shifted(runs: list[Run], i: int, j: int) -> list[Run]:
    return [(run[0] + i, run[1] + j, run[2]) for run in runs]


def _with_gaps_last(before: Keys, after: Keys, runs: list[Run]) -> list[Run]:
    """Lets each run go on as far as it can into the next, with which it shares an end on one side."""
    settled: list[Run] = []
    for i, j, length in runs:
        if settled:
            last_i, last_j, last_length = settled[-1]
            end_i, end_j = last_i + last_length, last_j + last_length
            if end_i == i or end_j == j:
                taken = common_length(before, end_i, after, end_j, length)
                settled[-1] = (last_i, last_j, last_length + taken)
                i, j, length = i + taken, j + taken, length - taken
        if length:
            settled.append((i, j, length))
    return settled

"""Long stretches in which most rows differ. The equal rows there may match by chance, and would then mislead."""

from __future__ import annotations

from bisect import bisect_left
from collections import Counter
from collections.abc import Hashable, Sequence
from itertools import pairwise

from irgitdiff.align.pairing import Side
from irgitdiff.align.sequence import Run, gaps, matching_runs
from irgitdiff.align.similarity import can_pair
from irgitdiff.bulk import column
from irgitdiff.ir.document import Document, Shape

_LONG = 1000
_CONVINCING_RUN = 32
_NEARLY_ALL = 0.9
_MORE_THAN_CHANCE = 0.6
_FARTHEST = 32  # slots between a use and its definition; an insertion changes few distances that are shorter

Stretch = tuple[range, range]


class Revision:
    """Runs without those that chance made. They may now join rows whose codes differ."""

    def __init__(self, side: Side, ours: Sequence[int], theirs: Sequence[int], runs: list[Run]) -> None:
        self.runs = runs
        self.rewritten_rows = 0
        self.unrelated: list[range] = []
        """Our rows that have nothing to do with those in their place."""
        if min(len(ours), len(theirs)) >= _LONG and isinstance(ours, range) and isinstance(theirs, range):
            self.runs = sorted(runs)
            for left, right in gaps([run for run in self.runs if run[2] >= _CONVINCING_RUN], len(ours), len(theirs)):
                if min(len(left), len(right)) >= _LONG:
                    self._revise(side, (ours[left.start : left.stop], theirs[right.start : right.stop]), (left, right))

    def _revise(self, side: Side, rows: Stretch, indices: Stretch) -> None:
        left, right = indices
        within = slice(bisect_left(self.runs, (left.start,)), bisect_left(self.runs, (left.stop,)))
        if (better := _better_runs(side, rows, self.runs[within])) is not None:
            self.runs[within] = [(left.start + i, right.start + j, length) for i, j, length in better]
            self.rewritten_rows += len(left)
            if not better:
                self.unrelated.append(rows[0])


def _better_runs(side: Side, rows: Stretch, runs: list[Run]) -> list[Run] | None:
    """Those in which the values flow alike, if that says more than the ops do. None keeps the given ones."""
    before, after = side.document, side.other.document
    ours, theirs = column(before.shapes, rows[0]), column(after.shapes, rows[1])
    shorter = min(len(ours), len(theirs))
    names, other_names = (tuple([shape.name for shape in shapes]) for shapes in (ours, theirs))
    named_alike = len(_shared_windows(names, other_names)) * _CONVINCING_RUN
    if named_alike >= _NEARLY_ALL * shorter:
        return None

    def have_like_ops() -> bool:
        ends = (slice(_LONG), slice(-_LONG, None))  # samples, for ops that were put in too densely to leave long runs
        return (
            named_alike >= _LONG
            or _length(runs) >= _MORE_THAN_CHANCE * shorter
            or any(_length(matching_runs(names[end], other_names[end])) >= _MORE_THAN_CHANCE * _LONG for end in ends)
        )

    def may_be_reordered() -> bool:
        in_common = Counter(column(side.codes, rows[0])) & Counter(column(side.other.codes, rows[1]))
        return in_common.total() >= _NEARLY_ALL * shorter

    numbers: dict[Hashable, int] = {}
    wiring, other_wiring = _wiring(before, rows[0], numbers), _wiring(after, rows[1], numbers)
    shared = _shared_windows(wiring, other_wiring)
    is_telling = 2 * len(set(shared)) > len(shared)  # as that of a chain, or of many equal layers, is not
    if not is_telling and wiring == other_wiring and not (may_be_reordered() or have_like_ops()):
        return [(0, 0, shorter)]
    if is_telling and len(shared) * _CONVINCING_RUN >= _MORE_THAN_CHANCE * shorter:
        long_runs = [run for run in matching_runs(wiring, other_wiring) if run[2] >= _CONVINCING_RUN]
        return _reaching_back(long_runs, ours, theirs)
    return None if have_like_ops() else []


def _wiring(document: Document, rows: range, numbers: dict[Hashable, int]) -> tuple[int, ...]:
    """A number for each row, which says how far away its operands are defined, and how often its result is used."""
    first_slots = document.first_slots[rows.start : rows.stop + 1]
    start = first_slots[0]
    targets = document.targets[start : first_slots[-1]]
    distances = [slot - target for slot, target in enumerate(targets, start)]
    near = bytes([distance if 0 <= distance < _FARTHEST else _FARTHEST for distance in distances])
    uses = Counter(targets).get
    keys = [
        (near[first - start : end - start], first < end and uses(first), shape.kind, shape.opens, shape.closes)
        for (first, end), shape in zip(pairwise(first_slots), document.shapes[rows.start : rows.stop], strict=True)
    ]
    return tuple([numbers.setdefault(key, len(numbers)) for key in keys])


def _shared_windows(ours: tuple[Hashable, ...], theirs: tuple[Hashable, ...]) -> list[int]:
    """A digest for each of our consecutive windows that they have anywhere."""
    size = _CONVINCING_RUN
    digests = [hash(ours[start : start + size]) for start in range(0, len(ours), size)]
    found = set(digests).intersection([hash(theirs[start : start + size]) for start in range(len(theirs))])
    return [digest for digest in digests if digest in found]


def _reaching_back(runs: list[Run], ours: list[Shape], theirs: list[Shape]) -> list[Run]:
    """An insertion changes the distances in the rows just after it, so the next run takes those in."""
    longer: list[Run] = []
    for i, j, length in runs:
        last_i, last_j, last_length = longer[-1] if longer else (0, 0, 0)
        for _ in range(min(i - last_i - last_length, j - last_j - last_length, _FARTHEST)):
            if ours[i - 1].roles != theirs[j - 1].roles or not can_pair(ours[i - 1], theirs[j - 1]):
                break
            i, j, length = i - 1, j - 1, length + 1
        longer.append((i, j, length))
    return longer


def _length(runs: list[Run]) -> int:
    return sum(length for _, _, length in runs)

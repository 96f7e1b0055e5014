"""Long stretches in which most rows differ. The equal rows there may match by chance, and would then mislead."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Hashable, Sequence
from itertools import pairwise

from irgitdiff.align.pairing import Side
from irgitdiff.align.sequence import Run, gaps, matching_runs
from irgitdiff.bulk import column
from irgitdiff.ir.document import Document, Shape

_LONG = 1000
_CONVINCING_RUN = 32
_NAMES_IN_A_RUN = 12
_MORE_THAN_CHANCE = 0.6
_FARTHEST = 32  # slots between a use and its definition; an insertion changes few distances that are shorter
_MARGIN = 12  # rows at the ends of a run, where an insertion may stand as well

Stretch = tuple[range, range]


def revise_runs(
    side: Side, ours: Sequence[int], theirs: Sequence[int], runs: list[Run]
) -> tuple[list[Run], list[range]]:
    """Also gives our rows that have nothing to do with those in their place. Runs may now join unequal codes."""
    if min(len(ours), len(theirs)) < _LONG or not isinstance(ours, range) or not isinstance(theirs, range):
        return runs, []
    runs, unrelated = sorted(runs), []
    for left, right in list(gaps([run for run in runs if run[2] >= _CONVINCING_RUN], len(ours), len(theirs))):
        if min(len(left), len(right)) >= _LONG:
            within = slice(bisect_left(runs, (left.start,)), bisect_left(runs, (left.stop,)))
            rows = ours[left.start : left.stop], theirs[right.start : right.stop]
            if (better := _better_runs(side.document, side.other.document, rows, runs[within])) is not None:
                runs[within] = [(left.start + i, right.start + j, length) for i, j, length in better]
                unrelated += [] if better else [rows[0]]
    return runs, unrelated


def _better_runs(before: Document, after: Document, rows: Stretch, runs: list[Run]) -> list[Run] | None:
    """Those in which the values flow alike, if that says more than the ops do. None keeps the given ones."""
    ours, theirs = rows
    enough = _MORE_THAN_CHANCE * min(len(ours), len(theirs))

    def have_like_ops() -> bool:
        return _length(runs) >= enough or _have_like_names(column(before.shapes, ours), column(after.shapes, theirs))

    numbers: dict[Hashable, int] = {}
    wiring, other_wiring = _wiring(before, ours, numbers), _wiring(after, theirs, numbers)
    shared = _shared_windows(wiring, other_wiring, _CONVINCING_RUN)
    is_telling = 2 * len(set(shared)) > len(shared)  # as that of a chain, or of many equal layers, is not
    if len(shared) * _CONVINCING_RUN >= enough and (is_telling or not have_like_ops()):
        return _trimmed(matching_runs(wiring, other_wiring), len(ours), len(theirs))
    return None if have_like_ops() else []


def _have_like_names(ours: list[Shape], theirs: list[Shape]) -> bool:
    """At either end, however densely ops were put in; or in runs anywhere."""
    names, other_names = (tuple([shape.name for shape in shapes]) for shapes in (ours, theirs))
    ends = (slice(_LONG), slice(-_LONG, None))
    if any(_length(matching_runs(names[end], other_names[end])) >= _MORE_THAN_CHANCE * _LONG for end in ends):
        return True
    return len(_shared_windows(names, other_names, _NAMES_IN_A_RUN)) * _NAMES_IN_A_RUN >= _LONG


def _wiring(document: Document, rows: range, numbers: dict[Hashable, int]) -> tuple[int, ...]:
    """A number for each row, which says how far away its operands are defined."""
    first_slots = document.first_slots[rows.start : rows.stop + 1]
    start = first_slots[0]
    distances = [slot - target for slot, target in enumerate(document.targets[start : first_slots[-1]], start)]
    near = bytes([distance if 0 <= distance < _FARTHEST else _FARTHEST for distance in distances])
    keys = [
        (near[first - start : end - start], shape.kind, shape.opens, shape.closes)
        for (first, end), shape in zip(pairwise(first_slots), document.shapes[rows.start : rows.stop], strict=True)
    ]
    return tuple([numbers.setdefault(key, len(numbers)) for key in keys])


def _shared_windows(ours: tuple[Hashable, ...], theirs: tuple[Hashable, ...], size: int) -> list[int]:
    """A digest for each of our consecutive windows that they have anywhere."""
    digests = [hash(ours[start : start + size]) for start in range(0, len(ours), size)]
    found = set(digests).intersection([hash(theirs[start : start + size]) for start in range(len(theirs))])
    return [digest for digest in digests if digest in found]


def _trimmed(runs: list[Run], length: int, other_length: int) -> list[Run]:
    trimmed = []
    for i, j, size in runs:
        head = _MARGIN if i or j else 0
        tail = _MARGIN if (i + size, j + size) != (length, other_length) else 0
        if size >= _CONVINCING_RUN:
            trimmed.append((i + head, j + head, size - head - tail))
    return trimmed


def _length(runs: list[Run]) -> int:
    return sum(length for _, _, length in runs)

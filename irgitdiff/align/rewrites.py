"""Long stretches in which most rows differ. The equal rows there may match by chance, and would then mislead."""

from __future__ import annotations

from array import array
from bisect import bisect_left
from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Sequence
from itertools import pairwise, takewhile

from irgitdiff.align.budget import LONG_STRETCH
from irgitdiff.align.draft import Draft, have_like_slots, op_of
from irgitdiff.ir.document import Document, Shape
from irgitdiff.support.bulk import column, count_in_common
from irgitdiff.support.sequence import CONVINCING_RUN, Run, gaps, matching_runs

_NEARLY_ALL = 0.9  # of a stretch; leaves room for scattered edits
_MOSTLY = 0.6  # clearly over half, so that the rest cannot tell another story
_IN_ORDER = 0.75  # of the common ops; from here on, chance need not be measured
_MOST_VOTERS = 1 << 15  # rows; where each has a text of its own, their tables take some 10 MB
_FARTHEST = 32  # slots between a use and its definition; an insertion changes few distances that are shorter

Names = tuple[str, ...]
Stretch = tuple[range, range]


class Revision:
    """Runs without those that chance made. They may now join rows whose codes differ."""

    def __init__(self, side: Draft, ours: Sequence[int], theirs: Sequence[int], runs: list[Run]) -> None:
        self.runs = runs
        self.unrelated: list[range] = []
        """Our rows that have nothing to do with those in their place."""
        if isinstance(ours, range) and isinstance(theirs, range):
            self.runs = sorted(runs)
            for left, right in gaps([run for run in self.runs if run[2] >= CONVINCING_RUN], len(ours), len(theirs)):
                if min(len(left), len(right)) >= LONG_STRETCH:
                    self._revise(side, (ours[left.start : left.stop], theirs[right.start : right.stop]), (left, right))

    def _revise(self, side: Draft, rows: Stretch, indices: Stretch) -> None:
        left, right = indices
        within = slice(bisect_left(self.runs, (left.start,)), bisect_left(self.runs, (left.stop,)))
        if (better := _better_runs(side, rows)) is not None:
            self.runs[within] = [(left.start + i, right.start + j, length) for i, j, length in better]
            if better:
                _adopt_rewritten_codes(side, rows, better)
            else:
                self.unrelated.append(rows[0])


def _adopt_rewritten_codes(side: Draft, rows: Stretch, runs: list[Run]) -> None:
    """Gives each old row the code that most nearby rows with its text have on the new side."""
    (ours, theirs), other = rows, side.other
    for start in range(0, len(ours), _MOST_VOTERS):
        own, end = ours[start : start + _MOST_VOTERS], start + _MOST_VOTERS
        votes: Counter[tuple[int, int]] = Counter()
        shapes: dict[int, Shape] = {}
        for i, j, length in runs:
            within = slice(max(start - i, 0), max(end - i, 0))
            left, right = ours[i : i + length][within], theirs[j : j + length][within]
            codes, other_codes = column(side.codes, left), column(other.codes, right)
            votes.update(zip(codes, other_codes, strict=True))
            shapes.update(zip(codes, column(side.document.shapes, left), strict=True))
            shapes.update(zip(other_codes, column(other.document.shapes, right), strict=True))
        commonest_first = sorted(votes, key=votes.__getitem__, reverse=True)
        adopted = {old: new for old, new in reversed(commonest_first) if have_like_slots(shapes[old], shapes[new])}
        codes = column(side.codes, own)
        side.codes[own.start : own.stop] = array("i", map(adopted.get, codes, codes))


def _better_runs(side: Draft, rows: Stretch) -> list[Run] | None:
    """Those in which the values flow alike, if that says more than the ops do. None keeps the given ones."""
    before, after = side.document, side.other.document
    ours, theirs = column(before.shapes, rows[0]), column(after.shapes, rows[1])
    shorter = min(len(ours), len(theirs))
    names, other_names = (tuple([shape.name for shape in shapes]) for shapes in (ours, theirs))
    named_alike = len(_shared_windows(names, other_names)) * CONVINCING_RUN
    common_texts = count_in_common(side.codes_of(rows[0]), side.other.codes_of(rows[1]))
    if named_alike >= _NEARLY_ALL * shorter:
        return None if common_texts >= _MOSTLY * shorter else _runs_of_ops(ours, theirs)

    def have_like_ops() -> bool:
        return named_alike >= LONG_STRETCH or any(_are_alike(*pair) for pair in _samples(names, other_names))

    may_be_reordered = common_texts >= _NEARLY_ALL * shorter
    numbers: dict[Hashable, int] = {}
    wiring, other_wiring = _wiring(before, rows[0], numbers), _wiring(after, rows[1], numbers)
    shared = _shared_windows(wiring, other_wiring)
    is_telling = 2 * len(set(shared)) > len(shared)  # as that of a chain, or of many equal layers, is not
    if not is_telling and wiring == other_wiring and not (may_be_reordered or have_like_ops()):
        return [(0, 0, shorter)]
    if is_telling and len(shared) * CONVINCING_RUN >= _MOSTLY * shorter:
        long_runs = [run for run in matching_runs(wiring, other_wiring) if run[2] >= CONVINCING_RUN]
        return _with_gaps_narrowed(long_runs, ours, theirs)
    return None if have_like_ops() else []


def _runs_of_ops(ours: list[Shape], theirs: list[Shape]) -> list[Run] | None:
    """Where the ops stayed and few texts did, the ops are all that there is to go by."""
    numbers: dict[Hashable, int] = {}
    keys = _numbered(map(op_of, ours), numbers), _numbered(map(op_of, theirs), numbers)
    return [run for run in matching_runs(*keys) if run[2] >= CONVINCING_RUN] or None


def _samples(ours: Names, theirs: Names) -> Iterator[tuple[Names, Names]]:
    """From both ends and the middle, in proportion to the two lengths."""
    share = LONG_STRETCH / max(len(ours), len(theirs))
    for start in (0, (1 - share) / 2, 1 - share):
        left, right = (names[int(start * len(names)) : int((start + share) * len(names))] for names in (ours, theirs))
        yield left, right


def _are_alike(ours: Names, theirs: Names) -> bool:
    """Whether most are in the same order, or clearly more than by chance, which reversing one side measures."""
    most = count_in_common(ours, theirs)
    found, by_chance = (_length(matching_runs(ours, other)) for other in (theirs, theirs[::-1]))
    return most > CONVINCING_RUN and (found >= _IN_ORDER * most or found - by_chance > (most - by_chance) / 3)


def _wiring(document: Document, rows: range, numbers: dict[Hashable, int]) -> tuple[int, ...]:
    """A number for each row, which says how far away its operands are defined, and how often its result is used."""
    first_slots = document.first_slots[rows.start : rows.stop + 1]
    start = first_slots[0]
    targets = document.targets[start : first_slots[-1]]
    distances = [slot - target for slot, target in enumerate(targets, start)]
    near = bytes([distance if 0 <= distance < _FARTHEST else _FARTHEST for distance in distances])
    uses = Counter(targets).get
    keys = (
        (near[first - start : end - start], first < end and uses(first), shape.kind, shape.opens, shape.closes)
        for (first, end), shape in zip(pairwise(first_slots), document.shapes[rows.start : rows.stop], strict=True)
    )
    return _numbered(keys, numbers)


def _numbered(keys: Iterable[Hashable], numbers: dict[Hashable, int]) -> tuple[int, ...]:
    return tuple([numbers.setdefault(key, len(numbers)) for key in keys])


def _shared_windows(ours: tuple[Hashable, ...], theirs: tuple[Hashable, ...]) -> list[int]:
    """A digest for each of our consecutive windows that they have anywhere."""
    size = CONVINCING_RUN
    digests = [hash(ours[start : start + size]) for start in range(0, len(ours), size)]
    found = set(digests).intersection(hash(theirs[start : start + size]) for start in range(len(theirs)))
    return [digest for digest in digests if digest in found]


def _with_gaps_narrowed(runs: list[Run], ours: list[Shape], theirs: list[Shape]) -> list[Run]:
    """An insertion changes the wiring around it. The runs take those rows in, and leave the gap as late as they can."""
    longer = [(0, 0, 0)]
    for i, j, length in [*runs, (len(ours), len(theirs), 0)]:
        last_i, last_j, last_length = longer.pop()
        end_i, end_j = last_i + last_length, last_j + last_length
        room = min(i - end_i, j - end_j)
        if room > 2 * _FARTHEST:
            room = 0
        forwards = _alike_rows(ours[end_i : end_i + room], theirs[end_j : end_j + room])
        room -= forwards
        backwards = _alike_rows(ours[i - room : i][::-1], theirs[j - room : j][::-1])
        longer += [(last_i, last_j, last_length + forwards), (i - backwards, j - backwards, length + backwards)]
    return [run for run in longer if run[2]]


def _alike_rows(ours: list[Shape], theirs: list[Shape]) -> int:
    return len(list(takewhile(bool, map(have_like_slots, ours, theirs))))


def _length(runs: list[Run]) -> int:
    return sum(length for _, _, length in runs)

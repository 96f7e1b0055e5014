"""Compares what stands outside the statements: comments, debug info, and constants that were left out."""

from __future__ import annotations

from array import array
from collections import defaultdict
from collections.abc import Iterator, Sequence

from irgitdiff.check.differences import AsideHunk, Difference, Elision
from irgitdiff.check.text import unmatched
from irgitdiff.ir.document import Aside
from irgitdiff.ir.pairing import UNPAIRED, Side
from irgitdiff.support.bulk import column
from irgitdiff.support.sequence import Run, gaps, matching_runs, pairs_in

_OF_NAMES_AND_ORDER = {"name-changed", "symbol-moved"}


def changed_asides(side: Side, of_statements: Sequence[Difference]) -> Iterator[Difference]:
    before, after = side.document, side.other.document
    are_statements_equal = all(one.reason in _OF_NAMES_AND_ORDER for one in of_statements)
    yield from _hunks(side, before.asides, after.asides)
    yield from _hunks(side, *before.joint_asides(after, are_statements_equal=are_statements_equal))
    if before.elided and after.elided:
        yield Elision("constant-elided")


def _hunks(side: Side, *sides: Sequence[Aside]) -> Iterator[AsideHunk]:
    groups: dict[tuple[str, str], tuple[list[Aside], list[Aside]]] = defaultdict(lambda: ([], []))
    for index, asides in enumerate(sides):
        for aside in asides:
            groups[aside.reason, aside.subject][index].append(aside)
    for (reason, _), (ours, theirs) in groups.items():
        keys, other_keys = [aside.key for aside in ours], [aside.key for aside in theirs]
        is_placed = ours and theirs and reason == "comment-changed"
        runs = _unchanged_comments(side, ours, theirs) if is_placed else matching_runs(keys, other_keys)
        for left, right in unmatched(keys, other_keys, runs):
            yield AsideHunk(reason, column(ours, left), column(theirs, right))


def _unchanged_comments(side: Side, ours: Sequence[Aside], theirs: Sequence[Aside]) -> list[Run]:
    """One that now stands before another statement has changed, as `// expected-error @+1` must not unnoticed."""
    old, new = side.document, side.other.document
    # For each comment, the new side's row that it stands before, if that is paired.
    places = column(
        side.partners + array("i", [len(new.shapes)]), list(old.rows_after([aside.start for aside in ours]))
    )
    unpaired = set(side.other.unpaired(range(len(new.shapes))))
    other_places = [UNPAIRED if row in unpaired else row for row in new.rows_after([aside.start for aside in theirs])]
    keys, other_keys = [aside.key for aside in ours], [aside.key for aside in theirs]

    def by_text(left: range, right: range) -> Iterator[tuple[int, int]]:
        for i, j in pairs_in(matching_runs(column(keys, left), column(other_keys, right))):
            place, other_place = places[left[i]], other_places[right[j]]
            if place == other_place or UNPAIRED in (place, other_place):
                yield left[i], right[j]

    pairs = list(by_text(range(len(ours)), range(len(theirs))))
    if len(pairs) < (most := min(len(ours), len(theirs))):  # one more of many equal comments may have shifted the rest
        runs = matching_runs(list(zip(keys, places, strict=True)), list(zip(other_keys, other_places, strict=True)))
        between = [pair for gap in gaps(runs, len(ours), len(theirs)) for pair in by_text(*gap)]
        by_place = sorted([*pairs_in(runs), *between])
        if 2 * (most - len(by_place)) < most - len(pairs):
            pairs = by_place
    return [(i, j, 1) for i, j in pairs]

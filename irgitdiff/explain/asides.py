"""Compares what stands outside the statements: comments, debug info, and constants that were left out."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import partial
from operator import attrgetter

from irgitdiff.align.pairing import UNPAIRED, Side
from irgitdiff.align.sequence import Run, gaps, matching_runs, pairs_in
from irgitdiff.bulk import column
from irgitdiff.english import counted
from irgitdiff.explain.text import hunk_marks
from irgitdiff.ir.document import Aside, Document
from irgitdiff.result import Explanation, Mark, Mismatch

_NOUNS = {"comment-changed": "comment", "name-changed": "name", "debug-info-changed": "debug info item"}
_ONCE_A_FILE = ("debug-info-changed",)

Hunk = tuple[Sequence[Aside], Sequence[Aside]]


def aside_mismatches(side: Side, *, are_statements_equal: bool) -> Iterator[Mismatch]:
    before, after = side.document, side.other.document
    found = list(_changed_asides(side, (before.asides, after.asides)))
    yield from found
    if are_statements_equal and not any(mismatch.reason in _ONCE_A_FILE for mismatch in found):
        yield from _changed_asides(side, (before.finer_asides(), after.finer_asides()))
    if before.elided and after.elided:
        message = f"{counted(len(after.elided), 'constant')} could not be compared: the files leave the data out"
        old, new = ([Mark(*span) for span in document.elided] for document in (before, after))
        explanation = Explanation(message, old, new)
        yield Mismatch("constant-elided", lambda: explanation, places=len(after.elided), theme="constants elided")


def _changed_asides(side: Side, sides: Hunk) -> Iterator[Mismatch]:
    before, after = side.document, side.other.document
    for reason in dict.fromkeys(aside.reason for asides in sides for aside in asides):
        ours, theirs = ([aside for aside in asides if aside.reason == reason] for asides in sides)
        if ours and theirs and reason == "comment-changed":
            runs = _unchanged_comments(side, ours, theirs)
        else:
            runs = matching_runs([aside.key for aside in ours], [aside.key for aside in theirs])
        hunks: list[Hunk] = [
            (ours[left.start : left.stop], theirs[right.start : right.stop])
            for left, right in gaps(runs, len(ours), len(theirs))
        ]
        for group in [hunks] if hunks and reason in _ONCE_A_FILE else [[hunk] for hunk in hunks]:
            noun = _NOUNS.get(reason, "line")
            yield Mismatch(reason, partial(_explain, before, after, group, noun), theme=f"{noun}s changed")


def _unchanged_comments(side: Side, ours: Sequence[Aside], theirs: Sequence[Aside]) -> list[Run]:
    """One that now stands before another statement has changed, as `// expected-error @+1` must not unnoticed."""
    old, new = side.document, side.other.document
    # For each comment, the new side's row that it stands before, if that is paired.
    places = column([*side.partners, len(new.shapes)], list(old.rows_after([aside.start for aside in ours])))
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


def _explain(before: Document, after: Document, hunks: list[Hunk], noun: str) -> Explanation:
    ours: list[Mark] = []
    theirs: list[Mark] = []
    changed = added = removed = 0
    for old, new in hunks:
        spans = [[(aside.start, aside.end) for aside in asides] for asides in (old, new)]
        marks = hunk_marks(before.source, after.source, *spans)
        ours += marks[0]
        theirs += marks[1]
        both = min(len(old), len(new))
        changed, added, removed = changed + both, added + len(new) - both, removed + len(old) - both
    amounts = ((changed, "changed"), (added, "added"), (removed, "removed"))
    message = ", ".join(f"{counted(amount, noun)} {verb}" for amount, verb in amounts if amount)
    return Explanation(message, sorted(ours, key=attrgetter("start")), sorted(theirs, key=attrgetter("start")))

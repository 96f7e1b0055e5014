"""Gathers the files that changed alike, so that one can stand for the rest."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Sequence

from irgitdiff.reasons import ERROR, REMARK
from irgitdiff.render.outcome import Outcome
from irgitdiff.render.overview.table import packed
from irgitdiff.support.english import counted

SMALLEST_GROUP = 3  # two reports are soon read
_USUAL = 0.75
"""If this share of a group agrees even in how often and where it changed, the others are worth a look."""

Group = list[Outcome]


def grouped(outcomes: Sequence[Outcome]) -> list[Group]:
    """Rewrites, the most widespread first; then the files that are like no others; then the groups with no error."""
    by_changes: dict[Hashable, Group] = defaultdict(list)
    for outcome in outcomes:
        by_changes[outcome.likeness.changes if outcome.likeness else outcome].append(outcome)
    groups = [part for group in by_changes.values() for part in _without_outliers(group)]
    groups = sorted((group for group in groups if len(group) >= SMALLEST_GROUP), key=len, reverse=True)
    gathered = {outcome for group in groups for outcome in group}
    return [
        *(group for group in groups if group[0].counts[ERROR]),
        *([outcome] for outcome in outcomes if outcome not in gathered),
        *(group for group in groups if not group[0].counts[ERROR]),
    ]


def _without_outliers(group: Group) -> Iterator[Group]:
    extents = [outcome.likeness and outcome.likeness.extent for outcome in group]
    ((usual, count),) = Counter(extents).most_common(1)
    if _USUAL * len(group) <= count < len(group):
        yield [outcome for outcome, extent in zip(group, extents, strict=True) if extent == usual]
        yield from ([outcome] for outcome, extent in zip(group, extents, strict=True) if extent != usual)
    else:
        yield group


def the_rest(group: Group, width: int) -> str:
    """Names every file that the first stands for, with its places if those are not as many."""
    first, *rest = group
    if not rest:
        return ""
    same = "the same change" if first.counts[ERROR] or first.counts[REMARK] else "likewise"
    names = [one.path + ("" if one.places == first.places else f" ({counted(one.places, 'place')})") for one in rest]
    lines = packed([*(f"{name}," for name in names[:-1]), names[-1]], width - 2)
    return f"{same} in {counted(len(rest), 'more file')}:\n" + "".join(f"  {line}\n" for line in lines)

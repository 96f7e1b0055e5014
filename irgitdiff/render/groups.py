"""Gathers the files that changed alike, so that one can stand for the rest."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Sequence

from irgitdiff.reasons import ERROR, REMARK
from irgitdiff.render.outcome import Outcome
from irgitdiff.render.overview.table import packed
from irgitdiff.result import Comparison
from irgitdiff.support.english import counted

TYPE_CHECKING = False
if TYPE_CHECKING:
    from irgitdiff.render.overview.likeness import Kinds

SMALLEST_GROUP = 3  # two reports are soon read
_FEW_KINDS = 6  # a mechanical rewrite seldom has more, and a change with more is seldom shared
_USUAL = 0.75
"""If this share of a group agrees even in how often and where it changed, the others are worth a look."""

Group = list[Outcome]


class Candidates:
    """Spares the files that can be in no group their likeness, which takes parsing all that changed.

    A change of many kinds gets one only if those kinds were met before. If a group can form after all, the files
    that were passed over must be examined again.
    """

    def __init__(self) -> None:
        self._met: set[Kinds] = set()

    def note(self, outcome: Outcome, comparison: Comparison) -> None:
        from irgitdiff.render.overview.likeness import kinds_of_change, likeness_of

        outcome.kinds = kinds = kinds_of_change(comparison)
        outcome.awaits_likeness = len(kinds) > _FEW_KINDS and kinds not in self._met
        self._met.add(kinds)
        if not outcome.awaits_likeness:
            outcome.likeness = likeness_of(comparison, outcome.notices)

    def to_examine_again(self, outcomes: Sequence[Outcome]) -> list[int]:
        """Their indices. They will then get a likeness, whichever process met them first."""
        files = Counter(outcome.kinds for outcome in outcomes)
        self._met.update(files)
        return [
            index for index, one in enumerate(outcomes) if one.awaits_likeness and files[one.kinds] >= SMALLEST_GROUP
        ]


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

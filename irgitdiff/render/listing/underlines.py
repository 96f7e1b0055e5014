"""Underlines what changed in a line, and decides whether labels can tell the old text or the old line must."""

from __future__ import annotations

from collections.abc import Sequence

from irgitdiff.render.listing import captions
from irgitdiff.render.listing.draft import ListingDraft
from irgitdiff.render.listing.line_map import LineMap
from irgitdiff.render.listing.model import ADDED, AFTER, BEFORE, CHANGED, Entry
from irgitdiff.render.listing.replacements import Replacement, joint_label
from irgitdiff.render.listing.touches import Touch
from irgitdiff.result import Mark, Mismatch
from irgitdiff.support.english import counted

_LONGEST_LABEL = 100  # of all that one line was; beyond that the old line itself is easier to read
_MOST_LABELLED = 4  # old texts in one label, which the reader must count off against the carets
_MOST_UNDERLINES = 16  # in one line; a huge line takes a window for each
_MOST_CARETS = 8  # runs of them under each of two lines; more are no help in comparing those
_REWRITTEN_SHARE = 0.5  # of a line; with more marked, the old line is easier to read whole


class Underliner:
    def __init__(self, draft: ListingDraft, line_map: LineMap) -> None:
        self._new_touches, self._map = draft.touches[AFTER], line_map
        self.marks: tuple[dict[int, list[Mark]], dict[int, list[Mark]]] = {}, {}
        """By side and line, with their labels."""

    def is_told(self, old: Touch) -> bool:
        """Whether labels on the new side can tell all that changed in an old line."""
        return all(
            one.was is not None
            and one.after
            and self._new_touches[self._map.sources[AFTER].line_of(one.after.start)].sign != ADDED
            for one in old.replacements
        )

    def underline(self, entry: Entry, touches: Sequence[Touch]) -> None:
        """The touches are those of the entry's lines, the old one first."""
        if entry.sign == CHANGED and len(touches) == 2:
            old, new = touches
            labels = [one.label for one in new.replacements]
            is_crowded = (len(labels) > _MOST_LABELLED and len(set(labels)) > 1) or sum(
                map(len, set(labels))
            ) > _LONGEST_LABEL
            is_rewritten = all(map(self._is_mostly_marked, touches))
            entry.shows_before = is_crowded or not self.is_told(old) or (is_rewritten and len(labels) > 1)
            entry.is_rewritten = entry.shows_before and (is_rewritten or len(labels) > _MOST_CARETS)
        for touch in touches:
            marks = self.marks[touch.side][touch.line] = []
            groups: dict[Mismatch, list[Replacement]] = {mismatch: [] for mismatch in touch.speakers}
            others: list[Replacement] = []
            for one in touch.replacements:
                assert one.mismatch
                groups.get(one.mismatch, others).append(one)
            joined = set() if entry.shows_before else _join_plain_edits(groups)
            for mismatch, group in [*groups.items(), (None, others)]:
                marks += self._marks_of(entry, touch, mismatch, group, is_joined=mismatch in joined)

    def _is_mostly_marked(self, touch: Touch) -> bool:
        marked = sum(mark.end - mark.start for one in touch.replacements if (mark := one.mark(touch.side)))
        return marked >= _REWRITTEN_SHARE * len(self._map.text(touch.side, touch.line).strip())

    def _marks_of(
        self, entry: Entry, touch: Touch, speaker: Mismatch | None, group: list[Replacement], *, is_joined: bool
    ) -> list[Mark]:
        """They share one label, at the last of them: the caption of the finding that speaks, or the old text."""
        by_span = {(mark.start, mark.end): (one, mark) for one in group if (mark := one.mark(touch.side))}
        ordered = [by_span[span] for span in sorted(by_span)]
        if touch.side == BEFORE and not speaker:  # where text was put in, the new line shows well enough
            ordered = [(one, mark) for one, mark in ordered if mark.end > mark.start]
        if not ordered:
            return []
        told = [one for one, _ in ordered if touch.side == AFTER and (one.rewiring or not entry.shows_before)]
        marks = [Mark(mark.start, mark.end, element=mark.element) for _, mark in ordered[:_MOST_UNDERLINES]]
        if len(marks) < len(ordered) and touch.side == AFTER:
            entry.notes = [*entry.notes, f"and {counted(len(ordered) - len(marks), 'more change')} in this line"]
        entry.is_rewired |= any(one.rewiring for one in told)
        if speaker:
            caption = captions.beside_carets(speaker, [one for one, _ in ordered], told)
            caption.text = joint_label(told) if is_joined else caption.text
            caption.text += touch.speakers[speaker]
            entry.captions = [*entry.captions, caption]
        marks[-1].label = str(caption) if speaker else joint_label(told)
        return marks


def _join_plain_edits(groups: dict[Mismatch, list[Replacement]]) -> set[Mismatch]:
    """Findings with one reason whose labels say all share a caption. Gives those that took in others."""
    first_of: dict[str, Mismatch] = {}
    joined = set()
    for mismatch in [one for one in groups if len(groups) > 1 and captions.is_plain(one, groups[one])]:
        if (first := first_of.setdefault(mismatch.reason, mismatch)) is not mismatch:
            groups[first] += groups.pop(mismatch)
            joined.add(first)
    return joined

"""Words a finding for the line at which it stands, where the carets and labels already say a part of it."""

from __future__ import annotations

import re
from collections.abc import Sequence

from irgitdiff.check.differences import Edit
from irgitdiff.english import counted
from irgitdiff.explain.wording import describe_values
from irgitdiff.ir.source import Source
from irgitdiff.render.listing.model import AFTER, BEFORE, Caption
from irgitdiff.render.listing.repeats import Series
from irgitdiff.render.listing.replacements import Replacement, joint_label
from irgitdiff.result import Mismatch, Note

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import TypeVar

    Item = TypeVar("Item")

LINE_BY_LINE = ("text-changed", "comment-changed")
"""Each hunk is a finding whose sentence says no more than its signs do, so the first speaks for all."""

_LONGEST_PLAIN_SENTENCE = 60  # a longer one about a plain edit spells out what the carets show
_MOST_LISTED_LINES = 6


def sentence(mismatch: Mismatch) -> Caption:
    return Caption(mismatch.severity, mismatch.reason, mismatch.message)


def beside_carets(mismatch: Mismatch, replacements: Sequence[Replacement], *, is_whole: bool) -> Caption:
    """It has to tell the old text of these replacements, which may be the whole of the finding's in their line."""
    caption = sentence(mismatch)
    if mismatch.reason in LINE_BY_LINE:
        caption.text = joint_label(replacements) or caption.text
        return caption
    only_edits = all(type(difference) is Edit for difference in mismatch.differences)
    if only_edits and is_whole and all(one.label and not one.is_indirect for one in replacements):
        elsewhere = f" (1 of {mismatch.places:,} places)" if mismatch.places > 1 else ""
        if len(replacements) == 1 and (spot := replacements[0].rewiring):
            old, new = describe_values(spot)
            told = replacements[0].label
            caption.text = f"{told}{'' if old.strip('`') in told else f', {old}'}{elsewhere}"
            if not _mentions_line(new) and not new.startswith("`"):  # what has a line is found there by its name
                caption.text += f"; now {new}"
            return caption
        if len(caption.text) > _LONGEST_PLAIN_SENTENCE:
            caption.text = joint_label(replacements) + elsewhere
            return caption
    untold = [one for one in replacements if one.was and not one.is_indirect and not _quotes(caption.text, one.was)]
    if untold:
        caption.text += f"; {'' if only_edits else 'here '}{joint_label(untold)}".replace("here was", "this was", 1)
    return caption


def _mentions_line(description: str) -> bool:
    return bool(re.search(r"\bline \d", description))


def _quotes(text: str, quoted: str) -> bool:
    """Whether a sentence has some code as a whole, and not just as a part of a name."""
    start = text.find(quoted)
    while start >= 0:
        around = text[max(start - 1, 0) : start] + text[start + len(quoted) : start + len(quoted) + 1]
        if not any(char.isalnum() or char in "_.%" for char in around):
            return True
        start = text.find(quoted, start + 1)
    return False


def _describe_lines(side: int, lines: Sequence[int], count: int) -> str:
    """`line 4`, `old lines 4 and 9`, or `lines 4, 9, ..., 70`."""
    numbers = [str(line) for line in dict.fromkeys(lines)]
    if count > _MOST_LISTED_LINES and len(numbers) > 2:
        which = ", ".join([*numbers[:-1][: _MOST_LISTED_LINES - 1], "...", numbers[-1]])
    else:
        which = " and ".join(filter(None, [", ".join(numbers[:-1]), numbers[-1]]))
    return f"{'old ' * (side == BEFORE)}line{'s' * (len(numbers) > 1)} {which}"


def _ends(items: Sequence[Item]) -> list[Item]:
    """Those that `_describe_lines` needs."""
    return [*items[: min(len(items), _MOST_LISTED_LINES) - 1], items[-1]]


def describe_repeats(series: Series, sources: Sequence[Source]) -> str:
    repeats = series.repeats
    starts = [place.start for place in _ends(repeats)]
    side = starts[0][0]
    lines = _describe_lines(side, [sources[side].line_of(start) for own, start in starts if own == side], len(repeats))
    return f"{'the same at' if series.are_alike else 'and'} {counted(len(repeats), 'more place')}: {lines}"


def describe_note(note: Note, sources: Sequence[Source]) -> str:
    """A note's sentence, with its related lines unless it names them itself."""
    side, marks = (AFTER, note.after) if note.after else (BEFORE, note.before)
    places = ""
    if marks and "line" not in note.text:
        places = f" ({_describe_lines(side, [sources[side].line_of(mark.start) for mark in _ends(marks)], len(marks))})"
    is_self_titled = note.text.startswith(note.code.replace("-", " "))
    return f"{note.text}{places}" if is_self_titled else f"{note.code}: {note.text}{places}"

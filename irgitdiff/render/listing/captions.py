"""Words a finding for the line at which it stands, where the carets and labels already say a part of it."""

from __future__ import annotations

import re
from collections.abc import Sequence

from irgitdiff.check.differences import Edit, Renaming
from irgitdiff.explain.wording import describe_values
from irgitdiff.ir.source import Source
from irgitdiff.render.listing.model import AFTER, BEFORE, Caption
from irgitdiff.render.listing.repeats import Series
from irgitdiff.render.listing.replacements import Replacement, joint_label
from irgitdiff.result import Mismatch, Note
from irgitdiff.support.english import counted

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import TypeVar

    Item = TypeVar("Item")

LINE_BY_LINE = ("text-changed", "comment-changed")
"""Each hunk is a finding whose sentence says no more than its signs do, so the first speaks for all."""

LONGEST_BESIDE_CARETS = 60
"""A longer sentence seldom fits there, and about a plain edit it only spells out what the carets show."""
_LONGEST_SENTENCE = 100  # and beyond this it is slower to read than the old line, if that is shown
_MOST_LISTED_LINES = 6


def sentence(mismatch: Mismatch) -> Caption:
    return Caption(mismatch.severity, mismatch.reason, mismatch.message)


def beside_carets(mismatch: Mismatch, replacements: Sequence[Replacement], told: Sequence[Replacement]) -> Caption:
    """For a finding's replacements in one line. It has to tell the old text of some; the old line shows the rest."""
    only_edits = _has_only_edits(mismatch)
    says_all = len(told) == len(replacements) and is_plain(mismatch, told) and any(one.was for one in told)
    elsewhere = f" (1 of {mismatch.places:,} places)" if mismatch.places > 1 else ""
    if mismatch.reason in LINE_BY_LINE:
        text = joint_label(told) or mismatch.message
    elif told and _is_one_renaming(mismatch) and len(mismatch.message) > LONGEST_BESIDE_CARETS:
        text = joint_label(told)
    elif says_all and len(told) == 1 and told[0].label.startswith("was "):
        text = _one_replacement(told[0]) + elsewhere
    elif says_all and len(mismatch.message) > LONGEST_BESIDE_CARETS:
        text = joint_label(told) + elsewhere
    else:
        text = mismatch.message
        shows_old_line = len(told) < len(replacements)
        if (
            shows_old_line
            and only_edits
            and len(text) > _LONGEST_SENTENCE
            and not any(one.is_indirect for one in replacements)
        ):
            text = f"{counted(len(replacements), 'difference')} from the old line{elsewhere}"
        if untold := [one for one in told if one.was and not one.is_indirect and not _quotes(text, one.was)]:
            label = joint_label(untold)
            text += f"; {'this ' * (not only_edits and label.startswith('was '))}{label}"
    return Caption(mismatch.severity, mismatch.reason, text)


def is_plain(mismatch: Mismatch, replacements: Sequence[Replacement]) -> bool:
    """Whether the labels of a finding's replacements say all that its sentence would."""
    return all(one.label and not one.is_indirect for one in replacements) and _has_only_edits(mismatch)


def _has_only_edits(mismatch: Mismatch) -> bool:
    return mismatch.kinds.keys() <= {Edit}


def _is_one_renaming(mismatch: Mismatch) -> bool:
    return mismatch.kinds[Renaming] == 1 and mismatch.kinds.keys() <= {Edit, Renaming}


def _one_replacement(replacement: Replacement) -> str:
    """An operand's name may be a number that means nothing, so it goes with what it stands for."""
    text = replacement.label
    if spot := replacement.rewiring:
        old, new = describe_values(spot)
        if old.strip("`") not in text:
            text += f", {old}"
        if not _mentions_line(new) and new.strip("`") not in spot.after.text(spot.delta.after):
            text += f"; now {new}"  # what has a line is found there by its name
    return text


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
    count = len(repeats) + series.omitted
    starts = [place.start for place in _ends(repeats)]
    side = starts[0][0]
    lines = _describe_lines(side, [sources[side].line_of(start) for own, start in starts if own == side], count)
    return f"{'the same at' if series.are_alike else 'and'} {counted(count, 'more place')}: {lines}"


def describe_note(note: Note, sources: Sequence[Source]) -> str:
    """A note's sentence, with its related lines unless it names them itself."""
    side, marks = (AFTER, note.after) if note.after else (BEFORE, note.before)
    places = ""
    if marks and "line" not in note.text:
        places = f" ({_describe_lines(side, [sources[side].line_of(mark.start) for mark in _ends(marks)], len(marks))})"
    is_self_titled = note.text.startswith(note.code.replace("-", " "))
    return f"{note.text}{places}" if is_self_titled else f"{note.code}: {note.text}{places}"

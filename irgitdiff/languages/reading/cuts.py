"""Lifts pieces out of a text in bulk, and keeps the way back to the source's offsets."""

from __future__ import annotations

import re
from array import array
from bisect import bisect_right
from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import accumulate, repeat
from operator import add


class Text:
    """The source's text, or what is left of it after some cuts."""

    def __init__(self, text: str) -> None:
        self.text = text

    def locate(self, offset: int) -> int:
        """The source's offset for an offset of this text."""
        return offset

    def replace(self, edits: Iterable[tuple[int, int, str]]) -> Text:
        """Replaces spans, given in order, each by a mark that is not empty."""
        kept, lengths, marks, cursor = [], [], [], 0
        for start, end, mark in edits:
            kept.append(self.text[cursor:start])
            lengths.append(end - start)
            marks.append(mark)
            cursor = end
        return Cut(self, [*kept, self.text[cursor:]], lengths, marks) if marks else self


class Cut(Text):
    """A text in which marks stand for pieces. A mark's two ends locate to its piece's two ends."""

    def __init__(self, whole: Text, kept: Sequence[str], piece_lengths: list[int], marks: str | Sequence[str]) -> None:
        super().__init__(interleaved(kept, marks))
        self._locate_in_whole = whole.locate
        self._kept_lengths, self._piece_lengths = list(map(len, kept)), piece_lengths
        self._marks = marks

    @cached_property
    def _mark_ends(self) -> Sequence[int]:
        return mark_ends(self._kept_lengths, self._marks)

    @cached_property
    def _piece_ends(self) -> Sequence[int]:
        return piece_ends(self._kept_lengths, self._piece_lengths)

    def locate(self, offset: int) -> int:
        return self._locate_in_whole(uncut_offset(offset, self._mark_ends, self._piece_ends))

    def piece_span(self, index: int) -> tuple[int, int]:
        """Where a piece is in the source."""
        end = self._piece_ends[index + 1]
        return self._locate_in_whole(end - self._piece_lengths[index]), self._locate_in_whole(end)


def piece_ends(kept_lengths: Iterable[int], piece_lengths: Iterable[int]) -> Sequence[int]:
    """After a 0."""
    return array("q", accumulate(map(add, kept_lengths, piece_lengths), initial=0))


def mark_ends(kept_lengths: Sequence[int], marks: str | Sequence[str]) -> Sequence[int]:
    lengths = repeat(len(marks), len(kept_lengths) - 1) if isinstance(marks, str) else map(len, marks)
    return piece_ends(kept_lengths, lengths)


def uncut_offset(offset: int, marks: Sequence[int], pieces: Sequence[int]) -> int:
    """Given where the marks end, and where the pieces did."""
    following = bisect_right(marks, offset)
    offset += pieces[following - 1] - marks[following - 1]
    # A mark may be longer than its piece.
    return offset if following == len(pieces) or offset < pieces[following] else pieces[following]


def interleaved(kept: Sequence[str], marks: str | Sequence[str]) -> str:
    if isinstance(marks, str):
        return marks.join(kept)
    parts = [""] * (len(kept) + len(marks))
    parts[::2], parts[1::2] = kept, marks
    return "".join(parts)


def may_be_quoted(text: str, characters: str = "") -> bool:
    """False only if every string is closed on its line, has no escaped quote, and has none of the characters."""
    if '"' not in text:
        return False
    parts = text.split('"')
    inside = '"'.join([*parts[1::2], ""])
    return not len(parts) % 2 or any(one in inside for one in characters + "\n") or ("\\" in inside and '\\"' in inside)


class Lifter:
    """Finds one kind of piece with a single pass of the regex engine, which steps over strings and the like.

    `piece` and `opaque` are patterns without groups. `stops` is the inside of a character class with the first
    character of each. `lead` is an optional prefix of a piece that stays in the text. `start` may give a
    cheaper pattern that matches exactly where `lead` and `piece` do.
    """

    def __init__(self, piece: str, *, stops: str, opaque: str, lead: str = "", start: str = "") -> None:
        self._source = rf"((?:[^{stops}]++|{opaque}|(?!{start or lead + piece})[\s\S]|(?!))*+{lead})({piece}|\Z)"

    def split(self, text: str) -> tuple[list[str], list[str]]:
        """The text between the pieces, and the pieces, which are one fewer."""
        parts = re.split(self._source, text)
        kept, pieces = parts[1::3], parts[2::3]
        if len(pieces) > 1 and not pieces[-2]:  # the end of the text matched twice
            del kept[-1], pieces[-1]
        del pieces[-1]
        return kept, pieces

    def lift(self, whole: Text, mark: str) -> tuple[Cut, list[str]]:
        kept, pieces = self.split(whole.text)
        return Cut(whole, kept, list(map(len, pieces)), mark), pieces


class UnquotedLifter(Lifter):
    """Has only strings to step over. They seldom hold a piece, so it first lets the engine jump from piece to piece.

    The engine can jump if each alternative of `piece` starts with a literal character, and farthest if all with one.
    """

    def __init__(self, piece: str, *, stops: str, string: str, start: str = "") -> None:
        super().__init__(f"(?:{piece})", stops='"' + stops, opaque=string, start=start)
        self._piece = f"({piece})"

    def split(self, text: str) -> tuple[list[str], list[str]]:
        parts = re.split(self._piece, text)
        if '"' in text and may_be_quoted("\n".join(parts[::2])):
            del parts
            return super().split(text)
        return parts[::2], parts[1::2]

"""A text out of which pieces were cut, with the way back to the source's offsets."""

from __future__ import annotations

from array import array
from bisect import bisect_right
from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import accumulate, repeat
from operator import add, sub


class Text:
    """The source's text, or what is left of it after some cuts."""

    def __init__(self, text: str) -> None:
        self.text = text

    def locate(self, offset: int) -> int:
        """The source's offset for an offset of this text."""
        return offset

    def locate_all(self, offsets: list[int]) -> list[int]:
        """For many that are close together, in order."""
        return offsets

    def free_text(self) -> None:
        """For a stage whose successor has been made. It can still locate."""
        self.text = ""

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
        self._locate_in_whole, self._locate_all_in_whole = whole.locate, whole.locate_all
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

    def locate_all(self, offsets: list[int]) -> list[int]:
        return self._locate_all_in_whole(uncut_offsets(offsets, self._mark_ends, self._piece_ends))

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


def uncut_offsets(offsets: list[int], marks: Sequence[int], pieces: Sequence[int]) -> list[int]:
    """For offsets in order, none of which lies in a mark further than its piece is long."""
    near = slice(bisect_right(marks, offsets[0]) - 1, bisect_right(marks, offsets[-1])) if offsets else slice(0)
    ends = list(marks[near])
    shifts = [0, *map(sub, pieces[near], ends)]
    return [offset + shifts[bisect_right(ends, offset)] for offset in offsets]


def interleaved(kept: Sequence[str], marks: str | Sequence[str]) -> str:
    if isinstance(marks, str):
        return marks.join(kept)
    parts = [""] * (len(kept) + len(marks))
    parts[::2], parts[1::2] = kept, marks
    return "".join(parts)

"""A text out of which pieces were cut, with the way back to the source's offsets."""

from __future__ import annotations

from array import array
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import accumulate, repeat
from operator import add, sub

Lengths = tuple[Sequence[int], Iterable[int], Iterable[int]]
"""For each piece of a batch: of the text before it, of its mark, and its own."""
Ends = tuple[Sequence[int], Sequence[int]]
"""Where marks end, and where their pieces did. Each follows the start of its batch."""

_PIECES_IN_A_BATCH = 64  # about those of a hunk and its context
_BATCHES_KEPT = 1 << 12  # their ends take some 3 MB


class Text:
    """The source's text, or what is left of it after some cuts."""

    def __init__(self, text: str) -> None:
        self.text = text

    def locate(self, offset: int) -> int:
        """The source's offset for an offset of this text."""
        return offset

    def unlocate(self, source_offset: int) -> int:
        """The last offset of this text that locates to one of the source, or before it."""
        return source_offset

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


class Marked(Text):
    """A text in which marks stand for pieces. A mark's two ends locate to its piece's two ends.

    A report asks about few places, so offsets are listed only for the batches that those are in.
    """

    def __init__(self, text: str, whole: Text) -> None:
        super().__init__(text)
        self._whole = whole
        self._ends: dict[int, Ends] = {}

    def _find_starts(self) -> tuple[list[int], list[int]]:
        """Where each batch starts, here and in the whole."""
        raise NotImplementedError

    def _measure(self, batch: int) -> Lengths:
        raise NotImplementedError

    @cached_property
    def _starts(self) -> tuple[list[int], list[int]]:
        return self._find_starts()

    def _list_ends(self, batch: int) -> Ends:
        kept, marks, pieces = self._measure(batch)
        starts, whole_starts = self._starts
        return (
            array("I", list(accumulate(map(add, kept, marks), initial=starts[batch]))),
            array("I", list(accumulate(map(add, kept, pieces), initial=whole_starts[batch]))),
        )

    def _keep_ends(self, batch: int) -> Ends:
        if len(self._ends) > _BATCHES_KEPT:
            self._ends.clear()
        return self._ends.setdefault(batch, self._list_ends(batch))

    def locate(self, offset: int) -> int:
        batch = bisect_right(self._starts[0], offset, 1) - 1
        marks, pieces = self._ends.get(batch) or self._keep_ends(batch)
        following = bisect_right(marks, offset, 1)
        offset += pieces[following - 1] - marks[following - 1]
        if following < len(pieces) and offset > pieces[following]:  # a mark may be longer than its piece
            offset = pieces[following]
        return self._whole.locate(offset)

    def unlocate(self, source_offset: int) -> int:
        offset = self._whole.unlocate(source_offset)
        batch = bisect_right(self._starts[1], offset, 1) - 1
        marks, pieces = self._ends.get(batch) or self._keep_ends(batch)
        following = bisect_right(pieces, offset, 1)
        offset += marks[following - 1] - pieces[following - 1]
        return offset if following == len(marks) or offset < marks[following] else marks[following] - 1

    def locate_all(self, offsets: list[int]) -> list[int]:
        """None may lie in a mark further than its piece is long. They can span the file, so no ends are kept."""
        located: list[int] = []
        starts = self._starts[0]
        while (done := len(located)) < len(offsets):
            batch = bisect_right(starts, offsets[done], 1) - 1
            end = bisect_left(offsets, starts[batch + 1], done) if batch + 1 < len(starts) else None
            marks, pieces = self._ends.get(batch) or self._list_ends(batch)
            own = offsets[done:end]
            first, last = bisect_right(marks, own[0], 1), bisect_right(marks, own[-1], 1)
            if first == last:
                shift = pieces[first - 1] - marks[first - 1]
                located += [offset + shift for offset in own]
            else:
                ends, shifts = (
                    list(marks[first:last]),
                    list(map(sub, pieces[first - 1 : last], marks[first - 1 : last])),
                )
                located += [offset + shifts[bisect_right(ends, offset)] for offset in own]
        return self._whole.locate_all(located)


class Cut(Marked):
    """One that is made from all its pieces at once."""

    def __init__(self, whole: Text, kept: Sequence[str], piece_lengths: list[int], marks: str | Sequence[str]) -> None:
        super().__init__(interleaved(kept, marks), whole)
        self._kept_lengths, self._piece_lengths = list(map(len, kept)), piece_lengths
        self._marks = marks

    def _find_starts(self) -> tuple[list[int], list[int]]:
        starts, whole_starts = [0], [0]
        for end in range(_PIECES_IN_A_BATCH, len(self._piece_lengths), _PIECES_IN_A_BATCH):
            batch = slice(end - _PIECES_IN_A_BATCH, end)
            kept = sum(self._kept_lengths[batch])
            marks = self._marks * _PIECES_IN_A_BATCH if isinstance(self._marks, str) else "".join(self._marks[batch])
            starts.append(starts[-1] + kept + len(marks))
            whole_starts.append(whole_starts[-1] + kept + sum(self._piece_lengths[batch]))
        return starts, whole_starts

    def _measure(self, batch: int) -> Lengths:
        own = slice(batch * _PIECES_IN_A_BATCH, (batch + 1) * _PIECES_IN_A_BATCH)
        pieces = self._piece_lengths[own]
        marks = self._marks if isinstance(self._marks, str) else self._marks[own]
        return self._kept_lengths[own], mark_lengths(marks, len(pieces)), pieces

    def piece_span(self, index: int) -> tuple[int, int]:
        """Where a piece is in the source."""
        batch, within = divmod(index, _PIECES_IN_A_BATCH)
        end = (self._ends.get(batch) or self._keep_ends(batch))[1][within + 1]
        return self._whole.locate(end - self._piece_lengths[index]), self._whole.locate(end)


def mark_lengths(marks: str | Sequence[str], count: int) -> Iterable[int]:
    return repeat(len(marks), count) if isinstance(marks, str) else map(len, marks)


def interleaved(kept: Sequence[str], marks: str | Sequence[str]) -> str:
    if isinstance(marks, str):
        return marks.join(kept)
    parts = [""] * (len(kept) + len(marks))
    parts[::2], parts[1::2] = kept, marks
    return "".join(parts)

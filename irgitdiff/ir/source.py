"""A file's text, and the way from offsets to lines and columns."""

from __future__ import annotations

from array import array
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from functools import cached_property
from itertools import accumulate

from irgitdiff.support.bulk import counter_for

_BLOCK = 1 << 12  # characters between line counts that are kept; the rest is counted on demand


class Packing:
    """How a text was got from a file that is no plain IR."""

    def __init__(self, tools: Sequence[str], digest: bytes, failure: str, advice: str) -> None:
        self.tools = tools
        self.digest = digest
        """Of the file's bytes."""
        self.failure = failure
        """Why there is no text, if there is none. The source then has the bytes."""
        self.advice = advice

    @property
    def notice(self) -> str:
        read = f"read with {', then '.join(self.tools)}" if self.tools and not self.failure else ""
        return "; ".join(filter(None, (read, self.advice)))


class Source:
    """The text of one side. Offsets everywhere count characters of `text`, which has no BOM and no CRLF."""

    def __init__(self, text: str, name: str = "") -> None:
        self.name = name
        """What to call it in a report, such as `a/model.ir`."""
        self.binary = "\0" in text
        """A binary file keeps every character, so that equal text means equal bytes."""
        self.text = text
        if not self.binary:
            self.text = (text.replace("\r\n", "\n") if "\r" in text else text).removeprefix("\ufeff")
        self.dropped_characters = len(text) - len(self.text)
        """How many carriage returns and byte order marks `text` lacks."""
        self.packing: Packing | None = None
        self._line_starts: dict[int, Sequence[int]] = {}
        """By block: the start of each line that ends in it, and of the next."""

    @classmethod
    def from_bytes(cls, data: bytes, name: str = "") -> Source:
        """Bytes that are not UTF-8 become lone surrogates, so they stay distinct."""
        return cls(data.decode("utf-8", "surrogateescape"), name)

    @property
    def has_lines_of_file(self) -> bool:
        """Whether a line's number means anything to one who opens the file."""
        return not (self.binary or (self.packing and self.packing.tools))

    @cached_property
    def _lines_before_block(self) -> list[int]:
        """Line ends are counted in C a block at a time, and listed only for the blocks that are asked about."""
        text, count = self.text, counter_for(self.text)
        counts = [count(text, "\n", end - _BLOCK, end) for end in range(_BLOCK, len(text) + 1, _BLOCK)]
        return list(accumulate(counts, initial=0))

    def _list_line_starts(self, block: int) -> Sequence[int]:
        start = block * _BLOCK
        lines = self.text[start : start + _BLOCK].split("\n")
        if start + _BLOCK <= len(self.text):
            del lines[-1]  # it goes on in the next block
        starts = list(accumulate([len(line) + 1 for line in lines], initial=start))
        if lines:
            starts[0] = self.text.rfind("\n", 0, start) + 1
        return self._line_starts.setdefault(block, array("I", starts))

    def line_of(self, offset: int) -> int:
        """The line, from 1, that holds the offset."""
        if offset > len(self.text):
            offset = len(self.text)
        block = offset // _BLOCK
        starts = self._line_starts.get(block) or self._list_line_starts(block)
        return self._lines_before_block[block] + bisect_right(starts, offset, 1)

    def position(self, offset: int) -> tuple[int, int]:
        """Line and column, both from 1."""
        line = self.line_of(offset)
        return line, offset - self.line_span(line)[0] + 1

    def place(self, offset: int | None) -> str:
        """Such as `a/model.ir:12`."""
        return self.name if offset is None else f"{self.name}:{self.line_of(offset)}"

    def line_span(self, line: int) -> tuple[int, int]:
        """The offsets of a line, without its line end."""
        before = self._lines_before_block
        block = bisect_left(before, line, 1) - 1
        starts = self._line_starts.get(block) or self._list_line_starts(block)
        index = line - before[block]
        return (starts[index - 1], starts[index] - 1) if index < len(starts) else (len(self.text) + 1, len(self.text))

    def excerpt(self, start: int, end: int, limit: int = 60) -> str:
        """The text between two offsets, on one line and short enough for a sentence."""
        text = " ".join(map(str.strip, self.text[start : min(end, start + 8 * limit)].split("\n")))
        return text if len(text) <= limit and end - start <= 8 * limit else text[: limit - 3] + "..."

"""A file's text, and the way from offsets to lines and columns."""

from __future__ import annotations

from bisect import bisect_right
from functools import cached_property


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

    @classmethod
    def from_bytes(cls, data: bytes, name: str = "") -> Source:
        """Bytes that are not UTF-8 become lone surrogates, so they stay distinct."""
        return cls(data.decode("utf-8", "surrogateescape"), name)

    @cached_property
    def line_starts(self) -> list[int]:
        starts, find = [0], self.text.find
        while start := find("\n", starts[-1]) + 1:
            starts.append(start)
        return starts

    def line_of(self, offset: int) -> int:
        """The line, from 1, that holds the offset."""
        return bisect_right(self.line_starts, offset)

    def position(self, offset: int) -> tuple[int, int]:
        """Line and column, both from 1."""
        line = self.line_of(offset)
        return line, offset - self.line_starts[line - 1] + 1

    def line_span(self, line: int) -> tuple[int, int]:
        """The offsets of a line, without its line end."""
        starts = self.line_starts
        return starts[line - 1], starts[line] - 1 if line < len(starts) else len(self.text)

    def excerpt(self, start: int, end: int, limit: int = 60) -> str:
        """The text between two offsets, on one line and short enough for a sentence."""
        text = " ".join(self.text[start : min(end, start + 8 * limit)].split())
        return text if len(text) <= limit and end - start <= 8 * limit else text[: limit - 3] + "..."

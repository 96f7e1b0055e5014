"""Cuts out in bulk the debug info nodes that stand one to a line, as compilers print them. They are most of a file."""

from __future__ import annotations

import re
from bisect import bisect_right
from functools import cached_property
from itertools import accumulate, compress, count, repeat
from operator import not_

from irgitdiff.bulk import find, holds
from irgitdiff.ir.text import Cut, Text
from irgitdiff.languages.llvm.syntax import STRING, bracketed

PLACES = ("!DILocation", "!DIFile", "!DIAssignID", "!DILexicalBlockFile")
"""The nodes that say nothing but where something is."""

_LINE = r"\n![0-9]++ = (?:distinct )?!DI\w++\(.*+(?<=\))"
_LINES = f"({_LINE}(?:{_LINE}|(?!))*+)"
_HEAD = r"\n(![0-9]++) = (distinct |)"
_MARKS = b'\n"();*'
_NO_MARKS = bytes(set(range(256)).difference(_MARKS))


class DebugTable:
    """It takes all such lines after an offset, or else none. `DebugInfo` finds the nodes in any other layout."""

    def __init__(self, text: str, start: int) -> None:
        self.remainder = Text(text)
        self.lines = ""
        if find(text, "!DI", start) < len(text):
            self._cut_lines(text, start)
        self._parts = re.split(_HEAD, self.lines) if self.lines else [""]
        self.names, self.texts = self._parts[1::3], self._parts[3::3]
        self.nodes = dict(zip(self.names, self.texts, strict=True))
        is_place = list(map(str.startswith, self.texts, repeat(PLACES)))
        self.locations = list(compress(self.texts, is_place))
        self.described = dict(compress(zip(self.names, count(-len(self.names))), map(not_, is_place)))
        """With indices that count from the end, so that they are told from those of other pieces."""

    def _cut_lines(self, text: str, start: int) -> None:
        start = find(text, "\n!", start)
        parts = re.split(_LINES, text[start:])
        parts[0] = text[:start] + parts[0]
        lines = "".join(parts[1::2])
        if lines and not holds("".join(parts[::2]), "/*") and _are_nodes(lines):
            self._runs = list(map(len, parts[1::2]))
            self.remainder = self._cut = Cut(self.remainder, parts[::2], self._runs, " ")
            self.lines = lines

    def span(self, index: int) -> tuple[int, int]:
        """Where a node is in the source."""
        start, end = self._line_starts[index - 1], self._line_starts[index]
        run = bisect_right(self._run_starts, start) - 1
        shift = self._cut.piece_span(run)[0] - self._run_starts[run]
        return start + len("\n") + shift, end + shift

    @cached_property
    def _line_starts(self) -> list[int]:
        ends = list(accumulate(map(len, self._parts)))[::3]
        return [end + index * len("\n = ") for index, end in enumerate(ends)]

    @cached_property
    def _run_starts(self) -> list[int]:
        return list(accumulate(self._runs, initial=0))


def _are_nodes(lines: str) -> bool:
    """Whether the last parenthesis of each closes its first, and none has a comment. Few differ in those marks."""
    marks = lines.encode("utf-8", "surrogatepass").translate(None, _NO_MARKS).decode()
    node = re.compile(bracketed("(", ")"))
    skeletons = set(marks.split("\n")[1:])
    return all(map(node.fullmatch, skeletons)) and not any(
        re.search("[;*]", re.sub(STRING, "", one)) for one in skeletons
    )

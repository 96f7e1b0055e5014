"""Cuts out in bulk the debug info nodes that stand one to a line, as compilers print them. They are most of a file."""

from __future__ import annotations

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Mapping
from functools import cache, cached_property, partial
from itertools import accumulate

from irgitdiff.ir.text import Cut, Text
from irgitdiff.languages.llvm.syntax import STRING
from irgitdiff.support.bulk import find, holds
from irgitdiff.support.patterns import repeated

PLACE = r"!DI(?:Location|File|AssignID|LexicalBlockFile)"
"""The nodes that say nothing but where something is."""

_NAME = r"![0-9]{1,18}+"
_HEAD = rf"\n({_NAME}) = (?:distinct )?(?=!)"
_NODE = _HEAD + "(.*)"
_LINE = rf"\n{_NAME} = (?:distinct )?!DI\w++\(.*+(?<=\))"  # !7 = !DILocation(line: 3, scope: !5)
_LINES = f"({_LINE}{repeated(_LINE)})"
_NO_MARKS = bytes(set(range(256)).difference(b'\n"();*'))
_PAGE = 2048  # characters; the page that has a node is found by bisection, and then searched


class DebugTable(Mapping[str, str]):
    """What each node says, by its name. Most are places and few are asked about, so they are found on demand.

    It takes all such lines after an offset, or else none. `DebugInfo` finds the nodes in any other layout.
    """

    def __init__(self, text: str, start: int) -> None:
        self.remainder = Text(text)
        self.lines = ""
        """Each follows a line end."""
        self.places: list[str] = []
        self.described: dict[str, str] = {}
        """The nodes that say more than a place."""
        if find(text, "!DI", start) < len(text):
            self._cut_lines(text, find(text, "\n!", start))

    def _cut_lines(self, text: str, start: int) -> None:
        parts = re.split(_LINES, text[start:])
        parts[0] = text[:start] + parts[0]
        lines, lengths = "".join(parts[1::2]), list(map(len, parts[1::2]))
        cut = Cut(self.remainder, parts[::2], lengths, " ")
        if lines and not holds(cut.text, "/*") and _are_nodes(lines):
            self.lines, self.remainder, self._cut = lines, cut, cut
            self._number_at = cache(partial(_number_at, lines))  # a method would make a cycle, which nothing collects
            self._run_starts = list(accumulate(lengths, initial=0))
            self.places = re.findall(rf"!(?:(?<== !)|(?<=distinct !)){PLACE[1:]}.*", lines)
            self.described = dict(re.findall(rf"{_HEAD}(?!{PLACE})(.*)", lines))

    def __getitem__(self, name: str) -> str:
        return self.described.get(name) or self._line(name)[2]

    def __iter__(self) -> Iterator[str]:
        return iter(self._lines_by_name)

    def __len__(self) -> int:
        return len(self._lines_by_name)

    def __bool__(self) -> bool:
        return bool(self.lines)

    def span(self, name: str) -> tuple[int, int]:
        """Where a node is in the source."""
        start, end = self._line(name).span()
        run = bisect_right(self._run_starts, start) - 1
        shift = self._cut.piece_span(run)[0] - self._run_starts[run]
        return start + len("\n") + shift, end + shift

    def _line(self, name: str) -> re.Match[str]:
        """Their numbers ascend as a rule. If not, all are listed."""
        if not self.lines or not re.fullmatch(_NAME, name):
            raise KeyError(name)
        following = bisect_left(range(0, len(self.lines), _PAGE), int(name[1:]), key=self._number_at) * _PAGE
        start = self.lines.find(f"\n{name} ", max(following - _PAGE, 0), following + len(f"\n{name} "))
        return (start >= 0 and re.compile(_NODE).match(self.lines, start)) or self._lines_by_name[name]

    @cached_property
    def _lines_by_name(self) -> dict[str, re.Match[str]]:
        return {line[1]: line for line in re.finditer(_NODE, self.lines)}


def _number_at(lines: str, offset: int) -> int:
    start = lines.rindex("\n", 0, offset + 1) + len("\n!")
    return int(lines[start : lines.index(" ", start)])


def _are_nodes(lines: str) -> bool:
    """Whether the last parenthesis of each closes its first, and none has a comment. Few differ in those marks."""
    marks = lines.encode("utf-8", "surrogatepass").translate(None, _NO_MARKS)
    distinct = {re.sub(STRING, "", one.decode()) for one in set(marks.split(b"\n")[1:])}
    return all(map(_is_one_bracket, distinct))


def _is_one_bracket(marks: str) -> bool:
    depths = list(accumulate(1 if mark == "(" else -1 for mark in marks))
    return not marks.strip("()") and depths[-1:] == [0] and all(depth > 0 for depth in depths[:-1])

"""Lines that are not IR: a snapshot's front matter, and a log's messages. They are compared as text."""

from __future__ import annotations

import re
from collections.abc import Callable, Collection, Iterable

from irgitdiff.ir.document import TEXT, Aside, Document, Shape
from irgitdiff.ir.node import GROUP, WORD, Node, group, shorten
from irgitdiff.ir.source import Source
from irgitdiff.languages.reading.reader import Reader
from irgitdiff.support.patterns import repeated

Span = tuple[int, int]

LINE = "line"
"""The name of a `TEXT` row."""

_YAML_ENTRY = r"[\w-]+:.*\n" + repeated(r"[ \t].*\n", r"\n")  # `title: Loops`, and what is indented below it
_FRONT_MATTER = r"---[ \t]*\n" + repeated(_YAML_ENTRY, times="+") + r"---[ \t]*(?:\n|\Z)"
_SENTENCE = r"[A-Z][\w-]*+(?::| +[\w'(])"  # INFO: ready, Running cse
_DIAGNOSTIC = r"[\w./<>-]++:\d|(?:error|warning|note|remark|info|debug): "
_STAMP = r"\d++(?:[-:/]\d| [a-z]++ [a-z])|\[[\w:./ -]++\] *+[\w\[]"  # 2024-05-06, 2 warnings generated, [INFO] ready
_BANNER = r"[-=*]{3}"
MESSAGE = f"(?:{_SENTENCE}|{_DIAGNOSTIC}|{_STAMP}|{_BANNER})"
"""What a line of a log starts with, and a statement does not."""
BOUND_NAME = r"[%^#!][\w$.\"-]"
"""A line that has one stays IR, as it may mean something else once what it names has changed."""


def front_matter_end(text: str) -> int:
    found = re.match(_FRONT_MATTER, text) if text.startswith("---") else None
    return found.end() if found else 0


def line_spans(text: str, start: int, end: int) -> list[Span]:
    """Of the lines that are not blank, without the white space around them."""
    return [line.span() for line in re.compile(r"\S(?:.*\S)?").finditer(text, start, end)]


def masked(text: str, spans: Iterable[Span], mask: str) -> str:
    """Every offset stays as it was."""
    pieces: list[str] = []
    cursor = 0
    for start, end in spans:
        pieces += text[cursor:start], mask * (end - start)
        cursor = end
    return "".join([*pieces, text[cursor:]])


def line_shape(text: str) -> Shape:
    return Shape(text, LINE, "", kind=TEXT)


def parse_line(shape: Shape) -> Node:
    """Its words can be marked one by one, and the space between them counts too."""
    line = group(GROUP, [Node(WORD, word[0], *word.span()) for word in re.finditer(r"\S+", shape.text)])
    line.key = shorten(f"{LINE} {shape.text.strip()}")
    return line


def open_below_header(source: Source, open_reader: Callable[[Source], Reader], *, has_messages: bool) -> Reader:
    """For a language whose reader knows nothing of prose. Only what stands above all IR is taken."""
    spans = _header_lines(source.text, has_messages=has_messages)
    if not spans:
        return open_reader(source)
    return _HeaderReader(source, open_reader(Source(masked(source.text, spans, " "), source.name)), spans)


def _header_lines(text: str, *, has_messages: bool) -> list[Span]:
    end = front_matter_end(text)
    while has_messages and (line := re.compile(rf"\n*+{MESSAGE}.*").match(text, end)):
        if re.search(rf"{BOUND_NAME}|@|^\s*[\w.]+:\s*(?:;|$)", line[0]):  # the last is a block's label
            break
        end = line.end()
    return line_spans(text, 0, end)


class _HeaderReader(Reader):
    def __init__(self, source: Source, inner: Reader, header: list[Span]) -> None:
        super().__init__(source)
        self._inner, self._header = inner, header

    def meet(self, other: Source) -> None:
        self._inner.meet(other)

    def read(self, skipped: Collection[str]) -> Document:
        document = self._inner.read(())
        document.source = self.source
        lines = [Aside("text-changed", self.source.text[start:end], start, end) for start, end in self._header]
        document.asides = [*lines, *document.asides]
        return document

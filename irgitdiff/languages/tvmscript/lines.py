"""Cuts Python text into statements, so that each distinct one is parsed once and not the whole file."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import accumulate

from irgitdiff.errors import UnreadableError
from irgitdiff.support.patterns import repeated

_QUOTES = "\"'"


def _string(quote: str) -> str:
    """Or the quote of one that is never closed. It starts with a literal, so that the engine can jump to it."""
    triple, lone, escape = quote * 3, f"{quote}(?!{quote * 2})", r"\\[\s\S]"
    in_long = repeated(rf"[^{quote}\\]++", escape, lone)
    in_short = repeated(rf"[^{quote}\\\n]++", escape)
    return f"{quote}(?:{quote * 2}{in_long}{triple}|(?!{quote * 2}){in_short}{quote}|)"


_COMMENT_OR_STRING = re.compile(f"(#.*|{'|'.join(map(_string, _QUOTES))})")
_BRACKETS = str.maketrans("[{]}", "(())")
_COMPOUND = r"(?:if|elif|else|for|while|with|def|class|try|except|finally|async)\b"
_SAME_LINE = "\0"  # the indentation of a body that follows its header's colon


class LogicalLine:
    """A simple statement, or the header of a compound one with its decorators and its colon."""

    __slots__ = ("indent", "start", "text")

    def __init__(self, start: int, indent: str, text: str) -> None:
        self.start = start
        self.indent = indent
        self.text = text
        """Comments within it are blanked."""


class PythonText:
    """The statements and comments of a text, from an offset on."""

    def __init__(self, text: str, start: int) -> None:
        if (stray := text.find("\r", start)) >= 0:
            raise UnreadableError("a line ends in a lone carriage return", stray)
        pieces = _COMMENT_OR_STRING.split(text[start:])
        found, starts = pieces[1::2], list(accumulate(map(len, pieces), initial=start))[1::2]
        if unclosed := [found.index(quote) for quote in _QUOTES if quote in found]:
            raise UnreadableError("a string is never closed", starts[min(unclosed)])
        self.comments = [(offset, one.rstrip()) for offset, one in zip(starts, found, strict=False) if one[0] == "#"]
        pieces[1::2] = [" " * len(one) if one[0] == "#" else one for one in found]
        self.code = "".join([" " * start, *pieces])
        """The text with its comments blanked."""
        pieces[1::2] = [(" " if one[0] == "#" else '"') * len(one) for one in found]
        self.mask = "".join(["\n" * start, *pieces]).translate(_BRACKETS)
        """The same, with each string filled with quotes and every bracket round."""
        self.lines = list(self._statements())

    def _statements(self) -> Iterator[LogicalLine]:
        is_compound = re.compile(_COMPOUND).match
        for start, indent, masked in self._logical_lines():
            if ";" in masked or (masked[-1] != ":" and (masked[0] == "@" or is_compound(masked))):
                yield from self._split(start, indent, masked)
            else:
                yield LogicalLine(start, indent, self.code[start : start + len(masked)])

    def _logical_lines(self) -> Iterator[tuple[int, str, str]]:
        """Each with its offset, its indentation and its masked text. Decorators are part of what they decorate."""
        depth = offset = 0
        start, indent = -1, ""
        is_decorator = is_continued = False
        for physical in self.mask.split("\n"):
            if content := physical.strip(" \t\f"):
                lead = physical.index(content[0])
                if start < 0:
                    start, indent = offset + lead, physical[:lead].rpartition("\f")[2]
                if not depth and not is_continued:
                    is_decorator = content[0] == "@"
                depth += content.count("(") - content.count(")")
                is_continued = content[-1] == "\\"
                if depth < 0:
                    raise UnreadableError("a closing bracket has nothing to close", offset)
                if not (depth or is_continued or is_decorator):
                    yield start, indent, self.mask[start : offset + lead + len(content)]
                    start = -1
            offset += len(physical) + 1
        if start >= 0:
            raise UnreadableError("a bracket is never closed" if depth else "the last statement is cut off", start)

    def _split(self, start: int, indent: str, masked: str) -> Iterator[LogicalLine]:
        """The statements of a line such as `if a: b; c`."""
        in_header = masked[0] == "@" or bool(re.match(_COMPOUND, masked))
        depth = done = 0
        for found in re.finditer(r"[();:]|\Z", masked):
            mark = found[0]
            depth += (mark == "(") - (mark == ")")
            if depth or mark == ")" or (mark == ":" and not in_header):
                continue
            piece = masked[done : found.start() + (mark == ":")]
            if content := piece.strip(" \t\f\\\n"):
                first = start + done + piece.index(content[0])
                yield LogicalLine(first, indent, self.code[first : first + len(content)])
            if mark == ":":
                in_header, indent = False, indent + _SAME_LINE
            done = found.end()

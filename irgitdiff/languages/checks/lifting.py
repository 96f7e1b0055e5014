"""Lifts the names out of check lines, all at once and blindly. `patterns` then says what each of them is."""

from __future__ import annotations

import re
from itertools import chain
from operator import attrgetter

from irgitdiff.ir.node import HOLE
from irgitdiff.ir.text import interleaved

# Each starts with a literal, so that the search skips to the next candidate.
_VARIABLE = r"\[\[\$?[A-Za-z_]\w*(?=\]\]|:)"
_EXPRESSION = r"\[\[[#@][^\[\]{}\n]*\]\]"
_LOCAL = r"\.*[\w$][\w$.]*(?:-[\w$.]+)*"  # not the `%.` of a regex
_GLOBAL = r"!\d+|#(?<![\w\]}]#)(?:\d+|[A-Za-z_]+\d*)(?![\w.<])"  # not the `#1` of `%0#1`, nor a dialect's attribute
_ASSEMBLY_LABEL = r"\.L(?<!\w\.L)\w+"
_BLOCK_LABEL = rf"\n[\w-]+:(?<!LABEL:)[ \t]*(?!\.L){_LOCAL}(?=:[ \t]*(?:[;\n]|\{{\{{))"
_NAMES = re.compile(
    rf"({_VARIABLE}|{_EXPRESSION}|%{_LOCAL}|\^{_LOCAL}|{_GLOBAL}|{_ASSEMBLY_LABEL}|{_BLOCK_LABEL})", re.ASCII
)
# Not a number's digits, a format's letter or a function's name.
_IN_EXPRESSION = r"(@LINE(?:\s*[-+]\s*\d{1,9}\b)?)|(?<![\w%.$@])(?<!%#)(\$?[A-Za-z_]\w*)\b(?!\s*\()"


class TextWithNames:
    """Text that holds names."""

    __slots__ = ("mark", "names", "widths")

    def __init__(self, text: str) -> None:
        if text.startswith(("[[#", "[[@")):
            found = list(re.finditer(_IN_EXPRESSION, text, re.ASCII))
            self.names = [one[1] or f"[[{one[2]}]]" for one in found]
            self.widths = [len(one[0].lstrip("@")) for one in found]
            self.mark = re.sub(_IN_EXPRESSION, lambda one: "@" * bool(one[1]) + HOLE, text, flags=re.ASCII)
            return
        if text.startswith("[["):
            bare, name = text[2:], f"{text}]]"
        elif text.startswith("\n"):
            bare = text.partition(":")[2].lstrip()
            name = f"%{bare}"
        else:
            bare, name = text[2 if text.startswith(".L") else 1 :], text
        self.mark = text[: -len(bare)] + HOLE
        """The text, with a hole for each name."""
        self.names, self.widths = [name], [len(bare)]


class _Pieces(dict[str, TextWithNames]):
    def __missing__(self, text: str) -> TextWithNames:
        piece = self[text] = TextWithNames(text)
        return piece


def lift(lines: list[str]) -> tuple[list[str], list[str]]:
    """The lines with holes, and the names that stood in them."""
    kept, pieces = _split("\n".join(lines))
    holed = interleaved(kept, list(map(attrgetter("mark"), pieces))).split("\n")[1:-1]
    return holed, list(chain.from_iterable(map(attrgetter("names"), pieces)))


def hole_widths(line: str) -> list[int]:
    """How many characters each hole stands for."""
    return [width for piece in _split(line)[1] for width in piece.widths]


def _split(text: str) -> tuple[list[str], list[TextWithNames]]:
    parts = _NAMES.split(f"\n{text}\n")
    return parts[::2], list(map(_Pieces().__getitem__, parts[1::2]))

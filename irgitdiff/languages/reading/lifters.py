"""Lifts one kind of piece, such as comments, out of a text in bulk."""

from __future__ import annotations

import re

from irgitdiff.ir.text import Cut, Text
from irgitdiff.support.patterns import repeated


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
        between = repeated(f"[^{stops}]++", opaque, rf"(?!{start or lead + piece})[\s\S]")
        self._source = rf"({between}{lead})({piece}|\Z)"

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
        if '"' in text and may_be_quoted("\n".join([kept for kept in parts[::2] if '"' in kept])):
            del parts
            return super().split(text)
        return parts[::2], parts[1::2]

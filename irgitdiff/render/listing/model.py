"""What a listing holds. It is plain data: how wide the page is, and what is drawn how, is left to each layout."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from irgitdiff.render.line import Line

BEFORE, AFTER = 0, 1
"""Indices of whatever there is one of for each side."""

# The signs of an entry.
SAME = "|"
ADDED = "+"
REMOVED = "-"
CHANGED = "~"
MOVED = ">"


class Caption:
    """A finding's sentence. Like all text of a listing but its lines, it has yet to be made printable."""

    __slots__ = ("reason", "severity", "text")

    def __init__(self, severity: str, reason: str, text: str) -> None:
        self.severity = severity
        self.reason = reason
        self.text = text

    @property
    def code(self) -> str:
        return f"{self.severity}[{self.reason}]"

    def __str__(self) -> str:
        return f"{self.code}: {self.text}"


class Entry:
    """A line of the new side, of the old, or one of each that stand for each other."""

    __slots__ = (
        "after",
        "after_number",
        "before",
        "before_number",
        "captions",
        "is_rewired",
        "is_rewritten",
        "leads",
        "notes",
        "shows_before",
        "sign",
    )

    def __init__(self, sign: str, before_number: int, after_number: int) -> None:
        self.sign = sign
        self.before_number = before_number
        self.after_number = after_number
        """0 if that side has no such line."""
        self.before: Sequence[Line] = ()
        self.after: Sequence[Line] = ()
        """As printed, with underlines on what changed. A print hook may make several lines of one, or none."""
        self.shows_before = sign == REMOVED
        """Whether one column must show the old line. For a changed line, that is if labels cannot tell all of it."""
        self.is_rewritten = False
        """Whether so much of it is underlined that carets would tell nothing."""
        self.is_rewired = False
        """Whether a label tells an old operand, and so needs its carets all the same."""
        self.leads: Sequence[Caption] = ()
        """The findings about the lines that start here."""
        self.captions: Sequence[Caption] = ()
        """The findings about its underlines. Each is also the label of one of those."""
        self.notes: Sequence[str] = ()


class Fold:
    """Lines that are left out."""

    __slots__ = ("text",)

    def __init__(self, text: str = "") -> None:
        self.text = text
        """Empty for lines that are only passed over, and otherwise what they repeat."""


class Section:
    """The changes in one function, or a sweeping change with its example."""

    __slots__ = ("caption", "entries", "heading", "symbol")

    def __init__(self, heading: str, symbol: str = "", caption: Caption | None = None) -> None:
        self.heading = heading
        """Such as `@main, b/model.ir:412: 9 to 10 ops`."""
        self.symbol = symbol
        """As the file has it, or empty."""
        self.caption = caption
        """Set for a sweeping change, and for one that has no lines."""
        self.entries: list[Entry | Fold] = []


class Listing:
    def __init__(self) -> None:
        self.sections: Iterator[Section] = iter(())
        """Sweeping changes first, then the order of the file, and last the remarks with many places. They can be
        walked once, and each is made when it is reached: a line takes far more memory here than once it is drawn."""
        self.unshown: list[str] = []
        """If `max-mismatches` cut it: a sentence about the rest, and then their count for each function."""

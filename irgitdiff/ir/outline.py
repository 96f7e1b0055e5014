"""What a text has, found by its layout and without reading it: units, definitions and references.

An outline only says where to look. Whatever is compared is read by a reader.
"""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator, Sequence

Span = tuple[int, int]
"""Offsets of a text. A span of lines ends after a line end."""
Edit = tuple[int, int, str]
"""A span, and its new text."""

# Kinds of unit that languages share. Any other is the name of an op.
MODULE = "module"
FUNCTION = "function"
BLOCKS = "blocks"  # of a function, without it


class Unit:
    """A program, or a part of one that a tool can print by itself."""

    __slots__ = ("is_whole", "kind", "name", "own", "span")

    def __init__(self, span: Span, kind: str = MODULE, name: str = "", *, whole: bool = False) -> None:
        self.span = span
        self.own = span
        """Without the definitions that stand around it."""
        self.kind = kind
        self.name = name
        """With its sigil, or empty."""
        self.is_whole = whole
        """Whether it is surely the whole program."""


class Outline:
    """Of a text in which IR may stand among other lines. A language overrides what it has."""

    def __init__(self, text: str, language: str | None) -> None:
        self.text = text
        self.language = language

    def units(self, section: Span) -> list[Unit]:
        """The first thing that is printed in a section: one unit as a rule, and none if it has no end."""
        return [Unit(section, whole=True)]

    def break_in(self, units: Sequence[Unit], section: Span) -> int | None:
        """If the section has more of their IR than they span: the line that parts it, or else the section's end."""
        return None

    def program(self, section: Span) -> Unit | None:
        """The first whole program, as a tool prints its result."""
        return None

    def children(self, unit: Unit) -> Iterable[Unit]:
        return ()

    def definitions(self, unit: Unit) -> dict[str, Span]:
        """The lines of the aliases, metadata nodes and the like that are printed with a unit."""
        return {}

    def references(self, text: str) -> Iterable[str]:
        """At least the definitions that a part of the text names."""
        return ()

    def may_elide(self, text: str) -> bool:
        """False only spares a reader the search for constants whose data is left out."""
        return True

    def template(self, sides: Sequence[str]) -> tuple[str, bool] | None:
        """A text that is shared by all the pairs of units which differ in the same way, whatever their own names and
        numbers. And whether they are also all equal if one is."""
        return None

    # For giving things new names.

    def split_at_definitions(self) -> list[str]:
        """Other lines and a definition's line in turn. That is four pieces: its lead, name, joiner and content."""
        return [self.text]

    def is_debug_info(self, name: str, content: str) -> bool:
        """A reader may not list such a definition."""
        return False

    def split_at_references(self, text: str) -> list[str]:
        """Every second piece may be a definition's name."""
        return [text]

    def references_as_text(self, prose: str, code: str) -> Iterable[str]:
        """What looks like a reference in lines that are not IR, and in code where `split_at_references` misses it."""
        return ()

    def names_in_noise(self) -> Iterator[tuple[int, list[Span]]]:
        """The offset of each comment or debug record that names values or blocks, and those names without sigils."""
        return iter(())


class Renamer:
    """A language's quick way to write new names into a document's text. In it, any identifier is a mere name."""

    unwritten: Collection[int] = ()
    """The slots that have no name in the text."""

    def renamed(self, names: Sequence[str], in_noise: Iterable[Edit]) -> list[str] | None:
        """In pieces. `names` are by target, and an empty one leaves the old. None if the layout is not as expected."""
        raise NotImplementedError


def line_start(text: str, offset: int) -> int:
    return text.rfind("\n", 0, offset) + 1


def next_line(text: str, offset: int) -> int:
    return text.find("\n", offset) + 1 or len(text)


def next_text(text: str, offset: int) -> int:
    """The start of the next line that is not empty."""
    while text.startswith("\n", offset):
        offset += 1
    return offset

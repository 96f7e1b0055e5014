"""The smallest things that tell two files apart, and the verdict that is read off them."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from itertools import groupby

from irgitdiff.check.nodes import Delta
from irgitdiff.errors import InternalError
from irgitdiff.ir.document import Aside
from irgitdiff.ir.node import Definition
from irgitdiff.ir.pairing import UNPAIRED
from irgitdiff.reasons import ERROR

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import TypeVar

    Kind = TypeVar("Kind", bound="Difference")

_SHARES, _SMALLEST_SHARE = 8, 1 << 16


class Difference:
    """By itself it is about the files as wholes."""

    __slots__ = ("reason",)

    before: int = UNPAIRED
    after: int = UNPAIRED
    """The rows that it is about. A kind stores only those that it has, as every row may be a difference."""
    length: int = 1
    """How many pairs of rows it is about, which follow each other on both sides."""

    def __init__(self, reason: str) -> None:
        self.reason = reason


class Removal(Difference):
    __slots__ = ("before",)

    def __init__(self, reason: str, before: int) -> None:
        self.reason, self.before = reason, before


class Addition(Difference):
    __slots__ = ("after",)

    def __init__(self, reason: str, after: int) -> None:
        self.reason, self.after = reason, after


class OfPair(Difference):
    """Between two paired rows."""

    __slots__ = ("after", "before")

    def __init__(self, reason: str, before: int, after: int) -> None:
        self.reason, self.before, self.after = reason, before, after


class Move(OfPair):
    """A statement has another parent, or another place among its siblings."""

    __slots__ = ()


class Renaming(OfPair):
    """Of a symbol. Its name in its own row, and in its uses, are edits if that name is no slot."""

    __slots__ = ()


class FixedName(OfPair):
    """A value whose name is not noise has another one."""

    __slots__ = ("slot",)

    def __init__(self, reason: str, before: int, after: int, slot: int) -> None:
        super().__init__(reason, before, after)
        self.slot = slot


class Edit(OfPair):
    """Nodes that differ in two paired rows, or in a definition to which those are the first to lead."""

    __slots__ = ("definition", "delta", "renaming")

    def __init__(self, reason: str, before: int, after: int, delta: Delta) -> None:
        self.reason, self.before, self.after, self.delta = reason, before, after, delta
        self.definition: ChangedDefinition | None = None
        self.renaming: Renaming | None = None
        """Set if the nodes are the two names of a renamed symbol."""

    @property
    def place(self) -> int:
        """Equal for the edits of one row, and for those of one definition."""
        return -id(self.definition) if self.definition else self.after


class ChangedDefinition:
    """Two versions of an alias, an attribute group or a metadata node."""

    __slots__ = ("after", "before", "rows", "users")

    def __init__(self, before: Definition, after: Definition) -> None:
        self.before = before
        self.after = after
        self.rows: list[tuple[int, int]] = []
        """The pairs of rows that refer to it."""
        self.users: list[ChangedDefinition] = []
        """The definitions that do."""


class Lookalike(OfPair):
    """Rows that were not parsed, as they differ in numbers just as others of their function do."""

    __slots__ = ("length",)

    def __init__(self, reason: str, before: int, after: int, length: int = 1) -> None:
        self.reason, self.before, self.after, self.length = reason, before, after, length

    def at(self, step: int) -> Lookalike:
        """One of its pairs."""
        return Lookalike(self.reason, self.before + step, self.after + step)


def row_by_row(differences: Iterable[Difference]) -> Iterator[Difference]:
    """With each run of lookalikes taken apart."""
    for one in differences:
        if isinstance(one, Lookalike):
            yield from map(one.at, range(one.length))
        else:
            yield one


class UnusedDefinitions(Difference):
    """Those of each side that nothing refers to, and whose content the other side lacks."""

    __slots__ = ("sides",)

    def __init__(self, before: Sequence[Definition], after: Sequence[Definition]) -> None:
        super().__init__("definition-changed")
        self.sides = before, after


class AsideHunk(Difference):
    __slots__ = ("sides",)

    def __init__(self, reason: str, before: Sequence[Aside], after: Sequence[Aside]) -> None:
        super().__init__(reason)
        self.sides = before, after


class Elision(Difference):
    """Both files leave some constants' data out."""

    __slots__ = ()


class TextHunk(Difference):
    """Lines, counted from 0, of files that are compared as text."""

    __slots__ = ("sides",)

    def __init__(self, before: range, after: range) -> None:
        super().__init__("text-changed")
        self.sides = before, after


class Verdict:
    def __init__(self, differences: Sequence[Difference], severity: Mapping[str, str]) -> None:
        self.differences = differences
        self.severity = severity
        """By reason."""
        self.excused: dict[str, int] = {}
        """How much the settings let pass, by a singular noun phrase."""
        self.unequal_rows: Sequence[int] = ()
        """The old side's paired rows that differ from their partners, whether that counts or not."""

    @property
    def equal(self) -> bool:
        return all(self.severity[reason] != ERROR for reason in self.reasons(self.differences))

    def reasons(self, differences: Iterable[Difference]) -> set[str]:
        """Those that give them their severity."""
        return {one.reason for one in differences}

    def of(self, kind: type[Kind]) -> list[Kind]:
        return self._by_kind.get(kind, [])  # type: ignore[return-value]

    def by_severity(self) -> list[Verdict]:
        """Only the differences within one of these may share a finding."""
        levels = dict.fromkeys(
            self.severity[reason] for reason in dict.fromkeys([one.reason for one in self.differences])
        )
        if len(levels) < 2:
            return [self]
        return [
            Verdict([one for one in self.differences if self.severity[one.reason] == level], self.severity)
            for level in levels
        ]

    @cached_property
    def _by_kind(self) -> dict[type[Difference], list[Difference]]:
        found: dict[type[Difference], list[Difference]] = {}
        for kind, run in groupby(self.differences, type):
            found.setdefault(kind, []).extend(run)
        return found

    def audit(self, groups: Iterable[tuple[str, Sequence[Difference]]]) -> None:
        """Refuses a report, given as reasons with their differences, that loses, repeats or misgrades one."""
        told: list[Difference] = []
        for reason, differences in groups:
            if {self.severity[one] for one in self.reasons(differences)} != {self.severity[reason]}:
                raise InternalError(f"a finding for {reason} has not the severity of its differences")
            told += differences
        if len(told) != len(self.differences) or not _are_among(self.differences, told):
            raise InternalError("the findings do not account for each difference once")


def _are_among(differences: Sequence[Difference], told: Sequence[Difference]) -> bool:
    """A set of all at once would take as much memory as they do."""
    step = max(len(differences) // _SHARES + 1, _SMALLEST_SHARE)
    for start in range(0, len(differences), step):
        missing = set(differences[start : start + step])
        missing.difference_update(told)
        if missing:
            return False
    return True

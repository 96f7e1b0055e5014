"""What the engine asks of a language."""

from __future__ import annotations

from collections.abc import Callable, Collection, Hashable, Iterable, Mapping

from irgitdiff.errors import UnreadableError
from irgitdiff.ir.document import Document
from irgitdiff.ir.source import Source
from irgitdiff.ir.template import Template

Units = dict[int, str]
"""By their offsets."""


class Reader:
    """Reads one file. Any of its methods, and its document's `parse`, may raise `UnreadableError`."""

    def __init__(self, source: Source) -> None:
        self.source = source

    def meet(self, other: Source) -> None:
        """Shows the other side of a comparison, so that a shorthand need be expanded only if one side spells it out."""

    def units(self, known: Collection[str] = ()) -> Collection[str]:
        """The texts of top-level units, found cheaply, that need no reading if the other side has them too.

        The `known` ones are the other side's.
        """
        return ()

    def may_skip(self, unit: str) -> bool:
        """A closer look at a unit that both sides have, taken once."""
        return True

    def renumberable(self, units: Iterable[str]) -> Mapping[Hashable, str]:
        """Those of these units that may have `templates`, each by what its twin has too, such as its name."""
        return {}

    def may_be_renumbered(self, unit: str, other: str) -> bool:
        """A quick look at two that are `renumberable` under one key. False only spares making their templates."""
        return True

    def templates(self, unit: str) -> Iterable[Template]:
        """A unit with more and more of its numbered names taken out. What `may_skip` looks at must stay in."""
        return ()

    def read(self, skipped: Collection[str]) -> Document:
        """A unit whose text is in `skipped` may become one `SKIPPED` row, with that text, a symbol and no slots.

        The engine checks what such a unit `mentions`, and may call again with fewer units.
        """
        raise NotImplementedError


def keep_only(units: Units, skipped: Collection[str]) -> Units:
    """Drops the others for good: they may be a copy of most of the file, and no later reading skips more."""
    for start in [start for start, text in units.items() if text not in skipped]:
        del units[start]
    return units


def read_around(units: Units, skipped: Collection[str], read: Callable[[Units], Document]) -> Document:
    """Reads without the skipped units. If that fails, their layout may have misled us, and all is read."""
    if left_out := keep_only(units, skipped):
        try:
            return read(left_out)
        except UnreadableError:
            pass
    return read({})


def find_units(
    text: str, known: Collection[str], next_start: Callable[[int], int], end_of: Callable[[int], int]
) -> Units:
    """Both functions give -1 if there is none. A known unit is recognised, and so never copied."""
    by_first_line = {unit[: unit.index("\n")]: unit for unit in known}
    units, cursor = {}, 0
    while (start := next_start(cursor)) >= 0:
        unit = by_first_line.get(text[start : text.find("\n", start)])
        if not (unit and text.startswith(unit, start)):
            if (end := end_of(start)) < 0:
                break
            unit = text[start:end]
        units[start], cursor = unit, start + len(unit)
    return units

"""What the engine asks of a language."""

from __future__ import annotations

from collections.abc import Collection, Iterable

from irgitdiff.ir.document import Document
from irgitdiff.ir.source import Source


class Reader:
    """Reads one file. Any of its methods, and its document's `parse`, may raise `UnreadableError`."""

    def __init__(self, source: Source) -> None:
        self.source = source

    def meet(self, other: Source) -> None:
        """Shows the other side of a comparison, so that a shorthand need be expanded only if one side spells it out."""

    def units(self) -> Iterable[str]:
        """The texts of top-level units, found cheaply, that need no reading if the other side has them too."""
        return ()

    def may_skip(self, unit: str) -> bool:
        """A closer look at a unit that both sides have, taken once."""
        return True

    def read(self, skipped: Collection[str]) -> Document:
        """A unit whose text is in `skipped` may become one `SKIPPED` row, with that text, a symbol and no slots.

        The engine checks what such a unit `mentions`, and may call again with fewer units.
        """
        raise NotImplementedError

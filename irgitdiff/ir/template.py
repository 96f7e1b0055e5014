"""A text with its numbered names taken out."""

from __future__ import annotations

from collections.abc import Sequence


class Template:
    """Two texts with one `text` mean the same if the names in like places do."""

    __slots__ = ("definitions", "symbols", "text")

    def __init__(self, text: str, definitions: Sequence[str] = (), symbols: Sequence[str] = ()) -> None:
        self.text = text
        """With a mark for each name that was taken out. Other names may be left in it."""
        self.definitions = definitions
        self.symbols = symbols
        """Both in an order that depends on `text` alone. Symbols are spelled as `Symbol.name` is."""

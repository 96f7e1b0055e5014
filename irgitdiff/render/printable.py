"""Users' text, made safe for a terminal, and measured in its cells."""

from __future__ import annotations

_ESCAPED_BYTES = range(0xDC80, 0xDD00)


def printable(text: str) -> str:
    """The text with controls, bidirectional marks and bytes that are not UTF-8 written as escapes."""
    if text.isprintable():
        return text
    return text.translate({ord(char): _escape(char) for char in set(text) if not char.isprintable()})


def _escape(char: str) -> str:
    if ord(char) in _ESCAPED_BYTES:
        return f"\\x{ord(char) & 0xFF:02x}"
    return char.encode("unicode_escape").decode()


def cells(text: str) -> int:
    """How many columns of a terminal a printable text takes."""
    if text.isascii():
        return len(text)
    from unicodedata import category, east_asian_width

    return sum(2 if east_asian_width(char) in "WF" else 1 for char in text if category(char) not in ("Mn", "Me"))

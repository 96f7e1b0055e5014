"""The one way to word where a statement came from."""

from __future__ import annotations

import re

_LONGEST = 60  # it shares a heading with a function's name and a place


def origin_text(path: str, line: int = 0, function: str = "") -> str:
    """Such as `attention.py:35 (block)`."""
    file = re.split(r"[/\\]", path)[-1]
    return tail(file) + (f":{line}" if line else "") + (f" ({tail(function)})" if function else "")


def tail(name: str) -> str:
    """The end of a path of names says most."""
    return name if len(name) <= _LONGEST else "..." + name[3 - _LONGEST :]


def unescaped(string: str) -> str:
    """LLVM and MLIR write a quote, and each byte beyond ASCII, as a backslash and two hex digits."""

    def byte(escape: re.Match[bytes]) -> bytes:
        return bytes.fromhex(escape[1].decode()) if escape[1] else escape[2]

    data = string.encode("utf-8", "surrogateescape")
    return re.sub(rb'\\(?:([0-9A-Fa-f]{2})|([\\"]))', byte, data).decode("utf-8", "replace")

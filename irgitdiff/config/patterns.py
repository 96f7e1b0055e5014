"""File patterns, which read as in `.gitignore`."""

from __future__ import annotations

from collections.abc import Iterable


def matches(path: str, patterns: Iterable[str]) -> bool:
    """Whether a pattern names a relative path, written with `/`, or a folder above it."""
    return any(_matches(path.split("/"), pattern) for pattern in patterns)


def _matches(names: list[str], pattern: str) -> bool:
    from fnmatch import fnmatchcase

    anchored = "/" in pattern.rstrip("/")
    parts = pattern.replace("[^", "[!").removeprefix("./").strip("/").split("/")
    # How many names the parts so far can have matched.
    depths = {0} if anchored else set(range(len(names)))
    for part in parts:
        if part == "**":
            depths = set(range(min(depths, default=len(names)), len(names)))
        else:
            depths = {depth + 1 for depth in depths if depth < len(names) and fnmatchcase(names[depth], part)}
    return bool(depths)

"""Steps through a log by its lines."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import pairwise

from irgitdiff.passes.excerpt import Span


def line_start(text: str, offset: int) -> int:
    return text.rfind("\n", 0, offset) + 1


def next_line(text: str, offset: int) -> int:
    return text.find("\n", offset) + 1 or len(text)


def next_text(text: str, offset: int) -> int:
    """The start of the next line that is not empty."""
    while text.startswith("\n", offset):
        offset += 1
    return offset


def sections(text: str, banner: str) -> Iterator[tuple[re.Match[str], Span]]:
    """Each banner, with the lines between it and the next. The pattern should start with a long literal."""
    for found, following in pairwise([*re.finditer(banner, text), None]):
        assert found is not None
        start = next_line(text, found.end())
        yield found, (start, max(line_start(text, following.start()), start) if following else len(text))

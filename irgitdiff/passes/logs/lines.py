"""Steps through a log by its lines."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import pairwise

from irgitdiff.ir.outline import Span, line_start, next_line


def sections(text: str, banner: str) -> Iterator[tuple[re.Match[str], Span]]:
    """Each banner, with the lines between it and the next. The pattern should start with a long literal."""
    for found, following in pairwise([*re.finditer(banner, text), None]):
        assert found is not None
        start = next_line(text, found.end())
        yield found, (start, max(line_start(text, following.start()), start) if following else len(text))

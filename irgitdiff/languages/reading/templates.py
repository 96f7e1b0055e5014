"""Templates of functions whose values are numbered through the whole file, so that one insertion renames them all."""

from __future__ import annotations

import re
from itertools import count

from irgitdiff.ir.template import Template

VALUE, NOISE, CALLEE = "\0v", "\0n", "\0c"
"""The marks for what is taken out of a function. No text that is read has a NUL of its own."""

SMALLEST_FILE = 50_000
"""A shorter one is read in less time than the patterns of templates take to compile."""


class Templates:
    """Quick patterns that know no syntax put the marks in. A strict one, `line`, then admits only lines in which each
    mark stands where the reader would have found such a thing. It has little to do, as lines with marks repeat.

    `value` has one group, a value's name. `defines` follows the name where a line defines it.
    """

    def __init__(self, *, value: str, defines: str, line: str) -> None:
        self._value, self._defines, self._line = re.compile(value), defines, re.compile(line)
        self._admitted: set[str] = set()

    def of(self, header: str, body: str) -> Template | None:
        """The header is taken as it is. None if a value is not defined before its use, as a free name is text."""
        parts = self._value.split(body)
        kept = parts[::2]
        first_places: dict[str, int] = {}
        wiring = list(map(first_places.setdefault, parts[1::2], count(1)))
        if not all(kept[place].startswith(self._defines) for place in first_places.values()):
            return None
        text = VALUE.join(kept)
        lines = set(text.split("\n")) - self._admitted
        if not all(map(self._line.fullmatch, lines)):
            return None
        self._admitted |= lines
        return Template(f"{header}\n{text}\n{wiring}")

"""A module or a function as TVM prints it, among other lines."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from irgitdiff.ir.outline import FUNCTION, Outline, Span, Unit, next_text

_PREAMBLE = r"(?:# )?(?:from|import) tvm|\w+ = (?:TypeVar|[A-Z]\w*\.\w+|tvm\.ir\.load_json)\("
_FIRST_LINE = rf"(?m)^(?:{_PREAMBLE}|@\w+\.)"
_HEADER = r"(?m)^@\w+\..*\n(?:class|def) .*\n"
_AFTER_BODY = r"\n(?![ \n])"
_STATEMENT = r"\n {4}+(?:@\w+\.|def |(?: {4})+\S)"
_FUNCTION = r"\n    def (\w+)"


class TvmScriptOutline(Outline):
    def units(self, section: Span) -> list[Unit]:
        first, header = (re.compile(pattern).search(self.text, *section) for pattern in (_FIRST_LINE, _HEADER))
        last = header and re.compile(_AFTER_BODY).search(self.text, header.end(), section[1])
        return [Unit((first.start(), last.end()), whole=True)] if first and last else []

    def break_in(self, units: Sequence[Unit], section: Span) -> int | None:
        end = units[0].span[1]
        following = re.compile(_FIRST_LINE).search(self.text, end, section[1])  # what the program itself prints
        rest = re.compile(_STATEMENT).search(self.text, end, following.start() if following else section[1])
        return next_text(self.text, end) if rest else None

    def children(self, unit: Unit) -> Iterator[Unit]:
        for found, following in pairwise([*re.compile(_FUNCTION).finditer(self.text, *unit.span), None]):
            assert found is not None
            yield Unit((found.start() + 1, following.start() + 1 if following else unit.span[1]), FUNCTION, found[1])

    def may_elide(self, text: str) -> bool:
        return "metadata[" in text

"""Programs and ops as Paddle lays them out."""

from __future__ import annotations

import re
from collections.abc import Sequence

from irgitdiff.ir.outline import Span, Unit, next_line
from irgitdiff.languages.reading.sigils import SigilOutline

_PROGRAM = r"(?m)(?:^|(?<== ))\{"
_OP = r"(?m)^ *\(.*\n(?:[ }].*\n)*"


class PirOutline(SigilOutline):
    def units(self, section: Span) -> list[Unit]:
        return list(filter(None, [self.program(section)]))

    def program(self, section: Span) -> Unit | None:
        opener = re.compile(_PROGRAM).search(self.text, *section)
        if not opener or (closer := self.text.find("\n}", opener.end(), section[1])) < 0:
            return None
        return Unit((opener.start(), next_line(self.text, closer + 1)), whole=True)

    def op(self, section: Span, kind: str) -> Unit | None:
        found = re.compile(_OP).search(self.text, *section)
        return Unit(found.span(), kind) if found else None

    def break_in(self, units: Sequence[Unit], section: Span) -> int | None:
        return None if self.has_balanced_braces(units[0].span) else section[1]

    def may_elide(self, text: str) -> bool:
        return False

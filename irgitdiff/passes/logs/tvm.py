"""The logs of TVM's instruments `PrintAfterAll` and `PrintBeforeAll`."""

from __future__ import annotations

import re
from collections.abc import Iterator

from irgitdiff.ir.outline import MODULE, Unit
from irgitdiff.ir.source import Source
from irgitdiff.languages import outline as outline_of
from irgitdiff.passes.dump import Dump, Piece, Program
from irgitdiff.passes.logs.lines import sections
from irgitdiff.passes.logs.unread import check_whole

_BANNER = r"(Before|After) Running Pass: (.*)"
_NAME = r"""\bname=["']([^"']*)|pass name: (.*?)(?:,|opt_level|$)"""


def read(log: Source) -> Iterator[Dump]:
    outline, programs = outline_of("tvmscript", log.text), _Programs()
    for banner, section in sections(log.text, _BANNER):
        name = re.search(_NAME, banner[2])
        dump = Dump(log, banner.start(), banner[1].lower(), name[name.lastindex or 0] if name else banner[2])
        units = outline.units(section)
        for unit in units:
            dump.scope = programs.name_of({function.name for function in outline.children(unit)})
            is_first = dump.scope == MODULE
            dump.pieces = [
                Piece(log, outline, unit) if is_first else Program(log, outline, Unit(unit.span, MODULE, dump.scope))
            ]
        check_whole(dump, outline, units, section)
        yield dump


class _Programs:
    """A pass may compile another module on its way, as `FoldConstant` does. Only its functions tell that it is one."""

    def __init__(self) -> None:
        self._functions: dict[str, set[str]] = {}
        """By the modules' names, the one that was printed last at the end."""

    def name_of(self, functions: set[str]) -> str:
        known = (name for name, own in reversed(self._functions.items()) if own & functions or not (own and functions))
        name = next(known, f"{MODULE} {len(self._functions) + 1}" if self._functions else MODULE)
        self._functions.pop(name, None)
        self._functions[name] = functions
        return name

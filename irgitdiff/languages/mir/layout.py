"""Finds the embedded module and the machine functions, without reading them."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterator

from irgitdiff.ir.source import Source
from irgitdiff.languages.llvm.reader import LlvmReader
from irgitdiff.languages.llvm.syntax import NAME, canonical_name
from irgitdiff.languages.mir.syntax import DUMP_END, DUMP_START, function_name
from irgitdiff.languages.reading.reader import find_units
from irgitdiff.support.patterns import repeated

_LEADING_COMMENTS = repeated(r"[ \t]*+(?:#.*)?\n")
_MODULE_START = rf"{_LEADING_COMMENTS}--- +\|[-+]?[ \t]*+(?=\n|\Z)"  # --- |
_DOCUMENT_START = r"---(?!\S)"
_DEFINE, _END_OF_DEFINITION = "\n  define ", "\n  }"


class MachineFunction:
    def __init__(self, start: int, text: str) -> None:
        self.start, self.end, self.text = start, start + len(text), text
        self.is_dump = text.startswith(DUMP_START)
        found = (
            re.match(rf"{DUMP_START}(.*):", text)
            if self.is_dump
            else re.search(r"\n *name:(.*?)(?: #.*)?(?=\n|\Z)", text)
        )
        self.name = function_name(found[1]) if found else ""


def module_span(text: str) -> range:
    """It is a block scalar, which ends at the first line that is not indented."""
    if not (start := re.match(_MODULE_START, text)):
        return range(0)
    end = re.compile(r"\n\S").search(text, start.end())
    return range(start.end(), end.start() if end else len(text))


def functions_in(text: str, cursor: int) -> Iterator[MachineFunction]:
    """A document of a `.mir` file stops short of its `...`. A dump has its last line."""
    starts = re.compile(rf"\n(?:{_DOCUMENT_START}|{DUMP_START})")
    document_end, dump_end = re.compile(rf"\n(?:{_DOCUMENT_START}|\.\.\.(?!\S))"), re.compile(rf"\n(?:{DUMP_END}.*)")
    at_top = not cursor and starts.match("\n" + text[: len(DUMP_START)])
    while found := at_top or starts.search(text, cursor):
        start, at_top = 0 if at_top else found.start() + 1, None
        if text.startswith(DUMP_START, start):
            cursor = found.end() if (found := dump_end.search(text, start)) else len(text)
        else:
            cursor = found.start() if (found := document_end.search(text, start)) else len(text)
        yield MachineFunction(start, text[start:cursor])


class ModuleReader(LlvmReader):
    """Reads the module where it stands, so that its offsets are the file's."""

    def __init__(self, whole: Source, span: range) -> None:
        above = re.sub(r"[^\n]", " ", whole.text[: span.start])
        super().__init__(Source(above + whole.text[span.start : span.stop], whole.name))

    def units(self, known: Collection[str] = ()) -> Collection[str]:
        text = self.source.text

        def next_start(cursor: int) -> int:
            return found + len("\n  ") if (found := text.find(_DEFINE, cursor)) >= 0 else -1

        def end_of(start: int) -> int:
            return found + len(_END_OF_DEFINITION) if (found := text.find(_END_OF_DEFINITION, start)) >= 0 else -1

        self._units = find_units(text, known, next_start, end_of)
        return self._units.values()

    def may_skip(self, unit: str) -> bool:
        return _DEFINE not in unit and super().may_skip(unit)

    def units_by_name(self) -> dict[str, str]:
        name = re.compile(rf'[^@"]*+(@{NAME})')
        return {canonical_name(found[1]): unit for unit in self._units.values() if (found := name.match(unit))}

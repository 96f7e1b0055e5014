"""Runs the stages of reading."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Sequence

from irgitdiff.errors import UnreadableError
from irgitdiff.ir.document import SKIPPED, Document, Shape, Symbol
from irgitdiff.ir.source import Source
from irgitdiff.languages.llvm.syntax import UNIT
from irgitdiff.languages.mir.binding import bind, join
from irgitdiff.languages.mir.document import MirDocument
from irgitdiff.languages.mir.layout import MachineFunction, ModuleReader, functions_in, module_span
from irgitdiff.languages.mir.rows import cut_rows
from irgitdiff.languages.mir.syntax import END, OUTERMOST, global_name
from irgitdiff.languages.mir.tables import read_tables
from irgitdiff.languages.reading.reader import Reader
from irgitdiff.languages.reading.scopes import check_regions


class MirReader(Reader):
    def __init__(self, source: Source) -> None:
        super().__init__(source)
        if any(mark in source.text for mark in (UNIT, END, OUTERMOST)):
            raise UnreadableError("it has control characters")
        self._span = module_span(source.text)
        self._module = ModuleReader(source, self._span) if self._span.start else None
        self._functions = list(functions_in(source.text, self._span.stop))

    def meet(self, other: Source) -> None:
        if self._module:
            self._module.meet(other)

    def units(self, known: Collection[str] = ()) -> Collection[str]:
        return [*(self._module.units() if self._module else ()), *(one.text for one in self._functions)]

    def may_skip(self, unit: str) -> bool:
        if unit.startswith("define"):
            return bool(self._module and self._module.may_skip(unit))
        return "blockaddress" not in unit  # which names a block of another function

    def read(self, skipped: Collection[str]) -> Document:
        unread = [one for one in self._functions if one.text in skipped]
        module = None
        if self._module:
            # A machine function names the values of its IR function, so neither is skipped without the other.
            definitions = self._module.units_by_name()
            needed = {global_name(one.name) for one in self._functions if one.text not in skipped}
            spared = {name: unit for name, unit in definitions.items() if unit in skipped and name not in needed}
            unread = [one for one in unread if global_name(one.name) in spared]
            module = self._module.read(set(spared.values()))
        document = MirDocument(self.source, module)
        document.code = document.code.replace(self._edits(set(unread)))
        cut_rows(document, has_dumps=any(one.is_dump for one in self._functions))
        check_regions(document)
        read_tables(document)
        _place_functions(document, self._functions)
        bind(document, join(document))
        return document

    def _edits(self, unread: set[MachineFunction]) -> list[tuple[int, int, str]]:
        edits = [(self._span.start, self._span.stop, " ")] if self._module else []
        for function in self._functions:
            if function in unread:
                edits.append((function.start, function.end, UNIT))
            elif not function.is_dump:
                edits.append((function.end, function.end, f"\n{END}"))
        return edits


def _place_functions(document: Document, functions: Sequence[MachineFunction]) -> None:
    rows = list(document.rows_with({one for one in document.distinct_shapes if one.opens or one.kind == SKIPPED}))
    if len(rows) != len(functions) or any(document.parents[row] >= 0 for row in rows):
        raise UnreadableError("a function is inside another")
    times = Counter(function.name for function in functions)
    for row, function in zip(rows, functions, strict=True):
        if document.shapes[row].kind == SKIPPED:
            document.shapes[row] = Shape(function.text, "function", "", kind=SKIPPED)
        document.symbols[row] = Symbol(function.name, "function")
        document.symbols[row].keeps_place = times[function.name] > 1  # as in a log
    document.rows_changed()

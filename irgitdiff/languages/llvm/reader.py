"""Runs the stages of reading."""

from __future__ import annotations

import re
from collections.abc import Collection, Hashable, Iterable, Mapping
from functools import cached_property, partial

from irgitdiff.errors import UnreadableError
from irgitdiff.ir.document import SKIPPED, Document, Shape
from irgitdiff.ir.source import Source
from irgitdiff.ir.template import Template
from irgitdiff.languages.llvm.binding import bind
from irgitdiff.languages.llvm.debug_table import DebugTable
from irgitdiff.languages.llvm.document import LlvmDocument
from irgitdiff.languages.llvm.names import lift_names
from irgitdiff.languages.llvm.numbering import with_implied_labels, with_implied_names
from irgitdiff.languages.llvm.rows import RowCutter
from irgitdiff.languages.llvm.shapes import NAMED_METADATA, LlvmShape
from irgitdiff.languages.llvm.symbols import find_symbols, symbols_in_assembly
from irgitdiff.languages.llvm.syntax import NAME, STRING, UNIT, canonical_name, references
from irgitdiff.languages.llvm.templates import first_differ_in_a_name, function_templates
from irgitdiff.languages.llvm.trivia import Code
from irgitdiff.languages.reading.reader import Reader, Units, find_units, read_around
from irgitdiff.languages.reading.scopes import check_regions
from irgitdiff.support.bulk import concatenated, counter_for, find, holds, positions, slices_around
from irgitdiff.support.patterns import repeated

_DEFINE = "\ndefine "
_UP_TO_NAME = r'[^@;"\n]*+' + repeated(r'"[^"\n]*+"[^@;"\n]*+')
_UNIT_HEADER = rf"define (?!\s*private\b){_UP_TO_NAME}@(?!\d){NAME}[^;\n]*+(?<=\{{)\n"  # define void @f() {
_UNIT_NAME = '[^@"]*+' + repeated('"[^"]*+"[^@"]*+') + f"(@{NAME})"


class LlvmReader(Reader):
    def __init__(self, source: Source) -> None:
        super().__init__(source)
        self._units: Units = {}
        self._other_text: str | None = None

    def meet(self, other: Source) -> None:
        self._other_text = other.text

    def units(self, known: Collection[str] = ()) -> Collection[str]:
        """Functions as LLVM prints them."""
        text = self.source.text

        def next_start(cursor: int) -> int:
            return -1 if (index := find(text, _DEFINE, cursor)) == len(text) else index + len("\n")

        def end_of(start: int) -> int:
            return -1 if (index := find(text, "\n}", start)) == len(text) else index + len("\n}")

        if UNIT not in text:
            self._units = find_units(text, known, next_start, end_of)
        return self._units.values()

    def may_skip(self, unit: str) -> bool:
        """Its name must count. A comment may hide its end; a block's address and assembly name things outside it."""
        has_hazard = any(one in unit and (one != "asm" or '"' in unit) for one in self._hazards)
        return bool(self._unit_header.match(unit)) and not has_hazard

    def renumberable(self, units: Iterable[str]) -> Mapping[Hashable, str]:
        names = re.compile(_UNIT_NAME)
        return {(name[1], unit.count("\n")): unit for unit in units if (name := names.match(unit))}

    def may_be_renumbered(self, unit: str, other: str) -> bool:
        return first_differ_in_a_name(unit, other)

    def templates(self, unit: str) -> Iterable[Template]:
        return function_templates(unit)

    @cached_property
    def _hazards(self) -> list[str]:
        """Those that the file has at all. A second `define` is in a unit only if there are more than units."""
        text = self.source.text
        nested = [_DEFINE] if counter_for(text)(text, _DEFINE, 0, len(text)) > len(self._units) else []
        return nested + [one for one in ("/*", "blockaddress", "asm") if holds(text, one)]

    @cached_property
    def _unit_header(self) -> re.Pattern[str]:
        return re.compile(_UNIT_HEADER)

    def read(self, skipped: Collection[str]) -> Document:
        return read_around(self._units, skipped, partial(self._read, self._table))

    @cached_property
    def _table(self) -> DebugTable:
        """It follows the units, so their offsets hold in what it leaves."""
        last = max(self._units, default=0)
        return DebugTable(self.source.text, last + len(self._units.get(last, "")))

    def _read(self, table: DebugTable, units: Units) -> Document:
        whole = table.remainder.replace((start, start + len(text), UNIT) for start, text in units.items())
        code = Code(whole, self.source.text, table, units.values())
        named_in_assembly = symbols_in_assembly(whole.text)
        # Freeing the code costs a twentieth of the time, which is not worth it where most of the file was cut out.
        frees = len(self.source.text) / 2 < len(code.remainder.text) and code.remainder.text is not self.source.text
        skeleton, written_names = lift_names(code.remainder, frees=frees)
        statements, starts = RowCutter().cut(skeleton)
        skeleton.free_text()
        document = LlvmDocument(self.source, code, skeleton, self._other_text)
        distinct = set(statements)
        noise = [one for one in distinct if _is_file_name(one) or _is_all_debug(one, code)]
        document.noise = {
            "location": code.debug.locations,
            "source file name": [one.text for one in noise if _is_file_name(one)],
        }
        if rows := sorted(row for one in noise for row in positions(statements, one)):
            kept = slices_around(rows, len(statements))
            statements, starts = concatenated(statements, kept), concatenated(starts, kept)
        statements, document.starts = with_implied_labels(statements, starts, distinct)
        document.shapes = list(statements)
        unit_names = _place_units(document, units, [one for one in distinct if one.text == UNIT])
        check_regions(document)
        if any(document.parents[row] >= 0 for row in unit_names):
            raise UnreadableError("a function is inside another")
        document.names = with_implied_names(document, written_names)
        document.symbols = find_symbols(document, unit_names, _symbols_in_definitions(code) | named_in_assembly)
        bind(document)
        document.has_identities = document.may_have_identities()
        document.asides = code.comments
        return document


def _is_file_name(statement: LlvmShape) -> bool:
    return statement.name == "source_filename" and bool(re.fullmatch(rf"\w+\s*=\s*{STRING}", statement.text))


def _is_all_debug(statement: LlvmShape, code: Code) -> bool:
    """Whether a list of module flags has none but those of `-g`."""
    if statement.name != NAMED_METADATA or not re.fullmatch(
        r"!llvm\.module\.flags\s*=\s*!\{[!\d\s,]*\}", statement.text
    ):
        return False
    return all(name not in code.definitions and name in code.debug_nodes for name in references(statement.text))


def _place_units(document: Document, units: Units, marks: list[LlvmShape]) -> dict[int, str]:
    """Returns their names, by row."""
    if not units:
        return {}
    rows = sorted(row for mark in marks for row in positions(document.shapes, mark))
    if len(rows) != len(units):
        raise UnreadableError("a function is not where it seemed to be")
    names, name = {}, re.compile(_UNIT_NAME)
    for row, text in zip(rows, units.values(), strict=True):
        document.shapes[row] = Shape(text, "define", "", kind=SKIPPED)
        found = name.match(text)
        assert found is not None  # `may_skip` has seen it
        names[row] = found[1]
    return names


def _symbols_in_definitions(code: Code) -> set[str]:
    names: set[str] = set()
    for definition in code.definitions.values():
        if "@" in definition.text or "%" in definition.text:
            found = re.findall(rf"{STRING}|([%@]{NAME}|\bblockaddress\b)", definition.text)
            if "blockaddress" in found:
                raise UnreadableError("metadata holds a block's address", code.debug.remainder.locate(definition.start))
            names.update(map(canonical_name, filter(None, found)))
    return names

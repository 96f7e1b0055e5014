"""Runs the stages of reading, and takes out the rows that are not statements."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterator
from contextlib import suppress
from itertools import accumulate

from irgitdiff.bulk import find, holds
from irgitdiff.errors import UnreadableError
from irgitdiff.ir.document import DEFINES, SKIPPED, Document, Shape
from irgitdiff.ir.source import Source
from irgitdiff.ir.text import Text
from irgitdiff.languages.mlir.document import MlirDocument
from irgitdiff.languages.mlir.names import lift_names
from irgitdiff.languages.mlir.rows import RowCutter, full_name
from irgitdiff.languages.mlir.symbols import find_fixed_names, find_symbols
from irgitdiff.languages.mlir.syntax import RESOURCE_USE, SEPARATOR, UNIT
from irgitdiff.languages.mlir.top_level import arrange, parts_depend_on_each_other
from irgitdiff.languages.mlir.trivia import Code
from irgitdiff.languages.reading.reader import Reader, find_units
from irgitdiff.languages.reading.scopes import bind, check_regions

_FUNCTION_HEADER = r"([ \t]*)((?:\w+\.)?func) [^\n@]*@[^\n]*\{ *\n"


class MlirReader(Reader):
    def __init__(self, source: Source) -> None:
        super().__init__(source)
        self._code = Code(source.text)
        self._units: dict[int, str] = {}

    def units(self, known: Collection[str] = ()) -> Collection[str]:
        """Functions, told by their indentation. `read` checks that they were whole."""
        text, header_pattern = self._code.remainder.text, re.compile(_FUNCTION_HEADER)

        def next_start(cursor: int) -> int:
            while (keyword := find(text, "func ", cursor)) < len(text):
                line = text.rfind("\n", 0, keyword) + 1
                if line >= cursor and (header := header_pattern.match(text, line)):
                    return header.end(1)
                cursor = find(text, "\n", keyword)
            return -1

        def end_of(start: int) -> int:
            closing = "\n" + text[text.rfind("\n", 0, start) + 1 : start] + "}"
            end = text.find(closing, start)
            return end if end < 0 else end + len(closing)

        # A file's only function is what changed, as a rule.
        if SEPARATOR not in text and (first := next_start(0)) >= 0 and next_start(text.index("\n", first)) >= 0:
            self._units = find_units(text, known, next_start, end_of)
        return self._units.values()

    def may_skip(self, unit: str) -> bool:
        """Whether all lines but the labels are deeper than the closing brace, so that it is one statement."""
        last_line = unit.rindex("\n")
        return not re.compile(rf"\n[ \t]{{0,{len(unit) - last_line - 2}}}[^\s^]").search(unit, 0, last_line)

    def read(self, skipped: Collection[str]) -> Document:
        units = [unit for unit in self._units.items() if unit[1] in skipped]
        if units and not holds(self._code.remainder.text, "distinct"):  # identities would have to be read to be paired
            try:
                document = self._read(units)
            except UnreadableError:
                pass  # the indentation may have misled us
            else:
                if _units_stand_alone(document, len(units)):
                    return document
        document = self._read([])
        if SEPARATOR in self._code.remainder.text and parts_depend_on_each_other(document):
            with suppress(UnreadableError):  # so it is one file with a line drawn through it, if it reads as one
                return self._read([], is_split=False)
        return document

    def _read(self, units: list[tuple[int, str]], *, is_split: bool = True) -> Document:
        code = self._code
        skeleton, names = lift_names(code.remainder.replace((start, start + len(text), UNIT) for start, text in units))
        document = MlirDocument(self.source, skeleton)
        document.names = names
        document.shapes = RowCutter().cut(skeleton)
        skeleton.free_text()
        document.starts = list(accumulate([len(shape.text) for shape in document.shapes[:-1]], initial=0))
        document.definitions = dict(code.blobs)
        _place_units(document, [text for _, text in units])
        check_regions(document)
        arrange(document, code, is_split=is_split)
        bind(document)
        document.symbols = find_symbols(document)
        document.fixed_names = find_fixed_names(document)
        read = [shape.text for shape in document.distinct_shapes if shape.kind != SKIPPED]
        texts = "".join(read + document.alias_texts())
        document.has_identities = "distinct" in texts
        document.asides = code.comments
        document.noise = {"location": code.locations}
        if any(holds(code.remainder.text if units else texts, sign) for sign in ("dense_resource", "elided")):
            document.elided = sorted(_elided_constants(document, code.remainder))
        return document


def _place_units(document: Document, texts: list[str]) -> None:
    rows = list(document.rows_with({shape for shape in set(document.shapes) if shape.kind == SKIPPED} if texts else ()))
    for row, text in zip(rows, texts, strict=False):
        document.starts[row] += document.shapes[row].text.index(UNIT)
        document.shapes[row] = Shape(text, full_name(text[: text.index(" ")]), "", kind=SKIPPED)


def _units_stand_alone(document: Document, expected: int) -> bool:
    """Whether each skipped unit is a symbol that can see no value but its own."""
    rows = list(document.rows_with({shape for shape in document.distinct_shapes if shape.kind == SKIPPED}))
    if len(rows) != expected or not all(row in document.symbols and document.symbols[row].movable for row in rows):
        return False
    around = {-1} | {
        outer for parent in {document.parents[row] for row in rows} for outer in document.ancestors(parent)
    }
    defining = document.rows_with({shape for shape in document.distinct_shapes if DEFINES in shape.roles})
    return around.isdisjoint(map(document.parents.__getitem__, defining)) and not any(
        document.shapes[row].roles for row in around - {-1}
    )


def _elided_constants(document: Document, code: Text) -> Iterator[tuple[int, int]]:
    present = {definition.name for definition in document.definitions.values() if definition.noun == "resource"}
    for use in re.finditer(RESOURCE_USE, code.text):
        if use[1].strip('"') not in present:
            yield code.locate(use.start()), code.locate(use.end())
    for pattern in ('dense<"__elided__">', 'opaque<"elided_large_const"[^>\n]*>'):
        for use in re.finditer(pattern, code.text):
            yield code.locate(use.start()), code.locate(use.end())

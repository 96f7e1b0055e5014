"""Runs the stages of reading, and takes out the rows that are not statements."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterator, Sequence
from itertools import accumulate

from irgitdiff.errors import UnreadableError
from irgitdiff.ir.document import DEFINES, PARAMETER_OR_USE, SKIPPED, TEXT, Document, Shape
from irgitdiff.ir.limits import MAX_NESTING
from irgitdiff.ir.source import Source
from irgitdiff.ir.text import Text
from irgitdiff.languages.mlir.dialects import unshielded
from irgitdiff.languages.mlir.document import MlirDocument
from irgitdiff.languages.mlir.hardware import find_fixed_names
from irgitdiff.languages.mlir.names import lift_names
from irgitdiff.languages.mlir.rows import RowCutter, full_name
from irgitdiff.languages.mlir.symbols import find_symbols
from irgitdiff.languages.mlir.syntax import PROSE, RESOURCE_USE, SEPARATOR, UNIT
from irgitdiff.languages.mlir.top_level import arrange, parts_depend_on_each_other
from irgitdiff.languages.mlir.trivia import Code
from irgitdiff.languages.reading.prose import Span, line_shape, line_spans
from irgitdiff.languages.reading.reader import Reader, find_units, keep_only
from irgitdiff.languages.reading.scopes import bind, check_regions
from irgitdiff.support.bulk import find, holds

_FUNCTION_HEADER = r"([ \t]*)((?:\w+\.)?func) [^\n@]*@[^\n]*\{ *\n"
_BPF_TARGET = r'llvm\.target_triple"?\s*=\s*"bpf'
"""BPF has its maps and relocations in debug info alone."""


class MlirReader(Reader):
    def __init__(self, source: Source) -> None:
        super().__init__(source)
        self._other = source
        self._units: dict[int, str] = {}
        try:
            self._code: Code | None = Code(source.text)
        except UnreadableError:  # `read` says so, unless only one part is at fault
            self._code = None

    def meet(self, other: Source) -> None:
        self._other = other

    def units(self, known: Collection[str] = ()) -> Collection[str]:
        """Functions, told by their indentation. `read` checks that they were whole."""
        if not self._code or SEPARATOR in self._code.remainder.text:
            return ()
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
        if (first := next_start(0)) >= 0 and next_start(text.index("\n", first)) >= 0:
            self._units = find_units(text, known, next_start, end_of)
        return self._units.values()

    def may_skip(self, unit: str) -> bool:
        """Whether all lines but the labels are deeper than the closing brace, so that it is one statement."""
        last_line = unit.rindex("\n")
        return not re.compile(rf"\n[ \t]{{0,{len(unit) - last_line - 2}}}[^\s^]").search(unit, 0, last_line)

    def read(self, skipped: Collection[str]) -> Document:
        units = list(keep_only(self._units, skipped).items())
        code = self._code
        if code and units and not holds(code.remainder.text, "distinct"):  # identities must be read to be paired
            try:
                document = _read(self.source, code, units)
            except UnreadableError:
                pass  # the indentation may have misled us
            else:
                if _units_stand_alone(document, len(units)):
                    return document
        if code and SEPARATOR not in code.remainder.text:
            return _read_whole(self.source, code)
        return self._read_parts()

    def _read_parts(self) -> Document:
        from irgitdiff.languages.mlir.malformed import counterparts_of_malformed, malformed_parts

        counterparts = counterparts_of_malformed(self.source, self._other, _problem_of)
        try:
            document = _read_split(self.source, counterparts, None if counterparts else self._code)
        except (UnreadableError, RecursionError):
            if not (malformed := malformed_parts(self.source, _problem_of)):
                raise
            document = _read_split(self.source, {*counterparts, *malformed})
        else:
            malformed = malformed_parts(self.source, _problem_of, among=counterparts) if counterparts else {}
        document.malformed_parts += malformed.values()
        return document


def _read_split(source: Source, as_text: Collection[Span], code: Code | None = None) -> Document:
    """A fault that shows only when a row is parsed must show now, while it can still be kept to its part."""
    lines = [line for span in sorted(as_text) for line in line_spans(source.text, *span)]
    document = _read_whole(source, code or Code(source.text, lines), lines)
    for shape in document.distinct_shapes:
        if len(shape.text) > MAX_NESTING and sum(map(shape.text.count, "([{<=")) > MAX_NESTING:
            document.parts(shape)
    return document


def _problem_of(part: str) -> UnreadableError | None:
    try:
        _read_split(Source(part), ())
    except UnreadableError as problem:
        return problem
    except RecursionError:
        return UnreadableError("it nests too deeply")
    return None


def _read_whole(source: Source, code: Code, surely_text: Sequence[Span] = ()) -> Document:
    try:
        document = _read(source, code)
    except UnreadableError:
        if len(code.text_lines) == len(surely_text):
            raise
        code = Code(source.text, surely_text, has_prose=False)  # what looked like prose was a piece of an op
        document = _read(source, code)
    if SEPARATOR in code.remainder.text and parts_depend_on_each_other(document):
        try:  # so it is one file with a line drawn through it, if it reads as one
            return _read(source, code, is_split=False)
        except UnreadableError:
            pass
    return document


def _read(source: Source, code: Code, units: Sequence[tuple[int, str]] = (), *, is_split: bool = True) -> Document:
    skeleton, names = lift_names(code.remainder.replace((start, start + len(text), UNIT) for start, text in units))
    document = MlirDocument(source, skeleton)
    document.names = names
    document.shapes = RowCutter().cut(skeleton)
    if code.has_shields:
        document.shapes = unshielded(document.shapes)
    skeleton.free_text()
    document.starts = list(accumulate([len(shape.text) for shape in document.shapes[:-1]], initial=0))
    document.definitions = dict(code.blobs)
    _place_units(document, [text for _, text in units])
    check_regions(document)
    outer_texts = {document.shapes[row].text for row in document.structural_rows}
    document.debug_info_is_code = any(re.search(_BPF_TARGET, text) for text in outer_texts if "bpf" in text)
    arrange(document, code, is_split=is_split)
    if doubtful := {shape for shape in document.distinct_shapes if PARAMETER_OR_USE in shape.roles}:
        from irgitdiff.languages.mlir.fragments import free_the_operands_of_fragments

        free_the_operands_of_fragments(document, doubtful)
    bind(document)
    document.symbols = find_symbols(document)
    document.fixed_names = find_fixed_names(document)
    read = [shape.text for shape in document.distinct_shapes if shape.kind != SKIPPED]
    texts = "".join(read + document.alias_texts())
    document.has_identities = "distinct" in texts
    document.asides = code.comments
    document.noise = {"location": code.locations}
    document.located = code if code.locations else None
    if code.locations and (holds(texts, "#llvm.di_") or holds("".join(code.locations), "#llvm.di_")):
        from irgitdiff.languages.mlir.debug import find_located_debug_info

        document.located_debug_info = find_located_debug_info(document, code)
    if any(holds(code.remainder.text if units else texts, sign) for sign in ("dense_resource", "elided")):
        document.elided = sorted(_elided_constants(document, code.remainder))
    if code.text_lines:
        _place_text_lines(document, code.text_lines)
    return document


def _place_text_lines(document: Document, lines: Sequence[Span]) -> None:
    rows = list(document.rows_with({shape for shape in document.distinct_shapes if shape.kind == TEXT}))
    if len(rows) != len(lines):
        raise UnreadableError("a line that is not IR stands within an op")
    for row, (start, end) in zip(rows, lines, strict=True):
        indentation = document.shapes[row].text.partition(PROSE)[0]
        document.shapes[row] = line_shape(indentation + document.source.text[start:end])
    document.rows_changed()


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

"""Runs the stages of reading."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterable
from functools import cached_property
from itertools import compress

from irgitdiff.bulk import positions
from irgitdiff.errors import UnreadableError
from irgitdiff.ir.document import SKIPPED, Document, Shape
from irgitdiff.languages.llvm.binding import bind
from irgitdiff.languages.llvm.document import LlvmDocument
from irgitdiff.languages.llvm.names import lift_names
from irgitdiff.languages.llvm.numbering import with_implied_labels, with_implied_names
from irgitdiff.languages.llvm.rows import RowCutter
from irgitdiff.languages.llvm.shapes import NAMED_METADATA, Statement
from irgitdiff.languages.llvm.symbols import find_symbols, symbols_in_assembly
from irgitdiff.languages.llvm.syntax import NAME, STRING, UNIT, canonical_name, references
from irgitdiff.languages.llvm.trivia import METADATA, Code
from irgitdiff.languages.reading.cuts import Text
from irgitdiff.languages.reading.reader import Reader
from irgitdiff.languages.reading.scopes import check_regions

Units = list[tuple[int, str, str]]
"""Each with its offset, its text and its name."""

_UNIT_HEADER = rf'define (?!\s*private\b)[^@;"\n]*+(?:"[^"\n]*+"[^@;"\n]*+|(?!))*+(@(?!\d){NAME})[^;\n]*+(?<=\{{)\n'


class LlvmReader(Reader):
    @cached_property
    def _units(self) -> Units:
        """Functions as LLVM prints them, whose name counts and whose text is all that they depend on."""
        text, units = self.source.text, []
        if UNIT in text:
            return []
        header = re.compile(_UNIT_HEADER)
        starts = [found.start() + 1 for found in re.finditer("\ndefine ", text)]
        for start, following in zip(starts, [*starts[1:], len(text)], strict=False):
            end = text.find("}", start, following)  # one character is found much faster than two
            end = text.find("\n}", end - 1, following) if end >= 0 else end
            if end >= 0 and (found := header.match(text, start)):
                units.append((start, text[start : end + len("\n}")], found[1]))
        return units

    def units(self) -> Iterable[str]:
        return [text for _, text, _ in self._units]

    def may_skip(self, unit: str) -> bool:
        """A comment may hide a function's end; a block's address and assembly name things outside it."""
        # One character is found much faster than several.
        return not (("/" in unit and "/*" in unit) or ('"' in unit and "asm" in unit) or "blockaddress" in unit)

    def read(self, skipped: Collection[str]) -> Document:
        if units := [unit for unit in self._units if unit[1] in skipped] if skipped else []:
            try:
                return self._read(units)
            except UnreadableError:
                pass  # the layout may have misled us
        return self._read([])

    def _read(self, units: Units) -> Document:
        whole = Text(self.source.text).replace((start, start + len(text), UNIT) for start, text, _ in units)
        code = Code(whole, self.source.text)
        skeleton, written_names = lift_names(code.remainder)
        statements, starts = RowCutter().cut(skeleton)
        document = LlvmDocument(self.source, code, skeleton)
        distinct = set(statements)
        document.noise = {
            "location": code.debug.locations,
            "source file name": [one.text for one in distinct if _is_file_name(one)],
        }
        if noise := {one for one in distinct if _is_file_name(one) or _is_all_debug(one, code)}:
            is_kept = [statement not in noise for statement in statements]
            statements, starts = list(compress(statements, is_kept)), list(compress(starts, is_kept))
        statements, document.starts = with_implied_labels(statements, starts, distinct)
        document.shapes = list(statements)
        unit_names = _place_units(document, units, [one for one in distinct if one.text == UNIT])
        check_regions(document)
        if any(document.parents[row] >= 0 for row in unit_names):
            raise UnreadableError("a function is inside another")
        document.names = with_implied_names(document, written_names)
        document.symbols = find_symbols(
            document, unit_names, _symbols_in_definitions(code) | symbols_in_assembly(whole.text)
        )
        bind(document)
        document.has_identities = _has_identities(document)
        document.asides = [*code.comments, *code.debug.asides()]
        return document


def _has_identities(document: Document) -> bool:
    """Only the parts of a node show that it is in a cycle, but most files have a `distinct` one too."""
    definitions = document.definitions.values()
    return any(one.text.startswith("distinct") for one in definitions) or any(
        document.definition_parts(one).identities for one in definitions if one.noun == METADATA
    )


def _is_file_name(statement: Statement) -> bool:
    return statement.name == "source_filename" and bool(re.fullmatch(rf"\w+\s*=\s*{STRING}", statement.text))


def _is_all_debug(statement: Statement, code: Code) -> bool:
    """Whether a list of module flags has none but those of `-g`."""
    if statement.name != NAMED_METADATA or not re.fullmatch(
        r"!llvm\.module\.flags\s*=\s*!\{[!\d\s,]*\}", statement.text
    ):
        return False
    return all(name in code.debug_nodes for name in references(statement.text))


def _place_units(document: Document, units: Units, marks: list[Statement]) -> dict[int, str]:
    """Returns their names, by row."""
    rows = positions(document.shapes, marks[0]) if units and marks else []
    if len(rows) != len(units):
        raise UnreadableError("a function is not where it seemed to be")
    for row, (_, text, _) in zip(rows, units, strict=True):
        document.shapes[row] = Shape(text, "define", "", kind=SKIPPED)
    return {row: name for row, (_, _, name) in zip(rows, units, strict=True)}


def _symbols_in_definitions(code: Code) -> set[str]:
    names: set[str] = set()
    for definition in code.definitions.values():
        if "@" in definition.text or "%" in definition.text:
            found = re.findall(rf"{STRING}|([%@]{NAME}|\bblockaddress\b)", definition.text)
            if "blockaddress" in found:
                raise UnreadableError("metadata holds a block's address", code.debug.remainder.locate(definition.start))
            names.update(map(canonical_name, filter(None, found)))
    return names

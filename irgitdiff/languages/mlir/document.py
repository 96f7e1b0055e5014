"""An MLIR file's table of rows, with its aliases and resources."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Collection, Iterable, Sequence
from functools import cached_property

from irgitdiff.errors import UnreadableError
from irgitdiff.ir.document import OP, SKIPPED, TEXT, Aside, Document, Shape
from irgitdiff.ir.node import GROUP, Definition, Node, group
from irgitdiff.ir.source import Source
from irgitdiff.ir.text import Text
from irgitdiff.languages.mlir import effects
from irgitdiff.languages.mlir.cases import even_out_cases
from irgitdiff.languages.mlir.hardware import has_hardware
from irgitdiff.languages.mlir.parts import PartsParser
from irgitdiff.languages.mlir.syntax import BLOB, PART, RESOURCE_USE, split_part
from irgitdiff.languages.mlir.trivia import Code
from irgitdiff.languages.reading.prose import Span, parse_line

TYPE_CHECKING = False
if TYPE_CHECKING:
    from irgitdiff.ir.outline import Renamer
    from irgitdiff.languages.mlir.origins import Origins
    from irgitdiff.languages.mlir.private import Growth

LOCATION_ALIAS = "location alias"
_HOLDS_DATA = r"(?i:const|global|literal|variable)[^.]*(?:\.\w+)?$"
_DATA_ATTRIBUTES = ("value", "values", "initial_value", "initializer", "sparse_value", "value_float", "value_floats")

Placed = tuple[Node, Definition | int]
"""A node, with the alias that it is written in, or else the offset of its location in the source."""


class MlirDocument(Document):
    to_generic_syntax = "mlir-opt --mlir-print-op-generic"

    def __init__(self, source: Source, skeleton: Text) -> None:
        super().__init__(source, "mlir", skeleton)
        self._aliases_in_progress: set[Definition] = set()
        self.located: Code | None = None
        """The stage that cut out its locations, if it has any."""
        self.part_starts: list[int] = []
        """The source's offset of each `// -----`, if there are locations to be told apart by it."""
        self.debug_info_is_code = False
        self.located_debug_info: Sequence[tuple[Span, Sequence[Placed]]] = ()
        """Each trailing location that leads to debug info, with what it leads to."""
        self._growth: dict[int, Growth] = {}
        self._realigned: Collection[str] = ()
        """The data of the resources that the two files align differently."""

    def meet(self, after: Document) -> None:
        assert isinstance(after, MlirDocument)
        even_out_cases(self, after)
        ours, theirs = self._alignments(), after._alignments()
        self._realigned = after._realigned = {data for data in ours.keys() & theirs if ours[data] != theirs[data]}
        if self._private_rows or after._private_rows:
            from irgitdiff.languages.mlir.private import MlirPrivateSymbols
            from irgitdiff.languages.reading.private import bind_private_symbols

            bind_private_symbols(*(MlirPrivateSymbols(one, one._private_rows, one._growth) for one in (self, after)))

    @cached_property
    def _private_rows(self) -> set[int]:
        """Those that define a private symbol. Few small files have any, and the others import nothing for them."""
        texts = {row: self.shapes[row].text for row in self.symbols if self.shapes[row].kind != SKIPPED}
        if not (candidates := [row for row, text in texts.items() if "private" in text or "internal" in text]):
            return set()
        from irgitdiff.languages.mlir.private import is_private_definition

        return {row for row in candidates if is_private_definition(self, row)}

    def _alignments(self) -> dict[str, set[str]]:
        """By the data of a resource."""
        found: dict[str, set[str]] = {}
        for definition in self.definitions.values():
            if definition.noun == "resource":
                from irgitdiff.languages.mlir.literals import alignment_and_data

                alignment, data = alignment_and_data(split_part(definition.text)[0])
                found.setdefault(data, set()).add(alignment)
        return found

    def renamer(self) -> Renamer | None:
        from irgitdiff.languages.mlir.renaming import MlirRenamer

        return None if has_hardware(self) else MlirRenamer(self)

    def written_offsets(self, row: int, offsets: Sequence[int]) -> Sequence[int]:
        if row not in self._growth:
            return offsets
        return [offset + sum(more for end, more in self._growth[row] if end <= offset) for offset in offsets]

    def part_at(self, offset: int) -> str:
        """The suffix of the names that belong to the part at an offset of the source."""
        return f"{PART}{bisect_right(self.part_starts, offset)}" if self.part_starts else ""

    def definition_span(self, definition: Definition, node: Node) -> tuple[int, int]:
        if definition.noun == LOCATION_ALIAS:  # it was cut out before there was a skeleton
            return definition.start + node.start, definition.start + node.end
        return super().definition_span(definition, node)

    def parse(self, shape: Shape) -> Node:
        if shape.kind == SKIPPED:
            return Node(GROUP, shape.text, 0, 1)
        return parse_line(shape) if shape.kind == TEXT else self._parser(shape.text).parse_row(shape)

    def parse_attribute(self, text: str) -> Sequence[Node]:
        return self._parser(text).parse_attribute()

    def _parser(self, text: str) -> PartsParser:
        return PartsParser(
            text,
            self.definitions,
            self.alias_parts,
            debug_info_is_code=self.debug_info_is_code,
            realigned=self._realigned,
        )

    def joint_asides(self, after: Document, *, are_statements_equal: bool) -> tuple[Sequence[Aside], Sequence[Aside]]:
        assert isinstance(after, MlirDocument)
        if not self.located_debug_info and not after.located_debug_info:
            return (), ()
        from irgitdiff.languages.mlir.debug import debug_asides

        return debug_asides(self, after, are_statements_equal=are_statements_equal)

    def data_attributes(self, shape: Shape) -> Collection[str]:
        return _DATA_ATTRIBUTES if re.search(_HOLDS_DATA, shape.name) else ()

    def alias_texts(self) -> list[str]:
        return [definition.text for definition in self.definitions.values() if definition.noun == "alias"]

    def alias_parts(self, alias: Definition) -> Node:
        if alias.parts is None:
            if alias in self._aliases_in_progress:
                raise UnreadableError(f"alias {alias.name} refers to itself", self.locate(alias.start))
            self._aliases_in_progress.add(alias)
            nodes = self.parse_attribute(alias.text)
            # An op that was taken for the end of an unused alias would never be compared.
            if not _is_one_attribute(nodes):
                raise UnreadableError(f"alias {alias.name} is not one attribute or type", self.locate(alias.start))
            alias.parts = nodes[0] if len(nodes) == 1 else group(GROUP, nodes)
        return alias.parts

    def mentions(self, text: str) -> Iterable[str]:
        text, part = split_part(text)
        names = [name + part for sigil in "#!" if sigil in text for name in re.findall(sigil + r"[\w$.-]+", text)]
        if "dense_resource" in text:
            names += [key.strip('"') + part for key in re.findall(RESOURCE_USE, text)]
        if BLOB in text:
            names += re.findall(f"{BLOB}[^{BLOB}]*{BLOB}", text)
        return names

    def symbols_in_unit(self, text: str) -> Iterable[str]:
        from irgitdiff.languages.mlir.private import names_in

        return names_in(text)

    def definition_mentions(self, definition: Definition) -> Iterable[str]:
        return () if definition.is_blob else self.mentions(definition.text)

    def identities(self, shape: Shape) -> tuple[str, ...]:
        if "distinct" in shape.text or any(name in self.definitions for name in self.mentions(shape.text)):
            return self.parts(shape).identities
        return ()

    def is_free_of_effects(self, row: int) -> bool:
        return effects.is_free_of_effects(self, row)

    def is_private(self, row: int) -> bool:
        return super().is_private(row) or row in self._private_rows

    def callee(self, row: int) -> str:
        return effects.callee(self, row)

    def only_calls(self, row: int) -> bool:
        return self.shapes[row].name == "func.call"

    def is_loop(self, row: int) -> bool:
        return self.shapes[row].opens and effects.is_loop(self.shapes[row].name)

    def is_generic(self, shape: Shape) -> bool | None:
        is_op = shape.kind in (OP, SKIPPED) and not shape.closes and "." in shape.name and " " not in shape.name
        return f'"{shape.name}"(' in shape.text if is_op else None

    def origin(self, row: int) -> str:
        return self._origins.origin(row) if self.located else ""

    def parameter_name(self, slot: int) -> str:
        return self._origins.parameter_name(slot) if self.located else ""

    @cached_property
    def _origins(self) -> Origins:
        from irgitdiff.languages.mlir.origins import Origins

        assert self.located
        return Origins(self, self.located)

    def notes(self, row: int) -> Iterable[tuple[str, str]]:
        if self.shapes[row].name.startswith("tosa."):
            from irgitdiff.languages.mlir.tosa import unsupported_types

            if sentence := unsupported_types(self, row):
                yield "unsupported-types", sentence


def _is_one_attribute(nodes: Sequence[Node]) -> bool:
    keys = [node.key for node in nodes]
    if any(node.holes for node in nodes):
        return False
    if len(keys) == 2:
        return keys[0] in ("loc", "type")
    return (
        len(keys) == 1 or keys[1:-1] == [":"] or all(key[0] in "@:" for key in keys or ["?"])
    )  # `"a" : i32`, `@a::@b`

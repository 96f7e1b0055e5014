"""A TVMScript file's table of rows."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from functools import cached_property

from irgitdiff.ir.document import DEFINES, Document, Shape
from irgitdiff.ir.node import OPERAND, Node
from irgitdiff.ir.source import Source
from irgitdiff.ir.text import Text
from irgitdiff.languages.reading.private import bind_private_symbols
from irgitdiff.languages.tvmscript.private import TvmPrivateSymbols, member_of
from irgitdiff.languages.tvmscript.skeletons import FilledTemplate
from irgitdiff.languages.tvmscript.template import ParsedShape, UnparsedShape

TYPE_CHECKING = False
if TYPE_CHECKING:
    from irgitdiff.ir.outline import Renamer
    from irgitdiff.languages.tvmscript.tensors import Tensor

_DATAFLOW = ("R.dataflow", "relax.dataflow")
_NOT_ONLY_A_VALUE = r"match_cast|packed|py_func|builtin|\.(?:ccl|vm|memory)\.|\.(?:print|assert_op)\b|dropout"


class TvmScriptDocument(Document):
    def __init__(self, source: Source, code: Text, tensors: dict[str, Tensor]) -> None:
        super().__init__(source, "tvmscript", code)
        self.tensors = tensors
        self.statements: list[FilledTemplate | None] = []
        """For each row; None for the end of a block."""
        self.metadata_notes: dict[int, list[str]] = {}
        """By row, what its metadata references stand for."""
        self.private_functions: set[int] = set()
        self.table_text = ""
        self.has_python = False

    def meet(self, after: Document) -> None:
        assert isinstance(after, TvmScriptDocument)
        bind_private_symbols(*(TvmPrivateSymbols(one, one.private_functions, one.table_text) for one in (self, after)))

    def add_row(self, shape: Shape, start: int, statement: FilledTemplate | None) -> None:
        self.shapes.append(shape)
        self.starts.append(start)
        self.statements.append(statement)

    def parse(self, shape: Shape) -> Node:
        assert isinstance(shape, ParsedShape | UnparsedShape)
        return shape.parts

    def unparsed_key(self, shape: Shape) -> str:
        return shape.unparsed_key if isinstance(shape, UnparsedShape) else ""

    def renamer(self) -> Renamer | None:
        from irgitdiff.languages.tvmscript.renaming import TvmScriptRenamer

        return None if self.has_python else TvmScriptRenamer(self)

    def written_offsets(self, row: int, offsets: Sequence[int]) -> Sequence[int]:
        statement = self.statements[row]
        return statement.offsets(offsets) if statement else [0] * len(offsets)

    def is_free_of_effects(self, row: int) -> bool:
        """TVM allows no effects in a dataflow block, but takes the user's word for a packed or an in-place call."""
        shape, parent = self.shapes[row], self.parents[row]
        if parent < 0 or self.shapes[parent].name not in _DATAFLOW or shape.opens or DEFINES not in shape.roles:
            return False
        if self._overwrites_tensors or re.search(_NOT_ONLY_A_VALUE, shape.text):
            return False
        return not (self._has_casts and self.parts(shape).identities)  # a cast may be what gives a size its value

    @cached_property
    def _overwrites_tensors(self) -> bool:
        return any("inplace" in shape.text for shape in self.distinct_shapes)

    @cached_property
    def _has_casts(self) -> bool:
        return any("match_cast" in shape.text for shape in self.distinct_shapes)

    def callee(self, row: int) -> str:
        shape = self.shapes[row]
        if shape.name != "call" and not shape.name.rpartition(".")[2].startswith("call_tir"):
            return ""
        for node in self.parts(shape).walk():
            if member := member_of(node):
                name = member[1]
                return self.names[self.first_slots[row] + name.holes[0]] if name.holes else name.key
            if node.kind == OPERAND:
                break
        return ""

    def is_loop(self, row: int) -> bool:
        statement = self.statements[row]
        return bool(statement and statement.template.keyword in ("for", "while"))

    def notes(self, row: int) -> Iterable[tuple[str, str]]:
        return [("metadata", sentence) for sentence in self.metadata_notes.get(row, ())]

"""A TVMScript file's table of rows."""

from __future__ import annotations

from collections.abc import Iterable

from irgitdiff.ir.document import Document, Shape
from irgitdiff.ir.node import Node
from irgitdiff.ir.source import Source
from irgitdiff.ir.text import Text
from irgitdiff.languages.tvmscript.skeletons import Statement
from irgitdiff.languages.tvmscript.template import ParsedShape

TYPE_CHECKING = False
if TYPE_CHECKING:
    from irgitdiff.languages.tvmscript.tensors import Tensor


class TvmScriptDocument(Document):
    def __init__(self, source: Source, code: Text, tensors: dict[str, Tensor]) -> None:
        super().__init__(source, "tvmscript", code)
        self.tensors = tensors
        self.statements: list[Statement | None] = []
        """For each row; None for the end of a block."""
        self.metadata_notes: dict[int, list[str]] = {}
        """By row, what its metadata references stand for."""

    def add_row(self, shape: Shape, start: int, statement: Statement | None) -> None:
        self.shapes.append(shape)
        self.starts.append(start)
        self.statements.append(statement)

    def parse(self, shape: Shape) -> Node:
        assert isinstance(shape, ParsedShape)
        return shape.parts

    def written_offset(self, row: int, offset: int) -> int:
        statement = self.statements[row]
        return statement.offset(offset) if statement else 0

    def notes(self, row: int) -> Iterable[tuple[str, str]]:
        return [("metadata", sentence) for sentence in self.metadata_notes.get(row, ())]

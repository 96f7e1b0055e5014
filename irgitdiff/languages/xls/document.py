"""An XLS package's table of rows, and the nodes that have no effects. A node that is not listed has some."""

from __future__ import annotations

import re
from functools import cached_property

from irgitdiff.ir.document import SKIPPED, Shape
from irgitdiff.ir.node import GROUP, Node
from irgitdiff.languages.reading.statements import StatementDocument
from irgitdiff.languages.xls import origins
from irgitdiff.languages.xls.names import words_not_understood
from irgitdiff.languages.xls.syntax import NAME

TYPE_CHECKING = False
if TYPE_CHECKING:
    from irgitdiff.ir.outline import Renamer

# Left out: channels, state, registers, ports, assertions, traces, `gate`, and what makes tokens.
_FREE = """
    add and and_reduce array array_concat array_index array_slice array_update bit_slice bit_slice_update concat decode
    dynamic_bit_slice encode eq identity literal nand ne neg nor not one_hot one_hot_sel or or_reduce priority_sel
    reverse sdiv sel sge sgt shll shra shrl sign_ext sle slt smod smul smulp sub tuple tuple_index udiv uge ugt ule ult
    umod umul umulp xor xor_reduce zero_ext
"""
_FREE_ROWS = frozenset([*_FREE.split(), "fn", "ret"])
_CALLS = ("invoke", "map", "counted_for", "dynamic_counted_for")


class XlsDocument(StatementDocument):
    def parse(self, shape: Shape) -> Node:
        return Node(GROUP, shape.text, 0, 1) if shape.kind == SKIPPED else super().parse(shape)

    def is_free_of_effects(self, row: int) -> bool:
        return self.shapes[row].name in _FREE_ROWS

    def callee(self, row: int) -> str:
        found = self.only_calls(row) and re.search(rf"\b(?:to_apply|body)\s*=\s*({NAME})", self.shapes[row].text)
        return found[1] if found else ""

    def renamer(self) -> Renamer:
        from irgitdiff.languages.reading.renaming import HoleRenamer

        return HoleRenamer(self, "", self.words_not_understood.isdisjoint)

    @cached_property
    def words_not_understood(self) -> set[str]:
        """A node of such a name must keep it."""
        return {word for shape in self.distinct_shapes for word in words_not_understood(shape)}

    def origin(self, row: int) -> str:
        return origins.origin(self, self._file_names, row) if self._file_names else ""

    @cached_property
    def _file_names(self) -> dict[str, str]:
        return origins.file_names(self.noise["location"])

    def only_calls(self, row: int) -> bool:
        return self.shapes[row].name in _CALLS

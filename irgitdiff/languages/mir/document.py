"""A file's table of rows. Those of the embedded module come first, and its own document answers for them."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterable, Iterator, Sequence

from irgitdiff.ir.document import BLOCK, SKIPPED, USE, Aside, Document, Shape
from irgitdiff.ir.node import ATTRIBUTE, GROUP, HOLE, Definition, Node, reference
from irgitdiff.ir.source import Source
from irgitdiff.languages.llvm.document import LlvmDocument
from irgitdiff.languages.mir.parts import Instruction, LineParser, MirShape
from irgitdiff.languages.mir.syntax import GLOBAL_SIGIL, LOCATION, PLACE_COMMENT, global_name
from irgitdiff.languages.reading.statements import StatementDocument

# Only what is the same for all targets. Left out: divisions, which trap, and phis, which must come first.
_GENERIC = """
    ABS ADD AND ANYEXT ASHR BITCAST BITREVERSE BSWAP BUILD_VECTOR CONCAT_VECTORS CONSTANT CTLZ CTPOP CTTZ EXTRACT
    EXTRACT_VECTOR_ELT FABS FADD FCMP FCONSTANT FDIV FMA FMUL FNEG FPEXT FPTOSI FPTOUI FPTRUNC FRAME_INDEX FREEZE FSHL
    FSHR FSUB GLOBAL_VALUE ICMP IMPLICIT_DEF INSERT INSERT_VECTOR_ELT INTTOPTR LSHR MERGE_VALUES MUL OR PTRMASK PTRTOINT
    PTR_ADD ROTL ROTR SELECT SEXT SEXT_INREG SHL SHUFFLE_VECTOR SITOFP SMAX SMIN SMULH SUB TRUNC UITOFP UMAX UMIN UMULH
    UNMERGE_VALUES XOR ZEXT
"""
_COPIES = ("COPY", "IMPLICIT_DEF", "REG_SEQUENCE", "EXTRACT_SUBREG", "INSERT_SUBREG", "SUBREG_TO_REG")
_FREE = frozenset([*(f"G_{name}" for name in _GENERIC.split()), *_COPIES])
_STATE = r"\$(?!noreg\b)|::|%(?!subreg\.)|\{"  # a physical register, memory, or a bundle
_CALL = r"(?i)call|^t?BLX?(?:_pred)?$|^BL8|^JAL|^TCRETURN|TAIL|^BRASL"


class MirDocument(StatementDocument):
    def __init__(self, source: Source, module: Document | None) -> None:
        Document.__init__(self, source, "mir")
        assert module is None or isinstance(module, LlvmDocument)
        self.module = module
        self.module_rows = len(module.shapes) if module else 0
        self.shifts: dict[int, int] = {}
        """How far from their origin the rows of `registers:` are written, as their order is not the file's."""
        self._ir_rows = {symbol.name: row for row, symbol in module.symbols.items()} if module else {}
        self._ir_slots: dict[str, dict[str, int]] = {}

    def ir_slots(self, function: str) -> dict[str, int]:
        """Those that define an IR function's values and blocks, by the names that follow `%ir.` and `%ir-block.`."""
        if function not in self._ir_slots and (row := self._ir_rows.get(function)) is not None:
            slots = range(self.first_slots[row], self.first_slots[self.end_of(row)])
            local = (slot for slot in slots if self.roles[slot] != USE and self.names[slot][0] == "%")
            self._ir_slots[function] = {self.names[slot][1:]: slot for slot in local}
        return self._ir_slots.get(function, {})

    def parse(self, shape: Shape) -> Node:
        if isinstance(shape, MirShape):
            return LineParser(shape, self._metadata).parse()
        return self.module.parse(shape) if self.module else Node(GROUP, shape.text, 0, 1)

    def _metadata(self, token: Node) -> Node:
        if definition := self.definitions.get(token.key):
            token = reference(definition, self.definition_parts(definition), token.start, token.end)
        token.kind = ATTRIBUTE
        return token

    def written_offsets(self, row: int, offsets: Sequence[int]) -> Sequence[int]:
        if self.module and row < self.module_rows:
            return self.module.written_offsets(row, offsets)
        return [offset + shift for offset in offsets] if (shift := self.shifts.get(row)) else offsets

    def is_free_of_effects(self, row: int) -> bool:
        shape = self.shapes[row]
        if self.module and row < self.module_rows:
            return self.module.is_free_of_effects(row)
        return isinstance(shape, Instruction) and shape.name in _FREE and not re.search(_STATE, shape.text)

    def callee(self, row: int) -> str:
        shape = self.shapes[row]
        if self.module and row < self.module_rows:
            return self.module.callee(row)
        if not re.search(_CALL, shape.name) or (hole := shape.text.find(GLOBAL_SIGIL + HOLE)) < 0:
            return ""
        return self.names[self.first_slots[row] + shape.text.count(HOLE, 0, hole)]

    def branches(self, block: range) -> Iterable[int]:
        if block.start < self.module_rows:
            return super().branches(block)
        if self.shapes[block.start].kind != BLOCK:
            return [block.stop]  # properties and tables lead to the first label
        listed = [row for row in block[:3] if self.shapes[row].name == "successors"]
        instructions = (row for row in block if isinstance(self.shapes[row], Instruction))
        return listed or [row for row in instructions if self.shapes[row].name not in ("PHI", "G_PHI")]

    def origin(self, row: int) -> str:
        from irgitdiff.languages.reading.origins import origin_text

        if self.module and row < self.module_rows:
            return self.module.origin(row)
        line = self.source.text[slice(*self.source.line_span(self.source.line_of(self.row_start(row))))]
        if not (location := re.search(LOCATION, line)):
            return ""
        if self.module:
            return self.module.origin_of(location[1])
        place = re.compile(f"{PLACE_COMMENT}$").search(line.rstrip(), location.end())
        return origin_text(place["file"], int(place["line"]), "") if place else ""

    @property
    def first_respelled_slot(self) -> int:
        return self.first_slots[self.module_rows]

    def respellings(self, names: Sequence[str]) -> Iterator[tuple[int, int, str]]:
        from irgitdiff.languages.mir.respelling import respellings

        for row, closer in self.closers.items():
            if row >= self.module_rows:
                yield from respellings(
                    self, range(row, closer), self.ir_slots(global_name(self.symbols[row].name)), names
                )

    # Only a module has definitions and private symbols.

    def mentions(self, text: str) -> Iterable[str]:
        return self.module.mentions(text) if self.module else ()

    def symbols_in_unit(self, text: str) -> Iterable[str]:
        return self.module.symbols_in_unit(text) if self.module else ()

    def unused_definitions(self, names: Collection[str]) -> Sequence[Definition]:
        return self.module.unused_definitions(names) if self.module else ()

    def definition_parts(self, definition: Definition) -> Node:
        assert self.module
        return self.module.definition_parts(definition)

    def definition_span(self, definition: Definition, node: Node) -> tuple[int, int]:
        assert self.module
        return self.module.definition_span(definition, node)

    def identities(self, shape: Shape) -> tuple[str, ...]:
        return self.parts(shape).identities if shape.kind != SKIPPED and "!" in shape.text else ()

    def joint_asides(self, after: Document, *, are_statements_equal: bool) -> tuple[Sequence[Aside], Sequence[Aside]]:
        assert isinstance(after, MirDocument)
        if self.module and after.module:
            return self.module.joint_asides(after.module, are_statements_equal=are_statements_equal)
        return (), ()

    def parameter_name(self, slot: int) -> str:
        return self.module.parameter_name(slot) if self.module and slot < len(self.module.names) else ""

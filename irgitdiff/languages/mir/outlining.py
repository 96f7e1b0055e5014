"""A machine function as `llc` dumps it."""

from __future__ import annotations

from irgitdiff.ir.outline import Span, Unit, next_line
from irgitdiff.languages.llvm.outlining import LlvmOutline, symbol_for
from irgitdiff.languages.mir.syntax import DUMP_END, DUMP_START
from irgitdiff.languages.reading.sigils import SigilOutline

MACHINE_CODE = "machine code"


class MirOutline(SigilOutline):
    naming_noise = LlvmOutline.naming_noise  # a file may embed its module

    def units(self, section: Span) -> list[Unit]:
        text, end = self.text, section[1]
        start = text.find(f"\n{DUMP_START}", section[0] - 1, end) + 1
        if not start or (last := text.find(f"\n{DUMP_END}", start, end)) < 0:
            return []
        name = text[start + len(DUMP_START) : next_line(text, start)].rpartition(":")[0]
        return [Unit((start, next_line(text, last + 1)), MACHINE_CODE, symbol_for(name))]

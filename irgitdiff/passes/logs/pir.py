"""Paddle's logs: `PassManager.enable_ir_printing()`, and `FLAGS_print_ir=1`."""

from __future__ import annotations

from collections.abc import Iterator

from irgitdiff.ir.outline import MODULE
from irgitdiff.ir.source import Source
from irgitdiff.languages.pir.outlining import PirOutline
from irgitdiff.passes.dump import Dump, Piece
from irgitdiff.passes.logs.lines import sections
from irgitdiff.passes.logs.unread import check_whole

_BANNER = r"IR(?:Printing on (?P<op>\S+))? (?P<when>before|after) (?P<name>.+?)(?: pass(?=\s*\n)| = *(?=\{))"


def read(log: Source) -> Iterator[Dump]:
    outline = PirOutline(log.text, "pir")
    for banner, (start, end) in sections(log.text, _BANNER):
        is_program = banner["op"] in (None, "builtin.module")
        dump = Dump(log, banner.start(), banner["when"], banner["name"], scope=MODULE if is_program else banner["op"])
        section = banner.end(), end
        op = None if is_program else outline.op(section, banner["op"])
        units = [op] if op else outline.units(section)
        dump.pieces = [Piece(log, outline, unit) for unit in units]
        check_whole(dump, outline, units, (start, end))
        yield dump

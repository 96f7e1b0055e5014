"""Paddle's logs: `PassManager.enable_ir_printing()`, and `FLAGS_print_ir=1`."""

from __future__ import annotations

import re
from collections.abc import Iterator

from irgitdiff.ir.source import Source
from irgitdiff.passes.dump import MODULE, Dump, Piece
from irgitdiff.passes.logs.lines import next_line, sections
from irgitdiff.passes.logs.unread import give_up, has_balanced_braces

_BANNER = r"IR(?:Printing on (?P<op>\S+))? (?P<when>before|after) (?P<name>.+?)(?: pass(?=\s*\n)| = *(?=\{))"
_PROGRAM = re.compile(r"(?:^|(?<== ))\{", re.MULTILINE)
_OP = re.compile(r"^ *\(.*\n(?:[ }].*\n)*", re.MULTILINE)


def read(log: Source) -> Iterator[Dump]:
    text = log.text
    for banner, (start, end) in sections(text, _BANNER):
        is_program = banner["op"] in (None, "builtin.module")
        dump = Dump(log, banner.start(), banner["when"], banner["name"], scope=MODULE if is_program else banner["op"])
        if not is_program and (op := _OP.search(text, banner.end(), end)):
            dump.pieces = [Piece(log, op.span(), "pir", banner["op"])]
        elif (opener := _PROGRAM.search(text, banner.end(), end)) and (
            closer := text.find("\n}", opener.end(), end)
        ) > 0:
            dump.pieces = [Piece(log, (opener.start(), next_line(text, closer + 1)), "pir", whole=True)]
        if not dump.pieces or not has_balanced_braces(text, dump.pieces[0].span):
            give_up(dump, (start, end))
        yield dump

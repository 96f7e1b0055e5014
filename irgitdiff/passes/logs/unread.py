"""Says why a dump could not be read. Such a dump is never equal to anything."""

from __future__ import annotations

from collections.abc import Sequence

from irgitdiff.ir import forms
from irgitdiff.ir.outline import Outline, Span, Unit, next_line
from irgitdiff.ir.source import Source
from irgitdiff.passes.dump import CUT_SHORT, UNREADABLE, Dump

_LONGEST_QUOTE = 40


def check_whole(dump: Dump, outline: Outline, units: Sequence[Unit], section: Span) -> None:
    """Gives up on a dump unless the units are all the IR in the section under its banner."""
    stray = outline.break_in(units, section) if units else section[1]
    if stray is None:
        return
    text, event = dump.log.text, UNREADABLE
    if next_line(text, stray) < section[1]:
        line = text[stray : next_line(text, stray)].rstrip("\n")
        dump.problem = f"line {dump.log.line_of(stray)}, {line[:_LONGEST_QUOTE]!r}, breaks up its IR"
    elif section[1] == len(text):
        dump.problem, event = "it is cut short", CUT_SHORT
    else:
        dump.problem = "no whole IR follows its banner"
    dump.event, dump.pieces = dump.event or event, ()


def check_file(dump: Dump) -> None:
    """Gives up on a dump that is a whole file, if that cannot hold IR."""
    if not dump.log.text:
        dump.event, dump.problem, dump.pieces = CUT_SHORT, "the file is empty", ()
    elif dump.log.binary and form_of_binary(dump.log) == forms.UTF16:
        dump.event, dump.problem, dump.pieces = UNREADABLE, f"it is {forms.UTF16}", ()


def form_of_binary(file: Source) -> str:
    head = file.text[: forms.ENOUGH_BYTES].encode("utf-8", "surrogateescape")
    lacks_mark = any(all(head[parity::2]) and not any(head[1 - parity :: 2]) for parity in (0, 1))
    return forms.form_of(head) or (forms.UTF16 if lacks_mark else "binary data (of compressed logs, only gzip is read)")

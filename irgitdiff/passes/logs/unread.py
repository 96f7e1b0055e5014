"""Says why a dump could not be read. Such a dump is never equal to anything."""

from __future__ import annotations

import re
from itertools import takewhile

from irgitdiff.passes.dump import CUT_SHORT, UNREADABLE, Dump
from irgitdiff.passes.excerpt import Span
from irgitdiff.passes.logs.lines import line_start, next_line

_BANNERS_OWN_START = r"(?:// (?:-----//|\*\*\*)|[;#] )\Z"
_STRING_OR_COMMENT = r'"(?:[^"\\\n]++|\\.|(?!))*+"|//.*'
_LONGEST_QUOTE = 40


def give_up(dump: Dump, section: Span, stray: int | None = None) -> None:
    """`section` is all that stands under its banner, and `stray` the offset of a line there that breaks up its IR."""
    text, event = dump.log.text, UNREADABLE
    first = re.compile(r"(?m)^.*\S.*").search(text, *section)
    if first and first[0].endswith("\r"):
        dump.problem = "its lines end in a stray carriage return"
    elif first and (prefix := _prefix(text[line_start(text, dump.offset) : dump.offset], first[0])):
        what = "are indented" if prefix.isspace() else f"have a prefix, such as {prefix[:_LONGEST_QUOTE]!r}"
        dump.problem = f"its lines {what}"
    elif stray is not None and next_line(text, stray) < section[1]:
        line = text[stray : next_line(text, stray)].rstrip("\n")
        dump.problem = f"line {dump.log.line_of(stray)}, {line[:_LONGEST_QUOTE]!r}, breaks up its IR"
    elif section[1] == len(text):
        dump.problem, event = "it is cut short", CUT_SHORT
    else:
        dump.problem = "no whole IR follows its banner"
    dump.event, dump.pieces = dump.event or event, ()


def _prefix(before_banner: str, line: str) -> str:
    """What a line has in common with the start of the banner's, but for the digits of a time."""
    lead = re.sub(_BANNERS_OWN_START, "", before_banner)
    ours, theirs = (re.sub(r"\d", "0", one[: len(lead)]) for one in (lead, line))
    return line[: len(list(takewhile(bool, map(str.__eq__, ours, theirs))))]


def has_balanced_braces(text: str, span: Span) -> bool:
    """An op's end is found by its layout, and this confirms that it was not found too soon."""
    if text.count("{", *span) == text.count("}", *span):
        return True
    bare = re.sub(_STRING_OR_COMMENT, "", text[span[0] : span[1]])
    return bare.count("{") == bare.count("}")

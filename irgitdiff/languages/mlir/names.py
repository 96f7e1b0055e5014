"""Lifts the names of values and blocks out of the text, and leaves a hole for each."""

from __future__ import annotations

import re

from irgitdiff.errors import UnreadableError
from irgitdiff.ir.node import HOLE
from irgitdiff.languages.mlir.syntax import NAME, STRING
from irgitdiff.languages.reading.cuts import Lifter, Split, Text, cut_by_lines

_VALUE = rf"%{NAME}(?:#\d+|:\d+(?=[ \t]*[,=\n]))?"
# A label's `^` stays in the text, so that a shape tells labels from values.
_NAMES = Lifter(
    rf"(?:{_VALUE}|(?<=\^){NAME})", stops='"%^', opaque=STRING + "?", lead=r"\^?", start=r"[%^][A-Za-z0-9_$.-]"
)
_NO_STRING_HAS_A_PERCENT = r'(?:[^"]++|"[^"%\\\n]*+"|(?!))*+'
_MOST_DIGITS = 5


def lift_names(code: Text) -> tuple[Text, list[str]]:
    """`%r:2` defines `%r` and `%r#1`, and `%r#0` is `%r`."""
    skeleton, names = cut_by_lines(code, _split)
    written = "".join(names)
    if ":" not in written and "#" not in written:
        return skeleton, names

    def unpack(pack: re.Match[str]) -> str:
        if not (count := _result_count(pack[0])):
            raise UnreadableError(f"an op has {pack[2][:12]} results", code.locate(code.text.find(pack[0])))
        return "\n".join([pack[1], *(f"{pack[1]}#{number}" for number in range(1, count))])

    listed = re.sub(r"(%[^\n:]*+):(\d+)", unpack, "\n".join(names) + "\n")
    return skeleton, re.sub(r"#0+", "#", listed).replace("#\n", "\n").split()


def _split(text: str) -> Split:
    if "^" in text or ('"' in text and not re.fullmatch(_NO_STRING_HAS_A_PERCENT, text)):
        kept, names = _NAMES.split(text)
    else:  # with nothing to step over, the regex engine can jump from sigil to sigil
        parts = re.split(f"({_VALUE})", text)
        kept, names = parts[::2], parts[1::2]
    if ":" not in "".join(names):
        return kept, names, HOLE
    return kept, names, [HOLE * (_result_count(name) or 1) if ":" in name else HOLE for name in names]


def _result_count(pack: str) -> int:
    """0 if no op can have that many."""
    digits = pack.partition(":")[2]
    return int(digits) if len(digits) <= _MOST_DIGITS else 0

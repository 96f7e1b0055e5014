"""Lifts the names of values and blocks out of the text, and leaves a hole for each."""

from __future__ import annotations

import re

from irgitdiff.errors import UnreadableError
from irgitdiff.ir.node import HOLE
from irgitdiff.ir.text import Text
from irgitdiff.languages.mlir.syntax import NAME, STRING
from irgitdiff.languages.reading.batches import Split, lift_in_batches
from irgitdiff.languages.reading.lifters import Lifter, may_be_quoted

_VALUE = rf"%{NAME}(?:#\d+|:\d+(?=[ \t]*[,=\n])|)"
_VALUES = re.compile(f"({_VALUE})")
# A label's `^` stays in the text, so that a shape tells labels from values.
_NAMES = Lifter(
    rf"(?:{_VALUE}|(?<=\^){NAME})", stops='"%^', opaque=STRING + "?", lead=r"\^?", start=r"[%^][A-Za-z0-9_$.-]"
)
_MOST_DIGITS = 5  # of the count in `%0:3`, so that a stray number cannot ask for millions of results
_LONG_LINE = 1 << 14  # characters searched for a line's end, before a batch ends within the line


def lift_names(code: Text) -> tuple[Text, list[str]]:
    """`%r:2` defines `%r` and `%r#1`, and `%r#0` is `%r`."""

    def unpack(pack: re.Match[str]) -> str:
        if not (count := _result_count(pack[0])):
            raise UnreadableError(f"an op has {pack[2][:12]} results", code.locate(code.text.find(pack[0])))
        return "\n".join([pack[1], *(f"{pack[1]}#{number}" for number in range(1, count))])

    def split(text: str) -> Split:
        kept, pieces = _kept_and_pieces(text)
        written = "".join(pieces)
        if ":" not in written and "#" not in written:
            return kept, pieces, HOLE, pieces
        marks = [HOLE * (_result_count(piece) or 1) if ":" in piece else HOLE for piece in pieces]
        listed = re.sub(r"(%[^\n:]*+):(\d+)", unpack, "\n".join(pieces) + "\n")
        return kept, pieces, marks, re.sub(r"#0+", "#", listed).replace("#\n", "\n").split()

    return lift_in_batches(code, split, _end_of_batch)


def _kept_and_pieces(text: str) -> tuple[list[str], list[str]]:
    if may_be_quoted(text, "%^"):
        return _NAMES.split(text)
    # With nothing to step over, the regex engine can jump from sigil to sigil.
    *labelled, rest = re.split(rf"\^({NAME})", text) if "^" in text else [text]
    parts = []
    for stretch, label in zip(labelled[::2], labelled[1::2], strict=True):
        parts += _VALUES.split(stretch + "^")
        parts.append(label)
    parts += _VALUES.split(rest)
    return parts[::2], parts[1::2]


def _end_of_batch(text: str, start: int, earliest: int) -> int:
    """A line's end, or within a very long line a space before a value."""
    if end := text.find("\n", earliest, earliest + _LONG_LINE) + 1:
        return end
    end = text.find(" %", earliest, earliest + _LONG_LINE)
    return end if end >= 0 and not may_be_quoted(text[start:end]) else text.find("\n", earliest) + 1 or len(text)


def _result_count(pack: str) -> int:
    """0 if no op can have that many."""
    digits = pack.partition(":")[2]
    return int(digits) if len(digits) <= _MOST_DIGITS else 0

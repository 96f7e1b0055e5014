"""The second stage: lifts out every `%name`, `@name` and label, and leaves holes."""

from __future__ import annotations

import re

from irgitdiff.ir.node import HOLE
from irgitdiff.ir.text import Text
from irgitdiff.languages.llvm.syntax import INSTRUCTIONS, NAME, PLAIN_NAME, STRING, TAIL_MARKERS, canonical_name, one_of
from irgitdiff.languages.reading.batches import Split, lift_in_batches

GLOBAL_HOLE = "@" + HOLE
LABEL_HOLE = HOLE + ":"

# `memory(argmem: read)` has a colon too. A label's is followed by an instruction.
_LABEL_COLON = rf":(?=\s*+(?:%|{one_of(INSTRUCTIONS | TAIL_MARKERS)}))"
# Each alternative starts with a literal, so that the regex engine can jump from one to the next.
_PIECE = re.compile(rf"(%{PLAIN_NAME}|%{STRING}|@{NAME}|{STRING}(?:{_LABEL_COLON})?|{_LABEL_COLON}(?<=[\w$.-]:))")
_NO_LOCAL = re.compile("[^%]")
_LABEL_CHARACTERS = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_$.-"


def lift_names(code: Text, *, frees: bool) -> tuple[Text, list[str]]:
    """A label is listed as its uses spell it, with a `%`."""
    return lift_in_batches(code, _split, _end_of_batch, frees=frees)


def _end_of_batch(text: str, _start: int, earliest: int) -> int:
    line_end = re.compile(r"\n(?<=[^\s:]\n)").search(text, earliest)  # a label looks at what follows it
    return line_end.end() if line_end else len(text)


def _split(text: str) -> Split:
    parts = _PIECE.split(text)
    kept, pieces = parts[::2], parts[1::2]
    names, strings = pieces.copy(), []
    for found in _NO_LOCAL.finditer("".join([piece[0] for piece in pieces])):
        piece = pieces[index := found.start()]
        if piece[0] == "@":
            kept[index] += "@"
            pieces[index] = piece[1:]
        elif piece[-1] == '"':  # a string, which was matched only to be stepped over
            kept[index] += piece
            pieces[index] = names[index] = ""
            strings.append(index)
        else:
            label = piece[:-1]
            if not label:  # only the colon was looked for, as stopping at every word would be slow
                earlier = kept[index]
                kept[index] = earlier.rstrip(_LABEL_CHARACTERS)
                label = earlier[len(kept[index]) :]
            pieces[index], names[index], kept[index + 1] = label, "%" + label, ":" + kept[index + 1]
    if '"' not in text:
        return kept, pieces, HOLE, names
    marks = [HOLE] * len(pieces)
    for index in strings:
        marks[index] = ""
    return kept, pieces, marks, [canonical_name(name) if '"' in name else name for name in names if name]

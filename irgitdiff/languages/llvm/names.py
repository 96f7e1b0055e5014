"""The second stage: lifts out every `%name`, `@name` and label, and leaves holes."""

from __future__ import annotations

import re
from operator import itemgetter

from irgitdiff.ir.node import HOLE
from irgitdiff.languages.llvm.syntax import INSTRUCTIONS, NAME, STRING, TAIL_MARKERS, canonical_name, one_of
from irgitdiff.languages.reading.cuts import Split, Text, cut_by_lines

GLOBAL_HOLE = "@" + HOLE
LABEL_HOLE = HOLE + ":"

# `memory(argmem: read)` has a colon too. A label's is followed by an instruction.
_LABEL_COLON = rf":(?=\s*+(?:%|{one_of(INSTRUCTIONS | TAIL_MARKERS)}))"
_PIECE = re.compile(rf"([%@]{NAME}|{STRING}(?:{_LABEL_COLON})?|{_LABEL_COLON}(?<=[\w$.-]:))")
_NO_STRING_SPANS_LINES = r'(?:[^"]++|"[^"\n]*+"|(?!))*+'
_LABEL_CHARACTERS = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_$.-"


def lift_names(code: Text) -> tuple[Text, list[str]]:
    """A label is listed as its uses spell it, with a `%`."""
    # A string may span lines, and a batch must not end within one.
    is_batched = re.fullmatch(_NO_STRING_SPANS_LINES, code.text)
    skeleton, names = cut_by_lines(code, _split, "\n}\n" if is_batched else HOLE)
    for index in _not_local(names):
        piece = names[index]
        if piece[-1] == ":":
            names[index] = "%" + piece[:-1]
        elif piece[0] == '"':
            names[index] = ""
    names = list(filter(None, names))
    if '"' in "".join(names):
        canonical = {name: canonical_name(name) for name in set(names) if '"' in name}
        names = list(map(canonical.get, names, names))
    return skeleton, names


def _split(text: str) -> Split:
    parts = _PIECE.split(text)
    kept, pieces = parts[::2], parts[1::2]
    marks = [HOLE] * len(pieces)
    for index in _not_local(pieces):
        piece = pieces[index]
        if piece[0] == "@":
            marks[index] = GLOBAL_HOLE
        elif piece[-1] == '"':  # a string, which was matched only to be stepped over
            marks[index] = piece
        else:
            marks[index] = LABEL_HOLE
            if piece == ":":  # only the colon was looked for, as stopping at every word would be slow
                earlier = kept[index]
                kept[index] = earlier.rstrip(_LABEL_CHARACTERS)
                pieces[index] = earlier[len(kept[index]) :] + piece
    return kept, pieces, marks


def _not_local(pieces: list[str]) -> list[int]:
    return [found.start() for found in re.finditer("[^%]", "".join(map(itemgetter(0), pieces)))]

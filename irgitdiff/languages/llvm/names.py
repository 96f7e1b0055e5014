"""The second stage: lifts out every `%name`, `@name` and label, and leaves holes."""

from __future__ import annotations

import re
from itertools import compress, count, repeat
from operator import itemgetter, not_
from string import ascii_letters, digits

from irgitdiff.ir.node import HOLE
from irgitdiff.languages.llvm.syntax import INSTRUCTIONS, NAME, STRING, TAIL_MARKERS, canonical_name, one_of
from irgitdiff.languages.reading.cuts import Cut, Text

GLOBAL_HOLE = "@" + HOLE
LABEL_HOLE = HOLE + ":"

# `memory(argmem: read)` has a colon too. A label's is followed by an instruction.
_LABEL_COLON = rf":(?=\s*+(?:%|{one_of(INSTRUCTIONS | TAIL_MARKERS)}))"
_PIECE = re.compile(rf"([%@]{NAME}|{STRING}(?:{_LABEL_COLON})?|{_LABEL_COLON}(?<=[\w$.-]:))")
_MARKS = {"%": HOLE, "@": GLOBAL_HOLE}
_LABEL_CHARACTERS = ascii_letters + digits + "_$.-"


def lift_names(code: Text) -> tuple[Text, list[str]]:
    """A label is listed as its uses spell it, with a `%`."""
    parts = _PIECE.split(code.text)
    kept, names = parts[::2], parts[1::2]
    marks = list(map(_MARKS.get, map(itemgetter(0), names), repeat("")))
    lengths = list(map(len, names))
    for index in compress(count(), map(not_, marks)):
        if names[index][-1] == '"':  # a string, which was matched only to be stepped over
            marks[index], names[index] = names[index], ""
            continue
        label = names[index][:-1]
        if not label:  # only the colon was looked for, as stopping at every word would be slow
            earlier = kept[index]
            kept[index] = earlier.rstrip(_LABEL_CHARACTERS)
            label = earlier[len(kept[index]) :]
        names[index], lengths[index], marks[index] = "%" + label, len(label), HOLE
        kept[index + 1] = ":" + kept[index + 1]
    names = list(filter(None, names))
    if '"' in "".join(names):
        canonical = {name: canonical_name(name) for name in set(names) if '"' in name}
        names = list(map(canonical.get, names, names))
    return Cut(code, kept, lengths, marks), names

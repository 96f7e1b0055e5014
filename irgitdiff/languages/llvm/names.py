"""The second stage: lifts out every `%name`, `@name` and label, and leaves holes."""

from __future__ import annotations

from itertools import compress, count
from operator import itemgetter, not_
from string import ascii_letters, digits

from irgitdiff.ir.node import HOLE
from irgitdiff.languages.llvm.syntax import INSTRUCTIONS, NAME, STRING, TAIL_MARKERS, canonical_name, one_of
from irgitdiff.languages.reading.cuts import Cut, Lifter, Text

GLOBAL_HOLE = "@" + HOLE
LABEL_HOLE = HOLE + ":"

# `memory(argmem: read)` has a colon too. A label's is followed by an instruction.
_LABEL_COLON = rf":(?=\s*+(?:%|{one_of(INSTRUCTIONS | TAIL_MARKERS)}))"
_NAMES = Lifter(
    rf"[%@]{NAME}|(?:{STRING}|(?<=[\w$.-])){_LABEL_COLON}",
    stops='"%@:',
    opaque=rf"{STRING}(?!:)",
)
_MARKS = {"%": HOLE, "@": GLOBAL_HOLE, ":": "", '"': ""}
_LABEL_CHARACTERS = ascii_letters + digits + "_$.-"


def lift_names(code: Text) -> tuple[Text, list[str]]:
    """A label is listed as its uses spell it, with a `%`."""
    kept, names = _NAMES.split(code.text)
    marks = list(map(_MARKS.__getitem__, map(itemgetter(0), names)))
    lengths = list(map(len, names))
    for index in compress(count(), map(not_, marks)):
        label = names[index][:-1]
        if not label:  # only the colon was looked for, as stopping at every word would be slow
            earlier = kept[index]
            kept[index] = earlier.rstrip(_LABEL_CHARACTERS)
            label = earlier[len(kept[index]) :]
        names[index], lengths[index], marks[index] = "%" + label, len(label), HOLE
        kept[index + 1] = ":" + kept[index + 1]
    if '"' in "".join(names):
        canonical = {name: canonical_name(name) for name in set(names) if '"' in name}
        names = list(map(canonical.get, names, names))
    return Cut(code, kept, lengths, marks), names

"""Gives values new names in bulk, in a language whose reader lifts the names last, and adds no slot."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from itertools import accumulate, compress, count
from operator import add, sub

from irgitdiff.ir.node import HOLE
from irgitdiff.ir.outline import Edit, Renamer
from irgitdiff.ir.text import interleaved
from irgitdiff.languages.reading.statements import StatementDocument

_NAMES_AT_ONCE = 4000  # bounds the memory of the pieces


class HoleRenamer(Renamer):
    """Only names that are all plain are written: those that the reader is sure to take as it took the old."""

    def __init__(self, document: StatementDocument, sigil: str, are_plain: Callable[[Sequence[str]], bool]) -> None:
        self._document, self._sigil, self._are_plain = document, sigil, are_plain

    def renamed(self, names: Sequence[str], in_noise: Iterable[Edit]) -> str | None:
        document, text = self._document, self._document.source.text
        if not self._are_plain(names):
            return None
        spellings = document.names + document.free_names
        for slot in compress(count(), names):
            spellings[slot] = self._sigil + names[slot]
        lengths = list(map(len, document.names))
        offsets = list(map(sub, accumulate(map(add, map(len, document.code.text.split(HOLE)), lengths)), lengths))
        batches, done = [], 0
        for first in range(0, len(offsets), _NAMES_AT_ONCE):
            slots = slice(first, first + _NAMES_AT_ONCE)
            starts = document.previous_code.locate_all(offsets[slots])
            *ends, last = done, *map(add, starts, lengths[slots])
            kept = [text[end:start] for end, start in zip(ends, starts, strict=True)]
            batches.append(interleaved([*kept, ""], [spellings[target] for target in document.targets[slots]]))
            done = last
        return "".join([*batches, text[done:]])

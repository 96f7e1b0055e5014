"""Gives values new names in bulk, in a language whose reader lifts the names last, and adds no slot."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from itertools import accumulate
from operator import add, sub

from irgitdiff.ir.node import HOLE
from irgitdiff.ir.outline import Edit, Renamer
from irgitdiff.ir.text import interleaved
from irgitdiff.languages.reading.statements import StatementDocument

_CHARACTERS_AT_ONCE = 1 << 16  # bounds the memory of the pieces


class HoleRenamer(Renamer):
    """Only names that are all plain are written: those that the reader is sure to take as it took the old."""

    def __init__(self, document: StatementDocument, sigil: str, are_plain: Callable[[Sequence[str]], bool]) -> None:
        self._document, self._sigil, self._are_plain = document, sigil, are_plain

    def renamed(self, names: Sequence[str], in_noise: Iterable[Edit]) -> list[str] | None:
        document, text = self._document, self._document.source.text
        if not self._are_plain(names):
            return None
        code, sigil, old = document.code.text, self._sigil, document.names + document.free_names
        batches, done, slot, offset = [], 0, 0, 0
        for first in range(0, len(code), _CHARACTERS_AT_ONCE):
            *between, rest = map(len, code[first : first + _CHARACTERS_AT_ONCE].split(HOLE))
            slots = slice(slot, slot := slot + len(between))
            lengths = list(map(len, document.names[slots]))
            offsets = list(accumulate(map(add, between, lengths), initial=offset))
            starts = document.previous_code.locate_all(list(map(sub, offsets[1:], lengths)))
            offset = offsets[-1] + rest
            *ends, done = done, *map(add, starts, lengths)
            kept = [text[end:start] for end, start in zip(ends, starts, strict=True)]
            new = [sigil + name if (name := names[one]) else old[one] for one in document.targets[slots]]
            batches.append(interleaved([*kept, ""], new))
        return [*batches, text[done:]]

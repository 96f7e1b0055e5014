"""Gives values and blocks new names in bulk, if the text has them one for one with the slots."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import compress, count, islice
from operator import itemgetter

from irgitdiff.ir.document import Document
from irgitdiff.ir.outline import Edit, Renamer
from irgitdiff.ir.text import Text
from irgitdiff.languages.mlir.syntax import NAME, STRING

# Strings and comments are matched only to be stepped over.
_PIECE = rf"(%{NAME}|\^{NAME}|{STRING}|//.*)"
_BATCH = 1 << 15  # characters that are split at one time, which bounds the memory
_PIECES_OF_A_LINE = 2000


class MlirRenamer(Renamer):
    def __init__(self, document: Document) -> None:
        self._document = document

    def renamed(self, names: Sequence[str], in_noise: Iterable[Edit]) -> list[str] | None:
        old, targets = self._written_slots()
        new = map(names.__getitem__, targets)
        pattern, batches = re.compile(_PIECE), []
        for batch in _in_batches(Text(self._document.source.text).replace(in_noise).text, pattern):
            parts = pattern.split(batch)
            found, places = parts[1::2], None
            if '"' in batch or "//" in batch:
                places = list(compress(count(1, 2), map("%^".__contains__, map(itemgetter(0), found))))
                found = list(map(parts.__getitem__, places))
            if found != list(islice(old, len(found))):
                return None
            spellings = [one[0] + name if name else one for one, name in zip(found, new, strict=False)]
            if places is None:
                parts[1::2] = spellings
            else:
                for place, spelling in zip(places, spellings, strict=True):
                    parts[place] = spelling
            batches.append("".join(parts))
        return None if next(old, None) else batches

    def _written_slots(self) -> tuple[Iterator[str], Iterable[int]]:
        """The spelling and the target of each."""
        names, targets = self._document.names, self._document.targets
        unusual = {name for name in set(names) if name[0] != "%" or "#" in name}
        spelling = {name: name.partition("#")[0] if name[0] == "%" else f"^{name}" for name in unusual}
        old = map(spelling.get, names, names)
        if further := {name for name in unusual if "#" in name}:  # `%r:2` also defines `%r#1`
            is_written = bytearray([True]) * len(names)
            for slot in compress(count(), map(further.__contains__, names)):
                is_written[slot] = targets[slot] != slot
            return compress(old, is_written), compress(targets, is_written)
        return old, targets


def _in_batches(text: str, pattern: re.Pattern[str]) -> Iterator[str]:
    """They end with a line, or in a very long one before a piece."""
    end = 0
    while (start := end) < len(text):
        if not (end := text.find("\n", start + _BATCH, start + 2 * _BATCH) + 1):
            piece = next(islice(pattern.finditer(text, start), _PIECES_OF_A_LINE, None), None)
            end = piece.start() if piece else len(text)
        yield text[start:end]

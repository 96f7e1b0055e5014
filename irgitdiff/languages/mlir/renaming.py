"""Gives values and blocks new names in bulk, if the text has them one for one with the slots."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from itertools import compress, count
from operator import itemgetter

from irgitdiff.ir.document import Document
from irgitdiff.ir.outline import Edit, Renamer, next_line
from irgitdiff.ir.text import Text
from irgitdiff.languages.mlir.syntax import NAME, STRING

# Strings and comments are matched only to be stepped over.
_PIECE = rf"(%{NAME}|\^{NAME}|{STRING}|//.*)"
_BATCH = 1 << 15  # characters that are split at one time, which bounds the memory


class MlirRenamer(Renamer):
    def __init__(self, document: Document) -> None:
        self._document = document

    def renamed(self, names: Sequence[str], in_noise: Iterable[Edit]) -> str | None:
        old, new = self._spellings(names)
        text, pattern = Text(self._document.source.text).replace(in_noise).text, re.compile(_PIECE)
        batches, start, done = [], 0, 0
        while start < len(text):
            end = next_line(text, start + _BATCH)
            parts = pattern.split(batch := text[start:end])
            found = parts[1::2]
            if '"' in batch or "//" in batch:
                places = list(compress(count(1, 2), map("%^".__contains__, map(itemgetter(0), found))))
                found = list(map(parts.__getitem__, places))
                for place, name in zip(places, new[done : done + len(places)], strict=False):
                    parts[place] = name
            elif done + len(found) <= len(new):
                parts[1::2] = new[done : done + len(found)]
            if found != old[done : done + len(found)]:
                return None
            batches.append("".join(parts))
            start, done = end, done + len(found)
        return "".join(batches) if done == len(old) else None

    def _spellings(self, names: Sequence[str]) -> tuple[list[str], list[str]]:
        """The old and the new, for each slot that is written."""
        document = self._document
        spelling = {name: name.partition("#")[0] if name[0] == "%" else f"^{name}" for name in set(document.names)}
        old = list(map(spelling.__getitem__, document.names))
        by_target = old + [spelling.get(name, name) for name in document.free_names]
        for slot in compress(count(), names):
            by_target[slot] = old[slot][0] + names[slot]
        new = list(map(by_target.__getitem__, document.targets))
        if further := {name for name in spelling if "#" in name}:  # `%r:2` also defines `%r#1`
            is_written = [True] * len(old)
            for slot in compress(count(), map(further.__contains__, document.names)):
                is_written[slot] = document.targets[slot] != slot
            return list(compress(old, is_written)), list(compress(new, is_written))
        return old, new

"""Gives values new names in bulk. A name means one thing throughout a function, so a table for each is enough."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from itertools import compress, pairwise

from irgitdiff.ir.document import Document
from irgitdiff.ir.outline import Edit, Renamer
from irgitdiff.languages.llvm.shapes import LlvmShape
from irgitdiff.languages.llvm.syntax import NAME, STRING, canonical_name
from irgitdiff.support.bulk import holds

# Strings and comments are matched only to be stepped over.
_PIECE = rf"(%{NAME}|\n{NAME}:|{STRING}|;(?! preds =).*)"
_OUT_OF_REACH = ("blockaddress", "uselistorder_bb", "/*")
"""Two name another function's blocks, and the third may hide anything."""


class LlvmRenamer(Renamer):
    def __init__(self, document: Document) -> None:
        self._document = document
        implied = {one: one.implied_slots() for one in document.distinct_shapes if isinstance(one, LlvmShape)}
        self.unwritten = {
            document.first_slots[row] + slot
            for row in document.rows_with({shape for shape, slots in implied.items() if slots})
            for slot in implied[document.shapes[row]]  # type: ignore[index]
        }

    def renamed(self, names: Sequence[str], in_noise: Iterable[Edit]) -> list[str] | None:
        document, text = self._document, self._document.source.text
        starts = [0] * text.startswith("define ") + [found.start() + 1 for found in re.finditer("\ndefine ", text)]
        if len(starts) != len(document.closers) or any(holds(text, word) for word in _OUT_OF_REACH):
            return None
        types = {symbol.name for symbol in document.symbols.values() if symbol.noun == "type"}
        # What follows the last function is most of a file with debug info.
        starts.append(document.row_start(max(document.closers.values())) if starts else len(text))
        pieces, left, pattern = [text[: starts[0]]], len(names) - names.count(""), re.compile(_PIECE)
        for (start, end), (row, closer) in zip(pairwise(starts), document.closers.items(), strict=True):
            slots = slice(document.first_slots[row], document.first_slots[closer + 1])
            new = names[slots]
            table = dict(zip(compress(document.names[slots], new), map("%".__add__, filter(None, new)), strict=True))
            left -= len(table)
            labels = {
                f"\n{document.names[slot][1:]}:": f"\n{names[slot]}:"
                for slot in map(document.first_slots.__getitem__, document.labels.get(row, ()))
                if slot not in self.unwritten
            }
            parts = pattern.split(body := text[start:end])
            found = parts[1::2]
            is_misspelt = '%"' in body and any(one[0] == "%" and canonical_name(one) != one for one in set(found))
            if is_misspelt or labels.keys() - found or not types.isdisjoint(table):
                return None
            parts[1::2] = map((table | labels).get, found, found)
            pieces.append("".join(parts))
        return None if left else [*pieces, text[starts[-1] :]]

"""Where a file spells out its names, and the text with others in their place."""

from __future__ import annotations

from array import array
from collections.abc import Iterator, Mapping, Sequence
from itertools import chain, pairwise

from irgitdiff.ir.document import Document, Shape
from irgitdiff.ir.outline import Edit

Leaves = Sequence[tuple[int, int, int]]
"""For each of a shape's nodes that is a hole: its start, its end, and which hole it is."""

_SIGILS = "%^@"
_NO_SLOT = -1
_ROWS_AT_ONCE = 2000  # bounds the memory of the pieces
RESULT_NUMBER = "#"  # `%r#1` is the second result of the op that defines `%r`


def bare_name(name: str) -> str:
    return name.lstrip(_SIGILS) if '"' in name else name.lstrip(_SIGILS).partition(RESULT_NUMBER)[0]


class WrittenNames:
    """In the order of the text, and in arrays, as a large file has half a million. A span is without its sigil."""

    def __init__(self, document: Document, leaves: Mapping[Shape, Leaves]) -> None:
        self._document = document
        self._slots, self._starts, self._ends = array("I"), array("I"), array("I")
        self.is_written = bytearray(len(document.names))
        """By slot."""
        first = document.first_respelled_slot
        self.is_written[first:] = bytes([True]) * (len(document.names) - first)
        rows = range(document.row_of(first))
        for start in rows[::_ROWS_AT_ONCE]:
            self._add(rows[start : start + _ROWS_AT_ONCE], leaves)
        if any(first > second for first, second in pairwise(self._starts)):
            order = sorted(range(len(self._starts)), key=self._starts.__getitem__)
            for column in (self._slots, self._starts, self._ends):
                column[:] = array("I", map(column.__getitem__, order))

    def _add(self, rows: range, leaves: Mapping[Shape, Leaves]) -> None:
        document = self._document
        text, names = document.source.text, document.names
        found = []
        for row in rows:
            origin, first_slot = document.starts[row], document.first_slots[row]
            for start, end, hole in leaves[document.shapes[row]]:
                start, end = document.written_offsets(row, (start, end))
                if start != end:
                    found.append((origin + start, first_slot + hole))
        found.sort()
        slots = [slot for _, slot in found]
        bare_of = {name: bare_name(name) for name in {names[slot] for slot in slots}}
        for slot, start in zip(slots, document.code.locate_all([offset for offset, _ in found]), strict=True):
            if text[start - 1] == ":" and RESULT_NUMBER in names[slot] and document.targets[slot] == slot:
                continue  # the count of `%5:5`
            start += text[start] in _SIGILS
            if text.startswith(bare := bare_of[names[slot]], start):
                self._ends.append(start + len(bare))
            elif text.startswith('"', start):
                self._ends.append(text.index('"', start + 1) + 1)
            else:
                continue
            self._slots.append(slot)
            self._starts.append(start)
            self.is_written[slot] = True

    def replaced(self, names: Sequence[str], others: Iterator[Edit]) -> list[str]:
        """In pieces. `names` are by target, and an empty one leaves the old. The other edits must be in order."""
        text, targets = self._document.source.text, self._document.targets
        batches: list[str] = []
        parts: list[str] = []
        done, other = 0, next(others, None)
        last = [(_NO_SLOT, len(text), len(text))]  # so that the other edits are made to the end
        for slot, start, end in chain(zip(self._slots, self._starts, self._ends, strict=True), last):
            while other and other[0] < start:
                if other[0] >= done:
                    parts += text[done : other[0]], other[2]
                    done = other[1]
                other = next(others, None)
            if slot != _NO_SLOT and start >= done and (name := names[targets[slot]]):
                parts += text[done:start], name
                done = end
                if len(parts) > _ROWS_AT_ONCE:
                    batches.append("".join(parts))
                    parts.clear()
        return [*batches, *parts, text[done:]]

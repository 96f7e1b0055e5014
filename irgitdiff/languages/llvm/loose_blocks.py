"""The basic blocks of a function or a loop, and the way to find one again after its numbers have shifted."""

from __future__ import annotations

import re
import sys
from bisect import bisect_left
from collections import Counter
from collections.abc import Sequence
from functools import cached_property

from irgitdiff.ir.outline import Span
from irgitdiff.languages.llvm.outlining import LABEL

_NUMBER = re.compile(r"(?<=%)\d+\b|^\d+(?=:)", re.MULTILINE)
_DEFINED_NUMBER = re.compile(r"^(?:  %)?(\d+)(?::| =)", re.MULTILINE)

_BLOCK = re.compile(rf"^(?:(?={LABEL}).*\n)?(?:  .*\n)+", re.MULTILINE)
_VOLATILE = re.compile(r" +; (?:preds = |No pred).*|(?<=[!#])\d+")
_NEIGHBOURS = 32  # blocks tried on either side of a block's number; trying all would be quadratic


class LooseBlock:
    def __init__(self, found: re.Match[str]) -> None:
        self.span = found.span()
        self.text = _VOLATILE.sub("", found[0])
        """Without what may differ between two dumps of one function."""
        self.label = "" if self.text[0] == " " else self.text.partition(":\n")[0]

    @cached_property
    def lines(self) -> Counter[str]:
        """Its instructions, without numbers."""
        return Counter(_NUMBER.sub("", self.text).splitlines()[bool(self.label) :])

    @cached_property
    def number(self) -> int:
        """Its label's, or else its first value's, or -1."""
        found = _DEFINED_NUMBER.search(self.text)
        return int(found[1]) if found else -1


class LooseBlocks:
    def __init__(self, text: str, span: Span) -> None:
        self.all = [LooseBlock(found) for found in _BLOCK.finditer(text, *span)]
        self.by_text = {block.text: block for block in self.all}
        self._by_name = {block.label: block for block in self.all if not block.label.isdecimal()}
        self._numbered = sorted((block for block in self.all if block.label.isdecimal()), key=lambda one: one.number)

    def most_like(self, blocks: Sequence[LooseBlock]) -> list[LooseBlock]:
        """One for each of another dump's blocks, in their order, where there is one."""
        chosen = {block: self.by_text.get(block.text) or self._by_name.get(block.label) for block in blocks}
        taken = set(chosen.values())
        guesses = [
            (_likeness(block, other), block, other)
            for block in blocks
            if not chosen[block]
            for other in self._near(block)
            if block.lines & other.lines
        ]
        for _, block, other in sorted(guesses, key=lambda guess: guess[0], reverse=True):
            if not chosen[block] and other not in taken:
                chosen[block] = other
                taken.add(other)
        return list(filter(None, chosen.values()))

    def _near(self, block: LooseBlock) -> list[LooseBlock]:
        index = bisect_left(self._numbered, block.number, key=lambda one: one.number)
        return self._numbered[max(index - _NEIGHBOURS, 0) : index + _NEIGHBOURS]


class ValueNumbers:
    """Of the values of some blocks. A change to the blocks shifts the numbers from their first on."""

    def __init__(self, blocks: Sequence[LooseBlock]) -> None:
        self._text = "".join(block.text for block in blocks)
        self._defined = set(map(int, _DEFINED_NUMBER.findall(self._text)))
        self.first_shifting = min(self._defined, default=sys.maxsize)

    @cached_property
    def renumbered(self) -> str:
        numbers: dict[str, str] = {}

        def renumber(number: re.Match[str]) -> str:
            is_fixed = int(number[0]) < self.first_shifting
            return number[0] if is_fixed else numbers.setdefault(number[0], f"<{len(numbers)}>")

        return _NUMBER.sub(renumber, self._text)

    def is_outside(self, name: str, first_shifting: int) -> bool:
        """Whether a name is a number that may have shifted, and is not defined in these blocks."""
        is_number = name[:1] == "%" and name[1:].isdecimal()
        return is_number and int(name[1:]) >= first_shifting and int(name[1:]) not in self._defined


def _likeness(block: LooseBlock, other: LooseBlock) -> tuple[float, int]:
    """Numbers shift little, so they break ties."""
    return (block.lines & other.lines).total() / (block.lines | other.lines).total(), -abs(block.number - other.number)

"""The basic blocks of a function or a loop, and the way to find one again after its numbers have shifted."""

from __future__ import annotations

import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Sequence
from functools import cached_property

from irgitdiff.ir.source import Source
from irgitdiff.passes.excerpt import Span
from irgitdiff.passes.logs.llvm_pieces import LABEL

NUMBER = re.compile(r"(?<=%)\d+\b|^\d+(?=:)", re.MULTILINE)
DEFINED_NUMBER = re.compile(r"^(?:  %)?(\d+)(?::| =)", re.MULTILINE)

_BLOCK = re.compile(rf"^(?:(?={LABEL}).*\n)?(?:  .*\n)+", re.MULTILINE)
_VOLATILE = re.compile(r" +; (?:preds = |No pred).*|(?<=[!#])\d+")
_NEIGHBOURS = 32


class Block:
    def __init__(self, found: re.Match[str]) -> None:
        self.span = found.span()
        self.text = _VOLATILE.sub("", found[0])
        """Without what may differ between two dumps of one function."""
        self.label = "" if self.text[0] == " " else self.text.partition(":\n")[0]

    @cached_property
    def lines(self) -> Counter[str]:
        """Its instructions, without numbers."""
        return Counter(NUMBER.sub("", self.text).splitlines()[bool(self.label) :])

    @cached_property
    def number(self) -> int:
        """Its label's, or else its first value's, or -1."""
        found = DEFINED_NUMBER.search(self.text)
        return int(found[1]) if found else -1


class Blocks:
    def __init__(self, log: Source, span: Span) -> None:
        self.all = [Block(found) for found in _BLOCK.finditer(log.text, *span)]
        self.by_text = {block.text: block for block in self.all}
        self._by_name = {block.label: block for block in self.all if not block.label.isdecimal()}
        self._numbered = sorted((block for block in self.all if block.label.isdecimal()), key=lambda one: one.number)

    def most_like(self, blocks: Sequence[Block]) -> list[Block]:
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

    def _near(self, block: Block) -> list[Block]:
        index = bisect_left(self._numbered, block.number, key=lambda one: one.number)
        return self._numbered[max(index - _NEIGHBOURS, 0) : index + _NEIGHBOURS]


def _likeness(block: Block, other: Block) -> tuple[float, int]:
    """Numbers shift little, so they break ties."""
    return (block.lines & other.lines).total() / (block.lines | other.lines).total(), -abs(block.number - other.number)

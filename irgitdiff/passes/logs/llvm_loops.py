"""LLVM's loop dumps: the preheader, the loop's blocks and its exits, without the function around them."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Collection
from functools import cached_property, lru_cache

from irgitdiff.ir.source import Source
from irgitdiff.passes.dump import Fragment, Piece
from irgitdiff.passes.excerpt import Excerpt, Span
from irgitdiff.passes.logs.llvm_blocks import DEFINED_NUMBER, NUMBER, Block, Blocks
from irgitdiff.passes.logs.llvm_pieces import FUNCTION, left_out_of_function, stand_ins
from irgitdiff.reasons import ERROR
from irgitdiff.result import Comparison, Explanation, Mismatch
from irgitdiff.settings import Settings


class Loop(Fragment):
    is_confined = False

    def __init__(self, log: Source, span: Span, function: str, blocks: list[Block] | None = None) -> None:
        """It has all the blocks in its span, unless some are given."""
        super().__init__(log, span, "llvm", FUNCTION, function)
        if blocks is not None:
            self._blocks = blocks

    @cached_property
    def _blocks(self) -> list[Block]:
        return _blocks_of(self).all

    def left_out(self) -> str:
        return left_out_of_function(self.text)

    def lines(self) -> set[int]:
        line_of = self.log.line_of
        return {line for block in self._blocks for line in range(line_of(block.span[0]), line_of(block.span[1]))}

    def shared_with(self, other: Piece) -> Fragment:
        theirs = _blocks_of(other).by_text
        return Loop(other.log, other.span, self.name, [theirs[one.text] for one in self._blocks if one.text in theirs])

    def is_in(self, other: Piece) -> bool:
        return all(block.text in _blocks_of(other).by_text for block in self._blocks)

    def counterpart(self, other: Piece) -> Fragment:
        theirs = _blocks_of(other)
        return Loop(other.log, other.span, self.name, theirs.most_like(self._blocks) or theirs.all)

    def continues(self, earlier: Fragment) -> bool:
        assert isinstance(earlier, Loop)
        if self.turn != earlier.turn:
            return self.is_same(earlier)
        return self.is_same(earlier) or _resemble(self._blocks, earlier._blocks)

    def is_same(self, other: Piece) -> bool:
        return isinstance(other, Loop) and self._renumbered == other._renumbered

    @cached_property
    def _text(self) -> str:
        return "".join(block.text for block in self._blocks)

    @cached_property
    def _defined(self) -> set[int]:
        return set(map(int, DEFINED_NUMBER.findall(self._text)))

    @cached_property
    def _first_shifting(self) -> int:
        """A change to these blocks leaves the numbers before them as they are."""
        return min(self._defined, default=len(self.log.text))

    @cached_property
    def _renumbered(self) -> str:
        numbers: dict[str, str] = {}

        def renumber(number: re.Match[str]) -> str:
            is_fixed = int(number[0]) < self._first_shifting
            return number[0] if is_fixed else numbers.setdefault(number[0], f"<{len(numbers)}>")

        return NUMBER.sub(renumber, self._text)

    def _is_outside(self, name: str, first_shifting: int) -> bool:
        """Whether a name is a number that may have shifted, and is not defined in these blocks."""
        is_number = name[:1] == "%" and name[1:].isdecimal()
        return is_number and int(name[1:]) >= first_shifting and int(name[1:]) not in self._defined

    def excerpt(self, without: Collection[str] = ()) -> Excerpt:
        name = self.name[1:] if re.fullmatch(r"@[\w$.-]+", self.name) else f'"{self.name[1:]}"'
        spans = [block.span for block in self._blocks] or [self.span]
        tail = "}\n" + stand_ins("".join(self.log.text[start:end] for start, end in spans))
        return Excerpt(self.log, spans, head=f"define void @{name}(...) {{\n", tail=tail)

    def compare(self, after: Piece, settings: Settings, without: Collection[str] = ()) -> Comparison:
        assert isinstance(after, Loop)
        old, new = self.excerpt(), after.excerpt()
        comparison = self.compare_excerpts(old, new, settings)

        first = min(self._first_shifting, after._first_shifting)

        def is_shift(mismatch: Mismatch) -> bool:
            return mismatch.reason in ("operand-changed", "successor-changed") and all(
                marks and all(loop._is_outside(source.text[mark.start : mark.end], first) for mark in marks)
                for loop, source, marks in ((self, old, mismatch.before), (after, new, mismatch.after))
            )

        # The blocks are not the same, so shifts may go only if something else tells of that.
        mismatches = [mismatch for mismatch in comparison.mismatches if not is_shift(mismatch)]
        if any(mismatch.severity == ERROR for mismatch in mismatches):
            comparison.mismatches = mismatches
        comparison.mismatches = [_in_log_order(mismatch, old, new) for mismatch in comparison.mismatches]
        return comparison


@lru_cache(maxsize=8)
def _blocks_of(piece: Piece) -> Blocks:
    return Blocks(piece.log, piece.span)


def _resemble(blocks: list[Block], others: list[Block]) -> bool:
    ours, theirs = (Counter(line for block in loop for line in block.lines.elements()) for loop in (blocks, others))
    return 3 * (ours & theirs).total() >= min(ours.total(), theirs.total())


def _in_log_order(mismatch: Mismatch, before: Excerpt, after: Excerpt) -> Mismatch:
    """A function's blocks were compared in the order of the loop's."""

    def explain() -> Explanation:
        marks = before.split(mismatch.before), after.split(mismatch.after)
        return Explanation(mismatch.message, *marks, mismatch.path, mismatch.notes)

    ordered = Mismatch(
        mismatch.reason, explain, differences=mismatch.differences, symbols=mismatch.symbols, places=mismatch.places
    )
    ordered.severity = mismatch.severity
    return ordered

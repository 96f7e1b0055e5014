"""LLVM's loop dumps: the preheader, the loop's blocks and its exits, without the function around them."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Hashable
from functools import cached_property, lru_cache

from irgitdiff.ir.outline import FUNCTION, Outline, Span, Unit
from irgitdiff.ir.source import Source
from irgitdiff.languages.llvm.loose_blocks import LooseBlock, LooseBlocks, ValueNumbers
from irgitdiff.languages.llvm.outlining import function_around
from irgitdiff.passes.dump import Fragment, Piece
from irgitdiff.passes.excerpt import Excerpt
from irgitdiff.passes.logs.llvm_pieces import left_out_of_function
from irgitdiff.passes.pairs import are_equal_in
from irgitdiff.result import Comparison, Explanation, Mismatch
from irgitdiff.settings import Settings


class LoopPiece(Fragment):
    is_confined = False

    def __init__(
        self, log: Source, outline: Outline, span: Span, function: str, blocks: list[LooseBlock] | None = None
    ) -> None:
        """It has all the blocks in its span, unless some are given."""
        super().__init__(log, outline, Unit(span, FUNCTION, function))
        self._is_as_printed = blocks is None
        if blocks is not None:
            self._blocks = blocks

    @cached_property
    def _blocks(self) -> list[LooseBlock]:
        return _blocks_of(self).all

    @property
    def manner(self) -> Hashable:
        return "loop"

    def left_out(self) -> str:
        return left_out_of_function(self.text)

    def lines(self) -> set[int]:
        line_of = self.log.line_of
        return {line for block in self._blocks for line in range(line_of(block.span[0]), line_of(block.span[1]))}

    def shared_with(self, other: Piece) -> Fragment:
        theirs = _blocks_of(other).by_text
        return LoopPiece(
            other.log,
            other.outline,
            other.span,
            self.name,
            [theirs[one.text] for one in self._blocks if one.text in theirs],
        )

    def is_in(self, other: Piece) -> bool:
        return all(block.text in _blocks_of(other).by_text for block in self._blocks)

    def counterpart(self, other: Piece) -> Fragment:
        theirs = _blocks_of(other)
        return LoopPiece(other.log, other.outline, other.span, self.name, theirs.most_like(self._blocks) or theirs.all)

    def continues(self, earlier: Fragment) -> bool:
        assert isinstance(earlier, LoopPiece)
        if self.turn != earlier.turn:
            return self.is_same(earlier)
        return self.is_same(earlier) or _resemble(self._blocks, earlier._blocks)

    def is_same(self, other: Piece) -> bool:
        if not isinstance(other, LoopPiece):
            return False
        is_repeat = self._is_as_printed and other._is_as_printed and self.text == other.text
        return is_repeat or self._numbering.renumbered == other._numbering.renumbered

    @cached_property
    def _numbering(self) -> ValueNumbers:
        return ValueNumbers(self._blocks)

    def excerpt(self, without: Collection[str] = (), tail: str = "") -> Excerpt:
        spans = [block.span for block in self._blocks] or [self.span]
        head, end = function_around(self.name, "".join(self.log.text[start:end] for start, end in spans))
        return Excerpt(self.log, spans, head=head, tail=end + tail)

    def compare(self, after: Piece, settings: Settings, without: Collection[str] = ()) -> Comparison:
        assert isinstance(after, LoopPiece)
        old, new = self.excerpt(), after.excerpt()
        comparison = self.compare_excerpts(old, new, settings)

        first = min(self._numbering.first_shifting, after._numbering.first_shifting)

        def is_shift(mismatch: Mismatch) -> bool:
            return mismatch.reason in ("operand-changed", "successor-changed") and all(
                marks and all(loop._numbering.is_outside(source.text[mark.start : mark.end], first) for mark in marks)
                for loop, source, marks in ((self, old, mismatch.before), (after, new, mismatch.after))
            )

        # The blocks are not the same, so shifts may go only if something else tells of that.
        mismatches = [mismatch for mismatch in comparison.mismatches if not is_shift(mismatch)]
        if not are_equal_in(mismatches, settings):
            comparison.mismatches = mismatches
        comparison.mismatches = [_in_log_order(mismatch, old, new) for mismatch in comparison.mismatches]
        return comparison


@lru_cache(maxsize=8)
def _blocks_of(piece: Piece) -> LooseBlocks:
    return LooseBlocks(piece.log.text, piece.span)


def _resemble(blocks: list[LooseBlock], others: list[LooseBlock]) -> bool:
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

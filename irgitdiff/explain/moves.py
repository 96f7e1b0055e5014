"""The causes that are paired statements in another place."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator
from functools import partial

from irgitdiff.check.differences import Move
from irgitdiff.explain.causes import Cause, Causes, IsMarked
from irgitdiff.explain.marks import Marks
from irgitdiff.explain.patches import Patches
from irgitdiff.explain.spots import Site, statement_name
from irgitdiff.explain.statements import heads_of, listing, statement_marks, subject
from irgitdiff.explain.symbols import symbol_title
from irgitdiff.explain.transforms import loop_around, loop_name, loop_rows
from irgitdiff.explain.wording import at_places, line_of_row, some
from irgitdiff.ir.document import BLOCK, Document
from irgitdiff.ir.pairing import UNPAIRED, Side
from irgitdiff.result import DeferredExplanation, Explanation, Mark

Words = Callable[[list[int], list[int]], str]
"""Given the old rows that moved, and their new ones in order."""

_MOST_SINGLE_MOVES = 8
"""Of one region. More are a new order, and not so many causes."""


class MoveCollector:
    def __init__(self, causes: Causes) -> None:
        self._side, self._causes = causes.pairing.before, causes
        self._before, self._after = self._side.document, self._side.other.document
        self._loops: dict[int, set[int]] = {}

    def collect(self, moves: list[Move], patches: Patches) -> None:
        plain = []
        for move in moves:
            if move.reason == "symbol-moved":
                self._causes.file_whole(move.reason, "symbols reordered", self._explain_symbols, move)
            elif move.reason == "op-reordered":
                self._file(
                    (move.reason, self._after.symbol_at(move.after)),
                    "statements reordered",
                    self._same_dataflow,
                    [move],
                )
            elif (loop := self._loop_left_by(move)) != UNPAIRED:
                self._file(("hoisted", loop), "statements hoisted", partial(self._hoisted, loop), [move])
            else:
                plain.append(move)
        in_region: dict[Hashable, list[list[Move]]] = defaultdict(list)
        for run in moved_together(self._side, plain):
            if not patches.take_moves(run):
                has_label = any(self._before.shapes[move.before].kind == BLOCK for move in run)
                in_region[self._before.parents[run[0].before], has_label].append(run)
        for key, runs in in_region.items():
            are_blocks = any(self._before.shapes[move.before].kind == BLOCK for move in runs[0])
            if len(runs) > (1 if are_blocks else _MOST_SINGLE_MOVES):
                self._file(key, "statements reordered", self._reordered, [move for run in runs for move in run])
                continue
            for run in runs:
                names = tuple(self._before.shapes[move.before].name for move in run)
                content = self._after.symbol_at(run[0].after), names, self._way(run[0].before)
                cause = self._file(
                    content, f"{self._before.shapes[run[0].before].name} moved", partial(self._moved, run), run
                )
                cause.places.append(run[0].after)

    def _loop_left_by(self, move: Move) -> int:
        """The new side's loop that a statement was in, and now stands before."""
        before, after = self._before, self._after
        header = loop_around(before, move.before)
        if (
            header == UNPAIRED
            or before.shapes[move.before].kind == BLOCK
            or (loop := self._side.partners[header]) < move.after
        ):
            return UNPAIRED
        if move.before == before.flow.rows_of_block(move.before)[-1]:
            return UNPAIRED  # what ends a block goes with that
        if loop not in self._loops:
            is_loop = after.is_loop(loop) or loop_around(after, loop) == loop
            self._loops[loop] = set(loop_rows(after, loop)) if is_loop else set()
        return loop if self._loops[loop] and move.after not in self._loops[loop] else UNPAIRED

    def _file(self, key: Hashable, theme: str, words: Words, moves: list[Move]) -> Cause:
        explain = partial(self._explain, words)
        for move in moves:
            cause = self._causes.file_whole(key, theme, explain, move)
        return cause

    def _explain(self, words: Words, cause: Cause, _is_marked: IsMarked) -> Explanation:
        return DeferredExplanation(
            partial(_message, words, cause),
            partial(self._marks, cause),
            Site(self._side.other, min(move.after for move in cause.wholes)).path,
        )

    def _marks(self, cause: Cause) -> Marks:
        before, after, (old, new) = self._before, self._after, _rows(cause)
        return statement_marks(before, _whole(before, old)), statement_marks(after, _whole(after, new))

    def _subject(self, rows: list[int]) -> str:
        return subject(self._after, heads_of(self._after, _whole(self._after, rows)))

    def _same_dataflow(self, old: list[int], new: list[int]) -> str:
        return f"{self._reordered(old, new)}, with the same dataflow"

    def _reordered(self, _old: list[int], new: list[int]) -> str:
        return f"{self._subject(new)} put in another order"

    def _hoisted(self, loop: int, _old: list[int], new: list[int]) -> str:
        return f"{self._subject(new)} hoisted out of {loop_name(self._after, loop)}"

    def _moved(self, run: list[Move], _old: list[int], _new: list[int]) -> str:
        before, after = self._before, self._after
        moved = f"{listing(after, [move.after for move in run])} moved {self._way(run[0].before)}"
        lines = line_of_row(before, run[0].before), line_of_row(after, run[0].after)
        if lines[0] != lines[1]:
            return f"{moved}from line {lines[0]} to line {lines[1]}"
        following = after.end_of(run[-1].after)
        is_last = following == len(after.shapes) or after.shapes[following].closes
        return moved + ("to the end of its block" if is_last else f"to just before {statement_name(after, following)}")

    def _way(self, row: int) -> str:
        before, after = self._before, self._after
        old_parent, new_parent = before.parents[row], after.parents[self._side.partners[row]]
        if old_parent >= 0 and new_parent in self._partners_around(old_parent):
            return f"out of {statement_name(before, old_parent)}, "
        if new_parent >= 0 and (old_parent < 0 or self._side.partners[old_parent] != new_parent):
            return f"into {'a later region of ' * after.shapes[new_parent].closes}{statement_name(after, new_parent)}, "
        return ""

    def _partners_around(self, row: int) -> Iterator[int]:
        """The partners of the rows that open the regions around an old row; -1 stands for the file."""
        while (row := self._before.parents[row]) >= 0:
            if self._side.partners[row] != UNPAIRED:
                yield self._side.partners[row]
        yield -1

    def _explain_symbols(self, cause: Cause, _is_marked: IsMarked) -> Explanation:
        rows, after = sorted(move.after for move in cause.wholes), self._after
        names = some(rows, show=lambda row: (statement_name if after.symbols[row].name else symbol_title)(after, row))
        return Explanation(
            f"{names} moved among the symbols",
            [Mark(*self._before.row_span(move.before)) for move in cause.wholes],
            [Mark(*self._after.row_span(row)) for row in rows],
            Site(self._side.other, rows[0]).path(),
        )


def moved_together(side: Side, moves: list[Move]) -> Iterator[list[Move]]:
    """Runs of statements that follow each other on both sides."""
    before, after = side.document, side.other.document
    run: list[Move] = []
    for move in moves:
        if run and (move.before, move.after) != (before.end_of(run[-1].before), after.end_of(run[-1].after)):
            yield run
            run = []
        run.append(move)
    yield from filter(None, [run])


def _rows(cause: Cause) -> tuple[list[int], list[int]]:
    return sorted(move.before for move in cause.wholes), sorted(move.after for move in cause.wholes)


def _message(words: Words, cause: Cause) -> str:
    return words(*_rows(cause)) + at_places(len(cause.places))


def _whole(document: Document, statements: list[int]) -> list[int]:
    return sorted({row for first in statements for row in range(first, document.end_of(first))})

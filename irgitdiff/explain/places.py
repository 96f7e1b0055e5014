"""The causes that are paired statements in another place."""

from __future__ import annotations

from collections.abc import Hashable, Iterator

from irgitdiff.bulk import column
from irgitdiff.check.differences import Move, Verdict
from irgitdiff.explain.causes import Cause, Causes, IsMarked
from irgitdiff.explain.spots import Site, statement_name
from irgitdiff.explain.unpaired import listing
from irgitdiff.explain.wording import line_of_row, some
from irgitdiff.ir.document import Document
from irgitdiff.ir.pairing import UNPAIRED
from irgitdiff.result import Explanation, Mark

_MOST_SINGLE_MOVES = 1000


class PlaceCollector:
    def __init__(self, causes: Causes) -> None:
        self._side, self._causes = causes.pairing.before, causes
        self._before, self._after = self._side.document, self._side.other.document

    def collect(self, verdict: Verdict) -> None:
        self._collect_moved([move for move in verdict.of(Move) if move.reason not in ("symbol-moved", "op-reordered")])
        for move in verdict.of(Move):
            if move.reason == "symbol-moved":
                self._causes.file_whole(move.reason, "symbols reordered", self._explain_reordered, move)
            elif move.reason == "op-reordered":
                self._causes.file_whole(
                    (move.reason, self._after.symbol_at(move.after)),
                    "statements reordered",
                    self._explain_shuffled,
                    move,
                )

    def _collect_moved(self, moves: list[Move]) -> None:
        """Statements that moved together are one cause."""
        groups_in_region: dict[Hashable, list[list[Move]]] = {}
        following = UNPAIRED, UNPAIRED, ""
        for move in moves:
            if (move.before, move.after, move.reason) != following:
                group: list[Move] = []
                groups_in_region.setdefault((self._before.parents[move.before], move.reason), []).append(group)
            group.append(move)
            following = self._before.end_of(move.before), self._after.end_of(move.after), move.reason
        for groups in groups_in_region.values():
            first, last = groups[0][0], groups[-1][-1]
            is_shuffle = len(groups) > max(_MOST_SINGLE_MOVES, (last.before - first.before) // 2)
            for group in groups:
                for move in group:
                    if is_shuffle:
                        self._causes.file_whole(first, "statements reordered", self._explain_shuffled, move)
                    else:
                        self._causes.file_whole(
                            group[0], f"{self._before.shapes[group[0].before].name} moved", self._explain_moved, move
                        )

    def _explain_shuffled(self, cause: Cause, _is_marked: IsMarked) -> Explanation:
        """Most of a long stretch moved, each statement to a place of its own."""
        rows = [whole.before for whole in cause.wholes]
        partners = sorted(column(self._side.partners, rows))
        return Explanation(
            f"{listing(self._after, partners)} {'was' if len(rows) == 1 else 'were'} put in another order"
            + ", with the same dataflow" * (cause.reason == "op-reordered"),
            [_statements_mark(self._before, rows[0], rows[-1])],
            [_statements_mark(self._after, partners[0], partners[-1])],
            Site(self._side.other, partners[0]).path(),
        )

    def _explain_moved(self, cause: Cause, _is_marked: IsMarked) -> Explanation:
        rows = [whole.before for whole in cause.wholes]
        before, after = self._before, self._after
        partners = [self._side.partners[row] for row in rows]
        old_parent, new_parent = before.parents[rows[0]], after.parents[partners[0]]
        way = ""
        if old_parent >= 0 and new_parent in self._partners_around(old_parent):
            way = f"out of {statement_name(before, old_parent)}, "
        elif new_parent >= 0 and (old_parent < 0 or self._side.partners[old_parent] != new_parent):
            way = f"into {'a later region of ' * after.shapes[new_parent].closes}{statement_name(after, new_parent)}, "
        ours, theirs = (
            [_statements_mark(document, row, row) for row in rows]
            for document, rows in ((before, rows), (after, partners))
        )
        ours[0].label, theirs[0].label = "was here", "is here"
        lines = f"from line {line_of_row(before, rows[0])} to line {line_of_row(after, partners[0])}"
        return Explanation(
            f"{listing(after, partners)} moved {way}{lines}", ours, theirs, Site(self._side.other, partners[0]).path()
        )

    def _partners_around(self, row: int) -> Iterator[int]:
        """The partners of the rows that open the regions around an old row; -1 stands for the file."""
        while (row := self._before.parents[row]) >= 0:
            if self._side.partners[row] != UNPAIRED:
                yield self._side.partners[row]
        yield -1

    def _explain_reordered(self, cause: Cause, _is_marked: IsMarked) -> Explanation:
        rows = [whole.before for whole in cause.wholes]
        partners = sorted(self._side.partners[row] for row in rows)
        return Explanation(
            f"{some([statement_name(self._after, row) for row in partners])} moved among the symbols",
            [Mark(*self._before.row_span(row)) for row in rows],
            [Mark(*self._after.row_span(row)) for row in partners],
            Site(self._side.other, partners[0]).path(),
        )


def _statements_mark(document: Document, first: int, last: int) -> Mark:
    return Mark(document.row_span(first)[0], document.row_span(document.end_of(last) - 1)[1])

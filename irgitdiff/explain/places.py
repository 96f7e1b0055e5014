"""The causes that are paired statements in another place, or under another name."""

from __future__ import annotations

from collections.abc import Hashable, Iterator
from functools import partial

from irgitdiff.bulk import column
from irgitdiff.check.differences import Difference, FixedName, Move, Renaming, Verdict
from irgitdiff.english import counted
from irgitdiff.explain.causes import Cause, Causes, Explainer, IsMarked
from irgitdiff.explain.marks import marks_of, merged
from irgitdiff.explain.spots import Site, statement_name
from irgitdiff.explain.unpaired import listing
from irgitdiff.explain.wording import line_of_row, some
from irgitdiff.ir.document import Document
from irgitdiff.ir.pairing import UNPAIRED
from irgitdiff.result import Explanation, Mark
from irgitdiff.settings import Settings

_MOST_SINGLE_MOVES = 1000


class PlaceCollector:
    def __init__(self, causes: Causes, settings: Settings) -> None:
        self._side, self._causes, self._settings = causes.pairing.before, causes, settings
        self._before, self._after = self._side.document, self._side.other.document

    def collect(self, verdict: Verdict) -> None:
        self._collect_moved([move for move in verdict.of(Move) if move.reason not in ("symbol-moved", "op-reordered")])
        for move in verdict.of(Move):
            if move.reason == "symbol-moved":
                self._add(move.reason, "symbols reordered", self._explain_reordered, move)
            elif move.reason == "op-reordered":
                self._add(
                    (move.reason, self._after.symbol_at(move.after)),
                    "statements reordered",
                    self._explain_shuffled,
                    move,
                )
        for renaming in verdict.of(Renaming):
            self._collect_renamed(renaming)
        for name in verdict.of(FixedName):
            self._add(name, "name changed", partial(self._explain_name, name.slot), name)

    def _add(self, key: Hashable, theme: str, explain: Explainer, whole: Difference) -> Cause:
        cause = self._causes.get(key) or self._causes.add(key, Cause(whole.reason, theme, explain, whole.after))
        cause.symbols[self._after.symbol_at(whole.after)] = None
        cause.wholes.append(whole)
        return cause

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
                        self._add(first, "statements reordered", self._explain_shuffled, move)
                    else:
                        self._add(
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

    def _collect_renamed(self, renaming: Renaming) -> None:
        old, new = self._before.symbols[renaming.before], self._after.symbols[renaming.after]
        if old.is_renameable and new.is_renameable:
            cause = self._add(renaming.reason, "private names changed", self._explain_renamed, renaming)
            cause.renamed.append(renaming.after)
        else:
            cause = self._add(renaming, f"{new.noun} renamed", self._explain_renamed, renaming)
        self._causes.of_renaming[renaming] = cause

    def _explain_renamed(self, cause: Cause, is_marked: IsMarked) -> Explanation:
        rows = [whole.before for whole in cause.wholes]
        old, new, partners = self._before, self._after, self._side.partners
        groups = [marks_of(spot, self._settings) for spot in cause.marked_spots(self._causes.pairing, is_marked)]
        marked = {edit.before for edit in cause.edits}
        groups += [
            ([_hole_mark(old, row, 0)], [_hole_mark(new, partners[row], 0)])
            for row in rows
            if row not in marked and is_marked(partners[row])
        ]
        names = [(old.symbols[row].name, new.symbols[partners[row]].name) for row in rows]
        first = partners[rows[0]]
        if len(names) == 1:
            message = f"{new.symbols[first].noun} {names[0][0]} was renamed to {names[0][1]}"
        else:
            message = f"{counted(len(names), 'private name')} changed: {some([' to '.join(pair) for pair in names])}"
        if uses := sum(edit.after != first for edit in cause.edits):
            message += f", here and in {counted(uses, 'use')}"
        return Explanation(message, *merged(groups), Site(self._side.other, first).path())

    def _explain_name(self, slot: int, cause: Cause, _is_marked: IsMarked) -> Explanation:
        old, new, partner = self._before, self._after, self._side.slot_partners[slot]
        row, other_row = old.row_of(slot), new.row_of(partner)
        return Explanation(
            f"`{old.names[slot]}` of {statement_name(new, other_row)} was renamed to `{new.names[partner]}`",
            [_hole_mark(old, row, slot - old.first_slots[row])],
            [_hole_mark(new, other_row, partner - new.first_slots[other_row])],
            Site(self._side.other, other_row).path(),
        )


def _statements_mark(document: Document, first: int, last: int) -> Mark:
    return Mark(document.row_span(first)[0], document.row_span(document.end_of(last) - 1)[1])


def _hole_mark(document: Document, row: int, hole: int) -> Mark:
    """A hole of a row, or the whole row if it has none."""
    parts = document.row_parts(row)
    leaves = (node for node in parts.walk() if node.holes == (hole,) and not node.children)
    return Mark(*document.span(row, next(leaves, parts)))

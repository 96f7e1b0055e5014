"""The causes that are symbols, or values of an interface, under another name."""

from __future__ import annotations

from functools import partial

from irgitdiff.check.differences import FixedName, Renaming, Verdict
from irgitdiff.english import counted
from irgitdiff.explain.causes import Cause, Causes, IsMarked
from irgitdiff.explain.marks import marks_of, merged
from irgitdiff.explain.spots import Site, statement_name
from irgitdiff.explain.wording import some
from irgitdiff.ir.document import Document
from irgitdiff.result import Explanation, Mark
from irgitdiff.settings import Settings


class RenamingCollector:
    def __init__(self, causes: Causes, settings: Settings) -> None:
        self._side, self._causes, self._settings = causes.pairing.before, causes, settings
        self._before, self._after = self._side.document, self._side.other.document

    def collect(self, verdict: Verdict) -> None:
        for renaming in verdict.of(Renaming):
            self._collect_renamed(renaming)
        for name in verdict.of(FixedName):
            self._causes.file_whole(name, "name changed", partial(self._explain_name, name.slot), name)

    def _collect_renamed(self, renaming: Renaming) -> None:
        old, new = self._before.symbols[renaming.before], self._after.symbols[renaming.after]
        if old.is_renameable and new.is_renameable:
            cause = self._causes.file_whole(renaming.reason, "private names changed", self._explain_renamed, renaming)
            cause.renamed.append(renaming.after)
        else:
            cause = self._causes.file_whole(renaming, f"{new.noun} renamed", self._explain_renamed, renaming)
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


def _hole_mark(document: Document, row: int, hole: int) -> Mark:
    """A hole of a row, or the whole row if it has none."""
    parts = document.row_parts(row)
    leaves = (node for node in parts.walk() if node.holes == (hole,) and not node.children)
    return Mark(*document.span(row, next(leaves, parts)))

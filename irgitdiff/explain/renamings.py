"""The causes that are symbols, or values of an interface, under another name."""

from __future__ import annotations

from collections.abc import Hashable
from functools import partial

from irgitdiff.check.differences import Difference, FixedName, Renaming, Verdict
from irgitdiff.english import counted
from irgitdiff.explain.causes import Cause, Causes, IsMarked
from irgitdiff.explain.marks import marks_of, merged
from irgitdiff.explain.spots import Site, statement_name
from irgitdiff.explain.wording import some
from irgitdiff.ir.document import NAME_COUNTS, Document
from irgitdiff.ir.stems import stem
from irgitdiff.result import Explanation, Mark
from irgitdiff.settings import Settings


class RenamingCollector:
    def __init__(self, causes: Causes, settings: Settings) -> None:
        self._side, self._causes, self._settings = causes.pairing.before, causes, settings
        self._before, self._after = self._side.document, self._side.other.document
        self._keys: dict[tuple[str, str], Hashable] = {}
        """Those of the causes, by a symbol's two names."""

    def collect(self, verdict: Verdict) -> None:
        for renaming in sorted(verdict.of(Renaming), key=lambda one: bool(self._after.symbols[one.after].owner)):
            self._collect_renamed(renaming)
        for name in verdict.of(FixedName):
            self._causes.file_whole(name, "name changed", partial(self._explain_name, name.slot), name)

    def _collect_renamed(self, renaming: Renaming) -> None:
        old, new = self._before.symbols[renaming.before], self._after.symbols[renaming.after]
        key: Hashable = renaming
        theme, volatile = f"{new.noun} renamed", self._settings.volatile_names
        if (old.owner, new.owner) in self._keys:
            key = self._keys[old.owner, new.owner]
        elif renaming.reason != NAME_COUNTS:
            key, theme = renaming.reason, "private names changed"
        elif stem(old.name, volatile) == stem(new.name, volatile):
            key, theme = renaming.reason, "hashes or counters in names changed"
        if renaming.reason == NAME_COUNTS:
            self._keys[old.name, new.name] = key
        cause = self._causes.of_renaming[renaming] = self._causes.file_whole(
            key, theme, self._explain_renamed, renaming
        )
        cause.renamed.append(renaming.after)
        cause.symbols.update(
            dict.fromkeys(self._after.symbol_at(self._after.row_of(use)) for _, use in self._uses(renaming))
        )

    def _uses(self, renaming: Difference) -> list[tuple[int, int]]:
        """Where a name that counts is a slot, its uses are no edits, and yet show the new name."""
        old, new, side = self._before, self._after, self._side
        if renaming.reason != NAME_COUNTS or not old.symbols[renaming.before].is_renameable:
            return []
        target = new.first_slots[renaming.after]
        uses = old.flow.uses(old.first_slots[renaming.before])
        return [(use, side.slot_partners[use]) for use in uses if side.target_of_partner(use) == target]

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
        slots = [pair for whole in cause.wholes for pair in self._uses(whole)]
        groups += [
            ([_slot_mark(old, use)], [_slot_mark(new, other)]) for use, other in slots if is_marked(new.row_of(other))
        ]
        own_rows = {partners[row] for row in rows}
        rows = [row for row in rows if not old.symbols[row].owner] or rows
        names = [(old.symbols[row].name, new.symbols[partners[row]].name) for row in rows]
        first = partners[rows[0]]
        if len(names) == 1:
            message = f"{new.symbols[first].noun} {names[0][0]} was renamed to {names[0][1]}"
        else:
            what = f"{counted(len(names), 'private name')} changed"
            if cause.reason == NAME_COUNTS:
                what = f"{counted(len(names), 'symbol')} were renamed only in a hash or a counter"
            message = f"{what}: {some([' to '.join(pair) for pair in names])}"
        if followers := len(own_rows) - len(rows):
            message += ", with its comdat" if len(rows) == 1 else f", with {counted(followers, 'comdat')}"
        if uses := len(slots) + sum(not edit.renaming or edit.after != edit.renaming.after for edit in cause.edits):
            message += f", here and in {counted(uses, 'use')}"
        return Explanation(message, *merged(groups), Site(self._side.other, first).path())

    def _explain_name(self, slot: int, cause: Cause, _is_marked: IsMarked) -> Explanation:
        old, new, partner = self._before, self._after, self._side.slot_partners[slot]
        other_row = new.row_of(partner)
        return Explanation(
            f"`{old.names[slot]}` of {statement_name(new, other_row)} was renamed to `{new.names[partner]}`",
            [_slot_mark(old, slot)],
            [_slot_mark(new, partner)],
            Site(self._side.other, other_row).path(),
        )


def _slot_mark(document: Document, slot: int) -> Mark:
    row = document.row_of(slot)
    return _hole_mark(document, row, slot - document.first_slots[row])


def _hole_mark(document: Document, row: int, hole: int) -> Mark:
    """A hole of a row, or the whole row if it has none."""
    parts = document.row_parts(row)
    leaves = (node for node in parts.walk() if node.holes == (hole,) and not node.children)
    return Mark(*document.span(row, next(leaves, parts)))

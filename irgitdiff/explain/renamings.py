"""The causes that are symbols, or values of an interface, under another name."""

from __future__ import annotations

from collections.abc import Hashable

from irgitdiff.check.differences import Difference, FixedName, Renaming, Verdict
from irgitdiff.explain.causes import Cause, Causes, IsMarked
from irgitdiff.explain.marks import marks_of, merged
from irgitdiff.explain.spots import Site, statement_name
from irgitdiff.explain.wording import some
from irgitdiff.ir.document import NAME_COUNTS, Document
from irgitdiff.ir.stems import stem
from irgitdiff.result import Explanation, Mark
from irgitdiff.settings import Settings
from irgitdiff.support.english import counted

_HARMLESS = "name-changed"
_NAMED = 3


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
            if name.reason == _HARMLESS:
                self._causes.file_whole(
                    name.reason, "private names changed", self._explain_renamed, name
                ).renamed.append(name.after)
            else:
                self._causes.file_whole(name, "name changed", self._explain_renamed, name)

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
        old, new, side = self._before, self._after, self._side
        renamings = [whole for whole in cause.wholes if isinstance(whole, Renaming)]
        values = [(one.slot, side.slot_partners[one.slot]) for one in cause.wholes if isinstance(one, FixedName)]
        uses = [pair for renaming in renamings for pair in self._uses(renaming)]
        edited = {edit.before for edit in cause.edits}
        groups = [marks_of(spot, self._settings) for spot in cause.marked_spots(self._causes.pairing, is_marked)]
        groups += [
            ([_hole_mark(old, one.before, 0)], [_hole_mark(new, one.after, 0)])
            for one in renamings
            if one.before not in edited and is_marked(one.after)
        ]
        groups += [
            ([_slot_mark(old, slot)], [_slot_mark(new, other)])
            for slot, other in (*values, *uses)
            if is_marked(new.row_of(other))
        ]
        message = self._sentence(cause.reason, renamings, values)
        if times := len(uses) + sum(not edit.renaming or edit.after != edit.renaming.after for edit in cause.edits):
            message += f", here and in {counted(times, 'use')}"
        return Explanation(message, *merged(groups), Site(side.other, cause.wholes[0].after).path())

    def _sentence(self, reason: str, renamings: list[Renaming], values: list[tuple[int, int]]) -> str:
        old, new = self._before, self._after
        leaders = [one for one in renamings if not new.symbols[one.after].owner] or renamings
        names = [self._both_names(one) if index < _NAMED else "" for index, one in enumerate(leaders)]
        names += [f"{old.names[slot]} to {new.names[other]}" for slot, other in values]
        if len(names) > 1 and reason == NAME_COUNTS:
            sentence = f"{len(names):,} symbols were renamed only in a hash or a counter: {some(names, _NAMED)}"
        elif len(names) > 1:
            sentence = f"{len(names):,} private names changed: {some(names, _NAMED)}"
        elif leaders:
            before, after = old.symbols[leaders[0].before], new.symbols[leaders[0].after]
            sentence = f"{after.noun} {before.name} was renamed to {after.name}"
        else:
            ((slot, other),) = values
            owner = statement_name(new, new.row_of(other))
            sentence = f"`{old.names[slot]}` of {owner} was renamed to `{new.names[other]}`"
        if followers := len(renamings) - len(leaders):
            sentence += ", with its comdat" if len(leaders) == 1 else f", with {counted(followers, 'comdat')}"
        return sentence

    def _both_names(self, renaming: Renaming) -> str:
        """Two mangled names that differ only in their hashes read as one."""
        old, new = self._before.symbols[renaming.before].name, self._after.symbols[renaming.after].name
        shown = self._after.display_name(new)
        is_one = shown != new and stem(old, self._settings.volatile_names) == stem(new, self._settings.volatile_names)
        return shown if is_one else f"{self._before.display_name(old)} to {shown}"


def _slot_mark(document: Document, slot: int) -> Mark:
    row = document.row_of(slot)
    return _hole_mark(document, row, slot - document.first_slots[row])


def _hole_mark(document: Document, row: int, hole: int) -> Mark:
    """A hole of a row, or the whole row if it has none."""
    parts = document.row_parts(row)
    leaves = (node for node in parts.walk() if node.holes == (hole,) and not node.children)
    return Mark(*document.span(row, next(leaves, parts)))

"""The causes that are edits of paired rows, or of the definitions that those use."""

from __future__ import annotations

import re
from collections.abc import Hashable, Iterable
from functools import partial
from itertools import groupby
from operator import attrgetter

from irgitdiff.check.differences import ChangedDefinition, Edit
from irgitdiff.check.nodes import Delta
from irgitdiff.check.reasons import DEBUG_INFO_CHANGED
from irgitdiff.explain.causes import Cause, Causes, IsMarked
from irgitdiff.explain.folding import FAMILY, ROUNDED, Folder, Key, is_swap
from irgitdiff.explain.marks import Marks, marks_of, merged
from irgitdiff.explain.spots import Spot, is_hole, is_one_value, is_value_and_constant, splits_brackets, written_keys
from irgitdiff.explain.statements import language_notes
from irgitdiff.explain.wording import at_places, sentence, theme_of
from irgitdiff.ir.node import NAME
from irgitdiff.result import DeferredExplanation, Explanation, Mark, Note
from irgitdiff.settings import Settings
from irgitdiff.support.bulk import each_once
from irgitdiff.support.english import counted

_MOST_CLAUSES = 3
_MOST_TELLING_FIRST = [
    "op-changed",
    "successor-changed",
    "operand-changed",
    "definition-changed",
    "type-changed",
    "constant-changed",
    "attribute-changed",
    "text-changed",
    DEBUG_INFO_CHANGED,
]


class ChangeCollector:
    def __init__(self, causes: Causes, settings: Settings) -> None:
        self._causes, self._settings, self._pairing = causes, settings, causes.pairing
        self._after = self._pairing.after.document

    def collect(self, edits: Iterable[Edit]) -> None:
        own = [edit for edit in edits if not self._follows_from_a_symbol(edit)]
        rows = (list(of_row) for _, of_row in groupby(own, attrgetter("place")))
        for key, alike in Folder(self._pairing).groups(rows).items():
            reason = min({edit.reason for edit in alike}, key=_MOST_TELLING_FIRST.index)
            leader = next(edit for edit in alike if edit.reason == reason)
            theme = "constants rounded" if key[0] == ROUNDED else theme_of(leader.delta, reason)
            cause = self._causes.add(leader, Cause(reason, theme, partial(self._explain, key, leader), leader.after))
            cause.edits = alike
            rows_reached = each_once([*_users(alike), *(edit.after for edit in alike)])
            cause.symbols = dict.fromkeys(map(self._after.symbol_at, rows_reached))

    def _follows_from_a_symbol(self, edit: Edit) -> bool:
        """Files an edit under the renaming that it is part of, or under the private data that it now uses or used."""
        cause = self._causes.of_renaming[edit.renaming] if edit.renaming else self._cause_of_its_data(edit)
        if cause:
            cause.edits.append(edit)
            cause.symbols[self._after.symbol_at(edit.after)] = None
        return cause is not None

    def _cause_of_its_data(self, edit: Edit) -> Cause | None:
        if edit.definition or len(edit.delta.before) != 1 or len(edit.delta.after) != 1:
            return None
        for side, row, (node,), cause_of in (
            (self._pairing.after, edit.after, edit.delta.after, self._causes.of_added_row),
            (self._pairing.before, edit.before, edit.delta.before, self._causes.of_removed_row),
        ):
            document = side.document
            if is_hole(node):
                definer = document.row_of(document.targets[document.first_slots[row] + node.holes[0]])
                if cause_of[definer] and definer in document.symbols:
                    return cause_of[definer]
        return None

    def _explain(self, key: Key, leader: Edit, cause: Cause, is_marked: IsMarked) -> Explanation:
        return DeferredExplanation(
            partial(self._message, key, leader, cause),
            partial(self._marks, cause, is_marked),
            Spot(self._pairing, leader).path,
            partial(self._notes, leader, cause, is_marked),
        )

    def _notes(self, leader: Edit, cause: Cause, is_marked: IsMarked, with_hints: bool) -> list[Note]:
        users, notes = _users(cause.edits), []
        if with_hints and users:
            places = [Mark(*self._after.row_span(row)) for row in users if is_marked(row)]
            notes.append(Note("uses", f"it is used by {counted(len(users), 'statement')}", after=places))
        elif with_hints and cause.reason == "definition-changed":
            count = len(list(self._after.flow.uses(self._after.first_slots[leader.after])))
            notes.append(Note("uses", f"it has {counted(count, 'use')}"))
        return notes + language_notes(self._after, users or [edit.after for edit in cause.edits])

    def _marks(self, cause: Cause, is_marked: IsMarked) -> Marks:
        return merged(marks_of(spot, self._settings) for spot in cause.marked_spots(self._pairing, is_marked))

    def _message(self, key: Key, leader: Edit, cause: Cause) -> str:
        places = cause.edited_places
        if cause.reason == "text-changed":
            return "1 line changed"
        if key[0] == ROUNDED:
            old, new = (nodes[0].constant for nodes in (leader.delta.before, leader.delta.after))
            assert old and new
            what = "a constant was" if places == 1 else f"{places:,} constants were"
            return f"{what} only rounded from {old.element_type} to {new.element_type}"
        here = [edit for edit in cause.edits if edit.place == leader.place]
        message = self._clauses([leader, *(edit for edit in here if edit is not leader)])
        if key[0] == FAMILY:
            return f"{message}, and the like at {counted(places - 1, 'more place')}"
        rows = each_once(
            [*(users := _users(cause.edits)), *(edit.after for edit in cause.edits if not edit.definition)]
        )
        if users and len(rows) > 1 and all(map(self._is_a_latch, rows)):
            return message + at_places(len(rows), "loop")
        shapes, symbols = self._after.shapes, self._after.symbols
        if len({edit.definition or symbols.get(edit.after) or shapes[edit.after].name for edit in cause.edits}) > 1:
            return f"{message}, and at {counted(places - 1, 'more place')}"  # the sentence names only the first
        return message + at_places(places)

    def _is_a_latch(self, row: int) -> bool:
        if self._after.parents[row] not in self._after.labels:
            return False
        block = self._after.flow.block_of(row)
        loops = {start: self._after.flow.block_of(start).loop for start in block.successors}
        return row == block.rows[-1] and any(
            loop and loop.header == start and block.rows in loop.blocks for start, loop in loops.items()
        )

    def _clauses(self, edits: list[Edit]) -> str:
        """For the edits of one statement, or of one definition."""
        first = Spot(self._pairing, edits[0])
        others = dict.fromkeys(
            edit.reason.removesuffix("-changed") + "s" for edit in edits if edit.reason != "op-changed"
        )
        if edits[0].reason == "op-changed" and others:
            return f"{sentence(first, self._settings)}, with other {' and '.join(others)}"
        clauses = []
        if is_swap(self._pairing, edits):
            swapped = [edit for edit in edits if is_one_value(edit.delta) or is_value_and_constant(edit.delta)]
            inner = _inner_operation(*(edit.delta for edit in swapped))
            clauses = [f"the {edits[0].reason.removesuffix('-changed')}s of {inner}{first.after.owner} were swapped"]
            edits = [edit for edit in edits if edit not in swapped]
        distinct: dict[Hashable, Spot] = {}
        for spot in (Spot(self._pairing, edit) for edit in edits):
            if splits_brackets(spot.delta):  # one clause quotes all that is in them
                distinct.setdefault(spot.delta.trail, spot)
            else:
                distinct.setdefault(spot.targets() if is_one_value(spot.delta) else written_keys(spot.delta), spot)
        for spot in list(distinct.values())[:_MOST_CLAUSES]:
            told = sentence(spot, self._settings)
            clauses.append(_without_owner(told, first.after.owner) if clauses else told)  # the first says where
        if len(distinct) > _MOST_CLAUSES:
            clauses.append(f"and {counted(len(distinct) - _MOST_CLAUSES, 'more difference')}")
        return "; ".join(dict.fromkeys(clauses))


def _without_owner(clause: str, owner: str) -> str:
    for found in re.finditer(r" (?:in|of|to|from)(?= )", clause):
        end = found.end() + 1 + len(owner)
        if clause.startswith(owner, found.end() + 1) and not clause[end : end + 1].strip():
            return clause[: found.start()] + clause[end:]
    return clause


def _inner_operation(first: Delta, second: Delta) -> str:
    """The expression within a statement that holds both, as "`-` in ", or nothing."""
    shared = [ours for (_, ours), (_, theirs) in zip(first.trail[1:], second.trail[1:], strict=False) if ours is theirs]
    names = [child.key for node in shared for child in node.children if child.kind == NAME]
    return f"`{names[-1]}` in " if names else ""


def _users(edits: list[Edit]) -> list[int]:
    """The new side's rows that lead to the definitions which some edits are in."""
    reached: dict[ChangedDefinition, None] = {edit.definition: None for edit in edits if edit.definition}
    pending = list(reached)
    while pending:
        newly = [user for user in pending.pop().users if user not in reached]
        reached.update(dict.fromkeys(newly))
        pending += newly
    return sorted({row for definition in reached for _, row in definition.rows})

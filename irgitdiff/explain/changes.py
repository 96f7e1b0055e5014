"""Finds the causes of the differences between paired rows."""

from __future__ import annotations

from collections.abc import Hashable
from functools import cached_property

from irgitdiff.compare.differences import Difference, Outcome
from irgitdiff.compare.pairing import Side
from irgitdiff.explain.causes import Cause, Causes
from irgitdiff.explain.edits import Edit, Site, distinct_marks, is_one_value, reason_of
from irgitdiff.explain.statements import bare_name, language_notes
from irgitdiff.explain.wording import Description, counted, theme_of
from irgitdiff.ir.document import Document
from irgitdiff.ir.node import CONSTANT, SYMBOL, Definition, Node
from irgitdiff.result import Explanation, Mark, Note
from irgitdiff.settings import Settings

_MOST_CLAUSES = 3
_PRECEDENCE = [
    "op-changed",
    "successor-changed",
    "operand-changed",
    "constant-changed",
    "attribute-changed",
    "type-changed",
]


class ChangeCollector:
    def __init__(self, before: Side, causes: Causes, unstable: set[str], settings: Settings) -> None:
        self._side, self._causes, self._unstable, self._settings = before, causes, unstable, settings
        self._before, self._after = before.document, before.other.document
        self._classified: dict[Outcome, list[tuple[str, Difference]]] = {}
        self._definition_causes: dict[tuple[Definition, Definition], dict[Cause, None]] = {}

    def collect(self, row: int, outcome: Outcome) -> None:
        before, after = Site(self._before, row), Site(self._after, self._side.partners[row])
        symbol = self._after.symbol_at(after.row)
        if outcome not in self._classified:
            self._classified[outcome] = _classify(outcome.differences)
        own = [
            (reason, edit)
            for reason, difference in self._classified[outcome]
            if not self._has_outside_cause(edit := Edit(before, after, difference), symbol)
        ]
        if any(reason == "type-changed" for reason, _ in own):
            own = [(reason, edit) for reason, edit in own if not _is_only_retyped(edit)]
        if not own:
            return
        if (defined := self._after.symbols.get(after.row)) and defined.noun == "type":
            self._cause(("statement", row), "definition-changed", own[0][1], symbol).edits += [edit for _, edit in own]
            return
        # A new op, or another number of operands, accounts for all else that changed in the statement.
        reason, first = own[0]
        if reason in _PRECEDENCE[:3] and (
            reason == "op-changed" or not is_one_value(first.difference) or _is_swap(own, self._side)
        ):
            cause = self._cause(("statement", row), reason, first, symbol)
            cause.edits += [edit for _, edit in own]
            return
        for reason, edit in own:
            self._cause(self._pattern(reason, edit, symbol), reason, edit, symbol).edits.append(edit)

    def _pattern(self, reason: str, edit: Edit, symbol: str) -> Hashable:
        """Equal for edits that are one edit made in many places."""
        difference = edit.difference
        if is_one_value(difference):
            return reason, edit.targets()
        nodes = [*difference.before, *difference.after]
        if any(node.holes for node in nodes) or reason == "constant-changed":
            return reason, edit.after.row
        labels = [before.label for before, _ in difference.trail if before.label]
        if labels and reason == "attribute-changed":
            # The elements of one attribute change together.
            before, after = next(pair for pair in difference.trail if pair[0].label)
            return reason, before.key, after.key
        keys = [tuple(node.key for node in side if node.key != ",") for side in (difference.before, difference.after)]
        return reason, *keys

    def _cause(self, key: Hashable, reason: str, edit: Edit, symbol: str) -> Cause:
        cause = self._causes.get(key)
        if cause is None:
            cause = self._causes.add(
                key, Cause(reason, theme_of(edit.difference, reason), self._explain, edit.after.row)
            )
        cause.symbols[symbol] = None
        return cause

    def _has_outside_cause(self, edit: Edit, symbol: str) -> bool:
        """Files an edit under the insertion, removal, renaming or changed definition that it follows from."""
        difference, causes = edit.difference, self._causes
        if len(difference.before) != 1 or len(difference.after) != 1:
            return False
        ours, theirs = difference.before[0], difference.after[0]
        cause = None
        if is_one_value(difference):
            old, new = edit.targets()
            cause = (
                causes.of_added_row.get(self._after.row_of(new))
                or causes.of_removed_row.get(self._before.row_of(old))
                or causes.of_renaming.get(
                    (bare_name(self._before.target_name(old)), bare_name(self._after.target_name(new)))
                )
            )
        elif self._is_changed_definition(ours, theirs):
            for cause in self._causes_in_definitions(edit):
                cause.uses.append((edit.before.row, edit.after.row))
                cause.symbols[symbol] = None
            return True
        elif ours.kind in (SYMBOL, CONSTANT):
            cause = causes.of_renaming.get((bare_name(ours.key), bare_name(theirs.key)))
        if cause:
            cause.edits.append(edit)
            cause.symbols[symbol] = None
        return cause is not None

    def _is_changed_definition(self, ours: Node, theirs: Node) -> bool:
        """As against a use that now refers to another definition."""
        if not ours.definition or not theirs.definition or ours.key == theirs.key:
            return False
        old_keys, new_keys = self._definition_keys
        old_remains, new_existed = ours.key in new_keys, theirs.key in old_keys
        if old_remains and new_existed:
            return False
        in_place = ours.definition.name == theirs.definition.name and len(self._before.definitions) == len(
            self._after.definitions
        )
        return in_place or not (old_remains or new_existed)

    @cached_property
    def _definition_keys(self) -> tuple[set[str], set[str]]:
        """What each side defines. A stable definition is on both, though it may have been parsed on one."""

        def keys(document: Document, *, only_stable: bool) -> set[str]:
            return {
                definition.parts.key
                for name, definition in document.definitions.items()
                if definition.parts and not (only_stable and name in self._unstable)
            }

        return (
            keys(self._before, only_stable=False) | keys(self._after, only_stable=True),
            keys(self._after, only_stable=False) | keys(self._before, only_stable=True),
        )

    def _causes_in_definitions(self, use: Edit) -> dict[Cause, None]:
        """The innermost changed definitions that a use leads to."""
        ours, theirs = use.difference.before[0], use.difference.after[0]
        assert ours.definition and ours.definition.parts and theirs.definition and theirs.definition.parts
        pair = ours.definition, theirs.definition
        if pair in self._definition_causes:
            return self._definition_causes[pair]
        found = self._definition_causes[pair] = {}
        before, after = use.before.within(ours.definition), use.after.within(theirs.definition)
        whole = Difference([ours.definition.parts], [theirs.definition.parts], ())
        for difference in use.difference.inner or [whole]:
            edit = Edit(before, after, difference)
            if difference.inner and self._is_changed_definition(difference.before[0], difference.after[0]):
                found.update(self._causes_in_definitions(edit))
            else:
                reason = "constant-changed" if ours.constant and theirs.constant else "definition-changed"
                cause = self._cause(pair, reason, edit, "")
                cause.edits.append(edit)
                found[cause] = None
        return found

    def _explain(self, cause: Cause) -> Explanation:
        descriptions = [Description(edit, self._settings) for edit in cause.edits]
        first = cause.edits[0]
        here = [
            description.sentence
            for edit, description in zip(cause.edits, descriptions, strict=True)
            if edit.after.row == first.after.row
        ]
        rows = {edit.after.row: None for edit in cause.edits}
        if cause.reason == "op-changed":
            message = here[0]
        elif _is_swap([(cause.reason, edit) for edit in cause.edits], self._side):
            message = f"the {cause.reason.removesuffix('-changed')}s of {first.after.owner} were swapped"
        else:
            clauses = list(dict.fromkeys(here))
            message = "; ".join(clauses[:_MOST_CLAUSES])
            if len(clauses) > _MOST_CLAUSES:
                message += f"; and {counted(len(clauses) - _MOST_CLAUSES, 'more difference')}"
        if len(rows) > 1:
            message += f"; the same in {counted(len(rows) - 1, 'more statement')}"
        notes = []
        if cause.uses:
            uses = list(dict.fromkeys(cause.uses))
            places = [Mark(*self._after.row_span(row)) for _, row in uses]
            notes.append(Note("uses", f"it is used by {counted(len(uses), 'statement')}", after=places))
            rows = {row: None for _, row in uses}
        elif (symbol := self._after.symbols.get(first.after.row)) and symbol.noun == "type":
            count = len(self._side.other.uses.get(self._after.first_slots[first.after.row], ()))
            notes.append(Note("uses", f"it has {counted(count, 'use')}"))
        return Explanation(
            message,
            distinct_marks([mark for description in descriptions for mark in description.before]),
            distinct_marks([mark for description in descriptions for mark in description.after]),
            first.path(),
            [*notes, *language_notes(self._after, rows)],
        )


def _classify(differences: list[Difference]) -> list[tuple[str, Difference]]:
    """With their reasons, the most telling first."""
    classified = [(reason_of(difference), difference) for difference in differences]
    return sorted(classified, key=lambda item: _PRECEDENCE.index(item[0]))


def _is_swap(edits: list[tuple[str, Edit]], side: Side) -> bool:
    values = [edit.targets() for _, edit in edits if is_one_value(edit.difference)]
    if len(values) != 2 or edits[0][1].after.row != edits[-1][1].after.row:
        return False
    (first, new_first), (second, new_second) = values
    return (side.slot_partners[first], side.slot_partners[second]) == (new_second, new_first)


def _is_only_retyped(edit: Edit) -> bool:
    """Whether a constant is written as it was, and has other bits only because its type changed."""
    ours, theirs = edit.difference.before, edit.difference.after
    if len(ours) != 1 or len(theirs) != 1 or not ours[0].constant or not theirs[0].constant:
        return False
    if ours[0].constant.element_type == theirs[0].constant.element_type:
        return False
    old, new = (
        site.document.source.text[slice(*site.extent(nodes))]
        for site, nodes in ((edit.before, ours), (edit.after, theirs))
    )
    return old == new and not ours[0].definition

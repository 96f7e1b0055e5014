"""Finds the causes of the edits of paired rows."""

from __future__ import annotations

from collections.abc import Hashable, Iterable
from itertools import groupby
from operator import attrgetter

from irgitdiff.check.differences import ChangedDefinition, Edit
from irgitdiff.check.nodes import Delta
from irgitdiff.check.reasons import DEBUG_INFO_CHANGED
from irgitdiff.english import counted
from irgitdiff.explain.causes import Cause, Causes, IsMarked
from irgitdiff.explain.marks import marks_of, merged
from irgitdiff.explain.spots import Spot, is_hole, is_one_value
from irgitdiff.explain.unpaired import MOST_LABELS, language_notes
from irgitdiff.explain.wording import describe_values, sentence, theme_of
from irgitdiff.ir.node import SYMBOL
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
    "text-changed",
    DEBUG_INFO_CHANGED,
]


class ChangeCollector:
    def __init__(self, causes: Causes, settings: Settings) -> None:
        self._causes, self._settings, self._pairing = causes, settings, causes.pairing
        self._before, self._after = self._pairing.before.document, self._pairing.after.document
        self._causes_of_deltas: dict[Hashable, list[Cause]] = {}
        """Within a symbol, for deltas whose causes do not depend on their row."""

    def collect(self, edits: Iterable[Edit]) -> None:
        in_definitions: dict[Cause, None] = {}
        for _, of_row in groupby(edits, attrgetter("after")):
            own = []
            for edit in of_row:
                if edit.definition:
                    key = DEBUG_INFO_CHANGED if edit.reason == DEBUG_INFO_CHANGED else (edit.definition, edit.reason)
                    in_definitions[self._file(edit, key, edit.reason, "")] = None
                else:
                    own.append(edit)
            if own:
                self._collect_row(own)
        for cause in in_definitions:
            cause.symbols.update(dict.fromkeys(map(self._after.symbol_at, _users(cause))))

    def _collect_row(self, edits: list[Edit]) -> None:
        row = edits[0].after
        symbol, defined = self._after.symbol_at(row), self._after.symbols.get(row)
        look = (symbol, *[edit.delta for edit in edits])
        if not defined and (known := self._causes_of_deltas.get(look)):
            for cause, edit in zip(known, edits, strict=True):
                cause.edits.append(edit)
            return
        own = [edit for edit in edits if not self._has_outside_cause(edit, symbol)]
        if not own:
            return
        own.sort(key=lambda edit: _PRECEDENCE.index(edit.reason))
        reason, filed = own[0].reason, {}
        is_general = len(own) == len(edits) and not defined and all(_is_plain(edit.delta) for edit in own)
        if defined and defined.noun == "type" and self._causes.count_alike("definition-changed", _reasons(own)):
            filed = {edit: self._file(edit, ("statement", row), "definition-changed", symbol) for edit in own}
        elif self._accounts_for_the_rest(own):
            is_general &= reason == "op-changed" and len(own) == 1
            key = (symbol, _keys(own[0].delta)) if reason == "op-changed" and len(own) == 1 else ("statement", row)
            filed = {edit: self._file(edit, key, reason, symbol) for edit in own}
        else:
            is_general &= all(edit.reason not in ("constant-changed", "text-changed") for edit in own)
            filed = {edit: self._file(edit, self._pattern(edit), edit.reason, symbol) for edit in own}
        if is_general:
            self._causes_of_deltas[look] = [filed[edit] for edit in edits]

    def _accounts_for_the_rest(self, edits: list[Edit]) -> bool:
        """A new op, or other operands, explain all else that changed in the statement."""
        reason = edits[0].reason
        if reason not in _PRECEDENCE[:3] or not self._causes.count_alike(reason, _reasons(edits)):
            return False
        return reason == "op-changed" or not is_one_value(edits[0].delta) or self._is_swap(edits)

    def _pattern(self, edit: Edit) -> Hashable:
        """Equal for edits that are one edit made in many places."""
        reason, delta = edit.reason, edit.delta
        if reason == DEBUG_INFO_CHANGED:
            return reason
        if is_one_value(delta):
            return reason, Spot(self._pairing, edit).targets()
        if any(node.holes for node in (*delta.before, *delta.after)) or reason in ("constant-changed", "text-changed"):
            return reason, edit.after
        labelled = [pair for pair in delta.trail if pair[0].label]
        if labelled and reason == "attribute-changed":  # the elements of one attribute change together
            return reason, labelled[0][0].key, labelled[0][1].key
        return reason, _keys(delta)

    def _file(self, edit: Edit, key: Hashable, reason: str, symbol: str) -> Cause:
        cause = self._causes.get(key)
        if cause is None:
            cause = self._causes.add(key, Cause(reason, theme_of(edit.delta, reason), self._explain, edit.after))
        cause.symbols[symbol] = None
        cause.edits.append(edit)
        return cause

    def _has_outside_cause(self, edit: Edit, symbol: str) -> bool:
        """Files an edit under the insertion, removal or renaming that it follows from."""
        cause = self._causes.of_renaming[edit.renaming] if edit.renaming else self._rewiring_cause(edit)
        if cause:
            cause.edits.append(edit)
            cause.symbols[symbol] = None
        return cause is not None

    def _rewiring_cause(self, edit: Edit) -> Cause | None:
        """The insertion or removal of the value that an operand reads."""
        if len(edit.delta.before) != 1 or len(edit.delta.after) != 1:
            return None
        spot = Spot(self._pairing, edit)
        for site, (node,), cause_of in (
            (spot.after, edit.delta.after, self._causes.of_added_row),
            (spot.before, edit.delta.before, self._causes.of_removed_row),
        ):
            cause = cause_of.get(site.document.row_of(site.target(node))) if is_hole(node) else None
            if cause and self._causes.count_alike(cause.reason, [edit.reason]):
                return cause
        return None

    def _is_swap(self, edits: list[Edit]) -> bool:
        """For the edits of one statement."""
        values = [Spot(self._pairing, edit).targets() for edit in edits if is_one_value(edit.delta)]
        if len(values) != 2:
            return False
        (first, new_first), (second, new_second) = values
        partners = self._pairing.before.slot_partners
        return (partners[first], partners[second]) == (new_second, new_first)

    def _explain(self, cause: Cause, is_marked: IsMarked) -> Explanation:
        groups = []
        for number, spot in enumerate(cause.marked_spots(self._pairing, is_marked)):
            labels = ("", "")
            if number < MOST_LABELS and is_one_value(spot.delta):
                old, new = describe_values(spot)
                labels = (f"was {old}", f"now {new}")
            groups.append(marks_of(spot, self._settings, labels))
        first = cause.edits[0]
        rows = _users(cause) or list(dict.fromkeys(edit.after for edit in cause.edits))
        notes = []
        if not cause.is_of_rows:
            places = [Mark(*self._after.row_span(row)) for row in rows]
            notes.append(Note("uses", f"it is used by {counted(len(rows), 'statement')}", after=places))
        elif cause.reason == "definition-changed":
            count = len(list(self._after.flow.uses(self._after.first_slots[first.after])))
            notes.append(Note("uses", f"it has {counted(count, 'use')}"))
        notes += language_notes(self._after, rows)
        return Explanation(self._message(cause), *merged(groups), Spot(self._pairing, first).path(), notes)

    def _message(self, cause: Cause) -> str:
        first = cause.edits[0]
        if cause.reason == "text-changed":
            return "1 line changed"
        here = [edit for edit in cause.edits if edit.after == first.after]
        clauses = []
        if cause.reason == "op-changed" and len(here) > 1:
            others = dict.fromkeys(
                edit.reason.removesuffix("-changed") + "s" for edit in here[1:] if edit.reason != "op-changed"
            )
            return (
                f"{sentence(Spot(self._pairing, first), self._settings)}, with other {' and '.join(others or ['ops'])}"
            )
        if self._is_swap(here):
            swapped = next(edit for edit in here if is_one_value(edit.delta))
            owner = Spot(self._pairing, swapped).after.owner
            clauses = [f"the {swapped.reason.removesuffix('-changed')}s of {owner} were swapped"]
            here = [edit for edit in here if not is_one_value(edit.delta)]
        by_content: dict[Hashable, Spot] = {}
        for spot in (Spot(self._pairing, edit) for edit in here):
            by_content.setdefault(spot.targets() if is_one_value(spot.delta) else _keys(spot.delta), spot)
        distinct = list(by_content.values())
        told = [sentence(spot, self._settings) for spot in distinct[:_MOST_CLAUSES]]
        message = "; ".join(dict.fromkeys(clauses + told))
        if len(distinct) > _MOST_CLAUSES:
            message += f"; and {counted(len(distinct) - _MOST_CLAUSES, 'more difference')}"
        if more := len({edit.after for edit in cause.edits}) - 1:
            message += f"; the same in {counted(more, 'more statement')}"
        return message


def _users(cause: Cause) -> list[int]:
    """The new side's rows that lead to the definitions that it changed."""
    reached: dict[ChangedDefinition, None] = {edit.definition: None for edit in cause.edits if edit.definition}
    pending = list(reached)
    while pending:
        newly = [user for user in pending.pop().users if user not in reached]
        reached.update(dict.fromkeys(newly))
        pending += newly
    return sorted({row for definition in reached for _, row in definition.rows})


def _reasons(edits: list[Edit]) -> list[str]:
    return [edit.reason for edit in edits]


def _is_plain(delta: Delta) -> bool:
    return not any(node.holes or node.definition or node.kind == SYMBOL for node in (*delta.before, *delta.after))


def _keys(delta: Delta) -> Hashable:
    return tuple(tuple(node.key for node in side if node.key != ",") for side in (delta.before, delta.after))

"""Finds the causes of the differences between paired rows."""

from __future__ import annotations

from collections.abc import Hashable
from functools import cached_property

from irgitdiff.align.differences import Difference, Outcome
from irgitdiff.align.pairing import Side
from irgitdiff.english import counted
from irgitdiff.explain.causes import Cause, Causes, IsMarked, bare_name
from irgitdiff.explain.edits import Edit, Site, is_debug_info, is_hole, is_one_value, reason_of
from irgitdiff.explain.marks import marks_of, merged
from irgitdiff.explain.unpaired import MOST_LABELS, language_notes
from irgitdiff.explain.wording import describe_values, sentence, theme_of
from irgitdiff.ir.document import Document
from irgitdiff.ir.node import CONSTANT, SYMBOL, Definition, Node
from irgitdiff.reasons import ERROR
from irgitdiff.result import Explanation, Mark, Note
from irgitdiff.settings import Settings

_MOST_CLAUSES = 3
_DEBUG_INFO = "debug-info-changed"
_PRECEDENCE = [
    "op-changed",
    "successor-changed",
    "operand-changed",
    "constant-changed",
    "attribute-changed",
    "type-changed",
    _DEBUG_INFO,
]


class ChangeCollector:
    def __init__(self, before: Side, causes: Causes, unstable: set[str], settings: Settings) -> None:
        self._side, self._causes, self._unstable, self._settings = before, causes, unstable, settings
        self._before, self._after = before.document, before.other.document
        self._classified: dict[Outcome, list[tuple[str, Difference]]] = {}
        self._causes_of_outcome: dict[tuple[Outcome, str], list[tuple[Cause, Difference]]] = {}
        """Within a symbol, for outcomes whose causes do not depend on their row."""
        self._definition_causes: dict[tuple[Definition, Definition], dict[Cause, None]] = {}

    def collect(self, row: int, outcome: Outcome) -> None:
        before, after = Site(self._before, row), Site(self._after, self._side.partners[row])
        symbol = self._after.symbol_at(after.row)
        if (known := self._causes_of_outcome.get((outcome, symbol))) and after.row not in self._after.symbols:
            for cause, difference in known:
                cause.edits.append(Edit(before, after, difference))
            return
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
        reason, first = own[0]
        if self._accounts_for_the_rest(reason, [edit for _, edit in own]):
            is_only_the_name = reason == "op-changed" and len(own) == 1
            key = (symbol, _keys(first.difference)) if is_only_the_name else ("statement", row)
            filed = [(self._cause(key, reason, first, symbol), edit) for _, edit in own]
            is_general = is_only_the_name
        else:
            filed = [
                (self._cause(self._pattern(reason, edit, symbol), reason, edit, symbol), edit) for reason, edit in own
            ]
            is_general = all(reason != "constant-changed" for reason, _ in own)
        for cause, edit in filed:
            cause.edits.append(edit)
        if (
            is_general
            and len(own) == len(outcome.differences)
            and not defined
            and all(map(_is_plain, outcome.differences))
        ):
            self._causes_of_outcome[outcome, symbol] = [(cause, edit.difference) for cause, edit in filed]

    def _accounts_for_the_rest(self, reason: str, edits: list[Edit]) -> bool:
        """A new op, or other operands, explain all else that changed in the statement, unless they do not count."""
        if reason not in _PRECEDENCE[:3] or (len(edits) > 1 and self._settings.severity[reason] != ERROR):
            return False
        return reason == "op-changed" or not is_one_value(edits[0].difference) or _is_swap(edits, self._side)

    def _pattern(self, reason: str, edit: Edit, symbol: str) -> Hashable:
        """Equal for edits that are one edit made in many places."""
        difference = edit.difference
        if reason == _DEBUG_INFO:
            return reason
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
        return reason, _keys(difference)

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
        if self._is_changed_definition(ours, theirs):
            for changed in self._causes_in_definitions(edit):
                changed.uses.append((edit.before.row, edit.after.row))
                changed.symbols[symbol] = None
            return True
        cause = self._rewiring_cause(edit) or causes.of_renaming.get(
            (_name(edit.before, ours), _name(edit.after, theirs))
        )
        if cause:
            cause.edits.append(edit)
            cause.symbols[symbol] = None
        return cause is not None

    def _rewiring_cause(self, edit: Edit) -> Cause | None:
        """The insertion or removal of the value that an operand reads. One that does not count hides nothing."""
        for site, (node,), cause_of in (
            (edit.after, edit.difference.after, self._causes.of_added_row),
            (edit.before, edit.difference.before, self._causes.of_removed_row),
        ):
            cause = cause_of.get(site.document.row_of(site.target(node))) if is_hole(node) else None
            if cause and self._settings.severity[cause.reason] == ERROR:
                return cause
        return None

    def _is_changed_definition(self, ours: Node, theirs: Node) -> bool:
        """As against a use that now refers to another definition."""
        if not ours.definition or not theirs.definition or ours.key == theirs.key:
            return False
        if ours.identities and ours.definition.parts and not ours.definition.parts.identities:
            # The use itself says which declaration it means.
            return tuple(map(self._side.identity_partners.get, ours.identities)) == theirs.identities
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
                key, reason = (_DEBUG_INFO, _DEBUG_INFO) if is_debug_info(difference) else (pair, reason)
                cause = self._cause(key, reason, edit, "")
                cause.edits.append(edit)
                found[cause] = None
        return found

    def _explain(self, cause: Cause, is_marked: IsMarked) -> Explanation:
        groups = []
        for number, edit in enumerate(cause.marked_edits(is_marked)):
            labels = ("", "")
            if number < MOST_LABELS and is_one_value(edit.difference):
                old, new = describe_values(edit)
                labels = (f"was {old}", f"now {new}")
            groups.append(marks_of(edit, self._settings, labels))
        first = cause.edits[0]
        rows = dict.fromkeys([row for _, row in cause.uses] or [edit.after.row for edit in cause.edits])
        notes = []
        if cause.uses:
            places = [Mark(*self._after.row_span(row)) for row in rows]
            notes.append(Note("uses", f"it is used by {counted(len(rows), 'statement')}", after=places))
        elif cause.reason == "definition-changed":
            count = len(list(self._side.other.uses(self._after.first_slots[first.after.row])))
            notes.append(Note("uses", f"it has {counted(count, 'use')}"))
        notes += language_notes(self._after, rows)
        return Explanation(self._message(cause), *merged(groups), first.path(), notes)

    def _message(self, cause: Cause) -> str:
        first = cause.edits[0]
        here = [edit for edit in cause.edits if edit.after.row == first.after.row]
        if cause.reason == "op-changed":
            message = sentence(first, self._settings)
        elif _is_swap(here, self._side):
            message = f"the {cause.reason.removesuffix('-changed')}s of {first.after.owner} were swapped"
        else:
            by_content: dict[Hashable, Edit] = {}
            for edit in here:
                by_content.setdefault(edit.targets() if is_one_value(edit.difference) else _keys(edit.difference), edit)
            distinct = list(by_content.values())
            message = "; ".join(dict.fromkeys(sentence(edit, self._settings) for edit in distinct[:_MOST_CLAUSES]))
            if len(distinct) > _MOST_CLAUSES:
                message += f"; and {counted(len(distinct) - _MOST_CLAUSES, 'more difference')}"
        if others := len({edit.after.row for edit in cause.edits}) - 1:
            message += f"; the same in {counted(others, 'more statement')}"
        return message


def _name(site: Site, node: Node) -> str:
    """The symbol that a node may name."""
    if is_hole(node):
        return bare_name(site.document.target_name(site.target(node))) if node.kind == SYMBOL else ""
    return bare_name(node.key) if node.kind in (SYMBOL, CONSTANT) else ""


def _is_plain(difference: Difference) -> bool:
    return not any(node.holes or node.definition for node in (*difference.before, *difference.after))


def _keys(difference: Difference) -> Hashable:
    return tuple(tuple(node.key for node in side if node.key != ",") for side in (difference.before, difference.after))


def _classify(differences: list[Difference]) -> list[tuple[str, Difference]]:
    """With their reasons, the most telling first."""
    classified = [(reason_of(difference), difference) for difference in differences]
    return sorted(classified, key=lambda item: _PRECEDENCE.index(item[0]))


def _is_swap(edits: list[Edit], side: Side) -> bool:
    """For the edits of one statement."""
    values = [edit.targets() for edit in edits if is_one_value(edit.difference)]
    if len(values) != 2:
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

"""Tells a changed definition from a use that turned to another one, and compares those that nothing uses."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterable, Iterator
from functools import cached_property

from irgitdiff.check.codes import Codes
from irgitdiff.check.differences import ChangedDefinition, Difference, Edit, UnusedDefinitions
from irgitdiff.check.nodes import Delta
from irgitdiff.check.reasons import DEBUG_INFO_CHANGED, is_debug_info
from irgitdiff.check.twins import Counterparts
from irgitdiff.ir.document import Document
from irgitdiff.ir.node import Definition
from irgitdiff.ir.pairing import Side


class DefinitionChecker:
    def __init__(self, before: Side, codes: Codes, counterparts: Counterparts) -> None:
        self._side, self._unstable, self._counterparts = before, codes.unstable, counterparts
        self._contents = codes.contents
        self._before, self._after = before.document, before.other.document
        self._changed: dict[tuple[Definition, Definition, int], ChangedDefinition] = {}

    def followed(self, differences: list[Difference]) -> Iterator[Difference]:
        """The edits within each changed definition take the place of those at its uses."""
        for one in differences:
            if isinstance(one, Edit) and self._is_changed_definition(one.delta):
                yield from self._edits_within(one)
            else:
                yield one

    def _edits_within(self, use: Edit) -> Iterator[Edit]:
        pending: deque[tuple[Delta, ChangedDefinition | None]] = deque([(use.delta, None)])
        while pending:
            delta, user = pending.popleft()
            (ours,), (theirs,) = delta.before, delta.after
            assert ours.definition and ours.definition.parts and theirs.definition and theirs.definition.parts
            key = ours.definition, theirs.definition, len(delta.inner)  # a tolerance excuses more for some uses
            is_new = key not in self._changed
            changed = self._changed.setdefault(key, ChangedDefinition(ours.definition, theirs.definition))
            if user:
                changed.users.append(user)
            else:
                changed.rows.append((use.before, use.after))
            for inner in (
                (delta.inner or [Delta([ours.definition.parts], [theirs.definition.parts], ())]) if is_new else ()
            ):
                if inner.inner and self._is_changed_definition(inner):
                    pending.append((inner, changed))
                    continue
                reason = "constant-changed" if ours.constant and theirs.constant else "definition-changed"
                is_debug = is_debug_info([*inner.before, *inner.after], inner.trail)
                edit = Edit(DEBUG_INFO_CHANGED if is_debug else reason, use.before, use.after, inner)
                edit.definition = changed
                yield edit

    def _is_changed_definition(self, delta: Delta) -> bool:
        if len(delta.before) != 1 or len(delta.after) != 1:
            return False
        (ours,), (theirs,) = delta.before, delta.after
        if not ours.definition or not theirs.definition or ours.key == theirs.key:
            return False
        if ours.identities and ours.definition.parts and not ours.definition.parts.identities:
            # The use itself says which declaration it means.
            return tuple(map(self._side.identity_partners.get, ours.identities)) == theirs.identities
        old_keys, new_keys = self._keys
        old_name, new_name = ours.definition.name, theirs.definition.name
        old_remains = (
            ours.key in new_keys
            or old_name in self._counterparts.partners
            or self._contents.was_met_in(self._after, self._before, old_name)
        )
        new_existed = (
            theirs.key in old_keys
            or new_name in self._counterparts.other_partners
            or self._contents.was_met_in(self._before, self._after, new_name)
        )
        if old_remains and new_existed:
            return False
        is_in_place = old_name == new_name and len(self._before.definitions) == len(self._after.definitions)
        return is_in_place or not (old_remains or new_existed)

    @cached_property
    def _keys(self) -> tuple[set[str], set[str]]:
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

    def unused(self) -> Iterator[UnusedDefinitions]:
        """Content that the other side defines at all, used or not, is no change: an edit may have taken its use."""
        ours = self._strays(self._before, self._after, self._counterparts.partners)
        theirs = self._strays(self._after, self._before, self._counterparts.other_partners)
        if ours or theirs:
            yield UnusedDefinitions(ours, theirs)

    def _strays(self, document: Document, other: Document, used_unread: Iterable[str]) -> list[Definition]:
        """The unused definitions whose content the other side lacks, less those that only refer to such content."""
        unused = document.unused_definitions(self._unstable.difference(used_unread))
        if not unused:
            return []
        known = {other.definition_parts(definition).key for definition in other.definitions.values()}
        return [
            definition
            for definition in unused
            if (parts := document.definition_parts(definition)).key not in known
            and all(node.key in known for node in parts.walk() if node.definition)
        ]

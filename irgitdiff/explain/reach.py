"""A function changes with the private strings, tables and types that it uses, though its own text is the same."""

from __future__ import annotations

from collections import defaultdict
from functools import cached_property

from irgitdiff.explain.causes import Causes
from irgitdiff.ir.document import SKIPPED, Document


def add_users_of_private_data(causes: Causes) -> None:
    document = causes.pairing.after.document
    users = _Users(document)
    for cause in causes:
        rows = {
            edit.after for edit in cause.edits if not edit.renaming and not edit.definition
        } & document.symbols.keys()
        if changed := [row for row in sorted(rows) if is_private_data(document, row)]:
            cause.symbols.update(dict.fromkeys(users.of(changed)))


def is_private_data(document: Document, row: int) -> bool:
    symbol = document.symbols.get(row)
    return bool(symbol and (symbol.is_renameable or symbol.noun == "type") and symbol.noun != "function")


class _Users:
    def __init__(self, document: Document) -> None:
        self._document = document

    def of(self, rows: list[int]) -> list[str]:
        """The symbols that use these, directly or through other private data."""
        document, reached = self._document, set(rows)
        while rows:
            name, slot = document.symbols[row := rows.pop()].name, document.first_slots[row]
            using = (
                {*map(document.row_of, document.flow.uses(document.targets[slot]))} if document.slots(row) else set()
            )
            newly = using.union(self._skipped_users.get(name, ())) - reached
            reached |= newly
            rows += [user for user in newly if is_private_data(document, user)]
        return list(map(document.symbol_at, sorted(reached)))

    @cached_property
    def _skipped_users(self) -> dict[str, list[int]]:
        document, users = self._document, defaultdict(list)
        for row in document.symbols:
            if document.shapes[row].kind == SKIPPED:
                for name in set(document.symbols_in_unit(document.shapes[row].text)):
                    users[name].append(row)
        return users

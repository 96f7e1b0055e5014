"""A function changes with the private strings, tables and types that it uses, though its own text is the same."""

from __future__ import annotations

from irgitdiff.check.reasons import DEBUG_INFO_CHANGED
from irgitdiff.explain.causes import Cause, Causes
from irgitdiff.ir.pairing import UNPAIRED
from irgitdiff.ir.private_data import PrivateData


def add_users_of_private_data(causes: Causes) -> None:
    document = causes.pairing.after.document
    data = PrivateData(document)
    named = {document.symbols[row].name for row in data.rows}
    for cause in causes:
        if cause.reason != DEBUG_INFO_CHANGED and not named.isdisjoint(cause.symbols):
            changed = {outer for row in _changed_rows(causes, cause) if (outer := data.around(row)) is not None}
            cause.symbols.update(dict.fromkeys(map(document.symbol_at, sorted(data.users(changed)))))


def _changed_rows(causes: Causes, cause: Cause) -> set[int]:
    """Of the new side. A symbol that only came, moved or got another name changes no user."""
    before, after = causes.pairing.before, causes.pairing.after.document
    edits = [edit for edit in cause.edits if not edit.renaming]
    definitions = {edit.definition for edit in edits if edit.definition}
    rows = {edit.after for edit in edits} | {row for definition in definitions for _, row in definition.rows}
    for whole in cause.wholes if cause.reason.startswith("op-") else ():
        if whole.after != UNPAIRED:
            rows.add(after.parents[whole.after])
        elif (parent := before.document.parents[whole.before]) >= 0:
            rows.add(before.partners[parent])
    return rows

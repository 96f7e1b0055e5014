"""Prints a file line for line, with names that an insertion does not shift."""

from __future__ import annotations

from collections.abc import Callable, Collection

from irgitdiff.errors import UnreadableError
from irgitdiff.ir.document import Document
from irgitdiff.render.stable.definitions import with_stable_definitions
from irgitdiff.render.stable.values import with_stable_values

Reader = Callable[[str], Document]


def with_stable_names(document: Document, read: Reader, *, is_declared: bool) -> str:
    """The text means what the document's does: distinct things keep distinct names, and `read` confirms it."""
    text = with_stable_values(document)
    if slots := _misread_slots(document, text, read):
        text = with_stable_values(document, numbered=slots)
        if _misread_slots(document, text, read):
            text = document.source.text
    # In a declared language, only the declared names may be renamed.
    return text if is_declared else with_stable_definitions(text, document)


def _misread_slots(document: Document, text: str, read: Reader) -> Collection[int]:
    """Where a new name is no name in this language, or has a meaning that the old one lacked, as a port's does."""
    all_slots = range(len(document.names))
    try:
        renamed = read(text)
    except UnreadableError:
        return all_slots
    if renamed.targets != document.targets:
        return all_slots
    return renamed.fixed_names.keys() - document.fixed_names.keys()

"""Prints a file line for line, with names that an insertion does not shift."""

from __future__ import annotations

from array import array
from collections.abc import Callable, Collection, Container

from irgitdiff.errors import UnreadableError
from irgitdiff.ir.document import Document
from irgitdiff.render.stable.definitions import names_that_are_text, with_stable_definitions
from irgitdiff.render.stable.values import with_stable_values

Reader = Callable[[str], Document]


def with_stable_names(text: str, read: Reader, declared: Container[str]) -> str:
    """The result means what the text does: distinct things keep distinct names, and `read` confirms it."""
    document = read(text)
    renamed, meaning = with_stable_values(document), _Meaning(document)
    # In a declared language, only the declared names may be renamed.
    definitions = None if document.language in declared else {one.name for one in document.definitions.values()}
    literal = names_that_are_text(document)
    del document  # so that only one is in memory at a time
    if slots := meaning.misread_slots(renamed, read):
        renamed = with_stable_values(read(text), numbered=slots)
        if meaning.misread_slots(renamed, read):
            renamed = text
    return renamed if definitions is None else with_stable_definitions(renamed, definitions, kept=literal)


class _Meaning:
    def __init__(self, document: Document) -> None:
        self._targets, self._fixed_slots = array("q", document.targets), set(document.fixed_names)

    def misread_slots(self, text: str, read: Reader) -> Collection[int]:
        """Where a new name is no name in this language, or has a meaning that the old one lacked, as a port's does."""
        try:
            renamed = read(text)
        except UnreadableError:
            return range(len(self._targets))
        if array("q", renamed.targets) != self._targets:
            return range(len(self._targets))
        return renamed.fixed_names.keys() - self._fixed_slots

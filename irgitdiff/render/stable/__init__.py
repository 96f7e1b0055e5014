"""Prints a file line for line, with names that an insertion does not shift."""

from __future__ import annotations

from collections.abc import Callable, Collection, Container
from functools import partial

from irgitdiff.errors import UnreadableError
from irgitdiff.ir.document import Document
from irgitdiff.ir.outline import Outline
from irgitdiff.render.stable.definitions import Definitions
from irgitdiff.render.stable.values import ValueNames

Reader = Callable[[str], Document]
Outliner = Callable[[str | None, str], Outline]
"""Given a language, or None for one that has no outline, and a text."""


def with_stable_names(text: str, read: Reader, outline_of: Outliner, declared: Container[str]) -> str:
    """The result means what the text does, as distinct things keep distinct names.

    Unless the language vouches for the new names, `read` confirms it.
    """
    document = read(text)
    # In a declared language, only the declared names may be renamed.
    language = None if document.language in declared else document.language
    outline = outline_of(language, text)
    definitions = Definitions(document, outline)
    if (pieces := ValueNames(document, outline).in_bulk()) is not None:
        renamed = _joined(pieces, document)
    else:
        meaning = _Meaning(document)
        renamed = _joined(ValueNames(document, outline).one_by_one(), document)
        if slots := meaning.misread_slots(renamed, read):
            document = read(text)
            renamed = _joined(ValueNames(document, outline).one_by_one(numbered=slots), document)
            if meaning.misread_slots(renamed, read):
                renamed = text
    return definitions.with_stable_names(renamed, partial(outline_of, language))


def _joined(pieces: list[str], document: Document) -> str:
    """The document goes first, to make room for the text and for reading that."""
    document.discard()
    text = "".join(pieces)
    pieces.clear()
    return text


class _Meaning:
    def __init__(self, document: Document) -> None:
        self._targets, self._fixed_slots = document.targets, set(document.fixed_names)

    def misread_slots(self, text: str, read: Reader) -> Collection[int]:
        """Where a new name is no name in this language, or has a meaning that the old one lacked, as a port's does."""
        try:
            renamed = read(text)
        except UnreadableError:
            return range(len(self._targets))
        if renamed.targets != self._targets:
            return range(len(self._targets))
        return renamed.fixed_names.keys() - self._fixed_slots

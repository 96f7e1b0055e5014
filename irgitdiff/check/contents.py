"""Numbers definitions by their text and by what they lead to, so that renumbered ones need no parsing."""

from __future__ import annotations

from collections.abc import Hashable

from irgitdiff.ir.document import Document
from irgitdiff.ir.template import Template

_DEEPEST = 30
"""It bounds a recursion. What nests deeper is parsed."""


class Contents:
    """One number means one content, but says nothing about identities. What leads to a cycle has none."""

    def __init__(self, before: Document, after: Document) -> None:
        self._numbers: dict[Hashable, int] = {}
        self._of_names: dict[Document, dict[str, int | None]] = {before: {}, after: {}}
        self._met: dict[Document, set[int | None]] = {before: set(), after: set()}

    def number(self, document: Document, template: Template | None, depth: int = _DEEPEST) -> int | None:
        if template is None or not depth:
            return None
        known = self._of_names[document]
        for name in template.definitions:
            if name not in known:
                known[name] = None  # what a cycle finds
                known[name] = self.number(document, document.template(name), depth - 1)
        inner = tuple(map(known.__getitem__, template.definitions))
        if None in inner:
            return None
        number = self._numbers.setdefault((template.text, inner), len(self._numbers))
        self._met[document].add(number)
        return number

    def was_met_in(self, other: Document, document: Document, name: str) -> bool:
        """Whether the other side is known to have what a name stands for."""
        return self.number(document, document.template(name)) in self._met[other]

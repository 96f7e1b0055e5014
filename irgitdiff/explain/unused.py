"""Compares the definitions that nothing refers to, in a language where those count."""

from __future__ import annotations

from collections.abc import Iterator

from irgitdiff.explain.text import hunk_marks
from irgitdiff.explain.wording import some
from irgitdiff.ir.document import Document
from irgitdiff.ir.node import Definition
from irgitdiff.result import Explanation, Mismatch


def unused_mismatches(before: Document, after: Document, unstable: set[str]) -> Iterator[Mismatch]:
    """Content that the other side defines at all, used or not, is no change: an edit may have taken its last use."""
    ours, theirs = _strays(before, after, unstable), _strays(after, before, unstable)
    if not ours and not theirs:
        return
    named = theirs or ours
    verb = "changed" if ours and theirs else "added" if theirs else "removed"
    listed = f"{named[0].noun} {some([definition.name for definition in named])}"
    message = f"{listed}, which nothing uses, {'was' if len(named) == 1 else 'were'} {verb}"
    old, new = (
        [document.definition_span(definition, document.definition_parts(definition)) for definition in strays]
        for document, strays in ((before, ours), (after, theirs))
    )
    explanation = Explanation(message, *hunk_marks(before.source, after.source, old, new), named[0].name)
    yield Mismatch("definition-changed", lambda: explanation, places=len(named), theme=f"unused definition {verb}")


def _strays(document: Document, other: Document, unstable: set[str]) -> list[Definition]:
    """The unused definitions whose content the other side lacks, less those that only refer to such content."""
    unused = document.unused_definitions(unstable)
    if not unused:
        return []
    known = {other.definition_parts(definition).key for definition in other.definitions.values()}
    return [
        definition
        for definition in unused
        if (parts := document.definition_parts(definition)).key not in known
        and all(node.key in known for node in parts.walk() if node.definition)
    ]

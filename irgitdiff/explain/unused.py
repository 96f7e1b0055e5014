"""The finding about definitions that nothing refers to, in a language where those count."""

from __future__ import annotations

from irgitdiff.check.differences import UnusedDefinitions
from irgitdiff.explain.text import hunk_marks
from irgitdiff.explain.wording import some
from irgitdiff.ir.document import Document
from irgitdiff.result import Explanation, Mismatch


def unused_mismatch(before: Document, after: Document, unused: UnusedDefinitions) -> Mismatch:
    ours, theirs = unused.sides
    named = theirs or ours
    verb = "changed" if ours and theirs else "added" if theirs else "removed"
    listed = f"{named[0].noun} {some([definition.name for definition in named])}"
    message = f"{listed}, which nothing uses, {'was' if len(named) == 1 else 'were'} {verb}"
    old, new = (
        [document.definition_span(definition, document.definition_parts(definition)) for definition in strays]
        for document, strays in ((before, ours), (after, theirs))
    )
    explanation = Explanation(message, *hunk_marks(before.source, after.source, old, new), named[0].name)
    theme = f"unused definition {verb}"
    return Mismatch(unused.reason, lambda: explanation, differences=[unused], places=len(named), theme=theme)

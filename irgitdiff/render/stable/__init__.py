"""Prints a file line for line, with names that an insertion does not shift."""

from __future__ import annotations

from irgitdiff.ir.document import Document
from irgitdiff.render.stable.definitions import with_stable_definitions
from irgitdiff.render.stable.values import with_stable_values


def with_stable_names(document: Document) -> str:
    """The text means what the document's does, since distinct things keep distinct names."""
    return with_stable_definitions(with_stable_values(document), document)

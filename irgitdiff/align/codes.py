"""Numbers the shapes of two documents, so that rows with one number have the same meaning but for their slots."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Hashable

from irgitdiff.ir.document import SKIPPED, Document, Shape


def unstable_names(before: Document, after: Document) -> set[str]:
    """The definitions that may not mean the same on both sides, with those that are built on them."""
    ours, theirs = before.definitions, after.definitions
    unstable = ours.keys() ^ theirs.keys()
    unstable.update(name for name in ours.keys() & theirs.keys() if not ours[name].has_text_of(theirs[name]))
    if unstable:
        users = defaultdict(list)
        for name in ours.keys() - unstable:
            for mentioned in before.definition_mentions(ours[name]):
                users[mentioned].append(name)
        pending = list(unstable)
        while pending:
            newly = set(users.pop(pending.pop(), ())) - unstable
            unstable |= newly
            pending += newly
    return unstable


def canonical_key(document: Document, shape: Shape) -> Hashable:
    parts = document.parts(shape)
    return parts.key, parts.holes, len(shape.roles), shape.opens, shape.closes


def row_codes(before: Document, after: Document, unstable: set[str]) -> tuple[list[int], list[int]]:
    """A shape whose text both sides have is not even parsed. So rows with two numbers may still be equal."""

    def spelling(shape: Shape) -> Hashable:
        return shape.text.strip(), shape.opens, shape.closes

    shared = set(map(spelling, before.distinct_shapes)).intersection(map(spelling, after.distinct_shapes))
    numbers: dict[Hashable, int] = {}

    def codes(document: Document) -> list[int]:
        code_of = {}
        for shape in document.distinct_shapes:
            key = spelling(shape)
            if shape.kind != SKIPPED and (
                key not in shared or (unstable and not unstable.isdisjoint(document.mentions(shape.text)))
            ):
                key = canonical_key(document, shape)
            code_of[shape] = numbers.setdefault(key, len(numbers))
        return list(map(code_of.__getitem__, document.shapes))

    return codes(before), codes(after)

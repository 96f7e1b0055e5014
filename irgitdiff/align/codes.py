"""Numbers the shapes of two documents, so that rows with one number have the same meaning but for their slots."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Hashable

from irgitdiff.ir.document import SKIPPED, Document, Shape

Keys = dict[Shape, Hashable]

_SAMPLE = 500


def unstable_names(before: Document, after: Document) -> set[str]:
    """The definitions that may not mean the same on both sides, with those that are built on them."""
    ours, theirs = before.definitions, after.definitions
    unstable = ours.keys() ^ theirs.keys()
    unstable.update(name for name in ours.keys() & theirs.keys() if not ours[name].has_text_of(theirs[name]))
    return with_users(before, unstable)


def with_users(document: Document, names: set[str]) -> set[str]:
    """The names, and the definitions that are built on them."""
    users = defaultdict(list)
    for name in document.definitions.keys() - names if names else ():
        for mentioned in document.definition_mentions(document.definitions[name]):
            users[mentioned].append(name)
    reached, pending = set(names), list(names)
    while pending:
        newly = set(users.pop(pending.pop(), ())) - reached
        reached |= newly
        pending += newly
    return reached


def canonical_key(document: Document, shape: Shape) -> Hashable:
    parts = document.parts(shape)
    return parts.key, parts.holes, len(shape.roles), shape.opens, shape.closes


def _spelling(shape: Shape) -> Hashable:
    return (shape.text.strip(), shape.opens, shape.closes) if shape.opens or shape.closes else shape.text.strip()


class Codes:
    """A shape whose text both sides have is not even parsed. So rows with two numbers may still be equal."""

    def __init__(self, before: Document, after: Document, unstable: set[str]) -> None:
        documents = before, after
        keys: list[Keys] = [{shape: _spelling(shape) for shape in document.distinct_shapes} for document in documents]
        shared = set(keys[0].values()).intersection(keys[1].values())
        unshared: list[list[Shape]] = [[], []]
        for document, key_of, own in zip(documents, keys, unshared, strict=True):
            for shape, spelling in key_of.items():
                if shape.kind == SKIPPED:
                    continue
                if unstable and not unstable.isdisjoint(document.mentions(shape.text)):
                    key_of[shape] = canonical_key(document, shape)
                elif spelling not in shared:
                    own.append(shape)

        def parse(part: slice) -> list[set[Hashable]]:
            for document, key_of, own in zip(documents, keys, unshared, strict=True):
                key_of.update((shape, canonical_key(document, shape)) for shape in own[part])
            return [{key_of[shape] for shape in own[part]} for key_of, own in zip(keys, unshared, strict=True)]

        ours, theirs = parse(slice(_SAMPLE))
        self.are_coarse = ours.isdisjoint(theirs) and min(map(len, unshared)) > _SAMPLE
        """Whether most shapes were left unparsed, as a sample showed that they differ in more than spelling."""
        if not self.are_coarse:
            parse(slice(_SAMPLE, None))
        numbers: dict[Hashable, int] = {}
        self.of_rows: list[list[int]] = []
        for document, key_of in zip(documents, keys, strict=True):
            code_of = {shape: numbers.setdefault(key, len(numbers)) for shape, key in key_of.items()}
            self.of_rows.append([code_of[shape] for shape in document.shapes])

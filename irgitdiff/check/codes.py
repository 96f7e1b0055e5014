"""Numbers the shapes of two documents, so that rows with one number have the same meaning but for their slots."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Hashable, Mapping, Sequence
from itertools import filterfalse

from irgitdiff.check.contents import Contents
from irgitdiff.ir.document import SKIPPED, Document, Shape
from irgitdiff.ir.node import Node

_MOST_ALWAYS_PARSED = 3000  # shapes that one side lacks; more are parsed only if a sample says that it pays
_MOST_CHARACTERS_KEPT = 200_000  # of shapes, whose parts take forty times that
_SAMPLE = 300  # from each end, where respelled files are sure to have shapes in common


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


def _key(shape: Shape, parts: Node) -> Hashable:
    return parts.key, parts.holes, len(shape.roles), shape.opens, shape.closes


class Codes:
    """A shape whose text both sides have is not even parsed. So rows with two numbers may still be equal."""

    def __init__(
        self, before: Document, after: Document, unstable: set[str], of_units: Mapping[str, str] | None = None
    ) -> None:
        """`of_units` gives for the text of a skipped unit a spelling that its twin has too."""
        self.unstable = unstable
        self.contents = Contents(before, after)
        ours = _Spellings(before, unstable, self.contents, of_units or {})
        theirs = _Spellings(after, unstable, self.contents, of_units or {})
        own, other_own = ours.not_in(theirs), theirs.not_in(ours)
        self.are_coarse = min(len(own), len(other_own)) > _MOST_ALWAYS_PARSED and ours.parse(_ends(own)).isdisjoint(
            theirs.parse(_ends(other_own))
        )
        """Whether most shapes were left unparsed, as samples showed that they differ in more than spelling."""
        if not self.are_coarse:
            names, other_names = ours.op_names(own), theirs.op_names(other_own)
            ours.parse(ours.worth_parsing(own, other_names))
            theirs.parse(theirs.worth_parsing(other_own, names))
        numbers: dict[Hashable, int] = {}
        self.of_rows = ours.codes(numbers), theirs.codes(numbers)


def _ends(spellings: list[Hashable]) -> list[Hashable]:
    return spellings[:_SAMPLE] + spellings[-_SAMPLE:]


def _spelling(shape: Shape, text: Hashable) -> Hashable:
    return (text, shape.opens, shape.closes) if shape.opens or shape.closes else text


class _Spellings:
    def __init__(self, document: Document, unstable: set[str], contents: Contents, of_units: Mapping[str, str]) -> None:
        self._document = document
        shapes = document.distinct_shapes
        self._spellings: list[Hashable] = [
            of_units.get(shape.text, shape.text) if shape.kind == SKIPPED else _spelling(shape, shape.text.strip())
            for shape in shapes
        ]
        ambiguous = []  # one spelling may have two meanings
        for index, shape in enumerate(shapes if unstable else ()):
            if shape.kind != SKIPPED and not unstable.isdisjoint(document.mentions(shape.text)):
                number = contents.number(document, document.shape_template(shape))
                if number is None or document.identities(shape):
                    ambiguous.append(self._spellings[index])
                else:
                    self._spellings[index] = _spelling(shape, number)
        self._shapes = dict(zip(self._spellings, shapes, strict=True))
        self._keys: dict[Hashable, Hashable] = {}
        self.parse(ambiguous)

    def not_in(self, other: _Spellings) -> list[Hashable]:
        """Those that are still to be parsed."""
        unshared = filterfalse(other._shapes.__contains__, self._shapes)
        return [one for one in unshared if one not in self._keys and self._shapes[one].kind != SKIPPED]

    def op_names(self, spellings: list[Hashable]) -> set[str]:
        """Of these, and of those that were parsed."""
        return {self._shapes[one].name for one in (*spellings, *self._keys)}

    def worth_parsing(self, spellings: list[Hashable], other_names: set[str]) -> list[Hashable]:
        """Of many, as in a large new function, only those that something on the other side may be equal to."""
        is_few = len(spellings) <= _MOST_ALWAYS_PARSED
        return spellings if is_few else [one for one in spellings if self._shapes[one].name in other_names]

    def parse(self, spellings: list[Hashable]) -> set[Hashable]:
        """Returns their keys. The parts of many would take many times the file's memory."""
        document = self._document
        is_little = sum([len(self._shapes[one].text) for one in spellings]) <= _MOST_CHARACTERS_KEPT
        parts = document.parts if is_little else document.passing_parts
        keys = {one: _key(self._shapes[one], parts(self._shapes[one])) for one in spellings}
        self._keys |= keys
        return set(keys.values())

    def codes(self, numbers: dict[Hashable, int]) -> Sequence[int]:
        codes = [numbers.setdefault(self._keys.get(one, one), len(numbers)) for one in self._spellings]
        code_of = dict(zip(self._document.distinct_shapes, codes, strict=True))
        return tuple(map(code_of.__getitem__, self._document.shapes))

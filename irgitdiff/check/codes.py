"""Numbers the shapes of two documents, so that rows with one number have the same meaning but for their slots."""

from __future__ import annotations

from array import array
from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from itertools import compress, count, repeat
from operator import is_

from irgitdiff.check.contents import Contents
from irgitdiff.ir.document import SKIPPED, Document, Shape
from irgitdiff.ir.node import Node
from irgitdiff.support.bulk import column

TYPE_CHECKING = False
if TYPE_CHECKING:
    from irgitdiff.support.bulk import Indices

_MOST_ALWAYS_PARSED = 3000  # shapes that one side lacks; more are parsed only if a sample says that it pays
_MOST_CHARACTERS_KEPT = 200_000  # of shapes, whose parts take forty times that
_SAMPLE = 300  # from each end, where respelled files are sure to have shapes in common
_UNKNOWN = -1
_ABSENT = Shape("", "", "")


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
        numbers, other_numbers, total = _numbered(ours, theirs)
        old, new = (
            _Shapes(before, numbers, total, ours.ambiguous),
            _Shapes(after, other_numbers, total, theirs.ambiguous),
        )
        own, other_own = old.not_in(new), new.not_in(old)
        self.are_coarse = min(len(own), len(other_own)) > _MOST_ALWAYS_PARSED and old.parse(_ends(own)).isdisjoint(
            new.parse(_ends(other_own))
        )
        """Whether most shapes were left unparsed, as samples showed that they differ in more than spelling."""
        if not self.are_coarse:
            names, other_names = old.op_names(own), new.op_names(other_own)
            old.parse(old.worth_parsing(own, other_names))
            new.parse(new.worth_parsing(other_own, names))
        of_keys: dict[Hashable, int] = {}
        self.of_rows = old.codes(of_keys), new.codes(of_keys)


def _ends(numbers: Sequence[int]) -> list[int]:
    return [*numbers[:_SAMPLE], *numbers[-_SAMPLE:]]


class _Spellings:
    """They are made when they are asked for, as each is a copy of a shape's text."""

    def __init__(self, document: Document, unstable: set[str], contents: Contents, of_units: Mapping[str, str]) -> None:
        self.shapes, self._of_units = document.distinct_shapes, of_units
        self._by_content: dict[Shape, Hashable] = {}
        self.ambiguous: list[int] = []
        """The indices of the shapes whose spelling may have two meanings."""
        for index, shape in enumerate(self.shapes if unstable else ()):
            if shape.kind != SKIPPED and not unstable.isdisjoint(document.mentions(shape.text)):
                number = contents.number(document, document.shape_template(shape))
                if number is None or document.identities(shape):
                    self.ambiguous.append(index)
                else:
                    self._by_content[shape] = number

    def of(self, shapes: Iterable[Shape]) -> Iterator[Hashable]:
        by_content, of_units = self._by_content, self._of_units
        for shape in shapes:
            if shape.kind == SKIPPED:
                yield of_units.get(shape.text, shape.text)
            else:
                text = by_content[shape] if shape in by_content else shape.text.strip()
                yield (text, shape.opens, shape.closes) if shape.opens or shape.closes else text


def _numbered(ours: _Spellings, theirs: _Spellings) -> tuple[Indices, Indices, int]:
    """For each distinct shape, its spelling's number; and their count. Only one side's spellings are held at a time."""
    known: dict[Hashable, int] = {}
    numbers = array("i", [known.setdefault(one, len(known)) for one in ours.of(ours.shapes)])
    shared, first_new = [known.get(one, _UNKNOWN) for one in theirs.of(theirs.shapes)], len(known)
    known.clear()
    unshared = theirs.of(compress(theirs.shapes, map(_UNKNOWN.__eq__, shared)))
    others = [known.setdefault(next(unshared), first_new + len(known)) if one == _UNKNOWN else one for one in shared]
    return numbers, array("i", others), first_new + len(known)


class _Shapes:
    """Those of one side, by the numbers of their spellings."""

    def __init__(self, document: Document, numbers: Indices, total: int, ambiguous: list[int]) -> None:
        self._document, self._numbers = document, numbers
        self._shapes = [_ABSENT] * total
        for number, shape in zip(numbers, document.distinct_shapes, strict=True):
            self._shapes[number] = shape
        self._keys: dict[int, Hashable] = {}
        self.parse(column(numbers, ambiguous))

    def not_in(self, other: _Shapes) -> Sequence[int]:
        """Those that are still to be parsed."""
        unshared = compress(count(), map(is_, other._shapes, repeat(_ABSENT)))
        return array("I", (one for one in unshared if one not in self._keys and self._shapes[one].kind != SKIPPED))

    def op_names(self, numbers: Sequence[int]) -> set[str]:
        """Of these, and of those that were parsed."""
        return {self._shapes[one].name for one in (*numbers, *self._keys)}

    def worth_parsing(self, numbers: Sequence[int], other_names: set[str]) -> Sequence[int]:
        """Of many, as in a large new function, only those that something on the other side may be equal to."""
        is_few = len(numbers) <= _MOST_ALWAYS_PARSED
        return numbers if is_few else [one for one in numbers if self._shapes[one].name in other_names]

    def parse(self, numbers: Sequence[int]) -> set[Hashable]:
        """Returns their keys. The parts of many would take many times the file's memory."""
        document = self._document
        is_little = sum([len(self._shapes[one].text) for one in numbers]) <= _MOST_CHARACTERS_KEPT
        parts = document.parts if is_little else document.passing_parts
        keys = {one: _key(self._shapes[one], parts(self._shapes[one])) for one in numbers}
        self._keys |= keys
        return set(keys.values())

    def codes(self, of_keys: dict[Hashable, int]) -> Indices:
        """A shape that was parsed has its key's number, which is no spelling's."""
        parsed = {one: of_keys.setdefault(key, len(self._shapes) + len(of_keys)) for one, key in self._keys.items()}
        code_of = dict(zip(self._document.distinct_shapes, map(parsed.get, self._numbers, self._numbers), strict=True))
        return array("i", list(map(code_of.__getitem__, self._document.shapes)))

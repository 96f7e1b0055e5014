"""Two units need no reading if they have one template, and the names in like places mean the same."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property

from irgitdiff.ir.document import Document
from irgitdiff.ir.template import Template

Names = tuple[str, str]
"""An old name, and the new one in its place."""


class Twins:
    """A unit of each side. What their template leaves in is called the same on both."""

    __slots__ = ("_ours", "_theirs", "after", "before")

    def __init__(self, before: str, after: str, ours: Template, theirs: Template) -> None:
        assert ours.text == theirs.text
        self.before, self.after, self._ours, self._theirs = before, after, ours, theirs

    @property
    def spelling(self) -> str:
        """Units with one spelling may take each other's place, as they do if their template leaves nothing to prove."""
        return self.before if self._ours.definitions or self._ours.symbols else self._ours.text

    @property
    def masked_symbols(self) -> set[Names]:
        return set(zip(self._ours.symbols, self._theirs.symbols, strict=True)) if self._ours.symbols else set()

    def definitions(self, before: Document, after: Document) -> set[Names]:
        names = set(before.mentions(self._ours.text))
        defined = (before.definitions.keys() & names) | (after.definitions.keys() & names)
        masked = zip(self._ours.definitions, self._theirs.definitions, strict=True)
        return {*masked, *zip(defined, defined, strict=True)}

    def symbols(self, before: Document) -> set[Names]:
        names = set(before.symbols_in_unit(self._ours.text))
        return self.masked_symbols.union(zip(names, names, strict=True))


def identical(unit: str) -> Twins:
    return Twins(unit, unit, template := Template(unit), template)


def renumbered(before: str, after: str, ours: Iterable[Template], theirs: Iterable[Template]) -> Twins | None:
    """Given the templates of each, with more and more taken out."""
    alike = (pair for pair in zip(ours, theirs, strict=False) if pair[0].text == pair[1].text)
    return next((Twins(before, after, *pair) for pair in alike), None)


class Counterparts:
    """The definitions that skipped units lead to, paired one to one. Each pair has one template and paired names."""

    def __init__(self, before: Document, after: Document, unstable: set[str], twins: Iterable[Twins]) -> None:
        self._before, self._after, self._unstable, self._twins = before, after, unstable, twins
        self.partners: dict[str, str] = {}
        self.other_partners: dict[str, str] = {}
        """These two are filled once `refuted` is asked for."""

    @cached_property
    def _named(self) -> Mapping[Twins, set[Names]]:
        return {one: one.definitions(self._before, self._after) for one in self._twins}

    @cached_property
    def refuted(self) -> set[Twins]:
        """Those that name two things in one place."""
        unlike = {names for names in sorted(set().union(*self._named.values())) if not self._pair(names)}
        return {one for one, named in self._named.items() if not unlike.isdisjoint(named)}

    def naming(self, old_names: set[str]) -> Iterator[Twins]:
        return (one for one, named in self._named.items() if any(name in old_names for name, _ in named))

    def _pair(self, root: Names) -> bool:
        """With all that they lead to, or else nothing. A pair that is met again holds, as it does in a cycle."""
        partners, other_partners = self.partners, self.other_partners
        pending, known = [root], len(partners)
        while pending:
            name, other = pending.pop()
            if partners.get(name) == other:
                continue
            if name in partners or other in other_partners or (inner := self._inner_names(name, other)) is None:
                while len(partners) > known:
                    del other_partners[partners.popitem()[1]]
                return False
            if name in self._before.definitions or other in self._after.definitions:
                partners[name], other_partners[other] = other, name
            pending += inner
        return True

    def _inner_names(self, name: str, other: str) -> Iterable[Names] | None:
        """None if the two differ in more than those."""
        if name == other and name not in self._unstable and (definition := self._before.definitions.get(name)):
            return [(one, one) for one in self._before.definition_mentions(definition)]
        ours, theirs = self._before.template(name), self._after.template(other)
        if ours is None or theirs is None or ours.text != theirs.text:
            return None
        return zip(ours.definitions, theirs.definitions, strict=True)

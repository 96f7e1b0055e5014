"""What is left of a test's comments, or of its lines of text, once the directives are taken out."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterable

from irgitdiff.ir.document import Aside, Document
from irgitdiff.languages.checks import syntax

_COMMENT_MARK = r"//+|;+|#+|--+|!"
_COMMENT = "comment-changed"


def comment_mark(leads: Iterable[str]) -> str:
    """A pattern for the mark that a test's directives stand behind. Another one may be code, as `;` is in C."""
    found = next(filter(None, (re.fullmatch(_COMMENT_MARK, lead.strip()) for lead in leads)), None)
    return rf"{re.escape(found[0][:2] if found[0][0] in '/-' else found[0][0])}+" if found else "//+"


class Remainder:
    def __init__(self, directive: str, comment_prefixes: Collection[str], mark: str = _COMMENT_MARK) -> None:
        self._directive, self._comment_prefixes, self._mark = directive, comment_prefixes, mark
        # The update scripts put a bare mark, or one with a dot, between checks.
        self._leaves_nothing = re.compile(rf"\s*(?:{mark})(?:\s*(?:{directive}).*|\.?\s*)").fullmatch

    def of(self, line: str) -> str | None:
        """None if the line has nothing else."""
        if self._leaves_nothing(line):
            return None
        found = re.search(self._directive, line) if "\n" not in line else None
        if not found:
            return line
        lead = line[: found.start()]
        if self._comment_prefixes and re.search(syntax.directive(self._comment_prefixes), lead):
            return line
        return re.sub(rf"(?:{self._mark})\Z", "", lead.rstrip()).rstrip()

    def leave_in(self, document: Document) -> None:
        """Takes the directives out of an input's comments."""
        leaves_nothing = self._leaves_nothing
        others = [aside for aside in document.asides if aside.reason != _COMMENT or not leaves_nothing(aside.key)]
        document.asides = list(map(self._shortened, others))

    def _shortened(self, aside: Aside) -> Aside:
        rest = self.of(aside.key) if aside.reason == _COMMENT else None
        if rest is None or rest == aside.key:
            return aside
        return Aside(aside.reason, rest, aside.start, aside.start + len(rest))

"""Reads the directives of both sides of a test, in one way."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import chain, pairwise

from irgitdiff.ir.source import Source
from irgitdiff.languages.checks import syntax
from irgitdiff.languages.checks.binding import Variables, clashing_names
from irgitdiff.languages.checks.document import CheckDocument, Patterns
from irgitdiff.languages.checks.others import find_diagnostics
from irgitdiff.languages.checks.remainder import Remainder, comment_mark
from irgitdiff.languages.checks.script import Script, commands_of
from irgitdiff.support.bulk import count_in_common

_COMMENT_START = r"//|;|/\*|(?:^|\s)(?:#+|--|!|\*)(?:\s|$)"


class Test:
    """Two versions of a file that may have directives."""

    __test__ = False

    def __init__(self, before: Source, after: Source) -> None:
        self.sources = before, after
        self.scripts = Script(before.text), Script(after.text)
        self._commands = commands_of(self.scripts)
        self._comment_prefixes = self.scripts[0].comment_prefixes & self.scripts[1].comment_prefixes
        self._diagnostic = syntax.diagnostic(self.scripts[0].diagnostic_prefixes | self.scripts[1].diagnostic_prefixes)
        self.diagnostics = [find_diagnostics(source.text, self._diagnostic) for source in self.sources]
        self._prefixes = list(dict.fromkeys(chain.from_iterable(self._commands)))
        self.checks = _without_new_names([self._read(prefix) for prefix in self._prefixes], self.scripts)
        """The old and the new document of each prefix."""

    def _read(self, prefix: str) -> tuple[CheckDocument, CheckDocument]:
        patterns = Patterns(prefix, max(script.spacing.get(prefix, syntax.COLLAPSED) for script in self.scripts))
        always_with = set.intersection(*(set(command) for command in self._commands if prefix in command))
        # Where no command reads a prefix, it may well be the name of another one's capture.
        others = (always_with if prefix in script.prefixes else set(self._prefixes) for script in self.scripts)
        old, new = (
            CheckDocument(source, patterns, self._comment_prefixes | hiding - {prefix})
            for source, hiding in zip(self.sources, others, strict=True)
        )
        return old, new

    def _leads(self, sides: Iterable[int] = (0, 1), *, of_checks: bool = True) -> Iterator[str]:
        """What stands before each directive on its line."""
        for side in sides:
            text, matches = self.sources[side].text, chain(self.scripts[side].lines, self.diagnostics[side])
            checks = [pair[side].line_starts for pair in self.checks] if of_checks else []
            for start in chain((one.start() for one in matches), *checks):
                yield text[text.rfind("\n", 0, start) + 1 : start]

    @property
    def has_directives(self) -> bool:
        """Check lines alone make a test only if both sides have some, or nothing says that a command reads them."""
        return (
            any(script.commands for script in self.scripts)
            or _any_is_a_comment(self._leads(of_checks=False))
            or all(_any_is_a_comment(self._leads([side])) for side in (0, 1))
        )

    def commands(self, side: int) -> list[list[int]]:
        """Each as the indices of its documents."""
        index_of = {pair[side].prefix: index for index, pair in enumerate(self.checks)}
        commands = (tuple(index_of[one] for one in command if one in index_of) for command in self._commands)
        return [list(command) for command in dict.fromkeys(commands) if command]

    def bind(self) -> tuple[Variables, Variables]:
        for old, new in self.checks:
            old.divide(_headers(old, new))
            new.divide(_headers(new, old))
        sides = [[pair[side] for pair in self.checks] for side in (0, 1)]
        fixed = {f"[[{name}]]" for script in self.scripts for name in script.variables}
        for documents, script in zip(sides, self.scripts, strict=True):
            fixed |= clashing_names(documents, script.defined)
        return Variables(sides[0], self.commands(0), fixed), Variables(sides[1], self.commands(1), fixed)

    @cached_property
    def _directive(self) -> str:
        comments = (one[1].rstrip() for script in self.scripts for one in (*script.markers, *script.switched_on))
        whole = {rf"{re.escape(comment)}\s*\Z" for comment in comments}
        return "|".join([syntax.directive(self._prefixes), syntax.LIT_KEYWORD, self._diagnostic, *sorted(whole)])

    @cached_property
    def of_comments(self) -> Remainder:
        return Remainder(self._directive, self._comment_prefixes)

    @cached_property
    def of_text(self) -> Remainder:
        return Remainder(self._directive, self._comment_prefixes, comment_mark(self._leads()))


def _any_is_a_comment(leads: Iterable[str]) -> bool:
    """Neither a string nor a label that reads like a directive makes a test of a compiler's output."""
    return any(lead.count('"') % 2 == 0 and re.search(_COMMENT_START, lead) for lead in leads)


def _headers(document: CheckDocument, other: CheckDocument) -> set[int]:
    """Those at which to divide. A label that was only lost or weakened must not part lines that the other side has
    together, and one with nothing under it is best compared as any other line."""
    own, others_own = _unshared_functions(document, other), _unshared_functions(other, document)
    headers = set(document.headers)
    if own:
        bodies, other_bodies = _bodies(document), _bodies(other)
        stray = _lines_outside(other_bodies, others_own) - _lines_outside(bodies, own)
        headers -= {
            lines.start for lines in own if 2 * sum(bodies[line] in stray for line in lines[1:]) >= len(lines) - 1
        }
    return headers


def _unshared_functions(document: CheckDocument, other: CheckDocument) -> list[range]:
    """The lines of those that the other side has no header for."""
    shared = {other.patterns[line].function for line in other.headers}
    bounds = pairwise([*document.headers, len(document.patterns)])
    return [range(start, end) for start, end in bounds if document.patterns[start].function not in shared]


def _lines_outside(bodies: list[str], functions: list[range]) -> Counter[str]:
    return Counter(bodies) - Counter(bodies[line] for lines in functions for line in lines)


def _without_new_names(
    pairs: Iterable[tuple[CheckDocument, CheckDocument]], scripts: Sequence[Script]
) -> list[tuple[CheckDocument, CheckDocument]]:
    """A prefix that the RUN lines renamed keeps its document, if it keeps most of its lines."""
    kept = [pair for pair in pairs if pair[0].patterns or pair[1].patterns]
    dropped, introduced = scripts[0].prefixes - scripts[1].prefixes, scripts[1].prefixes - scripts[0].prefixes
    for gone in [pair for pair in kept if pair[0].prefix in dropped and not pair[1].patterns]:
        for new in [pair for pair in kept if pair[1].prefix in introduced and not pair[0].patterns]:
            if 2 * count_in_common(_bodies(gone[0]), _bodies(new[1])) > len(gone[0].patterns):
                kept[kept.index(gone)] = gone[0], new[1]
                kept.remove(new)
                break
    return kept


def _bodies(document: CheckDocument) -> list[str]:
    """Each line's pattern, without its names and blanks."""
    body_of = {one: "".join(one.text.partition(":")[2].split()) for one in set(document.patterns)}
    return list(map(body_of.__getitem__, document.patterns))

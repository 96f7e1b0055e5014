"""Turns a user's pattern into a regular expression whose time is linear in the length of the text.

A configuration may come from a stranger, and `re` can neither be given a budget nor always be interrupted. So no group
may repeat, a repeat has a longest run, and a pattern is refused if it could take too many steps at one place of a text.
"""

from __future__ import annotations

import re
from functools import cache

from irgitdiff.languages.declared.pattern_parser import ANY, LONGEST_RUN, Term, can_be_empty, first_characters, parse

_MOST_STEPS = 10_000  # estimated, for one try of a key's patterns; the time on a file grows with it


@cache
def translate(pattern: str, guard: str = "") -> tuple[str, int]:
    """An expression without capturing groups, and the most steps it takes at one place. Raises `ValueError`.

    `guard` is an assertion that must hold where a match ends.
    """
    alternatives = parse(pattern)
    if any(map(can_be_empty, alternatives)):
        raise ValueError("can match the empty string")
    writer = _Writer(may_end_without_limit=not guard)
    texts = [writer.sequence(terms, frozenset(), _Ways())[0] for terms in alternatives]
    expression = "|".join(f"(?>{text}){guard}" if guard else text for text in texts)
    if "(?<" in expression:
        try:
            re.compile(expression)
        except re.error as error:
            raise ValueError(f"is not valid: {error.msg}") from None
    return expression, writer.steps


def check(patterns: list[str]) -> None:
    """Raises `ValueError` with a sentence. The patterns of one key are tried together, so they share the limit."""
    steps = 0
    for pattern in patterns:
        try:
            steps += translate(pattern)[1]
            if steps > _MOST_STEPS:
                raise ValueError("could backtrack for too long; let each repeat stop at what follows it, as in [^:]*:")
        except ValueError as problem:
            raise ValueError(f"the pattern '{pattern[:60]}' {problem}") from None


class _Ways:
    """How often backtracking can reach a point of the pattern, and the characters that can come just before it."""

    def __init__(self, choices: int = 1, offsets: int = 1, last: frozenset[str] = ANY) -> None:
        self.choices = choices
        """Through alternatives and optional terms."""
        self.offsets = offsets
        """For each choice, through repeats that give characters back."""
        self.last = last


class _Writer:
    def __init__(self, *, may_end_without_limit: bool) -> None:
        self._may_end_without_limit = may_end_without_limit
        self.steps = 0

    def sequence(self, terms: list[Term], following: frozenset[str], ways: _Ways) -> tuple[str, _Ways]:
        """`following` are the characters that what comes next can start with; none at the pattern's end."""
        texts = []
        followers = [following]
        for term in reversed(terms[1:]):
            followers.append(first_characters([term], followers[-1]))
        for term, follower in zip(terms, reversed(followers), strict=False):
            self.steps += ways.choices * ways.offsets
            text, after = (self._group if term.alternatives else self._repeat)(term, follower, ways)
            texts.append(text)
            if not term.is_assertion:
                ways = _Ways(after.choices, after.offsets, after.last | ways.last if term.can_be_empty else after.last)
        return "".join(texts), ways

    def _group(self, term: Term, following: frozenset[str], ways: _Ways) -> tuple[str, _Ways]:
        # What a lookahead scans it does not consume, so its last repeat is no end of the pattern.
        following = frozenset("\n") if term.is_assertion else following
        texts, ends = zip(*(self.sequence(terms, following, ways) for terms in term.alternatives), strict=True)
        quantifier = "" if term.least else "??" if term.is_lazy else "?"
        choices = sum(end.choices for end in ends) + (0 if term.least else ways.choices)
        last = frozenset[str]().union(*(end.last for end in ends))
        return f"{term.text}{'|'.join(texts)}){quantifier}", _Ways(choices, max(end.offsets for end in ends), last)

    def _repeat(self, term: Term, following: frozenset[str], ways: _Ways) -> tuple[str, _Ways]:
        after = _Ways(ways.choices, ways.offsets, term.first)
        if term.least == term.most == 1:
            return term.text, after
        most = LONGEST_RUN if term.most is None else term.most
        count = f"{{{term.least},{most}}}"
        if term.is_lazy or not term.first.isdisjoint(following):
            after.offsets *= most - term.least + 1
            self.steps += ways.choices * ways.offsets * most
            return term.text + count + "?" * term.is_lazy, after
        # Nothing that it could give back would let the rest match.
        if not following:
            self.steps += most
            is_endless = term.most is None and self._may_end_without_limit
            return term.text + (f"{{{term.least},}}" if is_endless else count), after
        # After a character that it does not hold, runs that start at different offsets cannot overlap.
        self.steps += ways.choices * (2 if term.first.isdisjoint(ways.last) else ways.offsets) * most
        return f"{term.text}{count}+", after

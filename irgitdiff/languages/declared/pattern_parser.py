"""Parses the part of Python's regular expressions that a configuration may use."""

from __future__ import annotations

import re

LONGEST_RUN = 250  # characters that a repeat may take, so that the steps of a user's pattern have a bound
_MOST_DEPTH = 10  # of groups, which are parsed by recursion

# Beyond ASCII, one letter, digit, space and sign stand for all.
_OTHERS = "\xe9\u0663\u2003\u2192"
_ALPHABET = "".join(map(chr, range(128))) + _OTHERS
ANY = frozenset(_ALPHABET)

_SET = r"\[\^?+\]?+(?:[^\]\\]|\\.)*\]"
_ESCAPE = r"\\(?:x[0-9a-fA-F]{2}|u[0-9a-fA-F]{4}|[bBdDsSwWt]|[^A-Za-z0-9])"
_GROUP_OPENER = r"\((?:\?(?:[:=!]|<[=!])|(?!\?))"
_ATOM = rf"{_SET}|{_ESCAPE}|{_GROUP_OPENER}|[^\\(\[*+?]"
_COUNT = r"\{(?=[0-9,])(?P<least>[0-9]{0,9})(?P<comma>,?)(?P<most>[0-9]{0,9})\}"  # {2,5}
_QUANTIFIER = rf"(?:(?P<sign>[*+?])|{_COUNT})(?P<lazy>\??)"
_BOUNDS = {"*": (0, None), "+": (1, None), "?": (0, 1)}
_WITHOUT_LINE_ENDS = {".": r"[^\n\r]", r"\s": r"[^\S\n\r]"}


class Term:
    """A set of characters, an assertion or a group, with its quantifier."""

    def __init__(self, text: str, first: frozenset[str], *, is_assertion: bool = False) -> None:
        self.text = text
        """For a group, its opening bracket."""
        self.first = first
        """The characters that it can start with, or that an assertion may care about."""
        self.is_assertion = is_assertion
        self.alternatives: list[list[Term]] = []
        self.least = 1
        self.most: int | None = 1
        self.is_lazy = False

    @property
    def can_be_empty(self) -> bool:
        return self.is_assertion or not self.least or any(map(can_be_empty, self.alternatives))


def can_be_empty(terms: list[Term]) -> bool:
    return all(term.can_be_empty for term in terms)


def first_characters(terms: list[Term], following: frozenset[str] = frozenset()) -> frozenset[str]:
    for term in reversed(terms):
        following = term.first | following if term.can_be_empty else term.first
    return following


def parse(pattern: str) -> list[list[Term]]:
    """The alternatives. Raises `ValueError` with what to say of the pattern, such as "repeats a group"."""
    parser = _Parser(pattern)
    alternatives = parser.alternatives(0)
    if parser.position < len(pattern):
        raise ValueError("has a ')' that closes nothing")
    return alternatives


class _Parser:
    def __init__(self, pattern: str) -> None:
        self.pattern, self.position = pattern, 0

    def _take(self, token: str) -> re.Match[str] | None:
        if match := re.compile(token).match(self.pattern, self.position):
            self.position = match.end()
        return match

    def alternatives(self, depth: int) -> list[list[Term]]:
        if depth > _MOST_DEPTH:
            raise ValueError(f"nests more than {_MOST_DEPTH} groups")
        alternatives: list[list[Term]] = [[]]
        while self.position < len(self.pattern) and self.pattern[self.position] != ")":
            if self.pattern[self.position] == "|":
                self.position += 1
                alternatives.append([])
                continue
            term = self._atom(depth)
            if not term.is_assertion and (quantifier := self._take(_QUANTIFIER)):
                _quantify(term, quantifier)
            alternatives[-1].append(term)
        return alternatives

    def _atom(self, depth: int) -> Term:
        match = self._take(_ATOM)
        if match is None:
            raise ValueError(f"is not valid, or not supported, from {self.pattern[self.position :][:8]!r} on")
        text = match[0]
        if text in ("^", "$", r"\b", r"\B"):
            return Term(text, frozenset("\n") if text == "$" else ANY, is_assertion=True)
        if not text.startswith("("):
            return _characters(text)
        alternatives = self.alternatives(depth + 1)
        if not self._take(r"\)"):
            raise ValueError("has a '(' that is never closed")
        if text in ("(", "(?:"):
            term = Term("(?:", frozenset().union(*map(first_characters, alternatives)))
        else:
            term = Term(text, ANY, is_assertion=True)
        term.alternatives = alternatives
        return term


def _quantify(term: Term, quantifier: re.Match[str]) -> None:
    if quantifier["sign"]:
        term.least, term.most = _BOUNDS[quantifier["sign"]]
    else:
        term.least = int(quantifier["least"] or 0)
        term.most = int(quantifier["most"]) if quantifier["most"] else None if quantifier["comma"] else term.least
    term.is_lazy = bool(quantifier["lazy"])
    if term.alternatives and term.most != 1:
        raise ValueError(r"repeats a group, which could take for ever; repeat a set, such as [\w.]+")
    if not term.least <= (LONGEST_RUN if term.most is None else term.most) <= LONGEST_RUN:
        raise ValueError(f"has the count {quantifier[0]}; a count runs upwards, to {LONGEST_RUN} at most")


def _characters(atom: str) -> Term:
    """No set holds a line end."""
    if len(atom) == 1 and atom not in ".\n\r":
        return Term(re.escape(atom), frozenset(atom if atom.isascii() else _OTHERS))
    if atom.startswith("[") and re.search(r"^\[\[|--|&&|~~|\|\|", re.sub(r"\\.", "_", atom)):
        raise ValueError(f"has the set {atom:.20}, which Python reserves; put a backslash before the doubled character")
    text = _WITHOUT_LINE_ENDS.get(atom, atom)
    try:
        members = frozenset(re.findall(text, _ALPHABET))
    except re.error as error:
        raise ValueError(f"is not valid: {error.msg}") from None
    if not atom.isascii() or r"\u" in atom or r"\x" in atom:
        members = members.union(_OTHERS)
    return Term(text if members.isdisjoint("\n\r") else rf"(?:(?![\n\r]){text})", members.difference("\n\r"))

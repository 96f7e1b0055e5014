"""Turns a user's pattern into a regular expression whose time is linear in the length of the text.

A configuration may come from a stranger, and `re` can neither be given a budget nor always be interrupted. So no
group may repeat, a repeat has a longest run, and the pattern is cut into atomic groups that each have few ways to match.
"""

from __future__ import annotations

import re

_LONGEST_RUN = 500
_MOST_WAYS = 8 * _LONGEST_RUN
_MOST_DEPTH = 10

_ATOM = (
    r"\[\^?+\]?+(?:[^\]\\]|\\.)*\]|\\(?:x[0-9a-fA-F]{2}|u[0-9a-fA-F]{4}|[bBdDsSwWt]|[^A-Za-z0-9])"
    r"|\((?:\?(?:[:=!]|<[=!])|(?!\?))|[^\\(\[*+?]"
)
_QUANTIFIER = r"(?:(?P<sign>[*+?])|\{(?=[\d,])(?P<least>\d*)(?P<comma>,?)(?P<most>\d*)\})(?P<lazy>\??)"
_BOUNDS = {"*": (0, None), "+": (1, None), "?": (0, 1)}
_WITHOUT_LINE_ENDS = {".": r"[^\n\r]", r"\s": r"[^\S\n\r]"}
_ASSERTIONS = ("^", "$", r"\b", r"\B")


class _Piece:
    """A part of the expression, how many ways it can be tried, and the fewest characters that it takes."""

    def __init__(self, text: str, ways: int = 1, width: int = 1) -> None:
        self.text, self.ways, self.width = text, ways, width


def translate(pattern: str, *, is_last: bool = False) -> str:
    """The expression has no capturing group and matches no line end. Raises `ValueError` with a predicate.

    `is_last` promises that nothing follows the expression. A final repeat then cannot fail, and needs no limit.
    """
    parser = _Parser(pattern, is_last)
    whole = parser.alternatives(0)
    if parser.position < len(pattern):
        raise ValueError("has a ')' that closes nothing")
    if not whole.width:
        raise ValueError("can match the empty string")
    try:
        re.compile(whole.text)
    except re.error as error:
        raise ValueError(f"is not valid: {error.msg}") from None
    return f"(?:{whole.text})"


class _Parser:
    def __init__(self, pattern: str, is_last: bool) -> None:
        self.pattern, self.is_last, self.position = pattern, is_last, 0

    def alternatives(self, depth: int) -> _Piece:
        if depth > _MOST_DEPTH:
            raise ValueError(f"nests more than {_MOST_DEPTH} groups")
        choices = [self._sequence(depth)]
        while self._take(r"\|"):
            choices.append(self._sequence(depth))
        text = "|".join(choice.text for choice in choices)
        return _Piece(text, sum(choice.ways for choice in choices), min(choice.width for choice in choices))

    def _take(self, token: str) -> re.Match[str] | None:
        if match := re.compile(token).match(self.pattern, self.position):
            self.position = match.end()
        return match

    def _next_character(self) -> str:
        return self.pattern[self.position : self.position + 1]

    def _sequence(self, depth: int) -> _Piece:
        """Backtracking never returns to the settled part, so its ways add to the rest's and do not multiply them."""
        settled, rest = _Piece("", 0, 0), _Piece("", 1, 0)
        while self._next_character() not in ("", "|", ")"):
            for piece in self._repeated(depth):
                if piece.ways > 1 and rest.ways * piece.ways > _MOST_WAYS:
                    settled = _Piece(
                        f"{settled.text}(?>{rest.text})", settled.ways + rest.ways, settled.width + rest.width
                    )
                    rest = _Piece("", 1, 0)
                rest = _Piece(rest.text + piece.text, rest.ways * piece.ways, rest.width + piece.width)
        return _Piece(settled.text + rest.text, settled.ways + rest.ways, settled.width + rest.width)

    def _repeated(self, depth: int) -> list[_Piece]:
        is_group = self._next_character() == "("
        atom = self._atom(depth)
        quantifier = self._take(_QUANTIFIER)
        if quantifier is None:
            return [atom]
        least, most = _bounds(quantifier)
        if is_group and most != 1:
            raise ValueError(r"repeats a group, which could take for ever; repeat a set, such as [\w.]+")
        if max(least, most or 0) > _LONGEST_RUN or (most is not None and most < least):
            raise ValueError(f"has the count {quantifier[0]:.20}; a count runs upwards, to {_LONGEST_RUN} at most")
        extra = (_LONGEST_RUN if most is None else most) - least
        is_endless = most is None and self.is_last and not depth and self._next_character() in ("", "|")
        count = "*" if is_endless else f"{{0,{extra}}}"
        optional = _Piece(atom.text + count + quantifier["lazy"], atom.ways * extra + 1, 0)
        required = _Piece(atom.text + f"{{{least}}}" * (least > 1), atom.ways * least, atom.width * least)
        return [required] * (least > 0) + [optional] * (extra > 0 or is_endless)

    def _atom(self, depth: int) -> _Piece:
        match = self._take(_ATOM)
        if match is None:
            raise ValueError(f"cannot be read from {self.pattern[self.position :][:8]!r} on")
        text = match[0]
        if text.startswith("("):
            inner = self.alternatives(depth + 1)
            if not self._take(r"\)"):
                raise ValueError("has a '(' that is never closed")
            if text in ("(", "(?:"):
                return _Piece(f"(?:{inner.text})", inner.ways, inner.width)
            return _Piece(f"{text}{inner.text})", inner.ways, 0)
        if text in _ASSERTIONS:
            return _Piece(text, width=0)
        return _Piece(_within_line(text))


def _bounds(quantifier: re.Match[str]) -> tuple[int, int | None]:
    if quantifier["sign"]:
        return _BOUNDS[quantifier["sign"]]
    least = int(quantifier["least"] or 0)
    return least, int(quantifier["most"]) if quantifier["most"] else None if quantifier["comma"] else least


def _within_line(atom: str) -> str:
    if atom in _WITHOUT_LINE_ENDS:
        return _WITHOUT_LINE_ENDS[atom]
    if len(atom) == 1 and atom not in "\n\r":
        return re.escape(atom)
    if atom.startswith("[") and re.search(r"^\[\[|--|&&|~~|\|\|", re.sub(r"\\.", "_", atom)):
        raise ValueError(f"has the set {atom:.20}, which Python reserves; put a backslash before the doubled character")
    try:
        return rf"(?:(?![\n\r]){atom})" if re.search(atom, "\n\r") else atom
    except re.error as error:
        raise ValueError(f"is not valid: {error.msg}") from None

"""Follows marked spans through hooks, which see only strings.

While a marked line is printed, each marked piece of it is wrapped in tags. They are made of high surrogates,
which no decoded file holds, and are taken out before anybody reads the line.
"""

from __future__ import annotations

import re
from collections.abc import Mapping

Span = tuple[int, int]

_OPEN, _START, _RESUME, _END, _STOP = "\ud800", "\ud801", "\ud802", "\ud803", "\ud804"
_TAG = re.compile(f"{_OPEN}([{_START}{_RESUME}{_END}])([0-9]+){_STOP}")  # a literal start is found fastest


def tagged(text: str, spans: Mapping[int, Span], resumed: frozenset[int] = frozenset()) -> str:
    """The text with tags around spans, by their marks' numbers. A resumed mark began in an earlier piece."""
    tags = []
    for number, (start, end) in spans.items():
        tags.append((start, 0, f"{_OPEN}{_RESUME if number in resumed else _START}{number}{_STOP}"))
        tags.append((end, 1, f"{_OPEN}{_END}{number}{_STOP}"))
    pieces, done = [], 0
    for offset, _, tag in sorted(tags):
        pieces += [text[done:offset], tag]
        done = offset
    return "".join([*pieces, text[done:]])


def untagged(text: str) -> tuple[str, dict[int, Span]]:
    """The plain text, and where each mark is in it. Of a mark that was printed twice, the first counts."""
    first, *rest = _TAG.split(text)
    pieces, length = [first], len(first)
    spans: dict[int, Span] = {}
    repeated = set()
    for index in range(0, len(rest), 3):
        kind, number, following = rest[index], int(rest[index + 1]), rest[index + 2]
        if kind == _START and number in spans:
            repeated.add(number)
        if number not in repeated:
            spans[number] = spans.get(number, (length, length))[0], length
        pieces.append(following)
        length += len(following)
    return "".join(pieces), spans


def carried(span: Span, text: str, other: str) -> Span | None:
    """Where the token at a span of one text is in another, if both hold it equally often."""
    if text.startswith('"', span[0]) and text[span[0] : span[1]] not in other:
        span = span[0] + 1, span[1] - 1  # a name without its quotes
    token = text[span[0] : span[1]]
    if not token or token not in other:
        return None
    word = re.compile(rf"(?<!\w){re.escape(token)}(?!\w)")
    here, there = ([found.span() for found in word.finditer(whole)] for whole in (text, other))
    return there[here.index(span)] if span in here and len(here) == len(there) else None

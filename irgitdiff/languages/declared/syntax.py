"""The regular expressions that a resolved table comes to."""

from __future__ import annotations

import re

from irgitdiff.languages.declared.patterns import translate
from irgitdiff.languages.declared.table import Table
from irgitdiff.support.patterns import repeated

_NOTHING = "(?!)"
_NOT_WITHIN_A_WORD = r"(?!(?<=\w)\w)"


class Syntax:
    """No expression has a capturing group. One for a key that is not set matches nothing."""

    def __init__(self, table: Table) -> None:
        self.string = _any_of([_string(*marks) for marks in _longest_first(table["strings"])])
        self.quotes = "".join(re.escape(marks[0][0]) for marks in _longest_first(table["strings"]))
        """The inside of a set, with the first character of each kind of string."""
        self.comment = _any_of([_comment(*marks) for marks in _longest_first(table["comments"])])
        self.comment_openers = _any_of([_opener(marks[0]) for marks in _longest_first(table["comments"])])
        self.name = _any_of([translate(pattern, _NOT_WITHIN_A_WORD)[0] for pattern in table["names"]])
        self.definition, self.scope, self.ignored = (
            _any_of([translate(pattern)[0] for pattern in table[key]]) for key in ("definitions", "scopes", "ignore")
        )


def _any_of(expressions: list[str]) -> str:
    return f"(?m:{'|'.join(expressions)})" if expressions else _NOTHING


def _longest_first(delimiters: list[str]) -> list[list[str]]:
    return sorted((delimiter.split() for delimiter in delimiters), key=lambda marks: -len(marks[0]))


def _opener(mark: str) -> str:
    return _NOT_WITHIN_A_WORD + re.escape(mark) + _NOT_WITHIN_A_WORD


def _string(opener: str, closer: str = "") -> str:
    """One that is never closed takes the rest of its line, or of the file, which then counts as it is written."""
    end = re.escape(closer or opener)
    character = r"[^\n]" if len(opener) == 1 else r"[\s\S]"
    inside = repeated(rf"\\{character}", f"(?!{end}){character}")
    return f"{_opener(opener)}{inside}(?:{end})?"


def _comment(opener: str, closer: str = "") -> str:
    """One that is never closed takes the rest of the file, and the reader refuses it."""
    return _opener(opener) + (rf"(?s:.*?)(?:{re.escape(closer)}|\Z)" if closer else r"[^\n\r]*+")

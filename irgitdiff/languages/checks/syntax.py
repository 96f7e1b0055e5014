"""The patterns of lit's and FileCheck's directives."""

from __future__ import annotations

import re
from collections.abc import Iterable

DEFAULT_PREFIX = "CHECK"
COMMENT_PREFIXES = ("COM", "RUN")
"""FileCheck reads nothing after these on a line."""

LIT_KEYWORDS = ("RUN:", "REQUIRES:", "XFAIL:", "UNSUPPORTED:", "ALLOW_RETRIES:", "REDEFINE:", "DEFINE:", "END.")
LIT_KEYWORD = "|".join(map(re.escape, LIT_KEYWORDS))
"""lit finds them anywhere, even within a word."""
CONTINUATION = r"\\[ \t]*\n(?:.*\n){0,20}?.*?(?:RUN|DEFINE):"
"""From the backslash that ends a line of a command to where the command goes on."""

_SUFFIX = r"NEXT|SAME|EMPTY|DAG|LABEL"
# FileCheck refuses a bad count and a second suffix beside `-NOT`, so those count too.
_SUFFIXES = rf"-(?:(?:{_SUFFIX})(?:-NOT)?|NOT(?:-(?:{_SUFFIX}))?|COUNT-[^\s:{{]*)"
_MODIFIERS = r"\{[ \t]*LITERAL(?:[ \t]*,[ \t]*LITERAL)*[ \t]*\}"
AFTER_PREFIX = rf"(?:{_SUFFIXES})?(?:{_MODIFIERS})?:"

DEFINED_NAME = r"[#!][\w$.-]++"
"""Of an alias, an attribute group or a metadata node in a test's input."""

# How white space counts.
COLLAPSED = 0
STRICT = 1
STRICT_AT_THE_ENDS = 2

REGEX = r"\{\{.*?(?:\}\}|(?!.))"
"""One that is never closed takes the rest of its line."""

# In a shape, where each name is a hole.
_PLAIN = r"\\.|[^\[\]\\]"
_BRACKETED = rf"\[(?:{_PLAIN}|\[(?:{_PLAIN})*\])*\]"
DEFINITION = rf"\[\[\0:(?:{_PLAIN}|{_BRACKETED})*\]\]"
USE = r"\[\[\0\]\]"
NUMERIC = r"\[\[[#@][^\[\]{}]*\]\]"
LITERAL = r"(?:[%^!#]|\.L)?\0"


def any_word(words: Iterable[str]) -> str:
    """Each as a whole word. The test comes after the word, so that the search is for a literal."""
    spelled = map(re.escape, sorted(words, key=len, reverse=True))
    return "|".join(rf"{word}(?<![0-9A-Za-z_-]{word})" for word in spelled)


def directive(prefixes: Iterable[str]) -> str:
    return rf"(?:{any_word(prefixes)}){AFTER_PREFIX}"


def diagnostic(prefixes: Iterable[str]) -> str:
    """The start of an expected diagnostic, as MLIR and clang write it. A mention without a message is prose."""
    return rf"(?:{any_word(prefixes)})-(?:(?:error|warning|remark|note)(?:-re)?\b(?=[^\n{{]*\{{\{{)|no-diagnostics)"

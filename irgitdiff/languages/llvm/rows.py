"""The third stage: cuts a text whose names are holes into rows.

Lines are not statements, so the tokens alone say where one starts. Line ends only choose the chunks that are scanned,
each distinct one once.
"""

from __future__ import annotations

import re
from itertools import accumulate, compress, count
from operator import not_

from irgitdiff.errors import UnreadableError
from irgitdiff.languages.llvm.shapes import Statement, new_statement
from irgitdiff.languages.llvm.syntax import (
    EXPRESSIONS,
    FLAGS,
    FUNCTIONS,
    INSTRUCTIONS,
    NAME,
    PREDICATES,
    STRING,
    TAIL_MARKERS,
    UNIT,
    one_of,
    words,
)
from irgitdiff.languages.reading.cuts import Text
from irgitdiff.languages.reading.tokens import CLOSER_OF

_KEYWORDS = INSTRUCTIONS | TAIL_MARKERS | FUNCTIONS | words("source_filename uselistorder uselistorder_bb")
_HEAD = (
    rf"\0:|(?:@?\0|[$!^](?:[\w$.\\-]++|{STRING}))\s*=|{UNIT}"
    r"|(?:target\s+(?:triple|datalayout)|module\s+asm)\b|attributes\s*#\d+\s*="
)
# They tell a constant expression from an instruction.
_OPERANDS_IN_PARENTHESES = re.compile(rf"(?:\s+{one_of(FLAGS | PREDICATES | words('inrange'))})*\s*\(")
_CHUNK_START = re.compile(rf"(\n[ \t]*+)(?={_HEAD}|\}}|{one_of(_KEYWORDS)}(?!{_OPERANDS_IN_PARENTHESES.pattern}))")
_PLAIN_BRACKETS = r'\([^][(){}"]*+\)|\[[^][(){}"]*+\]'
_LANDMARK = re.compile(
    rf'(?P<head>{_HEAD})|{_PLAIN_BRACKETS}|{STRING}|[$!#]{NAME}|(?P<word>[\w.]++)|(?P<mark>[][(){{}}"])'
)
_BEFORE_OPCODE = ("=", "tail", "atomicrmw", "volatile")
"""After these, a keyword goes on with the statement."""

Rows = list[tuple[Statement, int]]
"""Each with its offset."""


class _IncompleteError(Exception):
    """The chunk ends inside a statement."""


class RowCutter:
    def __init__(self, skeleton: Text) -> None:
        self._skeleton = skeleton
        self._statement_of: dict[str, Statement] = {}

    def cut(self) -> tuple[list[Statement], list[int]]:
        """The rows, and where each starts."""
        parts = _CHUNK_START.split(self._skeleton.text)
        origins = list(accumulate(map(len, parts), initial=0))[::2]
        chunks = list(map(str.rstrip, parts[::2]))
        statements: list[Statement] = []
        starts: list[int] = []
        whole: dict[str, Statement] = {}  # most chunks are one statement, and were seen before
        done = 0
        for index in compress(count(), map(not_, map(whole.get, chunks))):
            if index < done:
                continue
            statements += map(whole.__getitem__, chunks[done:index])
            starts += origins[done:index]
            try:
                rows, done = self._scan(chunks[index], origins[index], is_last=False), index + 1
            except _IncompleteError:
                rows, done = self._scan_with_following(origins, index)
            if len(rows) == done - index == 1 and not rows[0][1]:
                whole[chunks[index]] = rows[0][0]
            statements += [statement for statement, _ in rows]
            starts += [origins[index] + offset for _, offset in rows]
        return [*statements, *map(whole.__getitem__, chunks[done:])], starts + origins[done:]

    def _scan_with_following(self, origins: list[int], first: int) -> tuple[Rows, int]:
        """Also gives the first chunk that it left."""
        wanted = 2
        while True:
            is_last = first + wanted >= len(origins)
            text = self._skeleton.text[origins[first] : None if is_last else origins[first + wanted]]
            try:
                return self._scan(text.rstrip(), origins[first], is_last=is_last), first + wanted
            except _IncompleteError:
                wanted *= 2  # so that a long statement is not scanned once for each of its lines

    def _scan(self, text: str, origin: int, *, is_last: bool) -> Rows:
        """Starts between two statements."""
        rows: Rows = []
        brackets: list[int] = []
        start = 0
        previous = ""

        def end_row(end: int) -> None:
            nonlocal start
            if row := text[start:end].strip():
                if row not in self._statement_of:
                    self._statement_of[row] = new_statement(row)
                rows.append((self._statement_of[row], text.index(row[0], start)))
            start = end

        def refusal(problem: str, position: int) -> UnreadableError:
            return UnreadableError(problem, self._skeleton.locate(origin + position))

        for match in _LANDMARK.finditer(text):
            token, kind = match[0], match.lastgroup
            if kind == "word":
                if token in _KEYWORDS and not brackets and _starts_statement(match, previous):
                    end_row(match.start())
            elif kind == "head" and not brackets:
                end_row(match.start())
                if token.endswith((":", UNIT)):
                    end_row(match.end())
            elif kind == "mark":
                position = match.start()
                if token == '"':
                    raise refusal("a string is never closed", position)
                if token == "{" and not brackets and _opens_body(text, start, position):
                    end_row(position + 1)
                elif token in CLOSER_OF:
                    brackets.append(position)
                elif brackets:
                    if CLOSER_OF[opener := text[brackets.pop()]] != token:
                        raise refusal(f"`{opener}` is closed by `{token}`", position)
                elif token == "}":
                    end_row(position)
                    end_row(position + 1)
                else:
                    raise refusal(f"`{token}` has nothing to close", position)
            previous = token
        if not is_last and (brackets or text.endswith(_BEFORE_OPCODE)):
            raise _IncompleteError
        if brackets:
            raise refusal(f"`{text[brackets[0]]}` is never closed", brackets[0])
        end_row(len(text))
        return rows


def _starts_statement(keyword: re.Match[str], previous: str) -> bool:
    if previous in _BEFORE_OPCODE or previous in TAIL_MARKERS or previous.endswith("="):
        return False
    return keyword[0] not in EXPRESSIONS or not _OPERANDS_IN_PARENTHESES.match(keyword.string, keyword.end())


def _opens_body(text: str, start: int, position: int) -> bool:
    """As against a struct type, or a constant, in a function's header."""
    if not re.compile(r"\s*define\b").match(text, start) or text.find("@\0", start, position) < 0:
        return False
    following = re.compile(r"\s*(\0\s*[:=]|\w+|\Z)").match(text, position + 1)
    return bool(following and (not following[1] or following[1][0] == "\0" or following[1] in _KEYWORDS))

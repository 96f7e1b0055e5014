"""The third stage: cuts a text whose names are holes into rows.

Lines are not statements, so the tokens alone say where one starts. Line ends only choose the chunks that are scanned,
each distinct one once.
"""

from __future__ import annotations

import re

from irgitdiff.errors import UnreadableError
from irgitdiff.ir.text import Text
from irgitdiff.languages.llvm.shapes import LlvmShape, new_statement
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
from irgitdiff.languages.reading.chunks import IncompleteError, Scanned, scan_chunks
from irgitdiff.languages.reading.tokens import CLOSER_OF

_KEYWORDS = INSTRUCTIONS | TAIL_MARKERS | FUNCTIONS | words("source_filename uselistorder uselistorder_bb")
_HEAD = (
    rf"\0:|(?:@?\0|[$!^](?:[\w$.\\-]++|{STRING}))\s*=|{UNIT}"
    r"|(?:target\s+(?:triple|datalayout)|module\s+asm)\b|attributes\s*#\d+\s*="
)
# They tell a constant expression from an instruction.
_OPERANDS_IN_PARENTHESES = re.compile(rf"(?:\s+{one_of(FLAGS | PREDICATES | words('inrange'))})*\s*\(")
_BOUNDARY = re.compile(
    rf"\n(?=  \0 =|\0:|(?!\n)[ \t]*+(?:{_HEAD}|\}}|{one_of(_KEYWORDS)}(?!{_OPERANDS_IN_PARENTHESES.pattern})))"
)
_PLAIN_BRACKETS = r'\([^][(){}"]*+\)|\[[^][(){}"]*+\]'
_LANDMARK = re.compile(
    rf'(?P<head>{_HEAD})|{_PLAIN_BRACKETS}|{STRING}|[$!#]{NAME}|(?P<word>[\w.]++)|(?P<mark>[][(){{}}"])'
)
_BEFORE_OPCODE = ("=", "tail", "atomicrmw", "volatile")
"""After these, a keyword goes on with the statement."""

Row = tuple[LlvmShape, int, int]
"""With the white space before it, and its width from there to the next row."""
_scanned: Scanned[Row] = Scanned()


class RowCutter:
    def __init__(self) -> None:
        self._statement_of: dict[str, LlvmShape] = {}

    def cut(self, skeleton: Text) -> tuple[list[LlvmShape], list[int]]:
        """The rows, and where each starts."""
        rows = scan_chunks(skeleton, _BOUNDARY, self._scan, lambda row: row[2], _scanned)
        statements, starts, origin = [], [], 0
        for statement, indent, width in rows:
            statements.append(statement)
            starts.append(origin + indent)
            origin += width
        blank = not statements[0].text
        return statements[blank:], starts[blank:]

    def _scan(self, chunk: str, is_last: bool) -> list[Row]:
        """Starts between two statements. Only the first chunk can be blank, and is then one row without text."""
        text = chunk.rstrip()
        statements: list[LlvmShape] = []
        starts: list[int] = []
        brackets: list[int] = []
        start = 0
        previous = ""

        def end_row(end: int) -> None:
            nonlocal start
            if row := text[start:end].strip():
                if row not in self._statement_of:
                    self._statement_of[row] = new_statement(row)
                statements.append(self._statement_of[row])
                starts.append(text.index(row[0], start))
            start = end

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
                    raise UnreadableError("a string is never closed", position)
                if token == "{" and not brackets and _opens_body(text, start, position):
                    end_row(position + 1)
                elif token in CLOSER_OF:
                    brackets.append(position)
                elif brackets:
                    if CLOSER_OF[opener := text[brackets.pop()]] != token:
                        raise UnreadableError(f"`{opener}` is closed by `{token}`", position)
                elif token == "}":
                    end_row(position)
                    end_row(position + 1)
                else:
                    raise UnreadableError(f"`{token}` has nothing to close", position)
            previous = token
        if not is_last and (brackets or text.endswith(_BEFORE_OPCODE)):
            raise IncompleteError
        if brackets:
            raise UnreadableError(f"`{text[brackets[0]]}` is never closed", brackets[0])
        end_row(len(text))
        if not statements:
            return [(new_statement(""), 0, len(chunk))]
        origins = [0, *starts[1:], len(chunk)]
        return [
            (statement, starts[index] - origins[index], origins[index + 1] - origins[index])
            for index, statement in enumerate(statements)
        ]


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

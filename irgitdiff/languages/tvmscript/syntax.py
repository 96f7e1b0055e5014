"""Gets one statement through `ast`, and turns the positions of its tree back into offsets."""

from __future__ import annotations

import ast
import re
import warnings
from contextlib import nullcontext
from itertools import accumulate

from irgitdiff.errors import UnreadableError

TOO_DEEP = "an expression nests too deeply"

# What must stand before and after a header for it to be a whole statement.
_COMPLETIONS = {
    "elif": ("if 0:0\n", " 0"),
    "else": ("if 0:0\n", " 0"),
    "except": ("try:0\n", " 0"),
    "finally": ("try:0\n", " 0"),
    "try": ("", " 0\nfinally:0"),
    "match": ("", "\n case 0:0"),
    "case": ("match 0:\n ", " 0"),
}
_NUMBER_AND_KEYWORD = r"[0-9](?<!\w.)[\w.]*?(?:and|else|for|i[fns]|or|not)"  # 1if
_TYPE_PARAMETERS = r"(?m)^\s*(?:async +)?(?:def|class) +\w+ *(\[[^()]*?\])\s*[(:]"


def parse_python(text: str) -> ast.Module:
    """An error's offset is one of `text`."""
    try:
        # Catching warnings changes the host's filters for a moment, so it is done only where there may be any.
        may_warn = "\\" in text or re.search(_NUMBER_AND_KEYWORD, text)
        with warnings.catch_warnings(action="ignore") if may_warn else nullcontext():
            try:
                return ast.parse(text)
            except RecursionError:
                from irgitdiff.languages.tvmscript.chains import parse_long_chains

                return parse_long_chains(text)
    except SyntaxError as error:
        lines_before = text.split("\n")[: (error.lineno or 1) - 1]
        problem = re.sub(r" on line \d+| \(detected at line \d+\)", "", error.msg)
        raise UnreadableError(problem, sum(map(len, lines_before)) + len(lines_before)) from None
    except UnicodeEncodeError as error:
        raise UnreadableError("it is not UTF-8", error.start) from None
    except (MemoryError, RecursionError):  # the first is what Python's parser raises when its stack is full
        raise UnreadableError(TOO_DEEP, 0) from None


def dump(tree: ast.AST) -> str:
    """All that a tree means, as text: each node with its fields, level by level, so that no depth is too great."""
    try:
        return repr([_outline([node, *dict(ast.iter_fields(node)).values()]) for node in ast.walk(tree)])
    except ValueError:
        raise UnreadableError("a number has too many digits", 0) from None


def _outline(field: object) -> object:
    if isinstance(field, list):
        return list(map(_outline, field))
    return (type(field).__name__,) if isinstance(field, ast.AST) else field


class Positions:
    """`ast` counts lines, and bytes of UTF-8 within them."""

    def __init__(self, parsed: str, origin: int) -> None:
        self._lines = parsed.split("\n")
        self._line_starts = list(accumulate([len(line) + 1 for line in self._lines], initial=origin))
        self._is_ascii = parsed.isascii()

    def span(self, tree: ast.expr | ast.stmt | ast.arg | ast.keyword) -> tuple[int, int]:
        return self._offset(tree.lineno, tree.col_offset), self._offset(tree.end_lineno or 1, tree.end_col_offset or 0)

    def _offset(self, line: int, column: int) -> int:
        if not self._is_ascii:
            column = len(self._lines[line - 1].encode()[:column].decode())
        return self._line_starts[line - 1] + column


class ParsedStatement:
    """The tree of a simple statement, or of a header with a dummy body."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.opens = text.endswith(":")
        self.keyword = re.split(r"\W", text, maxsplit=1)[0] if self.opens else ""
        self.type_parameters: tuple[int, int] | None = None
        """The span of `[n, m]` in `def f[n, m](...)`, which is kept from `ast`: Python 3.11 rejects it."""
        if (
            self.opens
            and self.keyword in ("", "def", "class", "async")
            and (found := re.search(_TYPE_PARAMETERS, text))
        ):
            self.type_parameters = start, end = found.span(1)
            text = text[:start] + re.sub(".", " ", found[1]).replace(" \n", "\\\n") + text[end:]
        before, after = _COMPLETIONS.get(self.keyword, ("", " 0" * self.opens))
        header = re.search(r"(?m)^([ \t]+)(?:async|def|class)\b", text) if text[0] == "@" else None
        if header:  # a decorator must be indented as its definition is
            before = "if 0:\n" + header[1]
        whole = before + text + after
        try:
            body = parse_python(whole).body
        except UnreadableError as error:
            error.offset = min(max((error.offset or 0) - len(before), 0), len(text))
            raise
        if header and isinstance(body[0], ast.If):
            body = [*body[0].body, *body[1:]]
        if len(body) != 1:
            raise UnreadableError("invalid syntax", 0)
        self.tree = body[0]
        self.positions = Positions(whole, -len(before))
        if self.type_parameters and not re.fullmatch(
            r"[\w ]+", text[self.positions.span(self.tree)[0] : self.type_parameters[0]]
        ):
            raise UnreadableError("a string in a header looks like a definition", self.type_parameters[0])

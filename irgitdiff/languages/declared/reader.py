"""Reads a declared language: a line is a statement, and braces or else indentation give the regions."""

from __future__ import annotations

import re
from bisect import bisect_left, bisect_right
from collections.abc import Collection, Iterator
from functools import partial
from itertools import accumulate, compress
from operator import add

from irgitdiff.errors import UnreadableError
from irgitdiff.ir.document import DEFINES, NAME_COUNTS, PARAMETER, USE, Document, Shape, Symbol
from irgitdiff.ir.node import HOLE
from irgitdiff.ir.source import Source
from irgitdiff.ir.text import Cut, Text
from irgitdiff.languages.declared.lines import LineParser, add_indented_regions, new_shape
from irgitdiff.languages.declared.syntax import Syntax
from irgitdiff.languages.declared.table import Table
from irgitdiff.languages.reading.lifters import Lifter
from irgitdiff.languages.reading.reader import Reader
from irgitdiff.languages.reading.scopes import bind_flat, check_regions
from irgitdiff.languages.reading.statements import StatementDocument
from irgitdiff.support.patterns import repeated

_SCOPE_NAME = r"[^\w\n(]{0,20}?([@%$]?\w[\w.$]*)"
_LONE_BRACE = r"(?<![{}])\s*+\{(?=[^\S\n]*+(?:\n|\Z))"
"""A brace on a line of its own goes with the line before it."""


class DeclaredReader(Reader):
    def __init__(self, source: Source, language: str, table: Table) -> None:
        super().__init__(source)
        self._language, self._table, self._syntax = language, table, Syntax(table)

    def read(self, skipped: Collection[str]) -> Document:
        syntax = self._syntax
        symbols: set[str] = set()
        parser = partial(LineParser, string=syntax.string, symbols=symbols)
        document = StatementDocument(self.source, self._language, parser)
        self._cut_trivia(document)
        code = document.code
        lifter = Lifter(syntax.name, stops=r"\S", opaque=rf"{syntax.string}|(?!{syntax.name})\w++")
        kept, document.names = lifter.split(code.text)
        lengths = list(map(len, document.names))
        document.code = Cut(code, kept, lengths, HOLE)
        line = repeated(rf"[^\n{syntax.quotes}]++", syntax.string, ".", times="+") + f"(?:{_LONE_BRACE})?"
        document.cut_rows(line, partial(new_shape, string=syntax.string))
        has_braces = any(shape.opens or shape.closes for shape in set(document.shapes))
        if not has_braces:
            add_indented_regions(document)
        check_regions(document)

        headers = dict(self._headers(document, code))
        symbols.update(headers.values())
        roles = list(document.roles)
        if self._table["definitions"]:
            name_ends = list(accumulate(map(add, map(len, kept), lengths)))
            for match in re.finditer(syntax.definition, code.text):
                first, last = (bisect_right(name_ends, offset) for offset in match.span())
                roles[first:last] = DEFINES * (last - first)
        _set_roles(document, roles, headers)
        scopes = list(_scopes(document, list(headers), has_braces=has_braces))
        bind_flat(document, scopes, _shared_names(document.names, roles, scopes))
        return document

    def _cut_trivia(self, document: StatementDocument) -> None:
        """At one place an ignored pattern goes before a comment or a string, so that it can name some of those."""
        syntax, text = self._syntax, self.source.text
        opaque = f"(?!{syntax.ignored}|{syntax.comment_openers}){syntax.string}"
        marks = [delimiter.split() for delimiter in self._table["comments"]]
        stops = r"\s\S" if self._table["ignore"] else syntax.quotes + "".join(re.escape(mark[0][0]) for mark in marks)
        start = f"{syntax.ignored}|{syntax.comment_openers}"
        lifter = Lifter(f"{syntax.ignored}|{syntax.comment}", stops=stops or r"\0", opaque=opaque, start=start)
        kept, pieces = lifter.split(text)
        lengths = list(map(len, pieces))
        document.code = Cut(document.code, kept, lengths, " ")
        starts = list(accumulate(map(add, map(len, kept), [0, *lengths])))[:-1]
        is_ignored = list(map(partial(re.compile(syntax.ignored).match, text), starts))
        document.noise = {"ignored piece": list(compress(pieces, is_ignored))}
        document.keep_comments(index for index, ignored in enumerate(is_ignored) if not ignored)
        last = pieces[-1] if pieces and not kept[-1] and not is_ignored[-1] else ""
        for opener, *closer in marks:
            if closer and last.startswith(opener) and not last[len(opener) :].endswith(closer[0]):
                raise UnreadableError("a comment is never closed", starts[-1])

    def _headers(self, document: Document, code: Text) -> Iterator[tuple[int, str]]:
        """The rows that open scopes, each with the name that follows the pattern."""
        for match in re.finditer(self._syntax.scope, code.text):
            offset = code.locate(match.end() - len(match[0].lstrip()))
            row = bisect_right(document.starts, offset, key=document.locate) - 1
            sigil = code.text[match.end() - 1] in "@%$"
            name = re.compile(_SCOPE_NAME).match(code.text, match.end() - sigil)
            if row >= 0:
                yield row, name[1] if name else ""


def _set_roles(document: Document, roles: list[str], headers: dict[int, str]) -> None:
    """A scope's first line defines all its names. Shapes of one text get an object for each kind of roles."""
    slots = document.first_slots
    for row, name in headers.items():
        first, end = slots[row], slots[row + 1]
        roles[first:end] = PARAMETER * (end - first)
        renameable = name in document.names[first:end]
        if renameable and document.names[first] == name:
            roles[first] = DEFINES
        if name:
            renaming = None if renameable else NAME_COUNTS
            document.symbols[row] = Symbol(name, "function", movable=False, renaming=renaming)
    variants: dict[tuple[Shape, str], Shape] = {}
    all_roles = "".join(roles)
    for row, shape in enumerate(document.shapes):
        own = all_roles[slots[row] : slots[row + 1]]
        if own != shape.roles:
            variant = Shape(shape.text, shape.name, own, kind=shape.kind, opens=shape.opens, closes=shape.closes)
            document.shapes[row] = variants.setdefault((shape, own), variant)
    document.rows_changed()


def _scopes(document: Document, headers: list[int], *, has_braces: bool) -> Iterator[slice]:
    """A scope ends with its braces, or else where the next starts. One within another is part of that."""
    slots, index = document.first_slots, 0
    while index < len(headers):
        row = headers[index]
        following = headers[index + 1] if index + 1 < len(headers) else len(document.shapes)
        end = document.end_of(row) if has_braces and document.shapes[row].opens else following
        yield slice(slots[row], slots[end])
        index = bisect_left(headers, end)


def _shared_names(names: list[str], roles: list[str], scopes: list[slice]) -> set[str]:
    """Those that stand outside every scope, or in one that does not define them."""
    shared: set[str] = set()
    cursor = 0
    for scope in scopes:
        defined = compress(names[scope], map(USE.__ne__, roles[scope]))
        shared.update(names[cursor : scope.start], set(names[scope]).difference(defined))
        cursor = scope.stop
    return shared.union(names[cursor:])

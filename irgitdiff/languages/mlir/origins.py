"""What trailing locations say: where an op came from, and what an argument was called there."""

from __future__ import annotations

import re
from bisect import bisect_left
from collections.abc import Iterator
from functools import cached_property

from irgitdiff.ir.document import OP
from irgitdiff.languages.mlir.document import MlirDocument
from irgitdiff.languages.mlir.syntax import NAME, STRING
from irgitdiff.languages.mlir.trivia import Code
from irgitdiff.languages.reading.origins import origin_text, tail, unescaped

_PLACE = rf"(?P<file>{STRING})\s*:\s*(?P<line>\d{{1,9}})"
_NAMED = rf"(?P<name>{STRING})(?P<wraps>\s*\()?"
_FUSED = rf'fused\s*(?:<(?:[^\["]|{STRING})*)?\['
_TOKEN = re.compile(rf"{_PLACE}|{_NAMED}|(?P<alias>#{NAME})|{_FUSED}|callsite|unknown")
_NO_FILE = ("<stdin>", "-", "")
_ENCLOSING_FUNCTIONS = r".*<locals>\.(?!<)|<locals>\."  # of Python; a lambda keeps the one that it is in


class Origins:
    def __init__(self, document: MlirDocument, code: Code) -> None:
        self._document, self._code = document, code

    def origin(self, row: int) -> str:
        """The innermost frame, or for lack of any the location's name."""
        document = self._document
        start, end = document.row_span(document.end_of(row) - 1)
        if document.shapes[row].kind != OP or not document.source.text[start:end].strip():  # a part has no last line
            return ""
        function = first_name = ""
        for token in self._tokens(end, r"\s*"):
            if token["file"] and (file := _text(token["file"])) not in _NO_FILE:
                return origin_text(file, int(token["line"]), re.sub(_ENCLOSING_FUNCTIONS, "", function))
            name = _text(token["name"] or "")
            function = name if token["wraps"] else ""
            first_name = first_name or ("" if name.endswith(":") else name)  # TensorFlow puts `Conv2D:` first
        return tail(first_name)

    def parameter_name(self, slot: int) -> str:
        document = self._document
        if (row := document.row_of(slot)) >= len(document.shapes):
            return ""
        holes = (slot - document.first_slots[row],)
        node = next((one for one in document.row_parts(row).walk() if one.holes == holes and not one.children), None)
        if node is None:
            return ""
        first = next(
            self._tokens(document.span(row, node)[1], rf'(?:[^%"]|{STRING})*', document.row_span(row)[1]), None
        )
        return tail(_text(first["name"] or "")) if first else ""

    def _tokens(self, offset: int, between: str, limit: int | None = None) -> Iterator[re.Match[str]]:
        """Of the first location after an offset, with its aliases written out once each."""
        code, source = self._code, self._document.source.text
        index = bisect_left(range(len(code.locations)), offset, key=lambda index: code.location_span(index)[0])
        if index == len(code.locations) or code.locations[index].startswith("#"):
            return
        start = code.location_span(index)[0]
        if start > (limit or start) or not re.compile(between).fullmatch(source, offset, start):
            return
        part, seen = self._document.part_at(start), set()
        pending = [_TOKEN.finditer(code.locations[index])]
        while pending:
            if (token := next(pending[-1], None)) is None:
                pending.pop()
            elif not token["alias"]:
                yield token
            elif token["alias"] not in seen:
                seen.add(token["alias"])
                pending.append(_TOKEN.finditer(self._aliases.get(token["alias"] + part, "")))

    @cached_property
    def _aliases(self) -> dict[str, str]:
        return {name + self._document.part_at(start): text for name, text, start in self._code.location_aliases()}


def _text(string: str) -> str:
    return unescaped(string[1:-1])

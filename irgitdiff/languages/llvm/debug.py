"""Cuts out debug info. Locations are noise, and the rest gives asides that depend on no number and no line."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Mapping

from irgitdiff.ir.document import Aside
from irgitdiff.ir.node import Definition
from irgitdiff.languages.llvm.syntax import NAME, STRING, bracketed, references
from irgitdiff.languages.reading.cuts import Cut, Lifter, Text

_SIGNS = ("dbg", "!DI", "!srcloc", "Dwarf Version", "Debug Info Version", "CodeView")
_MODULE_FLAG = (
    r'!\{\s*i32 \d+,\s*!"(?:Dwarf Version|Debug Info Version|debug-info-assignment-tracking|CodeView(?:GHash)?|DWARF64)"'
    r",\s*i\d+ \w+\s*\}"
)
_INTRINSIC = (
    r"(?<![\w$.%@-])(?:declare|(?:tail\s+)?call)\s+(?:addrspace\(\d+\)\s+)?void\s+"
    r"@llvm\.dbg\.(?:declare|value|addr|assign|label)"
)
_INTRINSIC_TAIL = r"(?:\s+(?:#\d+|nounwind|readnone|speculatable|willreturn)\b|\s*,\s*![\w.]+\s+!\d+)*+"
_PLACES = ("!DILocation", "!DIFile", "!DIAssignID", "!DILexicalBlockFile")
_NUMBERS_AND_PLACES = (
    rf"({STRING})|(?<=!)\d+|\s+|(?<=[%@]){NAME}"
    r"|(?:,\s*)?\b(?:line|column|scopeLine|file)\s*:\s*!?\d+"
)


class Item(Aside):
    """A piece of debug info. There are many and few are shown, so its place is found on demand."""

    __slots__ = ("_cut", "_index")

    def __init__(self, key: str, cut: Cut, index: int) -> None:
        self.reason, self.key, self._cut, self._index = "debug-info-changed", key, cut, index

    @property
    def start(self) -> int:  # type: ignore[override]
        return self._cut.piece_span(self._index)[0]

    @property
    def end(self) -> int:  # type: ignore[override]
        return self._cut.piece_span(self._index)[1]


class DebugInfo:
    def __init__(self, code: Text) -> None:
        self.remainder = code
        self.locations: list[str] = []
        self.nodes: dict[str, str] = {}
        """What each numbered node says."""
        self._pieces: list[str] = []
        self._items: dict[int, str] = {}
        """By their place among the pieces: nodes that are no locations, records, and calls of intrinsics."""
        if any(sign in code.text for sign in _SIGNS):
            self._cut, self._pieces = _lifter(code.text).lift(code, " ")
            self.remainder = self._cut
            self._sort_pieces()

    def _sort_pieces(self) -> None:
        for index, piece in enumerate(self._pieces):
            if piece[0] == "!" and piece[1].isdigit():
                name, _, text = piece.partition("=")
                text = self.nodes[name.rstrip()] = text.lstrip().removeprefix("distinct").lstrip()
                if text.startswith(_PLACES):
                    self.locations.append(text)
                else:
                    self._items[index] = text
            elif piece[0] not in ",!" or piece.startswith("!llvm."):
                self._items[index] = piece

    def is_unlisted(self, name: str) -> bool:
        """Whether a node only joins lists because of `-g`: a loop's location, or a module flag."""
        return self.nodes[name].startswith(("!DILocation", "!{"))

    def references(self) -> list[str]:
        return references("\n".join(self._pieces))

    def asides(self, definitions: Mapping[str, Definition]) -> Iterator[Aside]:
        """Sorted, as the order of nodes follows their numbers. Nodes that differ only in their line count once."""
        seen = set()
        for key, index in sorted(zip(_outlines(self._items.values()), self._items, strict=True)):
            if key[0] != "!" or key not in seen:
                seen.add(key)
                yield Item(key, self._cut, index)


def _outlines(texts: Iterable[str]) -> list[str]:
    joined = "\0".join(texts)
    return "".join(filter(None, re.split(_NUMBERS_AND_PLACES, joined))).split("\0") if joined else []


def _lifter(text: str) -> Lifter:
    parentheses = r"\s*" + bracketed("(", ")")
    attachment = r"(?:,\s*)?!(?:dbg|srcloc|DIAssignID|heapallocsite)\s+!"
    node = r"!\d+\s*=\s*(?:distinct\s*)?"
    pieces = [
        rf"{attachment}(?:\d+|\{{[\w\s,]*\}})",
        rf"(?:{node}!(?:Generic)?DI|#dbg_|{attachment}DI)\w+{parentheses}",
        node + _MODULE_FLAG,
        r"!llvm\.dbg\.\w+\s*=\s*!\{[!\d\s,]*\}",
    ]
    has_intrinsics = "@llvm.dbg." in text
    if has_intrinsics:
        pieces.append(_INTRINSIC + parentheses + _INTRINSIC_TAIL)
    return Lifter(f"(?:{'|'.join(pieces)})", stops='"!#,' + "cdt" * has_intrinsics, opaque=STRING)

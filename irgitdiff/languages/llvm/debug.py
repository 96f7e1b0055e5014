"""Cuts out debug info. Locations are noise, and the rest gives asides that depend on no number and no line."""

from __future__ import annotations

import re
from collections import ChainMap, Counter
from collections.abc import Collection, Container, Iterable, Iterator, Mapping
from functools import cached_property

from irgitdiff.ir.document import Aside
from irgitdiff.ir.text import Text
from irgitdiff.languages.llvm.debug_table import PLACE, DebugTable
from irgitdiff.languages.llvm.syntax import NAME, STRING, bracketed
from irgitdiff.languages.reading.lifters import Lifter, UnquotedLifter
from irgitdiff.support.bulk import holds
from irgitdiff.support.patterns import repeated

REASON = "debug-info-changed"

_SIGNS = ("dbg", "!DI", "!srcloc", "Dwarf Version", "Debug Info Version", "CodeView")
_FLAG_NAME = r"Dwarf Version|Debug Info Version|debug-info-assignment-tracking|CodeView(?:GHash)?|DWARF64"
_MODULE_FLAG = rf'!\{{\s*i32\s+\d+\s*,\s*!"(?:{_FLAG_NAME})"\s*,\s*i\d+\s+\w+\s*\}}'
_INTRINSIC_STARTS = (r"d(?<![\w$.%@-]d)eclare", r"t(?<![\w$.%@-]t)ail\s+call", r"c(?<![\w$.%@-]c)all")
_INTRINSIC = r"\s+(?:addrspace\(\d+\)\s+)?void\s+@llvm\.dbg\.(?:declare|value|addr|assign|label)"
_CALL_ATTRIBUTE = r"\s+(?:#\d+|nounwind|readnone|speculatable|willreturn)\b"
_INTRINSIC_TAIL = repeated(_CALL_ATTRIBUTE, r"\s*,\s*![\w.]+\s+!\d+")  # ` #2, !dbg !7`
_PLACE_FIELD = r",(?:line|column|scopeLine|file):!?[0-9]*+"
_PLACE_IN_NAME = r' at [^"()]*:\d+:\d+\)'  # `(lambda at a.cpp:3:14)`
_NODE = re.compile("![0-9]+")
_NO_SPACE = str.maketrans("", "", " \t\r\n")


class Item(Aside):
    """A piece of debug info. There are many and few are shown, so its place is found on demand."""

    __slots__ = ("_debug", "_piece", "subject")

    def __init__(self, key: str, debug: DebugInfo, piece: int | str, reason: str, subject: str) -> None:
        self.reason, self.key, self.subject, self._debug, self._piece = reason, key, subject, debug, piece

    @property
    def start(self) -> int:  # type: ignore[override]
        return self._debug.span(self._piece)[0]

    @property
    def end(self) -> int:  # type: ignore[override]
        return self._debug.span(self._piece)[1]


class _OutlinedNode(Item):
    __slots__ = ()
    noise = r"![0-9]+|\b(?:line|column|scopeLine): [0-9]+"


class _OutlinedRecord(Item):
    """Its variable is no noise, as the key has that one's outline."""

    __slots__ = ()
    noise = rf"%{NAME}|![0-9]+\)$"


class DebugInfo:
    """What `code` has, and what a table took before."""

    def __init__(self, code: Text, table: DebugTable) -> None:
        self.remainder, self.table = code, table
        self.pieces: list[str] = []
        self.locations: list[str] = []
        self._nodes: dict[str, str] = {}
        self.nodes: Mapping[str, str] = self._nodes
        """What each numbered node says."""
        self.described: dict[str, str] = {}
        """Those that say more than a place."""
        self._indices: dict[str, int] = {}
        self.records: list[int] = []
        """The indices of debug records, of the intrinsics that came before those, and of `!llvm.dbg.cu`."""
        self.attachments: list[int] = []
        if table or any(holds(code.text, sign) for sign in _SIGNS):
            self._cut, self.pieces = _lifter(code.text).lift(code, " ")
            self.remainder = self._cut
            self._sort_pieces()
        if table:
            self.nodes = ChainMap(self._nodes, table)  # type: ignore[arg-type]  # nothing is written to it
            self.locations += table.places
            self.described |= table.described

    def has_any_number_of(self, names: Collection[str]) -> bool:
        """Whether a node has one of them, unless that is a place in the table."""
        return not (self._nodes.keys().isdisjoint(names) and self.described.keys().isdisjoint(names))

    def _sort_pieces(self) -> None:
        for index, piece in enumerate(self.pieces):
            if piece[0] == "!" and piece[1].isdigit():
                name, _, text = piece.partition("=")
                name, text = name.rstrip(), text.lstrip().removeprefix("distinct").lstrip()
                self._nodes[name], self._indices[name] = text, index
                if re.match(PLACE, text):
                    self.locations.append(text)
                else:
                    self.described[name] = text
            elif piece[0] not in ",!" or piece.startswith("!llvm."):
                self.records.append(index)
            else:
                self.attachments.append(index)

    def item(self, key: str, piece: int | str, reason: str = REASON) -> Item:
        """A piece is given by its index, and a node by its name."""
        return Item(key, self, piece, reason, "")

    def span(self, piece: int | str) -> tuple[int, int]:
        if isinstance(piece, str) and piece in self.table.described:
            return self.table.span(piece)
        return self._cut.piece_span(self._indices[piece] if isinstance(piece, str) else piece)

    @cached_property
    def node_outlines(self) -> list[str]:
        """For each of `described`."""
        return outlines(self.described.values())

    @cached_property
    def record_outlines(self) -> list[str]:
        joined = "\0".join(map(self.pieces.__getitem__, self.records))
        return outlines(re.sub(rf"%{NAME}|@(?!llvm\.){NAME}", "%", joined).split("\0")) if joined else []


def outline_asides(before: DebugInfo, after: DebugInfo) -> tuple[list[Aside], list[Aside]]:
    """The nodes that say what none of the other side does, and the records. No edit of the code disturbs their keys."""
    sides = before, after
    asides: tuple[list[Aside], list[Aside]] = [], []
    nodes = [dict(zip(side.node_outlines, side.described, strict=True)) for side in sides]
    for found, side, own, others in zip(asides, sides, nodes, reversed(nodes), strict=True):
        found += [
            _OutlinedNode(key, side, own[key], REASON, _subject(key)) for key in sorted(own.keys() - others.keys())
        ]
    if Counter(before.record_outlines) != Counter(after.record_outlines):
        shared = nodes[0].keys() & nodes[1].keys()
        for found, side in zip(asides, sides, strict=True):
            found += _record_asides(side, shared)
    return asides


def _record_asides(debug: DebugInfo, shared: Container[str]) -> Iterator[Aside]:
    """Most records have one outline. Their variables tell which of them is new."""
    variables = dict(zip(debug.described, debug.node_outlines, strict=True))
    for index, outline in zip(debug.records, debug.record_outlines, strict=True):
        name = _NODE.search(debug.pieces[index])
        variable = variables.get(name[0] if name else "", "")
        key = outline + variable * (variable in shared)
        yield _OutlinedRecord(key, debug, index, REASON, "record " + _subject(variable))


def _subject(outline: str) -> str:
    """A node's kind and name."""
    kind, _, fields = outline.partition("(")
    return kind + fields.partition(',name:"')[2].partition('"')[0]


def outlines(texts: Iterable[str]) -> list[str]:
    """Each text without its layout, its places and the numbers of the nodes that it names."""
    joined = "\0".join(texts)
    parts = joined.split('"')
    if " at " in (strings := '"'.join(parts[1::2])):
        parts[1::2] = re.sub(_PLACE_IN_NAME, ")", strings).split('"')
    code = '"'.join(parts[::2]).translate(_NO_SPACE).replace("(", "(,")
    code = re.sub(r"![0-9]++", "!", re.sub(_PLACE_FIELD, "", re.sub(r"#\d+", "", code) if "#" in code else code))
    parts[::2] = code.split('"')
    return '"'.join(parts).split("\0") if joined else []


def _lifter(text: str) -> Lifter:
    parentheses = r"\s*" + bracketed("(", ")")
    attachment = rf"(?:dbg|srcloc|DIAssignID|heapallocsite)\s+!(?:\d+|\{{[\w\s,]*\}}|DI\w+{parentheses})"
    node = rf"\d++\s*=\s*(?:distinct\s*)?(?:!(?:Generic)?DI\w+{parentheses}|{_MODULE_FLAG})"
    units = r"llvm\.dbg\.\w+\s*=\s*!\{[!\d\s,]*\}"
    pieces = [rf",\s*+!{attachment}", f"!(?:{node}|{attachment}|{units})", rf"#dbg_\w+{parentheses}"]
    has_intrinsics = holds(text, "@llvm.dbg.")
    if has_intrinsics:
        pieces += [start + _INTRINSIC + parentheses + _INTRINSIC_TAIL for start in _INTRINSIC_STARTS]
    return UnquotedLifter("|".join(pieces), stops="!#," + "cdt" * has_intrinsics, string=STRING)

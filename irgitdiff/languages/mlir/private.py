"""MLIR's private symbols that have a body or data, and the places that name them."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence

from irgitdiff.ir.document import DEFINES, SKIPPED, TEXT, USE, Document, Shape
from irgitdiff.ir.node import HOLE
from irgitdiff.languages.mlir.parts import canonical_symbol
from irgitdiff.languages.mlir.syntax import BLOB, NAME, STRING, SYMBOL_HOLE
from irgitdiff.languages.reading.assembly import named_symbols
from irgitdiff.languages.reading.private import PrivateSymbols

Growth = Sequence[tuple[int, int]]
"""Where each symbol's hole ends in a shape's text, and how much longer the symbol is written."""

_MENTION = (
    rf"(?P<outer>::\s*)?@(?P<name>{STRING}|{NAME})(?P<inner>\s*::)?"
    rf"|sym_name\s*=\s*(?P<own>{STRING})|(?P<string>{STRING})"
)
_WORD = r"[\w$.-]+"
_PRIVATE = r'[^@]*\bprivate\b|.*\bsym_visibility\s*=\s*"private"'
# In the LLVM dialect, only the linkage keeps a symbol out of the object file.
_LOCAL_LINKAGE = r'[^@"]*\b(?:private|internal)\b|.*#llvm\.linkage<\s*"?(?:private|internal)\b'
_INNERMOST_BRACKETS = r"\{[^{}]*\}|<[^<>]*>"
_VALUE = rf"[=(]\s*(?:dense|sparse|uninitialized|true|false|-?\d|{BLOB})"
_GENERIC_VALUE = r"\b(?:initial_value|value)\b"


def names_in(text: str) -> set[str]:
    """All the symbols that a text may name, within its strings too."""
    names = {canonical_symbol(literal) for literal in re.findall(rf"@({STRING}|{NAME})", text)}
    return names | _names_in_strings(re.findall(STRING, text))


def _names_in_strings(strings: Iterable[str]) -> set[str]:
    distinct = set(strings)
    text = " ".join(distinct)
    return {*map(canonical_symbol, distinct), *(f"@{word}" for word in re.findall(_WORD, text)), *named_symbols(text)}


class MlirPrivateSymbols(PrivateSymbols):
    def __init__(self, document: Document, rows: set[int], growth: dict[int, Growth]) -> None:
        """It fills `growth`, by row."""
        super().__init__(document, rows)
        self._growth = growth
        self._spans: dict[Shape, list[tuple[int, int, str]]] = {}
        self._replacements: dict[Shape, tuple[Shape, list[tuple[int, str]], Growth]] = {}
        self._shapes: dict[tuple[str, str], Shape] = {}

    def scan(self, names: set[str]) -> tuple[dict[Shape, list[str]], set[str]]:
        shapes, mention = self.document.distinct_shapes, re.compile(_MENTION)
        aliases = [one.text for one in self.document.definitions.values() if one.noun == "alias"]
        pinned = names_in("\n".join([*aliases, *(shape.text for shape in shapes if shape.kind == TEXT)]))
        strings, others = [], []
        for shape in shapes:
            if shape.kind in (SKIPPED, TEXT):
                continue
            if "@" not in shape.text and "sym_name" not in shape.text:
                others.append(shape.text)
                continue
            for found in mention.finditer(shape.text):
                if found["string"]:
                    strings.append(found[0])
                elif (name := canonical_symbol(found["name"] or found["own"])) in names:
                    if found["outer"] or found["inner"]:
                        pinned.add(name)
                    else:
                        self._spans.setdefault(shape, []).append((*found.span("own" if found["own"] else 0), name))
        pinned |= _names_in_strings([*strings, *re.findall(STRING, "\n".join(others))])
        return {shape: [name for _, _, name in spans] for shape, spans in self._spans.items()}, pinned

    def doubtful_in(self, row: int) -> Iterable[str]:
        """A symbol's own name must be its row's first slot."""
        if row not in self.rows:
            return ()
        shape, own = self.document.shapes[row], self.document.symbols[row].name
        start, _, name = self._spans[shape][0]
        return () if name == own and HOLE not in shape.text[:start] else (own,)

    def with_slots(self, row: int, names: set[str]) -> tuple[Shape, Sequence[tuple[int, str]]]:
        shape = self.document.shapes[row]
        if shape not in self._replacements:
            defines = row in self.rows and self.document.symbols[row].name in names
            self._replacements[shape] = self._replacement(shape, names, DEFINES if defines else USE)
        new_shape, slots, self._growth[row] = self._replacements[shape]
        return new_shape, slots

    def _replacement(self, shape: Shape, names: set[str], role: str) -> tuple[Shape, list[tuple[int, str]], Growth]:
        text, roles, slots, growth, done, holes = "", "", [], [], 0, 0
        for start, end, name in self._spans[shape]:
            if name in names:
                passed = shape.text.count(HOLE, done, start)
                text += shape.text[done:start] + SYMBOL_HOLE
                roles += shape.roles[holes : holes + passed] + role
                done, holes, role = end, holes + passed, USE
                slots.append((holes, name))
                growth.append((len(text), end - start - len(SYMBOL_HOLE)))
        text, roles = text + shape.text[done:], roles + shape.roles[holes:]
        new_shape = Shape(text, shape.name, roles, kind=shape.kind, opens=shape.opens, closes=shape.closes)
        return self._shapes.setdefault((text, roles), new_shape), slots, growth


def is_private_definition(document: Document, row: int) -> bool:
    symbol, shape = document.symbols[row], document.shapes[row]
    if symbol.noun not in ("function", "global") or not symbol.movable or symbol.keeps_place:
        return False
    if symbol.name not in names_in(shape.text):  # the oldest generic form has it after the body
        return False
    if shape.name.startswith("llvm."):
        return bool(re.match(_LOCAL_LINKAGE, shape.text, re.DOTALL))
    if not re.match(_PRIVATE, shape.text, re.DOTALL):
        return False
    return document.end_of(row) - row > 2 if shape.opens else symbol.noun == "global" and _has_data(shape.text)


def _has_data(text: str) -> bool:
    if "extern" in text:
        return False
    if "sym_name" in text:
        return bool(re.search(_GENERIC_VALUE, text))
    found = 1
    while found:
        text, found = re.subn(_INNERMOST_BRACKETS, "", text)
    return bool(re.search(_VALUE, text))

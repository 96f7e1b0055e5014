"""Finds the rows that define functions, globals, types and the like, and says whose names are not their meaning."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Collection

from irgitdiff.ir.document import DEFINES, NAME_COUNTS, SKIPPED, STEM_COUNTS, Document, Shape, Symbol
from irgitdiff.languages.llvm.shapes import NAMED_METADATA
from irgitdiff.languages.llvm.syntax import (
    FUNCTIONS,
    GLOBALS,
    NAME,
    STRING,
    canonical_name,
    canonical_string,
    references,
)
from irgitdiff.support.bulk import holds

TYPE = "type"

_NOUNS = dict.fromkeys(FUNCTIONS, "function") | dict.fromkeys(GLOBALS, "global") | {TYPE: TYPE}
_OTHER_NOUNS = (NAMED_METADATA, "comdat", "target")
_OTHER_HEAD = rf"(?:target\s+(\w+)|([$!](?!\d){NAME}))\s*="
_LINKAGE = re.compile(r"(?:define|@\0\s*=)\s*(private|internal)\b")
_EXTERNAL = r"@\0\s*=\s*extern(?:al|_weak)\b"
_SECTION = rf'\bsection\s*({STRING})|"\w+-section"\s*=\s*({STRING})|{STRING}'
_NO_PART_OF_A_SECTION = r'(?<=,) *([^,"]*?) *(?:,[^"]*)?(?=")'  # Mach-O's `"__DATA, __foo,regular"`
_OWN_COMDAT = r"\bcomdat\b(?!\s*\()"  # it is named after the symbol


def find_symbols(document: Document, unit_names: dict[int, str], pinned: Collection[str]) -> dict[int, Symbol]:
    """`pinned` names are used where they compare as text, so they cannot be renamed."""
    symbols, other_head = {}, re.compile(_OTHER_HEAD)
    for row in document.top_level_rows():
        shape = document.shapes[row]
        if row in unit_names:
            symbols[row] = Symbol(canonical_name(unit_names[row]), "function")
        elif shape.name in _NOUNS and DEFINES in shape.roles:
            name = document.names[document.first_slots[row] + shape.roles.index(DEFINES)]
            symbols[row] = Symbol(name, _NOUNS[shape.name], renaming=_renaming(shape, name))
        elif shape.name in _OTHER_NOUNS and (head := other_head.match(shape.text)):
            symbols[row] = Symbol(head[1] or canonical_name(head[2]), shape.name)
    for row, symbol in symbols.items() if holds(document.source.text, "section") else ():
        if symbol.noun in ("function", "global") and symbol.name[:6] != "@llvm.":
            symbol.sequence = _section(document, document.shapes[row])
    times = Counter(symbol.name for symbol in symbols.values())
    for symbol in symbols.values():
        if symbol.noun == "comdat" and (namesake := f"@{symbol.name[1:]}") in times:
            symbol.owner = namesake
        symbol.keeps_place = times[symbol.name] > 1  # the last `target` counts, and named metadata adds up
        if symbol.keeps_place or symbol.name in pinned:  # a log defines one name many times
            symbol.renaming = NAME_COUNTS
    return symbols


def _section(document: Document, shape: Shape) -> str:
    """Code may walk through a named section, as it does through a table of initializers."""
    header = shape.text[: shape.text.index("\n")] if shape.kind == SKIPPED else shape.text
    if shape.name == "declare":
        return ""
    if "#" in header and shape.name != "define":
        groups = [document.definitions[name].text for name in references(header) if name in document.definitions]
        header = " ".join([header, *groups])
    if "section" not in header or re.match(_EXTERNAL, header):
        return ""
    names = (written or by_pragma for written, by_pragma in re.findall(_SECTION, header))
    return " ".join(re.sub(_NO_PART_OF_A_SECTION, r"\1", canonical_string(name)) for name in names if name)


def symbols_in_assembly(text: str) -> set[str]:
    if not holds(text, "asm"):
        return set()
    from irgitdiff.languages.reading.assembly import named_symbols

    return named_symbols(" ".join(re.findall(rf"asm\s[a-z\s]{{0,60}}+({STRING})", text)))


def _renaming(shape: Shape, name: str) -> str | None:
    if shape.roles[0] != DEFINES or name.startswith("@llvm."):
        return NAME_COUNTS
    if name[1:].isdigit():
        return None
    if shape.name == TYPE:
        return "name-changed"
    linkage = _LINKAGE.match(shape.text)
    if not linkage or ("comdat" in shape.text and re.search(_OWN_COMDAT, shape.text)):
        return NAME_COUNTS
    return "name-changed" if linkage[1] == "private" else STEM_COUNTS

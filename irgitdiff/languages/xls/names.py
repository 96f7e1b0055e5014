"""Finds the rows that define symbols, and the nodes whose names count."""

from __future__ import annotations

import re

from irgitdiff.ir.document import DEFINES, PARAMETER, Document, Shape, Symbol
from irgitdiff.languages.xls.syntax import (
    FUNCTION_KEYWORD,
    INTERFACE_KEYWORDS,
    NAME,
    NOUNS,
    STRING,
    SYMBOL_KEYWORDS,
)

_KNOWN_KEYWORDS = frozenset([*SYMBOL_KEYWORDS, *INTERFACE_KEYWORDS, "port_name"])
_KNOWN_STATEMENTS = frozenset([*NOUNS, "package", "ret", "next", "stage", "controlled_stage", "}"])


def find_symbols(document: Document) -> dict[int, Symbol]:
    found = {shape: symbol for shape in document.distinct_shapes if (symbol := _symbol(shape))}
    return {
        row: Symbol(*found[document.shapes[row]], movable=document.parents[row] < 0)
        for row in document.rows_with(found)
    }


def _symbol(shape: Shape) -> tuple[str, str] | None:
    """Its name and its noun."""
    noun = "function" if re.fullmatch(FUNCTION_KEYWORD, shape.name) else NOUNS.get(shape.name)
    if noun is None or DEFINES in shape.roles:
        return None
    declared = re.search(rf"\b{shape.name}\s++({NAME})\s*+[<(]", _bare(shape))
    return (declared[1], noun) if declared else None


def _bare(shape: Shape) -> str:
    return re.sub(STRING, "", shape.text) if '"' in shape.text else shape.text


def find_fixed_names(document: Document) -> dict[int, str]:
    slots = [slot for row in _interface_functions(document) for slot in document.defined_by(row)]
    if mentioned := {word for shape in document.distinct_shapes for word in _words_not_understood(shape)}:
        slots += [
            slot for slot, name in enumerate(document.names) if name in mentioned and document.targets[slot] == slot
        ]
    return dict.fromkeys(slots, "attribute-changed")


def _interface_functions(document: Document) -> list[int]:
    """Their parameters become ports. That is any function but a plain one which the package itself calls."""
    texts = "".join(map(_bare, document.distinct_shapes))
    called = set(re.findall(rf"(?:to_apply|body)\s*+=\s*+({NAME})", texts))
    return [
        row
        for row, symbol in document.symbols.items()
        if PARAMETER in document.shapes[row].roles
        and not (symbol.name in called and document.shapes[row].text.split(maxsplit=1)[0] == "fn")
    ]


def _words_not_understood(shape: Shape) -> list[str]:
    """In syntax that is newer than this reader, any word may be a node's name, which must then not change unseen."""
    text = _bare(shape)
    if DEFINES in shape.roles:
        pairs = re.findall(rf"(?<![\w.])(\w++)\s*+=\s*+({NAME})(?!\s*+\()", text)
        after_arguments = re.findall(NAME, text.rpartition(")")[2])
        return [value for keyword, value in pairs if keyword not in _KNOWN_KEYWORDS] + after_arguments
    if shape.name in _KNOWN_STATEMENTS or _symbol(shape) or text.lstrip().startswith("#"):
        return re.findall(NAME, text.rpartition(")")[2]) if shape.name != "package" and not shape.opens else []
    return re.findall(NAME, text)

"""Finds the rows that define symbols, and the nodes whose names count."""

from __future__ import annotations

import re

from irgitdiff.errors import UnreadableError
from irgitdiff.ir.document import DEFINES, PARAMETER, SKIPPED, Document, Shape, Symbol
from irgitdiff.languages.xls.syntax import (
    DEFINITION,
    FUNCTION_KEYWORD,
    INTERFACE_KEYWORDS,
    NAME,
    NOUNS,
    STRING,
    SYMBOL_KEYWORDS,
)

_OTHER_NAMESPACES = "|".join([*SYMBOL_KEYWORDS, *INTERFACE_KEYWORDS, "port_name"])
_OPCODE = rf"=\s*+{NAME}\s*+\("  # = add(
_KEYWORD = rf"(?:{_OTHER_NAMESPACES})\s*+=\s*+{NAME}|{NAME}\s*+(?==)"  # with its value if that is no node: to_apply=f
_UNDERSTOOD = rf"\A\s*+{DEFINITION}|bits\s*+\[|{_OPCODE}|{_KEYWORD}|\A\s*+(?:package\s++)?{NAME}"
_UNDERSTOOD_IN_DECLARATION = rf"\A[^=]*+|(?:{NAME}\s*+)?=\s*+(?:{NAME})?|bits\s*+\["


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


def find_fixed_names(document: Document, mentioned: set[str]) -> dict[int, str]:
    slots = [slot for row in _interface_functions(document) for slot in document.defined_by(row)]
    if mentioned:
        if any("." in word for word in mentioned) and any(one.kind == SKIPPED for one in document.distinct_shapes):
            raise UnreadableError("a numbered name may count, in a function that was skipped whatever its numbers are")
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


def words_not_understood(shape: Shape) -> list[str]:
    """In syntax that is newer than this reader, any word may be a node's name, which must then not change unseen."""
    if shape.kind == SKIPPED or (shape.opens and _symbol(shape)) or shape.text.lstrip().startswith("#"):
        return []
    understood = _UNDERSTOOD_IN_DECLARATION if _symbol(shape) else _UNDERSTOOD
    return [word for word in re.findall(rf"{understood}|([\w.]++)", _bare(shape)) if word[:1].isidentifier()]

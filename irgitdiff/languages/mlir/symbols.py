"""Finds the rows that define symbols, and the values whose names are part of an interface."""

from __future__ import annotations

import re

from irgitdiff.ir.document import DEFINES, SKIPPED, Document, Shape, Symbol
from irgitdiff.languages.mlir.parts import canonical_symbol
from irgitdiff.languages.mlir.rows import is_function
from irgitdiff.languages.mlir.syntax import NAME, STRING

PART_OF_FILE = "part of the file"

_DEFINED_NAME = rf"\s*\S+?(?:\s+(?:\w+|{STRING}))*?\s*@({STRING}|{NAME})"
_GENERIC_NAME = rf"\bsym_name\s*=\s*({STRING})"
_HARDWARE_MODULE = r"(?:hw|firrtl|moore|calyx|systemc|llhd|msft)\.\w*(?:module|component|primitive|entity)"
_NAMED_HARDWARE_VALUE = r"(?:hw|sv|seq|firrtl|moore)\.(?:wire|\w*reg(?:reset)?|logic|node|variable|net)$"
_CONTAINERS = ("module", "circuit", "executable", "variant", "source", "dialect", "library", "design", PART_OF_FILE)
_GLOBALS = r"global|GlobalVariable|\.mesh$|\.rodata$"


def find_symbols(document: Document) -> dict[int, Symbol]:
    names = {shape: _symbol_name(shape) for shape in document.distinct_shapes}
    symbols: dict[int, Symbol] = {}
    containers = {-1}
    for row in document.rows_with({shape for shape, name in names.items() if name is not None}):
        shape = document.shapes[row]
        name = names[shape] or _trailing_name(document, row)
        is_container = shape.name.endswith(_CONTAINERS) and not re.match(_HARDWARE_MODULE, shape.name)
        movable = document.parents[row] in containers
        if is_container and movable:
            containers.add(row)
        if is_container:
            noun = shape.name if shape.name == PART_OF_FILE else "module"
            symbols[row] = Symbol(name, noun, movable=movable)
        elif name and (movable or is_function(shape.name)):
            noun = "function" if shape.opens or is_function(shape.name) else "global"
            symbols[row] = Symbol(name, noun, movable=movable)
    return symbols


def _symbol_name(shape: Shape) -> str | None:
    """None for a row that is no symbol, and "" if its own text has no name."""
    if shape.closes or DEFINES in shape.roles:
        return None
    if "sym_name" in shape.text and (generic := re.search(_GENERIC_NAME, shape.text)):
        return canonical_symbol(generic[1])
    # `func.call @f()` looks the same as a definition, and its order counts, so only some kinds of op are taken.
    is_function_like = is_function(shape.name) and "launch" not in shape.name
    is_global = re.search(_GLOBALS, shape.name) and not shape.roles
    if not (shape.opens or shape.kind == SKIPPED or is_function_like or is_global):
        return None
    if "@" in shape.text and (custom := re.match(_DEFINED_NAME, shape.text)):
        return canonical_symbol(custom[1])
    return "" if shape.opens and (is_function_like or shape.name.endswith(_CONTAINERS)) else None


def _trailing_name(document: Document, row: int) -> str:
    """Before there were properties, the generic form had the name after the body."""
    generic = re.search(_GENERIC_NAME, document.shapes[document.end_of(row) - 1].text)
    return canonical_symbol(generic[1]) if generic else ""


def find_fixed_names(document: Document) -> dict[int, str]:
    """CIRCT takes the names of ports, wires and registers from the names of their values."""
    pattern = f"{_HARDWARE_MODULE}|{_NAMED_HARDWARE_VALUE}"
    shapes = {
        shape
        for shape in document.distinct_shapes
        if shape.name.startswith(("hw.", "sv.", "seq.", "firrtl.", "moore.", "calyx.", "systemc.", "llhd.", "msft."))
        and re.match(pattern, shape.name)
        and f'"{shape.name}"' not in shape.text
    }
    return {
        slot: "attribute-changed"
        for row in document.rows_with(shapes)
        for slot in document.defined_by(row)
        if not document.names[slot][1:].isdigit()
    }

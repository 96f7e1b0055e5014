"""Finds the rows that define symbols, and the values whose names are part of an interface."""

from __future__ import annotations

import re

from irgitdiff.ir.document import DEFINES, SKIPPED, Document, Shape, Symbol
from irgitdiff.languages.mlir.parts import canonical_symbol
from irgitdiff.languages.mlir.rows import is_function
from irgitdiff.languages.mlir.syntax import NAME, STRING

PART_OF_FILE = "part of the file"

_DEFINED_NAME = rf"\s*[\w$.]++(?:\s+(?:\w++|{STRING})|(?!))*+\s*@({STRING}|{NAME})"
_GENERIC_NAME = rf"\bsym_name\s*=\s*({STRING})"
_HARDWARE_MODULE = r"(?:hw|firrtl|moore|calyx|systemc|llhd|msft)\.\w*(?:module|component|primitive|entity)"
_NAMED_HARDWARE_VALUE = r"(?:hw|sv|seq|firrtl|moore)\.(?:wire|\w*reg(?:reset)?|logic|node|variable|net)$"
_CONTAINERS = ("module", "circuit", "executable", "variant", "source", "dialect", "library", "design", PART_OF_FILE)
_GLOBALS = r"\.(?:global(?:\.[if]\d+|\.ref)?|GlobalVariable|mesh|rodata)$"
_BARE_MODULES = ("module{}", "builtin.module{}", '"builtin.module"()({}):()->()')
_ONLY_NAMES_A_SYMBOL = r"call|launch|ifdef|critical"


def find_symbols(document: Document) -> dict[int, Symbol]:
    names = {shape: _symbol_name(shape) for shape in document.distinct_shapes}
    symbols: dict[int, Symbol] = {}
    containers = {-1}
    for row in document.rows_with({shape for shape, name in names.items() if name is not None}):
        shape = document.shapes[row]
        last = document.shapes[document.end_of(row) - 1]
        # Before there were properties, the generic form had the name after the body.
        name = names[shape] or _generic_name(last.text)
        is_container = _is_container(shape.name) and not re.match(_HARDWARE_MODULE, shape.name)
        movable = document.parents[row] in containers
        if is_container and movable:
            containers.add(row)
        if is_container:
            noun = shape.name if shape.name == PART_OF_FILE else "module"
            symbols[row] = Symbol(name, noun, movable=movable)
            symbols[row].may_be_implicit = noun == PART_OF_FILE or is_bare_module(shape, last)
        elif name and (movable or is_function(shape.name)):
            noun = "function" if shape.opens or is_function(shape.name) else "global"
            symbols[row] = Symbol(name, noun, movable=movable)
    return symbols


def is_bare_module(opener: Shape, closer: Shape) -> bool:
    return "".join((opener.text + closer.text).split()) in _BARE_MODULES


def _is_container(op_name: str) -> bool:
    return op_name.rpartition(".")[2] in _CONTAINERS


def _generic_name(text: str) -> str:
    """From the op's own dictionary, and not from one within it."""
    for entry in re.finditer(_GENERIC_NAME, text) if "sym_name" in text else ():
        earlier = re.sub(STRING, "", text[: entry.start()]).lstrip().removeprefix("}")
        if earlier.count("{") - earlier.count("}") == 1:
            return canonical_symbol(entry[1])
    return ""


def _symbol_name(shape: Shape) -> str | None:
    """None for a row that is no symbol, and "" if its own text has no name."""
    if shape.closes or DEFINES in shape.roles:
        return None
    if shape.kind != SKIPPED and (generic := _generic_name(shape.text)):
        return generic
    # `func.call @f()` looks the same as a definition, and its order counts, so only some kinds of op are taken.
    is_function_like = is_function(shape.name)
    is_global = re.search(_GLOBALS, shape.name) and not shape.roles
    has_a_body = shape.opens and not re.search(_ONLY_NAMES_A_SYMBOL, shape.name)
    if not (has_a_body or shape.kind == SKIPPED or is_function_like or is_global):
        return None
    if "@" in shape.text and (custom := re.match(_DEFINED_NAME, shape.text)):
        return canonical_symbol(custom[1])
    return "" if shape.opens and (is_function_like or _is_container(shape.name)) else None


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

"""Finds the rows that define symbols, and which of them have an order that counts."""

from __future__ import annotations

import re

from irgitdiff.ir.document import DEFINES, SKIPPED, Document, Shape, Symbol
from irgitdiff.languages.mlir.hardware import is_hardware_module
from irgitdiff.languages.mlir.parts import canonical_string, canonical_symbol
from irgitdiff.languages.mlir.rows import is_function
from irgitdiff.languages.mlir.syntax import NAME, STRING, split_part
from irgitdiff.support.patterns import repeated

PART_OF_FILE = "part of the file"
"""What a path calls a case of a split file."""
CASE = "`// -----` case"
"""What a sentence does."""

_MODIFIERS = repeated(rf"\s+(?:\w++|{STRING})")
_DEFINED_NAME = re.compile(rf"\s*[\w$.]++{_MODIFIERS}\s*@({STRING}|{NAME})")  # func.func private @f
_GENERIC_NAME = rf"\bsym_name\s*=\s*({STRING})"
_CONTAINERS = ("module", "circuit", "executable", "variant", "source", "dialect", "library", "design")
_GLOBALS = r"\.(?:global(?:\.[if]\d+|\.ref)?|GlobalVariable|mesh|rodata)$"
_BARE_MODULES = ("module{}", "builtin.module{}", '"builtin.module"()({}):()->()')
_ONLY_NAMES_A_SYMBOL = r"call|launch|ifdef|critical"
_OTHER_DEFINITIONS = (
    r"\.(?:func(?:_v\d+|\.\w+)?|define|class(?:\.extern)?|coroutine|machine|test|sequence|target|export|"
    r"operation|type|attribute|comdat|private|declare_reduction|recipe|subgraph|graph|formal|simulation)$"
)
"""Any other op that has a name and a body may be one that runs, in its turn."""
_TRIED_IN_ORDER = ("pdl.pattern", "hal.executable.variant")
_SECTION = rf'\bsection"?\s*[=(]\s*({STRING}|#{NAME})'


def find_symbols(document: Document) -> dict[int, Symbol]:
    names = {shape: _symbol_name(shape) for shape in document.distinct_shapes}
    symbols: dict[int, Symbol] = {}
    containers = {-1}
    for row in document.rows_with({shape for shape, name in names.items() if name is not None}):
        shape = document.shapes[row]
        last = document.shapes[document.end_of(row) - 1]
        # Before there were properties, the generic form had the name after the body.
        name = names[shape] or _generic_name(last.text)
        is_container = _is_container(shape.name) and not is_hardware_module(shape.name)
        movable = document.parents[row] in containers
        if is_container and movable:
            containers.add(row)
        if is_container:
            noun = CASE if shape.name == PART_OF_FILE else "module"
            symbols[row] = Symbol(name, noun, movable=movable)
            symbols[row].may_be_implicit = is_bare_module(shape, last)
        elif name and (movable or is_function(shape.name)):
            has_body = shape.opens and not shape.name.endswith(".global")  # that region gives its value
            noun = "function" if has_body or is_function(shape.name) else "global"
            symbols[row] = Symbol(name, noun, movable=movable)
    for row, symbol in symbols.items():
        # A section is laid out in the file's order. So are the versions of one symbol in a log.
        symbol.sequence = _section(document, row) or symbol.name
    for row in _rows_in_an_order_that_counts(document, symbols):
        symbols[row].keeps_place = symbols[row].noun != CASE
    return symbols


def _rows_in_an_order_that_counts(document: Document, symbols: dict[int, Symbol]) -> set[int]:
    shapes, parents = document.shapes, document.parents
    # C needs a declaration before its use, and every symbol of the module is printed as C, `func.func` too.
    uses_emitc = re.compile(r"emitc\.").search  # twice as quick as `in`
    in_c = {shape for shape in document.distinct_shapes if shape.name.startswith("systemc.") or uses_emitc(shape.text)}
    scopes = {parents[outer] for row in document.rows_with(in_c) for outer in document.ancestors(row)}
    if any(symbol.noun == CASE for symbol in symbols.values()):
        scopes.discard(-1)
    return {row for row in symbols if parents[row] in scopes or _is_tried_or_run(shapes[row])}


def _is_tried_or_run(shape: Shape) -> bool:
    name = shape.name
    if name in _TRIED_IN_ORDER or not shape.opens:
        return name in _TRIED_IN_ORDER
    if name == "cir.global":  # its regions are a C++ constructor and destructor
        return True
    if is_function(name) or _is_container(name) or is_hardware_module(name) or "sym_name" in shape.text:
        return False
    return not re.search(f"{_GLOBALS}|{_OTHER_DEFINITIONS}", name)


def _section(document: Document, row: int) -> str:
    """The explicit section of a global or a function, or nothing."""
    for shape in (document.shapes[row], document.shapes[document.end_of(row) - 1]):
        text = shape.text[: shape.text.index("\n")] if shape.kind == SKIPPED else shape.text
        if "section" in text and (found := re.search(_SECTION, text)):
            alias = document.definitions.get(found[1] + split_part(text)[1])
            return alias.parts.key if alias and alias.parts else canonical_string(found[1])
    return ""


def is_function_like(shape: Shape) -> bool:
    """Whether it defines a symbol that may have arguments, and whose body can see no value outside it."""
    if not shape.opens:
        return is_function(shape.name) and DEFINES not in shape.roles
    name = _symbol_name(shape)
    return name is not None and (is_hardware_module(shape.name) or not _is_container(shape.name))


def is_bare_module(opener: Shape, closer: Shape) -> bool:
    return "".join((opener.text + closer.text).split()) in _BARE_MODULES


def _is_container(op_name: str) -> bool:
    return op_name == PART_OF_FILE or op_name.rpartition(".")[2] in _CONTAINERS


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
    has_signature = is_function(shape.name)
    is_function_or_global = (
        has_signature or shape.kind == SKIPPED or (not shape.roles and re.search(_GLOBALS, shape.name))
    )
    if not (is_function_or_global or (shape.opens and not re.search(_ONLY_NAMES_A_SYMBOL, shape.name))):
        return None
    if custom := _DEFINED_NAME.match(shape.text):
        return canonical_symbol(custom[1])
    return "" if shape.opens and (has_signature or _is_container(shape.name)) else None

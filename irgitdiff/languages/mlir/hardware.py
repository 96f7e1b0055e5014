"""CIRCT takes the names of ports, wires, registers and the like from the names of their values."""

from __future__ import annotations

import re

from irgitdiff.ir.document import DEFINES, Document, Shape

_DIALECTS = "arc calyx chirrtl esi firrtl fsm handshake hw ibis kanagawa llhd moore msft om pipeline rtl seq sim sv"
_CIRCT = frozenset(f"{_DIALECTS} systemc verif".split())

_STORAGE = r"\w*reg(?:reset|ister)?(?:\.\w+)?|\w*mem(?:ory)?|fifo|latch|var|\w*variable"
_SIGNAL = r"wire|logic|node|net|sig|signal|output|(?:memory|debug)port|symbolic_value"
_PARAMETER = r"\w*param(?:eter)?|named_constant"
_INSTANCE = r"interface\.instance|instance\.decl|domain\.create"  # the others spell out their names
_OTHERS = r"firrtl\.object|systemc\.func|sv\.(?:generate\.)?for"
_DECLARATION = rf"\w+\.(?:cpp\.)?(?:{_STORAGE}|{_SIGNAL}|{_PARAMETER}|{_INSTANCE})|{_OTHERS}"
_EXPLICIT_NAME = r'\bname\s*"|[{,]\s*name\s*=\s*"'
_WITHOUT_PORTS = r"arc\.|.*coroutine"
"""Their arguments have no names, as a function's have none."""


def is_hardware_module(op_name: str) -> bool:
    return _is_of_circt(op_name) and bool(re.search(r"\.\w*(?:module|component|primitive|entity)", op_name))


def has_hardware(document: Document) -> bool:
    return any(_is_of_circt(shape.name) for shape in document.distinct_shapes)


def find_fixed_names(document: Document) -> dict[int, str]:
    names = set(filter(_is_of_circt, {shape.name for shape in document.distinct_shapes}))
    shapes = {shape for shape in document.distinct_shapes if shape.name in names and _takes_names(shape)}
    return {
        slot: "attribute-changed"
        for row in document.rows_with(shapes)
        for slot in document.defined_by(row)
        if not document.names[slot].lstrip("%")[0].isdigit()
    }


def _is_of_circt(op_name: str) -> bool:
    return op_name.partition(".")[0] in _CIRCT


def _takes_names(shape: Shape) -> bool:
    if not shape.roles or f'"{shape.name}"' in shape.text:  # the generic form has every name as an attribute
        return False
    if re.fullmatch(_DECLARATION, shape.name):
        return shape.opens or not re.search(_EXPLICIT_NAME, _outer_text(shape.text))
    has_signature = DEFINES not in shape.roles and "@" in shape.text
    return has_signature and not re.match(_WITHOUT_PORTS, shape.name)


def _outer_text(text: str) -> str:
    """Up to the first list or inner dictionary, as an annotation may have a `name` of its own."""
    return re.split(r"[\[<]|=\s*\{", text, maxsplit=1)[0]

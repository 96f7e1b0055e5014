"""Gives every spelling of one constant the same key."""

from __future__ import annotations

import re
import struct
from collections.abc import Sequence
from contextlib import suppress

from irgitdiff.ir.constant import Constant
from irgitdiff.ir.node import CONSTANT, Node, shorten
from irgitdiff.languages.llvm.syntax import canonical_string

ZERO = "zeroinitializer"

_FLOAT_TYPES = ("half", "bfloat", "float", "double")
_LONGEST_DECIMAL = 4000
_ZEROS = (ZERO, "0", "0.0", "false", "null")


def scalar(token: str, type_key: str, start: int, end: int) -> Node:
    """A number or a keyword such as `true`. What does not suit its type keeps the key of its spelling."""
    node = Node(CONSTANT, token, start, end)
    if type_key in _FLOAT_TYPES:
        _set_float(node, type_key)
    elif type_key[1:].isdecimal() and type_key[0] == "i" and len(type_key) < len("i100000"):
        node.key = _integer_key(token, int(type_key[1:]))
    elif token == ZERO and type_key == "ptr":
        node.key = "null"
    return node


def _integer_key(token: str, width: int) -> str:
    if token == ZERO:
        value = 0
    elif not 0 < width <= _LONGEST_DECIMAL or len(token) > _LONGEST_DECIMAL:
        return token
    elif token.removeprefix("-").isdecimal():
        value = int(token)
    elif re.fullmatch(r"u0x[0-9A-Fa-f]+", token):
        value = int(token[1:], 16)
    else:
        return token
    if width == 1:
        return "true" if value & 1 else "false"
    half = 1 << width >> 1
    return str((value + half) % (2 * half) - half) if value else "0"


def _set_float(node: Node, type_key: str) -> None:
    """LLVM writes all of these types as a double, in decimal or in hex, and the short ones as their own bits too."""
    token = node.key
    if token == ZERO:
        value = 0.0
    elif re.fullmatch(r"[-+]?\d+\.\d*(?:[eE][-+]?\d+)?", token):
        value = float(token)
    elif bits := re.fullmatch(r"0x([HR]?)([0-9A-Fa-f]{1,16})", token):
        number = int(bits[2], 16)
        if bits[1] and number > 0xFFFF:
            return
        code, data = {"": (">d", number.to_bytes(8)), "H": (">6xe", number.to_bytes(8))}.get(
            bits[1], (">6xf", number.to_bytes(8) + bytes(2))
        )
        value = struct.unpack(code, data)[0]
        if value != value:  # the payload of a NaN counts
            node.key = f"0x{bits[1]}{number:X}"
            return
    else:
        return
    node.key = repr(value)
    node.constant = Constant("f64", (), 8, struct.pack("<d", value))


def number_list(text: str, start: int, end: int) -> Node:
    """A long array of one type, such as `[i32 1, i32 2]`. It is one node, and each distinct element is read once."""
    from irgitdiff.constants.encode import from_literals

    tokens = text[1:-1].replace(",", " ").split()
    type_key, literals = tokens[0], tokens[1::2]
    scalars = {literal: scalar(literal, type_key, 0, 0) for literal in set(literals)}
    key_of = {literal: node.key for literal, node in scalars.items()}
    keys = list(map(key_of.__getitem__, literals))
    node = Node(CONSTANT, _short_key("[", type_key, keys) or shorten(f"[{type_key} {' '.join(keys)}]"), start, end)
    if type_key not in _FLOAT_TYPES:
        node.constant = from_literals(type_key, (len(keys),), keys)
    elif all(one.constant for one in scalars.values()):
        element_type, code = ("f32", "f") if type_key == "float" else ("f64", "d")
        with suppress(OverflowError):
            data = struct.pack(f"<{len(keys)}{code}", *map(float, keys))
            node.constant = Constant(element_type, (len(keys),), struct.calcsize(code), data)
    return node


def bytes_key(literal: str) -> str:
    """`literal` is the string of `c"..."`."""
    string = canonical_string(literal)
    return shorten("c" + string) if string[1:-1].replace("\\00", "") else ZERO


def splat_key(element: Node) -> str | None:
    """For a vector of one element, which is a type and a value."""
    value = element.children[-1].key if element.children else ""
    if value in _ZEROS:
        return ZERO
    if value in ("undef", "poison"):
        return value
    return None if element.holes else shorten(f"splat {element.key}")


def aggregate_key(opener: str, elements: Sequence[Node]) -> str | None:
    """The key of another spelling of a list of constants, if it has one. Its type is compared by itself."""
    if not elements:
        return None
    if any(len(element.children) != 2 for element in elements):
        is_packed_struct = opener == "<" and len(elements) == 1 and elements[0].key == ZERO
        return ZERO if is_packed_struct else None
    types = {element.children[0].key for element in elements}
    key = _short_key(opener, types.pop() if len(types) == 1 else "", [element.children[1].key for element in elements])
    is_splat = opener == "<" and len({element.key for element in elements}) == 1
    return splat_key(elements[0]) if is_splat else key


def _short_key(opener: str, element_type: str, values: list[str]) -> str | None:
    distinct = set(values)
    if distinct.issubset(_ZEROS):
        return ZERO
    if distinct in ({"undef"}, {"poison"}):
        return values[0]
    if (opener, element_type) == ("[", "i8") and all(re.fullmatch(r"-?\d{1,3}", value) for value in distinct):
        escapes = {value: f"\\{int(value) % 256:02X}" for value in distinct}
        return bytes_key('"' + "".join(map(escapes.__getitem__, values)) + '"')
    return None

"""Gives every spelling of one constant the same key."""

from __future__ import annotations

import re
from collections.abc import Sequence
from math import isnan

from irgitdiff.ir.constant import Constant
from irgitdiff.ir.node import CONSTANT, Node, digest, shorten
from irgitdiff.languages.llvm.syntax import FLOAT_TYPES

ZERO = "zeroinitializer"

_LONGEST_DECIMAL = 4000  # digits or bits; by default, Python converts no more than 4,300 digits
_LONGEST_SPELLED_BYTES = 100  # the key of longer data is a digest, which keeps keys small
_ZEROS = (ZERO, "0", "0.0", "false", "null")


def scalar(token: str, type_key: str, start: int, end: int) -> Node:
    """A number or a keyword such as `true`. What does not suit its type keeps the key of its spelling."""
    node = Node(CONSTANT, token, start, end)
    if type_key in FLOAT_TYPES:
        _read_float(node, type_key)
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


def _read_float(node: Node, type_key: str) -> None:
    """A short type's key is its value, so that a constant whose type was widened is the same."""
    from irgitdiff.languages.llvm import floats

    if (bits := floats.bits_of(node.key, type_key)) is None:
        return
    node.key = f"f0x{bits:X} of {type_key}" if bits else "0.0"
    if element_type := floats.ELEMENT_TYPES.get(type_key):
        value, size = floats.value_of(bits, type_key), floats.size_of(type_key)
        node.constant = Constant(element_type, (), size, bits.to_bytes(size, "little"))
        node.key = node.key if isnan(value) else repr(value)


def number_list(text: str, start: int, end: int) -> Node:
    """A long array of one type, such as `[i32 1, i32 2]`, as one node."""
    tokens = text[1:-1].replace(",", " ").split()
    type_key, literals = tokens[0], tokens[1::2]
    constant = (_float_array if type_key in FLOAT_TYPES else _integer_array)(type_key, literals)
    if constant is None:
        keys = [scalar(literal, type_key, 0, 0).key for literal in literals]
        return Node(CONSTANT, _short_key("[", type_key, keys) or shorten(f"[{type_key} {' '.join(keys)}]"), start, end)
    key = _data_key(constant.data * (len(literals) if constant.is_splat else 1))
    node = Node(CONSTANT, key if type_key == "i8" or key == ZERO else f"{type_key} {key}", start, end)
    node.constant = constant
    return node


def _integer_array(type_key: str, literals: list[str]) -> Constant | None:
    from irgitdiff.constants.encode import from_literals

    return from_literals(type_key, (len(literals),), literals)


def _float_array(type_key: str, literals: list[str]) -> Constant | None:
    from irgitdiff.languages.llvm import floats

    if (data := floats.packed(literals, type_key)) is None:
        return None
    return Constant(floats.ELEMENT_TYPES[type_key], (len(literals),), floats.size_of(type_key), data)


def bytes_key(literal: str) -> str:
    """`literal` is the string of `c"..."`. It may be a whole file's data, so Python's own escapes decode it."""
    body = re.sub(r"\\(?![0-9A-Fa-f]{2})", r"\\5C", literal[1:-1].replace("\\\\", "\\5C")).replace("\\", "\\x")
    return _data_key(body.encode("utf-8", "surrogateescape").decode("unicode_escape").encode("latin-1"))


def _data_key(data: bytes) -> str:
    if not data.strip(b"\0"):
        return ZERO
    return f"c{repr(data)[1:]}" if len(data) <= _LONGEST_SPELLED_BYTES else digest(data)


def splat_key(element: Node) -> str | None:
    """For a vector of one element, which is a type and a value."""
    if len(element.children) != 2:
        return None
    uniform = _short_key("<", "", [element.children[1].key])
    return uniform or (None if element.holes else shorten(f"splat {element.key}"))


def aggregate_key(opener: str, elements: Sequence[Node]) -> str | None:
    """The key of another spelling of a list of constants, if it has one. Its type is compared by itself."""
    if not elements:
        return None
    if any(len(element.children) != 2 for element in elements):
        is_packed_struct = opener == "<" and len(elements) == 1 and elements[0].key == ZERO
        return ZERO if is_packed_struct else None
    if opener == "<" and len({element.key for element in elements}) == 1:
        return splat_key(elements[0])
    types = {element.children[0].key for element in elements}
    return _short_key(opener, types.pop() if len(types) == 1 else "", [one.children[1].key for one in elements])


def _short_key(opener: str, element_type: str, values: list[str]) -> str | None:
    distinct = set(values)
    if distinct.issubset(_ZEROS):
        return ZERO
    if distinct in ({"undef"}, {"poison"}):
        return values[0]
    if (opener, element_type) == ("[", "i8") and all(re.fullmatch(r"-?\d{1,3}", value) for value in distinct):
        return _data_key(bytes([int(value) % 256 for value in values]))
    return None

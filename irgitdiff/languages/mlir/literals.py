"""Gives numbers and dense constants keys by their value."""

from __future__ import annotations

import re
from collections.abc import Callable
from math import prod

from irgitdiff.constants.formats import element_size
from irgitdiff.ir.constant import Constant
from irgitdiff.ir.node import DIMENSION, TYPE, Node, digest, resolved, shorten
from irgitdiff.languages.mlir.syntax import STRING
from irgitdiff.support.bulk import holds

_LIST_PUNCTUATION = str.maketrans("[](),", "     ")
_ALL_BUT_PUNCTUATION = bytes(set(range(256)) - set(b"[](),"))
_EMPTY_PLACES = (rb"\[[,\]]", rb"\](?<=,\])", rb",,")  # each starts with a literal, which is found fastest
_PAIRS_AS_LISTS = bytes.maketrans(b"()", b"[]")
_LIST_PIECE = 1 << 20  # characters that are split into literals at one time, which bounds the memory
_ALIGNMENT_DIGITS = 8  # the header of a resource, in hex
_LONGEST_NUMBER = 1000
"""Python refuses to convert between an int and much more text than this."""


def shaped_type(node: Node) -> tuple[str, tuple[int, ...]] | None:
    """The element type and the shape of a tensor, vector or memref of numbers whose shape is known."""
    children = resolved(node).original.children
    sizes = [child.key.strip("[]x") for child in children if child.kind == DIMENSION]
    element = next((resolved(child) for child in children if child.kind == TYPE), None)
    if element is None or not all(size.isdigit() and len(size) < _LONGEST_NUMBER for size in sizes):
        return None
    name = "".join(resolved(child).key for child in element.children) or element.key
    return (name, tuple(map(int, sizes))) if element_size(name) else None


def untyped_number_key(text: str) -> str:
    if len(text) > _LONGEST_NUMBER:
        return text
    if "." in text:
        return repr(float(text))
    return str(int(text, 16 if "x" in text else 10))


def may_be_spelling(text: str) -> bool:
    """Whether a dialect's own parser may read more in a number than its value, as in version 1.10 or bits 0011."""
    if "." in text:
        return "e" not in text.lower() and text != untyped_number_key(text)
    return text.startswith("0") and len(text) > 1


def set_number_type(node: Node, text: str, type_name: str) -> None:
    """Rounds or wraps a number to its type. If it does not fit, it keeps the key of its spelling."""
    if node.constant is None and element_size(type_name):
        from irgitdiff.constants.encode import from_literals

        node.constant = from_literals(type_name, (), [text])
    if node.constant is None:
        return
    data = node.constant.data
    if type_name == "i1":
        node.key = "true" if any(data) else "false"
    elif type_name == "f64":
        node.key = repr(value) if (value := memoryview(data).cast("d")[0]) == value else f"nan{data.hex()}"
    elif re.fullmatch(r"i\d+|index", type_name) and len(data) < _LONGEST_NUMBER:
        sign_bit = 1 << (64 if type_name == "index" else int(type_name[1:])) >> 1
        node.key = str((int.from_bytes(data, "little") ^ sign_bit) - sign_bit)
    elif "f" in type_name:
        node.key = f"bits{data.hex()}"


def set_dense_value(
    node: Node, body: str, type_node: Node | None, expand: Callable[[str], str], *, is_resource: bool = False
) -> None:
    """`body` is what stands in `dense<...>`, or a resource's string. `expand` puts its blobs back."""
    if shaped := shaped_type(type_node) if type_node else None:
        if body.startswith('"0x'):
            node.constant = _from_hex(body[len('"0x') : -1], *shaped, expand, is_resource=is_resource)
        elif '"' not in body:
            node.constant = _from_list(expand(body), *shaped)
    if node.constant is not None:
        data = node.constant.data
        node.key = f"dense<{data.hex() if len(data) <= 64 else digest(data)}>"
    else:
        tokens = re.findall(rf"{STRING}|[\w.+]+|\S", expand(body))
        node.key = shorten(f"spelled<{' '.join(tokens)}>")


def _from_list(text: str, element_type: str, shape: tuple[int, ...]) -> Constant | None:
    """A long list is encoded a piece at a time, as its literals would take ten times its memory."""
    from irgitdiff.constants.encode import from_literals

    is_complex, size = element_type.startswith("complex"), element_size(element_type) or 0
    if not _is_nested_as(text, shape if "[" in text else (), is_complex=is_complex):
        return None
    if "[" not in text:
        literals = _literals(text)
        return from_literals(element_type, shape, literals) if len(literals) <= 1 + is_complex else None
    data, start = bytearray(), 0
    while start < len(text):
        end = text.find(")" if is_complex else ",", start + _LIST_PIECE) + 1 or len(text)
        if literals := _literals(text[start:end]):
            count = len(literals) // (1 + is_complex)
            if (piece := from_literals(element_type, (count,), literals)) is None:
                return None
            data += piece.data * count if piece.is_splat else piece.data
        start = end
    return Constant(element_type, shape, size, bytes(data)) if data and len(data) == size * prod(shape) else None


def _is_nested_as(text: str, shape: tuple[int, ...], *, is_complex: bool) -> bool:
    """An invalid list must not pass for a valid one. With no place empty, the right count means one literal in each."""
    if not text:
        return True
    expected = b"(,)" if is_complex else b""
    for size in reversed(shape):
        if size * (len(expected) + 1) > len(text):
            return False
        expected = b"[" + ((expected + b",") * size)[:-1] + b"]"
    punctuation, bare = bytearray(), b""
    for start in range(0, len(text), _LIST_PIECE):
        data = text[start : start + _LIST_PIECE].encode("ascii", "replace")
        punctuation += data.translate(None, _ALL_BUT_PUNCTUATION)
        bare = bare[-1:] + data.translate(_PAIRS_AS_LISTS, b" \t\r\n")  # an empty place may span two pieces
        if any(re.search(empty, bare) for empty in _EMPTY_PLACES):
            return False
    return punctuation == expected


def _literals(text: str) -> list[str]:
    return (text.replace("- ", "-") if holds(text, "- ") else text).translate(_LIST_PUNCTUATION).split()


def alignment_and_data(resource: str) -> tuple[str, str]:
    """The two pieces of a resource's string."""
    end = len('"0x') + _ALIGNMENT_DIGITS
    return resource[:end].upper(), resource[end:].upper()


def _from_hex(
    digits: str, element_type: str, shape: tuple[int, ...], expand: Callable[[str], str], *, is_resource: bool
) -> Constant | None:
    from binascii import a2b_hex

    from irgitdiff.constants.encode import from_bytes

    head, rest = digits[:_ALIGNMENT_DIGITS], digits[_ALIGNMENT_DIGITS:]
    try:
        first, data = a2b_hex(head), a2b_hex(expand(rest))  # `bytes.fromhex` would allow spaces
    except ValueError:
        return None
    if not is_resource:
        data = first + data
    return from_bytes(element_type, shape, data, packed_booleans=not is_resource)

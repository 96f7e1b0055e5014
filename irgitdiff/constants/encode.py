"""From the spellings of a constant to its bits, as mlir-opt reads them. Every file comes this way, so no NumPy."""

from __future__ import annotations

import re
import struct
from collections.abc import Sequence
from itertools import compress, count, repeat
from math import prod
from operator import methodcaller, or_

from irgitdiff.constants.formats import FloatFormat, IntegerFormat, NumberFormat, element_format
from irgitdiff.ir.constant import Constant
from irgitdiff.support.patterns import repeated

_HEXADECIMAL = r"0x[0-9a-fA-F]++"
_SIGN = r"(?:-(?!0+,|0x0+,))?"  # but not that of `-0`
_DECIMAL_FLOAT = r"-?[0-9]++\.[0-9]*+(?:[eE][-+]?[0-9]++)?"
# Each matches a whole list with a comma after every literal. Python's `int` and `float` accept more than MLIR does.
_INTEGERS = repeated(f"{_SIGN}(?:[0-9]++|{_HEXADECIMAL}),")
_FLOATS = repeated(f"(?:{_DECIMAL_FLOAT}|{_HEXADECIMAL}),")

_BATCH = 1 << 16
"""How many literals are Python numbers at one time, which bounds the memory."""
_DOUBLE_FRACTION_BITS = 52
_BOOLEANS = {"false": b"\0", "true": b"\1"}
_FLOAT_CODES = {"f16": "e", "f32": "f", "f64": "d"}
_INTEGER_CODES = {1: "B", 2: "H", 4: "I", 8: "Q"}


def from_literals(element_type: str, shape: Sequence[int], literals: Sequence[str]) -> Constant | None:
    """The constant with these scalars, two for each complex element; one element's worth is a splat.

    None if MLIR would reject them, or gives them no defined value.
    """
    element = element_format(element_type)
    if element is None or not _fits(len(literals), element.parts, shape):
        return None
    batches = (literals[start : start + _BATCH] for start in range(0, len(literals), _BATCH))
    try:
        data = b"".join([_encode(element.number, batch) for batch in batches])
    except ValueError:
        return None
    return Constant(element_type, tuple(shape), element.size, data)


def from_bytes(
    element_type: str, shape: Sequence[int], data: bytes, *, packed_booleans: bool = True
) -> Constant | None:
    """The constant with these raw bytes, or None if their number does not fit the shape.

    One-bit elements take a byte each. With `packed_booleans` they may take a bit each instead: the length decides.
    """
    element = element_format(element_type)
    if element is None:
        return None
    if element.number.width == 1:
        if packed_booleans and element.parts == 1:
            data = _unpack_booleans(data, prod(shape))
        if data.translate(None, b"\0\1"):
            return None  # some readers take the lowest bit of such a byte, others any bit
    if not _fits(len(data), element.size, shape):
        return None
    return Constant(element_type, tuple(shape), element.size, _clear_unused_bits(element.number, data))


def _fits(length: int, per_element: int, shape: Sequence[int]) -> bool:
    elements = prod(shape)
    return min(shape, default=0) >= 0 and length in (per_element * elements, per_element * min(elements, 1))


def _check_spelling(pattern: str, literals: Sequence[str]) -> str:
    text = ",".join([*literals, ""])
    if not re.fullmatch(pattern, text):
        raise ValueError("not a literal of this type")
    return text


def _encode(number: IntegerFormat | FloatFormat, literals: Sequence[str]) -> bytes:
    if isinstance(number, FloatFormat):
        return _encode_floats(number, literals)
    if number.width == 1:
        spelled = {text: _BOOLEANS.get(text) or _pack_integers(number, [text]) for text in set(literals)}
        return b"".join(map(spelled.__getitem__, literals))
    return _pack_integers(number, literals)


def _pack_integers(number: IntegerFormat, literals: Sequence[str]) -> bytes:
    if "x" in _check_spelling(_INTEGERS, literals):
        bases = map((10, 16).__getitem__, map(str.__contains__, literals, repeat("x")))
        values = list(map(int, literals, bases))
    else:
        values = list(map(int, literals))
    if min(values) < number.lowest or max(values) > number.highest:
        raise ValueError("out of range")
    bits = map(((1 << number.width) - 1).__and__, values)
    if number.size in _INTEGER_CODES:
        return struct.pack(f"<{len(values)}{_INTEGER_CODES[number.size]}", *bits)
    return b"".join(map(methodcaller("to_bytes", number.size, "little"), bits))


def _encode_floats(number: FloatFormat, literals: Sequence[str]) -> bytes:
    if "x" not in _check_spelling(_FLOATS, literals):
        return _round_decimals(number, literals)
    # Printers write only the odd infinity or NaN as hex, so those are patched in afterwards.
    hex_indices = list(compress(count(), map(str.startswith, literals, repeat("0x"))))
    decimals = list(literals)
    for index in hex_indices:
        decimals[index] = "1.0"
    data, size = bytearray(_round_decimals(number, decimals)), number.size
    for index in hex_indices:
        bits = int(literals[index], 16)
        if not number.is_canonical(bits):
            raise ValueError("out of range")
        data[index * size : (index + 1) * size] = bits.to_bytes(size, "little")
    return bytes(data)


def _round_decimals(number: FloatFormat, literals: Sequence[str]) -> bytes:
    if number.name in _FLOAT_CODES:
        try:
            return struct.pack(f"<{len(literals)}{_FLOAT_CODES[number.name]}", *map(float, literals))
        except OverflowError:
            pass  # `struct` refuses to round to infinity
    doubles = _coarse_doubles(literals, number.fraction_bits)
    rounded = {}
    for double in set(doubles):
        bits = number.bits(struct.unpack("<d", double.to_bytes(8, "little"))[0])
        if bits is None:
            raise ValueError("no such value in this type")
        rounded[double] = bits.to_bytes(number.size, "little")
    return b"".join(map(rounded.__getitem__, doubles))


def _coarse_doubles(literals: Sequence[str], fraction_bits: int) -> list[int]:
    """Each literal's bits as a double, less those that cannot affect its rounding, so that few are distinct.

    Two bits past the fraction stay; the second is set if any later one was, which tells a tie from a near miss.
    """
    doubles = struct.unpack(f"<{len(literals)}Q", struct.pack(f"<{len(literals)}d", *map(float, literals)))
    dropped = (1 << max(_DOUBLE_FRACTION_BITS - fraction_bits - 2, 0)) - 1
    carries = map(dropped.__add__, map(dropped.__and__, doubles))
    return list(map((~dropped).__and__, map(or_, doubles, carries)))


def _unpack_booleans(data: bytes, elements: int) -> bytes:
    """A byte for each element, if the data has a bit for each."""
    if data == b"\xff" or (elements == 1 and len(data) == 1):
        return bytes([data != b"\0"])
    if len(data) != (elements + 7) // 8:
        return data
    unpacked = bytearray(8 * len(data))
    for bit in range(8):
        unpacked[bit::8] = data.translate(bytes([byte >> bit & 1 for byte in range(256)]))
    del unpacked[elements:]
    return bytes(unpacked)


def _clear_unused_bits(number: NumberFormat, data: bytes) -> bytes:
    if number.width % 8 == 0:
        return data
    top_bytes = slice(number.size - 1, None, number.size)
    cleared = data[top_bytes].translate(bytes([byte % (1 << number.width % 8) for byte in range(256)]))
    if number.size == 1:
        return cleared
    result = bytearray(data)
    result[top_bytes] = cleared
    return bytes(result)

"""Turns each spelling of a float, from any version of LLVM, into the bits of its type."""

from __future__ import annotations

import re
import struct
from array import array
from collections.abc import Sequence
from math import isinf

from irgitdiff.constants.formats import FLOATS, FloatFormat

ELEMENT_TYPES = {"half": "f16", "bfloat": "bf16", "float": "f32", "double": "f64"}
"""The types whose every value is also a double's, as `Constant` names them."""

_PAIR_OF_DOUBLES = "ppc_fp128"
_FORMATS = {
    name: FLOATS[own_name]
    for name, own_name in (ELEMENT_TYPES | {"x86_fp80": "f80", "fp128": "f128", _PAIR_OF_DOUBLES: "f64"}).items()
}
_DOUBLE = FLOATS["f64"]
_LETTERS = {"half": "H", "bfloat": "R", "x86_fp80": "K", "fp128": "L", _PAIR_OF_DOUBLES: "M"}

_HEX = "[0-9A-Fa-f]"
_EXPONENT = r"[-+]?[0-9]{1,5}"  # enough for fp128, and no power that takes long
_SPELLING = re.compile(
    rf"(?P<decimal>[-+]?(?P<whole>[0-9]+)\.(?P<fraction>[0-9]*)(?:[eE](?P<tens>{_EXPONENT}))?)"  # -1.5e+00
    rf"|0x(?P<double>{_HEX}{{1,16}})"  # 0x3FF8000000000000
    rf"|(?P<prefix>f0x|0x[HRKLM])(?P<bits>{_HEX}+)"  # f0x3FC00000, 0xH3E00
    rf"|[-+]?0x(?P<hex_whole>{_HEX}+)\.(?P<hex_fraction>{_HEX}*)[pP](?P<twos>{_EXPONENT})"  # 0x1.8p0
    rf"|[-+](?P<special>inf|qnan|(?P<nan>s?nan)\(0x(?P<payload>{_HEX}+)\))"  # +inf, -snan(0x1)
)
_LONGEST_SPELLING = 4000  # Python refuses to convert much longer decimals


def bits_of(token: str, type_name: str) -> int | None:
    """None for what is no value of the type, or is one that we cannot work out for certain."""
    found = _SPELLING.fullmatch(token) if len(token) < _LONGEST_SPELLING else None
    if not found:
        return 0 if token == "zeroinitializer" else None
    number = _FORMATS[type_name]
    if found["decimal"] and type_name == "double":
        value = float(token)
        return None if isinf(value) else int.from_bytes(struct.pack(">d", value), "big")
    if found["bits"]:
        return _written_bits(found["prefix"], found["bits"], type_name)
    if found["double"]:
        return _narrowed(int(found["double"], 16), number) if type_name in ELEMENT_TYPES else None
    if found["special"]:
        magnitude = _special(found["special"], found["nan"], found["payload"], number)
    else:
        # The second double of a pair would hold what the first rounds off.
        magnitude = _nearest(*_ratio(found), number, must_be_exact=type_name == _PAIR_OF_DOUBLES)
    if magnitude is None:
        return None
    if type_name == "x86_fp80":  # it stores the leading bit
        exponent, fraction = divmod(magnitude, 1 << number.fraction_bits)
        magnitude = (exponent << 1 | bool(exponent)) << number.fraction_bits | fraction
    return magnitude | token.startswith("-") << number.width - 1


def packed(literals: Sequence[str], type_name: str) -> bytes | None:
    """The little-endian elements of an array. Its hex literals, which are most of a long one, are converted in bulk."""
    distinct, size = dict.fromkeys(literals), size_of(type_name)
    joined = f" {' '.join(distinct)} "
    elements: dict[str, bytes] = {}
    for prefix, digits in ("f0x", 2 * size), ("0x", 16):
        same = re.findall(rf" ({prefix}{_HEX}{{{digits}}})(?= )", joined)
        data = bytes.fromhex(" ".join(same).replace(prefix, ""))
        if own := data if digits == 2 * size else _singles(data) if type_name == "float" else None:
            elements.update(zip(reversed(same), re.findall(b"(?s).{%d}" % size, own[::-1]), strict=True))
    for literal in distinct.keys() - elements.keys():
        if (bits := bits_of(literal, type_name)) is None:
            return None
        elements[literal] = bits.to_bytes(size, "little")
    return b"".join(map(elements.__getitem__, literals))


def _singles(doubles: bytes) -> bytes | None:
    """Big-endian. None unless each is a number that loses nothing."""
    values = struct.unpack(f">{len(doubles) // 8}d", doubles)
    narrow = tuple(array("f", values))
    return struct.pack(f">{len(narrow)}f", *narrow) if narrow == values else None


def value_of(bits: int, type_name: str) -> float:
    return _FORMATS[type_name].value(bits)


def size_of(type_name: str) -> int:
    return _FORMATS[type_name].size


def _written_bits(prefix: str, digits: str, type_name: str) -> int | None:
    if len(digits) * 4 != _FORMATS[type_name].width * (2 if type_name == _PAIR_OF_DOUBLES else 1):
        return None
    if prefix not in ("f0x", f"0x{_LETTERS.get(type_name)}"):
        return None
    return int(digits[16:] + digits[:16] if prefix in ("0xL", "0xM") else digits, 16)  # those have the low half first


def _narrowed(double: int, number: FloatFormat) -> int | None:
    """Before LLVM 23, a shorter type was written as the double of the same value."""
    if number is _DOUBLE:
        return double
    sign, magnitude = divmod(double, 1 << _DOUBLE.width - 1)
    narrow: int | None
    if magnitude >= _infinity(_DOUBLE):
        payload, lost = divmod(magnitude - _infinity(_DOUBLE), 1 << _DOUBLE.fraction_bits - number.fraction_bits)
        narrow = None if lost else _infinity(number) | payload
    else:
        value = struct.unpack(">d", magnitude.to_bytes(8, "big"))[0]
        numerator, denominator = value.as_integer_ratio()
        narrow = _nearest(numerator, denominator, number, must_be_exact=True)
    return None if narrow is None else narrow | sign << number.width - 1


def _special(word: str, nan: str | None, digits: str | None, number: FloatFormat) -> int | None:
    quiet, payload = 1 << number.fraction_bits - 1, int(digits or "0", 16)
    if payload >= quiet or (nan == "snan" and not payload):
        return None
    return _infinity(number) | payload | (0 if word == "inf" or nan == "snan" else quiet)


def _ratio(found: re.Match[str]) -> tuple[int, int]:
    if found["decimal"]:
        digits = int(found["whole"] + found["fraction"])
        base, power = 10, int(found["tens"] or 0) - len(found["fraction"])
    else:
        digits = int(found["hex_whole"] + found["hex_fraction"], 16)
        base, power = 2, int(found["twos"]) - 4 * len(found["hex_fraction"])
    return (digits * base**power, 1) if power >= 0 else (digits, base**-power)


def _nearest(numerator: int, denominator: int, number: FloatFormat, *, must_be_exact: bool) -> int | None:
    """Ties go to even. Rounding to a double first would round twice. LLVM refuses what becomes zero or infinite."""
    if not numerator:
        return 0
    exponent = numerator.bit_length() - denominator.bit_length()
    exponent -= numerator << max(-exponent, 0) < denominator << max(exponent, 0)
    least = 1 - (_infinity(number) >> number.fraction_bits + 1)
    exponent = max(exponent, least)
    shift = number.fraction_bits - exponent
    divisor = denominator << max(-shift, 0)
    significand, rest = divmod(numerator << max(shift, 0), divisor)
    significand += 2 * rest + significand % 2 > divisor
    magnitude = (exponent - least << number.fraction_bits) + significand
    return magnitude if 0 < magnitude < _infinity(number) and not (must_be_exact and rest) else None


def _infinity(number: FloatFormat) -> int:
    """With a hidden leading bit, also for x87's format."""
    exponent_bits = number.width - 1 - number.fraction_bits - (number.name == "f80")
    return (1 << exponent_bits) - 1 << number.fraction_bits

"""MLIR's number types, and the way between a value and its bits."""

from __future__ import annotations

from functools import cache
from math import copysign, frexp, inf, isinf, ldexp, nan

_WIDEST_INTEGER = (1 << 24) - 1

# What a float type does with its highest codes.
_IEEE = "ieee"  # infinities and NaNs
_ONE_NAN = "fn"  # all ones is NaN
_NO_NEGATIVE_ZERO = "fnuz"  # nothing: NaN takes the place of -0.0
_FINITE = "finite"  # nothing


class NumberFormat:
    """A type whose values take `width` bits, stored in `size` bytes."""

    def __init__(self, name: str, width: int) -> None:
        self.name = name
        self.width = width
        self.size = (width + 7) // 8

    def value(self, bits: int) -> float:
        raise NotImplementedError


class IntegerFormat(NumberFormat):
    """`i8` takes both -128 and 255; `si8`, `ui8` and `index` take only their own half."""

    def __init__(self, name: str, width: int) -> None:
        super().__init__(name, width)
        self.lowest = 0 if name.startswith("ui") else -(1 << width - 1)
        self.highest = (1 << width - name.startswith(("si", "index"))) - 1
        self.is_boolean = width == 1 and name.startswith("i")
        self.is_signed = self.lowest < 0 and not self.is_boolean

    def value(self, bits: int) -> int:
        return bits - (bits >> self.width - 1 << self.width) if self.is_signed else bits


class FloatFormat(NumberFormat):
    """A sign, an exponent and a fraction with a hidden leading bit."""

    def __init__(self, name: str, exponent_bits: int, fraction_bits: int, bias: int, specials: str = _IEEE) -> None:
        super().__init__(name, 1 + exponent_bits + fraction_bits)
        self.fraction_bits = fraction_bits
        self._least_exponent = 1 - bias
        self._specials = specials
        self._sign = 1 << self.width - 1
        self._largest = self._sign - 1 - {_IEEE: 1 << fraction_bits, _ONE_NAN: 1}.get(specials, 0)

    def bits(self, value: float) -> int | None:
        """The nearest value's bits, ties to even, or None if the type has no defined result."""
        if isinf(value) and self._specials == _FINITE:
            return None
        magnitude = self._largest + 1 if isinf(value) else self._round(abs(value))
        if self._specials == _NO_NEGATIVE_ZERO and not 0 < magnitude <= self._largest:
            return self._sign if magnitude else 0
        magnitude = min(magnitude, self._largest + (self._specials != _FINITE))
        return magnitude | self._sign if copysign(1, value) < 0 else magnitude

    def _round(self, magnitude: float) -> int:
        if not magnitude:
            return 0
        exponent = max(frexp(magnitude)[1] - 1, self._least_exponent)
        significand = round(ldexp(magnitude, self.fraction_bits - exponent))
        return (exponent - self._least_exponent << self.fraction_bits) + significand

    def value(self, bits: int) -> float:
        """The nearest double."""
        magnitude, sign = bits & ~self._sign, -1.0 if bits & self._sign else 1.0
        if self._specials == _NO_NEGATIVE_ZERO and bits == self._sign:
            return nan
        if magnitude > self._largest:
            return sign * inf if self._specials == _IEEE and magnitude == self._largest + 1 else nan
        steps = max((magnitude >> self.fraction_bits) - 1, 0)
        significand = magnitude - (steps << self.fraction_bits)
        try:
            return sign * ldexp(significand, steps + self._least_exponent - self.fraction_bits)
        except OverflowError:
            return sign * inf

    def is_canonical(self, bits: int) -> bool:
        """Whether MLIR keeps these bits as they are when it reads them as a literal."""
        return bits < 1 << self.width


class _ExtendedFormat(FloatFormat):
    """x87's format, which stores the leading bit as bit 63."""

    _FRACTION = (1 << 63) - 1

    def __init__(self, name: str) -> None:
        super().__init__(name, 15, 63, 16383)
        self.width = 80

    def bits(self, value: float) -> int | None:
        hidden = super().bits(value) or 0
        return hidden >> 63 << 64 | bool(value) << 63 | hidden & self._FRACTION

    def value(self, bits: int) -> float:
        return super().value(bits >> 64 << 63 | bits & self._FRACTION)

    def is_canonical(self, bits: int) -> bool:
        exponent = bits >> 64 & 0x7FFF
        return super().is_canonical(bits) and (exponent == 0x7FFF or bool(exponent) == bits >> 63 & 1)


class _ScaleFormat(FloatFormat):
    """Powers of two only: no sign, no zero and no fraction."""

    _NAN = 0xFF

    def __init__(self, name: str) -> None:
        super().__init__(name, 8, 0, 128)
        self.width, self.size = 8, 1

    def bits(self, value: float) -> int | None:
        if copysign(1, value) < 0:
            return None
        return self._NAN if isinf(value) else min(max(self._round(value) - 1, 0), self._NAN)

    def value(self, bits: int) -> float:
        return nan if bits == self._NAN else ldexp(1, bits + self._least_exponent)


FLOATS = {
    number.name: number
    for number in (
        FloatFormat("f4E2M1FN", 2, 1, 1, _FINITE),
        FloatFormat("f6E2M3FN", 2, 3, 1, _FINITE),
        FloatFormat("f6E3M2FN", 3, 2, 3, _FINITE),
        FloatFormat("f8E3M4", 3, 4, 3),
        FloatFormat("f8E4M3", 4, 3, 7),
        FloatFormat("f8E4M3FN", 4, 3, 7, _ONE_NAN),
        FloatFormat("f8E4M3FNUZ", 4, 3, 8, _NO_NEGATIVE_ZERO),
        FloatFormat("f8E4M3B11FNUZ", 4, 3, 11, _NO_NEGATIVE_ZERO),
        FloatFormat("f8E5M2", 5, 2, 15),
        FloatFormat("f8E5M2FNUZ", 5, 2, 16, _NO_NEGATIVE_ZERO),
        _ScaleFormat("f8E8M0FNU"),
        FloatFormat("bf16", 8, 7, 127),
        FloatFormat("f16", 5, 10, 15),
        FloatFormat("tf32", 8, 10, 127),
        FloatFormat("f32", 8, 23, 127),
        FloatFormat("f64", 11, 52, 1023),
        _ExtendedFormat("f80"),
        FloatFormat("f128", 15, 112, 16383),
    )
}


class ElementFormat:
    """A tensor's element: one number, or the two parts of a complex one."""

    def __init__(self, number: IntegerFormat | FloatFormat, parts: int) -> None:
        self.number = number
        self.parts = parts
        self.size = number.size * parts

    def split(self, element: bytes) -> list[int]:
        """The bits of each part."""
        size = self.number.size
        return [int.from_bytes(element[start : start + size], "little") for start in range(0, self.size, size)]


@cache
def element_format(element_type: str) -> ElementFormat | None:
    """None for anything but a number type, and for `i0`, which has no bits to compare."""
    name, parts = element_type, 1
    if name.startswith("complex<") and name.endswith(">"):
        name, parts = name[len("complex<") : -1], 2
    if name in FLOATS:
        return ElementFormat(FLOATS[name], parts)
    if name == "index":
        return ElementFormat(IntegerFormat(name, 64), 1) if parts == 1 else None
    signedness, letter, digits = name.partition("i")
    if letter and signedness in ("", "s", "u") and digits.isascii() and digits.isdigit() and len(digits) < 20:
        width = int(digits)
        return ElementFormat(IntegerFormat(name, width), parts) if 0 < width <= _WIDEST_INTEGER else None
    return None


def element_size(element_type: str) -> int | None:
    """The bytes that one element takes, or None if the type is not a number type."""
    element = element_format(element_type)
    return element.size if element else None

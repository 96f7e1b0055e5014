"""From a constant's bits to values that people can read, and that mlir-opt reads back to the same bits."""

from __future__ import annotations

from math import isfinite, isnan, nan

from irgitdiff.constants.formats import ElementFormat, FloatFormat, IntegerFormat, element_format
from irgitdiff.ir.constant import Constant

_WIDEST_DECIMAL = 1000
"""In bits. Wider integers are written as hex: Python limits the length of decimals, and nobody reads them."""
_SHORT_DIGITS = 6  # an exact value with no more significant digits is shown as it is
_DOUBLE_DIGITS = 17  # so many tell every double from the next


def elements(constant: Constant, start: int, stop: int) -> list[str]:
    """The elements from `start` up to `stop`, row-major, as MLIR literals. The range is cut to the constant's."""
    element = format_of(constant)
    start, stop = max(start, 0), min(stop, constant.count)
    data, size = element_bytes(constant, start, stop), element.size
    raw = [data[offset : offset + size] for offset in range(0, len(data), size)]
    spelled = {one: _join([_literal(element.number, bits) for bits in element.split(one)]) for one in set(raw)}
    return [spelled[one] for one in raw]


def describe(constant: Constant, index: int) -> str:
    """One element for a sentence: like its literal, but infinities and NaNs are named."""
    element = format_of(constant)
    return _join([_name(element.number, bits) for bits in element.split(element_bytes(constant, index, index + 1))])


def format_of(constant: Constant) -> ElementFormat:
    element = element_format(constant.element_type)
    if element is None:
        raise ValueError(f"{constant.element_type} is not a number type")
    return element


def element_bytes(constant: Constant, start: int, stop: int) -> bytes:
    """The bytes of a range of elements, with a splat written out."""
    if constant.is_splat:
        return constant.data * (stop - start)
    return constant.data[start * constant.element_size : max(start, stop) * constant.element_size]


def exact_value(number: IntegerFormat | FloatFormat, bits: int) -> float:
    """The value to calculate with, or NaN if a double (for integers: a double's range) cannot hold it."""
    value = number.value(bits)
    if isinstance(number, IntegerFormat):
        return value if int(value).bit_length() <= _WIDEST_DECIMAL else nan
    return value if number.width <= 64 or isnan(value) or number.bits(value) == bits else nan


def _join(parts: list[str]) -> str:
    return parts[0] if len(parts) == 1 else f"({','.join(parts)})"


def _name(number: IntegerFormat | FloatFormat, bits: int) -> str:
    literal = _literal(number, bits)
    if isinstance(number, IntegerFormat) or not literal.startswith("0x"):
        return literal
    value = number.value(bits)
    if isnan(value):
        return f"NaN ({literal})"
    return str(value) if number.bits(value) == bits else literal


def _literal(number: IntegerFormat | FloatFormat, bits: int) -> str:
    value = exact_value(number, bits)
    if isinstance(number, FloatFormat):
        return _decimal(number, value, bits) if isfinite(value) else f"0x{bits:0{(number.width + 3) // 4}X}"
    if number.is_boolean:
        return "true" if bits else "false"
    return hex(number.value(bits)) if isnan(value) else str(value)


def _decimal(number: FloatFormat, value: float, bits: int) -> str:
    """The exact value if it is short (448.0, though 450.0 has the same bits in f8), or else the fewest digits."""
    if float(f"{value:.{_SHORT_DIGITS}g}") != value:
        roundings = (float(f"{value:.{digits}g}") for digits in range(1, _DOUBLE_DIGITS))
        value = next((short for short in roundings if _reads_back(number, short, value, bits)), value)
    text = repr(value)
    return text if "." in text else text.replace("e", ".0e")


def _reads_back(number: FloatFormat, short: float, value: float, bits: int) -> bool:
    # In a coarse type a far-off decimal has the same bits too, and would mislead.
    return number.bits(short) == bits and abs(short - value) <= abs(value) / 1000

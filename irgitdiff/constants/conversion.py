"""Whether a constant is another one, converted to a new element type."""

from __future__ import annotations

from collections.abc import Iterator
from math import isnan

from irgitdiff.constants.decode import exact_value, format_of
from irgitdiff.constants.encode import from_literals
from irgitdiff.ir.constant import Constant

_MOST_ELEMENTS = 1 << 16
"""They are looked at one by one. A larger constant is said to have changed, which is true too."""


def has_same_values(before: Constant, after: Constant) -> bool:
    # The sign of a zero shows only in its text.
    return _are_comparable(before, after) and list(map(repr, _values(before))) == list(map(repr, _values(after)))


def was_rounded(before: Constant, after: Constant) -> bool:
    """Whether the wider of two float constants gives the other when it is rounded to that one's type."""
    if not _are_comparable(before, after) or before.element_type == after.element_type:
        return False
    narrow, wide = sorted((before, after), key=lambda constant: constant.element_size)
    values = list(_values(wide))
    if not all(isinstance(value, float) and not isnan(value) for value in values):
        return False
    largest = 1e300  # rounds to infinity, for which there is no decimal literal
    literals = [f"{max(min(value, largest), -largest):.17e}" for value in values]
    rounded = from_literals(narrow.element_type, (len(literals),), literals)
    return rounded is not None and rounded.data == narrow.data


def _are_comparable(before: Constant, after: Constant) -> bool:
    is_small = len(before.data) <= _MOST_ELEMENTS * before.element_size
    return (
        (before.shape == after.shape or (before.is_splat and after.is_splat))
        and is_small
        and not any("complex" in constant.element_type for constant in (before, after))
    )


def _values(constant: Constant) -> Iterator[float]:
    number, size, data = format_of(constant).number, constant.element_size, constant.data
    for start in range(0, len(data), size):
        yield exact_value(number, int.from_bytes(data[start : start + size], "little"))

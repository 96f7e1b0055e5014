"""Tallies many changed elements at once. Importing it imports NumPy, which takes longer than a small diff."""

from __future__ import annotations

from typing import Any

import numpy as np
from numpy.typing import NDArray

from irgitdiff.constants.formats import ElementFormat, FloatFormat, IntegerFormat
from irgitdiff.constants.tally import LISTED_INDICES, Tally

_NUMPY_FLOATS = {"f16": "<f2", "f32": "<f4", "f64": "<f8"}
_TF32_SHIFT = 13


def tally_block(tally: Tally, element: ElementFormat, before: bytes, after: bytes, start: int) -> None:
    """Adds the elements from index `start` on, whose numbers are at most 64 bits wide."""
    changed, differs, old, error = _compare(tally, element, before, after)
    with np.errstate(all="ignore"):
        _measure_largest(tally, old[differs], error[differs])
    indices = np.flatnonzero(_by_element(differs, element))
    tally.add(len(indices), [start + int(index) for index in indices[:LISTED_INDICES]])
    tally.excused += int(np.count_nonzero(_by_element(changed, element))) - len(indices)


def differing_elements(
    tally: Tally, element: ElementFormat, before: bytes, after: bytes
) -> tuple[NDArray[Any], NDArray[np.float64]]:
    """The indices of those that the tally's tolerances do not excuse, and their absolute errors."""
    _, differs, _, error = _compare(tally, element, before, after)
    indices = np.flatnonzero(_by_element(differs, element))
    return indices, np.where(differs, error, 0).astype(np.float64).reshape(-1, element.parts)[indices].max(axis=1)


def _compare(tally: Tally, element: ElementFormat, before: bytes, after: bytes) -> tuple[NDArray[Any], ...]:
    """For each number: whether its bits changed, whether that counts, its old value, and its error."""
    number = element.number
    old_bits, new_bits = _bits(before, number.size), _bits(after, number.size)
    changed = old_bits != new_bits
    with np.errstate(all="ignore"):
        if isinstance(number, FloatFormat):
            old = _floats(number, old_bits)
            error = abs(_floats(number, new_bits) - old)
            return changed, changed & ~tally.tolerates(old, error), old, error
        old, new = _integers(number, old_bits), _integers(number, new_bits)
        return changed, changed, old, (np.maximum(old, new) - np.minimum(old, new)).view(np.uint64)


def _by_element(flags: NDArray[np.bool_], element: ElementFormat) -> NDArray[np.bool_]:
    return flags if element.parts == 1 else flags[::2] | flags[1::2]


def _measure_largest(tally: Tally, old: NDArray[Any], error: NDArray[Any]) -> None:
    finite = np.isfinite(error)
    if not finite.all():
        tally.unmeasured = True
        old, error = old[finite], error[finite]
    if error.any():
        for index in (error.argmax(), np.nanargmax(abs(error / old))):
            tally.measure(old[index].item(), error[index].item())


def _bits(data: bytes, size: int) -> NDArray[Any]:
    if size in (1, 2, 4, 8):
        return np.frombuffer(data, f"<u{size}")
    padded = np.zeros((len(data) // size, 8), np.uint8)
    padded[:, :size] = np.frombuffer(data, np.uint8).reshape(-1, size)
    return padded.view("<u8").ravel()


def _integers(number: IntegerFormat, bits: NDArray[Any]) -> NDArray[Any]:
    if not number.is_signed:
        return bits.astype(np.uint64)
    unused = 64 - number.width
    return bits.astype(np.int64) << unused >> unused


def _floats(number: FloatFormat, bits: NDArray[Any]) -> NDArray[Any]:
    if number.name in _NUMPY_FLOATS:
        return bits.view(_NUMPY_FLOATS[number.name]).astype(np.float64)
    if number.name == "tf32":
        return (bits.astype(np.uint32) << _TF32_SHIFT).view(np.float32).astype(np.float64)
    import ml_dtypes

    name = "bfloat16" if number.name == "bf16" else f"float{number.name[1]}_{number.name[2:].lower()}"
    return np.asarray(bits.view(getattr(ml_dtypes, name)), np.float64)

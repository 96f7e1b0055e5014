"""Spells all of a large constant at once, about ten times as fast as element by element. It imports NumPy."""

from __future__ import annotations

import numpy as np

from irgitdiff.constants.decode import elements
from irgitdiff.ir.constant import Constant

_INTEGERS = {"i32": "<i4", "si32": "<i4", "ui32": "<u4", "i64": "<i8", "si64": "<i8", "ui64": "<u8", "index": "<i8"}
_FLOATS = {"f32": "<f4", "f64": "<f8"}


def all_elements(constant: Constant) -> list[str]:
    """Narrow types are quick anyway, as they have few distinct values."""
    if constant.element_type in _INTEGERS:
        return list(map(str, np.frombuffer(constant.data, _INTEGERS[constant.element_type]).tolist()))
    if constant.element_type not in _FLOATS:
        return elements(constant, 0, constant.count)
    values = np.frombuffer(constant.data, _FLOATS[constant.element_type])
    with np.errstate(all="ignore"):
        shortest = values.astype(str)
        # MLIR rounds a decimal twice, first to a double, which now and then gives other bits.
        is_sound = np.isfinite(values) & (shortest.astype("<f8").astype(values.dtype) == values)
    spelled = [text if "." in text else text.replace("e", ".0e") for text in shortest.tolist()]
    for index in np.flatnonzero(~is_sound).tolist():
        spelled[index] = elements(constant, index, index + 1)[0]
    return spelled

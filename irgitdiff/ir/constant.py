"""A tensor or scalar constant as bits, however it was spelled."""

from __future__ import annotations

from math import prod


class Constant:
    """Row-major, little-endian elements. Each takes whole bytes, and its unused high bits are zero."""

    __slots__ = ("data", "element_size", "element_type", "shape")

    def __init__(self, element_type: str, shape: tuple[int, ...], element_size: int, data: bytes) -> None:
        self.element_type = element_type
        """In MLIR's spelling, whatever the language: `i1`, `ui8`, `index`, `bf16`, `f8E5M2`, `complex<f32>`."""
        self.shape = shape
        """Empty for a scalar."""
        self.element_size = element_size
        first = data[:element_size]
        is_splat = data.endswith(first) and data == first * (len(data) // element_size)
        self.data = first if is_splat else data
        """One element if all are the same, as the shape may be enormous."""

    @property
    def count(self) -> int:
        return prod(self.shape)

    @property
    def is_splat(self) -> bool:
        return len(self.data) == self.element_size

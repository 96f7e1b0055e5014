"""The running result of comparing two constants, and the rule for tolerances."""

from __future__ import annotations

from math import inf

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

LISTED_INDICES = 8  # enough to show where a change starts, however many elements differ


class Tally:
    """What has been found so far. Errors are those of the elements that were not excused."""

    def __init__(self, rtol: float, atol: float) -> None:
        self.rtol = rtol
        self.atol = atol
        self.count = 0
        self.excused = 0
        self.indices: list[int] = []
        self.absolute: float = 0
        self.relative: float = 0
        self.unmeasured = False
        """Whether some difference has no size, as a NaN or an infinity is part of it."""

    def tolerates(self, old: Any, error: Any) -> Any:
        """Whether an error is small enough, for numbers and NumPy arrays alike. A NaN or an infinity never is."""
        return (error < inf) & bool(self.rtol or self.atol) & (error <= self.atol + self.rtol * abs(old))

    def add(self, count: int, first_indices: list[int]) -> None:
        self.count += count
        self.indices += first_indices[: LISTED_INDICES - len(self.indices)]

    def measure(self, old: float, error: float) -> None:
        if not error < inf:
            self.unmeasured = True
        elif error:
            self.absolute = max(self.absolute, error)
            self.relative = max(self.relative, error / abs(old) if old else inf)

"""A set of rows or lines that takes a byte for each number up to its largest. Python's takes sixty for each member."""

from __future__ import annotations

from collections.abc import Iterable


class NumberSet:
    __slots__ = ("_flags",)

    def __init__(self, numbers: Iterable[int] = ()) -> None:
        self._flags = bytearray()
        self.update(numbers)

    def update(self, numbers: Iterable[int]) -> None:
        flags = self._flags
        for number in numbers:
            if number >= len(flags):
                flags += bytes(2 * number + 1 - len(flags))
            flags[number] = True

    def __contains__(self, number: int) -> bool:
        return number < len(self._flags) and self._flags[number] == 1

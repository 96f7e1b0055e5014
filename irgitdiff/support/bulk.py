"""The quickest ways that CPython has through long lists and texts."""

from __future__ import annotations

from array import array
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from itertools import compress, count, groupby, pairwise
from operator import itemgetter, ne
from sys import byteorder

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import TypeVar

    Value = TypeVar("Value")
    Indices = array[int]
    """Of rows or slots, one for each. A list would take ten times the memory. No array equals a list."""

_BLOCK = 256  # items compared at once in C; only an unequal block is walked in Python
_WORTH_BYTES = 1000
_LONG_TEXT = 1 << 15  # characters; a run on shorter files would not win back the import


def counting(length: int) -> Indices:
    """0, 1, 2 and so on. For many, writing each of their four bytes in bulk is fifteen times as quick as counting."""
    if length < _WORTH_BYTES:
        return array("i", range(length))
    data = bytearray(4 * length)
    for place, run in enumerate((1, 1 << 8, 1 << 16, 1 << 24)):
        if run < length:
            cycle = b"".join([bytes([digit]) * run for digit in range(min(length // run + 1, 256))])
            data[place if byteorder == "little" else 3 - place :: 4] = (cycle * (length // len(cycle) + 1))[:length]
    return array("i", data)


def blocks(start: int, stop: int) -> Iterator[range]:
    """For work whose lists would together take more memory than the file."""
    return (range(first, min(first + _BLOCK, stop)) for first in range(start, stop, _BLOCK))


def column(values: Sequence[Value], indices: Sequence[int]) -> list[Value]:
    if type(indices) is range:
        some = values[indices.start : indices.stop]
        return some if type(some) is list else some.tolist() if type(some) is array else list(some)
    return [values[index] for index in indices]


def concatenated(values: Sequence[Value], slices: Iterable[slice]) -> list[Value]:
    result: list[Value] = []
    for one in slices:
        result += values[one]
    return result


def slices_around(ascending: Iterable[int], length: int) -> list[slice]:
    """All of a sequence but these indices."""
    return [slice(previous + 1, index) for previous, index in pairwise([-1, *ascending, length])]


def positions(values: list[Value], wanted: Value) -> list[int]:
    """For a value that is rare."""
    found, index = [], -1
    try:
        while True:
            index = values.index(wanted, index + 1)
            found.append(index)
    except ValueError:
        return found


def count_in_common(ours: Iterable[Hashable], theirs: Iterable[Hashable]) -> int:
    """A value counts as often as both have it."""
    times = Counter(ours)
    other_times = Counter(filter(times.__contains__, theirs))
    return sum(map(min, other_times.values(), map(times.__getitem__, other_times)))


def each_once(numbers: Iterable[int]) -> list[int]:
    """In order. A set would take eight times the memory."""
    return list(map(itemgetter(0), groupby(sorted(numbers))))


def sorted_indices(numbers: Sequence[int]) -> Indices:
    """By the numbers at them. Only near ones are sorted together, as that takes two objects for each."""
    near: dict[int, Indices] = defaultdict(lambda: array("I"))
    for index, number in enumerate(numbers):
        near[number // _BLOCK].append(index)
    order = array("I")
    for block in sorted(near):
        order.extend(sorted(near.pop(block), key=numbers.__getitem__))
    return order


def stretches(ascending: Iterable[int]) -> list[range]:
    """The runs of consecutive numbers."""
    found = []
    start = end = 0
    for number in ascending:
        if number != end:
            found.append(range(start, end))
            start = number
        end = number + 1
    return list(filter(None, [*found, range(start, end)]))


def unequal_positions(ours: Sequence[Value], theirs: Sequence[Value]) -> Iterator[int]:
    """For sequences of one length that are mostly equal."""
    for start in range(0, len(ours), _BLOCK):
        left, right = ours[start : start + _BLOCK], theirs[start : start + _BLOCK]
        if left != right:
            yield from compress(count(start), map(ne, left, right))


def find(text: str, wanted: str, start: int = 0, end: int | None = None) -> int:
    """Where a string first stands, or else the end. StringZilla is twenty times as quick as `str`, but counts bytes."""
    end = len(text) if end is None else end
    if end - start >= _LONG_TEXT and text.isascii():
        import stringzilla

        index: int = stringzilla.find(text, wanted, start, end)
    else:
        index = text.find(wanted, start, end)
    return end if index < 0 else index


def counter_for(text: str) -> Callable[[str, str, int, int], int]:
    """`str.count`, or one that is five times as quick."""
    if len(text) >= _LONG_TEXT and text.isascii():
        import stringzilla

        return stringzilla.count  # type: ignore[no-any-return]
    return str.count


def holds(text: str, wanted: str) -> bool:
    return find(text, wanted) < len(text)

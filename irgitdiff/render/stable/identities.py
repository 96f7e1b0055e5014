"""Tells like statements apart in a way that survives an insertion among them.

A statement that occurs once is known by its own digest. One that repeats is known by those before it, if its
surroundings are like no other's. The rest stand in code that itself repeats, and are counted. A statement inserted
there has surroundings like no other's, so it leaves the count alone.
"""

from __future__ import annotations

from array import array
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain, compress, count, repeat
from operator import and_, gt
from zlib import crc32

_REACHES = (1, 2, 4, 8)  # each doubles the context
_DIGITS = 0xFFFF
_NONE = -1


def digest(text: str) -> int:
    return crc32(text.encode("utf-8", "surrogatepass"))


def digests_of_lines(text: str) -> Iterator[int]:
    return map(crc32, text.encode("utf-8", "surrogatepass").split(b"\n"))


def identities(digests: Sequence[int]) -> Iterator[str]:
    """A short suffix for each statement. Two may be alike by chance."""
    # A statement of a new kind is left out of all contexts, so inserting one renames nothing.
    repeats = _repeats(digests)
    suffixes = _of_repeated(list(compress(digests, repeats)))
    return (next(suffixes) if is_repeated else _short(one) for one, is_repeated in zip(digests, repeats, strict=True))


def _repeats(values: Sequence[int]) -> bytes:
    """For each, whether another is equal to it."""
    return bytes(map(gt, map(Counter(values).__getitem__, values), repeat(1)))


def _of_repeated(digests: list[int]) -> Iterator[str]:
    earlier = _unique_contexts(digests)
    if _NONE not in earlier:
        yield from map(_short, earlier)
        return
    # The longest run that starts at a statement is the one that ends so much later. At the end it is like no other.
    later = chain(earlier[sum(_REACHES) :], repeat(0))
    runs: Counter[int] = Counter()
    previous, position = None, 0
    for one, before, after in zip(digests, earlier, later, strict=False):
        if before != _NONE and after != _NONE:
            yield _short(before)
            continue
        # Neighbours that are alike count once, or a doubled statement would shift all later ones of its kind.
        position = position + 1 if one == previous else 0
        if not position:
            runs[one] += 1
        yield f"{_short(one)}n{runs[one]}" + (f"_{position}" if position else "")
        previous = one


def _unique_contexts(digests: list[int]) -> Sequence[int]:
    """For each statement, the digits of the shortest run ending in it that occurs only once, or `_NONE`."""
    found = array("i", [_NONE]) * len(digests)
    contexts, pending = digests, bytes([True]) * len(digests)
    for reach in _REACHES:
        # The hash of a tuple of integers is the same in every run.
        contexts = list(map(hash, zip(contexts, chain(repeat(0, reach), contexts), strict=False)))
        repeats = _repeats(contexts)
        for index in compress(count(), map(gt, pending, repeats)):
            found[index] = contexts[index] & _DIGITS
        if True not in (pending := bytes(map(and_, pending, repeats))):
            break
    return found


def _short(value: int) -> str:
    return f"{value & _DIGITS:04x}"

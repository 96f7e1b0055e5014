"""Tells like statements apart in a way that survives an insertion among them.

A statement that occurs once is known by its own digest. One that repeats is known by those before it, if its
surroundings are like no other's. The rest stand in code that itself repeats, and are counted. A statement inserted
there has surroundings like no other's, so it leaves the count alone.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import filterfalse
from zlib import crc32

_REACHES = (1, 2, 4, 8)  # each doubles the context
_DIGITS = 0xFFFF


def digest(text: str) -> int:
    return crc32(text.encode("utf-8", "surrogatepass"))


def digests_of_lines(text: str) -> Iterator[int]:
    return map(crc32, text.encode("utf-8", "surrogatepass").split(b"\n"))


def identities(digests: Sequence[int]) -> list[str]:
    """A short suffix for each statement. Two may be alike by chance."""
    counts = Counter(digests)
    # A statement of a new kind is left out of all contexts, so inserting one renames nothing.
    single = {one: _short(one) for one, times in counts.items() if times == 1}
    suffixes = iter(_of_repeated(list(filterfalse(single.__contains__, digests))))
    return [suffix or next(suffixes) for suffix in map(single.get, digests)]


def _of_repeated(digests: list[int]) -> list[str]:
    earlier = _unique_contexts(digests)
    if None not in earlier:
        return [f"{context & _DIGITS:04x}" for context in earlier if context is not None]
    # The longest run that starts at a statement is the one that ends so much later. At the end it is like no other.
    later = [*earlier[sum(_REACHES) :], *[0] * min(sum(_REACHES), len(digests))]
    suffixes: list[str] = []
    runs: Counter[int] = Counter()
    previous, position = None, 0
    for one, before, after in zip(digests, earlier, later, strict=True):
        if before is not None and after is not None:
            suffixes.append(_short(before))
            continue
        # Neighbours that are alike count once, or a doubled statement would shift all later ones of its kind.
        position = position + 1 if one == previous else 0
        if not position:
            runs[one] += 1
        suffixes.append(f"{_short(one)}n{runs[one]}" + (f"_{position}" if position else ""))
        previous = one
    return suffixes


def _unique_contexts(digests: list[int]) -> list[int | None]:
    """For each statement, a digest of the shortest run ending in it that occurs only once, if one does."""
    found: list[int | None] = [None] * len(digests)
    contexts, pending = digests, list(range(len(digests)))
    for reach in _REACHES:
        # The hash of a tuple of integers is the same in every run.
        contexts = list(map(hash, zip(contexts, [0] * reach + contexts, strict=False)))
        counts = Counter(contexts)
        repeated = []
        for index in pending:
            if counts[context := contexts[index]] == 1:
                found[index] = context
            else:
                repeated.append(index)
        if not (pending := repeated):
            break
    return found


def _short(value: int) -> str:
    return f"{value & _DIGITS:04x}"

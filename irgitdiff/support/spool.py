"""Output that waits for its turn. A report can be larger than the files that it is about."""

from __future__ import annotations

import marshal
from collections.abc import Iterable, Iterator

_BATCH = 1 << 19  # characters; most reports are shorter, and cost no time here


class Spool:
    """Pieces of text, of which all but the latest are kept deflated. It can pass between processes."""

    __slots__ = ("_batches", "_latest", "_length")

    def __init__(self, pieces: Iterable[str] = ()) -> None:
        self._batches: list[bytes] = []
        self._latest: list[str] = []
        self._length = 0
        self.extend(pieces)

    def extend(self, pieces: Iterable[str]) -> None:
        for piece in pieces:
            self._latest.append(piece)
            self._length += len(piece)
            if self._length > _BATCH:
                import zlib

                self._batches.append(zlib.compress(marshal.dumps(self._latest), 1))
                self._latest, self._length = [], 0

    def __bool__(self) -> bool:
        return bool(self._batches or self._length)

    def __iter__(self) -> Iterator[str]:
        for batch in self._batches:
            yield from _inflated(batch)
        yield from self._latest

    def taken(self) -> Iterator[str]:
        """Empties it, also of what is added meanwhile."""
        while self._batches or self._latest:
            if self._batches:
                yield from _inflated(self._batches.pop(0))
            else:
                latest, self._latest, self._length = self._latest, [], 0
                yield from latest


def _inflated(batch: bytes) -> list[str]:
    import zlib

    pieces: list[str] = marshal.loads(zlib.decompress(batch))
    return pieces

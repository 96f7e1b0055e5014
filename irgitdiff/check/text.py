"""The verdict on what is not compared as IR."""

from __future__ import annotations

from collections.abc import Hashable, Iterator, Sequence

from irgitdiff.check.differences import TextHunk
from irgitdiff.errors import InternalError
from irgitdiff.ir.source import Source
from irgitdiff.support.sequence import Run, gaps


def lines_of(source: Source) -> list[str]:
    lines = source.text.split("\n")
    return lines if lines[-1] else lines[:-1]


def changed_lines(before: list[str], after: list[str], runs: Sequence[Run]) -> list[TextHunk]:
    return [TextHunk(*gap) for gap in unmatched(before, after, runs)]


def unmatched(
    before: Sequence[Hashable], after: Sequence[Hashable], runs: Sequence[Run]
) -> Iterator[tuple[range, range]]:
    """What lies between some runs, which must be equal and in order."""
    ends = 0, 0
    for i, j, length in runs:
        if i < ends[0] or j < ends[1] or before[i : i + length] != after[j : j + length]:
            raise InternalError("lines that differ were matched")
        ends = i + length, j + length
    return gaps(runs, len(before), len(after))

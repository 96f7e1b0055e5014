"""Cuts a long text into rows by scanning each distinct chunk of it once. A chunk is a line, as a rule."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from itertools import chain, islice

from irgitdiff.errors import UnreadableError
from irgitdiff.ir.text import Text

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import TypeVar

    Row = TypeVar("Row")

_BATCH = 1 << 16  # characters that are split at one time, which bounds the memory
_MOST_CHARACTERS_KEPT = 1 << 21  # bounds the memory of scanned chunks; past it, all are forgotten
_CHARACTERS_AN_ENTRY = 50  # charged on top of its text, so that short chunks are bounded too
_LONGEST_INDENT = 2000  # characters searched for a `}` after a boundary, so that the rest is not copied


class IncompleteError(Exception):
    """The chunk ends inside a statement."""


class Scanned(dict[str, "list[Row]"]):
    """The rows of the chunks that were seen lately, in any file of a language: both sides have nearly the same."""

    characters = 0

    def remember(self, chunk: str, rows: list[Row]) -> None:
        if self.characters > _MOST_CHARACTERS_KEPT:
            self.clear()
            self.characters = 0
        self.characters += len(chunk) + _CHARACTERS_AN_ENTRY
        self[chunk] = rows


def scan_chunks(
    skeleton: Text,
    boundary: re.Pattern[str],
    scan: Callable[[str, bool], list[Row]],
    width: Callable[[Row], int],
    scanned: Scanned[Row],
) -> list[Row]:
    """`boundary` matches one character of white space before what starts a statement, if the one before is complete.

    `scan` gets a chunk with a line end, and whether nothing follows it. The widths of its rows add up to its length.
    """
    rows: list[Row] = []
    remaining = chain.from_iterable(_batches(skeleton.text, boundary))

    def scan_with_following(chunk: str) -> list[Row]:
        wanted, is_last = 1, False
        while (found := scanned.get(chunk)) is None:
            try:
                found = scan(chunk + "\n", is_last)
            except IncompleteError:
                following = list(islice(remaining, wanted))
                chunk, is_last = "\n".join([chunk, *following]), not following
                wanted *= 2  # so that a long statement is not scanned once for each of its lines
            else:
                if not is_last and len(chunk) < _BATCH:
                    scanned.remember(chunk, found)
                break
        return found

    try:
        for chunk in remaining:
            rows += scanned.get(chunk) or scan_with_following(chunk)
    except UnreadableError as problem:
        problem.offset = skeleton.locate(sum(map(width, rows)) + (problem.offset or 0))
        raise
    return rows


def _batches(text: str, boundary: re.Pattern[str]) -> Iterator[list[str]]:
    """Few chunks are kept, so making them a batch at a time uses the same memory over and over."""
    start = 0
    cursor = _BATCH
    while found := boundary.search(text, cursor):
        cursor = found.end()
        if not text[cursor : cursor + _LONGEST_INDENT].lstrip().startswith("}"):  # the boundary before looks at that
            yield boundary.split(text[start : found.start()])
            start, cursor = cursor, cursor + _BATCH
    yield boundary.split(text[start:])

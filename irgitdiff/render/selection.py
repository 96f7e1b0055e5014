"""Chooses the mismatches to print when there are too many, without putting any of them into words."""

from __future__ import annotations

from collections.abc import Sequence

from irgitdiff.reasons import ERROR
from irgitdiff.result import Mismatch


def select(mismatches: Sequence[Mismatch], limit: int | None) -> tuple[list[Mismatch], Sequence[Mismatch]]:
    """The most useful mismatches, and an unbroken run from the start. They may overlap; together they fill the limit.

    The most useful are those that say most: a whole symbol, a cause with many places, or the first of a rare kind.
    """
    if limit is None or len(mismatches) <= limit:
        return [], mismatches
    kinds: dict[str, list[Mismatch]] = {}
    for mismatch in mismatches:
        kinds.setdefault(mismatch.theme, []).append(mismatch)

    def rank(mismatch: Mismatch) -> tuple[bool, bool, int, int]:
        is_symbol = mismatch.reason.startswith("symbol-")
        return mismatch.severity != ERROR, not is_symbol, -mismatch.places, len(kinds[mismatch.theme])

    # Every reason gets a turn before any gets a second.
    turns: dict[str, int] = {}
    ranked = []
    for mismatch in sorted((max(kind, key=lambda one: one.places) for kind in kinds.values()), key=rank):
        turns[mismatch.reason] = turns.get(mismatch.reason, 0) + 1
        ranked.append((turns[mismatch.reason], mismatch))
    ranked.sort(key=lambda entry: entry[0])
    useful = sorted((mismatch for _, mismatch in ranked[: (limit + 3) // 4]), key=rank)

    chosen, length = set(useful), 0
    while len(chosen) < limit:
        chosen.add(mismatches[length])
        length += 1
    return useful, mismatches[:length]

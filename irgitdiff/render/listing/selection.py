"""Chooses the mismatches to print when there are too many, without putting any of them into words."""

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable, Sequence

from irgitdiff.reasons import ERROR
from irgitdiff.render.listing.repeats import likeness
from irgitdiff.render.words import by_reason
from irgitdiff.result import Comparison, Mismatch
from irgitdiff.support.english import counted

_MOST_SYMBOLS = 20  # a screenful


def select(comparison: Comparison, mismatches: Sequence[Mismatch], limit: int) -> list[Mismatch]:
    """The most telling first: none that repeats another while a distinct one is left, and each theme in its turn."""
    if len(mismatches) <= limit:
        return list(mismatches)
    seen: Counter[Hashable] = Counter()
    turns: Counter[Hashable] = Counter()
    ranks = {}
    for mismatch in mismatches:
        look = mismatch.reason, likeness(comparison, mismatch)
        theme = mismatch.reason, mismatch.theme, seen[look]
        ranks[mismatch] = seen[look], mismatch.severity != ERROR, turns[theme], -mismatch.size
        seen[look] += 1
        turns[theme] += 1
    return sorted(ranks, key=ranks.__getitem__)[:limit]


def account_for(comparison: Comparison, unshown: Sequence[Mismatch]) -> list[str]:
    """A sentence, and a line for each function, those with the most first."""
    if not unshown:
        return []
    by_symbol: dict[str, list[Mismatch]] = {}
    for mismatch in unshown:
        by_symbol.setdefault(mismatch.symbol, []).append(mismatch)
    ranked = sorted(by_symbol, key=lambda symbol: -len(by_symbol[symbol]))
    lines = [
        f"{comparison.display_name(symbol) or 'outside functions'}: {by_reason(by_symbol[symbol])}"
        for symbol in ranked[:_MOST_SYMBOLS]
    ]
    if others := ranked[_MOST_SYMBOLS:]:
        rest = (mismatch for symbol in others for mismatch in by_symbol[symbol])
        lines.append(f"{counted(len(others), 'other symbol')}: {by_reason(rest)}")
    return [f"not shown: {counted(len(unshown), 'more finding')}; `--max-mismatches all` shows all", *lines]

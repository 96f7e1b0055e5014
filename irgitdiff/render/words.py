"""Small pieces of English for a report."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence

from irgitdiff.render.printable import cells, printable
from irgitdiff.result import Mismatch

_PHRASE = r"(?:`[^`]{0,200}`|[^ ])+"  # a word, or quoted code
_MOST_SYMBOLS = 3
_CLAUSE_ENDS = (";", "?", ".")


def listed(items: Sequence[str], limit: int) -> str:
    """`a, b and c`, or `a, b and 7 more`."""
    if len(items) > limit:
        items = [*items[:limit], f"{len(items) - limit:,} more"]
    return " and ".join(filter(None, [", ".join(items[:-1]), *items[-1:]]))


def in_symbols(mismatches: Iterable[Mismatch], display_name: Callable[[str], str] = str) -> str:
    """` in @f and @g`, or nothing."""
    symbols = list(dict.fromkeys(symbol for mismatch in mismatches for symbol in mismatch.symbols if symbol))
    symbols[:_MOST_SYMBOLS] = map(display_name, symbols[:_MOST_SYMBOLS])
    return f" in {listed(symbols, _MOST_SYMBOLS)}" if symbols else ""


def by_reason(mismatches: Iterable[Mismatch]) -> str:
    """`9 op-added and 5 op-removed`."""
    counts = Counter(mismatch.reason for mismatch in mismatches)
    return listed([f"{count:,} {reason}" for reason, count in counts.most_common()], len(counts))


def wrapped(text: str, room: int, used: int = 0) -> list[str]:
    """Lines within `room` cells, of which the first has `used` fewer. Clauses stay whole where they can."""
    if used + cells(text) <= room:
        return [text]
    clauses: list[list[str]] = [[]]
    for phrase in re.findall(_PHRASE, text):
        clauses[-1] += [phrase] if cells(phrase) <= room - max(used, 0) else phrase.split(" ")
        if phrase.endswith(_CLAUSE_ENDS):
            clauses.append([])
    lines: list[list[str]] = [[]]
    for clause in filter(None, clauses):
        whole = " ".join(clause)
        is_kept_whole = cells(whole) <= (room if lines[-1] else room - used)
        for piece in [whole] if is_kept_whole else clause:
            if lines[-1] and used + cells(piece) > room:
                lines.append([])
                used = 0
            lines[-1].append(piece)
            used += cells(piece) + 1
    return [" ".join(line) for line in lines]


def paragraph(text: str, width: int) -> str:
    """Printable, and wrapped with a hanging indent."""
    return "\n  ".join(wrapped(printable(text), width - 2, used=-2)) + "\n"

"""Says what `--function` narrowed a comparison to."""

from __future__ import annotations

from collections.abc import Sequence

from irgitdiff.check.narrowing import chosen_symbols
from irgitdiff.result import Comparison

_MOST_NAMES = 3


def explain_narrowing(comparison: Comparison, patterns: Sequence[str]) -> None:
    if not comparison.documents or comparison.language == "text":
        comparison.notices.append("not narrowed by --function: no symbols are known in what is not read as IR")
        return
    names: dict[str, str] = {}
    matched: set[str] = set()
    for document in reversed(comparison.documents):
        for row, choosing in chosen_symbols(document, patterns).items():
            matched.update(choosing)
            name = document.symbols[row].name
            names.setdefault(name, document.display_name(name) if len(names) < _MOST_NAMES else name)
    comparison.matched_patterns = matched
    comparison.functions = [name for name in comparison.functions if name in names]
    shown = ", ".join(list(names.values())[:_MOST_NAMES]) or "nothing"
    more = f" and {len(names) - _MOST_NAMES:,} more" if len(names) > _MOST_NAMES else ""
    comparison.notices.append(f"narrowed by --function to {shown}{more}")

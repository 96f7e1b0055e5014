"""The notice about the parts of a file that were compared as text."""

from __future__ import annotations

from collections import Counter

from irgitdiff.explain.wording import some
from irgitdiff.ir.document import Document

_MOST_FAULTS = 3  # a test of a parser has dozens, all on purpose


def malformed_notice(before: Document, after: Document) -> str:
    """The old side is named only for a fault that it has more often than the new."""
    only_old = Counter(fault for _, fault in before.malformed_parts) - Counter(f for _, f in after.malformed_parts)
    lines: dict[tuple[str, str], list[str]] = {}
    for document in (after, before):
        for offset, fault in document.malformed_parts:
            if document is after or fault in only_old:
                lines.setdefault((document.source.name, fault), []).append(str(document.source.line_of(offset)))
    faults = [f"{name}:{some(own)}: {fault}" for (name, fault), own in lines.items()]
    if faults[_MOST_FAULTS + 1 :]:
        faults[_MOST_FAULTS:] = [f"and {len(faults) - _MOST_FAULTS:,} other faults"]
    count = len(after.malformed_parts) + only_old.total()
    return f"{'one part was' if count == 1 else f'{count:,} parts were'} compared as text: {'; '.join(faults)}"

"""The findings about what stands outside the statements: comments, debug info, and constants that were left out."""

from __future__ import annotations

from collections.abc import Hashable, Iterator
from functools import partial
from operator import attrgetter

from irgitdiff.check.differences import AsideHunk, Elision, Verdict
from irgitdiff.ir.document import Document
from irgitdiff.result import Explanation, Mark, Mismatch
from irgitdiff.support.english import counted

_NOUNS = {
    "comment-changed": "comment",
    "name-changed": "name",
    "debug-info-changed": "debug info item",
    "definition-changed": "debug info item",
    "attribute-changed": "Function Attrs comment",
}
_ONCE_A_FILE = ("debug-info-changed", "definition-changed")


def aside_mismatches(before: Document, after: Document, verdict: Verdict) -> Iterator[Mismatch]:
    groups: dict[Hashable, list[AsideHunk]] = {}
    for hunk in verdict.of(AsideHunk):
        groups.setdefault(hunk.reason if hunk.reason in _ONCE_A_FILE else hunk, []).append(hunk)
    for hunks in groups.values():
        noun = _NOUNS.get(hunks[0].reason, "line")
        explain = partial(_explain, before, after, hunks, noun)
        yield Mismatch(hunks[0].reason, explain, differences=hunks, theme=f"{noun}s changed")
    if elisions := verdict.of(Elision):
        message = f"{counted(len(after.elided), 'constant')} could not be compared: the files leave the data out"
        old, new = ([Mark(*span) for span in document.elided] for document in (before, after))
        explanation = Explanation(message, old, new)
        yield Mismatch(
            "constant-elided",
            lambda: explanation,
            differences=elisions,
            places=len(after.elided),
            theme="constants elided",
        )


def _explain(before: Document, after: Document, hunks: list[AsideHunk], noun: str) -> Explanation:
    from irgitdiff.explain.text import hunk_marks

    ours: list[Mark] = []
    theirs: list[Mark] = []
    changed = added = removed = 0
    for old, new in (hunk.sides for hunk in hunks):
        spans, other_spans = ([(aside.start, aside.end) for aside in asides] for asides in (old, new))
        marks = hunk_marks(before.source, after.source, spans, other_spans, old[0].noise if old else "")
        ours += marks[0]
        theirs += marks[1]
        both = min(len(old), len(new))
        changed, added, removed = changed + both, added + len(new) - both, removed + len(old) - both
    amounts = ((changed, "changed"), (added, "added"), (removed, "removed"))
    message = ", ".join(f"{counted(amount, noun)} {verb}" for amount, verb in amounts if amount)
    return Explanation(message, sorted(ours, key=attrgetter("start")), sorted(theirs, key=attrgetter("start")))

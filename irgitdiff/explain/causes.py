"""Gathers differences under their causes, so that each cause is reported once with all its places."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from functools import partial

from irgitdiff.check.differences import Difference, Edit
from irgitdiff.explain.spots import Spot
from irgitdiff.ir.document import Document
from irgitdiff.ir.pairing import UNPAIRED, Pairing
from irgitdiff.result import Explanation, Mismatch, Spans

_MANY_STATEMENTS = 24
_ALWAYS_MARKED = 14  # a report draws three, and lists ten more


def rows_to_mark(document: Document, rows: list[int], spans: Spans) -> set[int]:
    """Of ascending rows: the first few, and those in the spans."""
    marked = set(rows[:_ALWAYS_MARKED])
    for start, end in spans:
        marked.update(rows[bisect_left(rows, document.row_at(start)) : bisect_right(rows, document.row_at(end))])
    return marked


class Cause:
    """A mismatch in the making."""

    __slots__ = ("edits", "explain", "position", "reason", "renamed", "symbols", "theme", "wholes")

    def __init__(self, reason: str, theme: str, explain: Explainer, position: int) -> None:
        self.reason = reason
        self.theme = theme
        self.explain = explain
        self.position = position
        """The new side's row by which it is sorted."""
        self.wholes: list[Difference] = []
        """The rows that were added, removed, moved or renamed, if that is the cause."""
        self.renamed: list[int] = []
        """The new side's rows among those, each of which is a place of its own."""
        self.edits: list[Edit] = []
        self.symbols: dict[str, None] = {}

    def marked_spots(self, pairing: Pairing, is_marked: IsMarked) -> Iterator[Spot]:
        return (Spot(pairing, edit) for edit in self.edits if is_marked(edit.after))

    @property
    def is_of_rows(self) -> bool:
        """Whether it is nothing but edits of statements."""
        return not self.wholes and not any(edit.definition for edit in self.edits)

    def mismatch(self, after: Document) -> Mismatch:
        rows = len({edit.after for edit in self.edits}) if self.edits else 0
        return Mismatch(
            self.reason,
            self._explain_all,
            differences=[*self.wholes, *self.edits],
            symbols=[name for name in self.symbols if name],
            places=rows if self.is_of_rows else 1,
            theme=self.theme,
            abridge=partial(self._abridged, after) if max(rows, len(self.renamed)) > _MANY_STATEMENTS else None,
        )

    def _explain_all(self) -> Explanation:
        return self.explain(self, lambda _: True)

    def _abridged(self, after: Document, spans: Spans) -> Mismatch:
        rows = [*self.renamed, *(edit.after for edit in self.edits)]
        marked = rows_to_mark(after, sorted(set(rows)), spans)
        abridged = Mismatch(self.reason, lambda: self.explain(self, marked.__contains__))
        abridged.omitted_places = sum(row not in marked for row in rows)
        return abridged


IsMarked = Callable[[int], bool]
"""Whether the places in a row of the new side get marks."""
Explainer = Callable[[Cause, IsMarked], Explanation]


class Causes:
    def __init__(self, pairing: Pairing, severity: Mapping[str, str]) -> None:
        self.pairing, self._severity = pairing, severity
        self._by_key: dict[Hashable, Cause] = {}
        self.of_removed_row: dict[int, Cause] = {}
        self.of_added_row: dict[int, Cause] = {}
        self.of_renaming: dict[Difference, Cause] = {}

    def __iter__(self) -> Iterator[Cause]:
        return iter(self._by_key.values())

    def get(self, key: Hashable) -> Cause | None:
        return self._by_key.get(key)

    def add(self, key: Hashable, cause: Cause) -> Cause:
        self._by_key[key] = cause
        return cause

    def file_whole(self, key: Hashable, theme: str, explain: Explainer, whole: Difference) -> Cause:
        """For a difference about a pair of rows as wholes."""
        cause = self.get(key) or self.add(key, Cause(whole.reason, theme, explain, whole.after))
        cause.symbols[self.pairing.after.document.symbol_at(whole.after)] = None
        cause.wholes.append(whole)
        return cause

    def count_alike(self, reason: str, others: Iterable[str]) -> bool:
        """Whether differences with these reasons may share a mismatch."""
        return all(self._severity[other] == self._severity[reason] for other in others)

    def position_of_old_row(self, row: int) -> int:
        partners = self.pairing.before.partners
        return next((partners[near] for near in range(row, max(row - 50, -1), -1) if partners[near] != UNPAIRED), row)

    def mismatches(self) -> list[Mismatch]:
        """Edits with one reason that were made in just the same statements are one mismatch."""
        merged: dict[Hashable, Cause] = {}
        for key, cause in self._by_key.items():
            if cause.is_of_rows:
                key = (cause.reason, *dict.fromkeys([edit.after for edit in cause.edits]))
            if (first := merged.setdefault(key, cause)) is not cause:
                first.edits += cause.edits
        after = self.pairing.after.document
        return [cause.mismatch(after) for cause in sorted(merged.values(), key=lambda cause: cause.position)]

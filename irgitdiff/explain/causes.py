"""Gathers differences under their causes, so that each cause is reported once with all its places."""

from __future__ import annotations

import re
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Hashable, Iterator, Sequence
from functools import partial

from irgitdiff.check.differences import Difference, Edit
from irgitdiff.explain.marks import Marks
from irgitdiff.explain.spots import Spot
from irgitdiff.explain.wording import some
from irgitdiff.ir.document import Document
from irgitdiff.ir.pairing import UNPAIRED, Pairing, Side
from irgitdiff.result import Explanation, Mark, Mismatch, Spans
from irgitdiff.support.bulk import each_once

_MANY_STATEMENTS = 24  # with more, only the places that are printed are worked out
_ALWAYS_MARKED = 14  # a report draws three, and lists ten more


def rows_to_mark(document: Document, rows: Sequence[int], spans: Spans) -> set[int]:
    """Of ascending rows: the first few, and those in the spans."""
    marked = set(rows[:_ALWAYS_MARKED])
    for start, end in spans:
        marked.update(rows[bisect_left(rows, document.row_at(start)) : bisect_right(rows, document.row_at(end))])
    return marked


def _mentions(sentence: str, name: str) -> bool:
    return any(not re.match(r"[\w.]", rest) for rest in sentence.split(name)[1:])


class Cause:
    """A mismatch in the making."""

    __slots__ = (
        "edits",
        "explain",
        "places",
        "position",
        "reason",
        "renamed",
        "symbols",
        "theme",
        "wholes",
        "word_theme",
    )

    def __init__(self, reason: str, theme: str, explain: Explainer, position: int) -> None:
        self.reason = reason
        self.theme = theme
        self.word_theme: Callable[[], str] | None = None
        self.explain = explain
        self.position = position
        """The new side's row by which it is sorted."""
        self.wholes: list[Difference] = []
        """The rows that were added, removed, moved or renamed, if that is the cause."""
        self.places: list[int] = []
        """If the same was done to those at several places, a row of the new side at each."""
        self.renamed: list[int] = []
        """The new side's rows of renamed symbols."""
        self.edits: list[Edit] = []
        self.symbols: dict[str, None] = {}

    @property
    def edited_places(self) -> int:
        return len(each_once([edit.place for edit in self.edits]))

    def marked_spots(self, pairing: Pairing, is_marked: IsMarked) -> Iterator[Spot]:
        return (Spot(pairing, edit) for edit in self.edits if is_marked(edit.after))

    def mismatch(self, after: Document) -> Mismatch:
        edited = self.edited_places
        mismatch = Mismatch(
            self.reason,
            self._explain_all,
            differences=[*self.wholes, *self.edits],
            symbols=[name for name in self.symbols if name],
            places=max(len(self.places), 1) if self.wholes else edited,
            theme=self.theme,
            abridge=partial(self._abridged, after)
            if max(edited, len(self.renamed), len(self.places)) > _MANY_STATEMENTS
            else None,
        )
        mismatch.word_theme = self.word_theme
        return mismatch

    def _explain_all(self) -> Explanation:
        return self.explain(self, lambda _: True)

    def _abridged(self, after: Document, spans: Spans) -> Mismatch:
        rows = [*self.renamed, *self.places, *(edit.after for edit in self.edits)]
        marked = rows_to_mark(after, each_once(rows), spans)
        abridged = Mismatch(self.reason, lambda: self.explain(self, marked.__contains__))
        abridged.omitted_places = sum(row not in marked for row in rows)
        return abridged


IsMarked = Callable[[int], bool]
"""Whether the places in a row of the new side get marks."""
Explainer = Callable[[Cause, IsMarked], Explanation]


class Causes:
    """Those of one severity."""

    def __init__(self, pairing: Pairing) -> None:
        self.pairing = pairing
        self._by_key: dict[Hashable, Cause] = {}
        self.of_removed_row: list[Cause | None] = [None] * (len(pairing.before.partners) + 1)
        self.of_added_row: list[Cause | None] = [None] * (len(pairing.after.partners) + 1)
        """Each has one more, as `row_of` gives that for a free name."""
        self.of_renaming: dict[Difference, Cause] = {}
        self.companions: dict[Cause, list[tuple[Side, int, bool]]] = {}
        """Symbols that came or went with a cause, and whether its sentence names them."""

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

    def companion_marks(self, cause: Cause) -> Iterator[Marks]:
        for side, row, _ in self.companions.get(cause, ()):
            marks = [Mark(side.document.row_span(row)[0], side.document.row_span(side.document.end_of(row) - 1)[1])]
            yield ([], marks) if side is self.pairing.after else (marks, [])

    def with_companions(self, message: str, cause: Cause) -> str:
        companions = [(side.document, row) for side, row, is_named in self.companions.get(cause, ()) if is_named]
        names = [document.display_name(document.symbols[row].name) for document, row in companions]
        names = [name for name in names if not _mentions(message, name)]
        return f"{message}, with {some(names)}" if names else message

    def new_name_at(self, old_row: int) -> str:
        """The name that the symbol around an old row now has."""
        before = self.pairing.before
        for row in before.document.ancestors(old_row):
            if row in before.document.symbols and before.partners[row] != UNPAIRED:
                return self.pairing.after.document.symbol_at(before.partners[row])
        return before.document.symbol_at(old_row)

    def position_of_old_row(self, row: int) -> int:
        partners = self.pairing.before.partners
        return next((partners[near] for near in range(row, max(row - 50, -1), -1) if partners[near] != UNPAIRED), row)

    def mismatches(self) -> list[tuple[int, Mismatch]]:
        """Each with its position."""
        return [(cause.position, cause.mismatch(self.pairing.after.document)) for cause in self]

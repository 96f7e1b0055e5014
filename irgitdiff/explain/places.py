"""The causes that are paired statements in another place, or under another name."""

from __future__ import annotations

from collections.abc import Hashable, Iterator
from functools import partial

from irgitdiff.align.checker import Findings
from irgitdiff.align.pairing import UNPAIRED, Side
from irgitdiff.bulk import column
from irgitdiff.english import counted
from irgitdiff.explain.causes import Cause, Causes, Explainer, IsMarked, bare_name
from irgitdiff.explain.edits import Site, statement_name
from irgitdiff.explain.marks import marks_of, merged
from irgitdiff.explain.unpaired import listing
from irgitdiff.explain.wording import line_of_row, some
from irgitdiff.ir.document import Document
from irgitdiff.result import Explanation, Mark
from irgitdiff.settings import Settings

_MOST_SINGLE_MOVES = 1000


class PlaceCollector:
    def __init__(self, before: Side, causes: Causes, settings: Settings) -> None:
        self._side, self._causes, self._settings = before, causes, settings
        self._before, self._after = before.document, before.other.document

    def collect(self, findings: Findings) -> None:
        self._collect_moved(findings.moved)
        for row in findings.moved_symbols:
            self._add("symbol-moved", "symbol-moved", "symbols reordered", self._explain_reordered, row)
        for row in findings.renamed_symbols:
            self._collect_renamed(row)
        for slot in findings.renamed_slots:
            reason = self._before.fixed_names.get(slot) or self._after.fixed_names[self._side.slot_partners[slot]]
            explain = partial(self._explain_name, slot)
            self._add(("name", slot), reason, "name changed", explain, self._before.row_of(slot))

    def _add(self, key: Hashable, reason: str, theme: str, explain: Explainer, row: int) -> Cause:
        partner = self._side.partners[row]
        cause = self._causes.get(key) or self._causes.add(key, Cause(reason, theme, explain, partner))
        cause.symbols[self._after.symbol_at(partner)] = None
        cause.rows.append(row)
        return cause

    def _collect_moved(self, rows: list[int]) -> None:
        """Statements that moved together are one cause."""
        partners = self._side.partners
        groups_in_region: dict[int, list[list[int]]] = {}
        following = UNPAIRED, UNPAIRED
        for row in rows:
            if (row, partners[row]) != following:
                group: list[int] = []
                groups_in_region.setdefault(self._before.parents[row], []).append(group)
            group.append(row)
            following = self._before.end_of(row), self._after.end_of(partners[row])
        for groups in groups_in_region.values():
            first, last = groups[0][0], groups[-1][-1]
            if len(groups) > max(_MOST_SINGLE_MOVES, (last - first) // 2):
                cause = self._add(("moved", first), "op-moved", "statements reordered", self._explain_shuffled, first)
                cause.rows = [row for group in groups for row in group]
                continue
            for group in groups:
                theme = f"{self._before.shapes[group[0]].name} moved"
                for row in group:
                    self._add(("moved", group[0]), "op-moved", theme, self._explain_moved, row)

    def _explain_shuffled(self, cause: Cause, _is_marked: IsMarked) -> Explanation:
        """Most of a long stretch moved, each statement to a place of its own."""
        partners = sorted(column(self._side.partners, cause.rows))
        return Explanation(
            f"{listing(self._after, partners)} were put in another order",
            [_statements_mark(self._before, cause.rows[0], cause.rows[-1])],
            [_statements_mark(self._after, partners[0], partners[-1])],
            Site(self._after, partners[0]).path(),
        )

    def _explain_moved(self, cause: Cause, _is_marked: IsMarked) -> Explanation:
        before, after = self._before, self._after
        partners = [self._side.partners[row] for row in cause.rows]
        old_parent, new_parent = before.parents[cause.rows[0]], after.parents[partners[0]]
        way = ""
        if old_parent >= 0 and new_parent in self._partners_around(old_parent):
            way = f"out of {statement_name(before, old_parent)}, "
        elif new_parent >= 0 and (old_parent < 0 or self._side.partners[old_parent] != new_parent):
            way = f"into {'a later region of ' * after.shapes[new_parent].closes}{statement_name(after, new_parent)}, "
        ours, theirs = (
            [_statements_mark(document, row, row) for row in rows]
            for document, rows in ((before, cause.rows), (after, partners))
        )
        ours[0].label, theirs[0].label = "was here", "is here"
        lines = f"from line {line_of_row(before, cause.rows[0])} to line {line_of_row(after, partners[0])}"
        return Explanation(
            f"{listing(after, partners)} moved {way}{lines}", ours, theirs, Site(after, partners[0]).path()
        )

    def _partners_around(self, row: int) -> Iterator[int]:
        """The partners of the rows that open the regions around an old row; -1 stands for the file."""
        while (row := self._before.parents[row]) >= 0:
            if self._side.partners[row] != UNPAIRED:
                yield self._side.partners[row]
        yield -1

    def _explain_reordered(self, cause: Cause, _is_marked: IsMarked) -> Explanation:
        partners = sorted(self._side.partners[row] for row in cause.rows)
        return Explanation(
            f"{some([statement_name(self._after, row) for row in partners])} moved among the symbols",
            [Mark(*self._before.row_span(row)) for row in cause.rows],
            [Mark(*self._after.row_span(row)) for row in partners],
            Site(self._after, partners[0]).path(),
        )

    def _collect_renamed(self, row: int) -> None:
        old, new = self._before.symbols[row], self._after.symbols[self._side.partners[row]]
        if old.is_renameable and new.is_renameable:
            if reason := old.renaming or new.renaming:
                cause = self._add(reason, reason, "private names changed", self._explain_renamed, row)
                cause.renamed.append(self._side.partners[row])
        elif old.name and new.name:  # a name that came or went is a difference of the row's own
            cause = self._add(("renamed", row), "symbol-renamed", f"{new.noun} renamed", self._explain_renamed, row)
            self._causes.of_renaming[bare_name(old.name), bare_name(new.name)] = cause

    def _explain_renamed(self, cause: Cause, is_marked: IsMarked) -> Explanation:
        old, new, partners = self._before, self._after, self._side.partners
        groups = [marks_of(edit, self._settings) for edit in cause.marked_edits(is_marked)]
        marked = {edit.before.row for edit in cause.edits}
        groups += [
            ([_hole_mark(old, row, 0)], [_hole_mark(new, partners[row], 0)])
            for row in cause.rows
            if row not in marked and is_marked(partners[row])
        ]
        names = [(old.symbols[row].name, new.symbols[partners[row]].name) for row in cause.rows]
        first = partners[cause.rows[0]]
        if len(names) == 1:
            message = f"{new.symbols[first].noun} {names[0][0]} was renamed to {names[0][1]}"
        else:
            message = f"{counted(len(names), 'private name')} changed: {some([' to '.join(pair) for pair in names])}"
        if uses := sum(edit.after.row != first for edit in cause.edits):
            message += f", here and in {counted(uses, 'use')}"
        return Explanation(message, *merged(groups), Site(new, first).path())

    def _explain_name(self, slot: int, cause: Cause, _is_marked: IsMarked) -> Explanation:
        old, new, partner = self._before, self._after, self._side.slot_partners[slot]
        row, other_row = old.row_of(slot), new.row_of(partner)
        return Explanation(
            f"`{old.names[slot]}` of {statement_name(new, other_row)} was renamed to `{new.names[partner]}`",
            [_hole_mark(old, row, slot - old.first_slots[row])],
            [_hole_mark(new, other_row, partner - new.first_slots[other_row])],
            Site(new, other_row).path(),
        )


def _statements_mark(document: Document, first: int, last: int) -> Mark:
    return Mark(document.row_span(first)[0], document.row_span(document.end_of(last) - 1)[1])


def _hole_mark(document: Document, row: int, hole: int) -> Mark:
    """A hole of a row, or the whole row if it has none."""
    parts = document.row_parts(row)
    leaves = (node for node in parts.walk() if node.holes == (hole,) and not node.children)
    return Mark(*document.span(row, next(leaves, parts)))

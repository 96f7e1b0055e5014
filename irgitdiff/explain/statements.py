"""The causes that concern whole statements: added, removed, moved and renamed ones."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Iterator
from functools import partial

from irgitdiff.compare.checker import Findings
from irgitdiff.compare.pairing import UNPAIRED, Side
from irgitdiff.explain.causes import Cause, Causes
from irgitdiff.explain.edits import Site, distinct_marks, statement_name
from irgitdiff.explain.suggestions import Suggester
from irgitdiff.explain.wording import counted, describe_value, line_of_row
from irgitdiff.ir.document import BLOCK, Document
from irgitdiff.result import Explanation, Mark, Note

_MOST_NAMES_LISTED = 3


def bare_name(name: str) -> str:
    return name.lstrip("@%").strip('"')


def language_notes(document: Document, rows: Iterable[int]) -> list[Note]:
    row_of_shape = {document.shapes[row]: row for row in reversed(list(rows))}
    notes: dict[tuple[str, str], int] = {}
    for row in sorted(row_of_shape.values()):
        for note in document.notes(row):
            notes.setdefault(note, row)
    return [Note(*note, after=[Mark(*document.row_span(row))]) for note, row in notes.items()]


class StatementCollector:
    def __init__(self, before: Side, causes: Causes, suggester: Suggester) -> None:
        self._before, self._after, self._causes, self._suggester = before, before.other, causes, suggester

    def collect(self, findings: Findings) -> None:
        self._collect_unpaired(self._before, findings.removed, "removed", self._causes.of_removed_row)
        self._collect_unpaired(self._after, findings.added, "added", self._causes.of_added_row)
        self._collect_moved(findings.moved)
        for row in findings.moved_symbols:
            self._add("symbol-moved", "symbol-moved", "symbols reordered", self._explain_reordered, row).rows.append(
                row
            )
        for row in findings.renamed_symbols:
            self._collect_renamed(row)
        for slot in findings.renamed_slots:
            row, partner = self._before.document.row_of(slot), self._before.slot_partners[slot]
            reason = self._before.document.fixed_names.get(slot) or self._after.document.fixed_names[partner]
            self._add(("name", slot), reason, "name changed", partial(self._explain_name, slot), row).rows.append(row)

    def _add(self, key: Hashable, reason: str, theme: str, explain: Callable[[Cause], Explanation], row: int) -> Cause:
        """`row` is a paired row of the old side."""
        partner = self._before.partners[row]
        cause = self._causes.get(key) or self._causes.add(key, Cause(reason, theme, explain, partner))
        cause.symbols[self._after.document.symbol_at(partner)] = None
        return cause

    # Added and removed statements.

    def _collect_unpaired(self, side: Side, rows: list[int], verb: str, cause_of: dict[int, Cause]) -> None:
        """A run of statements is one cause, and so is a symbol with all that is in it."""
        document = side.document
        for row in rows:
            symbol = document.symbols.get(row)
            cause = cause_of.get(document.parents[row])
            if cause is None or (
                document.parents[row] + 1 < row and row - 1 not in cause_of and not document.shapes[row].closes
            ):
                neighbour = None if symbol else cause_of.get(row - 1)
                cause = neighbour if neighbour and neighbour.reason.startswith("op-") else None
            if cause is None:
                is_symbol = symbol is not None and bool(symbol.name)
                name = symbol.noun if symbol else document.shapes[row].name
                position = row if side is self._after else self._causes.position_of_old_row(row)
                reason = f"{'symbol' if is_symbol else 'op'}-{verb}"
                cause = Cause(reason, f"{name} {verb}", partial(self._explain_unpaired, side), position)
                self._causes.add((verb, row), cause).symbols[document.symbol_at(row)] = None
            elif symbol:
                cause.symbols[symbol.name] = None
            cause_of[row] = cause
            cause.rows.append(row)

    def _explain_unpaired(self, side: Side, cause: Cause) -> Explanation:
        document, first, is_added = side.document, cause.rows[0], side is self._after
        spans = list(_statement_spans(document, cause.rows))
        marks = [Mark(start, end) for _, start, end in spans]
        marks[0].label = "new" if is_added else "removed"
        heads = [row for row, _, _ in spans if not document.shapes[row].closes or row == first]
        before, after = ([], marks) if is_added else (marks, [])
        for edit in cause.edits:
            old, new = map(describe_value, (edit.before.document, edit.after.document), edit.targets())
            ours, theirs = edit.marks("", f"read {old} before" if is_added else f"now reads {new}")
            before += ours
            after += theirs
        notes = language_notes(document, cause.rows) if is_added else []
        notes += self._suggester.notes(side, heads)
        message = _unpaired_message(side, heads, is_added=is_added)
        return Explanation(message, distinct_marks(before), distinct_marks(after), Site(document, first).path(), notes)

    # Moved statements.

    def _collect_moved(self, rows: list[int]) -> None:
        document, partners = self._before.document, self._before.partners
        cause, next_row, next_partner = None, UNPAIRED, UNPAIRED
        for row in rows:
            if cause is None or (row, partners[row]) != (next_row, next_partner):
                cause = self._add(
                    ("moved", row), "op-moved", f"{document.shapes[row].name} moved", self._explain_moved, row
                )
            cause.rows.append(row)
            next_row, next_partner = document.end_of(row), self._after.document.end_of(partners[row])

    def _explain_moved(self, cause: Cause) -> Explanation:
        before, after = self._before.document, self._after.document
        partners = [self._before.partners[row] for row in cause.rows]
        first, new_first = cause.rows[0], partners[0]
        old_line, new_line = line_of_row(before, first), line_of_row(after, new_first)
        old_parent, new_parent = before.parents[first], after.parents[new_first]
        if old_parent >= 0 and new_parent in _enclosing(self._before, old_parent):
            way = f"out of {statement_name(before, old_parent)}, "
        elif new_parent >= 0 and (old_parent < 0 or self._before.partners[old_parent] != new_parent):
            way = f"into {'another region of ' * after.shapes[new_parent].closes}{statement_name(after, new_parent)}, "
        else:
            way = ""
        marks = [
            [Mark(document.row_span(row)[0], document.row_span(document.end_of(row) - 1)[1]) for row in rows]
            for document, rows in ((before, cause.rows), (after, partners))
        ]
        marks[0][0].label, marks[1][0].label = "was here", "is here"
        message = f"{_listing(after, partners)} moved {way}from line {old_line} to line {new_line}"
        return Explanation(message, *marks, Site(after, new_first).path())

    def _explain_reordered(self, cause: Cause) -> Explanation:
        before, after = self._before.document, self._after.document
        partners = sorted(self._before.partners[row] for row in cause.rows)
        marks = [
            [Mark(*document.row_span(row)) for row in rows]
            for document, rows in ((before, cause.rows), (after, partners))
        ]
        message = f"{_some([statement_name(after, row) for row in partners])} moved among the symbols"
        return Explanation(message, *marks, Site(after, partners[0]).path())

    # New names.

    def _collect_renamed(self, row: int) -> None:
        old, new = self._before.document.symbols[row], self._after.document.symbols[self._before.partners[row]]
        reasons = {old.renaming, new.renaming} - {None}
        if "symbol-renamed" in reasons:
            if not old.name or not new.name:
                return  # the name that came or went is a difference of the row's own
            cause = self._add(("renamed", row), "symbol-renamed", f"{new.noun} renamed", self._explain_renamed, row)
            self._causes.of_renaming[bare_name(old.name), bare_name(new.name)] = cause
        elif reason := old.renaming or new.renaming:
            cause = self._add(reason, reason, "private names changed", self._explain_renamed, row)
        else:
            return
        cause.rows.append(row)

    def _explain_renamed(self, cause: Cause) -> Explanation:
        old, new = self._before.document, self._after.document
        before, after, renamings = [], [], []
        for row in cause.rows:
            partner = self._before.partners[row]
            renamings.append(f"{old.symbols[row].name} to {new.symbols[partner].name}")
            if not any(edit.before.row == row for edit in cause.edits):
                before.append(_name_mark(old, row, 0))
                after.append(_name_mark(new, partner, 0))
        for edit in cause.edits:
            ours, theirs = edit.marks()
            before += ours
            after += theirs
        first = self._before.partners[cause.rows[0]]
        if len(renamings) == 1:
            message = f"{new.symbols[first].noun} {renamings[0].replace(' to ', ' was renamed to ', 1)}"
        else:
            message = f"{counted(len(renamings), 'private name')} changed: {_some(renamings)}"
        if uses := sum(edit.after.row != first for edit in cause.edits):
            message += f", here and in {counted(uses, 'use')}"
        return Explanation(message, distinct_marks(before), distinct_marks(after), Site(new, first).path())

    def _explain_name(self, slot: int, cause: Cause) -> Explanation:
        old, new, partner = self._before.document, self._after.document, self._before.slot_partners[slot]
        row, other_row = old.row_of(slot), new.row_of(partner)
        message = f"`{old.names[slot]}` of {statement_name(new, other_row)} was renamed to `{new.names[partner]}`"
        before, after = (
            _name_mark(old, row, slot - old.first_slots[row]),
            _name_mark(new, other_row, partner - new.first_slots[other_row]),
        )
        return Explanation(message, [before], [after], Site(new, other_row).path())


def _name_mark(document: Document, row: int, hole: int) -> Mark:
    """A hole of a row, or the whole row if it has none."""
    parts = document.row_parts(row)
    leaves = (node for node in parts.walk() if node.holes == (hole,) and not node.children)
    return Mark(*document.span(row, next(leaves, parts)))


def _enclosing(side: Side, row: int) -> Iterator[int]:
    """The partners of the rows that open the regions around a row; -1 stands for the file."""
    while row >= 0:
        row = side.document.parents[row]
        if row < 0 or side.partners[row] != UNPAIRED:
            yield side.partners[row] if row >= 0 else -1


def _statement_spans(document: Document, rows: list[int]) -> Iterator[tuple[int, int, int]]:
    """One span for each statement that is among the rows whole, and for each other row; each after its row."""
    index = 0
    while index < len(rows):
        row = rows[index]
        length = document.end_of(row) - row
        if rows[index + length - 1 : index + length] != [row + length - 1]:
            length = 1
        start, end = document.row_span(row)
        yield row, start, max(end, document.row_span(row + length - 1)[1])
        index += length


def _unpaired_message(side: Side, heads: list[int], *, is_added: bool) -> str:
    document, first = side.document, heads[0]
    if (symbol := document.symbols.get(first)) and symbol.name:
        return f"{symbol.noun} {symbol.name} was {'added' if is_added else 'removed'}"
    if document.shapes[first].closes:
        return f"a region was {'added to' if is_added else 'removed from'} {statement_name(document, first)}"
    what = f"{_listing(document, heads)} {'was' if len(heads) == 1 or _is_one_block(document, heads) else 'were'}"
    end = document.end_of(heads[-1])
    if len(side.unpaired(range(first, end))) < end - first:
        return f"{what} {'put' if is_added else 'removed from'} around statements that stay"
    what += " inserted" if is_added else " removed"
    if end < len(document.shapes) and not document.shapes[end].closes and document.shapes[end].kind != BLOCK:
        return f"{what} before {statement_name(document, end)}"
    return f"{what} at the end of {'its block' if document.parents[first] >= 0 else 'the file'}"


def _is_one_block(document: Document, rows: list[int]) -> bool:
    return [row for row in rows if document.shapes[row].kind == BLOCK] == rows[:1]


def _listing(document: Document, rows: list[int]) -> str:
    if _is_one_block(document, rows):
        name = " ".join(
            ["block", *document.names[document.first_slots[rows[0]] : document.first_slots[rows[0] + 1]][:1]]
        )
        return f"{name}, with {counted(len(rows) - 1, 'statement')}," if len(rows) > 1 else name
    names = [statement_name(document, row) for row in rows]
    return names[0] if len(rows) == 1 else f"{len(rows):,} statements ({_some(list(dict.fromkeys(names)))})"


def _some(names: list[str]) -> str:
    shown = ", ".join(names[:_MOST_NAMES_LISTED])
    return shown + (f" and {len(names) - _MOST_NAMES_LISTED:,} more" if len(names) > _MOST_NAMES_LISTED else "")

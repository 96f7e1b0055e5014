"""The causes that are statements or symbols which only one side has."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from itertools import filterfalse

from irgitdiff.check.differences import Difference
from irgitdiff.english import counted
from irgitdiff.explain.causes import Cause, Causes, IsMarked
from irgitdiff.explain.marks import marks_of, merged
from irgitdiff.explain.reach import is_private_data
from irgitdiff.explain.spots import Site, statement_name
from irgitdiff.explain.suggestions import Suggester
from irgitdiff.explain.wording import block_name, describe_values, some
from irgitdiff.ir.document import BLOCK, TEXT, Document
from irgitdiff.ir.pairing import UNPAIRED
from irgitdiff.result import Explanation, Mark, Note
from irgitdiff.settings import Settings

MOST_LABELS = 20
"""Of the places of one mismatch, so many get a label."""
_MOST_MARKED_SINGLY = 1000
_MOST_SHAPES_NOTED = 500


def language_notes(document: Document, rows: Iterable[int]) -> list[Note]:
    row_of_shape = {document.shapes[row].text: row for row in reversed(list(rows))}
    notes: dict[tuple[str, str], int] = {}
    for row in sorted(row_of_shape.values())[:_MOST_SHAPES_NOTED]:
        for note in document.notes(row):
            notes.setdefault(note, row)
    return [Note(*note, after=[Mark(*document.row_span(row))]) for note, row in notes.items()]


def listing(document: Document, rows: list[int]) -> str:
    """Names some consecutive statements."""
    if _is_one_block(document, rows):
        return block_name(document, rows[0]) + (f", with {counted(len(rows) - 1, 'statement')}," * (len(rows) > 1))
    if len(rows) == 1:
        return statement_name(document, rows[0])
    blocks = sum(document.shapes[row].kind == BLOCK for row in rows)
    names = dict.fromkeys(document.shapes[row].name for row in rows if document.shapes[row].kind != BLOCK)
    statements = f"{counted(len(rows) - blocks, 'statement')} ({some(list(names))})"
    return f"{statements} and {counted(blocks, 'label')}" if blocks else statements


def _is_one_block(document: Document, rows: list[int]) -> bool:
    return [row for row in rows if document.shapes[row].kind == BLOCK] == rows[:1]


class UnpairedCollector:
    def __init__(self, causes: Causes, suggester: Suggester, settings: Settings, *, is_new: bool) -> None:
        self._side = causes.pairing.after if is_new else causes.pairing.before
        self._causes, self._suggester, self._settings = causes, suggester, settings
        self._is_new = is_new
        self._verb = "added" if is_new else "removed"
        self._cause_of = causes.of_added_row if is_new else causes.of_removed_row
        self._rows: dict[Cause, list[int]] = {}
        self._companions: dict[Cause, list[int]] = {}

    def collect(self, differences: Sequence[Difference]) -> None:
        """A run of statements is one cause, and so is a symbol with all that is in it."""
        document, cause_of = self._side.document, self._cause_of
        by_row = {one.after if self._is_new else one.before: one for one in differences}
        private = {
            row: None
            for row in document.symbols
            if row in by_row and is_private_data(document, row) and not document.shapes[row].opens
        }
        for row in filterfalse(private.__contains__, by_row):
            symbol, previous, reason = document.symbols.get(row), cause_of.get(row - 1), by_row[row].reason
            cause = cause_of.get(document.parents[row])
            if cause is None or not (previous or document.shapes[row].closes):
                cause = (
                    previous
                    if previous and not symbol and previous.reason == reason and not reason.startswith("symbol-")
                    else None
                )
            if cause is None or (cause.reason != reason and not self._causes.count_alike(cause.reason, [reason])):
                cause = self._new_cause(row, reason)
            elif symbol:
                cause.symbols[symbol.name] = None
            cause_of[row] = cause
            cause.wholes.append(by_row[row])
            self._rows[cause].append(row)
        for row in reversed(private):  # a table is written after the strings that it points to
            self._collect_private(row, by_row[row])

    def _collect_private(self, row: int, difference: Difference) -> None:
        """A string or a type goes with the statements that came or went with it, if nothing else uses it."""
        document = self._side.document
        users = {self._cause_of.get(document.row_of(slot)) for slot in document.flow.uses_of(row)}
        if len(users) == 1 and (cause := users.pop()) and self._causes.count_alike(cause.reason, [difference.reason]):
            self._companions.setdefault(cause, []).insert(0, row)
        else:
            cause = self._new_cause(row, difference.reason)
            self._rows[cause].append(row)
        cause.wholes.append(difference)
        self._cause_of[row] = cause

    def _new_cause(self, row: int, reason: str) -> Cause:
        document = self._side.document
        symbol = document.symbols.get(row)
        what = symbol.noun if symbol else "line" if document.shapes[row].kind == TEXT else statement_name(document, row)
        position = row if self._is_new else self._causes.position_of_old_row(row)
        cause = self._causes.add((self._verb, row), Cause(reason, f"{what} {self._verb}", self._explain, position))
        cause.symbols[document.symbol_at(row)] = None
        self._rows[cause] = []
        return cause

    def _explain(self, cause: Cause, is_marked: IsMarked) -> Explanation:
        document, rows = self._side.document, self._rows[cause]
        first = rows[0]
        statements, own = _marked_statements(document, rows)
        own[0].label = "new" if self._is_new else "removed"
        companions = self._companions.get(cause, [])
        own += [Mark(*document.row_span(row)) for row in companions]
        groups = [([], own) if self._is_new else (own, [])]
        for number, spot in enumerate(cause.marked_spots(self._causes.pairing, is_marked)):
            label = ""
            if number < MOST_LABELS:
                old, new = describe_values(spot)
                label = f"read {old} before" if self._is_new else f"now reads {new}"
            groups.append(marks_of(spot, self._settings, ("", label)))
        heads = [row for row in statements if not document.shapes[row].closes or row == first]
        notes = language_notes(document, rows) if self._is_new else []
        notes += self._suggester.notes(self._side, heads) if document.shapes[first].kind != TEXT else []
        message = self._message(heads)
        if companions:
            message += f", with {some([document.symbols[row].name for row in companions])}"
        return Explanation(message, *merged(groups), Site(self._side, first).path(), notes)

    def _message(self, heads: list[int]) -> str:
        document, first = self._side.document, heads[0]
        if document.shapes[first].kind == TEXT:
            return f"{counted(len(heads), 'line')} {self._verb}"
        if (symbol := document.symbols.get(first)) and symbol.name:
            return f"{symbol.noun} {symbol.name} was {self._verb}"
        if symbol and self._side.partners[first + 1 : first + 2] == [UNPAIRED]:
            return f"a {symbol.noun} was {self._verb}"
        if document.shapes[first].closes:
            return f"a region was {'added to' if self._is_new else 'removed from'} {statement_name(document, first)}"
        what = f"{listing(document, heads)} {'was' if len(heads) == 1 or _is_one_block(document, heads) else 'were'}"
        end = max(map(document.end_of, heads))
        if len(self._side.unpaired(range(first, end))) < end - first:
            return f"{what} {'put' if self._is_new else 'removed from'} around statements that stay"
        what += " inserted" if self._is_new else " removed"
        if end < len(document.shapes) and not document.shapes[end].closes and document.shapes[end].kind != BLOCK:
            return f"{what} before {statement_name(document, end)}"
        if document.shapes[first].kind == BLOCK:
            return what
        if end < len(document.shapes) and document.shapes[first].kind == document.shapes[end].kind == BLOCK:
            return f"{what} before {block_name(document, end)}"
        if document.shapes[first].kind == BLOCK:
            return f"{what} at the end of its region"
        return f"{what} at the end of {'its block' if document.parents[first] >= 0 else 'the file'}"


def _marked_statements(document: Document, rows: list[int]) -> tuple[list[int], list[Mark]]:
    """The first row of each statement that is written, and its mark. A very long run has one mark in all."""

    def mark(first: int, last: int) -> Mark:
        start, end = document.row_span(first)
        return Mark(start, max(end, document.row_span(last)[1]) if last > first else end)

    last_rows = dict(_statements(document, rows))
    if len(last_rows) > _MOST_MARKED_SINGLY and rows[-1] - rows[0] == len(rows) - 1:
        return list(last_rows), [mark(rows[0], rows[-1])]
    marks = {row: one for row, last in last_rows.items() if (one := mark(row, last)).start < one.end or row == rows[0]}
    return list(marks), list(marks.values())


def _statements(document: Document, rows: list[int]) -> Iterator[tuple[int, int]]:
    """The first and last row of each statement that is among the rows whole, and of each other row."""
    index = 0
    while index < len(rows):
        row = rows[index]
        length = document.end_of(row) - row
        if length > 1 and rows[index + length - 1 : index + length] != [row + length - 1]:
            length = 1
        yield row, row + length - 1
        index += length

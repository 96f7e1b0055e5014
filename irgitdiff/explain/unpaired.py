"""The causes that are statements or symbols which only one side has."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import filterfalse

from irgitdiff.align.pairing import UNPAIRED, Side
from irgitdiff.english import counted
from irgitdiff.explain.causes import Cause, Causes, IsMarked
from irgitdiff.explain.edits import Site, statement_name
from irgitdiff.explain.marks import marks_of, merged
from irgitdiff.explain.suggestions import Suggester
from irgitdiff.explain.wording import block_name, describe_values, some
from irgitdiff.ir.document import BLOCK, Document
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
    def __init__(self, side: Side, causes: Causes, suggester: Suggester, settings: Settings, *, is_new: bool) -> None:
        self._side, self._causes, self._suggester, self._settings = side, causes, suggester, settings
        self._is_new = is_new
        self._verb = "added" if is_new else "removed"
        self._companions: dict[Cause, list[int]] = {}

    def collect(self, rows: list[int]) -> None:
        """A run of statements is one cause, and so is a symbol with all that is in it."""
        document = self._side.document
        cause_of = self._causes.of_added_row if self._is_new else self._causes.of_removed_row
        private = {row: None for row in rows if _is_private_data(document, row)}
        for row in filterfalse(private.__contains__, rows):
            symbol, previous = document.symbols.get(row), cause_of.get(row - 1)
            cause = cause_of.get(document.parents[row])
            if cause is None or not (previous or document.shapes[row].closes):
                cause = previous if previous and not symbol and previous.reason.startswith("op-") else None
            if cause is None:
                cause = self._new_cause(row)
            elif symbol:
                cause.symbols[symbol.name] = None
            cause_of[row] = cause
            cause.rows.append(row)
        for row in reversed(private):  # a table is written after the strings that it points to
            self._collect_private(row, cause_of)

    def _collect_private(self, row: int, cause_of: dict[int, Cause]) -> None:
        """A string or a type goes with the statements that came or went with it, if nothing else uses it."""
        users = {cause_of.get(self._side.document.row_of(slot)) for slot in self._side.uses_of(row)}
        if len(users) == 1 and (cause := users.pop()):
            self._companions.setdefault(cause, []).insert(0, row)
        else:
            cause = self._new_cause(row)
            cause.rows.append(row)
        cause_of[row] = cause

    def _new_cause(self, row: int) -> Cause:
        document = self._side.document
        symbol = document.symbols.get(row)
        reason = f"{'symbol' if symbol and symbol.name else 'op'}-{self._verb}"
        theme = f"{symbol.noun if symbol else statement_name(document, row)} {self._verb}"
        position = row if self._is_new else self._causes.position_of_old_row(row)
        cause = self._causes.add((self._verb, row), Cause(reason, theme, self._explain, position))
        cause.symbols[document.symbol_at(row)] = None
        return cause

    def _explain(self, cause: Cause, is_marked: IsMarked) -> Explanation:
        document, first = self._side.document, cause.rows[0]
        statements, own = _marked_statements(document, cause.rows)
        own[0].label = "new" if self._is_new else "removed"
        companions = self._companions.get(cause, [])
        own += [Mark(*document.row_span(row)) for row in companions]
        groups = [([], own) if self._is_new else (own, [])]
        for number, edit in enumerate(cause.marked_edits(is_marked)):
            label = ""
            if number < MOST_LABELS:
                old, new = describe_values(edit)
                label = f"read {old} before" if self._is_new else f"now reads {new}"
            groups.append(marks_of(edit, self._settings, ("", label)))
        heads = [row for row in statements if not document.shapes[row].closes or row == first]
        notes = language_notes(document, cause.rows) if self._is_new else []
        notes += self._suggester.notes(self._side, heads)
        message = self._message(heads)
        if companions:
            message += f", with {some([document.symbols[row].name for row in companions])}"
        return Explanation(message, *merged(groups), Site(document, first).path(), notes)

    def _message(self, heads: list[int]) -> str:
        document, first = self._side.document, heads[0]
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


def _is_private_data(document: Document, row: int) -> bool:
    symbol = document.symbols.get(row)
    return bool(symbol and symbol.is_renameable and not document.shapes[row].opens)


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

"""Names and marks whole statements."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator

from irgitdiff.explain.spots import statement_name
from irgitdiff.explain.wording import block_name, some
from irgitdiff.ir.document import BLOCK, Document
from irgitdiff.result import Mark, Note
from irgitdiff.support.bulk import stretches
from irgitdiff.support.english import counted

_MOST_MARKED_SINGLY = 1000  # a mark of its own means parsing the statement
_MOST_SHAPES_NOTED = 500  # so does a note


def heads_of(document: Document, rows: list[int]) -> list[int]:
    """The first row of each written statement among some ascending rows."""
    shapes = document.shapes
    is_flat = document.closers.keys().isdisjoint(rows)
    firsts = rows if is_flat else [row for row, _ in _statements(document, rows)]
    heads = [row for row in firsts if shapes[row].text and not shapes[row].closes]
    return rows[:1] + heads if not heads or (shapes[rows[0]].closes and rows[0] in document.closers) else heads


def listing(document: Document, heads: list[int]) -> str:
    """Such as `5 blocks (61 statements: load, add, store and 4 more)`, with the most frequent ops first."""
    labels = [row for row in heads if document.shapes[row].kind == BLOCK]
    shapes = document.shapes
    ops = Counter([(shapes[row].name, document.callee(row)) for row in heads if shapes[row].kind != BLOCK])
    if not labels and len(heads) == len(ops) <= 2:
        return " and ".join(_name(document, row) for row in heads)
    statements = counted(ops.total(), "statement")
    names = some([op for op, _ in ops.most_common()], show=lambda op: _op(document, *op))
    if not labels:
        return f"{statements} ({names})"
    if not ops:
        return f"the label of {block_name(document, labels[0])}" if len(labels) == 1 else counted(len(labels), "label")
    blocks = block_name(document, labels[0]) if len(labels) == 1 else counted(len(labels), "block")
    return f"{blocks} ({statements}: {names})"


def subject(document: Document, heads: list[int]) -> str:
    """Their listing, with `was` or `were`."""
    labels = sum(document.shapes[row].kind == BLOCK for row in heads)
    return f"{listing(document, heads)} {'was' if (labels or len(heads)) == 1 else 'were'}"


def _op(document: Document, name: str, callee: str) -> str:
    return f"{name} {document.display_name(callee)}" if callee else name


def _name(document: Document, row: int) -> str:
    callee = document.callee(row)
    return f"a call to {document.display_name(callee)}" if callee else statement_name(document, row)


def statement_marks(document: Document, rows: list[int]) -> list[Mark]:
    """One for each statement among some ascending rows. A very long run has one in all."""

    def mark(first: int, last: int) -> Mark:
        start, end = document.row_span(first)
        return Mark(start, max(end, document.row_span(last)[1]) if last > first else end)

    marks = []
    for run in stretches(rows):
        if len(run) > _MOST_MARKED_SINGLY:
            marks.append(mark(run[0], run[-1]))
        else:
            marks += [mark(first, last) for first, last in _statements(document, list(run))]
    return [one for one in marks if one.start < one.end] or marks[:1]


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


def language_notes(document: Document, rows: list[int]) -> list[Note]:
    row_of_shape = {document.shapes[row].text: row for row in reversed(rows)}
    notes: dict[tuple[str, str], int] = {}
    for row in sorted(row_of_shape.values())[:_MOST_SHAPES_NOTED]:
        for note in document.notes(row):
            notes.setdefault(note, row)
    return [Note(*note, after=[Mark(*document.row_span(row))]) for note, row in notes.items()]

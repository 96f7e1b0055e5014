"""Divides a mismatch into its places."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from operator import attrgetter

from irgitdiff.check.differences import Addition, Difference, Edit, Elision, Move, Removal, row_by_row
from irgitdiff.ir.document import Document
from irgitdiff.ir.pairing import UNPAIRED, Pairing
from irgitdiff.render.listing.model import AFTER, BEFORE
from irgitdiff.result import Comparison, Mark, Mismatch
from irgitdiff.support.bulk import stretches

SAMPLED = {"debug-info-changed": 1, "name-changed": 1, "constant-elided": 1, "symbol-moved": 3, "op-reordered": 8}
"""These bring no new text worth reading, so of many places only so many are shown, alike or not."""

_NO_ROWS = range(0)
_NEW_ROW = attrgetter("after")
_NEW_ROWS = attrgetter("after", "length")


class Place:
    """One of the kinds below. Each stores only what it has, as every row may be a place."""

    __slots__ = ()

    pairing: Pairing | None = None
    """None if it is about no rows, and so has marks."""
    marks: tuple[Sequence[Mark], Sequence[Mark]] = (), ()
    removed: range = _NO_ROWS
    added: range = _NO_ROWS
    followers: Sequence[Place] = ()
    """The edited rows that read what came here, or read what went."""
    moved: Sequence[Difference] = ()
    edits: Sequence[Difference] = ()

    @property
    def length(self) -> int:
        """Over one only for a run of lookalikes."""
        return self.edits[0].length if self.edits else 1

    def row_by_row(self) -> Sequence[Place]:
        return row_places(self.pairing, row_by_row(self.edits)) if self.pairing and self.length > 1 else (self,)

    @property
    def _first_row(self) -> tuple[int, int]:
        if self.removed and not self.added:
            return BEFORE, self.removed.start
        return AFTER, self.added.start if self.added else (self.edits or self.moved)[0].after

    @property
    def start(self) -> tuple[int, int]:
        """A side and an offset of it: the new side's, if the place has one."""
        if self.pairing is None:
            side = AFTER if self.marks[AFTER] else BEFORE
            return side, self.marks[side][0].start
        edit = self.edits[0] if self.edits else None
        if isinstance(edit, Edit) and edit.definition and (parts := edit.definition.after.parts):
            return AFTER, self.pairing.after.document.definition_span(edit.definition.after, parts)[0]
        side, row = self._first_row
        return side, documents_of(self.pairing)[side].row_start(row)

    @property
    def symbol(self) -> str:
        if self.pairing is None:
            return ""
        side, row = self._first_row
        return documents_of(self.pairing)[side].symbol_at(row)

    @property
    def is_declaration(self) -> bool:
        """Whether it starts with a symbol that has no body, such as a string that came with its user."""
        if self.pairing is None:
            return False
        side, row = self._first_row
        document = documents_of(self.pairing)[side]
        return row in document.symbols and not document.shapes[row].opens

    def targets(self, side: int) -> Iterator[int]:
        """What the edited operands of one side refer to."""
        assert self.pairing
        document = documents_of(self.pairing)[side]
        for edit in self.edits:
            if isinstance(edit, Edit) and not edit.definition:
                row, nodes = (edit.after, edit.delta.after) if side == AFTER else (edit.before, edit.delta.before)
                for node in nodes:
                    for hole in node.holes:
                        yield document.targets[document.first_slots[row] + hole]


class _Gap(Place):
    """Runs of rows that came or went between the same two rows."""

    __slots__ = ("added", "followers", "pairing", "removed")

    def __init__(self, pairing: Pairing, added: range = _NO_ROWS) -> None:
        self.pairing, self.removed, self.added, self.followers = pairing, _NO_ROWS, added, ()


class _MovedRun(Place):
    __slots__ = ("moved", "pairing")

    def __init__(self, pairing: Pairing, moved: Sequence[Difference]) -> None:
        self.pairing, self.moved = pairing, moved


class EditedRow(Place):
    """Or a run of lookalikes."""

    __slots__ = ("edits", "pairing")

    def __init__(self, pairing: Pairing, edits: Sequence[Difference]) -> None:
        self.pairing, self.edits = pairing, edits


class _MarkedText(Place):
    __slots__ = ("marks",)

    def __init__(self, before: Sequence[Mark], after: Sequence[Mark]) -> None:
        self.marks = before, after


def documents_of(pairing: Pairing) -> tuple[Document, Document]:
    return pairing.before.document, pairing.after.document


def places_of(comparison: Comparison, mismatch: Mismatch) -> list[Place]:
    places: list[Place] = []
    for pairing, part in comparison.parts_of(mismatch):
        places += row_places(pairing, part.differences) if pairing else _marked_places(comparison, part)
    return places


def row_places(pairing: Pairing, differences: Iterable[Difference]) -> list[Place]:
    removed, added, moves, edited = [], [], [], []
    for difference in differences:
        if isinstance(difference, Removal):
            removed.append(difference.before)
        elif isinstance(difference, Addition):
            added.append(difference.after)
        elif isinstance(difference, Move):
            moves.append(difference)
        elif difference.after != UNPAIRED:
            edited.append(difference)
    runs = _run_places(pairing, removed, added)
    places = [*runs, *(_moved_places(pairing, moves) if moves else ())]
    run_of_row = (
        {row: run for run in runs for row in run.removed} if edited else {},
        {row: run for run in runs for row in run.added} if edited else {},
    )
    followers: dict[_Gap, list[Place]] = {}
    for _, edits in groupby(sorted(edited, key=_NEW_ROW), _NEW_ROWS):
        place = EditedRow(pairing, tuple(edits))
        leader = _run_read_by(place, pairing, run_of_row) if runs else None
        (followers.setdefault(leader, []) if leader else places).append(place)
    for leader, own in followers.items():
        leader.followers = own
    return places


def _run_read_by(place: Place, pairing: Pairing, run_of_row: Sequence[dict[int, _Gap]]) -> _Gap | None:
    for side in (AFTER, BEFORE):
        for target in place.targets(side):
            if run := run_of_row[side].get(documents_of(pairing)[side].row_of(target)):
                return run
    return None


def _marked_places(comparison: Comparison, mismatch: Mismatch) -> list[Place]:
    before, after = mismatch.before, mismatch.after
    if any(isinstance(difference, Elision) for difference in mismatch.differences):
        before = ()  # nothing is known to differ
    if mismatch.reason not in SAMPLED:
        return [_MarkedText(before, after)] if before or after else []
    new_lines: dict[int, list[Mark]] = {}
    old_lines: dict[int, list[Mark]] = {}
    replaced = {mark.replaces for mark in after}
    for mark in after:
        new_lines.setdefault(comparison.after.line_of(mark.start), []).append(mark)
    for mark in before:
        if mark not in replaced:
            old_lines.setdefault(comparison.before.line_of(mark.start), []).append(mark)
    return [
        *(_MarkedText([mark.replaces for mark in marks if mark.replaces], marks) for marks in new_lines.values()),
        *(_MarkedText(marks, ()) for marks in old_lines.values()),
    ]


def _run_places(pairing: Pairing, removed: list[int], added: list[int]) -> list[_Gap]:
    """A removed run and an added one that follow the same row are one place."""
    after_row = {run.start - 1: _Gap(pairing, run) for run in stretches(sorted(added))}
    places = list(after_row.values())
    for run in stretches(sorted(removed)):
        previous = pairing.before.partners[run.start - 1] if run.start else -1
        if previous in after_row and (previous != UNPAIRED or not run.start):
            place = after_row.pop(previous)
        else:
            places.append(place := _Gap(pairing))
        place.removed = run
    return places


def _moved_places(pairing: Pairing, moves: list[Move]) -> Iterator[Place]:
    from irgitdiff.explain.moves import moved_together

    return (_MovedRun(pairing, tuple(run)) for run in moved_together(pairing.before, sorted(moves, key=_NEW_ROW)))

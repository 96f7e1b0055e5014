"""Draws a hunk in one column.

411 411 |   %8 = stablehlo.exponential %7 : tensor<4xf32>
    412 +   %9 = stablehlo.floor %8 : tensor<4xf32>
412 413 ~   %10 = stablehlo.add %9, %arg1 : tensor<4xf32>
        |                       ^^ error[op-added]: stablehlo.floor was inserted; this was %8
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import groupby

from irgitdiff.render.frame import Frame
from irgitdiff.render.line import Line
from irgitdiff.render.listing.model import ADDED, CHANGED, MOVED, REMOVED, Entry

ROLES = {ADDED: "new", REMOVED: "old", CHANGED: "changed", MOVED: "moved"}


def draw_unified(frame: Frame, digits: int, entries: Sequence[Entry]) -> None:
    _OneColumn(frame, digits, entries).draw()


class _OneColumn:
    def __init__(self, frame: Frame, digits: int, entries: Sequence[Entry]) -> None:
        self._frame, self._digits, self._entries = frame, digits, entries
        self._indent = frame.spare_indent(_visible_lines(entries))

    def draw(self) -> None:
        for is_block, run in groupby(self._entries, _is_plainly_rewritten):
            if is_block:  # as git has them: all that went, and then all that came
                entries = list(run)
                self._draw_before(entries)
                self._draw_after(entries)
            else:
                for entry in run:
                    self._draw(entry)

    def _draw(self, entry: Entry) -> None:
        for caption in entry.leads:
            self._frame.lead(str(caption))
        if entry.shows_before:
            self._draw_before([entry])
        self._draw_after([entry])
        for note in entry.notes:
            self._frame.note(note)

    def _draw_before(self, entries: Sequence[Entry]) -> None:
        for entry in entries:
            for line in entry.before if entry.shows_before else ():
                self._draw_line(entry, line, entry.before_number, 0, REMOVED)

    def _draw_after(self, entries: Sequence[Entry]) -> None:
        for entry in entries:
            for line in entry.after:
                if entry.shows_before:
                    self._draw_line(entry, line, 0, entry.after_number, ADDED)
                else:
                    self._draw_line(entry, line, entry.before_number, entry.after_number, entry.sign)

    def _draw_line(self, entry: Entry, line: Line, before: int, after: int, sign: str) -> None:
        gutter = f"{before or ''} {str(after or '').rjust(self._digits)}" if line.number else ""
        line = line.dedented(self._indent) if self._indent else line
        is_whole = sign in (ADDED, REMOVED) and (entry.sign != CHANGED or entry.is_rewritten)
        # The carets of a rewritten line share the line that its caption takes anyway.
        needs_carets = entry.is_rewired or (entry.captions and self._frame.has_room_for(line))
        if is_whole and not (needs_carets and sign == ADDED):
            self._frame.whole(gutter, line, sign, ROLES[sign])
        else:
            self._frame.marked(gutter, line, sign, ROLES.get(sign, "gutter"))


def _is_plainly_rewritten(entry: Entry) -> bool:
    if entry.leads or entry.notes or (entry.sign == CHANGED and not entry.is_rewritten):
        return False
    for line in (*entry.before, *entry.after):
        if line.underlines and any(span.label for span in line.underlines):
            return False
    return entry.sign in (ADDED, REMOVED, CHANGED)


def _visible_lines(entries: Sequence[Entry]) -> Iterator[Line]:
    for entry in entries:
        yield from entry.after
        if entry.shows_before:
            yield from entry.before

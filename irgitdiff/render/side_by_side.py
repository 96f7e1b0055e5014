"""Draws a hunk in two columns, the old file's lines beside the new one's.

4 |   %1 = math.exp %0 : f32        4 |   %1 = math.exp %0 : f32
  |                                 5 +   %2 = math.floor %1 : f32
5 ~   %2 = arith.negf %1 : f32      6 ~   %3 = arith.negf %2 : f32
  |                   --              |                   ^^ was %1
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from itertools import zip_longest

from irgitdiff.render.frame import Frame
from irgitdiff.render.line import Line, Underline
from irgitdiff.render.listing.model import ADDED, AFTER, BEFORE, CHANGED, REMOVED, Entry
from irgitdiff.render.printable import cells
from irgitdiff.render.style import Style
from irgitdiff.render.unified import ROLES

_BETWEEN = 2  # blank columns
_ESCAPE = r"\x1b\[\d+m"


def draw_side_by_side(frame: Frame, style: Style, digits: int, entries: Sequence[Entry]) -> None:
    _TwoColumns(frame, style, digits, entries).draw()


class _TwoColumns:
    def __init__(self, frame: Frame, style: Style, digits: int, entries: Sequence[Entry]) -> None:
        self._frame, self._style, self._digits, self._entries = frame, style, digits, entries
        self._width = (style.width - _BETWEEN) // 2
        # Each side has its own, as a change may be one of depth.
        self._indents = [
            self._column().spare_indent(line for entry in entries for line in _lines(entry, side))
            for side in (BEFORE, AFTER)
        ]

    def _column(self) -> Frame:
        return Frame(self._style, self._digits, self._width)

    def draw(self) -> None:
        for before, after in _blocks(self._entries):
            for entry in dict.fromkeys([*before[:1], *after[:1]]):
                for caption in entry.leads:
                    self._frame.lead(str(caption))
            for old, new in zip_longest(before, after):
                self._draw_beside(old, new)

    def _draw_beside(self, old: Entry | None, new: Entry | None) -> None:
        """A caption that is too long for a column goes across both, as notes do."""
        entries = list(dict.fromkeys(filter(None, [old, new])))
        across = [
            str(caption)
            for entry in entries
            for caption in entry.captions
            if not (_has_carets(entry) and self._column().has_room_for(Line(None, str(caption))))
        ]
        gap = self._style.paint("gutter", f"{'':{self._digits}} |")
        for left, right in zip_longest(self._cell(old, BEFORE, across), self._cell(new, AFTER, across), fillvalue=gap):
            used = cells(re.sub(_ESCAPE, "", left) if self._style.color else left)
            self._frame.add(left + " " * (self._width + _BETWEEN - used) + right)
        for caption in across:
            self._frame.label(caption)
        for entry in entries:
            for note in entry.notes:
                self._frame.note(note)

    def _cell(self, entry: Entry | None, side: int, across: Sequence[str]) -> list[str]:
        if entry is None:
            return []
        column, number = self._column(), entry.after_number if side == AFTER else entry.before_number
        captions = [str(caption) for caption in entry.captions if str(caption) not in across]
        for line in _lines(entry, side):
            # The old text stands beside it, but an old operand's new name does not.
            spans = [
                Underline(span.start, span.end, span.label if _is_kept(span.label, entry, captions, across) else "")
                for span in line.underlines
            ]
            shown = Line(line.number, line.text, spans).dedented(self._indents[side])
            gutter = str(number) if line.number else ""
            if not _has_carets(entry) or (entry.sign in (ADDED, REMOVED) and not spans):
                column.wrapped(gutter, shown, entry.sign, "new" if side == AFTER else "old")
            elif side == BEFORE and entry.sign in (CHANGED, REMOVED):
                column.marked(gutter, shown, entry.sign, "old")
            else:
                column.marked(gutter, shown, entry.sign, ROLES.get(entry.sign, "gutter"))
        return column.lines


def _has_carets(entry: Entry) -> bool:
    return entry.is_rewired or not entry.is_rewritten


def _is_kept(label: str, entry: Entry, captions: Sequence[str], across: Sequence[str]) -> bool:
    return label in captions or (label not in across and (entry.is_rewired or not entry.before_number))


def _lines(entry: Entry, side: int) -> Sequence[Line]:
    return entry.after if side == AFTER else entry.before


def _blocks(entries: Sequence[Entry]) -> Iterator[tuple[list[Entry], list[Entry]]]:
    """An entry beside itself, or a run that went beside the one that came in its place. Leads are on first lines."""
    removed: list[Entry] = []
    added: list[Entry] = []
    for entry in entries:
        run = {REMOVED: removed, ADDED: added}.get(entry.sign)
        if (removed or added) and (run is None or (run and entry.leads) or (run is removed and added)):
            yield removed, added
            removed, added = [], []
        if entry.sign == REMOVED:
            removed.append(entry)
        elif entry.sign == ADDED:
            added.append(entry)
        else:
            yield [entry], [entry]
    if removed or added:
        yield removed, added

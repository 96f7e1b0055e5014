"""Writes places on the lines that they touch, before those are put in order."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from operator import attrgetter

from irgitdiff.check.differences import Difference
from irgitdiff.ir.document import TEXT, Document
from irgitdiff.ir.pairing import Pairing
from irgitdiff.render.listing import replacements
from irgitdiff.render.listing.layout import Layout, lines_between
from irgitdiff.render.listing.line_map import LineMap
from irgitdiff.render.listing.model import AFTER, BEFORE, MOVED
from irgitdiff.render.listing.places import Place
from irgitdiff.render.listing.replacements import Replacement
from irgitdiff.render.listing.touches import Touch, Touches
from irgitdiff.render.printout import clipped
from irgitdiff.result import Comparison, Mark, Mismatch
from irgitdiff.support.english import counted

_SIDE_AND_LINE = attrgetter("side", "line")
_FEWEST_FOLDED_ROWS = 12  # fewer are read more quickly than a fold is understood
_MOST_MOVED_LINES = 6  # of one run; their text is not new, so its start is enough to know it by
_MOST_EXTRA_CONTEXT = 6  # lines; more would take longer to read than their numbers to look up
_DEEPEST_INDENT = 1000  # spares copying a long line only to see that it is not blank


class ListingDraft:
    def __init__(self, comparison: Comparison, line_map: LineMap, *, folds: bool) -> None:
        self._comparison, self._map, self._folds = comparison, line_map, folds
        self._sources = line_map.sources
        self.touches = Touches(BEFORE), Touches(AFTER)
        self.folded: set[int] = set()
        """New lines that a fold stands for."""
        self.context: set[int] = set()
        """More new lines to show: those that a statement moved past, and the start of a long one that changed."""
        self.loose_pairs: list[tuple[int, int]] = []
        """Changed lines that no rows tie together."""
        self.open_edges: list[tuple[int, int, int]] = []
        """Where a run starts with a symbol, or starts or ends with an implied row: side, line, and the way out."""
        self.places: list[Place] = []
        """Those that were written, followers too."""

    def add(self, mismatch: Mismatch, place: Place) -> list[Touch]:
        """Gives the touches of the place, without those of its followers: the old side's first."""
        self.places.append(place)
        if (pairing := place.pairing) is None:
            found = replacements.of_marks(self._comparison, *place.marks)
            touched = self.replace(mismatch, found)
            self.loose_pairs += [
                (one.counterpart, one.line) for one in touched if one.side == AFTER and one.counterpart
            ]
        elif place.edits:
            touched = self._add_edits(mismatch, pairing, place.edits)
        elif place.moved:
            touched = self._add_moved(pairing, place)
        else:
            before, after = self._map.layouts[pairing]
            touched = self._add_run(mismatch, BEFORE, before, place.removed) if place.removed else []
            touched += self._add_run(mismatch, AFTER, after, place.added) if place.added else []
        return sorted(dict.fromkeys(touched), key=_SIDE_AND_LINE) if len(touched) > 1 else touched

    def _add_edits(self, mismatch: Mismatch, pairing: Pairing, edits: Sequence[Difference]) -> list[Touch]:
        row, after = edits[0].after, self._map.layouts[pairing][AFTER]
        touched = self.replace(mismatch, replacements.of_edits(self._comparison, pairing, edits))
        first = self._sources[AFTER].line_of(after.start(row))
        for touch in touched:
            if touch.side == AFTER and 0 < touch.line - first <= _MOST_EXTRA_CONTEXT:
                self.context.update(range(first, touch.line))
        return touched

    def replace(self, mismatch: Mismatch, found: Iterable[Replacement]) -> list[Touch]:
        touched = []
        for replacement in found:
            before, after = self._lines(BEFORE, replacement.before), self._lines(AFTER, replacement.after)
            if len(before) == 1 == len(after):
                old, new = self.touches[BEFORE].at(before[0]), self.touches[AFTER].at(after[0])
                assert replacement.before and replacement.after
                replacement.before = clipped(self._sources[BEFORE], replacement.before, old.line)
                replacement.after = clipped(self._sources[AFTER], replacement.after, new.line)
                old.add(mismatch, replacement)
                new.add(mismatch, replacement)
                new.counterpart = new.counterpart or old.line
                touched.append(new)
            else:
                touched += self._mark(mismatch, BEFORE, replacement.before, before)
                touched += self._mark(mismatch, AFTER, replacement.after, after)
        return touched

    def _lines(self, side: int, mark: Mark | None) -> Sequence[int]:
        if mark is None:
            return ()
        source = self._sources[side]
        if mark.start < 0 or mark.end > len(source.text):
            return lines_between(source, min(max(mark.start, 0), len(source.text)), min(mark.end, len(source.text)))
        return lines_between(source, mark.start, mark.end)

    def _mark(self, mismatch: Mismatch, side: int, mark: Mark | None, lines: Sequence[int]) -> list[Touch]:
        """For text that has no counterpart on one line."""
        if mark is None:
            return []
        source, touches = self._sources[side], self.touches[side]
        ends = [touches.at(line) for line in dict.fromkeys([*lines[:1], *lines[-1:]])]
        for touch in ends:
            piece, (start, end) = clipped(source, mark, touch.line), source.line_span(touch.line)
            if self._is_blank(side, start, piece.start) and self._is_blank(side, piece.end, end) and not mark.element:
                touch.sign = touches.sign
            else:
                replacement = Replacement(None, piece, "") if side == AFTER else Replacement(piece, None)
                touch.add(mismatch, replacement)
        return [*ends[:1], *touches.add_run(lines[1:-1]), *ends[1:]]

    def _is_blank(self, side: int, start: int, end: int) -> bool:
        return end - start <= _DEEPEST_INDENT and not self._sources[side].text[start:end].strip()

    def _add_run(self, mismatch: Mismatch, side: int, layout: Layout, run: range) -> list[Touch]:
        touched: list[Touch] = []
        document, done = layout.document, run.start
        for original, copies in self._copies_in(document, run):
            touched += self._add_rows(mismatch, side, layout, range(done, copies.start))
            if touched and (lines := layout.lines_of(copies)):
                noun = "line" if document.shapes[original.start].kind == TEXT else "statement"
                size, count = sum(map(layout.is_written, original)), len(copies) // len(original)
                what = f"these {size:,} {noun}s" if size > 1 else f"this {noun}"
                amount = f"{count:,} more {'copies' if count > 1 else 'copy'}"
                touched[-1].fold = f"{amount} of {what}, to {'old ' * (side == BEFORE)}line {lines[-1]}"
                if side == AFTER:
                    self._fold(touched[-1], lines[-1])
            done = copies.stop
        touched += self._add_rows(mismatch, side, layout, range(done, run.stop))
        if touched and (run.start in document.symbols or not layout.is_written(run.start)):
            self.open_edges.append((side, touched[0].line, -1))
        if touched and not layout.is_written(run[-1]) and document.parents[document.parents[run[-1]]] < 0:
            self.open_edges.append((side, touched[-1].line, 1))
        return touched

    def _copies_in(self, document: Document, run: range) -> Iterable[tuple[range, range]]:
        if not self._folds or len(run) <= _FEWEST_FOLDED_ROWS:
            return ()
        from irgitdiff.render.listing.copies import find_copies

        return find_copies(document, run, _FEWEST_FOLDED_ROWS)

    def _fold(self, touch: Touch, last: int) -> None:
        touch.folded_to = last
        self.folded.update(range(touch.line + 1, last + 1))

    def _add_rows(self, mismatch: Mismatch, side: int, layout: Layout, rows: range) -> list[Touch]:
        """All lines from the first row to the last. One that they share with other rows gets carets instead."""
        if not (ends := layout.written_ends(rows)):
            return []
        document, (first, last) = layout.document, ends
        lines = lines_between(document.source, layout.starts[first], layout.end(last))
        above = layout.first_written(range(rows.start - 1, -1, -1))
        below = layout.first_written(range(rows.stop, len(document.shapes)))
        shared = [lines[0]] if above is not None and layout.last_line(above) == lines[0] else []
        shared += [lines[-1]] if below is not None and layout.first_line(below) == lines[-1] else []
        whole = self.touches[side].add_run(lines[lines[0] in shared : len(lines) - (lines[-1] in shared)])
        if shared:
            return self._mark(mismatch, side, Mark(layout.starts[first], document.row_span(last)[1]), shared) + whole
        return whole

    def _add_moved(self, pairing: Pairing, place: Place) -> list[Touch]:
        before, after = pairing.before.document, pairing.after.document
        first, last = place.moved[0], place.moved[-1]
        if not (lines := self._map.layouts[pairing][AFTER].lines_of(range(first.after, after.end_of(last.after)))):
            return []
        shown = lines[: _MOST_MOVED_LINES // 2] if self._folds and len(lines) > _MOST_MOVED_LINES else lines
        touched = list(map(self.touches[AFTER].at, shown))
        for touch in touched:
            touch.sign = touch.sign or MOVED
        if hidden := lines[len(shown) :]:
            touched[-1].fold = f"{counted(len(hidden), 'more line')} moved with these, to line {hidden[-1]}"
            self._fold(touched[-1], hidden[-1])
        origin = self._map.position(before.source.line_of(before.row_start(first.before)))
        passed = range(origin, lines[0]) or range(lines[-1] + 1, origin)
        self.context.update(passed if len(passed) <= _MOST_EXTRA_CONTEXT else ())
        return touched

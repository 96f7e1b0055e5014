"""The lines that a listing passes over, which open on request."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Iterator, Sequence

from irgitdiff.ir.pairing import Pairing
from irgitdiff.ir.source import Source
from irgitdiff.render.html.changes import ChangedRows
from irgitdiff.render.html.markup import escaped
from irgitdiff.render.html.rows import ROWS_IN_A_TABLE, Rows, table, wide_row
from irgitdiff.render.listing.layout import lines_between
from irgitdiff.render.listing.line_map import half_of
from irgitdiff.render.listing.lister import Lister
from irgitdiff.render.listing.model import ADDED, AFTER, BEFORE, CHANGED, REMOVED, SAME, Entry
from irgitdiff.render.listing.replacements import of_edits
from irgitdiff.render.printout import clipped
from irgitdiff.result import Comparison, Mark
from irgitdiff.support.english import counted
from irgitdiff.support.number_set import NumberSet


class Stretch:
    """New lines, and the old ones that went from among them."""

    def __init__(self, lines: Sequence[int], old_line_before: int | None, text: str) -> None:
        self.lines = lines
        self.old_line_before = old_line_before
        self.text = text
        """What it repeats, if it is a fold."""


def lines_of(source: Source) -> Sequence[int]:
    lines = lines_between(source, 0, len(source.text)) if source.text else ()
    return lines if isinstance(lines, range) else sorted(lines)


def between(lines: Sequence[int], start: int, stop: int) -> Sequence[int]:
    return lines[_count_before(lines, start) : _count_before(lines, stop)] if start < stop else ()


def _count_before(lines: Sequence[int], line: int) -> int:
    return max(line - lines.start, 0) if isinstance(lines, range) else bisect_left(lines, line)


def reach_within(stretches: Sequence[Stretch], most_lines: int) -> int:
    """How many lines each end of a stretch can have, so that those nearest to a change are kept."""
    sizes = sorted(len(stretch.lines) for stretch in stretches)
    for index, size in enumerate(sizes):
        if size > (share := most_lines // (len(sizes) - index)):
            return share // 2
        most_lines -= size
    return max([*sizes, most_lines])


class Context:
    """Draws stretches as pieces, each a table with its number of lines."""

    def __init__(
        self,
        comparison: Comparison,
        lister: Lister,
        changes: dict[Pairing, ChangedRows],
        rows: Rows,
        listed: Sequence[Sequence[int]],
    ) -> None:
        """The `listed` lines are by side."""
        self._comparison, self._changes, self._rows = comparison, changes, rows
        self._map, self._unmarked, self._printouts = lister.line_map, lister.unmarked, lister.printouts
        self._old_lines = lines_of(comparison.before)
        self._shown, self._listed_new_lines = NumberSet(listed[BEFORE]), NumberSet(listed[AFTER])
        self.pieces: list[tuple[int, str]] = []
        self.left_out = 0

    def draw(self, stretch: Stretch, reach: int) -> str:
        """Gives what stands in its place while it is closed."""
        first, lines = len(self.pieces), stretch.lines
        is_cut = len(lines) > 2 * reach
        self._add(lines[:reach] if is_cut else lines, stretch.old_line_before, reach)
        if is_cut:
            self._leave_out(len(lines) - 2 * reach)
            self._add(lines[len(lines) - reach :], None, reach)
        if not (count := sum(size for size, _ in self.pieces[first:])):
            return f'<p class="gap">{escaped(stretch.text)}</p>' if stretch.text else ""
        label = escaped(stretch.text) or f"<span>{counted(count, 'line')}</span>"
        return f'<p class="gap" data-pieces="{first} {len(self.pieces)}">{label}</p>'

    def _leave_out(self, count: int) -> None:
        self.left_out += count
        self.pieces.append((count, table([wide_row("note", f"{counted(count, 'line')} left out of this page")])))

    def _add(self, lines: Sequence[int], old_line: int | None, reach: int) -> None:
        entries: list[Entry] = []
        for start in range(0, len(lines), ROWS_IN_A_TABLE):
            entries += self._aligned(lines[start : start + ROWS_IN_A_TABLE])
        self._shown.update(entry.before_number for entry in entries)
        run: list[Entry] = []
        for entry in [None, *entries]:
            if entry:
                run.append(entry)
            if (old := (entry.before_number or None) if entry else old_line) is not None:
                self._shown.update(gone := list(self._gone_after(old)))
                run += [Entry(self._sign_of_old(line), line, 0) for line in gone[:reach]]
                rest, reach = len(gone[reach:]), max(reach - len(gone), 0)
                if rest:
                    self._draw(run)
                    self._leave_out(rest)
                    run = []
        self._draw(run)

    def _aligned(self, lines: Sequence[int]) -> Iterator[Entry]:
        first, last = (self._map.counterpart(AFTER, line) for line in (lines[0], lines[-1]))
        is_parallel = first and last - first == lines[-1] - lines[0] == len(lines) - 1
        if is_parallel and self._is_untouched(BEFORE, first, last) and self._is_untouched(AFTER, lines[0], lines[-1]):
            yield from (Entry(SAME, old, new) for old, new in enumerate(lines, first))
            return
        for line in lines:
            sign = self._unmarked.sign(line)
            old = 0 if sign == ADDED else self._map.counterpart(AFTER, line)
            yield Entry(sign if old or self._map.pairings else ADDED, old, line)

    def _is_untouched(self, side: int, first: int, last: int) -> bool:
        source = self._map.sources[side]
        start, end = source.line_span(first)[0], source.line_span(last)[1]
        documents = ((half_of(pairing, side).document, changes) for pairing, changes in self._changes.items())
        return bool(self._changes) and not any(
            changes.among(side, range(document.row_at(start), document.row_at(end) + 1))
            for document, changes in documents
        )

    def has_gone_after(self, old_line: int | None) -> bool:
        return old_line is not None and any(self._map.text(BEFORE, one).strip() for one in self._gone_after(old_line))

    def _gone_after(self, old_line: int) -> Iterator[int]:
        """The old lines that follow one, as long as they stand nowhere else."""
        for index in range(_count_before(self._old_lines, old_line + 1), len(self._old_lines)):
            line = self._old_lines[index]
            if line in self._shown or (
                (new := self._map.counterpart(BEFORE, line)) and new not in self._listed_new_lines
            ):
                return
            yield line

    def _sign_of_old(self, line: int) -> str:
        """A line without a statement, such as a renumbered definition, is noise."""
        return REMOVED if self._map.rows(BEFORE, line) or not self._map.pairings else SAME

    def _draw(self, entries: list[Entry]) -> None:
        marks = self._marks([entry.after_number for entry in entries if entry.sign == CHANGED])
        numbers = {entry.before_number for entry in entries}, {entry.after_number for entry in entries}
        old, new = (self._printouts[side].lines(sorted(numbers[side] - {0}), marks[side]) for side in (BEFORE, AFTER))
        for entry in entries:
            entry.before, entry.after = old.get(entry.before_number, ()), new.get(entry.after_number, ())
        for start in range(0, len(entries), ROWS_IN_A_TABLE):
            rows = self._rows.draw(entries[start : start + ROWS_IN_A_TABLE])
            self.pieces.append((len(rows), table(rows)))

    def _marks(self, new_lines: Sequence[int]) -> tuple[dict[int, list[Mark]], dict[int, list[Mark]]]:
        """By side and line, for the changes that the listing told elsewhere."""
        marks: tuple[dict[int, list[Mark]], dict[int, list[Mark]]] = {}, {}
        for pairing, row in (own for line in new_lines for own in self._map.rows(AFTER, line)):
            for replacement in of_edits(self._comparison, pairing, self._unmarked.edits_of(pairing, row)):
                for side, source in enumerate(self._map.sources):
                    if mark := replacement.mark(side):
                        line = source.line_of(mark.start)
                        marks[side].setdefault(line, []).append(clipped(source, mark, line))
        return marks

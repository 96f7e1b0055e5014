"""Puts a draft's lines in the order of the file, in their context."""

from __future__ import annotations

from collections.abc import Sequence

from irgitdiff.render.listing.companions import add_surroundings
from irgitdiff.render.listing.draft import ListingDraft, Touch
from irgitdiff.render.listing.line_map import LineMap
from irgitdiff.render.listing.model import ADDED, AFTER, BEFORE, CHANGED, REMOVED, SAME, Entry, Fold
from irgitdiff.render.listing.underlines import Underliner
from irgitdiff.render.listing.unmarked import Unmarked
from irgitdiff.render.printout import Printout, last_line

_OF_SYMBOLS = ("symbol-added", "symbol-removed")
_NEIGHBOURING = 2  # lines; declarations often have a blank one between them


class Hunk:
    """Entries with no line passed over between them."""

    def __init__(self, entries: list[Entry | Fold], first_change: Entry, position: int) -> None:
        self.entries = entries
        self.first_change = first_change
        self.position = position
        """The new line at which that stands."""


class _Placed:
    __slots__ = ("entry", "position", "touch")

    def __init__(self, position: int, entry: Entry, touch: Touch | None) -> None:
        self.position = position
        """Its new line, or the one in front of which it stands."""
        self.entry = entry
        self.touch = touch
        """None for context."""


class Arranger:
    def __init__(self, draft: ListingDraft, line_map: LineMap, unmarked: Unmarked) -> None:
        self._draft, self._map, self._unmarked = draft, line_map, unmarked
        self._before, self._after = draft.touches
        self._underliner = Underliner(draft, line_map)
        self._positions: dict[int, int] = {}
        """For the old lines that no new one stands for."""
        self._taken: set[int] = set()
        """The old lines that a new line stands for."""
        self._entered: set[int] = set()
        """Those of them that a changed line's entry has."""

    def hunks(self, context: int, printed: set[int]) -> list[Hunk]:
        """The `printed` new lines are not shown again as context."""
        self._map.tie(self._draft.loose_pairs)
        add_surroundings(self._draft, self._map)
        self._place_old_lines()
        lines = self._new_lines(context, printed)
        context_lines = {line for line in lines if line not in self._after}
        for line in lines:
            self._unmarked.tell_rewirings(self._draft, line)
        placed = [
            _Placed(position, self._filled(Entry(REMOVED, line, 0), self._before[line]), self._before[line])
            for line, position in self._positions.items()
        ]
        for line in lines:
            touch = self._after.get(line)
            entry = self._touched_entry(touch) if touch else self._context_entry(line)
            placed.append(_Placed(line, entry, None if line in context_lines else touch))
        placed.sort(key=lambda item: (item.position, item.entry.sign != REMOVED))
        return [self._hunk(run) for run in _consecutive(placed) if any(item.touch for item in run)]

    def _place_old_lines(self) -> None:
        """Each touched old line gets the new line that stands for it, or else a position of its own."""
        for new in self._after.values():
            if not new.counterpart and new.sign != ADDED:
                new.counterpart = self._map.counterpart(AFTER, new.line)
        self._taken = {new.counterpart for new in self._after.values() if new.sign != ADDED}
        previous = 0
        for line in sorted(self._before):
            old = self._before[line]
            if old.sign != REMOVED:
                if line in self._taken or self._underliner.is_told(old):
                    continue
                counterpart = self._map.counterpart(BEFORE, line)
                if counterpart and not (new := self._draft.touch(AFTER, counterpart)).sign and not new.counterpart:
                    new.counterpart = line
                    continue
            if previous and line == previous + 2 and self._is_lost_blank(line - 1):
                self._draft.touch(BEFORE, line - 1).sign = REMOVED
                self._positions[line - 1], previous = self._positions[previous], line - 1
            follows = previous and line == previous + 1
            self._positions[line] = self._positions[previous] if follows else self._map.position(line)
            previous = line

    def _is_lost_blank(self, before_line: int) -> bool:
        return self._is_blank(BEFORE, before_line) and not self._map.counterpart(BEFORE, before_line)

    def _is_blank(self, side: int, line: int) -> bool:
        return not self._map.text(side, line).strip()

    def _new_lines(self, context: int, printed: set[int]) -> list[int]:
        """The touched ones, their context, and any one line between two that are shown."""
        wanted = set(self._draft.context) if context else set()
        for line in self._after:
            if line - 1 not in self._after or line + 1 not in self._after:
                wanted.update(range(line - context, line + context + 1))
        for position in set(self._positions.values()):
            wanted.update(range(position - context, position + context))
        if context:
            wanted.update([line + 1 for line in wanted if line + 2 in wanted])
        end = last_line(self._map.sources[AFTER]) if self._map.sources[AFTER].text else 0
        return sorted({line for line in wanted - self._draft.folded - printed if 1 <= line <= end}.union(self._after))

    def _context_entry(self, line: int) -> Entry:
        sign = self._unmarked.sign(line)
        counterpart = 0 if sign == ADDED else self._map.counterpart(AFTER, line)
        if counterpart in self._taken or counterpart in self._positions:
            counterpart = 0
        self._taken.add(counterpart)
        return Entry(ADDED if not counterpart and self._is_blank(AFTER, line) else sign, counterpart, line)

    def _touched_entry(self, new: Touch) -> Entry:
        old = self._before.get(new.counterpart)
        if new.sign == ADDED or not new.counterpart or new.counterpart in self._positions:
            return self._filled(Entry(new.sign or ADDED, 0, new.line), new)
        if not new.replacements and not old:
            return self._filled(Entry(new.sign, new.counterpart, new.line), new)
        if new.counterpart in self._entered:  # one old line was broken into several
            return self._filled(Entry(CHANGED, 0, new.line), new)
        self._entered.add(new.counterpart)
        return self._filled(Entry(CHANGED, new.counterpart, new.line), *filter(None, [old, new]))

    def _filled(self, entry: Entry, *touches: Touch) -> Entry:
        for touch in touches:
            entry.leads = [*entry.leads, *touch.leads] if touch.leads else entry.leads
            entry.notes = [*entry.notes, *touch.notes] if touch.notes else entry.notes
        if touches[0].replacements or touches[-1].replacements:
            self._underliner.underline(entry, touches)
        return entry

    def _hunk(self, run: Sequence[_Placed]) -> Hunk:
        filled = [index for index, item in enumerate(run) if item.touch or self._is_a_landmark(item.entry)]
        entries: list[Entry | Fold] = []
        for item in run[filled[0] : filled[-1] + 1]:
            entries.append(item.entry)
            if item.touch and item.touch.fold:
                entries.append(Fold(item.touch.fold))
        first = next(item for item in run if item.touch)
        _merge_leads(entries)
        return Hunk(entries, first.entry, first.position)

    def _is_a_landmark(self, context: Entry) -> bool:
        """Blank lines, and noise such as a renumbered definition, are no use at a hunk's end."""
        is_noise = context.sign == SAME and not context.before_number
        return not is_noise and not self._is_blank(AFTER, context.after_number)

    def print_lines(self, hunks: Sequence[Hunk], printouts: Sequence[Printout], *, with_every_old_line: bool) -> None:
        entries = [entry for hunk in hunks for entry in hunk.entries if isinstance(entry, Entry)]
        old = [one for one in entries if one.before_number and (with_every_old_line or one.shows_before)]
        new = [one for one in entries if one.after_number]
        marks = self._underliner.marks
        before = printouts[BEFORE].lines(sorted({entry.before_number for entry in old}), marks[BEFORE])
        after = printouts[AFTER].lines([entry.after_number for entry in new], marks[AFTER])
        for entry in old:
            entry.before = before[entry.before_number]
        for entry in new:
            entry.after = after[entry.after_number]


def _merge_leads(entries: Sequence[Entry | Fold]) -> None:
    """Of symbols that came or went on neighbouring lines, such as a list of globals, the first speaks for all."""
    series: list[list[Entry]] = []
    last = -_NEIGHBOURING - 1
    for index, entry in enumerate(entries):
        if isinstance(entry, Entry) and len(entry.leads) == 1 and entry.leads[0].reason in _OF_SYMBOLS:
            if index - last > _NEIGHBOURING or series[-1][0].leads[0].code != entry.leads[0].code:
                series.append([])
            series[-1].append(entry)
            last = index
    for first, *others in series:
        first.leads[0].text += f", and {len(others):,} more below" * bool(others)
        for entry in others:
            entry.leads = ()


def _consecutive(placed: Sequence[_Placed]) -> list[list[_Placed]]:
    runs: list[list[_Placed]] = []
    expected = 0
    for item in placed:
        if item.position > expected:
            runs.append([])
        runs[-1].append(item)
        following = item.position + (item.entry.sign != REMOVED)
        expected = max(expected, following, item.touch.folded_to + 1 if item.touch else 0)
    return runs

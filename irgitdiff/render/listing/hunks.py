"""Puts a draft's lines in the order of the file, in their context."""

from __future__ import annotations

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import chain, filterfalse, groupby, pairwise
from sys import maxsize

from irgitdiff.render.listing.companions import add_surroundings
from irgitdiff.render.listing.draft import ListingDraft
from irgitdiff.render.listing.line_map import LineMap
from irgitdiff.render.listing.model import ADDED, AFTER, BEFORE, CHANGED, REMOVED, SAME, Entry, Fold, Section
from irgitdiff.render.listing.touches import Touch
from irgitdiff.render.listing.underlines import Underliner
from irgitdiff.render.listing.unmarked import Unmarked
from irgitdiff.render.printout import Printout, last_line

ALL_LINES = range(1, maxsize)
LONGEST_SECTION = 10_000
"""Entries. Then the heading is repeated, as a section takes five times its text's memory until it is drawn."""
_OF_SYMBOLS = ("symbol-added", "symbol-removed")
_NEIGHBOURING = 2  # lines; declarations often have a blank one between them
_PLAIN = Touch(AFTER, 0)
"""Stands in for that of any line inside a run."""


class Hunk:
    """Entries with no line passed over between them."""

    __slots__ = ("entries", "first_change", "position")

    def __init__(self, first_change: Entry, position: int) -> None:
        self.entries: list[Entry | Fold] = []
        self.first_change = first_change
        self.position = position
        """The new line at which that stands."""


class Arranger:
    def __init__(self, draft: ListingDraft, line_map: LineMap, unmarked: Unmarked) -> None:
        self._draft, self._map, self._unmarked = draft, line_map, unmarked
        self._before, self._after = draft.touches
        self._underliner = Underliner(draft, line_map)
        self._positions: dict[int, int] = {}
        """For the old touches that no new line stands for."""
        self._taken: set[int] = set()
        """The old lines that a new line stands for."""
        self._entered: set[int] = set()
        """Those of them that a changed line's entry has."""

    def hunks(self, context: int, printed: set[int], within: range = ALL_LINES) -> Iterator[Hunk]:
        """The `printed` new lines are not shown again as context, nor any but those `within`."""
        self._map.tie(self._draft.loose_pairs)
        add_surroundings(self._draft, self._map)
        self._place_old_lines()
        hunk, expected = None, 0
        context_entries: list[Entry] = []  # those since the last change, which the next takes into its hunk
        for position, entry, touch in self._in_order(self._new_lines(context, printed, within)):
            if position > expected or (touch and hunk and len(hunk.entries) >= LONGEST_SECTION and not context_entries):
                yield from self._closed(hunk, context_entries)
                hunk, context_entries = None, []
            if not touch:
                if hunk or context_entries or self._is_a_landmark(entry):
                    context_entries.append(entry)
            else:
                if not hunk:
                    hunk = Hunk(entry, position)
                hunk.entries += [*context_entries, entry]
                context_entries.clear()
                if touch.fold:
                    hunk.entries.append(Fold(touch.fold))
            expected = max(expected, position + (entry.sign != REMOVED), touch.folded_to + 1 if touch else 0)
        yield from self._closed(hunk, context_entries)

    def _in_order(self, lines: list[int]) -> Iterator[tuple[int, Entry, Touch | None]]:
        """Each entry after its new line, or the one in front of which it stands. Context has no touch."""
        removed_before: dict[int, list[Touch]] = defaultdict(list)
        for line, position in self._positions.items():
            removed_before[position].append(self._before[line])
        for position, following in pairwise([*(one for one, _ in groupby(sorted([*lines, *removed_before]))), maxsize]):
            is_shown = lines[(index := bisect_left(lines, position)) : index + 1] == [position]
            for old in removed_before.get(position, ()):
                yield position, self._filled(Entry(REMOVED, old.line, 0), old), old
                for line in self._before.inside_between(old.line, maxsize):
                    if line in self._positions:
                        break
                    yield position, Entry(REMOVED, line, 0), _PLAIN
            if is_shown:
                if not (touch := self._after.get(position)) or touch.sign != ADDED:
                    self._unmarked.tell_rewirings(self._draft, position)
                new = self._after.get(position)  # context may have a touch now, and stays context
                yield position, self._touched_entry(new) if new else self._context_entry(position), touch
            for line in self._after.inside_between(position - (not is_shown), following):
                yield line, Entry(ADDED, 0, line), _PLAIN

    def _closed(self, hunk: Hunk | None, context_entries: list[Entry]) -> Iterator[Hunk]:
        if hunk:
            while context_entries and not self._is_a_landmark(context_entries[-1]):
                context_entries.pop()
            hunk.entries += context_entries
            _merge_leads(hunk.entries)
            yield hunk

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
                if counterpart and not (new := self._after.at(counterpart)).sign and not new.counterpart:
                    new.counterpart = line
                    continue
            follows = previous and (line == previous + 1 or self._before.is_inside(line - 1))
            if previous and not follows and line == previous + 2 and self._is_lost_blank(line - 1):
                self._before.at(line - 1).sign = REMOVED
                self._positions[line - 1], previous, follows = self._positions[previous], line - 1, True
            self._positions[line] = self._positions[previous] if follows else self._map.position(line)
            previous = line

    def _is_gone(self, before_line: int) -> bool:
        return before_line in self._positions or self._before.is_inside(before_line)

    def _is_lost_blank(self, before_line: int) -> bool:
        return self._is_blank(BEFORE, before_line) and not self._map.counterpart(BEFORE, before_line)

    def _is_blank(self, side: int, line: int) -> bool:
        return not self._map.text(side, line).strip()

    def _new_lines(self, context: int, printed: set[int], within: range) -> list[int]:
        """Those with a touch, their context, and any one line between two that are shown."""
        wanted = set(self._draft.context) if context else set()
        for line in self._after:
            if not (self._after.covers(line - 1) and self._after.covers(line + 1)):
                wanted.update(range(line - context, line + context + 1))
        for position in set(self._positions.values()):
            wanted.update(range(position - context, position + context))
        if context:
            wanted.update([line + 1 for line in wanted if line + 2 in wanted])
        end = last_line(self._map.sources[AFTER]) if self._map.sources[AFTER].text else 0
        wanted -= self._draft.folded
        wanted -= printed
        others = filterfalse(self._after.covers, wanted)
        return sorted(chain(self._after, (line for line in others if line in within and line <= end)))

    def _context_entry(self, line: int) -> Entry:
        sign = self._unmarked.sign(line)
        counterpart = 0 if sign == ADDED else self._map.counterpart(AFTER, line)
        if counterpart in self._taken or self._is_gone(counterpart):
            counterpart = 0
        self._taken.add(counterpart)
        return Entry(ADDED if not counterpart and self._is_blank(AFTER, line) else sign, counterpart, line)

    def _touched_entry(self, new: Touch) -> Entry:
        old = self._before.get(new.counterpart)
        if new.sign == ADDED or not new.counterpart or self._is_gone(new.counterpart):
            return self._filled(Entry(new.sign or ADDED, 0, new.line), new)
        if not new.replacements and not old:
            return self._filled(Entry(new.sign, new.counterpart, new.line), new)
        if new.counterpart in self._entered:  # one old line was broken into several
            return self._filled(Entry(CHANGED, 0, new.line), new)
        self._entered.add(new.counterpart)
        return self._filled(Entry(CHANGED, new.counterpart, new.line), new, old)

    def _filled(self, entry: Entry, touch: Touch, old: Touch | None = None) -> Entry:
        entry.leads, entry.notes = touch.leads, touch.notes
        if old:
            entry.leads, entry.notes = (*old.leads, *touch.leads), (*old.notes, *touch.notes)
        if touch.replacements or (old and old.replacements):
            self._underliner.underline(entry, [old, touch] if old else [touch])
        return entry

    def _is_a_landmark(self, context: Entry) -> bool:
        """Blank lines, and noise such as a renumbered definition, are no use at a hunk's end."""
        is_noise = context.sign == SAME and not context.before_number
        return not is_noise and not self._is_blank(AFTER, context.after_number)

    def print_lines(self, section: Section, printouts: Sequence[Printout], *, with_every_old_line: bool) -> None:
        entries = [entry for entry in section.entries if isinstance(entry, Entry)]
        old = [one for one in entries if one.before_number and (with_every_old_line or one.shows_before)]
        new = [one for one in entries if one.after_number]
        marks = self._underliner.marks
        before = printouts[BEFORE].lines(sorted({entry.before_number for entry in old}), marks[BEFORE])
        after = printouts[AFTER].lines([entry.after_number for entry in new], marks[AFTER])
        for entry in old:
            entry.before = before[entry.before_number]
        for entry in new:
            entry.after = after[entry.after_number]
        for entry in entries:
            marks[BEFORE].pop(entry.before_number, None)
            marks[AFTER].pop(entry.after_number, None)


def _merge_leads(entries: Sequence[Entry | Fold]) -> None:
    """Of symbols that came or went on neighbouring lines, such as a list of globals, the first speaks for all."""
    series: list[list[Entry]] = []
    last = -_NEIGHBOURING - 1
    for index, entry in enumerate(entries):
        if type(entry) is Entry and len(entry.leads) == 1 and entry.leads[0].reason in _OF_SYMBOLS:
            if index - last > _NEIGHBOURING or series[-1][0].leads[0].code != entry.leads[0].code:
                series.append([])
            series[-1].append(entry)
            last = index
    for first, *others in series:
        first.leads[0].text += f", and {len(others):,} more below" * bool(others)
        for entry in others:
            entry.leads = ()

"""Draws a listing's lines as its sections come, and keeps the rows until their places are known."""

from __future__ import annotations

from array import array
from collections.abc import Iterable, Iterator, MutableSequence

from irgitdiff.render.html.rows import Rows
from irgitdiff.render.listing.model import MOVED, Entry, Fold, Section
from irgitdiff.support.spool import Spool

_MOST_LISTED = 20_000_000  # bytes of one comparison's rows, which leaves a page room for its overview
_MARKUP_OF_WORDS = 120  # bytes, about
_LINES_AT_ONCE = 1000  # bounds the memory of their tokens


class ListedSection:
    """Its entries go by their indices in the `ListedRows`."""

    __slots__ = ("caption", "folds", "heading", "lines", "symbol")

    def __init__(self, section: Section, start: int) -> None:
        self.heading, self.symbol, self.caption = section.heading, section.symbol, section.caption
        self.lines = range(start, start)
        self.folds: list[tuple[int, Fold]] = []
        """Each with the entry in front of which it stands."""

    def parts(self) -> Iterator[range | Fold]:
        start = self.lines.start
        for index, fold in self.folds:
            yield from filter(None, (range(start, index), fold))
            start = index
        yield from filter(None, [range(start, self.lines.stop)])


class ListedRows:
    """Entries in columns, which take a fraction of their memory."""

    def __init__(self, rows: Rows) -> None:
        self._rows = rows
        self._waiting = Spool()
        self.next_row = self._waiting.taken().__next__
        """For each entry in turn."""
        self.before_numbers: MutableSequence[int] = array("I")
        self.after_numbers: MutableSequence[int] = array("I")
        self.are_moved = bytearray()
        self.worded: dict[int, Entry] = {}
        """Those with a caption or a note."""
        self.notices: list[str] = []
        """Where the listing stops, if it does."""

    def drawn(self, sections: Iterable[Section]) -> Iterator[ListedSection]:
        """As many as there is room for."""
        room = _MOST_LISTED
        for section in sections:
            listed = ListedSection(section, len(self.are_moved))
            for start in range(0, len(section.entries), _LINES_AT_ONCE):
                batch = section.entries[start : start + _LINES_AT_ONCE]
                if room < 0 and (first := next((one for one in batch if isinstance(one, Entry)), None)):
                    self.notices.append(_stop_before(first))
                    yield from [listed] if start else ()
                    return
                room -= self._draw(batch, listed)
            section.entries.clear()
            yield listed

    def _draw(self, batch: Iterable[Entry | Fold], listed: ListedSection) -> int:
        """Gives their size, with the sentences that will stand among them."""
        entries: list[Entry] = []
        for one in batch:
            if isinstance(one, Fold):
                listed.folds.append((listed.lines.stop + len(entries), one))
            else:
                entries.append(one)
        self._waiting.extend(rows := self._rows.draw(entries))
        size = len("\n".join(rows).encode())
        for index, entry in enumerate(entries, listed.lines.stop):
            for words in (*entry.leads, *entry.captions, *entry.notes):
                size += len(str(words)) + _MARKUP_OF_WORDS
                self.worded[index], entry.before, entry.after = entry, (), ()
        self.before_numbers.extend([entry.before_number for entry in entries])
        self.after_numbers.extend([entry.after_number for entry in entries])
        self.are_moved.extend([entry.sign == MOVED for entry in entries])
        listed.lines = range(listed.lines.start, len(self.are_moved))
        return size


def _stop_before(entry: Entry) -> str:
    line = f"line {entry.after_number}" if entry.after_number else f"old line {entry.before_number}"
    return f"The findings from {line} on are left out, to keep this page quick to open. The text report has them."

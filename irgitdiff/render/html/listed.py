"""Draws a listing's lines as its sections come, and keeps the rows until their places are known."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterable, Iterator

from irgitdiff.render.html.rows import Rows
from irgitdiff.render.listing.model import Entry, Section

_MOST_LISTED = 20_000_000  # bytes of one comparison's rows, which leaves a page room for its overview
_MARKUP_OF_WORDS = 120  # bytes, about
_LINES_AT_ONCE = 1000  # bounds the memory of their tokens


class ListedRows:
    """A row takes far less memory than the lines that it is drawn from."""

    def __init__(self, rows: Rows) -> None:
        self._rows = rows
        self._waiting: deque[str] = deque()
        """Many rows to a string."""
        self.next_row = _lines_taken_from(self._waiting).__next__
        """For each entry of the drawn sections in turn."""
        self.notices: list[str] = []
        """Where the listing stops, if it does."""

    def drawn(self, sections: Iterable[Section]) -> Iterator[Section]:
        """As many as there is room for."""
        room = _MOST_LISTED
        for section in sections:
            for start in range(0, len(section.entries), _LINES_AT_ONCE):
                entries = [one for one in section.entries[start : start + _LINES_AT_ONCE] if isinstance(one, Entry)]
                if room < 0 and entries:
                    self.notices.append(_stop_before(entries[0]))
                    del section.entries[start:]
                    yield from [section] if start else ()
                    return
                room -= self._draw(entries)
            yield section

    def _draw(self, entries: list[Entry]) -> int:
        """Gives their size, with the sentences that will stand among them."""
        self._waiting.append("\n".join(self._rows.draw(entries)))
        size = len(self._waiting[-1].encode())
        for entry in entries:
            for words in (*entry.leads, *entry.captions, *entry.notes):
                size += len(str(words)) + _MARKUP_OF_WORDS
            entry.before = entry.after = ()
        return size


def _lines_taken_from(texts: deque[str]) -> Iterator[str]:
    while True:
        yield from filter(None, texts.popleft().split("\n"))


def _stop_before(entry: Entry) -> str:
    line = f"line {entry.after_number}" if entry.after_number else f"old line {entry.before_number}"
    return f"The findings from {line} on are left out, to keep this page quick to open. The text report has them."

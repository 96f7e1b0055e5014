"""Decides which places of a finding are shown, and at which line it speaks."""

from __future__ import annotations

from collections import Counter, deque
from collections.abc import Iterator, Sequence

from irgitdiff.render.listing import captions
from irgitdiff.render.listing.draft import ListingDraft
from irgitdiff.render.listing.line_map import LineMap
from irgitdiff.render.listing.model import AFTER, BEFORE
from irgitdiff.render.listing.places import Place
from irgitdiff.render.listing.repeats import Series, series_of
from irgitdiff.render.listing.touches import Touch
from irgitdiff.result import Mismatch
from irgitdiff.support.english import counted

_MOST_WITH_HINTS = 3  # findings; among more, such notes would take up more lines than the changes
_NEAR = 3  # lines from a statement that came or went to the rewired one that may speak for it


class _Written:
    """The lines of one place."""

    __slots__ = ("end", "first", "is_run", "last", "rank")

    def __init__(self, place: Place, own: list[Touch], rewired: list[Touch]) -> None:
        self.first = (own or rewired)[0]
        self.is_run = bool(self.first.sign)
        self.rank = not self.is_run, place.is_declaration
        """The lower, the better a place for the caption."""
        self.last = own[-1] if self.is_run and own else self.first
        """Where its notes go, and its caption if that line has carets."""
        self.end = self.last
        """Where the note on its repeats goes."""
        if own and rewired and rewired[0].side == AFTER:
            line = rewired[0].line if own[-1].side == AFTER else rewired[0].counterpart
            if 0 < line - own[-1].line <= _NEAR:
                self.end = rewired[0]
                if len(own) <= _NEAR and _is_only_rewired(self.end):
                    self.last = self.end


def _is_only_rewired(touch: Touch) -> bool:
    return all(one.rewiring for one in touch.replacements)


class Writer:
    """For the mismatches of one listing."""

    def __init__(self, line_map: LineMap, mismatches: Sequence[Mismatch], *, shows_all: bool) -> None:
        self._map, self._shows_all = line_map, shows_all
        self._gives_hints = shows_all or len(mismatches) <= _MOST_WITH_HINTS
        self._yet_to_speak = Counter(one.reason for one in mismatches if one.reason in captions.LINE_BY_LINE)

    def series(self, mismatch: Mismatch, places: Sequence[Place], *, are_followers: bool = False) -> list[Series]:
        places = [one for place in places for one in place.row_by_row()]
        if self._shows_all:
            return [Series([place]) for place in places]
        return series_of(places, mismatch.reason, is_widespread=mismatch.places > 1 and not are_followers)

    def write(self, draft: ListingDraft, mismatch: Mismatch, series: Sequence[Series], *, speaks: bool = True) -> bool:
        """Says whether the mismatch has any line."""
        written = list(self._write_places(draft, mismatch, series))
        if not written:
            return False
        first = self._first_of(written)
        if speaks:
            self._speak(mismatch, first)
        if mismatch.reason not in captions.LINE_BY_LINE:
            notes = mismatch.abridged.notes if self._gives_hints else mismatch.abridged.notes_but_hints()
            first.last.notes = [*(captions.describe_note(note, self._map.sources) for note in notes), *first.last.notes]
        return True

    def write_without_words(self, draft: ListingDraft, mismatch: Mismatch, series: Sequence[Series]) -> None:
        """For more places of a mismatch whose caption and notes stand elsewhere."""
        deque(self._write_places(draft, mismatch, series), maxlen=0)

    def _first_of(self, written: Sequence[_Written]) -> _Written:
        """The caption goes to the first statements that came or went, if there are any."""
        if len(written) == 1:
            return written[0]
        first_of_side: dict[int, _Written] = {}
        for one in sorted(written, key=lambda one: (one.rank, one.first.line)):
            first_of_side.setdefault(one.first.side, one)
        if len(first_of_side) == 1:
            return first_of_side.popitem()[1]
        old, new = first_of_side[BEFORE], first_of_side[AFTER]
        if old.rank != new.rank:
            return old if old.rank < new.rank else new
        return old if self._map.position(old.first.line) <= new.first.line else new

    def _write_places(self, draft: ListingDraft, mismatch: Mismatch, series: Sequence[Series]) -> Iterator[_Written]:
        for one in series:
            written = None
            for place in one.places[: one.shown]:
                own, rewired = draft.add(mismatch, place), []
                if place.followers:
                    followers = self.series(mismatch, place.followers, are_followers=True)
                    rewired = [follower.first for follower in self._write_places(draft, mismatch, followers)]
                if own or rewired:
                    yield (written := _Written(place, own, rewired))
            if written and one.repeats:
                written.end.notes = [*written.end.notes, captions.describe_repeats(one, self._map.sources)]

    def _speak(self, mismatch: Mismatch, written: _Written) -> None:
        remark = ""
        if mismatch.reason in captions.LINE_BY_LINE:
            if not (count := self._yet_to_speak.pop(mismatch.reason, 0)):
                return
            remark = f" (the first of {counted(count, 'place')})" if count > 1 else ""
        is_too_long = written.is_run and (remark or len(mismatch.message) > captions.LONGEST_BESIDE_CARETS)
        if not is_too_long and any(one.mismatch is mismatch for one in reversed(written.last.replacements)):
            written.last.speakers = {**written.last.speakers, mismatch: remark}
        else:
            written.first.leads = [*written.first.leads, caption := captions.sentence(mismatch)]
            caption.text += remark

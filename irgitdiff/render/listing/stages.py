"""Cuts a listing of very many places into stretches of the file. A drafted line takes ten times its text's memory."""

from __future__ import annotations

from array import array
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from sys import maxsize

from irgitdiff.check.differences import Edit
from irgitdiff.render.listing.line_map import LineMap
from irgitdiff.render.listing.model import AFTER, BEFORE
from irgitdiff.render.listing.places import Place
from irgitdiff.result import Mismatch
from irgitdiff.support.bulk import sorted_indices


class Stage:
    """No place of another stage touches its lines."""

    def __init__(self, start: int) -> None:
        self.lines = range(start, maxsize)
        """Of the new side."""
        self.places: dict[Mismatch, list[Place]] = defaultdict(list)
        self.speakers: set[Mismatch] = set()
        """Those whose captions stand here."""


def stages_of(places: Mapping[Mismatch, Sequence[Place]], line_map: LineMap, size: int) -> Iterator[Stage]:
    """In the order of the file. Each but the last has at least `size` places."""
    owners = [mismatch for mismatch, own in places.items() for _ in own]
    waiting = [place for own in places.values() for place in own]
    firsts, lasts = array("I"), array("I")
    for place in waiting:
        lines = list(_edges(place, line_map)) or [0]
        firsts.append(min(lines))
        lasts.append(max(lines))
    order = sorted_indices(firsts)
    best: dict[Mismatch, Place] = {}
    for index in order:
        best[owners[index]] = min(best.get(owners[index], waiting[index]), waiting[index], key=_rank)
    stage, room, reach = Stage(1), size, 0
    for index in order:
        # Only between two statements, as any other line may come and go with a neighbour.
        if room <= 0 and firsts[index] > reach and all(line_map.rows(AFTER, line) for line in (reach, reach + 1)):
            stage.lines = range(stage.lines.start, reach + 1)
            yield stage
            stage, room = Stage(reach + 1), size
        stage.places[owners[index]].append(waiting[index])
        if best[owners[index]] is waiting[index]:
            stage.speakers.add(owners[index])
        room, reach = room - waiting[index].length, max(reach, lasts[index])
    yield stage


def _rank(place: Place) -> tuple[bool, bool]:
    """A caption is best at statements that came, went or moved."""
    return not (place.added or place.removed or place.moved), place.is_declaration


def _edges(place: Place, line_map: LineMap) -> Iterator[int]:
    """New lines that include the first and the last of a place. An old line counts as the one it would stand before."""
    sources = line_map.sources
    for side, marks in enumerate(place.marks):
        for offset in (offset for mark in marks for offset in (mark.start, mark.end)):
            line = sources[side].line_of(offset)
            yield line if side == AFTER else line_map.counterpart(BEFORE, line) or line_map.position(line)
    if place.pairing is None:
        return
    before, after = line_map.layouts[place.pairing]
    yield from map(line_map.position, before.lines_of(place.removed)[:1] if place.removed else ())
    runs = [place.added] if place.added else []
    if place.moved:
        runs.append(range(place.moved[0].after, after.document.end_of(place.moved[-1].after)))
    for edit in place.edits:
        if isinstance(edit, Edit) and edit.definition and (parts := edit.definition.after.parts):
            yield from map(sources[AFTER].line_of, after.document.definition_span(edit.definition.after, parts))
        else:
            runs.append(range(edit.after, edit.after + edit.length))
    for lines in filter(None, map(after.lines_of, set(runs))):
        yield from (lines[0], lines[-1])
    for follower in place.followers:
        yield from _edges(follower, line_map)

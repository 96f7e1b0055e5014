"""Spares a comparison the collector, and keeps memory flat in a process that compares again and again.

A comparison's objects refer to each other, so only Python's collector frees them. It is paused while they are made,
and as it paces itself by how often it has run, it would let the leavings of some twenty comparisons pile up.
"""

from __future__ import annotations

import gc
import sys

_GROWTH = 1.5
"""A collection takes time for each object, so it waits for growth in proportion, whatever the host's size."""
_FEWEST_OBJECTS = 100_000  # some 6 MB, which are not worth a collection
_CHARACTERS_AN_OBJECT = 20  # a text is held about three times, and an object has some 60 bytes

_kept = _characters = 0
"""The objects that the last collection left, and the text that was read since."""


class PausedCollector:
    """Reading makes millions of objects and no garbage, so each collection is time lost, and so is the first after."""

    def __enter__(self) -> None:
        self._was_enabled = gc.isenabled()
        gc.disable()

    def __exit__(self, *_problem: object) -> None:
        if self._was_enabled:
            if gc.get_count()[0] > _FEWEST_OBJECTS and not gc.get_freeze_count():
                gc.freeze()
                gc.unfreeze()  # They are now in the oldest generation, and were not searched.
            gc.enable()


def collect_when_due(characters: int) -> None:
    """Call it before reading so much text. It does nothing in a host that has turned the collector off."""
    global _kept, _characters
    objects = sys.getallocatedblocks()
    _kept = max(min(_kept or objects, objects), _FEWEST_OBJECTS)
    if objects + _characters / _CHARACTERS_AN_OBJECT > _GROWTH * _kept and gc.isenabled():
        gc.collect()
        _kept, _characters = sys.getallocatedblocks(), 0
    _characters += characters

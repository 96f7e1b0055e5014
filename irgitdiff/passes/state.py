"""What a log has shown of the program so far, and what a new dump must be compared with."""

from __future__ import annotations

from collections import Counter, deque
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property

from irgitdiff.ir.outline import MODULE
from irgitdiff.passes.dump import AFTER, BEFORE, Dump, Fragment, Piece
from irgitdiff.passes.pairs import DefinitionsPair, Pair, PatchedPair

_MOST_NAMESAKES = 16  # from each end; each candidate costs a comparison


class Loops:
    """The fragments of a function that were printed after it was."""

    def __init__(self) -> None:
        self.last: Fragment | None = None
        """None also once its loop is deleted."""
        self.finished: list[Fragment] = []
        """The last of each earlier loop."""

    def earlier(self, fragment: Fragment) -> Fragment | None:
        """The last one, if it is of the same loop."""
        return self.last if self.last and fragment.continues(self.last) else None

    def add(self, fragment: Fragment) -> None:
        if self.last and not self.earlier(fragment):
            self.finished.append(self.last)
        self.last = fragment

    def pair(self, function: Piece, after: Piece) -> Pair:
        return PatchedPair(function, after, [*self.finished, *filter(None, [self.last])], self.last)


class Known:
    """A part of the program, as it was last printed."""

    def __init__(self, piece: Piece, parent: Known | None = None) -> None:
        self.piece = piece
        self.parent = parent
        self.children: dict[str, Known] = {}
        self.is_newer = False
        """Whether it, or a part of it, was printed after its parent was."""
        self.running: list[Dump] = []
        """The dumps before passes on it that have had no dump after."""
        self.since = 0
        """The first pass that may have changed it without printing it."""
        self.loops = Loops()
        self.before_pass: dict[str, Piece] = {}
        """By name, the passes that have printed it since its parent was printed, each with what it was given."""
        self.first_dump: Dump | None = None
        """If it was printed by itself before anything around it was."""

    def top(self) -> Known:
        return self.parent.top() if self.parent else self

    def owner(self) -> Dump | None:
        """The pass that started last, on this part or around it."""
        around = self.parent.owner() if self.parent else None
        return max(filter(None, [*self.running[-1:], around]), key=lambda dump: dump.number, default=None)

    def descendants(self) -> Iterator[Known]:
        for child in self.children.values():
            yield child
            yield from child.descendants()


class State:
    def __init__(self, run: Sequence[Dump]) -> None:
        self._run = run
        self._whole: Known | None = None
        self._by_name: dict[tuple[str, str], dict[Known, None]] = {}
        self._unexpanded: deque[Known] = deque()
        """Those whose children are not yet in `_by_name`. A log of whole programs never needs them."""
        self._last: list[Known] = []

    def pairs(self, dump: Dump) -> tuple[list[Pair], bool]:
        """What to compare for a dump, and whether that covers all of it."""
        pairs: list[Pair] = []
        is_covered = True
        for piece in dump.pieces:
            known = self._find(piece, dump)
            if known is None or (isinstance(known.piece, Fragment) and not _continues(known, piece)):
                is_covered = False
                pairs += [pair for orphan, part in self._orphans_in(piece) for pair in self._pairs(orphan, part)]
            elif isinstance(piece, Fragment):
                pairs.append(_fragment_pair(known, piece, dump))
            else:
                pairs += self._pairs(known, piece)
        return pairs, is_covered

    def update(self, dump: Dump) -> None:
        if dump.unprinted and (changed := self._find(dump.unprinted, dump)):
            changed.since, changed.loops.last = changed.since or dump.number, None
        touched = []
        for piece in dump.pieces:
            found = self._find(piece, dump)
            for possible in () if found or piece.is_whole else self._candidates(piece):
                if possible.top() is self._whole:  # then it is one of them
                    _note_doubt(possible, dump)
            if found and dump.when == AFTER:
                found.before_pass.setdefault(dump.name, found.piece)
            known = found if found and isinstance(piece, Fragment) else self._replace(found, piece)
            known.first_dump = known.first_dump if found else dump
            if isinstance(piece, Fragment):
                _take_fragment(known, piece, dump)
            _note_printing(known, piece, dump)
            touched.append(known)
        self._last = touched or self._last

    def is_ambiguous(self, dump: Dump) -> bool:
        """Whether namesakes of what it prints are known, and it cannot be told whether it is one of them, or which."""
        return any(
            not piece.is_whole and not self._find(piece, dump) and self._candidates(piece) for piece in dump.pieces
        )

    def printed_alone(self) -> list[Piece]:
        """The functions and other parts that no dump has shown within anything."""
        known = (one for namesakes in self._by_name.values() for one in namesakes)
        return [one.piece for one in known if not one.parent and not one.piece.is_whole]

    def enclosing(self) -> str:
        """The names of the parts around what the last dump printed, but for the whole program's."""
        names, around = [], self._last[0].parent if self._last else None
        while around and around is not self._whole:
            names.append(around.piece.name)
            around = around.parent
        return " ".join(names)

    def _pairs(self, known: Known, piece: Piece) -> Iterator[Pair]:
        newer = {name: child for name, child in known.children.items() if child.is_newer and name in piece.children}
        is_patched = known.since and (known.loops.last or known.loops.finished)
        pair = known.loops.pair(known.piece, piece) if is_patched else Pair(known.piece, piece, newer.keys())
        pair.since, pair.owner, pair.is_strict = known.since, known.owner(), self._last == [known]
        yield pair
        for name, child in newer.items():
            yield from self._pairs(child, piece.children[name])
            if known.piece.children[name] is not child.piece or child.piece.children:
                hidden = DefinitionsPair(known.piece.children[name], piece.children[name])
                hidden.since, hidden.owner = pair.since, pair.owner
                yield hidden

    def _find(self, piece: Piece, dump: Dump) -> Known | None:
        if piece.is_whole and self._whole:
            return self._whole
        while self._unexpanded:
            self._expand(self._unexpanded.popleft())
        if not piece.is_whole:
            return _likeliest(self._plausible(piece, dump), piece, dump.name)
        # An earlier dump may have been of the whole program without saying so.
        is_nested = piece.kind != MODULE or piece.name in piece.children
        return None if is_nested else next((known for known in self._namesakes(piece) if not known.parent), None)

    def _namesakes(self, piece: Piece) -> Iterable[Known]:
        return self._by_name.get((piece.kind, piece.name), ())

    def _candidates(self, piece: Piece) -> list[Known]:
        return [known for known in self._namesakes(piece) if known.piece.may_be(piece)]

    def _plausible(self, piece: Piece, dump: Dump) -> list[Known]:
        candidates = self._candidates(piece)
        if not candidates or (len(candidates) == 1 and candidates[0].top() is self._whole):
            return candidates
        candidates = _related(candidates, piece)
        # Each of several namesakes first shows at the same pass, and so does one whose pipeline repeats that pass.
        firsts = {(one.when, one.name) for known in candidates if (one := known.first_dump)}
        is_first = not self._whole and (dump.when, dump.name) in firsts and (piece.kind, piece.name) in self._repeated
        return [] if is_first else candidates

    @cached_property
    def _repeated(self) -> set[tuple[str, str]]:
        """The kinds and names that several parts have, when the program is first printed whole."""
        whole = next((piece for dump in self._run for piece in dump.pieces if piece.is_whole), None)
        times = Counter((part.kind, part.name) for part in whole.descendants()) if whole else {}
        return {key for key in times if times[key] > 1}

    def _expand(self, known: Known) -> None:
        known.children = {name: Known(child, known) for name, child in known.piece.children.items()}
        for child in known.children.values():
            self._add(child)

    def _add(self, known: Known) -> None:
        self._by_name.setdefault((known.piece.kind, known.piece.name), {})[known] = None
        self._unexpanded.append(known)

    def _forget(self, known: Known) -> None:
        for one in (known, *known.descendants()):
            self._by_name[one.piece.kind, one.piece.name].pop(one, None)
        known.children = {}

    def _orphans_in(self, piece: Piece) -> Iterator[tuple[Known, Piece]]:
        """The parts that were printed by themselves before this piece ever was."""
        for child in piece.children.values() if self._by_name else ():
            orphans = (known for known in self._namesakes(child) if not known.parent and known is not self._whole)
            if (orphan := _likeliest(_related(orphans, child), child)) and not isinstance(orphan.piece, Fragment):
                yield orphan, child
            else:
                yield from self._orphans_in(child)

    def _replace(self, known: Known | None, piece: Piece) -> Known:
        if known:
            self._forget(known)
            self._unexpanded.clear()
            known.piece, known.since, known.loops = piece, 0, Loops()
        else:
            for orphan, _ in list(self._orphans_in(piece)):
                self._forget(orphan)
            known = Known(piece)
        self._add(known)
        if piece.is_whole:
            self._whole = known
        return known


def _related(namesakes: Iterable[Known], piece: Piece) -> list[Known]:
    return [known for known in namesakes if known.piece.may_be(piece) and known.piece.is_related_to(piece)]


def _note_printing(known: Known, piece: Piece, dump: Dump) -> None:
    # A pass that ends also ends those that started after it, or whose dump was left out as it changed nothing.
    if dump.when == BEFORE:
        known.running.append(dump)
    elif known.running:
        known.running = [other for other in known.running if other.number < dump.number]
    while known.parent:
        known.is_newer, known = True, known.parent
        if not piece.is_confined:
            known.since = known.since or dump.number


def _note_doubt(known: Known, dump: Dump) -> None:
    """The pass may have changed it."""
    known.since = known.since or dump.number
    while known.parent:
        known.is_newer, known = True, known.parent


def _likeliest(candidates: Sequence[Known], piece: Piece, pass_name: str = "") -> Known | None:
    """A dump does not say which of several namesakes it prints. Among equals, the one that has waited longest."""
    if len(candidates) <= 1:
        return next(iter(candidates), None)
    # Passes go through them in order, so one that has changed is among the next or the latest.
    near = [*candidates[:_MOST_NAMESAKES], *candidates[-_MOST_NAMESAKES:]]
    best = _twin(candidates, piece) or max(near, key=lambda known: _likeness(known.piece, piece))
    # One that has been through this pass may only look as its twin does now.
    if earlier := best.before_pass.get(pass_name):
        return _twin((known for known in candidates if pass_name not in known.before_pass), earlier) or best
    return best


def _twin(candidates: Iterable[Known], piece: Piece) -> Known | None:
    return next((known for known in candidates if known.piece.fingerprint == piece.fingerprint), None)


def _likeness(one: Piece, other: Piece) -> float:
    return (one.words & other.words).total() / (one.words | other.words).total()


def _continues(known: Known, piece: Piece) -> bool:
    return isinstance(piece, Fragment) and bool(known.loops.earlier(piece))


def _fragment_pair(known: Known, fragment: Fragment, dump: Dump) -> Pair:
    if earlier := known.loops.earlier(fragment):
        pair = Pair(earlier, fragment)
    elif fragment.is_in(known.piece) or (dump.when == BEFORE and not known.running):
        pair = Pair(fragment, fragment)
    else:
        pair = known.loops.pair(known.piece, fragment)
        pair.since = known.since
    pair.owner = known.owner()
    return pair


def _take_fragment(known: Known, fragment: Fragment, dump: Dump) -> None:
    if not known.since and not fragment.is_in(known.piece):
        owner = known.owner() if dump.when == BEFORE else None
        known.since = (owner or dump).number
    known.loops.add(fragment)

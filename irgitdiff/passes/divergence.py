"""Two runs: the first pass after which their IR differs."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import zip_longest

from irgitdiff.engine import compare_sources
from irgitdiff.passes.dump import CUT_SHORT, DELETED, FAILED, OUTSIDE, Dump
from irgitdiff.passes.pairs import Finding, Pair, findings_of
from irgitdiff.passes.state import State
from irgitdiff.settings import Settings

GOOD, BAD = 0, 1

Meeting = tuple[Dump | None, Dump | None]
"""The dumps of both runs at one place in the pipeline."""


class Divergence:
    def __init__(self) -> None:
        self.meeting: Meeting | None = None
        """None if the runs never diverge."""
        self.findings: list[Finding] = []
        self.agreed = 0
        """How many dumps were found equal before."""
        self.unmatched: list[Meeting] = []
        """The places up to there at which the pipelines differ, and the IR is not seen to."""


def find_divergence(good: Sequence[Dump], bad: Sequence[Dump], settings: Settings) -> Divergence:
    runs, states, divergence = (good, bad), (State(), State()), Divergence()
    printed = [{(piece.kind, piece.name) for dump in run for piece in dump.pieces} for run in runs]
    agreed: set[bytes] = set()
    for meeting in _meetings(good, bad):
        old, new = meeting
        if old and new and _print_alike(old, new):
            pairs = [Pair(*pieces) for pieces in zip(old.pieces, new.pieces, strict=True)]
            # Runs that differ in noise would have each repeated dump compared again.
            pairs = [pair for pair in pairs if _is_new(pair, agreed)]
            findings = findings_of(pairs, settings)
            _update(states, meeting)
        else:
            findings = _findings_by_state(states, meeting, printed, settings)
        if any(not finding.comparison.equal for finding in findings) or _events_differ(old, new):
            divergence.meeting, divergence.findings = meeting, findings
            break
        if old and new and (old.name, old.when) == (new.name, new.when):
            divergence.agreed += 1
        elif any(dump and dump.when != OUTSIDE for dump in meeting):
            divergence.unmatched.append(meeting)
    return divergence


def _print_alike(old: Dump, new: Dump) -> bool:
    ours, theirs = ([(type(one), one.is_whole or (one.kind, one.name)) for one in dump.pieces] for dump in (old, new))
    return ours == theirs


def _is_new(pair: Pair, seen: set[bytes]) -> bool:
    from hashlib import sha256

    old, new = pair.before.text, pair.after.text
    if old == new:
        return False
    key = sha256(f"{old}\0{new}".encode("utf-8", "surrogatepass")).digest()
    is_new = key not in seen
    seen.add(key)
    return is_new


def _events_differ(old: Dump | None, new: Dump | None) -> bool:
    ours, theirs = (dump.event if dump and dump.event in (FAILED, DELETED, CUT_SHORT) else "" for dump in (old, new))
    return ours != theirs


def _update(states: Sequence[State], meeting: Meeting) -> None:
    for state, dump in zip(states, meeting, strict=True):
        if dump:
            state.update(dump)


def _findings_by_state(
    states: Sequence[State], meeting: Meeting, printed: Sequence[set[tuple[str, str]]], settings: Settings
) -> list[Finding]:
    """Compares one run's dump with what the other run has shown so far."""
    side = BAD if (new := meeting[BAD]) and new.pieces else GOOD
    _update(states, meeting)
    if not (dump := meeting[side]):
        return []
    pairs, is_covered = states[1 - side].pairs(dump)
    if side == GOOD:
        for pair in pairs:
            pair.before, pair.after = pair.after, pair.before
    for pair in pairs:
        pair.is_adjacent = False
    findings = findings_of(pairs, settings)
    if not is_covered and not pairs:
        for piece in dump.pieces:
            if (piece.kind, piece.name) not in printed[1 - side]:
                before, after = (piece.excerpt(), None) if side == GOOD else (None, piece.excerpt())
                findings.append(Finding(compare_sources(before, after, settings)))
    return findings


def _meetings(good: Sequence[Dump], bad: Sequence[Dump]) -> list[Meeting]:
    """In the bad run's order. Threads interleave the functions of a log, so each scope is aligned by itself."""
    scopes: dict[str, tuple[list[Dump], list[Dump]]] = defaultdict(lambda: ([], []))
    for side, run in enumerate((good, bad)):
        for dump in run:
            is_renameable = dump.scope == "module" or dump.when == OUTSIDE
            scopes["" if is_renameable else dump.scope.rpartition(" in ")[2]][side].append(dump)
    place = {dump: float(index) for index, dump in enumerate(bad)}
    partners: dict[Dump, Dump] = {}
    latest: dict[Dump, float] = {}
    for ours, theirs in scopes.values():
        partners |= dict(_aligned(ours, theirs))
        following = float(len(bad))
        for dump in reversed(ours):
            following = latest[dump] = place[partners[dump]] if dump in partners else following

    partner_of = {new: old for old, new in partners.items()}
    placed: list[tuple[float, Meeting]] = [(place[new], (partner_of.get(new), new)) for new in bad]
    reached = -1.0
    for old in good:
        if old in partners:
            reached = max(reached, latest[old])
        else:
            placed.append((min(reached + 0.5, latest[old] - 0.5), (old, None)))
    return [meeting for _, meeting in sorted(placed, key=lambda entry: entry[0])]


def _aligned(good: list[Dump], bad: list[Dump]) -> Iterator[tuple[Dump, Dump]]:
    """Passes of one name, and those that stand in each other's place."""
    ours, theirs = ([(dump.name, dump.when) for dump in run] for run in (good, bad))
    same = next((index for index, (old, new) in enumerate(zip_longest(ours, theirs)) if old != new), len(ours))
    yield from zip(good[:same], bad[:same], strict=True)
    if ours[same:] and theirs[same:]:
        from difflib import SequenceMatcher

        good, bad = good[same:], bad[same:]
        for _, start, end, first, last in SequenceMatcher(None, ours[same:], theirs[same:], False).get_opcodes():
            for old, new in zip(good[start:end], bad[first:last], strict=False):
                if old.when == new.when:
                    yield old, new

"""Two runs: the first pass after which their IR differs."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import zip_longest

from irgitdiff.engine import compare_sources
from irgitdiff.errors import IrGitDiffError
from irgitdiff.ir.outline import MODULE
from irgitdiff.ir.source import Source
from irgitdiff.passes.dump import AFTER, BEFORE, CUT_SHORT, DELETED, FAILED, OUTSIDE, Dump, Fragment, Piece, Program
from irgitdiff.passes.gaps import left_out_of, unread_in
from irgitdiff.passes.narrowing import is_dump_left_out, is_left_out, narrowed_to
from irgitdiff.passes.pairs import Finding, Pair, findings_of
from irgitdiff.passes.state import State
from irgitdiff.settings import Settings

GOOD, BAD = 0, 1

Meeting = tuple[Dump | None, Dump | None]
"""The dumps of both runs at one place in the pipeline."""
Printed = dict[tuple[str, str], list[Piece]]
"""All that a run prints by itself, by kind and name."""


class Divergence:
    def __init__(
        self, meeting: Meeting | None, findings: list[Finding], agreed: int, unmatched: list[Meeting], trouble: str
    ) -> None:
        self.meeting = meeting
        """None if the runs never diverge."""
        self.findings = findings
        self.agreed = agreed
        """How many dumps were found equal before."""
        self.unmatched = list(unmatched)
        """The places up to there at which the pipelines differ, and the IR is not seen to."""
        self.culprit: Dump | None = None
        """The pass that ran last, in a log that has dumps only before passes."""
        self.notices: list[str] = []
        """What the logs leave out."""
        self.trouble = trouble
        """Why not all was compared. Without a `meeting`, there is then no verdict."""


def find_divergence(good: Sequence[Dump], bad: Sequence[Dump], settings: Settings) -> Divergence:
    ours, theirs = ({piece.outline.language for dump in run for piece in dump.pieces} for run in (good, bad))
    if ours and theirs and None not in ours | theirs and ours.isdisjoint(theirs):
        raise IrGitDiffError(f"{good[0].log.name} and {bad[0].log.name} are logs of different languages")
    notices, unread = left_out_of(good, bad), unread_in(good) or unread_in(bad)
    good, bad = ([dump for dump in run if not is_dump_left_out(dump, settings.chosen_symbols)] for run in (good, bad))
    if not all(any(dump.when == BEFORE for dump in run) for run in (good, bad)):
        good, bad = _without_dumps_before(good), _without_dumps_before(bad)
    _borrow_scopes(good, bad)
    _borrow_scopes(bad, good)
    divergence = _search(good, bad, settings)
    divergence.notices = [*notices, *narrowed_to(settings)]
    if not divergence.meeting:
        divergence.trouble = unread or divergence.trouble
    if divergence.meeting and (dump := divergence.meeting[BAD]) and dump.when != AFTER:
        earlier = reversed(bad[: bad.index(dump)])
        last = next((one for one in earlier if _overlap(one, dump)), None)
        divergence.culprit = last if last and last.when == BEFORE else None
    return divergence


def _without_dumps_before(run: Sequence[Dump]) -> list[Dump]:
    """Those stay whose pass has no other."""
    finished = {dump.number for dump in run if dump.when == AFTER}
    return [dump for dump in run if dump.when != BEFORE or dump.number not in finished]


def _borrow_scopes(run: Sequence[Dump], other: Sequence[Dump]) -> None:
    """Only its IR may tell what a dump is of. One that was not read is taken to be of what its counterpart is."""
    parts = {(dump.number, dump.when, dump.name): _part(dump) for dump in other}
    for dump in run:
        if dump.problem and not dump.scope:
            dump.scope = parts.get((dump.number, dump.when, dump.name), "")


def _search(good: Sequence[Dump], bad: Sequence[Dump], settings: Settings) -> Divergence:
    states, pairer = (State(good), State(bad)), _Pairer()
    printed = [_by_name(run) for run in (good, bad)]
    agreed = 0
    unmatched: list[Meeting] = []
    # A difference from a state that one log has not kept up to date counts unless the runs are later seen to agree.
    doubts: dict[str, Divergence] = {}
    has_compared, unread = False, ""
    unreadable = {dump.name: dump for dump in (*good, *bad) if dump.problem and dump.event != CUT_SHORT}
    for meeting in _meetings(good, bad):
        old, new = meeting
        is_alike = bool(old and new and _print_alike(old, new))
        if missed := _unread_dump(meeting, unreadable):
            unread = unread or unread_in([missed])
            pairer = _Pairer()
            continue
        if unread and not is_alike and not _events_differ(old, new):
            continue  # the states lack what the unread dumps showed
        if old and new and is_alike:
            findings = findings_of(pairer.pairs(old, new), settings)
            has_compared |= bool(new.pieces)
            _update(states, meeting)
            settled = [piece for piece in new.pieces if not isinstance(piece, Fragment)]
        else:
            findings, was_compared = _findings_by_state(states, meeting, printed, settings)
            has_compared, settled = has_compared or was_compared, []
        changes = [finding for finding in findings if not finding.comparison.equal]
        for name in [name for name in doubts if any(piece.is_whole or piece.name == name for piece in settled)]:
            if changes:
                return doubts[name]
            del doubts[name]
        if any(finding.is_certain for finding in changes) or _events_differ(old, new):
            return Divergence(meeting, findings, agreed, unmatched, unread)
        if changes:
            name = next(piece.name for dump in meeting if dump for piece in dump.pieces)
            doubts[name] = doubts.get(name) or Divergence(meeting, findings, agreed, unmatched, unread)
        if old and new and old.name == new.name:
            agreed += 1
        elif any(dump and dump.when != OUTSIDE for dump in meeting):
            unmatched.append(meeting)
    trouble = "" if has_compared else "the logs print no part of the program in common"
    return next(iter(doubts.values()), None) or Divergence(None, [], agreed, unmatched, trouble)


def _unread_dump(meeting: Meeting, unreadable: dict[str, Dump]) -> Dump | None:
    """One that keeps this meeting from being compared. `unreadable` has one for each pass that has any."""
    old, new = meeting
    if not (old and new and old.name == new.name):  # the true counterpart may be among them
        return next((unreadable[dump.name] for dump in meeting if dump and dump.name in unreadable), None)
    if old.problem and new.problem:
        return old
    # A run that stops within a dump, where the other does not, has diverged from it.
    return next((dump for dump in (old, new) if dump.problem and dump.event != CUT_SHORT), None)


def _part(dump: Dump) -> str:
    """The whole program is `module` here, whatever its name."""
    is_whole = any(piece.is_whole and piece.name == dump.scope for piece in dump.pieces)
    is_one_of_several = any(isinstance(piece, Program) for piece in dump.pieces)
    return MODULE if is_whole or (dump.when == OUTSIDE and not is_one_of_several) else dump.part


def _overlap(one: Dump, other: Dump) -> bool:
    return _part(one) == _part(other) or MODULE in (_part(one), _part(other))


def _print_alike(old: Dump, new: Dump) -> bool:
    ours, theirs = ([(type(one), one.is_whole or (one.kind, one.name)) for one in dump.pieces] for dump in (old, new))
    return ours == theirs


class _Pairer:
    """Pairs the pieces of two dumps that print the same parts."""

    def __init__(self) -> None:
        self._last: dict[str, tuple[Piece, Piece]] = {}

    def pairs(self, old: Dump, new: Dump) -> Iterator[Pair]:
        for before, after in zip(old.pieces, new.pieces, strict=True):
            last, self._last[after.name] = self._last.get(after.name), (before, after)
            # Runs that differ in noise would have each repeated dump compared again.
            if not (last and last[0].is_same(before) and last[1].is_same(after)):
                pair = Pair(before, after)
                pair.is_strict = last is not None and last[0].text == last[1].text
                yield pair


def _events_differ(old: Dump | None, new: Dump | None) -> bool:
    ours, theirs = (dump.event if dump and dump.event in (FAILED, DELETED, CUT_SHORT) else "" for dump in (old, new))
    return ours != theirs


def _update(states: Sequence[State], meeting: Meeting) -> None:
    for state, dump in zip(states, meeting, strict=True):
        if dump:
            state.update(dump)


def _findings_by_state(
    states: Sequence[State], meeting: Meeting, printed: Sequence[Printed], settings: Settings
) -> tuple[list[Finding], bool]:
    """Compares one run's dump with what the other run has shown so far, and says whether there was any."""
    old, new = (dump.pieces if dump else () for dump in meeting)
    side = GOOD if not new or (old and new[0].is_whole) else BAD  # the one that prints less
    _update(states, meeting)
    if not (dump := meeting[side]):
        return [], False
    pairs, is_covered = states[1 - side].pairs(dump)
    for pair in pairs:
        pair.is_strict = False
        if side == GOOD:
            pair.reverse()
    findings = findings_of(pairs, settings)
    for piece in () if is_covered else dump.pieces:
        if not pairs and not any(map(piece.is_related_to, printed[1 - side].get(_name(piece), ()))):
            findings.append(_of_one_run(piece, side, None, settings))
        elif pairs and piece.is_whole and dump.when != OUTSIDE:
            for own_side, part in _unshared_parts(piece, side, states[1 - side].printed_alone(), printed[1 - side]):
                if not is_left_out(part, settings.chosen_symbols):
                    findings.append(_of_one_run(part, own_side, Source(""), settings.unnarrowed()))
                    findings[-1].is_certain = False  # the other run may have done the same, unseen
    return findings, bool(pairs)


def _unshared_parts(whole: Piece, side: int, alone: list[Piece], printed: Printed) -> Iterator[tuple[int, Piece]]:
    """Each with its side, where the other run has printed only parts, which are `alone`."""
    parts, kinds = list(whole.descendants()), {piece.kind for piece in alone}
    names = set(map(_name, parts))
    yield from ((1 - side, piece) for piece in alone if _name(piece) not in names and not isinstance(piece, Fragment))
    yield from ((side, one) for one in parts if one.kind in kinds and _name(one) not in printed and one.is_run_on)


def _of_one_run(piece: Piece, side: int, other: Source | None, settings: Settings) -> Finding:
    before, after = (piece.excerpt(), other) if side == GOOD else (other, piece.excerpt())
    return Finding(compare_sources(before, after, settings))


def _by_name(run: Sequence[Dump]) -> Printed:
    printed: Printed = defaultdict(list)
    for dump in run:
        for piece in dump.pieces:
            printed[_name(piece)].append(piece)
    return printed


def _name(piece: Piece) -> tuple[str, str]:
    return piece.kind, piece.name


def _meetings(good: Sequence[Dump], bad: Sequence[Dump]) -> list[Meeting]:
    """In the bad run's order. Threads interleave the functions of a log, so each scope is aligned by itself."""
    scopes: dict[tuple[str, str], tuple[list[Dump], list[Dump]]] = defaultdict(lambda: ([], []))
    # Namesakes can be told apart only if both logs print them by themselves.
    tells_apart = not any(_part(dump) != MODULE and dump.pieces[0].is_whole for dump in (*good, *bad) if dump.pieces)
    for side, run in enumerate((good, bad)):
        state = State(run)
        for dump in run:
            state.update(dump)
            scopes[state.enclosing() if tells_apart else "", _part(dump)][side].append(dump)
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

"""One run: which pass changed what."""

from __future__ import annotations

from collections.abc import Sequence

from irgitdiff.errors import IrGitDiffError, did_you_mean
from irgitdiff.passes.dump import AFTER, BEFORE, DELETED, FAILED, Dump, Piece
from irgitdiff.passes.pairs import Pair, findings_of
from irgitdiff.passes.state import State
from irgitdiff.settings import Settings

CHANGED = "changed"
UNCERTAIN = "uncertain"  # something changed, in this pass or in an earlier one that did not print it
UNCHANGED = "unchanged"
UNKNOWN = "unknown"  # there is nothing to compare


class Step:
    """One run of one pass, or a stretch of the pipeline that has no banner."""

    def __init__(self, dump: Dump) -> None:
        self.dump = dump
        """The one after the pass, if the log has that."""
        self.pairs: list[Pair] = []
        self.is_covered = False
        """Whether the pairs cover all that the pass ran on."""
        self.is_ambiguous = False
        """Whether they do not because the log does not tell which of several namesakes that is."""


class ComparedStep:
    """A step, compared."""

    def __init__(self, step: Step, settings: Settings) -> None:
        self.dump, self.is_ambiguous = step.dump, step.is_ambiguous
        self.findings = findings_of(step.pairs, settings)
        self.status = status_of(step, [one.is_certain for one in self.findings if not one.comparison.equal])

    @property
    def differs(self) -> bool:
        return self.status in (CHANGED, UNCERTAIN)

    @property
    def is_notable(self) -> bool:
        return bool(self.findings) or self.is_ambiguous or is_eventful(self.dump)


def status_of(step: Step, certainties: Sequence[bool]) -> str:
    """Given, for each change, whether this pass surely made it."""
    if step.dump.event == DELETED or any(certainties):
        return CHANGED
    return UNCERTAIN if certainties else UNCHANGED if step.is_covered else UNKNOWN


def is_eventful(dump: Dump) -> bool:
    return dump.event in (FAILED, DELETED) or bool(dump.problem)


def steps_of(dumps: Sequence[Dump]) -> list[Step]:
    """Nothing is compared yet. What a dump before a pass shows anew is the work of the pass that was running."""
    state = State(dumps)
    steps: dict[int, Step] = {}
    unnamed: dict[Dump, Step] = {}
    unread: list[Dump] = []
    unread_before: dict[Piece, int] = {}
    for dump in dumps:
        pairs, is_covered = state.pairs(dump)
        is_ambiguous = not is_covered and state.is_ambiguous(dump)
        state.update(dump)
        for pair in pairs:
            if (missed := unread_before.get(pair.before.root, len(unread))) < len(unread):
                pair.since = min(filter(None, [pair.since, unread[missed].number]), default=0)
        unread_before |= {piece.root: len(unread) for piece in dump.pieces}
        unread += [dump] if dump.problem else []
        if dump.number:
            step = steps.setdefault(dump.number, Step(dump))
            step.dump = dump
        if dump.when == AFTER:
            step.pairs += pairs
            step.is_covered, step.is_ambiguous = is_covered and not dump.problem, is_ambiguous
            continue
        for pair in pairs:
            if pair.owner and steps[pair.owner.number].dump.when == BEFORE:
                earlier = steps[pair.owner.number]
            else:
                earlier = unnamed.setdefault(dump, Step(_unnamed_before(dump)))
            earlier.pairs.append(pair)
            earlier.is_covered = True
    place = {dump: index for index, dump in enumerate(dumps)}
    placed = [(place[dump] - 0.5, step) for dump, step in unnamed.items()]
    first_places = {dump.number: place[dump] for dump in reversed(dumps)}
    placed += [(first_places[number], step) for number, step in steps.items()]
    return [step for _, step in sorted(placed, key=lambda entry: entry[0])]


def _unnamed_before(dump: Dump) -> Dump:
    name = f"(before {dump.number})" if dump.number else dump.name
    return Dump(dump.log, dump.offset, AFTER, name, scope=dump.scope)


def choose(steps: Sequence[Step], wanted: str) -> list[Step]:
    """By number, by a range such as `3-7`, or by either name of a pass in any case."""
    first, _, last = wanted.partition("-")
    if first.isdecimal() and (last or first).isdecimal():
        numbers = range(max(int(first), 1), int(last or first) + 1)
        if chosen := [step for step in steps if step.dump.number in numbers]:
            return chosen
        raise IrGitDiffError(f"there is no pass {wanted}; the last is {max(step.dump.number for step in steps)}")
    names = {name: None for step in steps for name in (step.dump.flag, step.dump.name) if name}
    if chosen := [step for step in steps if _plain(wanted) in (_plain(step.dump.name), _plain(step.dump.flag) or None)]:
        return chosen
    raise IrGitDiffError(f"no pass is called '{wanted}'{did_you_mean(wanted, names) or '; --all lists them'}")


def _plain(name: str) -> str:
    """`loop-rotate` is `LoopRotatePass`."""
    return "".join(filter(str.isalnum, name.lower())).removesuffix("pass")

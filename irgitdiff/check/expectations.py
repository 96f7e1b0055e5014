"""The verdict on a lit test. Its directives are documents of their own, in which every difference is one reason."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence

from irgitdiff.check.differences import Difference, Move, Verdict
from irgitdiff.ir.pairing import UNPAIRED, Side
from irgitdiff.settings import Settings
from irgitdiff.support.sequence import heaviest_increasing

CHECK_CHANGED = "check-changed"
RENUMBERED = "name-changed"


def reason_in_checks(reason: str) -> str:
    """What a difference of this kind is reported as, if it is one of directives."""
    return reason if reason == RENUMBERED else CHECK_CHANGED


def for_checks(settings: Settings) -> Settings:
    """What excuses a change of the input excuses none of an expectation, unless it names the function."""
    own = settings.unnarrowed()
    own.severity = {reason: settings.severity[reason_in_checks(reason)] for reason in settings.severity}
    own.ignored_attributes, own.rtol, own.atol = frozenset(), 0.0, 0.0
    own.chooses_the_unnamed = True  # a directive under no label may be about any function
    return own


def narrow(verdict: Verdict, functions_of: Callable[[Difference], Collection[str]], patterns: Sequence[str]) -> None:
    """For `--function`. What is about no function, as a RUN line is, may bear on any."""
    from irgitdiff.check.narrowing import NOT_CHOSEN, patterns_matching

    def is_chosen(difference: Difference) -> bool:
        functions = functions_of(difference)
        return not functions or any(patterns_matching(name, patterns) for name in functions)

    kept = list(filter(is_chosen, verdict.differences))
    if left_out := len(verdict.differences) - len(kept):
        verdict.differences, verdict.excused[NOT_CHOSEN] = kept, left_out


def out_of_turn(
    sides: Sequence[Side], verdicts: Sequence[Verdict], command: Sequence[int]
) -> Iterator[tuple[int, Move]]:
    """The prefixes of one command are matched in the order of the file, so their lines must not pass one another.

    The command is indices into the old sides and their verdicts. Each move comes with its index.
    """
    lines = []
    for index in command if len(command) > 1 else ():
        side, old, new = sides[index], sides[index].document, sides[index].other.document
        moves = [one for one in verdicts[index].differences if isinstance(one, Move)]
        moved = {row for move in moves for row in range(move.before, old.end_of(move.before))}
        lines += [
            (old.starts[row], new.starts[partner], index, row)
            for row, partner in enumerate(side.partners)
            if partner != UNPAIRED and row not in moved and not old.shapes[row].closes
        ]
    lines.sort()
    places = [line[1] for line in lines]
    if places != sorted(places):
        kept = heaviest_increasing(places, [1] * len(places))
        for _, _, index, row in (line for position, line in enumerate(lines) if position not in kept):
            yield index, Move("op-moved", row, sides[index].partners[row])


class TestVerdict(Verdict):
    """On the input and the directives together."""

    __test__ = False

    def __init__(self, of_input: Verdict, of_directives: Sequence[Verdict]) -> None:
        self._of_directives = {one for verdict in of_directives for one in verdict.differences}
        verdicts = [of_input, *of_directives]
        super().__init__([one for verdict in verdicts for one in verdict.differences], of_input.severity)
        for verdict in verdicts:
            self.excused |= {what: max(amount, self.excused.get(what, 0)) for what, amount in verdict.excused.items()}

    def reasons(self, differences: Iterable[Difference]) -> set[str]:
        return {reason_in_checks(one.reason) if one in self._of_directives else one.reason for one in differences}

"""Two pieces to compare, and what came of it."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator, Sequence

from irgitdiff.check.differences import Verdict
from irgitdiff.ir.source import Source
from irgitdiff.passes.dump import Dump, Fragment, Piece
from irgitdiff.passes.narrowing import is_left_out, settings_for
from irgitdiff.reasons import ERROR
from irgitdiff.result import Comparison, Mark, Mismatch
from irgitdiff.settings import Settings

Inputs = tuple[tuple[object, ...], list[str]]


class Finding:
    def __init__(self, comparison: Comparison, since: int = 0) -> None:
        self.comparison = comparison
        self.since = since
        """The first pass that may have made some of these changes unseen, or 0."""
        self.is_certain = not since
        """Whether the last pass made at least one."""
        self.is_of_definitions = False
        """Whether the statements, which may differ too, were left to other findings."""


class Pair:
    def __init__(self, before: Piece, after: Piece, without: Collection[str] = ()) -> None:
        self.before = before
        self.after = after
        self.without = without
        """Children that other pairs cover."""
        self.since = 0
        self.owner: Dump | None = None
        """The dump before the pass that was running, if there was one."""
        self.is_strict = False
        """Whether nothing outside the two pieces can differ."""

    def reverse(self) -> None:
        self.before, self.after = self.after, self.before

    @property
    def is_repeat(self) -> bool:
        """Whether the text shows at once that they are equal."""
        return not self.without and self.before.is_same(self.after)

    @property
    def sifts_mismatches(self) -> bool:
        """Whether some are dropped, by where their marks are."""
        return type(self) is not Pair or isinstance(self.before, Fragment)

    def inputs(self) -> Inputs | None:
        """All that the result depends on, if that is known: its manner, and texts, the two sides' first."""
        manners = self.before.manner, self.after.manner
        if self.without or None in manners:
            return None
        return (type(self), manners, self.is_strict, bool(self.since)), [self.before.text, self.after.text]

    def compare(self, settings: Settings) -> Finding | None:
        if self.is_repeat:
            return None
        if self.is_strict and not self.without:
            return Finding(self.before.compare_strictly(self.after, settings), self.since)
        return Finding(self.before.compare(self.after, settings, self.without), self.since)


class DefinitionsPair(Pair):
    """One function in two dumps of the module, for only those definitions that the dumps between them lacked."""

    @property
    def is_repeat(self) -> bool:
        old, new = self.before.unprinted_definitions, self.after.unprinted_definitions
        return not old or not new or list(old.values()) == list(new.values())

    def inputs(self) -> Inputs | None:
        inputs, sides = super().inputs(), (self.before, self.after)
        compared = ["".join(side.unprinted_definitions.values()) for side in sides]
        return inputs and (inputs[0], compared + [side.excerpt().text for side in sides])

    def compare(self, settings: Settings) -> Finding | None:
        if self.is_repeat:
            return None
        old, new = self.before.unprinted_definitions, self.after.unprinted_definitions
        comparison = self.before.compare_in_full(self.after, settings)
        old_lines, new_lines = (
            {piece.log.line_of(start) for start, _ in spans} for piece, spans in ((self.before, old), (self.after, new))
        )
        # If the dumps between showed nothing, all is new, such as a reference that now leads to another node.
        is_all_new = not comparison.equal and self.before.compare(self.after, settings).equal
        comparison.mismatches = [
            mismatch
            for mismatch in comparison.mismatches
            if (is_all_new and mismatch.severity == ERROR)
            or (
                mismatch.reason in ("definition-changed", "constant-changed")
                and _lie_in(mismatch.before, comparison.before, old_lines)
                and _lie_in(mismatch.after, comparison.after, new_lines)
            )
        ]
        comparison.equal = are_equal_in(comparison.mismatches, settings)
        comparison.ignored = {}
        finding = Finding(comparison, self.since)
        finding.is_of_definitions = True
        return finding


class PatchedPair(Pair):
    """A function, of which only fragments were printed as it changed, and a later dump of it or of a fragment.

    What those fragments showed is left out.
    """

    def __init__(self, function: Piece, after: Piece, fragments: Sequence[Fragment], last: Fragment | None) -> None:
        super().__init__(function, after)
        self._fragments = fragments
        """The last of each loop."""
        self._last = last
        """The one that nothing has changed since, if there is one."""

    def reverse(self) -> None:
        """Its sides are not alike, so it keeps its direction."""

    @property
    def is_repeat(self) -> bool:
        return False

    def inputs(self) -> Inputs | None:
        inputs = super().inputs()
        return inputs and ((inputs[0], self._last is None), inputs[1] + [one.text for one in self._fragments])

    def compare(self, settings: Settings) -> Finding | None:
        function, after, last = self.before, self.after, self._last
        is_fragment = isinstance(after, Fragment)
        is_certain = bool(last and not is_fragment and not last.is_in(after))
        before = after.counterpart(function) if isinstance(after, Fragment) else function
        if before.is_same(after) and not is_certain:
            return None
        comparison = before.compare(after, settings)
        if last and is_certain and comparison.equal:  # the pass undid what the fragments showed
            return Finding(last.compare(last.counterpart(after), settings))
        self._drop_what_was_shown(comparison, settings, keeps_one=is_certain)
        finding = Finding(comparison, self.since)
        finding.is_certain |= is_certain
        return finding

    def _drop_what_was_shown(self, comparison: Comparison, settings: Settings, *, keeps_one: bool) -> None:
        old_lines: set[int] = set()
        new_lines: set[int] = set()
        for fragment in self._untouched():
            old_lines |= fragment.counterpart(self.before).lines()
            new_lines |= fragment.lines()

        def was_shown(mismatch: Mismatch) -> bool:
            is_removal = not mismatch.after or mismatch.reason == "op-removed"
            return _lie_in(mismatch.after, comparison.after, new_lines) and (
                not is_removal or _lie_in(mismatch.before, comparison.before, old_lines)
            )

        unshown = [mismatch for mismatch in comparison.mismatches if not was_shown(mismatch)]
        is_equal = are_equal_in(unshown, settings)
        if not (keeps_one and is_equal):
            comparison.mismatches, comparison.equal = unshown, is_equal

    def _untouched(self) -> Iterator[Fragment]:
        """The parts of the later dump that are as a fragment left them."""
        if self._last:
            yield self._last.shared_with(self.after)
        for fragment in reversed(self._fragments):
            if (now := fragment.counterpart(self.after)).is_same(fragment):
                yield now
            elif isinstance(self.after, Fragment):
                return  # a loop's inner loops come right before it


def are_equal_in(mismatches: Iterable[Mismatch], settings: Settings) -> bool:
    """The checker's verdict on some findings alone, such as those that no earlier dump has shown."""
    return Verdict([one for mismatch in mismatches for one in mismatch.differences], settings.severity).equal


def _lie_in(marks: Sequence[Mark], source: Source, lines: set[int]) -> bool:
    return all({source.line_of(mark.start), source.line_of(max(mark.end - 1, mark.start))} <= lines for mark in marks)


def findings_of(pairs: Iterable[Pair], settings: Settings) -> list[Finding]:
    chosen = (pair for pair in pairs if not is_left_out(pair.after, settings.chosen_symbols))
    findings = (pair.compare(settings_for(pair.after, settings)) for pair in chosen)
    return [finding for finding in findings if finding and finding.comparison.mismatches]

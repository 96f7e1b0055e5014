"""The list of passes, as plain data. It needs only counts, so functions that change in one way are compared once."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Iterator, Sequence
from copy import copy
from hashlib import sha256

from irgitdiff.ir.demangling import DisplayNames
from irgitdiff.ir.document import bare_name, is_mangled
from irgitdiff.passes.history import ComparedStep, Step, is_eventful, status_of
from irgitdiff.passes.pairs import Finding, Pair, findings_of
from irgitdiff.render.overview.stat import stats_of
from irgitdiff.result import UNWORDED, Mismatch
from irgitdiff.settings import Settings
from irgitdiff.support.garbage import PausedCollector


class Gist:
    """What a finding comes to. It holds no document."""

    def __init__(self, finding: Finding) -> None:
        comparison = finding.comparison
        self.since, self.is_certain, self.differs = finding.since, finding.is_certain, not comparison.equal
        self.stats = stats_of(comparison)
        for stat in self.stats if finding.is_of_definitions else ():
            stat.before = stat.after
        self.remarks = [] if self.stats else [Mismatch(one.reason, UNWORDED) for one in comparison.mismatches]

    def for_twin(self, pair: Pair) -> Gist:
        """Of another function, which changed in the same way."""
        twin, symbol = copy(self), pair.after.name
        twin.since, twin.stats = self.since and pair.since, list(map(copy, self.stats))
        for stat in twin.stats:
            if stat.symbol:
                stat.symbol, stat.name = (
                    symbol,
                    (is_mangled(symbol) and DisplayNames(()).of(bare_name(symbol))) or symbol,
                )
        return twin


class Row:
    def __init__(self, step: Step | ComparedStep, status: str, gists: Sequence[Gist]) -> None:
        self.dump, self.is_ambiguous = step.dump, step.is_ambiguous
        self.status = status
        self.gists = gists

    @classmethod
    def of(cls, result: ComparedStep) -> Row:
        return cls(result, result.status, list(map(Gist, result.findings)))

    @property
    def is_notable(self) -> bool:
        return bool(self.gists) or self.is_ambiguous or is_eventful(self.dump)


def rows_of(steps: Iterable[Step], settings: Settings) -> Iterator[Row]:
    counter = _Counter(settings)
    for step in steps:
        gists = [gist for pair in step.pairs if not pair.is_repeat for gist in counter.gists(pair)]
        yield Row(step, status_of(step, [gist.is_certain for gist in gists if gist.differs]), gists)


class _Counter:
    def __init__(self, settings: Settings) -> None:
        self._settings, self._for_counts = settings, copy(settings)
        self._for_counts.only_counts = not settings.chosen_symbols
        self._by_template: dict[Hashable, list[Gist]] = {}
        self._names_count = bool(settings.lets_errors_pass or settings.chosen_symbols or settings.language)
        """Whether a setting may make one function's name or numbers mean more than another's."""

    def gists(self, pair: Pair) -> list[Gist]:
        inputs = None if self._names_count else pair.inputs()
        template = inputs and pair.after.outline.template(inputs[1])
        if not inputs or not template:
            return self._compared(pair)
        text, equality_carries_over = template
        key = inputs[0], equality_carries_over, sha256(text.encode("utf-8", "surrogateescape")).digest()
        if key in self._by_template:
            return [gist.for_twin(pair) for gist in self._by_template[key]]
        gists = self._compared(pair)
        if equality_carries_over or any(gist.differs for gist in gists):
            self._by_template[key] = gists
        return gists

    def _compared(self, pair: Pair) -> list[Gist]:
        with PausedCollector():  # so that it meets the documents once, when they are garbage
            return list(map(Gist, findings_of([pair], self._settings if pair.sifts_mismatches else self._for_counts)))

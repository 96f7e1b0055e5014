"""What is kept of a comparison once its documents are gone: plain data, which can pass between processes."""

from __future__ import annotations

from collections.abc import Collection

from irgitdiff.reasons import ERROR, REMARK
from irgitdiff.result import Comparison
from irgitdiff.support.spool import Spool

TYPE_CHECKING = False
if TYPE_CHECKING:
    from irgitdiff.render.annotation import Annotation
    from irgitdiff.render.cases import Case
    from irgitdiff.render.html.sheet import Sheet
    from irgitdiff.render.overview.likeness import Kinds, Likeness
    from irgitdiff.render.overview.stat import FunctionStat


class Outcome:
    """One file's counts, and its part of each output that was asked for."""

    def __init__(self, path: str, trouble: str = "") -> None:
        self.path = path
        """Empty if the whole run failed."""
        self.shown_path = path
        """Its path in the commit that a CI server shows."""
        self.trouble = trouble
        """Why it could not be compared."""
        self.counts = {ERROR: 0, REMARK: 0}
        self.places = 0
        self.themes: dict[tuple[str, str], int] = {}
        """Places, by severity and theme."""
        self.weights: dict[tuple[str, str], int] = {}
        """Statements, likewise."""
        self.stats: list[FunctionStat] = []
        self.likeness: Likeness | None = None
        """None if it is like no other file, or was not asked."""
        self.kinds: Kinds = frozenset()
        self.awaits_likeness = False
        """Whether that was put off until other files show the same kinds of change."""
        self.matched_patterns: Collection[str] | None = None
        """Those of `--function` that choose one of its symbols. None if it was not narrowed."""
        self.symbols: Collection[str] = ()
        """With `--function`, the names that a pattern may have meant."""
        self.ignored: dict[str, int] = {}
        self.notices: list[str] = []
        """Renames, changes of mode, and what the comparison says about itself."""
        self.text = Spool()
        self.entry = Spool()
        """As JSON."""
        self.cases: list[Case] = []
        self.annotations: list[Annotation] = []
        self.markdown = ""
        self.sheet: Sheet | None = None

    def count(self, comparison: Comparison) -> None:
        self.ignored = {noun: number for noun, number in comparison.ignored.items() if number}
        self.notices += comparison.notices
        for mismatch in comparison.mismatches:
            self.counts[mismatch.severity] += 1
            self.places += mismatch.places

    def weigh(self, comparison: Comparison) -> None:
        """For a summary."""
        for mismatch in comparison.mismatches:
            key = mismatch.severity, mismatch.shown_theme
            self.themes[key] = self.themes.get(key, 0) + mismatch.places
            statements = sum(  # a test's input and its directives each count their rows from 0
                sum({(one.before, one.after): one.length for one in part.differences}.values())
                for _, part in comparison.parts_of(mismatch)
            )
            self.weights[key] = self.weights.get(key, 0) + max(statements, mismatch.places)

    @property
    def has_findings(self) -> bool:
        return any(self.counts.values())

    @property
    def is_narrowed_away(self) -> bool:
        return self.matched_patterns is not None and not self.matched_patterns and not self.has_findings

    @property
    def verdict(self) -> str:
        return "error" if self.trouble else "different" if self.counts[ERROR] else "equal"


class RunOutcome:
    """All that one `diff` or `report` found."""

    def __init__(self) -> None:
        self.outcomes: list[Outcome] = []
        self.remarks: list[str] = []
        """Sentences about the run, such as that the configuration changed too."""
        self.is_partial = False
        """Whether a remark names files that may be IR and were not compared."""
        self.scope = ""
        """What was compared with what."""
        self.patterns: Collection[str] = ()
        """Those of `--function`."""
        self.identical = 0
        """Files of two folders that have the same bytes."""

    @property
    def failure(self) -> str:
        """Why the run as a whole failed, if it did."""
        return next((outcome.trouble for outcome in self.outcomes if not outcome.path), "")

    def total(self, severity: str) -> int:
        return sum(outcome.counts[severity] for outcome in self.outcomes)

    @property
    def verdict(self) -> str:
        verdicts = {outcome.verdict for outcome in self.outcomes}
        return next((verdict for verdict in ("error", "different") if verdict in verdicts), "equal")

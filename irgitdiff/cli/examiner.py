"""Compares one file, and renders its part of each output. This is the work that is done in parallel."""

from __future__ import annotations

import gc
import os
from itertools import chain

from irgitdiff.change import Change, Placement
from irgitdiff.cli.comparing import Reader, compare_change
from irgitdiff.cli.output import describe, style_of, wants_page
from irgitdiff.config.project import Project
from irgitdiff.errors import IrGitDiffError
from irgitdiff.render.header import events, render_header
from irgitdiff.render.outcome import Outcome
from irgitdiff.result import Comparison
from irgitdiff.settings import Settings

TYPE_CHECKING = False
if TYPE_CHECKING:
    from irgitdiff.render.groups import Candidates

_MISMATCHES_IN_A_JOB_SUMMARY = 500  # it folds, and so has room for more than a terminal


class Examiner:
    """Each renderer is imported only if its output is wanted."""

    def __init__(self, project: Project, output: str, read: Reader, *, is_of_many: bool, files: int = 1) -> None:
        self.project = project
        self.output = output
        self.read = read
        self._is_of_many = is_of_many
        """Whether the output opens with a summary, and shows a change that many files share once."""
        self._files = files
        self._last: Comparison | None = None
        self.candidates = _candidates(files) if is_of_many else None
        """Set if files that changed alike can form a group."""

    def __call__(self, change: Change) -> Outcome:
        self.free_last()
        try:
            return self._examine(change)
        except IrGitDiffError as error:
            return Outcome(change.path, str(error))
        except Exception as error:
            return Outcome(change.path, f"{change.path}: {describe(error)}")

    def free_last(self) -> None:
        """Its objects refer to each other, and are all in the collector's youngest generation."""
        if self._last:
            for document in self._last.documents or ():
                document.discard()
            self._last = None
            gc.collect(0)

    def _examine(self, change: Change) -> Outcome:
        settings = self.project.settings(*change.configured_as)
        self._last = comparison = compare_change(change, self.read, settings)
        values = self.project.values(*change.configured_as)
        output = self.output
        outcome = Outcome(change.path)
        outcome.notices = events(change)
        outcome.count(comparison)
        self._survey(outcome, comparison, settings)
        lists_lines = "stat" not in values

        if output == "json":
            from irgitdiff.render.json import file_entry

            outcome.entry.extend(file_entry(outcome, comparison, change.before.path if change.before else None))
        else:
            from irgitdiff.render.text import render_comparison, report_pieces

        if lists_lines and output in ("text", "github"):
            style = style_of(values)
            outcome.text.extend(chain([render_header(change, style)], report_pieces(comparison, style)))
        if lists_lines and self._writes_markdown:
            roomy = {"max-mismatches": _MISMATCHES_IN_A_JOB_SUMMARY} if output == "github" else {}
            body = render_comparison(comparison, style_of(roomy | values, plain=True))
            outcome.markdown = "\n".join([*events(change), body])
        if output == "github":
            from irgitdiff.render.github import annotate

            outcome.annotations = annotate(comparison, self._path_in_project(change), style_of(values, plain=True))
        if "junit" in values:
            from irgitdiff.render.cases import cases_of

            remarks_fail = values.get("fail-on") == "remark"
            outcome.cases = cases_of(comparison, style_of(values, plain=True), remarks_fail=remarks_fail)
        if wants_page(self.project.flags):
            from irgitdiff.cli.page import page_style
            from irgitdiff.render.html.sheet import CONTEXT_LINES, anchor_of, draw_sheet

            style = page_style(values)
            outcome.sheet = draw_sheet(comparison, style, anchor_of(change.path), CONTEXT_LINES // self._files)
        if not (comparison.after if change.after else comparison.before).has_lines_of_file:
            _point_at_whole_file(outcome)
        elif change.placement and comparison.mismatches and (outcome.annotations or outcome.cases):
            _move(outcome, change.placement())
        return outcome

    @property
    def _writes_markdown(self) -> bool:
        return self.output == "markdown" or (self.output == "github" and bool(os.environ.get("GITHUB_STEP_SUMMARY")))

    def _survey(self, outcome: Outcome, comparison: Comparison, settings: Settings) -> None:
        """Notes what the overview needs."""
        is_summarised = self._writes_markdown or (self._is_of_many and self.output != "json")
        has_page = wants_page(self.project.flags)
        if is_summarised or has_page or "stat" in self.project.flags:
            from irgitdiff.render.overview.stat import caveats, stats_of
            from irgitdiff.render.summary import MOST_FUNCTIONS

            outcome.stats = stats_of(comparison, None if has_page or "stat" in self.project.flags else MOST_FUNCTIONS)
            outcome.weigh(comparison)
            outcome.notices += caveats(comparison) if "stat" in self.project.flags else []
        if self.candidates and (has_page or (is_summarised and "stat" not in self.project.flags)):
            self.candidates.note(outcome, comparison)
        outcome.matched_patterns = comparison.matched_patterns
        if set(settings.chosen_symbols).difference(comparison.matched_patterns or ()):
            outcome.symbols = {one.name for side in comparison.documents or () for one in side.symbols.values()}

    def _path_in_project(self, change: Change) -> str:
        return os.path.relpath(change.configured_as[0], self.project.top).replace(os.sep, "/")


def _candidates(files: int) -> Candidates | None:
    from irgitdiff.render.groups import SMALLEST_GROUP, Candidates

    return Candidates() if files >= SMALLEST_GROUP else None


def _point_at_whole_file(outcome: Outcome) -> None:
    for annotation in outcome.annotations:
        annotation.properties = {key: annotation.properties[key] for key in ("file", "title")}
    for case in outcome.cases:
        case.line = 0


def _move(outcome: Outcome, placement: Placement) -> None:
    outcome.shown_path = placement.path
    for annotation in outcome.annotations:
        annotation.move(placement)
    for case in outcome.cases:
        if case.line:
            case.text += placement.note(case.line)
            case.line = placement.line(case.line)

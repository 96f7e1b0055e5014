"""What `diff` and `report` do once they know their files: compare them, and place every output."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable
from itertools import chain

from irgitdiff.change import Change
from irgitdiff.cli.comparing import Reader
from irgitdiff.cli.examiner import Examiner
from irgitdiff.cli.output import (
    DIFFERENT,
    EQUAL,
    TROUBLE,
    complain,
    describe,
    for_log,
    in_github_actions,
    style_of,
    wants_page,
    write,
    write_file,
    write_pieces,
)
from irgitdiff.config.project import Project
from irgitdiff.errors import IrGitDiffError, no_symbol_matches
from irgitdiff.reasons import ERROR, REMARK
from irgitdiff.render.outcome import Outcome, RunOutcome
from irgitdiff.render.style import Style

Finder = Callable[[RunOutcome], tuple[list[Change], Reader]]
"""Gives the files to compare and the way to read them, and notes in the run what it left out."""

_JOB_SUMMARY_LIMIT = 1_000_000  # GitHub drops the whole summary above 1 MiB.


def report_changes(project: Project, find: Finder, *, summarise: bool) -> int:
    """Trouble reaches every output, so that no report is green for lack of content."""
    flags = project.flags
    output = flags.get("format", "github" if in_github_actions() else "text")
    run = RunOutcome()
    run.patterns = flags.get("function", ())
    text: Iterable[str] = ()
    style = Style()
    try:
        changes, read = find(run)
        if not changes:
            project.settings()  # A wrong setting is an error on a quiet day too.
        examiner = Examiner(project, output, read, is_of_many=summarise, files=len(changes))
        run.outcomes += _outcomes(examiner, changes, flags.get("jobs"))
        again = examiner.candidates.to_examine_again(run.outcomes) if examiner.candidates else []
        outcomes = _outcomes(examiner, [changes[index] for index in again], flags.get("jobs"))
        for index, outcome in zip(again, outcomes, strict=True):
            run.outcomes[index] = outcome
        if wants_page(flags):
            examiner.free_last()  # the page needs its room
        _check_patterns(run)
        style = style_of(project.values())
        if output in ("text", "github"):
            text = _text(run, style, is_stat="stat" in flags, summarise=summarise)
    except Exception as error:
        run.outcomes.append(Outcome("", describe(error)))

    for trouble in dict.fromkeys(outcome.trouble for outcome in run.outcomes if outcome.trouble):
        complain(trouble)
    if "junit" in flags:
        from irgitdiff.render.junit import render_junit

        write_file(flags["junit"], [render_junit(run)])
    _print(run, output, text, Style(max_mismatches=style.max_mismatches), is_stat="stat" in flags)
    if wants_page(flags):
        from irgitdiff.cli.page import place_page
        from irgitdiff.render.html.files import render_files

        place_page(render_files(run), flags)
    return _status(run, flags.get("fail-on", "error"))


def _outcomes(examiner: Examiner, changes: list[Change], jobs: int | None) -> Iterable[Outcome]:
    if len(changes) <= 1:
        return map(examiner, changes)
    from irgitdiff.cli.parallel import examine_all

    return examine_all(examiner, changes, jobs)


def _check_patterns(run: RunOutcome) -> None:
    """A file that could not be read may hold what a pattern means, and is trouble enough."""
    if not run.outcomes or run.verdict == "error":
        return
    for pattern in run.patterns:
        if not any(pattern in (outcome.matched_patterns or ()) for outcome in run.outcomes):
            names = [name for outcome in run.outcomes for name in outcome.symbols]
            where = run.outcomes[0].path if len(run.outcomes) == 1 else "the changed files"
            run.outcomes.clear()  # as none had it, each would pass for equal
            raise no_symbol_matches(pattern, names, where)


def _text(run: RunOutcome, style: Style, *, is_stat: bool, summarise: bool) -> Iterable[str]:
    if not is_stat and not summarise:
        return chain.from_iterable(outcome.text for outcome in run.outcomes)
    from irgitdiff.render.summary import render_run, render_run_stat

    return [render_run_stat(run, style)] if is_stat else render_run(run, style)


def _print(run: RunOutcome, output: str, text: Iterable[str], plain: Style, *, is_stat: bool) -> None:
    if output == "text":
        write_pieces(map(for_log, text))
    elif output == "json":
        from irgitdiff.render.json import render_json

        write_pieces(render_json(run))
    elif output == "markdown":
        from irgitdiff.render.markdown import render_markdown

        write(for_log(render_markdown(run, plain, is_stat=is_stat)))
    else:
        _tell_github(run, text, plain, is_stat=is_stat)


def _tell_github(run: RunOutcome, text: Iterable[str], plain: Style, *, is_stat: bool) -> None:
    from irgitdiff.render.github import guarded, render_annotations, render_outputs
    from irgitdiff.render.markdown import render_markdown

    write_pieces(chain(guarded(text), [render_annotations(run)]))
    if path := os.environ.get("GITHUB_OUTPUT"):
        _append(path, render_outputs(run))
    if path := os.environ.get("GITHUB_STEP_SUMMARY"):
        used = os.path.getsize(path) if os.path.exists(path) else 0
        _append(path, "\n" + render_markdown(run, plain, _JOB_SUMMARY_LIMIT - used, is_stat=is_stat))


def _append(path: str, text: str) -> None:
    try:
        with open(path, "ab") as file:
            file.write(text.encode())
    except OSError as error:
        raise IrGitDiffError(f"cannot write {path}: {error.strerror}") from error


def _status(run: RunOutcome, fail_on: str) -> int:
    if run.verdict == "error":
        return TROUBLE
    has_remarks = run.total(REMARK) or run.remarks
    fails = (run.total(ERROR) and fail_on != "never") or (has_remarks and fail_on == "remark")
    return DIFFERENT if fails else EQUAL

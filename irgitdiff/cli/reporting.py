"""What `diff` and `report` do once they know their files: compare them, and place every output."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable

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
    write,
    write_file,
)
from irgitdiff.config.project import Project
from irgitdiff.errors import IrGitDiffError
from irgitdiff.reasons import ERROR, REMARK
from irgitdiff.render.outcome import Outcome, Run

Finder = Callable[[Run], tuple[list[Change], Reader]]
"""Gives the files to compare and the way to read them, and notes in the run what it left out."""

_JOB_SUMMARY_LIMIT = 1_000_000  # GitHub drops the whole summary above 1 MiB.


def report_changes(project: Project, find: Finder, *, summarise: bool) -> int:
    """Trouble reaches every output, so that no report is green for lack of content."""
    flags = project.flags
    output = flags.get("format", "github" if in_github_actions() else "text")
    run, summary = Run(), ""
    try:
        changes, read = find(run)
        if not changes:
            project.settings()  # A wrong setting is an error on a quiet day too.
        for outcome in _outcomes(Examiner(project, output, read), changes, flags.get("jobs")):
            if output == "text" and outcome.text:
                write(for_log(("\n" if run.outcomes else "") + outcome.text))
                outcome.text = ""
            run.outcomes.append(outcome)
        if summarise and output in ("text", "github"):
            from irgitdiff.render.summary import render_summary

            summary = ("\n" if run.outcomes else "") + render_summary(run, style_of(project.values()))
    except Exception as error:
        run.outcomes.append(Outcome("", describe(error)))

    for trouble in dict.fromkeys(outcome.trouble for outcome in run.outcomes if outcome.trouble):
        complain(trouble)
    if "junit" in flags:
        from irgitdiff.render.junit import render_junit

        write_file(flags["junit"], render_junit(run))
    _print(run, output, summary)
    return _status(run, flags.get("fail-on", "error"))


def _outcomes(examiner: Examiner, changes: list[Change], jobs: int | None) -> Iterable[Outcome]:
    if len(changes) <= 1:
        return map(examiner, changes)
    from irgitdiff.cli.parallel import examine_all

    return examine_all(examiner, changes, jobs)


def _print(run: Run, output: str, summary: str) -> None:
    if output == "text":
        write(for_log(summary))
    elif output == "json":
        from irgitdiff.render.json import render_json

        write(render_json(run))
    elif output == "markdown":
        from irgitdiff.render.markdown import render_markdown

        write(for_log(render_markdown(run)))
    else:
        _tell_github(run, summary)


def _tell_github(run: Run, summary: str) -> None:
    from irgitdiff.render.github import guarded, render_annotations, render_outputs
    from irgitdiff.render.markdown import render_markdown

    text = "\n".join(outcome.text for outcome in run.outcomes if outcome.text) + summary
    write(guarded(text) + render_annotations(run))
    if path := os.environ.get("GITHUB_OUTPUT"):
        _append(path, render_outputs(run))
    if path := os.environ.get("GITHUB_STEP_SUMMARY"):
        used = os.path.getsize(path) if os.path.exists(path) else 0
        _append(path, "\n" + render_markdown(run, _JOB_SUMMARY_LIMIT - used))


def _append(path: str, text: str) -> None:
    try:
        with open(path, "ab") as file:
            file.write(text.encode())
    except OSError as error:
        raise IrGitDiffError(f"cannot write {path}: {error.strerror}") from error


def _status(run: Run, fail_on: str) -> int:
    if run.verdict == "error":
        return TROUBLE
    has_remarks = run.total(REMARK) or run.remarks
    fails = (run.total(ERROR) and fail_on != "never") or (has_remarks and fail_on == "remark")
    return DIFFERENT if fails else EQUAL

"""`irgitdiff report`: every changed IR file of a repository."""

from __future__ import annotations

import os
from argparse import Namespace
from collections.abc import Sequence
from functools import partial

from irgitdiff.change import Change
from irgitdiff.cli.changed_ir import changed_ir
from irgitdiff.cli.comparing import Reader
from irgitdiff.cli.inputs import converted, converters_of, with_tracked_configuration
from irgitdiff.cli.options import Parser, add_report_options, project_of
from irgitdiff.cli.output import in_github_actions
from irgitdiff.cli.reporting import report_changes
from irgitdiff.config.project import Project
from irgitdiff.errors import IrGitDiffError
from irgitdiff.git.event import range_of_event, shown_commit
from irgitdiff.git.pathspecs import Pathspecs
from irgitdiff.git.placement import place_in
from irgitdiff.git.repository import Repository
from irgitdiff.git.revisions import History, Range
from irgitdiff.render.outcome import RunOutcome


def run(arguments: list[str]) -> int:
    parser = Parser(
        "report",
        "[REV | REV REV | REV..REV | REV...REV | REV^!] [-- PATH...]",
        "Compare every changed IR file of a repository. Revisions are read as 'git diff' reads them; "
        "the default is HEAD, or under GitHub Actions the base of the event, against the working tree.",
    )
    parser.add_argument("--staged", "--cached", action="store_true", help="compare the index, not the working tree")
    parser.add_argument("--fetch", action="store_true", help="fetch commits that the clone lacks from 'origin'")
    add_report_options(parser)
    options = parser.parse(arguments)
    project = with_tracked_configuration(project_of(options))
    return report_changes(project, partial(_find, options, "--" in arguments, project), summarise=True)


def _find(options: Namespace, has_separator: bool, project: Project, run: RunOutcome) -> tuple[list[Change], Reader]:
    repository = Repository(project.here)
    repository.check()
    history = History(repository, fetch=options.fetch)
    revisions, pathspecs = list(options.operands), list(options.paths)
    while revisions and not has_separator and _is_path(revisions[-1]) and not history.find(revisions[-1]):
        pathspecs.insert(0, revisions.pop())
    sides = _sides(history, revisions, options.staged, run)
    run.scope = sides.description
    convert = partial(converted, converters_of(project), repository.root)
    changes, content = changed_ir(history, sides, Pathspecs(pathspecs, repository), project, run)
    if changes and in_github_actions():
        try:
            if shown := shown_commit(history, sides):
                place_in(shown, changes, repository, sides)
        except IrGitDiffError as error:
            run.remarks.append(f"line numbers may not be those of the pull request's head: {error}")
    return changes, partial(content.source, convert)


def _is_path(operand: str) -> bool:
    return os.path.lexists(operand) or "*" in operand


def _sides(history: History, revisions: Sequence[str], staged: bool, run: RunOutcome) -> Range:
    if in_github_actions() and not revisions and not staged:
        if sides := range_of_event(history):
            return sides
        run.remarks.append("this event has no base, so only what differs from HEAD is compared; name a base for more")
    return history.range(revisions, staged=staged)

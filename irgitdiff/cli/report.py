"""`irgitdiff report`: every changed IR file of a repository."""

from __future__ import annotations

import os
from argparse import Namespace
from collections.abc import Sequence
from functools import partial
from typing import Any

from irgitdiff.change import Change, Version
from irgitdiff.cli.comparing import Reader
from irgitdiff.cli.inputs import read_bytes
from irgitdiff.cli.options import Parser, add_report_options, project_of
from irgitdiff.cli.output import in_github_actions
from irgitdiff.cli.reporting import report_changes
from irgitdiff.config.file import OWN_FILE, PYPROJECT, parse
from irgitdiff.config.project import Project
from irgitdiff.errors import IrGitDiffError
from irgitdiff.git.changes import changed_files, check_pathspecs, follow_renames, ir_changes, untracked_files
from irgitdiff.git.content import Content
from irgitdiff.git.event import range_of_event
from irgitdiff.git.repository import DRIVER, Repository
from irgitdiff.git.revisions import WORKING_TREE, History, Range
from irgitdiff.render.outcome import Run
from irgitdiff.render.words import listed

_ATTRIBUTES = ".gitattributes"


def run(arguments: list[str]) -> int:
    parser = Parser(
        "report",
        "[REV | REV REV | REV..REV | REV...REV] [-- PATH...]",
        "Compare every changed IR file of a repository. Revisions are read as 'git diff' reads them; "
        "the default is HEAD, or under GitHub Actions the base of the event, against the working tree.",
    )
    parser.add_argument("--staged", "--cached", action="store_true", help="compare the index, not the working tree")
    parser.add_argument("--fetch", action="store_true", help="fetch commits that the clone lacks from 'origin'")
    add_report_options(parser)
    options = parser.parse(arguments)
    project = project_of(options)
    return report_changes(project, partial(_find, options, "--" in arguments, project), summarise=True)


def _find(options: Namespace, has_separator: bool, project: Project, run: Run) -> tuple[list[Change], Reader]:
    repository = Repository(project.here)
    top = repository.top
    history = History(repository, fetch=options.fetch)
    revisions, pathspecs = list(options.operands), list(options.paths)
    while revisions and not has_separator and _is_path(revisions[-1]) and not history.find(revisions[-1]):
        pathspecs.insert(0, revisions.pop())
    sides = _sides(history, revisions, options.staged, run)
    run.scope = sides.description
    check_pathspecs(repository, sides, pathspecs)

    content = Content(repository, read_bytes)
    changed = changed_files(repository, sides, pathspecs)
    changes = follow_renames(ir_changes(repository, changed, project.is_ir), content)
    # The configuration counts even if it is outside the paths that were asked for.
    everywhere = changed_files(repository, sides) if pathspecs else changed
    if top and sides.after == WORKING_TREE:
        untracked = _as_added(untracked_files(repository, pathspecs), top)
        if names := [change.path for change in ir_changes(repository, untracked, project.is_ir)]:
            run.remarks.append(f"not compared, as untracked: {listed(names, 10)}; 'git add -N' includes them")
        everywhere = everywhere + (_as_added(untracked_files(repository, ()), top) if pathspecs else untracked)
    if names := [change.path for change in everywhere if _changes_settings(change, content, project)]:
        run.remarks.insert(0, f"the configuration changed too, which can hide other changes: {listed(names, 10)}")
    content.close()
    return changes, content.source


def _is_path(operand: str) -> bool:
    return os.path.lexists(operand) or "*" in operand


def _sides(history: History, revisions: Sequence[str], staged: bool, run: Run) -> Range:
    if in_github_actions() and not revisions and not staged:
        if sides := range_of_event(history):
            return sides
        run.remarks.append("this event has no base, so only what differs from HEAD is compared; name a base for more")
    return history.range(revisions, staged=staged)


def _as_added(paths: Sequence[str], top: str) -> list[Change]:
    changes = [Change(None, Version(path, path, file=os.path.join(top, path))) for path in paths]
    for change in changes:
        change.configured_as = [change.versions[0].file]
    return changes


def _changes_settings(change: Change, content: Content, project: Project) -> bool:
    """Whether it alters what is compared, or how."""
    if "config" in project.flags and os.path.abspath(project.flags["config"]) in change.configured_as:
        return True
    if not any(os.path.basename(version.path) in (OWN_FILE, PYPROJECT, _ATTRIBUTES) for version in change.versions):
        return False
    try:
        old, new = (_settings_in(version, content) if version else None for version in (change.before, change.after))
    except IrGitDiffError:
        return True
    if os.path.basename(change.path) == _ATTRIBUTES and not change.origin:
        return any(line not in (new or ()) for line in old or ())  # More lines only bring more files.
    return bool(old or new) and (old != new or bool(change.origin))


def _settings_in(version: Version, content: Content) -> Any:
    name = os.path.basename(version.path)
    if name == _ATTRIBUTES:
        return [line.split() for line in content.data(version).splitlines() if f"diff={DRIVER}".encode() in line]
    if name == PYPROJECT:
        return parse(content.data(version), name)
    return content.data(version) if name == OWN_FILE else None

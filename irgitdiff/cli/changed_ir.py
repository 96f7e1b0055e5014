"""Which of a repository's changed files `report` compares, and what it says of the others."""

from __future__ import annotations

import os
from typing import Any

from irgitdiff.change import SYMLINK, Change, Version
from irgitdiff.cli.inputs import read_bytes
from irgitdiff.config.file import OWN_FILE, PYPROJECT, parse
from irgitdiff.config.project import Project
from irgitdiff.errors import IrGitDiffError
from irgitdiff.git.changes import follow_renames, prefetch
from irgitdiff.git.content import Content
from irgitdiff.git.lfs import POINTER_START
from irgitdiff.git.pathspecs import Pathspecs
from irgitdiff.git.repository import DRIVER
from irgitdiff.git.revisions import History, Range
from irgitdiff.git.survey import Survey, check_pathspec
from irgitdiff.languages.resemblance import ENOUGH_BYTES, is_named_like_ir, looks_like_ir
from irgitdiff.render.outcome import Outcome, RunOutcome
from irgitdiff.render.words import listed

_ATTRIBUTES = ".gitattributes"
_MOST_NAMES = 50  # A remark stays within what GitHub shows of an annotation.
_MOST_UNTRACKED_TO_READ = 1000  # More are a build folder or an environment that nobody told git to ignore.


def changed_ir(
    history: History, sides: Range, pathspecs: Pathspecs, project: Project, run: RunOutcome
) -> tuple[list[Change], Content]:
    """The files to compare. Each other file that may be IR is named in the run."""

    def is_named(change: Change) -> bool:
        return any(version.path in pathspecs.named for version in change.versions)

    def is_ir(change: Change) -> bool:
        has_driver = any(version.driver == DRIVER for version in change.versions)
        return has_driver or is_named(change) or project.is_ir(*change.configured_as)

    for pathspec in pathspecs.including:
        check_pathspec(history, sides, pathspec)
    prefetch(history.repository, sides, pathspecs.arguments)
    survey = Survey(history, sides, pathspecs, is_ir)
    content = Content(survey.repositories, read_bytes)
    tracked = {change.path for change in survey.changes}
    named = [change for change in survey.untracked if is_named(change) and change.path not in tracked]
    untracked = [change for change in survey.untracked if change not in named]
    changes = follow_renames([*filter(is_ir, survey.changes), *named], content)

    left_out = []
    if names := [change.path for change in survey.changes if not is_ir(change) and _resembles_ir(change, content)]:
        advice = f"to compare such files, pass --include GLOB or put the pattern under 'include' in {OWN_FILE}"
        left_out.append(f"not compared, but IR by the look of the content: {listed(names, _MOST_NAMES)}; {advice}")
    are_few = len(untracked) <= _MOST_UNTRACKED_TO_READ
    if names := [change.path for change in untracked if is_ir(change) or (are_few and _resembles_ir(change, content))]:
        left_out.append(f"not compared, as untracked: {listed(names, _MOST_NAMES)}; 'git add -N' includes them")
    if pathspecs.including:
        run.outcomes += [Outcome(path, reason) for path, reason in survey.out_of_reach.items()]
    else:
        left_out += survey.out_of_reach.values()
    run.remarks += left_out
    run.is_partial = bool(left_out)

    # The configuration counts even if it is outside the paths that were asked for.
    if names := [change.path for change in survey.everywhere if _changes_settings(change, content, project)]:
        run.remarks.insert(0, f"the configuration changed too, which can hide other changes: {listed(names, 10)}")
    content.close()
    return changes, content


def _resembles_ir(change: Change, content: Content) -> bool:
    """On either side, since a golden file may have been overwritten with an error message."""

    def resembles(version: Version) -> bool:
        try:
            start = content.start_of(version, ENOUGH_BYTES)
        except (IrGitDiffError, OSError):
            return is_named_like_ir(version.path)
        is_pointer = start.startswith(POINTER_START.encode())
        return is_named_like_ir(version.path) if is_pointer else looks_like_ir(start, version.path)

    return any(resembles(version) for version in change.versions if version.mode != SYMLINK)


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

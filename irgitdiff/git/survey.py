"""All that differs between two sides of a repository, and of its submodules."""

from __future__ import annotations

import os
from collections.abc import Callable, Sequence

from irgitdiff.change import SUBMODULE, Change
from irgitdiff.errors import IrGitDiffError
from irgitdiff.git.changes import changed_files, joined, read_attributes, untracked_files
from irgitdiff.git.pathspecs import Pathspec, Pathspecs
from irgitdiff.git.repository import Repository
from irgitdiff.git.revisions import WORKING_TREE, History, Range


class Survey:
    """Paths start at the top of the outermost repository."""

    def __init__(self, history: History, sides: Range, pathspecs: Pathspecs, matters: Callable[[Change], bool]) -> None:
        self._pathspecs = pathspecs
        self._matters = matters
        self.changes: list[Change] = []
        self.untracked: list[Change] = []
        self.everywhere: list[Change] = []
        """Both of these, and also what the pathspecs do not match."""
        self.out_of_reach: dict[str, str] = {}
        """The submodules that changed and cannot be looked into, each with the reason."""
        self.repositories: dict[str, Repository] = {}
        """By their prefixes."""
        self._visit(history, sides)

    def _visit(self, history: History, sides: Range) -> None:
        repository = self.repositories[history.repository.prefix] = history.repository
        changed = changed_files(repository, sides)
        untracked = untracked_files(repository) if sides.after == WORKING_TREE else []
        self.everywhere += _files(changed) + untracked

        # Git cannot apply the pathspecs in a submodule, so there its whole answer is sifted.
        arguments = [] if repository.prefix else self._pathspecs.arguments
        changes = self._sifted(repository, changed_files(repository, sides, arguments) if arguments else changed)
        # The search for renames is quadratic, so it is made only if it can matter.
        if any(len(change.versions) == 1 and self._matters(change) for change in changes):
            changes = self._sifted(repository, changed_files(repository, sides, arguments, find_renames=True))
        self.changes += changes
        if arguments and sides.after == WORKING_TREE:
            untracked = untracked_files(repository, arguments, even_if_ignored=self._pathspecs.named)
        self.untracked += self._sifted(repository, untracked)

        for submodule in _submodules(changed):
            if self._pathspecs.reach_into(submodule.path):
                try:
                    self._visit(*_enter(submodule, history, sides))
                except IrGitDiffError as error:
                    self.out_of_reach[submodule.path] = f"the submodule {submodule.path} was not compared: {error}"

    def _sifted(self, repository: Repository, changes: list[Change]) -> list[Change]:
        changes = _files(changes)
        if repository.prefix:
            selected = self._pathspecs.select({version.path for change in changes for version in change.versions})
            changes = [change for change in changes if any(version.path in selected for version in change.versions)]
        read_attributes(repository, changes)
        return changes


def _files(changes: Sequence[Change]) -> list[Change]:
    return _restricted(changes, lambda mode: mode != SUBMODULE)


def _submodules(changes: Sequence[Change]) -> list[Change]:
    """But for those that only moved."""
    submodules = _restricted(changes, lambda mode: mode == SUBMODULE)
    return [change for change in joined(submodules, lambda version: version.oid) if not change.origin]


def _restricted(changes: Sequence[Change], takes: Callable[[str], bool]) -> list[Change]:
    """A file that became a submodule is a removed file and an added submodule."""
    kept = []
    for change in changes:
        before, after = (side if side and takes(side.mode) else None for side in (change.before, change.after))
        if (before, after) == (change.before, change.after):
            kept.append(change)
        elif before or after:
            kept.append(Change(before, after))
            kept[-1].configured_as = change.configured_as
    return kept


def _enter(submodule: Change, outer: History, sides: Range) -> tuple[History, Range]:
    repository = outer.repository.submodule(submodule.path)
    if not repository:
        advice = "'git submodule update --init --recursive' gets it"
        raise IrGitDiffError(f"it is not checked out; {advice}" if submodule.after else "it was removed")
    history = History(repository, fetch=outer.may_fetch)
    before = history.resolve(submodule.before.oid) if submodule.before else repository.empty_tree
    if not submodule.after:
        after = repository.empty_tree
    else:
        after = WORKING_TREE if sides.after == WORKING_TREE else history.resolve(submodule.after.oid)
    return history, Range(before, after, "")


def check_pathspec(history: History, sides: Range, pathspec: Pathspec) -> None:
    """A mistyped path would give a green report for ever."""
    repository = history.repository
    both = [Range(repository.empty_tree, side, "") for side in (sides.after, sides.before)]
    checkout = _checkout_around(repository.root, pathspec.path)
    if sides.after == WORKING_TREE and not checkout and os.path.lexists(os.path.join(repository.root, pathspec.path)):
        return
    for side in both:
        found = changed_files(repository, side, [pathspec.text])
        if _files(found) or any(not pathspec.path.startswith(f"{change.path}/") for change in found):
            return
    out_of_reach: list[str] = []
    for side in both:
        survey = Survey(history, side, Pathspecs([pathspec.text], repository), lambda _: False)
        if survey.changes or any(change.after and change.after.repository for change in survey.untracked):
            return
        out_of_reach += survey.out_of_reach.values()
    problem = f"'{pathspec.text}' matches no file on either side"
    if out_of_reach:
        problem = f"cannot look for '{pathspec.text}', as {out_of_reach[0]}"
    elif checkout:
        problem += f"; {checkout} is a repository of its own"
    raise IrGitDiffError(problem)


def _checkout_around(root: str, path: str) -> str:
    """The submodule or other repository below the root that holds a path, if there is one."""
    while path not in ("", ".") and not os.path.exists(os.path.join(root, path, ".git")):
        path = os.path.dirname(path)
    return "" if path == "." else path

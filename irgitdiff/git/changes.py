"""The files that changed between two sides of a repository."""

from __future__ import annotations

import os
import re
from collections.abc import Callable, Hashable, Sequence
from hashlib import sha256

from irgitdiff.change import Change, Version
from irgitdiff.errors import IrGitDiffError
from irgitdiff.git.content import Content
from irgitdiff.git.repository import DRIVER, Repository
from irgitdiff.git.revisions import WORKING_TREE, Range

# The same list whatever the user's settings, and without calling any driver.
_RAW_DIFF = ("diff", "--raw", "-z", "--no-abbrev", "--no-ext-diff", "--no-textconv", "--no-relative", "--no-color")
_NO_FILE = "000000"


def changed_files(repository: Repository, sides: Range, pathspecs: Sequence[str] = ()) -> list[Change]:
    fields = iter(repository.run(*_RAW_DIFF, "--find-renames", *sides.arguments, "--", *pathspecs).split("\0")[:-1])
    top = repository.top or repository.folder
    changes = []
    for entry in fields:
        old_mode, new_mode, old_oid, new_oid, status = entry.removeprefix(":").split()
        old_path = next(fields)
        new_path = next(fields) if status.startswith("R") else old_path
        before = Version(old_path, f"a/{old_path}", mode=old_mode, oid=old_oid)
        after = Version(new_path, f"b/{new_path}", mode=new_mode, oid=new_oid if new_oid.strip("0") else "")
        if sides.after == WORKING_TREE:
            after.file = os.path.join(top, new_path)
        change = Change(
            None if old_mode == _NO_FILE else before,
            None if new_mode == _NO_FILE and status != "U" else after,
            origin="renamed" if old_path != new_path else "",
        )
        change.configured_as = [os.path.join(top, version.path) for version in change.versions]
        changes.append(change)
    return sorted(changes, key=lambda change: change.path)


def untracked_files(repository: Repository, pathspecs: Sequence[str]) -> list[str]:
    listing = ("ls-files", "-z", "--others", "--exclude-standard", "--full-name")
    return repository.run(*listing, "--", *pathspecs or [":/"]).split("\0")[:-1]


def check_pathspecs(repository: Repository, sides: Range, pathspecs: Sequence[str]) -> None:
    """A mistyped path would give a green report for ever."""
    new = Range(repository.empty_tree, sides.after, "")
    old = Range(repository.empty_tree, sides.before, "")
    for pathspec in pathspecs:
        if not os.path.lexists(pathspec) and not any(
            changed_files(repository, side, [pathspec]) for side in (new, old)
        ):
            raise IrGitDiffError(f"'{pathspec}' matches no file on either side")


def ir_changes(repository: Repository, changes: Sequence[Change], is_ir: Callable[..., bool]) -> list[Change]:
    """Those that git hands to our driver, or that `is_ir` takes."""
    versions = [version for change in changes for version in change.versions]
    attributes = repository.attributes(list({version.path for version in versions}), "diff", "filter")
    for version in versions:
        version.filtered = (version.path, "filter") in attributes
    return [
        change
        for change in changes
        if any(attributes.get((version.path, "diff")) == DRIVER for version in change.versions)
        or is_ir(*change.configured_as)
    ]


def follow_renames(changes: list[Change], content: Content) -> list[Change]:
    """Git finds renames by equal lines, and renumbering leaves none. A wrong guess here hides nothing."""

    def without_names(version: Version) -> Hashable:
        try:
            return sha256(re.sub(rb"[%^][\w.$-]+|[#!]\d+", b"", content.data(version))).digest()
        except (IrGitDiffError, OSError):
            return version  # Comparing it will say what is wrong.

    for key in (without_names, lambda version: os.path.basename(version.path)):
        if any(not change.before for change in changes) and any(not change.after for change in changes):
            changes = _joined(changes, key)
    return sorted(changes, key=lambda change: change.path)


def _joined(changes: list[Change], key: Callable[[Version], Hashable]) -> list[Change]:
    """A removed and an added file become one change if they alone have some key."""
    kept = [change for change in changes if change.before and change.after]
    groups: dict[Hashable, list[Change]] = {}
    for change in changes:
        if len(change.versions) == 1:
            groups.setdefault(key(change.versions[0]), []).append(change)
    for group in groups.values():
        added, removed = [each for each in group if each.after], [each for each in group if each.before]
        if len(added) == len(removed) == 1:
            kept.append(Change(removed[0].before, added[0].after, origin="renamed"))
            kept[-1].configured_as = added[0].configured_as + removed[0].configured_as
        else:
            kept += group
    return kept

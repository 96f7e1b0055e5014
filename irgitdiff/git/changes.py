"""The files that changed between two sides of a repository."""

from __future__ import annotations

import os
import re
from collections.abc import Callable, Collection, Hashable, Sequence
from hashlib import sha256

from irgitdiff.change import REGULAR, SUBMODULE, SYMLINK, Change, Version
from irgitdiff.errors import IrGitDiffError
from irgitdiff.git.content import Content
from irgitdiff.git.encoding import ENCODING
from irgitdiff.git.repository import Repository
from irgitdiff.git.revisions import WORKING_TREE, Range

PLAIN_DIFF = ("diff", "--no-ext-diff", "--no-textconv", "--no-relative", "--no-color", "--ignore-submodules=none")
"""The same answer whatever the user's settings, and without calling any driver."""
_NO_FILE = "000000"


def changed_files(
    repository: Repository, sides: Range, pathspecs: Sequence[str] = (), *, find_renames: bool = False
) -> list[Change]:
    renames = ("--find-renames", "-l0") if find_renames else ("--no-renames",)  # -l0 lifts diff.renameLimit
    listing = repository.run(*PLAIN_DIFF, "--raw", "-z", "--no-abbrev", *renames, *sides.arguments, "--", *pathspecs)
    fields = iter(listing.split("\0")[:-1])
    changes = []
    for entry in fields:
        old_mode, new_mode, old_oid, new_oid, status = entry.removeprefix(":").split()
        old_path = next(fields)
        new_path = next(fields) if status.startswith("R") else old_path
        before = _version(repository, "a/", old_path, old_mode, old_oid)
        after = _version(repository, "b/", new_path, new_mode, new_oid if new_oid.strip("0") else "")
        if sides.after == WORKING_TREE:
            after.file = after.checked_out_as
            # To find renames, git hashes a new file as it is on disk, and lists an object that it has not stored.
            if status[0] in "AR" and new_mode != SUBMODULE and os.path.lexists(after.file):
                after.oid = ""
        has_after = new_mode != _NO_FILE or status == "U"
        changes.append(_change(None if old_mode == _NO_FILE else before, after if has_after else None))
    return changes


def prefetch(repository: Repository, sides: Range, pathspecs: Sequence[str]) -> None:
    """A partial clone would download each file as it is read. To count changed lines, git gets them all at once."""
    if repository.ask("config", "--get-regexp", r"^remote\..*\.promisor$"):
        repository.ask(*PLAIN_DIFF, "--shortstat", "--no-renames", *sides.arguments, "--", *pathspecs)


def untracked_files(
    repository: Repository, pathspecs: Sequence[str] = (), even_if_ignored: Collection[str] = ()
) -> list[Change]:
    """As added files."""
    listing = ("ls-files", "-z", "--others", "--full-name")
    paths = repository.run(*listing, "--exclude-standard", "--", *pathspecs or [":/"])
    if files := [path for path in even_if_ignored if os.path.isfile(os.path.join(repository.root, path))]:
        paths += repository.run(*listing, "--", *(f":(top,literal){path}" for path in files))
    changes = []
    for path in dict.fromkeys(paths.split("\0")[:-1]):
        if not path.endswith("/"):  # which is another repository
            is_link = os.path.islink(os.path.join(repository.root, path))
            version = _version(repository, "b/", path, SYMLINK if is_link else REGULAR, "")
            version.file = version.checked_out_as
            changes.append(_change(None, version))
    return changes


def _version(repository: Repository, side: str, path: str, mode: str, oid: str) -> Version:
    version = Version(repository.prefix + path, side + repository.prefix + path, mode=mode, oid=oid)
    version.repository = repository.prefix
    version.checked_out_as = os.path.join(repository.root, path)
    return version


def _change(before: Version | None, after: Version | None) -> Change:
    change = Change(before, after, origin="renamed" if before and after and before.path != after.path else "")
    change.configured_as = [version.checked_out_as for version in change.versions]
    return change


def read_attributes(repository: Repository, changes: Sequence[Change]) -> None:
    paths = {version: version.path.removeprefix(repository.prefix) for each in changes for version in each.versions}
    attributes = repository.attributes(list(set(paths.values())), "diff", "filter", ENCODING)
    for version, path in paths.items():
        version.driver = attributes.get((path, "diff"), "")
        version.encoding = attributes.get((path, ENCODING), "")
        version.filtered = (path, "filter") in attributes


def follow_renames(changes: list[Change], content: Content) -> list[Change]:
    """Git finds renames by equal lines, and renumbering leaves none. A wrong guess here hides nothing."""

    def without_names(version: Version) -> Hashable:
        try:
            return sha256(re.sub(rb"[%^][\w.$-]+|[#!]\d+", b"", content.data(version))).digest()
        except (IrGitDiffError, OSError):
            return version  # Comparing it will say what is wrong.

    for key in (without_names, lambda version: os.path.basename(version.path)):
        if any(not change.before for change in changes) and any(not change.after for change in changes):
            changes = joined(changes, key)
    return sorted(changes, key=lambda change: change.path)


def joined(changes: list[Change], key: Callable[[Version], Hashable]) -> list[Change]:
    """A removed and an added file become one change if they alone have some key."""
    kept = [change for change in changes if change.before and change.after]
    groups: dict[Hashable, list[Change]] = {}
    for change in changes:
        if len(change.versions) == 1:
            groups.setdefault(key(change.versions[0]), []).append(change)
    for group in groups.values():
        added, removed = [each for each in group if each.after], [each for each in group if each.before]
        if len(added) == len(removed) == 1:
            kept.append(_change(removed[0].before, added[0].after))
        else:
            kept += group
    return kept

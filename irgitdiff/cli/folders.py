"""The IR files that differ between two folders."""

from __future__ import annotations

import filecmp
import os
from collections.abc import Iterator

from irgitdiff.change import Change, Version
from irgitdiff.config.project import Project
from irgitdiff.errors import IrGitDiffError
from irgitdiff.render.outcome import RunOutcome
from irgitdiff.render.words import listed
from irgitdiff.support.english import counted


def changes_between(before: str, after: str, project: Project, run: RunOutcome) -> list[Change]:
    old_names, new_names = set(_files(before)), set(_files(after))
    changes, others = [], []
    for name in sorted(old_names | new_names):
        old, new = os.path.join(before, name), os.path.join(after, name)
        configured_as = list(filter(project.holds, (new, old))) or [name]
        is_ir = project.is_ir(*configured_as)
        if _identical(old, new):
            run.identical += is_ir
        elif is_ir:
            change = Change(
                Version(name, old, file=old) if name in old_names else None,
                Version(name, new, file=new) if name in new_names else None,
            )
            change.configured_as = configured_as
            for version in change.versions:
                version.checked_out_as = version.file if project.holds(version.file) else name
            changes.append(change)
        else:
            others.append(name)
    if others:
        remark = f"not compared, as not known to be IR: {listed(others, 10)}; --include GLOB takes more files"
        if not changes and not run.identical:
            raise IrGitDiffError(f"the folders hold no IR, and differ in {counted(len(others), 'file')} {remark}")
        run.remarks.append(remark)
    return changes


def _files(folder: str, prefix: str = "", above: frozenset[str] = frozenset()) -> Iterator[str]:
    """Links are followed, for `git difftool --dir-diff` hands over links into the working tree."""
    if (real := os.path.realpath(folder)) in above:
        return
    with os.scandir(folder) as entries:
        for entry in entries:
            if entry.name == ".git":
                continue
            if entry.is_dir():
                yield from _files(entry.path, f"{prefix}{entry.name}/", above | {real})
            elif entry.is_file() or not os.path.exists(entry.path):
                yield prefix + entry.name


def _identical(old: str, new: str) -> bool:
    try:
        return filecmp.cmp(old, new, shallow=False)
    except OSError:
        return False  # If it is not just missing on one side, reading it will say what is wrong.

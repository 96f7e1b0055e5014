"""Tracked files that a sparse checkout leaves out of the working tree."""

from __future__ import annotations

import os
from collections.abc import Callable
from functools import partial

from irgitdiff.errors import IrGitDiffError
from irgitdiff.git import quick

_LEFT_OUT = "S 100"
"""How `git ls-files -t --stage` starts the line of such a file, unless it is a link."""


def left_out(top: str, *names: str) -> dict[str, Callable[[], bytes]]:
    """The files of these names, by their absolute paths, each with the way to read it."""
    git_folder = os.path.join(top, ".git")
    if not os.path.isfile(git_folder) and not os.path.exists(os.path.join(git_folder, "info", "sparse-checkout")):
        return {}  # The usual checkout is spared the question to git.
    listing = quick.ask("-C", top, "ls-files", "-z", "-t", "--stage", "--", *(f"*{name}" for name in names))
    entries = (entry.partition("\t") for entry in listing.split("\0") if entry.startswith(_LEFT_OUT))
    return {os.path.join(top, path): partial(_read, top, fields.split()[2]) for fields, _, path in entries}


def _read(top: str, oid: str) -> bytes:
    data = quick.start("-C", top, "cat-file", "blob", oid)()
    if not data and not quick.ask("-C", top, "cat-file", "-s", oid):
        raise IrGitDiffError(f"the sparse checkout leaves it out, and git cannot read its object {oid}")
    return data

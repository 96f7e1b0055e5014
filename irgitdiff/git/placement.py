"""Where the lines that were compared are in the commit that a CI server shows."""

from __future__ import annotations

import re
from collections.abc import Sequence
from functools import partial

from irgitdiff.change import SUBMODULE, Change, LineShift, Placement, Version
from irgitdiff.git.changes import PLAIN_DIFF, changed_files
from irgitdiff.git.repository import Repository
from irgitdiff.git.revisions import Range

_HUNK = re.compile(r"^@@ -(\d+)(?:,(\d+))? \+(\d+)(?:,(\d+))? @@", re.MULTILINE)
_HUNKS_ALONE = ("-a", "--unified=0", "--inter-hunk-context=0")  # GitPython mistakes `--text` for `--textconv`


def place_in(commit: str, changes: Sequence[Change], repository: Repository, sides: Range) -> None:
    """Gives a placement to each change whose new side is not what that commit has."""
    # A filtered file is shown as it is stored, with lines that have nothing to do with its content.
    placeable = {change.path: change for change in changes if change.after and not change.after.filtered}
    if not placeable:
        return
    from_commit = Range(commit, sides.after, "")
    others = changed_files(repository, from_commit)
    if any(not other.before and other.path in placeable for other in others):
        others = changed_files(repository, from_commit, find_renames=True)
    for other in others:
        if other.path in placeable and other.before and other.after and other.before.mode != SUBMODULE:
            placeable[other.path].placement = partial(_placement, repository, other.before, other.after)


def _placement(repository: Repository, shown: Version, compared: Version) -> Placement:
    new_side = [compared.oid] if compared.oid else ["--", f":(literal){compared.file}"]
    patch = repository.run(*PLAIN_DIFF, *_HUNKS_ALONE, shown.oid, *new_side)
    return Placement(
        shown.path, [LineShift(_lines(*numbers[2:]), _lines(*numbers[:2])) for numbers in _HUNK.findall(patch)]
    )


def _lines(start: str, count: str) -> range:
    """Git numbers an empty side of a hunk by the line before it."""
    first = int(start) + (count == "0")
    return range(first, first + int(count or 1))

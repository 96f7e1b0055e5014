"""A file that may have changed: what its two versions are called, and where their content is."""

from __future__ import annotations

REGULAR, EXECUTABLE, SYMLINK, SUBMODULE = "100644", "100755", "120000", "160000"


class Version:
    """One side of a change."""

    def __init__(self, path: str, label: str, *, mode: str = REGULAR, file: str = "", oid: str = "") -> None:
        self.path = path
        """In its repository, or as the user gave it."""
        self.label = label
        """What a report calls it, such as `a/model.ir`."""
        self.mode = mode
        self.file = file
        self.oid = oid
        """The content is in this git object, or else in `file`."""
        self.filtered = False
        """Whether git stores it in another form than it is checked out in, as Git LFS does."""


class Change:
    """Two versions, of which one may be missing."""

    def __init__(self, before: Version | None, after: Version | None, *, origin: str = "") -> None:
        self.before = before
        self.after = after
        self.origin = origin
        """`renamed` or `copied`, if the new version came from another path."""
        self.versions = [version for version in (after, before) if version]
        """The new one first."""
        self.path = self.versions[0].path
        self.configured_as: list[str] = []
        """The paths under which the configuration knows it."""
        self.unmerged = False

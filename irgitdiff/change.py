"""A file that may have changed: what its two versions are called, and where their content is."""

from __future__ import annotations

from collections.abc import Callable, Sequence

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
        self.repository = ""
        """The submodule that has it, such as `vendor/golden/`. Its path then starts with that."""
        self.checked_out_as = path
        """From the current folder: the path whose git attributes apply to `file`."""
        self.driver = ""
        self.encoding = ""
        """Its attributes `diff` and `working-tree-encoding`, if they were looked up."""
        self.filtered = False
        """Whether git stores it in another form than it is checked out in, as Git LFS does."""


class LineShift:
    """Lines of the text that was compared, and those that stand in their place in the text that is shown."""

    def __init__(self, compared: range, shown: range) -> None:
        self.compared = compared
        self.shown = shown


class Placement:
    """The new side of a file as a CI server shows it, which is not quite the text that was compared."""

    def __init__(self, path: str, hunks: Sequence[LineShift]) -> None:
        self.path = path
        self._hunks = hunks

    def line(self, compared: int) -> int:
        """The same line, or else the nearest one."""
        hunk = next((hunk for hunk in reversed(self._hunks) if hunk.compared.start <= compared), None)
        if not hunk:
            return compared
        if compared in hunk.compared:
            return max(1, min(hunk.shown.start + compared - hunk.compared.start, hunk.shown.stop - 1))
        return hunk.shown.stop + compared - hunk.compared.stop

    def note(self, compared: int) -> str:
        """For the end of an excerpt, whose numbers are those of the text that was compared."""
        shown = self.line(compared)
        return "" if shown == compared else f"\nLine {compared} above is line {shown} in the pull request's head."

    def has(self, compared: int) -> bool:
        """Whether the line is shown just as it was compared."""
        return not any(compared in hunk.compared for hunk in self._hunks)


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
        self.placement: Callable[[], Placement] | None = None
        """Set if a CI server shows other text for the new side."""

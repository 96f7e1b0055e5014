"""The pathspecs that a user gives. Git matches them, but will not look into a submodule with one."""

from __future__ import annotations

import os
import re
from collections.abc import Collection, Sequence
from tempfile import TemporaryDirectory

from irgitdiff.change import REGULAR
from irgitdiff.git.repository import Repository

_MAGIC = re.compile(r":\((?P<words>[^)]*)\)|:(?P<signs>[/!^]*):?")
_WORD_OF_SIGN = {"/": "top", "!": "exclude", "^": "exclude"}
_WILDCARD = re.compile(r"[*?[\\]")


class Pathspec:
    def __init__(self, text: str, repository: Repository) -> None:
        self.text = text
        self.magic: list[str] = []
        if match := _MAGIC.match(text):
            self.magic = (match["words"] or "").split(",") + [_WORD_OF_SIGN[sign] for sign in match["signs"] or ""]
            text = text[match.end() :]
        folder, name = os.path.split(os.path.join(repository.root if "top" in self.magic else repository.folder, text))
        if os.path.isabs(text):
            folder = os.path.realpath(folder)
        self.path = os.path.relpath(os.path.join(folder, name), repository.root).replace(os.sep, "/")
        """From the top of the repository, without the magic."""

    def may_match_in(self, folder: str) -> bool:
        path, folder = (self.path.lower(), folder.lower()) if "icase" in self.magic else (self.path, folder)
        fixed, *wild = _WILDCARD.split(path, maxsplit=1)
        start = fixed if wild else f"{fixed}/"
        return path == "." or start.startswith(f"{folder}/") or f"{folder}/".startswith(start)


class Pathspecs:
    """With none, all files match."""

    def __init__(self, texts: Sequence[str], repository: Repository) -> None:
        self._repository = repository
        parsed = [Pathspec(text, repository) for text in texts]
        self.including = [pathspec for pathspec in parsed if "exclude" not in pathspec.magic]
        self._excluding = [pathspec.text for pathspec in parsed if "exclude" in pathspec.magic]
        self.named = {pathspec.path for pathspec in self.including}
        """The paths that are spelled out."""
        self.arguments = [*texts] if self.including or not texts else [":/", *texts]

    def reach_into(self, folder: str) -> bool:
        """Whether they may match a file in a folder whose content is not known."""
        if self.including and not any(pathspec.may_match_in(folder) for pathspec in self.including):
            return False
        return not self._excluding or bool(self._matching([f"{folder}/file"], [":/", *self._excluding]))

    def select(self, paths: Collection[str]) -> set[str]:
        """Those that match, whether the repository has them or not."""
        return self._matching(paths, self.arguments) if paths and self.arguments else set(paths)

    def _matching(self, paths: Collection[str], arguments: Sequence[str]) -> set[str]:
        """Git is shown an index that has just these paths."""
        # A file may have taken the place of a folder. One stage of an index cannot hold both.
        folders = {path[: slash.start()] for path in paths for slash in re.finditer("/", path)}
        oid = self._repository.empty_tree
        entries = "".join(f"{REGULAR} {oid} {1 + (path in folders)}\t{path}\0" for path in paths)
        with TemporaryDirectory() as scratch:
            git = Repository(self._repository.folder, {"GIT_INDEX_FILE": os.path.join(scratch, "index")})
            git.feed(entries, "-c", "core.splitIndex=false", "update-index", "-z", "--index-info")
            return set(git.run("ls-files", "-z", "--full-name", "--", *arguments).split("\0")[:-1])

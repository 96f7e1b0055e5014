"""A repository, through GitPython's command interface.

Its object model is not used: that fails on SHA-256 and reftable repositories, and loses files with unusual names.
"""

from __future__ import annotations

import os
from collections.abc import Mapping, Sequence
from functools import cached_property
from subprocess import PIPE
from typing import Any

from irgitdiff.errors import IrGitDiffError
from irgitdiff.git import quick

DRIVER = "irgitdiff"
"""The value of the `diff` attribute that selects us."""

_OLDEST_GIT = (2, 30)  # for `rev-parse --end-of-options`


class Repository:
    """Git, run in one folder, so that pathspecs start there."""

    def __init__(self, folder: str, environment: Mapping[str, str] | None = None, prefix: str = "") -> None:
        try:
            from git import Git
        except ImportError as error:
            raise IrGitDiffError("cannot run git; is it installed and on the PATH?") from error
        self.folder = folder
        self.prefix = prefix
        """Of a submodule, its path in the outermost repository, with a slash at the end."""
        self._git = Git(folder)
        self._git.update_environment(**environment or {})

    def check(self) -> None:
        """Raises if git is too old to read revisions for us, or finds no repository here."""
        if (version := quick.version()) < _OLDEST_GIT:
            oldest, found = (".".join(map(str, each)) for each in (_OLDEST_GIT, version))
            raise IrGitDiffError(f"this command needs git {oldest} or later, and the git on the PATH is {found}")
        self.run("rev-parse", "--git-dir")

    def attempt(self, *arguments: str) -> tuple[int, bytes, str]:
        """The exit status, the output and the complaint."""
        return self._git.execute(
            [self._git.GIT_PYTHON_GIT_EXECUTABLE, *arguments],
            with_extended_output=True,
            with_exceptions=False,
            stdout_as_string=False,
            strip_newline_in_stdout=False,
        )

    def run(self, *arguments: str) -> str:
        status, output, complaint = self.attempt(*arguments)
        if status:
            raise IrGitDiffError(" ".join(complaint.removeprefix("fatal: ").split()) or f"git {arguments[0]} failed")
        return os.fsdecode(output).removesuffix("\n")

    def ask(self, *arguments: str) -> str | None:
        """None if git says no."""
        status, output, _ = self.attempt(*arguments)
        return None if status else os.fsdecode(output).removesuffix("\n")

    def start(self, *arguments: str) -> Any:
        """A process to talk to, like `subprocess.Popen`. GitPython ends it when it is dropped."""
        return self._git.execute([self._git.GIT_PYTHON_GIT_EXECUTABLE, *arguments], as_process=True, istream=PIPE)

    def feed(self, text: str, *arguments: str) -> str:
        """Like `run`, from the top, with this text as the input."""
        process = self.start("-C", self.root, *arguments)
        output, complaint = process.communicate(os.fsencode(text))
        if process.returncode:
            raise IrGitDiffError(f"git failed: {' '.join(os.fsdecode(complaint).split())}")
        return os.fsdecode(output)

    def submodule(self, path: str) -> Repository | None:
        """None unless it is checked out. The path starts at the top of the outermost repository."""
        top = os.path.join(self.root, path.removeprefix(self.prefix))
        if not self.top or os.path.islink(top):
            return None
        if not (git_folder := self.ask("rev-parse", "--resolve-git-dir", os.path.join(top, ".git"))):
            return None
        # A hook has these set for the outer repository.
        places = {"GIT_DIR": git_folder, "GIT_WORK_TREE": top, "GIT_INDEX_FILE": os.path.join(git_folder, "index")}
        return Repository(top, places, f"{path}/")

    @property
    def root(self) -> str:
        """Where paths start, even in a bare repository."""
        return self.top or self.folder

    @cached_property
    def top(self) -> str | None:
        """None without a working tree. Outside a repository this raises, in git's words."""
        if self.run("rev-parse", "--is-inside-work-tree") != "true":
            return None
        return self.run("rev-parse", "--show-toplevel")

    @cached_property
    def empty_tree(self) -> str:
        return self.run("hash-object", "-t", "tree", os.devnull)

    def is_shallow(self) -> bool:
        return self.run("rev-parse", "--is-shallow-repository") == "true"

    def attributes(self, paths: Sequence[str], *names: str) -> dict[tuple[str, str], str]:
        """The attributes that have a value, by path and name. The paths start at the top."""
        if not paths:
            return {}
        fields = self.feed("\0".join(paths), "check-attr", "-z", "--stdin", *names).split("\0")
        found = zip(fields[0::3], fields[1::3], fields[2::3], strict=False)
        return {(path, name): value for path, name, value in found if value not in quick.NO_VALUE}

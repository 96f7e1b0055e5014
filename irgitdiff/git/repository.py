"""A repository, through GitPython's command interface.

Its object model is not used: that fails on SHA-256 and reftable repositories, and loses files with unusual names.
"""

from __future__ import annotations

import os
from collections.abc import Sequence
from functools import cached_property
from subprocess import PIPE
from typing import Any

from irgitdiff.errors import IrGitDiffError

DRIVER = "irgitdiff"
"""The value of the `diff` attribute that selects us."""


class Repository:
    """Git, run in one folder, so that pathspecs start there."""

    def __init__(self, folder: str) -> None:
        try:
            from git import Git
        except ImportError as error:
            raise IrGitDiffError("cannot run git; is it installed and on the PATH?") from error
        self.folder = folder
        self._git = Git(folder)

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
        process = self.start("-C", self.top or self.folder, "check-attr", "-z", "--stdin", *names)
        output, complaint = process.communicate(os.fsencode("\0".join(paths)))
        if process.returncode:
            raise IrGitDiffError(f"cannot read git's attributes: {os.fsdecode(complaint).strip()}")
        fields = os.fsdecode(output).split("\0")
        found = zip(fields[0::3], fields[1::3], fields[2::3], strict=False)
        return {(path, name): value for path, name, value in found if value not in ("unspecified", "unset", "set")}

"""The git settings and the attributes file that `install` and `uninstall` edit."""

from __future__ import annotations

import os
from collections.abc import Callable

from irgitdiff.cli.options import Parser
from irgitdiff.cli.output import write, write_file
from irgitdiff.errors import IrGitDiffError
from irgitdiff.git.repository import DRIVER, Repository
from irgitdiff.render.printable import printable

COMMAND = f"diff.{DRIVER}.command"
TEXTCONV = f"diff.{DRIVER}.textconv"
DIFFTOOL = f"difftool.{DRIVER}.cmd"


def add_scope_option(parser: Parser) -> None:
    parser.add_argument("--global", dest="everywhere", action="store_true", help="for all of your repositories")


class Installation:
    """One repository's or the user's. It says each thing that it changes."""

    def __init__(self, *, everywhere: bool) -> None:
        self.repository = Repository(os.getcwd())
        self.scope = "--global" if everywhere else "--local"
        self.attributes_file = self._users_attributes() if everywhere else self._own_attributes()
        self.changed = False

    def _users_attributes(self) -> str:
        for scope in ("--global", "--system"):
            if path := self.repository.ask("config", scope, "--includes", "--path", "core.attributesFile"):
                return path
        return os.path.join(os.environ.get("XDG_CONFIG_HOME") or os.path.expanduser("~/.config"), "git", "attributes")

    def _own_attributes(self) -> str:
        try:
            top = self.repository.top
        except IrGitDiffError as error:
            raise IrGitDiffError(f"{error}; --global needs no repository") from error
        if top is None:
            return self.repository.run("rev-parse", "--git-path", "info/attributes")
        path = os.path.join(top, ".gitattributes")
        if os.path.islink(path):
            raise IrGitDiffError(f"{path} is a symbolic link, which git does not follow; make it a plain file")
        return path

    def get(self, key: str) -> str | None:
        return self.repository.ask("config", self.scope, "--get", key)

    def set(self, key: str, value: str) -> None:
        if (old := self.get(key)) != value:
            self.repository.run("config", self.scope, "--replace-all", key, value)
            self._say(f"set {key} = {value}" + (f" (it was {old})" if old else ""))

    def unset(self, key: str) -> None:
        if self.get(key) is not None:
            self.repository.run("config", self.scope, "--unset-all", key)
            self._say(f"unset {key}")

    def edit_attributes(self, edit: Callable[[str], tuple[str, list[str]]], verb: str) -> None:
        path, old = self.attributes_file, b""
        if os.path.exists(path):
            with open(path, "rb") as file:
                old = file.read()
        if b"\0" in old:
            raise IrGitDiffError(f"{path} is not UTF-8 text, so git cannot read it")
        new, patterns = edit(old.decode("utf-8", "surrogateescape"))
        if not patterns:
            return
        if new or os.path.islink(path):
            write_file(path, new.encode("utf-8", "surrogateescape"))
        else:
            os.remove(path)
        self._say(f"{verb} {path}: diff={DRIVER} for {' '.join(patterns)}")

    def _say(self, line: str) -> None:
        self.changed = True
        write(f"{printable(line)}\n")

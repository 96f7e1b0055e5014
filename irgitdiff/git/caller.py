"""The git that called the diff driver: its arguments and its settings."""

from __future__ import annotations

import os
import sys
from functools import cached_property

from irgitdiff.change import Change, Version
from irgitdiff.errors import IrGitDiffError
from irgitdiff.git import quick

_DIFFTOOL_HELPER = "git-difftool--helper"
_SETTINGS = r"^(color\.(ui|diff|pager)|diff\.(.+\.)?(command|trustexitcode)|(diff|merge)\.(gui)?tool)$"
_TRUSTING_VERSION = (2, 46)


def parse_change(arguments: list[str]) -> Change:
    """`path` alone if it is unmerged; else `path`, a file, object id and mode for each side, and maybe a new path."""
    if len(arguments) not in (1, 7, 8, 9):
        raise IrGitDiffError(f"git passes 1, 7, 8 or 9 arguments to a diff driver, not {len(arguments)}")
    path = arguments[0]
    if len(arguments) == 1:
        change = Change(Version(path, f"a/{path}"), Version(path, f"b/{path}"))
        change.unmerged = True
    else:
        _, old_file, _, old_mode, new_file, _, new_mode, *rest = arguments
        header = f"\n{rest[1]}" if len(rest) == 2 else ""
        change = Change(
            _version(path, "a/", old_file, old_mode),
            _version(rest[0] if rest else path, "b/", new_file, new_mode),
            origin="renamed" if "\nrename from " in header else "copied" if "\ncopy from " in header else "",
        )
    for version in change.versions:
        version.checked_out_as = _from_top(version)
    change.configured_as = [version.checked_out_as for version in change.versions]
    return change


def _version(path: str, prefix: str, file: str, mode: str) -> Version | None:
    if mode == ".":
        return None
    # A working file named `-` is not standard input.
    return Version(path, prefix + path.lstrip("/"), mode=mode, file=os.path.join(os.curdir, file))


def _from_top(version: Version) -> str:
    """`git diff --relative` takes the user's folder off the path."""
    longer = os.environ.get("GIT_PREFIX", "") + version.path
    is_relative = os.path.normpath(version.file) == longer or not os.path.lexists(version.path)
    return longer if is_relative and os.path.lexists(longer) else version.path


class Caller:
    def __init__(self, further_settings: str) -> None:
        self._answer = quick.settings(f"{_SETTINGS}|{further_settings}")
        """Git works on it while we read the configuration."""

    @cached_property
    def entries(self) -> list[tuple[str, str]]:
        return self._answer()

    @cached_property
    def _settings(self) -> dict[str, str]:
        return dict(self.entries)

    def color(self) -> str:
        """`always` or `never`."""
        if os.environ.get("NO_COLOR"):
            return "never"
        choice = self._settings.get("color.diff", self._settings.get("color.ui", "auto")).lower()
        if choice == "always" or os.environ.get("FORCE_COLOR"):
            return "always"
        paged = _is_true(os.environ.get("GIT_PAGER_IN_USE")) and _is_true(self._settings.get("color.pager", "true"))
        seen = (paged or sys.stdout.isatty()) and os.environ.get("TERM") != "dumb"
        return "always" if seen and choice != "never" and _is_true(choice) else "never"

    def trusts_exit_code(self, path: str) -> bool:
        """Whether git will read the status 1 as "changed". Otherwise it takes that for a crash."""
        trusted = {key for key, value in self._settings.items() if key.endswith(".trustexitcode") and _is_true(value)}
        by_environment = _is_true(os.environ.get("GIT_EXTERNAL_DIFF_TRUST_EXIT_CODE"))
        if not (trusted or by_environment) or quick.version() < _TRUSTING_VERSION:
            return False
        driver = quick.attribute(path, "diff")
        if f"diff.{driver}.command" in self._settings:
            return f"diff.{driver}.trustexitcode" in trusted
        return by_environment if "GIT_EXTERNAL_DIFF" in os.environ else "diff.trustexitcode" in trusted

    def yield_to_difftool(self, arguments: list[str]) -> None:
        """Git prefers a driver even to the tool that `git difftool` was asked for. Hand over to that tool."""
        if os.environ.get("GIT_EXTERNAL_DIFF") != _DIFFTOOL_HELPER:
            return
        asked = os.environ.get("GIT_DIFF_TOOL") or os.environ.get("GIT_DIFFTOOL_EXTCMD")
        if asked or any(key.endswith("tool") for key in self._settings):
            os.execvp("git", ["git", _DIFFTOOL_HELPER.removeprefix("git-"), *arguments])


def _is_true(value: str | None) -> bool:
    return value is not None and value.lower() not in ("", "0", "false", "no", "off")

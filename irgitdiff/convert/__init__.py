"""The step before the readers: from the bytes of a file, however it is packed, to its text.

Plain text gets no further than this module.
"""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping

from irgitdiff.errors import IrGitDiffError, did_you_mean
from irgitdiff.git import quick
from irgitdiff.git.lfs import POINTER_START
from irgitdiff.git.trees import trees_around
from irgitdiff.ir import forms
from irgitdiff.ir.source import Source

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

FRAMEWORKS = {forms.STABLEHLO: "stablehlo", forms.PADDLE: "paddle", forms.TVM: "tvm"}
SETTINGS = r"^irgitdiff\.(convert|framework|converttimeout)$"
"""Of git's configuration, which a clone does not bring along. The project's own must never name a command."""

_DEFAULT_SECONDS = 60.0  # llvm-dis prints hundreds of megabytes in that time


class Converters:
    """What the user chose. Of two choices for one file, the later wins."""

    def __init__(self, settings: Iterable[tuple[str, str]] = (), flags: Mapping[str, Any] | None = None) -> None:
        self.commands: list[tuple[str, str]] = []
        """Each after its pattern."""
        self.pythons: dict[str, str] = {}
        """By the frameworks that are turned on. An empty one is ours."""
        self.seconds = _DEFAULT_SECONDS
        flags = flags or {}
        given = [(f"--{name}", value) for name in ("convert", "framework") for value in flags.get(name, ())]
        if "convert-timeout" in flags:
            given.append(("--convert-timeout", flags["convert-timeout"]))
        for key, value in (*settings, *given):
            self._choose(key, value)

    def _choose(self, key: str, value: str) -> None:
        subject, has_command, command = (part.strip() for part in value.partition("="))
        if key in ("irgitdiff.convert", "--convert"):
            if not subject or not has_command:
                raise IrGitDiffError(f"{key}: expected PATTERN=COMMAND, not '{value}'")
            self.commands.append((subject, command))
        elif key in ("irgitdiff.framework", "--framework"):
            if subject not in (names := FRAMEWORKS.values()):
                hint = did_you_mean(subject, names) or f"; the frameworks are {', '.join(names)}"
                raise IrGitDiffError(f"{key}: unknown framework '{subject}'{hint}")
            self.pythons[subject] = command
        elif key in ("irgitdiff.converttimeout", "--convert-timeout"):
            if not value.replace(".", "", 1).isdecimal() or not float(value):
                raise IrGitDiffError(f"{key}: expected a positive number of seconds, not '{value}'")
            self.seconds = float(value)

    @property
    def patterns(self) -> list[str]:
        return [pattern for pattern, command in dict(self.commands).items() if command]

    def source(self, data: bytes, name: str, path: str = "") -> Source:
        """`path` is from the current folder. If a tool fails, the source has the bytes, and its `packing` says why."""
        command = self._command_for(path) if self.commands and path else ""
        is_content = data and not data.startswith(POINTER_START.encode())
        if not is_content or not (command or forms.form_of(data) not in ("", forms.UTF16)):
            return Source.from_bytes(data, name)
        from irgitdiff.convert.unpacking import Unpacker

        return Unpacker(self.pythons, self.seconds, path).source(data, name, command)

    def _command_for(self, path: str) -> str:
        from irgitdiff.config.patterns import matches

        top = next(iter(trees_around(os.curdir)), os.curdir)
        from_top = os.path.relpath(path, top).replace(os.sep, "/")
        names = {from_top, forms.unzipped_name(from_top)}
        found = (command for pattern, command in self.commands[::-1] if any(matches(one, [pattern]) for one in names))
        return next(found, "")


def chosen_converters(flags: Mapping[str, Any] | None = None) -> Converters:
    return Converters(quick.settings(SETTINGS)(), flags)

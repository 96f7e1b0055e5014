"""Short questions to git, for the runs that cannot wait for GitPython to be imported."""

from __future__ import annotations

import os
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import partial

NO_VALUE = ("", "set", "unset", "unspecified")
"""What git says of an attribute that has no value."""


def ask(*arguments: str) -> str:
    return os.fsdecode(start(*arguments)())


def attribute(path: str, name: str) -> str:
    return ask("check-attr", "-z", name, "--", path).removesuffix("\0").rpartition("\0")[2]


def version() -> tuple[int, ...]:
    """Such as (2, 39)."""
    numbers = ask("version").removeprefix("git version ").split(".")[:2]
    return tuple(int(number) for number in numbers if number.strip().isdecimal())


def start(*arguments: str) -> Callable[[], bytes]:
    """Returns a function that waits for what git prints, which is nothing if it cannot be run."""
    command = ["git", *arguments]
    try:
        if sys.platform == "win32":
            import subprocess

            return partial(bytes, subprocess.run(command, capture_output=True, check=False).stdout)
        # Importing subprocess takes longer than git does.
        reading, writing = os.pipe()
        with open(writing, "wb"):
            actions = [(os.POSIX_SPAWN_DUP2, writing, 1), (os.POSIX_SPAWN_OPEN, 2, os.devnull, os.O_WRONLY, 0)]
            process = os.posix_spawnp("git", command, os.environ, file_actions=actions)
    except OSError:
        return bytes

    def wait() -> bytes:
        with open(reading, "rb") as answer:
            output = answer.read()
        with suppress(ChildProcessError):  # our caller may have us ignore the ends of children
            os.waitpid(process, 0)
        return output

    return wait

"""Short questions to git, for the runs that cannot wait for GitPython to be imported."""

from __future__ import annotations

import os
import sys
from collections.abc import Callable
from functools import partial

from irgitdiff.git.trees import trees_around

NO_VALUE = ("", "set", "unset", "unspecified")
"""What git says of an attribute that has no value."""


def ask(*arguments: str) -> str:
    return os.fsdecode(start(*arguments)())


def attribute(path: str, name: str) -> str:
    return ask("check-attr", "-z", name, "--", path).removesuffix("\0").rpartition("\0")[2]


def settings(pattern: str) -> Callable[[], list[tuple[str, str]]]:
    """Returns a function that waits for the keys that match, each with a value, the weakest first."""
    # Within a clone, a folder can pass for a bare repository, with a configuration that its author wrote.
    top = next(iter(trees_around(os.curdir)), os.curdir) if "GIT_DIR" not in os.environ else os.curdir
    answer = start("-C", top, "config", "-z", "--get-regexp", pattern)

    def wait() -> list[tuple[str, str]]:
        entries = (entry.partition("\n") for entry in os.fsdecode(answer()).split("\0"))
        return [(key, value if has_value else "true") for key, has_value, value in entries if key]

    return wait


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
        try:
            os.waitpid(process, 0)
        except ChildProcessError:
            pass  # our caller may have us ignore the ends of children
        return output

    return wait

"""Finds programs, but never in a working tree, and runs them within limits and without a shell."""

from __future__ import annotations

import os
import re
import shutil
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from irgitdiff.git.trees import trees_around
from irgitdiff.ir import limits

FILE = "{}"
"""In a command, the place for a copy of the file."""

_SEARCH_PATHS = ("PATH", "PYTHONPATH")
_SECONDS_BETWEEN_LOOKS = 0.02  # at the tool's time and output, which have limits
_MOST_COMPLAINT_BYTES = 1 << 24  # a verifier may print a whole module
_QUOTED_CHARACTERS = 300


class ConversionError(Exception):
    """A sentence about why there is no text."""


class LimitError(ConversionError):
    """Another version of the tool would do no better."""


class Programs:
    """Those that may be run on one file."""

    def __init__(self, path: str, seconds: float) -> None:
        self._seconds = seconds
        places = [os.curdir, os.path.dirname(path) or os.curdir]
        home = os.path.realpath(os.path.expanduser("~"))
        # A home folder that is under version control is no part of the repositories in it.
        self._trees = {
            tree for place in places for depth, tree in enumerate(trees_around(place)) if not depth or tree != home
        }
        if named := os.environ.get("GIT_WORK_TREE"):
            self._trees.add(os.path.realpath(named))

    def _is_in_a_tree(self, path: str) -> bool:
        """A link in a tree counts, wherever it leads, and so does one that leads into a tree."""
        steps = [Path(path).absolute(), *Path(path).absolute().parents]
        return any(Path(os.path.realpath(step)).is_relative_to(tree) for step in steps for tree in self._trees)

    def _folders(self, variable: str) -> list[str]:
        entries = os.environ.get(variable, "").split(os.pathsep)
        return [entry for entry in entries if os.path.isabs(entry) and not self._is_in_a_tree(entry)]

    def find(self, name: str, *, any_version: bool = False) -> list[str]:
        """In the order of the PATH. Within a folder, Debian's `name-22` comes before `name-14` and `name`."""
        if os.path.dirname(name):
            candidates = [os.path.join(os.getcwd(), os.path.expanduser(name))]
        else:
            candidates = [
                os.path.join(folder, one)
                for folder in self._folders("PATH")
                for one in [*(_versions(name, folder) if any_version else ()), name]
            ]
        found: dict[str, str] = {}
        for program in filter(None, map(shutil.which, candidates)):
            if not self._is_in_a_tree(program):
                found.setdefault(os.path.realpath(program), program)
        if found:
            return list(found.values())
        if shutil.which(os.path.expanduser(name)):
            raise ConversionError(f"{name} was not run, as no program is taken from a working tree or a relative PATH")
        raise ConversionError(f"{name} was not found{'' if os.path.dirname(name) else ' on the PATH'}")

    def run(self, tool: str, command: Sequence[str], data: bytes, extension: str = "") -> tuple[bytes, str]:
        """What it printed, and any warning. It starts in an empty folder, so that no relative path is in a clone."""
        environment = dict(os.environ)
        for variable in environment.keys() & _SEARCH_PATHS:
            environment[variable] = os.pathsep.join(self._folders(variable))
        with TemporaryDirectory(prefix="irgitdiff-", ignore_cleanup_errors=True) as folder, _unwinding_on_signals():
            copy, printed, said, start = (Path(folder, one) for one in (f"input{extension}", "out", "err", "start"))
            try:
                start.mkdir()
                copy.write_bytes(data)
                with copy.open("rb") as stdin, printed.open("wb") as stdout, said.open("wb") as stderr:
                    process = subprocess.Popen(
                        [word.replace(FILE, str(copy)) for word in command],
                        stdin=stdin,
                        stdout=stdout,
                        stderr=stderr,
                        cwd=start,
                        env=environment | {"PWD": str(start)},
                        start_new_session=True,
                    )
            except OSError as error:
                raise ConversionError(f"{tool} could not be started: {error.strerror}") from error
            try:
                status = self._wait(tool, process, {printed: limits.MAX_FILE_BYTES, said: _MOST_COMPLAINT_BYTES})
            finally:
                _end(process)
            complaint = said.read_bytes().decode(errors="replace").replace(str(copy), copy.name)
            complaint = _gist(complaint.replace(f"{command[0]}: ", ""))
            if status or not printed.stat().st_size:
                ending = f"failed with {'signal' if status < 0 else 'status'} {abs(status)}"
                raise ConversionError(
                    f"{tool} {ending if status else 'printed nothing'}{complaint and ': '}{complaint}"
                )
            return printed.read_bytes().replace(os.fsencode(copy), copy.name.encode()), complaint

    def _wait(self, tool: str, process: subprocess.Popen[bytes], most_bytes: dict[Path, int]) -> int:
        deadline = time.monotonic() + self._seconds
        while True:
            with suppress(subprocess.TimeoutExpired):
                process.wait(_SECONDS_BETWEEN_LOOKS)
            for file, limit in most_bytes.items():
                if file.stat().st_size > limit:
                    raise LimitError(f"{tool} printed more than the limit of {limit:,} bytes")
            if process.returncode is not None:
                return process.returncode
            if time.monotonic() > deadline:
                raise LimitError(f"{tool} was stopped after {self._seconds:g} s; --convert-timeout allows more")


def _versions(name: str, folder: str) -> list[str]:
    with suppress(OSError):
        found = [one for one in os.listdir(folder) if one.startswith(name) and re.fullmatch(r"-\d+", one[len(name) :])]
        return sorted(found, key=lambda one: -int(one.rpartition("-")[2]))
    return []


def _end(process: subprocess.Popen[bytes]) -> None:
    """With whatever it started."""
    with suppress(OSError):
        if sys.platform == "win32":
            process.kill()
        else:
            os.killpg(process.pid, signal.SIGKILL)
    process.wait()


@contextmanager
def _unwinding_on_signals() -> Iterator[None]:
    """A tool has a session of its own, so a signal that ends us would leave it running."""
    is_main = threading.current_thread() is threading.main_thread()
    fatal = [one for one in (signal.SIGINT, signal.SIGTERM) if is_main and signal.getsignal(one) == signal.SIG_DFL]
    for number in fatal:
        signal.signal(number, lambda number, _: sys.exit(128 + number))
    try:
        yield
    finally:
        for number in fatal:
            signal.signal(number, signal.SIG_DFL)


def _gist(complaint: str) -> str:
    """From the first error on, as warnings and tracebacks come before it."""
    error = re.search(r"^(?!\s).*error\b", complaint, re.IGNORECASE | re.MULTILINE)
    text = " ".join(complaint[error.start() if error else 0 :][: 4 * _QUOTED_CHARACTERS].split())
    return text if len(text) <= _QUOTED_CHARACTERS else f"{text[:_QUOTED_CHARACTERS]}..."

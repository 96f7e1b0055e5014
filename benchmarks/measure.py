"""Runs whole processes, checks what they answered, and takes their wall time and peak memory."""

from __future__ import annotations

import os
import re
import subprocess
import sys
import time
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryFile

# Neither the user's git configuration nor a CI service's variables may change what is measured.
ENVIRONMENT = {name: value for name, value in os.environ.items() if not name.startswith(("GIT", "PYTHONDONTWRITE"))}
ENVIRONMENT |= {"GIT_CONFIG_GLOBAL": os.devnull, "GIT_CONFIG_NOSYSTEM": "1"}

# A child's peak counts its parent's, and this process has held whole inputs. So a small one stands between.
_MEMORY_PROBE = """
import resource, subprocess, sys
status = subprocess.call(sys.argv[2:])
with open(sys.argv[1], "w") as file:
    file.write(str(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss))
sys.exit(status)
"""
# A file that fell back to text was not compared structurally, so its findings do not count.
_SUMMARY = re.compile(rb"^(?!text:)\w+:\s+([\d,]+) (?:error|mismatch)", re.MULTILINE)


class WrongAnswerError(Exception):
    """A run did not do the work that it was to be timed on."""


@dataclass
class Job:
    """Commands that are timed together, and what they must answer."""

    folder: Path
    commands: list[list[str]]
    statuses: list[tuple[int, ...]]
    """For each command, the exit statuses that are right."""
    findings: range | None = None


def seconds(job: Job, launcher: Sequence[str] = ()) -> float:
    with TemporaryFile() as output:
        start = time.perf_counter()
        statuses = [
            subprocess.call([*launcher, *command], cwd=job.folder, env=ENVIRONMENT, stdout=output, stderr=output)
            for command in job.commands
        ]
        elapsed = time.perf_counter() - start
        output.seek(0)
        _check(job, statuses, output.read())
    return elapsed


def peak_bytes(job: Job) -> int:
    """The peak resident memory of the largest process that a job of one command starts."""
    result = job.folder / "peak-memory"
    seconds(job, launcher=[sys.executable, "-S", "-c", _MEMORY_PROBE, str(result)])
    peak = int(result.read_text())
    result.unlink()
    return peak if sys.platform == "darwin" else peak * 1024


def _check(job: Job, statuses: list[int], output: bytes) -> None:
    for command, status, allowed in zip(job.commands, statuses, job.statuses, strict=True):
        if status not in allowed:
            last_line = output[-200:].decode(errors="replace").strip().rpartition("\n")[2]
            raise WrongAnswerError(f"{Path(command[0]).name} exited with {status}, not {allowed[0]}: {last_line}")
    if job.findings is not None:
        found = sum(int(count.replace(b",", b"")) for count in _SUMMARY.findall(output))
        if found not in job.findings:
            expected = job.findings[0] if len(job.findings) == 1 else f"at least {job.findings[0]}"
            raise WrongAnswerError(f"{found} structural findings, not {expected}")

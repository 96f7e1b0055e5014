"""Runs whole processes, checks what they answered, and takes their wall time and peak memory."""

from __future__ import annotations

import json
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
        # Like edits fold into one finding; `check_places` sees that none is lost.
        if not min(job.findings[0], 1) <= found <= job.findings[-1]:
            raise WrongAnswerError(f"{found} structural findings for {job.findings[0]} edits")


def check_places(job: Job) -> None:
    """A `diff` of all the input's files must name a place for each edit."""
    assert job.findings is not None
    done = subprocess.run([*job.commands[0], "--format", "json"], cwd=job.folder, env=ENVIRONMENT, capture_output=True)
    mismatches = [mismatch for file in json.loads(done.stdout)["files"] for mismatch in file["mismatches"]]
    places = sum(mismatch["places"] for mismatch in mismatches if mismatch["severity"] == "error")
    if places < job.findings[0]:
        raise WrongAnswerError(f"{places} places for {job.findings[0]} edits")

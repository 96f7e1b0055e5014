"""Examining many files at once, in their order, with a progress bar on a terminal."""

from __future__ import annotations

import os
import sys
from collections.abc import Iterable, Sequence

from irgitdiff.change import Change
from irgitdiff.cli.examiner import Examiner
from irgitdiff.render.outcome import Outcome

_MOST_JOBS = 8  # Each holds two files in memory.
_BAR_WIDTH = 24


def examine_all(examiner: Examiner, changes: Sequence[Change], jobs: int | None) -> Iterable[Outcome]:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    jobs = min(jobs or min(cores, _MOST_JOBS), len(changes))
    if jobs == 1:
        return _with_progress(map(examiner, changes), len(changes))
    from irgitdiff.cli.workers import in_workers

    return _with_progress(in_workers(examiner, changes, jobs), len(changes))


def _with_progress(outcomes: Iterable[Outcome], total: int) -> Iterable[Outcome]:
    """The bar is gone whenever the caller may print."""
    if not sys.stderr.isatty() or os.environ.get("TERM") == "dumb":
        yield from outcomes
        return
    pending = iter(outcomes)
    for done in range(total):
        bar = f"[{'#' * (_BAR_WIDTH * done // total):{_BAR_WIDTH}}] {done}/{total} files"
        print(bar, end="\r", file=sys.stderr, flush=True)
        try:
            outcome = next(pending)
        finally:
            print(" " * len(bar), end="\r", file=sys.stderr, flush=True)
        yield outcome

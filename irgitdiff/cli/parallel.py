"""Examining many files at once, in their order, with a progress bar on a terminal."""

from __future__ import annotations

import os
import signal
import sys
from collections.abc import Generator, Iterable, Sequence

from irgitdiff.change import Change
from irgitdiff.cli.examiner import Examiner
from irgitdiff.errors import IrGitDiffError
from irgitdiff.render.outcome import Outcome

_MOST_JOBS = 8  # Each holds two files in memory.
_BAR_WIDTH = 24

_examiner: Examiner


def examine_all(examiner: Examiner, changes: Sequence[Change], jobs: int | None) -> Generator[Outcome, None, None]:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    jobs = min(jobs or min(cores, _MOST_JOBS), len(changes))
    if jobs <= 1:
        yield from _with_progress(map(examiner, changes), len(changes))
        return

    from concurrent.futures.process import BrokenProcessPool, ProcessPoolExecutor
    from multiprocessing import active_children

    pool = ProcessPoolExecutor(jobs, initializer=_start_worker, initargs=(examiner,))
    try:
        batch = max(1, min(len(changes) // (8 * jobs), 32))
        yield from _with_progress(pool.map(_examine, changes, chunksize=batch), len(changes))
    except BrokenProcessPool as error:
        raise IrGitDiffError("a worker process died, perhaps for lack of memory; try --jobs 1") from error
    finally:
        # After Ctrl-C nobody waits for a large file to be finished.
        workers = active_children()
        pool.shutdown(wait=False, cancel_futures=True)
        for worker in workers:
            worker.terminate()


def _start_worker(examiner: Examiner) -> None:
    global _examiner
    _examiner = examiner
    signal.signal(signal.SIGINT, signal.SIG_IGN)


def _examine(change: Change) -> Outcome:
    return _examiner(change)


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

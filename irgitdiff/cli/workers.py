"""Examines files in processes of their own."""

from __future__ import annotations

import os
import signal
from collections.abc import Iterator, Sequence
from contextlib import chdir, suppress
from multiprocessing import Pipe, Process
from multiprocessing.connection import Connection, wait

from irgitdiff.change import Change
from irgitdiff.cli.examiner import Examiner
from irgitdiff.errors import IrGitDiffError
from irgitdiff.render.outcome import Outcome

_LARGEST_BATCH = 16  # files; larger ones save little, and leave workers idle at the end


def in_workers(examiner: Examiner, changes: Sequence[Change], jobs: int) -> Iterator[Outcome]:
    """Of Python's own pools, one hangs when a worker is killed, and the other prints tracebacks on Ctrl-C."""
    size = max(1, min(len(changes) // (8 * jobs), _LARGEST_BATCH))
    batches = [changes[start : start + size] for start in range(0, len(changes), size)]
    waiting = iter(range(len(batches)))
    idle = [_start_worker(examiner) for _ in range(jobs)]
    busy: dict[Connection, int] = {}
    finished: dict[int, list[Outcome]] = {}
    for turn in range(len(batches)):
        try:
            while turn not in finished:
                for worker, number in zip(idle, waiting, strict=False):
                    worker.send(batches[number])
                    busy[worker] = number
                ready = wait(busy)
                idle = [worker for worker in busy if worker in ready]
                for worker in idle:
                    finished[busy.pop(worker)] = worker.recv()
        except (EOFError, OSError) as error:
            raise IrGitDiffError("a worker process died, perhaps for lack of memory; try --jobs 1") from error
        yield from finished.pop(turn)


def _start_worker(examiner: Examiner) -> Connection:
    """As a daemon it ends when we do, even in the middle of a large file."""
    ours, theirs = Pipe()
    # Unless it is forked, a worker is a `python -c`, which imports from the folder that it starts in. That must not
    # be the repository, whose `types.py` would run.
    with chdir(os.path.dirname(os.__file__)):
        Process(target=_work, args=(examiner, theirs, ours), daemon=True).start()
    theirs.close()
    return ours


def _work(examiner: Examiner, own_end: Connection, other_end: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # The parent speaks for all.
    other_end.close()
    os.chdir(examiner.project.here)
    with suppress(EOFError, OSError):
        while True:
            own_end.send([examiner(change) for change in own_end.recv()])

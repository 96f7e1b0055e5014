"""Times irgitdiff against the native tools on generated inputs, and prints Markdown tables.

Times are whole-process wall times, and ratios are medians over alternating runs. The exit status is 1 if any run
gave a wrong answer, or if at full scale a must, a memory limit or the scaling limit was missed.
"""

from __future__ import annotations

import argparse
import shutil
import subprocess
import sys
from collections.abc import Callable, Sequence
from dataclasses import replace
from operator import truediv
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import jobs
from inputs import Input, write_input
from measure import Job, WrongAnswerError, check_places, peak_bytes, seconds
from workloads import GROUPS, WORKLOADS, Workload

MEGABYTE = 10**6
BASE_MEMORY = 100 * MEGABYTE
SCALING_ALLOWANCE = 1.2
"""Ten times the input may take twelve times the time."""

SPEED_COLUMNS = ("Both sides", "irgitdiff", "Peer", "Peer's time", "Ratio", "Must", "Aim", "Peak memory", "Limit")
SCALING_COLUMNS = ("A tenth", "Full size", "Input grew", "Time grew", "Limit")


class Benchmark:
    def __init__(self, root: Path, tool: Path, runs: int, scale: float) -> None:
        self.root, self.tool, self.runs, self.scale = root, tool, runs, scale
        self.failed = False
        self._inputs: dict[tuple[str, float], Input] = {}

    def input(self, workload: Workload, fraction: float = 1) -> Input:
        key = workload.input, self.scale * fraction
        if key not in self._inputs:
            self._inputs[key] = write_input(self.root, *key)
        return self._inputs[key]

    def speed_row(self, workload: Workload) -> list[str]:
        data = self.input(workload)
        ours = workload.interface(self.tool, data)
        if workload.interface in (jobs.diff, jobs.report) and len(data.findings) == 1:
            check_places(jobs.folders(self.tool, data))
        peak = peak_bytes(ours)  # this run also warms the caches
        limit = BASE_MEMORY + workload.memory_factor * data.size
        if workload.peer is None:
            (times,) = self._alternate(ours)
            comparison = [""] * 5
        else:
            times, peer_times = self._alternate(ours, workload.peer(self.tool, data))
            ratio = median(map(truediv, peer_times, times))
            comparison = [
                workload.peer.__name__.replace("_", " "),
                _duration(peer_times),
                _speed(ratio),
                self._limit(_speed(workload.must), ratio >= workload.must) if workload.must else "",
                _speed(workload.aim) if workload.aim else "",
            ]
        memory = [_size(peak), self._limit(_size(limit), peak <= limit)]
        return [_size(data.size), _duration(times), *comparison, *memory]

    def scaling_row(self, workload: Workload) -> list[str]:
        small, large = self.input(workload, 0.1), self.input(workload)
        small_times, large_times = self._alternate(*(workload.interface(self.tool, data) for data in (small, large)))
        growth, slowdown = large.size / small.size, median(map(truediv, large_times, small_times))
        limit = self._limit(f"{growth * SCALING_ALLOWANCE:.1f}x", slowdown <= growth * SCALING_ALLOWANCE)
        return [_duration(small_times), _duration(large_times), f"{growth:.1f}x", f"{slowdown:.1f}x", limit]

    def print_table(
        self, title: str, columns: Sequence[str], workloads: Sequence[Workload], row: Callable[[Workload], list[str]]
    ) -> None:
        if not workloads:
            return
        print(f"## {title}\n\n| Workload | {' | '.join(columns)} |\n|---|{'--:|' * len(columns)}")
        for workload in workloads:
            try:
                cells = row(workload)
            except WrongAnswerError as error:
                self.failed = True
                cells = [f"**failed**: {error}".replace("|", "\\|"), *[""] * (len(columns) - 1)]
            print(f"| {workload.name} | {' | '.join(cells)} |", flush=True)
        print()

    def _alternate(self, *rivals: Job) -> list[Sequence[float]]:
        rounds = [[seconds(job) for job in rivals] for _ in range(self.runs)]
        return list(zip(*rounds, strict=True))

    def _limit(self, text: str, is_met: bool) -> str:
        if is_met or self.scale < 1:
            return text
        self.failed = True
        return f"{text} (**missed**)"


def _duration(times: Sequence[float]) -> str:
    middle = median(times)
    return f"{middle:.2f} s" if middle >= 1 else f"{middle * 1000:.0f} ms"


def _size(size: int) -> str:
    return f"{size / MEGABYTE:.0f} MB" if size >= 10 * MEGABYTE else f"{size / MEGABYTE:.2g} MB"


def _speed(ratio: float) -> str:
    return f"{ratio:.1f}x faster" if ratio >= 1 else f"{1 / ratio:.1f}x its time"


def _parse_arguments() -> argparse.Namespace:
    listing = "\n\n".join(f"{group}: {' '.join(one.name for one in members)}" for group, members in GROUPS.items())
    parser = argparse.ArgumentParser(description=__doc__, epilog=listing)
    parser.add_argument("names", nargs="*", metavar="WORKLOAD", help="workloads or groups of them (default: all)")
    parser.add_argument("--runs", type=int, default=5, metavar="N", help="runs of each (default: 5); 0 only generates")
    parser.add_argument("--keep", type=Path, metavar="DIR", help="write the inputs here and leave them")
    parser.add_argument("--tool", metavar="PATH", help="the irgitdiff command (default: this environment's)")
    parser.add_argument("--scale", type=float, default=1, help="multiplies the inputs' sizes (default: 1)")
    parser.add_argument("--no-scaling", action="store_true", help="skip the comparison with a tenth of the size")
    parser.add_argument("--against", type=Path, metavar="PATH", help="make another irgitdiff command every peer")
    options = parser.parse_args()
    if unknown := [name for name in options.names if name not in WORKLOADS and name not in GROUPS]:
        parser.error(f"unknown workload '{unknown[0]}'; --help lists them")
    if options.runs < 0 or not options.scale > 0:
        parser.error("--runs must not be negative, and --scale must be positive")
    command = options.tool or str(Path(sys.executable).with_name("irgitdiff"))
    options.tool = shutil.which(command) or parser.error(f"{command} is not a command; name irgitdiff with --tool")
    return options


def _run(benchmark: Benchmark, chosen: list[Workload], *, with_scaling: bool) -> None:
    if not benchmark.runs:
        for workload in chosen:
            data = benchmark.input(workload)
            print(f"{workload.name}: {_size(data.size)} in {data.folder}", flush=True)
        return
    for group, members in GROUPS.items():
        workloads = [workload for member in members for workload in chosen if workload.name == member.name]
        benchmark.print_table(group.capitalize(), SPEED_COLUMNS, workloads, benchmark.speed_row)
    if with_scaling:
        scalable = [workload for workload in chosen if workload.input != "small"]
        benchmark.print_table("Scaling", SCALING_COLUMNS, scalable, benchmark.scaling_row)


def _against(other: Path, workload: Workload) -> Workload:
    def other_irgitdiff(_tool: Path, data: Input) -> Job:
        return workload.interface(other.absolute(), data)

    return replace(workload, peer=other_irgitdiff, must=None, aim=None)


def main() -> int:
    options = _parse_arguments()
    chosen = [one for name in options.names or GROUPS for one in GROUPS.get(name) or [WORKLOADS[name]]]
    if options.against:
        chosen = [_against(options.against, workload) for workload in chosen]
    with TemporaryDirectory() as scratch:
        root = Path(options.keep or scratch).absolute()
        benchmark = Benchmark(root, Path(options.tool).absolute(), options.runs, options.scale)
        try:
            _run(benchmark, chosen, with_scaling=not options.no_scaling)
        except FileNotFoundError as error:
            sys.exit(f"{error}; the benchmarks need git and Debian's mlir-22-tools, llvm-22 and clang-22")
        except subprocess.CalledProcessError as error:
            sys.exit(f"{error}\n{error.stderr}")
    return int(benchmark.failed)


if __name__ == "__main__":
    sys.exit(main())

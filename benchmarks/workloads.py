"""What is timed: an input, a way into irgitdiff, a peer, and the goals where there are any."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import jobs
from inputs import Input
from measure import Job

JobMaker = Callable[[Path, Input], Job]


@dataclass(frozen=True)
class Workload:
    name: str
    input: str
    peer: JobMaker | None = None
    must: float | None = None
    aim: float | None = None
    """Both as the peer's time over ours."""
    interface: JobMaker = jobs.diff
    memory_factor: int = 8
    """The peak may be 100 MB plus this many times the input's size."""


_COMPILED = [
    Workload("commit", "commit", jobs.llvm_diff, 1.5, 3, jobs.folders_on_one_core),
    Workload("commit-debug", "commit-debug", jobs.llvm_diff, 1.5, 3, jobs.folders_on_one_core),
    Workload("option", "option", jobs.llvm_diff, 0.5, 2, jobs.folders_on_one_core),
    Workload("pass", "pass", jobs.llvm_diff, 0.6, 2, jobs.folders_on_one_core),
    *[Workload(name, name, jobs.llvm_diff) for name in ("program", "program-inlined")],
]
_GOALS = [
    Workload("mlir-function", "mlir-function", jobs.mlir_opt, 2, 4),
    Workload("mlir-functions", "mlir-functions", jobs.mlir_opt, 4, 8),
    Workload("mlir-weights", "mlir-weights", jobs.mlir_opt, 3, 6, memory_factor=2),
    Workload("llvm-30", "llvm-30", jobs.llvm_diff, 3, 6),
    Workload("llvm-1000", "llvm-1000", jobs.llvm_diff, 5, 10),
    Workload("tvmscript", "tvmscript", jobs.ast_parse, 1 / 2.5, 1 / 1.5),
    Workload("small-diff", "small", jobs.python_start, 1 / 4, 1 / 3),
    Workload("small-driver", "small", jobs.python_start, 1 / 4, 1 / 3, jobs.driver),
    Workload("llvm-files", "llvm-files", jobs.llvm_diff, 3, 6, jobs.report),
]
_UNTUNED = [
    Workload("long-list", "long-list", jobs.mlir_opt, memory_factor=2),
    *[Workload(name, name, jobs.mlir_opt) for name in ("generic-form", "one-line", "identical-ops", "commented")],
    *[Workload(name, name, jobs.mlir_opt) for name in ("unrelated", "reversed", "all-changed", "all-constants")],
    *[Workload(name, name, jobs.llvm_diff) for name in ("clang", "clang-shifted")],
    *[Workload(name, name, jobs.git_diff) for name in ("lit-test", "lit-test-ir")],
    # llvm-diff aborts on the first, and no native tool in Debian reads the others.
    *[Workload(name, name, jobs.git_diff) for name in ("clang-debug", "stablehlo", "pir", "xls")],
    *[Workload(name, name, jobs.git_diff) for name in ("hlo", "hlo-fusions", "jaxpr", "mir", "mir-renumbered")],
]
_LANGUAGES = {"mlir": "mlir-functions", "llvm": "llvm-30", "tvmscript": "tvmscript", "pir": "pir", "xls": "xls"}
_INTERFACES = [
    *[
        Workload(f"{interface.__name__}-{language}", name, interface=interface)
        for interface in (jobs.driver, jobs.folders, jobs.junit, jobs.show, jobs.api)
        for language, name in _LANGUAGES.items()
    ],
    Workload("folders-files", "llvm-files", jobs.llvm_diff, interface=jobs.folders),
    Workload("junit-files", "llvm-files", jobs.llvm_diff, interface=jobs.junit),
    *[
        Workload(f"{interface.__name__}-{language}", f"{language}-log", interface=interface)
        for interface in (jobs.passes, jobs.divergence)
        for language in ("mlir", "llvm")
    ],
    Workload("passes-clang", "clang-log", interface=jobs.passes),
    Workload("passes-clang-varied", "clang-log-varied", interface=jobs.passes),
    Workload("show-clang-debug", "clang-debug", interface=jobs.show),
]
_FEATURES = [
    *[Workload(name, name) for name in ("flag-everywhere", "type-everywhere", "checks-edited")],
    *[Workload(name, name, interface=jobs.reordering) for name in ("reordered-functions", "reordered-function")],
    *[Workload(job.__name__, "every-function-edited", interface=job) for job in (jobs.stat, jobs.page)],
    *[Workload(f"page-{name}", name, interface=jobs.page) for name in ("program", "program-inlined")],
    *[Workload(job.__name__, "llvm-30", interface=job) for job in (jobs.gzipped, jobs.bitcode)],
]

GROUPS = {"compiled": _COMPILED, "goals": _GOALS, "untuned": _UNTUNED, "interfaces": _INTERFACES, "features": _FEATURES}
WORKLOADS = {workload.name: workload for group in GROUPS.values() for workload in group}

"""The commands for each way into irgitdiff, and for each peer."""

from __future__ import annotations

import gzip
import subprocess
import sys
from pathlib import Path

from generators.tools import LLVM_DIFF, MLIR_OPT, OPT
from inputs import Input, commit_sides
from measure import ENVIRONMENT, Job

_API = """
import pathlib, sys, irgitdiff
result = irgitdiff.compare(*map(pathlib.Path, sys.argv[1:]))
messages = [mismatch.message for mismatch in result.mismatches if mismatch.severity == "error"]
print(f"{result.language}: {len(messages)} mismatches")
"""
_AST_PARSE = """
import ast, gc, sys
gc.disable()
trees = [ast.parse(open(path).read()) for path in sys.argv[1:]]
"""


def _python(tool: Path) -> str:
    """The interpreter of the tool's environment, whose start-up the tool pays too."""
    beside = tool.with_name("python")
    return str(beside) if beside.exists() else sys.executable


def diff(tool: Path, data: Input) -> Job:
    return Job(data.folder, [[str(tool), "diff", *data.pairs[0]]], [(1,)], data.findings)


def stat(tool: Path, data: Input) -> Job:
    return Job(data.folder, [[str(tool), "diff", "--stat", *data.pairs[0]]], [(1,)])


def page(tool: Path, data: Input) -> Job:
    job = diff(tool, data)
    job.commands[0] += ["--html", "page.html"]
    return job


def reordering(tool: Path, data: Input) -> Job:
    """Nothing but the order changed, so there must be no error."""
    return Job(data.folder, [[str(tool), "diff", "--severity", "op-reordered=remark", *data.pairs[0]]], [(0,)])


def _packed_names(data: Input, extension: str) -> dict[str, str]:
    """Outside the two folders, which other jobs compare whole."""
    return {path: path.replace("/", "-") + extension for path in data.pairs[0]}


def gzipped(tool: Path, data: Input) -> Job:
    names = _packed_names(data, ".gz")
    for path, packed in names.items():
        (data.folder / packed).write_bytes(gzip.compress((data.folder / path).read_bytes()))
    return Job(data.folder, [[str(tool), "diff", *names.values()]], [(1,)], data.findings)


def bitcode(tool: Path, data: Input) -> Job:
    """The size that limits its memory is the text's."""
    names = _packed_names(data, ".bc")
    for path, packed in names.items():
        subprocess.run([OPT, path, "-o", packed], cwd=data.folder, check=True, capture_output=True, text=True)
    return Job(data.folder, [[str(tool), "diff", *names.values()]], [(1,)], data.findings)


def driver(tool: Path, data: Input) -> Job:
    before, after = data.pairs[0]
    arguments = [data.files[0], before, "1" * 40, "100644", after, "2" * 40, "100644"]
    return Job(data.folder, [[str(tool), "git-driver", "--", *arguments]], [(0,)], data.findings)


def folders(tool: Path, data: Input) -> Job:
    return Job(data.folder, [[str(tool), "diff", "--include", "*", "before", "after"]], [(1,)], data.findings)


def folders_on_one_core(tool: Path, data: Input) -> Job:
    job = folders(tool, data)
    job.commands[0] += ["--jobs", "1"]
    return job


def report(tool: Path, data: Input) -> Job:
    return Job(commit_sides(data, ENVIRONMENT), [[str(tool), "report", "HEAD~1", "HEAD"]], [(1,)], data.findings)


def junit(tool: Path, data: Input) -> Job:
    job = report(tool, data)
    job.commands[0] += ["--junit", "../junit.xml"]
    return job


def show(tool: Path, data: Input) -> Job:
    return Job(data.folder, [[str(tool), "show", "--stable-names", data.pairs[0][1]]], [(0,)])


def api(tool: Path, data: Input) -> Job:
    return Job(data.folder, [[_python(tool), "-c", _API, *data.pairs[0]]], [(0,)], data.findings)


def passes(tool: Path, data: Input) -> Job:
    return Job(data.folder, [[str(tool), "passes", data.pairs[0][0]]], [(0,)])


def divergence(tool: Path, data: Input) -> Job:
    return Job(data.folder, [[str(tool), "passes", *data.pairs[0]]], [(1,)])


def mlir_opt(_tool: Path, data: Input) -> Job:
    printed = ["printed-before.mlir", "printed-after.mlir"]
    commands = [[MLIR_OPT, path, "-o", output] for path, output in zip(data.pairs[0], printed, strict=True)]
    return Job(data.folder, [*commands, ["git", "diff", "--no-index", *printed]], [(0,), (0,), (1,)])


def llvm_diff(_tool: Path, data: Input) -> Job:
    # For some changes it prints the difference and still exits with 0.
    return Job(data.folder, [[LLVM_DIFF, *pair] for pair in data.pairs], [(1, 0)] * len(data.pairs))


def git_diff(_tool: Path, data: Input) -> Job:
    return Job(data.folder, [["git", "diff", "--no-index", *data.pairs[0]]], [(1,)])


def ast_parse(tool: Path, data: Input) -> Job:
    return Job(data.folder, [[_python(tool), "-c", _AST_PARSE, *data.pairs[0]]], [(0,)])


def python_start(tool: Path, data: Input) -> Job:
    return Job(data.folder, [[_python(tool), "-c", "pass"]], [(0,)])

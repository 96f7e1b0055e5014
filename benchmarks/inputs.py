"""The inputs by name, and how they are laid out on disk: a folder with `before/` and `after/` in it."""

from __future__ import annotations

import shutil
import subprocess
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from generators import (
    features,
    jax_graphs,
    lit_tests,
    llvm_modules,
    mir,
    mlir_modules,
    pass_logs,
    programs,
    tensor_graphs,
    tvmscript,
    whole_programs,
    xls,
)
from generators.dataflow import Pair

GENERATORS: dict[str, tuple[str, Callable[[float], Pair | list[Pair]]]] = {
    "commit": (".ll", programs.commit),
    "commit-debug": (".ll", programs.commit_with_debug_info),
    "option": (".ll", programs.option),
    "pass": (".ll", programs.one_pass),
    "program": (".ll", whole_programs.simplified),
    "program-inlined": (".ll", whole_programs.inlined),
    "mlir-function": (".mlir", tensor_graphs.one_function),
    "mlir-functions": (".mlir", mlir_modules.many_functions),
    "mlir-weights": (".mlir", mlir_modules.hex_weights),
    "llvm-30": (".ll", llvm_modules.few_edits),
    "llvm-1000": (".ll", llvm_modules.many_edits),
    "tvmscript": (".py", tvmscript.renamed),
    "small": (".mlir", tensor_graphs.small),
    "llvm-files": (".ll", llvm_modules.small_files),
    "clang-debug": (".ll", llvm_modules.clang_debug),
    "clang": (".ll", llvm_modules.clang_plain),
    "clang-shifted": (".ll", llvm_modules.clang_shifted),
    "lit-test": (".ll", lit_tests.captures_renumbered),
    "lit-test-ir": (".ll", lit_tests.values_renumbered),
    "stablehlo": (".mlir", tensor_graphs.stablehlo),
    "generic-form": (".mlir", mlir_modules.generic_form),
    "long-list": (".mlir", mlir_modules.long_list),
    "one-line": (".mlir", tensor_graphs.one_line),
    "identical-ops": (".mlir", tensor_graphs.identical_ops),
    "unrelated": (".mlir", tensor_graphs.unrelated),
    "reversed": (".mlir", tensor_graphs.reversed_function),
    "all-changed": (".mlir", tensor_graphs.every_op_changed),
    "all-constants": (".mlir", tensor_graphs.every_constant_changed),
    "commented": (".mlir", tensor_graphs.commented),
    "pir": (".ir", tensor_graphs.pir),
    "xls": (".ir", xls.package),
    "mir": (".mir", mir.functions),
    "mir-renumbered": (".mir", partial(mir.functions, is_renumbered=True)),
    "hlo": (".hlo", jax_graphs.hlo),
    "hlo-fusions": (".hlo", jax_graphs.hlo_fusions),
    "jaxpr": (".jaxpr", jax_graphs.jaxpr),
    "flag-everywhere": (".ll", features.flag_everywhere),
    "type-everywhere": (".mlir", features.type_everywhere),
    "reordered-functions": (".ll", features.reordered_functions),
    "reordered-function": (".mlir", features.reordered_function),
    "every-function-edited": (".ll", features.every_function_edited),
    "checks-edited": (".mlir", features.checks_edited),
    "mlir-log": (".log", mlir_modules.pass_log),
    "llvm-log": (".log", llvm_modules.pass_log),
    "clang-log": (".log", pass_logs.alike),
    "clang-log-varied": (".log", pass_logs.varied),
}
SIDES = ("before", "after")


@dataclass
class Input:
    """Generated files. Commands run in `folder`."""

    folder: Path
    files: list[str]
    findings: range
    size: int
    """Of both sides together, in bytes."""

    @property
    def pairs(self) -> list[tuple[str, str]]:
        return [(f"before/{name}", f"after/{name}") for name in self.files]


def write_input(root: Path, name: str, scale: float) -> Input:
    suffix, generate = GENERATORS[name]
    made = generate(scale)
    pairs = made if isinstance(made, list) else [made]
    folder = root / (name if scale == 1 else f"{name}-x{scale:g}")
    files = [f"{name}{index or ''}{suffix}" for index in range(len(pairs))]
    size = 0
    for side in SIDES:
        (folder / side).mkdir(parents=True, exist_ok=True)
        for file, pair in zip(files, pairs, strict=True):
            size += (folder / side / file).write_bytes(getattr(pair, side).encode())
    fewest, most = sum(pair.findings[0] for pair in pairs), sum(pair.findings[-1] for pair in pairs)
    return Input(folder, files, range(fewest, most + 1), size)


def commit_sides(data: Input, environment: dict[str, str]) -> Path:
    """A repository whose last two commits are the two sides."""
    repository = data.folder / "repository"
    repository.mkdir(exist_ok=True)

    def git(*arguments: str) -> None:
        identity = ["-c", "user.name=benchmark", "-c", "user.email=benchmark@example.invalid"]
        subprocess.run(["git", *identity, *arguments], cwd=repository, env=environment, check=True, capture_output=True)

    git("init")
    (repository / ".gitattributes").write_text("* diff=irgitdiff\n")
    for side in SIDES:
        shutil.copytree(data.folder / side, repository, dirs_exist_ok=True)
        git("read-tree", "--empty")  # or git passes over a file whose size and time are those of the other side
        git("add", "--all")
        git("commit", "--allow-empty", "--message", side)
    return repository

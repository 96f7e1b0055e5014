"""The compilers that make real inputs and serve as peers, by the names of Debian's packages."""

from __future__ import annotations

import subprocess

CLANG = "clang++-22"
LLVM_DIFF = "llvm-diff-22"
MLIR_OPT = "mlir-opt-22"
OPT = "opt-22"


def run_tool(command: list[str], text: str) -> subprocess.CompletedProcess[str]:
    return subprocess.run(command, input=text, capture_output=True, text=True, check=True)

"""What `clang -O2` prints after every pass. Two runs are the same, as only one log is timed."""

from __future__ import annotations

from random import Random

from .dataflow import ANY_NUMBER, Pair, scaled
from .tools import CLANG, run_tool

_COMMAND = [CLANG, "-x", "c", "-O2", "-S", "-emit-llvm", "-o", "-", "-mllvm", "-print-after-all", "-"]


def alike(scale: float) -> Pair:
    """Functions that differ in a constant, as a template's instances do."""
    return _log([f"s += a[i] * {number + 2};" for number in range(scaled(100, scale))])


def varied(scale: float) -> Pair:
    """No two functions have one shape."""
    rng = Random(4)

    def expression(depth: int) -> str:
        if not depth:
            return rng.choice(["a[i]", "a[i + 1]", "i", "x", str(rng.randrange(2, 99))])
        return f"({expression(depth - 1)} {rng.choice('+-*^|&')} {expression(rng.randrange(depth))})"

    return _log([f"s += a[i] * {expression(2)};" for _ in range(scaled(80, scale))])


def _log(bodies: list[str]) -> Pair:
    functions = [
        f"int f{number}(int *a, int x) {{ int s = 0; for (int i = 0; i < x; i++) {body} return s; }}\n"
        for number, body in enumerate(bodies)
    ]
    log = run_tool(_COMMAND, "".join(functions)).stderr
    return Pair(log, log, ANY_NUMBER)

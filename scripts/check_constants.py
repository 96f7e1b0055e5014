"""Checks that irgitdiff and mlir-opt read number literals to the same bits, for every kind of element type.

Usage: python scripts/check_constants.py [MLIR_OPT]
"""

from __future__ import annotations

import math
import random
import re
import subprocess
import sys
from collections import Counter
from collections.abc import Iterator

from irgitdiff.constants.decode import elements
from irgitdiff.constants.encode import from_bytes, from_literals
from irgitdiff.constants.formats import FLOATS, FloatFormat
from irgitdiff.ir.constant import Constant

WIDTHS = (1, 2, 4, 7, 8, 9, 16, 17, 24, 32, 48, 63, 64, 65, 128, 1100)
ODD_SPELLINGS = ("-0", "010", "0x0", "-0x0", "-0x1", "0X1", "1.", "1e3", "+1", "1_0", ".5", "true", "false", "nan")
EDGE_DECIMALS = ("0.0", "0.1", "1.0e39", "1.0e-46", "4.9e-324", "1.7976931348623157e308", "1.0e999", "1.0e-999")


def integer_cases() -> Iterator[tuple[str, str]]:
    names = [(f"{sign}i{width}", width) for width in WIDTHS for sign in ("", "s", "u")]
    for name, width in [*names, ("index", 64)]:
        edges = [sign * ((1 << bits) + step) for sign in (1, -1) for bits in (width - 1, width) for step in (-1, 0, 1)]
        for literal in [*map(str, edges), *map(hex, edges), *ODD_SPELLINGS]:
            yield name, literal


def float_cases(number: FloatFormat, rng: random.Random) -> Iterator[str]:
    """Edge values, our own spelling of many codes, and the decimals at and beside the ties between codes."""
    yield from (*ODD_SPELLINGS, *EDGE_DECIMALS, *[f"-{decimal}" for decimal in EDGE_DECIMALS], hex(1 << number.width))
    largest = number.bits(sys.float_info.max) or 0
    codes = [0, 1, 2, largest - 2, largest - 1, *[rng.getrandbits(number.width) for _ in range(250)]]
    for bits in range(1 << number.width) if number.width <= 8 else codes:
        yield hex(bits)
        yield from elements(Constant(number.name, (), number.size, bits.to_bytes(number.size, "little")), 0, 1)
        value = number.value(bits)
        for neighbour in (max(bits - 1, 0), min(bits + 1, (1 << number.width) - 1)):
            half_step = (number.value(neighbour) - value) / 2
            for tie in (value + half_step, value - half_step):
                if math.isfinite(tie):
                    yield from (f"{near:.17e}" for near in (tie, math.nextafter(tie, 0), math.nextafter(tie, 2 * tie)))


def read_with_mlir(tool: str, cases: list[tuple[str, str]]) -> dict[int, Constant | None]:
    """The constant of each case that mlir-opt accepts. A second element keeps it from being printed as a splat."""
    pieces = [
        f'"t.case"() {{n = {index}, v = dense<[{literal}, 0x0]> : tensor<2x{name}>}} : () -> ()'
        for index, (name, literal) in enumerate(cases)
    ]
    options = ["--allow-unregistered-dialect", "--split-input-file", "--mlir-print-elementsattrs-with-hex-if-larger=0"]
    run = subprocess.run([tool, *options], input="\n// -----\n".join(pieces), capture_output=True, text=True)
    constants = {}
    for number, printed in re.findall(r"n = (\d+) : i64, v = dense<(.*?)> :", run.stdout):
        name = cases[int(number)][0]
        if printed.startswith('"'):
            constants[int(number)] = from_bytes(name, (2,), bytes.fromhex(printed[3:-1]))
        else:
            constants[int(number)] = from_literals(name, (2,), ["0x0"])
    return constants


def main() -> int:
    rng = random.Random(0)
    floats = [(name, literal) for name, number in FLOATS.items() for literal in float_cases(number, rng)]
    cases = list(dict.fromkeys([*integer_cases(), *floats]))
    theirs = read_with_mlir(sys.argv[1] if len(sys.argv) > 1 else "mlir-opt-22", cases)
    outcomes: Counter[str] = Counter()
    for index, (name, literal) in enumerate(cases):
        ours, expected = from_literals(name, (2,), [literal, "0x0"]), theirs.get(index)
        if ours is None:
            outcomes[f"left to the spelling ({name})" if expected else "both reject"] += 1
        elif expected and ours.data == expected.data:
            outcomes["same bits"] += 1
        else:
            outcomes["wrong"] += 1
            print(f"{literal} : {name} gives {ours.data.hex()}, mlir-opt {expected and expected.data.hex()}")
    print(f"{len(cases)} literals of {len({name for name, _ in cases})} types:", dict(outcomes))
    return 1 if outcomes["wrong"] else 0


if __name__ == "__main__":
    sys.exit(main())

"""Writes config/tosa-types.txt from the header that LLVM generates from the TOSA specification.

Usage: python scripts/generate_tosa_table.py [TosaComplianceData.h.inc]
"""

from __future__ import annotations

import re
import sys
from pathlib import Path

HEADER = Path("/usr/lib/llvm-22/include/mlir/Dialect/Tosa/IR/TosaComplianceData.h.inc")
"""Where Debian's libmlir-22-dev installs it."""
TABLE = Path(__file__).parent.parent / "config" / "tosa-types.txt"
CREDIT = """\
# Each line is an op, and the combinations of element types that it supports.
# Source: mlir/Dialect/Tosa/IR/TosaComplianceData.h.inc of the LLVM Project, release 22 (https://llvm.org)
# License: Apache-2.0 WITH LLVM-exception; see LICENSE-LLVM
# Changes: scripts/generate_tosa_table.py kept the element types of each op, profiles before extensions
"""
MLIR_NAMES = {
    "boolT": "i1",
    "i4T": "i4",
    "i8T": "i8",
    "i16T": "i16",
    "i32T": "i32",
    "i48T": "i48",
    "i64T": "i64",
    "bf16T": "bf16",
    "fp16T": "f16",
    "fp32T": "f32",
    "fp4e2m1T": "f4E2M1FN",
    "fp6e2m3T": "f6E2M3FN",
    "fp6e3m2T": "f6E3M2FN",
    "fp8e4m3T": "f8E4M3FN",
    "fp8e5m2T": "f8E5M2",
    "fp8ue8m0T": "f8E8M0FNU",
    "mxint8T": "!tosa.mxint8",
}


def read_header(text: str) -> dict[str, list[str]]:
    """Each op's combinations of types, in the header's order, which breaks ties between suggestions."""
    ops: dict[str, list[str]] = {}
    _, *pieces = re.split(r'"(tosa\.\w+)"', text)
    for name, entry in zip(pieces[::2], pieces[1::2], strict=True):
        for types in re.findall(r"\{([\w\s,]+)\},\s*SpecificationVersion", entry):
            ops.setdefault(name, []).append(",".join(MLIR_NAMES[word] for word in re.findall(r"\w+", types)))
    if sum(map(len, ops.values())) != text.count("SpecificationVersion::"):
        raise SystemExit("the header's layout has changed: some rows were not read")
    return {name: list(dict.fromkeys(rows)) for name, rows in sorted(ops.items())}


def main() -> None:
    ops = read_header(Path(sys.argv[1] if len(sys.argv) > 1 else HEADER).read_text())
    TABLE.write_text(CREDIT + "".join(f"{name} {' '.join(rows)}\n" for name, rows in ops.items()))
    print(f"{sum(map(len, ops.values()))} combinations for {len(ops)} ops")


if __name__ == "__main__":
    main()

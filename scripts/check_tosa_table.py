"""Checks the `unsupported-types` note against `mlir-opt --tosa-validate`, for every op of the table.

Each supported combination is tried as it is and with each column set to every other type, in generic and in custom
syntax. The verifier is off, as it refuses most wrong types before validation sees them.

Usage: python scripts/check_tosa_table.py [MLIR_OPT]
"""

from __future__ import annotations

import json
import re
import subprocess
import sys
from collections import Counter

from generate_tosa_table import MLIR_NAMES, TABLE

from irgitdiff.engine import read
from irgitdiff.ir.source import Source
from irgitdiff.settings import Settings

UNVERIFIED = ["--mlir-very-unsafe-disable-verifier-on-parsing", "--verify-each=false", "--mlir-print-assume-verified"]
VALIDATE = [
    "--tosa-attach-target=specification_version=1.1.draft level=none profiles=pro_int,pro_fp "
    "extensions=int16,int4,int64,bf16,fp8e4m3,fp8e5m2,fft,variable,dynamic,mxfp,shape",
    "--tosa-validate",
    "--mlir-print-op-on-diagnostic=false",
]
ACCUMULATORS = ("i32", "i48", "f16", "f32")
"""The parser itself refuses any other `acc_type`."""
SUGGESTION = r"got \((.*?)\), did you mean \((.*?)\)\?"
PRINTED_NAMES = {word[:-1]: name for word, name in MLIR_NAMES.items()} | {"fp8e8m0": "f8E8M0FNU"}

# Signatures, in which a digit is a tensor of that column's type. Other ops list all columns, and have one result.
SHAPE = "!tosa.shape<4>"
CONVOLUTION = "0 1 2 3 4 -> 6"
SIGNATURES = {
    "avg_pool2d": "0 1 2 -> 4",
    "cast_to_block_scaled": "0 -> 1 2",
    "concat": "0 0 0 -> 1",
    "conv2d": CONVOLUTION,
    "conv3d": CONVOLUTION,
    "depthwise_conv2d": CONVOLUTION,
    "dim": "0 -> !tosa.shape<1>",
    "fft2d": "0 1 -> 2 3",
    "mul": "0 1 tensor<1xi8> -> 2",
    "pad": "0 !tosa.shape<8> 1 -> 2",
    "rescale": "0 tensor<1xi32> tensor<1xi8> 1 2 -> 3",
    "reshape": f"0 {SHAPE} -> 1",
    "resize": f"0 {SHAPE} !tosa.shape<2> !tosa.shape<2> -> 1",
    "rfft2d": "0 -> 1 2",
    "select": "tensor<1x1x1x1xi1> 0 1 -> 2",
    "slice": f"0 {SHAPE} {SHAPE} -> 1",
    "tile": f"0 {SHAPE} -> 1",
    "transpose_conv2d": CONVOLUTION,
    "variable": "->",
    "variable_write": "0 ->",
}
TWO, THREE, FOUR = (f"array<i64: {', '.join('1' * count)}>" for count in (2, 3, 4))
WINDOW = f"kernel = {TWO}, stride = {TWO}, pad = {FOUR}"
KERNEL = f"acc_type = {{5}}, dilation = {TWO}, stride = {TWO}, pad = {FOUR}"
AXIS = "axis = 0 : i32"
BLOCK = "block_size = #tosa.block_size<BLOCK_SIZE_32>"
ATTRIBUTES = {
    **dict.fromkeys(("argmax", "concat", "dim", "reverse"), AXIS),
    **{f"reduce_{kind}": AXIS for kind in ("all", "any", "max", "min", "product", "sum")},
    **dict.fromkeys(("cast_from_block_scaled", "cast_to_block_scaled", "matmul_t_block_scaled"), BLOCK),
    "arithmetic_right_shift": "round = false",
    "avg_pool2d": f"acc_type = {{3}}, {WINDOW}",
    "clamp": "min_val = 0 : i8, max_val = 1 : i8",
    "const": "values = dense<0> : tensor<1xi8>",
    "conv2d": KERNEL,
    "conv3d": f"acc_type = {{5}}, dilation = {THREE}, stride = {THREE}, pad = array<i64: 0, 0, 0, 0, 0, 0>",
    "depthwise_conv2d": KERNEL,
    "fft2d": "inverse = false",
    "max_pool2d": WINDOW,
    "rescale": "scale32 = true, rounding_mode = #tosa.rounding_mode<SINGLE_ROUND>, per_channel = false, "
    "input_unsigned = false, output_unsigned = false",
    "resize": "mode = #tosa.resize_mode<BILINEAR>",
    "transpose": "perms = array<i32: 0, 1, 2, 3>",
    "transpose_conv2d": f"acc_type = {{5}}, out_pad = {FOUR}, stride = {TWO}",
    "variable": 'sym_name = "v", type = {0}, var_shape = dense<1> : tensor<4xindex>',
    "variable_read": 'name = "v"',
    "variable_write": 'name = "v"',
}


def variations(name: str, combinations: list[str]) -> list[tuple[str, ...]]:
    rows = [combination.split(",") for combination in combinations]
    others = MLIR_NAMES.values()
    cases = {(*row[:at], other, *row[at + 1 :]) for row in rows for at in range(len(row)) for other in others}
    if "acc_type" in ATTRIBUTES.get(name.removeprefix("tosa."), ""):
        cases = {types for types in cases if types[-2] in ACCUMULATORS}
    return sorted(cases)


def write_function(index: int, name: str, types: tuple[str, ...]) -> str:
    """A function on one line that holds the op."""
    op, last = name.removeprefix("tosa."), len(types) - 1
    signature = SIGNATURES.get(op, f"{' '.join(map(str, range(last)))} -> {last}")
    dimensions = "1x" * (5 if op == "conv3d" else 4)
    operands, results = (
        [f"tensor<{dimensions}{types[int(word)]}>" if word.isdigit() else word for word in side.split()]
        for side in signature.split("->")
    )
    values = [f"%a{number}" for number in range(len(operands))]
    parameters = ", ".join(f"{value}: {operand}" for value, operand in zip(values, operands, strict=True))
    head = f"%r:{len(results)} = " if results else ""
    attributes = ATTRIBUTES.get(op, "").format(*types)
    text = f'{head}"{name}"({", ".join(values)}) {{{attributes}}} : ({", ".join(operands)}) -> ({", ".join(results)})'
    return f"func.func @f{index}({parameters}) {{ {text} return }}"


def their_answers(tool: str, text: str) -> dict[int, tuple[str, ...]]:
    """By line from 0, what mlir-opt got and suggests, in MLIR's spelling of the types."""
    run = subprocess.run([tool, *UNVERIFIED, *VALIDATE], input=text, capture_output=True, text=True)
    if run.returncode not in (0, 1):
        raise SystemExit(f"mlir-opt crashed on {text.splitlines()[0]}")
    return {
        int(line) - 1: tuple(",".join(PRINTED_NAMES.get(name, name) for name in types.split(",")) for types in answer)
        for line, *answer in re.findall(rf"<stdin>:(\d+):\d+: error: .*{SUGGESTION}", run.stderr)
    }


def our_answers(name: str, text: str) -> list[tuple[str, ...] | None]:
    document = read(Source(text), Settings(language="mlir"))
    notes = [dict(document.notes(row)) for row, shape in enumerate(document.shapes) if shape.name == name]
    return [re.findall(SUGGESTION, note["unsupported-types"])[0] if note else None for note in notes]


def main() -> int:
    tool = sys.argv[1] if len(sys.argv) > 1 else "mlir-opt-22"
    table = json.loads(TABLE.read_text())["ops"]
    outcomes: Counter[str] = Counter()
    for name, combinations in table.items():
        cases = variations(name, combinations)
        generic = "\n".join(write_function(index, name, types) for index, types in enumerate(cases))
        custom = subprocess.run([tool, *UNVERIFIED], input=generic, capture_output=True, text=True, check=True).stdout
        theirs = their_answers(tool, generic)
        for index, ours in enumerate(zip(our_answers(name, generic), our_answers(name, custom), strict=True)):
            if ours == (theirs.get(index),) * 2:
                outcomes["same suggestion" if index in theirs else "both accept"] += 1
            else:
                outcomes["wrong"] += 1
                print(f"{name} {cases[index]}: ours {ours}, mlir-opt's {theirs.get(index)}")
    print(f"{outcomes.total()} combinations of {len(table)} ops:", dict(outcomes))
    return 1 if outcomes["wrong"] else 0


if __name__ == "__main__":
    sys.exit(main())

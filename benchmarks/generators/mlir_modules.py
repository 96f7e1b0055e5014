"""MLIR modules of many functions, and modules that are mostly weights."""

from __future__ import annotations

from random import Random

from .dataflow import Kernel, KernelPrinter, Op, Pair, edit_kernels, exactly, kernels, scaled
from .tools import MLIR_OPT, run_tool

_ARITHMETIC = ("addi", "muli", "subi", "andi", "xori", "ori", "shli", "maxsi", "shrui")
_PREDICATES = ("slt", "sgt", "eq", "ne", "ult")
_MAPS = 16


class _KernelPrinter(KernelPrinter):
    def __init__(self, kernel: Kernel, index: int) -> None:
        super().__init__(kernel, "%arg{}")
        self.index = index
        self.memory = f"memref<{64 << kernel.variant % 7}xi32>"
        self.indent = "    "
        self.count = 0

    def define(self, text: str) -> str:
        name = f"%{self.count}"
        self.count += 1
        self.lines.append(f"{self.indent}{name} = {text}")
        return name

    def print_op(self, op: Op, first: str, second: str) -> None:
        if op.kind in ("load", "store"):
            offset = self.define(f"arith.index_cast {first} : i32 to index")
            address = self.define(f"affine.apply #map{op.variant % _MAPS}()[{offset}]")
            if op.kind == "store":
                self.lines.append(f"{self.indent}memref.store {second}, %buffer[{address}] : {self.memory}")
                return
            text = f"memref.load %buffer[{address}] : {self.memory}"
        elif op.kind == "select":
            condition = self.define(f"arith.cmpi {op.pick(_PREDICATES)}, {first}, {second} : i32")
            text = f"arith.select {condition}, {first}, {second} : i32"
        elif op.kind == "call":
            text = f"func.call @helper{op.variant % 8}({first}, {second}) : (i32, i32) -> i32"
        else:
            second = "%scale" if op.kind == "immediate" else second
            text = f"arith.{op.pick(_ARITHMETIC)} {first}, {second} : i32"
        self.names[op] = self.define(text)

    def text(self) -> str:
        kernel = self.kernel
        parameters = ", ".join(f"{self.names[argument]}: i32" for argument in kernel.arguments)
        self.lines += [
            f"  func.func @kernel_{self.index}({parameters}, %buffer: {self.memory}, %n: index) -> i32 {{",
            "    %c0 = arith.constant 0 : index",
            "    %c1 = arith.constant 1 : index",
            f"    %scale = arith.constant {kernel.variant % 1000} : i32",
        ]
        initial = self.print_ops(kernel.prologue)
        self.names[kernel.carried] = "%acc"
        loop = f"scf.for %i = %c0 to %n step %c1 iter_args(%acc = {initial}) -> (i32) {{"
        self.names[kernel.result] = self.define(loop)
        after_loop, self.indent = self.count, "      "
        carried = self.print_ops(kernel.body)
        self.lines += [f"      scf.yield {carried} : i32", "    }"]
        self.count, self.indent = after_loop, "    "
        result = self.print_ops(kernel.epilogue)
        return "\n".join([*self.lines, f"    return {result} : i32", "  }"])


def _print_module(functions: list[Kernel]) -> str:
    maps = [f"#map{index} = affine_map<()[s0] -> (s0 * {2 + index % 4} + {1 + index})>" for index in range(_MAPS)]
    helpers = [f"  func.func private @helper{index}(i32, i32) -> i32" for index in range(8)]
    bodies = [_KernelPrinter(kernel, index).text() for index, kernel in enumerate(functions)]
    return "\n".join([*maps, "module {", *helpers, *bodies, "}", ""])


def many_functions(scale: float) -> Pair:
    rng, edits = Random(5), scaled(20, scale)
    functions = kernels(rng, scaled(2000, scale), 71)
    before = _print_module(functions)
    edit_kernels(rng, functions, edits)
    return Pair(before, _print_module(functions), exactly(edits))


def generic_form(scale: float) -> Pair:
    pair = many_functions(scale / 2)
    before, after = (run_tool([MLIR_OPT, "--mlir-print-op-generic"], text).stdout for text in (pair.before, pair.after))
    return Pair(before, after, pair.findings)


def pass_log(scale: float) -> Pair:
    pair = many_functions(scale / 10)
    pipeline = "--pass-pipeline=builtin.module(func.func(cse,canonicalize,loop-invariant-code-motion),symbol-dce)"
    command = [MLIR_OPT, pipeline, "--mlir-print-ir-after-all", "--mlir-disable-threading"]
    return Pair(run_tool(command, pair.before).stderr, run_tool(command, pair.after).stderr, pair.findings)


def _print_weights(literals: list[str], tensor: str) -> str:
    lines = ["module {", f"  func.func @main(%arg0: {tensor}) -> {tensor} {{"]
    last = "%arg0"
    for index, literal in enumerate(literals):
        weight, result = f"%{2 * index}", f"%{2 * index + 1}"
        lines.append(f'    {weight} = "tosa.const"() <{{values = dense<{literal}> : {tensor}}}> : () -> {tensor}')
        lines.append(f"    {result} = tosa.add {last}, {weight} : ({tensor}, {tensor}) -> {tensor}")
        last = result
    return "\n".join([*lines, f"    return {last} : {tensor}", "  }", "}", ""])


def hex_weights(scale: float) -> Pair:
    rng, rows = Random(6), scaled(512, scale)
    small_exponents = bytes(byte & 0x81 | 0x3C for byte in range(256))
    weights = [bytearray(rng.randbytes(rows * 1024 * 4)) for _ in range(24)]
    for weight in weights:
        weight[3::4] = weight[3::4].translate(small_exponents)

    def text() -> str:
        return _print_weights([f'"0x{weight.hex().upper()}"' for weight in weights], f"tensor<{rows}x1024xf32>")

    before = text()
    weights[15][rng.randrange(rows * 1024) * 4 + 2] ^= 0x10
    return Pair(before, text(), exactly(1))


def long_list(scale: float) -> Pair:
    rng = Random(7)
    rows = [[f"{rng.gauss(0, 0.1):.6e}" for _ in range(1000)] for _ in range(scaled(1000, scale))]

    def text() -> str:
        literal = ", ".join(f"[{', '.join(row)}]" for row in rows)
        return _print_weights([f"[{literal}]"], f"tensor<{len(rows)}x1000xf32>")

    before = text()
    rows[len(rows) * 2 // 3][17] = "1.500000e+00"
    return Pair(before, text(), exactly(1))

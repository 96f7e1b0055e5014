"""Whole models in one function: TOSA, StableHLO as JAX prints it, and Paddle's PIR."""

from __future__ import annotations

import re
from collections.abc import Callable
from random import Random

from .dataflow import ANY_NUMBER, Op, Pair, Tensor, exactly, insert_ops, number_values, scaled, tensor_program

Printer = Callable[[list[Op], list[Op]], str]


def _splat(op: Op) -> str:
    return f"dense<{op.variant % 2048 / 256:.6e}>"


def _signature(op: Op) -> str:
    return f"({', '.join(str(operand.type) for operand in op.operands)}) -> {op.type}"


def _tosa_op(op: Op, operands: str) -> str:
    element = op.type.element
    if op.kind == "constant":
        return f'"tosa.const"() <{{values = {_splat(op)} : {op.type}}}>'
    if op.kind == "clamp":
        bounds = f"max_val = {1 + op.variant % 6:.6e} : {element}, min_val = 0.000000e+00 : {element}"
        return f"tosa.clamp {operands} {{{bounds}}}"
    if op.kind == "transpose":
        return f"tosa.transpose {operands} {{perms = array<i32: 0, 2, 1>}}"
    names = {
        "unary": ("exp", "tanh", "abs", "sigmoid", "rsqrt", "erf", "log", "reciprocal", "floor"),
        "binary": ("add", "sub", "maximum", "minimum", "pow"),
        "cast": ("cast",),
    }
    return f"tosa.{op.pick(names[op.kind])} {operands}"


def print_tosa(arguments: list[Op], ops: list[Op]) -> str:
    names = number_values(arguments, "%arg{}") | number_values(ops)
    parameters = ", ".join(f"{names[argument]}: {argument.type}" for argument in arguments)
    lines = ["module {", f"  func.func @main({parameters}) -> {ops[-1].type} {{"]
    for op in ops:
        lines.append(
            f"    {names[op]} = {_tosa_op(op, ', '.join(map(names.__getitem__, op.operands)))} : {_signature(op)}"
        )
    return "\n".join([*lines, f"    return {names[ops[-1]]} : {ops[-1].type}", "  }", "}", ""])


def _stablehlo_op(op: Op, operands: str) -> str:
    if op.kind == "constant":
        return f"constant {_splat(op)} : {op.type}"
    if op.kind == "clamp":
        return f"reduce_precision {operands}, format = e5m{2 + op.variant % 9} : {op.type}"
    if op.kind == "transpose":
        return f"transpose {operands}, dims = [0, 2, 1] : {_signature(op)}"
    if op.kind == "cast":
        return f"convert {operands} : {_signature(op)}"
    names = {
        "unary": ("exponential", "tanh", "abs", "logistic", "rsqrt", "negate", "log"),
        "binary": ("add", "subtract", "multiply", "divide", "maximum"),
    }
    return f"{op.pick(names[op.kind])} {operands} : {op.type}"


def _print_stablehlo(arguments: list[Op], ops: list[Op]) -> str:
    """An insertion shifts both the numbers of the location aliases and the lines that they name."""
    constants = number_values([op for op in ops if op.kind == "constant"], "%cst_{}")
    names = number_values(arguments, "%arg{}") | number_values(op for op in ops if op not in constants) | constants
    aliases: dict[str, str] = {}

    def alias(location: str) -> str:
        return aliases.setdefault(location, f"#loc{len(aliases) + 1}")

    parameters = ", ".join(f'{names[op]}: {op.type} loc("params[{index}]")' for index, op in enumerate(arguments))
    lines = [
        "module @jit_model attributes {mhlo.num_partitions = 1 : i32, mhlo.num_replicas = 1 : i32} {",
        f'  func.func public @main({parameters}) -> ({ops[-1].type} {{jax.result_info = "result"}}) {{',
    ]
    for index, op in enumerate(ops):
        text = _stablehlo_op(op, ", ".join(map(names.__getitem__, op.operands)))
        line = alias(f'"layers.py":{20 + index % 400}:8 to :{30 + op.variant % 4}')
        callee = alias(f'"apply"({line})')
        caller = alias(f'"model.py":{10 + index // 400}:11 to :42')
        stack = alias(f"callsite({callee} at {caller})")
        location = alias(f'"jit(model)/layer_{index // 400}/{text.split()[0]}"({stack})')
        lines.append(f"    {names[op]} = stablehlo.{text} loc({location})")
    lines += [f"    return {names[ops[-1]]} : {ops[-1].type} loc(#loc)", "  } loc(#loc)", "} loc(#loc)"]
    return "\n".join([*lines, "#loc = loc(unknown)", *[f"{name} = loc({text})" for text, name in aliases.items()], ""])


def _pir_op(op: Op) -> tuple[str, str]:
    dtype = "float32" if op.type.element == "f32" else "float16"
    shape = ",".join(map(str, op.type.shape))
    place = f"place:Place(undefined:0),shape:[{shape}],"
    return {
        "argument": ("data", f'dtype:{dtype},name:"x_{shape}",{place}'),
        "constant": ("full", f"dtype:{dtype},{place}value:{op.variant % 2048 / 256:g},"),
        "clamp": ("leaky_relu", f"negative_slope:0.0{1 + op.variant % 9},"),
        "transpose": ("transpose", "perm:[0,2,1],"),
        "cast": ("cast", f"dtype:{dtype},"),
        "unary": (op.pick(("exp", "tanh", "abs", "sigmoid", "rsqrt", "relu", "silu")), ""),
        "binary": (op.pick(("add", "subtract", "multiply", "divide", "maximum")), ""),
    }[op.kind]


def _print_pir(arguments: list[Op], ops: list[Op]) -> str:
    names, lines = number_values([*arguments, *ops]), []
    for op, result in names.items():
        name, attributes = _pir_op(op)
        attributes += f'stop_gradient:[false],struct_name:"/Block_{op.variant % 48}/"'
        operands = ", ".join(map(names.__getitem__, op.operands))
        lines.append(f'    ({result}) = "pd_op.{name}" ({operands}) {{{attributes}}} : {_signature(op)}')
    return "\n".join(["{", *lines, "}", ""])


def _with_insertions(printer: Printer, count: int, insertions: int) -> Pair:
    rng = Random(count)
    arguments, ops = tensor_program(rng, max(count, 100))
    before = printer(arguments, ops)
    insert_ops(rng, ops, insertions, "unary")
    return Pair(before, printer(arguments, ops), exactly(insertions))


def one_function(scale: float) -> Pair:
    return _with_insertions(print_tosa, scaled(100_000, scale), 10)


def small(_scale: float) -> Pair:
    return _with_insertions(print_tosa, 100, 1)


def stablehlo(scale: float) -> Pair:
    return _with_insertions(_print_stablehlo, scaled(40_000, scale), 10)


def pir(scale: float) -> Pair:
    return _with_insertions(_print_pir, scaled(30_000, scale), 10)


def one_line(scale: float) -> Pair:
    pair = _with_insertions(print_tosa, scaled(50_000, scale), 10)
    return Pair(" ".join(pair.before.split()), " ".join(pair.after.split()), pair.findings)


def identical_ops(scale: float) -> Pair:
    """A chain of one op, with another op put in at three places."""
    argument = Op("argument", type=Tensor((4, 64, 64), "f32"))

    def chain(variants: list[int]) -> str:
        ops = [argument]
        for variant in variants:
            ops.append(Op("unary", [ops[-1]], variant, argument.type))
        return print_tosa([argument], ops[1:])

    before = [0] * scaled(50_000, scale)
    after = before.copy()
    for variant in (1, 2, 3):
        after.insert(len(before) * variant // 4, variant)
    return Pair(chain(before), chain(after), exactly(3))


def unrelated(scale: float) -> Pair:
    before, after = (print_tosa(*tensor_program(Random(seed), scaled(50_000, scale))) for seed in (1, 2))
    return Pair(before, after, ANY_NUMBER)


def reversed_function(scale: float) -> Pair:
    """Every op reads only arguments, so that the reversed order is valid too."""
    _, ops = tensor_program(Random(3), scaled(50_000, scale))
    stand_ins = {operand.type: Op("argument", type=operand.type) for op in ops for operand in op.operands}
    for op in ops:
        op.operands = [stand_ins[operand.type] for operand in op.operands]
    arguments = list(stand_ins.values())
    return Pair(print_tosa(arguments, ops), print_tosa(arguments, ops[::-1]), ANY_NUMBER)


def every_op_changed(scale: float) -> Pair:
    """Each op gets another name or attribute; a cast or a transposition, which has no other, gets a new one."""
    arguments, ops = tensor_program(Random(4), scaled(50_000, scale))
    before = print_tosa(arguments, ops)
    for op in ops:
        op.variant += 1
    after = print_tosa(arguments, ops).replace("{perms", "{fused, perms")
    return Pair(before, re.sub(r"(tosa\.cast \S+)", r"\1 {fused}", after), ANY_NUMBER)


def every_constant_changed(scale: float) -> Pair:
    """No two statements are alike, on one side or across the two."""

    def constants(fraction: int) -> str:
        ops = [f"  %{index} = arith.constant {index}.{fraction} : f32" for index in range(scaled(50_000, scale))]
        return "\n".join(["func.func @main() {", *ops, "  return", "}", ""])

    return Pair(constants(5), constants(25), ANY_NUMBER)


def commented(scale: float) -> Pair:
    """Each op has a FileCheck line above it, and many of those are the same."""
    pair = _with_insertions(print_tosa, scaled(50_000, scale), 10)
    op = re.compile(r'(?m)^ +%\d+ = "?([\w.]+)')
    return Pair(*(op.sub(r"    // CHECK: \1\n\g<0>", text) for text in (pair.before, pair.after)), ANY_NUMBER)

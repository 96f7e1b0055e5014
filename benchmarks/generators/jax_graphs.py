"""A network as XLA prints it, before and after fusion, and as JAX does. One insertion renames all that follows."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from itertools import count, product
from random import Random
from string import ascii_lowercase

from .dataflow import Op, Pair, insert_ops, scaled, tensor_program

_OPCODES = {
    "unary": ("tanh", "exponential", "negate", "abs", "rsqrt"),
    "binary": ("add", "multiply", "subtract", "maximum", "divide"),
    "clamp": ("sine", "cosine"),
    "cast": ("convert",),
    "transpose": ("transpose",),
}
_PRIMITIVES = {
    "unary": ("tanh", "exp", "neg", "abs", "rsqrt"),
    "binary": ("add", "mul", "sub", "max", "div"),
    "clamp": ("sin", "cos"),
    "transpose": ("transpose[permutation=(0, 2, 1)]",),
}
_OPS_A_FUSION = 12


def _type(op: Op) -> str:
    return f"{op.type.element}[{','.join(map(str, op.type.shape))}]"


def _instruction(op: Op, names: dict[Op, str], ids: Iterator[int]) -> str:
    operands, attributes = ", ".join(names[operand] for operand in op.operands), ""
    opcode = op.pick(_OPCODES[op.kind]) if op.operands else "iota"
    if not op.operands:
        attributes = f", iota_dimension={op.variant % 3}"
    elif op.kind == "transpose":
        attributes = ", dimensions={0,2,1}"
    names[op] = f"%{opcode}.{next(ids)}"
    metadata = f'metadata={{op_name="jit(model)/{opcode}" stack_frame_id={op.variant % 500}}}'
    return f"  {names[op]} = {_type(op)}{{2,1,0}} {opcode}({operands}){attributes}, {metadata}"


def _computation(name: str, inputs: list[Op], body: Callable[[dict[Op, str]], list[str]], ids: Iterator[int]) -> str:
    names = {op: f"%param.{next(ids)}" for op in inputs}
    signature = ", ".join(f"{names[op][1:]}: {_type(op)}" for op in inputs)
    lines = [f"  {names[op]} = {_type(op)}{{2,1,0}} parameter({number})" for number, op in enumerate(inputs)]
    *rest, root = body(names)
    result = root.split(" = ")[1].partition("{")[0]
    return "\n".join([f"{name} ({signature}) -> {result} {{", *lines, *rest, f"  ROOT {root.lstrip()}", "}", ""])


def _edited(ops: list[Op], edits: int, text: Callable[[], str]) -> Pair:
    before = text()
    insert_ops(Random(2), ops, edits, "unary")
    return Pair(before, text(), range(1, edits + 1))


def hlo(scale: float) -> Pair:
    arguments, ops = tensor_program(Random(12), scaled(41_000, scale))

    def text() -> str:
        ids = count(1)
        entry = _computation("ENTRY %main", arguments, lambda names: [_instruction(op, names, ids) for op in ops], ids)
        return f"HloModule model\n\n{entry}"

    return _edited(ops, scaled(10, scale), text)


def hlo_fusions(scale: float) -> Pair:
    rng, edits = Random(13), scaled(10, scale)
    fusions = [tensor_program(rng, _OPS_A_FUSION) for _ in range(scaled(2_900, scale))]
    fusions = [([one for one in inputs if any(one in op.operands for op in ops)], ops) for inputs, ops in fusions]

    def text() -> str:
        ids, parts, calls = count(1), ["HloModule model, is_scheduled=true\n"], ["  %fusion.0 = f32[] parameter(0)"]
        for number, (inputs, ops) in enumerate(fusions, 1):
            name = f"%fused_computation.{number}"
            parts.append(_computation(name, inputs, lambda names: [_instruction(op, names, ids) for op in ops], ids))  # noqa: B023
            operands = ", ".join(f"%fusion.{max(number - back - 1, 0)}" for back in range(len(inputs)))
            calls.append(f"  %fusion.{number} = {_type(ops[-1])}{{2,1,0}} fusion({operands}), kind=kLoop, calls={name}")
        return "\n".join([*parts, "ENTRY %main {", *calls, "}", ""])

    before = text()
    for _, ops in rng.sample([one for one in fusions if any(op.kind == "binary" for op in one[1])], edits):
        insert_ops(rng, ops, 1, "unary")
    return Pair(before, text(), range(1, edits + 1))


def _equation(op: Op, names: dict[Op, str]) -> str:
    operands = " ".join(names[operand] for operand in op.operands)
    if op.kind == "cast":
        dtype = op.type.element.replace("f", "float")
        primitive = f"convert_element_type[\n      new_dtype={dtype}\n      weak_type=False\n    ]"
    elif op.operands:
        primitive = op.pick(_PRIMITIVES[op.kind])
    else:
        primitive = f"iota[\n      dimension={op.variant % 3}\n      shape={op.type.shape}\n      sharding=None\n    ]"
    return f"    {names[op]}:{_type(op)} = {primitive} {operands}"


def jaxpr(scale: float) -> Pair:
    arguments, ops = tensor_program(Random(14), scaled(110_000, scale))

    def text() -> str:
        words = ("".join(word) for size in count(1) for word in product(ascii_lowercase, repeat=size))
        names = dict(
            zip([*arguments, *ops], (word for word in words if len(word) == 1 or word[0] != "a"), strict=False)
        )
        inputs = " ".join(f"{names[op]}:{_type(op)}" for op in arguments)
        lines = [_equation(op, names) for op in ops]
        return "\n".join([f"{{ lambda ; {inputs}. let", *lines, f"  in ({names[ops[-1]]},) }}", ""])

    return _edited(ops, scaled(10, scale), text)

"""Random programs in no particular language, and edits to them. The other generators print these."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from random import Random

ANY_NUMBER = range(1, 10**9)
"""For rewrites so heavy that no single number of findings is the right one."""


@dataclass
class Pair:
    """Two versions of a file, and how many mismatches a report on them may have."""

    before: str
    after: str
    findings: range


def exactly(count: int) -> range:
    return range(count, count + 1)


def scaled(count: int, scale: float) -> int:
    return max(round(count * scale), 1)


@dataclass(frozen=True)
class Tensor:
    shape: tuple[int, ...]
    element: str

    def __str__(self) -> str:
        return f"tensor<{'x'.join(map(str, self.shape))}x{self.element}>"


@dataclass(eq=False)
class Op:
    """A value. `variant` is a random number from which a printer picks the op's name and attributes."""

    kind: str
    operands: list[Op] = field(default_factory=list)
    variant: int = 0
    type: Tensor = Tensor((), "i32")

    def pick(self, names: Sequence[str]) -> str:
        return names[self.variant % len(names)]


def _recent(rng: Random, values: Sequence[Op]) -> Op:
    """Most operands were defined a moment ago, and a few long before."""
    return values[-min(int(rng.paretovariate(0.8)), len(values))]


def tensor_program(rng: Random, count: int) -> tuple[list[Op], list[Op]]:
    """Arguments and ops, in runs over one type like the layers of a model."""
    extents = (32, 64, 96, 128, 197, 256, 384, 512, 768)
    types = [Tensor((rng.choice((1, 4, 8)), rng.choice(extents), rng.choice(extents)), "f32") for _ in range(12)]
    arguments = [Op("argument", type=tensor) for tensor in types]
    by_type = {argument.type: [argument] for argument in arguments}
    kinds = {"unary": 34, "binary": 38, "constant": 8, "clamp": 6, "transpose": 8, "cast": 6}
    ops, last = [], arguments[0]
    for kind in rng.choices(list(kinds), list(kinds.values()), k=count):
        if rng.random() < 0.04:
            last = by_type[rng.choice(types)][-1]
        operands, tensor = [last], last.type
        if kind == "binary":
            operands.append(_recent(rng, by_type[tensor][-200:-1] or [last]))
        elif kind == "constant":
            operands = []
        elif kind == "transpose":
            tensor = Tensor((tensor.shape[0], tensor.shape[2], tensor.shape[1]), tensor.element)
        elif kind == "cast":
            tensor = Tensor(tensor.shape, "f16" if tensor.element == "f32" else "f32")
        op = Op(kind, operands, rng.getrandbits(20), tensor)
        ops.append(op)
        by_type.setdefault(tensor, []).append(op)
        last = op if operands else last
    return arguments, ops


def scalar_program(rng: Random, count: int, inputs: Iterable[Op]) -> list[Op]:
    """Arithmetic and memory accesses on 32-bit integers. The last op has a result."""
    kinds = {"binary": 45, "immediate": 20, "load": 14, "store": 7, "select": 9, "call": 5}
    values, ops = list(inputs), []
    for kind in [*rng.choices(list(kinds), list(kinds.values()), k=count - 1), "binary"]:
        op = Op(kind, [values[-1], _recent(rng, values[-200:-1])], rng.getrandbits(20))
        if kind in ("immediate", "load"):
            op.operands.pop()
        ops.append(op)
        if kind != "store":
            values.append(op)
    return ops


def insert_ops(rng: Random, ops: list[Op], count: int, kind: str) -> None:
    """Puts a new op before the first operand of some ops, which renumbers all that follows."""
    users = [index for index, op in enumerate(ops) if op.kind == "binary"]
    for index in sorted(rng.sample(users, count), reverse=True):
        source = ops[index].operands[0]
        ops[index].operands[0] = Op(kind, [source], rng.getrandbits(20), source.type)
        ops.insert(index, ops[index].operands[0])


def edit_scalar_program(rng: Random, ops: list[Op]) -> None:
    """One insertion, or one other opcode."""
    if rng.random() < 0.5:
        insert_ops(rng, ops, 1, "immediate")
    else:
        rng.choice([op for op in ops if op.kind == "binary"]).variant += 1


@dataclass
class Kernel:
    """A function with code before, in and after one loop, which carries one value."""

    arguments: list[Op]
    carried: Op
    result: Op
    prologue: list[Op]
    body: list[Op]
    epilogue: list[Op]
    variant: int


def kernels(rng: Random, count: int, mean_ops: int) -> list[Kernel]:
    """Functions whose sizes are skewed as in real modules: many small ones, and a few large."""
    made = []
    for _ in range(count):
        size = mean_ops * rng.lognormvariate(-0.18, 0.6)
        arguments = [Op("argument") for _ in range(rng.randint(2, 4))]
        carried, result = Op("argument"), Op("argument")
        prologue = scalar_program(rng, 1 + round(size / 4), arguments)
        body = scalar_program(rng, 1 + round(size / 2), [*arguments, prologue[-1], carried])
        epilogue = scalar_program(rng, 1 + round(size / 4), [*arguments, result])
        made.append(Kernel(arguments, carried, result, prologue, body, epilogue, rng.getrandbits(20)))
    return made


def edit_kernels(rng: Random, functions: list[Kernel], count: int) -> None:
    for kernel in rng.sample(functions, count):
        edit_scalar_program(rng, rng.choice((kernel.prologue, kernel.body, kernel.epilogue)))


def number_values(ops: Iterable[Op], template: str = "%{}") -> dict[Op, str]:
    return {op: template.format(index) for index, op in enumerate(ops)}


class KernelPrinter:
    """Collects one function's lines, and the names of its values."""

    def __init__(self, kernel: Kernel, argument_template: str) -> None:
        self.kernel = kernel
        self.names = number_values(kernel.arguments, argument_template)
        self.lines: list[str] = []

    def print_op(self, op: Op, first: str, second: str) -> None:
        """Given the names of the op's first and last operand."""
        raise NotImplementedError

    def print_ops(self, ops: list[Op]) -> str:
        """Gives the name of the last result."""
        for op in ops:
            self.print_op(op, self.names[op.operands[0]], self.names[op.operands[-1]])
        return self.names[ops[-1]]

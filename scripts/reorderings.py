"""Random programs whose statements and private helpers are shuffled, legally or not, and judged by running them.

Every value is printed, so the output shows the order of the effects. No program has undefined behaviour, which would
let its output differ from run to run.
"""

import re
import subprocess
from collections.abc import Callable, Iterator
from random import Random
from typing import NamedTuple

from differential import Judged

HELPERS = 5
MUTANTS_OF_A_PROGRAM = 12
SECONDS_OF_A_RUN = 20


class Syntax(NamedTuple):
    """In a statement, `{r}` is the result, `{a}` and `{b}` are earlier values, and `{f}` is an earlier helper."""

    prelude: str
    function: str
    main: str
    computations: list[str]
    effects: list[str]
    call: str
    to_llvm: Callable[[str], str | None]
    """None if the text is invalid."""


def output_of(command: str, text: str) -> str | None:
    done = subprocess.run(command.split(), input=text, capture_output=True, text=True, check=False)
    return None if done.returncode else done.stdout


def behaviour(syntax: Syntax, text: str) -> tuple[str, int] | None:
    module = syntax.to_llvm(text)
    if module is None:
        return None
    command = ["lli-22", "-O0"]
    done = subprocess.run(command, input=module, capture_output=True, text=True, check=False, timeout=SECONDS_OF_A_RUN)
    return done.stdout, done.returncode


def body(syntax: Syntax, rng: Random, length: int, callees: range, effects: float) -> tuple[str, list[str]]:
    """The statements, and the values that they define."""
    values, lines = ["%x", "%y"], []
    for number in range(length):
        statements = syntax.effects if rng.random() < effects else syntax.computations
        statement = syntax.call if callees and rng.random() < 0.25 else rng.choice(statements)
        helper = f"@helper_{rng.choice(callees or [0])}"
        lines.append("  " + statement.format(r=f"%v{number}", a=rng.choice(values), b=rng.choice(values), f=helper))
        values += [f"%v{number}"] * ("{r}" in statement)
    return "\n".join(lines), values


def program(syntax: Syntax, rng: Random) -> str:
    text = syntax.prelude
    for number in range(HELPERS):
        statements, values = body(syntax, rng, rng.randint(1, 4), range(number), rng.choice([0, 0, 0.5]))
        text += syntax.function.format(name=f"@helper_{number}", body=statements, result=values[-1])
    statements, values = body(syntax, rng, rng.randint(6, 20), range(HELPERS), 0.35)
    statements += "".join(f"\n  {syntax.effects[0].format(a=value)}" for value in values)
    return text + syntax.function.format(name="@work", body=statements, result=values[-1]) + syntax.main


def move_a_statement(rng: Random, text: str) -> str:
    lines = text.split("\n")
    indented = [index for index, line in enumerate(lines) if line.startswith("  ")]
    index = rng.choice([index for index in indented if "@show" not in lines[index] or rng.random() < 0.2])
    lines.insert(max(index + rng.choice([-4, -2, -1, -1, 1, 1, 2, 4]), 0), lines.pop(index))
    return "\n".join(lines)


def exchange_two_values(rng: Random, text: str) -> str:
    """In one line, so that a real change hides among the moves."""
    found = rng.choice(list(re.finditer(r"(%v\d+|%[xy])(, (?:i32 )?)(%v\d+|%[xy])", text)))
    return text[: found.start()] + found[3] + found[2] + found[1] + text[found.end() :]


def renumber_helpers(rng: Random, text: str) -> str:
    """Everywhere, which keeps the meaning; or only in `@work`, which as a rule does not."""
    numbers = rng.sample(range(HELPERS), HELPERS)
    start = rng.choice([0, 0, text.index("@work")])
    return text[:start] + re.sub(r"(?<=@helper_)\d", lambda found: str(numbers[int(found[0])]), text[start:])


def judged_pairs(syntax: Syntax, rng: Random) -> Iterator[Judged]:
    while True:
        original = program(syntax, rng)
        expected = behaviour(syntax, original)
        if not expected:
            raise RuntimeError(f"the compiler rejects this program:\n{original}")
        for _ in range(MUTANTS_OF_A_PROGRAM):
            mutant = original
            for _ in range(rng.choice([1, 1, 2, 4])):
                mutant = move_a_statement(rng, mutant)
            for mutate, chance in ((exchange_two_values, 0.1), (renumber_helpers, 0.3)):
                mutant = mutate(rng, mutant) if rng.random() < chance else mutant
            if mutant != original and (found := behaviour(syntax, mutant)):
                yield original, mutant, found == expected


LLVM = Syntax(
    prelude=r"""@format = private constant [4 x i8] c"%d\0A\00"
@cell = global i32 3
declare i32 @dprintf(i32, ptr, ...)
define void @show(i32 %v) {
 call i32 (i32, ptr, ...) @dprintf(i32 1, ptr @format, i32 %v)
 ret void
}
""",
    function="define internal i32 {name}(i32 %x, i32 %y) {{\n{body}\n  ret i32 {result}\n}}\n",
    main="define i32 @main() {\n call i32 @work(i32 1234567, i32 -891)\n ret i32 0\n}\n",
    computations=[
        *(f"{{r}} = {op} i32 {{a}}, {{b}}" for op in ("add", "sub", "mul", "xor", "or")),
        "{r} = sdiv i32 {a}, 7",
        "{r} = call i32 @llvm.smax.i32(i32 {a}, i32 {b})",
    ],
    effects=[
        "call void @show(i32 {a})",
        "store i32 {a}, ptr @cell",
        "{r} = load i32, ptr @cell",
        "{r} = atomicrmw add ptr @cell, i32 {a} seq_cst",
    ],
    call="{r} = call i32 {f}(i32 {a}, i32 {b})",
    to_llvm=lambda text: output_of("opt-22 -S", text),
)


def lowered(text: str) -> str | None:
    module = output_of("mlir-opt-22 --convert-scf-to-cf --convert-to-llvm --reconcile-unrealized-casts", text)
    return module and output_of("mlir-translate-22 --mlir-to-llvmir", module)


MLIR = Syntax(
    prelude=r"""llvm.mlir.global internal constant @format("%d\0A\00")
memref.global "private" @cell : memref<i32> = dense<3>
llvm.func @dprintf(i32, !llvm.ptr, ...) -> i32
func.func @show(%v: i32) {
 %out = arith.constant 1 : i32
 %format = llvm.mlir.addressof @format : !llvm.ptr
 %n = llvm.call @dprintf(%out, %format, %v) vararg(!llvm.func<i32 (i32, ptr, ...)>) : (i32, !llvm.ptr, i32) -> i32
 return
}
""",
    function="""func.func private {name}(%x: i32, %y: i32, %m: memref<i32>) -> i32 {{
{body}
  return {result} : i32
}}
""",
    main="""func.func @main() -> i32 {
 %x = arith.constant 1234567 : i32
 %y = arith.constant -891 : i32
 %m = memref.get_global @cell : memref<i32>
 %r = func.call @work(%x, %y, %m) : (i32, i32, memref<i32>) -> i32
 %zero = arith.constant 0 : i32
 return %zero : i32
}
""",
    computations=[
        *(f"{{r}} = arith.{op} {{a}}, {{b}} : i32" for op in ("addi", "subi", "muli", "xori", "ori", "maxsi")),
        "{r} = math.ctpop {a} : i32",
    ],
    effects=[
        "func.call @show({a}) : (i32) -> ()",
        "memref.store {a}, %m[] : memref<i32>",
        "{r} = memref.load %m[] : memref<i32>",
        "{r} = memref.atomic_rmw addi {a}, %m[] : (i32, memref<i32>) -> i32",
    ],
    call="{r} = func.call {f}({a}, {b}, %m) : (i32, i32, memref<i32>) -> i32",
    to_llvm=lowered,
)

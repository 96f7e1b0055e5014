"""Machine IR for x86-64 as `llc -stop-after=finalize-isel` lays it out, with its tables and without a module."""

from __future__ import annotations

from random import Random

from .dataflow import Op, Pair, edit_scalar_program, exactly, scalar_program, scaled

_ARITHMETIC = ("ADD32rr", "IMUL32rr", "SUB32rr", "AND32rr", "XOR32rr", "OR32rr")
_FLAGS = "implicit-def dead $eflags"


def _instruction(op: Op, first: int, second: int) -> str:
    if op.kind == "load":
        return f"MOV32rm %2, 4, %{first}, 0, $noreg :: (load (s32))"
    if op.kind == "store":
        return f"XCHG32rm %{second}, %2, 4, %{first}, 0, $noreg :: (load store (s32))"
    if op.kind == "select":
        return f"CMOV32rr %{first}, %{second}, {op.pick(('4', '5', '12', '15'))}, implicit $eflags"
    if op.kind == "immediate":
        return f"{op.pick(_ARITHMETIC)[:-1]}i %{first}, 7, {_FLAGS}"
    return f"{'nsw ' * (op.kind == 'call')}{op.pick(_ARITHMETIC)} %{first}, %{second}, {_FLAGS}"


def _function(name: str, arguments: list[Op], ops: list[Op], first_number: int) -> list[str]:
    numbers = dict(zip(arguments, (0, 1), strict=True)) | {op: n for n, op in enumerate(ops, first_number)}
    classes = dict.fromkeys(numbers.values(), "gr32") | {2: "gr64"}
    lines = ["---", f"name:            {name}", "alignment:       16", "tracksRegLiveness: true", "registers:"]
    lines += [f"  - {{ id: {n}, class: {classes[n]}, preferred-register: '', flags: [  ] }}" for n in sorted(classes)]
    lines += ["frameInfo:", "  maxAlignment:    1", "stack:           []", "body:             |", "  bb.0:"]
    lines += ["    liveins: $edi, $esi, $rdx", "  "]
    lines += [f"    %{n}:{classes[n]} = COPY ${register}" for n, register in enumerate(("edi", "esi", "rdx"))]
    for op in ops:
        lines.append(f"    %{numbers[op]}:gr32 = {_instruction(op, numbers[op.operands[0]], numbers[op.operands[-1]])}")
    return [*lines, f"    $eax = COPY %{numbers[ops[-1]]}", "    RET 0, $eax", "..."]


def functions(scale: float, *, is_renumbered: bool = False) -> Pair:
    """If it is renumbered, no function keeps its bytes."""
    rng, edits = Random(12), scaled(10, scale)
    arguments = [Op("argument"), Op("argument")]
    bodies = [scalar_program(rng, rng.randint(20, 400), arguments) for _ in range(scaled(200, scale))]

    def text(first_number: int) -> str:
        printed = (_function(f"step{index}", arguments, ops, first_number) for index, ops in enumerate(bodies))
        return "".join(f"{line}\n" for lines in printed for line in lines)

    before = text(3)
    for ops in rng.sample(bodies, edits):
        edit_scalar_program(rng, ops)
    return Pair(before, text(3 + is_renumbered), exactly(edits))

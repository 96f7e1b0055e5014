"""LLVM IR: generated functions in the style of optimised C, and real output of clang."""

from __future__ import annotations

import re
from collections.abc import Callable
from random import Random

from .dataflow import ANY_NUMBER, Kernel, KernelPrinter, Op, Pair, edit_kernels, exactly, kernels, scaled
from .tools import CLANG, OPT, run_tool

_ARITHMETIC = ("add nsw", "mul nsw", "sub", "and", "xor", "or", "shl", "sdiv", "lshr")
_PREDICATES = ("slt", "sgt", "eq", "ne", "ult")
_HEADER = """\
; ModuleID = 'kernels.c'
source_filename = "kernels.c"
target triple = "x86_64-unknown-linux-gnu"

%struct.cell = type { i32, i32, i32, i32 }
"""
_FOOTER = """\
attributes #0 = { nounwind uwtable "min-legal-vector-width"="0" "target-cpu"="x86-64" }
attributes #1 = { nounwind }

!0 = !{!1, !1, i64 0}
!1 = !{!"int", !2, i64 0}
!2 = !{!"omnipotent char", !3, i64 0}
!3 = !{!"Simple C/C++ TBAA"}
"""


class _KernelPrinter(KernelPrinter):
    """Values and blocks share one run of numbers, as clang prints them."""

    def __init__(self, kernel: Kernel) -> None:
        super().__init__(kernel, "%{}")
        self.count = len(kernel.arguments)
        self.memory, self.entry = self.fresh(), self.fresh()

    def fresh(self) -> str:
        self.count += 1
        return f"%{self.count - 1}"

    def define(self, text: str) -> str:
        name = self.fresh()
        self.lines.append(f"  {name} = {text}")
        return name

    def print_op(self, op: Op, first: str, second: str) -> None:
        if op.kind in ("load", "store"):
            field = f"ptr {self.memory}, i32 {first}, i32 {op.variant % 4}"
            address = self.define(f"getelementptr inbounds %struct.cell, {field}")
            if op.kind == "store":
                self.lines.append(f"  store i32 {second}, ptr {address}, align 4, !tbaa !0")
                return
            text = f"load i32, ptr {address}, align 4, !tbaa !0"
        elif op.kind == "select":
            condition = self.define(f"icmp {op.pick(_PREDICATES)} i32 {first}, {second}")
            text = f"select i1 {condition}, i32 {first}, i32 {second}"
        elif op.kind == "call":
            text = f"tail call i32 @helper{op.variant % 8}(i32 noundef {first}, i32 noundef {second}) #1"
        else:
            second = str(1 + op.variant % 31) if op.kind == "immediate" else second
            text = f"{op.pick(_ARITHMETIC)} i32 {first}, {second}"
        self.names[op] = self.define(text)

    def text(self, name: str) -> str:
        kernel = self.kernel
        parameters = ", ".join(f"i32 noundef {self.names[argument]}" for argument in kernel.arguments)
        self.lines.append(f"define dso_local i32 @{name}({parameters}, ptr noundef {self.memory}) #0 {{")
        initial = self.print_ops(kernel.prologue)
        loop, counter, self.names[kernel.carried] = self.fresh(), self.fresh(), self.fresh()
        self.lines += [f"  br label {loop}", "", f"{loop[1:] + ':':50}; preds = {loop}, {self.entry}"]
        phis = len(self.lines)
        carried = self.names[kernel.result] = self.print_ops(kernel.body)
        step = self.define(f"add nuw nsw i32 {counter}, 1")
        done = self.define(f"icmp eq i32 {step}, {16 + kernel.variant % 1000}")
        self.lines[phis:phis] = [
            f"  {counter} = phi i32 [ 0, {self.entry} ], [ {step}, {loop} ]",
            f"  {self.names[kernel.carried]} = phi i32 [ {initial}, {self.entry} ], [ {carried}, {loop} ]",
        ]
        end = self.fresh()
        self.lines += [f"  br i1 {done}, label {end}, label {loop}", "", f"{end[1:] + ':':50}; preds = {loop}"]
        result = self.print_ops(kernel.epilogue)
        return "\n".join([*self.lines, f"  ret i32 {result}", "}", ""])


def _print_module(functions: list[Kernel]) -> str:
    bodies = [_KernelPrinter(kernel).text(f"kernel_{index}") for index, kernel in enumerate(functions)]
    helpers = [f"declare i32 @helper{index}(i32 noundef, i32 noundef)\n" for index in range(8)]
    return "\n".join([_HEADER, *bodies, *helpers, _FOOTER])


def _edited_module(seed: int, count: int, edits: int) -> Pair:
    rng = Random(seed)
    functions = kernels(rng, count, 51)
    before = _print_module(functions)
    edit_kernels(rng, functions, edits)
    return Pair(before, _print_module(functions), exactly(edits))


def few_edits(scale: float) -> Pair:
    return _edited_module(8, scaled(3000, scale), scaled(30, scale))


def many_edits(scale: float) -> Pair:
    return _edited_module(8, scaled(3000, scale), scaled(1000, scale))


def small_files(scale: float) -> list[Pair]:
    return [_edited_module(seed, 1 + seed % 3, 1) for seed in range(scaled(1000, scale))]


def pass_log(scale: float) -> Pair:
    pair = few_edits(scale / 10)
    command = [OPT, "-passes=function(early-cse,reassociate,dce),globaldce", "-print-after-all", "-disable-output"]
    return Pair(run_tool(command, pair.before).stderr, run_tool(command, pair.after).stderr, pair.findings)


_C_FUNCTION = """
long sum{n}(struct Cell *cells, int count, long *out) {{
  long total = {start};
  for (int i = 0; i < count; i++) {{
    if (cells[i].kind > {limit}) total += cells[i].tags[{tag}] * {factor};
    else {{ cells[i].weight += {limit}; printf("cell %d of sum{n}", i); }}
    out[i] = total;
  }}
  {extra}
  for (int i = 1; i < count; i += 2) out[i] += out[i - 1] / {start};
  return total;
}}
"""


def _compiled_c(scale: float, edit: Callable[[int], dict[str, object]]) -> tuple[str, str, int]:
    """C at -O2, with a private string and some loop metadata for each function. Also gives how many were edited."""
    rng, count = Random(10), scaled(1500, scale)
    numbers = [{key: rng.randrange(3, 999) for key in ("start", "limit", "factor")} for _ in range(count)]
    edits = {index: edit(index) for index in range(7, count, 50)}
    head = "int printf(const char *, ...);\nstruct Cell { int kind; float weight; long tags[4]; };\n"

    def compiled(changes: dict[int, dict[str, object]]) -> str:
        fields = [{"n": n, "tag": n % 4, "extra": "", **own, **changes.get(n, {})} for n, own in enumerate(numbers)]
        source = head + "".join(map(_C_FUNCTION.format_map, fields))
        return run_tool([CLANG, "-O2", "-S", "-emit-llvm", "-xc", "-", "-o", "-"], source).stdout

    return compiled({}), compiled(edits), len(edits)


def clang_plain(scale: float) -> Pair:
    before, after, edits = _compiled_c(scale, lambda index: {"factor": 1001 + 2 * index})
    return Pair(before, after, exactly(edits))


def clang_shifted(scale: float) -> Pair:
    """Each edit adds a string and a loop, and so renumbers the strings and the metadata of all later functions."""
    loop = 'for (int i = 0; i < count; i++) printf("%ld after sum{}", out[i]);'
    before, after, _ = _compiled_c(scale, lambda index: {"extra": loop.format(index)})
    return Pair(before, after, ANY_NUMBER)


_CPP_UNIT = """
struct Record{n} {{ {field} weight; std::string name; int tags[{tags}]; }};
{field} rank{n}(std::vector<Record{n}> &records, const std::string &prefix) {{
  std::{container}<std::string, {field}> totals;
  for (const auto &record : records)
    if (record.tags[0] % {tags} == 0) totals[prefix + record.name] += record.weight;
  records.push_back({{totals[prefix], prefix, {{{n}}}}});
  std::{algorithm}(records.begin(), records.end(), [](const auto &a, const auto &b) {{ return a.weight < b.weight; }});
  return records.front().weight;
}}
"""


def _renumber_metadata(rng: Random, text: str) -> str:
    count = len(re.findall(r"(?m)^!\d+ = ", text))
    numbers = rng.sample(range(count), count)
    text = re.sub(r'"[^"\n]*"|!(\d+)', lambda found: f"!{numbers[int(found[1])]}" if found[1] else found[0], text)
    lines = text.splitlines()
    nodes = sorted(lines[-count:], key=lambda line: int(line[1 : line.index(" ")]))
    return "\n".join([*lines[:-count], *nodes, ""])


def clang_debug(scale: float) -> Pair:
    """C++ at -O2 -g. One constant changes, all source lines move, and all metadata is renumbered."""
    rng = Random(9)
    headers = "".join(f"#include <{name}>\n" for name in ("algorithm", "map", "string", "unordered_map", "vector"))
    units = "".join(
        _CPP_UNIT.format(
            n=index,
            field=rng.choice(("int", "long", "float", "double")),
            tags=rng.randint(2, 9),
            container=rng.choice(("map", "unordered_map")),
            algorithm=rng.choice(("sort", "stable_sort", "make_heap")),
        )
        for index in range(scaled(10, scale))
    )
    command = [CLANG, "-O2", "-g", "-fdebug-compilation-dir=.", "-S", "-emit-llvm", "-xc++", "-", "-o", "-"]
    before, after = (
        run_tool(command, f"{top}{headers}{units}int mix(int x) {{ return x * {factor}; }}\n").stdout
        for top, factor in (("", 31), ("// Ranks records.\n\n", 37))
    )
    return Pair(before, _renumber_metadata(rng, after), exactly(1))

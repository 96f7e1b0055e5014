"""Checks verdicts on mutated TVMScript against TVM's own `structural_equal`.

Needs irgitdiff and `pip install apache-tvm==0.27.0.post1 apache-tvm-ffi==0.1.14.post1`.
"""

import keyword
import os
import re
import sys
from collections.abc import Callable, Iterator
from pathlib import Path
from random import Random
from typing import Any

import differential
import tvm
import tvm_ffi

EQUAL, DIFFERENT, REJECTED = range(10, 13)
SEEDS = Path(__file__).parent.parent / "tests" / "tvmscript"
VARIABLE = r"(?<![\w.@])(?![TRI]\.|range\(|metadata|TypeVar|(?:u?int|float)\d)[A-Za-z_]\w*\b(?!=[^=])"
REPLACEMENTS = [
    (r"(?<![\w.])\d+(?![\w.])", ["0", "1", "2", "8", "T.int64(8)"]),
    (r"\d+\.\d+", ["0.0", "-0.0", "0.5", "5e-1", "2.0"]),
    (r" [-+*] ", [" + ", " - ", " * "]),
    (r"float32", ["float16", "int32"]),
    (r"int(?:32|64)", ["int32", "int64"]),
    (r', (?:dtype=)?"float32"', ["", ', "float32"', ', dtype="float32"']),
    (r"T\.(?:max|min)", ["T.max", "T.min"]),
    (r"R\.(?:add|multiply|subtract)", ["R.add", "R.multiply", "R.subtract"]),
    (r"R\.(?:exp|abs|negative)", ["R.exp", "R.abs", "R.negative"]),
    (r"(?:range|T\.serial)\(", ["range(0, ", "T.serial(", "T.serial(0, ", "T.parallel(", "T.grid(", "range(1, "]),
    (r"= \w+\[\w+\] \+", ["+=", "-="]),
    (r"True|False", ["True", "False"]),
    (r"private=True(?:, )?", [""]),
    (r"\]\[\d\]", ["][0]", "][1]", "][2]"]),
    (r"AAIA|AAAB|AABA", ["AAIB", "AABA", "AAAC"]),
]


def variables(text: str) -> list[re.Match[str]]:
    """Words in strings are among them: TVM tells which of those are variables."""
    code = re.compile(VARIABLE).finditer(text, text.rfind('""")') + 1)
    return [found for found in code if not keyword.iskeyword(found[0])]


def substitute(text: str, places: list[re.Match[str]], new_names: dict[str, str]) -> str:
    for found in reversed(places):
        text = text[: found.start()] + new_names.get(found[0], found[0]) + text[found.end() :]
    return text


def rename(rng: Random, text: str) -> str:
    """Renames, merges or exchanges names, everywhere or in one stretch, which may or may not keep the meaning."""
    places = variables(text)
    start = rng.randrange(len(places))
    old, other = places[start][0], rng.choice(places)[0]
    stretch = rng.choice([places, places, places[start:], places[start : start + rng.choice([1, 2, 5, 12, 30])]])
    return substitute(text, stretch, rng.choice([{old: f"{old}_r"}, {old: other}, {old: other, other: old}]))


def replace_token(rng: Random, text: str) -> str:
    pattern, choices = rng.choice(REPLACEMENTS)
    if not (places := list(re.finditer(pattern, text))):
        return text
    found = rng.choice(places)
    return text[: found.start()] + rng.choice(choices) + text[found.end() :]


def swap_items(rng: Random, text: str) -> str:
    item = r'(?:\w+=|"[\w.]+": )?[\w."]+'
    found = rng.choice(list(re.finditer(rf"(?<=[(\[{{ ])({item}), ({item})(?=[,)\]}} ])", text)))
    return f"{text[: found.start()]}{found[2]}, {found[1]}{text[found.end() :]}"


def edit_line(rng: Random, text: str) -> str:
    lines = text.split("\n")
    at = rng.randrange(text.count("\n", 0, text.find("@") + 1), len(lines) - 1)
    line, following = lines[at : at + 2]
    lines[at : at + 2] = rng.choice(
        [[following], [line, line, following], [following, line], ["    " + line, following], [line[4:], following]]
    )
    return "\n".join(lines)


def expand_grid(rng: Random, text: str) -> str:
    def nested(found: re.Match[str]) -> str:
        indent, outer, inner, outer_extent, inner_extent, body = found.groups()
        headers = f"{indent}for {outer} in range({outer_extent}):\n{indent}    for {inner} in range({inner_extent}):\n"
        return headers + re.sub(r"(?m)^(?=.)", "    ", body)

    grid = r"(?m)^( +)for (\w+), (\w+) in T\.grid\(([^,]+), ([^,\n]+)\):\n((?:\1 .*\n)+)"
    return re.sub(grid, nested, text, count=rng.randint(1, 2))


MUTATIONS: list[Callable[[Random, str], str]] = [
    *[rename] * 5,
    *[replace_token] * 3,
    swap_items,
    edit_line,
    expand_grid,
]


def judge(program: Any, text: str, parse: Callable[[str], Any] = tvm.script.from_source) -> bool | None:
    """Whether the text is the program, or None if TVM rejects it. Some texts crash TVM, so a child process asks."""
    if not (child := os.fork()):
        status = REJECTED
        try:
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stderr.fileno())
            status = EQUAL if tvm_ffi.structural_equal(program, parse(text)) else DIFFERENT
        finally:
            os._exit(status)
    return {EQUAL: True, DIFFERENT: False}.get(os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]))


def originals() -> Iterator[tuple[str, Any]]:
    """Each seed as it is written and as TVM prints it, and the modules also lowered to TIR."""
    for path in sorted(SEEDS.glob("*.ir")):
        text = path.read_text(encoding="utf-8")
        program = tvm.script.from_source(text)
        texts = [text, program.script(show_meta=True)]
        if isinstance(program, tvm.IRModule):
            texts.append(tvm.relax.transform.LegalizeOps()(program).script(show_meta=True))
        for printed in dict.fromkeys(texts):
            bare = re.sub(r"(?m)^ *# .*\n", "", printed) + "\n"
            yield bare, tvm.script.from_source(bare)


def judged_pairs(rng: Random) -> Iterator[differential.Judged]:
    programs, seen = list(originals()), set()
    while True:
        text, program = rng.choice(programs)
        mutant = text
        for mutate in rng.choices(MUTATIONS, k=rng.choice([1, 1, 2, 3])):
            mutant = mutate(rng, mutant)
        if mutant != text and mutant not in seen and (is_equal := judge(program, mutant)) is not None:
            seen.add(mutant)
            yield text, mutant, is_equal


def random_dataflow(rng: Random) -> str:
    """Every value reaches the result, as sorting leaves the others where they are."""
    tensor = 'R.Tensor((4,), "float32")'
    values, lines = ["x", "y"], []
    for number in range(rng.randint(5, 14)):
        op, operands = rng.choice([("exp", 1), ("abs", 1), ("subtract", 2), ("divide", 2), ("multiply", 2)])
        lines.append(f"v{number} = R.{op}({', '.join(rng.choices(values, k=operands))})")
        values.append(f"v{number}")
    lines += [f"out = R.concat(({', '.join(values)}))", "R.output(out)"]
    header = f"@I.ir_module\nclass Module:\n    @R.function\n    def main(x: {tensor}, y: {tensor}):\n"
    block = "".join(f"            {line}\n" for line in lines)
    return f"{header}        with R.dataflow():\n{block}        return out\n"


def sorted_by_dataflow(text: str) -> Any:
    return tvm.relax.transform.TopologicalSort("depth-first", "from-outputs")(tvm.script.from_source(text))


def judged_reorderings(rng: Random) -> Iterator[differential.Judged]:
    while True:
        text = random_dataflow(rng)
        lines = text.split("\n")
        bindings = [index for index, line in enumerate(lines) if re.match(r" +v\d+ =", line)]
        for _ in range(rng.randint(1, 3)):
            lines.insert(rng.choice(bindings), lines.pop(rng.choice(bindings)))
        mutant = rng.choice([swap_items, rename])(rng, "\n".join(lines)) if rng.random() < 0.4 else "\n".join(lines)
        if mutant != text and (is_equal := judge(sorted_by_dataflow(text), mutant, sorted_by_dataflow)) is not None:
            yield text, mutant, is_equal


if __name__ == "__main__":
    sys.exit(differential.run("tvmscript", __doc__, judged_pairs, judged_reorderings))

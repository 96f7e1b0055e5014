"""Checks the verdict on mutated check lines against FileCheck. Needs `FileCheck-22` on the PATH.

Each test is generated with the outputs that it accepts, and mutated. If irgitdiff finds nothing at all, FileCheck must
answer alike for both versions, under each command, for each output and for mutations of it.
"""

import argparse
import random
import re
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from irgitdiff.engine import compare_sources
from irgitdiff.ir.source import Source
from irgitdiff.settings import Settings

MUTANTS_OF_A_TEST = 10
MUTATED_OUTPUTS = 5
NAMES = ["A", "B", "V", "W", "TMP0", "TMP1", "$G"]
"""Few, so that they are often defined again."""
OPTIONS = [[], [], [], ["--enable-var-scope"], ["--strict-whitespace"], ["-DA=%0"], ["--implicit-check-not=freeze"]]
CAPTURE = re.compile(r"(?<=\[\[)\$?\w+(?=[:\]])|(?<=\[\[#)\w+")
DIRECTIVE = re.compile(r"(?<=; )(CHECK|ONE|TWO)(-[A-Z0-9-]+)?(?=:)")


@dataclass
class Test:
    header: str
    checks: list[str]
    runs: list[tuple[list[str], str]]
    """Each command's options, and an output that it accepts."""

    def text(self, checks: list[str]) -> str:
        return self.header + "".join(f"{line}\n" for line in checks)


class Writer:
    """Writes checks for two outputs that share some lines, in a mixture of all styles."""

    def __init__(self, chance: random.Random, *, is_split: bool) -> None:
        self.chance, self.is_split = chance, is_split
        self.checks: list[str] = []
        self.outputs: dict[str, list[str]] = {"ONE": [], "TWO": []}
        self.captured: dict[str, dict[str, str]] = {"ONE": {}, "TWO": {}}
        self.literal_share = chance.choice([0, 0, 0.3, 1])

    def function(self, name: str) -> None:
        for run in self.outputs:
            self.outputs[run].append(f"define i32 @{name}(i32 %0, i32 %1) {{")
            self.captured[run].clear()
        self.checks.append(f"; CHECK-LABEL: define i32 @{name}(")
        self.checks.append(f"; CHECK-SAME: {self.pattern('i32 %0, i32 %1)', list(self.outputs))}")
        for value in range(2, self.chance.randrange(4, 9)):
            for prefix in ["ONE", "TWO"] if self.is_split and self.chance.random() < 0.3 else ["CHECK"]:
                self.statement(prefix, value)
        self.statement("CHECK", value + 1, f"ret i32 %{value}")

    def statement(self, prefix: str, value: int, text: str = "") -> None:
        chance, runs = self.chance, list(self.outputs) if prefix == "CHECK" else [prefix]
        second = chance.choice([f"%{chance.randrange(value)}", str(chance.randrange(1, 4))])
        text = text or f"%{value} = {chance.choice(['add', 'sub', 'xor'])} i32 %{chance.randrange(value)}, {second}"
        for run in runs:
            self.outputs[run].append(f"  {text}")
        if chance.random() < 0.15:
            self.checks.append(f"; {prefix}-NOT: mul i32 {self.mention(f'%{value - 1}', runs, keep=False)}")
        suffix = chance.choice(["", "", "-NEXT", "-NEXT", "-DAG", "-COUNT-1"])
        is_after_a_gap = "-DAG" in self.checks[-1] or "-NOT" in self.checks[-1] or self.is_split
        self.checks.append(f"; {prefix}{'' if suffix == '-NEXT' and is_after_a_gap else suffix}: ")
        self.checks[-1] += self.pattern(text, runs)

    def pattern(self, text: str, runs: list[str]) -> str:
        return re.sub(r"%\d+|(?<= )\d+$", lambda found: self.mention(found[0], runs), text)

    def mention(self, value: str, runs: list[str], *, keep: bool = True) -> str:
        chance, is_number = self.chance, value.isdigit()
        known = [name for name in self.captured[runs[0]] if all(self.captured[r].get(name) == value for r in runs)]
        if known and keep:
            return f"[[{'#' * is_number}{chance.choice(known)}]]"
        if chance.random() < (0.6 if is_number else self.literal_share):
            return value
        if chance.random() < 0.1:
            return "{{.*}}"
        name = chance.choice(["N", "M"] if is_number else NAMES)
        for run in runs if keep else ():
            self.captured[run][name] = value
        return f"[[#{name}:]]" if is_number else f"[[{name}:%[0-9]+]]"


def generated(chance: random.Random) -> Test:
    writer = Writer(chance, is_split=chance.random() < 0.5)
    for name in ("first", "second"):
        writer.function(name)
    options = [*chance.choice(OPTIONS), "--allow-unused-prefixes"]
    runs = [
        ([*options, f"--check-prefixes=CHECK,{run}"], "\n".join(writer.outputs[run]) + "\n")
        for run in list(writer.outputs)[: 1 + writer.is_split]
    ]
    header = "".join(f"; RUN: opt -S %s | FileCheck %s {' '.join(options)}\n" for options, _ in runs)
    return Test(header + "declare void @input()\n", writer.checks, runs)


def mutated(checks: list[str], chance: random.Random) -> list[str]:
    """Most mutations are renamings, of which some change nothing and some change what a use reaches."""
    lines, at = list(checks), chance.randrange(len(checks))
    kind = chance.randrange(12)
    if kind < 6:
        present = sorted({name for line in lines for name in CAPTURE.findall(line)}) or ["A"]
        old, new = chance.choice(present), chance.choice([*present, "FRESH", "OTHER"])
        trade = {old: new, new: old} if kind % 2 else {old: new}
        stretch = [range(len(lines)), range(at, len(lines)), range(at, chance.randrange(at, len(lines)) + 1)][kind // 2]
        for index in stretch:
            lines[index] = CAPTURE.sub(lambda found: trade.get(found[0], found[0]), lines[index])
    elif kind == 6:
        lines.insert(max(at + chance.choice([-2, -1, 1, 2]), 0), lines.pop(at))
    elif kind == 7:
        lines[at : at + 1] = chance.choice([[], [lines[at]] * 2, [lines[at], ""], [lines[at], ";"]])
    elif kind == 8:
        heads = ["CHECK", "ONE", "TWO", "CHECK-NEXT", "CHECK-DAG", "CHECK-NOT", "CHEKC", "COM: CHECK", "CHECK{LITERAL}"]
        lines[at] = DIRECTIVE.sub(chance.choice(heads), lines[at])
    elif kind == 9:
        lines = [re.sub(r"(?<=%)\d+", lambda found: str(int(found[0]) + 1), line) for line in lines]
    else:
        pieces = re.findall(r"\w+|.", lines[at])
        index = chance.randrange(1, len(pieces)) if len(pieces) > 1 else 0
        changes = ["", "\\0 ", " \\0", "\t\\0", "\\0\\0", "i64", "{{.*}}"] if kind == 10 else ["\\0 ", "\\0\t", " \\0"]
        pieces[index : index + 1] = [chance.choice(changes).replace("\\0", "".join(pieces[index : index + 1]))]
        lines[at] = "".join(pieces)
    return lines


def outputs(output: str, chance: random.Random) -> Iterator[str]:
    yield output
    for _ in range(MUTATED_OUTPUTS):
        found = chance.choice(list(re.finditer(r"%\d+|\b(?:add|sub|xor)\b|, \d|\n| ", output)))
        if found[0].startswith("%"):
            replacement = f"%{chance.randrange(8)}"
        else:
            replacement = {"\n": "\n  mul i32 %1\n", " ": chance.choice(["", "  "])}.get(found[0], "mul")
        yield output[: found.start()] + replacement + output[found.end() :]


def accepts(path: Path, options: list[str], output: str) -> bool:
    command = ["FileCheck-22", str(path), "--dump-input=never", *options]
    return subprocess.run(command, input=output, capture_output=True, text=True, check=False).returncode == 0


class Oracle:
    """Keeps FileCheck's answers for an original."""

    def __init__(self, test: Test, folder: Path, chance: random.Random) -> None:
        self.path = folder / "test.ll"
        self.path.write_text(test.text(test.checks))
        self.is_valid = all(accepts(self.path, *run) for run in test.runs)
        trials = [(options, one) for options, output in test.runs for one in outputs(output, chance)]
        self.answers = [(trial, accepts(self.path, *trial)) for trial in trials] if self.is_valid else []

    def tells_apart(self, mutant: str) -> bool:
        self.path.write_text(mutant)
        return any(accepts(self.path, *trial) != answer for trial, answer in self.answers)


def judged(chance: random.Random, folder: Path) -> Iterator[tuple[str, str, str]]:
    """Originals and mutants, each with the outcome."""
    while True:
        test = generated(chance)
        oracle, original = Oracle(test, folder, chance), test.text(test.checks)
        for _ in range(MUTANTS_OF_A_TEST if oracle.is_valid else 0):
            if (mutant := test.text(mutated(test.checks, chance))) != original:
                comparison = compare_sources(Source(original), Source(mutant), Settings(language="llvm"))
                verdict = "different" if not comparison.equal else "a remark" if comparison.mismatches else "equal"
                yield original, mutant, f"{verdict}, {'told' if oracle.tells_apart(mutant) else 'not told'} apart"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--mutants", type=int, default=2000)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--keep", type=Path, help="a folder for the pairs on which the two disagree")
    options = parser.parse_args()

    outcomes: Counter[str] = Counter()
    with tempfile.TemporaryDirectory() as folder:
        pairs = judged(random.Random(options.seed), Path(folder))
        for number, (original, mutant, outcome) in zip(range(options.mutants), pairs, strict=False):
            outcomes[outcome] += 1
            if options.keep and outcome in ("equal, told apart", "different, not told apart"):
                options.keep.mkdir(parents=True, exist_ok=True)
                for side, text in (("before", original), ("after", mutant)):
                    (options.keep / f"{outcome.partition(',')[0]}-{number}.{side}.ll").write_text(text)
    print(f"{outcomes.total()} mutants:", "; ".join(f"{count} {name}" for name, count in sorted(outcomes.items())))
    return int("equal, told apart" in outcomes)


if __name__ == "__main__":
    sys.exit(main())

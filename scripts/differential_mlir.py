"""Checks the verdict on mutated MLIR against mlir-opt's generic print. Needs `mlir-opt-22` on the PATH.

With --reorderings it runs shuffled programs, which also needs `mlir-translate-22` and `lli-22`.
"""

import random
import re
import subprocess
import sys
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import reorderings
from differential import Judged, run, with_plain_edit

TOKEN = re.compile(r'"(?:[^"\\\n]|\\.)*"|[%^#@!]?[A-Za-z_][\w.$]*|[%^]\d+|\d+(?:\.\d*(?:e[-+]\d+)?)?|->|\S')
SEPARATOR = "\n// -----\n"
LOWERINGS = [
    [],
    ["--mlir-print-op-generic"],
    ["--mlir-print-debuginfo", "--convert-linalg-to-loops", "--lower-affine"],
    ["--convert-linalg-to-loops", "--lower-affine", "--convert-scf-to-cf"],
    ["--convert-linalg-to-loops", "--lower-affine", "--convert-scf-to-cf", "--convert-to-llvm"],
]
BATCH = 200


def mlir_opt(text: str, *options: str) -> str:
    command = ["mlir-opt-22", "--allow-unregistered-dialect", *options]
    return subprocess.run(command, input=text, capture_output=True, text=True, errors="replace", check=False).stdout


def oracle(texts: list[str]) -> list[str]:
    """One print for each text, which is empty if mlir-opt rejects it."""
    options = "--split-input-file", "--mlir-print-op-generic", "--mlir-print-local-scope"
    prints = [part.strip() for part in mlir_opt(SEPARATOR.join(texts), *options).split("// -----")]
    if len(prints) == len(texts):
        return prints
    middle = len(texts) // 2  # one of them crashed mlir-opt
    return oracle(texts[:middle]) + oracle(texts[middle:]) if middle else [""]


def token_class(token: str) -> str:
    if token[0].isalpha():
        return "op" if "." in token else "word"
    return "number" if token[0].isdigit() else token[0]


def mutated(text: str, chance: random.Random) -> str:
    lines, tokens = text.split("\n"), list(TOKEN.finditer(text))
    line, token = chance.randrange(len(lines) - 1), chance.choice(tokens)
    match chance.randrange(8):
        case 0 | 2 | 3 | 4 as kind:
            return with_plain_edit(kind, text, line, token, chance)
        case 1:
            lines.insert(line, re.sub(r"%(\w+) =", r"%copy\1 =", lines[line], count=1))
        case 5:  # two names exchanged from some point on: a renaming or a rewiring
            first, second = chance.sample(sorted({found[0] for found in tokens if found[0][0] in "%^#"}), 2)
            swap = {first: second, second: first}
            return text[: token.start()] + TOKEN.sub(lambda found: swap.get(found[0], found[0]), text[token.start() :])
        case _:
            likes = [found[0] for found in tokens if token_class(found[0]) == token_class(token[0])]
            return text[: token.start()] + chance.choice(likes) + text[token.end() :]
    return "\n".join(lines)


def with_noise(text: str, chance: random.Random) -> str:
    if chance.random() < 0.5:
        text = TOKEN.sub(lambda found: f"{found[0][0]}n{found[0][1:]}" if found[0][0] in "%^" else found[0], text)
    if chance.random() < 0.3:
        text = re.sub(r'("(?:[^"\\\n]|\\.)*"|//.*\n)|\s+', lambda found: found[1] or chance.choice(" \n"), text)
    return text


def judged_pairs(chance: random.Random, seeds: list[str] | None = None) -> Iterator[Judged]:
    if seeds is None:
        written = [path.read_text() for path in sorted((Path(__file__).parent / "seeds").glob("*.mlir"))]
        seeds = written + [mlir_opt(text, *options) for text in written for options in LOWERINGS]
    while True:
        seed = chance.choice(seeds)
        mutants = [with_noise(mutated(seed, chance), chance) for _ in range(BATCH)]
        expected, *prints = oracle([seed, *mutants])
        for mutant, printed in zip(mutants, prints, strict=True):
            if expected and printed and mutant != seed:
                yield seed, mutant, printed == expected


if __name__ == "__main__":
    sys.exit(run("mlir", __doc__, judged_pairs, partial(reorderings.judged_pairs, reorderings.MLIR)))

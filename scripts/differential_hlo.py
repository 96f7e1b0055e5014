"""Checks the verdict on mutated HLO against XLA's own parser and canonical print. Needs `pip install jax`."""

import random
import re
import sys
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from functools import cache, partial
from multiprocessing import get_context
from pathlib import Path

from differential import Judged, run, with_plain_edit
from jaxlib import _hlo

from irgitdiff.languages.reading import templates

TOKEN = re.compile(r'"(?:[^"\\\n]|\\.)*"|%?[A-Za-z_][\w.-]*|\d+(?:\.\d*)?(?:e[-+]\d+)?|->|\S')
DEFINED = re.compile(r"(?m)^\s*(?:ROOT |ENTRY )?%?([\w-]+\.\d+)\b(?= [=({])")
PARAMETER = re.compile(r" parameter\(\d+\)")
PARAMETERS = re.compile(rf"(?m)(?:^.*{PARAMETER.pattern}[^,\n]*\n)+")
BATCH = 100


def seeds() -> list[str]:
    import jax
    import jax.numpy as jnp

    def attention(x, w):
        return jax.nn.softmax(jnp.where(x > 0.5, x @ w, -jnp.inf) / 8) @ x

    def control(x, w):
        x = jax.lax.while_loop(lambda v: v.sum() < 9, lambda v: v * 2 + w, x)
        return jax.lax.switch(x[0, 0].astype(int), [jnp.sin, jnp.cos, jnp.negative], x)

    def indexing(x, w):
        return x.at[jnp.argsort(w[0])].add(jnp.array([1.5, 2, 3, 4])), jnp.argmax(x, 1)

    lowered = [jax.jit(one).lower(jnp.ones((4, 4)), jnp.ones((4, 4))) for one in (attention, control, indexing)]
    written = [path.read_text() for path in sorted((Path(__file__).parent / "seeds").glob("*.hlo"))]
    return [*written * 3, *(one.as_text("hlo") for one in lowered), *(one.compile().as_text() for one in lowered)]


def canonical(text: str) -> str:
    """Empty if XLA rejects it. From the entry on, the print has every callee in place."""
    options = _hlo.HloPrintOptions.canonical()
    options.print_backend_config = options.print_control_dependencies = options.print_large_constants = True
    options.compact_operands, options.canonicalize_computations = False, True
    if "is_scheduled=true" not in text:  # it would print unused parameters in the order of the text
        text = PARAMETERS.sub(lambda run: "".join(sorted(run[0].splitlines(True), key=PARAMETER.findall)), text)
    try:
        printed = _hlo.hlo_module_from_text(text).to_string(options)
    except RuntimeError:
        return ""
    # It keeps the names in control edges, with a number that makes them unique. Their order means nothing.
    edges = r"(?<=control-predecessors=\{)[^}]*"
    printed = re.sub(edges, lambda found: str(sorted(re.sub(r"\.\d+", "", found[0]).split(", "))), printed)
    return printed.partition("\n")[0].partition(",")[2] + re.split(r"ENTRY \S+", printed, maxsplit=1)[1]


@cache
def worker() -> ProcessPoolExecutor:
    return ProcessPoolExecutor(1, get_context("spawn"))


def oracle(text: str) -> str:
    """XLA aborts on some texts, so it gets a process of its own."""
    try:
        return worker().submit(canonical, text).result()
    except BrokenProcessPool:
        worker.cache_clear()
        return ""


def token_class(token: str) -> str:
    if token.lstrip("%")[:1].isalpha():
        return "name" if "." in token else "word"
    return "number" if token[0].isdigit() else token[0]


def mutated(text: str, chance: random.Random) -> str:
    lines, tokens = text.split("\n"), list(TOKEN.finditer(text))
    line, token = chance.randrange(len(lines) - 1), chance.choice(tokens)
    likes = [found[0] for found in tokens if token_class(found[0]) == token_class(token[0])]
    match chance.randrange(10):
        case 0 | 2 | 3 | 4 as kind:
            return with_plain_edit(kind, text, line, token, chance)
        case 1:
            lines.insert(line + 1, re.sub(r"(?:ROOT )?(\S+) =", r"\1_copy =", lines[line], count=1))
        case 5:  # two tokens exchanged from some point on: a renaming or a rewiring
            swap = {token[0]: (other := chance.choice(likes)), other: token[0]}
            return text[: token.start()] + TOKEN.sub(lambda found: swap.get(found[0], found[0]), text[token.start() :])
        case 6:
            parts = text.split("\n\n")
            parts.insert(chance.randrange(len(parts)), parts.pop(chance.randrange(len(parts))))
            return "\n\n".join(parts)
        case 7:
            return re.sub(r"parameter\(([01])\)", lambda found: f"parameter({1 - int(found[1])})", text, count=2)
        case _:
            return text[: token.start()] + chance.choice(likes) + text[token.end() :]
    return "\n".join(lines)


def shuffled(text: str, chance: random.Random) -> str:
    lines = text.split("\n")
    for _ in range(chance.randint(1, 3)):
        line = chance.randrange(len(lines) - 1)
        lines[line : line + 2] = lines[line + 1], lines[line]
    return "\n".join(lines)


def with_noise(text: str, chance: random.Random) -> str:
    if chance.random() < 0.5:
        spelling = chance.choice(["n{}", "{}000"])
        names = {sigil + name: sigil + spelling.format(name) for name in DEFINED.findall(text) for sigil in ("", "%")}
        text = TOKEN.sub(lambda found: names.get(found[0], found[0]), text)
    if chance.random() < 0.3:
        text = re.sub(r"\), (?=\w+=)", "),\n    ", text)
    return text


def judged_pairs(mutate, chance: random.Random) -> Iterator[Judged]:
    texts = seeds()
    while True:
        expected = oracle(seed := chance.choice(texts))
        assert expected, seed
        for _ in range(BATCH):
            mutant = with_noise(mutate(seed, chance), chance)
            if mutant != seed and (printed := oracle(mutant)):
                yield seed, mutant, printed == expected


if __name__ == "__main__":
    templates.SMALLEST_FILE = 0  # so that mutants land in computations that are skipped as renumbered
    sys.exit(run("hlo", __doc__, partial(judged_pairs, mutated), partial(judged_pairs, shuffled)))

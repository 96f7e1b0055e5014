"""What the differential runs share: judging pairs by a real compiler, and counting where irgitdiff disagrees."""

import argparse
import random
import re
from collections import Counter
from collections.abc import Callable, Iterator
from pathlib import Path

from irgitdiff.engine import compare_sources
from irgitdiff.ir.source import Source
from irgitdiff.settings import Settings

Judged = tuple[str, str, bool]
"""An original, a mutant that the oracle accepts, and whether the oracle calls them equal."""
Judge = Callable[[random.Random], Iterator[Judged]]


def with_plain_edit(kind: int, text: str, line: int, token: re.Match[str], chance: random.Random) -> str:
    """Needs no syntax: 0 drops the line, 2 swaps it with the next, 3 drops the token, 4 changes a digit."""
    lines = text.split("\n")
    match kind:
        case 0:
            del lines[line]
        case 2:
            lines[line : line + 2] = lines[line + 1], lines[line]
        case 3:
            return text[: token.start()] + text[token.end() :]
        case _:
            at = chance.choice(list(re.finditer(r"\d", text))).start()
            return text[:at] + chance.choice(["0", "1", "7", "00", "-1"]) + text[at + 1 :]
    return "\n".join(lines)


def run(language: str, description: str | None, judged_pairs: Judge, judged_reorderings: Judge) -> int:
    """Returns the exit status: 1 if there was a false "equal"."""
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--mutants", type=int, default=1000, help="how many that the oracle accepts")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--keep", type=Path, help="a folder for the pairs on which the two disagree")
    parser.add_argument("--reorderings", action="store_true", help="shuffle statements, with op-reordered=remark")
    options = parser.parse_args()

    outcomes: Counter[str] = Counter()
    settings = Settings(language=language, severity={"op-reordered": "remark"} if options.reorderings else {})
    pairs = (judged_reorderings if options.reorderings else judged_pairs)(random.Random(options.seed))
    for number, (original, mutant, is_equal) in zip(range(options.mutants), pairs, strict=False):
        comparison = compare_sources(Source(original), Source(mutant), settings)
        verdict = "equal" if comparison.equal else "different"
        outcome = f"{'right' if comparison.equal == is_equal else 'false'} {verdict}"
        if options.reorderings:
            outcome = outcome.replace("false different", "different though they behave alike")
        elif outcome == "false equal" and any(found.reason == "symbol-moved" for found in comparison.mismatches):
            outcome = "with reordered symbols, a remark by design"
        if comparison.language != language:
            outcome += ", as text"
        outcomes[outcome] += 1
        if options.keep and outcome not in ("right equal", "right different"):
            options.keep.mkdir(parents=True, exist_ok=True)
            for side, text in (("before", original), ("after", mutant)):
                (options.keep / f"{outcome.replace(' ', '-')}-{number}.{side}.ir").write_text(text, encoding="utf-8")
    print(f"{outcomes.total()} mutants:", ", ".join(f"{count} {name}" for name, count in sorted(outcomes.items())))
    return int(any(name.startswith("false equal") for name in outcomes))

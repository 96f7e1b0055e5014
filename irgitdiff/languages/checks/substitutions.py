"""Expands what a test itself defines in its RUN lines: `DEFINE`, `REDEFINE` and `%if`."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator

_DEFINITION = r"(?:RE)?DEFINE:\s*(%\{[^}]*\})\s*=\s*(.*)"
_BRANCH = r"%\{((?:(?!%\}).)*)%\}"
_CONDITIONAL = rf"%if\s[^%]*+{_BRANCH}(?:\s*%else\s*{_BRANCH})?"
_MOST_CONDITIONALS = 6  # of a line; each doubles its variants, so further ones take both their branches
_LONGEST_EXPANSION = 1 << 16  # characters; definitions may double each other


def as_they_run(lines: Iterable[str]) -> Iterator[str]:
    """A definition that no line uses may be for the suite's own substitutions, so it is given too."""
    values: dict[str, str] = {}
    unused: set[str] = set()
    for line in lines:
        if definition := re.match(_DEFINITION, line):
            values[definition[1]] = definition[2].strip()
            unused.add(definition[1])
            continue
        expanded = line
        for name, value in reversed(values.items()):  # a later one may use an earlier one
            if name in expanded and len(expanded) + expanded.count(name) * len(value) < _LONGEST_EXPANSION:
                expanded = expanded.replace(name, value)
                unused.discard(name)
        yield from _variants(expanded)
    for name in sorted(unused):
        yield from _variants(values[name])


def _variants(line: str) -> list[str]:
    """One for each way through its conditionals."""
    variants = [line]
    for number in range(line.count("%if ")):
        takes_both = number >= _MOST_CONDITIONALS
        variants = list(dict.fromkeys(one for variant in variants for one in _decided(variant, takes_both)))
    return variants


def _decided(line: str, takes_both: bool) -> list[str]:
    """With each branch in place of the last conditional, which has no other within it."""
    if not (found := re.compile(_CONDITIONAL).match(line, max(line.rfind("%if "), 0))):
        return [line]
    branches = [" ".join(filter(None, found.groups()))] if takes_both else found.groups("")
    return [line[: found.start()] + branch + line[found.end() :] for branch in branches]

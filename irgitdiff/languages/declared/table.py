"""Checks a `[languages.NAME]` table, and fills in its preset and the defaults."""

from __future__ import annotations

import re
from collections.abc import Mapping

from irgitdiff.errors import IrGitDiffError, did_you_mean
from irgitdiff.languages.declared import patterns
from irgitdiff.languages.reading.shipped import shipped_file

Table = dict[str, list[str]]

PRESETS = ("mindspore", "sway")
_DEFAULTS: Table = {
    "files": [],
    "comments": [],
    "strings": ['"'],
    "names": [],
    "definitions": [],
    "scopes": [],
    "ignore": [],
}
_PATTERN_KEYS = ("names", "definitions", "scopes", "ignore")
_DELIMITER_KEYS = ("comments", "strings")
_MOST_CHARACTERS = 1000  # in one key's items, which bounds the patterns that are made of them


def resolve(name: str, table: Mapping[str, object]) -> Table:
    """Every key but `preset`, each with a list of strings. A key of the table replaces the preset's."""
    place = f"languages.{name}"
    if not re.fullmatch(r"\w[\w.+-]{0,39}", name):
        raise IrGitDiffError(f"languages: {name!r:.60} is no name for a language; use up to 40 letters and digits")
    given = dict(table)
    if "preset" in given:
        given = _preset(f"{place}.preset", given.pop("preset")) | given
    for key in given:
        _check_choice(place, "key", key, [*_DEFAULTS, "preset"])
    return {key: _checked(f"{place}.{key}", key, given.get(key, default)) for key, default in _DEFAULTS.items()}


def _check_choice(place: str, noun: str, word: object, known: list[str]) -> None:
    if word not in known:
        hint = did_you_mean(str(word), known) or f"; expected one of {', '.join(known)}"
        raise IrGitDiffError(f"{place}: unknown {noun} {word!r:.60}{hint}")


def _preset(place: str, name: object) -> dict[str, object]:
    import tomli

    _check_choice(place, "preset", name, list(PRESETS))
    with open(shipped_file(f"{name}.toml"), "rb") as file:
        return dict(tomli.load(file)["languages"][name])


def _checked(place: str, key: str, value: object) -> list[str]:
    if not isinstance(value, list) or not all(isinstance(item, str) and item for item in value):
        raise IrGitDiffError(f"{place}: expected a list of strings that are not empty, not {value!r:.60}")
    if key != "files" and sum(map(len, value)) > _MOST_CHARACTERS:
        raise IrGitDiffError(f"{place}: it has more than {_MOST_CHARACTERS:,} characters")
    for item in value:
        if key in _DELIMITER_KEYS and len(item.split()) not in (1, 2):
            raise IrGitDiffError(f"{place}: expected a mark, or two with a space between them, not {item!r:.60}")
    if key in _PATTERN_KEYS:
        try:
            patterns.check(value)
        except ValueError as problem:
            raise IrGitDiffError(f"{place}: {problem}") from None
    return list(value)

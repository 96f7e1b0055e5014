"""The keys of a configuration and the values that they take. Flags and the API are checked by the same rules."""

from __future__ import annotations

import re
from collections.abc import Callable, Collection

from irgitdiff.errors import IrGitDiffError, did_you_mean
from irgitdiff.languages import BUILT_IN
from irgitdiff.reasons import DEFAULT_SEVERITY, ERROR, IGNORE, REMARK
from irgitdiff.render.style import LAYOUTS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    Table = dict[str, Any]
    Check = Callable[[str, Any], None]

LANGUAGES = (*BUILT_IN, "text")
_RESERVED = ("mlir", "llvm", "tvmscript", "pir", "xls", "text")
"""A configuration may declare a language under any other name, also one that has been given a reader since."""


def check_choice(key: str, noun: str, word: object, known: Collection[str]) -> None:
    if not isinstance(word, str) or word not in known:
        hint = did_you_mean(str(word), known) or f"; expected one of {', '.join(known)}"
        raise IrGitDiffError(f"{key}{': ' if key else ''}unknown {noun} {word!r}{hint}")


def expect(holds: bool, key: str, expected: str, value: object) -> None:
    if not holds:
        raise IrGitDiffError(f"{key}: expected {expected}, not {value!r:.60}")


def _name(key: str, value: object) -> None:
    expect(isinstance(value, str) and bool(value), key, "a name", value)


def _names(key: str, value: object) -> None:
    holds = isinstance(value, list) and all(isinstance(item, str) and item for item in value)
    expect(holds, key, "a list of strings that are not empty", value)


def _patterns(key: str, value: Any) -> None:
    _names(key, value)
    for pattern in value:
        expect(not pattern.startswith("!"), key, "a pattern without '!', as none can be negated", pattern)


def _regular_expressions(key: str, value: Any) -> None:
    _names(key, value)
    for pattern in value:
        try:
            re.compile(pattern)
        except (re.error, OverflowError, RecursionError) as problem:
            raise IrGitDiffError(f"{key}: {pattern!r:.60} is no regular expression: {problem}") from None


def _tolerance(key: str, value: Any) -> None:
    expect(type(value) in (int, float) and 0 <= value < float("inf"), key, "a number, 0 or more", value)


def _count(key: str, value: object) -> None:
    expect(type(value) is int and value >= 0, key, "a whole number, 0 or more", value)


def check_positive(key: str, value: object) -> None:
    expect(type(value) is int and value > 0, key, "a whole number above 0", value)


def _hex_limit(key: str, value: object) -> None:
    expect(type(value) is int and value >= -1, key, "a whole number, or -1 for never", value)


def _max_mismatches(key: str, value: object) -> None:
    expect(value == "all" or (type(value) is int and value > 0), key, "a whole number above 0, or 'all'", value)


def _layout(key: str, value: object) -> None:
    expect(value in LAYOUTS, key, " or ".join(f'"{layout}"' for layout in LAYOUTS), value)


def _severity(key: str, value: Any) -> None:
    expect(isinstance(value, dict), key, "a table of reason codes", value)
    for reason, level in value.items():
        check_choice(key, "reason code", reason, DEFAULT_SEVERITY)
        check_choice(f"{key}.{reason}", "severity", level, (ERROR, REMARK, IGNORE))


def _overrides(key: str, value: Any) -> None:
    expect(isinstance(value, list), key, f"[[{key}]] tables", value)
    for number, override in enumerate(value, 1):
        _check_table(f"{key}[{number}]", override, {"files": _patterns, **FILE_KEYS})
        if "files" not in override:
            raise IrGitDiffError(f"{key}[{number}]: the key 'files' is missing")


def declares_a_language(name: str) -> bool:
    return name not in _RESERVED


def _languages(key: str, value: Any) -> None:
    """The rest of a declared language is checked by its reader."""
    expect(isinstance(value, dict), key, f"[{key}.NAME] tables", value)
    for name, table in value.items():
        expect(isinstance(table, dict), f"{key}.{name}", "a table", table)
        if not declares_a_language(name):
            _check_table(f"{key}.{name}", table, {"files": _patterns})
        else:
            _patterns(f"{key}.{name}.files", table.get("files", []))


FILE_KEYS: dict[str, Check] = {
    "language": _name,
    "severity": _severity,
    "ignore-attributes": _names,
    "ignore-symbols": _names,
    "volatile-names": _regular_expressions,
    "rtol": _tolerance,
    "atol": _tolerance,
    "context": _count,
    "hex-limit": _hex_limit,
    "elide": _count,
    "max-mismatches": _max_mismatches,
    "layout": _layout,
}
"""What can differ from one file to the next."""

KEYS: dict[str, Check] = {**FILE_KEYS, "include": _patterns, "overrides": _overrides, "languages": _languages}


def _check_table(key: str, table: Any, checks: dict[str, Check]) -> None:
    expect(isinstance(table, dict), key or "tool.irgitdiff", "a table", table)
    for name, value in table.items():
        check_choice(key, "key", name, checks)
        checks[name](f"{key}.{name}" if key else name, value)


def check_configuration(table: Table) -> None:
    _check_table("", table, KEYS)
    known = list(dict.fromkeys([*LANGUAGES, *table.get("languages", ())]))
    for number, part in enumerate([table, *table.get("overrides", ())]):
        if "language" in part:
            check_choice(f"overrides[{number}].language" if number else "language", "language", part["language"], known)

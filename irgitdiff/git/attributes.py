"""Adding our lines to an attributes file, and taking them out again, with every other byte kept."""

from __future__ import annotations

import json
import re
from collections.abc import Sequence

from irgitdiff.git.repository import DRIVER

_PATTERN = r'"(?:[^"\\]|\\.)*"|[^#\s]\S*'
_OURS = re.compile(rf"\s*(?:{_PATTERN})\s+diff={DRIVER}\s*")
_SETS_DIFF = re.compile(r"\s*[^#\s].*\s[-!]?(diff|binary)\b")


def with_patterns(text: str, patterns: Sequence[str]) -> tuple[str, list[str]]:
    """The new text, and the patterns that were added."""
    lines = _lines(text)
    quoted = [json.dumps(each, ensure_ascii=False) if re.search(r'^#|[\s"]', each) else each for each in patterns]
    # Of the lines with one pattern, the last one counts.
    last = {_pattern(line): line for line in lines if _SETS_DIFF.match(line)}
    missing = [pattern for pattern in dict.fromkeys(quoted) if f"diff={DRIVER}" not in last.get(pattern, "").split()]
    place = _place(lines, {*quoted, "*"})
    ending = "\r\n" if "\r\n" in text else "\n"
    lines[place:place] = [f"{pattern} diff={DRIVER}{ending}" for pattern in missing]
    return _text(lines, text), missing


def without_ours(text: str) -> tuple[str, list[str]]:
    """The new text, and the patterns that were removed."""
    lines = _lines(text)
    removed = [_pattern(line) for line in lines if _OURS.fullmatch(line)]
    return _text([line for line in lines if not _OURS.fullmatch(line)], text), removed


def _pattern(rule: str) -> str:
    return str(re.findall(_PATTERN, rule)[0])


def _place(lines: list[str], broad: set[str]) -> int:
    """After the user's rules for the same files, and before their exceptions, such as `vendor/** -diff`."""
    rules = [number for number, line in enumerate(lines) if _SETS_DIFF.match(line)]
    start = max((number + 1 for number in rules if _pattern(lines[number]) in broad), default=0)
    place = next((number for number in rules if number >= start), len(lines))
    while start < place < len(lines) and lines[place - 1].startswith("#"):
        place -= 1  # A comment stays with its rule.
    return place


def _lines(text: str) -> list[str]:
    """Each with its line end, even the last."""
    lines = re.findall(r"[^\n]*\n|[^\n]+", text.removeprefix("\ufeff"))
    if lines and not lines[-1].endswith("\n"):
        lines[-1] += "\r\n" if "\r\n" in text else "\n"
    return lines


def _text(lines: list[str], original: str) -> str:
    """The lines, begun and ended as the original was."""
    text = "\ufeff" * original.startswith("\ufeff") + "".join(lines)
    return text.removesuffix("\n").removesuffix("\r") if original and not original.endswith("\n") else text

"""Adding our lines to an attributes file, and taking them out again, with every other byte kept."""

from __future__ import annotations

import json
import re
from collections.abc import Collection, Sequence

from irgitdiff.git.repository import DRIVER
from irgitdiff.ir.forms import GZIP_EXTENSION

_PATTERN = r'"(?:[^"\\]|\\.)*"|[^#\s]\S*'
_RULE = re.compile(rf"\s*(?P<pattern>{_PATTERN})(?P<attributes>.*)", re.DOTALL)
_OURS = f"diff={DRIVER}"
_NO_DIFF = ("-diff", "binary")


class AttributesFile:
    """Patterns are given and returned as they are written in the file, in quotes if need be."""

    def __init__(self, text: str) -> None:
        self._original = text
        self._ending = "\r\n" if "\r\n" in text else "\n"
        self._lines: list[str] = re.findall(r"[^\n]*\n|[^\n]+", text.removeprefix("\ufeff"))
        if self._lines and not self._lines[-1].endswith("\n"):
            self._lines[-1] += self._ending

    @property
    def text(self) -> str:
        """Begun and ended as the original was."""
        text = "\ufeff" * self._original.startswith("\ufeff") + "".join(self._lines)
        is_open = self._original.removeprefix("\ufeff") and not self._original.endswith("\n")
        return text.removesuffix("\n").removesuffix("\r") if is_open else text

    def turns_off(self, pattern: str) -> bool:
        """Whether the user asked for no diff at all of just these files."""
        return self._last_rule(_with_broader(pattern))[1] in _NO_DIFF

    def add(self, patterns: Sequence[str]) -> list[str]:
        """Returns those that were missing.

        The last matching line wins, so each goes as early as it can: behind the rules for all of its files, and ahead
        of every exception, such as `vendor/** -diff`.
        """
        added = []
        for pattern in reversed(list(dict.fromkeys(patterns))):
            place, state = self._last_rule({*_with_broader(pattern), "*", "**"})
            if state != _OURS:
                self._lines.insert(place, f"{pattern} {_OURS}{self._ending}")
                added.append(pattern)
        return added[::-1]

    def remove(self, patterns: Sequence[str]) -> list[str]:
        """One line for each pattern, if it still says nothing else. Returns those that were there."""
        removed = []
        for pattern in patterns:
            if places := [place for place, own in enumerate(self.own_patterns()) if own == pattern]:
                del self._lines[places[-1]]
                removed.append(pattern)
        return removed

    def own_patterns(self) -> list[str | None]:
        """For each line its pattern, if all that it does is to select us."""
        rules = map(_RULE.match, self._lines)
        return [rule["pattern"] if rule and rule["attributes"].split() == [_OURS] else None for rule in rules]

    def _last_rule(self, patterns: Collection[str]) -> tuple[int, str]:
        """The place after the last line that sets `diff` for one of the patterns, and what it says."""
        found = 0, ""
        for place, rule in enumerate(map(_RULE.match, self._lines), 1):
            if rule and (rule["pattern"] in patterns or rule["pattern"].removeprefix("**/") in patterns):
                for attribute in rule["attributes"].split():
                    if re.fullmatch(r"[-!]?diff(=.*)?|binary", attribute):
                        found = place, attribute
        return found


def _with_broader(pattern: str) -> set[str]:
    """A rule for `*.gz` is one for all the files of `*.ll.gz`."""
    return {pattern, f"*{GZIP_EXTENSION}"} if pattern.endswith(GZIP_EXTENSION) else {pattern}


def quoted(pattern: str) -> str:
    return json.dumps(pattern, ensure_ascii=False) if re.search(r'^#|[\s"]', pattern) else pattern

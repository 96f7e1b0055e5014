"""Reads from a test's RUN lines how its other directives are to be read."""

from __future__ import annotations

import re
from collections.abc import Sequence

from irgitdiff.languages.checks import syntax
from irgitdiff.languages.checks.substitutions import as_they_run

_LIT_LINE = re.compile(rf"(?:{syntax.LIT_KEYWORD})(?:{syntax.CONTINUATION}|.)*")
_VALUE = r"""(?:=|\s+)["']?([^\s"';|&)]+)"""
_CHECK_PREFIXES = rf"-check[-_]prefix(?:es)?{_VALUE}"
_COMMENT_PREFIXES = rf"-comment-prefixes{_VALUE}"
_DIAGNOSTIC_PREFIXES = r"""-verify=["']?([\w,-]+)"""
_COMMAND = r"""(?:"[^"]*"|'[^']*'|[^|;&])+"""
_USED_VARIABLE = r"\[\[#?(?:%[^,]*,\s*)?(\$?\w+)"
_DEFINED_VARIABLE = r"""\s["']?-D["']?((?:#(?:%[^,]*,)?)?)(\$?\w+)"""
_SUBSTITUTION = r"%\{[^}]*\}|%[\w-]+"
_PART_MARKER = r"(?m)^(?:.|//)(--- .*)"
_OWN_SPLIT_MARKER = r"""split-input-file=((?:"[^"]*"|'[^']*'|[^\s|"'])+)"""
_SED_PATTERN = r"""(?<![\w%.-])s([/|#,])(.+?)\1"""
_COMMENT_MARK = r"(?m)^[ \t]*+(?:;++|//++|#++)[ \t]*+"
_WRITTEN_PREFIX = rf"(?m)^(?:[^\w\n]*+(?=[A-Z])|[ \t]*[/;#]+[ \t]*)([A-Za-z][\w-]*?){syntax.AFTER_PREFIX}"


def lit_lines(text: str) -> list[re.Match[str]]:
    """Each with the lines that continue it."""
    last = max(map(text.rfind, syntax.LIT_KEYWORDS))
    lines = []
    for line in _LIT_LINE.finditer(text) if last >= 0 else ():
        lines.append(line)
        for gap in re.compile(syntax.CONTINUATION).finditer(text, *line.span()):  # lit reads its other keywords there
            lines += _LIT_LINE.finditer(text, gap.start(), text.rfind("\n", *gap.span()))
        if line.end() > last:  # they stand at the top as a rule, and `rfind` is far quicker than the pattern
            break
    return lines


class Script:
    """What one side's RUN lines say."""

    def __init__(self, text: str) -> None:
        self.lines = lit_lines(text)
        self.commands: dict[tuple[str, ...], None] = {}
        """The prefixes of each FileCheck command."""
        self.spacing: dict[str, int] = {}
        """For each prefix, how its white space counts under its strictest command."""
        self.scopes_variables = False
        self.comment_prefixes = set(syntax.COMMENT_PREFIXES)
        self.diagnostic_prefixes = {"expected"}
        self.variables: set[str] = set()
        """Those that a command's own patterns use."""
        self.defined: list[tuple[str, str]] = []
        """Those that `-D` gives a value, each after its sort: nothing, or `#` with any format."""
        lines = list(as_they_run([re.sub(syntax.CONTINUATION, "", line[0]) for line in self.lines]))
        for line in lines:
            for command in re.findall(_COMMAND, line):
                self._read_command(command, text)
        self.markers = _markers("\n".join(lines), text)
        """The comments at which a command cuts the test into parts. Each has its text as group 1."""
        self.switched_on = _switched_on(lines, text, self.prefixes)
        """Likewise, those that `sed` may make code of."""

    def _read_command(self, command: str, text: str) -> None:
        """Any command may be FileCheck under another name, such as `%check`."""
        self.diagnostic_prefixes.update(_values(_DIAGNOSTIC_PREFIXES, command))
        prefixes = [one for value in _values(_CHECK_PREFIXES, command) for one in _expanded(value, text)]
        if not prefixes and "filecheck" not in command.lower():
            return
        self.commands[tuple(sorted({*prefixes} or {syntax.DEFAULT_PREFIX}))] = None
        self.scopes_variables |= "enable-var-scope" in command
        if "strict-whitespace" in command:
            spacing = syntax.STRICT_AT_THE_ENDS if "match-full-lines" in command else syntax.STRICT
            for prefix in prefixes or [syntax.DEFAULT_PREFIX]:
                self.spacing[prefix] = max(spacing, self.spacing.get(prefix, spacing))
        if own := _values(_COMMENT_PREFIXES, command):
            self.comment_prefixes &= set(own)
        self.variables.update(re.findall(_USED_VARIABLE, command))
        self.defined += re.findall(_DEFINED_VARIABLE, command)

    @property
    def prefixes(self) -> set[str]:
        return {prefix for command in self.commands for prefix in command}


def commands_of(scripts: Sequence[Script]) -> list[tuple[str, ...]]:
    """Those of either side, so that a changed RUN line is one change. `CHECK` is always read."""
    commands = list(dict.fromkeys(command for script in scripts for command in script.commands))
    is_default_read = any(syntax.DEFAULT_PREFIX in command for command in commands)
    return commands if is_default_read else [(syntax.DEFAULT_PREFIX,), *commands]


def _markers(commands: str, text: str) -> list[re.Match[str]]:
    own = {re.sub("[\"']", "", one).lstrip("/;# ") for one in re.findall(_OWN_SPLIT_MARKER, commands)} - {"", "-----"}
    patterns = [_PART_MARKER] * ("split-file" in commands) + [rf"{_COMMENT_MARK}({re.escape(one)}.*)" for one in own]
    return [found for pattern in patterns for found in re.finditer(pattern, text)]


def _switched_on(lines: Sequence[str], text: str, prefixes: set[str]) -> list[re.Match[str]]:
    """As `sed 's/^;T1 //'` does with the comments that start with `T1`."""
    patterns = (found[2] for line in lines if re.search(r"\bsed\b", line) for found in re.finditer(_SED_PATTERN, line))
    words = {word for pattern in patterns for word in re.findall(r"(?<!\\)\b[A-Za-z]\w*", pattern)}
    words -= {*prefixes, syntax.DEFAULT_PREFIX, *(keyword[:-1] for keyword in syntax.LIT_KEYWORDS)}
    return list(re.finditer(rf"{_COMMENT_MARK}((?:{'|'.join(sorted(words))})\b.*)", text)) if words else []


def _values(option: str, command: str) -> list[str]:
    return [value for values in re.findall(option, command) for value in values.split(",") if value]


def _expanded(prefix: str, text: str) -> list[str]:
    """One such as `CHECK-%os` may become any prefix of the file that fits it."""
    if "%" not in prefix:
        return [prefix]
    fitting = re.compile(r"[\w-]+".join(map(re.escape, re.split(_SUBSTITUTION, prefix))))
    written = set(re.findall(_WRITTEN_PREFIX, text))
    others = {*syntax.COMMENT_PREFIXES, "NOTE", "TODO", "FIXME"}
    return [one for one in written - others if fitting.fullmatch(one) and not re.match(syntax.LIT_KEYWORD, f"{one}:")]

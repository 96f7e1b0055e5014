"""The shell commands that `install` puts into git's settings.

Git gives up on a whole diff or log if one of them fails, and they outlive the environment that they name. So each is a
shell function that does a plain version of its job when irgitdiff is gone, followed by a call of it.
"""

from __future__ import annotations

import re
import shlex

from irgitdiff.git.repository import DRIVER

COMMAND = f"diff.{DRIVER}.command"
TEXTCONV = f"diff.{DRIVER}.textconv"
DIFFTOOL = f"difftool.{DRIVER}.cmd"

# The subcommand, and what follows the flags that a user may add.
_CALLS = {
    COMMAND: ("git-driver", "--"),
    TEXTCONV: ("show --stable-names --textconv", "--"),
    DIFFTOOL: ('diff --path="$MERGED"', '-- "$LOCAL" "$REMOTE"'),
}

_GONE = 127  # as the shell and the loader say it
# As `-m irgitdiff`, whose status for a missing package would be 1, which also means "different".
_START = (
    f'import importlib.util, runpy, sys; importlib.util.find_spec("irgitdiff") or sys.exit({_GONE}); '
    'runpy.run_module("irgitdiff", run_name="__main__")'
)

_SKIP_FLAGS = 'while test "${1---}" != --; do shift; done; shift'
# Git counts its calls of a driver, but not of a filter. There a mark is left under the number of git's process.
_IS_FIRST_DIFF = 'test "${GIT_DIFF_PATH_COUNTER:-1}" = 1'
_IS_FIRST_CONVERSION = 'm=${TMPDIR:-/tmp}/irgitdiff-gone-$PPID; ! test -d "$m" && { mkdir "$m" 2>/dev/null; :; }'

_HEADER = r'printf "diff --git a/%s b/%s\n--- a/%s\n+++ b/%s\n" "$1" "${8:-$1}" "$1" "${8:-$1}"'
_HUNKS = 'git diff --no-index --no-ext-diff --no-textconv --no-color -- "$2" "$5" | sed -n "/^Binary/p; /^@@/,\\$p"'
# To a git that trusts the status, 0 would say that the files are equal. To any other, 1 is a crash.
_IS_TRUSTED = (
    f'test "$(git config --bool diff.{DRIVER}.trustExitCode)" = true && '
    r'git version | grep -Eq "version (2\.(4[6-9]|[5-9][0-9])|[3-9])"'
)
_FALLBACKS = {
    COMMAND: (_IS_FIRST_DIFF, f"({_HEADER}; test $# = 1 || {_HUNKS}); ! {{ {_IS_TRUSTED}; }}"),
    TEXTCONV: (_IS_FIRST_CONVERSION, 'cat < "$1"; :'),
    DIFFTOOL: (_IS_FIRST_DIFF, 'diff -ru -- "$1" "$2"'),
}


def program(python: str) -> list[str]:
    """-P, and -E for an empty entry in PYTHONPATH, keep Python from importing modules out of the repository."""
    return [python, "-E", "-P", "-c", _START]


def command(key: str, python: str, remedy: str, previous: str | None) -> str:
    """With the flags that the user added to the previous one."""
    subcommand, end = _CALLS[key]
    is_first, plain = _FALLBACKS[key]
    message = f"irgitdiff: not found in {python} any more, so IR is shown as plain lines; {remedy}"
    attempt = f'{shlex.join(program(python))} "$@"; s=$?; test $s = {_GONE} || return $s'
    steps = [
        f"test -x {shlex.quote(python)} && {{ {attempt}; }}",
        f'{is_first} && printf "%s\\n" {shlex.quote(message)} >&2',
        _SKIP_FLAGS,
        plain,
    ]
    flags = re.search(rf"irgitdiff {re.escape(subcommand)}( .+) {re.escape(end)}$", previous or "")
    return f"irgitdiff() {{ {'; '.join(steps)}; }}; irgitdiff {subcommand}{flags[1] if flags else ''} {end}"


def runs_irgitdiff(command: str | None) -> bool:
    return bool(command and re.search(r"\birgitdiff'? (git-driver|show|diff)\b", command))

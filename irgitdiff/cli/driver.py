"""`irgitdiff git-driver`: what git calls for each changed file. If it failed, git would skip all further files."""

from __future__ import annotations

import os
from functools import partial

from irgitdiff.change import Change
from irgitdiff.cli.output import DIFFERENT, EQUAL, for_log, write_pieces
from irgitdiff.config.project import Project
from irgitdiff.convert import SETTINGS
from irgitdiff.errors import IrGitDiffError
from irgitdiff.git.caller import Caller, parse_change


def run(arguments: list[str]) -> int:
    end = arguments.index("--") if "--" in arguments else len(arguments)
    flags, from_git = arguments[:end], arguments[end + 1 :]
    if end == len(arguments) and "GIT_DIFF_PATH_COUNTER" in os.environ:
        flags, from_git = [], arguments  # Set up by hand, without the `--`.
    if not from_git:
        _project(flags)
        raise IrGitDiffError("git calls this command, with its arguments after '--'; 'irgitdiff install' sets that up")
    caller = Caller(SETTINGS)
    caller.yield_to_difftool(from_git)
    change = parse_change(from_git)
    from irgitdiff.cli.driver_report import report  # while git looks up its settings

    text, equal = report(change, partial(_project, flags), caller)
    write_pieces(map(for_log, text))
    return EQUAL if (equal and not _moved(change)) or not caller.trusts_exit_code(from_git[0]) else DIFFERENT


def _project(flags: list[str]) -> Project:
    """The usual call has no flags, and is spared the parser."""
    if not flags:
        return Project()
    from irgitdiff.cli import options

    parser = options.Parser("git-driver", "-- GIT'S ARGUMENTS", "Show one changed file for 'git diff'.")
    options.add_stat_option(parser)
    options.add_file_options(parser)
    return options.project_of(parser.parse(flags))


def _moved(change: Change) -> bool:
    """Whether git must count it as changed whatever its content."""
    return not (change.before and change.after) or bool(change.origin) or change.before.mode != change.after.mode

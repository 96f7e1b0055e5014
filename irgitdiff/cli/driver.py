"""`irgitdiff git-driver`: what git calls for each changed file. If it failed, git would skip all further files."""

from __future__ import annotations

import os
from functools import partial

from irgitdiff.change import Change
from irgitdiff.cli.comparing import compare_change
from irgitdiff.cli.inputs import read_version, with_tracked_configuration
from irgitdiff.cli.output import DIFFERENT, EQUAL, describe, for_log, style_of, write
from irgitdiff.config.project import Project
from irgitdiff.convert import SETTINGS, Converters
from irgitdiff.errors import IrGitDiffError
from irgitdiff.git.caller import Caller, parse_change
from irgitdiff.render.header import render_header
from irgitdiff.render.printable import printable
from irgitdiff.render.text import render_comparison
from irgitdiff.settings import Settings

TYPE_CHECKING = False
if TYPE_CHECKING:
    from irgitdiff.config.schema import Table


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
    text, equal = _report(change, flags, caller)
    write(for_log(text))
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


def _report(change: Change, flags: list[str], caller: Caller) -> tuple[str, bool]:
    """The text, and whether the content is equal."""
    converters = Converters()
    try:
        project = with_tracked_configuration(_project(flags))
        converters = Converters(caller.entries, project.flags)
        values = project.values(*change.configured_as)
        return _render(change, converters, project.settings(*change.configured_as), values, caller)
    except Exception as error:
        problem = describe(error)
    try:
        message = f"irgitdiff: {problem}; compared as text"
        return _render(change, converters, Settings(language="text"), {}, caller, message)
    except Exception:
        style = style_of({"color": caller.color()})
        advice = f"irgitdiff: {problem}; not compared: 'git diff --no-ext-diff' shows the change"
        return f"{render_header(change, style)}{printable(advice)}\n", False


def _render(
    change: Change, converters: Converters, settings: Settings, values: Table, caller: Caller, message: str = ""
) -> tuple[str, bool]:
    comparison = None if change.unmerged else compare_change(change, partial(read_version, converters), settings)
    style = style_of(values if values.get("color", "auto") != "auto" else values | {"color": caller.color()})
    header = render_header(change, style) + (f"{printable(message)}\n" if message else "")
    if comparison is None:
        return f"{header}unmerged: the file has conflicts that are not yet resolved\n", False
    # Git does not say which call is its last, so each long report brings its own gap.
    gap = "\n" if comparison.mismatches and os.environ.get("GIT_DIFF_PATH_TOTAL", "1") != "1" else ""
    if "stat" in values:
        from irgitdiff.render.overview.table import render_stat

        return header + render_stat(comparison, style) + gap, comparison.equal
    return header + render_comparison(comparison, style) + gap, comparison.equal


def _moved(change: Change) -> bool:
    """Whether git must count it as changed whatever its content."""
    return not (change.before and change.after) or bool(change.origin) or change.before.mode != change.after.mode

"""`irgitdiff diff A B`."""

from __future__ import annotations

import os
from functools import partial

from irgitdiff.change import Change, Version
from irgitdiff.cli.inputs import STDIN, converters_of, read_version
from irgitdiff.config.project import Project
from irgitdiff.convert import SETTINGS
from irgitdiff.git import quick

TYPE_CHECKING = False
if TYPE_CHECKING:
    from irgitdiff.cli.comparing import Reader
    from irgitdiff.render.outcome import RunOutcome


def run(arguments: list[str]) -> int:
    project, before, after = _parse(arguments)
    settings = quick.settings(SETTINGS)  # Git works on it while we import.
    from irgitdiff.cli.reporting import report_changes

    folders = _is_folder(before) and _is_folder(after)

    def find(run: RunOutcome) -> tuple[list[Change], Reader]:
        read = partial(read_version, converters_of(project, settings()))
        if folders:
            from irgitdiff.cli.folders import changes_between

            return changes_between(before, after, project, run), read
        return [_change(_inside(before, after), _inside(after, before), project)], read

    return report_changes(project, find, summarise=folders)


def _parse(arguments: list[str]) -> tuple[Project, str, str]:
    """The usual call has no flags, and is spared the parser."""
    if len(arguments) == 2 and not any(argument.startswith("-") for argument in arguments):
        return Project(), arguments[0], arguments[1]
    from irgitdiff.cli.options import Parser, add_report_options, project_of

    parser = Parser("diff", "BEFORE AFTER", "Compare two files or two folders. '-' is standard input.")
    add_report_options(parser)
    parser.add_argument("--path", metavar="NAME", help="the file's real name, if BEFORE and AFTER are temporary copies")
    options = parser.parse(arguments)
    operands = options.operands + options.paths
    if len(operands) != 2:
        parser.error(f"expected two files or two folders, not {len(operands)}")
    if operands == [STDIN, STDIN]:
        parser.error("only one side can be standard input")
    return project_of(options), operands[0], operands[1]


def _is_folder(path: str) -> bool:
    return path != STDIN and os.path.isdir(path)


def _inside(path: str, other: str) -> str:
    """As with diff(1), a folder beside a file means its file of the same name."""
    return os.path.join(path, os.path.basename(other)) if _is_folder(path) else path


def _change(before: str, after: str, project: Project) -> Change:
    name = project.flags.get("path")

    def version(file: str, prefix: str) -> Version | None:
        if file == os.devnull and before != after:
            return None
        shown = "<stdin>" if file == STDIN else file
        return Version(name or shown, prefix + name if name else shown, file=file)

    change = Change(version(before, "a/"), version(after, "b/"))
    paths = [name] if name else [version.file for version in change.versions if version.file != STDIN]
    change.configured_as = list(filter(project.holds, paths)) or list(map(os.path.basename, paths or [STDIN]))
    return change

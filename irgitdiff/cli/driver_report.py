"""What the driver prints for a file, whatever goes wrong."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable
from functools import partial
from itertools import chain

from irgitdiff.change import Change
from irgitdiff.cli.comparing import compare_change
from irgitdiff.cli.inputs import read_version, with_tracked_configuration
from irgitdiff.cli.output import describe, style_of
from irgitdiff.config.project import Project
from irgitdiff.convert import Converters
from irgitdiff.git.caller import Caller
from irgitdiff.render.header import render_header
from irgitdiff.render.printable import printable
from irgitdiff.render.text import report_pieces
from irgitdiff.settings import Settings
from irgitdiff.support.spool import Spool

TYPE_CHECKING = False
if TYPE_CHECKING:
    from irgitdiff.config.schema import Table


def report(change: Change, find_project: Callable[[], Project], caller: Caller) -> tuple[Iterable[str], bool]:
    """The text in pieces, and whether the content is equal."""
    converters = Converters()
    try:
        project = with_tracked_configuration(find_project())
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
        return [render_header(change, style), f"{printable(advice)}\n"], False


def _render(
    change: Change, converters: Converters, settings: Settings, values: Table, caller: Caller, message: str = ""
) -> tuple[Iterable[str], bool]:
    comparison = None if change.unmerged else compare_change(change, partial(read_version, converters), settings)
    style = style_of(values if values.get("color", "auto") != "auto" else values | {"color": caller.color()})
    header = render_header(change, style) + (f"{printable(message)}\n" if message else "")
    if comparison is None:
        return [header, "unmerged: the file has conflicts that are not yet resolved\n"], False
    # Git does not say which call is its last, so each long report brings its own gap.
    gap = "\n" if comparison.mismatches and os.environ.get("GIT_DIFF_PATH_TOTAL", "1") != "1" else ""
    if "stat" in values:
        from irgitdiff.render.overview.table import render_stat

        return [header, render_stat(comparison, style), gap], comparison.equal
    return Spool(chain([header], report_pieces(comparison, style), [gap])), comparison.equal

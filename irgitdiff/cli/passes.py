"""`irgitdiff passes LOG [LOG]`."""

from __future__ import annotations

import argparse
import gc
import os
from collections.abc import Callable, Iterator
from functools import partial

from irgitdiff.cli.inputs import STDIN, converters_of, read_source
from irgitdiff.cli.options import Parser, add_file_options, add_function_option, add_page_options, project_of
from irgitdiff.cli.output import DIFFERENT, EQUAL, for_log, style_of, wants_page, write
from irgitdiff.errors import IrGitDiffError
from irgitdiff.ir.source import Source
from irgitdiff.passes.divergence import find_divergence
from irgitdiff.passes.gaps import left_out_of, unread_in
from irgitdiff.passes.history import ComparedStep, choose, steps_of
from irgitdiff.passes.logs import read_dumps
from irgitdiff.passes.narrowing import check_patterns, choose_within_modules, is_dump_left_out, narrowed_to
from irgitdiff.passes.rows import Row, rows_of
from irgitdiff.passes.text import render_divergence, render_notices, render_result, render_table
from irgitdiff.render.style import Style
from irgitdiff.settings import Settings

TYPE_CHECKING = False
if TYPE_CHECKING:
    from irgitdiff.cli.page import PageRequest

Read = Callable[[str], Source]


def run(arguments: list[str]) -> int:
    options, logs = _parse(arguments)
    project = project_of(options)
    configured_as = [log for log in reversed(logs) if log != STDIN and project.holds(log)]
    settings, style = project.settings(*configured_as), style_of(project.values(*configured_as))
    read = partial(read_source, converters_of(project))
    command = partial(_diverge, logs) if len(logs) == 2 else partial(_step_through, logs[0])
    if not wants_page(project.flags):
        return command(read, options, settings, style, None)
    from irgitdiff.cli.page import PageRequest

    with PageRequest(project.flags, project.values(*configured_as)) as page:
        return command(read, options, settings, style, page)


def _parse(arguments: list[str]) -> tuple[argparse.Namespace, list[str]]:
    parser = Parser(
        "passes",
        "LOG | GOOD BAD",
        "List the passes that changed the IR, or find the first at which two runs diverge. A log is what mlir-opt, "
        "opt, llc, clang, TVM or Paddle printed between passes, or a folder of dumps such as XLA's. "
        "'-' is standard input.",
    )
    add = parser.add_argument
    add("--pass", action="append", dest="passes", metavar="PASS", help="show the diff of a pass: 7, 7-12 or its name")
    add("--diff", action="store_true", help="show the diff of every pass that changed something")
    add("--all", action="store_true", help="also list the passes that changed nothing")
    parser.add_choice("--format", ("text", "json"), "what to print (default: text)")
    add_page_options(parser)
    add_function_option(parser)
    add_file_options(parser)
    options = parser.parse(arguments)
    logs = options.operands + options.paths
    if len(logs) not in (1, 2):
        parser.error(f"expected one log or two, not {len(logs)}")
    if logs == [STDIN, STDIN]:
        parser.error("only one log can be standard input")
    if len(logs) == 2 and (options.passes or options.diff or options.all):
        parser.error("--pass, --diff and --all are for one log; write 'LOG --pass PASS' to choose a pass")
    return options, logs


def _step_through(
    log: str, read: Read, options: argparse.Namespace, settings: Settings, style: Style, page: PageRequest | None
) -> int:
    """A list is no verdict, so only diffs give the status `DIFFERENT`."""
    dumps = read_dumps(log, read)
    check_patterns(dumps, settings)
    choose_within_modules(dumps, settings.chosen_symbols)
    steps, notices = steps_of(dumps), [*left_out_of(dumps), *narrowed_to(settings)]
    gc.freeze()  # These live to the end, and the collector would search them again and again.
    if options.passes:
        chosen = {step for wanted in options.passes for step in choose(steps, wanted)}
        steps = [step for step in steps if step in chosen]
        numbers = {step.dump.number for step in steps}
        dumps = [dump for dump in dumps if dump.number in numbers]
    steps = [step for step in steps if not is_dump_left_out(step.dump, settings.chosen_symbols)]
    trouble = unread_in(dumps)
    shows_diffs, differs = bool(options.passes or options.diff), False
    drawing = None
    if page:
        from irgitdiff.passes.page import LogPage

        drawing = LogPage("<stdin>" if log == STDIN else log, len(steps), page.style)

    def results() -> Iterator[ComparedStep]:
        """One at a time, as each holds its documents."""
        nonlocal differs
        for step in steps:
            result = ComparedStep(step, settings)
            differs |= result.differs
            if drawing:
                drawing.add(result)
            yield result

    if options.format == "json":
        from irgitdiff.passes.records import results_json

        write(results_json(results(), notices, trouble))
    elif shows_diffs:
        _write_diffs(results(), style, shows_all=options.all or len(steps) == 1)
    else:
        rows = map(Row.of, results()) if drawing else rows_of(steps, settings)
        write(for_log(render_table(rows, style, shows_all=options.all, is_folder=os.path.isdir(log))))
    if options.format != "json":
        write(render_notices(notices))
    if page and drawing:
        page.place(drawing.render([*filter(None, [trouble]), *notices]))
    if trouble:
        raise IrGitDiffError(trouble)
    return DIFFERENT if differs and shows_diffs else EQUAL


def _write_diffs(results: Iterator[ComparedStep], style: Style, *, shows_all: bool) -> None:
    quiet, separator = [], ""
    for result in results:
        if result.is_notable or (shows_all and result.dump.number):
            write(for_log(separator + render_result(result, style)))
            separator = "\n"
        else:
            quiet.append(result)
    if not separator:
        write(for_log(render_table(map(Row.of, quiet), style, shows_all=False)))


def _diverge(
    logs: list[str], read: Read, options: argparse.Namespace, settings: Settings, style: Style, page: PageRequest | None
) -> int:
    good, bad = (read_dumps(log, read) for log in logs)
    check_patterns([*good, *bad], settings)
    choose_within_modules([*good, *bad], settings.chosen_symbols)
    divergence = find_divergence(good, bad, settings)
    if options.format == "json":
        from irgitdiff.passes.records import divergence_json

        write(divergence_json(divergence))
    else:
        write(for_log(render_divergence(divergence, logs, style, is_narrowed=bool(options.function))))
    if page:
        from irgitdiff.passes.page import render_divergence_page

        page.place(render_divergence_page(divergence, logs, page.style, is_narrowed=bool(options.function)))
    if divergence.trouble and not divergence.meeting:
        raise IrGitDiffError(divergence.trouble)
    return DIFFERENT if divergence.meeting else EQUAL

"""Print one file: with its constants decoded, with nodes underlined, or with stable names."""

from __future__ import annotations

import argparse
import gc
import os
import sys

from irgitdiff.cli.inputs import STDIN, converters_of, read_source
from irgitdiff.cli.options import Parser, add_printing_options, add_reading_options, positive, project_of
from irgitdiff.cli.output import style_of, write
from irgitdiff.engine import read
from irgitdiff.errors import IrGitDiffError, UnreadableError
from irgitdiff.git.encoding import as_git_stores_it
from irgitdiff.ir.document import Document
from irgitdiff.ir.limits import MAX_FILE_BYTES
from irgitdiff.ir.source import Source
from irgitdiff.languages import outline
from irgitdiff.render.printable import printable
from irgitdiff.render.printing.page import Page


def run(arguments: list[str]) -> int:
    parser = _parser()
    options = parser.parse(arguments)
    paths = [*options.operands, *options.paths]
    if len(paths) != 1:
        parser.error(f"expected one file, not {len(paths)}")
    gc.disable()  # A document is many small objects and no garbage.
    if options.textconv:
        _convert(paths[0], options)
    else:
        _show(paths[0], options)
    return 0


def _parser() -> Parser:
    parser = Parser("show", "FILE", __doc__)
    add = parser.add_argument
    add("--annotate", action="append", metavar="PATH", help="underline what has this structural path; may be repeated")
    parser.add_number("--context", "with --annotate, print only N lines around each caret (default: all)")
    add("--stable-names", action="store_true", help="rename values and aliases so that an insertion shifts none")
    add("--textconv", action="store_true", help="for git: never fail, and print an unreadable file as it is")
    add("--width", type=positive, metavar="N", help="columns for a line with carets (default: the terminal's, or 140)")
    add_reading_options(parser)
    add_printing_options(parser)
    return parser


def _show(path: str, options: argparse.Namespace) -> None:
    source = read_source(converters_of(project_of(options)), path)
    try:
        text = _printed(source, path, options)
    except UnreadableError as error:
        raise IrGitDiffError(
            f"cannot read {source.name} as IR: {str(error).removeprefix(f'{source.name}: ')}"
        ) from error
    if sys.stdout.isatty() and not options.annotate:
        text = "\n".join("\t".join(map(printable, line.split("\t"))) for line in text.split("\n"))
    write(text)


def _convert(path: str, options: argparse.Namespace) -> None:
    """git gives up on the whole command if its filter fails, so any trouble gives the file's own bytes."""
    with open(0 if path == STDIN else path, "rb", closefd=path != STDIN) as file:
        if os.fstat(file.fileno()).st_size > MAX_FILE_BYTES:
            while piece := file.read(1 << 20):
                write(piece.decode("utf-8", "surrogateescape"))
            return
        data = file.read()
    try:
        # Of a temporary copy, only the file's name tells what it was.
        name = os.path.basename(path) if os.path.isabs(path) else path
        data = as_git_stores_it(data, name, path)
        source = converters_of(project_of(options)).source(data, path, name)
        if not source.has_lines_of_file:
            data = source.text.encode("utf-8", "surrogateescape")
        text = _printed(source, path, options)
    except Exception:
        text = data.decode("utf-8", "surrogateescape")
    write(text)


def _printed(source: Source, path: str, options: argparse.Namespace) -> str:
    project = project_of(options)
    settings, values = project.settings(path), project.values(path)
    # A configured `elide` is for the context lines of reports. Here it would drop data that nobody asked to lose.
    style = style_of({key: value for key, value in values.items() if key != "elide" or options.elide is not None})

    def read_text(text: str) -> Document:
        document = read(source if text is source.text else Source(text, source.name), settings)
        settings.language = document.language  # new names must not make it look like another
        return document

    text = source.text
    if options.stable_names:
        from irgitdiff.render.stable import with_stable_names

        text = with_stable_names(text, read_text, outline, settings.declared)
        if not options.annotate and not style.may_respell(text):
            return text
    document = read_text(text)
    if not options.annotate:
        return Page(document, style, is_report=False).whole_text()

    from irgitdiff.render.annotated import render_annotated
    from irgitdiff.render.printing.search import find

    nodes = [node for wanted in options.annotate for node in find(document, wanted)]
    return render_annotated(document, [(node, node.path) for node in nodes], style, context=options.context)

"""`format_ir` and `print_with_annotations`."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from typing import TextIO

from irgitdiff.api.document import Document
from irgitdiff.api.inputs import parse
from irgitdiff.api.options import style_of
from irgitdiff.render.annotated import render_annotated
from irgitdiff.render.printing import search
from irgitdiff.render.printing.nodes import Node
from irgitdiff.render.printing.page import Page
from irgitdiff.render.printing.printer import PrintHooks

Annotations = Mapping[Node, str] | Mapping[str, str] | Mapping[Node | str, str] | Iterable[tuple[Node | str, str]]

_WIDTH = 400  # columns; wide, so that ordinary statements are not cut


def format_ir(
    document: object,
    *,
    hooks: PrintHooks | None = None,
    hex_limit: int = -1,
    elide: int | None = None,
    annotations: Annotations | None = None,
    context: int | None = None,
    color: bool = False,
    width: int = _WIDTH,
) -> str:
    """The document's own text, with hooks applied and constants decoded.

    With `annotations`, it is what `print_with_annotations` prints.
    """
    parsed = parse(document)
    lines_around = {} if context is None else {"context": context}
    style = style_of(hooks=hooks, hex_limit=hex_limit, elide=elide, color=color, width=width, **lines_around)
    if annotations is None:
        return Page(parsed.table, style, is_report=False).whole_text()
    return render_annotated(parsed.table, _nodes(parsed, annotations), style, context=context)


def print_with_annotations(
    document: object,
    annotations: Annotations,
    *,
    hooks: PrintHooks | None = None,
    hex_limit: int = -1,
    elide: int | None = None,
    context: int | None = None,
    color: bool = False,
    width: int = _WIDTH,
    file: TextIO | None = None,
) -> None:
    """Print numbered lines, with each node, or whatever each path finds, underlined and labelled."""
    text = format_ir(
        document,
        hooks=hooks,
        hex_limit=hex_limit,
        elide=elide,
        annotations=annotations,
        context=context,
        color=color,
        width=width,
    )
    print(text, end="", file=file)


def _nodes(document: Document, annotations: Annotations) -> Iterator[tuple[Node, str]]:
    for target, label in annotations.items() if isinstance(annotations, Mapping) else annotations:
        if isinstance(target, str):
            yield from ((node, label) for node in search.find(document.table, target))
        elif isinstance(target, Node) and target.belongs_to(document.table):
            yield target, label
        else:
            raise ValueError(f"{target!r} is neither a path nor a node of this document")

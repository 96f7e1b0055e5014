"""Prints a file with some of its nodes underlined and labelled."""

from __future__ import annotations

from collections.abc import Iterable

from irgitdiff.constants.locate import literal_span
from irgitdiff.ir.document import Document
from irgitdiff.render.frame import Frame
from irgitdiff.render.printing.nodes import Element, Node
from irgitdiff.render.printing.page import Annotation
from irgitdiff.render.side import Side
from irgitdiff.render.snippet import with_context
from irgitdiff.render.style import Style
from irgitdiff.result import ElementMark, Mark


def render_annotated(
    document: Document, annotations: Iterable[tuple[Node, str]], style: Style, *, context: int | None = None
) -> str:
    """Numbered lines: all of them, or those within `context` of a caret. Only lines with carets are cut to fit."""
    side = Side(document.source, document, "error", style)
    marks: dict[int, list[Mark]] = {}
    for node, label in annotations:
        mark = _annotation(document, node, label)
        number = side.extent(mark)[0]
        mark.end = side.clip(mark, number, label).end
        marks.setdefault(number, []).append(mark)

    numbers = list(range(1, side.last_line + 1)) if context is None else with_context(marks, context, side.last_line)
    frame = Frame(style, len(str(max(numbers, default=1))))
    previous = None
    for number, lines in side.lines(numbers, marks).items():
        if previous and number > previous + 1:
            frame.fold()
        for line in lines:
            if line.underlines:
                frame.source(str(line.number or ""), line, side.role)
            else:
                frame.uncut(line)
        previous = number
    return frame.text()


def _annotation(document: Document, node: Node, label: str) -> Annotation:
    start, end = node.span
    what = f"{node.constant.element_type} = {node.text}" if isinstance(node, Element) else node.kind
    described = f"{node.path}: {what}"
    unprinted_label = described if label in ("", node.path) else f"{label} ({described})"
    if not isinstance(node, Element):
        return Annotation(start, end, label, None, unprinted_label)
    element = ElementMark(node.constant, node.index, start, end)
    written = (
        None if node.part.definition else literal_span(document.source.text, start, end, node.constant, node.index)
    )
    if written is None:
        return Annotation(start, end, unprinted_label, element, unprinted_label)
    return Annotation(*written, label, element, unprinted_label)

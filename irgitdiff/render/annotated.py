"""Prints a file with some of its nodes underlined and labelled."""

from __future__ import annotations

from collections.abc import Iterable

from irgitdiff.constants.locate import literal_span
from irgitdiff.ir.document import Document
from irgitdiff.render.frame import Frame
from irgitdiff.render.printing.nodes import Element, Node
from irgitdiff.render.printing.page import LabelledMark
from irgitdiff.render.printout import Printout, clipped, last_line
from irgitdiff.render.style import Style
from irgitdiff.result import ElementMark, Mark


def render_annotated(
    document: Document, annotations: Iterable[tuple[Node, str]], style: Style, *, context: int | None = None
) -> str:
    """Numbered lines: all of them, or those within `context` of a caret. Only lines with carets are cut to fit."""
    source = document.source
    marks: dict[int, list[Mark]] = {}
    for node, label in annotations:
        mark = _annotation(document, node, label)
        number = source.line_of(mark.start)
        mark.end = clipped(source, mark, number).end
        marks.setdefault(number, []).append(mark)

    end = last_line(source)
    numbers = list(range(1, end + 1)) if context is None else _with_context(marks, context, end)
    frame = Frame(style, len(str(max(numbers, default=1))))
    previous = None
    for number, lines in Printout(source, document, style, is_report=False).lines(numbers, marks).items():
        if previous and number > previous + 1:
            frame.fold()
        for line in lines:
            if line.underlines:
                frame.marked(str(line.number or ""), line, "|", "error")
            else:
                frame.whole(str(line.number or ""), line)
        previous = number
    return frame.text()


def _with_context(lines: Iterable[int], context: int, last: int) -> list[int]:
    """The lines and their neighbours, in order. A gap of one line is filled, as a fold would be no shorter."""
    shown: list[int] = []
    for line in sorted(lines):
        first = max(line - context, 1)
        if shown and first <= shown[-1] + 2:
            first = shown[-1] + 1
        shown += range(first, max(min(line + context, last), line) + 1)
    return shown


def _annotation(document: Document, node: Node, label: str) -> LabelledMark:
    start, end = node.span
    what = f"{node.constant.element_type} = {node.text}" if isinstance(node, Element) else node.kind
    described = f"{node.path}: {what}"
    unprinted_label = described if label in ("", node.path) else f"{label} ({described})"
    if not isinstance(node, Element):
        return LabelledMark(start, end, label, None, unprinted_label)
    element = ElementMark(node.constant, node.index, start, end)
    written = (
        None if node.part.definition else literal_span(document.source.text, start, end, node.constant, node.index)
    )
    if written is None:
        return LabelledMark(start, end, unprinted_label, element, unprinted_label)
    return LabelledMark(*written, label, element, unprinted_label)

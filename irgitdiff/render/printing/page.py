"""Prints stretches of a file through hooks, and parses only the rows where a hook can apply."""

from __future__ import annotations

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property

from irgitdiff.ir.document import OP, SKIPPED, Document
from irgitdiff.ir.node import CONSTANT
from irgitdiff.ir.node import Node as Part
from irgitdiff.render.line import Line, Underline
from irgitdiff.render.printing.constants import ConstantHook
from irgitdiff.render.printing.nodes import Node, Statement, definition_node, parse_definitions
from irgitdiff.render.printing.printer import Job, Layers, PrintHooks
from irgitdiff.render.printing.tracking import untagged
from irgitdiff.render.style import Style
from irgitdiff.result import ElementMark, Mark


class LabelledMark(Mark):
    """A mark with a second label, for when its node is not printed and the carets go to one around it."""

    __slots__ = ("unprinted_label",)

    def __init__(self, start: int, end: int, label: str, element: ElementMark | None, unprinted_label: str) -> None:
        super().__init__(start, end, label, element)
        self.unprinted_label = unprinted_label


class Page:
    """A report shows a few lines cut to its width; anything else shows a file in full."""

    def __init__(self, document: Document, style: Style, *, is_report: bool) -> None:
        self._document = document
        self._source = document.source
        constants = ConstantHook(style.hex_limit, style.elide, style.width if is_report else None)
        self._layers = Layers([*filter(None, [style.hooks]), PrintHooks(constant=constants)])
        self._trigger = None if style.hooks else re.compile(constants.trigger())
        if not is_report and (style.hooks or style.elide is not None):
            parse_definitions(document)

    def whole_text(self) -> str:
        end = len(self._source.text)
        return Job(self._source, self._layers).stretch(0, end, self._hooked(0, end))

    def lines(self, number: int, marks: Mapping[int, Sequence[Mark]]) -> dict[int, list[Line]]:
        """One line, and any others that share a hooked node with it, by their numbers."""
        numbers, grown = range(0), range(number, number + 1)
        while grown != numbers:
            numbers = grown
            start, end = self._source.line_span(numbers[0])[0], self._source.line_span(numbers[-1])[1]
            own_marks = [mark for line in numbers for mark in marks.get(line, ())]
            nodes = self._hooked(start, end, own_marks)
            first = min([start, *(node.span[0] for node in nodes)])
            last = max([end, *(node.span[1] for node in nodes)])
            grown = range(self._source.line_of(first), self._source.line_of(last) + 1)

        job = Job(self._source, self._layers, own_marks)
        text, spans = untagged(job.stretch(start, end, nodes))
        underlines = [
            Underline(*spans.get(index, (len(text), len(text))), _label(mark, index in job.unprinted))
            for index, mark in enumerate(own_marks)
        ]
        lines = _split(text, underlines)
        if len(lines) != len(numbers):
            lines[0].number = numbers[0]
            return {line: lines if line == number else [] for line in numbers}
        for line, own_number in zip(lines, numbers, strict=True):
            line.number = own_number
        return {own_number: [line] for line, own_number in zip(lines, numbers, strict=True)}

    def _hooked(self, start: int, end: int, marks: Iterable[Mark] = ()) -> list[Node]:
        """In order, the outermost nodes between two offsets, or across them, that a hook may change."""
        elements = [mark.element for mark in marks if mark.element]
        roots = [self._row_node(row) for row in self._rows(start, end, elements)]
        roots += self._definition_nodes(start, end)
        nodes = [
            node
            for root in roots
            for node in ([root] if root.kind in self._layers.kinds else self._layers.hooked_nodes(root))
            if node.span[0] < end and start < node.span[1]
        ]
        for element in elements:
            if not any(node.span[0] < element.end and element.start < node.span[1] for node in nodes):
                nodes.append(self._loose_node(element))
        return sorted(nodes, key=lambda node: node.span)

    def _rows(self, start: int, end: int, elements: Sequence[ElementMark]) -> Iterable[int]:
        shapes = self._document.shapes
        if self._trigger is None:
            rows: Iterable[int] = range(self._document.row_at(start), self._document.row_at(end) + 1)
        else:
            rows = sorted(
                {*self._triggered_rows(self._trigger, start, end), *(self._document.row_at(e.start) for e in elements)}
            )
        return [row for row in rows if row < len(shapes) and shapes[row].kind != SKIPPED]

    def _triggered_rows(self, trigger: re.Pattern[str], start: int, end: int) -> Iterator[int]:
        document = self._document
        while found := trigger.search(document.source.text, start, end):
            row = self._document.row_at(found.start())
            yield row
            is_last = row + 1 >= len(document.starts)
            start = max(end if is_last else document.locate(document.starts[row + 1]), found.end())

    def _row_node(self, row: int) -> Node:
        shape, parts = self._document.shapes[row], self._document.row_parts(row)
        is_op = shape.kind == OP and not shape.closes and bool(parts.children)
        return Statement(self._document, row) if is_op else Node(self._document, parts, row=row)

    @cached_property
    def _definitions(self) -> list[Node]:
        nodes = (definition_node(self._document, definition) for definition in self._document.definitions.values())
        return sorted(filter(None, nodes), key=lambda node: node.span)

    def _definition_nodes(self, start: int, end: int) -> list[Node]:
        first = bisect_right(self._definitions, start, key=lambda node: node.span[1])
        return self._definitions[first : bisect_left(self._definitions, end, key=lambda node: node.span[0])]

    def _loose_node(self, element: ElementMark) -> Node:
        """A literal that is in no row, such as one in a table of constants."""
        part = Part(CONSTANT, "", element.start, element.end)
        part.constant = element.constant
        return Node(self._document, part)


def _label(mark: Mark, is_unprinted: bool) -> str:
    return mark.unprinted_label if is_unprinted and isinstance(mark, LabelledMark) else mark.label


def _split(text: str, underlines: Sequence[Underline]) -> list[Line]:
    """An underline that a hook spread over several lines stays under the first."""
    lines, start = [], 0
    for piece in text.split("\n"):
        end = start + len(piece)
        own = [
            Underline(u.start - start, min(u.end, end) - start, u.label) for u in underlines if start <= u.start <= end
        ]
        lines.append(Line(None, piece, own))
        start = end + 1
    return lines

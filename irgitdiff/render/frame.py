"""Draws one block of a report: a title, numbered lines with their carets, and notes.

error[operand-changed]: the title
  --> a/add.mlir:9:23
   |
 9 |   %2 = arith.addi %0, %1 : i32
   |                   --  -- a label
   |                   |
   |                   a label that hangs
   = a note
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from irgitdiff.ir.source import Source
from irgitdiff.render.line import CUT, Line, windows
from irgitdiff.render.printable import cells, printable
from irgitdiff.render.style import Style
from irgitdiff.render.words import wrapped

_DEEPEST_INDENT = 20
_CARETS = {"old": "-", "new": "^", "error": "^"}


class Frame:
    def __init__(self, style: Style, gutter: int) -> None:
        self._style = style
        self._gutter = gutter
        self._room = style.width - gutter - len(" | ")
        self._lines: list[str] = []
        self._arrow = "-->"

    def text(self) -> str:
        return "".join(line + "\n" for line in self._lines)

    def title(self, severity: str, code: str, message: str) -> None:
        head, paint = f"{severity}[{code}]", self._style.paint
        first, *rest = wrapped(printable(message), self._style.width - 2, used=len(head))
        self._lines.append(paint(severity, head) + paint("title", f": {first}"))
        self._lines += ["  " + paint("title", line) for line in rest]

    def location(self, source: Source, offset: int) -> None:
        line, column = source.position(min(max(offset, 0), len(source.text)))
        where = f"{printable(source.name)}:{line}:{column}" if source.name else f"line {line}, column {column}"
        self._lines.append(f"{' ' * self._gutter}{self._style.paint('gutter', self._arrow)} {where}")
        self._arrow = ":::"

    def blank(self) -> None:
        self._under("")

    def fold(self, what: str = "") -> None:
        self._lines.append(self._style.paint("gutter", f"{CUT:<{self._gutter + 2}} {what}".rstrip()))

    def note(self, text: str) -> None:
        for index, line in enumerate(wrapped(printable(text), self._room)):
            self._lines.append(f"{' ' * self._gutter} {' ' if index else self._style.paint('gutter', '=')} {line}")

    def spare_indent(self, lines: Iterable[Line]) -> int:
        """How much indentation visible lines that are drawn together can all lose."""
        filled = [line for line in lines if line.text.strip()]
        indent = min((line.indent for line in filled), default=0)
        indent = min([indent, *(line.underlines[0].start for line in filled if line.underlines)])
        return indent if indent > _DEEPEST_INDENT or any(len(line.text) > self._room for line in filled) else 0

    def source(self, numbers: str, line: Line, role: str, sign: str = "") -> None:
        """A visible line in the colour of a role. A sign in the gutter says that all of it came or went."""
        paint = self._style.paint
        edge = paint("gutter", numbers.rjust(self._gutter)) + " " + (paint(role, sign) or paint("gutter", "|"))
        for window in windows(line, self._room):
            text = paint(role, window.text) if sign and not window.underlines else self._highlighted(window, role)
            self._lines.append(f"{edge} {text}" if text else edge)
            if window.underlines:
                self._underline(window, role)

    def uncut(self, line: Line) -> None:
        """A line without carets, however long."""
        self._lines.append(
            self._style.paint("gutter", f"{line.number or '':>{self._gutter}} |") + f" {line.text}".rstrip()
        )

    def _highlighted(self, line: Line, role: str) -> str:
        text, done = "", 0
        for span in line.underlines:
            start = max(span.start, done)
            text += line.text[done:start] + self._style.paint(role, line.text[start : span.end])
            done = max(start, span.end)
        return text + line.text[done:]

    def _underline(self, line: Line, role: str) -> None:
        carets, labels = "", {}
        for span in line.underlines:
            start = cells(line.text[: span.start])
            end = max(cells(line.text[: span.end]), start + 1)
            carets = carets.ljust(start).ljust(end, _CARETS[role])
            if span.label:
                # A label that several spans share is written once, at the last of them.
                labels[printable(span.label)] = start, end
        hanging = sorted((start, end, label) for label, (start, end) in labels.items())
        if hanging and hanging[-1][1] == len(carets) and len(carets) + 1 + cells(hanging[-1][2]) <= self._room:
            carets += " " + hanging.pop()[2]
        self._under(carets, role)
        while hanging:
            start, _, label = hanging.pop()
            self._hang(label, start, [other[0] for other in hanging], role)

    def _hang(self, label: str, column: int, waiting: Sequence[int], role: str) -> None:
        """A label below its span, beside the bars that lead down to the labels on its left."""
        bars = ""
        for bar in waiting:
            bars = bars.ljust(bar).ljust(bar + 1, "|") if bar < column else bars
        column = max(min(column, self._room - cells(label)), len(bars) + 1 if bars else 0)
        if self._room - column < min(cells(label), self._room // 3):
            bars, column = "", max(self._room - cells(label), 0)
        for text in wrapped(label, self._room - column):
            self._under(bars.ljust(column) + text, role)

    def _under(self, text: str, role: str = "gutter") -> None:
        edge, mark = f"{' ' * self._gutter} {self._style.paint('gutter', '|')}", text.lstrip(" ")
        self._lines.append(f"{edge} {' ' * (len(text) - len(mark))}{self._style.paint(role, mark)}" if mark else edge)

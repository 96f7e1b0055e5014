"""Draws one block of a report: a title, numbered lines with their carets, and notes.

error[operand-changed]: the title
  --> a/add.mlir:9:23
   |
 9 |   %2 = arith.addi %0, %1 : i32
   |                   --  -- a label
   |                   a label that hangs
   = a note
"""

from __future__ import annotations

from collections.abc import Iterable

from irgitdiff.ir.source import Source
from irgitdiff.render.line import CUT, Line, windows
from irgitdiff.render.printable import cells, printable
from irgitdiff.render.style import Style
from irgitdiff.render.words import wrapped

_DEEPEST_INDENT = 20
_LONGEST_TOKEN = 24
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
        head, paint = f"{severity}[{code}]" if code else severity, self._style.paint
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

    def source(self, numbers: str, line: Line, role: str, sign: str = "", *, carets: bool = True) -> None:
        """A visible line in the colour of a role. A sign in the gutter says that all of it came or went."""
        paint = self._style.paint
        edge = paint("gutter", numbers.rjust(self._gutter)) + " " + (paint(role, sign) or paint("gutter", "|"))
        for window in windows(line, self._room):
            text = paint(role, window.text) if sign and not window.underlines else self._highlighted(window, role)
            self._lines.append(f"{edge} {text}" if text else edge)
            if window.underlines and carets:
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
        """The rightmost label follows its carets, and the others hang below theirs. What does not fit is a note."""
        carets, labelled = "", {}
        for span in line.underlines:
            start = cells(line.text[: span.start])
            end = max(cells(line.text[: span.end]), start + 1)
            carets = carets.ljust(start).ljust(end, _CARETS[role])
            if span.label:
                # A label that several spans share is written once, at the last of them.
                labelled[printable(span.label)] = start, end, line.text[span.start : span.end]
        labels = sorted(labelled, key=labelled.__getitem__)
        if labels and labelled[labels[-1]][1] == len(carets) and len(carets) + 1 + cells(labels[-1]) <= self._room:
            carets += " " + labels.pop()
        self._under(carets, role)
        hanging = [label for label in labels if labelled[label][0] + cells(label) <= self._room]
        for index, label in reversed(list(enumerate(hanging))):
            bars = ""
            for column in (labelled[other][0] for other in hanging[:index]):
                bars = bars.ljust(column).ljust(column + 1, "|")
            column = labelled[label][0]
            self._under(bars[:column].ljust(column) + label, role)
        for label in labels:
            if label not in hanging:
                token = labelled[label][2]
                self.note(f"{token}: {label}" if len(labelled) > 1 and 0 < len(token) <= _LONGEST_TOKEN else label)

    def _under(self, text: str, role: str = "gutter") -> None:
        edge, mark = f"{' ' * self._gutter} {self._style.paint('gutter', '|')}", text.lstrip(" ")
        self._lines.append(f"{edge} {' ' * (len(text) - len(mark))}{self._style.paint(role, mark)}" if mark else edge)

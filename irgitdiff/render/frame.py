"""Draws numbered lines for a terminal, with their carets, labels and notes.

a title
   v a lead, about the lines below
 9 ~   %2 = arith.addi %0, %1 : i32
   |                   ^^  ^^ a label
   |                   a label that hangs
   = a note
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence

from irgitdiff.render.line import CUT, Line, is_one_clear_window, pieces, windows
from irgitdiff.render.printable import cells, printable
from irgitdiff.render.style import Style
from irgitdiff.render.words import wrapped

_DEEPEST_INDENT = 20  # columns; more would leave little room for the code
_HUGE_LINE = 400  # characters; a shorter line of new or removed text is printed whole, however narrow the window
_HEAD_OF_HUGE, _TAIL_OF_HUGE = 240, 80  # the op and the start of its data; its type
_LINES_IN_A_PIECE = 1000  # spares copies of a huge function's text
_CODE = r"(error|remark)\[[\w-]+\]"


class _Label:
    __slots__ = ("end", "start", "text")

    def __init__(self, text: str, start: int, end: int) -> None:
        self.text = text
        self.start = start
        self.end = end
        """The columns of its carets."""


class Frame:
    def __init__(self, style: Style, gutter: int, width: int | None = None) -> None:
        """The width is the style's, unless this is one of several columns."""
        self._style = style
        self._gutter = gutter
        self._room = (width or style.width) - gutter - len(" | ")
        self.lines: list[str] = []

    def text(self) -> str:
        return "".join(self.pieces())

    def pieces(self) -> Iterator[str]:
        for start in range(0, len(self.lines), _LINES_IN_A_PIECE):
            yield "\n".join([*self.lines[start : start + _LINES_IN_A_PIECE], ""])

    def add(self, drawn: str) -> None:
        self.lines.append(drawn)

    def heading(self, text: str) -> None:
        """It is one line, so that its path stays beside its function."""
        self.lines.append(self._style.paint("title", printable(text)))

    def title(self, code: str, text: str) -> None:
        """A code is such as `error[op-added]`."""
        head = f"{code}: "
        first, *rest = wrapped(printable(text), self._style.width - 2, used=len(head) - 2)
        self.lines.append(self._worded(head + first, "title"))
        self.lines += ["  " + self._style.paint("title", line) for line in rest]

    def fold(self, what: str = "") -> None:
        self.lines.append(self._style.paint("gutter", f"{CUT:<{self._gutter + 2}} {what}".rstrip()))

    def lead(self, text: str) -> None:
        self._paragraph("v", printable(text), "title")

    def label(self, text: str) -> None:
        self._paragraph("|", printable(text), "")

    def note(self, text: str) -> None:
        self._paragraph("=", printable(text), "")

    def _paragraph(self, sign: str, text: str, role: str) -> None:
        first, *rest = wrapped(text, self._room - 2, used=-2)
        self._under(self._worded(first, role), sign)
        for line in rest:
            self._under(
                "  " + self._style.paint("title" if re.match(_CODE, text) else role, line), sign if sign == "|" else " "
            )

    def spare_indent(self, lines: Iterable[Line]) -> int:
        """How much indentation visible lines that are drawn together can all lose."""
        indents, is_tight = [], False
        for line in lines:
            if line.text.strip():
                indents.append(min(line.indent, line.underlines[0].start) if line.underlines else line.indent)
                if indents[-1] <= _DEEPEST_INDENT // 2:
                    return 0
                is_tight |= len(line.text) > self._room
        indent = min(indents, default=0)
        return indent if indent > _DEEPEST_INDENT or is_tight else 0

    def has_room_for(self, line: Line) -> bool:
        return len(line.text) <= self._room

    def whole(self, numbers: str, line: Line, sign: str = "|", role: str = "") -> None:
        """A visible line without carets, however narrow the window. With a sign, a huge one is cut."""
        text = _unless_huge(line.text) if role else line.text
        is_highlighted = line.underlines and text is line.text
        painted = self._highlighted(line, role) if is_highlighted else self._style.paint(role, text)
        self._source(numbers, sign, role or "gutter", painted)
        for span in line.underlines:
            if span.label:
                self._paragraph("|", printable(span.label), role)

    def wrapped(self, numbers: str, line: Line, sign: str, role: str) -> None:
        """The same within the width, for a column."""
        shown = line if len(line.text) < _HUGE_LINE else Line(line.number, _unless_huge(line.text))
        for index, piece in enumerate(pieces(shown, self._room) or [line]):
            text = self._highlighted(piece, role) if shown.underlines else self._style.paint(role, piece.text)
            self._source("" if index else numbers, sign, role, text)

    def marked(self, numbers: str, line: Line, sign: str, role: str) -> None:
        """A visible line with its carets. If no one window shows it well, it goes on in further lines, unless huge."""
        mark_role = role if role in ("old", "error") else "new"
        cut = windows(line, self._room)
        if role != "error" and len(line.text) < _HUGE_LINE and not is_one_clear_window(line, cut, self._room):
            cut = pieces(line, self._room)
        for index, window in enumerate(cut):
            self._source("" if index else numbers, sign, role, self._highlighted(window, mark_role))
            if window.underlines:
                self._underline(window, mark_role)

    def _source(self, numbers: str, sign: str, role: str, text: str) -> None:
        numbers, paint = numbers.rjust(self._gutter), self._style.paint
        if self._style.color:
            numbers, sign = paint("gutter", numbers), paint("gutter" if sign == "|" else role, sign)
        self.lines.append(f"{numbers} {sign} {text}" if text else f"{numbers} {sign}")

    def _highlighted(self, line: Line, role: str) -> str:
        if not self._style.color:
            return line.text
        text, done = "", 0
        for span in line.underlines:
            start = max(span.start, done)
            text += line.text[done:start] + self._style.paint(role, line.text[start : span.end])
            done = max(start, span.end)
        return text + line.text[done:]

    def _underline(self, line: Line, role: str) -> None:
        """A label follows its carets, or else hangs below."""
        runs, labelled = [], {}
        for span in line.underlines:
            start = cells(line.text[: span.start])
            runs.append((start, max(cells(line.text[: span.end]), start + 1)))
            if span.label:
                # A label that several spans share is written once, at the last of them.
                labelled[span.label] = _Label(printable(span.label), *runs[-1])
        carets = ""
        for start, end in runs:
            carets = carets.ljust(start).ljust(end, "-" if role == "old" else "^")
        labels = sorted(labelled.values(), key=lambda label: label.start)
        inline = self._inline(carets, labels)
        text, done = "", 0
        for column, label in sorted(inline, key=lambda placed: placed[0]):
            text += self._painted(carets[done:column].ljust(column - done), role) + self._worded(label.text, role)
            done = column + cells(label.text)
            labels.remove(label)
        self._under(text + self._painted(carets[done:], role))
        self._hang(labels, role)

    def _inline(self, carets: str, labels: Sequence[_Label]) -> list[tuple[int, _Label]]:
        """The labels that fit in the line of carets, with their columns."""
        placed: list[tuple[int, _Label]] = []
        for label in labels:
            end = label.end + 1 + cells(label.text)
            if end <= self._room and not carets[label.end : end + 2].strip():
                placed.append((label.end + 1, label))
        return placed

    def _hang(self, labels: Sequence[_Label], role: str) -> None:
        """From the right, each under its carets. One that is too long for that starts further left."""
        for index, label in reversed(list(enumerate(labels))):
            column = min(label.start, self._room - cells(label.text))
            if column < 0:
                self._paragraph("|", label.text, role)
                continue
            bars = ""
            for other in labels[:index]:
                if other.start < column - 1 and other.start + cells(other.text) <= self._room:
                    bars = bars.ljust(other.start).ljust(other.start + 1, "|")
            self._under(self._painted(bars.ljust(column), role) + self._worded(label.text, role))

    def _painted(self, text: str, role: str) -> str:
        """Without colour on the blanks at its ends."""
        core = text.strip(" ")
        return text.replace(core, self._style.paint(role, core), 1) if core else text

    def _worded(self, text: str, role: str) -> str:
        """A label or a title, in which a finding's code has the colour of its severity."""
        paint = self._style.paint
        if self._style.color and (code := re.match(_CODE, text)):
            return paint(code[1], code[0]) + paint("title", text[code.end() :])
        return paint("old" if role == "new" and text != "added" else role, text)  # a label tells the old text

    def _under(self, text: str, sign: str = "|") -> None:
        self.lines.append(f"{' ' * self._gutter} {self._style.paint('gutter', sign)} {text}")


def _unless_huge(text: str) -> str:
    if len(text) < _HUGE_LINE:
        return text
    hidden = len(text) - _HEAD_OF_HUGE - _TAIL_OF_HUGE
    return f"{text[:_HEAD_OF_HUGE]} {CUT} {hidden:,} more characters {CUT} {text[-_TAIL_OF_HUGE:]}"

"""Draws a listing's entries as the rows of a table: the old line's number and text, and then the new line's."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, groupby, islice
from operator import itemgetter

from irgitdiff.render.html.markup import escaped
from irgitdiff.render.html.tokens import Token, Tokens, attribute_of
from irgitdiff.render.line import Line, windows
from irgitdiff.render.listing.line_map import LineMap
from irgitdiff.render.listing.model import ADDED, AFTER, BEFORE, CHANGED, MOVED, REMOVED, Caption, Entry
from irgitdiff.support.sequence import common_length
from irgitdiff.support.spool import Spool

ROWS_IN_A_TABLE = 40
"""About a screenful. The browser lays out, and the script colours, only the tables that are near."""
_LONGEST_LINE = 600  # characters, or some eight wrapped lines; what is longer is a constant as a rule
_STARTS = {
    ADDED: "<tr class=added>",
    REMOVED: "<tr class=removed>",
    CHANGED: "<tr class=changed>",
    MOVED: "<tr class=moved>",
}
_SIGNS = {ADDED: " +", REMOVED: "- ", CHANGED: "-+", MOVED: ">>"}
_NUMBERS = ("<td class=b>", "<td class=a>")
_MARKS = ("del", "ins")
_INDENT = "\xa0"  # it is kept without a style sheet, and browsers copy and find it as a space
_PADDING = " " * 12  # before a comment, where it would only make the line wrap
_ALONE, _LEFT, _RIGHT = ("", ""), ('<div class="replaced"><div>', "</div>"), ("<div>", "</div></div>")
_COLUMNS = '<colgroup><col width="5%"><col width="45%"><col width="5%"><col width="45%"></colgroup>'


class Rows:
    def __init__(self, line_map: LineMap) -> None:
        self._map = line_map
        self.tokens = Tokens(line_map)

    def draw(self, entries: Sequence[Entry]) -> list[str]:
        """A row for each."""
        old = self._tokens_by_line(BEFORE, [entry.before_number for entry in entries])
        new = self._tokens_by_line(AFTER, [entry.after_number for entry in entries])
        rows = []
        for entry in entries:
            signs = _SIGNS.get(entry.sign, "  ")
            rows.append(
                _STARTS.get(entry.sign, "<tr>")
                + self._cells(BEFORE, entry.before_number, entry.before, signs[BEFORE], old)
                + self._cells(AFTER, entry.after_number, entry.after, signs[AFTER], new)
            )
        return rows

    def _tokens_by_line(self, side: int, numbers: Iterable[int]) -> dict[int, list[Token]]:
        """Consecutive lines share a list. One line can hold a whole program, so only its start counts."""
        runs: list[tuple[int, int, list[int]]] = []
        for line in sorted(set(numbers) - {0}):
            start, end = self._map.sources[side].line_span(line)
            first, _, lines = runs.pop() if runs and runs[-1][1] + 1 == start else (start, end, [])
            lines.append(line)
            runs.append((first, min(end, start + _LONGEST_LINE), lines))
        found: dict[int, list[Token]] = {}
        for start, end, lines in runs:
            found |= dict.fromkeys(lines, self.tokens.between(side, start, end))
        return found

    def _cells(self, side: int, number: int, lines: Sequence[Line], sign: str, tokens: dict[int, list[Token]]) -> str:
        if not number:
            return "<td><td class=none>"
        source, codes = self._map.sources[side], []
        start, end = source.line_span(number)
        written = source.text[start : min(end, start + _LONGEST_LINE)]
        for line in lines:
            for window in windows(line, _LONGEST_LINE) if len(line.text) > _LONGEST_LINE else [line]:
                kept = written if window.text == written else written[: _common(written, window.text)]
                attribute = attribute_of(tokens[number], start, kept) if tokens[number] else ""
                opening = f'<code data-t="{attribute}">' if attribute else "<code>"
                codes.append(f"{opening}{_marked(window, _MARKS[side])}</code>")
        return f"{_NUMBERS[side]}{number} {escaped(sign)}<td>{'<br>'.join(codes)}"


def _marked(line: Line, tag: str) -> str:
    indent = line.indent
    text, parts, done = line.text, [_INDENT * indent], indent
    for span in line.underlines:
        start, end = max(span.start, done), max(span.end, done)
        if start < end or span.start == span.end == start:
            parts.append(f"{escaped(text[done:start])}<{tag}>{escaped(text[start:end])}</{tag}>")
            done = end
    marked = "".join(parts) + escaped(text[done:])
    return re.sub(f"{_PADDING}+", r'<span class="padding">\g<0></span>', marked) if _PADDING in marked else marked


def sentence(caption: Caption, anchor: str) -> str:
    """Its code is the link to it."""
    return f'<a class="code" href="#{anchor}">{escaped(caption.code)}</a> {escaped(caption.text)}'


def wide_row(kind: str, content: str, attributes: str = "") -> str:
    return f'<tr class="{kind}"{attributes}><td colspan=4>{content}'


def table(rows: Sequence[str]) -> str:
    """Its class tells the style sheet how much room to keep for it."""
    size = min(max(round(len(rows) / 10), 0), ROWS_IN_A_TABLE // 10)
    return f'<table class="lines size{size}" width="100%">{_COLUMNS}{"".join(rows)}</table>'


def tables(rows: Iterable[str]) -> Iterator[str]:
    for (opening, closing), runs in groupby(_framed_runs(rows), itemgetter(0)):
        own = chain.from_iterable(map(itemgetter(1), runs))
        yield opening
        while some := list(islice(own, ROWS_IN_A_TABLE)):
            yield table(some)
        yield closing


def _framed_runs(rows: Iterable[str]) -> Iterator[tuple[tuple[str, str], Iterable[str]]]:
    """Lines that went stand beside those that came in their place, though neither stands for the other."""
    gone: Iterable[str] = ()
    for start, run in groupby(rows, lambda row: row[: row.index(">") + 1]):
        if gone and start == _STARTS[ADDED]:
            yield from ((_LEFT, gone), (_RIGHT, run))
        else:
            yield _ALONE, gone
            if start == _STARTS[REMOVED]:
                gone = Spool(run)
                continue
            yield _ALONE, run
        gone = ()
    yield _ALONE, gone


def _common(written: str, printed: str) -> int:
    return common_length(written, 0, printed, 0, min(len(written), len(printed)))

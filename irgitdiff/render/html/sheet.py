"""Draws one comparison as its part of a page."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from hashlib import sha256
from itertools import groupby

from irgitdiff.check.differences import Edit
from irgitdiff.constants.decode import format_of
from irgitdiff.ir.constant import Constant
from irgitdiff.ir.pairing import UNPAIRED
from irgitdiff.render.html.changes import ChangedRows
from irgitdiff.render.html.graphs import graph_of
from irgitdiff.render.html.listed import ListedRows, ListedSection
from irgitdiff.render.html.markup import compact, escaped, packed, paragraphs
from irgitdiff.render.html.order import Departure, Order, arrivals
from irgitdiff.render.html.rows import Rows, sentence, tables, wide_row
from irgitdiff.render.html.stretches import Context, Stretch, reach_within
from irgitdiff.render.listing.lister import Lister
from irgitdiff.render.listing.model import Caption, Fold
from irgitdiff.render.style import Style
from irgitdiff.render.text import summary_of
from irgitdiff.result import Comparison
from irgitdiff.support.spool import Spool

CONTEXT_LINES = 20_000
"""That open on request, in a whole page. More would take longer to draw than their files do to compare."""
_DIGESTED_AT_ONCE = 1 << 20  # characters; spares a copy of the file
_MOST_CONTEXT_LINES = 2000  # of one comparison, whose text report may take a tenth of a second
_MOST_PICTURES = 50  # each means decoding a tensor
_SMALLEST_PICTURED = 8  # elements; fewer are read more easily in their line
_WIDEST_PICTURED = 64  # bits, which NumPy holds

_Tensors = tuple[Constant, Constant]


class Sheet:
    """Plain data, which can pass between processes."""

    def __init__(self, anchor: str, summary: str) -> None:
        self.anchor = anchor
        """The start of each of its own anchors."""
        self.summary = summary
        self.body = Spool()
        self.notice = ""
        """It stands above the body."""
        self.context = ""
        """The lines that open on request."""
        self.context_lines = 0
        self.lines_left_out = 0
        self.has_graphs = False
        self.anchors: dict[str, str] = {}
        """By symbol, of its first section."""
        self.symbols_of_themes: dict[tuple[str, str], str] = {}
        self.digest = ""
        """Of the two texts, so that a file is no longer marked as viewed once it changes."""


def anchor_of(path: str) -> str:
    """A link to a file still holds when other files come or go."""
    return f"f{_digest(path)}"


def _digest(text: str) -> str:
    digest = sha256()
    for start in range(0, len(text), _DIGESTED_AT_ONCE):
        digest.update(text[start : start + _DIGESTED_AT_ONCE].encode("utf-8", "surrogatepass"))
    return digest.hexdigest()[:10]


def draw_sheet(comparison: Comparison, style: Style, anchor: str, context_lines: int = CONTEXT_LINES) -> Sheet:
    sheet = Sheet(anchor, summary_of(comparison))
    sheet.digest = _digest(comparison.before.text) + _digest(comparison.after.text)
    for mismatch in comparison.mismatches:
        sheet.symbols_of_themes.setdefault((mismatch.severity, mismatch.shown_theme), mismatch.symbol)
    if comparison.mismatches:
        _Drawing(comparison, style, sheet).draw(min(context_lines, _MOST_CONTEXT_LINES))
    return sheet


class _Drawing:
    def __init__(self, comparison: Comparison, style: Style, sheet: Sheet) -> None:
        self._comparison, self._sheet = comparison, sheet
        self._lister = lister = Lister(comparison, style, with_every_old_line=True)
        self._listing, self._map = lister.listing(), lister.line_map
        self._changes = {pairing: ChangedRows(comparison, pairing) for pairing in self._map.pairings}
        self._rows = Rows(self._map)
        self._listed = ListedRows(self._rows)
        self._tensors = self._changed_tensors()
        self._arrivals: dict[int, Departure] = {}
        self._graphs: list[str] = []
        """As JSON, which takes a fifth of the memory."""
        self._findings = self._sections = 0

    def draw(self, context_lines: int) -> None:
        sheet = self._sheet
        drawn = self._listed.drawn(self._listing.sections)
        del self._listing.sections  # if they stop early, the rest is freed
        for is_in_place, run in groupby(drawn, lambda section: section.caption is None):
            sections = list(run)
            sheet.body.extend(self._in_place(sections, context_lines) if is_in_place else map(self._sweep, sections))
        sheet.notice = paragraphs(self._listed.notices, "notice")
        tokens = self._rows.tokens
        names = compact({"definitions": tokens.definitions, "renamings": tokens.renamings})
        facts = f'{names[:-1]},"graphs":[{",".join(self._graphs)}]}}'
        sheet.body.extend([paragraphs(self._listing.unshown, "notice"), packed("facts", facts)])
        sheet.has_graphs = bool(self._graphs)

    def _sweep(self, section: ListedSection) -> str:
        """A change with many places, and its examples."""
        assert section.caption
        anchor = self._next_finding()
        self._sheet.anchors.setdefault(section.symbol, anchor)
        words = sentence(section.caption, anchor) + f" <small>{escaped(section.heading)}</small>"
        parts = [f'<h3 class="finding sweep {section.caption.severity}" id="{anchor}">{words}</h3>']
        for part in section.parts():
            parts += (
                [paragraphs([part.text or "..."], "gap")] if isinstance(part, Fold) else tables(self._lines([part]))
            )
        return f"<section>{''.join(parts)}</section>"

    def _in_place(self, sections: Sequence[ListedSection], context_lines: int) -> Iterator[str]:
        """The whole file in its order, with all that the listing passes over as stretches."""
        sheet, listed, lines = self._sheet, self._listed, range(sections[0].lines.start, sections[-1].lines.stop)
        numbers = listed.before_numbers[lines.start : lines.stop], listed.after_numbers[lines.start : lines.stop]
        context = Context(self._comparison, self._lister, self._changes, self._rows, numbers)
        self._arrivals = arrivals(listed, lines, self._map, sheet.anchor)
        items = list(Order(listed, self._map, context, list(self._arrivals.values())).of(sections))
        reach = reach_within([item for item in items if isinstance(item, Stretch)], context_lines)
        yield "<section>"
        for is_line, run in groupby(items, lambda item: isinstance(item, range | Departure)):
            if is_line:
                yield from tables(self._lines([item for item in run if isinstance(item, range | Departure)]))
                continue
            for item in run:
                if isinstance(item, ListedSection):
                    yield f'</section><section data-symbol="{escaped(item.symbol)}">{self._heading(item)}'
                elif isinstance(item, Stretch):
                    yield context.draw(item, reach)
        sheet.context, sheet.lines_left_out = packed("context", compact(context.pieces)), context.left_out
        sheet.context_lines = sum(size for size, _ in context.pieces) - context.left_out
        yield "</section>"

    def _heading(self, section: ListedSection) -> str:
        self._sections += 1
        anchor = f"{self._sheet.anchor}-s{self._sections}"
        if "-s" not in self._sheet.anchors.get(section.symbol, "").removeprefix(self._sheet.anchor):
            self._sheet.anchors[section.symbol] = anchor
        graph = ""
        if found := self._graph(section):
            graph = f' data-graph="{len(self._graphs)}"'
            self._graphs.append(compact(found))
        return f'<h3 id="{anchor}"{graph}><a href="#{anchor}">{escaped(section.heading)}</a></h3>'

    def _graph(self, section: ListedSection) -> object:
        pairing = self._comparison.pairing
        if not pairing or not section.symbol:
            return None
        for index in section.lines:
            old, new = self._listed.before_numbers[index], self._listed.after_numbers[index]
            half, line = (pairing.after, new) if new else (pairing.before, old)
            document = half.document
            for row in (
                document.ancestors(document.row_at(document.source.line_span(line)[1])) if document.shapes else ()
            ):
                symbol, partner = document.symbols.get(row), half.partners[row]
                if symbol and symbol.noun == "function" and document.shapes[row].opens:
                    is_renamed = partner != UNPAIRED and half.other.document.symbol_at(partner) == section.symbol
                    if symbol.name == section.symbol or is_renamed:
                        before, after = (partner, row) if half is pairing.after else (row, partner)
                        return graph_of(pairing, self._changes[pairing], before, after)
        return None

    def _lines(self, items: Sequence[range | Departure]) -> Iterator[str]:
        for item in items:
            if isinstance(item, Departure):
                yield item.row(is_origin=True)
                continue
            for index in item:
                if entry := self._listed.worded.pop(index, None):
                    yield from (self._finding(caption, "lead") for caption in entry.leads)
                if index in self._arrivals:
                    yield self._arrivals[index].row(is_origin=False)
                yield self._listed.next_row()
                if entry:
                    yield from (self._finding(caption, "caption") for caption in entry.captions)
                    yield from (wide_row("note", escaped(note)) for note in entry.notes)
                for pair in self._tensors.pop(self._listed.after_numbers[index], ()):
                    from irgitdiff.render.html.tensors import draw_tensor

                    yield wide_row("tensor", draw_tensor(*pair, self._comparison.settings))

    def _next_finding(self) -> str:
        self._findings += 1
        return f"{self._sheet.anchor}-{self._findings}"

    def _finding(self, caption: Caption, kind: str) -> str:
        anchor = self._next_finding()
        return wide_row(f"finding {kind} {caption.severity}", sentence(caption, anchor), f' id="{anchor}"')

    def _changed_tensors(self) -> dict[int, list[_Tensors]]:
        """By the new lines that may show them: the literal's own, and that of its statement."""
        found: dict[int, list[_Tensors]] = {}
        for mismatch in self._comparison.mismatches:
            if mismatch.reason == "constant-changed" and len(found) < _MOST_PICTURES:
                edit = next((one for one in mismatch.differences if isinstance(one, Edit)), None)
                if edit and (pair := _tensors_of(edit)) and (marks := mismatch.abridged.after):
                    found.setdefault(self._comparison.after.line_of(marks[0].start), []).append(pair)
        return found


def _tensors_of(edit: Edit) -> _Tensors | None:
    old, new = (
        next((one.constant for node in nodes for one in node.walk() if one.constant), None)
        for nodes in (edit.delta.before, edit.delta.after)
    )
    if not old or not new or (old.shape, old.element_type) != (new.shape, new.element_type):
        return None
    is_pictured = old.count >= _SMALLEST_PICTURED and not (old.is_splat and new.is_splat)
    return (old, new) if is_pictured and format_of(old).number.width <= _WIDEST_PICTURED else None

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
from irgitdiff.render.html.listed import ListedRows
from irgitdiff.render.html.markup import escaped, packed, paragraphs
from irgitdiff.render.html.rows import Rows, sentence, tables, wide_row
from irgitdiff.render.html.stretches import Context, Stretch, between, lines_of, reach_within
from irgitdiff.render.listing.lister import Lister
from irgitdiff.render.listing.model import AFTER, MOVED, Caption, Entry, Fold, Section
from irgitdiff.render.style import Style
from irgitdiff.render.text import summary_of
from irgitdiff.result import Comparison

CONTEXT_LINES = 20_000
"""That open on request, in a whole page. More would take longer to draw than their files do to compare."""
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
        self.body: list[str] = []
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
    return sha256(text.encode("utf-8", "surrogatepass")).hexdigest()[:10]


def draw_sheet(comparison: Comparison, style: Style, anchor: str, context_lines: int = CONTEXT_LINES) -> Sheet:
    sheet = Sheet(anchor, summary_of(comparison))
    sheet.digest = _digest(comparison.before.text) + _digest(comparison.after.text)
    for mismatch in comparison.mismatches:
        sheet.symbols_of_themes.setdefault((mismatch.severity, mismatch.shown_theme), mismatch.symbol)
    if comparison.mismatches:
        _Drawing(comparison, style, sheet).draw(min(context_lines, _MOST_CONTEXT_LINES))
    return sheet


class _Departure:
    """The place that some lines moved from."""

    def __init__(self, run: Sequence[Entry], position: int, anchor: str) -> None:
        self.first, self.last, self.position, self.anchor = run[0], run[-1], position, anchor

    def row(self, *, is_origin: bool) -> str:
        first, last = self.first.before_number, self.last.before_number
        lines = f"line {first}" if first == last else f"lines {first} to {last}"
        arrow = "&darr;" if (self.position <= self.first.after_number) == is_origin else "&uarr;"
        words = f"old {lines} moved to line {self.first.after_number}" if is_origin else f"moved from old {lines}"
        here, there = ("from", "to") if is_origin else ("to", "from")
        link = f'<a href="#{self.anchor}-{there}">{arrow} {words}</a>'
        return wide_row(f"move {here}", link, f' id="{self.anchor}-{here}"')


_Item = Entry | Stretch | Section | _Departure


class _Drawing:
    def __init__(self, comparison: Comparison, style: Style, sheet: Sheet) -> None:
        self._comparison, self._sheet = comparison, sheet
        self._lister = lister = Lister(comparison, style, with_every_old_line=True)
        self._listing, self._map = lister.listing(), lister.line_map
        self._changes = {pairing: ChangedRows(comparison, pairing) for pairing in self._map.pairings}
        self._rows = Rows(self._map)
        self._listed = ListedRows(self._rows)
        self._tensors = self._changed_tensors()
        self._arrivals: dict[Entry, _Departure] = {}
        self._graphs: list[object] = []
        self._findings = self._sections = 0

    def draw(self, context_lines: int) -> None:
        sheet = self._sheet
        for is_in_place, run in groupby(
            self._listed.drawn(self._listing.sections), lambda section: section.caption is None
        ):
            sections = list(run)
            sheet.body += self._in_place(sections, context_lines) if is_in_place else map(self._sweep, sections)
        sheet.body.insert(0, paragraphs(self._listed.notices, "notice"))
        tokens = self._rows.tokens
        facts = {"definitions": tokens.definitions, "renamings": tokens.renamings, "graphs": self._graphs}
        sheet.body += paragraphs(self._listing.unshown, "notice"), packed("facts", facts)
        sheet.has_graphs = bool(self._graphs)

    def _sweep(self, section: Section) -> str:
        """A change with many places, and its examples."""
        assert section.caption
        anchor = self._next_finding()
        self._sheet.anchors.setdefault(section.symbol, anchor)
        words = sentence(section.caption, anchor) + f" <small>{escaped(section.heading)}</small>"
        parts = [f'<h3 class="finding sweep {section.caption.severity}" id="{anchor}">{words}</h3>']
        for is_entry, run in groupby(section.entries, lambda entry: isinstance(entry, Entry)):
            entries = list(run)
            if is_entry:
                parts.append(self._lines([entry for entry in entries if isinstance(entry, Entry)]))
            else:
                parts.append(paragraphs((fold.text or "..." for fold in entries if isinstance(fold, Fold)), "gap"))
        return f"<section>{''.join(parts)}</section>"

    def _in_place(self, sections: Sequence[Section], context_lines: int) -> list[str]:
        """The whole file in its order, with all that the listing passes over as stretches."""
        entries = [entry for section in sections for entry in section.entries if isinstance(entry, Entry)]
        context = Context(self._comparison, self._lister, self._changes, self._rows, entries)
        items = list(self._items(sections, self._departures(entries), context))
        reach = reach_within([item for item in items if isinstance(item, Stretch)], context_lines)
        parts = ["<section>"]
        for is_line, run in groupby(items, lambda item: isinstance(item, Entry | _Departure)):
            if is_line:
                parts.append(self._lines([item for item in run if isinstance(item, Entry | _Departure)]))
                continue
            for item in run:
                if isinstance(item, Section):
                    parts.append(f'</section><section data-symbol="{escaped(item.symbol)}">{self._heading(item)}')
                elif isinstance(item, Stretch):
                    parts.append(context.draw(item, reach))
        sheet = self._sheet
        sheet.context, sheet.lines_left_out = packed("context", context.pieces), context.left_out
        sheet.context_lines = sum(size for size, _ in context.pieces) - context.left_out
        return [*parts, "</section>"]

    def _departures(self, entries: Sequence[Entry]) -> list[_Departure]:
        """Last first."""
        runs: list[list[Entry]] = []
        previous = None
        for entry in entries:
            if entry.before_number and entry.after_number and self._has_moved(entry):
                if runs and runs[-1][-1] is previous and 0 < entry.before_number - runs[-1][-1].before_number <= 2:
                    runs[-1].append(entry)
                else:
                    runs.append([entry])
            previous = entry
        for number, run in enumerate(runs, 1):
            position = self._map.position(run[0].before_number)
            self._arrivals[run[0]] = _Departure(run, position, f"{self._sheet.anchor}-move{number}")
        return sorted(self._arrivals.values(), key=lambda one: (one.position, one.first.before_number), reverse=True)

    def _has_moved(self, entry: Entry) -> bool:
        rows = self._map.rows(AFTER, entry.after_number)
        return entry.sign == MOVED or any(self._map.has_moved(pairing, row) for pairing, row in rows)

    def _items(self, sections: Sequence[Section], departures: list[_Departure], context: Context) -> Iterator[_Item]:
        lines = lines_of(self._comparison.after)
        next_line, folded = 0, ""
        old_line: int | None = 0

        def up_to(position: int) -> Iterator[_Item]:
            nonlocal next_line, old_line, folded
            while True:
                departure = departures.pop() if departures and departures[-1].position <= position else None
                stop = max(departure.position if departure else position, next_line)
                if (passed := between(lines, next_line, stop)) or folded or context.has_gone_after(old_line):
                    yield Stretch(passed, old_line, folded)
                    old_line = None
                next_line, folded = stop, ""
                if not departure:
                    return
                yield departure

        for section in sections:
            heading: list[_Item] = [section]
            follows = False
            for entry in section.entries:
                if isinstance(entry, Fold):
                    folded, follows = folded or entry.text, False
                    continue
                position = entry.after_number or (next_line if follows else self._map.position(entry.before_number))
                yield from up_to(position)
                yield from heading
                yield entry
                next_line = max(next_line, entry.after_number + 1)
                old_line = entry.before_number or old_line
                heading, follows = [], True
        yield from up_to((lines[-1] if lines else 0) + 2)

    def _heading(self, section: Section) -> str:
        self._sections += 1
        anchor = f"{self._sheet.anchor}-s{self._sections}"
        if "-s" not in self._sheet.anchors.get(section.symbol, "").removeprefix(self._sheet.anchor):
            self._sheet.anchors[section.symbol] = anchor
        graph = ""
        if found := self._graph(section):
            graph = f' data-graph="{len(self._graphs)}"'
            self._graphs.append(found)
        return f'<h3 id="{anchor}"{graph}><a href="#{anchor}">{escaped(section.heading)}</a></h3>'

    def _graph(self, section: Section) -> object:
        pairing = self._comparison.pairing
        if not pairing or not section.symbol:
            return None
        for entry in (entry for entry in section.entries if isinstance(entry, Entry)):
            half, line = (
                (pairing.after, entry.after_number) if entry.after_number else (pairing.before, entry.before_number)
            )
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

    def _lines(self, items: Sequence[Entry | _Departure]) -> str:
        rows = []
        for item in items:
            if isinstance(item, _Departure):
                rows.append(item.row(is_origin=True))
                continue
            rows += [self._finding(caption, "lead") for caption in item.leads]
            rows += [self._arrivals[item].row(is_origin=False)] if item in self._arrivals else []
            rows.append(self._listed.next_row())
            rows += [self._finding(caption, "caption") for caption in item.captions]
            rows += [wide_row("note", escaped(note)) for note in item.notes]
            if tensors := self._tensors.pop(item.after_number, None):
                from irgitdiff.render.html.tensors import draw_tensor

                rows += [wide_row("tensor", draw_tensor(*pair, self._comparison.settings)) for pair in tensors]
        return tables(rows)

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

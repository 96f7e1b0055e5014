"""Adds to a draft the new and removed text that is no difference itself, but comes and goes with one."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import cached_property

from irgitdiff.check.differences import Edit
from irgitdiff.errors import UnreadableError
from irgitdiff.ir.document import Document, Shape
from irgitdiff.ir.node import Definition
from irgitdiff.render.listing.draft import ListingDraft
from irgitdiff.render.listing.layout import Layout, lines_between
from irgitdiff.render.listing.line_map import LineMap
from irgitdiff.render.listing.model import AFTER
from irgitdiff.render.listing.places import Place
from irgitdiff.render.printout import last_line
from irgitdiff.result import Comparison
from irgitdiff.support.bulk import column

_MOST_SURROUNDING_LINES = 40  # a separator, a test's comment and its aliases


def add_surroundings(draft: ListingDraft, line_map: LineMap) -> None:
    """Around a symbol or a part that came or went: the lines that the other side lacks too, such as `// -----`."""
    for side, edge, step in draft.open_edges:
        lone, end, touches = [], last_line(line_map.sources[side]), draft.touches[side]
        for line in range(edge + step, edge + step * _MOST_SURROUNDING_LINES, step):
            if not 1 <= line <= end or line_map.rows(side, line):
                break
            is_touched = touches.covers(line)
            if not touches.at(line).sign if is_touched else line_map.counterpart(side, line):
                break
            if not is_touched:
                lone.append(line)
        while lone and not line_map.text(side, lone[-1]).strip():
            lone.pop()
        for line in lone:
            touches.at(line).sign = touches.sign
        if lone and step < 0:
            first, top = touches.at(edge), touches.at(lone[-1])
            top.leads, first.leads = first.leads, ()


def add_definitions(draft: ListingDraft, definitions: Iterable[Sequence[int]]) -> None:
    """Given the lines of each."""
    for lines in definitions:
        if not draft.touches[AFTER].covers(lines[0]):
            draft.touches[AFTER].add_run(lines)


class NewDefinitions:
    """The aliases and attribute groups whose content the old side lacks."""

    def __init__(self, comparison: Comparison, before: Document, after: Document) -> None:
        self._comparison, self._before, self._after = comparison, before, after

    @cached_property
    def _known_texts(self) -> set[str]:
        return {one.text for one in self._before.definitions.values() if not one.is_blob}

    @cached_property
    def _changed(self) -> set[Definition]:
        return {
            edit.definition.after
            for mismatch in self._comparison.mismatches
            for edit in mismatch.differences
            if isinstance(edit, Edit) and edit.definition
        }

    def named_at(self, places: Iterable[Place]) -> list[Sequence[int]]:
        """The lines of each that an added or edited statement names."""
        after = self._after
        if not after.definitions:
            return []
        shapes: set[Shape] = set()
        for place in places:
            if place.pairing and place.pairing.after.document is after:
                shapes.update(column(after.shapes, place.added or [edit.after for edit in place.edits[:1]]))
        spans = (after.definition_span(one, one.parts) for one in self._named_in(shapes) if one.parts)
        found = (lines_between(after.source, *span) for span in spans)
        return [lines for lines in found if not Layout(after).rows_on(lines[0])]

    def _named_in(self, shapes: Iterable[Shape]) -> set[Definition]:
        after, found = self._after, set()
        for shape in shapes:
            if new := [after.definitions[name] for name in after.mentions(shape.text) if self._is_new(name)]:
                try:
                    after.parts(shape)  # gives the definitions their parts
                except UnreadableError:
                    continue  # a row that the comparison never had to parse
                found.update(new)
        return found

    def _is_new(self, name: str) -> bool:
        """The text of one that names others tells nothing, as those are renumbered."""
        definition = self._after.definitions.get(name)
        if not definition or definition.is_blob or definition.text in self._known_texts:
            return False
        return not any(self._after.definition_mentions(definition)) and definition not in self._changed

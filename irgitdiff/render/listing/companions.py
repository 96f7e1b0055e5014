"""Adds to a draft the new and removed text that is no difference itself, but comes and goes with one."""

from __future__ import annotations

from collections.abc import Iterator

from irgitdiff.check.differences import Edit
from irgitdiff.ir.document import Document
from irgitdiff.ir.node import Definition
from irgitdiff.render.listing.draft import Draft
from irgitdiff.render.listing.line_map import LineMap, lines_between, rows_on
from irgitdiff.render.listing.model import ADDED, AFTER, REMOVED
from irgitdiff.result import Comparison

_LONGEST_PREAMBLE = 40  # lines; a separator, a test's comment and its aliases


def add_preambles(draft: Draft, line_map: LineMap) -> None:
    """Above a symbol or a part that came or went: the lines that the other side lacks too, such as `// -----`."""
    for side, start in draft.symbol_starts:
        lone = []
        for line in range(start - 1, max(start - _LONGEST_PREAMBLE, 0), -1):
            if touch := draft.touches[side].get(line):
                if touch.sign and not line_map.rows(side, line):
                    continue
                break
            if line_map.rows(side, line) or line_map.counterpart(side, line):
                break
            lone.append(line)
        while lone and not line_map.text(side, lone[-1]).strip():
            lone.pop()
        for line in lone:
            draft.touch(side, line).sign = ADDED if side == AFTER else REMOVED
        if lone:
            first, top = draft.touch(side, start), draft.touch(side, lone[-1])
            top.leads, first.leads = first.leads, []


def add_new_definitions(draft: Draft, comparison: Comparison) -> None:
    """An alias or an attribute group that a shown statement names, and whose content the old side lacks."""
    if not comparison.documents:
        return
    before, after = comparison.documents
    if not (named := list(_named_definitions(draft, after))):
        return
    known = {definition.text for definition in before.definitions.values()}
    changed = {
        edit.definition.after
        for mismatch in comparison.mismatches
        for edit in mismatch.differences
        if isinstance(edit, Edit) and edit.definition
    }
    for definition in named:
        # The text of one that names others tells nothing, as those are renumbered.
        if definition.text in known or definition in changed or any(after.definition_mentions(definition)):
            continue
        start, end = after.locate(definition.start), after.locate(definition.start + len(definition.text.rstrip()))
        lines = list(lines_between(after.source, start, end))
        if lines[0] not in draft.touches[AFTER] and not list(rows_on(after, lines[0])):
            for line in lines:
                draft.touch(AFTER, line).sign = ADDED


def _named_definitions(draft: Draft, document: Document) -> Iterator[Definition]:
    if document.definitions:
        shapes = {document.shapes[row] for own, rows in draft.new_rows if own is document for row in rows}
        names = {name for shape in shapes for name in document.mentions(shape.text)}
        yield from filter(None, map(document.definitions.get, names))

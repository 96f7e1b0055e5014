"""The spans that an edit changed on each side."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from itertools import groupby
from operator import attrgetter

from irgitdiff.explain.spots import Site, Spot, are_comparable_tensors
from irgitdiff.ir.document import Document
from irgitdiff.ir.node import Node
from irgitdiff.result import ElementMark, Mark
from irgitdiff.settings import Settings

Marks = tuple[list[Mark], list[Mark]]

_LONGEST_TOKEN_MARKED_WHOLE = 40  # in a longer one, the eye cannot find what differs


def marks_of(spot: Spot, settings: Settings) -> Marks:
    ours, theirs = spot.delta.before, spot.delta.after
    if are_comparable_tensors(spot.delta):
        found = spot.constant_difference(settings)
        return (
            _element_marks(spot.before, ours[0], found.indices, found.count),
            _element_marks(spot.after, theirs[0], found.indices, found.count),
        )
    site, nodes = (spot.after, theirs) if theirs else (spot.before, ours)
    if not (ours and theirs) and len(set(site.extent(nodes))) == 1:
        return [], []  # the text only implies it
    if not ours:
        added = Mark(*spot.after.extent(theirs))
        return _vacancy(spot, spot.before, spot.after, added), [added]
    if not theirs:
        removed = Mark(*spot.before.extent(ours))
        return [removed], _vacancy(spot, spot.after, spot.before, removed)
    old, new = spot.before.extent(ours), spot.after.extent(theirs)
    is_one_token = len(ours) == len(theirs) == 1 and not (ours[0].children or ours[0].constant or ours[0].holes)
    if is_one_token and min(old[1] - old[0], new[1] - new[0]) > _LONGEST_TOKEN_MARKED_WHOLE:
        from irgitdiff.explain.text import word_marks

        return word_marks(spot.before.document.source, spot.after.document.source, old, new)
    return [Mark(*old)], [Mark(*new)]


def hole_mark(document: Document, row: int, hole: int) -> Mark:
    """A hole of a row, or the whole row if it has none."""
    parts = document.row_parts(row)
    leaves = (node for node in parts.walk() if node.holes == (hole,) and not node.children)
    return Mark(*document.span(row, next(leaves, parts)))


def merged(groups: Iterable[Marks]) -> Marks:
    """In order, each span once."""
    before: list[Mark] = []
    after: list[Mark] = []
    for old, new in groups:
        before += old
        after += new
    return _each_span_once(before), _each_span_once(after)


def _each_span_once(marks: list[Mark]) -> list[Mark]:
    for edge in ("end", "start"):  # a tuple for each mark would take half as much memory again
        marks.sort(key=attrgetter(edge))
    return [next(alike) for _, alike in groupby(marks, attrgetter("start", "end"))]


def _vacancy(spot: Spot, site: Site, other_site: Site, other_mark: Mark) -> list[Mark]:
    """An empty mark where the other side's tokens would be, unless those fill their lines."""
    source = other_site.document.source
    line_start, line_end = (
        source.line_span(source.line_of(other_mark.start))[0],
        source.line_span(source.line_of(other_mark.end))[1],
    )
    leads = source.text[max(line_start, other_mark.start - 200) : other_mark.start].strip()
    trails = source.text[other_mark.end : min(line_end, other_mark.end + 200)].strip(" \t,")
    previous, following = spot.delta.neighbours
    if previous and (leads or (trails and not following)):
        offset = site.span(previous)[1]
    elif following and (leads or trails):
        offset = site.span(following)[0]
    else:
        return []
    return [Mark(offset, offset)]


def _element_marks(site: Site, node: Node, indices: Sequence[int], count: int) -> list[Mark]:
    from irgitdiff.constants.locate import literal_span

    assert node.constant
    start, end = site.span(node)
    if count > len(indices):  # too many to list, so the whole literal stands for them
        return [Mark(start, end, element=ElementMark(node.constant, indices[0], start, end))]
    marks = []
    for index in indices:
        span = literal_span(site.document.source.text, start, end, node.constant, index) or (start, end)
        marks.append(Mark(*span, element=ElementMark(node.constant, index, start, end)))
    return marks

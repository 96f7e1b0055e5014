"""The spans that an edit changed on each side."""

from __future__ import annotations

from array import array
from collections.abc import Iterable, Iterator, Sequence

from irgitdiff.explain.spots import Site, Spot, are_comparable_tensors
from irgitdiff.ir.document import Document
from irgitdiff.ir.node import Node
from irgitdiff.result import ElementMark, Mark
from irgitdiff.settings import Settings
from irgitdiff.support.bulk import each_once

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

Marks = tuple[Sequence[Mark], Sequence[Mark]]

_OFFSETS = 1 << 32  # more than any file has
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
    sides = _PackedMarks(), _PackedMarks()
    for old, new in groups:
        is_bare = not any(mark.label or mark.element or mark.replaces for mark in (*old, *new))
        sides[0].add(old, is_bare=is_bare)
        sides[1].add(new, is_bare=is_bare)
    for side in sides:
        side.settle()
    return sides


class _PackedMarks(Sequence[Mark]):
    """One that is only a span is kept as a number, in a twentieth of the memory: a finding can have a million."""

    def __init__(self) -> None:
        self._spans = array("Q")
        self._others: dict[int, Mark] = {}

    def add(self, marks: Iterable[Mark], *, is_bare: bool) -> None:
        for mark in marks:
            self._spans.append(span := mark.start * _OFFSETS + mark.end)
            if not is_bare:
                self._others.setdefault(span, mark)

    def settle(self) -> None:
        self._spans = array("Q", each_once(self._spans))

    def __len__(self) -> int:
        return len(self._spans)

    def __getitem__(self, index: int | slice) -> Any:
        if isinstance(index, slice):
            return list(map(self._mark, self._spans[index]))
        return self._mark(self._spans[index])

    def __iter__(self) -> Iterator[Mark]:
        return map(self._mark, self._spans)

    def _mark(self, span: int) -> Mark:
        return self._others.get(span) or Mark(*divmod(span, _OFFSETS))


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

"""One control-flow graph for both versions of a function. The script lays it out."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator

from irgitdiff.ir.blocks import Block
from irgitdiff.ir.census import is_op
from irgitdiff.ir.document import BLOCK, Document
from irgitdiff.ir.pairing import UNPAIRED, Pairing, Side
from irgitdiff.render.html.changes import ChangedRows
from irgitdiff.render.listing.layout import Layout
from irgitdiff.render.listing.line_map import half_of
from irgitdiff.render.listing.model import AFTER, BEFORE
from irgitdiff.render.printable import printable
from irgitdiff.support.english import counted

_SAME, _ADDED, _REMOVED, _CHANGED = "same", "added", "removed", "changed"
_MOST_BLOCKS_UNFOLDED = 40  # more do not fit a window at a legible size
_LONGEST_NAME = 32


class _Vertex:
    """A block of either side, or a pair of them."""

    def __init__(self, document: Document, block: Block, side: int) -> None:
        self._document, self._rows = document, block.rows
        self.state, self.side = (_REMOVED, _ADDED)[side], side
        self.ops = [0, 0]
        self.counts: Counter[str] = Counter()
        self.new_rows = range(0)
        self.blocks = 1

    def record(self) -> dict[str, object]:
        signs = {_ADDED: "+", _REMOVED: "-", _CHANGED: "~"}
        counts = " ".join(f"{sign}{self.counts[state]}" for state, sign in signs.items() if self.counts[state])
        size = counted(self.ops[self.side], "op")
        name, line = self._name_and_line()
        name = name if len(name) <= _LONGEST_NAME else f"{name[: _LONGEST_NAME - 3]}..."
        return {
            "name": f"{self.blocks:,} unchanged blocks" if self.blocks > 1 else printable(name),
            "detail": "" if self.state == _SAME else f"{size}: {counts}" if self.state == _CHANGED else size,
            "state": self.state,
            "side": "ba"[self.side],
            "line": line,
        }

    def _name_and_line(self) -> tuple[str, int]:
        document, start, layout = self._document, self._rows.start, Layout(self._document)
        has_label = document.shapes[start].kind == BLOCK and document.slots(start) and layout.is_written(start)
        first = next(filter(layout.is_written, self._rows), start)
        name = document.names[document.first_slots[start]] if has_label else "entry"
        return name, document.source.line_of(layout.start(first))


def graph_of(pairing: Pairing, changes: ChangedRows, before: int, after: int) -> dict[str, object] | None:
    """For the rows that start a function, of which one may be `UNPAIRED`. None if neither has a branch."""
    blocks = [list(_blocks(half_of(pairing, side).document, row)) for side, row in enumerate((before, after))]
    if not any(block.successors for own in blocks for block in own):
        return None
    vertices: dict[tuple[int, int], _Vertex] = {}  # by side and first row
    new_by_start = {block.rows.start: block for block in blocks[AFTER]}
    for side in (AFTER, BEFORE):
        half = half_of(pairing, side)
        for block in blocks[side]:
            if side == BEFORE and (partner := new_by_start.pop(_partner_start(half, block), None)):
                vertex = vertices[side, block.rows.start] = vertices[AFTER, partner.rows.start]
                vertex.state = _SAME
            else:
                vertex = vertices[side, block.rows.start] = _Vertex(half.document, block, side)
            _count(vertex, half, block, side, changes)
    for vertex in vertices.values():
        vertex.state = _CHANGED if vertex.state == _SAME and vertex.counts else vertex.state
    old, new = (
        {(vertices[side, one.rows.start], vertices[side, next]): None for one in own for next in one.successors}
        for side, own in enumerate(blocks)
    )
    edges = {edge: _REMOVED if edge not in new else _SAME if edge in old else _ADDED for edge in new | old}
    leaders = _leaders(list(dict.fromkeys(vertices.values())), edges)
    numbers = {vertex: number for number, vertex in enumerate(dict.fromkeys(leaders.values()))}
    links = {
        (numbers[leaders[start]], numbers[leaders[end]], state): None
        for (start, end), state in edges.items()
        if leaders[start] is not leaders[end] or leaders[start].blocks == 1
    }
    return {"blocks": [vertex.record() for vertex in numbers], "edges": list(links)}


def _blocks(document: Document, function: int) -> Iterator[Block]:
    """Those of its own region, and of any region within that has branches."""
    if function != UNPAIRED:
        inner = (row for row in range(function + 1, document.end_of(function)) if row in document.labels)
        for opener in (function, *inner):
            if len(blocks := document.flow.blocks(opener)) > 1 or opener == function:
                yield from (block for block in blocks.values() if block.rows)


def _partner_start(half: Side, block: Block) -> int:
    """Blocks are paired as their labels are, and a region's first as the region is."""
    start = block.rows.start
    if half.document.shapes[start].kind == BLOCK and half.partners[start] != UNPAIRED:
        return half.partners[start]
    opener = half.document.parents[start]
    return half.partners[opener] + 1 if start == opener + 1 and half.partners[opener] != UNPAIRED else UNPAIRED


def _count(vertex: _Vertex, half: Side, block: Block, side: int, changes: ChangedRows) -> None:
    vertex.ops[side] = sum(is_op(half.document, row) for row in block.rows)
    for row in changes.among(side, block.rows):
        if half.partners[row] == UNPAIRED:
            vertex.counts[(_REMOVED, _ADDED)[side]] += 1
        elif side == AFTER or half.partners[row] not in vertex.new_rows:
            vertex.counts[_CHANGED] += 1
    if side == AFTER:
        vertex.new_rows = block.rows


def _leaders(vertices: list[_Vertex], edges: dict[tuple[_Vertex, _Vertex], str]) -> dict[_Vertex, _Vertex]:
    """What stands for each. In a large graph, connected blocks that touch no change are drawn as one."""
    leaders = {vertex: vertex for vertex in vertices}
    if len(vertices) <= _MOST_BLOCKS_UNFOLDED:
        return leaders
    near = {
        vertex
        for edge, state in edges.items()
        if state != _SAME or any(end.state != _SAME for end in edge)
        for vertex in edge
    }
    neighbours: dict[_Vertex, list[_Vertex]] = {one: [] for one in vertices if one not in near and one.state == _SAME}
    for start, end in edges:
        if start in neighbours and end in neighbours:
            neighbours[start].append(end)
            neighbours[end].append(start)
    for leader in list(neighbours):
        pending = neighbours.pop(leader, [])
        while pending:
            if (vertex := pending.pop()) in neighbours:
                pending += neighbours.pop(vertex)
                leaders[vertex] = leader
                leader.blocks += 1
    return leaders

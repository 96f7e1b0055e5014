"""A region's control-flow graph."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import pairwise

from irgitdiff.ir.document import BLOCK, Document


class Block:
    """Consecutive statements of one region, with their own regions. The first row is the label, if it has one."""

    __slots__ = ("loop", "predecessors", "rows", "successors")

    def __init__(self, rows: range) -> None:
        self.rows = rows
        self.successors: list[Block] = []
        """In the order in which the last statement names them."""
        self.predecessors: list[Block] = []
        self.loop: Loop | None = None
        """The innermost one that it is in."""


class Loop:
    """The blocks from which control returns to a header."""

    __slots__ = ("blocks", "header", "outer")

    def __init__(self, header: Block, blocks: set[Block]) -> None:
        self.header = header
        self.blocks = blocks
        self.outer: Loop | None = None


def blocks_of(document: Document, bounds: list[int]) -> list[Block]:
    """Given where each starts, and where the last ends."""
    blocks = [Block(range(*pair)) for pair in pairwise(bounds)]
    by_label = {
        document.first_slots[block.rows.start]: block
        for block in blocks
        if block.rows and document.shapes[block.rows.start].kind == BLOCK
    }
    for block in blocks if by_label else ():
        if block.rows and document.shapes[block.rows[-1]].kind != BLOCK:
            targets = [document.targets[slot] for row in document.branches(block.rows) for slot in document.slots(row)]
            block.successors = [by_label[target] for target in dict.fromkeys(targets) if target in by_label]
            for successor in block.successors:
                successor.predecessors.append(block)
    _find_loops(blocks)
    return blocks


def _find_loops(blocks: list[Block]) -> None:
    latches: dict[Block, list[Block]] = {}
    entered: dict[Block, int] = {}
    left: dict[Block, int] = {}
    for latch, header in _back_edges(blocks[0], entered, left):
        latches.setdefault(header, []).append(latch)
    for header in sorted(latches, key=entered.__getitem__):  # an inner loop comes later, and takes its blocks over
        body, pending = {header}, latches[header]
        while pending:
            block = pending.pop()
            # Where a loop has a second entry, going back from there would leave it.
            if block not in body and entered[header] < entered.get(block, -1) < left[header]:
                body.add(block)
                pending += block.predecessors
        loop = Loop(header, body)
        loop.outer = header.loop
        for block in body:
            block.loop = loop


def _back_edges(entry: Block, entered: dict[Block, int], left: dict[Block, int]) -> Iterator[tuple[Block, Block]]:
    """Walks depth first, and notes how many blocks were reached before each was entered, and before it was left."""
    entered[entry] = 0
    path = [(entry, iter(entry.successors))]
    while path:
        block, successors = path[-1]
        for successor in successors:
            if successor not in entered:
                entered[successor] = len(entered)
                path.append((successor, iter(successor.successors)))
                break
            if successor not in left:
                yield block, successor
        else:
            left[block] = len(entered)
            path.pop()

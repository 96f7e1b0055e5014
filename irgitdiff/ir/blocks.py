"""A region's control-flow graph. Blocks name each other by their first rows, so a graph is freed once it is dropped."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise

from irgitdiff.ir.document import BLOCK, Document


class Block:
    """Consecutive statements of one region, with their own regions. The first row is the label, if it has one."""

    __slots__ = ("loop", "rows", "successors")

    def __init__(self, rows: range) -> None:
        self.rows = rows
        self.successors: Sequence[int] = ()
        """In the order in which the last statement names them."""
        self.loop: Loop | None = None
        """The innermost one that it is in."""


class Loop:
    """The blocks from which control returns to a header."""

    __slots__ = ("blocks", "header")

    def __init__(self, header: int, blocks: set[range]) -> None:
        self.header = header
        self.blocks = blocks
        """The rows of each."""


def blocks_of(document: Document, bounds: Sequence[int]) -> dict[int, Block]:
    """By first row, given where each starts and where the last ends."""
    blocks = {start: Block(range(start, end)) for start, end in pairwise(bounds)}
    by_label = {
        document.first_slots[start]: start
        for start, block in blocks.items()
        if block.rows and document.shapes[start].kind == BLOCK
    }
    for block in blocks.values() if by_label else ():
        if block.rows and document.shapes[block.rows[-1]].kind != BLOCK:
            targets = [document.targets[slot] for row in document.branches(block.rows) for slot in document.slots(row)]
            block.successors = [by_label[target] for target in dict.fromkeys(targets) if target in by_label]
    _find_loops(blocks, bounds[0])
    return blocks


def _find_loops(blocks: Mapping[int, Block], entry: int) -> None:
    latches, predecessors = defaultdict(list), defaultdict(list)
    entered: dict[int, int] = {}
    left: dict[int, int] = {}
    for latch, header in _back_edges(blocks, entry, entered, left):
        latches[header].append(latch)
    for start, block in blocks.items() if latches else ():
        for successor in block.successors:
            predecessors[successor].append(start)
    for header in sorted(latches, key=entered.__getitem__):  # an inner loop comes later, and takes its blocks over
        body, pending = {header}, latches[header]
        while pending:
            start = pending.pop()
            # Where a loop has a second entry, going back from there would leave it.
            if start not in body and entered[header] < entered.get(start, -1) < left[header]:
                body.add(start)
                pending += predecessors[start]
        loop = Loop(header, {blocks[start].rows for start in body})
        for start in body:
            blocks[start].loop = loop


def _back_edges(
    blocks: Mapping[int, Block], entry: int, entered: dict[int, int], left: dict[int, int]
) -> Iterator[tuple[int, int]]:
    """Walks depth first, and notes how many blocks were reached before each was entered, and before it was left."""
    entered[entry] = 0
    path = [(entry, iter(blocks[entry].successors))]
    while path:
        block, successors = path[-1]
        for successor in successors:
            if successor not in entered:
                entered[successor] = len(entered)
                path.append((successor, iter(blocks[successor].successors)))
                break
            if successor not in left:
                yield block, successor
        else:
            left[block] = len(entered)
            path.pop()

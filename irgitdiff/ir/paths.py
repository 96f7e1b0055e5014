"""Structural paths, such as `@main > scf.for > arith.addi > operand 1`."""

from __future__ import annotations

from irgitdiff.ir.document import Document
from irgitdiff.ir.node import ATTRIBUTE, CONSTANT, DIMENSION, LABEL, NAME, OPERAND, RESULT, SYMBOL, TYPE, Node

_NUMBERED = {
    OPERAND: "operand",
    RESULT: "result",
    LABEL: "successor",
    SYMBOL: "symbol",
    TYPE: "type",
    DIMENSION: "dimension",
    CONSTANT: "constant",
    ATTRIBUTE: "attribute",
}


def row_step(document: Document, row: int) -> str:
    """A symbol's name, or the op's. The second `arith.addi` among its siblings is `arith.addi[2]`."""
    if row in document.symbols and document.symbols[row].name:
        return document.symbols[row].name
    ordinal = document.ordinal(row)
    return document.shapes[row].name + (f"[{ordinal}]" if ordinal > 1 else "")


def row_path(document: Document, row: int) -> list[str]:
    return [row_step(document, outer) for outer in document.ancestors(row)][::-1]


def node_steps(document: Document, row: int, node: Node) -> list[str]:
    """The way from a row to one of its nodes, or to the nearest node around it that has a step."""
    return steps_within(document.row_parts(row), node)


def steps_within(root: Node, node: Node) -> list[str]:
    steps = []
    while root is not node:
        inner = [
            (step, child) for step, child in child_steps(root) if child.start <= node.start <= node.end <= child.end
        ]
        if not inner:
            break
        step, root = next((found for found in inner if found[1] is node), inner[0])
        steps.append(step)
    return steps


def child_steps(root: Node) -> list[tuple[str, Node]]:
    """The nearest nodes below that have a step: attributes by name, and the rest numbered from 0 in their kind."""
    counts: dict[str, int] = {}
    steps = []
    pending = list(reversed(root.children))
    has_name = False
    while pending:
        node = pending.pop()
        if node.label:
            steps.append((node.label, node))
        elif node.kind == NAME and not has_name:
            has_name = True
            steps.append(("name", node))
        elif word := _NUMBERED.get(node.kind):
            if node.kind == RESULT and has_name:
                word = "argument"
            counts[word] = counts.get(word, -1) + 1
            steps.append((f"{word} {counts[word]}", node))
        else:
            pending += reversed(node.children)
    return steps

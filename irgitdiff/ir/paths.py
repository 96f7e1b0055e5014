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
    if row in document.symbols and (name := document.symbols[row].name):
        return _with_ordinal(name, document.symbol_ordinals[row])
    return _with_ordinal(document.shapes[row].name, document.ordinal(row))


def row_path(document: Document, row: int) -> list[str]:
    return [row_step(document, outer) for outer in document.ancestors(row)][::-1]


def node_steps(document: Document, row: int, node: Node) -> list[str]:
    """The way from a row's statement to one of the row's nodes, or to the nearest node around it that has a step."""
    earlier, opener = [], row
    while document.shapes[opener].closes:
        opener = document.parents[opener]
        earlier.append(opener)
    numbering = Numbering()
    for opener in reversed(earlier):
        numbering.steps(document.row_parts(opener))
    return steps_within(document.row_parts(row), node, numbering)


def steps_within(root: Node, node: Node, numbering: Numbering | None = None) -> list[str]:
    steps = []
    while root is not node:
        children = (numbering or Numbering()).steps(root)
        inner = [(step, child) for step, child in children if child.start <= node.start <= node.end <= child.end]
        if not inner:
            break
        if len(inner) > 1:  # A part that the text only implies shares its span with a neighbour.
            inner = [found for found in inner if any(part is node for part in found[1].walk())] or inner
        step, root = inner[0]
        steps.append(step)
        numbering = None
    return steps


class Numbering:
    """Gives steps to the parts of one node, or of one statement, whose numbers go on after each of its regions."""

    def __init__(self) -> None:
        self._has_name = False
        self._of_kind: dict[str, int] = {}
        self._namesakes: dict[str, int] = {}

    def steps(self, root: Node) -> list[tuple[str, Node]]:
        """The nearest nodes below that have a step: attributes by name, and the rest numbered from 0 in their kind."""
        steps = []
        pending = list(reversed(root.children))
        while pending:
            node = pending.pop()
            if step := self._step(node):
                self._namesakes[step] = self._namesakes.get(step, 0) + 1
                steps.append((_with_ordinal(step, self._namesakes[step]), node))
            else:
                pending += reversed(node.children)
        return steps

    def _step(self, node: Node) -> str:
        if node.label:
            return node.label
        if node.is_operand and node.kind != LABEL:
            return self._numbered("operand")
        if node.kind == NAME and not self._has_name:
            self._has_name = True
            return "name"
        if node.kind not in _NUMBERED:
            return ""
        return self._numbered("argument" if node.kind == RESULT and self._has_name else _NUMBERED[node.kind])

    def _numbered(self, word: str) -> str:
        self._of_kind[word] = self._of_kind.get(word, -1) + 1
        return f"{word} {self._of_kind[word]}"


def _with_ordinal(step: str, ordinal: int) -> str:
    return f"{step}[{ordinal}]" if ordinal > 1 else step

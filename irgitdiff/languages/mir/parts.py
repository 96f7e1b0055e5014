"""Parses one row of a machine function into nodes."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence

from irgitdiff.ir import node as kinds
from irgitdiff.ir.document import USE, Shape
from irgitdiff.ir.node import ATTRIBUTE, CONSTANT, GROUP, HOLE, SYMBOL, WORD, Node, group
from irgitdiff.languages.llvm.syntax import STRING
from irgitdiff.languages.mir.syntax import BLOCK_SIGIL, DUMP_START, OUTERMOST, function_name
from irgitdiff.languages.reading.tokens import TreeBuilder

ENTRY = "table entry"

_LOW_LEVEL_TYPE = r"(?:[sp]\d++|<(?:vscale x )?\d++ x [sp]\d++>)"
_TOKENS = (
    rf"(?P<hole>[@^]?\0)|(?P<metadata>!\d++)|(?P<symbol>\$[\w.]++|&[\w$.]++)"
    rf"|(?P<type>(?:(?<=\0)|(?<=\w)):\w++|(?<=\(){_LOW_LEVEL_TYPE}(?=\)))"
    rf"|(?P<constant>{STRING}|-?\d[\w.]*+(?:(?<=e)[-+]\d++)?)|(?P<word>[%!]?[\w.][\w.$-]*+)|::|[^\s{OUTERMOST}]"
)


class MirShape(Shape):
    """Any row of a machine function."""

    __slots__ = ()


class Instruction(MirShape):
    __slots__ = ("classes",)
    classes: Sequence[str]
    """For each slot, the register class or bank that is written beside it."""


class LineParser(TreeBuilder):
    def __init__(self, shape: Shape, metadata: Callable[[Node], Node]) -> None:
        super().__init__()
        self._shape, self._metadata = shape, metadata

    def parse(self) -> Node:
        shape = self._shape
        if shape.closes and not shape.roles:
            return Node(GROUP, "end", len(shape.text) - len(shape.text.lstrip()), len(shape.text))
        start = self._add_name() if shape.opens and not shape.roles else 0
        holes = 0
        for match in re.compile(_TOKENS).finditer(shape.text, start):
            node = Node(match.lastgroup or kinds.PUNCTUATION, match[0], *match.span())
            if node.kind == "hole":
                value = kinds.OPERAND if shape.roles[holes] == USE else kinds.RESULT
                node.kind, node.holes = kinds.LABEL if node.key == BLOCK_SIGIL + HOLE else value, (holes,)
                holes += 1
            self.add(self._metadata(node) if node.kind == "metadata" else node)
        nodes = self.finish()
        root = group(GROUP, self._instruction(nodes) if isinstance(shape, Instruction) else self._yaml(nodes))
        root.key += OUTERMOST * shape.text.endswith(OUTERMOST)
        return root

    def _add_name(self) -> int:
        """Returns where the rest of a function's header starts."""
        found = re.match(rf"\s*(?:({DUMP_START})(.*):|(---)\s*name: *(.*\S))", self._shape.text)
        if found:
            lead = 1 if found[1] else 3
            self.add(Node(WORD, found[lead], *found.span(lead)))
            self.add(Node(SYMBOL, function_name(found[lead + 1]), *found.span(lead + 1)))
        return found.end() if found else 0

    def item(self, nodes: Sequence[Node]) -> Node:
        if len(nodes) > 2 and nodes[0].kind == WORD and nodes[1].key in (":", "="):
            return group(ATTRIBUTE, nodes, label=nodes[0].key)
        if len(nodes) == 2 and nodes[0].kind == WORD and nodes[0].key.startswith("!"):
            return group(ATTRIBUTE, nodes, label=nodes[0].key[1:])
        return super().item(nodes)

    def _yaml(self, nodes: list[Node]) -> Sequence[Node]:
        """A list of successors or live registers is flat, so that one more is one more item."""
        if len(nodes) > 2 and nodes[1].key == ":" and self._shape.name not in ("successors", "liveins"):
            return [self.item(nodes)]
        return [*nodes[:2], *self.items(nodes[2:])]

    def _instruction(self, nodes: list[Node]) -> Sequence[Node]:
        keys = [node.key for node in nodes]
        if self._shape.name not in keys:
            return nodes
        opcode = keys.index(self._shape.name)
        nodes[opcode].kind = kinds.NAME
        end = keys.index("::", opcode) if "::" in keys[opcode:] else len(nodes)
        operands = self.items(nodes[opcode + 1 : end])
        if self._shape.name.startswith("INLINEASM") and re.search(r", !\d+\s*$", self._shape.text):
            del operands[-2:]  # its place in the source
        for operand in operands:
            operand.is_operand = operand.kind == CONSTANT
        memory = [group(ATTRIBUTE, nodes[end:], label="memory")] if nodes[end:] else []
        return [*nodes[: opcode + 1], *operands, *memory]

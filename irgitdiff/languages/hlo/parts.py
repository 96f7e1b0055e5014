"""Parses one row of HLO into nodes."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence

from irgitdiff.ir.document import Shape
from irgitdiff.ir.node import ATTRIBUTE, CONSTANT, GROUP, NAME, SYMBOL, TYPE, WORD, Node, group
from irgitdiff.languages.hlo.syntax import COMPUTATION_KEYS, CONTROL_KEY, PARENTHESES, ROOT, STRING
from irgitdiff.languages.reading.arrays import set_value, type_node
from irgitdiff.languages.reading.statements import StatementParser, has_distinct_labels
from irgitdiff.support.patterns import repeated

_SHAPE = r"[a-z]\w*+\[[0-9,<=? ]*+\](?:\{[^{}]*+\})?"  # f32[8,16]{1,0}
_LITERAL = r"(?<=\Wconstant\()" + repeated(r"[^()\0]++", PARENTHESES, times="+")
_WORD = repeated(r"[\w.]", "-(?!>)", times="+")
_NUMBER = r"-?[0-9]++(?:\.[0-9]++)?(?:[eE][-+]?[0-9]++)?(?![\w.])"
_TOKENS = (
    rf"(?P<hole>\0)|(?P<literal>{_LITERAL})|(?P<type>{_SHAPE})|(?P<constant>{STRING}|{_NUMBER})"
    rf"|(?P<index>/\*index=[0-9]++\*/)|->|<=|(?P<word>{_WORD})|\S"
)


class HloParser(StatementParser):
    def __init__(self, shape: Shape, drops_operand_shapes: Callable[[], bool]) -> None:
        super().__init__(shape, _TOKENS)
        self._drops_operand_shapes = drops_operand_shapes

    def parse(self) -> Node:
        parts = super().parse()
        if self.shape.closes:
            parts.start = self.shape.text.index("}")
        return parts

    def add(self, node: Node) -> None:
        """`ROOT` is left out, as the closing brace has a slot for the root."""
        if node.kind != "index" and not (node.key == ROOT and not self.nodes and not self.open_brackets):
            super().add(node)

    def token(self, node: Node) -> Node:
        if node.kind == TYPE:
            return type_node(node.key, node.start)
        if node.kind == "literal":
            node.kind, text = CONSTANT, self.shape.text
            set_value(node, node.key, text[text.find("=") + 1 : node.start].lstrip())
        return node

    def close_bracket(self, opener: Node, inside: list[Node], closer: Node) -> None:
        items = self.items(inside)
        entries = [item for item in items if item.key != ","]
        if opener.key == "(" and entries and all(entry.kind == TYPE for entry in entries):
            self.nodes.append(group(TYPE, [opener, *items, closer]))
        elif [node.key for node in self.nodes[-2:]] == [CONTROL_KEY, "="]:
            self.nodes.append(group(GROUP, [opener, *entries, closer], unordered=True))
        else:
            self.nodes.append(group(GROUP, [opener, *items, closer]))

    def item(self, nodes: Sequence[Node]) -> Node:
        if len(nodes) == 2 and nodes[0].kind == TYPE and nodes[1].holes and self._drops_operand_shapes():
            return nodes[1]
        if len(nodes) < 3 or nodes[0].kind != WORD or nodes[1].key != "=":
            return super().item(nodes)
        if nodes[2].holes and re.fullmatch(COMPUTATION_KEYS, nodes[0].key):
            for node in nodes[2].walk():
                node.kind = SYMBOL if node.holes and not node.children else node.kind
        return group(ATTRIBUTE, nodes, label=nodes[0].key)

    def statement(self, nodes: list[Node]) -> Sequence[Node]:
        if self.shape.opens:
            next(node for node in nodes if node.holes).kind = SYMBOL
            return nodes
        if self.shape.closes:  # the root is written before the brace
            return sorted(nodes, key=lambda node: not node.holes)
        end = next((index for index, node in enumerate(nodes) if node.key == ","), len(nodes))
        for node in nodes[:end]:
            if node.kind == WORD and node.key == self.shape.name:
                node.kind = NAME
        attributes = [item for item in self.items(nodes[end:]) if item.key != ","]
        if not attributes:
            return nodes
        return [*nodes[:end], group(GROUP, attributes, unordered=has_distinct_labels(attributes))]

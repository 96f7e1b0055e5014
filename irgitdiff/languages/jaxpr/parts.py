"""Parses one row of a jaxpr into nodes."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from irgitdiff.ir.document import USE, Shape
from irgitdiff.ir.node import (
    ATTRIBUTE,
    CONSTANT,
    GROUP,
    NAME,
    OPERAND,
    PUNCTUATION,
    RESULT,
    SYMBOL,
    TYPE,
    WORD,
    Node,
    group,
    shorten,
)
from irgitdiff.languages.jaxpr.syntax import FORMAT, KEY
from irgitdiff.languages.jaxpr.syntax import TYPE as TYPE_PATTERN
from irgitdiff.languages.reading.arrays import set_value, type_node
from irgitdiff.languages.reading.statements import StatementParser

_NUMBER = r"-?[0-9]++(?:\.[0-9]*+)?(?:[eE][-+]?[0-9]++)?(?!\w)"
_LITERAL = rf"(?:{_NUMBER}|-?(?:inf|nan|True|False)|\([\w.+-]++\)|\{{[^{{}}\0]*+\}})(?=:{TYPE_PATTERN})"
_TOKENS = (
    rf"(?P<hole>\0)|(?P<literal>{_LITERAL})|:(?P<type>{TYPE_PATTERN})|(?P<constant>{_NUMBER})|(?P<word>\w[\w-]*+)|<-|\S"
)
_PARAMETER_TOKENS = rf"(?P<hole>\0)|(?P<constant>{_NUMBER})|(?P<word>\w[\w.]*+)|\S"
_BREAKS = rf"(?P<format>\b{FORMAT})|(?P<key>\n[ ]*+|[ ])(?={KEY})|[\[({{]|[\])}}]"


class JaxprParser(StatementParser):
    def __init__(self, shape: Shape, parameters: tuple[int, int], function_holes: Sequence[int]) -> None:
        super().__init__(shape, _TOKENS)
        self._parameters, self._function_holes = parameters, function_holes
        self._holes = 0

    def parse(self) -> Node:
        text, (start, end) = self.shape.text, self._parameters
        last = len(text.rstrip().removesuffix(";"))
        if start == end:
            nodes = _atoms(self._nodes(self._tokens, 0, last))
        else:
            nodes = _atoms(self._nodes(self._tokens, 0, start))
            nodes += filter(None, (self._parameter(*span) for span in pairwise([start, *self._breaks(), end])))
            nodes += _atoms(self._nodes(self._tokens, end, last))
        for node in nodes:
            if node.kind == WORD and node.key == self.shape.name:
                node.kind = NAME
                break
        return group(GROUP, nodes) if nodes else Node(GROUP, "", 0, 0)

    def _breaks(self) -> Iterator[int]:
        """A parameter starts on a new line, or after a space outside brackets."""
        depth = 0
        for match in re.compile(_BREAKS).finditer(self.shape.text, *self._parameters):
            if match["format"]:
                continue
            if not match["key"]:
                depth += 1 if match[0] in "[({" else -1
            elif depth <= 0 or match[0] != " ":
                depth = 0
                yield match.start()

    def _parameter(self, start: int, end: int) -> Node | None:
        """Its value may be a string without quotes, so the space in it counts, unless it holds jaxprs."""
        nodes = self._nodes(re.compile(_PARAMETER_TOKENS), start, end)
        if not nodes:
            return None
        has_key = len(nodes) > 1 and nodes[1].key == "="
        node = group(ATTRIBUTE, nodes, label=nodes[0].key if has_key else "")
        written = self.shape.text[node.start : end]
        is_last = end == self._parameters[1]
        if has_key and not node.holes and not (is_last and self.shape.opens):
            node.key = shorten(re.sub(r"\n[ ]*\Z", "", written) if is_last else written)
        return node

    def _nodes(self, tokens: re.Pattern[str], start: int, end: int) -> list[Node]:
        self.nodes, text = [], self.shape.text
        for match in tokens.finditer(text, start, end):
            node = Node(match.lastgroup or PUNCTUATION, match[0], *match.span())
            if node.kind == "hole":
                is_use = self.shape.roles[self._holes] == USE
                node.kind = SYMBOL if self._holes in self._function_holes else OPERAND if is_use else RESULT
                node.holes, self._holes = (self._holes,), self._holes + 1
            elif node.kind == TYPE:
                node = type_node(match["type"], match.start("type"))
            elif node.kind == "literal":
                node.kind, node.is_operand = CONSTANT, True
                set_value(node, match[0], text[match.end() + len(":") : end])
            self.add(node)
        return self.finish()


def _atoms(nodes: Sequence[Node]) -> list[Node]:
    """A binder or a literal is one node with its type."""
    joined: list[Node] = []
    for node in nodes:
        if node.kind == TYPE and joined:
            atom = joined[-1]
            joined[-1] = group(GROUP, [atom, node])
            joined[-1].is_operand, atom.is_operand = atom.is_operand, False
        else:
            joined.append(node)
    return joined

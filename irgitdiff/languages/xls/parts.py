"""Parses one row of XLS IR into nodes."""

from __future__ import annotations

from collections.abc import Sequence

from irgitdiff.ir.document import DEFINES, Shape
from irgitdiff.ir.node import ATTRIBUTE, CONSTANT, GROUP, NAME, SYMBOL, TYPE, WORD, Node, group
from irgitdiff.languages.reading.statements import StatementParser
from irgitdiff.languages.xls.syntax import INTERFACE_KEYWORDS, STRING, SYMBOL_KEYWORDS
from irgitdiff.support.patterns import repeated

_BITS = "bits" + repeated(r"\s*+\[\s*+[0-9]++\s*+\]", times="+")  # bits[8][4]
_TOKENS = (
    rf"(?P<hole>\0)|(?P<type>{_BITS}|token(?![\w.]))"
    rf"|(?P<constant>{STRING}|-?[0-9][0-9A-Za-z_]*+)|(?P<word>[\w.]++)|->|\S"
)
_LONGEST_NUMBER = 1000  # bits; a wider one is written in hex, as Python limits the length of decimals
_SIGNATURE_NAMES = {"block": "port name", "chan": "field name"}


class XlsParser(StatementParser):
    def __init__(self, shape: Shape) -> None:
        super().__init__(shape, _TOKENS)

    def token(self, node: Node) -> Node:
        if node.kind == TYPE:
            node.key = "".join(node.key.split())
        elif node.kind == CONSTANT and not node.key.startswith('"'):
            node.key = _number_key(node.key)
        return node

    def close_bracket(self, opener: Node, inside: list[Node], closer: Node) -> None:
        items = self.items(inside)
        if opener.key == "(" and any(map(_keyword_of, items)):
            # Cutting ids out may leave commas behind, and each item is one node without them.
            items = [item for item in items if item.key != ","]
            first = next(index for index, item in enumerate(items) if _keyword_of(item))
            keywords = list(map(_keyword_of, items[first:]))
            if len(set(keywords) - {""}) == len(keywords):
                items[first:] = [group(GROUP, items[first:], unordered=True)]
        elif opener.key == "(":
            items = [item for item in items if item.key != ","]
        self.nodes.append(group(GROUP, [opener, *items, closer]))

    def item(self, nodes: Sequence[Node]) -> Node:
        if len(nodes) < 3 or nodes[0].kind != WORD:
            return super().item(nodes)
        keyword, joiner, value = nodes[0].key, nodes[1].key, nodes[2]
        # A name of the signature has one key there and where it is used, so that its change is one finding.
        if joiner == ":" and self.innermost_bracket() == "":
            label = _SIGNATURE_NAMES.get(self.shape.name.removeprefix("scheduled_"), "state name")
            return group(GROUP, [group(ATTRIBUTE, nodes[:1], label=label), *nodes[1:]])
        if joiner != "=":
            return super().item(nodes)
        if keyword in INTERFACE_KEYWORDS and value.kind == WORD and DEFINES in self.shape.roles:
            return group(GROUP, [*nodes[:2], group(ATTRIBUTE, nodes[2:], label=INTERFACE_KEYWORDS[keyword])])
        if keyword in SYMBOL_KEYWORDS and value.kind == WORD:
            value.kind = SYMBOL
        if self.shape.name == "literal" and keyword == "value":
            return group(GROUP, nodes)
        return group(ATTRIBUTE, nodes, label=keyword)

    def statement(self, nodes: list[Node]) -> Sequence[Node]:
        keys = [node.key for node in nodes]
        if DEFINES in self.shape.roles and ":" in keys and "=" in keys:
            start, end = keys.index(":") + 1, keys.index("=")
            if start < end and nodes[start].children:
                nodes[start:end] = [group(TYPE, nodes[start:end])]
        for index, node in enumerate(nodes):
            if node.kind == WORD and node.key == self.shape.name:
                node.kind = NAME
                if nodes[index + 1 :] and nodes[index + 1].kind == WORD and node.key != "package":
                    nodes[index + 1].kind = SYMBOL
                break
        return nodes


def _keyword_of(item: Node) -> str:
    is_keyword = len(item.children) > 2 and item.children[0].kind == WORD and item.children[1].key == "="
    return item.children[0].key if is_keyword else ""


def _number_key(text: str) -> str:
    """Decimal, hexadecimal and binary spellings of one value share it."""
    try:
        value = int(text, 0)
    except ValueError:
        return text
    return str(value) if value.bit_length() < _LONGEST_NUMBER else hex(value)

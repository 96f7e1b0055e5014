"""The nodes of a directive. Checks seldom parse as IR, so these are tokens, grouped by their brackets."""

from __future__ import annotations

import re
from collections.abc import Sequence
from itertools import pairwise

from irgitdiff.ir import node as kinds
from irgitdiff.ir.document import USE
from irgitdiff.ir.limits import MAX_NESTING
from irgitdiff.ir.node import HOLE, Node, group, shorten
from irgitdiff.languages.checks import syntax
from irgitdiff.languages.checks.patterns import END, Pattern
from irgitdiff.languages.reading.tokens import TreeBuilder

_SIGIL = r"[%^#!@]?"
_PLAIN_STRING = r'"(?:[^"\\\0{]|\\[^\0]|\{(?!\{))*"'
_NUMBER = r"-?(?:0x[0-9A-Fa-f]+|\d+(?:\.\d*)?(?:[eE][-+]?\d+)?)(?:\b|(?=x))"
_TOKENS = {
    "definition": _SIGIL + syntax.DEFINITION,
    "use": rf"{_SIGIL}{syntax.USE}|{syntax.LITERAL}",
    "expression": _SIGIL + syntax.NUMERIC,
    kinds.DIMENSION: r"(?!0x[0-9A-Fa-f]+\b)(?:\d+|\?)x(?=[\w?\[{!])",
    kinds.CONSTANT: f"{_PLAIN_STRING}|{_NUMBER}",
    "regex": _SIGIL + syntax.REGEX,
    kinds.SYMBOL: r"@[\w$.-]+",
    kinds.TYPE: r"(?:[su]?i\d+|b?f\d+\w*|index|ptr|half|float|double)(?![\w.])",
    kinds.WORD: r"[!#$.]?\w[\w$]*(?:\.[\w$]+)*",
    kinds.PUNCTUATION: r"->|[^ \t]",
}
_TOKEN = re.compile("|".join(f"(?P<{name}>{pattern})" for name, pattern in _TOKENS.items()))
_TYPE_CONSTRUCTORS = ("tensor", "memref", "vector", "complex", "tuple")
_QUOTED = "|".join(f"{quote}(?:{syntax.CONTINUATION}|[^{quote}])*{quote}" for quote in "\"'")
_SHELL_WORD = rf"(?:{syntax.CONTINUATION}|{_QUOTED}|\S)+"


def parse_pattern(pattern: Pattern) -> Node:
    text = pattern.text.removesuffix(END)
    colon = text.index(":")
    tree, holes, has_name = _Tree(), 0, False
    for token in _TOKEN.finditer(text, colon + 1):
        count = token[0].count(HOLE)
        node = _node(token, tuple(range(holes, holes + count)), pattern.roles[holes : holes + 1])
        if not has_name and node.kind != kinds.PUNCTUATION and token[0].strip('"') == pattern.name:
            node.kind, has_name = kinds.NAME, True
        is_block = token[0].startswith("^") or text.endswith("label ", 0, token.start())
        for part in (node, *node.children[:1]) if count and is_block else ():
            part.kind = kinds.LABEL
        tree.add(node)
        holes += count
    # The prefix is the document's, and not the row's.
    directive = Node(kinds.ATTRIBUTE, syntax.DEFAULT_PREFIX + text[len(pattern.prefix) : colon], 0, colon)
    nodes = tree.finish()
    root = group(kinds.GROUP, [directive, *nodes])
    body = text[colon + 1 :] if pattern.spacing == syntax.STRICT_AT_THE_ENDS else text[colon + 1 :].strip(" \t")
    root.key = shorten(root.key + (repr(re.split(r"[^ \t]", body)) if pattern.spacing else tree.spacing(nodes)))
    root.end = len(text.rstrip(" \t"))
    return root


def _node(token: re.Match[str], holes: tuple[int, ...], role: str) -> Node:
    name, (start, end), key = str(token.lastgroup), token.span(), re.sub(r"[ \t]+", " ", token[0])
    if name == "regex" or (name == "expression" and not holes):
        return Node(kinds.CONSTANT, key, start, end, holes)
    if not holes:
        return Node(name, key, start, end - (name == kinds.DIMENSION))
    kind = kinds.OPERAND if role == USE else kinds.RESULT
    node = Node(kind, key, start, end, holes)
    if name != "use":  # what it matches is content, apart from which value it is
        split = key.index(HOLE) + 1
        colon = token[0][split : split + 1] == ":"
        node.children = [
            Node(kind, key[:split], start, start + split, holes[:1]),
            Node(kinds.CONSTANT, key[split:], start + split + colon, end - 2, holes[1:]),
        ]
    return node


class _Tree(TreeBuilder):
    """One blank differs from none, so each group's key says where it has blanks."""

    def spacing(self, nodes: Sequence[Node]) -> str:
        return "".join(["_" if left.end < right.start else "." for left, right in pairwise(nodes)])

    def _group(self, kind: str, nodes: Sequence[Node]) -> Node:
        node = group(kind, nodes)
        node.key = shorten(node.key + self.spacing(nodes))
        return node

    def add(self, node: Node) -> None:
        if len(self.open_brackets) < MAX_NESTING:
            super().add(node)
        else:
            self.nodes.append(node)

    def close_bracket(self, opener: Node, inside: list[Node], closer: Node) -> None:
        head = self.nodes[-1] if self.nodes and opener.key == "<" and self.nodes[-1].end == opener.start else None
        if head and head.kind == kinds.WORD:
            is_type = head.key in _TYPE_CONSTRUCTORS or head.key.startswith("!")
            self.nodes[-1] = self._group(kinds.TYPE if is_type else kinds.GROUP, [head, opener, *inside, closer])
        else:
            self.nodes.append(self._group(kinds.GROUP, [opener, *self.items(inside), closer]))

    def item(self, nodes: Sequence[Node]) -> Node:
        if len(nodes) == 1:
            return nodes[0]
        node = self._group(kinds.GROUP, nodes)
        if len(nodes) > 2 and nodes[0].kind == kinds.WORD and nodes[1].key == "=":
            node.kind, node.label = kinds.ATTRIBUTE, nodes[0].key
        return node


def parse_lit_line(text: str) -> Node:
    """Words as the shell splits them, wherever the lines are broken."""
    keyword = re.match(rf"{syntax.LIT_KEYWORD}|\S+", text)
    assert keyword
    nodes = [Node(kinds.NAME, keyword[0].rstrip(":"), 0, keyword.end())]
    for word in re.compile(_SHELL_WORD).finditer(text, keyword.end()):
        if key := re.sub(syntax.CONTINUATION, "", word[0]):
            nodes.append(Node(kinds.WORD, key, *word.span()))
    return group(kinds.GROUP, nodes)


def parse_words(text: str) -> list[Node]:
    """Of text in which every character counts. Each word's key has the blanks before it."""
    words = re.finditer(r"\s*(\w+|\S)|(\s+)", text)
    return [Node(kinds.WORD, word[0], *word.span(word.lastindex or 0)) for word in words]

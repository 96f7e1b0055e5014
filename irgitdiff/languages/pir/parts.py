"""Parses one row of PIR into nodes."""

from __future__ import annotations

import re
from collections.abc import Sequence

from irgitdiff.constants.encode import from_literals
from irgitdiff.ir.document import TEXT, Shape
from irgitdiff.ir.node import (
    ATTRIBUTE,
    CONSTANT,
    DIMENSION,
    GROUP,
    NAME,
    PUNCTUATION,
    RESULT,
    TYPE,
    WORD,
    Node,
    Repeat,
    group,
)
from irgitdiff.languages.reading.statements import STRING, StatementParser, has_distinct_labels
from irgitdiff.support.patterns import repeated

KEYWORD_ARGUMENTS = "keyword arguments"

# Early printers left strings unquoted, and later ones do not escape the quotes within.
UNQUOTED = r'(?<=\(String\))(?!")' + repeated(
    r"[^,\[\]{}\n\0]++", r",(?!\s*+(?:[\w.]++:|\(String\)))", r"\[[^\[\]\n\0]*+\]", r"\{[^{}\n\0]*+\}", times="+"
)
_QUOTED = STRING + repeated(rf'[^\s,:()\]}}"\0][^"\n\0]*+{STRING}')
_TOKENS = (
    r"(?P<hole>\0)|(?P<dimension>(?:(?<=<)|(?<=\dx))-?[0-9]++x)"
    rf"|(?P<unquoted>{UNQUOTED})|(?P<constant>{_QUOTED}|-?[0-9]++(?:\.[0-9]*+)?(?:[eE][-+]?[0-9]++)?(?![\w.]))"
    r"|(?P<word><<NULL \w+>>|-?[\w.]++)|->|\S"
)
# A model has few distinct heads, types and dictionaries, so each is parsed once. A phrase is always one node.
_IN_DICTIONARY = r'[^(){}\[\]"\0]++'
_FLAT = rf"\({repeated(_IN_DICTIONARY)}\)"  # Place(cpu)
_DICTIONARY = r"(?<=\) )\{" + repeated(_IN_DICTIONARY, STRING, _FLAT, rf"\[{repeated(_IN_DICTIONARY, _FLAT)}\]") + r"\}"
_TENSOR = r"[a-z_.]++<[-\w]*+(?<!-)>"  # tensor<-1x4xf32>; an arrow closes nothing
_TENSORS = rf"\({repeated(_TENSOR, ', ')}\)"
_PHRASES = rf"(?P<phrase>{_TENSOR}|{_TENSORS}|{_DICTIONARY})|{_TOKENS}"
_HEAD = re.compile(r'\s*+\([\0, ]*+\) = "[\w.]++" ++\([\0, ]*+\)')  # (%2) = "pd_op.add" (%0, %1)
_MOST_KNOWN = 2000  # heads and phrases; a dictionary's nodes take some 5 kB
_LOG_TOKENS = r"(?P<hole>\0)|(?P<word>[^\s\0]++)"


class PirParser(StatementParser):
    def __init__(self, shape: Shape, known: dict[str, Sequence[Node]] | None = None) -> None:
        """`known` has the heads and the phrases of the file that were parsed so far."""
        has_phrases = known is not None and "(String)" not in shape.text
        super().__init__(shape, _LOG_TOKENS if shape.kind == TEXT else _PHRASES if has_phrases else _TOKENS)
        self._known = {} if known is None else known
        if len(self._known) > _MOST_KNOWN:
            self._known.clear()

    def add_tokens(self, start: int, end: int) -> None:
        if self.shape.kind != TEXT and (head := _HEAD.match(self.shape.text)):
            if head[0] not in self._known:
                super().add_tokens(0, head.end())
                self._known[head[0]] = self.nodes
            self.nodes, start = list(self._known[head[0]]), head.end()
        super().add_tokens(start, end)

    def _phrase(self, text: str, start: int) -> Node:
        # Within brackets, a dictionary's order counts.
        is_nested = text[0] == "{" and bool(self.open_brackets)
        text = f"[{text}]" if is_nested else text
        if text not in self._known:
            (whole,) = PirParser(Shape(text, "", "")).parse().children
            self._known[text] = whole.children[1:2] if is_nested else [whole]
        return Repeat(self._known[text][0], start - is_nested)

    def token(self, node: Node) -> Node:
        if node.kind == "phrase":
            return self._phrase(node.key, node.start)
        if node.kind == "unquoted":
            node.kind = WORD
        elif node.kind == DIMENSION:
            node.end -= len("x")
        elif node.kind == CONSTANT and not node.key.startswith('"'):
            is_tagged_float = self.shape.text.endswith(("(Float)", "(Double)"), 0, node.start)
            if is_tagged_float or not node.key.lstrip("-").isdigit():
                value = float(node.key)
                if constant := from_literals("f64", (), [f"{value:.17e}"]):
                    node.key, node.constant = repr(value), constant
        return node

    def close_bracket(self, opener: Node, inside: list[Node], closer: Node) -> None:
        head = self.nodes[-1] if self.nodes else opener
        if head.kind == WORD and (opener.key == "<" or (opener.key == "[" and head.key == "vec")):
            self.nodes[-1] = group(TYPE, [head, opener, *inside, closer])
            return
        items = inside if opener.key == "<" else self.items(inside)
        entries = [item for item in items if item.key != ","]
        # Braces within an attribute's value are that attribute's own syntax, whose order may count.
        is_outermost = not self.open_brackets or head.kind == RESULT
        unordered = opener.key == "{" and is_outermost and has_distinct_labels(entries)
        self.nodes.append(group(GROUP, [opener, *(entries if unordered else items), closer], unordered=unordered))

    def item(self, nodes: Sequence[Node]) -> Node:
        if len(nodes) > 1 and nodes[0].kind == WORD and nodes[1].key == ":":
            return group(ATTRIBUTE, nodes, label=nodes[0].key)
        return super().item(nodes)

    def statement(self, nodes: list[Node]) -> Sequence[Node]:
        if self.shape.name == KEYWORD_ARGUMENTS:
            start = len(["^", "kw", ":"])
            return [*nodes[:start], *_unordered_arguments(nodes[start:])]
        if len(nodes) > 2 and nodes[1].key == "=" and nodes[0].children and nodes[2].kind != PUNCTUATION:
            nodes[2] = _as_name(nodes[2])
        return nodes


def _as_name(node: Node) -> Node:
    """Some versions quote the name of an op that has regions, and some do not."""
    return node if node.children else Node(NAME, node.key.strip('"'), node.start, node.end)


def _unordered_arguments(nodes: Sequence[Node]) -> list[Node]:
    """The printer lists them from a hash map. Each may be followed by its attributes."""
    arguments: list[list[Node]] = []
    for node in nodes:
        if node.holes or not arguments:
            arguments.append([node])
        elif node.key != ",":
            arguments[-1].append(node)
    return [group(GROUP, [group(GROUP, argument) for argument in arguments], unordered=True)] if arguments else []

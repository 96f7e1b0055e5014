"""Builds a statement's nodes from its tokens, for languages that nest with brackets."""

from __future__ import annotations

import re
from collections.abc import Sequence

from irgitdiff.errors import UnreadableError
from irgitdiff.ir.limits import MAX_NESTING
from irgitdiff.ir.node import GROUP, PUNCTUATION, Node, group

CLOSER_OF = {"(": ")", "[": "]", "{": "}", "<": ">"}
_CLOSERS = frozenset(CLOSER_OF.values())


class TreeBuilder:
    """Folds a stream of tokens into bracket groups. A language overrides the two steps that say what they mean.

    A row may end inside a bracket that a later row closes, and `<` may be a comparison, so brackets need not balance.
    """

    max_nesting = MAX_NESTING

    def __init__(self) -> None:
        self.open_brackets: list[tuple[Node, list[Node]]] = []
        """Each with the nodes that came before it."""
        self.nodes: list[Node] = []
        """What stands so far in the innermost open bracket."""

    def add(self, node: Node) -> None:
        if node.kind != PUNCTUATION:
            self.nodes.append(node)
        elif node.key in CLOSER_OF:
            if len(self.open_brackets) == self.max_nesting:
                raise UnreadableError(f"brackets nest more than {self.max_nesting:,} deep")
            self.open_brackets.append((node, self.nodes))
            self.nodes = []
        elif node.key in _CLOSERS:
            while node.key != ">" and self.innermost_bracket() == "<":
                self._abandon_bracket()
            if CLOSER_OF.get(self.innermost_bracket()) == node.key:
                inside = self.nodes
                opener, self.nodes = self.open_brackets.pop()
                self.close_bracket(opener, inside, node)
            else:
                self.nodes.append(node)
        else:
            self.nodes.append(node)

    def innermost_bracket(self) -> str:
        return self.open_brackets[-1][0].key if self.open_brackets else ""

    def finish(self) -> list[Node]:
        """The top-level nodes."""
        while self.open_brackets:
            self._abandon_bracket()
        return self.nodes

    def _abandon_bracket(self) -> None:
        opener, earlier = self.open_brackets.pop()
        self.nodes = [*earlier, opener, *self.nodes]

    def close_bracket(self, opener: Node, inside: list[Node], closer: Node) -> None:
        """Adds a finished bracket to `nodes`."""
        self.nodes.append(group(GROUP, [opener, *self.items(inside), closer]))

    def items(self, nodes: Sequence[Node]) -> list[Node]:
        """One node for each stretch between commas, and the commas."""
        items: list[Node] = []
        start = 0
        for index, node in enumerate(nodes):
            if node.key == ",":
                if index > start:
                    items.append(self.item(nodes[start:index]))
                items.append(node)
                start = index + 1
        if start < len(nodes):
            items.append(self.item(nodes[start:]))
        return items

    def item(self, nodes: Sequence[Node]) -> Node:
        """One node for a stretch between commas."""
        return nodes[0] if len(nodes) == 1 else group(GROUP, nodes)


def string_key(body: str, escape: str, meanings: dict[bytes, bytes]) -> str:
    """One spelling for a string's bytes. The group of `escape` is two hex digits or a key of `meanings`."""
    if body.isascii() and body.isprintable() and "\\" not in body:
        return f'"{body}"'
    data = re.sub(
        escape.encode(),
        lambda match: meanings.get(match[1]) or bytes.fromhex(match[1].decode()),
        body.encode("utf-8", "surrogateescape"),
    )
    return '"' + re.sub(rb"[^ !#-\[\]-~]", lambda match: b"\\%02X" % match[0][0], data).decode() + '"'

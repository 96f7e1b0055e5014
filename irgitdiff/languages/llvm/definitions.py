"""Gives attribute groups and metadata nodes their keys, leaves first and without recursion.

Metadata is a graph. A `distinct` node is an identity beside its content, and so is each node of a cycle.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from irgitdiff.errors import UnreadableError
from irgitdiff.ir.node import ATTRIBUTE, GROUP, Definition, Node, group, reference, shorten
from irgitdiff.languages.llvm import upgrades
from irgitdiff.languages.llvm.attributes import InPlace, group_in_any_order
from irgitdiff.languages.llvm.debug import outlines
from irgitdiff.languages.llvm.group_comments import CommentedGroup
from irgitdiff.languages.llvm.metadata_roles import MetadataRoles
from irgitdiff.languages.llvm.parts import PartsParser
from irgitdiff.languages.llvm.syntax import ATTRIBUTE_GROUP, DEBUG_FLAG, EMPTY_LOOP, LOCATION, SELF, references
from irgitdiff.languages.llvm.trivia import Code

_LONGEST_CHAIN = 1000
"""Of identities that lead to one another. Each node lists all that it reaches, so more would take too long."""
_DEEPEST_PLAIN_NODE = 30
"""It bounds a recursion. A deeper one is parsed."""


class Resolver:
    def __init__(self, code: Code, roles: MetadataRoles) -> None:
        self._roles = roles
        self._definitions, self._debug_nodes = code.definitions, code.debug_nodes
        self._chain_lengths: dict[str, int] = {}
        self._named: dict[str, list[str]] = {}
        self._plain: dict[str, bool] = {}

    def use(self, name: str, start: int, end: int) -> Node:
        if definition := self._definitions.get(name):
            node = reference(definition, self.parts(definition), start, end)
            node.kind = ATTRIBUTE if name[0] == "#" else GROUP
            return node
        if text := self._debug_nodes.get(name):
            kind = LOCATION if text.startswith("!DILocation") else DEBUG_FLAG if text.startswith("!{") else None
            return Node(GROUP, kind or shorten(outlines([text])[0]), start, end)
        return Node(ATTRIBUTE if name[0] == "#" else GROUP, name, start, end)  # a log prints functions by themselves

    def parts(self, definition: Definition) -> Node:
        if definition.parts is None:
            for component in self._components(definition.name):
                self._parse_component(component)
        assert definition.parts is not None
        return definition.parts

    def has_identities(self, name: str) -> bool:
        """Most nodes, such as those of TBAA, are seen to have none without parsing them."""
        if name not in self._definitions or self._is_plain(name, _DEEPEST_PLAIN_NODE):
            return False
        return bool(self.parts(self._definitions[name]).identities)

    def _is_plain(self, name: str, depth: int) -> bool:
        """True only if it leads to no `distinct` node and to no cycle."""
        if name not in self._plain:
            self._plain[name] = False  # what a cycle finds
            if depth and not self._definitions[name].text.startswith("distinct"):
                self._plain[name] = all(self._is_plain(other, depth - 1) for other in self._named_by(name))
        return self._plain[name]

    def reachable(self, names: Iterable[str]) -> set[str]:
        reached: set[str] = set()
        while pending := set(filter(self._definitions.__contains__, names)) - reached:
            reached |= pending
            names = references("\n".join([self._definitions[name].text for name in pending]))
        return reached

    def _named_by(self, name: str) -> list[str]:
        if name not in self._named:
            self._named[name] = list(filter(self._definitions.__contains__, references(self._definitions[name].text)))
        return self._named[name]

    def _components(self, root: str) -> Iterator[list[str]]:
        """The strongly connected components of what is not yet parsed, by Tarjan's algorithm."""
        open_names, lowest = [root], {root: 0}
        path = [(root, 0, iter(self._named_by(root)))]
        while path:
            name, position, others = path[-1]
            for other in others:
                if self._definitions[other].parts is not None:
                    continue
                if other not in lowest:
                    lowest[other] = len(open_names)
                    path.append((other, len(open_names), iter(self._named_by(other))))
                    open_names.append(other)
                    break
                lowest[name] = min(lowest[name], lowest[other])
            else:
                path.pop()
                if lowest[name] == position:
                    yield open_names[position:]
                    del open_names[position:]
                else:
                    lowest[path[-1][0]] = min(lowest[path[-1][0]], lowest[name])

    def _parse_component(self, names: list[str]) -> None:
        named = {name: self._named_by(name) for name in names}
        length = len(names) + max(self._chain_lengths.get(other, 0) for name in names for other in [name, *named[name]])
        if length > _LONGEST_CHAIN:
            raise UnreadableError(f"more than {_LONGEST_CHAIN:,} distinct or cyclic metadata nodes lead to one another")
        parsed = {name: self._parse(self._definitions[name], named) for name in names}
        for name, node in (self._whole_cycles(parsed, named) if len(names) > 1 else parsed).items():
            if node.identities:
                self._chain_lengths[name] = length
            self._definitions[name].parts = node

    def _whole_cycles(self, parsed: dict[str, Node], named: dict[str, list[str]]) -> dict[str, Node]:
        """A node of a cycle stands for itself, and then for each other one alone, in the order it reaches them."""
        from copy import copy

        alone = {name: copy(self._definitions[name]) for name in parsed}
        wholes = {}
        for name, node in parsed.items():
            others = [reference(alone[one], parsed[one], node.end, node.end) for one in _in_reach(name, named)[1:]]
            wholes[name] = group(GROUP, [node, *others])
        return wholes

    def _parse(self, definition: Definition, component: dict[str, list[str]]) -> Node:
        def use(name: str, start: int, end: int) -> Node:
            if name not in component:
                return self.use(name, start, end)
            node = Node(GROUP, SELF if name == definition.name else "cycle", start, end)
            node.identities = () if name == definition.name else (name,)
            return node

        text = definition.text
        if definition.noun == ATTRIBUTE_GROUP:
            nodes = PartsParser(" " + text[1:-1], use).parse()
            if isinstance(definition, CommentedGroup) and definition.number_counts:
                nodes.append(Node(ATTRIBUTE, definition.name, len(text) - 1, len(text) - 1))
            return _attribute_group(nodes, len(text))
        node = PartsParser(self._roles.without_description(definition), use).parse()[-1]
        is_cyclic = len(component) > 1 or definition.name in component[definition.name]
        if node.key != EMPTY_LOOP and (is_cyclic or text.startswith("distinct")):
            is_distinct = text.startswith("distinct") or len(component) == 1
            node.key, node.start = shorten("distinct " * is_distinct + node.key), 0
            if not self._roles.is_shared_by_chance(definition.name):
                node.identities = (definition.name, *node.identities)
        return node


def _attribute_group(nodes: list[Node], length: int) -> Node:
    if not nodes:
        return Node(GROUP, "{}", 0, length)
    nodes = upgrades.of_function(nodes)
    node = group_in_any_order(nodes)
    node.unordered = (
        len({one.label for one in nodes}) == len(nodes) and sum(isinstance(one, InPlace) for one in nodes) < 2
    )
    return node


def _in_reach(first: str, named: dict[str, list[str]]) -> list[str]:
    order, seen = [first], {first}
    for name in order:
        new = [other for other in dict.fromkeys(named[name]) if other in named and other not in seen]
        order += new
        seen.update(new)
    return order

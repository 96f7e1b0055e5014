"""The parts of a statement: a small tree of tokens, parsed only when it is needed."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

TYPE_CHECKING = False
if TYPE_CHECKING:
    from irgitdiff.ir.constant import Constant

HOLE = "\0"
"""Stands in a shape's text, and in a key, where a bound name was."""

# Kinds of node. They choose reason codes and print hooks, and are no part of a key.
RESULT = "result"  # a value defined here: a result, an argument, a loop variable
OPERAND = "operand"  # a use of a value
LABEL = "label"  # a block's name, defined or used
NAME = "name"  # the op's name
SYMBOL = "symbol"
TYPE = "type"
DIMENSION = "dimension"
ATTRIBUTE = "attribute"
CONSTANT = "constant"  # a number, a string or a tensor
DEBUG_INFO = "debug info"  # a difference within it is only a remark
WORD = "word"  # a keyword or a flag
PUNCTUATION = "punctuation"
GROUP = "group"  # brackets, or any other run of nodes

_LONGEST_KEY = 400  # most statements stay below, and so cost no digest
_FIRST_HOLES = list(zip(range(16)))


def digest(data: bytes) -> str:
    """A short stand-in for long content."""
    from hashlib import sha256

    return "\x03" + sha256(data).hexdigest()[:40]


def shorten(key: str) -> str:
    """Keys are bounded, so definitions that nest exponentially are never expanded."""
    return key if len(key) <= _LONGEST_KEY else digest(key.encode("utf-8", "surrogatepass"))


class Node:
    """Two nodes mean the same if their keys are equal and their holes and identities are paired."""

    __slots__ = (
        "children",
        "constant",
        "definition",
        "end",
        "holes",
        "identities",
        "is_operand",
        "key",
        "kind",
        "label",
        "start",
        "unordered",
    )

    def __init__(self, kind: str, key: str, start: int, end: int, holes: tuple[int, ...] = ()) -> None:
        self.kind = kind
        self.key = key
        """Canonical text: every spelling of one thing has one key, and no two things share one."""
        self.start = start
        self.end = end
        """Offsets that `Document.span` turns into offsets of the source."""
        self.holes = holes
        """The bound names within, in the key's order, each by its written position in the statement."""
        self.identities: tuple[str, ...] = ()
        """The `distinct` things within: they have no defining statement, but must pair one to one."""
        self.children: Sequence[Node] = ()
        self.unordered = False
        """Whether the order of the children is noise."""
        self.is_operand = False
        """Whether it is a whole operand of its statement, in a language where a constant or a symbol can be one."""
        self.label = ""
        """An attribute's name."""
        self.definition: Definition | None = None
        """What this node refers to and takes its key from: an alias, a metadata node, a resource."""
        self.constant: Constant | None = None

    @property
    def original(self) -> Node:
        """One with the same keys throughout, which is cheaper to look into. Its offsets may be another place's."""
        return self

    def walk(self) -> Iterator[Node]:
        """This node and all below it, parents first."""
        pending = [self]
        while pending:
            node = pending.pop()
            yield node
            pending.extend(reversed(node.children))


def resolved(node: Node) -> Node:
    """What an alias stands for."""
    while node.definition and node.definition.parts:
        node = node.definition.parts
    return node


def one_hole(number: int) -> tuple[int]:
    """Most nodes share these."""
    return _FIRST_HOLES[number] if number < len(_FIRST_HOLES) else (number,)


def group(kind: str, children: Sequence[Node], *, label: str = "", unordered: bool = False) -> Node:
    """A node over at least one child, which are given in written order."""
    keys: list[str] = []
    holes: list[int] = []
    identities: list[str] = []
    for child in sorted(children, key=lambda child: child.key) if unordered else children:
        keys.append(child.key)
        if child.holes or child.identities:
            holes += child.holes
            identities += child.identities
    node = Node(kind, shorten(f"\x04{' '.join(keys)}\x05"), children[0].start, children[-1].end, tuple(holes))
    if identities:
        # Listing each identity once keeps the list short; the key then has to say where each recurs.
        numbers = {identity: number for number, identity in enumerate(dict.fromkeys(identities))}
        node.identities = tuple(numbers)
        if len(numbers) < len(identities):
            node.key = shorten(f"{node.key}{[numbers[identity] for identity in identities]}")
    node.children, node.label, node.unordered = children, label, unordered
    return node


class Repeat(Node):
    """A node without holes that was parsed before, at another offset. The children are made when asked for."""

    __slots__ = ("_children", "_original")
    _children: Sequence[Node]

    def __init__(self, original: Node, offset: int) -> None:
        Node.__init__(self, original.kind, original.key, original.start + offset, original.end + offset)
        self._original = original
        self.is_operand, self.unordered = original.is_operand, original.unordered
        self.label, self.constant = original.label, original.constant

    @property
    def original(self) -> Node:
        return self._original.original

    @property
    def children(self) -> Sequence[Node]:
        if not self._children and self._original.children:
            offset = self.start - self._original.start
            self._children = [Repeat(child, offset) for child in self._original.children]
        return self._children

    @children.setter
    def children(self, children: Sequence[Node]) -> None:
        self._children = children


class Definition:
    """Content with a name of no meaning: an alias, an attribute group, a metadata node, a blob."""

    __slots__ = ("name", "noun", "parts", "start", "text")

    is_blob = False
    """Whether it is a long literal, whose `text` is a copy that is made on each use."""

    def __init__(self, name: str, noun: str, text: str, start: int) -> None:
        self.name = name
        """As it is written, such as `#map1`."""
        self.noun = noun
        """What to call it, such as `alias`."""
        self.text = text
        """What it stands for."""
        self.start = start
        """The origin of the offsets in `parts`, for `Document.locate`."""
        self.parts: Node | None = None
        """Set by the reader once a node refers to the definition."""

    def has_text_of(self, other: Definition) -> bool:
        return self.text == other.text


def reference(definition: Definition, parts: Node, start: int, end: int) -> Node:
    """A use of a definition, which compares as the definition's content would in its place."""
    definition.parts = parts
    node = Node(parts.kind, parts.key, start, end)
    node.identities, node.constant, node.definition = parts.identities, parts.constant, definition
    return node

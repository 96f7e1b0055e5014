"""What one statement is, whatever its names are."""

from __future__ import annotations

from collections.abc import Callable

from irgitdiff.ir.document import Shape
from irgitdiff.ir.node import GROUP, HOLE, Node
from irgitdiff.languages.tvmscript.names import Occurrence

# The forms of statement that scopes or rows treat in a way of their own.
PLAIN = "plain"
FUNCTION = "function"
CLASS = "class"
COPY = "copy"  # `cls = Module`
DECLARATION = "declaration"  # `n = T.int64()`
OUTPUT = "output"  # `R.output(...)`
DOCSTRING = "docstring"


class ParsedShape(Shape):
    """A shape that comes with its nodes."""

    __slots__ = ("parts",)

    def __init__(self, text: str, name: str, roles: str, parts: Node, *, opens: bool, closes: bool) -> None:
        super().__init__(text, name, roles, opens=opens, closes=closes)
        self.parts = parts


class UnparsedShape(Shape):
    """One that differs from a parsed shape only in digits."""

    __slots__ = ("_parse", "_parts", "unparsed_key")

    def __init__(self, text: str, like: ParsedShape, digits: str, parse: Callable[[], Node]) -> None:
        super().__init__(text, like.name, like.roles, opens=like.opens, closes=like.closes)
        self._parse = parse
        self._parts: Node | None = None
        self.unparsed_key = like.parts.key + digits

    @property
    def parts(self) -> Node:
        """Both sides of a comparison have the shape, as a rule."""
        self._parts = self._parts or self._parse()
        return self._parts


END = ParsedShape("", "end", "", Node(GROUP, "end", 0, 0), opens=False, closes=True)


class Declared:
    """A shape variable, as a statement declares it. Offsets are the statement's."""

    __slots__ = ("index", "name", "parts")

    def __init__(self, name: str, parts: Node, index: int | None = None) -> None:
        self.name = name
        self.parts = parts
        """Its type."""
        self.index = index
        """Its occurrence, if it is one; that has the name in each statement."""


class StatementTemplate:
    def __init__(self, text: str, context: str) -> None:
        self.text = text
        """Offsets of nodes and occurrences count in it."""
        self.form = PLAIN
        self.keyword = ""
        """The first word of a header."""
        self.shapes: list[Shape] = []
        """Its rows: several if it is short for nested statements."""
        self.occurrences: list[Occurrence] = []
        """In the order of their slots."""
        self.evaluation: list[Occurrence] = []
        """The same, in the order in which they read and bind."""
        self.references: dict[Node, tuple[str, int]] = {}
        self.keywords: set[tuple[str, str]] = set()
        """Those passed to what may be a function of the file, each after the last part of any dotted name."""
        self.built_ins: frozenset[str] = frozenset()
        self.depends_on_names = False
        self.declared: list[Declared] = []
        self.body_context = context
        self.name = ""
        """Of a function or class."""
        self.name_span = 0, 0
        self.is_private = False

    def text_with_holes(self) -> str:
        pieces, done = [], 0
        for start, end in sorted([(found.start, found.end) for found in self.occurrences if found.start < found.end]):
            pieces.append(self.text[done:start])
            done = end
        return HOLE.join([*pieces, self.text[done:]])

"""For languages whose statements one regular expression tells apart, and whose tokens another does."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Sequence
from itertools import accumulate

from irgitdiff.errors import UnreadableError
from irgitdiff.ir.document import USE, Aside, Document, Shape
from irgitdiff.ir.node import GROUP, HOLE, OPERAND, PUNCTUATION, RESULT, Node, group
from irgitdiff.ir.source import Source
from irgitdiff.ir.text import Cut
from irgitdiff.languages.reading.lifters import Lifter
from irgitdiff.languages.reading.tokens import TreeBuilder
from irgitdiff.support.patterns import repeated

_IN_STRING = repeated(r'[^"\\\n]++', r"\\.")
STRING = f'"{_IN_STRING}"?'
"""One that is never closed runs to the end of its line, so that no quote in it is tried again."""
CLOSED_STRING = rf'"(?<!\\"){_IN_STRING}"'


class StatementDocument(Document):
    """A reader cuts text out of `code`, a stage at a time, and then cuts what is left into rows."""

    def __init__(self, source: Source, language: str, parser: Callable[[Shape], StatementParser]) -> None:
        super().__init__(source, language)
        self._parser = parser
        self.previous_code = self.code
        """As it was before the last lift. It has no text, and can only locate."""

    def parse(self, shape: Shape) -> Node:
        return self._parser(shape).parse()

    def lift(self, lifter: Lifter, mark: str = " ") -> list[str]:
        whole = self.previous_code = self.code
        self.code, pieces = lifter.lift(whole, mark)
        whole.free_text()
        known: dict[str, str] = {}
        return list(map(known.setdefault, pieces, pieces))  # one object for each name

    def keep_comments(self, indices: Iterable[int]) -> None:
        """Makes asides of some of the pieces that were lifted last."""
        assert isinstance(self.code, Cut)
        for start, end in map(self.code.piece_span, indices):
            text = self.source.text[start:end].rstrip()
            self.asides.append(Aside("comment-changed", text, start, start + len(text)))

    def cut_rows(self, statement: str, new_shape: Callable[[str], Shape]) -> None:
        """`statement` must match at any character but white space. A row starts with the white space before it."""
        texts = re.findall(rf"\s*+(?=\S)(?:{statement})", self.code.text.rstrip())
        self.starts = list(accumulate(map(len, texts), initial=0))
        if self.starts.pop() != len(self.code.text.rstrip()):
            raise UnreadableError("some of it is no statement")
        shapes = {}
        for text in dict.fromkeys(texts):
            try:
                shapes[text] = new_shape(text)
            except UnreadableError as problem:
                start = self.starts[texts.index(text)] + len(text) - len(text.lstrip())
                raise UnreadableError(str(problem), self.locate(start)) from None
        self.shapes = list(map(shapes.__getitem__, texts))


def without_strings(text: str, closed_string: re.Pattern[str]) -> str:
    """A statement with `S` for each closed string. Refuses one whose quotes or brackets do not pair up."""
    bare = closed_string.sub("S", text) if '"' in text else text
    if '"' in bare:
        raise UnreadableError("a string is never closed")
    if bare.count("(") != bare.count(")") or bare.count("[") != bare.count("]"):
        raise UnreadableError("the brackets of a statement do not balance")
    return bare


class StatementParser(TreeBuilder):
    """Parses one shape. Each group of `tokens` is named for its kind of node, or `hole`; the rest is punctuation."""

    def __init__(self, shape: Shape, tokens: str) -> None:
        super().__init__()
        self.shape = shape
        self._tokens = re.compile(tokens)

    def parse(self) -> Node:
        self.add_tokens(0, len(self.shape.text))
        nodes = self.finish()
        return group(GROUP, self.statement(nodes)) if nodes else Node(GROUP, "", 0, 0)

    def add_tokens(self, start: int, end: int) -> None:
        holes = self.shape.text.count(HOLE, 0, start)
        for match in self._tokens.finditer(self.shape.text, start, end):
            if match.lastgroup == "hole":
                self.add(Node(OPERAND if self.shape.roles[holes] == USE else RESULT, match[0], *match.span(), (holes,)))
                holes += 1
            else:
                self.add(self.token(Node(match.lastgroup or PUNCTUATION, match[0], *match.span())))

    def token(self, node: Node) -> Node:
        """Gives a token its canonical key."""
        return node

    def statement(self, nodes: list[Node]) -> Sequence[Node]:
        """Gives the top-level nodes their structure."""
        return nodes


def has_distinct_labels(nodes: Sequence[Node]) -> bool:
    """Whether the nodes are the entries of a dictionary, whose order is noise."""
    return len({node.label for node in nodes} - {""}) == len(nodes)

"""What a line of a declared language is taken to be, from the conventions that most IRs share."""

from __future__ import annotations

import re
from collections.abc import Container, Sequence

from irgitdiff.ir.document import DEFINES, USE, Document, Shape
from irgitdiff.ir.node import HOLE, NAME, SYMBOL, TYPE, WORD, Node
from irgitdiff.languages.reading.arrays import type_node
from irgitdiff.languages.reading.statements import StatementParser
from irgitdiff.support.patterns import repeated

_DOTTED = repeated(r"\.\w++")
_WORD = rf"[@%$#!]?\w++{_DOTTED}"
_NUMBER = rf"-?[0-9]\w*+{_DOTTED}"
_OPERATOR = r"[-+*/<>=!&|^~?:.]++"
# Only what few languages would use for anything else: `s1` may be a register, and `mem[3]` an element.
_SCALAR = r"i1|[iusf](?:8|16|32|64|128|256)|bf16|(?i:u?int|b?float)(?:8|16|32|64)?(?:_t)?|double|half|[Bb]ool|void|ptr"
_SIZES = r"\[[0-9,? ]*+\](?:\{[0-9,]*+\})?"
_TYPE = (
    rf"(?:{_SCALAR}|bits|pred|c64|c128){_SIZES}"  # f32[8,16]{1,0}
    r"|(?i:tensor|memref|vector)<[\w?, ]*+>"  # tensor<8x16xf32>
    r"|<Tensor\[\w++\],[ ]\([0-9, -]*+\)(?:>|(?=,))"  # MindSpore's
    rf"|(?:{_SCALAR})(?![\w.(])"
)
# `align=4` assigns nothing, and `a == b` does not either.
_ASSIGNMENT = r"(?<=[\s\0]):?=(?!=)"
_LEADING_NAME = r"[\s(]*+\0"


def new_shape(text: str, string: str) -> Shape:
    bare = re.sub(string, '"', text).strip()
    assignment = re.search(_ASSIGNMENT, bare)
    if assignment:
        defined = bare.count(HOLE, 0, assignment.start())
    else:
        defined = bare.count(HOLE) if bare.endswith(":") else int(bool(re.match(_LEADING_NAME, bare)))
    opens, closes = bare.endswith("{"), bare.startswith("}")
    name = "}" if closes else _op_name(bare[assignment.end() :] if assignment else bare)
    return Shape(text, name, DEFINES * defined + USE * (text.count(HOLE) - defined), opens=opens, closes=closes)


def _op_name(text: str) -> str:
    """The first word that is in no brackets, and is no type."""
    depth = 0
    for token in re.finditer(rf"[][(){{}}]|{_NUMBER}|{_TYPE}|({_WORD})", text):
        if token[1] and depth <= 0:
            return token[1]
        depth += (token[0] in "([{") - (token[0] in ")]}")
    return "label" if text.endswith(":") else "statement"


def add_indented_regions(document: Document) -> None:
    """A line's region is the lines after it that are indented further."""
    source, closer = document.source.text, Shape("", "end of indentation", "", closes=True)
    shapes: list[Shape] = []
    starts: list[int] = []
    openers: dict[Shape, Shape] = {}
    levels: list[int] = []  # the indentation of each line whose region is open
    previous = end = 0
    for shape, start in zip(document.shapes, document.starts, strict=True):
        first = document.locate(start + len(shape.text) - len(shape.text.lstrip()))
        margin = source[source.rfind("\n", 0, first) + 1 : first].expandtabs()
        indentation = len(margin) - len(margin.lstrip())
        # One column more is often only a shorter number, aligned to the right.
        if shapes and (indentation > previous + 1 or shapes[-1].text.rstrip().endswith(":")):
            above = shapes[-1]
            shapes[-1] = openers.setdefault(above, Shape(above.text, above.name, above.roles, opens=True))
            levels.append(previous)
        while levels and indentation <= levels[-1]:
            levels.pop()
            shapes.append(closer)
            starts.append(end)
        shapes.append(shape)
        starts.append(start)
        previous, end = indentation, start + len(shape.text.rstrip())
    document.shapes, document.starts = shapes + [closer] * len(levels), starts + [end] * len(levels)


class LineParser(StatementParser):
    def __init__(self, shape: Shape, string: str, symbols: Container[str]) -> None:
        tokens = rf"(?P<hole>\0)|(?P<constant>{string}|{_NUMBER})|(?P<type>{_TYPE})|(?P<word>{_WORD})"
        super().__init__(shape, rf"{tokens}|{_OPERATOR}|\S")
        self._symbols = symbols

    def token(self, node: Node) -> Node:
        if node.kind in (WORD, TYPE) and node.key in self._symbols:
            node.kind = SYMBOL
        return type_node(node.key, node.start) if node.kind == TYPE else node

    def statement(self, nodes: list[Node]) -> Sequence[Node]:
        for node in nodes:
            if node.kind == WORD and node.key == self.shape.name:
                node.kind = NAME
                break
        return nodes

"""An op that is printed alone uses names that the file never defines. They must not pass for its region's arguments.

Within a function every operand has a definition, so a name in a header that has none is an argument. Elsewhere it is
one only if it is written as arguments are, and any other compares as text.
"""

from __future__ import annotations

import re

from irgitdiff.ir.document import PARAMETER_OR_USE, USE, Document, Shape
from irgitdiff.ir.node import HOLE
from irgitdiff.languages.mlir.symbols import is_function_like

_BEFORE_ARGUMENTS = r"(?:[)\]}>]|\breducer|\b(?:condition|block|count))\s*\Z"
_LOOKED_BACK = 200
"""Characters: more than any indentation."""


def free_the_operands_of_fragments(document: Document, doubtful: set[Shape]) -> None:
    """`doubtful` are the shapes that have a `PARAMETER_OR_USE`."""
    functions = {shape for shape in document.distinct_shapes if is_function_like(shape)}
    variants: dict[Shape, Shape] = {}
    function_end = 0
    for row in list(document.rows_with(doubtful | functions)):
        shape = document.shapes[row]
        if row < function_end:
            continue
        if shape in functions:
            function_end = document.end_of(row)
        if shape in doubtful:
            if shape not in variants:
                variants[shape] = _with_certain_arguments(shape, has_signature=shape in functions)
            document.shapes[row] = variants[shape]
    if any(shape is not variant for shape, variant in variants.items()):
        document.rows_changed()


def _with_certain_arguments(shape: Shape, *, has_signature: bool) -> Shape:
    arguments = [
        range(start, end)
        for start, end in _outer_parentheses(shape.text)
        if _has_a_type_for_each_name(shape.text[start:end])
        and (has_signature or re.compile(_BEFORE_ARGUMENTS).search(shape.text, max(start - _LOOKED_BACK, 0), start))
    ]
    roles = "".join(
        USE if role == PARAMETER_OR_USE and not any(hole.start() in span for span in arguments) else role
        for role, hole in zip(shape.roles, re.finditer(HOLE, shape.text), strict=True)
    )
    if roles == shape.roles:
        return shape
    return Shape(shape.text, shape.name, roles, kind=shape.kind, opens=shape.opens, closes=shape.closes)


def _has_a_type_for_each_name(text: str) -> bool:
    """A range may come first, as in `%a[%offset for %length]: !x.buffer`, or a port's name."""
    return not re.search(r'\0(?!\s*[:"])', re.sub(r"\[[^\[\]]*+\]", "", text))


def _outer_parentheses(text: str) -> list[tuple[int, int]]:
    spans, opened = [], []
    for bracket in re.finditer(r"[()]", text):
        if bracket[0] == "(":
            opened.append(bracket.start())
        elif opened:
            start = opened.pop()
            if not opened:
                spans.append((start, bracket.end()))
    return spans

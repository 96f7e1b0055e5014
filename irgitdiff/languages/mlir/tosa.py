"""The note for a TOSA op whose element types no profile or extension supports."""

from __future__ import annotations

import re
from collections.abc import Sequence
from functools import cache
from operator import eq

from irgitdiff.ir.document import Document
from irgitdiff.ir.node import GROUP, PUNCTUATION, TYPE, Node, resolved
from irgitdiff.languages.reading.shipped import shipped_file

# The table's columns are an op's operands and then its results, but for these, as in `mlir-opt --tosa-validate`.
_LISTED_OPERANDS = {
    "tosa.mul": (0, 1),
    "tosa.pad": (0, 2),
    "tosa.rescale": (0, 3, 4),
    "tosa.select": (1, 2),
    **dict.fromkeys(("tosa.concat", "tosa.dim", "tosa.reshape", "tosa.resize", "tosa.slice", "tosa.tile"), (0,)),
}
_TYPE_ATTRIBUTES = {
    "tosa.variable": "type",
    **dict.fromkeys(
        ("tosa.avg_pool2d", "tosa.conv2d", "tosa.conv3d", "tosa.depthwise_conv2d", "tosa.transpose_conv2d"), "acc_type"
    ),
}
"""A column between the operands and the results."""
_RESULT_NOT_LISTED = ("tosa.dim",)


def unsupported_types(document: Document, row: int) -> str | None:
    """The note's sentence, or None if the types are supported, or cannot be told, as for an op's older forms."""
    name = document.shapes[row].name
    supported = [types.split(",") for types in _table().get(name, "").split()]
    if not supported:
        return None
    got = [_element_name(node) for node in _column_types(name, document.row_parts(row))]
    if len(got) != len(supported[0]) or got in supported or not all(map(_is_a_number, got)):
        return None
    closest = max(supported, key=lambda types: sum(map(eq, types, got)))
    return (
        f"no TOSA profile or extension supports these element types: got ({','.join(got)}), "
        f"did you mean ({','.join(closest)})? See the supported data types of {name} in the TOSA specification"
    )


@cache
def _table() -> dict[str, str]:
    with open(shipped_file("tosa-types.txt"), encoding="utf-8") as file:
        return dict(line.split(maxsplit=1) for line in file if not line.startswith("#"))


def _column_types(name: str, parts: Node) -> list[Node]:
    operands, results = _signature(resolved(parts.children[-1]).original)
    if name in _LISTED_OPERANDS:
        operands = [operands[index] for index in _LISTED_OPERANDS[name] if index < len(operands)]
    label = _TYPE_ATTRIBUTES.get(name)
    attributes = [node.children[-1] for node in parts.walk() if node.label == label] if label else []
    return [*operands, *attributes, *([] if name in _RESULT_NOT_LISTED else results)]


def _signature(last: Node) -> tuple[Sequence[Node], Sequence[Node]]:
    """The operands' and the results' types, from what ends an op. The ops on variables end in one type."""
    if last.kind == GROUP and len(last.children) == 3:
        first, joiner, second = last.children
        if joiner.key == "->":
            return _type_list(first), _type_list(second)
        last = second  # after a variable's initial value
    return (), [last]


def _type_list(node: Node) -> list[Node]:
    return [child for child in node.children if child.kind != PUNCTUATION] if node.kind == GROUP else [node]


def _element_name(node: Node) -> str:
    """As the table spells it. TOSA's integers have no sign, and a quantized type counts as its storage."""
    node = resolved(node)
    head = node.children[0].key if node.children else ""
    if head == "tensor":
        return next((_element_name(child) for child in node.children if child.kind == TYPE), "")
    if head.startswith("!quant."):
        return _element_name(next(leaf for leaf in node.children[2].walk() if not leaf.children))
    name = "".join(resolved(child).key for child in node.children) or node.key
    return re.sub(r"^(?:si|ui|u)(?=\d)", "i", name)


def _is_a_number(type_name: str) -> bool:
    from irgitdiff.constants.formats import element_size

    return bool(element_size(type_name)) or type_name == "!tosa.mxint8"

"""Types and literals in the notation of NumPy's kin, such as `f32[8,16]{1,0}` and `{0.5, inf}`."""

from __future__ import annotations

import re
from array import array
from functools import lru_cache

from irgitdiff.ir.node import DIMENSION, PUNCTUATION, TYPE, WORD, Node, Repeat, digest, group, shorten
from irgitdiff.languages.reading.tokens import TreeBuilder

TYPE_CHECKING = False
if TYPE_CHECKING:
    from irgitdiff.ir.constant import Constant

_TYPES_KEPT = 4096  # a network has some hundreds
_TYPE_TOKENS = r"(?P<dimension>[0-9]++(?=x|\b))x?|(?P<type>[A-Za-z_]\w*+)|\S"
_ARRAY = r"(\w+)\[([0-9]{1,18}(?:,[0-9]{1,18})*)?\]"
_OTHER_ELEMENT_TYPES = {"pred": "i1", "bool": "i1", "c64": "complex<f32>", "c128": "complex<f64>"}
_DECIMAL = r"-?(?:[0-9]++\.?[0-9]*+|\.[0-9]++)(?:[eE][-+]?[0-9]++)?"
_SPECIAL_BITS = {
    name: dict(zip(("inf", "-inf", "nan"), bits.split(), strict=True))
    for name, bits in {
        "f16": "0x7C00 0xFC00 0x7E00",
        "bf16": "0x7F80 0xFF80 0x7FC0",
        "f32": "0x7F800000 0xFF800000 0x7FC00000",
        "f64": "0x7FF0000000000000 0xFFF0000000000000 0x7FF8000000000000",
    }.items()
}
_SEPARATORS = str.maketrans("{}(),", "     ")
_ALL_BUT_SEPARATORS = bytes(set(range(256)) - set(b"{}(),"))


def type_node(text: str, start: int) -> Node:
    """Its sizes are `DIMENSION` nodes, so that a new size is one finding in all the types that have it."""
    return Repeat(_parsed_type(text), start)


@lru_cache(maxsize=_TYPES_KEPT)
def _parsed_type(text: str) -> Node:
    builder = _TypeBuilder()
    for match in re.finditer(_TYPE_TOKENS, text):
        kind = match.lastgroup or PUNCTUATION
        if kind == DIMENSION and builder.innermost_bracket() not in ("[", "<", "("):
            kind = WORD  # a layout's numbers are no sizes
        builder.add(Node(kind, match[0], *match.span(match.lastindex or 0)))
    nodes = builder.finish()
    return nodes[0] if len(nodes) == 1 and nodes[0].kind == TYPE else group(TYPE, nodes)


class _TypeBuilder(TreeBuilder):
    def close_bracket(self, opener: Node, inside: list[Node], closer: Node) -> None:
        """A layout is one node, as it changes as a whole."""
        nodes = [opener, *inside, closer]
        is_layout = opener.key == "{" and all(node.kind != TYPE for node in inside[:1])
        self.nodes += [Node(WORD, group(WORD, nodes).key, opener.start, closer.end)] if is_layout else nodes


def set_value(node: Node, literal: str, type_text: str) -> None:
    """Gives a literal the key of its value in its type. One that does not fit the type has that of its spelling."""
    written = re.match(_ARRAY, type_text)
    shape = tuple(map(int, written[2].split(","))) if written and written[2] else ()
    node.constant = _constant(literal.translate(_SEPARATORS).split(), written[1], shape) if written else None
    if node.constant is None:
        node.key = shorten(" ".join(re.findall(r"[\w.+-]+|\S", literal)))
    else:
        nesting = literal.encode("ascii", "replace").translate(None, _ALL_BUT_SEPARATORS)
        data = node.constant.data
        node.key = f"bits {digest(data + nesting) if shape else data.hex() + nesting.decode()}"


def _constant(scalars: list[str], element: str, shape: tuple[int, ...]) -> Constant | None:
    from irgitdiff.constants.encode import from_literals

    name = _OTHER_ELEMENT_TYPES.get(element) or re.sub(r"^s(?=\d)", "i", re.sub(r"^u(?=\d)", "ui", element))
    if name == "i1":
        return from_literals(name, shape, list(map(str.lower, scalars)))
    if special := _SPECIAL_BITS.get(name.removeprefix("complex<").removesuffix(">")):
        is_decimal = re.compile(_DECIMAL).fullmatch
        decimals = list(filter(is_decimal, set(scalars)))
        # XLA rounds to the narrow types by way of `f32`. What is too large for that is spelled `inf`, and refused.
        values = array("d" if "f64" in name else "f", map(float, decimals))
        spelled = (
            dict.fromkeys(scalars, "?") | special | dict(zip(decimals, map("{:.17e}".format, values), strict=True))
        )
        return from_literals(name, shape, list(map(spelled.__getitem__, scalars)))
    return from_literals(name, shape, scalars) if name[0] in "iu" else None

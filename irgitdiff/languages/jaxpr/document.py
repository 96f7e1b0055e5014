"""A jaxpr's table of rows, and the primitives that have no effects. One that is not listed has some."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from itertools import accumulate

from irgitdiff.ir.document import SKIPPED, Shape
from irgitdiff.ir.node import GROUP, HOLE, Node
from irgitdiff.ir.source import Source
from irgitdiff.languages.jaxpr.parts import JaxprParser
from irgitdiff.languages.jaxpr.syntax import FUNCTION, KEY, RETURN
from irgitdiff.languages.reading.graphs import GraphDocument
from irgitdiff.languages.reading.origins import origin_text

# Left out: references, callbacks, printing, tokens, collectives, kernels, and `while`, which may never end.
_FREE = """
    abs acos acosh add add_any and argmax argmin asin asinh atan atan2 atanh bessel_i0e bessel_i1e bitcast_convert_type
    broadcast_in_dim cbrt ceil cholesky clamp clz complex concatenate conj conv_general_dilated convert_element_type
    copy cos cosh cumlogsumexp cummax cummin cumprod cumsum digamma div dot_general dynamic_slice dynamic_update_slice
    eigh eq erf erf_inv erfc exp exp2 expm1 fft floor gather ge gt imag integer_pow iota is_finite le lgamma log log1p
    logistic lt lu max min mul name ne neg nextafter not or pad population_count pow qr random_bits random_fold_in
    random_seed random_split random_unwrap random_wrap real reduce_and reduce_max reduce_min reduce_or reduce_precision
    reduce_prod reduce_sum reduce_window_max reduce_window_min reduce_window_sum reduce_xor rem reshape rev round rsqrt
    select_n select_and_scatter_add sharding_constraint shift_left shift_right_arithmetic shift_right_logical sign sin
    sinh slice sort split sqrt square squeeze stack stop_gradient sub svd tan tanh threefry2x32 tile top_k transpose
    triangular_solve unstack xor
"""
# They do nothing but run their jaxprs.
_HIGHER_ORDER = """
    checkpoint closed_call cond custom_jvp_call custom_vjp_call jit pjit reduce reduce_window remat2 scan scatter
    scatter-add scatter-max scatter-min scatter-mul scatter-sub
"""
_FREE_ROWS = frozenset([*_FREE.split(), RETURN])
_CALLS = frozenset(_HIGHER_ORDER.split())
_CONSTANT = "constant"
_SOURCE_INFO = r".*?[ ]#[ ](.+?):([0-9]{1,9})(?::[0-9]+)?[ ]\((.*)\)"


class JaxprDocument(GraphDocument):
    has_real_names = False

    def __init__(self, source: Source) -> None:
        super().__init__(source, "jaxpr", self._parser_of)
        self.tail_lengths: dict[Shape, int] = {}
        """The text that follows the parameters, whose end only the reader can tell."""

    def _parser_of(self, shape: Shape) -> JaxprParser:
        text, end = shape.text, len(shape.text) - self.tail_lengths[shape]
        opener = re.compile(r"\}" if shape.closes else rf"\[(?=\s*+{KEY})").search(text, 0, end)
        closer = "{ lambda" if shape.opens else "]"
        parameters = (opener.end(), end - len(closer)) if opener and text.endswith(closer, 0, end) else (0, 0)
        return JaxprParser(shape, parameters, self.function_holes.get(shape, ()))

    def is_free_of_effects(self, row: int) -> bool:
        shape = self.shapes[row]
        if shape.name == FUNCTION:
            return self.parents[row] < 0  # any other is part of a parameter
        return shape.name in _FREE_ROWS or (shape.name in _CALLS and self._has_all_inline(row))

    def _has_all_inline(self, row: int) -> bool:
        """Its regions are looked into by the caller. A shared jaxpr, in any of its rows, would not be."""
        shape = self.shapes[row]
        if shape in self.function_holes or (
            shape.name in _CALLS and not shape.opens and "jaxpr=None" not in shape.text
        ):
            return False
        return row not in self.closers or self._has_all_inline(self.closers[row])

    def only_calls(self, row: int) -> bool:
        return self.shapes[row].name in _CALLS and not self.shapes[row].opens

    def is_loop(self, row: int) -> bool:
        return self.shapes[row].name in ("scan", "while")

    def find_elided(self) -> list[tuple[int, int]]:
        """A print has no values for constants and arrays. The API adds them, in lines of their own."""
        if any(shape.name == _CONSTANT for shape in self.distinct_shapes):
            return []
        spans = {
            shape: found
            for shape in self.distinct_shapes
            if (shape.opens or "[...]:" in shape.text) and (found := list(_unprinted(shape)))
        }
        rows = self.rows_with(spans)
        return [self.span(row, Node(GROUP, "", *span)) for row in rows for span in spans[self.shapes[row]]]

    def origin(self, row: int) -> str:
        start = self.row_start(row)
        found = re.compile(_SOURCE_INFO).match(self.source.text, start) if self.noise else None
        return origin_text(found[1], int(found[2]), found[3]) if found else ""

    def written_offsets(self, row: int, offsets: Sequence[int]) -> Sequence[int]:
        """The code keeps its names."""
        if (shape := self.shapes[row]).kind == SKIPPED:
            return offsets
        names = self.names[self.first_slots[row] : self.first_slots[row + 1]]
        growth = list(accumulate([len(name) - 1 for name in names], initial=0))
        return [offset + growth[shape.text.count(HOLE, 0, offset)] for offset in offsets]


def _unprinted(shape: Shape) -> Iterator[tuple[int, int]]:
    yield from (literal.span() for literal in re.finditer(r"\[\.\.\.\](?=:)", shape.text))
    if shape.opens and (constants := re.compile(r"[^;]*").match(shape.text, shape.text.rindex("{ lambda"))):
        yield from (name.span() for name in re.compile(HOLE).finditer(shape.text, *constants.span()))

"""A PIR program's table of rows, and the ops that have no effects. An op that is not listed has some."""

from __future__ import annotations

import re
from collections.abc import Collection
from functools import cached_property

from irgitdiff.ir.document import OP, Shape
from irgitdiff.languages.reading.origins import tail
from irgitdiff.languages.reading.statements import StatementDocument

TYPE_CHECKING = False
if TYPE_CHECKING:
    from irgitdiff.ir.outline import Renamer

# Left out: what is random, what reads or writes outside the program, and what may trap on its data, as a division does.
_COMPUTATIONS = """
    abs add add_n all any arange argmax argmin bmm cast ceil clip concat conv2d conv2d_transpose conv3d cos cumsum
    depthwise_conv2d einsum equal erf exp expand flatten flip floor full full_int_array full_like gelu greater_equal
    greater_than group_norm hardsigmoid hardswish layer_norm leaky_relu less_equal less_than log log_softmax logical_and
    logical_not logical_or matmul max maximum mean min minimum multiply not_equal pad pool2d pow prod relu relu6 reshape
    rsqrt scale shape shape64 sigmoid sign silu sin slice softmax softplus split split_with_num sqrt square squeeze
    stack subtract sum swish tanh tile transpose tril triu unsqueeze where
"""
_FREE = frozenset(
    [f"pd_op.{op}{suffix}" for op in _COMPUTATIONS.split() for suffix in ("", "_grad")]
    + [f"builtin.{op}" for op in ("combine", "constant", "slice", "split")]
)
_KNOWN_DIALECTS = ("pd_op.", "builtin.", "cf.")
# An op that works in place ends in `_`. The others here update a statistic or share a buffer without saying so.
_MAY_OVERWRITE = r"_$|batch_norm|data_norm|spectral_norm|rnn|quantize|share|set_|array|run_program|py_?(?:layer|func)"
_LAYER = r'\bstruct_name:\s*(?:\(String\))?"/?([^"\n]*?)/?"'
_INPUTS = ("builtin.parameter", "pd_op.data", "pd_op.feed")
_INPUT_NAME = r'\b(?:parameter_)?name:\s*(?:\(String\))?"([^"\n]*)"'


class PirDocument(StatementDocument):
    def data_attributes(self, shape: Shape) -> Collection[str]:
        return ("value", "values") if re.search(r"\.(?:full|assign_value|constant)", shape.name) else ()

    def is_free_of_effects(self, row: int) -> bool:
        return self.shapes[row].name in _FREE and not self._may_overwrite_values

    def origin(self, row: int) -> str:
        found = re.search(_LAYER, self.shapes[row].text)
        return tail(found[1]) if found else ""

    def parameter_name(self, slot: int) -> str:
        shape = self.shapes[self.row_of(slot)] if slot < len(self.names) else None
        found = shape and shape.name in _INPUTS and re.search(_INPUT_NAME, shape.text)
        return tail(found[1]) if found else ""

    def renamer(self) -> Renamer:
        from irgitdiff.languages.reading.renaming import HoleRenamer

        return HoleRenamer(self, "%", lambda names: "kwarg_" not in " ".join(names))

    def is_loop(self, row: int) -> bool:
        return self.shapes[row].name == "pd_op.while"

    @cached_property
    def _may_overwrite_values(self) -> bool:
        """Then it matters when a tensor is read, or any view of it."""
        names = {shape.name for shape in self.distinct_shapes if shape.kind == OP and "." in shape.name} - _FREE
        return any(not name.startswith(_KNOWN_DIALECTS) or re.search(_MAY_OVERWRITE, name) for name in names)

"""How two constants of one type and shape differ, in figures and in a sentence."""

from __future__ import annotations

from collections.abc import Iterator
from math import inf

from irgitdiff.constants.decode import describe, element_bytes, exact_value, format_of
from irgitdiff.constants.formats import ElementFormat, FloatFormat, IntegerFormat
from irgitdiff.constants.tally import LISTED_INDICES, Tally
from irgitdiff.ir.constant import Constant

# Lengths in elements. Equal blocks, and equal runs within a block, are passed over as bytes.
_BLOCK = 1 << 15
_RUN = 32  # the elements of a changed run are compared one by one, so it is short
_RUNS_WITHOUT_NUMPY = 256
"""So many changed runs take less time one by one than importing NumPy does."""
_DESCRIBED_ELEMENTS = 3  # the rest are counted, which keeps the sentence short


class ConstantDifference:
    """The result of `compare_constants`."""

    def __init__(self, before: Constant, after: Constant, tally: Tally) -> None:
        self.count = tally.count
        """How many elements differ beyond the tolerances."""
        self.excused = tally.excused
        """How many differ within them."""
        self.indices = tally.indices
        """The first few that count, row-major."""
        self._before, self._after, self._tally = before, after, tally

    @property
    def sentence(self) -> str:
        total = self._before.count
        if not self.count:
            return "no element differs" + (" beyond the tolerance" if self.excused else "")
        if total == 1:
            return f"the value {self._change(0)}"
        if self._before.is_splat and self._after.is_splat:
            return f"all {total} elements differ: each {self._change(0)}{self._errors()}"
        changes = [f"{self._position(index)} {self._change(index)}" for index in self.indices[:_DESCRIBED_ELEMENTS]]
        if self.count > len(changes):
            changes.append(f"and {self.count - len(changes)} more")
        verb = "differs" if self.count == 1 else "differ"
        excused = f"; {self.excused} more within the tolerance" if self.excused else ""
        return f"{self.count} of {total} elements {verb}: {'; '.join(changes)}{self._errors()}{excused}"

    def _change(self, index: int) -> str:
        return f"was {describe(self._before, index)}, is {describe(self._after, index)}"

    def _position(self, index: int) -> str:
        coordinates = []
        for extent in reversed(self._before.shape):
            index, coordinate = divmod(index, extent)
            coordinates.append(coordinate)
        return str(coordinates[::-1])

    def _errors(self) -> str:
        tally, number = self._tally, format_of(self._before).number
        if not tally.absolute or (isinstance(number, IntegerFormat) and number.is_boolean):
            return ""
        absolute = str(tally.absolute) if isinstance(number, IntegerFormat) else f"{tally.absolute:.3g}"
        relative = f"{tally.relative:.3g}" if tally.relative < inf else "infinite"
        scope = "largest finite" if tally.unmeasured else "largest"
        return f"; {scope} absolute error {absolute}, relative {relative}"


def compare_constants(before: Constant, after: Constant, rtol: float = 0.0, atol: float = 0.0) -> ConstantDifference:
    """Compares bits, but excuses a finite float if `|after - before| <= atol + rtol * |before|` and either is set."""
    tally, element = Tally(rtol, atol), format_of(before)
    if before.is_splat and after.is_splat:
        _tally_each(tally, element, before.data, after.data, 0)
        tally.count *= before.count
        tally.excused *= before.count
        tally.indices = list(range(min(tally.count, LISTED_INDICES)))
    else:
        _tally_blocks(tally, element, before, after)
    return ConstantDifference(before, after, tally)


def _tally_blocks(tally: Tally, element: ElementFormat, before: Constant, after: Constant) -> None:
    runs_left = _RUNS_WITHOUT_NUMPY if element.number.width <= 64 else inf
    for start in range(0, before.count, _BLOCK):
        stop = min(start + _BLOCK, before.count)
        old, new = element_bytes(before, start, stop), element_bytes(after, start, stop)
        if old == new:
            continue
        runs = list(_changed_pieces(old, new, _RUN * element.size)) if runs_left >= 0 else []
        runs_left -= len(runs)
        if runs_left >= 0:
            for run, old_run, new_run in runs:
                _tally_each(tally, element, old_run, new_run, start + run * _RUN)
        else:
            from irgitdiff.constants.bulk import tally_block

            tally_block(tally, element, old, new, start)


def _changed_pieces(old: bytes, new: bytes, size: int) -> Iterator[tuple[int, bytes, bytes]]:
    for index, offset in enumerate(range(0, len(old), size)):
        old_piece, new_piece = old[offset : offset + size], new[offset : offset + size]
        if old_piece != new_piece:
            yield index, old_piece, new_piece


def _tally_each(tally: Tally, element: ElementFormat, before: bytes, after: bytes, start: int) -> None:
    number = element.number
    for index, old_element, new_element in _changed_pieces(before, after, element.size):
        differs = False
        for old_bits, new_bits in zip(element.split(old_element), element.split(new_element), strict=True):
            old = exact_value(number, old_bits)
            error = abs(exact_value(number, new_bits) - old)
            if old_bits != new_bits and not (isinstance(number, FloatFormat) and tally.tolerates(old, error)):
                tally.measure(old, error)
                differs = True
        if differs:
            tally.add(1, [start + index])
        else:
            tally.excused += 1

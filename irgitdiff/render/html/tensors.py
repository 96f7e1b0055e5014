"""Pictures of a changed tensor: where its elements differ, and how large the errors are. They need no style sheet."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from math import ceil

import numpy as np

from irgitdiff.constants.bulk import differing_elements
from irgitdiff.constants.decode import element_bytes, format_of
from irgitdiff.constants.tally import Tally
from irgitdiff.ir.constant import Constant
from irgitdiff.render.html.markup import escaped
from irgitdiff.settings import Settings
from irgitdiff.support.english import counted

_BLOCK = 1 << 18  # elements at once, which bounds the memory
_MOST_COLUMNS, _MOST_ROWS = 64, 32
_WIDTH, _HEIGHT = 384, 160  # pixels, at most
_LARGEST_CELL = 20
_MOST_BARS = 12
_NO_SIZE = 1000  # above any decade: the error is a NaN or an infinity
_ZERO = -1000  # and below any: the bits differ but not the value, as with -0.0
_SHADES = ("#f2c14e", "#f08a3c", "#dc4a3d", "#a3195b")  # they darken in order, so they also work as greys


class _Errors:
    """The last dimension runs across, and all others down. A vector is wrapped."""

    def __init__(self, before: Constant, after: Constant, settings: Settings) -> None:
        self.across = before.shape[-1] if len(before.shape) > 1 else min(before.count, _MOST_COLUMNS)
        self.down = ceil(before.count / self.across)
        self.cell_width, self.cell_height = ceil(self.across / _MOST_COLUMNS), ceil(self.down / _MOST_ROWS)
        self.cells = np.full((ceil(self.down / self.cell_height), ceil(self.across / self.cell_width)), _ZERO - 1)
        """The decade of the largest error in each."""
        self.decades: Counter[int] = Counter()
        tally, element = Tally(settings.rtol, settings.atol), format_of(before)
        for start in range(0, before.count, _BLOCK):
            old, new = (element_bytes(one, start, min(start + _BLOCK, before.count)) for one in (before, after))
            if old != new:
                indices, errors = differing_elements(tally, element, old, new)
                with np.errstate(all="ignore"):
                    decades = np.nan_to_num(np.floor(np.log10(errors)), nan=_NO_SIZE, posinf=_NO_SIZE, neginf=_ZERO)
                rows, columns = np.divmod(indices + start, self.across)
                np.maximum.at(self.cells, (rows // self.cell_height, columns // self.cell_width), decades.astype(int))
                values, counts = np.unique(decades.astype(int), return_counts=True)
                self.decades.update(dict(zip(values.tolist(), counts.tolist(), strict=True)))

    def shade(self, decade: int) -> str:
        return _SHADES[-1 - sum(other > decade for other in self.decades) * len(_SHADES) // len(self.decades)]


def draw_tensor(before: Constant, after: Constant, settings: Settings) -> str:
    errors = _Errors(before, after, settings)
    if not errors.decades:
        return ""
    what = "x".join([*map(str, before.shape), before.element_type])
    is_coarse = errors.cell_width * errors.cell_height > 1
    scale = f"; a cell is {errors.cell_height:,} by {errors.cell_width:,}" if is_coarse else ""
    where = f"Where {what} differs, as {counted(errors.down, 'row')} of {errors.across:,}{scale}"
    return _figure(where, _map(errors)) + _figure("Elements by absolute error", _histogram(errors))


def _figure(caption: str, picture: tuple[int, int, Iterable[str]]) -> str:
    width, height, shapes = picture
    size = f'width="{width}" height="{height}" viewBox="0 0 {width} {height}"'
    svg = f'<svg {size} role="img" aria-label="{escaped(caption)}" font-size="11" fill="currentColor">'
    return f"<figure>{svg}{''.join(shapes)}</svg><figcaption>{escaped(caption)}</figcaption></figure>"


def _map(errors: _Errors) -> tuple[int, int, list[str]]:
    rows, columns = errors.cells.shape
    side = min(_WIDTH // columns, _HEIGHT // rows, _LARGEST_CELL)
    shapes = [f'<rect width="{columns * side}" height="{rows * side}" fill="#888" fill-opacity=".16"/>']
    for decade in sorted(errors.decades):
        cells = np.argwhere(errors.cells == decade).tolist()
        path = "".join(f"M{column * side} {row * side}h{side}v{side}h-{side}z" for row, column in cells)
        shapes += [f'<path fill="{errors.shade(decade)}" d="{path}"/>'] if cells else []
    return columns * side, rows * side, shapes


def _histogram(errors: _Errors) -> tuple[int, int, list[str]]:
    """A bar for each decade that has an error. If there are too many, the smallest share one."""
    decades = sorted(errors.decades, reverse=True)
    bars = [(_range_of(decade), errors.decades[decade], decade) for decade in decades[:_MOST_BARS]]
    if rest := decades[_MOST_BARS:]:
        bars.append(("less", sum(errors.decades[decade] for decade in rest), rest[0]))
    pitch, left, longest = 16, 104, 150
    most, shapes = max(count for _, count, _ in bars), []
    for index, (label, count, decade) in enumerate(bars):
        top, length = index * pitch, max(round(longest * count / most), 2)
        shapes.append(
            f'<text x="{left - 6}" y="{top + 11}" text-anchor="end">{label}</text>'
            f'<rect x="{left}" y="{top + 1}" width="{length}" height="{pitch - 3}" fill="{errors.shade(decade)}"/>'
            f'<text x="{left + length + 6}" y="{top + 11}">{count:,}</text>'
        )
    return left + longest + 70, len(bars) * pitch, shapes


def _range_of(decade: int) -> str:
    return {_NO_SIZE: "NaN or infinite", _ZERO: "0"}.get(decade) or f"1e{decade} to 1e{decade + 1}"

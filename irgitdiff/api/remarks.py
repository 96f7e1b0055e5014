"""A check that passes prints no report, so what the report would have said becomes warnings."""

from __future__ import annotations

import warnings
from collections import defaultdict

from irgitdiff.render.printable import printable
from irgitdiff.result import Comparison, Mismatch

_INCLUDING_DATA = {
    "mlir": (
        "print the outermost op with its resources, and without --mlir-elide-elementsattrs-if-larger or "
        "--mlir-elide-resource-strings-if-larger (in Python, `large_elements_limit` or `large_resource_limit`)"
    ),
    "tvmscript": "print with `script(show_meta=True)`, or pass the TVM object itself",
}


class IrGitDiffWarning(UserWarning):
    """A remark or a note about IR that a check accepted."""


def warn_of_remarks(comparison: Comparison) -> None:
    """One warning for each reason and each notice, at the line that called our caller."""
    by_reason = defaultdict(list)
    for mismatch in comparison.mismatches:
        by_reason[mismatch.reason].append(mismatch)
    remarks = [_remark(comparison, mismatches) for mismatches in by_reason.values()]
    for message in [*remarks, *(f"note: {notice}" for notice in comparison.notices)]:
        warnings.warn(printable(message), IrGitDiffWarning, stacklevel=3)


def _remark(comparison: Comparison, mismatches: list[Mismatch]) -> str:
    first = mismatches[0].abridged
    sides = (comparison.before, first.before), (comparison.after, first.after)
    places = ", ".join(source.place(marks[0].start) for source, marks in sides if marks)
    text = f"remark[{first.reason}]: {first.message}" + (f" ({places})" if places else "")
    if mismatches[1:]:
        text += f", and {len(mismatches) - 1:,} more of this kind"
    if first.reason == "constant-elided" and comparison.language in _INCLUDING_DATA:
        text += f"; to include the data, {_INCLUDING_DATA[comparison.language]}"
    return text

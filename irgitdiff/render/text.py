"""The report that people read in a terminal: a listing in one column."""

from __future__ import annotations

from irgitdiff.english import counted
from irgitdiff.reasons import ERROR
from irgitdiff.render.printable import printable
from irgitdiff.render.style import Style
from irgitdiff.render.words import in_symbols, paragraph
from irgitdiff.result import Comparison, Mismatch


def render_comparison(comparison: Comparison, style: Style) -> str:
    """All that stands under a file's header lines."""
    notices = "".join(paragraph(f"note: {notice}", style.width) for notice in comparison.notices)
    if not comparison.mismatches:
        return printable(summary_of(comparison)) + "\n" + notices
    from irgitdiff.render.listing.lister import Lister
    from irgitdiff.render.unified import draw_listing

    listing = Lister(comparison, style).listing()
    return paragraph(summary_of(comparison), style.width) + notices + "\n" + draw_listing(listing, style)


def summary_of(comparison: Comparison) -> str:
    """Such as `mlir: 4 errors in @main; 1 remark; ignored: 9 renamed values`."""
    errors = [mismatch for mismatch in comparison.mismatches if mismatch.severity == ERROR]
    if errors:
        parts = [counted(len(errors), "error") + in_symbols(errors, comparison.display_name) + _by_part_of_test(errors)]
    else:
        parts = ["no structural change" if comparison.documents or comparison.mismatches else "no change"]
    if remarks := len(comparison.mismatches) - len(errors):
        parts.append(counted(remarks, "remark"))
    if ignored := ", ".join(counted(number, noun) for noun, number in comparison.ignored.items() if number):
        parts.append(f"ignored: {ignored}")
    return f"{comparison.language}: {'; '.join(parts)}"


def _by_part_of_test(errors: list[Mismatch]) -> str:
    """For a lit test, such as ` (1 in the input, 2 in checks)`."""
    checks = sum(error.reason == "check-changed" for error in errors)
    both = sum(bool(error.directives) and error.reason != "check-changed" for error in errors)
    counts = {"the input": len(errors) - checks - both, "checks": checks, "both": both}
    parts = [f"{count:,} in {where}" for where, count in counts.items() if count]
    return f" ({', '.join(parts)})" if checks or both else ""

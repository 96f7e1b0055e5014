"""The report that people read in a terminal."""

from __future__ import annotations

from collections.abc import Iterator

from irgitdiff.reasons import ERROR
from irgitdiff.render.printable import printable
from irgitdiff.render.style import Style
from irgitdiff.render.words import in_symbols, paragraph
from irgitdiff.result import Comparison, Mismatch
from irgitdiff.support.english import counted


def render_comparison(comparison: Comparison, style: Style) -> str:
    return "".join(report_pieces(comparison, style))


def report_pieces(comparison: Comparison, style: Style) -> Iterator[str]:
    """All that stands under a file's header lines, in pieces of whole lines."""
    notices = "".join(paragraph(f"note: {notice}", style.width) for notice in comparison.notices)
    if not comparison.mismatches:
        yield printable(summary_of(comparison)) + "\n" + notices
        return
    from irgitdiff.render.listing.lister import Lister
    from irgitdiff.render.terminal import draw_listing

    # A file that came or went would leave one column empty.
    is_split = style.has_two_columns and bool(comparison.before.text and comparison.after.text)
    listing = Lister(comparison, style, with_every_old_line=is_split).listing()
    yield f"{paragraph(summary_of(comparison), style.width)}{notices}\n"
    yield from draw_listing(listing, style, side_by_side=is_split)


def summary_of(comparison: Comparison) -> str:
    """Such as `mlir: 4 errors in @main; 1 remark; ignored: 9 renamed values`."""
    errors = [mismatch for mismatch in comparison.mismatches if mismatch.severity == ERROR]
    if errors:
        parts = [counted(len(errors), "error") + _where(comparison, errors)]
    else:
        parts = ["no structural change" if comparison.documents or comparison.mismatches else "no change"]
    if remarks := len(comparison.mismatches) - len(errors):
        parts.append(counted(remarks, "remark"))
    if ignored := ", ".join(counted(number, noun) for noun, number in comparison.ignored.items() if number):
        parts.append(f"ignored: {ignored}")
    return f"{comparison.language}: {'; '.join(parts)}"


def _where(comparison: Comparison, errors: list[Mismatch]) -> str:
    """Such as ` in @f`, or for a lit test ` in the checks of @f` or ` in @f (1 in the input, 2 in checks)`."""
    symbols = in_symbols(errors, comparison.display_name)
    checks = sum(error.reason == "check-changed" for error in errors)
    if checks == len(errors):
        return f" in the checks{symbols.replace(' in ', ' of ', 1)}"
    both = sum(bool(error.directives) and error.reason != "check-changed" for error in errors)
    if both == len(errors):
        return f"{symbols}, and in the checks" if symbols else " in the input and its checks"
    counts = {"the input": len(errors) - checks - both, "checks": checks, "both": both}
    parts = [f"{count:,} in {where}" for where, count in counts.items() if count]
    return f"{symbols} ({', '.join(parts)})" if checks or both else symbols

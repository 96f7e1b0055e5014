"""The report that people read in a terminal."""

from __future__ import annotations

from irgitdiff.render.frame import Frame
from irgitdiff.render.printable import printable
from irgitdiff.render.side import sides
from irgitdiff.render.snippet import draw_snippet
from irgitdiff.render.style import Style
from irgitdiff.render.words import counted
from irgitdiff.result import Comparison, Mismatch


def render_comparison(comparison: Comparison, style: Style) -> str:
    """All that stands under a file's header lines."""
    ignored = ", ".join(counted(number, noun) for noun, number in comparison.ignored.items() if number)
    notices = "".join(printable(notice) + "\n" for notice in comparison.notices)
    if not comparison.mismatches:
        return f"{comparison.language}: no structural change{ignored and f' (ignored: {ignored})'}\n{notices}"
    blocks = [f"{comparison.language}: {counted(len(comparison.mismatches), 'mismatch')}\n{notices}"]
    blocks += [
        render_mismatch(comparison, mismatch, style) for mismatch in comparison.mismatches[: style.max_mismatches]
    ]
    return "\n".join([*blocks, f"ignored: {ignored}\n"] if ignored else blocks)


def render_mismatch(comparison: Comparison, mismatch: Mismatch, style: Style) -> str:
    """One mismatch, with carets."""
    both = sides(comparison, style)
    frame = Frame(style, len(str(max(side.last_line for side in both))))
    frame.title(mismatch.severity, mismatch.reason, mismatch.message)
    arrow = "-->"
    for side, marks in zip(both, (mismatch.before, mismatch.after), strict=True):
        if marks:
            frame.location(arrow, side.source.name, *side.source.position(marks[0].start))
            draw_snippet(frame, side, marks, style.context)
            arrow = ":::"
    for note in mismatch.notes:
        frame.note(note.text)
    return frame.text()

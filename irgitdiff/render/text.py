"""The report that people read in a terminal."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from irgitdiff.english import counted
from irgitdiff.reasons import ERROR
from irgitdiff.render.coverage import may_fold, narrowed
from irgitdiff.render.frame import Frame
from irgitdiff.render.printable import printable
from irgitdiff.render.runs import find_runs
from irgitdiff.render.selection import select
from irgitdiff.render.side import Side, sides_of
from irgitdiff.render.snippet import choose_marks, describe_note, describe_places, draw_snippet
from irgitdiff.render.style import Style
from irgitdiff.render.words import by_reason, in_symbols, wrapped
from irgitdiff.result import Comparison, Mismatch


def render_comparison(comparison: Comparison, style: Style) -> str:
    """All that stands under a file's header lines."""
    ignored = ", ".join(counted(number, noun) for noun, number in comparison.ignored.items() if number)
    notices = "".join(_paragraph(f"note: {notice}", style) for notice in comparison.notices)
    if not comparison.mismatches:
        verdict = "no structural change" if comparison.documents else "no change"
        return printable(f"{comparison.language}: {verdict}{ignored and f'; ignored: {ignored}'}") + "\n" + notices
    blocks = [_paragraph(_summary(comparison), style) + notices, *_blocks(comparison, style)]
    if ignored:
        blocks.append(_paragraph(f"ignored: {ignored}", style))
    return "\n".join(blocks)


def render_mismatch(comparison: Comparison, mismatch: Mismatch, style: Style) -> str:
    """One mismatch, with carets."""
    return _box(mismatch, sides_of(comparison, style), style)


def _paragraph(text: str, style: Style) -> str:
    return "\n  ".join(wrapped(printable(text), style.width - 2, used=-2)) + "\n"


def _summary(comparison: Comparison) -> str:
    errors = [mismatch for mismatch in comparison.mismatches if mismatch.severity == ERROR]
    parts = [counted(len(errors), "mismatch") + in_symbols(errors) if errors else "no structural change"]
    if remarks := len(comparison.mismatches) - len(errors):
        parts.append(counted(remarks, "remark"))
    return f"{comparison.language}: {'; '.join(parts)}"


def _blocks(comparison: Comparison, style: Style) -> Iterator[str]:
    sides = sides_of(comparison, style)
    useful, leading = select(comparison.mismatches, style.max_mismatches)
    runs = find_runs(comparison, leading, sides)
    told = {mismatch for run in runs for mismatch in run.mismatches}
    # A listing stands where its first mismatch would.
    order = {mismatch: index for index, mismatch in enumerate(leading)}
    order |= {mismatch: -1 for mismatch in useful if mismatch not in told}
    boxes = [mismatch for mismatch in dict.fromkeys([*useful, *leading]) if mismatch not in told]
    blocks = [(order[mismatch], _box(mismatch, sides, style)) for mismatch in boxes]
    if runs:
        from irgitdiff.render.listing import render_listing

        blocks += [
            (min(map(order.__getitem__, run.mismatches), default=len(order)), render_listing(run, sides))
            for run in runs
        ]
    yield from (block for _, block in sorted(blocks, key=lambda entry: entry[0]))
    if len(order) < len(comparison.mismatches):
        rest = [mismatch for mismatch in comparison.mismatches if mismatch not in order]
        text = f"... and {counted(len(rest), 'more mismatch')}: {by_reason(rest)}; `--max-mismatches all` shows all"
        yield _paragraph(text, style)


def _box(mismatch: Mismatch, sides: Sequence[Side], style: Style) -> str:
    brief = mismatch if style.shows_all else mismatch.abridged
    marked = [(side, marks) for side, marks in zip(sides, narrowed(brief, sides), strict=True) if marks]
    if mismatch.reason == "op-added":
        marked = marked[-1:]  # the old side has only the operands that the new side's labels describe
    chosen = [choose_marks(side, marks, folds=may_fold(mismatch, side)) for side, marks in marked]
    last_line = max((max(coverage.lines) + style.context for coverage, _ in chosen), default=1)
    frame = Frame(style, max(len(str(last_line)), 2))
    frame.title(mismatch.severity, mismatch.reason, mismatch.message)
    for index, ((side, marks), (coverage, left_over)) in enumerate(zip(marked, chosen, strict=True)):
        frame.location(side.source, marks[0].start)
        if index == 0:
            frame.blank()
        draw_snippet(frame, coverage)
        if left_over:
            places = counted(len(left_over) + brief.omitted_places, "more place")
            frame.note(f"and {places}, at {describe_places(side, left_over, are_all=not brief.omitted_places)}")
    if mismatch.path:
        frame.note(f"in: {mismatch.path}")
    for note in brief.notes:
        frame.note(describe_note(note, sides))
    return frame.text()

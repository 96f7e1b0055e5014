"""The comparison of plain text: by lines, with marks on the words that changed."""

from __future__ import annotations

import re
from collections.abc import Sequence
from functools import cache, partial
from itertools import accumulate

from irgitdiff.check.differences import TextHunk, Verdict
from irgitdiff.ir.source import Source
from irgitdiff.result import Comparison, Explanation, Mark, Mismatch
from irgitdiff.support.english import counted
from irgitdiff.support.sequence import Run, common_length, gaps, matching_runs, pairs_in

Span = tuple[int, int]

_WORD = r"\w+|\s+|."
_LONGEST_WORD = 100  # characters kept of the common ends, so that a changed word is seen whole
_LARGEST_TABLE = 400  # pairs of lines; each is compared word by word
_MOST_LINES_BY_WORD = 1000
"""Of one hunk. The rest are marked whole."""
_ALIKE = 0.4  # below this share, marking words is noise


def explain_text(comparison: Comparison, verdict: Verdict, runs: list[Run]) -> None:
    before, after = comparison.before, comparison.after
    for hunk in verdict.of(TextHunk):
        explain = partial(_explain_hunk, before, after, *hunk.sides)
        comparison.mismatches.append(Mismatch(hunk.reason, explain, differences=[hunk], theme="text changed"))
    comparison.equal_lines = cache(lambda: [(i + 1, j + 1) for i, j in pairs_in(runs)])
    if before.text and after.text and before.text.endswith("\n") != after.text.endswith("\n"):
        comparison.ignored["final line end"] = 1


def _explain_hunk(before: Source, after: Source, left: range, right: range) -> Explanation:
    ours, theirs = (
        [source.line_span(index + 1) for index in lines[:_MOST_LINES_BY_WORD]]
        for source, lines in ((before, left), (after, right))
    )
    old, new = hunk_marks(before, after, ours, theirs)
    for source, lines, marks in ((before, left, old), (after, right, new)):
        if rest := lines[_MOST_LINES_BY_WORD:]:
            marks.append(Mark(source.line_span(rest[0] + 1)[0], source.line_span(rest[-1] + 1)[1]))
    if not left or not right:
        message = f"{counted(len(left or right), 'line')} {'removed' if left else 'added'}"
    elif len(left) == len(right):
        message = f"{counted(len(left), 'line')} changed"
    else:
        message = f"{counted(len(left), 'line')} replaced by {len(right):,}"
    return Explanation(message, old, new)


def hunk_marks(
    before: Source, after: Source, ours: Sequence[Span], theirs: Sequence[Span], noise: str = ""
) -> tuple[list[Mark], list[Mark]]:
    """At least one mark for each span: on the changed words if it has a counterpart, and else on all of it."""
    old, new = [[Mark(*span)] for span in ours], [[Mark(*span)] for span in theirs]
    for i, j in _counterparts(before, after, ours, theirs):
        old[i], new[j] = word_marks(before, after, ours[i], theirs[j], noise)
    return [mark for marks in old for mark in marks], [mark for marks in new for mark in marks]


def _counterparts(before: Source, after: Source, ours: Sequence[Span], theirs: Sequence[Span]) -> list[tuple[int, int]]:
    """Lines that are equal but for their numbers, and between those, lines that are alike or in step."""

    def outlines(source: Source, spans: Sequence[Span]) -> list[str]:
        return [re.sub(r"[\d\s]+", "", source.text[start : min(end, start + 200)]) for start, end in spans]

    runs = matching_runs(outlines(before, ours), outlines(after, theirs))
    pairs = list(pairs_in(runs))
    for left, right in gaps(runs, len(ours), len(theirs)):
        if len(left) == len(right):
            pairs += zip(left, right, strict=True)
        elif 0 < len(left) * len(right) <= _LARGEST_TABLE:
            words = {j: _words(after, theirs[j]) for j in right}
            for i in left:
                own = _words(before, ours[i])
                likeness = {j: len(own & other) / (len(own | other) or 1) for j, other in words.items()}
                if likeness and likeness[best := max(likeness, key=likeness.__getitem__)] >= _ALIKE:
                    pairs.append((i, best))
                    words = {j: other for j, other in words.items() if j > best}
    return pairs


def _words(source: Source, span: Span) -> set[str]:
    return set(re.findall(r"\w+", source.text[span[0] : min(span[1], span[0] + 1000)]))


def word_marks(
    before: Source, after: Source, ours: Span, theirs: Span, noise: str = ""
) -> tuple[list[Mark], list[Mark]]:
    """Words that match `noise` are equal to each other."""
    # Trimming the common ends first keeps a line of megabytes quick.
    old, new = before.text[slice(*ours)], after.text[slice(*theirs)]
    head = max(common_length(old, 0, new, 0, min(len(old), len(new))) - _LONGEST_WORD, 0)
    tail = max(common_length(old[::-1], 0, new[::-1], 0, min(len(old), len(new)) - head) - _LONGEST_WORD, 0)
    word = re.compile(f"{noise}|{_WORD}" if noise else _WORD, re.DOTALL)
    words = [word.findall(text, head, len(text) - tail) for text in (old, new)]
    offsets = [
        list(accumulate(map(len, side), initial=span[0] + head))
        for side, span in zip(words, (ours, theirs), strict=True)
    ]
    if noise:
        words = [["" if re.fullmatch(noise, one) else one for one in side] for side in words]
    stretches = list(gaps(matching_runs(*words), *map(len, words)))
    if noise and not stretches:
        return word_marks(before, after, ours, theirs)
    old_marks = [Mark(offsets[0][left.start], offsets[0][left.stop]) for left, _ in stretches] or [Mark(*ours)]
    new_marks = [Mark(offsets[1][right.start], offsets[1][right.stop]) for _, right in stretches] or [Mark(*theirs)]
    for old_mark, new_mark in zip(old_marks, new_marks, strict=True):
        new_mark.replaces = old_mark
    return old_marks, new_marks

"""Finds the `// -----` parts that cannot be read, so that only those are compared as text."""

from __future__ import annotations

import re
from collections.abc import Callable, Collection
from itertools import pairwise

from irgitdiff.errors import UnreadableError
from irgitdiff.ir.source import Source
from irgitdiff.languages.mlir.syntax import NAME, SEPARATOR_COMMENT
from irgitdiff.languages.reading.prose import Span

ProblemOf = Callable[[str], UnreadableError | None]

_ALL_BUT_BRACKETS = bytes(set(range(256)) - set(b'()[]{}"'))


def malformed_parts(
    source: Source, problem_of: ProblemOf, among: Collection[Span] | None = None
) -> dict[Span, tuple[int, str]]:
    """Each with its fault's offset and sentence. A file that has only one part has none."""
    spans = part_spans(source.text)
    return {
        (start, end): (start + (problem.offset or 1), str(problem))
        for start, end in spans
        if len(spans) > 1
        and (among is None or (start, end) in among)
        and (problem := problem_of(source.text[start:end]))
    }


def counterparts_of_malformed(source: Source, other: Source, problem_of: ProblemOf) -> set[Span]:
    """The parts whose other version is malformed. As text too, they differ from it in the edited lines alone."""
    if other is source:
        return set()
    spans = part_spans(source.text)
    ours = [source.text[start:end] for start, end in spans]
    theirs = [other.text[start:end] for start, end in part_spans(other.text)]
    unchanged = set(ours).intersection(theirs)
    found = set()
    for index, part in enumerate(theirs):
        if part not in unchanged and _may_be_malformed(part) and problem_of(part):
            if len(ours) == len(theirs):
                candidates = [index]
            else:
                candidates = [at for at, own in enumerate(ours) if _first_symbol(own) == _first_symbol(part)]
            found.update([spans[at] for at in candidates if ours[at] not in unchanged][:1])
    return found if found and problem_of(other.text) else set()  # a line may be drawn through a region


def _first_symbol(part: str) -> str:
    found = re.search(rf"^[^/\n]*?(@{NAME})", part, re.MULTILINE)
    return found[1] if found else ""


def part_spans(text: str) -> list[Span]:
    """What stands between the separators that have a line to themselves."""
    lines = [
        found.span()
        for found in re.finditer(rf"{SEPARATOR_COMMENT}$", text, re.MULTILINE)
        if not text[text.rfind("\n", 0, found.start()) + 1 : found.start()].strip()
    ]
    return [(start, end) for (_, start), (end, _) in pairwise([(0, 0), *lines, (len(text), len(text))])]


def _may_be_malformed(part: str) -> bool:
    """A quick look for the usual faults."""
    brackets = part.encode("ascii", "ignore").translate(None, _ALL_BUT_BRACKETS)
    unpaired = (brackets.count(opener) != brackets.count(closer) for opener, closer in (b"()", b"[]", b"{}"))
    return bool(brackets.count(b'"') % 2) or any(unpaired)

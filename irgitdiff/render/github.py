"""GitHub Actions' workflow commands: annotations, and a guard around text that must not be taken for one."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from hashlib import sha256
from itertools import chain

from irgitdiff.ir.source import Source
from irgitdiff.reasons import ERROR, REMARK
from irgitdiff.render.annotation import Annotation
from irgitdiff.render.json import span_record
from irgitdiff.render.listing.captions import sentence
from irgitdiff.render.listing.lister import Lister
from irgitdiff.render.listing.selection import select
from irgitdiff.render.new_lines import new_line_of
from irgitdiff.render.outcome import RunOutcome
from irgitdiff.render.printable import printable
from irgitdiff.render.style import Style
from irgitdiff.render.terminal import draw_listing
from irgitdiff.result import Comparison, Mark
from irgitdiff.support.english import counted
from irgitdiff.support.spool import Spool

_MOST_OF_A_LEVEL = 10  # GitHub shows no more for one step.
_LEVELS = {ERROR: "error", REMARK: "notice"}


def annotate(comparison: Comparison, path: str, style: Style) -> list[Annotation]:
    """As many of one file's mismatches as could be shown."""
    annotations = []
    lister = Lister(comparison, style)
    for severity, level in _LEVELS.items():
        mismatches = [mismatch for mismatch in comparison.mismatches if mismatch.severity == severity]
        for mismatch in select(comparison, mismatches, _MOST_OF_A_LEVEL):
            title = f"{mismatch.reason} in {mismatch.symbol[:150]}" if mismatch.symbol else mismatch.reason
            message = "".join(draw_listing(lister.listing([mismatch]), style)).rstrip("\n")
            if (whole := printable(str(sentence(mismatch)))) not in message:  # an annotation is read by itself
                message = f"{whole}\n{message}"
            marks = mismatch.abridged.after
            place = _span(comparison.after, marks[0]) if marks else {"line": new_line_of(lister.line_map, mismatch)}
            annotations.append(Annotation(level, message, file=path, **place, title=title))
    return annotations


def _span(source: Source, mark: Mark) -> dict[str, int]:
    span = span_record(source, mark)
    lines = {"line": span["line"], "endLine": span["end_line"]}
    if span["line"] != span["end_line"]:
        return lines  # GitHub takes columns on one line only.
    return {**lines, "col": span["column"], "endColumn": span["end_column"]}


def render_annotations(run: RunOutcome) -> str:
    """Trouble first, then each file's first mismatch before any file's second."""
    troubles = [
        Annotation("error", printable(outcome.trouble), file=outcome.path, title="irgitdiff could not compare")
        for outcome in run.outcomes
        if outcome.trouble
    ]
    errors = [*troubles, *_ranked(run, ERROR)][:_MOST_OF_A_LEVEL]
    notices = _ranked(run, REMARK)[:_MOST_OF_A_LEVEL]
    remarks = run.remarks[: _MOST_OF_A_LEVEL - 1]
    if rest := len(troubles) + run.total(ERROR) + run.total(REMARK) - len(errors) - len(notices):
        remarks.append(f"GitHub has no room to annotate {counted(rest, 'more mismatch')}; see the job summary")
    warnings = [Annotation("warning", printable(remark), title="irgitdiff") for remark in remarks]
    return "".join(annotation.command() for annotation in (*errors, *warnings, *notices))


def _ranked(run: RunOutcome, severity: str) -> list[Annotation]:
    worst_first = sorted(run.outcomes, key=lambda outcome: -outcome.counts[severity])
    turns = [
        turn
        for outcome in worst_first
        for turn in enumerate(each for each in outcome.annotations if each.level == _LEVELS[severity])
    ]
    return [annotation for _, annotation in sorted(turns, key=lambda turn: turn[0])]


def guarded(pieces: Iterable[str]) -> Iterator[str]:
    """The runner obeys no command until it sees the token, and no text can hold its own digest."""
    text, digest = Spool(pieces), sha256()
    for piece in text:
        digest.update(piece.encode())
    return chain([f"::stop-commands::{digest.hexdigest()}\n"], text, [f"::{digest.hexdigest()}::\n"])


def render_outputs(run: RunOutcome) -> str:
    """For the file that `GITHUB_OUTPUT` names."""
    files = sum(bool(outcome.path) for outcome in run.outcomes)
    return f"verdict={run.verdict}\nfiles={files}\nerrors={run.total(ERROR)}\nremarks={run.total(REMARK)}\n"

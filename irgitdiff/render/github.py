"""GitHub Actions' workflow commands: annotations, and a guard around text that must not be taken for one."""

from __future__ import annotations

from hashlib import sha256
from typing import Any

from irgitdiff.change import Placement
from irgitdiff.english import counted
from irgitdiff.ir.source import Source
from irgitdiff.reasons import ERROR, REMARK
from irgitdiff.render.json import span_record
from irgitdiff.render.listing.captions import sentence
from irgitdiff.render.listing.lister import Lister
from irgitdiff.render.listing.selection import select
from irgitdiff.render.new_lines import new_line_of
from irgitdiff.render.outcome import Run
from irgitdiff.render.printable import printable
from irgitdiff.render.style import Style
from irgitdiff.render.terminal import draw_listing
from irgitdiff.result import Comparison, Mark

_MOST_OF_A_LEVEL = 10  # GitHub shows no more for one step.
_LONGEST_MESSAGE = 4000  # It cuts at 4,096 UTF-16 units.
_LEVELS = {ERROR: "error", REMARK: "notice"}


class Annotation:
    def __init__(self, level: str, message: str, **properties: Any) -> None:
        self.level = level
        self.message = message
        self.properties = properties

    def move(self, placement: Placement) -> None:
        """To the place that its lines have in the file that GitHub shows."""
        place = self.properties
        line = place["line"]
        place["file"] = placement.path
        place |= {key: placement.line(place[key]) for key in ("line", "endLine") if key in place}
        if not placement.has(line):
            place |= {"col": None, "endColumn": None}
        self.message += placement.note(line)

    def command(self) -> str:
        message = self.message
        if len(units := message.encode("utf-16-le")) > 2 * _LONGEST_MESSAGE:
            message = units[: 2 * _LONGEST_MESSAGE].decode("utf-16-le", "ignore") + "..."
        properties = ",".join(f"{key}={_property(str(value))}" for key, value in self.properties.items() if value)
        return f"::{self.level} {properties}::{_data(message)}\n"


def _data(text: str) -> str:
    return text.replace("%", "%25").replace("\r", "%0D").replace("\n", "%0A")


def _property(text: str) -> str:
    return _data(printable(text)).replace(":", "%3A").replace(",", "%2C")


def annotate(comparison: Comparison, path: str, style: Style) -> list[Annotation]:
    """As many of one file's mismatches as could be shown."""
    annotations = []
    lister = Lister(comparison, style)
    for severity, level in _LEVELS.items():
        mismatches = [mismatch for mismatch in comparison.mismatches if mismatch.severity == severity]
        for mismatch in select(comparison, mismatches, _MOST_OF_A_LEVEL):
            title = f"{mismatch.reason} in {mismatch.symbol[:150]}" if mismatch.symbol else mismatch.reason
            message = draw_listing(lister.listing([mismatch]), style).rstrip("\n")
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


def render_annotations(run: Run) -> str:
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


def _ranked(run: Run, severity: str) -> list[Annotation]:
    worst_first = sorted(run.outcomes, key=lambda outcome: -outcome.counts[severity])
    turns = [
        turn
        for outcome in worst_first
        for turn in enumerate(each for each in outcome.annotations if each.level == _LEVELS[severity])
    ]
    return [annotation for _, annotation in sorted(turns, key=lambda turn: turn[0])]


def guarded(text: str) -> str:
    """The runner obeys no command until it sees the token, and no text can hold its own digest."""
    token = sha256(text.encode()).hexdigest()
    return f"::stop-commands::{token}\n{text}::{token}::\n"


def render_outputs(run: Run) -> str:
    """For the file that `GITHUB_OUTPUT` names."""
    files = sum(bool(outcome.path) for outcome in run.outcomes)
    return f"verdict={run.verdict}\nfiles={files}\nerrors={run.total(ERROR)}\nremarks={run.total(REMARK)}\n"

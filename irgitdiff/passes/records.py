"""The reports on logs as JSON."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from irgitdiff.passes.divergence import Divergence, Meeting
from irgitdiff.passes.dump import Dump
from irgitdiff.passes.history import ComparedStep
from irgitdiff.passes.pairs import Finding
from irgitdiff.render.json import comparison_record, json_text

Record = dict[str, object]


def results_json(results: Iterable[ComparedStep], notices: Sequence[str], trouble: str) -> str:
    passes = [
        {
            **_dump_record(result.dump),
            "status": result.status,
            "ambiguous": result.is_ambiguous,
            "comparisons": _finding_records(result.findings),
        }
        for result in results
        if result.dump.number or result.findings
    ]
    return json_text({"passes": passes, "notices": notices, "error": trouble or None})


def divergence_json(divergence: Divergence) -> str:
    meeting = divergence.meeting
    return json_text(
        {
            "verdict": "different" if meeting else "error" if divergence.trouble else "equal",
            "error": divergence.trouble or None,
            "notices": divergence.notices,
            "divergence": meeting
            and {**_meeting_record(meeting), "comparisons": _finding_records(divergence.findings)},
            "culprit": divergence.culprit and _dump_record(divergence.culprit),
            "equal_dumps": divergence.agreed,
            "unmatched": list(map(_meeting_record, divergence.unmatched)),
        }
    )


def _meeting_record(meeting: Meeting) -> Record:
    return {side: dump and _dump_record(dump) for side, dump in zip(("good", "bad"), meeting, strict=True)}


def _dump_record(dump: Dump) -> Record:
    return {
        "number": dump.number or None,
        "name": dump.name,
        "flag": dump.flag or None,
        "scope": dump.scope,
        "when": dump.when,
        "event": dump.event or None,
        "path": dump.log.name,
        "line": dump.line,
    }


def _finding_records(findings: Sequence[Finding]) -> list[Record]:
    return [
        {
            "before_path": finding.comparison.before.name,
            "path": finding.comparison.after.name,
            "since": finding.since or None,
            **comparison_record(finding.comparison),
            "notices": finding.comparison.notices,
        }
        for finding in findings
    ]

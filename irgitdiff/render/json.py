"""The result as JSON, which is never shortened."""

from __future__ import annotations

import json
from collections.abc import Mapping

from irgitdiff.ir.source import Source
from irgitdiff.render.outcome import Outcome, Run
from irgitdiff.result import Comparison, Mark, Mismatch, Note

SCHEMA = 1


def render_json(run: Run) -> str:
    files = [_file_record(outcome) for outcome in run.outcomes if outcome.path]
    failure = {"error": run.failure} if run.failure else {}
    return json_text({"verdict": run.verdict, **failure, "files": files, "remarks": run.remarks})


def json_text(record: Mapping[str, object]) -> str:
    # The same JSON, but GitHub's runner finds no `##[command]` in it.
    return json.dumps({"schema": SCHEMA, **record}).replace("##[", "##\\u005b") + "\n"


def _file_record(outcome: Outcome) -> dict[str, object]:
    record = outcome.record or {"language": None, "verdict": "error", "error": outcome.trouble, "mismatches": []}
    return {"path": outcome.path, **record, "notices": outcome.notices}


def comparison_record(comparison: Comparison) -> dict[str, object]:
    """All of a file's entry but its path and its notices."""
    return {
        "language": comparison.language,
        "verdict": "equal" if comparison.equal else "different",
        "mismatches": [_mismatch_record(comparison, mismatch) for mismatch in comparison.mismatches],
        "ignored": comparison.ignored,
    }


def _mismatch_record(comparison: Comparison, mismatch: Mismatch) -> dict[str, object]:
    return {
        "reason": mismatch.reason,
        "severity": mismatch.severity,
        "symbol": mismatch.symbol,
        "symbols": list(mismatch.symbols),
        "path": mismatch.path,
        "message": mismatch.message,
        "places": mismatch.places,
        **_sides(comparison, mismatch),
        "notes": [{"code": note.code, "text": note.text, **_sides(comparison, note)} for note in mismatch.notes],
    }


def _sides(comparison: Comparison, marked: Mismatch | Note) -> dict[str, object]:
    return {
        "before": [span_record(comparison.before, mark) for mark in marked.before],
        "after": [span_record(comparison.after, mark) for mark in marked.after],
    }


def span_record(source: Source, mark: Mark) -> dict[str, int]:
    line, column = source.position(mark.start)
    end_line, end_column = source.position(mark.end)
    return {"line": line, "column": column, "end_line": end_line, "end_column": end_column}

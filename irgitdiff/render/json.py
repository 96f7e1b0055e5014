"""The result as JSON, which is never shortened."""

from __future__ import annotations

import json
from collections.abc import Iterable, Sequence

from irgitdiff.ir.source import Source
from irgitdiff.result import Comparison, Mark, Mismatch, Note

SCHEMA = 1


def render_json(files: Iterable[dict[str, object]], remarks: Sequence[str] = ()) -> str:
    document = json.dumps({"schema": SCHEMA, "files": list(files), "remarks": remarks})
    # The same JSON, but GitHub's runner finds no `##[command]` in it.
    return document.replace("##[", "##\\u005b") + "\n"


def comparison_record(comparison: Comparison) -> dict[str, object]:
    """All of a file's entry but its path."""
    return {
        "language": comparison.language,
        "verdict": "equal" if comparison.equal else "different",
        "mismatches": [_mismatch_record(comparison, mismatch) for mismatch in comparison.mismatches],
        "ignored": comparison.ignored,
        "notices": comparison.notices,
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

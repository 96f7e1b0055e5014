"""The result as JSON, which is never shortened."""

from __future__ import annotations

import json
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence

from irgitdiff.ir.source import Source
from irgitdiff.render.outcome import Outcome, RunOutcome
from irgitdiff.render.overview.provenance import origin_of, parameters_of
from irgitdiff.render.overview.stat import FunctionStat
from irgitdiff.result import Comparison, Explanation, Mark, Mismatch, Note

SCHEMA = 1

SpanMaker = Callable[[Source, Mark], object]


def render_json(run: RunOutcome) -> Iterator[str]:
    """In pieces, which spares copies."""
    head = {"schema": SCHEMA, "verdict": run.verdict, **({"error": run.failure} if run.failure else {})}
    entries = [outcome.entry or [_trouble_entry(outcome)] for outcome in run.outcomes if outcome.path]
    pieces = [
        json.dumps(head)[:-1],
        ', "files": [',
        *_listed(entries),
        '], "remarks": ',
        json.dumps(run.remarks),
        "}\n",
    ]
    return map(_for_any_log, pieces)


def _listed(items: Iterable[Sequence[str]]) -> list[str]:
    return [piece for item in items for piece in (", ", *item)][1:]


def json_text(record: Mapping[str, object]) -> str:
    return _for_any_log(json.dumps({"schema": SCHEMA, **record}) + "\n")


def _for_any_log(text: str) -> str:
    """The same JSON, but GitHub's runner finds no `##[command]` in it."""
    return text.replace("##[", "##\\u005b")


def file_entry(outcome: Outcome, comparison: Comparison, before_path: str | None) -> list[str]:
    """In pieces. It is encoded a mismatch and a span at a time, as all records would take many times the memory."""
    record = {"path": outcome.path, "before_path": before_path, **_record(comparison, [])}
    if outcome.stats:
        record["functions"] = list(map(stat_record, outcome.stats))
    head, key, tail = json.dumps({**record, "notices": outcome.notices}).partition('"mismatches": [')
    encode = json.JSONEncoder(default=lambda span: span_record(span.source, span.mark)).encode
    mismatches = ([encode(_mismatch_record(comparison, mismatch, _Span))] for mismatch in comparison.mismatches)
    return [head, key, *_listed(mismatches), tail]


class _Span:
    __slots__ = ("mark", "source")

    def __init__(self, source: Source, mark: Mark) -> None:
        self.source, self.mark = source, mark


def stat_record(stat: FunctionStat) -> dict[str, object]:
    before, after = (
        size and {"ops": size.ops, "blocks": size.blocks, "loops": size.loops} for size in (stat.before, stat.after)
    )
    return {
        "symbol": stat.symbol,
        "name": stat.name,
        "before": before,
        "after": after,
        "unit": stat.unit,
        "added": stat.added,
        "removed": stat.removed,
        "changed": stat.changed,
        "kinds": {name: net for name, net in stat.kinds.items() if net},
        "edited": stat.edited,
        "callees": {name: net for name, net in stat.callees.items() if net},
    }


def _trouble_entry(outcome: Outcome) -> str:
    record = {"path": outcome.path, "language": None, "verdict": "error", "error": outcome.trouble}
    return json.dumps({**record, "mismatches": [], "notices": outcome.notices})


def comparison_record(comparison: Comparison) -> dict[str, object]:
    """All of a file's entry but its paths and its notices."""
    return _record(comparison, [_mismatch_record(comparison, one, span_record) for one in comparison.mismatches])


def _record(comparison: Comparison, mismatches: Sequence[object]) -> dict[str, object]:
    verdict = "equal" if comparison.equal else "different"
    return {
        "language": comparison.language,
        "verdict": verdict,
        "mismatches": mismatches,
        "ignored": comparison.ignored,
    }


def _mismatch_record(comparison: Comparison, mismatch: Mismatch, span: SpanMaker) -> dict[str, object]:
    explanation = mismatch.explain()
    return {
        "reason": mismatch.reason,
        "severity": mismatch.severity,
        "symbol": mismatch.symbol,
        "symbols": list(mismatch.symbols),
        "path": explanation.path,
        "origin": origin_of(comparison, mismatch),
        "parameters": parameters_of(comparison, mismatch),
        "message": explanation.message,
        "places": mismatch.places,
        **_sides(comparison, explanation, span),
        "notes": [
            {"code": note.code, "text": note.text, **_sides(comparison, note, span)} for note in explanation.notes
        ],
    }


def _sides(comparison: Comparison, marked: Explanation | Note, span: SpanMaker) -> dict[str, object]:
    return {
        "before": [span(comparison.before, mark) for mark in marked.before],
        "after": [span(comparison.after, mark) for mark in marked.after],
    }


def span_record(source: Source, mark: Mark) -> dict[str, int]:
    line, column = source.position(mark.start)
    end_line, end_column = source.position(mark.end)
    return {"line": line, "column": column, "end_line": end_line, "end_column": end_column}

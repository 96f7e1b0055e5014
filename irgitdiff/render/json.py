"""The result as JSON, which is never shortened."""

from __future__ import annotations

import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain, islice

from irgitdiff.ir.source import Source
from irgitdiff.render.outcome import Outcome, RunOutcome
from irgitdiff.render.overview.provenance import origin_of, parameters_of
from irgitdiff.render.overview.stat import FunctionStat
from irgitdiff.result import Comparison, Explanation, Mark, Mismatch, Note

SCHEMA = 1
_SPANS_AT_ONCE = 1000  # one finding can have a million


def render_json(run: RunOutcome) -> Iterator[str]:
    """In pieces, which spares copies."""
    head = {"schema": SCHEMA, "verdict": run.verdict, **({"error": run.failure} if run.failure else {})}
    entries = [outcome.entry or [_trouble_entry(outcome)] for outcome in run.outcomes if outcome.path]
    tail = ['], "remarks": ', json.dumps(run.remarks), "}\n"]
    return map(_for_any_log, chain([json.dumps(head)[:-1], ', "files": ['], _listed(entries), tail))


def _listed(items: Iterable[Iterable[str]]) -> Iterator[str]:
    return islice(chain.from_iterable(chain([", "], item) for item in items), 1, None)


def json_text(record: Mapping[str, object]) -> str:
    return _for_any_log(json.dumps({"schema": SCHEMA, **record}) + "\n")


def _for_any_log(text: str) -> str:
    """The same JSON, but GitHub's runner finds no `##[command]` in it."""
    return text.replace("##[", "##\\u005b")


def file_entry(outcome: Outcome, comparison: Comparison, before_path: str | None) -> Iterator[str]:
    """In pieces. It is encoded a mismatch at a time, as all records would take many times the memory."""
    record = {"path": outcome.path, "before_path": before_path, **_record(comparison, [])}
    if outcome.stats:
        record["functions"] = list(map(stat_record, outcome.stats))
    mismatches = _listed(_encoded(comparison, mismatch) for mismatch in comparison.mismatches)
    return _filled(json.dumps({**record, "notices": outcome.notices}), mismatches=mismatches)


def _encoded(comparison: Comparison, mismatch: Mismatch) -> Iterator[str]:
    explanation = mismatch.explain()
    return _filled(
        json.dumps(_mismatch_record(comparison, mismatch, explanation, {"before": [], "after": []})),
        before=_encoded_spans(comparison.before, explanation.before),
        after=_encoded_spans(comparison.after, explanation.after),
    )


def _encoded_spans(source: Source, marks: Iterable[Mark]) -> Iterator[str]:
    records = (span_record(source, mark) for mark in marks)
    return _listed([json.dumps(some)[1:-1]] for some in iter(lambda: list(islice(records, _SPANS_AT_ONCE)), []))


def _filled(text: str, **lists: Iterable[str]) -> Iterator[str]:
    """Puts items into the first list of each name, in turn. In a string, the name's quotes would be escaped."""
    for name, items in lists.items():
        head, key, text = text.partition(f'"{name}": [')
        yield head + key
        yield from items
    yield text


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
    explained = ((mismatch, mismatch.explain()) for mismatch in comparison.mismatches)
    return _record(
        comparison, [_mismatch_record(comparison, one, its, _sides(comparison, its)) for one, its in explained]
    )


def _record(comparison: Comparison, mismatches: Sequence[object]) -> dict[str, object]:
    verdict = "equal" if comparison.equal else "different"
    return {
        "language": comparison.language,
        "verdict": verdict,
        "mismatches": mismatches,
        "ignored": comparison.ignored,
    }


def _mismatch_record(
    comparison: Comparison, mismatch: Mismatch, explanation: Explanation, sides: Mapping[str, object]
) -> dict[str, object]:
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
        **sides,
        "notes": [{"code": note.code, "text": note.text, **_sides(comparison, note)} for note in explanation.notes],
    }


def _sides(comparison: Comparison, marked: Explanation | Note) -> dict[str, object]:
    return {
        "before": [span_record(comparison.before, mark) for mark in marked.before],
        "after": [span_record(comparison.after, mark) for mark in marked.after],
    }


def span_record(source: Source, mark: Mark) -> dict[str, int]:
    line, column = source.position(mark.start)
    end_line, end_column = source.position(mark.end)
    return {"line": line, "column": column, "end_line": end_line, "end_column": end_column}

"""The reports on logs that people read."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from irgitdiff.ir.demangling import DisplayNames
from irgitdiff.ir.document import bare_name
from irgitdiff.passes.divergence import Divergence, Meeting
from irgitdiff.passes.dump import BEFORE, CUT_SHORT, DELETED, FAILED, OUTSIDE, UNREADABLE, Dump
from irgitdiff.passes.effects import effect_of
from irgitdiff.passes.history import CHANGED, UNCERTAIN, UNCHANGED, UNKNOWN, ComparedStep
from irgitdiff.passes.pairs import Finding
from irgitdiff.passes.rows import Gist, Row
from irgitdiff.render.overview.stat import FunctionStat, largest_first
from irgitdiff.render.printable import printable
from irgitdiff.render.style import Style
from irgitdiff.render.words import by_reason, listed
from irgitdiff.support.english import counted

_SYMBOL = r"@([\w$.]+)"
_WIDEST_COLUMN = 56
_MOST_UNMATCHED = 5
_MOST_FUNCTIONS = 2
_EVENTS = {
    FAILED: "the pass failed",
    DELETED: "the pass deleted it",
    CUT_SHORT: "the dump is cut short",
    UNREADABLE: "the dump cannot be read",
}
_COUNTED = {
    CHANGED: "changed the IR",
    UNCERTAIN: "may have changed it",
    UNCHANGED: "changed nothing",
    UNKNOWN: "had nothing to be compared with",
}


def render_table(results: Iterable[Row], style: Style, *, shows_all: bool, is_folder: bool = False) -> str:
    """A dump's place is its line, or its file if the dumps are in a folder."""
    counts: Counter[str] = Counter()
    rows = [["#", "pass", "on", "file" if is_folder else "line", "changes"]]
    for result in results:
        dump = result.dump
        counts[result.status] += bool(dump.number)
        if (shows_all and dump.number) or result.is_notable:
            place = dump.file if is_folder else str(dump.line)
            rows.append(
                list(map(printable, (str(dump.number or "-"), dump.title, dump.scope, place, outcome_of(result))))
            )
    names = DisplayNames({name for row in rows for name in re.findall(_SYMBOL, row[2])})
    for row in rows:
        row[2] = _demangled(row[2], names)
    number, title, scope, line = (min(max(len(row[index]) for row in rows), _WIDEST_COLUMN) for index in range(4))
    align = "<" if is_folder else ">"
    lines = [
        f"{row[0]:>{number}}  {row[1]:{title}}  {row[2]:{scope}}  {row[3]:{align}{line}}  {row[4]}" for row in rows
    ]
    table = [style.paint("title", lines[0]), *lines[1:], ""] if lines[1:] else []
    return "\n".join([*table, tally_of(counts), ""])


def tally_of(counts: Counter[str]) -> str:
    """Of passes, by status."""
    gist = ", ".join(f"{counts[status]:,} {words}" for status, words in _COUNTED.items() if counts[status])
    return f"{counted(counts.total(), 'pass')}{gist and f': {gist}'}"


def outcome_of(result: Row) -> str:
    parts = [_EVENTS[result.dump.event]] if result.dump.event in _EVENTS else []
    for doubt in sorted(set(map(_doubt, result.gists))):
        chosen = [gist for gist in result.gists if _doubt(gist) == doubt]
        stats = largest_first(stat for gist in chosen for stat in gist.stats)
        only = f"only {by_reason([mismatch for gist in chosen for mismatch in gist.remarks])}"
        parts.append((effect_of(stats) + _where(stats, result.dump) if stats else only) + doubt)
    if result.is_ambiguous:
        parts.append("not compared: the log does not tell which of several with this name it is")
    if result.status == UNKNOWN and not parts:
        return "no later dump" if result.dump.when == BEFORE else "no earlier dump"
    return "; ".join(parts) or "no change"


def _where(stats: Sequence[FunctionStat], dump: Dump) -> str:
    functions = {stat.symbol: stat.name for stat in stats if stat.symbol}
    is_one_function = [piece.is_program or bool(piece.children) for piece in dump.pieces] == [False]
    if is_one_function or all(bare_name(symbol) == bare_name(dump.part) for symbol in functions):
        return ""
    return f"; in {listed(list(functions.values()), _MOST_FUNCTIONS)}"


def _demangled(scope: str, names: DisplayNames) -> str:
    return re.sub(_SYMBOL, lambda symbol: names.of(symbol[1]) or symbol[0], scope)


def _doubt(finding: Gist) -> str:
    return f" ({'partly' if finding.is_certain else 'or'} by a pass from {finding.since} on)" if finding.since else ""


def render_result(result: ComparedStep, style: Style) -> str:
    """One pass's diff."""
    heading = style.paint("title", printable(f"{described(result.dump)} ({_place(result.dump)})"))
    if not result.findings or result.dump.event in _EVENTS:
        heading += f": {_EVENTS.get(result.dump.event) or outcome_of(Row.of(result))}"
    return heading + "\n" + _findings(result.findings, style)


def _findings(findings: Sequence[Finding], style: Style) -> str:
    from irgitdiff.render.text import render_comparison

    blocks = []
    for finding in findings:
        doubt = render_notices(filter(None, [doubt_about(finding)]))
        blocks.append(doubt + render_comparison(finding.comparison, style))
    return "\n".join(blocks)


def doubt_about(finding: Finding) -> str:
    part = "some of this" if finding.is_certain else "this"
    return f"an earlier pass, from {finding.since} on, may have done {part} without printing it" * bool(finding.since)


def scope_of(dump: Dump) -> str:
    return _demangled(dump.scope, DisplayNames(()))


def described(dump: Dump) -> str:
    """`pass 3, cse on @main`."""
    scope = f" on {scope_of(dump)}" if dump.scope else ""
    return (f"pass {dump.number}, " if dump.number else "") + dump.title + scope


def _place(dump: Dump) -> str:
    return f"{dump.log.name}:{dump.line}"


def render_notices(notices: Iterable[str]) -> str:
    return "".join(f"note: {notice}\n" for notice in notices)


def render_divergence(divergence: Divergence, names: Sequence[str], style: Style, *, is_narrowed: bool) -> str:
    heading, *lines = map(printable, account_of(divergence, names, is_narrowed=is_narrowed))
    text = "".join(f"{line}\n" for line in [style.paint("title" if divergence.meeting else "", heading), *lines])
    return text + ("\n" + _findings(divergence.findings, style) if divergence.findings else "")


def account_of(divergence: Divergence, names: Sequence[str], *, is_narrowed: bool) -> list[str]:
    """A heading, and the lines that stand between it and the findings."""
    agreed = f"{counted(divergence.agreed, 'dump')} {'is' if divergence.agreed == 1 else 'are'} structurally equal"
    notes = list(_unmatched(divergence.unmatched, names))
    if divergence.agreed or not divergence.meeting or is_narrowed:
        notes += render_notices(divergence.notices).splitlines()
    if divergence.meeting is None:
        verdict = "not all of the runs could be compared" if divergence.trouble else "the runs do not diverge"
        return [f"{verdict}: {agreed}", *notes]
    if divergence.trouble:
        notes.append(f"note: they may diverge earlier: {divergence.trouble}")
    old, new = divergence.meeting
    dump = new or old
    assert dump is not None
    seen = f"at the {dump.name.strip('()')}" if dump.when == OUTSIDE else f"{dump.when} {described(dump)}"
    heading = f"the runs diverge {f'in {described(divergence.culprit)}, as seen ' if divergence.culprit else ''}{seen}"
    lines = [f"  {_place(one)}{f': {_EVENTS[one.event]}' if one.event in _EVENTS else ''}" for one in (old, new) if one]
    if not (old and new and old.name == new.name):
        lines.append(f"note: {_difference(divergence.meeting, names)}")
    lines.append(
        f"before that, {agreed}" if divergence.agreed else "no earlier dump is in both, so the inputs may differ"
    )
    return [heading, *lines, *notes]


def _difference(meeting: Meeting, names: Sequence[str]) -> str:
    old, new = meeting
    if old and new:
        return f"{names[0]} has {described(old)} where {names[1]} has {described(new)}"
    return next(
        f"only {name} has {'a dump before ' * (dump.when == BEFORE)}{described(dump)}"
        for name, dump in zip(names, meeting, strict=True)
        if dump
    )


def _unmatched(meetings: Sequence[Meeting], names: Sequence[str]) -> Iterator[str]:
    if meetings:
        differences = list(dict.fromkeys(_difference(meeting, names) for meeting in meetings))
        yield "the pipelines differ, with no effect that the logs show:"
        yield from (f"  {difference}" for difference in differences[:_MOST_UNMATCHED])
        if differences[_MOST_UNMATCHED:]:
            yield f"  and in {counted(len(differences) - _MOST_UNMATCHED, 'more place')}"

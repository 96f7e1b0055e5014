"""The table of `--stat`, and the phrases for a change in ops."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence

from irgitdiff.render.overview.stat import LINE, OP, FunctionStat, caveats, stats_of
from irgitdiff.render.printable import cells, printable
from irgitdiff.render.style import Style
from irgitdiff.render.text import summary_of
from irgitdiff.render.words import paragraph
from irgitdiff.result import Comparison
from irgitdiff.support.english import counted

MEASURES = ("ops", "blocks", "loops")
_LONGEST_BAR = 40
_SHORTEST_BAR = 10
_MOST_KINDS = 3
_MOST_CALLEES = 3
_INDENT = "    "


def render_stat(comparison: Comparison, style: Style) -> str:
    """One file's table, in place of its listing."""
    stats = stats_of(comparison)
    notes = [f"note: {notice}" for notice in (*comparison.notices, *caveats(comparison))]
    head = "".join(paragraph(line, style.width) for line in [summary_of(comparison), *notes])
    return head + draw_table(stats, style) + (f"{total_line(stats)}\n" if stats else "")


def draw_table(stats: Sequence[FunctionStat], style: Style, *, with_details: bool = True, indent: str = "") -> str:
    """A row is one line of figures. Under it stand its place, and the ops and callees that it gained and lost."""
    if not stats:
        return ""
    measures = MEASURES if with_details else MEASURES[:1]
    columns = [[measure, *(transition(stat, measure) for stat in stats)] for measure in measures]
    columns = [column for column in columns if set(column[1:]) - {"", "0"}]
    columns.append(["change", *(f"{stat.weight:,}" for stat in stats)])
    widths = [max(map(len, column)) for column in columns]
    figures = ["".join(map("  {:>{}}".format, row, widths)) for row in zip(*columns, strict=True)]
    names = ["function", *(printable(stat.name if with_details else _with_place(stat)) for stat in stats)]
    room = style.width - len(indent) - len(figures[0]) - 1
    name_width = min(max(map(cells, names)), max(room - _SHORTEST_BAR, len(names[0])))
    bar_width = max(min(room - name_width, _LONGEST_BAR), _SHORTEST_BAR)
    largest = max(stat.weight for stat in stats)

    lines = [style.paint("title", names[0].ljust(name_width) + figures[0])]
    for stat, name, row in zip(stats, names[1:], figures[1:], strict=True):
        if cells(name) > name_width:  # a name is never cut, as it may differ from the next at either end
            lines.append(name)
            name = ""
        lines.append(f"{name}{' ' * (name_width - cells(name))}{row} {_bar(stat, largest, bar_width, style)}".rstrip())
        if with_details:
            lines += [_INDENT + line for line in packed(details(stat, style), style.width - len(_INDENT))]
    return "".join(f"{indent}{line}\n" for line in lines)


def _with_place(stat: FunctionStat) -> str:
    return f"{stat.name}, {stat.place}"


def transition(stat: FunctionStat, measure: str) -> str:
    if not stat.before and not stat.after:
        return ""
    before, after = (getattr(size, measure, 0) for size in (stat.before, stat.after))
    return f"{after:,}" if before == after else f"{before:,} -> {after:,}"


def _bar(stat: FunctionStat, largest: int, width: int, style: Style) -> str:
    """To scale only if the largest would not fit. Whatever happened at all gets a mark."""
    scale = min((width - 2) / max(largest, 1), 1)
    parts = (("new", "+", stat.added), ("old", "-", stat.removed), ("remark", "~", stat.changed))
    return "".join(style.paint(role, sign * max(int(count * scale), 1)) for role, sign, count in parts if count)


def details(stat: FunctionStat, style: Style) -> list[str]:
    """Phrases, each with the punctuation that follows it."""
    most_kinds, most_callees = (None, None) if style.shows_all else (_MOST_KINDS, _MOST_CALLEES)
    callees = [*_ranked(+stat.callees, "+", most_callees), *_ranked(-stat.callees, "-", most_callees)]
    clauses = [
        ["new" if stat.after else "removed"] if bool(stat.before) != bool(stat.after) else [],
        [f"was {stat.old_name}"] if stat.old_name else [],
        [totals([stat])] if stat.unit == LINE else [],
        [*_ranked(+stat.kinds, "+", most_kinds), *_ranked(-stat.kinds, "-", most_kinds)],
        _ranked(stat.edited, "~", most_kinds),
        [f"calls {callees[0]}", *callees[1:]] if callees else [],
    ]
    phrases = [f"{stat.place}:"]
    for clause in filter(None, clauses):
        phrases += [*(f"{phrase}," for phrase in clause[:-1]), f"{clause[-1]};"]
    return [*phrases[:-1], phrases[-1][:-1]]


def _ranked(counts: Counter[str], sign: str, limit: int | None) -> list[str]:
    """Such as `+12 load`, `+3 add` and `+2 others`."""
    ranked = counts.most_common()
    if limit is not None and len(ranked) > limit + 1:
        ranked[limit:] = [("others", sum(count for _, count in ranked[limit:]))]
    return [f"{sign}{count:,} {name}" for name, count in ranked]


def packed(phrases: Iterable[str], room: int) -> list[str]:
    """Printable lines, which break only between phrases, as names and paths can hold spaces."""
    lines: list[str] = []
    for phrase in map(printable, phrases):
        if lines and cells(lines[-1]) + 1 + cells(phrase) <= room:
            lines[-1] += f" {phrase}"
        else:
            lines.append(phrase)
    return lines


def totals(stats: Sequence[FunctionStat]) -> str:
    """Such as `12 ops added, 3 removed, 4 changed`."""
    sentences = []
    for unit in (OP, LINE):
        parts: list[str] = []
        for verb in ("added", "removed", "changed"):
            if count := sum(getattr(stat, verb) for stat in stats if stat.unit == unit):
                parts.append(f"{count:,} {verb}" if parts else f"{counted(count, unit)} {verb}")
        sentences.append(", ".join(parts))
    return "; ".join(filter(None, sentences))


def total_line(stats: Sequence[FunctionStat]) -> str:
    functions = sum(bool(stat.symbol) for stat in stats)
    return ": ".join(filter(None, [f"{counted(functions, 'function')} changed" if functions else "", totals(stats)]))

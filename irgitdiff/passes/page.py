"""The review page for a log, or for the place where two logs diverge."""

from __future__ import annotations

import json
from collections import Counter
from collections.abc import Iterator, Sequence

from irgitdiff.passes import text
from irgitdiff.passes.divergence import Divergence
from irgitdiff.passes.history import ComparedStep
from irgitdiff.passes.pairs import Finding
from irgitdiff.passes.rows import Row
from irgitdiff.render.html.markup import escaped, paragraphs
from irgitdiff.render.html.page import Chapter, assemble
from irgitdiff.render.html.sheet import CONTEXT_LINES, Sheet, draw_sheet
from irgitdiff.render.overview.stat import OP, FunctionStat
from irgitdiff.render.style import Style

_CONTEXT_LINES = CONTEXT_LINES // 2  # a log is compared sooner than a commit with as many lines
_SHARE_OF_PASSES_THAT_CHANGE = 0.25  # about, in the pipelines of IREE and of clang


class LogPage:
    """It takes one pass at a time, and keeps none of their documents."""

    def __init__(self, log: str, passes: int, style: Style) -> None:
        self._log, self._style = log, style
        self._passes_left, self._context_lines = passes, _CONTEXT_LINES
        self._chapters: list[Chapter] = []
        self._statuses: Counter[str] = Counter()
        self._entries: list[tuple[str, str, int]] = []
        """For each pass: its attributes and content in the list, and the ops gained up to there."""
        self._functions: dict[str, str] = {}
        """By symbol, the names to show."""
        self._seen: set[str] = set()
        self._first_size = self._growth = 0

    def add(self, result: ComparedStep) -> None:
        row, dump = Row.of(result), result.dump
        self._passes_left -= 1
        self._statuses[row.status] += bool(dump.number)
        if not dump.number and not row.is_notable:
            return
        outcome, attributes = text.outcome_of(row), ""
        if row.is_notable:
            anchor = f"pass-{dump.number}" if dump.number else f"pass-0.{len(self._chapters)}"
            share = self._context_lines / (1 + self._passes_left * _SHARE_OF_PASSES_THAT_CHANGE)
            sheets = _sheets(result.findings, self._style, anchor, int(share))
            self._context_lines = max(self._context_lines - sum(sheet.context_lines for sheet in sheets), 0)
            self._chapters.append(chapter := Chapter(anchor, text.described(dump), outcome, sheets))
            chapter.notices = _notices(result.findings)
            sizes = self._measure([stat for gist in row.gists for stat in gist.stats if stat.unit == OP])
            attributes = f' href="#{anchor}" data-sizes="{escaped(json.dumps(sizes))}"'
        name = f"{escaped(dump.title)} <small>{escaped(text.scope_of(dump))}</small>"
        content = f"<b>{dump.number or '-'}</b> <span>{name} <i>{escaped(outcome)}</i></span><br>"
        self._entries.append((attributes, content, self._growth))

    def _measure(self, stats: Sequence[FunctionStat]) -> dict[str, tuple[int, int]]:
        """Gives each function's ops, before and after. A dump may lack functions, so each counts once it changes."""
        sizes: dict[str, tuple[int, int]] = {}
        for stat in stats:
            before, after = (size.ops if size else 0 for size in (stat.before, stat.after))
            self._first_size += before if (stat.old_name or stat.name) not in self._seen else 0
            self._growth += after - before
            self._seen.add(stat.name)
            if stat.symbol:
                self._functions[stat.symbol] = stat.name
                sizes[stat.symbol] = before, after
        return sizes

    def render(self, notices: Sequence[str]) -> Iterator[str]:
        entries = "".join(
            f'<a data-size="{max(self._first_size + growth, 0)}"{attributes or " hidden"}>{content}</a>'
            for attributes, content, growth in self._entries
        )
        options = "".join(
            f'<option value="{escaped(symbol)}">{escaped(name)}'
            for symbol, name in sorted(self._functions.items(), key=lambda function: function[1])
        )
        choices = (
            f'<div id="choices" hidden><label>Function <select id="function"><option value="">all{options}</select>'
            '</label><label><input type="checkbox" id="idle"> List idle passes</label></div><div id="plot"></div>'
        )
        overview = paragraphs([text.tally_of(self._statuses)], "fact") + paragraphs(notices, "notice") + choices
        contents = f'<nav id="contents" aria-label="Passes">{entries}</nav>'
        return assemble("passes", self._log, overview, contents, self._chapters)


def render_divergence_page(
    divergence: Divergence, names: Sequence[str], style: Style, *, is_narrowed: bool
) -> Iterator[str]:
    title, *facts = text.account_of(divergence, names, is_narrowed=is_narrowed)
    sheets = _sheets(divergence.findings, style, "divergence", CONTEXT_LINES)
    chapter = Chapter("divergence", " against ".join(names), " ".join(sheet.summary for sheet in sheets[:1]), sheets)
    chapter.notices = _notices(divergence.findings)
    return assemble("files", title, paragraphs(facts, "fact"), "", [chapter] if sheets else [])


def _sheets(findings: Sequence[Finding], style: Style, anchor: str, context_lines: int) -> list[Sheet]:
    return [
        draw_sheet(finding.comparison, style, f"{anchor}-{number}", context_lines // len(findings))
        for number, finding in enumerate(findings, 1)
    ]


def _notices(findings: Sequence[Finding]) -> list[str]:
    notices = (notice for finding in findings for notice in (text.doubt_about(finding), *finding.comparison.notices))
    return list(dict.fromkeys(filter(None, notices)))

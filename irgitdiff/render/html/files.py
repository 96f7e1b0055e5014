"""The page for a pair of files or a commit: the causes, a table of functions, and then each file."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from irgitdiff.reasons import ERROR, REMARK
from irgitdiff.render import summary
from irgitdiff.render.html.markup import escaped, paragraphs
from irgitdiff.render.html.page import Chapter, assemble
from irgitdiff.render.html.sheet import anchor_of, draw_sheet
from irgitdiff.render.outcome import Outcome, RunOutcome
from irgitdiff.render.overview.stat import FunctionStat, stats_of
from irgitdiff.render.overview.table import MEASURES, details, total_line, transition
from irgitdiff.render.style import Style
from irgitdiff.result import Comparison
from irgitdiff.support.english import counted

_CAUSES_IN_VIEW = 6
_FINDINGS_AT_A_GLANCE = 3  # in one function; an overview would only push them out of the window
_BAR_WIDTH = 72  # pixels


def render_files(run: RunOutcome) -> Iterator[str]:
    style = Style()
    groups = summary.groups_of(run, style)
    outcomes = [outcome for group in groups for outcome in group]
    chapters = [_chapter(outcome, group) for group in groups for outcome in group]
    stats = [stat for outcome in outcomes for stat in outcome.stats]
    facts = [*([total_line(stats)] if stats else []), *summary.rewrites(groups), *summary.equal_files(run)]
    overview = paragraphs([*facts, *summary.ignored_in(run)], "fact") + paragraphs(run.remarks, "notice")
    if outcomes[1:] or stats[1:] or sum(run.total(severity) for severity in (ERROR, REMARK)) > _FINDINGS_AT_A_GLANCE:
        overview += _causes(run, outcomes) + _table(outcomes)
    is_one = len(outcomes) == 1 and not run.scope and not run.patterns and not run.failure and not run.identical
    title = f"{outcomes[0].path}: {_tally(outcomes[0])}" if is_one else summary.headline(run)
    return assemble("files", title, overview, _contents(outcomes) if outcomes[1:] else "", chapters)


def render_pair(comparison: Comparison, style: Style) -> str:
    run = RunOutcome()
    run.outcomes.append(outcome := Outcome(comparison.after.name or comparison.before.name))
    outcome.count(comparison)
    outcome.weigh(comparison)
    outcome.stats, outcome.sheet = stats_of(comparison), draw_sheet(comparison, style, anchor_of(outcome.path))
    return "".join(render_files(run))


def _chapter(outcome: Outcome, group: Sequence[Outcome]) -> Chapter:
    sheet = outcome.sheet
    said = sheet.summary if sheet else _tally(outcome)
    chapter = Chapter(anchor_of(outcome.path), outcome.path or "trouble", said, [sheet] if sheet else [])
    chapter.notices = [*filter(None, [outcome.trouble]), *outcome.notices]
    chapter.state = outcome.verdict
    if outcome is not group[0]:
        chapter.is_open, chapter.summary = False, f"like {group[0].path}; {said}"
    elif group[1:]:
        chapter.notices.append(f"The next {counted(len(group) - 1, 'file')} changed alike, and are folded.")
    return chapter


def _tally(outcome: Outcome) -> str:
    counts = [counted(outcome.counts[severity], severity) for severity in (ERROR, REMARK) if outcome.counts[severity]]
    return "could not be compared" if outcome.trouble else ", ".join(counts) or "no structural change"


def _link(outcome: Outcome, symbol: str) -> str:
    return "#" + ((outcome.sheet and outcome.sheet.anchors.get(symbol)) or anchor_of(outcome.path))


def _contents(outcomes: Sequence[Outcome]) -> str:
    """The table leads to the same places, so without a script this stays hidden."""
    items = []
    for outcome in outcomes:
        folder, slash, name = outcome.path.rpartition("/")
        count = "!" if outcome.trouble else f"{outcome.counts[ERROR]:,}" if outcome.counts[ERROR] else "="
        items.append(
            f'<a href="#{anchor_of(outcome.path)}" class="{outcome.verdict}" title="{escaped(outcome.path)}">'
            f"<span>{escaped(name)} <small>{escaped(folder + slash)}</small></span> <b>{count}</b></a>"
        )
    return f'<nav id="contents" aria-label="Files" hidden><a href="#overview">Overview</a>{"".join(items)}</nav>'


def _causes(run: RunOutcome, outcomes: Sequence[Outcome]) -> str:
    """Each leads to its first place."""
    links: dict[tuple[str, str], str] = {}
    for outcome in outcomes:
        for key, symbol in outcome.sheet.symbols_of_themes.items() if outcome.sheet else ():
            links.setdefault(key, _link(outcome, symbol))
    items = [
        f'<li class="{key[0]}"><a href="{links.get(key, "#overview")}">{escaped(key[1])}</a> {escaped(extent)}'
        for key, (_, extent) in summary.ranked_themes(run).items()
    ]
    first, rest = items[:_CAUSES_IN_VIEW], items[_CAUSES_IN_VIEW:]
    more = f"<details><summary>{counted(len(rest), 'other kind')} of change</summary><ul>{''.join(rest)}</ul></details>"
    return f'<section id="causes"><h2>Causes</h2><ul>{"".join(first)}</ul>{more * bool(rest)}</section>' * bool(items)


def _table(outcomes: Sequence[Outcome]) -> str:
    """A file without a changed function has a row too."""
    stats = sorted(((stat, one) for one in outcomes for stat in one.stats), key=lambda pair: -pair[0].weight)
    is_of_many = len(outcomes) > 1
    if not stats and not is_of_many:
        return ""
    measures = [one for one in MEASURES if {transition(stat, one) for stat, _ in stats} - {"", "0"}]
    largest = stats[0][0].weight if stats else 0
    rows = []
    for stat, outcome in stats:
        name = f'<a href="{_link(outcome, stat.symbol)}" title="{escaped(stat.symbol)}">{escaped(stat.name)}</a>'
        said = " ".join(details(stat, Style())[1:])
        figures = "".join(_figure(stat, measure) for measure in measures)
        change = f'<td class="figure" data-order="{stat.weight}">{stat.weight:,} {_bar(stat, largest)}'
        rows.append(_row(outcome, f"{name}<br><small>{escaped(said)}</small>", figures + change, is_of_many))
    blank = '<td class="figure" data-order="0">' * (len(measures) + 1)
    rows += [_row(one, f"<small>{_tally(one)}</small>", blank, is_of_many) for one in outcomes if not one.stats]
    columns = [f"<th>{name}" for name in ["function", *["file"] * is_of_many]]
    columns += [f'<th class="figure {name}">{name}' for name in (*measures, "change")]
    body = f"<table><thead><tr>{''.join(columns)}<tbody>{''.join(rows)}</table>"
    return f'<section id="functions"><h2>Functions</h2><div>{body}</div></section>'


def _row(outcome: Outcome, name: str, figures: str, is_of_many: bool) -> str:
    anchor = anchor_of(outcome.path)
    file = f'<td class="path"><a href="#{anchor}">{escaped(outcome.path)}</a>' if is_of_many else ""
    return f'<tr data-chapter="{anchor}"><td>{name}{file}{figures}'


def _figure(stat: FunctionStat, measure: str) -> str:
    """It sorts by how much it grew."""
    growth = getattr(stat.after, measure, 0) - getattr(stat.before, measure, 0)
    return f'<td class="figure {measure}" data-order="{growth}">{transition(stat, measure).replace("->", "&rarr;")}'


def _bar(stat: FunctionStat, largest: int) -> str:
    parts = (
        ("added", "#2da44e", stat.added),
        ("removed", "#e5534b", stat.removed),
        ("changed", "#d4a72c", stat.changed),
    )
    shapes, left = [], 0
    for _, fill, count in parts:
        if count:
            width = max(round((_BAR_WIDTH - 6) * count / largest), 2)
            shapes.append(f'<rect x="{left}" width="{width}" height="9" fill="{fill}"/>')
            left += width
    title = ", ".join(f"{count:,} {verb}" for verb, _, count in parts if count)
    return f'<svg width="{_BAR_WIDTH}" height="9" role="img"><title>{title}</title>{"".join(shapes)}</svg>'

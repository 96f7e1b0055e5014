"""The report on many files, which opens with their causes and their largest changes."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain

from irgitdiff.reasons import ERROR, REMARK
from irgitdiff.render.groups import Group, grouped, the_rest
from irgitdiff.render.outcome import Outcome, RunOutcome
from irgitdiff.render.overview.stat import FunctionStat, largest_first
from irgitdiff.render.overview.table import draw_table, total_line
from irgitdiff.render.printable import printable
from irgitdiff.render.style import Style
from irgitdiff.render.words import listed, wrapped
from irgitdiff.support.english import counted

_MOST_THEMES = 8
MOST_FUNCTIONS = 5
_MOST_REWRITES = 3
_MOST_NAMED_FILES = 5


def render_run(run: RunOutcome, style: Style) -> Iterator[str]:
    """The summary, and then each file's report but those that another stands for."""
    groups = groups_of(run, style)
    reports = [chain("\n", group[0].text, [the_rest(group, style.width)]) for group in groups if group[0].text]
    return chain([render_summary(run, style, groups)], *reports)


def groups_of(run: RunOutcome, style: Style) -> list[Group]:
    shown = [outcome for outcome in run.outcomes if not outcome.is_narrowed_away]
    return [[outcome] for outcome in shown] if style.shows_all else grouped(shown)


def render_summary(run: RunOutcome, style: Style, groups: Sequence[Group]) -> str:
    stats = _stats(run)
    lines = [*([total_line(stats)] if stats else []), *rewrites(groups), *equal_files(run)]
    text = _title(run, style) + _indented(lines, style)
    if causes := _themes(run, style):
        text += style.paint("title", "causes:") + "\n" + _indented(causes, style)
    # A function of a file that stands for others would only be followed by its likes.
    largest = largest_first(stat for group in groups for stat in group[0].stats)
    if len(largest) > 1:
        text += style.paint("title", "largest changes:") + "\n"
        text += draw_table(largest[:MOST_FUNCTIONS], style, with_details=False, indent="  ")
    return text + _footnotes(run, style)


def render_run_stat(run: RunOutcome, style: Style) -> str:
    """One table for all files, and what it does not show."""
    if len(run.outcomes) == 1 and run.outcomes[0].trouble:
        return ""
    stats = _stats(run)
    lines = [*([total_line(stats)] if stats else []), *equal_files(run)]
    if remarks := run.total(REMARK):
        lines.append(f"{counted(remarks, 'remark')}, which the table leaves out")
    shown = [outcome for outcome in run.outcomes if not outcome.is_narrowed_away]
    lines += [f"{outcome.path}: {notice}" for outcome in shown for notice in outcome.notices]
    table = f"{draw_table(stats, style)}\n" if stats else ""
    return table + _title(run, style) + _indented(lines, style) + _footnotes(run, style)


def _stats(run: RunOutcome) -> list[FunctionStat]:
    return largest_first(stat for outcome in run.outcomes for stat in outcome.stats)


def _title(run: RunOutcome, style: Style) -> str:
    return style.paint("title", f"summary: {printable(headline(run))}") + "\n"


def _indented(lines: Iterable[str], style: Style) -> str:
    return "".join("  " + "\n    ".join(wrapped(printable(line), style.width - 4, used=-2)) + "\n" for line in lines)


def ignored_in(run: RunOutcome) -> list[str]:
    ignored: Counter[str] = Counter()
    for outcome in run.outcomes:
        ignored.update(outcome.ignored)
    return ignored_line(dict(ignored.most_common()))


def _footnotes(run: RunOutcome, style: Style) -> str:
    lines = list(map(printable, ignored_in(run)))
    lines += [f"{style.paint('remark', 'remark')}: {printable(remark)}" for remark in run.remarks]
    return "".join(f"{line}\n" for line in lines)


def rewrites(groups: Sequence[Group]) -> list[str]:
    different = [group for group in groups if group[0].verdict == "different"]
    lines = [f"{len(group):,} files changed alike, as {group[0].path} shows" for group in different if group[1:]]
    if rest := lines[_MOST_REWRITES:]:
        lines[_MOST_REWRITES:] = [f"{counted(len(rest), 'smaller group')} of files changed alike"]
    odd = [group[0].path for group in different if not group[1:]]
    if lines and 0 < len(odd) <= _MOST_NAMED_FILES:
        lines.append(f"{counted(len(odd), 'file')} changed otherwise: {listed(odd, _MOST_NAMED_FILES)}")
    return lines


def ignored_line(ignored: dict[str, int]) -> list[str]:
    """One line, or none if nothing was ignored."""
    return ["ignored: " + ", ".join(counted(number, noun) for noun, number in ignored.items())] if ignored else []


def headline(run: RunOutcome) -> str:
    if run.failure:
        return "the files could not be compared"
    scope = f" ({run.scope})" if run.scope else ""
    if run.patterns:
        scope += ", narrowed to " + " and ".join(f"'{pattern}'" for pattern in run.patterns)
    if not run.outcomes:
        return f"{nothing_compared(run)}{scope}"
    verdicts = Counter(outcome.verdict for outcome in run.outcomes)
    words = {"different": "different", "equal": "equal", "error": "could not be compared"}
    parts = ", ".join(f"{verdicts[verdict]:,} {word}" for verdict, word in words.items() if verdicts[verdict])
    return f"{counted(len(run.outcomes), 'changed file')}{scope}: {parts}"


def nothing_compared(run: RunOutcome) -> str:
    return "no file was compared" if run.is_partial else "no IR file changed"


def ranked_themes(run: RunOutcome) -> dict[tuple[str, str], tuple[int, str]]:
    """By severity and theme: its places, and its extent in words. Errors come first, those with the most statements."""
    places: Counter[tuple[str, str]] = Counter()
    files: Counter[tuple[str, str]] = Counter()
    weights: Counter[tuple[str, str]] = Counter()
    for outcome in run.outcomes:
        places.update(outcome.themes)
        weights.update(outcome.weights)
        files.update(outcome.themes.keys())
    return {
        key: (
            places[key],
            f"at {counted(places[key], 'place')} in {counted(files[key], 'file')}"
            + (f": {weights[key]:,} statements" if weights[key] > places[key] else "")
            + ("" if key[0] == ERROR else f" ({key[0]})"),
        )
        for key in sorted(places, key=lambda key: (key[0] != ERROR, -weights[key], -files[key], key))
    }


def _themes(run: RunOutcome, style: Style) -> list[str]:
    ranked = list(ranked_themes(run).items())
    shown = ranked if style.max_mismatches is None else ranked[:_MOST_THEMES]
    lines = [f"{theme} {extent}" for (_, theme), (_, extent) in shown]
    if rest := ranked[len(shown) :]:
        others = counted(sum(places for _, (places, _) in rest), "place")
        lines.append(f"{counted(len(rest), 'other kind')} of change at {others}; --max-mismatches all lists them")
    return lines


def equal_files(run: RunOutcome) -> list[str]:
    kinds = Counter(
        _kind(outcome) for outcome in run.outcomes if outcome.verdict == "equal" and not outcome.has_findings
    )
    lines = [f"{counted(number, 'file')} {kind}" for kind, number in kinds.most_common()]
    return [*lines, f"{counted(run.identical, 'file')} identical"] if run.identical else lines


def _kind(outcome: Outcome) -> str:
    if outcome.is_narrowed_away:
        return "with no chosen symbol"
    renumbered = outcome.ignored and all(noun.startswith(("renamed", "renumbered")) for noun in outcome.ignored)
    return "only renumbered" if renumbered else "with no structural change"

"""The ranked summary of many files."""

from __future__ import annotations

from collections import Counter

from irgitdiff.english import counted
from irgitdiff.reasons import ERROR
from irgitdiff.render.outcome import Outcome, Run
from irgitdiff.render.printable import printable
from irgitdiff.render.style import Style

_MOST_THEMES = 12


def render_summary(run: Run, style: Style) -> str:
    lines = [style.paint("title", f"summary: {printable(headline(run))}")]
    lines += [f"  {printable(line)}" for line in (*_themes(run, style), *_equal_files(run))]
    ignored: Counter[str] = Counter()
    for outcome in run.outcomes:
        ignored.update(outcome.ignored)
    lines += map(printable, ignored_line(dict(ignored.most_common())))
    lines += [f"{style.paint('remark', 'remark')}: {printable(remark)}" for remark in run.remarks]
    return "".join(f"{line}\n" for line in lines)


def ignored_line(ignored: dict[str, int]) -> list[str]:
    """One line, or none if nothing was ignored."""
    return ["ignored: " + ", ".join(counted(number, noun) for noun, number in ignored.items())] if ignored else []


def headline(run: Run) -> str:
    if run.failure:
        return "the files could not be compared"
    scope = f" ({run.scope})" if run.scope else ""
    if not run.outcomes:
        return f"{nothing_compared(run)}{scope}"
    verdicts = Counter(outcome.verdict for outcome in run.outcomes)
    words = {"different": "different", "equal": "equal", "error": "could not be compared"}
    parts = ", ".join(f"{verdicts[verdict]:,} {word}" for verdict, word in words.items() if verdicts[verdict])
    return f"{counted(len(run.outcomes), 'changed file')}{scope}: {parts}"


def nothing_compared(run: Run) -> str:
    return "no file was compared" if run.is_partial else "no IR file changed"


def _themes(run: Run, style: Style) -> list[str]:
    """Errors before remarks, and the most widespread first."""
    places: Counter[tuple[str, str]] = Counter()
    files: Counter[tuple[str, str]] = Counter()
    for outcome in run.outcomes:
        places.update(outcome.themes)
        files.update(outcome.themes.keys())
    ranked = sorted(places, key=lambda key: (key[0] != ERROR, -files[key], -places[key], key))
    shown = ranked if style.max_mismatches is None else ranked[:_MOST_THEMES]
    lines = [
        f"{theme} at {counted(places[severity, theme], 'place')} in {counted(files[severity, theme], 'file')}"
        + ("" if severity == ERROR else f" ({severity})")
        for severity, theme in shown
    ]
    if rest := ranked[len(shown) :]:
        others = counted(sum(places[key] for key in rest), "place")
        lines.append(f"{counted(len(rest), 'other kind')} of change at {others}; --max-mismatches all lists them")
    return lines


def _equal_files(run: Run) -> list[str]:
    kinds = Counter(_kind(outcome) for outcome in run.outcomes if outcome.verdict == "equal" and not outcome.themes)
    lines = [f"{counted(number, 'file')} {kind}" for kind, number in kinds.most_common()]
    return [*lines, f"{counted(run.identical, 'file')} identical"] if run.identical else lines


def _kind(outcome: Outcome) -> str:
    renumbered = outcome.ignored and all(noun.startswith(("renamed", "renumbered")) for noun in outcome.ignored)
    return "only renumbered" if renumbered else "with no structural change"

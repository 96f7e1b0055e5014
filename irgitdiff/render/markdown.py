"""The result as Markdown. All that comes from a file stands in code, where it is no markup, link or mention."""

from __future__ import annotations

import re

from irgitdiff.reasons import ERROR, REMARK
from irgitdiff.render.groups import Group, the_rest
from irgitdiff.render.outcome import RunOutcome
from irgitdiff.render.printable import printable
from irgitdiff.render.style import Style
from irgitdiff.render.summary import groups_of, render_run_stat, render_summary
from irgitdiff.render.words import listed
from irgitdiff.support.english import counted

_TITLES = {"equal": "no structural change", "different": "the IR changed", "error": "the comparison failed"}
_ROOM_FOR_THE_REST = 20_000  # bytes kept for the files that are only named


def render_markdown(run: RunOutcome, style: Style, limit: int | None = None, *, is_stat: bool = False) -> str:
    """Within `limit` bytes, if one is given: what does not fit is cut or counted."""
    groups = [[outcome] for outcome in run.outcomes if outcome.trouble] if is_stat else groups_of(run, style)
    overview = render_run_stat(run, style) if is_stat else render_summary(run, style, groups)
    parts = [f"## irgitdiff: {_TITLES[run.verdict]}\n", _block(_cut(overview, limit and limit // 2))]
    ranked = sorted(
        groups, key=lambda each: (not each[0].trouble, not each[0].counts[ERROR], not each[0].counts[REMARK])
    )
    if limit is None:
        return "\n".join([*parts, *(_section(group, style) for group in ranked)])
    room = limit - _ROOM_FOR_THE_REST - len("\n".join(parts).encode())
    left_out = []
    for number, group in enumerate(ranked):
        # A long report may not take the room of all those after it.
        section = _section(group, style, max(room // min(len(ranked) - number, 20), 2000))
        if (size := len(section.encode()) + 1) <= room:
            parts.append(section)
            room -= size
        else:
            left_out += [printable(outcome.path)[-200:] for outcome in group]
    if left_out:
        parts += [f"No room for {counted(len(left_out), 'more file')}; see the log.\n", _block(listed(left_out, 20))]
    whole = "\n".join(parts)
    return whole if len(whole.encode()) <= limit else ""


def _section(group: Group, style: Style, limit: int | None = None) -> str:
    outcome = group[0]
    others = f", like {counted(len(group) - 1, 'more file')}" if group[1:] else ""
    heading = f"### {_span(outcome.path)}: {outcome.verdict}{others}\n\n" if outcome.path else ""
    rest = "\n" + _block(_cut(the_rest(group, style.width), limit)) if group[1:] else ""
    return heading + _block(_cut(printable(outcome.trouble) or outcome.markdown, limit)) + rest


def _cut(text: str, limit: int | None) -> str:
    if limit is None or len(data := text.encode()) <= limit:
        return text
    return data[:limit].rpartition(b"\n")[0].decode() + "\n... cut for lack of room; see the log"


def _block(text: str) -> str:
    fence = _fence(text, 3)
    return f"{fence}text\n{text.rstrip()}\n{fence}\n"


def _span(text: str) -> str:
    fence = _fence(text, 1)
    return f"{fence} {printable(text)} {fence}"


def _fence(text: str, shortest: int) -> str:
    return "`" * max(shortest, max(map(len, re.findall("`+", text)), default=0) + 1)

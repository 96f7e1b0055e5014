"""The result as Markdown. All that comes from a file stands in code, where it is no markup, link or mention."""

from __future__ import annotations

import re

from irgitdiff.english import counted
from irgitdiff.reasons import ERROR, REMARK
from irgitdiff.render.outcome import Outcome, Run
from irgitdiff.render.printable import printable
from irgitdiff.render.style import Style
from irgitdiff.render.summary import render_summary
from irgitdiff.render.words import listed

_TITLES = {"equal": "no structural change", "different": "the IR changed", "error": "the comparison failed"}
_ROOM_FOR_THE_REST = 20_000


def render_markdown(run: Run, limit: int | None = None) -> str:
    """Within `limit` bytes, if one is given: what does not fit is cut or counted."""
    parts = [f"## irgitdiff: {_TITLES[run.verdict]}\n", _block(render_summary(run, Style()))]
    ranked = sorted(run.outcomes, key=lambda each: (not each.trouble, not each.counts[ERROR], not each.counts[REMARK]))
    if limit is None:
        return "\n".join([*parts, *map(_section, ranked)])
    room = limit - _ROOM_FOR_THE_REST - len("\n".join(parts).encode())
    left_out = []
    for number, outcome in enumerate(ranked):
        # A long report may not take the room of all those after it.
        section = _section(outcome, max(room // min(len(ranked) - number, 20), 2000))
        if (size := len(section.encode()) + 1) <= room:
            parts.append(section)
            room -= size
        else:
            left_out.append(printable(outcome.path)[-200:])
    if left_out:
        parts += [f"No room for {counted(len(left_out), 'more file')}; see the log.\n", _block(listed(left_out, 20))]
    whole = "\n".join(parts)
    return whole if len(whole.encode()) <= limit else ""


def _section(outcome: Outcome, limit: int | None = None) -> str:
    body = printable(outcome.trouble) or outcome.markdown
    if limit is not None and len(data := body.encode()) > limit:
        body = data[:limit].rpartition(b"\n")[0].decode() + "\n... cut for lack of room; see the log"
    heading = f"### {_span(outcome.path)}: {outcome.verdict}\n\n" if outcome.path else ""
    return heading + _block(body)


def _block(text: str) -> str:
    fence = _fence(text, 3)
    return f"{fence}text\n{text.rstrip()}\n{fence}\n"


def _span(text: str) -> str:
    fence = _fence(text, 1)
    return f"{fence} {printable(text)} {fence}"


def _fence(text: str, shortest: int) -> str:
    return "`" * max(shortest, max(map(len, re.findall("`+", text)), default=0) + 1)

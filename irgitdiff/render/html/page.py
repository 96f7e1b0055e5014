"""Puts a page together: its frame, its policy, and as much of its sheets as its size allows."""

from __future__ import annotations

import os
from base64 import b64encode
from collections.abc import Iterable, Iterator, Sequence
from hashlib import sha256
from itertools import chain

from irgitdiff.render.html.markup import escaped, paragraphs
from irgitdiff.render.html.sheet import Sheet
from irgitdiff.support.english import counted
from irgitdiff.support.spool import Spool

MOST_BYTES = 30_000_000  # a larger page is slow to open
_OWN_BYTES = 200_000  # for the style sheet, the scripts and what is said about the size
_SCRIPTS = ("sheets.js", "tokens.js", "graph.js", "overview.js", "passes.js", "navigation.js")
_LAYOUT_LIBRARY = "dagre/dagre.min.js"


class Chapter:
    """A file, or a pass."""

    def __init__(self, anchor: str, title: str, summary: str, sheets: Sequence[Sheet]) -> None:
        self.anchor, self.title, self.summary, self.sheets = anchor, title, summary, sheets
        self.notices: list[str] = []
        self.state = "different"
        """Or `equal`, or `error`."""
        self.is_open = True

    def draw(self) -> Iterator[str]:
        digest = "".join(sheet.digest for sheet in self.sheets[:1])
        head = f"<summary><h2>{escaped(self.title)}</h2> <span>{escaped(self.summary)}</span></summary>"
        attributes = f'class="chapter {self.state}" id="{self.anchor}" data-digest="{digest}"' + " open" * self.is_open
        yield f"<details {attributes}>{head}{paragraphs(self.notices, 'notice')}"
        for sheet in self.sheets:
            yield from chain(['<div class="sheet">', sheet.notice], sheet.body, [sheet.context, "</div>"])
        yield "</details>\n"


def assemble(kind: str, title: str, overview: str, contents: str, chapters: Sequence[Chapter]) -> Iterator[str]:
    """In pieces, which spares copies. The kind is `files` or `passes`. The contents stand beside the chapters."""
    used = _size([overview, contents]) + sum(_size(chapter.draw()) for chapter in chapters) + _OWN_BYTES
    missing = paragraphs(_shrink(chapters, used - MOST_BYTES), "notice missing")
    has_graphs = any(sheet.has_graphs for chapter in chapters for sheet in chapter.sheets)
    style = _asset("page.css")
    scripts = [_asset(_LAYOUT_LIBRARY)] * has_graphs + ['"use strict";\n' + "".join(map(_asset, _SCRIPTS))]
    first_script = _asset("loading.js")
    sources = " ".join(map(_source, [first_script, *scripts]))
    policy = (
        f"default-src 'none'; style-src {_source(style)}; script-src {sources}; "
        "img-src data:; base-uri 'none'; form-action 'none'"
    )
    head = [
        '<!DOCTYPE html>\n<html lang="en"><head><meta charset="utf-8">',
        f'<meta http-equiv="Content-Security-Policy" content="{policy}">',
        '<meta name="viewport" content="width=device-width, initial-scale=1"><link rel="icon" href="data:,">',
        f"<title>{escaped(title)}</title><style>{style}</style><script>{first_script}</script></head>\n",
        f'<body class="{kind}">{_asset("controls.html")}{contents}',
        f'<main><div id="overview"><h1>{escaped(title)}</h1>{overview}{missing}</div>\n',
    ]
    tail = ["</main>", *(f"<script>{script}</script>" for script in scripts), "</body></html>\n"]
    return chain(head, *(chapter.draw() for chapter in chapters), tail)


def _shrink(chapters: Sequence[Chapter], excess: int) -> list[str]:
    """Leaves out context, and then listings, the largest first. Says what the page lacks."""
    sheets = [sheet for chapter in chapters for sheet in chapter.sheets]
    for sheet in sorted(sheets, key=lambda sheet: -len(sheet.context)):
        if excess > 0:
            excess -= len(sheet.context)
            sheet.lines_left_out += sheet.context_lines
            sheet.context = ""
    limit, dropped = f"to keep this page under {MOST_BYTES / 1e6:g} MB", 0
    for sheet in sorted(sheets, key=lambda sheet: -_size(sheet.body)) if excess > 0 else ():
        if excess > 0:
            sheet.notice = paragraphs([f"These changes are left out, {limit}. The text report has them."], "notice")
            excess -= _size(sheet.body) - len(sheet.notice)
            sheet.body, sheet.has_graphs, sheet.lines_left_out = Spool(), False, 0
            dropped += 1
    sentences = [f"The changes of {counted(dropped, 'comparison')} are left out, {limit}."] if dropped else []
    if lines := sum(sheet.lines_left_out for sheet in sheets):
        sentences.append(f"Of the context far from the changes, this page leaves out {counted(lines, 'line')}.")
    return sentences


def _size(texts: Iterable[str]) -> int:
    return sum(len(text.encode()) for text in texts)


def _asset(name: str) -> str:
    with open(os.path.join(os.path.dirname(__file__), "assets", name), encoding="utf-8") as file:
        return file.read()


def _source(text: str) -> str:
    return f"'sha256-{b64encode(sha256(text.encode()).digest()).decode()}'"

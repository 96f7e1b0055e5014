"""Places the review page: in its file, and on request in the browser."""

from __future__ import annotations

import os
from collections.abc import Iterable

from irgitdiff.cli.output import complain, describe, style_of, write_file
from irgitdiff.render.html.markup import paragraphs
from irgitdiff.render.html.page import assemble
from irgitdiff.render.style import PAGE_CONTEXT, PAGE_MAX_MISMATCHES, Style

TYPE_CHECKING = False
if TYPE_CHECKING:
    from irgitdiff.config.schema import Table


def page_style(values: Table) -> Style:
    return style_of({"context": PAGE_CONTEXT, "max-mismatches": PAGE_MAX_MISMATCHES} | values, plain=True)


class PageRequest:
    """For a command whose files all have one style. As a context, it leaves no earlier page in place after trouble."""

    def __init__(self, flags: Table, values: Table) -> None:
        self.style, self._flags = page_style(values), flags
        self._is_placed = False

    def place(self, page: Iterable[str]) -> None:
        self._is_placed = True
        place_page(page, self._flags)

    def __enter__(self) -> PageRequest:
        return self

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> None:
        if isinstance(error, Exception) and not self._is_placed:
            self.place(assemble("files", "nothing could be compared", paragraphs([describe(error)], "notice"), "", []))


def place_page(page: Iterable[str], flags: Table) -> None:
    """With only `--open`, it goes to a new file that nobody else can read. The browser needs it after we end."""
    if not (path := flags.get("html")):
        from tempfile import mkstemp

        descriptor, path = mkstemp(".html", "irgitdiff-")
        os.close(descriptor)
    write_file(path, map(str.encode, page))
    if "open" in flags:
        import webbrowser
        from pathlib import Path

        if not webbrowser.open(Path(path).absolute().as_uri()):
            complain(f"found no browser to show {path}; the variable BROWSER names one")

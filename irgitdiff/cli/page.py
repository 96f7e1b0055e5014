"""Places the review page: in its file, and on request in the browser."""

from __future__ import annotations

import os

from irgitdiff.cli.output import complain, style_of, write_file
from irgitdiff.render.style import PAGE_CONTEXT, PAGE_MAX_MISMATCHES, Style

TYPE_CHECKING = False
if TYPE_CHECKING:
    from irgitdiff.config.schema import Table


def page_style(values: Table) -> Style:
    return style_of({"context": PAGE_CONTEXT, "max-mismatches": PAGE_MAX_MISMATCHES} | values, plain=True)


class PageRequest:
    """For a command whose files all have one style."""

    def __init__(self, flags: Table, values: Table) -> None:
        self.style, self._flags = page_style(values), flags

    def place(self, page: str) -> None:
        place_page(page, self._flags)


def place_page(page: str, flags: Table) -> None:
    """With only `--open`, it goes to a new file that nobody else can read. The browser needs it after we end."""
    if not (path := flags.get("html")):
        from tempfile import mkstemp

        descriptor, path = mkstemp(".html", "irgitdiff-")
        os.close(descriptor)
    write_file(path, page.encode())
    if "open" in flags:
        import webbrowser
        from pathlib import Path

        if not webbrowser.open(Path(path).absolute().as_uri()):
            complain(f"found no browser to show {path}; the variable BROWSER names one")

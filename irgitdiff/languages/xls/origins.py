"""Where a node came from, by its `pos` and the package's `file_number` lines."""

from __future__ import annotations

import re
from collections.abc import Iterable

from irgitdiff.ir.document import Document
from irgitdiff.languages.reading.origins import origin_text

_POSITION = re.compile(r"\bpos\s*=\s*(?:\[\s*\(\s*)?(\d+),\s*(\d{1,9})")


def file_names(locations: Iterable[str]) -> dict[str, str]:
    return dict(re.findall(r'file_number\s+(\d+)\s*"(.*)"', "\n".join(locations)))


def origin(document: Document, files: dict[str, str], row: int) -> str:
    position = _POSITION.search(document.source.text, *document.row_span(row))
    if not position or not (file := files.get(position[1])):
        return ""
    return origin_text(file, int(position[2]) + file.endswith(".x"))  # DSLX counts lines from 0

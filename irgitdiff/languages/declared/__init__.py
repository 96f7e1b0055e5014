"""Languages that a `[languages.NAME]` table of the configuration declares."""

from __future__ import annotations

from collections.abc import Mapping

from irgitdiff.languages.declared.table import resolve

TYPE_CHECKING = False
if TYPE_CHECKING:
    from irgitdiff.ir.source import Source
    from irgitdiff.languages.reading.reader import Reader

__all__ = ["open_reader", "resolve"]


def open_reader(source: Source, name: str, table: Mapping[str, object]) -> Reader:
    from irgitdiff.languages.declared.reader import DeclaredReader

    return DeclaredReader(source, name, resolve(name, table))

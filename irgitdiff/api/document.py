"""A parsed file, as the API shows it."""

from __future__ import annotations

from collections.abc import Iterator

from irgitdiff.ir.document import Document as Table
from irgitdiff.render.printing import search
from irgitdiff.render.printing.nodes import Node, statements


class Document:
    """What `parse` gives: a tree of nodes, to be walked or searched by structural path."""

    def __init__(self, table: Table) -> None:
        self.table = table
        """The reader's own form. It is no part of the public API."""

    @property
    def language(self) -> str:
        return self.table.language

    @property
    def text(self) -> str:
        """The source, without a byte order mark and with `\\n` line ends."""
        return self.table.source.text

    @property
    def children(self) -> list[Node]:
        """The top-level statements. An outer `module` that says nothing is not one."""
        return [node for _, node in statements(self.table, 0, len(self.table.shapes))]

    def walk(self) -> Iterator[Node]:
        """Every node, parents first."""
        for child in self.children:
            yield from child.walk()

    def find(self, path: str) -> Node:
        """The node at a path, or else the first that matches it as a pattern. Raises `LookupError` for none."""
        return search.find(self.table, path)[0]

    def find_all(self, pattern: str) -> list[Node]:
        """The nodes whose paths end in these steps. `*` is any text in a step, and `[n]` may be left out."""
        return search.find_all(self.table, pattern)

    def __str__(self) -> str:
        return self.text

    def __repr__(self) -> str:
        return f"<{self.language} document {self.table.source.name}>"

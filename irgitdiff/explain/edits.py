"""One difference at one place: its reason code and its marks."""

from __future__ import annotations

from collections.abc import Sequence

from irgitdiff.compare.differences import Difference
from irgitdiff.ir import node as kinds
from irgitdiff.ir.document import Document
from irgitdiff.ir.node import Definition, Node
from irgitdiff.ir.paths import node_steps, row_path, steps_within
from irgitdiff.result import Mark


class Site:
    """Where some nodes are: in a row, or in a definition that the row refers to."""

    __slots__ = ("definition", "document", "row")

    def __init__(self, document: Document, row: int, definition: Definition | None = None) -> None:
        self.document = document
        self.row = row
        self.definition = definition

    def within(self, definition: Definition | None) -> Site:
        return Site(self.document, self.row, definition or self.definition)

    def span(self, node: Node) -> tuple[int, int]:
        if self.definition:
            return self.document.definition_span(self.definition, node)
        return self.document.span(self.row, node)

    def extent(self, nodes: Sequence[Node]) -> tuple[int, int]:
        """Without the commas at either end."""
        content = [node for node in nodes if node.key != ","] or nodes
        return self.span(content[0])[0], self.span(content[-1])[1]

    def text(self, nodes: Sequence[Node]) -> str:
        return self.document.source.excerpt(*self.extent(nodes))

    def target(self, node: Node) -> int:
        """What a node that is a hole refers to."""
        return self.document.targets[self.document.first_slots[self.row] + node.holes[0]]

    def steps(self, node: Node) -> list[str]:
        if self.definition and self.definition.parts:
            return steps_within(self.definition.parts, node)
        return node_steps(self.document, self.row, node)

    def path(self, node: Node | None = None) -> str:
        start = [self.definition.name] if self.definition else row_path(self.document, self.row)
        return " > ".join(start + (self.steps(node) if node else []))

    @property
    def owner(self) -> str:
        """What to call the statement or definition."""
        if self.definition:
            return f"{self.definition.noun} {self.definition.name}"
        return statement_name(self.document, self.row)


class Edit:
    __slots__ = ("after", "before", "difference")

    def __init__(self, before: Site, after: Site, difference: Difference) -> None:
        self.before = before
        self.after = after
        self.difference = difference

    def targets(self) -> tuple[int, int]:
        """For an edit of one operand."""
        return self.before.target(self.difference.before[0]), self.after.target(self.difference.after[0])

    def path(self) -> str:
        site, nodes = (
            (self.after, self.difference.after) if self.difference.after else (self.before, self.difference.before)
        )
        return site.path(next((node for node in nodes if node.kind != kinds.PUNCTUATION), nodes[0]))

    def marks(self, before_label: str = "", after_label: str = "") -> tuple[list[Mark], list[Mark]]:
        ours, theirs = self.difference.before, self.difference.after
        before = [Mark(*self.before.extent(ours), before_label)] if ours else []
        after = [Mark(*self.after.extent(theirs), after_label)] if theirs else []
        return before or self._vacancy(self.before, self.after, after[0]), after or self._vacancy(
            self.after, self.before, before[0]
        )

    def _vacancy(self, site: Site, other_site: Site, other_mark: Mark) -> list[Mark]:
        """An empty mark where the other side's tokens would be, unless those fill their lines."""
        text = other_site.document.source.text
        leads = text[text.rfind("\n", 0, other_mark.start) + 1 : other_mark.start].strip()
        line_end = text.find("\n", other_mark.end)
        trails = text[other_mark.end : line_end if line_end >= 0 else len(text)].strip(" \t,")
        if not leads and not trails:
            return []
        previous, following = self.difference.neighbours
        if previous and (leads or not following):
            offset = site.span(previous)[1]
        elif following:
            offset = site.span(following)[0]
        else:
            return []
        return [Mark(offset, offset)]


def statement_name(document: Document, row: int) -> str:
    row = next(document.ancestors(row), row)
    symbol = document.symbols.get(row)
    return symbol.name if symbol and symbol.name else document.shapes[row].name


def is_one_value(difference: Difference) -> bool:
    """Whether each side is a single hole."""
    sides = difference.before, difference.after
    return all(len(nodes) == 1 and nodes[0].holes and not nodes[0].children for nodes in sides)


def reason_of(difference: Difference) -> str:
    nodes = [*difference.before, *difference.after]
    outer = {node.kind for node in nodes}
    inner = {below.kind for node in nodes for below in node.walk()}
    around = {node.kind for pair in difference.trail for node in pair}
    if kinds.NAME in outer or (kinds.NAME in inner and not difference.trail):
        return "op-changed"
    if kinds.LABEL in inner:
        return "successor-changed"
    if kinds.OPERAND in inner or kinds.RESULT in inner:
        return "operand-changed"
    if any(node.constant and node.constant.shape for node in nodes):
        return "constant-changed"
    if outer & {kinds.TYPE, kinds.DIMENSION} or kinds.TYPE in around:
        return "type-changed"
    if kinds.ATTRIBUTE in outer | around:
        return "attribute-changed"
    for kind, reason in (
        (kinds.SYMBOL, "operand-changed"),
        (kinds.ATTRIBUTE, "attribute-changed"),
        (kinds.CONSTANT, "constant-changed"),
        (kinds.TYPE, "type-changed"),
    ):
        if kind in inner:
            return reason
    return "attribute-changed"


def distinct_marks(marks: list[Mark]) -> list[Mark]:
    """In order, each span once."""
    return sorted({(mark.start, mark.end): mark for mark in reversed(marks)}.values(), key=lambda mark: mark.start)

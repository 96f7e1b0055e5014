"""One difference at one place: its reason code and its marks."""

from __future__ import annotations

from collections.abc import Sequence

from irgitdiff.align.differences import Difference
from irgitdiff.ir import node as kinds
from irgitdiff.ir.document import Document
from irgitdiff.ir.node import Definition, Node
from irgitdiff.ir.paths import node_steps, row_path, steps_within
from irgitdiff.settings import Settings

TYPE_CHECKING = False
if TYPE_CHECKING:
    from irgitdiff.constants.difference import ConstantDifference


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
        if len(nodes) == 1:
            return self.span(nodes[0])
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
    __slots__ = ("_elements", "after", "before", "difference")

    def __init__(self, before: Site, after: Site, difference: Difference) -> None:
        self.before = before
        self.after = after
        self.difference = difference
        self._elements: ConstantDifference | None = None

    def targets(self) -> tuple[int, int]:
        """For an edit of one operand."""
        return self.before.target(self.difference.before[0]), self.after.target(self.difference.after[0])

    def path(self) -> str:
        site, nodes = (
            (self.after, self.difference.after) if self.difference.after else (self.before, self.difference.before)
        )
        return site.path(next((node for node in nodes if node.kind != kinds.PUNCTUATION), nodes[0]))

    def constant_difference(self, settings: Settings) -> ConstantDifference:
        """For an edit of comparable tensors."""
        from irgitdiff.constants.difference import compare_constants

        ours, theirs = self.difference.before[0].constant, self.difference.after[0].constant
        assert ours and theirs
        if self._elements is None:
            self._elements = compare_constants(ours, theirs, settings.rtol, settings.atol)
        return self._elements


def statement_name(document: Document, row: int) -> str:
    row = next(document.ancestors(row), row)
    symbol = document.symbols.get(row)
    return symbol.name if symbol and symbol.name else document.shapes[row].name


def is_hole(node: Node) -> bool:
    return bool(node.holes) and not node.children


def is_one_value(difference: Difference) -> bool:
    """Whether each side is a single hole."""
    return all(len(nodes) == 1 and is_hole(nodes[0]) for nodes in (difference.before, difference.after))


def are_comparable_tensors(difference: Difference) -> bool:
    if len(difference.before) != 1 or len(difference.after) != 1:
        return False
    ours, theirs = difference.before[0].constant, difference.after[0].constant
    if not ours or not theirs or not ours.shape:
        return False
    return (ours.element_type, ours.shape) == (theirs.element_type, theirs.shape) and ours.data != theirs.data


def is_debug_info(difference: Difference) -> bool:
    if any(before.kind == kinds.DEBUG_INFO for before, _ in difference.trail):
        return True
    content = [node for node in (*difference.before, *difference.after) if node.kind != kinds.PUNCTUATION]
    return bool(content) and all(node.kind == kinds.DEBUG_INFO for node in content)


def reason_of(difference: Difference) -> str:
    nodes = [*difference.before, *difference.after]
    outer = {node.kind for node in nodes}
    inner = {below.kind for node in nodes for below in node.walk()}
    around = {node.kind for pair in difference.trail for node in pair}
    if is_debug_info(difference):
        return "debug-info-changed"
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

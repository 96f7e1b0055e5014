"""Where an edit is on each side, and what is written there."""

from __future__ import annotations

from collections.abc import Hashable, Sequence

from irgitdiff.check.differences import Edit
from irgitdiff.check.nodes import Delta
from irgitdiff.ir import node as kinds
from irgitdiff.ir.document import PARAMETER, Document
from irgitdiff.ir.node import Definition, Node
from irgitdiff.ir.pairing import Pairing, Side
from irgitdiff.settings import Settings

TYPE_CHECKING = False
if TYPE_CHECKING:
    from irgitdiff.constants.difference import ConstantDifference


class Site:
    """Where some nodes are: in a row, or in a definition that the row refers to."""

    __slots__ = ("definition", "document", "row", "side")

    def __init__(self, side: Side, row: int, definition: Definition | None = None) -> None:
        self.side = side
        self.document = side.document
        self.row = row
        self.definition = definition

    def within(self, definition: Definition | None) -> Site:
        return Site(self.side, self.row, definition or self.definition)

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
        written = self.document.source.excerpt(*self.extent(nodes))
        if written or not all(is_hole(node) and self._role(node) == PARAMETER for node in nodes):
            return written
        return ", ".join(f"argument {self.document.target_name(self.target(node))}" for node in nodes)

    def _role(self, node: Node) -> str:
        return self.document.shapes[self.row].roles[node.holes[0]]

    def target(self, node: Node) -> int:
        """What a node that is a hole refers to."""
        return self.document.targets[self.document.first_slots[self.row] + node.holes[0]]

    def steps(self, node: Node) -> list[str]:
        from irgitdiff.ir.paths import node_steps, steps_within

        if self.definition and self.definition.parts:
            return steps_within(self.definition.parts, node)
        return node_steps(self.document, self.row, node)

    def path(self, node: Node | None = None) -> str:
        from irgitdiff.ir.paths import row_path

        start = [self.definition.name] if self.definition else row_path(self.document, self.row)
        return " > ".join(start + (self.steps(node) if node else []))

    @property
    def owner(self) -> str:
        """What to call the statement or definition."""
        if self.definition and is_numbered(self.definition):
            return f"the {self.definition.noun} of {statement_name(self.document, self.row)}"
        if self.definition:
            return f"{self.definition.noun} {self.definition.name}"
        return statement_name(self.document, self.row)


class Spot:
    __slots__ = ("_elements", "after", "before", "delta")

    def __init__(self, pairing: Pairing, edit: Edit) -> None:
        changed = edit.definition
        self.before = Site(pairing.before, edit.before, changed.before if changed else None)
        self.after = Site(pairing.after, edit.after, changed.after if changed else None)
        self.delta = edit.delta
        self._elements: ConstantDifference | None = None

    def within(self, inner: Delta) -> Spot:
        """For one of the deltas of the definitions that the two sides refer to."""
        spot = Spot.__new__(Spot)
        spot.before, spot.after = (
            self.before.within(self.delta.before[0].definition),
            self.after.within(self.delta.after[0].definition),
        )
        spot.delta, spot._elements = inner, None
        return spot

    def targets(self) -> tuple[int, int]:
        """For an edit of one operand."""
        return self.before.target(self.delta.before[0]), self.after.target(self.delta.after[0])

    def path(self) -> str:
        site, nodes = (self.after, self.delta.after) if self.delta.after else (self.before, self.delta.before)
        return site.path(next((node for node in nodes if node.kind != kinds.PUNCTUATION), nodes[0]))

    def constant_difference(self, settings: Settings) -> ConstantDifference:
        """For an edit of comparable tensors."""
        from irgitdiff.constants.difference import compare_constants

        ours, theirs = self.delta.before[0].constant, self.delta.after[0].constant
        assert ours and theirs
        if self._elements is None:
            self._elements = compare_constants(ours, theirs, settings.rtol, settings.atol)
            if not self._elements.count:  # it is an attribute, to which no tolerance applies
                self._elements = compare_constants(ours, theirs)
        return self._elements


def statement_name(document: Document, row: int) -> str:
    row = next(document.ancestors(row), row)
    symbol = document.symbols.get(row)
    return document.display_name(symbol.name) if symbol and symbol.name else document.shapes[row].name


def is_numbered(definition: Definition) -> bool:
    """A sentence does not name it then, as its number is noise."""
    return definition.name[1:].isdigit()


def written_keys(delta: Delta) -> Hashable:
    """What a delta's two sides say, without their commas."""
    return tuple(tuple([node.key for node in side if node.key != ","]) for side in (delta.before, delta.after))


def is_hole(node: Node) -> bool:
    return bool(node.holes) and not node.children


def is_one_value(delta: Delta) -> bool:
    """Whether each side is a single hole."""
    return len(delta.before) == 1 == len(delta.after) and is_hole(delta.before[0]) and is_hole(delta.after[0])


def is_value_and_constant(delta: Delta) -> bool:
    """Whether an operand is a value on one side and a plain constant on the other."""
    if len(delta.before) != 1 or len(delta.after) != 1:
        return False
    value, constant = sorted((delta.before[0], delta.after[0]), key=is_hole, reverse=True)
    return is_hole(value) and value.kind == kinds.OPERAND and constant.is_operand and not constant.holes


def splits_brackets(delta: Delta) -> bool:
    """Whether it has one bracket of a pair, as when `(i1, i8)` became `i8`."""
    keys = [[node.key for node in side if node.kind == kinds.PUNCTUATION] for side in (delta.before, delta.after)]
    return any(side.count(opener) != side.count(closer) for side in keys for opener, closer in ("()", "[]"))


def are_comparable_tensors(delta: Delta) -> bool:
    if len(delta.before) != 1 or len(delta.after) != 1:
        return False
    ours, theirs = delta.before[0].constant, delta.after[0].constant
    if not ours or not theirs or not ours.shape:
        return False
    return (ours.element_type, ours.shape) == (theirs.element_type, theirs.shape) and ours.data != theirs.data

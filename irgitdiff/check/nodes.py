"""Finds the smallest nodes in which two rows differ. This has the last word on whether they do."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Collection, Hashable, Mapping, Sequence

from irgitdiff.ir.document import Shape
from irgitdiff.ir.node import ATTRIBUTE, DEBUG_INFO, GROUP, LABEL, OPERAND, PUNCTUATION, TYPE, Node
from irgitdiff.ir.pairing import UNPAIRED, Side
from irgitdiff.settings import Settings
from irgitdiff.support.sequence import gaps, matching_runs, pairs_in

Meaning = Callable[[Node], Hashable]
Trail = tuple[tuple[Node, Node], ...]
Contents = tuple[Node, Node, bool]
"""The parts of two definitions, and whether they are used as data, to which tolerances apply."""

IGNORED_ATTRIBUTE = "ignored attribute"
TOLERATED_ELEMENT = "tolerated element"


class Delta:
    """Nodes that stand in each other's place. One side may have none."""

    __slots__ = ("after", "before", "inner", "neighbours", "trail")

    def __init__(self, before: Sequence[Node], after: Sequence[Node], trail: Trail) -> None:
        self.before = before
        self.after = after
        self.trail = trail
        """The pairs of nodes around it, outermost first."""
        self.neighbours: tuple[Node | None, Node | None] = (None, None)
        """On the side that has no nodes, those on either side of where they would be."""
        self.inner: Sequence[Delta] = ()
        """If each side refers to a definition, how those differ."""


class Contrast:
    """How two rows, or two definitions, differ."""

    __slots__ = ("deltas", "excused")

    def __init__(self) -> None:
        self.deltas: list[Delta] = []
        self.excused: list[tuple[str, int]] = []
        """What the settings let pass, and how much of it."""


class Differ:
    def __init__(self, before: Side, settings: Settings) -> None:
        self._before, self._after, self._settings = before, before.other, settings
        self._of_shape_pairs: dict[Hashable, Contrast] = {}
        self._of_definitions: dict[bool, dict[Contents, Contrast]] = {False: {}, True: {}}

    def of_rows(self, row: int, other_row: int) -> Contrast:
        """Rows with the same shapes whose values correspond in the same way share one contrast."""
        before, after = self._before.document, self._after.document
        partners = self._before.slot_partners
        values = [
            ~target if partners[target] == UNPAIRED else partners[target]
            for target in before.targets[before.first_slots[row] : before.first_slots[row + 1]]
        ]
        other_values = after.targets[after.first_slots[other_row] : after.first_slots[other_row + 1]]
        numbers: dict[int, int] = {}
        ours = tuple([numbers.setdefault(value, len(numbers)) for value in values])
        theirs = ours
        if values != other_values.tolist():
            theirs = tuple([numbers.setdefault(value, len(numbers)) for value in other_values])
        return self._of_shapes(before.shapes[row], after.shapes[other_row], ours, theirs, True)

    def of_shapes(self, shape: Shape, other_shape: Shape) -> Contrast:
        """Takes all values, and all identities, for the same."""
        return self._of_shapes(shape, other_shape, (0,) * len(shape.roles), (0,) * len(other_shape.roles), False)

    def _of_shapes(
        self, shape: Shape, other_shape: Shape, ours: tuple[int, ...], theirs: tuple[int, ...], with_identities: bool
    ) -> Contrast:
        key = (shape, other_shape, ours, theirs, with_identities)
        if key not in self._of_shape_pairs:
            before, after = self._before.document, self._after.document
            meanings = _meanings(ours, theirs, self._before.identity_partners if with_identities else None)
            known = self._of_definitions[with_identities]
            data = before.data_attributes(shape) if self._settings.rtol or self._settings.atol else ()
            root = before.parts(shape), after.parts(other_shape), True
            # Definitions can lead to one another too deeply for recursion, so a walk is repeated once they are known.
            pending, started = [root], set()
            while pending:
                contents = pending[-1]
                walk = _Walk(*meanings, self._settings, known, data if contents is root else (), is_data=contents[2])
                if contents is root or contents not in known:
                    walk.compare(*contents[:2], ())
                    started.add(contents)
                    if wanted := [one for one in walk.wanted if one not in started]:
                        pending += wanted
                        continue
                    if contents is not root:
                        known[contents] = walk.contrast
                pending.pop()
            self._of_shape_pairs[key] = walk.contrast
        return self._of_shape_pairs[key]


def _meanings(
    ours: Sequence[int], theirs: Sequence[int], identity_partners: Mapping[str, str] | None
) -> tuple[Meaning, Meaning]:
    """Given a number for each hole, equal for values that are paired."""

    def our_meaning(node: Node) -> Hashable:
        if not node.holes and not node.identities:
            return (node.key,)
        identities = () if identity_partners is None else map(identity_partners.get, node.identities)
        return (node.key, *map(ours.__getitem__, node.holes), *identities)

    def their_meaning(node: Node) -> Hashable:
        if not node.holes and not node.identities:
            return (node.key,)
        return (node.key, *map(theirs.__getitem__, node.holes), *(() if identity_partners is None else node.identities))

    return our_meaning, their_meaning


class _Walk:
    def __init__(
        self,
        ours: Meaning,
        theirs: Meaning,
        settings: Settings,
        known: Mapping[Contents, Contrast],
        data_attributes: Collection[str],
        *,
        is_data: bool,
    ) -> None:
        self._ours, self._theirs, self._settings, self._known = ours, theirs, settings, known
        self._data_attributes, self._starts_in_data = data_attributes, is_data
        self.contrast = Contrast()
        self.wanted: list[Contents] = []
        """Definitions that were not known, and were reported as wholes, as those of a cycle stay."""

    def compare(self, before: Node, after: Node, trail: Trail) -> None:
        if self._ours(before) == self._theirs(after):
            return
        contrast = self.contrast
        found = len(contrast.deltas), len(contrast.excused)
        if before.label == after.label and self._is_ignored_change(before, after):
            contrast.excused.append((IGNORED_ATTRIBUTE, 1))
        elif before.constant and after.constant:
            self._compare_constants(before, after, trail)
        elif before.definition and after.definition:
            self._compare_definitions(before, after, trail)
        elif before.children and after.children and _outline(before) == _outline(after):
            match = self._match_unordered if before.unordered else self._match_ordered
            match(before.children, after.children, (*trail, (before, after)))
            if before.key == after.key:
                return  # only the order of unordered children was in question
        elif _is_plain_group(before) != _is_plain_group(after) and not _are_value_and_constant(before, after):
            self._match_ordered(_spread(before), _spread(after), (*trail, (before, after)))
        if found == (len(contrast.deltas), len(contrast.excused)):
            contrast.deltas.append(Delta((before,), (after,), trail))

    def _is_ignored_change(self, before: Node, after: Node) -> bool:
        """An operand is no attribute, whatever it is called."""
        return before.label in self._settings.ignored_attributes and list(map(self._ours, _operands(before))) == list(
            map(self._theirs, _operands(after))
        )

    def _is_data(self, trail: Trail) -> bool:
        if not (self._starts_in_data and (self._settings.rtol or self._settings.atol)):
            return False
        outermost = next((node for node, _ in trail if node.kind in (ATTRIBUTE, TYPE, DEBUG_INFO)), None)
        return outermost is None or outermost.label in self._data_attributes

    def _compare_constants(self, before: Node, after: Node, trail: Trail) -> None:
        ours, theirs, settings = before.constant, after.constant, self._settings
        if (
            ours
            and theirs
            and self._is_data(trail)
            and (ours.element_type, ours.shape) == (theirs.element_type, theirs.shape)
        ):
            from irgitdiff.constants.difference import compare_constants

            difference = compare_constants(ours, theirs, settings.rtol, settings.atol)
            if difference.excused and not difference.count:
                self.contrast.excused.append((TOLERATED_ELEMENT, difference.excused))

    def _compare_definitions(self, before: Node, after: Node, trail: Trail) -> None:
        assert before.definition and after.definition
        if before.definition.parts is None or after.definition.parts is None:
            return
        contents = before.definition.parts, after.definition.parts, self._is_data(trail)
        if (inner := self._known.get(contents)) is None:
            self.wanted.append(contents)
            return
        self.contrast.excused += dict(inner.excused).items()
        if inner.deltas:
            self.contrast.deltas.append(Delta((before,), (after,), trail))
            self.contrast.deltas[-1].inner = inner.deltas

    def _match_ordered(self, before: Sequence[Node], after: Sequence[Node], trail: Trail) -> None:
        outlines = list(map(_outline, before)), list(map(_outline, after))
        if outlines[0] == outlines[1] or _differ_in_kinds_of_operand(before, after):
            for pair in zip(before, after, strict=True):
                self.compare(*pair, trail)
            return
        equal = matching_runs(list(map(self._ours, before)), list(map(self._theirs, after)))
        for left, right in gaps(equal, len(before), len(after)):
            alike = matching_runs(outlines[0][left.start : left.stop], outlines[1][right.start : right.stop])
            for i, j in pairs_in(alike):
                self.compare(before[left[i]], after[right[j]], trail)
            for i_range, j_range in gaps(alike, len(left), len(right)):
                ours = range(left.start + i_range.start, left.start + i_range.stop)
                theirs = range(right.start + j_range.start, right.start + j_range.stop)
                if len(ours) == len(theirs) == 1:
                    self.compare(before[ours[0]], after[theirs[0]], trail)
                    continue
                nodes, at = (after, theirs.start) if ours else (before, ours.start)
                self._report(before[ours.start : ours.stop], after[theirs.start : theirs.stop], trail, nodes, at)

    def _match_unordered(self, before: Sequence[Node], after: Sequence[Node], trail: Trail) -> None:
        partners: dict[int, int] = {}
        closeness: list[tuple[Meaning, Meaning]] = [
            (self._ours, self._theirs),
            (lambda node: _last_meaning(node, self._ours), lambda node: _last_meaning(node, self._theirs)),
            (lambda node: _lead_meaning(node, self._ours), lambda node: _lead_meaning(node, self._theirs)),
            (_unordered_outline, _unordered_outline),
        ]
        for ours, theirs in closeness:
            waiting = defaultdict(list)
            for j in sorted(set(range(len(after))) - set(partners.values()), reverse=True):
                waiting[theirs(after[j])].append(j)
            for i, node in enumerate(before):
                if i not in partners and (candidates := waiting.get(ours(node))):
                    partners[i] = candidates.pop()
        for i, j in sorted(partners.items()):
            self.compare(before[i], after[j], trail)
        at = 0
        for i, node in enumerate(before):
            if i in partners:
                at = partners[i] + 1
            else:
                self._report([node], [], trail, after, at)
        partners, at = {j: i for i, j in partners.items()}, 0
        for j, node in enumerate(after):
            if j in partners:
                at = partners[j] + 1
            else:
                self._report([], [node], trail, before, at)

    def _report(
        self, before: Sequence[Node], after: Sequence[Node], trail: Trail, around: Sequence[Node], at: int
    ) -> None:
        if self._settings.ignored_attributes and self._are_ignored([*before, *after]):
            self.contrast.excused.append((IGNORED_ATTRIBUTE, 1))
            return
        delta = Delta(before, after, trail)
        delta.neighbours = (around[at - 1] if at else None, around[at] if at < len(around) else None)
        self.contrast.deltas.append(delta)

    def _are_ignored(self, nodes: Sequence[Node]) -> bool:
        """Whether the nodes are ignored attributes, with nothing but the commas and brackets that hold them."""
        content = [node for node in nodes if node.key != ","]
        if len(content) < len(nodes) and not all(node.label for node in content):
            return False  # an item of a list, without which the others have other places
        return bool(content) and all(map(self._is_ignored, content))

    def _is_ignored(self, node: Node) -> bool:
        if node.label in self._settings.ignored_attributes:
            return not _operands(node)
        children = node.children if node.kind == GROUP and not node.is_operand else ()
        ends = (0, len(children) - 1)
        return self._are_ignored([one for at, one in enumerate(children) if one.kind != PUNCTUATION or at not in ends])


def _operands(node: Node) -> list[Node]:
    return [below for below in node.walk() if below.kind in (OPERAND, LABEL)] if node.holes else []


def _outline(node: Node) -> Hashable:
    """Equal for nodes that are worth comparing with each other."""
    if node.kind == PUNCTUATION:
        return node.key
    children = node.original.children if node.kind == GROUP else ()
    bracket = children[0].key if children and children[0].kind == PUNCTUATION else ""
    return node.kind, node.label, node.unordered, bracket


def _differ_in_kinds_of_operand(before: Sequence[Node], after: Sequence[Node]) -> bool:
    """Whether two lists are alike but that a constant stands where a value stood, so that places still correspond."""
    return len(before) == len(after) and all(
        _outline(ours) == _outline(theirs) or all(one.is_operand or one.kind == OPERAND for one in (ours, theirs))
        for ours, theirs in zip(before, after, strict=True)
    )


def _are_value_and_constant(before: Node, after: Node) -> bool:
    return (before.kind == OPERAND and after.is_operand) or (before.is_operand and after.kind == OPERAND)


def _unordered_outline(node: Node) -> Hashable:
    """Two flags of a set have nothing to do with each other."""
    return _outline(node) if node.label or node.children or node.holes or node.definition else node.key


def _last_meaning(node: Node, meaning: Meaning) -> Hashable:
    """An entry without a name is known by its last value, as a phi's is by its block."""
    with_holes = [child for child in node.children if child.holes]
    return node.label or meaning(with_holes[-1] if with_holes else node)


def _lead_meaning(node: Node, meaning: Meaning) -> Hashable:
    """Failing that, by all that stands before its last value."""
    with_holes = [index for index, child in enumerate(node.children) if child.holes]
    return tuple(map(meaning, node.children[: with_holes[-1]])) if with_holes and not node.label else meaning(node)


def _is_plain_group(node: Node) -> bool:
    return node.kind == GROUP and bool(node.children) and not node.unordered


def _spread(node: Node) -> Sequence[Node]:
    return node.children if _is_plain_group(node) else [node]

"""Gathers parsed nodes into arguments, cases and entries, so that each is added, removed or changed as one."""

from __future__ import annotations

from collections.abc import Callable
from itertools import pairwise

from irgitdiff.ir.node import ATTRIBUTE, GROUP, LABEL, Node, group
from irgitdiff.languages.llvm import upgrades
from irgitdiff.languages.llvm.attributes import group_in_any_order
from irgitdiff.languages.llvm.syntax import CALLS, DEBUG_FLAG, EMPTY_LOOP, FUNCTIONS, LOCATION, SELF


def statement(opcode: str, nodes: list[Node]) -> Node:
    if opcode == "phi":
        nodes = _with_entries_unordered(nodes)
    elif opcode == "landingpad":
        nodes = _with_clauses_grouped(nodes)
    elif opcode in CALLS or opcode in FUNCTIONS:
        nodes = upgrades.of_function(nodes)
    if any(map(_is_empty_loop, nodes[1:])):
        nodes = nodes[:1] + _without(nodes[1:], _is_empty_loop)
    return group_in_any_order(nodes, across_commas=True)


def _is_empty_loop(node: Node) -> bool:
    return node.label == "llvm.loop" and bool(node.children) and node.children[-1].key == EMPTY_LOOP


def with_key(node: Node, key: str | None) -> Node:
    if key is not None:
        node.key, node.holes, node.identities = key, (), ()
    return node


def items(nodes: list[Node]) -> list[Node]:
    """One node for each stretch between commas, and the commas."""
    found: list[Node] = []
    start = 0
    for index in [*(index for index, node in enumerate(nodes) if node.key == ","), len(nodes)]:
        found += nodes[start:index] if index - start < 2 else [group_in_any_order(nodes[start:index])]
        found += nodes[index : index + 1]
        start = index + 1
    return found


def metadata_list(opener: Node, inside: list[Node], closer: list[Node], *, is_named: bool) -> Node:
    """The locations of a loop and of its follow-ups, and some module flags, are listed only because of `-g`."""
    entries = items(inside)
    is_loop = bool(entries) and entries[0].key == SELF
    is_followup = bool(entries) and entries[0].key.startswith('!"llvm.loop.') and ".followup" in entries[0].key

    def is_debug(node: Node) -> bool:
        is_location = node.key == LOCATION or node.label == "DILocation"
        return node.key == DEBUG_FLAG if is_named else is_location and (is_loop or is_followup)

    kept = _without(entries, is_debug)
    is_emptied = is_loop and len(kept) == 1 < len(entries)
    return with_key(group(GROUP, [opener, *kept, *closer]), EMPTY_LOOP if is_emptied else None)


def _without(nodes: list[Node], is_dropped: Callable[[Node], bool]) -> list[Node]:
    """A node that is dropped takes a comma with it."""
    kept: list[Node] = []
    for node in nodes:
        if is_dropped(node):
            if kept and kept[-1].key == ",":
                kept.pop()
        elif kept or node.key != ",":
            kept.append(node)
    return kept


def cases(nodes: list[Node]) -> list[Node]:
    ends = [index + 1 for index, node in enumerate(nodes) if node.kind == LABEL]
    whole = [group(GROUP, nodes[start:end]) for start, end in zip([0, *ends], ends, strict=False)]
    return whole + nodes[ends[-1] if ends else 0 :]


def _with_clauses_grouped(nodes: list[Node]) -> list[Node]:
    starts = [index for index, node in enumerate(nodes) if node.key in ("catch", "filter")]
    if not starts:
        return nodes
    last = next((index for index in range(starts[-1], len(nodes)) if nodes[index].key == ","), len(nodes))
    clauses = [group(ATTRIBUTE, nodes[start:end], label="clause") for start, end in pairwise([*starts, last])]
    return [*nodes[: starts[0]], *clauses, *nodes[last:]]


def _with_entries_unordered(nodes: list[Node]) -> list[Node]:
    places = [index for index, node in enumerate(nodes) if node.kind == GROUP and node.children]
    if not places:
        return nodes
    entries = [node for node in nodes[places[0] : places[-1] + 1] if node.key != ","]
    return [*nodes[: places[0]], group(GROUP, entries, unordered=True), *nodes[places[-1] + 1 :]]

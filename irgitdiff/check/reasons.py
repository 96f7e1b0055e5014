"""The reason code of a delta."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from irgitdiff.check.nodes import Delta, Trail
from irgitdiff.ir import node as kinds
from irgitdiff.ir.node import Node
from irgitdiff.reasons import ERROR, REMARK

DEBUG_INFO_CHANGED = "debug-info-changed"


def reason_of(delta: Delta, severity: Mapping[str, str]) -> str:
    """A delta has one reason, unless that counts for less than another that is as true of it."""
    nodes, is_replaced = [*delta.before, *delta.after], len(delta.before) == len(delta.after) == 1
    reasons = [_reason(nodes, delta.trail, is_replaced=is_replaced)]
    if severity[reasons[0]] != ERROR:
        content = [node for node in nodes if node.kind != kinds.PUNCTUATION]
        if not is_replaced or nodes[0].kind != nodes[1].kind:
            reasons += [_reason([node], delta.trail, is_replaced=is_replaced) for node in content]
        elif nodes[0].kind == kinds.SYMBOL and reasons[0] == "attribute-changed":
            reasons.append("operand-changed")  # as it is where the syntax does not make a callee an attribute
    return max(reasons, key=lambda reason: (severity[reason] == ERROR, severity[reason] == REMARK))


def is_debug_info(nodes: Sequence[Node], trail: Trail) -> bool:
    if any(before.kind == kinds.DEBUG_INFO for before, _ in trail):
        return True
    content = [node for node in nodes if node.kind != kinds.PUNCTUATION]
    return bool(content) and all(node.kind == kinds.DEBUG_INFO for node in content)


def _reason(nodes: Sequence[Node], trail: Trail, *, is_replaced: bool) -> str:
    outer = {node.kind for node in nodes}
    within = [below for node in nodes for below in node.original.walk()]
    inner = {below.kind for below in within}
    around = {node.kind for pair in trail for node in pair}
    if is_debug_info(nodes, trail):
        return DEBUG_INFO_CHANGED
    if kinds.NAME in outer or (kinds.NAME in inner and not trail):
        return "op-changed"
    if kinds.LABEL in inner:
        return "successor-changed"
    if kinds.OPERAND in inner or kinds.RESULT in inner:
        return "operand-changed"
    if any(node.is_operand for node in (*nodes, *within)) and not (is_replaced and outer == {kinds.TYPE}):
        return "constant-changed" if is_replaced and kinds.SYMBOL not in inner else "operand-changed"
    if any(node.constant and node.constant.shape for node in nodes):
        return "constant-changed"
    if outer & {kinds.TYPE, kinds.DIMENSION} or kinds.TYPE in around:
        return "type-changed"
    if kinds.ATTRIBUTE in outer | around:
        return "attribute-changed"
    if {kinds.TYPE, kinds.ATTRIBUTE} <= {child.kind for node in nodes for child in node.children}:
        return "type-changed"  # a parameter, with its attributes
    for kind, reason in (
        (kinds.SYMBOL, "operand-changed"),
        (kinds.ATTRIBUTE, "attribute-changed"),
        (kinds.CONSTANT, "constant-changed"),
        (kinds.TYPE, "type-changed"),
    ):
        if kind in inner:
            return reason
    return "attribute-changed"

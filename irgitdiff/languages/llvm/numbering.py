"""Adds the labels and names that a file leaves out. LLVM gives each the number after the function's last one."""

from __future__ import annotations

from itertools import compress

from irgitdiff.ir.document import BLOCK, USE, Document, Shape
from irgitdiff.languages.llvm.shapes import LlvmShape, implied_label
from irgitdiff.languages.llvm.syntax import TERMINATORS


def with_implied_labels(
    statements: list[LlvmShape], starts: list[int], distinct: set[LlvmShape]
) -> tuple[list[LlvmShape], list[int]]:
    """A block starts after a function's header and after each terminator."""
    enders = {one for one in distinct if one.opens or one.name in TERMINATORS}
    first = {one for one in distinct if not (one.kind == BLOCK or one.closes or one.name.startswith("uselistorder"))}
    label, all_statements, all_starts, cursor = implied_label(), [], [], 0
    for row in compress(range(1, len(statements)), map(enders.__contains__, statements)):
        if statements[row] in first:
            all_statements += [*statements[cursor:row], label]
            all_starts += starts[cursor : row + 1]
            cursor = row
    return all_statements + statements[cursor:], all_starts + starts[cursor:]


def with_implied_names(document: Document, written: list[str]) -> list[str]:
    """The name of each slot, from the names that are written."""
    shapes, roles, first_slots = document.shapes, document.roles, document.first_slots
    implied: dict[Shape, list[int]] = {
        one: one.implied_slots()
        for one in document.distinct_shapes
        if isinstance(one, LlvmShape) and (one.implied or one.opens)
    }
    names: list[str] = []
    taken = searched = number = 0
    for row in document.rows_with(implied):
        if shapes[row].opens:
            searched, number = first_slots[row], 0
        for slot in map(first_slots[row].__add__, implied[shapes[row]]):
            wanted = slot - len(names)
            names += written[taken : taken + wanted]
            taken += wanted
            for earlier in reversed(range(searched, slot)):
                if roles[earlier] != USE and _is_local_number(names[earlier]):
                    number = int(names[earlier][1:]) + 1
                    break
            names.append(f"%{number}")
            searched = slot
    names += written[taken:]
    return names


def _is_local_number(name: str) -> bool:
    return name[0] == "%" and name[1:].isdecimal() and len(name) <= len("%4294967295")

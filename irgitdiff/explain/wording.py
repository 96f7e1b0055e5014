"""Puts an edit into a sentence that has both values."""

from __future__ import annotations

from collections.abc import Sequence

from irgitdiff.compare.differences import Difference
from irgitdiff.explain.edits import Edit, Site, is_one_value, statement_name
from irgitdiff.ir.document import BLOCK, DEFINES, Document
from irgitdiff.ir.node import DIMENSION, NAME, PUNCTUATION, Node
from irgitdiff.result import ElementMark, Mark
from irgitdiff.settings import Settings

_MOST_INNER_CLAUSES = 2


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}" + ("" if number == 1 else "s")


def line_of_row(document: Document, row: int) -> int:
    return document.source.line_of(document.row_span(row)[0])


def describe_value(document: Document, target: int) -> str:
    """Says where a value comes from, since its name may be a number that means nothing."""
    if target >= len(document.names):
        return document.target_name(target)
    row = document.row_of(target)
    shape, first = document.shapes[row], document.first_slots[row]
    symbol = document.symbols.get(row)
    is_result = shape.roles[target - first] == DEFINES
    if symbol and is_result:
        return symbol.name
    line = f"(line {line_of_row(document, row)})"
    peers = [slot for slot in document.defined_by(row) if (shape.roles[slot - first] == DEFINES) == is_result]
    number = peers.index(target) if target in peers else 0
    if shape.kind == BLOCK:
        block = f"block {document.names[first]} {line}"
        return f"argument {number - 1} of {block}" if number else block
    if not is_result:
        return f"argument {number}" if symbol else f"argument {number} of {statement_name(document, row)} {line}"
    return f"{f'result {number}' if len(peers) > 1 else 'the result'} of {shape.name} {line}"


class Description:
    """A sentence about an edit, and its marks."""

    def __init__(self, edit: Edit, settings: Settings) -> None:
        difference = edit.difference
        self.before: list[Mark]
        self.after: list[Mark]
        if _are_comparable_tensors(difference):
            self._describe_elements(edit, settings)
            return
        subject = _subject(edit)
        if is_one_value(difference):
            old, new = map(describe_value, (edit.before.document, edit.after.document), edit.targets())
            self.sentence = f"{subject} was {old}, is now {new}"
            self.before, self.after = edit.marks(f"was {old}", f"now {new}")
            return
        self.before, self.after = edit.marks("" if difference.after else "removed", "" if difference.before else "new")
        if not difference.before:
            self.sentence = f"`{edit.after.text(difference.after)}` was added to {subject}"
        elif not difference.after:
            self.sentence = f"`{edit.before.text(difference.before)}` was removed from {subject}"
        elif difference.before[0].kind == difference.after[0].kind == NAME:
            self.sentence = f"{difference.before[0].key} became {difference.after[0].key}"
        else:
            old, new = _quoted(edit.before, difference.before), _quoted(edit.after, difference.after)
            self.sentence = f"{subject} was {old}, is {new}{_inner_clauses(edit)}"
            if old == new and not difference.inner and difference.before[0].identities:
                self.sentence = f"{subject}, {new}, refers to another distinct node than it did"

    def _describe_elements(self, edit: Edit, settings: Settings) -> None:
        from irgitdiff.constants.difference import compare_constants

        (ours,), (theirs,) = edit.difference.before, edit.difference.after
        assert ours.constant and theirs.constant
        found = compare_constants(ours.constant, theirs.constant, settings.rtol, settings.atol)
        self.sentence = found.sentence
        self.before = _element_marks(edit.before, ours, found.indices, found.count)
        self.after = _element_marks(edit.after, theirs, found.indices, found.count)


def _are_comparable_tensors(difference: Difference) -> bool:
    if len(difference.before) != 1 or len(difference.after) != 1:
        return False
    ours, theirs = difference.before[0].constant, difference.after[0].constant
    return bool(
        ours and theirs and ours.shape and (ours.element_type, ours.shape) == (theirs.element_type, theirs.shape)
    )


def _element_marks(site: Site, node: Node, indices: Sequence[int], count: int) -> list[Mark]:
    from irgitdiff.constants.locate import literal_span

    assert node.constant
    start, end = site.span(node)
    text = site.document.source.text
    if count > len(indices):  # too many to list, so the whole literal stands for them
        return [Mark(start, end, element=ElementMark(node.constant, indices[0], start, end))]
    return [
        Mark(
            *(literal_span(text, start, end, node.constant, index) or (start, end)),
            element=ElementMark(node.constant, index, start, end),
        )
        for index in indices
    ]


def _subject(edit: Edit) -> str:
    """Such as `operand 1 of arith.addi`."""
    difference = edit.difference
    site, nodes = (edit.after, difference.after) if difference.after else (edit.before, difference.before)
    if difference.before and difference.after:
        steps = site.steps(next((node for node in nodes if node.kind != PUNCTUATION), nodes[0]))
    else:
        steps = site.steps(difference.trail[-1][bool(difference.after)]) if difference.trail else []
    named = [step for step in steps[:-1] if " " not in step][-1:]
    # A type's number says little, and its dimension's much.
    return " of ".join([*("a type" if step.startswith("type ") else step for step in steps[-1:]), *named, site.owner])


def _quoted(site: Site, nodes: Sequence[Node]) -> str:
    text = site.text(nodes)
    if len(nodes) == 1 and (definition := nodes[0].definition) and definition.parts and not nodes[0].constant:
        return f"`{text}` (`{site.within(definition).text([definition.parts])}`)"
    return text if text.lstrip("-").replace(".", "").isdigit() else f"`{text}`"


def _inner_clauses(edit: Edit) -> str:
    """How the definitions differ that the two sides refer to, if their excerpts may not show it."""
    difference = edit.difference
    if not difference.inner:
        return ""
    before, after = (
        edit.before.within(difference.before[0].definition),
        edit.after.within(difference.after[0].definition),
    )
    clauses = []
    for inner in difference.inner[:_MOST_INNER_CLAUSES]:
        old, new = inner.before and f"`{before.text(inner.before)}`", inner.after and f"`{after.text(inner.after)}`"
        clauses.append(f"{new} for {old}" if old and new else f"{new} added" if new else f"{old} removed")
    if len(difference.inner) > len(clauses):
        clauses.append(f"{len(difference.inner) - len(clauses)} more")
    return ": " + ", ".join(clauses)


def theme_of(difference: Difference, reason: str) -> str:
    """A phrase for the edit that does not depend on its place."""
    if len(difference.inner) == 1:
        return theme_of(difference.inner[0], reason)
    old, new = _spelled(difference.before), _spelled(difference.after)
    if old and new:
        return f"`{old}` became `{new}`"
    if old and not difference.after:
        return f"`{old}` removed"
    if new and not difference.before:
        return f"`{new}` added"
    labels = [before.label for before, _ in difference.trail if before.label]
    return f"`{labels[-1]}` changed" if labels else reason


def _spelled(nodes: Sequence[Node]) -> str:
    content = [node for node in nodes if node.kind != PUNCTUATION]
    if len(content) != 1:
        return ""
    node = content[0]
    is_plain = (
        node.key.isprintable() and len(node.key) < 40 and not (node.constant and not node.key.lstrip("-").isdigit())
    )
    return node.label or (node.key.removesuffix("x") if node.kind == DIMENSION else node.key if is_plain else "")

"""Names that are not noise must stay: those of symbols, and those of values that are an interface."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from irgitdiff.check.differences import Edit, FixedName, Renaming
from irgitdiff.check.nodes import Delta
from irgitdiff.ir.document import NAME_COUNTS, STEM_COUNTS, Document
from irgitdiff.ir.node import SYMBOL, Node
from irgitdiff.ir.pairing import UNPAIRED, Side
from irgitdiff.ir.stems import stem


def renamings(before: Side, volatile: tuple[str, ...]) -> Iterator[Renaming]:
    """A name that came or went is an edit of the symbol's own row."""
    for row, old in before.document.symbols.items():
        new = before.other.document.symbols.get(partner := before.partners[row])
        if new and old.name and new.name and old.name != new.name:
            reason = (old.renaming or new.renaming) if old.is_renameable and new.is_renameable else NAME_COUNTS
            if reason != NAME_COUNTS and STEM_COUNTS in (old.renaming, new.renaming):
                reason = "name-changed" if stem(old.name, volatile) == stem(new.name, volatile) else NAME_COUNTS
            if reason:
                yield Renaming(reason, row, partner)


def fixed_names(before: Side) -> Iterator[FixedName]:
    old, new, after = before.document, before.other.document, before.other
    for slot in sorted({*old.fixed_names, *map(after.slot_partners.__getitem__, new.fixed_names)} - {UNPAIRED}):
        partner = before.slot_partners[slot]
        if partner != UNPAIRED and old.target_name(slot) != new.target_name(partner):
            reason = old.fixed_names.get(slot) or new.fixed_names[partner]
            yield FixedName(reason, old.row_of(slot), new.row_of(partner), slot)


def blame_renamings(before: Side, edits: Iterable[Edit], renamed: Iterable[Renaming]) -> None:
    """An edit is part of a renaming only if each side's name means that very symbol, and the other name nothing."""
    old, new = before.document, before.other.document
    by_rows = {
        (one.before, one.after): one
        for one in renamed
        if not _has_sibling(new, one.after, old.symbols[one.before].name)
        and not _has_sibling(old, one.before, new.symbols[one.after].name)
    }
    for edit in edits if by_rows else ():
        if len(edit.delta.before) == len(edit.delta.after) == 1:
            ours, theirs = (
                _symbol_of(old, edit.before, edit.delta.before[0]),
                _symbol_of(new, edit.after, edit.delta.after[0]),
            )
            renaming = by_rows.get((ours, theirs)) if ours is not None and theirs is not None else None
            if renaming and _is_in_its_scope(old, renaming.before, edit.delta):
                edit.reason, edit.renaming = renaming.reason, renaming


def _is_in_its_scope(document: Document, row: int, delta: Delta) -> bool:
    """In `@m::@f`, the name means a symbol of `@m` and no other."""
    siblings = delta.trail[-1][0].children if delta.trail else ()
    earlier = [node.key for node in siblings if node.end <= delta.before[0].start][-3:]
    return earlier[1:] != [":", ":"] or earlier[0] == document.symbol_at(document.parents[row])


def _has_sibling(document: Document, row: int, name: str) -> bool:
    found = document.flow.symbol_named(name, row)
    return found is not None and document.parents[found] == document.parents[row]


def _symbol_of(document: Document, row: int, node: Node) -> int | None:
    if node.kind != SYMBOL or node.children:
        return None
    name = document.names[document.first_slots[row] + node.holes[0]] if node.holes else node.key
    return document.flow.symbol_named(name, row)

"""Says what text stands in the place of what, and tells the old text in the new side's names."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from irgitdiff.check.differences import Difference, Edit, FixedName, Lookalike
from irgitdiff.explain.marks import hole_mark, marks_of
from irgitdiff.explain.spots import Spot, is_hole, is_one_value
from irgitdiff.ir.pairing import UNPAIRED, Pairing
from irgitdiff.ir.source import Source
from irgitdiff.render.listing.model import AFTER
from irgitdiff.result import Comparison, Mark, Mismatch
from irgitdiff.support.sequence import common_length

LONGEST_TOLD = 72
"""Old text that is longer than this is read more easily in its own line than in a label."""
_UNCLEAR_ENDS = " \t,;:"


class Replacement:
    """A side has no mark if it lacks the lines that the other's fills."""

    __slots__ = ("after", "before", "is_indirect", "mismatch", "rewiring", "was")

    def __init__(self, before: Mark | None, after: Mark | None, was: str | None = None) -> None:
        self.before = before
        self.after = after
        self.was = was
        """The old text, if a label can tell it."""
        self.is_indirect = False
        """Whether it is in a definition or in what the text stands for, which takes a sentence to tell."""
        self.rewiring: Spot | None = None
        """Set if it is one operand for another."""
        self.mismatch: Mismatch | None = None
        """Set once it is written on its line."""

    def mark(self, side: int) -> Mark | None:
        return self.after if side == AFTER else self.before

    @property
    def label(self) -> str:
        if not self.was or not self.after:
            return "added" if self.before and self.before.start == self.before.end else ""
        text = f"`{self.was}`" if self.was[0] in _UNCLEAR_ENDS or self.was[-1] in _UNCLEAR_ENDS else self.was
        return f"was {text}" if self.after.end > self.after.start else f"removed {text}"


def of_marks(comparison: Comparison, before: Sequence[Mark], after: Sequence[Mark]) -> Iterator[Replacement]:
    replaced = {mark.replaces for mark in after}
    yield from (Replacement(mark, None) for mark in before if mark not in replaced)
    for mark in after:
        yield _verbatim(comparison, mark.replaces, mark) if mark.replaces else Replacement(None, mark, "")


def of_edits(comparison: Comparison, pairing: Pairing, edits: Sequence[Difference]) -> Iterator[Replacement]:
    """For the differences of one pair of rows."""
    before, after = pairing.before.document, pairing.after.document
    for edit in edits:
        if isinstance(edit, Edit):
            yield from _of_spot(comparison, Spot(pairing, edit))
        elif isinstance(edit, Lookalike):
            from irgitdiff.explain.text import word_marks

            spans = before.row_span(edit.before), after.row_span(edit.after)
            yield from of_marks(comparison, *word_marks(before.source, after.source, *spans))
        elif isinstance(edit, FixedName):
            old = hole_mark(before, edit.before, edit.slot - before.first_slots[edit.before])
            new = hole_mark(after, edit.after, pairing.before.slot_partners[edit.slot] - after.first_slots[edit.after])
            yield _verbatim(comparison, old, new)
        elif not any(isinstance(other, Edit) and other.renaming is edit for other in edits):
            yield _verbatim(comparison, hole_mark(before, edit.before, 0), hole_mark(after, edit.after, 0))


def _verbatim(comparison: Comparison, before: Mark, after: Mark) -> Replacement:
    """A long token loses the ends that both sides have, or a cut could hide the change."""
    old, new = comparison.before.text[before.start : before.end], comparison.after.text[after.start : after.end]
    if (shorter := min(len(old), len(new))) > LONGEST_TOLD and old != new:
        head = common_length(old, 0, new, 0, shorter)
        tail = common_length(old[::-1], 0, new[::-1], 0, shorter - head)
        before, after = (Mark(mark.start + head, mark.end - tail) for mark in (before, after))
    return Replacement(before, after, _text(comparison.before, before))


def _text(source: Source, mark: Mark) -> str | None:
    text = source.text[mark.start : min(mark.end, mark.start + LONGEST_TOLD + 1)]
    return None if len(text) > LONGEST_TOLD or "\n" in text else text


def _of_spot(comparison: Comparison, spot: Spot) -> Iterator[Replacement]:
    old, new = marks_of(spot, comparison.settings)
    if not old or not new:
        yield from of_marks(comparison, old, new)
        return
    nodes = spot.delta.before
    for before, after in zip(old, new, strict=True):
        replacement = Replacement(before, after)
        if before.element:
            is_told = spot.constant_difference(comparison.settings).count == 1
            replacement.was, replacement.is_indirect = "" if is_told else None, True
        elif len(nodes) == 1 and (definition := nodes[0].definition):
            content = definition.parts and spot.before.within(definition).text([definition.parts])
            replacement.was, replacement.is_indirect = content or "", True
        elif any(node.holes for node in nodes):
            replacement.was = _in_new_names(spot, before)
        else:
            replacement = _verbatim(comparison, before, after)
        if is_one_value(spot.delta):
            replacement.rewiring = spot
        if replacement.was and not replacement.is_indirect and replacement.was == _text(comparison.after, after):
            replacement.was, replacement.is_indirect = "", True  # the same words now stand for something else
        refers = any(part.definition for node in nodes for part in node.walk())
        replacement.is_indirect |= refers or bool(spot.delta.inner or spot.after.definition)
        yield replacement


def _in_new_names(spot: Spot, mark: Mark) -> str | None:
    site, after = spot.before, spot.after.document
    document = site.document
    holes = [(site.span(leaf), leaf) for node in spot.delta.before for leaf in node.walk() if is_hole(leaf)]
    if _text(document.source, mark) is None and not is_one_value(spot.delta):
        return None
    if is_one_value(spot.delta):
        old, new = spot.targets()
        if old < len(document.names) and site.side.slot_partners[old] == new:  # one value, written in another way
            return document.source.text[mark.start : mark.end]
    text, done = "", mark.start
    for (start, end), leaf in sorted(holes, key=lambda hole: hole[0]):
        slot, written = document.first_slots[site.row] + leaf.holes[0], document.source.text[start:end]
        target = document.targets[slot]
        if target < len(document.names) and target != slot:
            if (partner := site.side.slot_partners[target]) == UNPAIRED:
                written += " (removed)"
            elif document.names[slot] in written:
                written = written.replace(document.names[slot], after.target_name(partner), 1)
            else:
                written = after.target_name(partner)
        text, done = text + document.source.text[done:start] + written, end
    return text + document.source.text[done : mark.end]


def joint_label(replacements: Sequence[Replacement]) -> str:
    """One label for several underlines, in their order: `was %a, %b`, or `added; was 3`."""
    labels = [label for replacement in replacements if (label := replacement.label)]
    if len(set(labels)) < 2:
        return "".join(labels[:1])
    if all(label.startswith("was ") and "," not in label for label in labels):
        return "was " + ", ".join(label.removeprefix("was ") for label in labels)
    return "; ".join(labels)

"""Names the variables that no row of a document stands for, once the rows of both sides are paired.

A function's argument is captured wherever it is first mentioned, and a variable may belong to another prefix. Each
such variable gets one free name, which it shares with at most one variable of the other side. The checker compares
free names as text, so a bad guess here lengthens the report and hides nothing.
"""

from __future__ import annotations

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import compress, count
from operator import ne

from irgitdiff.check.expectations import RENUMBERED
from irgitdiff.check.pairing import Proposal
from irgitdiff.ir.pairing import UNPAIRED, Side
from irgitdiff.languages.checks.binding import AS_TEXT, RENAMED, Variables
from irgitdiff.languages.checks.document import CheckDocument
from irgitdiff.languages.checks.patterns import CAPTURE, LITERAL_DEFINITION
from irgitdiff.languages.checks.places import Places
from irgitdiff.support.bulk import column

_GLOBAL = "[[$"
_RESTYLED = (LITERAL_DEFINITION + CAPTURE, CAPTURE + LITERAL_DEFINITION)


def pair_namesakes(before: Variables, after: Variables, index: int) -> None:
    """A hint for the aligner: an argument that keeps its name is the same, whichever line mentions it first."""
    slots = []
    for side in (before, after):
        variables = side.of_slot[side.bases[index] : side.bases[index + 1]]
        slots.append(list(compress(count(), map(side.homeless.__contains__, variables))))
    documents = before.documents[index], after.documents[index]
    shared = set(column(documents[0].names, slots[0])).intersection(column(documents[1].names, slots[1]))
    for document, own in zip(documents, slots, strict=True):
        named = [slot for slot in own if document.names[slot] in shared]
        document.set_free(named, column(document.names, named))


def settle(before: Variables, after: Variables, proposals: Sequence[Proposal]) -> list[Proposal]:
    """Points the loose slots at their free names, and fits the proposals to that."""
    ours, theirs = ([_loose_slots(side, index) for index in range(len(proposals))] for side in (before, after))
    partners = _partners(before, after, proposals, ours, theirs)
    new_names = _Names(after, "line")
    old_names = _Names(before, "old line")
    for index, (old, new) in enumerate(zip(before.documents, after.documents, strict=True)):
        variables = [before.of_slot[before.bases[index] + slot] for slot in ours[index]]
        old.set_free(
            ours[index], [new_names[partners[one]] if one in partners else old_names[one] for one in variables]
        )
        new.set_free(theirs[index], [new_names[after.of_slot[after.bases[index] + slot]] for slot in theirs[index]])
    return [_fitted(*one) for one in zip(before.documents, after.documents, proposals, strict=True)]


def _loose_slots(side: Variables, index: int) -> list[int]:
    start, end = side.bases[index : index + 2]
    variables = side.of_slot[start:end]
    loose = {one for one in set(variables) if one in side.homeless or not start <= one < end} - {AS_TEXT}
    return list(compress(count(), map(loose.__contains__, variables))) if loose else []


def _partners(
    before: Variables, after: Variables, proposals: Sequence[Proposal], ours: list[list[int]], theirs: list[list[int]]
) -> dict[int, int]:
    """A variable that is a row's result goes with that. The others go with what most often stands in their place."""
    votes: Counter[tuple[int, int]] = Counter()
    for index, proposal in enumerate(proposals):
        base, other_base = before.bases[index], after.bases[index]
        places = _places(before.documents[index], after.documents[index], proposal, ours[index], set(theirs[index]))
        votes.update([(before.of_slot[base + slot], after.of_slot[other_base + other]) for slot, other in places])
    partners = _paired_results(before, after, proposals, _results(before, ours), _results(after, theirs))
    taken = set(partners.values())
    for variable, other in sorted(
        votes, key=lambda pair: (-votes[pair], before.names[pair[0]] != after.names[pair[1]])
    ):
        if variable not in partners and other not in taken:
            partners[variable] = other
            taken.add(other)
    return partners


def _results(side: Variables, loose: list[list[int]]) -> set[int]:
    """The variables of loose slots that a row of another document stands for."""
    variables = {side.of_slot[base + slot] for base, slots in zip(side.bases, loose, strict=False) for slot in slots}
    return variables - side.homeless


def _paired_results(
    before: Variables, after: Variables, proposals: Sequence[Proposal], ours: set[int], theirs: set[int]
) -> dict[int, int]:
    """Also a result that only the new side shares is taken, or it would stand for two old variables."""
    partners = {}
    for index, proposal in enumerate(proposals) if ours or theirs else ():
        for slot, partner in zip(range(*before.bases[index : index + 2]), proposal[1], strict=False):
            other = after.bases[index] + partner
            if partner != UNPAIRED and (slot in ours or other in theirs):
                partners[slot] = other
    return partners


def _places(
    old: CheckDocument, new: CheckDocument, proposal: Proposal, ours: list[int], theirs: set[int]
) -> Iterator[tuple[int, int]]:
    """Loose slots that stand in each other's place."""
    rows, slots, _ = proposal
    changed: dict[int, list[int]] = {}
    for slot in ours:
        row = old.row_of(slot)
        if (partner := rows[row]) == UNPAIRED:
            continue
        if old.shapes[row] is not new.shapes[partner]:
            changed.setdefault(row, []).append(slot)
        elif slots[slot] in theirs:
            yield slot, slots[slot]
    for row, own in changed.items():
        others = [slot for slot in new.slots(rows[row]) if slot in theirs]
        by_name = {new.names[slot]: slot for slot in others}
        if len(own) != len(others) and any(old.names[slot] in by_name for slot in own):
            yield from ((slot, by_name[old.names[slot]]) for slot in own if old.names[slot] in by_name)
        else:
            yield from zip(own, others, strict=False)


class _Names(dict[int, str]):
    """Such as `[[X]] (line 12)`. No two variables share one."""

    def __init__(self, side: Variables, word: str) -> None:
        self._side, self._word = side, word
        self._times: Counter[str] = Counter()

    def __missing__(self, variable: int) -> str:
        index = bisect_right(self._side.bases, variable) - 1
        document = self._side.documents[index]
        line = document.source.line_of(document.starts[document.row_of(variable - self._side.bases[index])])
        name = f"{self._side.names[variable]} ({self._word} {line})"
        self._times[name] += 1
        self[variable] = name + f", number {self._times[name]}" * (self._times[name] > 1)
        return self[variable]


def fix_changed_scopes(before: Variables, after: Variables, proposals: Sequence[Proposal], *, is_scoped: bool) -> None:
    """Under `--enable-var-scope`, only a `$NAME` outlives a label. A suite's configuration can turn that on unseen."""
    if not any(name.startswith(_GLOBAL) for side in (before, after) for name in set(side.names)):
        return
    changed = {}
    for old, new, base, proposal in zip(before.documents, after.documents, before.bases, proposals, strict=False):
        for slot, (name, partner) in enumerate(zip(old.names, proposal[1], strict=False)):
            is_paired_variable = before.of_slot[base + slot] == base + slot and 0 <= partner < len(new.names)
            if is_paired_variable and name.startswith(_GLOBAL) != new.names[partner].startswith(_GLOBAL):
                changed[base + slot] = old, slot
    for variable in before.outliving_labels(set(changed)) if changed else ():
        document, slot = changed[variable]
        document.fixed_names[slot] = RENAMED if is_scoped else RENUMBERED


def point_at_lines(document: CheckDocument, places: Places) -> None:
    """`@LINE+1` means a place in the input. FileCheck also sees its number, as it does a literal's."""
    slots = document.line_slots()
    lines = [
        document.source.line_of(document.starts[document.row_of(slot)])
        + int("".join(document.names[slot].split()).removeprefix("@LINE") or 0)
        for slot in slots
    ]
    document.set_free(slots, list(map(places.name, lines)))
    for slot, line in zip(slots, lines, strict=True):
        document.names[slot], document.fixed_names[slot] = f"@LINE={line}", RENUMBERED


def renamed_captures(side: Side) -> int:
    old, new = side.document, side.other.document
    assert isinstance(old, CheckDocument)
    is_capture = list(map(CAPTURE.__eq__, old.kinds))
    partners = list(compress(side.slot_partners, is_capture))
    names = column([*new.names, ""], partners)
    return sum(map(ne, compress(old.names, is_capture), names)) - partners.count(UNPAIRED)


def _fitted(old: CheckDocument, new: CheckDocument, proposal: Proposal) -> Proposal:
    free = {name: slot for slot, name in enumerate(new.free_names, len(new.names))}
    slots = [*proposal[1][: len(old.names)], *(free.get(name, UNPAIRED) for name in old.free_names)]
    if graver := {slot for slot, reason in new.fixed_names.items() if reason != RENUMBERED}:
        old.fixed_names |= {slot: new.fixed_names[slots[slot]] for slot in old.fixed_names if slots[slot] in graver}
    # A literal that became a capture, or the reverse, is an edit of its row, and no renaming as well.
    for slot, partner in enumerate(slots[: len(old.names)]) if old.fixed_names or new.fixed_names else ():
        if 0 <= partner < len(new.names) and old.kinds[slot] + new.kinds[partner] in _RESTYLED:
            old.fixed_names.pop(slot, None)
            new.fixed_names.pop(partner, None)
    return proposal[0], slots, proposal[2]

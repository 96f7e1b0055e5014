"""The findings about a test's directives: where they are, and the few sentences that IR has no use for."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial

from irgitdiff.check.differences import Addition, Difference, Edit, FixedName, Removal
from irgitdiff.check.expectations import RENUMBERED, reason_in_checks
from irgitdiff.english import counted
from irgitdiff.explain.marks import marks_of, merged
from irgitdiff.explain.spots import Site, Spot, is_one_value
from irgitdiff.explain.wording import some
from irgitdiff.ir.document import Document
from irgitdiff.ir.pairing import Pairing
from irgitdiff.result import Explanation, Mark, Mismatch
from irgitdiff.settings import Settings

Reword = Callable[[Explanation], Explanation]

_LONGEST_QUOTE = 80


def reworded(mismatch: Mismatch, reword: Reword) -> Mismatch:
    """The same differences. It stays as lazy as it was."""
    copy = Mismatch(
        mismatch.reason,
        lambda: reword(mismatch.explain()),
        differences=mismatch.differences,
        symbols=mismatch.symbols,
        places=mismatch.places,
        theme=mismatch.theme,
        abridge=(lambda spans: reworded(mismatch.abridged_but_for(spans), reword)) if mismatch.is_long else None,
    )
    copy.omitted_places, copy.pairing = mismatch.omitted_places, mismatch.pairing
    return copy


def of_directives(mismatch: Mismatch, pairing: Pairing, prefix: str, functions: Sequence[str]) -> Mismatch:
    """Makes a finding of the file out of one of a document of directives. Only check lines have a prefix."""

    def reword(explanation: Explanation) -> Explanation:
        message = explanation.message if prefix else _of_lines(mismatch, pairing) or explanation.message
        steps = [step for step in explanation.path.split(" > ") if step and not step.startswith("@")]
        path = " > ".join([*functions[:1], *([prefix] if prefix else []), *steps])
        message = lead([prefix] if prefix else [], functions) + message
        return Explanation(message, explanation.before, explanation.after, path, explanation.notes)

    finding = reworded(mismatch, reword)
    finding.reason, finding.pairing, finding.symbols = reason_in_checks(mismatch.reason), pairing, functions
    finding.directives = [prefix or _name_of_first(mismatch, pairing)]
    finding.theme = f"{mismatch.theme} in {'checks' if prefix else finding.directives[0]}"
    return finding


def lead(prefixes: Sequence[str], functions: Sequence[str]) -> str:
    """Such as `in CHECK of @f: `."""
    place = " of ".join(filter(None, [listed(prefixes), some(functions)]))
    return f"in {place}: " if place else ""


def listed(names: Sequence[str]) -> str:
    return " and ".join(filter(None, [", ".join(names[:-1]), *names[-1:]]))


def _name_of_first(mismatch: Mismatch, pairing: Pairing) -> str:
    document, row = place_of(pairing, mismatch.differences[0])
    return document.shapes[row].name


def place_of(pairing: Pairing, difference: Difference) -> tuple[Document, int]:
    """The new side's row, if it has one."""
    if isinstance(difference, Removal):
        return pairing.before.document, difference.before
    return pairing.after.document, difference.after


def _of_lines(mismatch: Mismatch, pairing: Pairing) -> str:
    """For RUN lines and expected diagnostics, which are no statements and have no operands."""
    first = mismatch.differences[0]
    if isinstance(first, Edit) and is_one_value(first.delta):
        spot = Spot(pairing, first)
        old, new = spot.targets()
        return (
            f"{spot.after.owner} was for {spot.before.document.target_name(old)}, "
            f"and is for {spot.after.document.target_name(new)}"
        )
    if not all(type(one) is type(first) and isinstance(one, Addition | Removal) for one in mismatch.differences):
        return ""
    document, row = place_of(pairing, first)
    verb = "added" if isinstance(first, Addition) else "removed"
    if len(mismatch.differences) == 1:
        return f"`{document.source.excerpt(*document.row_span(row), _LONGEST_QUOTE)}` was {verb}"
    names = dict.fromkeys(document.shapes[place_of(pairing, one)[1]].name for one in mismatch.differences)
    return f"{len(mismatch.differences):,} {listed(list(names))} lines were {verb}"


def following(differences: Sequence[Difference], pairing: Pairing, directives: str, settings: Settings) -> Mismatch:
    """A part that has marks and no sentence, for differences that follow from another finding."""

    def explain() -> Explanation:
        groups = []
        for one in differences:
            document, row = place_of(pairing, one)
            if isinstance(one, Edit):
                groups.append(marks_of(Spot(pairing, one), settings))
            elif not document.shapes[row].closes:
                marks = [Mark(*document.row_span(row))]
                groups.append((marks, []) if isinstance(one, Removal) else ([], marks))
        return Explanation("", *merged(groups))

    part = Mismatch(reason_in_checks(differences[0].reason), explain, differences=differences)
    part.pairing, part.directives = pairing, [directives]
    return part


def renumbering(names: Sequence[tuple[Pairing, FixedName]]) -> Mismatch:
    """One remark for all, with one example marked."""
    pairing = names[0][0]
    part = Mismatch(RENUMBERED, partial(_explain_renumbering, *names[0], len(names)), theme="checks renumbered")
    part.differences, part.places, part.pairing = [name for _, name in names], 1, pairing
    return part


def _explain_renumbering(pairing: Pairing, name: FixedName, total: int) -> Explanation:
    old, new, partner = pairing.before.document, pairing.after.document, pairing.before.slot_partners[name.slot]
    marks = []
    for document, row, slot in ((old, name.before, name.slot), (new, name.after, partner)):
        parts, hole = document.row_parts(row), slot - document.first_slots[row]
        leaf = next((node for node in parts.walk() if hole in node.holes and not node.children), parts)
        marks.append([Mark(*document.span(row, leaf))])
    message = f"{counted(total, 'literal name')} in check lines changed{', such as' if total > 1 else ':'} "
    message += f"{old.names[name.slot]} to {new.names[partner]}"
    return Explanation(message, marks[0], marks[1], Site(pairing.after, name.after).path())

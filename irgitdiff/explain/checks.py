"""Makes findings of the file out of those about a test's directives."""

from __future__ import annotations

import re
from collections.abc import Callable, Collection, Sequence
from functools import partial

from irgitdiff.check.differences import Difference, Edit, FixedName, Removal
from irgitdiff.check.expectations import CHECK_CHANGED, RENUMBERED, reason_in_checks
from irgitdiff.explain.causes import rows_to_mark
from irgitdiff.explain.directives import listed, place_of, sentence_on_checks, sentence_on_lines
from irgitdiff.explain.marks import marks_of, merged
from irgitdiff.explain.spots import Site, Spot
from irgitdiff.ir.document import Document
from irgitdiff.ir.pairing import Pairing
from irgitdiff.result import Explanation, Mark, Mismatch, Spans
from irgitdiff.settings import Settings
from irgitdiff.support.english import counted

Reword = Callable[[Explanation], Explanation]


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


def of_directives(
    mismatch: Mismatch, pairing: Pairing, prefix: str, functions: Sequence[str], display_name: Callable[[str], str]
) -> Mismatch:
    """Makes a finding of the file out of one of a document of directives. Only check lines have a prefix."""

    def reword(explanation: Explanation) -> Explanation:
        if prefix:
            message = sentence_on_checks(mismatch.differences, pairing, prefix, explanation.message)
        else:
            message = sentence_on_lines(mismatch.differences, pairing, explanation.message)
        steps = [step for step in explanation.path.split(" > ") if step and not step.startswith("@")]
        path = " > ".join([*functions[:1], *([prefix] if prefix else []), *steps])
        message = lead([prefix] if prefix else [], functions, display_name) + message
        return Explanation(message, explanation.before, explanation.after, path, explanation.notes)

    finding = reworded(mismatch, reword)
    finding.reason, finding.pairing, finding.symbols = reason_in_checks(mismatch.reason), pairing, functions
    finding.directives = [prefix or _name_of_first(mismatch, pairing)]
    finding.theme = f"{mismatch.theme} in {'checks' if prefix else finding.directives[0]}"
    return finding


def lead(prefixes: Sequence[str], functions: Sequence[str], display_name: Callable[[str], str]) -> str:
    """Such as `in CHECK of @f: `. Several functions are left for the report to list."""
    place = " of ".join(filter(None, [listed(prefixes), display_name(functions[0]) if len(functions) == 1 else ""]))
    return f"in {place}: " if place else ""


def _name_of_first(mismatch: Mismatch, pairing: Pairing) -> str:
    document, row = place_of(pairing, mismatch.differences[0])
    return document.shapes[row].name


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


def restyling_of(edits: Sequence[Difference], pairing: Pairing, settings: Settings, *, to_captures: bool) -> Mismatch:
    """Literals that became captures, or the reverse."""
    theme = "literals became captures" if to_captures else "captures became literals"
    rows = sorted({edit.after for edit in edits})

    def explain(marked: Collection[int]) -> Explanation:
        spots = [Spot(pairing, edit) for edit in edits if isinstance(edit, Edit) and edit.after in marked]
        old, new = spots[0].before.text(spots[0].delta.before), spots[0].after.text(spots[0].delta.after)
        message = f"`{old}` became `{new}`" if len(edits) == 1 else f"{theme}, such as `{old}` to `{new}`"
        return Explanation(message, *merged(marks_of(spot, settings) for spot in spots), spots[0].path())

    def abridge(spans: Spans) -> Mismatch:
        marked = rows_to_mark(pairing.after.document, rows, spans)
        abridged = Mismatch(CHECK_CHANGED, partial(explain, marked))
        abridged.omitted_places = len(rows) - len(marked)
        return abridged

    whole = partial(explain, set(rows))
    return Mismatch(CHECK_CHANGED, whole, differences=edits, places=len(rows), theme=theme, abridge=abridge)


def renumbering(pairing: Pairing, names: Sequence[FixedName]) -> Mismatch:
    """A document's part of the remark, with one example marked."""
    old, new, first = pairing.before.document, pairing.after.document, names[0]
    partner = pairing.before.slot_partners[first.slot]

    def explain() -> Explanation:
        example = f"{old.names[first.slot]} to {new.names[partner]}"
        path = Site(pairing.after, first.after).path()
        return Explanation(example, [_name_mark(old, first.slot)], [_name_mark(new, partner)], path)

    part = Mismatch(RENUMBERED, explain, differences=names, theme="literals renumbered in checks")
    part.pairing = pairing
    return part


def all_renumbered(parts: Sequence[Mismatch]) -> str:
    total, example = sum(len(part.differences) for part in parts), parts[0].message
    old, _, new = re.sub(r"_?\d+", "", example).partition(" to ")
    verb = f"{'was' if total == 1 else 'were'} {'renumbered' if old == new else 'renamed'}"
    return f"{counted(total, 'name')} {verb} in check lines{':' if total == 1 else ', such as'} {example}"


def _name_mark(document: Document, slot: int) -> Mark:
    row = document.row_of(slot)
    parts, hole = document.row_parts(row), slot - document.first_slots[row]
    return Mark(
        *document.span(row, next((one for one in parts.walk() if hole in one.holes and not one.children), parts))
    )

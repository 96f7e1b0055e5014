"""Sentences for the changes of directives that those for IR would misname."""

from __future__ import annotations

from collections.abc import Sequence

from irgitdiff.check.differences import Addition, Difference, Edit, Removal
from irgitdiff.explain.spots import Spot, is_one_value
from irgitdiff.ir.document import Document
from irgitdiff.ir.pairing import UNPAIRED, Pairing
from irgitdiff.support.english import counted
from irgitdiff.support.sequence import common_length

_LONGEST_QUOTE = 80
_LINES_SEARCHED = 50
"""For what became of a directive. It stands among the lines that were its neighbours."""


def listed(names: Sequence[str]) -> str:
    return " and ".join(filter(None, [", ".join(names[:-1]), *names[-1:]]))


def place_of(pairing: Pairing, difference: Difference) -> tuple[Document, int]:
    """The new side's row, if it has one."""
    if isinstance(difference, Removal):
        return pairing.before.document, difference.before
    return pairing.after.document, difference.after


def sentence_on_checks(differences: Sequence[Difference], pairing: Pairing, prefix: str, usual: str) -> str:
    """Check lines stand in no block, and not each of them is a statement."""
    first = differences[0]
    document, row = place_of(pairing, first)
    if not isinstance(first, Addition | Removal):
        name = document.shapes[row].name
        return usual.replace(f"`{name}` in {name}", f"`{name}`")
    usual = usual.replace("at the end of its block", "at the end").replace("at the end of the file", "at the end")
    removed, added = _unpaired_rows(differences)
    if removed and added:
        return usual
    rows = removed or added
    names = [document.shapes[one].name for one in rows if not document.shapes[one].closes]
    if len(names) == 1 and isinstance(first, Removal) and (lost := _lost_directive(pairing, row)):
        return lost
    if row in document.symbols or not all(name[:1].isalpha() and not name.startswith(prefix) for name in names[:1]):
        return _came_or_went(document, row, first, "check", len(names))
    return usual


def _unpaired_rows(differences: Sequence[Difference]) -> tuple[list[int], list[int]]:
    removed = [one.before for one in differences if isinstance(one, Removal)]
    return removed, [one.after for one in differences if isinstance(one, Addition)]


def sentence_on_lines(differences: Sequence[Difference], pairing: Pairing, usual: str) -> str:
    """For lit's own lines and expected diagnostics."""
    first = differences[0]
    document, row = place_of(pairing, first)
    if isinstance(first, Addition | Removal):
        removed, added = _unpaired_rows(differences)
        if removed and added:
            return f"{_lines(pairing.before.document, removed)} became {_lines(pairing.after.document, added)}"
        return _came_or_went(document, row, first, _keywords(document, removed or added), len(removed or added))
    if not isinstance(first, Edit) or not document.shapes[row].roles:
        return usual
    spot, others = Spot(pairing, first), len({one.after for one in differences}) - 1
    if is_one_value(first.delta):
        old, new = spot.targets()
        sentence = f"{spot.after.owner} was for {spot.before.document.target_name(old)}, "
        sentence += f"and is for {document.target_name(new)}"
    else:
        sentence = _changed_words(spot)
    return sentence + (f"; the same in {others:,} more" if others else "")


def _keywords(document: Document, rows: Sequence[int]) -> str:
    return listed(list(dict.fromkeys(document.shapes[row].name for row in rows)))


def _lines(document: Document, rows: Sequence[int]) -> str:
    if len(rows) > 1:
        return counted(len(rows), f"{_keywords(document, rows)} line")
    return f"`{document.source.excerpt(*document.row_span(rows[0]), _LONGEST_QUOTE)}`"


def _came_or_went(document: Document, row: int, difference: Difference, noun: str, lines: int) -> str:
    verb = "added" if isinstance(difference, Addition) else "removed"
    quote = _lines(document, [row])
    return f"{quote} was {verb}" if lines == 1 else f"{counted(lines, f'{noun} line')} were {verb}, from {quote} on"


def _changed_words(spot: Spot) -> str:
    """A message is prose, so all from its first changed word to its last is one change."""
    old, new = (
        site.document.shapes[site.row].text.replace("\0", "").replace("{{", " ").replace("}}", " ").split()
        for site in (spot.before, spot.after)
    )
    head = common_length(old, 0, new, 0, min(len(old), len(new)))
    tail = common_length(old[::-1], 0, new[::-1], 0, min(len(old), len(new)) - head)
    ours, theirs = (_shortened(" ".join(words[head : len(words) - tail])) for words in (old, new))
    if ours and theirs:
        return f"`{ours}` became `{theirs}`" + (f" in {spot.after.owner}" if head else "")
    if ours or theirs:
        return f"`{ours or theirs}` was {'removed from' if ours else 'added to'} {spot.after.owner}"
    return f"the spacing or the braces of {spot.after.owner} changed"


def _shortened(text: str) -> str:
    return text if len(text) <= _LONGEST_QUOTE else f"{text[: _LONGEST_QUOTE - 3]}..."


def _lost_directive(pairing: Pairing, row: int) -> str:
    """If a removed line is still there, under a head that is misspelt or another prefix's."""
    old, new, partners = pairing.before.document, pairing.after.document, pairing.before.partners
    directive, _, pattern = old.source.text[slice(*old.row_span(row))].partition(":")
    earlier = next((partners[one] for one in range(row, -1, -1) if partners[one] != UNPAIRED), None)
    first = new.source.line_of(new.starts[earlier]) + 1 if earlier is not None else old.source.line_of(old.starts[row])
    for line in range(first, first + _LINES_SEARCHED) if pattern.strip() else ():
        text = new.source.text[slice(*new.source.line_span(line))].rstrip()
        head = text.removesuffix(pattern.strip()).strip().lstrip(";/#* \t")
        if text.endswith(pattern.strip()) and head not in ("", f"{directive}:") and text not in old.source.text:
            return f"`{directive}:` became `{_shortened(head)}`, so `{_shortened(pattern.strip())}` is not checked"
    return ""

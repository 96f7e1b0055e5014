"""A file's test cases for JUnit: one for each function, with its listing."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from copy import copy

from irgitdiff.reasons import ERROR
from irgitdiff.render.listing.lister import Lister
from irgitdiff.render.new_lines import new_line_of
from irgitdiff.render.printable import printable
from irgitdiff.render.style import Style
from irgitdiff.render.terminal import draw_listing
from irgitdiff.result import Comparison, Mismatch
from irgitdiff.support.english import counted

WHOLE_FILE = "(file)"

_MOST_TEXT_OF_A_CASE = 60_000  # several reporters cut a failure at about 64,000 bytes
_MOST_TEXT_OF_A_FILE = 4_000_000  # characters; CI servers refuse very large reports
_MISMATCHES_IN_A_CASE = 300  # about as many as its text has room for
_LONGEST_MESSAGE = 1000


class Case:
    """A case passes unless it has a reason."""

    def __init__(self, name: str, *, reason: str = "", message: str = "", text: str = "", line: int = 0) -> None:
        self.name = name
        self.reason = reason
        self.message = message
        self.text = text
        self.line = line


def cases_of(comparison: Comparison, style: Style, *, remarks_fail: bool = False) -> list[Case]:
    by_symbol: dict[str, list[Mismatch]] = {name: [] for name in comparison.functions}
    for mismatch in comparison.mismatches:
        for symbol in dict.fromkeys(mismatch.symbols or [WHOLE_FILE]):
            by_symbol.setdefault(symbol or WHOLE_FILE, []).append(mismatch)
    roomy = copy(style)
    roomy.max_mismatches = None if style.max_mismatches is None else max(style.max_mismatches, _MISMATCHES_IN_A_CASE)
    lister, room = Lister(comparison, roomy), _MOST_TEXT_OF_A_FILE
    cases = []
    for symbol, mismatches in by_symbol.items():
        case = Case(symbol)
        has_room = room > 0
        if mismatches:
            text = "".join(draw_listing(lister.listing(mismatches, symbol), style)) if has_room else ""
            room -= len(text.encode())
            case.text = _within_limit(text, mismatches)
        if failing := [mismatch for mismatch in mismatches if remarks_fail or mismatch.severity == ERROR]:
            case.reason = failing[0].reason
            case.message = _tally(failing)
            if has_room:
                case.line = new_line_of(lister.line_map, failing[0])
                case.message = printable(f"{case.message}: {failing[0].message}")[:_LONGEST_MESSAGE]
        cases.append(case)
    return cases or [Case(WHOLE_FILE)]


def _within_limit(text: str, mismatches: Sequence[Mismatch]) -> str:
    """A listing that is cut, or for which the file has no room left, ends with the count of its findings."""
    data = text.encode()
    if 0 < len(data) <= _MOST_TEXT_OF_A_CASE:
        return text
    kept = data[:_MOST_TEXT_OF_A_CASE].rpartition(b"\n")[0].decode()
    return (
        f"{kept}\n...\n" * bool(kept)
        + f"no room to show {counted(len(mismatches), 'finding')} in full: {_tally(mismatches)}\n"
    )


def _tally(mismatches: Sequence[Mismatch]) -> str:
    reasons = Counter(mismatch.reason for mismatch in mismatches)
    return ", ".join(reason if number == 1 else f"{reason} ({number:,})" for reason, number in reasons.items())

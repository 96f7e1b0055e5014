"""For a statement with no counterpart: the closest unpaired one, and on request the candidates that were rejected."""

from __future__ import annotations

from array import array
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property
from operator import attrgetter

from irgitdiff.align.draft import can_pair
from irgitdiff.check.differences import Addition, Edit, Removal, Verdict
from irgitdiff.check.nodes import Differ
from irgitdiff.explain.spots import Spot, is_one_value, statement_name
from irgitdiff.explain.wording import line_of_row, sentence
from irgitdiff.ir.node import RESULT
from irgitdiff.ir.pairing import UNPAIRED, Pairing, Side
from irgitdiff.result import Mark, Note
from irgitdiff.settings import Settings
from irgitdiff.support.english import counted

TYPE_CHECKING = False
if TYPE_CHECKING:
    from irgitdiff.align.scorer import Considered, Words

_NEAREST_CANDIDATES = 20  # on either side; each costs a comparison
_MOST_REJECTIONS = 5
_WORTH_SUGGESTING = 3.0


class Suggester:
    def __init__(self, pairing: Pairing, verdict: Verdict, considered: Considered | None, settings: Settings) -> None:
        self._pairing, self._before = pairing, pairing.before
        self._unpaired_rows = (
            array("I", map(attrgetter("before"), verdict.of(Removal))),
            array("I", map(attrgetter("after"), verdict.of(Addition))),
        )
        self._considered, self._settings = considered, settings
        self._differ = Differ(pairing.before, settings)

    @cached_property
    def _words(self) -> Words:
        from irgitdiff.align.scorer import Words

        return Words()

    def notes(self, side: Side, rows: list[int]) -> list[Note]:
        """`rows` are the statements of one mismatch. Only one suggestion is made, the best for the first few."""
        scored = [
            (self._score(side, row, candidate), row, candidate)
            for row in rows[:_MOST_REJECTIONS]
            for candidate in self._candidates(side, row)
        ]
        notes = []
        if scored and (best := max(scored, key=lambda item: item[0]))[0] >= _WORTH_SUGGESTING:
            notes.append(self._note("did-you-mean", side, best[1], best[2], "did you mean"))
        if self._considered is not None:
            notes += self._rejections(side, rows, scored)
        return notes

    def _candidates(self, side: Side, row: int) -> list[int]:
        """The other side's unpaired statements near the place where this one would be."""
        others: Sequence[int] = self._unpaired_rows[side is self._before]
        partners = side.partners[max(row - 200, 0) : row]
        near = next((partner for partner in reversed(partners) if partner != UNPAIRED), 0)
        symbols, other = side.document.symbols, side.other.document
        if row in symbols:
            others = self._unpaired_symbols[side is self._before]
        middle = bisect_left(others, near)
        nearest = others[max(middle - _NEAREST_CANDIDATES, 0) : middle + _NEAREST_CANDIDATES]
        if row in symbols:
            return [candidate for candidate in nearest if other.symbols[candidate].noun == symbols[row].noun]
        return [candidate for candidate in nearest if other.symbol_at(candidate) == other.symbol_at(near)]

    @cached_property
    def _unpaired_symbols(self) -> tuple[list[int], list[int]]:
        removed, added = (side.unpaired(list(side.document.symbols)) for side in (self._before, self._before.other))
        return removed, added

    def _score(self, side: Side, row: int, candidate: int) -> float:
        if row not in side.document.symbols:
            document, other = side.document, side.other.document
            shapes = document.shapes[row], other.shapes[candidate]
            operands = {side.slot_partners[target] for target in document.flow.operands(row)}
            shared = len(operands.intersection(other.flow.operands(candidate))) / (len(operands) or 1)
            return (
                2 * (self._words.in_common(*shapes) + shared + (shapes[0].name == shapes[1].name)) * can_pair(*shapes)
            )
        from difflib import SequenceMatcher

        names = side.document.symbols[row].name, side.other.document.symbols[candidate].name
        return 4 * SequenceMatcher(None, names[0][:200], names[1][:200]).ratio()

    def _note(self, code: str, side: Side, row: int, candidate: int, lead: str, why: str = "") -> Note:
        is_before = side is self._before
        old, new = (row, candidate) if is_before else (candidate, row)
        deltas = [
            delta
            for delta in self._differ.of_rows(old, new).deltas
            if not (is_one_value(delta) and delta.after[0].kind == RESULT)  # unpaired, so they always differ
        ]
        other = side.other.document
        text = (
            f"{statement_name(other, candidate)} ({'new' if is_before else 'old'} line {line_of_row(other, candidate)})"
        )
        text = f"{lead} {text}{why or '?'}"
        if deltas:
            text += f" It differs: {sentence(Spot(self._pairing, Edit('', old, new, deltas[0])), self._settings)}"
            text += f", and in {counted(len(deltas) - 1, 'more place')}" * (len(deltas) > 1)
        marks = [Mark(*other.row_span(candidate))]
        return Note(code, text, () if is_before else marks, marks if is_before else ())

    def _rejections(self, side: Side, rows: list[int], nearby: list[tuple[float, int, int]]) -> list[Note]:
        from irgitdiff.align.scorer import ENOUGH

        weighed = [
            (score, row, candidate) for row in rows for candidate, score in self._weighed[side is self._before][row]
        ]
        seen = {item[1:] for item in weighed}
        notes = []
        for score, row, candidate in sorted(
            [*weighed, *(item for item in nearby if item[0] and item[1:] not in seen)], reverse=True
        )[:_MOST_REJECTIONS]:
            partner = side.other.partners[candidate]
            if partner != UNPAIRED:
                why = f"it was paired with line {line_of_row(side.document, partner)}"
            elif (row, candidate) not in seen:
                why = "it is not equal, and not between the same paired statements"
            elif score < ENOUGH:
                why = f"the evidence for it is {score:.1f}, and {ENOUGH} is needed"
            else:
                why = "pairing it would cross a better pair"
            lead = f"for line {line_of_row(side.document, row)}, rejected"
            notes.append(self._note("rejected-candidate", side, row, candidate, lead, f": {why}."))
        return notes

    @cached_property
    def _weighed(self) -> list[dict[int, list[tuple[int, float]]]]:
        """The candidates that the aligner scored: for each new row, and for each old row."""
        by_new, by_old = defaultdict(list), defaultdict(list)
        for (old, new), score in (self._considered or {}).items():
            by_new[new].append((old, score))
            by_old[old].append((new, score))
        return [by_new, by_old]

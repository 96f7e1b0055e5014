"""The causes that are symbols, or whole parts of a file, which only one side has."""

from __future__ import annotations

from collections.abc import Hashable
from functools import partial

from irgitdiff.check.differences import Difference
from irgitdiff.explain.causes import Cause, Causes, IsMarked
from irgitdiff.explain.marks import Marks, marks_of, merged
from irgitdiff.explain.patches import ByRow
from irgitdiff.explain.spots import Site
from irgitdiff.explain.statements import language_notes, statement_marks
from irgitdiff.explain.wording import some
from irgitdiff.ir.document import bare_name
from irgitdiff.result import DeferredExplanation, Explanation, Mark, Note
from irgitdiff.settings import Settings
from irgitdiff.support.bulk import column

TYPE_CHECKING = False
if TYPE_CHECKING:
    from irgitdiff.explain.suggestions import Suggester

_MANY = 4
"""Functions that lost their last call. Fewer are each worth a look."""
# Kinds of symbols that share a finding.
_COPIES = "copies of functions that stay"
_HELPERS = "private functions that only one change uses"
_UNCALLED = "functions that are no longer called"
_ACCESSORIES = "declarations and data that no other statements use"


class SymbolCollector:
    def __init__(
        self,
        causes: Causes,
        suggester: Suggester | None,
        settings: Settings,
        statements: ByRow,
        *,
        is_new: bool,
    ) -> None:
        """Takes the rows of its symbols out of `statements`, which has one side's unpaired rows."""
        self._side = causes.pairing.after if is_new else causes.pairing.before
        self._causes, self._suggester, self._document = causes, suggester, self._side.document
        self._settings = settings
        self._is_new, self._verb = is_new, "added" if is_new else "removed"
        self._cause_of = causes.of_added_row if is_new else causes.of_removed_row
        self._members: dict[Cause, list[int]] = {}
        self._symbols: dict[int, list[Difference]] = {}
        for row in filter(statements.__getitem__, self._document.symbols):
            rows = range(row, self._document.end_of(row))
            is_whole = len(self._side.unpaired(rows)) == len(rows)
            if is_whole or self._document.symbols[row].name:
                own = rows if is_whole else [row, rows[-1]]
                self._symbols[row] = list(filter(None, column(statements, own)))
                for one in own:
                    statements[one] = None

    def collect(self) -> None:
        """For after the patches. Symbols with bodies come first, as the others may have come or gone with them."""
        document = self._document
        owned = {row for row in self._symbols if document.symbols[row].owner}
        with_body = [row for row in self._symbols if document.shapes[row].opens]
        for row in reversed(with_body):  # callers are written after their callees
            users = {self._cause_of[document.row_of(slot)] for slot in self._uses(row)}
            if document.symbols[row].place_is_noise and len(users) == 1 and (cause := users.pop()):
                self._accompany(cause, row)  # it is no more than a region of the statements that call it
        with_body = [row for row in with_body if not self._cause_of[row]]
        uncalled = set() if self._is_new else set(filter(self._uses, with_body))
        for row in with_body:
            from irgitdiff.explain.symbols import original_of

            users = {self._cause_of[document.row_of(slot)] for slot in self._uses(row)}
            key: tuple[str, Hashable] = "", row
            if original_of(self._side, row):
                key = _COPIES, None
            elif len(uncalled) >= _MANY and row in uncalled:
                key = _UNCALLED, None
            elif document.symbols[row].is_renameable and len(users) == 1 and None not in users:
                key = _HELPERS, users.pop()
            self._file(row, key)
        for row in reversed([row for row in self._symbols if not document.shapes[row].opens and row not in owned]):
            # A table is written after the strings that it points to.
            users = {self._cause_of[document.row_of(slot)] for slot in self._uses(row)}
            is_accessory = document.symbols[row].is_renameable or document.symbols[row].noun in ("function", "type")
            if is_accessory and len(users) == 1 and (cause := users.pop()):
                self._accompany(cause, row)
            else:
                self._file(
                    row, (_ACCESSORIES, None) if is_accessory and len(users) > 1 and None not in users else ("", row)
                )
        for row in sorted(owned):
            owner = document.flow.symbol_named(document.symbols[row].owner, row)
            if owner is not None and (cause := self._cause_of[owner]):
                self._accompany(cause, row, is_named=False)
            else:
                self._file(row, ("", row))

    def _uses(self, row: int) -> list[int]:
        """Where its name is a slot or a free name."""
        document, name = self._document, bare_name(self._document.symbols[row].name)
        slot = next((slot for slot in document.slots(row) if bare_name(document.names[slot]) == name), None)
        return [] if slot is None else [use for use in document.flow.uses(document.targets[slot]) if use != slot]

    def _file(self, row: int, key: tuple[str, Hashable]) -> None:
        causes, document, differences = self._causes, self._document, self._symbols[row]
        if (cause := causes.get((self._verb, key))) is None:
            position = row if self._is_new else causes.position_of_old_row(row)
            theme = f"{document.symbols[row].noun} {self._verb}"
            cause = causes.add(
                (self._verb, key), Cause(differences[0].reason, theme, partial(self._explain, key[0]), position)
            )
        self._take(cause, row)
        cause.symbols.update(
            dict.fromkeys(document.symbols[one].name for one in self._rows(row) if one in document.symbols)
        )
        self._members.setdefault(cause, []).append(row)

    def _accompany(self, cause: Cause, row: int, *, is_named: bool = True) -> None:
        self._take(cause, row)
        self._causes.companions.setdefault(cause, []).insert(0, (self._side, row, is_named))

    def _take(self, cause: Cause, row: int) -> None:
        cause.wholes += self._symbols[row]
        for own in self._rows(row):
            self._cause_of[own] = cause

    def _rows(self, symbol: int) -> list[int]:
        return [one.after if self._is_new else one.before for one in self._symbols[symbol]]

    def _explain(self, kind: str, cause: Cause, is_marked: IsMarked) -> Explanation:
        members = sorted(self._members[cause])
        rows = [row for member in members for row in self._rows(member)]
        return DeferredExplanation(
            lambda: self._causes.with_companions(self._message(kind, members), cause),
            partial(self._marks, rows, cause, is_marked),
            Site(self._side, members[0]).path,
            partial(self._notes, members, rows),
        )

    def _message(self, kind: str, members: list[int]) -> str:
        if len(members) == 1:
            from irgitdiff.explain.symbols import symbol_sentence

            return symbol_sentence(self._side, members[0], self._verb)
        names = some([self._document.symbols[row].name for row in members], show=self._document.display_name)
        return f"{len(members):,} {kind} were {self._verb}: {names}"

    def _notes(self, members: list[int], rows: list[int], with_hints: bool) -> list[Note]:
        notes = language_notes(self._document, rows) if self._is_new else []
        if self._suggester and with_hints and len(members) == 1:
            notes += self._suggester.notes(self._side, members)
        return notes

    def _marks(self, rows: list[int], cause: Cause, is_marked: IsMarked) -> Marks:
        own: list[Mark] = statement_marks(self._document, rows)
        uses = [marks_of(spot, self._settings) for spot in cause.marked_spots(self._causes.pairing, is_marked)]
        return merged([([], own) if self._is_new else (own, []), *uses, *self._causes.companion_marks(cause)])

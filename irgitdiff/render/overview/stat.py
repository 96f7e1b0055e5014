"""How each function changed, in ops, as plain data."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import groupby

from irgitdiff.check.differences import Addition, Difference, Edit, Lookalike, Removal, Renaming, TextHunk, row_by_row
from irgitdiff.explain.syntaxes import OTHER_SYNTAX
from irgitdiff.ir.census import OUTSIDE, Census
from irgitdiff.ir.document import Document
from irgitdiff.ir.pairing import UNPAIRED, Pairing
from irgitdiff.ir.source import Source
from irgitdiff.reasons import ERROR
from irgitdiff.result import Comparison, Mismatch

OP, LINE = "op", "line"
TEXT_LANGUAGE = "text"


class Size:
    __slots__ = ("blocks", "loops", "ops")

    def __init__(self, ops: int, blocks: int = 0, loops: int = 0) -> None:
        self.ops, self.blocks, self.loops = ops, blocks, loops


class FunctionStat:
    """One row of the table: a function, all that stands outside a file's functions, or what is not IR."""

    def __init__(self, name: str, place: str, symbol: str = "", unit: str = OP) -> None:
        self.name = name
        """To show: demangled, or a phrase in brackets."""
        self.symbol = symbol
        """The real name, if it is a function."""
        self.old_name = ""
        """To show, if it had another."""
        self.place = place
        self.unit = unit
        """What `added`, `removed` and `changed` count."""
        self.before: Size | None = None
        self.after: Size | None = None
        """None on a side that lacks it."""
        self.added = self.removed = 0
        self.changed = 0
        """Edited, rewired or moved. A function's header and a block's label count here too."""
        self.kinds: Counter[str] = Counter()
        self.callees: Counter[str] = Counter()
        """Net gains, so a loss is negative."""
        self.edited: Counter[str] = Counter()
        """The changed statements that kept their kind."""

    @property
    def weight(self) -> int:
        return self.added + self.removed + self.changed


def stats_of(comparison: Comparison, most_drawn: int | None = None) -> list[FunctionStat]:
    """What its errors come to, the largest change first. Each error shows in some row.

    With `most_drawn`, the rows are for a summary: none has its details, and only so many have a name and a size.
    """
    errors = [mismatch for mismatch in comparison.mismatches if mismatch.severity == ERROR]
    if not errors:
        return []
    stats: list[FunctionStat] = []
    if errors[0].reason in ("file-added", "file-removed"):
        is_added = errors[0].reason == "file-added"
        source = comparison.after if is_added else comparison.before
        stats += _whole_file(source, comparison.read_lone_side(), most_drawn, is_added=is_added)
    elif comparison.pairing is None:
        stats.append(_of_text(comparison, (one for mismatch in errors for one in mismatch.differences)))
    else:
        errors = [part for mismatch in errors for part in parts_of(mismatch)]
        of_input = [one for mismatch in errors if not mismatch.pairing for one in mismatch.differences]
        if comparison.language != TEXT_LANGUAGE:
            stats += _OpCounter(comparison.pairing, most_drawn).of(of_input)
        elif of_input:
            stats.append(_of_lines("(text)", comparison, [(None, of_input)]))
        if of_checks := [mismatch for mismatch in errors if mismatch.pairing]:
            stats.append(_of_lines("(check lines)", comparison, [(one.pairing, one.differences) for one in of_checks]))
    return largest_first(stats)


def caveats(comparison: Comparison) -> list[str]:
    """The findings without which the counts would mislead."""
    return [mismatch.message for mismatch in comparison.mismatches if mismatch.theme == OTHER_SYNTAX]


def parts_of(mismatch: Mismatch) -> Iterator[Mismatch]:
    """Each has the differences of one pairing."""
    if not mismatch.parts:
        yield mismatch
    for part in mismatch.parts:
        yield from parts_of(part)


def largest_first(stats: Iterable[FunctionStat]) -> list[FunctionStat]:
    return sorted(stats, key=lambda stat: -stat.weight)


class _Half:
    def __init__(self, document: Document, sign: int, *, with_details: bool) -> None:
        self.document, self.census, self._sign, self.with_details = document, Census(document), sign, with_details

    def new_stat(self, function: int) -> FunctionStat:
        return FunctionStat("", "", "" if function == OUTSIDE else self.document.symbols[function].name)

    def name(self, stat: FunctionStat, function: int) -> None:
        document = self.document
        if function == OUTSIDE:
            has_functions = any(one.noun == "function" for one in document.symbols.values())
            stat.name, stat.place = "(outside functions)" if has_functions else "(program)", document.source.name
        else:
            stat.name = document.display_name(stat.symbol)
            stat.place = document.source.place(document.row_start(function))

    def size(self, function: int) -> Size:
        census, ops = self.census, self.census.ops(function)
        return Size(ops, census.blocks(function), census.loops(function)) if self.with_details else Size(ops)

    def kind(self, row: int) -> str:
        """The op's name. A declaration or a global goes by its own, which says more."""
        symbol = self.document.symbols.get(row)
        if symbol and symbol.name and row not in self.census.functions:
            return self.document.display_name(symbol.name)
        return self.document.shapes[row].name

    def count(self, stat: FunctionStat, row: int, *, with_callee: bool = True) -> None:
        stat.kinds[self.kind(row)] += self._sign
        if with_callee and (callee := self.document.callee(row)):
            stat.callees[self.document.display_name(callee)] += self._sign

    def come_or_go(self, stat: FunctionStat, rows: Iterable[int]) -> None:
        ops = list(filter(self.census.is_op, rows))
        for row in ops if self.with_details else ():
            self.count(stat, row)
        if self._sign > 0:
            stat.added += len(ops)
        else:
            stat.removed += len(ops)


class _OpCounter:
    def __init__(self, pairing: Pairing, most_drawn: int | None) -> None:
        self._pairing, self._most_drawn = pairing, most_drawn
        self._old = _Half(pairing.before.document, -1, with_details=most_drawn is None)
        self._new = _Half(pairing.after.document, 1, with_details=most_drawn is None)
        self._of_old: dict[int, FunctionStat] = {}
        self._of_new: dict[int, FunctionStat] = {}

    def of(self, differences: Iterable[Difference]) -> list[FunctionStat]:
        old, new = self._old, self._new
        paired: dict[int, bool] = {}
        lookalikes: list[Difference] = []
        for kind, run in groupby(differences, type):
            if kind is Removal:
                for function, rows in groupby([one.before for one in run], old.census.function_of):
                    old.come_or_go(self._before(function), rows)
            elif kind is Addition:
                for function, rows in groupby([one.after for one in run], new.census.function_of):
                    new.come_or_go(self._after(function), rows)
            elif kind is Lookalike:
                lookalikes += run
            else:
                self._note_pairs(run, paired)
        for row, is_renaming in paired.items():
            self._count_pair(row, is_renaming=is_renaming)
        for one in row_by_row(lookalikes):
            if one.before not in paired:
                self._count_pair(one.before, is_renaming=False)
        stats = list(dict.fromkeys([*self._of_new.values(), *self._of_old.values()]))
        for stat in stats:
            stat.changed += not stat.weight  # all that came or went is no op, such as a label or a line of text
        self._describe(set(largest_first(stats)[: self._most_drawn]))
        return stats

    def _note_pairs(self, differences: Iterable[Difference], paired: dict[int, bool]) -> None:
        """By their old rows, each with whether it has a symbol's new name."""
        for one in differences:
            if UNPAIRED in (one.before, one.after):
                self._after(OUTSIDE).changed += 1
            else:
                is_renaming = isinstance(one, Renaming) or (isinstance(one, Edit) and bool(one.renaming))
                for row in _old_rows(one):
                    paired[row] = paired.get(row, False) or is_renaming

    def _describe(self, drawn: set[FunctionStat]) -> None:
        old, new = self._old, self._new
        for function, stat in self._of_new.items():
            if stat in drawn:
                new.name(stat, function)
                stat.after = new.size(function)
        for function, stat in self._of_old.items():
            if stat in drawn:
                stat.before = old.size(function)
                if not stat.after:
                    old.name(stat, function)
                elif function != OUTSIDE and (name := old.document.symbols[function].name) != stat.symbol:
                    stat.old_name = old.document.display_name(name)

    def _count_pair(self, before: int, *, is_renaming: bool) -> None:
        old, new, after = self._old, self._new, self._pairing.before.partners[before]
        ours, theirs = self._before(old.census.function_of(before)), self._after(new.census.function_of(after))
        if ours is not theirs:
            old.come_or_go(ours, [before])
            new.come_or_go(theirs, [after])
            return
        ours.changed += 1
        if not new.with_details:
            return
        if (kind := new.kind(after)) == old.kind(before):
            ours.edited[kind] += 1
        if old.census.is_op(before) and new.census.is_op(after):
            old.count(ours, before, with_callee=not is_renaming)
            new.count(ours, after, with_callee=not is_renaming)

    def _after(self, function: int) -> FunctionStat:
        if function not in self._of_new:
            stat = self._of_new[function] = self._new.new_stat(function)
            partner = OUTSIDE if function == OUTSIDE else self._pairing.after.partners[function]
            if function == OUTSIDE or partner in self._old.census.functions:
                self._of_old[partner] = stat
        return self._of_new[function]

    def _before(self, function: int) -> FunctionStat:
        if function not in self._of_old:
            partner = OUTSIDE if function == OUTSIDE else self._pairing.before.partners[function]
            if function == OUTSIDE or partner in self._new.census.functions:
                return self._after(partner)
            self._of_old[function] = self._old.new_stat(function)
        return self._of_old[function]


def _old_rows(difference: Difference) -> list[int]:
    """Those that it changes. An edit of a definition changes all that lead to it."""
    rows = [difference.before]
    if isinstance(difference, Edit) and difference.definition:
        pending = [difference.definition]
        seen = set(pending)
        while pending:
            definition = pending.pop()
            rows += [row for row, _ in definition.rows]
            pending += (users := [user for user in definition.users if user not in seen])
            seen.update(users)
    return rows


def _whole_file(
    source: Source, document: Document | None, most_drawn: int | None, *, is_added: bool
) -> list[FunctionStat]:
    if document is None:
        stat = FunctionStat("(text)", source.name, unit=LINE)
        lines = 1 if source.binary else max(len(source.text.splitlines()), 1)
        stat.added, stat.removed = (lines, 0) if is_added else (0, lines)
        return [stat]
    half = _Half(document, 1 if is_added else -1, with_details=most_drawn is None)
    stats = {function: half.new_stat(function) for function in (*half.census.functions, OUTSIDE)}
    for function, rows in groupby(range(len(document.shapes)), half.census.function_of):
        half.come_or_go(stats[function], rows)
    for function in sorted(stats, key=lambda function: -stats[function].weight)[:most_drawn]:
        half.name(stat := stats[function], function)
        size = half.size(function)
        stat.before, stat.after = (None, size) if is_added else (size, None)
    return [stat for stat in stats.values() if stat.weight or stat.symbol or len(stats) == 1]


def _of_text(comparison: Comparison, differences: Iterable[Difference]) -> FunctionStat:
    stat = FunctionStat("(text)", comparison.after.name, unit=LINE)
    for one in differences:
        old, new = one.sides if isinstance(one, TextHunk) else ((), ())
        stat.removed += len(old)
        stat.added += len(new)
        stat.changed += not old and not new  # bytes
    return stat


def _of_lines(
    name: str, comparison: Comparison, found: Iterable[tuple[Pairing | None, Iterable[Difference]]]
) -> FunctionStat:
    stat = FunctionStat(name, comparison.after.name, unit=LINE)
    rows = {(pairing, one.before, one.after) for pairing, differences in found for one in differences}
    stat.added = sum(before == UNPAIRED != after for _, before, after in rows)
    stat.removed = sum(after == UNPAIRED != before for _, before, after in rows)
    stat.changed = len(rows) - stat.added - stat.removed
    return stat

"""The causes that are statements which only one side has. The same patch at many places is one cause."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator
from functools import partial

from irgitdiff.explain.causes import Cause, Causes, IsMarked
from irgitdiff.explain.literals import Literals
from irgitdiff.explain.marks import Marks, marks_of, merged
from irgitdiff.explain.patches import Patch, ties
from irgitdiff.explain.spots import Site, Spot, is_one_value, statement_name
from irgitdiff.explain.statements import heads_of, language_notes, listing, statement_marks, subject
from irgitdiff.explain.transforms import Inlining, Unrolling, copying
from irgitdiff.explain.wording import at_places, block_name, some
from irgitdiff.ir.document import BLOCK, OP, TEXT, Document
from irgitdiff.ir.pairing import Side
from irgitdiff.result import DeferredExplanation, Explanation, Note
from irgitdiff.settings import Settings
from irgitdiff.support.bulk import stretches
from irgitdiff.support.english import counted

TYPE_CHECKING = False
if TYPE_CHECKING:
    from irgitdiff.explain.suggestions import Suggester

_MOST_ROWS_WITH_SUGGESTIONS = 8
"""A rewritten region is full of like statements, and none of them is what was meant."""


class PatchCollector:
    def __init__(self, causes: Causes, inlining: Inlining, suggester: Suggester | None, settings: Settings) -> None:
        self._causes, self._inlining, self._suggester, self._settings = causes, inlining, suggester, settings
        self._pairing = causes.pairing
        self._before, self._after = self._pairing.before.document, self._pairing.after.document
        self._literals = {side: Literals(side.document) for side in (self._pairing.before, self._pairing.after)}
        self._unrolling = Unrolling(self._pairing)
        self._inlined: dict[Patch, list[int]] = {}

    def collect(self, patches: list[Patch]) -> None:
        for alike in self._folded(patches):
            first = alike[0]
            position = self._position(first)
            reason = max(first.added, first.removed, key=len)[0].reason
            cause = self._causes.add(first, Cause(reason, self._theme(first), partial(self._explain, alike), position))
            if first in self._inlined:
                cause.word_theme = partial(self._theme, first, self._before.display_name)
            cause.places = list(map(self._position, alike))
            for patch in alike:
                cause.wholes += [*patch.removed, *patch.added, *patch.moves]
                cause.edits += patch.edits
                new_rows = patch.new_rows[:1] + [one.after for one in (*patch.edits, *patch.moves)]
                cause.symbols.update(dict.fromkeys(map(self._after.symbol_at, new_rows)))
                cause.symbols.update(dict.fromkeys(map(self._causes.new_name_at, patch.old_rows[:1])))
                for row in patch.old_rows:
                    self._causes.of_removed_row[row] = cause
                for row in patch.new_rows:
                    self._causes.of_added_row[row] = cause

    def _folded(self, patches: list[Patch]) -> Iterator[list[Patch]]:
        """Only patches with the same ops are looked at more closely."""
        by_ops: dict[Hashable, list[Patch]] = defaultdict(list)
        by_content: dict[Hashable, list[Patch]] = defaultdict(list)
        for patch in patches:
            if calls := self._inlining.inlined_calls(patch):
                self._inlined[patch] = calls
                by_content[frozenset(map(self._before.callee, calls))].append(patch)
            else:
                by_ops[self._op_names(patch) if len(patches) > 1 else None].append(patch)
        for alike in by_ops.values():
            for patch in alike:
                by_content[patch if len(alike) == 1 else self._content(patch)].append(patch)
        return iter(by_content.values())

    def _sides(self, patch: Patch) -> tuple[tuple[Side, list[int]], tuple[Side, list[int]]]:
        return (self._pairing.before, patch.old_rows), (self._pairing.after, patch.new_rows)

    def _work(self, patch: Patch) -> list[tuple[Side, list[int]]]:
        """Its rows but the constants, which only one of the patches that share them has."""
        return [(side, self._literals[side].apart_from_them(rows)) for side, rows in self._sides(patch)]

    def _op_names(self, patch: Patch) -> Hashable:
        return tuple([tuple([side.document.shapes[row].name for row in rows]) for side, rows in self._work(patch)])

    def _content(self, patch: Patch) -> Hashable:
        texts = [tuple(map(self._literals[side].content, rows)) for side, rows in self._work(patch)]
        return *texts, ties(self._pairing, patch, self._literals)

    def _theme(self, patch: Patch, show: Callable[[str], str] = str) -> str:
        if patch in self._inlined:
            return f"{self._callees([patch], show)} inlined"
        old, new = (
            some(list({side.document.shapes[row].name: None for row in heads_of(side.document, rows)}))
            for side, rows in self._sides(patch)
        )
        return f"{old} replaced by {new}" if old and new else f"{new} added" if new else f"{old} removed"

    def _callees(self, patches: list[Patch], show: Callable[[str], str]) -> str:
        names = dict.fromkeys(self._before.callee(row) for patch in patches for row in self._inlined[patch])
        return some(list(names), show=show)

    def _explain(self, patches: list[Patch], cause: Cause, is_marked: IsMarked) -> Explanation:
        side, rows = self._sides(patches[0])[bool(patches[0].added)]
        return DeferredExplanation(
            lambda: self._causes.with_companions(self._message(patches), cause),
            partial(self._marks, patches, cause, is_marked),
            Site(side, rows[0]).path,
            partial(self._notes, patches),
        )

    def _notes(self, patches: list[Patch], with_hints: bool) -> list[Note]:
        first = patches[0]
        notes = language_notes(self._after, [row for patch in patches for row in patch.new_rows])
        side, rows = self._sides(first)[bool(first.added)]
        is_small = _size(first) <= _MOST_ROWS_WITH_SUGGESTIONS
        is_lone = is_small and not (first.added and first.removed) and side.document.shapes[rows[0]].kind != TEXT
        if self._suggester and with_hints and (is_lone or self._settings.explain):
            notes += self._suggester.notes(side, heads_of(side.document, rows))
        return notes

    def _marks(self, patches: list[Patch], cause: Cause, is_marked: IsMarked) -> Marks:
        marked = [patches[0], *(patch for patch in patches[1:] if is_marked(self._position(patch)))]
        old_rows = sorted(row for patch in marked for row in (*patch.old_rows, *(move.before for move in patch.moves)))
        new_rows = sorted(row for patch in marked for row in (*patch.new_rows, *(move.after for move in patch.moves)))
        groups: list[Marks] = [(statement_marks(self._before, old_rows), statement_marks(self._after, new_rows))]
        groups += [marks_of(spot, self._settings) for spot in cause.marked_spots(self._pairing, is_marked)]
        groups += self._causes.companion_marks(cause)
        return merged(groups)

    def _position(self, patch: Patch) -> int:
        return patch.added[0].after if patch.added else self._causes.position_of_old_row(patch.removed[0].before)

    def _turn_to_a_constant(self, patch: Patch) -> str:
        """If all that came is a constant which one statement reads, that reads another value."""
        old, new = self._literals.values()
        if len(patch.edits) != 1 or not patch.added or patch.moves or not is_one_value(patch.edits[0].delta):
            return ""
        if not all(row in known for known, rows in ((old, patch.old_rows), (new, patch.new_rows)) for row in rows):
            return ""
        spot = Spot(self._pairing, patch.edits[0])
        ours, theirs = spot.targets()
        was, now = old.written(self._before.row_of(ours)), new.written(self._after.row_of(theirs))
        if not now:
            return ""
        return f"{spot.after.owner} reads a new constant, which is `{now}`" + f"; was `{was}`" * (was not in ("", now))

    def _message(self, patches: list[Patch]) -> str:
        first = patches[0]
        if first in self._inlined:
            calls = sum(len(self._inlined[patch]) for patch in patches)
            size = counted(sum(len(heads_of(self._after, patch.new_rows)) for patch in patches), "statement")
            what, verb = ("the call", "was") if calls == 1 else (f"{calls:,} calls", "were")
            return f"{what} to {self._callees(patches, self._before.display_name)} {verb} inlined ({size})"
        if len(patches) == 1 and (unrolled := self._unrolling.sentence(first)):
            return unrolled
        if turned := self._turn_to_a_constant(first):
            return turned + at_places(len(patches))
        first = min(patches, key=_size)
        if first.added and first.removed:
            message = _replacement(*((side.document, rows) for side, rows in self._sides(first)))
        else:
            side, rows = self._sides(first)[bool(first.added)]
            message = _one_sided(side, rows, is_new=bool(first.added), says_where=len(patches) == 1)
        if first.parameters:
            message += f", with {counted(first.parameters, 'parameter')}"
        if first.moves:
            message += f", and {counted(len(first.moves), 'statement')} moved"
        has_shared = any(_size(patch) > _size(first) for patch in patches)
        return message + at_places(len(patches)) + ", with the constants that they share" * has_shared


def _size(patch: Patch) -> int:
    return len(patch.added) + len(patch.removed)


def _replacement(old: tuple[Document, list[int]], new: tuple[Document, list[int]]) -> str:
    old_heads, new_heads = heads_of(*old), heads_of(*new)
    if old[0].shapes[old[1][0]].kind == TEXT:
        return f"{counted(len(old_heads), 'line')} replaced by {len(new_heads):,}"
    came = listing(new[0], new_heads)
    is_namesake = len(old_heads) == 1 and old[0].shapes[old_heads[0]].kind == OP and listing(old[0], old_heads) == came
    return f"{subject(old[0], old_heads)} replaced by {'another ' * is_namesake}{came}"


def _one_sided(side: Side, rows: list[int], *, is_new: bool, says_where: bool) -> str:
    document, heads = side.document, heads_of(side.document, rows)
    first, end = document.shapes[heads[0]], max(map(document.end_of, heads))
    if first.kind == TEXT:
        return f"{counted(len(heads), 'line')} {'added' if is_new else 'removed'}"
    if first.closes:
        return f"a region was {'added to' if is_new else 'removed from'} {statement_name(document, heads[0])}"
    what = subject(document, heads)
    if any(
        len(side.unpaired(whole := range(row, document.end_of(row)))) < len(whole)
        for row in document.closers.keys() & heads
    ):
        return f"{what} {'put' if is_new else 'removed from'} around statements that stay"
    if is_new and says_where and (copy := copying(side, rows)):
        return f"{copy} was added"
    what += " inserted" if is_new else " removed"
    if (pieces := len(stretches(rows))) > 1:
        return f"{what}, in {pieces:,} pieces"
    if not says_where:
        return what
    following = document.shapes[end] if end < len(document.shapes) else None
    if following and following.kind == BLOCK == first.kind:
        return f"{what} before {block_name(document, end)}"
    if following and not following.closes and following.kind != BLOCK:
        return f"{what} before {statement_name(document, end)}"
    if first.kind == BLOCK:
        return f"{what} at the end of its region"
    return f"{what} at the end of {'its block' if document.parents[heads[0]] >= 0 else 'the file'}"

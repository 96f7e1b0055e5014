"""Proposes the pairing of two documents. It may guess as it likes: the checker decides the verdict."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Sequence

from irgitdiff.align.bodies import BodyAligner
from irgitdiff.align.budget import Budget
from irgitdiff.align.draft import Draft, new_pairing
from irgitdiff.align.parameters import pair_parameters
from irgitdiff.align.symbols import SymbolPairer
from irgitdiff.check.codes import Codes
from irgitdiff.check.nodes import Differ
from irgitdiff.check.pairing import Proposal
from irgitdiff.ir.document import STEM_COUNTS, Document, Shape
from irgitdiff.ir.pairing import UNPAIRED
from irgitdiff.settings import Settings

TYPE_CHECKING = False
if TYPE_CHECKING:
    from irgitdiff.align.scorer import Considered


class Workings:
    """What a report can say about how the pairing came about."""

    def __init__(self) -> None:
        self.is_coarse = False
        self.considered: Considered | None = None


class Aligner:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self.workings = Workings()

    def propose(self, before: Document, after: Document, codes: Codes) -> Proposal:
        draft, _ = new_pairing(before, after, codes.of_rows)
        files = _FileAligner(draft, Differ(draft, self._settings), self._settings)
        files.align()
        has_leftovers = UNPAIRED in draft.partners or UNPAIRED in draft.other.partners
        self.workings.is_coarse = files.budget.was_short or (codes.are_coarse and has_leftovers)
        self.workings.considered = files.considered
        del draft.other.other, draft.other  # so that the rest of the drafts is freed at once
        return draft.partners, draft.slot_partners, draft.identity_partners


class _FileAligner:
    def __init__(self, before: Draft, differ: Differ, settings: Settings) -> None:
        self._before, self._after = before, before.other
        self.budget = Budget(len(before.codes) + len(before.other.codes))
        self.considered: Considered | None = {} if settings.explain else None
        self._bodies = BodyAligner(before, differ, self.budget, self.considered)
        self._symbols = SymbolPairer(before, self.budget, settings.volatile_names)
        self._members = _members(before.document), _members(before.other.document)

    def align(self) -> None:
        rows = range(len(self._before.codes)), range(len(self._after.codes))
        has_like_symbols = len(rows[0]) == len(rows[1]) and _outline(self._before.document) == _outline(
            self._after.document
        )
        if not (has_like_symbols and self._bodies.pair_by_position(*rows, most_rewired=0)):
            self._align_scope(-1, -1)
        for row in self._before.changed_rows():
            pair_parameters(self._before, row)
        self._symbols.release_free_names()
        if self._before.document.has_identities and self._after.document.has_identities:
            self._pair_identities()

    def _align_scope(self, opener: int, other_opener: int) -> None:
        """Aligns what is inside two paired statements, or with -1 the two files."""
        ours, theirs = list(self._members[0].get(opener, ())), list(self._members[1].get(other_opener, ()))
        if ours or theirs:
            self._pair_members(ours, theirs)
        pairs = self._symbols.take_pairs()
        self._bodies.align(
            _loose_rows(self._before.document, opener, ours), _loose_rows(self._after.document, other_opener, theirs)
        )
        self._align_inside(pairs)
        # What is left may be told by its uses, which are in the bodies; and it may have bodies and uses in turn.
        for need_equal_content in (True, False):
            while (
                self._before.unpaired(ours)
                and self._after.unpaired(theirs)
                and (
                    (
                        self.budget.allows(len(ours))
                        and self._symbols.pair_by_use(ours, theirs, need_equal_content=need_equal_content)
                    )
                    or self._symbols.pair_unused(ours, theirs, need_equal_content=need_equal_content)
                )
            ):
                self._align_inside(self._symbols.take_pairs())
        if self._before.unpaired(ours) and self._after.unpaired(theirs):
            self._symbols.pair_last(ours, theirs)
            self._align_inside(self._symbols.take_pairs())

    def _pair_members(self, ours: list[int], theirs: list[int]) -> None:
        """A module that one side lacks gives way to its members, which may well be on both."""
        while True:
            self._symbols.pair_by_name(ours, theirs)
            self._symbols.pair_renamed(ours, theirs)
            dissolved = False
            for side, rows, members in zip((self._before, self._after), (ours, theirs), self._members, strict=True):
                if modules := {row for row in side.unpaired(rows) if row in members}:
                    rows[:] = sorted({*rows, *(member for row in modules for member in members[row])} - modules)
                    dissolved = True
            if not dissolved:
                return

    def _align_inside(self, pairs: list[tuple[int, int]]) -> None:
        for row, other_row in pairs:
            if self._before.document.shapes[row].opens and self._after.document.shapes[other_row].opens:
                self._align_scope(row, other_row)
                self._before.pair_closers([row])

    def _pair_identities(self) -> None:
        """Each is paired with the one that most often stands in its place."""
        before, after = self._before.document, self._after.document
        carriers = {shape for shape in before.distinct_shapes if before.identities(shape)}
        shape_pairs: Counter[tuple[Shape, Shape]] = Counter(
            (before.shapes[row], after.shapes[partner])
            for row in before.rows_with(carriers)
            if (partner := self._before.partners[row]) != UNPAIRED
        )
        votes: Counter[tuple[str, str]] = Counter()
        for (shape, other_shape), times in shape_pairs.items():
            lists = [(before.identities(shape), after.identities(other_shape))]
            if len(lists[0][0]) != len(lists[0][1]):
                by_key = {node.key: node.identities for node in after.parts(other_shape).walk()}
                lists = [(node.identities, by_key.get(node.key, ())) for node in before.parts(shape).walk()]
            for ours, theirs in lists:
                for pair in zip(ours, theirs, strict=False):
                    votes[pair] += times
        partners, other_partners = self._before.identity_partners, self._after.identity_partners
        for (identity, other), _ in sorted(votes.items(), key=lambda vote: (-vote[1], vote[0][0] != vote[0][1])):
            if identity not in partners and other not in other_partners:
                partners[identity], other_partners[other] = other, identity


def _outline(document: Document) -> tuple[list[tuple[int, str]], list[str]]:
    """The symbols, and the order in which private ones are named."""
    private = {symbol.name for symbol in document.symbols.values() if symbol.renaming == STEM_COUNTS}
    mentions = list(filter(private.__contains__, document.names)) if private else []
    return [(row, symbol.name) for row, symbol in document.symbols.items()], mentions


def _members(document: Document) -> dict[int, list[int]]:
    """The movable symbols, by the row that opens their region."""
    members = defaultdict(list)
    for row, symbol in document.symbols.items():
        if symbol.movable:
            members[document.parents[row]].append(row)
    return members


def _loose_rows(document: Document, opener: int, members: list[int]) -> Sequence[int]:
    """The rows inside a statement that belong to none of these symbols, without the one that ends it."""
    start, end = opener + 1, document.end_of(opener) - 1 if opener >= 0 else len(document.shapes)
    if not members:
        return range(start, end)
    rows: list[int] = []
    for member in members:
        rows += range(start, member)
        start = document.end_of(member)
    return rows + list(range(start, end))

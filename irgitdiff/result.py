"""What a comparison gives: the one result that every output is made from."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Collection, Sequence
from functools import cached_property, partial

from irgitdiff.check.differences import Difference
from irgitdiff.ir.document import Document
from irgitdiff.ir.pairing import UNPAIRED, Pairing
from irgitdiff.ir.source import Source
from irgitdiff.reasons import ERROR
from irgitdiff.settings import Settings

TYPE_CHECKING = False
if TYPE_CHECKING:
    from irgitdiff.ir.constant import Constant

Spans = Sequence[tuple[int, int]]

_HINTS = ("did-you-mean", "rejected-candidate", "uses")


class Mark:
    """A span of one side's text. An added or removed statement is marked whole, regions included."""

    __slots__ = ("element", "end", "label", "replaces", "start")

    def __init__(self, start: int, end: int, label: str = "", element: ElementMark | None = None) -> None:
        self.start = start
        self.end = end
        self.label = label
        self.element = element
        """Set if the span lies in a constant, which is then best shown decoded."""
        self.replaces: Mark | None = None
        """For words of the new side: the old side's mark for those that stood in their place."""


class ElementMark:
    """One element of a constant whose whole literal is between `start` and `end`."""

    __slots__ = ("constant", "end", "index", "start")

    def __init__(self, constant: Constant, index: int, start: int, end: int) -> None:
        self.constant = constant
        self.index = index
        """Row-major."""
        self.start = start
        self.end = end


class Note:
    """More about a mismatch, such as `did-you-mean`, `unsupported-types`, `uses` or `rejected-candidate`."""

    __slots__ = ("after", "before", "code", "text")

    def __init__(self, code: str, text: str, before: Sequence[Mark] = (), after: Sequence[Mark] = ()) -> None:
        self.code = code
        self.text = text
        self.before = before
        self.after = after
        """Places that are related, and did not change themselves."""


class Explanation:
    """The part of a mismatch that takes time to work out."""

    __slots__ = ("after", "before", "message", "notes", "path")

    def __init__(
        self, message: str, before: Sequence[Mark], after: Sequence[Mark], path: str = "", notes: Sequence[Note] = ()
    ) -> None:
        self.message = message
        self.before = before
        self.after = after
        self.path = path
        self.notes = notes

    def notes_but_hints(self) -> Sequence[Note]:
        return [note for note in self.notes if note.code not in _HINTS]


class DeferredExplanation(Explanation):
    """Each part is found when it is asked for. A listing needs no marks and no path, and often no hints or message."""

    def __init__(
        self,
        word: Callable[[], str],
        find_marks: Callable[[], tuple[Sequence[Mark], Sequence[Mark]]],
        find_path: Callable[[], str],
        find_notes: Callable[[bool], Sequence[Note]] = lambda with_hints: (),
    ) -> None:
        self._word, self._find_marks, self._find_path, self._find_notes = word, find_marks, find_path, find_notes

    @cached_property
    def message(self) -> str:  # type: ignore[override]
        return self._word()

    @cached_property
    def path(self) -> str:  # type: ignore[override]
        return self._find_path()

    @cached_property
    def notes(self) -> Sequence[Note]:  # type: ignore[override]
        return self._find_notes(True)

    def notes_but_hints(self) -> Sequence[Note]:
        return self._find_notes(False)

    @cached_property
    def _marks(self) -> tuple[Sequence[Mark], Sequence[Mark]]:
        return self._find_marks()

    @cached_property
    def before(self) -> Sequence[Mark]:  # type: ignore[override]
        return self._marks[0]

    @cached_property
    def after(self) -> Sequence[Mark]:  # type: ignore[override]
        return self._marks[1]


UNWORDED = partial(Explanation, "", (), ())
"""For a mismatch that is only counted."""


class Mismatch:
    """One cause of difference, with all its places. It is put into words when somebody first asks."""

    __slots__ = (
        "_abridge",
        "_abridged",
        "_explained",
        "_kinds",
        "differences",
        "directives",
        "explain",
        "omitted_places",
        "pairing",
        "parts",
        "places",
        "reason",
        "severity",
        "symbols",
        "theme",
        "word_theme",
    )

    def __init__(
        self,
        reason: str,
        explain: Callable[[], Explanation],
        *,
        differences: Sequence[Difference] = (),
        symbols: Sequence[str] = (),
        places: int = 1,
        theme: str = "",
        abridge: Callable[[Spans], Mismatch] | None = None,
    ) -> None:
        self.reason = reason
        self.severity = ERROR
        """`error` or `remark`."""
        self.differences = differences
        """What the checker found. Each difference belongs to one mismatch."""
        self.pairing: Pairing | None = None
        """Whose rows the differences name, if that is one of the comparison's `further_pairings`."""
        self.parts: Sequence[Mismatch] = ()
        """If it joins findings of several documents: those, each with its own pairing and differences."""
        self.directives: Sequence[str] = ()
        """The check prefixes and other directives, such as `RUN`, that it is about."""
        self.symbols = symbols
        """Every function or other symbol that it affects."""
        self.places = places
        self.theme = theme or reason.replace("-", " ")
        """A phrase that like mismatches share across files, such as "`nuw` added"."""
        self.word_theme: Callable[[], str] | None = None
        """Set if that has mangled names. Demangling those of every mismatch would take longer than explaining."""
        self.omitted_places = 0
        """How many have no marks, if it is abridged."""
        self.explain = explain
        """Works out the whole explanation, and does not keep it."""
        self._abridge = abridge
        self._abridged: Mismatch | None = None
        self._explained: Explanation | None = None
        self._kinds: Counter[type[Difference]] | None = None

    @property
    def size(self) -> int:
        """How many differences it has, where each row of a run is one."""
        return sum([one.length for one in self.differences])

    @property
    def kinds(self) -> Counter[type[Difference]]:
        """How many differences it has of each class."""
        self._kinds = self._kinds or Counter(map(type, self.differences))
        return self._kinds

    @property
    def shown_theme(self) -> str:
        return self.word_theme() if self.word_theme else self.theme

    @property
    def is_long(self) -> bool:
        """Whether it has so many places that it can be abridged."""
        return self._abridge is not None

    def abridged_but_for(self, spans: Spans) -> Mismatch:
        """If it has very many places: with marks for only the first few, and those in these spans of the new side."""
        if self._abridge is None:
            return self
        abridged = self._abridge(spans)
        abridged.severity = self.severity
        return abridged

    @property
    def abridged(self) -> Mismatch:
        if self._abridge and not self._abridged:
            self._abridged = self.abridged_but_for(())
        return self._abridged or self

    @property
    def _explanation(self) -> Explanation:
        self._explained = self._explained or self.explain()
        return self._explained

    @property
    def symbol(self) -> str:
        """The first symbol that it affects, or nothing."""
        return self.symbols[0] if self.symbols else ""

    @property
    def message(self) -> str:
        return self.abridged._explanation.message

    @property
    def path(self) -> str:
        """The way to its first place, such as `@main > scf.for > arith.addi > operand 1`."""
        return self.abridged._explanation.path

    @property
    def before(self) -> Sequence[Mark]:
        """The spans that changed on the old side, in order."""
        return self._explanation.before

    @property
    def after(self) -> Sequence[Mark]:
        return self._explanation.after

    @property
    def notes(self) -> Sequence[Note]:
        return self._explanation.notes

    def notes_but_hints(self) -> Sequence[Note]:
        """Without those that only help to look further: suggestions, and where a definition is used."""
        return self._explanation.notes_but_hints()

    def __repr__(self) -> str:
        return f"<{self.severity}[{self.reason}]: {self.message}>"


class Comparison:
    """The result for one pair of files."""

    def __init__(self, before: Source, after: Source, language: str) -> None:
        self.before = before
        self.after = after
        """A missing side is empty."""
        self.language = language
        self.settings = Settings()
        self.equal = False
        """The checker's verdict: whether no difference is an error."""
        self.mismatches: list[Mismatch] = []
        """Errors in the order of the file, then remarks."""
        self.ignored: dict[str, int] = {}
        """How much was excused, by a singular noun phrase whose plural adds an s: `renamed value`."""
        self.notices: list[str] = []
        """Sentences about the comparison itself: why it is of text, or that the alignment is coarse."""
        self.functions: list[str] = []
        """The functions of both sides, each once, whether they changed or not."""
        self.pairing: Pairing | None = None
        """None if it was compared as text. A function whose text both sides have may be one `SKIPPED` row."""
        self.matched_patterns: Collection[str] | None = None
        """Those of `--function` that choose one of its symbols. None if it was not narrowed."""
        self.further_pairings: list[Pairing] = []
        """Of other documents in the same two sources, such as check lines. No two pairings share a line."""
        self.read_lone_side: Callable[[], Document | None] = lambda: None
        """Of a file that was added or removed, if it is IR."""
        self.pairing_with: Callable[[Collection[str]], Pairing | None] = lambda functions: None
        """Pairs the files again, with these functions read even if they are equal."""
        self.equal_lines: Callable[[], Sequence[tuple[int, int]]] = lambda: ()
        """If it was compared as text: each old line that is unchanged, with its new line."""

    @property
    def documents(self) -> tuple[Document, Document] | None:
        return (self.pairing.before.document, self.pairing.after.document) if self.pairing else None

    def display_name(self, symbol: str) -> str:
        """A symbol of either side, as people read it."""
        return self.pairing.after.document.display_name(symbol) if self.pairing else symbol

    def parts_of(self, mismatch: Mismatch) -> list[tuple[Pairing | None, Mismatch]]:
        """A mismatch's parts, or else itself: each with the pairing whose rows it is about, if it is about rows."""
        return [
            ((part.pairing or self.pairing) if _is_about_rows(part) else None, part)
            for part in mismatch.parts or [mismatch]
        ]


def _is_about_rows(mismatch: Mismatch) -> bool:
    return any(one.before != UNPAIRED or one.after != UNPAIRED for one in mismatch.differences[:1])

"""What a log is read into: dumps, each with the pieces of IR that it prints."""

from __future__ import annotations

import os
import re
from collections import Counter
from collections.abc import Collection, Hashable, Iterable, Iterator, Sequence
from copy import copy
from functools import cached_property
from glob import escape

from irgitdiff.check.narrowing import patterns_matching
from irgitdiff.engine import compare_sources
from irgitdiff.ir.outline import Outline, Span, Unit
from irgitdiff.ir.source import Source
from irgitdiff.languages import TEXT
from irgitdiff.passes.excerpt import Excerpt, subtract
from irgitdiff.result import Comparison
from irgitdiff.settings import Settings
from irgitdiff.support.garbage import collect_when_due

# When a dump was printed.
BEFORE = "before"
AFTER = "after"
OUTSIDE = "outside"  # of any pass: the tool's input or its output

# What a banner says about its pass, or what became of the dump.
FAILED = "failed"
DELETED = "deleted"  # the pass deleted the loop or function that it ran on
OMITTED = "omitted"  # the pass changed nothing, so nothing was printed
CUT_SHORT = "cut short"
UNREADABLE = "unreadable"

# A scope, beside `MODULE` and the names of units.
LOOP = "loop"  # with its name, if it has one, and ` in @function`

_SYMBOL = r'(?:@|%(?="?(?:struct|class|union)\.))(?:[\w$.-]++|"[^"\n]*+")'

ELIDED = "the dumps leave out the data of some constants, which was not compared"


class Piece:
    """A program, or a function or other named part of one. A tool overrides what it prints in its own way."""

    is_confined = True
    """Whether a pass that prints this piece can change nothing outside it."""

    def __init__(self, log: Source, outline: Outline, unit: Unit) -> None:
        self.log = log
        self.outline = outline
        self.unit = unit
        self.span, self.kind, self.name, self.is_whole = unit.span, unit.kind, unit.name, unit.is_whole
        self.root = self
        """The outermost piece that was printed with it."""
        self.is_in_chosen = False
        """Whether `--function` chooses a module that holds it, or a namesake of it."""

    @property
    def text(self) -> str:
        return self.log.text[self.span[0] : self.span[1]]

    @property
    def is_program(self) -> bool:
        """Whether it is the whole program, or one of several that have nothing to do with each other."""
        return self.is_whole

    @property
    def manner(self) -> Hashable:
        """All that bears on its comparisons beside its text. None if that is not known."""
        return None

    @cached_property
    def children(self) -> dict[str, Piece]:
        """The parts that a later dump may print by themselves."""
        children: dict[str, Piece] = {}
        for child in self.find_children():
            child.root = self.root
            children[f"{child.name} {len(children)}" if child.name in children else child.name] = child
        return children

    def find_children(self) -> Iterable[Piece]:
        return ()

    def descendants(self) -> Iterator[Piece]:
        for child in self.children.values():
            yield child
            yield from child.descendants()

    @cached_property
    def symbols_inside(self) -> frozenset[str]:
        """The names of the innermost parts, which tell a module from its namesakes."""
        names = (name for child in self.children.values() for name in child.symbols_inside or [child.name])
        return frozenset(filter(None, names))

    def is_related_to(self, namesake: Piece) -> bool:
        """False if the two hold other symbols altogether."""
        ours, theirs = self.symbols_inside, namesake.symbols_inside
        return not (ours and theirs and ours.isdisjoint(theirs))

    @cached_property
    def definitions(self) -> dict[str, Span]:
        """Of a root: the aliases, metadata nodes and the like that were printed with it."""
        return self.outline.definitions(self.unit)

    def used_definitions(self, spans: Iterable[Span]) -> dict[str, Span]:
        """The definitions that parts of the log lead to."""
        used: dict[str, Span] = {}
        known = self.root.definitions
        while known and (text := "".join([self.log.text[start:end] for start, end in spans])):
            found = {
                name: known[name] for name in set(self.outline.references(text)) if name in known and name not in used
            }
            used |= found
            spans = found.values()
        return used

    @cached_property
    def unprinted_definitions(self) -> dict[Span, str]:
        """The used definitions that a dump of this piece alone would lack, with their content, in the order of use."""
        return {}

    def left_out(self) -> str:
        """A notice, if it refers to content that it does not print."""
        if not (self.is_program and self.outline.may_elide(self.text)):
            return ""
        mismatches = self.compare(self, Settings()).mismatches
        return ELIDED if any(mismatch.reason == "constant-elided" for mismatch in mismatches) else ""

    @property
    def is_run_on(self) -> bool:
        """Whether a pass on every part of its kind prints it."""
        return self.text.rstrip().endswith("}")

    def may_be(self, other: Piece) -> bool:
        """Whether a namesake may be this piece at another time."""
        return True

    @cached_property
    def words(self) -> Counter[str]:
        """For telling namesakes apart."""
        return Counter(self.text.split())

    @cached_property
    def fingerprint(self) -> int:
        """Of its words. It guides a guess, and never a verdict."""
        return hash(frozenset(self.words.items()))

    def is_same(self, other: Piece) -> bool:
        """A cheap test, which may miss."""
        return self.root is self and other.root is other and self.text == other.text

    def excerpt(self, without: Collection[str] = (), tail: str = "") -> Excerpt:
        """Its text without some of its children, and with the definitions that the rest uses."""
        if self.root is self and not without:
            return Excerpt(self.log, [self.span])
        holes = [self.children[name].span for name in without]
        spans = subtract(self.span, [*holes, *self.definitions.values()] if self.root is self else holes)
        return Excerpt(self.log, sorted([*spans, *self.used_definitions(spans).values()]), tail=tail)

    def compare(self, after: Piece, settings: Settings, without: Collection[str] = ()) -> Comparison:
        old, new = self.excerpt(without), after.excerpt(without)
        # The children that are left out know a private symbol only by its name, so that must tell which it is.
        if without and old.text != new.text and (names := self._named_by(without) & after._named_by(without)):
            old, new = (piece.excerpt(without, self.keeping(sorted(names))) for piece in (self, after))
        if without and settings.chosen_symbols:
            settings = self._with_data_of_chosen(without, settings)
        return self.compare_excerpts(old, new, settings)

    def _with_data_of_chosen(self, without: Collection[str], settings: Settings) -> Settings:
        """The data that a chosen function uses counts with it, though the function is left out here."""
        chosen = [name for name in without if patterns_matching(self.children[name].name, settings.chosen_symbols)]
        settings = copy(settings)
        settings.chosen_symbols += tuple(map(escape, sorted(self._named_by(chosen).difference(self.children))))
        return settings

    def _named_by(self, children: Collection[str]) -> set[str]:
        return {name for child in children for name in re.findall(_SYMBOL, self.children[child].text)}

    def keeping(self, names: Sequence[str]) -> str:
        """Text that adds nothing to the program, but makes the names of these symbols count."""
        return ""

    def compare_in_full(self, after: Piece, settings: Settings) -> Comparison:
        """Two children, with their `unprinted_definitions`."""
        return self.compare_excerpts(self.excerpt(), after.excerpt(), settings)

    def compare_strictly(self, after: Piece, settings: Settings) -> Comparison:
        """For two dumps in which, as far as the log tells, all else is the same."""
        return self.compare(after, settings)

    def compare_excerpts(self, before: Excerpt, after: Excerpt, settings: Settings) -> Comparison:
        collect_when_due(len(before.text) + len(after.text))
        settings = copy(settings)
        settings.language = settings.language or self.outline.language
        notices: list[str] = []
        if settings.language != TEXT:
            comparison = compare_sources(before, after, settings)
            if comparison.documents:
                return comparison
            settings.language, notices = TEXT, comparison.notices
        # Text is compared by counting its lines, which an excerpt numbers in its own way.
        old, new = Source(before.text), Source(after.text)
        comparison = compare_sources(old, new, settings)
        counted_lines = comparison.equal_lines
        comparison.before, comparison.after, comparison.notices = before, after, notices
        comparison.equal_lines = lambda: [
            (before.line_of(old.line_span(ours)[0]), after.line_of(new.line_span(theirs)[0]))
            for ours, theirs in counted_lines()
        ]
        return comparison


class Program(Piece):
    """One of several that a run compiles, known by its name."""

    @property
    def is_program(self) -> bool:
        return True


class Fragment(Piece):
    """Some blocks of a function, such as a loop. It has the kind and the name of that function."""

    turn = 0
    """Counts the times that the loop passes started over, as they do for each loop."""

    def lines(self) -> set[int]:
        """The lines of the log that its blocks stand on."""
        raise NotImplementedError

    def is_in(self, other: Piece) -> bool:
        """Whether a function or another fragment has each of these blocks as it is."""
        raise NotImplementedError

    def shared_with(self, other: Piece) -> Fragment:
        """The other's blocks that are the same as some of these."""
        raise NotImplementedError

    def counterpart(self, other: Piece) -> Fragment:
        """The other's blocks that are most like these."""
        raise NotImplementedError

    def continues(self, earlier: Fragment) -> bool:
        """Whether both are of one loop."""
        raise NotImplementedError


class Dump:
    """One banner of a log, and what stands under it."""

    def __init__(self, log: Source, offset: int, when: str, name: str, *, flag: str = "", scope: str = "") -> None:
        self.log = log
        self.offset = offset
        self.when = when
        self.name = name
        self.flag = flag
        """The pass's name on a command line, if the banner has that too."""
        self.scope = scope
        """What the pass ran on: `module`, `@main`, `loop in @main`."""
        self.event = ""
        self.problem = ""
        """Why it could not be read. It then has no pieces."""
        self.pieces: Sequence[Piece] = ()
        self.unprinted: Piece | None = None
        """An empty piece that names the function which the pass changed without printing it."""
        self.notice = ""
        """What was passed over beside it."""
        self.file = os.path.basename(log.name)
        """What a list of a folder calls it."""
        self.number = 0
        """Of its pass, from 1. The dumps before and after one pass share it."""

    @property
    def title(self) -> str:
        return self.flag or self.name

    @property
    def part(self) -> str:
        """Its scope, or the function if that is a loop."""
        _, found, function = self.scope.partition(" in @") if self.scope.lower().startswith(LOOP) else ("", "", "")
        return f"@{function}" if found else self.scope

    @property
    def line(self) -> int:
        return self.log.line_of(self.offset)

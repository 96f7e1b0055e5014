"""The check lines of one prefix, as a document."""

from __future__ import annotations

import re
from array import array
from bisect import bisect_left
from collections.abc import Collection, Sequence
from functools import cache, cached_property
from itertools import accumulate, compress, count

from irgitdiff.check.codes import Codes
from irgitdiff.ir.document import OP, Document, Shape, Symbol
from irgitdiff.ir.node import GROUP, HOLE, Node
from irgitdiff.ir.source import Source
from irgitdiff.languages.checks import syntax
from irgitdiff.languages.checks.lifting import hole_widths, lift
from irgitdiff.languages.checks.patterns import CAPTURE, LINE, Pattern
from irgitdiff.languages.checks.tokens import parse_pattern

LANGUAGE = "checks"
_END_OF_FUNCTION = Shape("", "", "", kind=OP, closes=True)


class Patterns(dict[str, Pattern]):
    """Those of one prefix by their text, for both sides."""

    def __init__(self, prefix: str, spacing: int) -> None:
        self.prefix, self._spacing = prefix, spacing
        self.ending_header = cache(Pattern.ending_header)

    def __missing__(self, text: str) -> Pattern:
        pattern = self[text] = Pattern(text, self.prefix, self._spacing)
        return pattern


class CheckDocument(Document):
    """It is made in steps: the rows here, then `divide`, then the targets by `binding` and `loose`."""

    def __init__(self, source: Source, patterns: Patterns, hiding: Collection[str]) -> None:
        """The directives of the `hiding` prefixes hide the rest of their line."""
        super().__init__(source, LANGUAGE)
        self.prefix = patterns.prefix
        self.line_starts, lines = _find_lines(source.text, self.prefix, hiding)
        holed, self.names = lift(lines) if lines else ([], [])
        self.patterns = list(map(patterns.__getitem__, holed))
        """For each line. The rows are these, and one more at the end of each function."""
        for line in self.headers:
            while (line := line + 1) < len(holed) and self.patterns[line].suffix == "SAME":
                self.patterns[line] = patterns.ending_header(self.patterns[line])
        self.kinds = "".join([pattern.kinds for pattern in self.patterns])
        """For each slot."""
        self.shapes, self.starts = list(self.patterns), list(self.line_starts)
        self._widths: dict[int, tuple[list[int], list[int]]] = {}

    @cached_property
    def headers(self) -> list[int]:
        """The lines at which the checks of a function start."""
        return list(compress(count(), [pattern.function for pattern in self.patterns]))

    @cached_property
    def header_starts(self) -> list[int]:
        return [self.line_starts[line] for line in self.headers]

    def divide(self, headers: Collection[int]) -> None:
        """Makes a symbol of the checks from each of these lines on."""
        ends = {one for one in set(self.patterns) if one.is_alias or one.is_of_the_file}
        bounds = set(headers)
        bounds.update(compress(count(), map(ends.__contains__, self.patterns)) if ends else ())
        self.shapes, self.starts = [], []
        openers = {pattern: pattern.opening() for pattern in {self.patterns[line] for line in headers}}
        ordered = sorted({0, *bounds})
        for start, end in zip(ordered, [*ordered[1:], len(self.patterns)], strict=True):
            row = len(self.shapes)
            self.shapes += self.patterns[start:end]
            self.starts += self.line_starts[start:end]
            if start in headers:
                self.shapes[row] = openers[self.patterns[start]]
                self.symbols[row] = Symbol(self.patterns[start].function, "function")
                self.shapes.append(_END_OF_FUNCTION)
                self.starts.append(self._line_end(self.starts[-1]))
        self.rows_changed()

    def _line_end(self, offset: int) -> int:
        end = self.source.text.find("\n", offset)
        return len(self.source.text) if end < 0 else end

    def set_free(self, slots: Sequence[int], names: Sequence[str]) -> None:
        """Makes slots refer to free names."""
        if slots:
            free = {name: slot for slot, name in enumerate(self.free_names, len(self.names))}
            for slot, name in zip(slots, names, strict=True):
                self.targets[slot] = free.setdefault(name, len(self.names) + len(free))
            self.free_names = list(free)
            vars(self).pop("flow", None)

    def line_slots(self) -> list[int]:
        return [found.start() for found in re.finditer(LINE, self.kinds)]

    def row_capturing(self, use: int) -> int:
        """The row with the definition that a use reaches, or -1 if this document lacks it."""
        captures = (slot for slot in range(use, -1, -1) if self.kinds[slot] == CAPTURE)
        return next((self.row_of(slot) for slot in captures if self.names[slot] == self.names[use]), -1)

    def parse(self, shape: Shape) -> Node:
        return parse_pattern(shape) if isinstance(shape, Pattern) else Node(GROUP, "", 0, 0)

    def written_offsets(self, row: int, offsets: Sequence[int]) -> Sequence[int]:
        if not self.shapes[row].roles:
            return offsets
        if row not in self._widths:
            widths = hole_widths(self.source.text[self.starts[row] : self._line_end(self.starts[row])])
            holes = [hole.start() for hole in re.finditer(HOLE, self.shapes[row].text)]
            self._widths[row] = holes, list(accumulate((width - 1 for width in widths), initial=0))
        holes, shifts = self._widths[row]
        return [offset + shifts[bisect_left(holes, offset)] for offset in offsets]


def blurred_codes(before: Document, after: Document) -> Codes:
    """Gives lines with one gist one code. This is for the aligner: the checker works out codes of its own."""
    codes = Codes(before, after, set())
    of_gist: dict[str, int] = {}
    blurred: dict[int, int] = {}
    if codes.of_rows[0] != codes.of_rows[1]:
        for document, own in zip((before, after), codes.of_rows, strict=True):
            for code, shape in dict(zip(own, document.shapes, strict=True)).items():
                blurred.setdefault(code, of_gist.setdefault(shape.gist, code) if isinstance(shape, Pattern) else code)
        ours, theirs = (array("i", map(blurred.__getitem__, own)) for own in codes.of_rows)
        codes.of_rows = ours, theirs
    return codes


def _find_lines(text: str, prefix: str, hiding: Collection[str]) -> tuple[Sequence[int], list[str]]:
    """Where each directive starts, and its text to the end of its line."""
    parts = re.split(f"({syntax.any_word([prefix])}{syntax.AFTER_PREFIX}.*)", text)
    starts, lines = list(accumulate(map(len, parts)))[:-1:2], parts[1::2]
    leads = {lead: lead[lead.rfind("\n") + 1 :] for lead in set(parts[:-1:2])}
    if hiding and (doubtful := [lead for lead, line in leads.items() if ":" in line]):
        hides = re.compile(syntax.directive(hiding)).search
        hidden = {lead for lead in doubtful if hides(leads[lead])}
        is_read = [lead not in hidden for lead in parts[:-1:2]]
        starts, lines = list(compress(starts, is_read)), list(compress(lines, is_read))
    return starts, lines

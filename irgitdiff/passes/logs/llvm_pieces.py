"""LLVM's modules and functions.

A function that is printed by itself refers to attribute groups and metadata that are not printed, by numbers that
each dump gives anew. What is left to compare is its `Function Attrs` comment, and which references are to one node.
"""

from __future__ import annotations

import re
from collections.abc import Collection, Iterable, Iterator
from copy import copy
from functools import cached_property

from irgitdiff.ir.source import Source
from irgitdiff.languages.llvm.syntax import NAME, STRING, bracketed, references
from irgitdiff.passes.dump import Piece
from irgitdiff.passes.excerpt import Excerpt, Span
from irgitdiff.passes.logs.lines import next_line
from irgitdiff.reasons import IGNORE
from irgitdiff.result import Comparison, Explanation, Mark, Mismatch
from irgitdiff.settings import Settings

FUNCTION = "function"
LABEL = rf"{NAME}:(?: +;|\n)"

_ATTRIBUTES = "; Function Attrs: "
_HEADER = re.compile(rf"\n*+((?:{_ATTRIBUTES}.*\n)?(define|declare) [^@\n]*@({NAME}))")
_DEBUG_INFO = r"!(?:dbg|srcloc|DIAssignID|heapallocsite) !\d+|#dbg_.*|@llvm\.dbg\..*"


class LlvmPiece(Piece):
    is_confined = False

    def mentions(self, text: str) -> Iterable[str]:
        return references(text)


class Module(LlvmPiece):
    def __init__(self, log: Source, span: Span) -> None:
        super().__init__(log, span, "llvm", whole=True)

    def find_children(self) -> Iterator[Piece]:
        cursor, end = self.span
        start = re.compile(rf"\n(?:{_ATTRIBUTES}|define |declare )")
        while (found := start.search(self.log.text, cursor, end)) and (
            function := function_at(self.log, found.start(), end)
        ):
            yield function
            cursor = function.span[1] - 1

    @cached_property
    def definitions(self) -> dict[str, Span]:
        found = re.compile(r"\n(?:attributes )?([!#]\d+) = .*").finditer(self.log.text, *self.span)
        return {one[1]: (one.start() + 1, one.end() + 1) for one in found}


class Function(LlvmPiece):
    def __init__(self, log: Source, span: Span, name: str) -> None:
        super().__init__(log, span, "llvm", FUNCTION, name)
        self.is_of_call_graph = False
        """The dumps of CGSCC passes number metadata in a way of their own."""

    def is_same(self, other: Piece) -> bool:
        return self.text == other.text

    def left_out(self) -> str:
        return left_out_of_function(self.text) if self.root is self else ""

    def unprinted_definitions(self) -> dict[Span, str]:
        known, order = self.root.definitions, unprinted_references(self.text)
        seen, contents = set(order), {}
        for name in order:
            if name in known and "!DI" not in (text := self.log.text[known[name][0] : known[name][1]]):
                contents[known[name]] = re.sub(r"(?<=[!#])\d+", "", text)
                new = [other for other in dict.fromkeys(references(text)) if other not in seen]
                order += new
                seen.update(new)
        return contents

    def compare(self, after: Piece, settings: Settings, without: Collection[str] = ()) -> Comparison:
        return self._compare_alone(after, settings, numbers_count=False)

    def compare_strictly(self, after: Piece, settings: Settings) -> Comparison:
        """With nothing else changed, a number can differ only because what it stands for does."""
        comparison = self.compare(after, settings)
        assert isinstance(after, Function)
        is_numbered_alike = (
            self.root is self and after.root is after and self.is_of_call_graph == after.is_of_call_graph
        )
        if comparison.equal and is_numbered_alike and "!dbg" not in self.text + after.text:
            by_numbers = self._compare_alone(after, settings, numbers_count=True)
            if not by_numbers.equal:
                by_numbers.notices.append(
                    "an attribute group or metadata node that the log does not print has changed; "
                    "-print-module-scope prints them"
                )
                return by_numbers
        return comparison

    def _compare_alone(self, after: Piece, settings: Settings, *, numbers_count: bool) -> Comparison:
        old, new = (
            Excerpt(piece.log, [piece.span], tail="" if numbers_count else stand_ins(piece.text))
            for piece in (self, after)
        )
        comparison = self.compare_excerpts(old, new, settings)
        if comparison.documents and (mismatch := _attributes_mismatch(old, new, after.name, settings)):
            comparison.restrict_to([mismatch, *comparison.mismatches])
        return comparison

    def compare_in_full(self, after: Piece, settings: Settings) -> Comparison:
        """The attributes that the comment lists were compared all along."""
        settings = copy(settings)
        listed = [*_attributes(self.text), *_attributes(after.text)]
        settings.ignored_attributes |= {attribute.partition("(")[0] for attribute in listed}
        return super().compare_in_full(after, settings)


def function_at(log: Source, start: int, end: int) -> Function | None:
    if not (header := _HEADER.match(log.text, start, end)):
        return None
    last = log.text.find("\n}", header.end(), end) + 1 if header[2] == "define" else header.end()
    name = "@" + header[3].strip('"')
    return Function(log, (header.start(1), next_line(log.text, last)), name) if last else None


def unprinted_references(text: str) -> list[str]:
    """Each once, in order. Those of debug info are left out."""
    return list(dict.fromkeys(filter(None, re.findall(rf"{STRING}|{_DEBUG_INFO}|([!#]\d+)", text))))


def left_out_of_function(text: str) -> str:
    if not (re.search(r"[!#]\d", text) and unprinted_references(text)):
        return ""
    return (
        "functions are printed without their attribute groups and metadata, so call-site attributes, string attributes "
        "and metadata were not compared in those dumps; -print-module-scope prints them"
    )


def stand_ins(text: str) -> str:
    """Definitions that make all attribute groups equal, and pair metadata nodes one to one."""
    return "\n" + "".join(
        f'attributes {name} = {{ "not printed" }}\n' if name[0] == "#" else f"{name} = distinct !{{}}\n"
        for name in unprinted_references(text)
    )


def _attributes(function: str) -> dict[str, Span]:
    if not function.startswith(_ATTRIBUTES):
        return {}
    attribute = re.compile(rf"\w+(?:{bracketed('(', ')')})?")
    return {found[0]: found.span() for found in attribute.finditer(function, len(_ATTRIBUTES), function.index("\n"))}


def _attributes_mismatch(before: Source, after: Source, name: str, settings: Settings) -> Mismatch | None:
    """For the comment, which a reader of whole modules has no need of."""
    if before.text.partition("\n")[0] == after.text.partition("\n")[0] or _is_ignored(name, settings):
        return None
    old, new = _attributes(before.text), _attributes(after.text)
    lost, gained = (
        [one for one in ours if one not in theirs and one.partition("(")[0] not in settings.ignored_attributes]
        for ours, theirs in ((old, new), (new, old))
    )
    clauses = [f"{verb} `{' '.join(words)}`" for verb, words in (("gained", gained), ("lost", lost)) if words]
    if not clauses or settings.severity["attribute-changed"] == IGNORE:
        return None
    marks = [Mark(*old[one]) for one in lost], [Mark(*new[one]) for one in gained]
    explanation = Explanation(f"{name} {' and '.join(clauses)}", *marks, name)
    mismatch = Mismatch("attribute-changed", lambda: explanation, symbols=[name])
    mismatch.severity = settings.severity["attribute-changed"]
    return mismatch


def _is_ignored(name: str, settings: Settings) -> bool:
    from fnmatch import fnmatchcase

    return any(fnmatchcase(spelling, pattern) for pattern in settings.ignored_symbols for spelling in (name, name[1:]))

"""LLVM's modules and functions.

A function that is printed by itself refers to attribute groups and metadata that are not printed, by numbers that
each dump gives anew. What is left to compare is its `Function Attrs` comment, and which references are to one node.
"""

from __future__ import annotations

import re
from collections.abc import Collection, Hashable, Iterator, Sequence
from copy import copy
from functools import cached_property

from irgitdiff.ir.outline import Span
from irgitdiff.languages.llvm.outlining import (
    commented_attributes,
    content_of,
    has_debug_info,
    references_but_for_debug_info,
    stand_ins,
)
from irgitdiff.languages.llvm.syntax import NAME, STRING, bracketed
from irgitdiff.passes.dump import Piece
from irgitdiff.passes.excerpt import Excerpt
from irgitdiff.result import Comparison
from irgitdiff.settings import Settings

_UNUSED_NODE = "!4294967295"
_CALL = rf"\b(?:call|invoke) [^@\n]*?([@%]{NAME})\((?:.*\) (#\d+))?"
_ATTRIBUTE = rf"{STRING}|(\w+)({bracketed('(', ')')})?"


class ModulePiece(Piece):
    is_confined = False

    def find_children(self) -> Iterator[Piece]:
        return (FunctionPiece(self.log, self.outline, unit) for unit in self.outline.children(self.unit))

    def keeping(self, names: Sequence[str]) -> str:
        return f"\n{_UNUSED_NODE} = !{{{', '.join(f'ptr {name}' for name in names)}}}\n"


class FunctionPiece(Piece):
    is_confined = False
    is_of_call_graph = False
    """The dumps of CGSCC passes number metadata in a way of their own."""

    @property
    def manner(self) -> Hashable:
        return self.root is self, self.is_of_call_graph

    @cached_property
    def _references(self) -> list[str]:
        return references_but_for_debug_info(self.text)

    def is_same(self, other: Piece) -> bool:
        return self.text == other.text

    @property
    def is_run_on(self) -> bool:
        return super().is_run_on and "optnone" not in commented_attributes(self.text)

    def left_out(self) -> str:
        return left_out_of_function(self.text) if self.root is self else ""

    @cached_property
    def unprinted_definitions(self) -> dict[Span, str]:
        function, known, order = self.text, self.root.definitions, list(self._references)
        places, contents = {name: place for place, name in enumerate(order)}, {}
        for name in order:
            text = self.log.text[known[name][0] : known[name][1]] if name in known else ""
            if content := content_of(text, function):
                named = list(self.outline.references(text))
                for other in named:
                    if other not in places:
                        places[other] = len(order)
                        order.append(other)
                contents[known[name]] = f"{content}{[places[other] for other in named]}"
        return contents

    def compare(self, after: Piece, settings: Settings, without: Collection[str] = ()) -> Comparison:
        return self._compare_alone(after, settings, numbers_count=self._keeps_numbers_in(after))

    def _keeps_numbers_in(self, after: Piece) -> bool:
        """Then the numbers can be compared as they are, which is quicker than pairing them."""
        assert isinstance(after, FunctionPiece)
        return self._references == after._references and not (has_debug_info(self.text) or has_debug_info(after.text))

    def compare_strictly(self, after: Piece, settings: Settings) -> Comparison:
        """With nothing else changed, a number can differ only because what it stands for does."""
        comparison = self.compare(after, settings)
        assert isinstance(after, FunctionPiece)
        is_numbered_alike = (
            self.root is self and after.root is after and self.is_of_call_graph == after.is_of_call_graph
        )
        is_explained = commented_attributes(self.text) != commented_attributes(after.text)
        if comparison.equal and is_numbered_alike and not is_explained and not has_debug_info(self.text + after.text):
            by_numbers = (
                comparison
                if self._keeps_numbers_in(after)
                else self._compare_alone(after, settings, numbers_count=True)
            )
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
        return self.compare_excerpts(old, new, settings)

    def compare_in_full(self, after: Piece, settings: Settings) -> Comparison:
        """The attributes that the comment lists were compared all along, but not those of calls."""
        assert isinstance(after, FunctionPiece)
        old, new = self._attributes_of_calls(), after._attributes_of_calls()
        of_calls = {name for callee in old.keys() & new.keys() for name, _ in old[callee] ^ new[callee]}
        settings = copy(settings)
        settings.ignored_attributes |= {*commented_attributes(self.text), *commented_attributes(after.text)} - of_calls
        return super().compare_in_full(after, settings)

    def _attributes_of_calls(self) -> dict[str, set[tuple[str, str]]]:
        """By callee, each with its value. Indirect calls have one entry."""
        attributes: dict[str, set[tuple[str, str]]] = {}
        for callee, group in set(re.findall(_CALL, self.text)):
            text = self.log.text[slice(*self.root.definitions.get(group, (0, 0)))].partition("=")[2]
            attributes.setdefault(callee if callee[0] == "@" else "", set()).update(re.findall(_ATTRIBUTE, text))
        return attributes


def left_out_of_function(text: str) -> str:
    if not (("!" in text or "#" in text) and references_but_for_debug_info(text)):
        return ""
    return (
        "functions are printed without their attribute groups and metadata, so call-site attributes, string attributes "
        "and metadata were not compared in those dumps; -print-module-scope prints them"
    )

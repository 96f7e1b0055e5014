"""An HLO module's table of rows, and the instructions that have no effects. One that is not listed has some."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cached_property, partial

from irgitdiff.ir.document import Aside, Document
from irgitdiff.ir.node import OPERAND, Node
from irgitdiff.ir.source import Source
from irgitdiff.languages.hlo.parts import HloParser
from irgitdiff.languages.hlo.syntax import (
    CLOSED_STRING,
    COMMENT,
    COMPUTATION,
    KEY,
    METADATA,
    MODULE,
    NAME,
    STRING,
)
from irgitdiff.languages.reading.graphs import GraphDocument
from irgitdiff.languages.reading.origins import origin_text, tail

# Left out: collectives, transfers, tokens, custom calls, what is asynchronous, and random numbers with a state.
_FREE = """
    abs acos acosh add and asin asinh atan2 atanh batch-norm-grad batch-norm-inference batch-norm-training bitcast
    bitcast-convert broadcast cbrt ceil cholesky clamp compare complex concatenate constant convert convolution copy
    cosh cosine count-leading-zeros divide dot dynamic-reshape dynamic-slice dynamic-update-slice erf exponential
    exponential-minus-one fft floor gather get-dimension-size get-tuple-element imag iota is-finite log log-plus-one
    logistic maximum minimum multiply negate not or pad parameter partition-id popcnt power ragged-dot real
    reduce-precision remainder replica-id reshape reverse rng-bit-generator round-nearest-afz round-nearest-even rsqrt
    select set-dimension-size shift-left shift-right-arithmetic shift-right-logical sign sine sinh slice sqrt
    stochastic-convert subtract tan tanh topk transpose triangular-solve tuple xor
"""
_FREE_ROWS = frozenset([*_FREE.split(), COMPUTATION])
_CALLS = ("call", "fusion", "map", "reduce", "reduce-window", "scatter", "sort")
_OPERAND_WITH_SHAPE = rf"(?m)^[^/\n]*?[\]}}][ ]{NAME}[,)]"
_ELIDED = rf"{STRING}|(\.\.\.)"
_NOT_OF_SHAPES = rf"{COMMENT}|{NAME}\s*+:|\{{[^{{}}]*+\}}|\s++"


class HloDocument(GraphDocument):
    def __init__(self, source: Source, other: Source) -> None:
        super().__init__(source, "hlo", partial(HloParser, drops_operand_shapes=lambda: self._drops_operand_shapes))
        self._other = other

    @cached_property
    def _drops_operand_shapes(self) -> bool:
        """They repeat the definitions, and whether they are printed is an option."""
        return not self.free_names and not re.search(_OPERAND_WITH_SHAPE, self._other.text)

    def is_free_of_effects(self, row: int) -> bool:
        return self.shapes[row].name in _FREE_ROWS and not self._is_scheduled

    def only_calls(self, row: int) -> bool:
        return self.shapes[row].name in _CALLS and not self._is_scheduled

    def is_loop(self, row: int) -> bool:
        return self.shapes[row].name == "while"

    @cached_property
    def _is_scheduled(self) -> bool:
        """Then instructions run in the order of their lines."""
        headers = (shape.text for shape in self.distinct_shapes if shape.name == MODULE)
        return any(re.search(r"is_scheduled\s*=\s*(?!\s|false)", header) for header in headers)

    def find_elided(self) -> list[tuple[int, int]]:
        spans = {
            shape: found
            for shape in self.distinct_shapes
            if "..." in shape.text and (found := [one for one in re.finditer(_ELIDED, shape.text) if one[1]])
        }
        return [
            (self.locate(self.starts[row] + one.start()), self.locate(self.starts[row] + one.end()))
            for row in self.rows_with(spans)
            for one in spans[self.shapes[row]]
        ]

    def joint_asides(self, after: Document, *, are_statements_equal: bool) -> tuple[Sequence[Aside], Sequence[Aside]]:
        """Signatures repeat what the statements say, so they count only if nothing else has changed."""
        ours, theirs = self.noise["signature"], after.noise["signature"]
        if not are_statements_equal or len(ours) != len(theirs) or ours == theirs:
            return (), ()
        shapes, other_shapes = ([re.sub(_NOT_OF_SHAPES, "", one) for one in side] for side in (ours, theirs))
        return _surplus(self, shapes, other_shapes), _surplus(after, other_shapes, shapes)

    def respellings(self, names: Sequence[str]) -> Iterator[tuple[int, int, str]]:
        """A signature repeats the names of the parameters."""
        for row in self.symbols:
            written = re.compile(rf"[(,]\s*+(?:{COMMENT})?%?({KEY})\s*+:")
            listed = written.finditer(self.source.text, self.row_start(row), self.row_start(row + 1))
            for number, name in zip(self.slots(row)[1:], listed, strict=False):
                use = next(self.flow.uses(number), None)
                if use is not None and (new := names[self.first_slots[self.row_of(use)]]):
                    yield *name.span(1), new

    def origin(self, row: int) -> str:
        fields = self._metadata(row)
        if frame := self._frames.get(fields.get("stack_frame_id", "")):
            return frame
        if "source_file" in fields:
            return origin_text(fields["source_file"], int(fields.get("source_line", 0)))
        return tail(fields.get("op_name", ""))

    def parameter_name(self, slot: int) -> str:
        if (row := self.row_of(slot)) >= len(self.shapes):
            return ""
        if row in self.symbols:
            row = self.row_of(next(self.flow.uses(slot), slot))
        is_entry = (function := self.symbols.get(self.parents[row])) and not function.movable
        return self._metadata(row).get("op_name", "") if is_entry and self.shapes[row].name == "parameter" else ""

    def _metadata(self, row: int) -> dict[str, str]:
        end = self.row_start(row + 1) if row + 1 < len(self.shapes) else len(self.source.text)
        found = re.compile(METADATA).search(self.source.text, self.row_start(row), end)
        return _fields(found[0]) if found else {}

    @cached_property
    def _frames(self) -> dict[str, str]:
        """By the numbers of the stack frames, unless several modules each have their own."""
        titled = [table.split("\n", 2)[1:] for table in self.noise["location"] if table.count("\n") > 1]
        tables = {title.strip(): dict(re.findall(r"(\d+) +(.*)", rows)) for title, rows in titled}
        if len(tables) != len(titled):
            return {}

        def text(table: str, number: str) -> str:
            return str(tables.get(table, {}).get(number, "")).strip('"')

        places = {
            number: origin_text(
                text("FileNames", fields.get("file_name_id", "")),
                int(fields.get("line", 0)),
                text("FunctionNames", fields.get("function_name_id", "")),
            )
            for number, row in tables.get("FileLocations", {}).items()
            if (fields := _fields(row))
        }
        frames = tables.get("StackFrames", {}).items()
        return {number: places.get(_fields(row).get("file_location_id", ""), "") for number, row in frames}

    def written_offsets(self, row: int, offsets: Sequence[int]) -> Sequence[int]:
        shape = self.shapes[row]
        if not (shape.opens or shape.closes):
            return offsets
        end = len(shape.text.rstrip("\0"))
        return [min(offset, end) for offset in offsets]

    def span(self, row: int, node: Node) -> tuple[int, int]:
        """The closing brace's use of the root stands for the root's name."""
        if self.shapes[row].closes and node.kind == OPERAND:
            root = self.targets[self.first_slots[row] + node.holes[0]]
            if root < len(self.names):
                row = self.row_of(root)
                node = self.row_parts(row).children[0]
        return super().span(row, node)


def _fields(text: str) -> dict[str, str]:
    """Those that hold a line's number are numbers."""
    found = re.findall(rf"(\w+)=(?:([0-9]{{1,9}})\b|(?<!line=)({CLOSED_STRING}))", text)
    return {key: number or re.sub(r"\\(['\"\\])", r"\1", string[1:-1]) for key, number, string in found}


def _surplus(document: Document, keys: list[str], other_keys: list[str]) -> list[Aside]:
    """The signatures whose shapes the other side has less often."""
    extra = Counter(keys) - Counter(other_keys)
    found = {text: key for text, key in zip(document.noise["signature"], keys, strict=True) if key in extra}
    starts = {text: document.source.text.find(text) for text in found}
    return [Aside("text-changed", found[text], start, start + len(text.rstrip())) for text, start in starts.items()]

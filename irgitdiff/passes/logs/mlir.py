"""The logs of `--mlir-print-ir-after-all` and its relatives.

The outermost op is printed with aliases and resources. An op within it is printed with its aliases expanded, and with
only the keys of its resources.
"""

from __future__ import annotations

import os
import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from copy import copy
from functools import cached_property

from irgitdiff.ir.outline import MODULE, Span, Unit
from irgitdiff.ir.source import Source
from irgitdiff.languages.mlir.outlining import MlirOutline
from irgitdiff.passes.dump import ELIDED, FAILED, OUTSIDE, Dump, Piece
from irgitdiff.passes.excerpt import Excerpt, subtract
from irgitdiff.passes.logs.lines import sections
from irgitdiff.passes.logs.unread import check_whole
from irgitdiff.reasons import IGNORE
from irgitdiff.result import Comparison
from irgitdiff.settings import Settings

_BANNER = r" IR Dump (Before|After) (.*?) ?(?://-----|\*\*\*)"
_TITLE = re.compile(
    r"(?P<name>.*?)(?P<failed> Failed)?(?: \((?P<flag>[^\s'()]*)\)|: (?P<bare_flag>[\w-]+)(?:\{.*\})?)?"
    r"(?: \('(?P<op>[^']+)' operation(?:: (?P<symbol>@.*))?\))?"
)


class Op(Piece):
    outline: MlirOutline

    def find_children(self) -> Iterator[Piece]:
        return (Op(self.log, self.outline, unit) for unit in self.outline.children(self.unit))

    def keeping(self, names: Sequence[str]) -> str:
        return f"\n#named_by_other_dumps = [{', '.join(name for name in names if name[0] == '@')}]\n"

    @cached_property
    def _resources(self) -> dict[str, Span]:
        return self.outline.resources(self.unit)

    def _used(self, spans: Iterable[Span], *, resources: bool) -> dict[str, Span]:
        assert isinstance(self.root, Op)
        used = self.used_definitions(spans)
        return {name: span for name, span in used.items() if (name in self.root._resources) == resources}

    @cached_property
    def unprinted_definitions(self) -> dict[Span, str]:
        assert isinstance(self.root, Op)
        spans = self._used([self.span], resources=True).values() if self.root._resources else ()
        return {span: self.log.text[span[0] : span[1]].rstrip(",\n") for span in spans}

    def left_out(self) -> str:
        if self.is_whole:
            return super().left_out()
        if self.outline.marks_elision(self.text):
            return ELIDED
        if self.outline.uses_resources(self.text):
            return (
                "ops within a module are printed without their resources, which were not compared in those dumps; "
                "--mlir-print-ir-module-scope prints them"
            )
        return ""

    def may_be(self, other: Piece) -> bool:
        """With `--mlir-print-ir-tree-dir`, each op has a folder in that of the op around it."""
        assert isinstance(other, Op)
        if not (self._folders and other._folders):
            return True
        outer, inner = sorted((self, other), key=lambda op: len(op._folders))
        is_as_deep = len({len(op._folders) + op.outline.depth(op.unit) for op in (outer, inner)}) == 1
        return is_as_deep and inner._folders[: len(outer._folders)] == outer._folders

    @cached_property
    def _folders(self) -> list[str]:
        folders = self.log.name.split(os.sep)[:-1]
        return folders if folders and f"{self.root.kind.replace('.', '_')}_" in folders[-1] else []

    @cached_property
    def words(self) -> Counter[str]:
        return Counter(self.outline.words(self.unit, self._used([self.unit.own], resources=False)))

    def is_same(self, other: Piece) -> bool:
        if self.root is self and other.root is other:
            return self.text == other.text
        return isinstance(other, Op) and self._alone() == other._alone()

    def _alone(self) -> tuple[str, list[str]]:
        """Its text with no indentation, and its aliases."""
        aliases = sorted(self._used([self.unit.own], resources=False).values())
        return self.outline.unindented(self.unit), [self.log.text[start:end] for start, end in aliases]

    def excerpt(self, without: Collection[str] = (), tail: str = "") -> Excerpt:
        if self.root is self:
            return super().excerpt(without, tail)
        spans = subtract(self.span, [self.children[name].span for name in without])
        return Excerpt(self.log, sorted([*spans, *self._used(spans, resources=False).values()]), tail=tail)

    def _with_resources(self) -> Excerpt:
        assert isinstance(self.root, Op)
        section = subtract(self.outline.resource_section(self.root.unit), self.root._resources.values())
        return Excerpt(self.log, sorted([self.span, *section, *self.used_definitions([self.span]).values()]))

    def compare(self, after: Piece, settings: Settings, without: Collection[str] = ()) -> Comparison:
        if not (self.is_whole and after.is_whole):  # one notice says so for the whole log
            settings = copy(settings)
            settings.severity = settings.severity | {"constant-elided": IGNORE}
        comparison = super().compare(after, settings, without)
        if isinstance(after, Op) and self.outline.is_generic(self.unit) != after.outline.is_generic(after.unit):
            comparison.notices.append(
                "only one dump is in the generic form, which MLIR prints for IR that does not verify; "
                "--mlir-print-op-generic makes the two comparable"
            )
        return comparison

    def compare_in_full(self, after: Piece, settings: Settings) -> Comparison:
        assert isinstance(after, Op)
        return self.compare_excerpts(self._with_resources(), after._with_resources(), settings)


def read(log: Source) -> Iterator[Dump]:
    outline, rest = MlirOutline(log.text, "mlir"), (0, 0)
    for banner, (start, end) in sections(log.text, _BANNER):
        title = _TITLE.fullmatch(banner[2])
        assert title is not None
        flag = title["flag"] or title["bare_flag"] or ""
        dump = Dump(log, banner.start(), banner[1].lower(), title["name"], flag=flag)
        units = outline.units((start, end))
        dump.event = FAILED if title["failed"] else ""
        rest = units[0].span[1] if units else end, end
        for unit in units:
            # The outermost op ends with a line end of its own, and so has two empty lines after it.
            is_outermost = unit.kind == MODULE and log.text.startswith("\n\n", unit.span[1])
            unit.is_whole = unit.is_whole or is_outermost or bool(title["op"])
            dump.pieces, dump.scope = [Op(log, outline, unit)], unit.name or unit.kind
        check_whole(dump, outline, units, (start, end))
        if title["op"]:
            dump.scope = title["symbol"] or title["op"].removeprefix("builtin.")
        yield dump
    if output := outline.program(rest):
        yield _output(log, outline, output, rest[1])


def _output(log: Source, outline: MlirOutline, unit: Unit, end: int) -> Dump:
    unit.is_whole = True
    dump = Dump(log, unit.span[0], OUTSIDE, "(output)", scope=unit.name or unit.kind)
    dump.pieces = [Op(log, outline, unit)]
    check_whole(dump, outline, [unit], (unit.span[0], end))
    return dump

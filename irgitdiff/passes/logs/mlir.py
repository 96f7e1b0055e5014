"""The logs of `--mlir-print-ir-after-all` and its relatives.

The outermost op is printed with aliases and resources. An op within it is printed with its aliases expanded, and with
only the keys of its resources.
"""

from __future__ import annotations

import os
import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from functools import cached_property

from irgitdiff.ir.source import Source
from irgitdiff.languages.mlir.syntax import NAME, RESOURCE_USE, STRING
from irgitdiff.passes.dump import ELIDED, FAILED, MODULE, OUTSIDE, Dump, Piece
from irgitdiff.passes.excerpt import Excerpt, Span, subtract
from irgitdiff.passes.logs.lines import line_start, next_line, next_text, sections
from irgitdiff.passes.logs.unread import give_up, has_balanced_braces
from irgitdiff.result import Comparison
from irgitdiff.settings import Settings

_BANNER = r" IR Dump (Before|After) (.*?) ?(?://-----|\*\*\*)"
_TITLE = re.compile(
    r"(?P<name>.*?)(?P<failed> Failed)?(?: \((?P<flag>[^\s'()]*)\)|: (?P<bare_flag>[\w-]+)(?:\{.*\})?)?"
    r"(?: \('(?P<op>[^']+)' operation(?:: (?P<symbol>@.*))?\))?"
)
_ALIAS = rf"[#!]{NAME} = "
_ALIASES = re.compile(rf"(?:{_ALIAS}.*(?:\n|\Z)|(?!))*+")
_OP = r'(?:"(?P<generic>\w+\.[\w.]+)"\(|(?P<custom>module|func|[a-z_]\w*\.[\w.]+) )'
_FIRST_LINE = re.compile(rf"^(?:{_ALIAS}|{_OP})", re.MULTILINE)
_ANY_OP = re.compile(f"^{_OP}", re.MULTILINE)
_OUTPUT = re.compile(rf'^(?:{_ALIAS}|(?:builtin\.)?module |"builtin\.module"\()', re.MULTILINE)
_HEAD = re.compile(rf" *{_OP}")
_SYMBOL = re.compile(rf"(?:\w+(?:<[^>]*>)? )*(?:@({NAME}|{STRING})|({STRING}))")
_SYMBOL_ATTRIBUTE = re.compile(rf"\bsym_name = ({STRING})")
_OPENS = re.compile(r".*\{(?: *//.*)?\n")
_ELIDED = r'<"?(?:__elided__|elided_large_const)'
_DEFINITION = re.compile(rf"^(?:{_ALIAS}|\{{-#)", re.MULTILINE)
_RESOURCES = "\n{-#\n"
_RESOURCE = re.compile(rf' {{6}}({STRING}|[\w$.-]+): "')


class Op(Piece):
    def __init__(self, log: Source, span: Span, own: Span, indent: int) -> None:
        """`own` is the span without the definitions around the op."""
        text = log.text
        head = _HEAD.match(text, own[0])
        assert head is not None
        self._own, self._indent = own, indent
        self._is_generic = bool(head["generic"])
        if self._is_generic:
            ends = (own[0], next_line(text, own[0])), (line_start(text, own[1] - 1), own[1])
            symbol = _SYMBOL_ATTRIBUTE.search(text, *ends[0]) or _SYMBOL_ATTRIBUTE.search(text, *ends[1])
        else:
            symbol = _SYMBOL.match(text, head.end())
        name = "@" + symbol[symbol.lastindex or 0].strip('"') if symbol else ""
        super().__init__(log, span, "mlir", (head["generic"] or head["custom"]).removeprefix("builtin."), name)

    def find_children(self) -> Iterator[Piece]:
        if self.kind.endswith("func"):
            return
        text, indent, (cursor, end) = self.log.text, self._indent + 2, self._own
        head = re.compile(rf"\n {{{indent}}}{_OP}")
        while found := head.search(text, cursor, end):
            span = found.start() + 1, _end_of_op(text, found.start() + 1, end, indent) or end
            child = Op(self.log, span, span, indent)
            if child.name or child.kind.endswith(MODULE):
                yield child
            cursor = span[1] - 1

    @cached_property
    def _resource_section(self) -> Span:
        start = self.log.text.find(_RESOURCES, self._own[1], self.span[1])
        return (start + 1 if start >= 0 else self.span[1]), self.span[1]

    @cached_property
    def _resources(self) -> dict[str, Span]:
        text, (cursor, end) = self.log.text, self._resource_section
        resources, is_builtin = {}, False
        while cursor < end:
            start, cursor = cursor, next_line(text, cursor)
            if not (entry := _RESOURCE.match(text, start)):
                is_builtin = text.startswith("    builtin: {", start)
            elif is_builtin:
                resources[entry[1].strip('"')] = start, cursor
        return resources

    @cached_property
    def definitions(self) -> dict[str, Span]:
        alias = re.compile(rf"^([#!]{NAME}) = .*\n?", re.MULTILINE)
        around = (self.span[0], self._own[0]), (self._own[1], self._resource_section[0])
        aliases = {found[1]: found.span() for span in around for found in alias.finditer(self.log.text, *span)}
        return aliases | self._resources

    def mentions(self, text: str) -> Iterable[str]:
        names = re.findall(f"#{NAME}", text) + re.findall(f"!{NAME}", text)
        return names + [key.strip('"') for key in re.findall(RESOURCE_USE, text)]

    def _used(self, spans: Iterable[Span], *, resources: bool) -> list[Span]:
        return [span for name, span in self.used_definitions(spans).items() if (name[0] not in "#!") == resources]

    def unprinted_definitions(self) -> dict[Span, str]:
        assert isinstance(self.root, Op)
        spans = self._used([self.span], resources=True) if self.root._resources else []
        return {span: self.log.text[span[0] : span[1]].rstrip(",\n") for span in spans}

    def left_out(self) -> str:
        if self.is_whole:
            return super().left_out()
        if "elided" in self.text and re.search(_ELIDED, self.text):
            return ELIDED
        if re.search(RESOURCE_USE, self.text):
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
        is_as_deep = 2 * len(outer._folders) + outer._indent == 2 * len(inner._folders) + inner._indent
        return is_as_deep and inner._folders[: len(outer._folders)] == outer._folders

    @cached_property
    def _folders(self) -> list[str]:
        folders = self.log.name.split(os.sep)[:-1]
        return folders if folders and f"{self.root.kind.replace('.', '_')}_" in folders[-1] else []

    @cached_property
    def words(self) -> Counter[str]:
        aliases = {
            name: self.log.text[start:end].partition(" = ")[2].rstrip()
            for name, (start, end) in self.used_definitions([self._own]).items()
            if name[0] in "#!"
        }
        text = re.sub(f"[%^]{NAME}", "%", self.log.text[self._own[0] : self._own[1]])
        return Counter(re.sub(f"[#!]{NAME}", lambda name: aliases.get(name[0], name[0]), text).split())

    def is_same(self, other: Piece) -> bool:
        if self.root is self and other.root is other:
            return self.text == other.text
        return isinstance(other, Op) and self._alone() == other._alone()

    def _alone(self) -> tuple[str, list[str]]:
        """Its text with no indentation, and its aliases."""
        text = self.log.text[self._own[0] + self._indent : self._own[1]].replace("\n" + " " * self._indent, "\n")
        return text, [self.log.text[start:end] for start, end in sorted(self._used([self._own], resources=False))]

    def excerpt(self, without: Collection[str] = ()) -> Excerpt:
        if self.root is self:
            return super().excerpt(without)
        spans = subtract(self.span, [self.children[name].span for name in without])
        return Excerpt(self.log, sorted([*spans, *self._used(spans, resources=False)]))

    def _with_resources(self) -> Excerpt:
        assert isinstance(self.root, Op)
        section = subtract(self.root._resource_section, self.root._resources.values())
        return Excerpt(self.log, sorted([self.span, *section, *self.used_definitions([self.span]).values()]))

    def compare(self, after: Piece, settings: Settings, without: Collection[str] = ()) -> Comparison:
        comparison = super().compare(after, settings, without)
        if not (self.is_whole and after.is_whole):
            comparison.restrict_to([one for one in comparison.mismatches if one.reason != "constant-elided"])
        if isinstance(after, Op) and self._is_generic != after._is_generic:
            comparison.notices.append(
                "only one dump is in the generic form, which MLIR prints for IR that does not verify; "
                "--mlir-print-op-generic makes the two comparable"
            )
        return comparison

    def compare_in_full(self, after: Piece, settings: Settings) -> Comparison:
        assert isinstance(after, Op)
        return self.compare_excerpts(self._with_resources(), after._with_resources(), settings)


def read(log: Source) -> Iterator[Dump]:
    rest = 0, 0
    for banner, (start, end) in sections(log.text, _BANNER):
        title = _TITLE.fullmatch(banner[2])
        assert title is not None
        flag = title["flag"] or title["bare_flag"] or ""
        dump = Dump(log, banner.start(), banner[1].lower(), title["name"], flag=flag)
        op = _find_op(log, _FIRST_LINE, start, end)
        dump.event = FAILED if title["failed"] else ""
        rest = op.span[1] if op else end, end
        if op:
            # The outermost op ends with a line end of its own, and so has two empty lines after it.
            is_outermost = op.kind == MODULE and log.text.startswith("\n\n", op.span[1])
            op.is_whole = op.is_whole or is_outermost or bool(title["op"])
            dump.pieces, dump.scope = [op], op.name or op.kind
        if not op or not has_balanced_braces(log.text, op.span):
            give_up(dump, (start, end))
        elif (stray := _stray_line(log.text, op.span, (start, end))) is not None:
            give_up(dump, (start, end), stray)
        if title["op"]:
            dump.scope = title["symbol"] or title["op"].removeprefix("builtin.")
        yield dump
    if output := _find_op(log, _OUTPUT, *rest):
        output.is_whole = True
        dump = Dump(log, output.span[0], OUTSIDE, "(output)", scope=output.name or output.kind)
        dump.pieces = [output]
        if not has_balanced_braces(log.text, output.span):
            give_up(dump, rest)
        yield dump


def _stray_line(text: str, op: Span, section: Span) -> int | None:
    """One that parts an op from its aliases or its resources."""
    if parted := _DEFINITION.search(text, section[0], op[0]):
        return _after_aliases(text, parted.start(), op[0])
    if _DEFINITION.search(text, op[1], section[1]) and not _ANY_OP.search(text, op[1], section[1]):
        return next_text(text, op[1])
    return None


def _find_op(log: Source, first_line: re.Pattern[str], cursor: int, end: int) -> Op | None:
    """The first whole op, with its definitions, that no diagnostic quotes."""
    text = log.text
    while found := first_line.search(text, cursor, end):
        start, op_start = found.start(), _after_aliases(text, found.start(), end)
        cursor = next_line(text, op_start)
        if not _HEAD.match(text, op_start, end) or re.compile(r" *\^\n").match(text, cursor):
            continue
        if not (op_end := _end_of_op(text, op_start, end, 0)):
            return None
        cursor = _after_aliases(text, op_end, end)
        if text.startswith(_RESOURCES, cursor):
            if (closer := text.find("\n#-}", cursor, end)) < 0:
                return None
            cursor = next_line(text, closer + 1)
        if not text.endswith(("operation: \n", "operation:\n"), 0, start):
            op = Op(log, (start, cursor), (op_start, op_end), 0)
            op.is_whole = (start, cursor) != (op_start, op_end)
            return op
    return None


def _after_aliases(text: str, start: int, end: int) -> int:
    found = _ALIASES.match(text, start, end)
    return found.end() if found else start


def _end_of_op(text: str, line: int, end: int, indent: int) -> int:
    """By its indentation; 0 if it is never closed."""
    closer = "\n" + " " * indent + "}"
    while _OPENS.match(text, line, end):
        line = text.find(closer, line, end) + 1
        if not line:
            return 0
    return next_line(text, line)

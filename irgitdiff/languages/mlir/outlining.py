"""Ops as MLIR's printer lays them out: two spaces a level, with aliases and resources around the outermost."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence

from irgitdiff.ir.outline import MODULE, Span, Unit, line_start, next_line, next_text
from irgitdiff.languages.mlir.syntax import NAME, RESOURCE_USE, STRING
from irgitdiff.languages.reading.sigils import SigilOutline
from irgitdiff.support.patterns import repeated

_STEP = 2  # spaces by which MLIR's printer indents a region
_ALIAS = rf"[#!]{NAME} = "
_ALIASES = re.compile(repeated(rf"{_ALIAS}.*(?:\n|\Z)"))
_OP = r'(?:"(?P<generic>\w+\.[\w.]+)"\(|(?P<custom>module|func|[a-z_]\w*\.[\w.]+) )'
_FIRST_LINE = re.compile(rf"^(?:{_ALIAS}|{_OP})", re.MULTILINE)
_ANY_OP = re.compile(f"^{_OP}", re.MULTILINE)
_PROGRAM = re.compile(rf'^(?:{_ALIAS}|(?:builtin\.)?module |"builtin\.module"\()', re.MULTILINE)
_HEAD = re.compile(rf"(?P<indent> *){_OP}")
_SYMBOL = re.compile(rf"(?:\w+(?:<[^>]*>)? )*(?:@({NAME}|{STRING})|({STRING}))")
_SYMBOL_ATTRIBUTE = re.compile(rf"\bsym_name = ({STRING})")
_OPENS = re.compile(r".*\{(?: *//.*)?\n")
_ELIDED = r'<"?(?:__elided__|elided_large_const)'
_DEFINITION = re.compile(rf"^(?:{_ALIAS}|\{{-#)", re.MULTILINE)
_RESOURCES = "\n{-#\n"
_RESOURCE = re.compile(rf' {{6}}({STRING}|[\w$.-]+): "')


class MlirOutline(SigilOutline):
    naming_noise = (("pred", r"// (?:pred|\d+ preds):"),)

    def units(self, section: Span) -> list[Unit]:
        return list(filter(None, [self._find(_FIRST_LINE, *section)]))

    def program(self, section: Span) -> Unit | None:
        return self._find(_PROGRAM, *section)

    def break_in(self, units: Sequence[Unit], section: Span) -> int | None:
        text, (start, end) = self.text, units[0].span
        if not self.has_balanced_braces(units[0].span):
            return section[1]
        if parted := _DEFINITION.search(text, section[0], start):
            return self._after_aliases(parted.start(), start)
        if _DEFINITION.search(text, end, section[1]) and not _ANY_OP.search(text, end, section[1]):
            return next_text(text, end)
        return None

    def children(self, unit: Unit) -> Iterator[Unit]:
        if unit.kind.endswith("func"):
            return
        indent, (cursor, end) = _STEP * (self.depth(unit) + 1), unit.own
        head = re.compile(rf"\n {{{indent}}}{_OP}")
        while found := head.search(self.text, cursor, end):
            child = self._unit((found.start() + 1, self._end_of_op(found.start() + 1, end, indent) or end))
            if child.name or child.kind.endswith(MODULE):
                yield child
            cursor = child.span[1] - 1

    def definitions(self, unit: Unit) -> dict[str, Span]:
        alias = re.compile(rf"^([#!]{NAME}) = .*\n?", re.MULTILINE)
        around = (unit.span[0], unit.own[0]), (unit.own[1], self.resource_section(unit)[0])
        aliases = {found[1]: found.span() for span in around for found in alias.finditer(self.text, *span)}
        return aliases | self.resources(unit)

    def references(self, text: str) -> Iterable[str]:
        names = re.findall(f"#{NAME}", text) + re.findall(f"!{NAME}", text)
        return names + [key.strip('"') for key in re.findall(RESOURCE_USE, text)]

    def may_elide(self, text: str) -> bool:
        return "elided" in text or "dense_resource" in text

    def marks_elision(self, text: str) -> bool:
        return "elided" in text and bool(re.search(_ELIDED, text))

    def uses_resources(self, text: str) -> bool:
        return bool(re.search(RESOURCE_USE, text))

    def resource_section(self, unit: Unit) -> Span:
        start = self.text.find(_RESOURCES, unit.own[1], unit.span[1])
        return (start + 1 if start >= 0 else unit.span[1]), unit.span[1]

    def resources(self, unit: Unit) -> dict[str, Span]:
        text, (cursor, end) = self.text, self.resource_section(unit)
        resources, is_builtin = {}, False
        while cursor < end:
            start, cursor = cursor, next_line(text, cursor)
            if not (entry := _RESOURCE.match(text, start)):
                is_builtin = text.startswith("    builtin: {", start)
            elif is_builtin:
                resources[entry[1].strip('"')] = start, cursor
        return resources

    def depth(self, unit: Unit) -> int:
        return len(self._head(unit.own[0])["indent"]) // _STEP

    def is_generic(self, unit: Unit) -> bool:
        return bool(self._head(unit.own[0])["generic"])

    def unindented(self, unit: Unit) -> str:
        indent = _STEP * self.depth(unit)
        return self.text[unit.own[0] + indent : unit.own[1]].replace("\n" + " " * indent, "\n")

    def words(self, unit: Unit, aliases: Mapping[str, Span]) -> list[str]:
        """Without the names of values and blocks, and with these aliases expanded."""
        contents = {name: self.text[start:end].partition(" = ")[2].rstrip() for name, (start, end) in aliases.items()}
        text = re.sub(f"[%^]{NAME}", "%", self.text[unit.own[0] : unit.own[1]])
        return re.sub(f"[#!]{NAME}", lambda name: contents.get(name[0], name[0]), text).split()

    def _head(self, offset: int) -> re.Match[str]:
        head = _HEAD.match(self.text, offset)
        assert head is not None
        return head

    def _unit(self, own: Span) -> Unit:
        text, head = self.text, self._head(own[0])
        if head["generic"]:
            ends = (own[0], next_line(text, own[0])), (line_start(text, own[1] - 1), own[1])
            symbol = _SYMBOL_ATTRIBUTE.search(text, *ends[0]) or _SYMBOL_ATTRIBUTE.search(text, *ends[1])
        else:
            symbol = _SYMBOL.match(text, head.end())
        name = "@" + symbol[symbol.lastindex or 0].strip('"') if symbol else ""
        return Unit(own, (head["generic"] or head["custom"]).removeprefix("builtin."), name)

    def _find(self, first_line: re.Pattern[str], cursor: int, end: int) -> Unit | None:
        """The first whole op, with its definitions, that no diagnostic quotes."""
        text = self.text
        while found := first_line.search(text, cursor, end):
            start, op_start = found.start(), self._after_aliases(found.start(), end)
            cursor = next_line(text, op_start)
            if not _HEAD.match(text, op_start, end) or re.compile(r" *\^\n").match(text, cursor):
                continue
            if not (op_end := self._end_of_op(op_start, end, 0)):
                return None
            cursor = self._after_aliases(op_end, end)
            if text.startswith(_RESOURCES, cursor):
                if (closer := text.find("\n#-}", cursor, end)) < 0:
                    return None
                cursor = next_line(text, closer + 1)
            if not text.endswith(("operation: \n", "operation:\n"), 0, start):
                unit = self._unit((op_start, op_end))
                unit.span = start, cursor
                unit.is_whole = unit.span != unit.own
                return unit
        return None

    def _after_aliases(self, start: int, end: int) -> int:
        found = _ALIASES.match(self.text, start, end)
        return found.end() if found else start

    def _end_of_op(self, line: int, end: int, indent: int) -> int:
        """By its indentation; 0 if it is never closed."""
        closer = "\n" + " " * indent + "}"
        while _OPENS.match(self.text, line, end):
            line = self.text.find(closer, line, end) + 1
            if not line:
                return 0
        return next_line(self.text, line)

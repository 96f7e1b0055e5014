"""Modules, functions and loops as LLVM lays them out."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import count

from irgitdiff.ir.outline import BLOCKS, FUNCTION, Span, Unit, line_start, next_line, next_text
from irgitdiff.languages.llvm.group_comments import LEAD, NOT_PRINTED
from irgitdiff.languages.llvm.syntax import NAME, PLAIN_NAME, STRING, bracketed, references
from irgitdiff.languages.reading.sigils import SigilOutline

LABEL = rf"{NAME}:(?: +;|\n)"

_MODULE_START = "; ModuleID = "
_LOOP_STARTS = ("; Preheader:", "; Loop:")
_FIRST_LINE = re.compile(rf"^(?:{_MODULE_START}|{LEAD}|define |declare |{'|'.join(_LOOP_STARTS)})", re.MULTILINE)
_HEADER = re.compile(rf"\n*+((?:{LEAD}.*\n)?(define|declare) [^@\n]*@({NAME}))")
_BLOCKS_END = re.compile(rf"\n(?![ \n]|; (?!ModuleID)|{LABEL})")
_MODULE_END = re.compile(
    rf"\n(?![ \n@%!$}}^]|; (?!ModuleID)|{LABEL}"
    r"|define |declare |attributes |target |source_filename|module asm|uselistorder)"
)
_TERMINATOR = re.compile(r" +(?:(?:ret|br|indirectbr|unreachable|resume|cleanupret|catchret|to)\b|\]|.*\bcatchswitch )")
"""The last line of a block."""
_REST_OF_LOOP = re.compile(rf"\n(?:; Loop:|; Exit blocks|{LABEL})")
_REST_OF_FUNCTIONS = re.compile(r"\n(?:define|declare) [^@\n]*@")
_REST_OF_MODULE = re.compile(r"\n(?:(?:define|declare) [^@\n]*@|attributes #\d|[@%!]\S+ = )")
_DEBUG_INFO = r"!(?:dbg|srcloc|DIAssignID|heapallocsite) !\d+|#dbg_.*|@llvm\.dbg\..*"
# With a literal first character in each alternative, and no group, the engine jumps from piece to piece.
_REFERENCE_OR_OTHER = re.compile(rf"{STRING}|{_DEBUG_INFO}|!\d+|#\d+")
# Intrinsics, 0 and 1 have meanings that a reader knows, and a float has several spellings.
_INTERCHANGEABLE = re.compile(rf"([ !#@](?:(?<=@)(?!llvm\.){PLAIN_NAME}|\d(?<! [01](?!\d))\d*+(?![\w.:])))")
_NEGATIVE = re.compile(r" -\d")
_INTEGER = re.compile(r" -?\d+")


class LlvmOutline(SigilOutline):
    naming_noise = (("preds", "; preds ="), ("dbg", r"#dbg_\w+\(|call void @llvm\.dbg\."))

    def units(self, section: Span) -> list[Unit]:
        text, end = self.text, section[1]
        if not (first := _FIRST_LINE.search(text, *section)):
            return []
        start = first.start()
        if first[0] == _MODULE_START:
            end = self._end_of_lines(_MODULE_END, start, end)
            is_whole = text.rfind("\ndefine ", start, end) <= text.rfind("\n}", start, end)
            return [Unit((start, end), whole=True)] if is_whole else []
        if first[0] in _LOOP_STARTS:
            return [Unit((start, self._end_of_lines(_BLOCKS_END, start, end)), BLOCKS)]
        functions = []
        while function := self._function_at(start, end):
            functions.append(function)
            start = function.span[1]
        return functions

    def program_start(self, cursor: int) -> int | None:
        """Of a module that a tool prints as its result. One that is part of a `.mir` file is not the result."""
        start = self.text.find(_MODULE_START, cursor)
        return None if start < 0 or self.text.endswith("--- |\n  ", 0, start) else line_start(self.text, start)

    def break_in(self, units: Sequence[Unit], section: Span) -> int | None:
        text, last = self.text, units[-1]
        start, end = last.span
        if last.kind == BLOCKS and not _TERMINATOR.match(text[start:end].rstrip().rpartition("\n")[2]):
            return next_text(text, end)
        output = text.find(_MODULE_START, end, section[1])
        rest = _REST_OF_LOOP if last.kind == BLOCKS else _REST_OF_MODULE if last.is_whole else _REST_OF_FUNCTIONS
        return next_text(text, end) if rest.search(text, end - 1, section[1] if output < 0 else output) else None

    def is_diff(self, section: Span) -> bool:
        return bool(re.compile(r"^[-+](?:  \S|de|;|\S+:)", re.MULTILINE).search(self.text, *section))

    def children(self, unit: Unit) -> Iterator[Unit]:
        cursor, end = unit.span
        start = re.compile(rf"\n(?:{LEAD}|define |declare )")
        while unit.is_whole and (found := start.search(self.text, cursor, end)):
            if not (function := self._function_at(found.start(), end)):
                return
            yield function
            cursor = function.span[1] - 1

    def definitions(self, unit: Unit) -> dict[str, Span]:
        found = re.compile(r"\n(?:attributes )?([!#]\d+) = .*").finditer(self.text, *unit.span) if unit.is_whole else ()
        return {one[1]: (one.start() + 1, one.end() + 1) for one in found}

    def references(self, text: str) -> Iterable[str]:
        return references(text)

    def may_elide(self, text: str) -> bool:
        return False

    def template(self, sides: Sequence[str]) -> tuple[str, bool]:
        """Symbols, references and integers are numbered as they come. Two integers may be one value, as `i8 255` and
        `i8 -1` are, so equality carries over only if none is negative, or both sides have the same ones in order."""
        parts = _INTERCHANGEABLE.split("\0".join(sides))
        numbers = {name: f"{name[0]}\1{number}" for name, number in zip(dict.fromkeys(parts[1::2]), count())}
        parts[1::2] = map(numbers.__getitem__, parts[1::2])
        has_negatives = any(_NEGATIVE.search(side) for side in sides[:2])
        return "".join(parts), not has_negatives or _INTEGER.findall(sides[0]) == _INTEGER.findall(sides[1])

    def _function_at(self, start: int, end: int) -> Unit | None:
        if not (header := _HEADER.match(self.text, start, end)):
            return None
        last = self.text.find("\n}", header.end(), end) + 1 if header[2] == "define" else header.end()
        name = "@" + header[3].strip('"')
        return Unit((header.start(1), next_line(self.text, last)), FUNCTION, name) if last else None

    def _end_of_lines(self, pattern: re.Pattern[str], start: int, end: int) -> int:
        found = pattern.search(self.text, start, end)
        return found.end() if found else end


def symbol_for(name: str) -> str:
    """The name of a function's unit, given the bare one, which IR writes with escapes."""
    escaped = (
        chr(byte) if ord(" ") <= byte <= ord("~") and chr(byte) not in '"\\' else f"\\{byte:02X}"
        for byte in name.encode("utf-8", "surrogateescape")
    )
    return "@" + (name if re.fullmatch(r"[ !#-\[\]-~]*", name) else "".join(escaped).replace("\\5C", "\\\\"))


def references_but_for_debug_info(text: str) -> list[str]:
    """Each once, in order."""
    return [piece for piece in dict.fromkeys(_REFERENCE_OR_OTHER.findall(text)) if piece[1:].isdigit()]


def has_debug_info(text: str) -> bool:
    return "!dbg" in text


def content_of(definition: str, function: str) -> str | None:
    """Without the numbers of references, or the attributes that the function's comment lists. None for debug info."""
    if definition.startswith("attributes") and function.startswith(LEAD):
        listed = function[len(LEAD) : function.index("\n")].strip()
        head, _, attributes = definition.partition("{")
        definition = head + "{ " + attributes.removeprefix(f" {listed} ").lstrip()
    return None if "!DI" in definition else re.sub(r"(?<=[!#])\d+", "", definition)


def commented_attributes(function: str) -> list[str]:
    """The names of those in its `Function Attrs` comment."""
    if not function.startswith(LEAD):
        return []
    return re.compile(rf"(\w+)(?:{bracketed('(', ')')})?").findall(function, len(LEAD), function.index("\n"))


def stand_ins(text: str) -> str:
    """Definitions that make all attribute groups equal but for a comment on one, and pair metadata one to one."""
    return "\n" + "".join(
        f"attributes {name} = {NOT_PRINTED}\n" if name[0] == "#" else f"{name} = distinct !{{}}\n"
        for name in references_but_for_debug_info(text)
    )


def function_around(symbol: str, blocks: str) -> tuple[str, str]:
    """What must stand before and after some blocks for a reader to take them."""
    name = symbol if re.fullmatch(f"@{PLAIN_NAME}", symbol) else f'@"{symbol[1:]}"'
    return f"define void {name}(...) {{\n", "}\n" + stand_ins(blocks)

"""Cuts XLS IR into rows. Nodes have no sigil, so a name is known for a node's by what stands around it."""

from __future__ import annotations

import re
from collections.abc import Collection, Hashable, Iterable, Mapping
from functools import cached_property

from irgitdiff.errors import UnreadableError
from irgitdiff.ir.document import DEFINES, PARAMETER, SKIPPED, USE, Document, Shape
from irgitdiff.ir.node import HOLE
from irgitdiff.ir.source import Source
from irgitdiff.ir.template import Template
from irgitdiff.languages.reading import templates
from irgitdiff.languages.reading.lifters import Lifter
from irgitdiff.languages.reading.reader import Reader, Units, find_units, read_around
from irgitdiff.languages.reading.scopes import bind_flat, check_regions
from irgitdiff.languages.reading.statements import without_strings
from irgitdiff.languages.xls.document import XlsDocument
from irgitdiff.languages.xls.names import find_fixed_names, find_symbols
from irgitdiff.languages.xls.parts import XlsParser
from irgitdiff.languages.xls.syntax import (
    CLOSED_STRING,
    DEFINITION,
    FUNCTION_KEYWORD,
    NAME,
    NODE_KEYWORDS,
    NOUNS,
    STRING,
    WORD,
)
from irgitdiff.support.patterns import repeated

TYPE_CHECKING = False
if TYPE_CHECKING:
    from irgitdiff.languages.xls.templates import FunctionTemplates

# Without its `#` or `#!`.
_ATTRIBUTE = r"\[" + repeated(r'[^\[\]"#]++', STRING, r"\[[^\[\]]*+\]") + r"\]"
# Up to the brace that opens the body, which is not the one of `init={...}`.
_SIGNATURE = repeated(r"[^{=]++", r"=(?:\s*+\{[^{}]*+\})?")

_COMMENTS = Lifter(r"//[^\n\r]*+", stops='"/', opaque=STRING, start="//")

_ID = r"id\s*+=\s*+\d++"
_POSITION = r"pos\s*+=\s*+(?:\[[\d\s(),]*+\]|\d+,\s*\d+,\s*\d+)"  # pos=[(0,3,7)], pos=0,3,7
_FILE = rf"file_number\s++\d++\s*+{STRING}"
_IDS_AND_POSITIONS = repeated(rf"(?:,\s*+|(?<![\w.]))(?:{_ID}|{_POSITION})(?![\w.])", times="+")
_PARENTHESES = r"\(" + repeated(r'[^()"]++', r"\([^()]*+\)") + r"\)"
_CHANNEL_TYPE = r"[^=]*+"  # or in older files its fields: `data: bits[8]`
_CHANNEL_SETTINGS = repeated(r'[^(){}"]++', STRING, r"\{[^{}]*+\}", _PARENTHESES)
# A channel's id counts, as `channel_id=` refers to it.
_CHANNEL = rf"\bchan\s++{NAME}\s*+\({_CHANNEL_TYPE}{_CHANNEL_SETTINGS}"
# These two are only to get through the usual node sooner.
_USUAL_NODE = rf"\n  {WORD}: bits\[[0-9]++\] = {WORD}\(" + repeated(rf"(?:, )?{WORD}(?=,)")
_USUAL_NOISE = r", id=[0-9]++(?:, pos=\[[0-9(), ]*+\])?(?=\))"
_NOISE = Lifter(
    rf"{_USUAL_NOISE}|{_IDS_AND_POSITIONS}|(?<![\w.]){_FILE}",
    stops=r'"#,cfip\n',
    opaque=rf"{_USUAL_NODE}|{STRING}|#!?{_ATTRIBUTE}|{_CHANNEL}|(?!id\b|pos\b|file_number\b)\w++",
)

# A node's name is followed by one of few characters. So are the names in `_NOT_NODES`, which are stepped over.
_NODE = rf"(?<![\w.])(?!token\b(?!\.)){NAME}(?=\s*+[:,)\]}}])"
_NOT_NODES = (
    r"bits\[[0-9]++\] = (?!param\b)[a-z_\w]++",  # only to step over the usual node sooner
    rf"(?:scheduled_)?(?:proc|block)\s++{NAME}\s*+[<(]{_SIGNATURE}",
    rf"proc_instantiation\s++{NAME}\s*+\([^()]*+",
    rf"package\s++{NAME}",
    _CHANNEL,
    r"param\s*+\(\s*+name\s*+=",  # what follows it is a node
    rf"(?!(?:{'|'.join(NODE_KEYWORDS)})\s*+=){NAME}\s*+=\s*+(?:{NAME}(?!\s*+\())?",
    WORD,
)
_NODES = Lifter(
    _NODE, stops=r'"#\w', opaque=rf"{STRING}|#!?{_ATTRIBUTE}|(?!{_NODE})(?:{'|'.join(_NOT_NODES)})", start=r"\w"
)

_LEADING_ATTRIBUTES = repeated(rf"#{_ATTRIBUTE}\s*+", times="{0,20}")
_HEADER = rf"{_LEADING_ATTRIBUTES}(?:(?:top|source)\s++)?{FUNCTION_KEYWORD}\s++{NAME}\s*+(?=[<(])"  # top fn main
_DECLARATION = rf"(?:{'|'.join([*NOUNS, 'package', 'ret', 'top', 'source', FUNCTION_KEYWORD])})\s++[\w\0]"
_START = rf"{DEFINITION}|{_DECLARATION}|(?:next|controlled_stage)\s*+\(|stage\s*+\{{"
# The rest of a statement, up to where the next one starts.
_BODY = repeated(
    r'[^\w\0"#{}(=]++',
    r'\([^()"]*+\)',
    r"=\s*+(?:\{[^{}]*+\}|[\w.]++)?",
    r"\(",
    STRING,
    rf"(?!{_START})(?:[\w.]++|\0)",
)
_STATEMENT = (
    rf"\}}|{_HEADER}{_SIGNATURE}\{{?|#!?{_ATTRIBUTE}"
    rf"|(?:{DEFINITION}|ret\s++\0|[\w.]++|[\0#])?{_BODY}\{{?"
)
_UNIT_HEADER = rf"(?:top )?(fn|proc|block) ({NAME})[<(]"
_OPENING_LINE = rf"{_SIGNATURE}\{{"
_UNIT_START = rf"\n\n(?<!\]\n\n)(?={_UNIT_HEADER})"


class XlsReader(Reader):
    def __init__(self, source: Source) -> None:
        super().__init__(source)
        self._units: Units = {}

    def units(self, known: Collection[str] = ()) -> Collection[str]:
        """Functions, procs and blocks without attributes, as XLS prints them."""
        text, keyword = self.source.text, re.compile(_UNIT_START)

        def next_start(cursor: int) -> int:
            return found.end() if (found := keyword.search(text, cursor)) else -1

        def end_of(start: int) -> int:
            return end + len("\n}") if (end := text.find("\n}", start)) >= 0 else -1

        self._units = find_units(text, known, next_start, end_of)
        return self._units.values()

    def may_skip(self, unit: str) -> bool:
        """Its only braces must be those of its state and its body, and no string may run on past its end."""
        header = unit[: unit.index("\n")]
        if not re.fullmatch(_OPENING_LINE, header):
            return False
        return unit.count("{") == unit.count("}") == header.count("{") and '"""' not in unit

    def renumberable(self, units: Iterable[str]) -> Mapping[Hashable, str]:
        if len(self.source.text) < templates.SMALLEST_FILE:
            return {}
        return {(_keyword_and_name(unit), unit.count("\n")): unit for unit in units}

    def templates(self, unit: str) -> Iterable[Template]:
        return filter(None, [self._templates.of_unit(unit)])

    @cached_property
    def _templates(self) -> FunctionTemplates:
        from irgitdiff.languages.xls.templates import FunctionTemplates

        return FunctionTemplates()

    def read(self, skipped: Collection[str]) -> Document:
        return read_around(self._units, skipped, self._read)

    def _read(self, units: Units) -> Document:
        document = XlsDocument(self.source, "xls", XlsParser)
        # A closing brace is always a row of its own.
        document.code = document.code.replace((start, start + len(text), "}") for start, text in units.items())
        if "//" in document.code.text:
            document.keep_comments(range(len(document.lift(_COMMENTS))))
        noise = "\n".join(document.lift(_NOISE))
        document.noise = {"node id": re.findall(_ID, noise), "location": re.findall(f"{_POSITION}|{_FILE}", noise)}
        document.names = document.lift(_NODES, HOLE)
        document.cut_rows(_STATEMENT, _new_shape)
        unit_rows = _place_units(document, units)
        check_regions(document)
        if any(document.parents[row] >= 0 for row in unit_rows):
            raise UnreadableError("a function is inside another")
        # A node is visible in all of its function, outside its own stage too.
        slots = document.first_slots
        functions = [(row, closer) for row, closer in document.closers.items() if document.parents[row] < 0]
        bind_flat(document, [slice(slots[row], slots[closer]) for row, closer in functions])
        document.symbols = find_symbols(document)
        document.fixed_names = find_fixed_names(document, document.words_not_understood)
        return document


def _keyword_and_name(unit: str) -> tuple[str, ...]:
    header = re.match(_UNIT_HEADER, unit)
    assert header is not None
    return header.groups()


def _place_units(document: Document, units: dict[int, str]) -> list[int]:
    """Returns their rows."""
    closers = document.rows_with({shape for shape in document.distinct_shapes if shape.closes}) if units else ()
    placed = {row: units[start] for row in closers if (start := document.row_start(row)) in units}
    if len(placed) < len(units):
        raise UnreadableError("a function is not where it seemed to be")
    for row, text in placed.items():
        document.starts[row] += document.shapes[row].text.index("}")
        document.shapes[row] = Shape(text, _keyword_and_name(text)[0], "", kind=SKIPPED)
    document.rows_changed()
    return list(placed)


def _new_shape(text: str) -> Shape:
    bare, holes = without_strings(text, re.compile(CLOSED_STRING)).strip(), text.count(HOLE)
    opens = bare.endswith("{")
    if bare == "}":
        return Shape(text, "}", "", closes=True)
    if node := re.match(rf"{DEFINITION}[^=]*+=?\s*+([\w.]*)", bare):
        return Shape(text, node[1] or "node", DEFINES + USE * (holes - 1), opens=opens)
    if header := re.match(_HEADER, bare):
        roles = "".join(PARAMETER if colon else USE for colon in re.findall(r"\0(\s*+:)?", bare))
        return Shape(text, header[0].split()[-2].rpartition("]")[2], roles, opens=opens)
    word = re.search(r"[\w.]+", bare)
    return Shape(text, word[0] if word else "statement", USE * holes, opens=opens)

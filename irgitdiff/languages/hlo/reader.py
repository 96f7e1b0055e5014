"""Cuts HLO into rows. A word is a name unless it is an opcode, a keyword, or part of a shape or of an attribute.

Two things get slots that the text does not spell out. A computation's header defines its parameters' numbers, which
`parameter(N)` uses, so that one more parameter changes no other. Its closing brace uses the root, as a `return` would.
"""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from functools import cache
from itertools import compress, count

from irgitdiff.errors import UnreadableError
from irgitdiff.ir.document import DEFINES, PARAMETER, SKIPPED, USE, Shape, Symbol
from irgitdiff.ir.node import HOLE
from irgitdiff.ir.source import Source
from irgitdiff.ir.template import Template
from irgitdiff.ir.text import Text
from irgitdiff.languages.hlo.document import HloDocument
from irgitdiff.languages.hlo.syntax import (
    BRACES,
    CLOSED_STRING,
    COMMENT,
    COMPUTATION,
    COMPUTATION_KEYS,
    CONTROL_KEY,
    KEY,
    METADATA,
    MODULE,
    NAME,
    PARENTHESES,
    ROOT,
    STRING,
)
from irgitdiff.languages.reading import templates
from irgitdiff.languages.reading.graphs import UNIT, GraphDocument, GraphReader, keep_names
from irgitdiff.languages.reading.lifters import Lifter
from irgitdiff.languages.reading.scopes import check_regions
from irgitdiff.languages.reading.statements import without_strings
from irgitdiff.support.patterns import repeated

_TABLE_ROW = rf"\s++[0-9]++[ ]++(?:{CLOSED_STRING}|\{{[\w =]*+\}})"  # 1 "model.py"
_TABLE = r"\n(?:FileNames|FunctionNames|FileLocations|StackFrames)(?=[ ]*\n)" + repeated(_TABLE_ROW)
_LAYOUT = r"(?<=\])\{[0-9,]*+(?::[^{}=]*+)?\}"
# (p: f32[8]) -> f32[8]
_SIGNATURE = rf"\((?=\s*+(?:{NAME}\s*+:|\)\s*+->))" + repeated(r'[^{}="/]++', COMMENT, _LAYOUT)
_TRIVIA = Lifter(
    rf"{METADATA}|{COMMENT}|{_TABLE}|{_SIGNATURE}(?=\{{)",
    stops=r'"/,=(\n',
    opaque=rf",[0-9,]++|\n[ ]|=[ ](?=\w)|{STRING}|=\s*+{BRACES}|{_SIGNATURE}(?!\{{)",
)
_COUNTING_COMMENT = r"/\*i(?:ndex|[0-9]+)=[0-9]+\*/"  # /*index=5*/

_REFERENCE = rf"(?:{COMPUTATION_KEYS}|{CONTROL_KEY})\s*+="  # to_apply=
_SQUARE_BRACKETS = r"\[[^\]\[]*+\]"
_VALUE = repeated(r'[^\s,"{}\[()]++', STRING, f"[ ]*+{BRACES}", _SQUARE_BRACKETS, PARENTHESES)
_IN_LAYOUT = repeated(r"[^{}]++", r"\{[^{}]*+\}")
_NOT_NAMES = (
    r"=[ ]\w++\[[0-9,]*+\](?:\{[0-9,]*+\})?[ ](?!constant)[\w-]++\(",  # only to step over the usual instruction sooner
    rf",\s*+(?:{_REFERENCE}|{KEY}\s*+=\s*+{_VALUE})",
    rf"constant\s*+{PARENTHESES}",
    r"[\w.-]++(?=\s*+[\[(])",  # an element type or an opcode
    rf"{_SQUARE_BRACKETS}(?:\{{{_IN_LAYOUT}\}})?",  # [8,16]{1,0}
    rf"(?:{ROOT}|ENTRY|{MODULE})(?=\s)",
    r"(?<!\Wparameter\()[0-9][\w.]*+",
    STRING,
)
_NAMES = Lifter(rf"{NAME}|[0-9]++", stops=r'"%=,\[\w', opaque="|".join(_NOT_NAMES), start=r"%?[A-Za-z_]|[0-9]")

_DEFINITION = rf"(?:{ROOT}\s++)?\0\s*+="
_HEADER = r"(?:ENTRY\s++)?\0\s*+\{"
_START = rf"{_DEFINITION}|{_HEADER}|{MODULE}\s"
# The rest of a statement. The next can only start at a name, or at the first letter of `ROOT`, `ENTRY` or `HloModule`.
_BODY = repeated(rf'[^\0"{{}}REH{UNIT}]++', r"\0(?=[,)])", rf"(?!{_START})[\0REH]", BRACES, STRING)
_LEAD = rf"{_DEFINITION}|{MODULE}\s++\0|\}}(?=\s*+,)|(?!\}})"  # attributes may follow a computation's `}`
_STATEMENT = rf"{_HEADER}|{UNIT}|(?:{_LEAD})(?:\{{|{_BODY})|\}}"
_OPCODE = r"(?<![\w:])([a-z][\w-]++)\s*+\("

_CALLEES = rf",\s*+{COMPUTATION_KEYS}\s*+=\s*+"
# Their words are the attribute's own.
_PLAIN_KEYS = "(?:sharding|backend_config|frontend_attributes|metadata|window|entry_computation_layout|direction|kind)"
_OTHER_ATTRIBUTE = rf"(?!{_REFERENCE}){KEY}\s*+=\s*+(?!\{{[0-9,]*+\}})({_VALUE})"  # but not `dimensions={0,1}`
_OTHER_VALUES = rf",\s*+(?:{_PLAIN_KEYS}=\s*+{_VALUE}|{_OTHER_ATTRIBUTE})"
_UNIT_HEADER = rf"\n({NAME})[ ](?:\([^\n]*)?\{{\n"


class HloReader(GraphReader):
    def __init__(self, source: Source) -> None:
        super().__init__(source)
        self._other = source
        self._templates: dict[str, tuple[Template, list[str]]] = {}
        """With the names of the callees."""

    def meet(self, other: Source) -> None:
        self._other = other

    def unit_start(self, cursor: int) -> int:
        header = re.compile(_UNIT_HEADER).search(self.source.text, cursor)
        return header.start(1) if header else -1

    def unit_end(self, start: int) -> int:
        end = self.source.text.find("\n}\n", start)
        return end if end < 0 else end + len("\n}")

    def renumberable(self, units: Iterable[str]) -> Mapping[Hashable, str]:
        """Names tell nothing, and like layers have like computations. If one of those changed, its place is unknown.
        So all with one template are skipped, if both sides have as many, or else none is."""
        if not (wanted := set(units)) or len(self.source.text) < templates.SMALLEST_FILE:
            return {}
        from irgitdiff.languages.hlo.templates import ComputationTemplates

        finder, alike = ComputationTemplates(), defaultdict(list)
        for unit in filter(wanted.__contains__, dict.fromkeys(self._units.values())):
            if found := finder.with_callees(unit):
                self._templates[unit] = found
                alike[found[0].text].append(unit)
        return {(text, len(group), place): unit for text, group in alike.items() for place, unit in enumerate(group)}

    def templates(self, unit: str) -> Iterable[Template]:
        return self._templates[unit][:1] if unit in self._templates else ()

    def may_skip(self, unit: str) -> bool:
        if unit in self._templates:
            return "..." not in self._templates[unit][0].text
        is_one = unit.count("{\n") == 1 and unit.count("\n") == unit.count("\n  ") + 1
        return is_one and "..." not in unit and not re.search(r"/\*(?!index=[0-9]+\*/)", unit)

    def unit_names(self, unit: str) -> list[str]:
        if unit in self._templates:
            callees = self._templates[unit][1]
        else:
            callees = re.findall(rf"{_CALLEES}({NAME}|\{{[^{{}}]*+\}})", unit)
        return re.findall(KEY, " ".join([unit[: unit.index(" ")], *callees]))

    def cut(self, code: Text) -> GraphDocument:
        document = HloDocument(self.source, self._other)
        document.code = code
        trivia = document.lift(_TRIVIA)
        kinds = {piece: _kind_of_trivia(piece) for piece in set(trivia)}
        document.keep_comments(compress(count(), [kinds[piece] == "comment" for piece in trivia]))
        document.noise = {noun: [one for one in trivia if kinds[one] == noun] for noun in ("location", "signature")}
        names = document.lift(_NAMES, HOLE)
        bare = {name: name.lstrip("%") for name in set(names)}
        document.names = list(map(bare.__getitem__, names))
        document.cut_rows(_STATEMENT, _new_shape)
        check_regions(document)
        document.add_slots(_unwritten_slots(document))
        document.function_holes |= {one: holes for one in document.distinct_shapes if (holes := _computations(one))}
        document.elided = document.find_elided()
        return document

    def resolve(self, document: GraphDocument) -> None:
        modules = document.rows_with({shape for shape in document.distinct_shapes if shape.name == MODULE})
        document.fixed_names = dict.fromkeys(map(document.first_slots.__getitem__, modules), "name-changed")
        document.bind(closers_are_inside=True, unused=document.fixed_names)
        document.symbols = _symbols(document)
        words = _words_not_understood(document)
        if words and document.template_texts:
            definition = re.compile(f"%(?:{'|'.join(map(re.escape, words))}) = ")
            if any(definition.search(shape.text) for shape in document.template_texts):
                raise UnreadableError("a name counts, in a computation that was skipped whatever its names are")
        keep_names(document, words)


def _words_not_understood(document: GraphDocument) -> set[str]:
    texts = [shape.text for shape in document.distinct_shapes if shape not in document.template_texts]
    lines = {line for text in set(document.template_texts.values()) for line in text.split("\n")}
    values = re.findall(rf"{STRING}|{_OTHER_VALUES}", "\n".join([*lines, *texts]))
    return set(re.findall(rf"(?<![\w.-]){KEY}(?![\[(])", re.sub(STRING, "", " ".join(set(values)))))


def _kind_of_trivia(piece: str) -> str:
    if piece.startswith("/*") and not piece[2:].endswith("*/"):
        raise UnreadableError("a comment is never closed")
    if piece[0] == "/":
        return "" if re.fullmatch(_COUNTING_COMMENT, piece) else "comment"
    return "signature" if piece[0] == "(" else "location"


def _new_shape(text: str) -> Shape:
    bare, holes = without_strings(text, re.compile(CLOSED_STRING)).strip(), text.count(HOLE)
    if definition := re.match(_DEFINITION, bare):
        opcode = re.compile(_OPCODE).search(bare, definition.end())
        return Shape(text, opcode[1] if opcode else "instruction", DEFINES + USE * (holes - 1))
    if re.fullmatch(_HEADER, bare):
        return Shape(text, COMPUTATION, DEFINES, opens=True)
    if bare.startswith("{"):
        raise UnreadableError("a brace is never closed, or nests too deeply")
    if bare.startswith("}"):
        return Shape(text, ROOT, USE * holes, closes=True)
    if re.match(rf"{MODULE}\s++\0", bare):
        return Shape(text, MODULE, DEFINES + USE * (holes - 1))
    return Shape(text, "statement", USE * holes)


def _unwritten_slots(document: GraphDocument) -> Iterator[tuple[int, Shape, int, Sequence[str]]]:
    shapes, parents, first_slots = document.shapes, document.parents, document.first_slots
    parameters = document.rows_with({shape for shape in document.distinct_shapes if shape.name == "parameter"})
    counts = Counter(map(parents.__getitem__, parameters))
    numbers = list(map(str, range(max(counts.values(), default=0))))
    roots = defaultdict(list)
    for row in document.rows_with({one for one in document.distinct_shapes if re.match(rf"\s*{ROOT}\s+\0", one.text)}):
        roots[parents[row]].append(row)

    @cache
    def with_holes(shape: Shape, roles: str) -> Shape:
        text = shape.text.rstrip() + HOLE * len(roles)
        return Shape(text, shape.name, shape.roles + roles, opens=shape.opens, closes=shape.closes)

    for opener, closer in document.closers.items():
        if parents[opener] >= 0:
            raise UnreadableError("a computation is never closed", document.row_start(parents[opener]))
        yield opener, with_holes(shapes[opener], PARAMETER * counts[opener]), 1, numbers[: counts[opener]]
        rows = roots.get(opener) or [closer - 1] * (closer - 1 > opener and shapes[closer - 1].roles[:1] == DEFINES)
        names = [document.names[first_slots[row]] for row in rows]
        yield closer, with_holes(shapes[closer], USE * len(names)), len(shapes[closer].roles), names


def _computations(shape: Shape) -> Sequence[int]:
    """The holes that name computations."""
    if shape.opens:
        return [0]
    holes: list[int] = []
    for value in re.finditer(rf"{_CALLEES}(\0|{BRACES})", shape.text):
        holes += range(shape.text.count(HOLE, 0, value.start()), shape.text.count(HOLE, 0, value.end()))
    return sorted(set(holes))


def _symbols(document: GraphDocument) -> dict[int, Symbol]:
    """A module's entry is its last computation, unless one says so. It is known by its place, and the others by use."""
    symbols: dict[int, Symbol] = {}
    entries: list[Symbol | None] = [None]
    is_named = False
    for row in document.top_level_rows():
        shape = document.shapes[row]
        if shape.name == MODULE:
            entries.append(None)
            is_named = False
        elif shape.opens or shape.kind == SKIPPED:
            symbols[row] = Symbol(document.names[document.first_slots[row]], "function", renaming=None)
            symbols[row].place_is_noise = True
            if not is_named:
                entries[-1], is_named = symbols[row], bool(re.match(r"\s*ENTRY\s", shape.text))
    for entry in filter(None, entries):
        entry.movable = False
    return symbols

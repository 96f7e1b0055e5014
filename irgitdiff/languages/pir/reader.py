"""Cuts PIR into rows: ops, block arguments, closing braces, and the other lines of a log."""

from __future__ import annotations

import re
from collections.abc import Collection
from functools import partial

from irgitdiff.errors import UnreadableError
from irgitdiff.ir.document import DEFINES, PARAMETER, TEXT, USE, Document, Shape
from irgitdiff.ir.node import HOLE
from irgitdiff.languages.pir.document import PirDocument
from irgitdiff.languages.pir.parts import KEYWORD_ARGUMENTS, UNQUOTED, PirParser
from irgitdiff.languages.reading.lifters import Lifter, UnquotedLifter
from irgitdiff.languages.reading.prose import LINE
from irgitdiff.languages.reading.reader import Reader
from irgitdiff.languages.reading.scopes import bind, check_regions
from irgitdiff.languages.reading.statements import CLOSED_STRING, STRING, without_strings
from irgitdiff.support.patterns import repeated

# Early printers left strings unquoted, and logs have URLs.
_COMMENTS = UnquotedLifter(r"/(?<![\w:]/)/[^\n\r]*+", stops="/", string=STRING)
_ORIGIN = r"origin_id:\s*(?:\(Int\d+\))?-?\d++(?=\s*[,}])"
_OP_ID = r"\[id:\s*\d+\](?=\s*+(?:[({\[]|->))"  # its operands follow
_IDS = Lifter(rf"{_OP_ID}|,\s*+{_ORIGIN}|(?<=[{{\s]){_ORIGIN},?", stops=r'"\[,o', opaque=STRING)
_NAME = r'%(?:kwarg_[^\s,(){}"]++|\w[\w.]*+)'
_NAMES = UnquotedLifter(_NAME, stops="%", string=STRING, start=r"%\w")
_NAMES_AMONG_UNQUOTED = Lifter(_NAME, stops='"%(', opaque=rf"{STRING}|\(String\){UNQUOTED}", start=r"%\w")

_RESULTS = r'\([\0,\s]*+\)\s*+=\s*+(?=["\w])'  # (%0, %1) =
# An empty dictionary stays on one line, and an empty region does not.
_REGION = rf"\{{(?=\s*+(?:{_RESULTS}|\^|\Z)|[^\S\n]*+\n\s*+\}}(?!\s*+[-:,]))"
_DICTIONARY_DEPTH = 4  # levels within an op's attributes; each makes the pattern longer, and slower to compile
_HEAD = re.compile(rf'\s*({_RESULTS})(?:"([^"\n]*)"|([\w.]+))?')
_BLOCK_ARGUMENTS = r"\^[\s\0,]*+" + repeated(r"\{[^{}]*+\}[\s\0,]*+")  # ^%arg0 {stop_gradient:true}, %arg1
_OPENER = re.compile(rf"\{{\s*+(?:{_BLOCK_ARGUMENTS})?\Z")
_CLOSED_STRING = re.compile(CLOSED_STRING)


class PirReader(Reader):
    def read(self, skipped: Collection[str]) -> Document:
        document = PirDocument(self.source, "pir", partial(PirParser, known={}))
        if "//" in document.code.text:
            document.keep_comments(range(len(document.lift(_COMMENTS))))
        if "id:" in document.code.text:
            document.noise = {"op id": document.lift(_IDS)}
        document.names = document.lift(_NAMES_AMONG_UNQUOTED if "(String)" in document.code.text else _NAMES, HOLE)
        document.cut_rows(_statement_pattern(), _new_shape)
        check_regions(document)
        _drop_outer_braces(document)
        bind(document)
        return document


def _dictionary(*nested: str) -> str:
    return r"\{" + repeated(r'[^{}"]++', STRING, *nested) + r"\}"


def _statement_pattern() -> str:
    """A block's arguments go with the row that opens the block."""
    dictionary = flat_dictionary = _dictionary()
    for _ in range(_DICTIONARY_DEPTH):
        dictionary = _dictionary(dictionary)
    no_region = rf"(?!{_REGION})(?:{dictionary}|\{{)"
    body = repeated(r'[^"({}^]++', STRING, rf"(?!{_RESULTS})\(", r"\^(?!\s*+\0|kw:)", no_region)
    arguments = r"\s*+\^(?=\s*+\0)" + repeated(r"[\s\0,]++", flat_dictionary, times="+")
    log_line = repeated(r"[^\n({]++", rf"(?!{_RESULTS}|{_REGION})[({{]")
    head = rf"(?:{_RESULTS}|\^(?=\s*+\0|kw:)){body}|\}}\s*+else\s*+(?={_REGION})|{log_line}"
    return rf"\}}(?!\s*+else\s*+{_REGION})|(?:{head})(?:{_REGION}(?:{arguments})?)?"


def _new_shape(text: str) -> Shape:
    stripped, holes = text.strip(), text.count(HOLE)
    if stripped == "}":
        return Shape(text, "}", "", closes=True)
    opener = _OPENER.search(text)
    parameters = opener[0].count(HOLE) if opener else 0
    head = _HEAD.match(text)
    if head:
        bare = without_strings(text, _CLOSED_STRING)
        if bare.count("{") != bare.count("}") + bool(opener):
            raise UnreadableError("the braces of a statement do not balance")
    if head:
        name, results = head[2] or head[3] or "op", head[1].count(HOLE)
    elif stripped.startswith("^kw:"):
        name, results = KEYWORD_ARGUMENTS, 0  # their names are keys, so they stay free and compare as text
    elif re.match(r"\^\s*+\0", stripped):
        name, results = "block", holes - parameters
    elif opener or stripped[0] == "}":
        name, results = "program", 0
    else:
        return Shape(text, LINE, USE * holes, kind=TEXT)
    roles = DEFINES * results + USE * (holes - results - parameters) + PARAMETER * parameters
    return Shape(text, name, roles, opens=bool(opener), closes=stripped[0] == "}")


def _drop_outer_braces(document: Document) -> None:
    """A lone program means the same without them, whatever a log says around it."""
    shapes, depth = document.shapes, 0
    code = list(document.rows_with({shape for shape in set(shapes) if shape.kind != TEXT}))
    if not code or shapes[code[0]].text.strip() != "{":
        return
    first, last = code[0], code[-1]
    for row in document.structural_rows:
        depth -= shapes[row].closes
        if not depth and first < row < last:
            return
        depth += shapes[row].opens
    document.delete_rows({first, last})

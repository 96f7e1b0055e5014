"""Cuts out comments, noise and names, and cuts what is left into rows: an instruction, a label, a key or an entry."""

from __future__ import annotations

import re
from functools import cache

from irgitdiff.errors import UnreadableError
from irgitdiff.ir.document import BLOCK, DEFINES, SKIPPED, USE, Aside, Shape
from irgitdiff.ir.node import HOLE
from irgitdiff.ir.text import Cut
from irgitdiff.languages.llvm.debug import REASON
from irgitdiff.languages.llvm.syntax import NAME, STRING, UNIT
from irgitdiff.languages.mir import syntax
from irgitdiff.languages.mir.parts import ENTRY, Instruction, MirShape
from irgitdiff.languages.mir.syntax import BLOCK_SIGIL, DUMP_END, DUMP_START, END, GLOBAL_SIGIL, LOCATION, OUTERMOST
from irgitdiff.languages.reading.batches import Split, lift_in_batches
from irgitdiff.languages.reading.lifters import UnquotedLifter
from irgitdiff.languages.reading.statements import StatementDocument, without_strings
from irgitdiff.support.bulk import holds
from irgitdiff.support.patterns import repeated

_COMMENTS = UnquotedLifter(rf";.*|{syntax.YAML_COMMENT}|/\*.*?\*/", stops=";#/", string=STRING)
_PERCENTAGE = r"%bb\.\d+\([\d.]+%\)"
_GENERATED_COMMENT = (
    rf"/\*.*|; predecessors: [%b\d., ]*|; {_PERCENTAGE}(?:, {_PERCENTAGE})*"
    rf"|{syntax.PLACE_COMMENT}|;(?: \S.*)? line no:\d+.*"
)

_SLOT_INDEXES = UnquotedLifter(r"\n\d++B(?=\s)", stops="\n", string=STRING)
_BARE_LOCATION = LOCATION.replace("(", "(?:", 1)
_LOCATIONS = UnquotedLifter(
    "|".join(f"{lead}{piece}" for lead in (", ", "") for piece in (_BARE_LOCATION, r"debug-instr-number \d++"))
    + r"|,\s++debug-info-(?:variable|expression|location): *+'[^'\n\"]*+'",
    stops=",d",
    string=STRING,
)
_SUBSTITUTIONS = repeated(r"\n +- \{ srcinst:[^{}]*+\}")
_DEBUG_RECORDS = UnquotedLifter(
    r"DBG_(?<=\s\sDBG_)(?:VALUE|VALUE_LIST|INSTR_REF|PHI|LABEL) .*"
    rf"|debugValueSubstitutions:(?<=\ndebugValueSubstitutions:).*{_SUBSTITUTIONS}",
    stops="Dd",
    string=STRING,
)
# What a block was made from is like its name. Its other attributes may follow.
_SOURCE_BLOCKS = UnquotedLifter(rf"\(%ir-block\.{NAME}\)|%(?<=\(%)ir-block\.{NAME},", stops="(%", string=STRING)
_DOCUMENT_MARKERS = UnquotedLifter(r"\n\.\.\.(?!\S)|--- +\|(?<![^\n]--- \|)[-+]?", stops="\n-", string=STRING)

_WRAPPED_LINE = repeated(r".*,[ \t]*+\n(?= )") + ".*"
_ENTRY = "- .*" + repeated(r"\n {3,}+(?!- )\S.*")  # with the keys that are indented below it
_ROW = rf"[{END}{UNIT}]|---(?!\S).*(?:\s*?\nname:.*)?|{_ENTRY}|{_WRAPPED_LINE}"
_KEY = r"(?P<key>\w[\w /-]*+):(?!\S)"
_FLAGS = repeated(r"[a-z-]++\s++(?=[A-Za-z])")  # frame-setup nsw
_OPCODE = rf'(?P<results>[^="]*+=)?\s*+{_FLAGS}(?P<opcode>[A-Za-z_]\w*+)'
# implicit-def dead %0, %1.sub_32bit:gr64
_OPERAND = r"(?:(?<![\w-])(?P<def>(?:implicit-)?def) [a-z -]*+)?\0(?:\.\w++)?(?::(?P<class>\w++))?"


def cut_rows(document: StatementDocument, *, has_dumps: bool) -> None:
    comments, is_generated = document.lift(_COMMENTS), re.compile(_GENERATED_COMMENT).fullmatch
    written = {text for text in set(comments) if not is_generated(text.rstrip())}
    document.keep_comments(index for index, text in enumerate(comments) if text in written)
    if has_dumps:
        document.noise["slot number"] = document.lift(_SLOT_INDEXES, "\n")
    if holds(document.code.text, "debug-"):
        document.noise["location"] = [piece for piece in document.lift(_LOCATIONS) if not piece.endswith("''")]
    _keep_debug_records(document)
    if holds(document.code.text, "(%ir-block"):
        document.lift(_SOURCE_BLOCKS)
    document.lift(_DOCUMENT_MARKERS)
    _lift_names(document)
    document.cut_rows(_ROW, _new_shape)


def _keep_debug_records(document: StatementDocument) -> None:
    records = document.lift(_DEBUG_RECORDS)
    assert isinstance(document.code, Cut)
    outlines = {text: " ".join(re.sub(r"(?<=[%!])[\w.]*\d+", "", text).split()) for text in set(records)}
    for index, text in enumerate(records):
        if not text.endswith("[]"):
            document.asides.append(Aside(REASON, outlines[text], *document.code.piece_span(index)))


def _lift_names(document: StatementDocument) -> None:
    whole = document.code
    has_named_registers = any(re.search(sign, whole.text) for sign in syntax.SIGNS_OF_NAMED_REGISTERS)
    pattern = f"{syntax.REFERENCE}|{syntax.NAMED_REGISTER}" if has_named_registers else syntax.REFERENCE
    if "`" not in whole.text:
        pattern = pattern.replace(syntax.NO_TYPE, "")  # it costs a twentieth of the run
    lifter = UnquotedLifter(pattern, stops="%@binfc", string=STRING)
    name_of, mark_of = cache(syntax.name_of), cache(_mark_of)

    def split(text: str) -> Split:
        kept, pieces = lifter.split(text)
        names = list(map(name_of, pieces))
        return kept, pieces, list(map(mark_of, names)), names

    document.code, document.names = lift_in_batches(whole, split, _end_of_batch, frees=True)
    whole.free_text()


def _mark_of(name: str) -> str:
    return BLOCK_SIGIL * name.startswith("%bb.") + GLOBAL_SIGIL * name.startswith("@") + HOLE


def _end_of_batch(text: str, _start: int, earliest: int) -> int:
    following = re.compile(rf"\n(?:---|{DUMP_START})").search(text, earliest)
    return following.start() + 1 if following else len(text)


def _new_shape(text: str) -> Shape:
    row, holes = text.strip(), text.count(HOLE)
    defining = DEFINES + USE * (holes - 1)
    if row == UNIT:
        return Shape(text, "function", "", kind=SKIPPED)
    if row == END or row.startswith(DUMP_END):
        return MirShape(text, "end", USE * holes, closes=True)
    if row.startswith(DUMP_START) or re.match(r"---(?!\S)", row):
        return MirShape(text, "function", USE * holes, opens=True)
    if row.startswith(BLOCK_SIGIL + HOLE):
        return MirShape(text, "block", defining, kind=BLOCK)
    if row.startswith("- "):
        return MirShape(text, ENTRY, defining if re.match(r"- +(?:\{ *)?\0[,}\s]", f"{row} ") else USE * holes)
    if re.match(r"\0:(?: |$)(?!.* = )", row):  # a dump's stack object, constant or jump table
        return MirShape(text, ENTRY, defining)
    if key := re.match(_KEY, row):
        return MirShape(text + OUTERMOST * text.removesuffix(text.lstrip()).endswith("\n"), key["key"], USE * holes)
    if not (found := re.match(_OPCODE, row)):
        return MirShape(text, "line", USE * holes)
    without_strings(row, re.compile(STRING))
    operands = list(re.finditer(_OPERAND, row))
    if len(operands) != holes:
        raise UnreadableError("an operand is malformed")
    roles = "".join(DEFINES if one["def"] or one.start() < found.end("results") else USE for one in operands)
    shape = Instruction(text, found["opcode"], roles)
    shape.classes = [one["class"] or "" for one in operands]
    return shape

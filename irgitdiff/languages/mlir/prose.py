"""Finds the lines of a file that are not MLIR."""

from __future__ import annotations

import re

from irgitdiff.languages.mlir.syntax import BLOB, SEPARATOR_COMMENT
from irgitdiff.languages.reading.prose import BOUND_NAME, MESSAGE, Span, front_matter_end, line_spans

# A message is looked for only after what surely ends a statement, since an op may be wrapped anywhere.
_END_OF_STATEMENT = rf"(?:.*\}}|\}}.*\)|#[\w$.-]+ *= *loc\(.*\)|{SEPARATOR_COMMENT}|)\s*"
_USUAL_STARTS = (*'%^#!{}/"', "func.", "module ")
_UNUSUAL_LINE = r'\n[^\n \t%^#!{}/"](?<!\nf(?=unc\.))(?<!\nm(?=odule ))'
_STATEMENT = r'["{}(<,:]|[\w$]+\.[\w$.]++(?![:/]\w)|(?:module|func|return|call|yield)\b|\w+[<(]'
_PROSE = rf"(?={MESSAGE})|(?!{_STATEMENT})[A-Za-z]\S*+[ \t]+\S"
_IR_WITHIN = rf"{BOUND_NAME}|{BLOB}|dense_resource|distinct\[|\{{\s*\Z"


def prose_lines(text: str) -> list[Span]:
    cursor = front_matter_end(text)
    if BLOB in text[:cursor]:
        return []
    spans = line_spans(text, 0, cursor)
    if not text.startswith(_USUAL_STARTS, cursor):
        cursor = _take_prose(text, cursor, spans)
    if not (unusual := re.compile(_UNUSUAL_LINE).search(text, cursor)):
        return spans
    for found in re.compile(rf"\n(?![\s%#!}}/])(?={MESSAGE})").finditer(text, unusual.start()):
        if (start := found.start()) >= cursor:
            previous = text[text.rfind("\n", 0, start) + 1 : start].strip()
            if re.fullmatch(_END_OF_STATEMENT, previous):
                cursor = _take_prose(text, start, spans)
    return spans


def _take_prose(text: str, cursor: int, spans: list[Span]) -> int:
    """Adds the lines up to the first that may be IR, and returns the end of the last."""
    while line := re.compile(r"\s*+(.*\S)").match(text, cursor):
        if not re.match(_PROSE, line[1]) or re.search(_IR_WITHIN, line[1]):
            break
        spans.append(line.span(1))
        cursor = line.end()
    return cursor

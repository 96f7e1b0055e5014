"""Takes out of a function, or of a metadata node, the numbers that an edit elsewhere in the file shifts."""

from __future__ import annotations

import re
from collections.abc import Iterator

from irgitdiff.ir.template import Template
from irgitdiff.languages.llvm.syntax import STRING, canonical_name
from irgitdiff.languages.reading.lifters import may_be_quoted
from irgitdiff.support.sequence import common_length

# What these name is debug info, which is compared apart from the statements. Each follows a `!`.
_IN_DEBUG_INFO = (
    r"dbg ![0-9]++",
    r"[0-9]++, !DIExpression\(\), ![0-9]++(?=\)\n)",  # the usual record, in one step
    r"(?<=, !)[0-9]++(?=, !DIExpression\()",  # `#dbg_value(i32 %0, !7, !DIExpression(DW_OP_deref), !9)`
    r"(?<=\), !)[0-9]++(?=\)\n|, ptr )",
    r"(?<=!DIAssignID !)[0-9]++",
)
_DEBUG_REFERENCE = f"!(?:{'|'.join(_IN_DEBUG_INFO)})"
_METADATA = r"(!\d++)"
_ATTRIBUTE_GROUP = r"(#\d++)"
_NUMBERED_GLOBAL = r"(@(?:[\w$-]*+\.[\w$.-]*+|[0-9]++(?![\w$-])))"  # `@.str.3`, `@0`
_RECORDS = ("struct", "class", "union")
_RECORD = rf"(?:{'|'.join(_RECORDS)})\."
_RECORD_TYPE = rf'(%(?:{_RECORD}[\w$.-]*+|"{_RECORD}[^"\n]*+"))'  # `%struct.anon.3`
_NAME_IN_COMMENT = r';.*(?:[!#@"]|%' + _RECORD + ")"
_INLINE_LIST = r"\{(?<=!\{)(?!\})"
_REFERENCE = re.compile(rf"({STRING}|!\d++|#\d++)")


def first_differ_in_a_name(unit: str, other: str) -> bool:
    """Whether that may be one that a template takes out. A quoted one can have spaces."""
    end = common_length(unit, 0, other, 0, min(len(unit), len(other)))
    line = unit[unit.rfind("\n", 0, end) + 1 : end + 1]
    word = line[line.rfind(" ", 0, -1) + 1 :]
    return '"' in line or any(sign in word for sign in ("!", "#", "@", *_RECORDS))


def function_templates(unit: str) -> Iterator[Template]:
    """The patterns know neither strings nor comments, so there are none if those may hold a name."""
    if may_be_quoted(unit, "!#@%") or re.search(_NAME_IN_COMMENT, unit) or re.search(_INLINE_LIST, unit):
        return
    text, nodes = _masked(re.sub(_DEBUG_REFERENCE, "\0d", unit), _METADATA, "\0m")
    yield Template(text, nodes)
    text, groups = _masked(text, _ATTRIBUTE_GROUP, "\0a")
    text, symbols = _masked(text, _NUMBERED_GLOBAL, "\0g")
    yield Template(text, nodes + groups, symbols)
    if _may_name_a_record(text):
        text, types = _masked(text, _RECORD_TYPE, "\0t")
        if not _may_name_a_record(text):  # a label may have a type's name
            yield Template(text, nodes + groups, [*symbols, *map(canonical_name, types)])


def _may_name_a_record(text: str) -> bool:
    return "." in text and any(f"{word}." in text for word in _RECORDS)


def _masked(text: str, pattern: str, mark: str) -> tuple[str, list[str]]:
    parts = re.split(pattern, text)
    return mark.join(parts[::2]), parts[1::2]


def text_template(text: str) -> Template:
    """Of a statement or a metadata node, which have no comments."""
    parts = _REFERENCE.split(text)
    pieces = parts[1::2]
    parts[1::2] = [piece if piece[0] == '"' else piece[0] + "0" for piece in pieces]
    return Template("".join(parts), [piece for piece in pieces if piece[0] != '"'])

"""The second stage: cuts a text whose names are holes into rows.

MLIR's custom syntax does not say where an op ends, so this guesses. The guess depends on the tokens alone and never
on the layout, so two files with the same tokens get the same rows. Line ends only choose the chunks that are
scanned, each distinct one once.
"""

from __future__ import annotations

import re

from irgitdiff.errors import UnreadableError
from irgitdiff.ir.document import BLOCK, DEFINES, PARAMETER, PARAMETER_OR_USE, SKIPPED, TEXT, USE, Shape
from irgitdiff.ir.limits import MAX_ATTRIBUTE_NESTING
from irgitdiff.ir.node import HOLE
from irgitdiff.ir.text import Text
from irgitdiff.languages.mlir.syntax import NAME, PROSE, SEPARATOR, STRING, UNIT, WORD
from irgitdiff.languages.reading.chunks import IncompleteError, Scanned, scan_chunks
from irgitdiff.languages.reading.tokens import CLOSER_OF
from irgitdiff.support.patterns import repeated

ALIAS = "#alias ="
FILE_METADATA = "{-#"
_FULL_NAMES = {
    **{name: f"builtin.{name}" for name in ("module", "unrealized_conversion_cast")},
    **{name: f"func.{name}" for name in ("func", "return", "call", "call_indirect")},
}

_VALUES = r"\0++" + repeated(r"\s*,\s*\0++")  # %a, %b
_RESULTS = rf"{_VALUES}\s*=\s*"
_GENERIC_OP = r'"[\w$]+\.[^"\n]*"(?=\s*\()'  # "arith.addi"(
_DIALECT_OP = r"[A-Za-z_][\w$]*+\.[\w$.]++"  # arith.addi
_BARE_OP = (
    r"(?:return|yield)(?![\w$.])|(?:call|func(?:\s+private)?|module)(?=\s*@)"
    r"|module(?=\s*\{|\s+attributes)|(?:cond_)?br(?=\s*[\0^])"
)
_OP_NAME = f"(?:{_GENERIC_OP}|{_DIALECT_OP}|{_BARE_OP})"
# After a label's colon comes an op; after a successor's, a type.
_LABEL_COLON = r"\s*:(?!\s*(?:[(!]|[if]\d|index\b|\w+<))"
_USUAL_START = r'\0 = (?:[a-z_]++\.[a-z]|"[a-z_]++\.[a-z_.]++"\()'
_LABEL = rf"\^\0(?:\([^()\"\n]*+\))?{_LABEL_COLON}"  # ^bb1(%a: i32):
_CHUNK_START = rf"(?:{_RESULTS})?{_OP_NAME}(?!\s*[=,}}])|\}}(?!\s*:)|{_LABEL}"
_LANDMARK = re.compile(
    rf"(?P<result>{_RESULTS}(?:{STRING}|{WORD}))"
    rf"|(?<![\w$.#!@-])(?P<op>{_OP_NAME}|\"\w+\"(?=\s*\())(?!\s*=)"
    r"|(?P<label>\^\0)"
    rf"|(?P<alias>[#!]{NAME}\s*=(?!\s*\0))"
    rf"|{_VALUES}|{STRING}|->|<="
    rf"|(?P<mark>\{{-#|{PROSE}++|[][(){{}}<>\"{UNIT}{SEPARATOR}])"
)
_HEAD = re.compile(rf"\s*({_RESULTS})?({STRING}|[\w$.]+|\S?)")
_CONTINUED = ("=", ",", ":", "->", "applies", "wraps")
_BEFORE_A_QUOTED_CALLEE = ("call_intrinsic", "call_opaque", "operation")
_DICTIONARY_START = rf"\s*(?:{STRING}|{WORD})\s*[=,]"
_TERMINATOR = r"(?:^|[._])(?:yield|return|terminator|end|finish|done|unreachable|br|call)$"
_PARAMETER = r"\0(?=\s*=(?!=))|(?:->|\bas)\s*\0|\([\0,\s]+\)(?=\s*(?:=|in\b))"  # `%i =`, `as %a`, `(%i, %j) in`
_USED_VALUE = r"\0(?!\s*(?:[=:]|in\b))"
_USED_TUPLE = r"\([\0,\s]+\)(?!\s*(?:[=:]|in\b|\{))"
_BOUND = rf"(?:=|\b(?:to|step|in|if))\s*(?:{_USED_VALUE}|{_USED_TUPLE})"  # `to %n`, `step (%a, %b)`
_CERTAIN_USE = rf"{_BOUND}|\b(?:ins|outs|inits)\s*\([\0,\s]+:|\0\s*init\s*:\s*\0"
_FUNCTIONS = (".func", ".function", ".module", ".module.extern", ".extmodule", ".named_sequence", ".import")
_LONG_LINE = 2000  # characters; where the mean line is longer, ops share lines, so chunks end at spaces
_SAMPLE = 1 << 20  # characters over which that mean is taken
_scanned: Scanned[Shape] = Scanned()


def full_name(op_name: str) -> str:
    """Only a proper name loses its quotes, so that no string can pass for a brace or a mark."""
    if op_name.startswith('"') and op_name[1:2].isalpha():
        op_name = op_name[1:-1]
    return _FULL_NAMES.get(op_name, op_name)


def is_function(op_name: str) -> bool:
    """Whether an op of this name has a signature."""
    return op_name.endswith(_FUNCTIONS)


class RowCutter:
    def __init__(self) -> None:
        self._shape_of: dict[str, Shape] = {}
        self._row_of_outline: dict[bytes, tuple[str, Shape]] = {}
        """With its text up to and after its name, in which digits do count."""

    def cut(self, skeleton: Text) -> list[Shape]:
        """The rows' texts, joined, are as long as the text and a final line end."""
        text = skeleton.text
        if min(len(text), _SAMPLE) > _LONG_LINE * (text.count("\n", 0, _SAMPLE) + 1):
            boundary = rf" (?=\0)(?<![,\s] )(?={_USUAL_START}|{_RESULTS}{_OP_NAME})"  # no string has a hole in it
        else:
            boundary = rf"\n(?= *+{_USUAL_START}|[ \t]*+(?:{_CHUNK_START}))"
        return scan_chunks(skeleton, re.compile(boundary), self._scan_or_recall, lambda row: len(row.text), _scanned)

    def _scan_or_recall(self, text: str, is_last: bool) -> list[Shape]:
        """Most chunks are one row, and differ from an earlier one only in digits, which bound no row."""
        outline = text.encode("utf-8", "surrogateescape").translate(None, b"0123456789")
        head, like = self._row_of_outline.get(outline, ("", None))
        if like and text.startswith(head):
            return [like.with_text(text)]
        rows = self._scan(text, is_last=is_last)
        if len(rows) == 1 and (name := _HEAD.match(text)):
            self._row_of_outline[outline] = text[: name.end() + 1], rows[0]
        return rows

    def _scan(self, text: str, *, is_last: bool) -> list[Shape]:
        """Starts between two statements."""
        rows: list[Shape] = []
        brackets: list[int] = []
        start = 0

        def end_row(end: int, *, opens: bool = False, is_label: bool = False) -> None:
            nonlocal start
            if text[start:end].strip():
                end += text.startswith("\n", end)
                rows.append(self._shape(text[start:end], opens=opens, is_label=is_label))
                start = end

        for match in _LANDMARK.finditer(text):
            position, kind = match.start(), match.lastgroup
            if kind is None or position < start:
                continue
            mark = match[0]
            if kind != "mark":
                if brackets:
                    continue
                if kind != "label":
                    if _starts_statement(text[start:position], match):
                        end_row(position)
                elif label_end := _end_of_label(text, match.end()):
                    end_row(position)
                    end_row(label_end, is_label=True)
            elif mark == "{" and _opens_region(text, start, position, brackets, is_last):
                brackets.clear()
                end_row(position + 1, opens=True)
            elif mark in CLOSER_OF or mark == FILE_METADATA:
                if mark == FILE_METADATA and not brackets:
                    end_row(position)
                brackets.append(position)
                if len(brackets) > MAX_ATTRIBUTE_NESTING:
                    raise UnreadableError(f"brackets nest more than {MAX_ATTRIBUTE_NESTING:,} deep", position)
            elif mark == '"':
                raise UnreadableError("a string is never closed", position)
            elif mark[0] in (UNIT, PROSE, SEPARATOR):
                if not brackets:
                    end_row(position)
                    end_row(match.end())
            else:
                while mark != ">" and brackets and text[brackets[-1]] == "<":
                    brackets.pop()  # it was a comparison
                if brackets and CLOSER_OF[text[brackets[-1]]] == mark:
                    brackets.pop()
                elif brackets and mark != ">":
                    raise UnreadableError(f"`{text[brackets[-1]]}` is closed by `{mark}`", position)
                elif mark == "}":
                    end_row(position)
        rest = text[start:]
        if not is_last and (brackets or rest.rstrip().endswith(_CONTINUED + _BEFORE_A_QUOTED_CALLEE)):
            raise IncompleteError
        if brackets:
            raise UnreadableError(f"`{text[brackets[0]]}` is never closed", brackets[0])
        if rest.strip():
            end_row(len(text))
        elif rest:
            rows.append(self._shape(rest, opens=False, is_label=False))
        return rows

    def _shape(self, text: str, *, opens: bool, is_label: bool) -> Shape:
        if text not in self._shape_of:
            self._shape_of[text] = _new_shape(text, opens=opens, is_label=is_label)
        return self._shape_of[text]


def _end_of_label(text: str, position: int) -> int:
    """After the arguments and the colon that make a block's name its definition; 0 if it is a successor."""
    if re.compile(r"\s*\(").match(text, position):
        depth = 0
        for token in re.compile(rf"{STRING}|[()]").finditer(text, position):
            depth += (token[0] == "(") - (token[0] == ")")
            position = token.end()
            if not depth:
                break
    colon = re.compile(_LABEL_COLON).match(text, position)
    return colon.end() if colon else 0


def _starts_statement(earlier: str, match: re.Match[str]) -> bool:
    if earlier.rstrip().endswith(_CONTINUED):
        return False
    if match[0].startswith('"') and ("." not in match[0] or earlier.rstrip().endswith(_BEFORE_A_QUOTED_CALLEE)):
        return not _HEAD.fullmatch(earlier.rstrip())
    if match.lastgroup == "result" and "." not in match[0] and not match[0].endswith("call"):
        # `affine.for %i = max ...` goes on, and `%0 = constant 1` starts.
        return not earlier.rstrip().endswith(("for", "loop"))
    return True


def _opens_region(text: str, start: int, position: int, brackets: list[int], is_last: bool) -> bool:
    """Whether a brace opens a region, and not a dictionary or a list."""
    if len(brackets) > 1:
        return False
    earlier = text[start:position].rstrip()
    if brackets and not (text[brackets[0]] == "(" and earlier.endswith("(")):
        return False
    after = position + 1
    has_keyword = re.fullmatch(r"[^\w$.@-]?attributes", earlier[-len(" attributes") :])
    if has_keyword or re.compile(_DICTIONARY_START).match(text, after):
        return False
    if earlier.endswith("="):  # mostly an attribute's value, but `present={ ^bb0 ... }` is a region
        if re.compile(r"\s*\Z").match(text, after) and not is_last:
            raise IncompleteError
        return bool(re.compile(rf"\s*(?:\^|{_RESULTS}|{_OP_NAME}\s*\0)").match(text, after))
    if lone_word := re.compile(rf"\s*({WORD})\s*(\}}\s*:?|\Z)").match(text, after):
        if not lone_word[2] and not is_last:
            raise IncompleteError
        return bool(brackets) or _is_lone_op(lone_word[1], earlier, is_typed=lone_word[2].endswith(":"))
    if re.compile(r"\s*\}\s*:").match(text, after):
        return False  # an empty dictionary
    return bool(re.compile(rf"\s*(?:\Z|[}}^{UNIT}{SEPARATOR}A-Za-z_]|{_RESULTS}|{STRING}\s*\()").match(text, after))


def _is_lone_op(word: str, earlier: str, *, is_typed: bool) -> bool:
    """`{ a.b }` is one op or one flag. Flags stand before an op's type, after its region, or on a terminator."""
    head = _HEAD.match(earlier)
    if is_typed or earlier.endswith("}") or (head and re.search(_TERMINATOR, head[2])):
        return False
    return "." in word or word in ("return", "yield")


def _new_shape(text: str, *, opens: bool, is_label: bool) -> Shape:
    holes = text.count(HOLE)
    if is_label:
        return Shape(text, "block", DEFINES * holes, kind=BLOCK)
    head = _HEAD.match(text)
    assert head is not None  # the pattern matches nothing, too
    name = full_name(head[2])
    if name == UNIT:
        return Shape(text, name, "", kind=SKIPPED)
    if name == PROSE:
        return Shape(text, name, "", kind=TEXT)
    if name in ("#", "!") and re.match(rf"\s*[#!]{NAME}\s*=", text):
        name = ALIAS
    elif text.startswith(FILE_METADATA, head.start(2)):
        name = FILE_METADATA
    results = (head[1] or "").count(HOLE)
    if holes == results or head[2].startswith('"'):
        roles = USE * (holes - results)
    elif is_function(name) and "@" in text:
        roles = (PARAMETER if opens else PARAMETER_OR_USE) * (holes - results)
    else:
        roles = _header_roles(text[head.start(2) :]) if opens else USE * (holes - results)
    return Shape(text, name, DEFINES * results + roles, opens=opens, closes=name == "}")


def _header_roles(header: str) -> str:
    """Custom syntax defines a region's arguments among the op's operands, each op in a way of its own."""
    roles = {hole.start(): PARAMETER_OR_USE for hole in re.finditer(HOLE, header)}
    for pattern, role in ((_CERTAIN_USE, USE), (_PARAMETER, PARAMETER)):
        for match in re.finditer(pattern, header):
            roles.update((position, role) for position in range(*match.span()) if position in roles)
    return "".join(roles.values())

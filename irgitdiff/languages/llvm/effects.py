"""The instructions that neither touch memory nor trap, and the calls. What is not listed has effects."""

from __future__ import annotations

import re

from irgitdiff.ir.document import BLOCK, Document
from irgitdiff.languages.llvm.names import GLOBAL_HOLE
from irgitdiff.languages.llvm.syntax import CALLS, EXPRESSIONS, references, words

_DIVISIONS = words("udiv sdiv urem srem")
_FREE = (EXPRESSIONS - _DIVISIONS) | words("phi freeze ret")
_INTRINSICS = words(
    "abs smax smin umax umin scmp ucmp bswap bitreverse ctpop ctlz cttz fshl fshr sadd uadd ssub usub smul umul sshl "
    "ushl sqrt powi sin cos tan asin acos atan atan2 sinh cosh tanh pow exp exp2 exp10 ldexp frexp log log2 log10 fma "
    "fmuladd fabs minnum maxnum minimum maximum minimumnum maximumnum copysign floor ceil trunc round roundeven fptosi "
    "fptoui ptrmask is.fpclass vector.reduce vector.extract vector.insert vector.reverse"
)
_INTRINSIC = r"@llvm\.((?:is\.|vector\.)?\w+)"
_SAFE_DIVISOR = r"[^,()<]*,\s*(?:[1-9]\d{0,8})\s*(?:,\s*!.*)?"
_OLD_CONSTANT_DIVISION = r"\b[su](?:div|rem)\s*(?:exact\s*)?\("
_CALLEE = rf"[^@]*{GLOBAL_HOLE}\s*\("
# The linker may choose another body, or the compiler adds code to this one.
_MORE_THAN_ITS_BODY = (
    r"\b(?:weak|linkonce|available_externally|naked|prologue|noreturn|strictfp|convergent|instrument-function)"
)
_MORE_THAN_A_CALL = r'\b(?:musttail|noreturn|strictfp|convergent|returns_twice|inalloca|byval|preallocated)\b|\[\s*"'
_EVIDENT_EFFECT = r"\n *(?:store|%[\w.]+ = (?:load|alloca)) "


def may_be_free_of_effects(function: str) -> bool:
    return not re.search(_EVIDENT_EFFECT, function)


def is_free_of_effects(document: Document, row: int) -> bool:
    shape = document.shapes[row]
    if shape.name == "define":
        return not re.search(_MORE_THAN_ITS_BODY, _with_groups(document, row)) and not _is_preemptible(document, row)
    if "(" in shape.text and re.search(_OLD_CONSTANT_DIVISION, shape.text):
        return False
    if shape.name in ("br", "switch"):
        return _jumps_forward(document, row)
    if shape.name in _DIVISIONS:
        return _has_safe_divisor(shape.text)
    if intrinsic := re.match(_INTRINSIC, callee(document, row)):
        return intrinsic[1] in _INTRINSICS and only_calls(document, row)
    return shape.name in _FREE


def callee(document: Document, row: int) -> str:
    shape = document.shapes[row]
    found = shape.name in CALLS and re.match(_CALLEE, shape.text)
    return document.names[document.first_slots[row] + found[0].count("\0") - 1] if found else ""


def only_calls(document: Document, row: int) -> bool:
    return document.shapes[row].name == "call" and not re.search(_MORE_THAN_A_CALL, _with_groups(document, row))


def _with_groups(document: Document, row: int) -> str:
    """A row's text, and that of its attribute groups."""
    text, definitions = document.shapes[row].text, document.definitions
    groups = [definitions[name].text for name in references(text) if name[0] == "#" and name in definitions]
    return " ".join([text, *groups])


def _is_preemptible(document: Document, row: int) -> bool:
    is_local = re.search(r"\b(?:private|internal|dso_local|hidden|protected)\b", document.shapes[row].text)
    return not is_local and any("SemanticInterposition" in one.text for one in document.definitions.values())


def _jumps_forward(document: Document, row: int) -> bool:
    """A function that jumps back may never return."""
    rows = map(document.row_of, document.flow.operands(row))
    return not any(target <= row and document.shapes[target].kind == BLOCK for target in rows)


def _has_safe_divisor(division: str) -> bool:
    """A positive literal that its type holds, as a wider one is cut to what may be 0 or -1."""
    width = re.search(r"\bi(\d{1,4})\s", division)
    if not width or not re.fullmatch(_SAFE_DIVISOR, division):
        return False
    return int(division.split(",")[1]).bit_length() < int(width[1])

"""Says what kind of statement a row is, and gives holes to the values that it defines without naming them."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from irgitdiff.ir.document import BLOCK, DEFINES, OP, PARAMETER, USE, Shape
from irgitdiff.ir.node import HOLE
from irgitdiff.languages.llvm.names import GLOBAL_HOLE, LABEL_HOLE
from irgitdiff.languages.llvm.syntax import CALLS, FUNCTIONS, GLOBALS, STRING, WITH_RESULT, bracketed, one_of

NAMED_METADATA = "metadata"

_HEAD = re.compile(r"(\0\s*=\s*)?(?:(?:must|no)?tail\s+)?([\w.]+|\S?)")
_GLOBAL_KEYWORD = rf"\b{one_of(GLOBALS)}"
_NAME_OF_SIGIL = {"!": NAMED_METADATA, "$": "comdat", "^": "summary"}
_IMPLIED_RESULT = HOLE + " = "
_IMPLIED_PARAMETER = " " + HOLE


class LlvmShape(Shape):
    """A shape whose text may have holes that the file does not write."""

    __slots__ = ("implied",)

    implied: Sequence[tuple[int, int]]
    """The spans of the text that were put in."""

    def written_offset(self, offset: int) -> int:
        return offset - sum(min(offset, end) - start for start, end in self.implied if start < offset)

    def implied_slots(self) -> list[int]:
        return [self.text.count(HOLE, 0, start) for start, _ in self.implied]


def new_statement(text: str) -> LlvmShape:
    """`text` is a row as it is written, without white space around it."""
    if text == LABEL_HOLE:
        return _statement(text, "block", DEFINES, kind=BLOCK)
    head = _HEAD.match(text)
    assert head is not None  # the pattern matches nothing, too
    name, uses = _NAME_OF_SIGIL.get(head[2], head[2]), USE * text.count(HOLE)
    if text.startswith(GLOBAL_HOLE):
        keyword = re.search(_GLOBAL_KEYWORD, text)
        return _statement(text, keyword[0] if keyword else "global", DEFINES + uses[1:])
    if head[1]:
        return _statement(text, name, DEFINES + uses[1:])
    if name in FUNCTIONS and GLOBAL_HOLE in text:
        return _header(text, name)
    if name in WITH_RESULT or (name in CALLS and not _returns_void(text)):
        return _statement(_IMPLIED_RESULT + text, name, DEFINES + uses, implied=[(0, len(_IMPLIED_RESULT))])
    return _statement(text, name, uses)


def implied_label() -> LlvmShape:
    return _statement(LABEL_HOLE, "block", DEFINES, kind=BLOCK, implied=[(0, len(LABEL_HOLE))])


def _statement(
    text: str, name: str, roles: str, *, kind: str = OP, implied: Sequence[tuple[int, int]] = ()
) -> LlvmShape:
    statement = LlvmShape(text, name, roles, kind=kind, opens=name == "define" and text[-1] == "{", closes=text == "}")
    statement.implied = implied
    return statement


def _returns_void(call: str) -> bool:
    void = re.match(r"(?:[\w\s]|\(\d+\))*?\bvoid\b\s*", call)
    if not void or not call.startswith("(", void.end()):
        return bool(void)
    # It is the callee's type, or the type of a pointer to a function, which is returned.
    return not re.compile(bracketed("(", ")") + r"\s*(?:\*|addrspace)").match(call, void.end())


def _header(text: str, name: str) -> LlvmShape:
    name_end = text.index(GLOBAL_HOLE) + len(GLOBAL_HOLE)
    roles = [USE * (text.count(HOLE, 0, name_end) - 1), DEFINES]
    pieces, implied, cursor, length = [text[:name_end]], [], name_end, name_end
    for start, end in _parameters(text, name_end):
        piece, parameter = text[cursor:end].rstrip(), text[start:end].strip()
        cursor += len(piece)
        is_named = parameter.endswith(HOLE) and parameter != HOLE
        if not is_named and name == "define" and parameter not in ("", "..."):
            implied.append((length + len(piece), length + len(piece) + len(_IMPLIED_PARAMETER)))
            piece, is_named = piece + _IMPLIED_PARAMETER, True
        roles.append(USE * (piece.count(HOLE) - is_named) + PARAMETER * is_named)
        pieces.append(piece)
        length += len(piece)
    roles.append(USE * text.count(HOLE, cursor))
    return _statement("".join(pieces) + text[cursor:], name, "".join(roles), implied=implied)


def _parameters(text: str, name_end: int) -> Iterator[tuple[int, int]]:
    depth = start = 0
    for match in re.compile(rf"{STRING}|[][(){{}}<>,]").finditer(text, name_end):
        mark = match[0]
        if depth == 1 and mark in ",)":
            yield start, match.start()
        depth += (mark in "([{<") - (mark in ")]}>")
        if depth <= 0:
            return
        if depth == 1 and mark in "(,":
            start = match.end()

"""The last stage, run on demand: parses one row's or definition's text into nodes with canonical keys.

It knows no instruction's grammar. Between two commas, a type comes first and a value after it; that tells
`%0` the type from `%0` the value, and `{ i32 }` from `{ i32 1 }`.
"""

from __future__ import annotations

import re
from collections.abc import Callable

from irgitdiff.errors import UnreadableError
from irgitdiff.ir.document import BLOCK, USE, Shape
from irgitdiff.ir.node import (
    ATTRIBUTE,
    CONSTANT,
    DIMENSION,
    GROUP,
    HOLE,
    LABEL,
    NAME,
    OPERAND,
    PUNCTUATION,
    RESULT,
    SYMBOL,
    TYPE,
    WORD,
    Node,
    group,
    shorten,
)
from irgitdiff.languages.llvm import grouping, literals, syntax
from irgitdiff.languages.llvm.attributes import LABEL_OF_KEYWORD
from irgitdiff.languages.llvm.shapes import NAMED_METADATA
from irgitdiff.languages.llvm.syntax import STRING, canonical_name, canonical_string, words
from irgitdiff.languages.reading.tokens import CLOSER_OF
from irgitdiff.limits import MAX_NESTING

_LONG_LIST = 256
_TOKEN = re.compile(
    rf"(?P<hole>@?\0)|(?P<bytes>c{STRING})|(?P<type>i\d+\b)|(?P<dimension>\d+(?=\s+x\s))"
    r"|(?P<number>(?:[-+]?\d|[us]0x)[\w.]*+(?:(?<=[eE])[-+]\d+)?)|(?P<word>\w[\w.]*+)"
    rf"|(?P<reference>[!#]\d+)|(?P<attachment>![\w$.\\-]++)|(?P<string>!?{STRING})|(?P<symbol>[@%$]{syntax.NAME})"
    r"|(?P<numbers>\[\s*(?P<element>i\d+|half|bfloat|float|double)\s+[\w.+-]++"
    rf"(?:\s*,\s*(?P=element)\s+[\w.+-]++){{{_LONG_LIST - 1},}}+\s*\])"
    r"|(?P<bracket>!\s*\{|[(\[{<])|\.\.\.|\S|\Z"
)
_TYPES = words("ptr void half bfloat float double fp128 x86_fp80 ppc_fp128 x86_mmx x86_amx token opaque")
_CONSTANTS = words("true false null none undef poison zeroinitializer")
_BEFORE_TYPE = words("to catch filter prefix prologue personality metadata x")
_BEFORE_VALUE = words("label within from")
_PLAIN_WORDS = syntax.EXPRESSIONS | words("vscale asm unwind caller ptrauth dso_local_equivalent no_cfi")
_BEFORE_STRING = words("= asm sideeffect inteldialect alignstack unwind")
_WITH_BARE_VALUE = words("align cc section partition gc code_model")


class PartsParser:
    """Parses one text. `resolve` gives the node for a use of `!0` or `#0`, from the name and its span."""

    def __init__(self, text: str, resolve: Callable[[str, int, int], Node], shape: Shape | None = None) -> None:
        self._tokens = _TOKEN.finditer(text, 0, len(text) - bool(shape and shape.opens))
        self._next = next(self._tokens)
        self._resolve = resolve
        self._roles, self._opcode = (shape.roles, shape.name) if shape else ("", "")
        self._is_named = False
        self._holes = self._depth = 0

    def parse(self) -> list[Node]:
        return self._sequence("", keeps_type=self._opcode in syntax.BINARY or self._opcode == "phi")

    def _take(self) -> re.Match[str]:
        token, self._next = self._next, next(self._tokens, self._next)
        return token

    def _sequence(self, closer: str, type_key: str = "", *, keeps_type: bool = False) -> list[Node]:
        """The nodes up to a closing bracket. `type_key` is the type that was last read, if its value is still due."""
        nodes: list[Node] = []
        while self._next[0] != closer and self._next[0]:
            token = self._take()
            text, kind = token[0], token.lastgroup
            if kind is None:
                node = Node(PUNCTUATION, text, *token.span())
                type_key = "" if text == "," and not keeps_type else type_key
            elif kind == "word":
                node = self._word(token, type_key)
                type_key = "" if text in _BEFORE_TYPE else text if text in _BEFORE_VALUE else type_key
            elif kind == "hole":
                node = self._hole(token, type_key)
            elif kind == "bracket":
                node = self._bracket(token, type_key)
            else:
                node = self._literal(token, type_key, nodes[-1].key if nodes else "")
            if node.kind == TYPE:
                node = self._with_suffixes(node)
                type_key = node.key
            nodes.append(node)
        return nodes

    def _hole(self, token: re.Match[str], type_key: str) -> Node:
        number = self._holes
        self._holes += 1
        if token[0] != HOLE:
            kind = SYMBOL
        elif self._roles[number] != USE:
            kind = RESULT
        else:
            kind = LABEL if type_key == "label" else OPERAND if type_key else TYPE
        return Node(kind, token[0], *token.span(), (number,))

    def _literal(self, token: re.Match[str], type_key: str, previous: str) -> Node:
        text, kind, (start, end) = token[0], token.lastgroup, token.span()
        if kind == "type":
            return Node(TYPE, text, start, end)
        if kind == "number":
            return literals.scalar(text, type_key, start, end)
        if kind == "numbers":
            return literals.number_list(text, start, end)
        if kind == "reference":
            return self._resolve(text, start, end)
        if kind == "dimension":
            return Node(DIMENSION, text, start, end)
        if kind == "bytes":
            return Node(CONSTANT, literals.bytes_key(text[1:]), start, end)
        if kind == "symbol":
            return Node(SYMBOL, canonical_name(text), start, end)
        if kind == "attachment":
            return self._attachment(token)
        if text[0] == "!":
            return Node(CONSTANT, shorten("!" + canonical_string(text[1:])), start, end)
        string = Node(CONSTANT, shorten(canonical_string(text)), start, end)
        if previous in _BEFORE_STRING or self._next[0] in ("(", ")") or (self._next[0] == "," and not self._opcode):
            return string
        return self._attribute(string, string.key.strip('"'), has_value=self._next[0] == "=")

    def _word(self, token: re.Match[str], type_key: str) -> Node:
        word, (start, end) = token[0], token.span()
        if word == self._opcode and not self._is_named:
            self._is_named = True
            return Node(NAME, word, start, end)
        if word in _TYPES:
            return Node(TYPE, word, start, end)
        if word in _CONSTANTS and type_key:
            return literals.scalar(word, type_key, start, end)
        node = Node(WORD, word, start, end)
        if word == "blockaddress" and self._next[0] == "(":
            opener, inside, closer = self._enclosed(self._take(), "label")
            return group(GROUP, [node, opener, *inside, *closer])
        if word in _BEFORE_TYPE or word in _BEFORE_VALUE or word in _PLAIN_WORDS:
            return node
        if self._next[0] != "(" or word in syntax.FLAGS or word in syntax.PREDICATES:
            has_value = word in _WITH_BARE_VALUE or (self._next[0] == "=" and not self._opcode)
            return self._attribute(node, LABEL_OF_KEYWORD.get(word, word), has_value=has_value)
        opener, inside, closer = self._enclosed(self._take())
        items = grouping.items(inside)
        if len(items) == len(closer) == 1 and items[0].key.isdecimal():  # a group has `alignstack=8`
            return _leaf(f"{word}={items[0].key}", word, start, closer[0].end)
        if word == "splat" and len(items) == 1:
            return grouping.with_key(group(GROUP, [node, opener, *items, *closer]), literals.splat_key(items[0]))
        kind, label = (TYPE, "") if word == "target" else (ATTRIBUTE, word)
        return group(kind, [node, opener, *items, *closer], label=label)

    def _attribute(self, name: Node, label: str, *, has_value: bool) -> Node:
        key, end = name.key, name.end
        if has_value:
            if self._next[0] == "=":
                key, end = f"{key}=", self._take().end()
            if self._next.lastgroup in ("number", "string"):
                value = self._take()
                text = canonical_string(value[0]) if value[0].startswith('"') else value[0]
                key, end = f"{name.key}={text}", value.end()
        return _leaf(key.removesuffix('=""') if name.kind == CONSTANT else key, label, name.start, end)

    def _attachment(self, token: re.Match[str]) -> Node:
        """Such as `!range !0`, and `!llvm.ident = !{!0}`."""
        nodes = [Node(WORD, token[0], *token.span())]
        if self._next[0] == "=":
            nodes.append(Node(PUNCTUATION, "=", *self._take().span()))
            nodes[0].kind = NAME if self._opcode == NAMED_METADATA else WORD
        if self._next.lastgroup == "reference":
            nodes.append(self._literal(self._take(), "", ""))
        elif self._next.lastgroup == "bracket":
            nodes.append(self._bracket(self._take(), "metadata"))
        return group(ATTRIBUTE, nodes, label=token[0][1:])

    def _enclosed(self, token: re.Match[str], type_key: str = "") -> tuple[Node, list[Node], list[Node]]:
        """The opening bracket, what follows it, and the closing one if there is any."""
        self._depth += 1
        if self._depth > MAX_NESTING:
            raise UnreadableError(f"brackets nest more than {MAX_NESTING} deep")
        inside = self._sequence(CLOSER_OF[token[0][-1]], type_key, keeps_type=bool(type_key))
        self._depth -= 1
        closer = self._take()
        opener = Node(PUNCTUATION, "".join(token[0].split()), *token.span())
        return opener, inside, [Node(PUNCTUATION, closer[0], *closer.span())] if closer[0] else []

    def _bracket(self, token: re.Match[str], type_key: str) -> Node:
        bracket = token[0]
        if bracket == "[" and type_key and not self._depth and self._opcode == "phi":
            opener, inside, closer = self._enclosed(token, type_key)
            if inside and inside[-1].kind == OPERAND:
                inside[-1].kind = LABEL
            return group(GROUP, [opener, *inside, *closer])
        is_packed_constant = bracket == "<" and type_key and self._next[0] == "{"
        opener, inside, closer = self._enclosed(token, type_key if is_packed_constant else "")
        if bracket[0] == "!":
            return grouping.metadata_list(opener, inside, closer, is_named=self._opcode == NAMED_METADATA)
        if type_key == "label" and self._opcode == "switch":
            return group(GROUP, [opener, *grouping.cases(inside), *closer])
        if bracket != "(" and not type_key and not (inside and inside[0].key == "label"):
            return group(TYPE, [opener, *inside, *closer])
        if self._opcode == "declare":  # the names of its parameters mean nothing
            inside = [node for node in inside if node.kind != RESULT]
        items = grouping.items(inside)
        node = group(GROUP, [opener, *items, *closer])
        if bracket == "(" or (bracket == "[" and not self._depth and self._opcode in ("catchpad", "cleanuppad")):
            return node
        return grouping.with_key(node, literals.aggregate_key(bracket, [item for item in items if item.key != ","]))

    def _with_suffixes(self, type_node: Node) -> Node:
        """Such as `i8*`, `ptr addrspace(1)` and `void (i32)`."""
        nodes = [type_node]
        while self._next[0] in ("*", "(", "addrspace"):
            token = self._take()
            if token[0] == "(":
                opener, inside, closer = self._enclosed(token)
                nodes += [opener, *inside, *closer]
            else:
                nodes.append(Node(PUNCTUATION, "*", *token.span()) if token[0] == "*" else self._word(token, ""))
        return group(TYPE, nodes) if len(nodes) > 1 else type_node


def parse_row(shape: Shape, resolve: Callable[[str, int, int], Node]) -> Node:
    if shape.kind == BLOCK:
        return group(GROUP, [Node(LABEL, HOLE, 0, 1, (0,)), Node(PUNCTUATION, ":", 1, 2)])
    nodes = PartsParser(shape.text, resolve, shape).parse()
    if shape.opens:
        nodes.append(Node(PUNCTUATION, "{", len(shape.text) - 1, len(shape.text)))
    return grouping.statement(shape.name, nodes) if nodes else Node(GROUP, "", 0, len(shape.text))


def _leaf(key: str, label: str, start: int, end: int) -> Node:
    node = Node(ATTRIBUTE, shorten(key), start, end)
    node.label = label
    return node

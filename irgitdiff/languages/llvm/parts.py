"""The last stage, run on demand: parses one row's or definition's text into nodes with canonical keys.

It knows no instruction's grammar. Between two commas, a type comes first and a value after it; that tells
`%0` the type from `%0` the value, and `{ i32 }` from `{ i32 1 }`.
"""

from __future__ import annotations

import re
from collections.abc import Callable
from functools import lru_cache
from sys import intern

from irgitdiff.errors import UnreadableError
from irgitdiff.ir.document import BLOCK, USE, Shape
from irgitdiff.ir.limits import MAX_NESTING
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
    one_hole,
    shorten,
)
from irgitdiff.languages.llvm import grouping, literals, syntax, upgrades
from irgitdiff.languages.llvm.attributes import KNOWN, LABEL_OF_KEYWORD, InPlace, group_in_any_order, in_place
from irgitdiff.languages.llvm.shapes import NAMED_METADATA
from irgitdiff.languages.llvm.syntax import STRING, canonical_name, canonical_string, words
from irgitdiff.languages.reading.tokens import CLOSER_OF
from irgitdiff.support.patterns import repeated

_LONG_LIST = 256  # elements from which a list of numbers is one token, and not a node for each
_MOST_KEPT, _LONGEST_KEPT = 1024, 300  # the parts of so many rows of that length take some 10 MB at most
_SPECIAL_FLOAT = r"[-+](?:inf\b|qnan\b|s?nan\(\w+\))"
_NUMBER = rf"(?:[-+]?\d|[usf]0x)[\w.]*+(?:(?<=[eEpP])[-+]\d+)?|{_SPECIAL_FLOAT}"
_ELEMENT = r"[\w.+-]++(?:(?<=nan)\(\w+\))?"
_MORE_ELEMENTS = repeated(rf"\s*,\s*(?P=element)\s+{_ELEMENT}", times=f"{{{_LONG_LIST - 1},}}")
_TOKEN = re.compile(
    rf"(?P<hole>@?\0)|(?P<bytes>c{STRING})|(?P<type>i\d+\b|\.\.\.)|(?P<dimension>\d+(?=\s+x\s))"
    rf"|(?P<number>{_NUMBER})|(?P<word>\w[\w.]*+)"
    rf"|(?P<reference>[!#]\d+)|(?P<attachment>![\w$.\\-]++)|(?P<string>!?{STRING})|(?P<symbol>[@%$]{syntax.NAME})"
    rf"|(?P<numbers>\[\s*(?P<element>i\d+|half|bfloat|float|double)\s+{_ELEMENT}{_MORE_ELEMENTS}\s*\])"
    r"|(?P<bracket>!\s*\{|[(\[{<])|\S|\Z"
)
_TYPES = syntax.FLOAT_TYPES | words("ptr void x86_mmx x86_amx token opaque")
_TYPE_SUFFIXES = words("* ( addrspace")
_CONSTANTS = words("true false null none undef poison zeroinitializer")
_BEFORE_TYPE = words("to catch filter prefix prologue personality metadata x")
_BEFORE_VALUE = words("label within from")
_EXPRESSIONS = syntax.EXPRESSIONS | words("ptrauth")
_EXPRESSION_FLAGS = syntax.FLAGS | syntax.PREDICATES | words("inrange")
_BEFORE_SYMBOL = words("dso_local_equivalent no_cfi")
_PLAIN_WORDS = _EXPRESSIONS | _BEFORE_SYMBOL | words("vscale asm unwind caller")
_VALUE_KINDS = (OPERAND, SYMBOL, CONSTANT, GROUP)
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
        keeps_type = self._opcode in syntax.BINARY or self._opcode == "phi"
        return self._sequence("", keeps_type=keeps_type, has_operands=self._opcode in syntax.INSTRUCTIONS)

    def _take(self) -> re.Match[str]:
        token, self._next = self._next, next(self._tokens, self._next)
        return token

    def _sequence(
        self, closer: str, type_key: str = "", *, keeps_type: bool = False, has_operands: bool = False
    ) -> list[Node]:
        """The nodes up to a closing bracket. `type_key` is the type that was last read, if its value is still due."""
        nodes: list[Node] = []
        is_due = bool(type_key)
        while self._next[0] != closer and self._next[0]:
            token, self._next = self._next, next(self._tokens, self._next)
            text, kind = intern(token[0]), token.lastgroup
            if kind is None:
                node = Node(PUNCTUATION, text, *token.span())
                if text == ",":
                    type_key = type_key if keeps_type else ""
                    is_due = bool(type_key)
            elif kind == "type":
                node = Node(TYPE, text, *token.span())
            elif kind == "word":
                node = self._word(token, type_key)
                if text in _BEFORE_TYPE or text in _BEFORE_VALUE:
                    type_key = text if text in _BEFORE_VALUE else ""
                    is_due = bool(type_key) or text == "metadata"
                elif (
                    is_due
                    and isinstance(node, InPlace)
                    and self._next[0] in (",", closer)
                    and self._opcode != "declare"
                ):
                    node.kind, node.label = CONSTANT, ""  # nothing else is left to be the value
            elif kind == "hole":
                node = self._hole(token, type_key)
            elif kind == "bracket":
                # A bracket that is not a value lists operands: arguments, bundles or cases. So does a phi's entry.
                is_entry = text == "[" and is_due and not self._depth and self._opcode == "phi"
                node = self._bracket(token, type_key, has_operands=has_operands and (is_entry or not is_due))
                is_due = is_due and not is_entry
            else:
                node = self._literal(token, type_key, nodes[-1].key if nodes else "")
                if kind == "attachment" and is_due and nodes and nodes[-1].key == "metadata":
                    node.kind = GROUP  # such as `metadata !DIExpression()`
            if node.kind == TYPE:
                node = self._with_suffixes(node) if self._next[0] in _TYPE_SUFFIXES else node
                type_key, is_due = node.key, True
            elif is_due and (node.kind in _VALUE_KINDS or node.kind == LABEL):
                node.is_operand, is_due = has_operands and node.kind != LABEL, False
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
        return Node(kind, token[0], *token.span(), one_hole(number))

    def _literal(self, token: re.Match[str], type_key: str, previous: str) -> Node:
        text, kind, (start, end) = token[0], token.lastgroup, token.span()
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
        word, (start, end) = intern(token[0]), token.span()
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
        if word in _EXPRESSIONS and (self._next[0] == "(" or self._next[0] in _EXPRESSION_FLAGS):
            return self._expression(node)
        if word in _BEFORE_SYMBOL and self._next.lastgroup == "hole":
            return group(GROUP, [node, self._hole(self._take(), type_key)])
        if word in _BEFORE_TYPE or word in _BEFORE_VALUE or word in _PLAIN_WORDS:
            return node
        if self._next[0] != "(" or word in syntax.FLAGS or word in syntax.PREDICATES:
            has_value = word in _WITH_BARE_VALUE or (self._next[0] == "=" and not self._opcode)
            node = self._attribute(node, LABEL_OF_KEYWORD.get(word, word), has_value=has_value)
        else:
            node = self._call_form(node)
        return node if word in KNOWN or node.kind != ATTRIBUTE else in_place(node)

    def _expression(self, opcode: Node) -> Node:
        """Such as `getelementptr inbounds (i8, ptr @g, i64 1)`."""
        nodes = [opcode]
        while self._next[0] in _EXPRESSION_FLAGS:
            nodes.append(self._word(self._take(), ""))
        if self._next[0] == "(":
            nodes.append(self._bracket(self._take(), ""))
        return group_in_any_order(nodes)

    def _call_form(self, name: Node) -> Node:
        """Such as `memory(read)`, `splat (i8 1)` and `target("a")`."""
        word = name.key
        opener, inside, closer = self._enclosed(self._take())
        items = grouping.items(inside)
        nodes = [name, opener, *items, *closer]
        if word == "splat" and len(items) == 1:
            return grouping.with_key(group(GROUP, nodes), literals.splat_key(items[0]))
        if word == "target":
            return group(TYPE, nodes)
        key = upgrades.key_of_call_form(word, [one.children or [one] for one in items if one.key != ","])
        if not key and len(items) == len(closer) == 1 and items[0].key.isdecimal():  # a group has `alignstack=8`
            return _leaf(f"{word}={items[0].key}", word, name.start, closer[0].end)
        return grouping.with_key(group(ATTRIBUTE, nodes, label=word), key and shorten(key))

    def _attribute(self, name: Node, label: str, *, has_value: bool) -> Node:
        key, end = name.key, name.end
        if has_value:
            if self._next[0] == "=":
                key, end = f"{key}=", self._take().end()
            if self._next.lastgroup in ("number", "string"):
                value = self._take()
                text = canonical_string(value[0]) if value[0].startswith('"') else value[0]
                key, end = f"{name.key}={text}", value.end()
        key = key.removesuffix('=""') if name.kind == CONSTANT else key
        return _leaf(upgrades.KEY_OF_SPELLING.get(key, key), label, name.start, end)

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

    def _enclosed(
        self, token: re.Match[str], type_key: str = "", *, has_operands: bool = False
    ) -> tuple[Node, list[Node], list[Node]]:
        """The opening bracket, what follows it, and the closing one if there is any."""
        self._depth += 1
        if self._depth > MAX_NESTING:
            raise UnreadableError(f"brackets nest more than {MAX_NESTING} deep")
        inside = self._sequence(CLOSER_OF[token[0][-1]], type_key, keeps_type=bool(type_key), has_operands=has_operands)
        self._depth -= 1
        closer = self._take()
        opener = Node(PUNCTUATION, "".join(token[0].split()), *token.span())
        return opener, inside, [Node(PUNCTUATION, closer[0], *closer.span())] if closer[0] else []

    def _bracket(self, token: re.Match[str], type_key: str, *, has_operands: bool = False) -> Node:
        bracket = token[0]
        if bracket == "[" and type_key and not self._depth and self._opcode == "phi":
            opener, inside, closer = self._enclosed(token, type_key, has_operands=has_operands)
            if inside and inside[-1].kind == OPERAND:
                inside[-1].kind, inside[-1].is_operand = LABEL, False
            return group(GROUP, [opener, *inside, *closer])
        is_packed_constant = bracket == "<" and type_key and self._next[0] == "{"
        opener, inside, closer = self._enclosed(
            token, type_key if is_packed_constant else "", has_operands=has_operands
        )
        if bracket[0] == "!":
            return grouping.metadata_list(opener, inside, closer, is_named=self._opcode == NAMED_METADATA)
        if type_key == "label" and self._opcode == "switch":
            return group(GROUP, [opener, *grouping.cases(inside), *closer])
        if bracket != "(" and not type_key and not (inside and inside[0].key == "label"):
            return group(TYPE, [opener, *inside, *closer])
        if self._opcode == "declare":  # the names of its parameters mean nothing
            inside = [node for node in inside if node.kind != RESULT]
        items = grouping.items(inside)
        if self._opcode == "declare":  # a parameter that gains an attribute keeps its type
            items = [group(GROUP, [item]) if item.kind == TYPE else item for item in items]
        node = group(GROUP, [opener, *items, *closer])
        if bracket == "(" or (bracket == "[" and not self._depth and self._opcode in ("catchpad", "cleanuppad")):
            return node
        return grouping.with_key(node, literals.aggregate_key(bracket, [item for item in items if item.key != ","]))

    def _with_suffixes(self, type_node: Node) -> Node:
        """Such as `i8*`, `ptr addrspace(1)` and `void (i32)`."""
        nodes = [type_node]
        while self._next[0] in _TYPE_SUFFIXES:
            token = self._take()
            if token[0] == "(":
                opener, inside, closer = self._enclosed(token)
                nodes += [opener, *inside, *closer]
            else:
                nodes.append(Node(PUNCTUATION, "*", *token.span()) if token[0] == "*" else self._word(token, ""))
        return group(TYPE, nodes)


def parse_row(shape: Shape, resolve: Callable[[str, int, int], Node]) -> Node:
    is_plain = len(shape.text) <= _LONGEST_KEPT and "!" not in shape.text and "#" not in shape.text
    return _parse_plain_row(shape) if is_plain else _parse_row(shape, resolve)


@lru_cache(maxsize=_MOST_KEPT)
def _parse_plain_row(shape: Shape) -> Node:
    """It names no definition, so it means the same on both sides, which as a rule share the shape."""
    return _parse_row(shape, lambda name, start, end: Node(GROUP, name, start, end))


def _parse_row(shape: Shape, resolve: Callable[[str, int, int], Node]) -> Node:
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

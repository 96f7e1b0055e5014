"""The third stage, run on demand: parses one row's or alias's text into nodes with canonical keys."""

from __future__ import annotations

import re
from collections.abc import Callable, Collection, Sequence
from itertools import takewhile

from irgitdiff.errors import UnreadableError
from irgitdiff.ir.document import BLOCK, DEFINES, PARAMETER_OR_USE, USE, Shape
from irgitdiff.ir.limits import MAX_ATTRIBUTE_NESTING, MAX_NESTING
from irgitdiff.ir.node import (
    ATTRIBUTE,
    CONSTANT,
    DEBUG_INFO,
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
    Definition,
    Node,
    Repeat,
    group,
    one_hole,
    reference,
    shorten,
)
from irgitdiff.languages.mlir import syntax
from irgitdiff.languages.mlir.dialects import is_opaque
from irgitdiff.languages.mlir.rows import full_name, is_function
from irgitdiff.languages.reading.tokens import TreeBuilder, string_key
from irgitdiff.support.patterns import repeated

_DIMENSION = r"(\d+|[?*]|\[\s*\d+\s*\])\s*x"
_PLAIN_SHAPED = r"(?:tensor|memref|vector)<[\w?]++>"
_PLAIN_TYPE = rf"(?:{_PLAIN_SHAPED}|[if]\d++|index)"
_PLAIN_SIGNATURE = rf": \((?:{_PLAIN_TYPE}(?:, {_PLAIN_TYPE})*)?\) -> {_PLAIN_TYPE}"
_DENSE = r"dense\s*<" + repeated(r'[^<>"\0]++', syntax.STRING) + ">"
_TOKEN = re.compile(
    rf"(?P<dimensions>(?<=<)(?:\s*{_DIMENSION})+)|[(){{}},:=>]|(?=\S)(?:(?P<hole>[\^@]?\0)|(?P<string>{syntax.STRING})"
    rf"|(?P<dense>{_DENSE})|(?P<resource>{syntax.RESOURCE_USE})"
    rf"|(?P<distinct>distinct\s*\[\s*\d+\s*\])|(?P<shaped>{_PLAIN_SHAPED})|(?P<word>{syntax.WORD})"
    r"|(?P<number>(?:-\s*)?(?:0x[0-9A-Fa-f]+|[0-9]+(?:\.[0-9]*(?:[eE][-+]?[0-9]+)?)?))"
    rf"|(?P<symbol>@(?:{syntax.STRING}|{syntax.NAME}))|(?P<named>[#!][\w$.-]++)"
    rf"|(?P<blob>{syntax.BLOB}[^{syntax.BLOB}]*{syntax.BLOB})|->|<=|\S)"
)
_KIND_OF_HOLE = {f"^{HOLE}": LABEL, syntax.SYMBOL_HOLE: SYMBOL}
_SEPARATORS = frozenset("()[]{}<>,:=")
_GENERIC_OP = r'[\s\0,=]*+"|\s*\}\s*\)'
_SCALAR_TYPE = re.compile(r"[su]?i\d+|[bt]?f\d+\w*|index|none")
_SHAPED_TYPES = ("tensor", "memref", "vector", "complex", "tuple")
_AFFINE_NAMES = r"\s*<\s*\(([\w$.,\s]*)\)\s*(?:\[([\w$.,\s]*)\])?"
_ESCAPES = {b"n": b"\n", b"t": b"\t", b"\\": b"\\", b'"': b'"'}
_SOURCE_POSITIONS = ("line", "column", "scopeLine", "startLoc", "endLoc")
_MOST_PARSED_TYPES = 10_000  # bounds the memory of the types below; past it, all are forgotten
_parsed_types: dict[str, Node] = {}


def canonical_string(literal: str) -> str:
    return string_key(literal[1:-1], r'\\([0-9A-Fa-f]{2}|[nt\\"])', _ESCAPES)


def canonical_symbol(literal: str) -> str:
    """`literal` is what follows the `@`."""
    if not literal.startswith('"'):
        return "@" + literal
    name = canonical_string(literal)
    return "@" + (name[1:-1] if re.fullmatch(r'"[\w$.-]+"', name) else name)


class PartsParser(TreeBuilder):
    """Parses one text. `definitions` holds aliases, resources and blobs; `alias_parts` parses an alias."""

    max_nesting = MAX_ATTRIBUTE_NESTING

    def __init__(
        self,
        text: str,
        definitions: dict[str, Definition],
        alias_parts: Callable[[Definition], Node],
        *,
        debug_info_is_code: bool = False,
        realigned: Collection[str] = (),
    ) -> None:
        super().__init__()
        self._debug_kind = ATTRIBUTE if debug_info_is_code else DEBUG_INFO
        self._realigned = realigned
        self.text, self.part = syntax.split_part(text)
        self.definitions = definitions
        self.alias_parts = alias_parts
        self.awaiting_type: dict[Node, re.Match[str]] = {}
        """Literals, whose value depends on a type that may follow."""
        self.affine_names: dict[str, str] = {}
        self._custom_op = ""
        """The op's name, if the text is in a syntax of the op's own."""

    def parse_attribute(self) -> Sequence[Node]:
        self._read_tokens("", 0, len(self.text))
        nodes = self._typed_literals(self.finish(), numbers_after="")
        return [*map(self._with_waiting_literals, nodes)]

    def parse_row(self, shape: Shape) -> Node:
        start, end = len(self.text) - len(self.text.lstrip()), len(self.text.rstrip())
        if start >= end:
            return Node(GROUP, shape.name, 0, 0)
        if "{" in self.text and not re.match(_GENERIC_OP, self.text):
            self._custom_op = shape.name
        signature = self.text.rfind(" : (") + 1
        if signature and not shape.opens and (known := self._plain_signature(self.text[signature:end])):
            self._read_tokens(shape.roles, start + shape.closes, signature + 1)
            if self.open_brackets or (len(self.nodes) > 1 and self.nodes[-2] in self.awaiting_type):
                self._read_tokens("", signature + 1, end)
            else:
                self.nodes.append(Repeat(known, signature))
        else:
            self._read_tokens(shape.roles, start + shape.closes, end - shape.opens)
        nodes = self.finish()
        if shape.closes:
            nodes.insert(0, Node(PUNCTUATION, "}", start, start + 1))
        elif shape.kind != BLOCK:
            nodes = self._with_head(nodes)
        if shape.opens:
            nodes.append(Node(PUNCTUATION, "{", end - 1, end))
        typed = self._typed_literals(nodes, numbers_after=shape.name if "onstant" in shape.name else None)
        if self.text.count("=") > 1 or not shape.roles.startswith(DEFINES):
            typed = _with_named_values(typed)
        return self._with_waiting_literals(group(GROUP, _tidied(typed)))

    def _plain_signature(self, text: str) -> Node | None:
        """The function type after a colon, if it names nothing that the file defines."""
        if text not in _parsed_types and re.fullmatch(_PLAIN_SIGNATURE, text):
            _remember(text, PartsParser(text, {}, self.alias_parts).parse_attribute()[-1])
        return _parsed_types.get(text)

    def _with_waiting_literals(self, root: Node) -> Node:
        """A constant in a place where none was expected has only a stand-in for a key, so its value is added."""
        for node in [node for node, match in self.awaiting_type.items() if match.lastgroup != "number"]:
            root.key = shorten(f"{root.key} {self._give_type(node, None).key}")
        return root

    def _with_head(self, nodes: list[Node]) -> list[Node]:
        results = [*takewhile(lambda node: node.kind == RESULT or node.key == ",", nodes)]
        head: list[Node] = []
        if results and nodes[len(results) :] and nodes[len(results)].key == "=":
            # Without the commas, `%r:2` and `%a, %b` have one key.
            head = [group(GROUP, [node for node in results if node.kind == RESULT]), nodes[len(results)]]
            nodes = nodes[len(results) + 1 :]
        if nodes and (nodes[0].kind in (WORD, TYPE) or nodes[0].key.startswith('"')) and not nodes[0].children:
            nodes[0] = Node(NAME, full_name(nodes[0].key), nodes[0].start, nodes[0].end)
        return head + nodes

    def _read_tokens(self, roles: str, start: int, end: int) -> None:
        holes = 0
        for match in _TOKEN.finditer(self.text, start, end):
            if (kind := match.lastgroup) is None:
                key = match[0] if match[0] in _SEPARATORS or not self.open_brackets else self._operator(match)
                self.add(Node(PUNCTUATION, key, match.start(), match.end()))
            elif kind == "hole":
                is_use = roles[holes : holes + 1] in (USE, PARAMETER_OR_USE)
                kind = _KIND_OF_HOLE.get(match[0]) or (OPERAND if is_use else RESULT)
                self.nodes.append(Node(kind, match[0], match.start(), match.end(), one_hole(holes)))
                holes += 1
            elif kind == "dimensions":
                for size in re.compile(_DIMENSION).finditer(self.text, *match.span()):
                    self.nodes.append(Node(DIMENSION, "".join(size[0].split()), *size.span(1)))
            elif kind == "number" and match[0][0] == "-" and self._ends_in_a_variable():
                self.add(Node(PUNCTUATION, "-", match.start(), match.start() + 1))
                self._read_tokens("", match.start() + 1, match.end())
            else:
                self.nodes.append(self._token(match))

    def _ends_in_a_variable(self) -> bool:
        """Of an affine expression, so that a minus is an operator."""
        last = self.nodes[-1] if self.nodes and self.open_brackets else None
        return last is not None and (last.kind == OPERAND or last.key in self.affine_names.values())

    def _operator(self, match: re.Match[str]) -> str:
        """An unknown syntax may tell `a-b` from `a -b`, so there the key says on which sides there is space."""
        if match[0] == "->" or not is_opaque(self._dialect_name()):
            return match[0]
        before, after = self.text[match.start() - 1], self.text[match.end() : match.end() + 1]
        return " " * before.isspace() + match[0] + " " * after.isspace()

    def _spelling(self, number: re.Match[str]) -> str:
        """In an unknown syntax a number is as it is written, and its minus may be an operator."""
        follows_an_operand = bool(self.nodes) and self.nodes[-1].kind != PUNCTUATION
        is_spaced = follows_an_operand and number[0][0] == "-" and self.text[number.start() - 1].isspace()
        return " " * is_spaced + " ".join(number[0].split())

    def _token(self, match: re.Match[str]) -> Node:
        token, kind, (start, end) = match[0], match.lastgroup, match.span()
        if kind == "word":
            return self._word(token, start, end)
        if kind == "shaped":
            return Repeat(self._shaped_type(token), start)
        if kind == "named":
            # `#gpu<...>` names a dialect, even if there is an alias `#gpu`.
            if (alias := self.definitions.get(token + self.part)) and not self.text.startswith("<", end):
                return reference(alias, self.alias_parts(alias), start, end)
            return Node(TYPE if token[0] == "!" else ATTRIBUTE, token, start, end)
        if kind == "symbol":
            return Node(SYMBOL, canonical_symbol(self._with_blobs(token[1:])), start, end)
        if kind == "string":
            return Node(CONSTANT, shorten(canonical_string(self._with_blobs(token))), start, end)
        if kind == "blob":
            return Node(CONSTANT, shorten(self._with_blobs(token)), start, end)
        if kind == "distinct":
            node = Node(ATTRIBUTE, "distinct[]", start, end)
            node.identities = ("".join(token.split()) + self.part,)
            return node
        if kind == "number" and is_opaque(self._dialect_name()):
            return Node(CONSTANT, self._spelling(match), start, end)
        key = token
        if kind == "number":
            from irgitdiff.languages.mlir import literals

            key = "".join(token.split())
            if not (literals.may_be_spelling(key) and self._dialect_name()):
                key = literals.untyped_number_key(key)
        node = Node(CONSTANT, key, start, end)
        self.awaiting_type[node] = match
        return node

    def _shaped_type(self, text: str) -> Node:
        """Such types are most of a typical row's tokens, and a file has few different ones."""
        if text not in _parsed_types:
            parser, bracket = PartsParser(text, {}, self.alias_parts), text.index("<")
            parser._read_tokens("", 0, bracket)
            parser._read_tokens("", bracket, len(text))
            _remember(text, parser.finish()[0])
        return _parsed_types[text]

    def _word(self, word: str, start: int, end: int) -> Node:
        if word in self.affine_names:
            return Node(WORD, self.affine_names[word], start, end)
        if word in ("affine_map", "affine_set") and (header := re.compile(_AFFINE_NAMES).match(self.text, end)):
            for letter, names in zip("ds", header.groups(""), strict=True):
                for position, name in enumerate(names.replace(",", " ").split()):
                    self.affine_names[name] = f"%{letter}{position}"
        kind = CONSTANT if word in ("true", "false") else TYPE if _SCALAR_TYPE.fullmatch(word) else WORD
        if self.nodes and self.nodes[-1].key == "applies" and "." in word:  # a reduction's body, in short
            kind = NAME
        return Node(kind, word, start, end)

    def _with_blobs(self, token: str) -> str:
        if syntax.BLOB not in token:
            return token
        pieces = token.split(syntax.BLOB)
        pieces[1::2] = [self.definitions[syntax.BLOB + name + syntax.BLOB].text for name in pieces[1::2]]
        return "".join(filter(None, pieces))  # a lone piece is not copied

    def close_bracket(self, opener: Node, inside: list[Node], closer: Node) -> None:
        self._add_bracket(opener, inside, closer)
        if len(self.open_brackets) >= MAX_NESTING:  # its key still tells, and nothing has to recurse into it
            if self.nodes[-1].holes:
                raise UnreadableError(f"brackets nest more than {MAX_NESTING} deep")
            self.nodes[-1].children = ()

    def _add_bracket(self, opener: Node, inside: list[Node], closer: Node) -> None:
        head = self.nodes[-1] if self.nodes and opener.key == "<" else None
        if head is None or head.children or head.definition or not self._takes_parameters(head):
            items = self.items(inside)
            entries = self._dictionary_entries(items) if opener.key == "{" else None
            self.nodes.append(group(GROUP, [opener, *(entries or items), closer], unordered=entries is not None))
            return
        if head.key == "array" and inside:
            for element in inside[2:]:
                self._give_type(element, inside[0])
        if head.key.startswith("affine_"):
            self.affine_names.clear()
        kind = TYPE if head.kind == TYPE or head.key in _SHAPED_TYPES else ATTRIBUTE
        head.kind = WORD
        if head.key.startswith(("#llvm.di_", "#llvm.loop_annotation")):
            kind = self._debug_kind if head.key.startswith("#llvm.di_") else ATTRIBUTE
            self.nodes[-1] = _without_source_positions(kind, head, opener, self.items(inside), closer)
            return
        # A type's parts stay flat, so that its dimensions and element type are its children.
        parts = self._typed_literals(inside, numbers_after="=") if kind == TYPE else self.items(inside)
        self.nodes[-1] = group(kind, [head, opener, *parts, closer])

    def _dialect_name(self) -> str:
        """The name of the innermost attribute or type of a dialect whose `<` is open, or nothing."""
        for bracket, earlier in reversed(self.open_brackets):
            if bracket.key == "<" and earlier and earlier[-1].key.startswith(("#", "!")):
                return earlier[-1].key
        return ""

    def _takes_parameters(self, head: Node) -> bool:
        if head.kind == WORD:
            return "." not in head.key  # that is an op's name
        return head.kind == ATTRIBUTE or head.key.startswith("!")

    def item(self, nodes: Sequence[Node]) -> Node:
        if len(nodes) > 2 and nodes[1].key == "=" and nodes[0].kind in (WORD, TYPE, CONSTANT):
            name = Node(WORD, nodes[0].key, nodes[0].start, nodes[0].end)
            if name.key.strip('"') == "sym_name" and nodes[2].key.startswith('"'):
                nodes[2].kind = SYMBOL
            return group(ATTRIBUTE, [name, nodes[1], self.item(nodes[2:])], label=name.key.strip('"'))
        return super().item(self._typed_literals(nodes, numbers_after=""))

    def _dictionary_entries(self, items: list[Node]) -> list[Node] | None:
        """None if the braces hold a list, whose order counts, as in `{"x", "y"}` or a dialect's type."""
        items = [item for item in items if item.key != ","]
        within = self._dialect_name()
        if within.startswith("!") or is_opaque(within) or any(map(_names_a_value, items)):
            return None
        is_list_of_words = all(item.kind == WORD for item in items) and not within
        if not ((is_list_of_words and self._are_flags(items)) or any(item.label for item in items)):
            return None
        entries = []
        for item in items:
            name, *rest = item.children if item.label else [item]
            if name.children or not (name.kind in (WORD, TYPE) or name.key.startswith('"')):
                return None
            label = name.key.strip('"')
            name = Node(WORD, f'"{label}"', name.start, name.end)
            entries.append(group(ATTRIBUTE, [name, *rest] if rest and rest[1].key != "unit" else [name], label=label))
            entries[-1].end = item.end
        return entries if len({entry.label for entry in entries}) == len(entries) else None

    def _are_flags(self, words: list[Node]) -> bool:
        """In an op's own syntax, `{b, a}` may be a list. Printers sort dictionaries, so `{a, b}` serves as both."""
        keys = [word.key for word in words]
        if not self._custom_op or keys == sorted(keys) or (self.nodes and self.nodes[-1].key == "attributes"):
            return True
        is_of_an_argument = self.innermost_bracket() == "(" and (is_function(self._custom_op) or "llvm." in keys[0])
        return is_of_an_argument or (self.innermost_bracket() == "{" and bool(self.nodes) and self.nodes[-1].key == "=")

    def _typed_literals(self, nodes: Sequence[Node], numbers_after: str | None) -> Sequence[Node]:
        """Joins each literal with its type, and a function type's sides, as an alias of either is one node.

        In custom syntax the type after a number is often the op's and not the number's. So a number takes it only
        after the key `numbers_after`, where "" is the start.
        """
        if len(nodes) == 1 and nodes[0] not in self.awaiting_type:
            return nodes
        joined: list[Node] = []
        index = 0
        while index < len(nodes):
            node = nodes[index]
            if node.kind != GROUP and node not in self.awaiting_type:
                joined.append(node)
                index += 1
                continue
            taken = nodes[index : index + 3]
            joiner, previous = taken[1].key if len(taken) == 3 else "", joined[-1].key if joined else ""
            if numbers_after and len(joined) > 1 and joined[-1].unordered:
                previous = joined[-2].key  # a constant's attributes stand before its value
            if match := self.awaiting_type.get(node):
                is_typed = joiner == ":" and taken[2] not in self.awaiting_type
                if is_typed and (match.lastgroup != "number" or previous == numbers_after):
                    node = self._with_type(*taken)
                    index += 2
                elif match.lastgroup != "number":
                    node = self._give_type(node, joined[-2] if previous == "=" and len(joined) > 1 else None)
            elif joiner == "->" and previous in ("", ":") and node.children and node.children[0].key == "(":
                node = group(GROUP, [node, taken[1], _result_types(taken[2])])
                index += 2
            joined.append(node)
            index += 1
        return joined

    def _with_type(self, literal: Node, colon: Node, type_node: Node) -> Node:
        is_float = "." in literal.key
        literal = self._give_type(literal, type_node)
        typed = group(GROUP, [literal, colon, type_node])
        if literal.constant and (type_node.key in ("i1", "f64") or (type_node.key == "i64" and not is_float)):
            typed.key = literal.key  # the type that the literal has without saying so
        return typed

    def _give_type(self, node: Node, type_node: Node | None) -> Node:
        match = self.awaiting_type.pop(node, None)
        if match is None:
            return node
        from irgitdiff.languages.mlir import literals

        token = match[0]
        if match.lastgroup == "number":
            literals.set_number_type(node, "".join(token.split()), type_node.key if type_node else "")
            return node
        inside = token[token.index("<") + 1 : -1].strip()
        if match.lastgroup == "dense":
            literals.set_dense_value(node, inside, type_node, self._with_blobs)
        elif resource := self.definitions.get(inside.strip('"') + self.part):
            text = syntax.split_part(resource.text)[0]
            blob = Node(CONSTANT, "", 0, len(text))
            literals.set_dense_value(blob, text, type_node, self._with_blobs, is_resource=True)
            alignment, data = literals.alignment_and_data(text)
            if data in self._realigned:  # any other spelling of a constant has no alignment to compare
                blob.key += alignment
            return reference(resource, blob, node.start, node.end)
        else:
            node.key = f"dense_resource<{inside}>"
        return node


def _names_a_value(node: Node) -> bool:
    return bool(node.holes) and any(one.holes and not one.children and one.kind != SYMBOL for one in node.walk())


def _remember(text: str, node: Node) -> None:
    if len(_parsed_types) == _MOST_PARSED_TYPES:
        _parsed_types.clear()
    _parsed_types[text] = node


def _without_source_positions(kind: str, head: Node, opener: Node, items: list[Node], closer: Node) -> Node:
    """The LLVM dialect has its debug info, and the positions in that, in attributes."""
    if head.key == "#llvm.di_file":
        return Node(kind, head.key, head.start, closer.end)
    fields = [item for item in items if item.key != "," and item.label not in _SOURCE_POSITIONS]
    return group(kind, [head, opener, *fields, closer])


def _result_types(node: Node) -> Node:
    is_one_type = node.kind == GROUP and [child.kind for child in node.children] == [PUNCTUATION, TYPE, PUNCTUATION]
    return node.children[1] if is_one_type and node.children[0].key == "(" else node


def _with_named_values(nodes: Sequence[Node]) -> list[Node]:
    """In an op's own syntax, `dims = [0]` and `contracting_dims = [1] x [0]` are attributes as those in braces are."""
    joined: list[Node] = []
    index = 0
    while index < len(nodes):
        node, end = nodes[index], index + 1
        is_named = node.kind == WORD and end + 1 < len(nodes) and nodes[end].key == "="
        if is_named and not node.children and nodes[end + 1].kind != PUNCTUATION and not nodes[end + 1].holes:
            end += 2
            while end + 1 < len(nodes) and nodes[end].key == "x" and not nodes[end + 1].holes:
                end += 2
            value = nodes[index + 2] if end == index + 3 else group(GROUP, nodes[index + 2 : end])
            node = group(ATTRIBUTE, [node, nodes[index + 1], value], label=node.key)
        joined.append(node)
        index = end
    return joined


def _tidied(nodes: Sequence[Node]) -> list[Node]:
    """Drops empty dictionaries, and the brackets around a lone result type.

    `attributes` joins its dictionary, as it comes and goes with the entries.
    """
    tidy: list[Node] = []
    for node in nodes:
        if node.unordered:
            keyword = tidy.pop() if tidy and tidy[-1].key == "attributes" else None
            if len(node.children) == len("{}"):
                continue
            if keyword:
                keyword.kind = PUNCTUATION
                node = group(GROUP, [keyword, node])
        elif tidy and tidy[-1].key == "->":
            node = _result_types(node)
        tidy.append(node)
    return tidy

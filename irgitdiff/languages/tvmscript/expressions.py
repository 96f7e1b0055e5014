"""Turns the `ast` of an expression into nodes, with one key for all spellings of one thing."""

from __future__ import annotations

import ast
import re
import struct
from collections.abc import Callable, Sequence

from irgitdiff.errors import UnreadableError
from irgitdiff.ir.constant import Constant
from irgitdiff.ir.node import (
    ATTRIBUTE,
    CONSTANT,
    DIMENSION,
    GROUP,
    HOLE,
    NAME,
    OPERAND,
    PUNCTUATION,
    RESULT,
    SYMBOL,
    TYPE,
    WORD,
    Node,
    Repeat,
    group,
    shorten,
)
from irgitdiff.languages.tvmscript import names
from irgitdiff.languages.tvmscript.names import Occurrence
from irgitdiff.languages.tvmscript.operators import SYMBOLS, chain_of
from irgitdiff.languages.tvmscript.signatures import SCALAR_TYPE, SHAPED, Signature, signature_of
from irgitdiff.languages.tvmscript.syntax import ParsedStatement, Positions, dump, parse_python

_LONGEST_DECIMAL_BITS = 4096  # a wider integer is shown in hex, as Python limits the length of decimals
_DTYPE = r"(?:u?int\d+|b?float\d+\w*?|bool)(?:x\d+)?"
_CLOSER = re.compile(r"\s*\)")
_CLOSERS = {"(": ")", "[": "]", "{": "}"}

Span = tuple[int, int]


def punctuation(key: str, offset: int) -> Node:
    """Of no width. It stands for syntax that may be spelled in several ways, or not at all."""
    return Node(PUNCTUATION, key, offset, offset)


def spanning(span: Span, kind: str, children: Sequence[Node], label: str = "", *, unordered: bool = False) -> Node:
    node = group(kind, children, label=label, unordered=unordered)
    node.start, node.end = span
    return node


def bracketed(span: Span, opener: str, items: Sequence[Node], *, unordered: bool = False) -> Node:
    """The span's first and last characters are its brackets."""
    start, end = span
    brackets = Node(PUNCTUATION, opener, start, start + 1), Node(PUNCTUATION, _CLOSERS[opener[0]], end - 1, end)
    return spanning(span, GROUP, [brackets[0], *items, brackets[1]], unordered=unordered)


def whole(node: Node) -> Node:
    """A group is compared part by part with any other node. This is, only with its like."""
    return group(WORD, [node])


Annotations = dict[tuple[str, bool], tuple[Node, set[str]]]
"""Those without a variable, by their text and `is_script`, each with its built-in names. Signatures repeat them."""


class ExpressionBuilder:
    """Builds the nodes of one statement, and lists the names that they stand for."""

    def __init__(self, statement: ParsedStatement, context: str, hidden: frozenset[str], known: Annotations) -> None:
        self.text = statement.text
        self.span = statement.positions.span
        self.is_script = context in (names.RELAX, names.TIR)
        self.reading = names.READS
        self.occurrences: list[Occurrence] = []
        self.first_of_row = 0
        """A statement may be several rows, and holes count from their row's first occurrence."""
        self.references: dict[Node, tuple[str, int]] = {}
        """Each `metadata[key][index]`."""
        self.keywords: set[tuple[str, str]] = set()
        self.built_ins: set[str] = set()
        """The names that were taken for TVM's or Python's own."""
        self.depends_on_names = False
        """Whether other names in the same places might give other nodes."""
        self._hidden, self._known = hidden, known
        self._is_in_attribute = False
        self._lambda_parameters: dict[str, int] = {}

    def hole(self, name: str, action: str, span: Span) -> Node:
        occurrence = Occurrence(len(self.occurrences), name, action, *span)
        if action in names.READING and name in self._lambda_parameters:
            occurrence.action, occurrence.binder = names.LOCAL, self._lambda_parameters[name]
        self.occurrences.append(occurrence)
        kind = OPERAND if action in names.READING else RESULT
        return Node(kind, HOLE, *span, (occurrence.index - self.first_of_row,))

    def dotted_name(self, tree: ast.expr, built_in: Sequence[str] = ()) -> str:
        """Such as `R.nn.relu`, or one of the plain names given. Empty if it starts with a variable."""
        attributes = ""
        while isinstance(tree, ast.Attribute):
            attributes, tree = f".{tree.attr}{attributes}", tree.value
        known = names.NAMESPACES if attributes else built_in
        if not isinstance(tree, ast.Name) or tree.id not in known or tree.id in self._hidden:
            return ""
        self.built_ins.add(tree.id)
        return tree.id + attributes

    def expression(self, tree: ast.expr) -> Node:
        span = self.span(tree)
        match tree:
            case ast.Name():
                return self.hole(tree.id, self.reading, span)
            case ast.Constant():
                return constant(tree.value, span)
            case ast.Call():
                return self._call(tree, span)
            case ast.Tuple() | ast.List():
                return self.sequence(tree, list(map(self.expression, tree.elts)))
            case ast.Subscript():
                return self._subscript(tree, span)
            case ast.Attribute():
                if name := self.dotted_name(tree):
                    return Node(WORD, name, *span)
                attribute = Node(SYMBOL, tree.attr, span[1] - len(tree.attr), span[1])
                base = self._operand(tree.value, span)
                return spanning(span, GROUP, [base, self.token(".", base.end, attribute.start), attribute])
            case ast.BinOp():
                return self._operation(span, *chain_of(tree))
            case ast.Compare():
                return self._operation(span, [tree.left, *tree.comparators], tree.ops)
            case ast.BoolOp():
                return self._operation(span, tree.values, [tree.op] * (len(tree.values) - 1))
            case ast.UnaryOp():
                if (value := number(tree)) is not None:
                    return constant(value, span)
                operand = self._operand(tree.operand, span)
                return spanning(span, GROUP, [self.operator(tree.op, span[0], operand.start), operand])
            case ast.Dict():
                return self._dictionary(tree, span)
            case ast.Slice():
                return self._fields(span, "slice", [("", tree.lower), (":", tree.upper), (":", tree.step)])
            case ast.IfExp():
                return self._fields(span, "choice", [("", tree.body), ("if", tree.test), ("else", tree.orelse)])
            case ast.Starred():
                return self._fields(span, "star", [("*", tree.value)])
            case ast.Lambda() if self.is_script and has_plain_parameters(tree.args):
                return self._lambda(tree, span)
        return self.verbatim(tree, span)

    def value(self, tree: ast.expr) -> Node:
        """An expression that is an operand. One such as `T.pi` or `1` has nothing else to tell it from an attribute."""
        node = self.expression(tree)
        node.is_operand = not node.holes and not self._is_in_attribute
        return node

    def _attribute(self, build: Callable[..., Node], *arguments: object) -> Node:
        """Builds a node whose constants are no operands of the statement."""
        outer, self._is_in_attribute = self._is_in_attribute, True
        node = build(*arguments)
        self._is_in_attribute = outer
        return node

    def verbatim(self, tree: ast.AST, span: Span) -> Node:
        """What has no rule of its own keeps its names, and each must also refer to the same thing."""
        self.depends_on_names = True
        used = [inner.id for inner in ast.walk(tree) if isinstance(inner, ast.Name)]
        holes = [self.hole(name, names.READS, (span[0], span[0])) for name in used]
        text = Node(SYMBOL, shorten(dump(tree)), *span)  # it may be any code, so it is no attribute
        return spanning(span, WORD, [*holes, text]) if holes else text

    def sequence(self, tree: ast.Tuple | ast.List, items: list[Node], *, is_shape: bool = False) -> Node:
        """Its length is in its opening bracket, so sequences of two lengths differ as wholes."""
        span = self.span(tree)
        bracket = "(" if is_shape or isinstance(tree, ast.Tuple) else "["
        opener = f"{bracket}{len(items)}"
        if isinstance(tree, ast.Tuple) and items and not self._has_parentheses(span, self.span(tree.elts[0])):
            node = spanning(span, GROUP, [punctuation(opener, span[0]), *items, punctuation(")", span[1])])
        else:
            node = bracketed(span, opener, items)
        return node if is_shape else whole(node)

    def _has_parentheses(self, span: Span, first_item: Span) -> bool:
        """Whether a tuple has its own, unlike `(a + b), c`."""
        comma = self.text.find(",", first_item[1], span[1])
        return self.text.count("(", span[0], first_item[0]) > self.text.count(")", first_item[1], comma)

    def annotation(self, tree: ast.expr) -> Node:
        start, end = self.span(tree)
        if known := self._known.get(key := (self.text[start:end], self.is_script)):
            self.built_ins |= known[1]
            return Repeat(known[0], start - known[0].start)
        outer, self.built_ins = self.built_ins, set()
        node = self._attribute(self.expression, tree)
        if node.kind in (GROUP, WORD):
            node.kind = TYPE
        if not (node.holes or self.references or self.keywords or self.depends_on_names):
            self._known[key] = node, self.built_ins
        self.built_ins = outer | self.built_ins
        return node

    def operator(self, operator: ast.AST, start: int, end: int, suffix: str = "") -> Node:
        return self.token(SYMBOLS[type(operator)] + suffix, start, end, NAME)

    def token(self, symbol: str, start: int, end: int, kind: str = PUNCTUATION) -> Node:
        """It is somewhere between the two offsets, as `ast` does not say where."""
        found = self.text.find(symbol, start, end)
        return Node(kind, symbol, *((found, found + len(symbol)) if found >= 0 else (start, end)))

    def _operand(self, tree: ast.expr, within: Span) -> Node:
        """One that has parts includes the parentheses around it, so a run of operands has whole brackets."""
        node = self.value(tree)
        while node.children and (closer := _CLOSER.match(self.text, node.end, within[1])):
            opener = self.text.rfind("(", within[0], node.start)
            if opener < 0 or self.text[opener + 1 : node.start].strip():
                break
            node.start, node.end = opener, closer.end()
        return node

    def _operation(self, span: Span, operands: Sequence[ast.expr], operators: Sequence[ast.AST]) -> Node:
        children = [self._operand(operands[0], span)]
        for operator, tree in zip(operators, operands[1:], strict=True):
            operand = self._operand(tree, span)
            children += [self.operator(operator, children[-1].end, operand.start), operand]
        return spanning(span, GROUP, children)

    def _fields(self, span: Span, form: str, fields: Sequence[tuple[str, ast.expr | None]]) -> Node:
        """Each field follows its token, if it has one."""
        present = [index for index, (_, tree) in enumerate(fields) if tree]
        children = [punctuation(f"{form}{present}", span[0])]
        for index, (symbol, tree) in enumerate(fields):
            if symbol and index <= max([1, *present]):  # a slice's second colon may be left out
                children.append(self.token(symbol, children[-1].end, span[1]))
            if tree:
                children.append(self._operand(tree, span))
        return whole(spanning(span, GROUP, children))

    def _subscript(self, tree: ast.Subscript, span: Span) -> Node:
        match tree:
            case ast.Subscript(ast.Subscript(table, ast.Constant(str(key))), ast.Constant(int(index))):
                if self.dotted_name(table, ["metadata"]) == "metadata":
                    node = Node(CONSTANT, f"metadata[{key!r}][{index:#x}]", *span)
                    self.references[node] = key, index
                    return node
            case ast.Subscript(ast.Attribute(attr=name) | ast.Name(name), ast.Tuple([shape, *rest])) if (
                self.is_script and name in SHAPED and isinstance(shape, ast.Tuple | ast.List)
            ):
                base = self.expression(tree.value)
                items = [self.sizes(shape), *map(self.expression, rest)]
                return spanning(span, TYPE, [base, self.after(tree.value, tree, f"[{len(items)}", items)])
        base = self._operand(tree.value, span)
        match tree.slice:
            case ast.Tuple(indices):
                opener = f"[{len(indices)}"
            case only:
                opener, indices = "[", [only]
        return spanning(span, WORD, [base, self.after(tree.value, tree, opener, list(map(self.value, indices)))])

    def after(
        self, head: ast.expr, tree: ast.expr, opener: str, items: Sequence[Node], *, unordered: bool = False
    ) -> Node:
        """The brackets that follow the head of a call or a subscript, with what is in them."""
        start = self.text.index(opener[0], self.span(head)[1])
        return bracketed((start, self.span(tree)[1]), opener, items, unordered=unordered)

    def _dictionary(self, tree: ast.Dict, span: Span) -> Node:
        entries: list[Node] = []
        labels = set()
        for key, value in zip(tree.keys, tree.values, strict=True):
            label = key.value if isinstance(key, ast.Constant) and isinstance(key.value, str) else ""
            labels.add(label)
            done = entries[-1].end if entries else span[0]
            first = self._attribute(self._operand, key, span) if key else self.token("**", done, self.span(value)[0])
            second = self._attribute(self._operand, value, span)
            if label == "global_symbol" and second.key.startswith('"'):
                second.kind = SYMBOL
            entries.append(group(ATTRIBUTE, [first, second], label=label))
        unordered = self.is_script and "" not in labels and len(labels) == len(entries)
        return bracketed(span, "{", entries, unordered=unordered)

    def _lambda(self, tree: ast.Lambda, span: Span) -> Node:
        self.depends_on_names = True
        outer, first = self._lambda_parameters, len(self.occurrences)
        parameters = [self.hole(parameter.arg, names.LOCAL, self.span(parameter)) for parameter in tree.args.args]
        self._lambda_parameters = outer | {found.name: found.index for found in self.occurrences[first:]}
        body = self._operand(tree.body, span)
        self._lambda_parameters = outer
        return spanning(span, GROUP, [self.token("lambda", *span), *parameters, body])

    def _call(self, tree: ast.Call, span: Span) -> Node:
        name = self.dotted_name(tree.func)
        if self.is_script and len(tree.args) == 1 and not tree.keywords and re.fullmatch(SCALAR_TYPE, name):
            value = number(tree.args[0])
            if value is not None and abs(value) < 1 << 64:
                literal = constant(float(value) if "float" in name else value, self.span(tree.args[0]))
                callee = Node(TYPE, name, *self.span(tree.func))
                return spanning(span, CONSTANT, [callee, *self.after(tree.func, tree, "(", [literal]).children])
        signature = self.signature(tree)
        if name:
            callee = Node(WORD if signature.is_type else NAME, name, *self.span(tree.func))
        else:
            callee = self._operand(tree.func, span)
            method = tree.func.attr if isinstance(tree.func, ast.Attribute) else ""
            self.keywords.update((method, keyword.arg) for keyword in tree.keywords if keyword.arg)
        kind = TYPE if signature.is_type else GROUP if name else WORD  # so `f()` and `f` differ as wholes
        return spanning(span, kind, [callee, self.arguments(tree, signature)])

    def signature(self, tree: ast.Call) -> Signature:
        match tree.func:
            case ast.Attribute(attr=name) if self.is_script:
                return signature_of(name)
            case ast.Name(name) if self.is_script and name in SHAPED:
                return signature_of(name)
        return signature_of("")

    def arguments(self, tree: ast.Call, signature: Signature) -> Node:
        """Keywords are a set. A dtype that is the last positional argument is put among them."""
        end = self.span(tree)[1]
        is_plain = all(keyword.arg for keyword in tree.keywords) and ast.Starred not in map(type, tree.args)
        positional, keywords = [], []
        for index, argument in enumerate(tree.args):
            parameter = signature.parameters[index] if is_plain and index < len(signature.parameters) else ""
            if parameter or signature.is_type or signature.takes_attributes:
                node = self._attribute(self._argument, parameter, argument, signature)
            else:
                node = self.value(argument)
            if parameter == "dtype" and argument is tree.args[-1]:
                keywords.append(_dtype_keyword(node))
            else:
                positional.append(node)
        for keyword in tree.keywords:
            label, span = keyword.arg or "**", self.span(keyword)
            word = Node(WORD, label, span[0], span[0] + len(label))
            value = self._attribute(self._argument, label, keyword.value, signature)
            keywords.append(spanning(span, ATTRIBUTE, [word, value], label))
        given = [*signature.parameters[: len(tree.args)], *(keyword.label for keyword in keywords)]
        if signature.default_dtype and is_plain and "dtype" not in given:
            keywords.append(_dtype_keyword(constant(signature.default_dtype, (end - 1, end - 1))))
        if keywords:
            positional.append(group(GROUP, keywords, unordered=self.is_script and is_plain))
        return self.after(tree.func, tree, "(", positional)

    def _argument(self, parameter: str, tree: ast.expr, signature: Signature) -> Node:
        if parameter in signature.sizes:
            return self._size(tree) if parameter == "value" else self.sizes(tree)
        if parameter == "pattern" and signature.declares_sizes:
            outer, self.reading = self.reading, names.READS_SIZE
            node = self.sizes(tree)
            self.reading = outer
            return node
        return self.expression(tree)

    def sizes(self, tree: ast.expr) -> Node:
        if not isinstance(tree, ast.Tuple | ast.List):
            return self.expression(tree)
        return self.sequence(tree, list(map(self._size, tree.elts)), is_shape=True)

    def _size(self, tree: ast.expr) -> Node:
        if isinstance(tree, ast.Constant) and isinstance(tree.value, str):
            return self._quoted_size(tree.value, self.span(tree))
        node = self.expression(tree)
        if node.kind == CONSTANT:
            node.kind = DIMENSION
        return node

    def _quoted_size(self, value: str, span: Span) -> Node:
        """A string such as `"n * m + 1"` holds an expression."""
        try:
            body = parse_python(value.lstrip()).body
        except UnreadableError:
            body = []
        if len(body) != 1 or not isinstance(body[0], ast.Expr):
            return constant(value, span)
        if self.text[span[0] + 1 : span[1] - 1] != value:
            return self.verbatim(body[0].value, span)
        outer = self.span, self.reading
        self.span, self.reading = Positions(value.lstrip(), span[1] - 1 - len(value.lstrip())).span, names.READS_SIZE
        node = self.expression(body[0].value)
        self.span, self.reading = outer
        return node


def _dtype_keyword(value: Node) -> Node:
    return group(ATTRIBUTE, [Node(WORD, "dtype", value.start, value.start), value], label="dtype")


def has_plain_parameters(parameters: ast.arguments) -> bool:
    others = parameters.posonlyargs, parameters.vararg, parameters.kwonlyargs, parameters.kwarg, parameters.defaults
    return not any(others)


def number(tree: ast.expr) -> int | float | None:
    """The value of a literal number, with its sign."""
    match tree:
        case ast.Constant(int(value) | float(value)) if not isinstance(value, bool):
            return value
        case ast.UnaryOp(ast.USub(), ast.Constant() as operand) if (magnitude := number(operand)) is not None:
            return -magnitude
    return None


def constant(value: object, span: Span) -> Node:
    is_huge = isinstance(value, int) and value.bit_length() > _LONGEST_DECIMAL_BITS
    node = Node(CONSTANT, shorten(f"{value:#x}" if is_huge else repr(value)), *span)
    if isinstance(value, float):
        node.constant = Constant("f64", (), 8, struct.pack("<d", value))
    elif isinstance(value, str) and value.isidentifier():
        node.key = shorten(f'"{value}"')
        node.kind = TYPE if re.fullmatch(_DTYPE, value) else CONSTANT
    return node

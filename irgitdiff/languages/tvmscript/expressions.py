"""Turns the `ast` of an expression into nodes, with one key for all spellings of one thing."""

from __future__ import annotations

import ast
import re
import struct
from collections.abc import Sequence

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
    group,
    shorten,
)
from irgitdiff.languages.tvmscript import names
from irgitdiff.languages.tvmscript.names import Occurrence
from irgitdiff.languages.tvmscript.signatures import SCALAR_TYPE, SHAPED, Signature, signature_of
from irgitdiff.languages.tvmscript.syntax import ParsedStatement, Positions, dump, parse_python

_OPERATORS = {
    "Add": "+", "Sub": "-", "Mult": "*", "Div": "/", "FloorDiv": "//", "Mod": "%", "Pow": "**", "MatMult": "@",
    "LShift": "<<", "RShift": ">>", "BitAnd": "&", "BitOr": "|", "BitXor": "^", "And": "and", "Or": "or",
    "Eq": "==", "NotEq": "!=", "Lt": "<", "LtE": "<=", "Gt": ">", "GtE": ">=", "Is": "is", "IsNot": "is not",
    "In": "in", "NotIn": "not in", "USub": "-", "UAdd": "+", "Invert": "~", "Not": "not",
}  # fmt: skip
_LONGEST_DECIMAL_BITS = 4096

Span = tuple[int, int]


def punctuation(key: str, offset: int) -> Node:
    """It has no width, as `ast` does not say where it is."""
    return Node(PUNCTUATION, key, offset, offset)


def spanning(span: Span, kind: str, children: Sequence[Node], label: str = "", *, unordered: bool = False) -> Node:
    node = group(kind, children, label=label, unordered=unordered)
    node.start, node.end = span
    return node


class ExpressionBuilder:
    """Builds the nodes of one statement, and lists the names that they stand for."""

    def __init__(self, statement: ParsedStatement, context: str, hidden: frozenset[str]) -> None:
        self.text = statement.text
        self.span = statement.positions.span
        self.is_script = context in (names.RELAX, names.TIR)
        self.reading = names.READS
        self.occurrences: list[Occurrence] = []
        self.first_of_row = 0
        """A statement may be several rows, and holes count from their row's first occurrence."""
        self.references: dict[Node, tuple[str, int]] = {}
        """Each `metadata[key][index]`."""
        self.built_ins: set[str] = set()
        """The names that were taken for TVM's or Python's own."""
        self.depends_on_names = False
        """Whether other names in the same places might give other nodes."""
        self._hidden = hidden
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
                return spanning(
                    span, GROUP, [self.expression(tree.value), punctuation(".", attribute.start), attribute]
                )
            case ast.BinOp():
                return self._operation(span, [tree.left, tree.right], [tree.op])
            case ast.Compare():
                return self._operation(span, [tree.left, *tree.comparators], tree.ops)
            case ast.BoolOp():
                return self._operation(span, tree.values, [tree.op] * (len(tree.values) - 1))
            case ast.UnaryOp():
                if (value := number(tree)) is not None:
                    return constant(value, span)
                operand = self.expression(tree.operand)
                return spanning(span, GROUP, [self.operator(tree.op, span[0], operand.start), operand])
            case ast.Dict():
                return self._dictionary(tree, span)
            case ast.Slice():
                return self._fields(span, {"from": tree.lower, "to": tree.upper, "step": tree.step})
            case ast.IfExp():
                return self._fields(span, {"then": tree.body, "if": tree.test, "else": tree.orelse})
            case ast.Starred():
                return self._fields(span, {"*": tree.value})
            case ast.Lambda() if self.is_script and has_plain_parameters(tree.args):
                return self._lambda(tree, span)
        return self.verbatim(tree, span)

    def verbatim(self, tree: ast.AST, span: Span) -> Node:
        """What has no rule of its own keeps its names, and each must also refer to the same thing."""
        self.depends_on_names = True
        used = [inner.id for inner in ast.walk(tree) if isinstance(inner, ast.Name)]
        holes = [self.hole(name, names.READS, (span[0], span[0])) for name in used]
        text = Node(WORD, shorten(dump(tree)), *span)
        return spanning(span, WORD, [*holes, text]) if holes else text

    def sequence(self, tree: ast.Tuple | ast.List, items: list[Node], *, is_shape: bool = False) -> Node:
        """Its length is in its opening bracket, so sequences of two lengths differ as wholes."""
        span = self.span(tree)
        bracket = "(" if is_shape or isinstance(tree, ast.Tuple) else "["
        return spanning(span, GROUP, [punctuation(f"{bracket}{len(items)}", span[0]), *items])

    def annotation(self, tree: ast.expr) -> Node:
        node = self.expression(tree)
        if node.kind in (GROUP, WORD):
            node.kind = TYPE
        return node

    def operator(self, operator: ast.AST, start: int, end: int, suffix: str = "") -> Node:
        """It is somewhere between the two offsets."""
        symbol = _OPERATORS[type(operator).__name__] + suffix
        found = self.text.find(symbol, start, end)
        return Node(NAME, symbol, *((found, found + len(symbol)) if found >= 0 else (start, end)))

    def _operation(self, span: Span, operands: Sequence[ast.expr], operators: Sequence[ast.AST]) -> Node:
        children = [self.expression(operands[0])]
        for operator, tree in zip(operators, operands[1:], strict=True):
            operand = self.expression(tree)
            children += [self.operator(operator, children[-1].end, operand.start), operand]
        return spanning(span, GROUP, children)

    def _fields(self, span: Span, fields: dict[str, ast.expr | None]) -> Node:
        present = {word: tree for word, tree in fields.items() if tree}
        opening = punctuation(f"{next(iter(fields))}({','.join(present)})", span[0])
        return spanning(span, GROUP, [opening, *map(self.expression, present.values())])

    def _subscript(self, tree: ast.Subscript, span: Span) -> Node:
        match tree:
            case ast.Subscript(ast.Subscript(table, ast.Constant(str(key))), ast.Constant(int(index))):
                if self.dotted_name(table, ["metadata"]) == "metadata":
                    node = Node(CONSTANT, f"metadata[{key!r}][{index:#x}]", *span)
                    self.references[node] = key, index
                    return node
            case ast.Subscript(ast.Attribute(attr=name) | ast.Name(name), ast.Tuple([shape, *rest]) as index) if (
                self.is_script and name in SHAPED and isinstance(shape, ast.Tuple | ast.List)
            ):
                base = self.expression(tree.value)
                items = self.sequence(index, [self.sizes(shape), *map(self.expression, rest)])
                return spanning(span, TYPE, [base, punctuation("[", base.end), items])
        base = self.expression(tree.value)
        return spanning(span, GROUP, [base, punctuation("[", base.end), self.expression(tree.slice)])

    def _dictionary(self, tree: ast.Dict, span: Span) -> Node:
        entries, labels = [], set()
        for key, value in zip(tree.keys, tree.values, strict=True):
            label = key.value if isinstance(key, ast.Constant) and isinstance(key.value, str) else ""
            labels.add(label)
            first = self.expression(key) if key else punctuation("**", self.span(value)[0])
            entries.append(group(ATTRIBUTE, [first, self.expression(value)], label=label))
        unordered = self.is_script and "" not in labels and len(labels) == len(entries)
        return spanning(span, GROUP, [punctuation("{", span[0]), *entries], unordered=unordered)

    def _lambda(self, tree: ast.Lambda, span: Span) -> Node:
        self.depends_on_names = True
        outer, first = self._lambda_parameters, len(self.occurrences)
        parameters = [self.hole(parameter.arg, names.LOCAL, self.span(parameter)) for parameter in tree.args.args]
        self._lambda_parameters = outer | {found.name: found.index for found in self.occurrences[first:]}
        body = self.expression(tree.body)
        self._lambda_parameters = outer
        return spanning(span, GROUP, [punctuation("lambda", span[0]), *parameters, body])

    def _call(self, tree: ast.Call, span: Span) -> Node:
        name = self.dotted_name(tree.func)
        if self.is_script and len(tree.args) == 1 and not tree.keywords and re.fullmatch(SCALAR_TYPE, name):
            value = number(tree.args[0])
            if value is not None and abs(value) < 1 << 64:
                literal = constant(float(value) if "float" in name else value, self.span(tree.args[0]))
                return spanning(span, CONSTANT, [Node(WORD, name, *self.span(tree.func)), literal])
        signature = self.signature(tree)
        if name:
            callee = Node(WORD if signature.is_type else NAME, name, *self.span(tree.func))
        else:
            callee = self.expression(tree.func)
        return spanning(span, TYPE if signature.is_type else GROUP, [callee, self.arguments(tree, signature)])

    def signature(self, tree: ast.Call) -> Signature:
        match tree.func:
            case ast.Attribute(attr=name) if self.is_script:
                return signature_of(name)
            case ast.Name(name) if self.is_script and name in SHAPED:
                return signature_of(name)
        return signature_of("")

    def arguments(self, tree: ast.Call, signature: Signature) -> Node:
        """Keywords are a set. A positional argument with a known name is put among them."""
        start, end = self.span(tree.func)[1], self.span(tree)[1]
        is_plain = all(keyword.arg for keyword in tree.keywords) and ast.Starred not in map(type, tree.args)
        positional, keywords = [], []
        for index, argument in enumerate(tree.args):
            parameter = signature.parameters[index] if is_plain and index < len(signature.parameters) else ""
            node = self._argument(parameter, argument, signature)
            if parameter == "dtype":
                keywords.append(_dtype_keyword(node))
            else:
                positional.append(node)
        for keyword in tree.keywords:
            label, span = keyword.arg or "**", self.span(keyword)
            word = Node(WORD, label, span[0], span[0] + len(label))
            keywords.append(spanning(span, ATTRIBUTE, [word, self._argument(label, keyword.value, signature)], label))
        if signature.default_dtype and is_plain and all(keyword.label != "dtype" for keyword in keywords):
            keywords.append(_dtype_keyword(constant(signature.default_dtype, (end - 1, end - 1))))
        if keywords:
            positional.append(group(GROUP, keywords, unordered=self.is_script and is_plain))
        return spanning((start, end), GROUP, [punctuation("(", start), *positional])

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
    return node

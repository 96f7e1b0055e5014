"""Builds the rows of one statement, and says what each of its names does."""

from __future__ import annotations

import ast
import re

from irgitdiff.errors import UnreadableError
from irgitdiff.ir.limits import MAX_NESTING
from irgitdiff.ir.node import ATTRIBUTE, GROUP, NAME, SYMBOL, TYPE, WORD, Node, group, shorten
from irgitdiff.languages.tvmscript import names, template
from irgitdiff.languages.tvmscript.expressions import (
    Annotations,
    ExpressionBuilder,
    bracketed,
    constant,
    has_plain_parameters,
    number,
    punctuation,
    spanning,
)
from irgitdiff.languages.tvmscript.signatures import BUFFER_MAKER, SCALAR_TYPE
from irgitdiff.languages.tvmscript.syntax import TOO_DEEP, ParsedStatement, dump
from irgitdiff.languages.tvmscript.template import Declared, ParsedShape, StatementTemplate

SIZE_TYPE = "T.int64"
CONTINUATIONS = ("elif", "else", "except", "finally")

_DEEPEST_NODE = 2 * MAX_NESTING + 10  # a call and its brackets are a node each, and the statement has a few more
_OUTPUT = ("R.output", "relax.output")
_SHORT_NAMES = {"T.axis.S": "T.axis.spatial", "T.axis.R": "T.axis.reduce"}
_CONTEXT_OF_DECORATOR = {
    "ir_module": names.MODULE,
    "prim_func": names.TIR,
    "tir": names.TIR,
    "function": names.RELAX,
}


def build_template(
    text: str, context: str, splits_grids: bool, hidden: frozenset[str], known: Annotations
) -> StatementTemplate:
    """`hidden` has the built-in names that are variables here."""
    try:
        return _StatementBuilder(ParsedStatement(text), context, splits_grids, hidden, known).build()
    except RecursionError:
        raise UnreadableError(TOO_DEEP, 0) from None


def _check_depth(root: Node) -> None:
    """What compares and prints nodes recurses, and could not say on which line it gave up."""
    level = [root]
    for _ in range(_DEEPEST_NODE):
        if not (level := [child for node in level for child in node.original.children]):
            return
    raise UnreadableError(TOO_DEEP, 0)


class _StatementBuilder(ExpressionBuilder):
    def __init__(
        self, statement: ParsedStatement, context: str, splits_grids: bool, hidden: frozenset[str], known: Annotations
    ) -> None:
        super().__init__(statement, context, hidden, known)
        self._statement, self._context, self._splits_grids = statement, context, splits_grids
        self._template = StatementTemplate(statement.text, context)
        self._rows: list[tuple[list[Node], str]] = []

    def build(self) -> StatementTemplate:
        statement, result = self._statement, self._template
        self._build(statement.tree)
        self._settle()
        result.keyword, result.occurrences, result.references = statement.keyword, self.occurrences, self.references
        result.built_ins, result.depends_on_names = frozenset(self.built_ins), self.depends_on_names
        result.keywords = self.keywords
        text = result.text_with_holes()
        for index, (nodes, roles) in enumerate(self._rows):
            parts = spanning((0, len(self.text)), GROUP, nodes)
            if len(self.text) > MAX_NESTING:
                _check_depth(parts)
            name = next(node.key for node in nodes if node.kind == NAME)
            closes = index == 0 and statement.keyword in CONTINUATIONS
            row_text = f"{text}\x01{self._context}{index}/{len(self._rows)}"
            result.shapes.append(ParsedShape(row_text, name, roles, parts, opens=statement.opens, closes=closes))
        return result

    def _add_row(self, *nodes: Node) -> None:
        self._rows.append((list(nodes), "".join([found.role for found in self.occurrences[self.first_of_row :]])))
        self.first_of_row = len(self.occurrences)

    def _settle(self) -> None:
        """What has been built so far is evaluated now: its names are read, and then bound."""
        evaluation = self._template.evaluation
        evaluation += sorted(self.occurrences[len(evaluation) :], key=lambda found: found.action not in names.READING)

    def _keyword(self, word: str, kind: str = NAME) -> Node:
        return Node(kind, word, 0, len(word))

    def _build(self, tree: ast.stmt) -> None:
        keyword = self._statement.keyword
        match tree:
            case _ if keyword in ("else", "try", "finally"):
                self._add_row(self._keyword(keyword))
            case ast.If(orelse=[ast.If() as inner]):
                self._add_row(Node(NAME, "else", 0, 2))
                self._add_row(Node(NAME, "if", 2, 4), self.expression(inner.test))
            case ast.If() | ast.While():
                self._add_row(self._keyword(keyword), self.expression(tree.test))
            case ast.Assign(targets=[target]):
                self._assignment(target, None, tree.value)
            case ast.AnnAssign(value=ast.expr() as value):
                self._assignment(tree.target, tree.annotation, value)
            case ast.AnnAssign():
                target_node = self._target(tree.target, names.BINDS)
                self._add_row(
                    target_node,
                    Node(NAME, "declare", target_node.end, target_node.end),
                    self.annotation(tree.annotation),
                )
            case ast.AugAssign(target=ast.Subscript()) if self._context == names.TIR:
                element, left, right = map(self.expression, (tree.target, tree.target, tree.value))
                operator = self.operator(tree.op, left.end, right.start)
                store = Node(NAME, "store", operator.start, operator.end + 1)
                self._add_row(element, store, group(GROUP, [left, operator, right]))
            case ast.AugAssign():
                left, right = self.expression(tree.target), self.expression(tree.value)
                self._add_row(left, self.operator(tree.op, left.end, right.start, "="), right)
            case ast.Expr():
                self._effect(tree.value)
            case ast.Return():
                self._add_row(self._keyword("return"), *map(self.value, filter(None, [tree.value])))
            case ast.Assert():
                self._add_row(self._keyword("assert"), *map(self.expression, filter(None, [tree.test, tree.msg])))
            case ast.For():
                self._loop(tree)
            case ast.With():
                self._with(tree)
            case ast.FunctionDef() | ast.ClassDef():
                self._definition(tree)
            case _:
                name = Node(NAME, keyword or type(tree).__name__.lower().removesuffix("from"), 0, 0)
                nodes = [name, self.verbatim(tree, (0, len(self.text)))]
                if span := self._statement.type_parameters:
                    nodes.append(constant(self.text[slice(*span)], span))
                self._add_row(*nodes)

    def _target(self, tree: ast.expr, action: str) -> Node:
        if self.is_script and isinstance(tree, ast.Name):
            return self.hole(tree.id, action, self.span(tree))
        if self.is_script and isinstance(tree, ast.Tuple | ast.List):
            inner = names.BINDS if action == names.STORES_OR_BINDS else action
            return self.sequence(tree, [self._target(item, inner) for item in tree.elts])
        return self.expression(tree)

    def _operation_nodes(self, tree: ast.expr, otherwise: str, offset: int) -> list[Node]:
        """The op's name and the rest. What is not a call of one of TVM's functions gets a name of no width."""
        if isinstance(tree, ast.Call):
            if name := self.dotted_name(tree.func):
                if not re.fullmatch(SCALAR_TYPE, name):
                    callee = Node(NAME, _SHORT_NAMES.get(name, name), *self.span(tree.func))
                    return [callee, self.arguments(tree, self.signature(tree))]
            else:
                otherwise = "call"
        return [Node(NAME, otherwise, offset, offset), self.value(tree)]

    def _assignment(self, target: ast.expr, annotation: ast.expr | None, value: ast.expr) -> None:
        callee = self.dotted_name(value.func) if isinstance(value, ast.Call) else ""
        if self._context == names.RELAX or re.fullmatch(BUFFER_MAKER, callee):
            action = names.BINDS
        elif annotation:
            is_let = self.dotted_name(annotation.value if isinstance(annotation, ast.Subscript) else annotation)
            action = names.BINDS_IMMUTABLE if is_let == "T.let" else names.BINDS
        else:
            action = names.BINDS_IMMUTABLE if ".axis." in callee else names.STORES_OR_BINDS
        nodes = [self._target(target, action)]
        if annotation:
            nodes.append(self.annotation(annotation))
        elif self.is_script and isinstance(target, ast.Name) and isinstance(value, ast.Name):
            self._template.form = template.COPY
        elif self.is_script:
            self._note_declarations(target, value)
        equals = self.text.index("=", nodes[-1].end)
        if isinstance(target, ast.Subscript):
            self._add_row(*nodes, Node(NAME, "store", equals, equals + 1), self.value(value))
        else:
            self._add_row(
                *nodes, punctuation("=", equals), *self._operation_nodes(value, "assignment", self.span(value)[0])
            )

    def _note_declarations(self, target: ast.expr, value: ast.expr) -> None:
        """`n = T.int64()` and `n, m = T.int64(), T.int64()` only declare."""
        is_tuple = isinstance(target, ast.Tuple) and isinstance(value, ast.Tuple)
        targets, values = (getattr(tree, "elts", []) if is_tuple else [tree] for tree in (target, value))
        types = list(filter(None, map(self._declared_type, values)))
        if types and len(types) == len(values) == len(targets) and all(isinstance(name, ast.Name) for name in targets):
            self._template.form = template.DECLARATION
            self._template.declared = [Declared("", parts, index) for index, parts in enumerate(types)]

    def _declared_type(self, tree: ast.expr) -> Node | None:
        if not isinstance(tree, ast.Call):
            return None
        name = self.dotted_name(tree.func)
        match tree.args:
            case [ast.Constant(str(dtype))] if name in ("T.var", "tir.var"):
                name = f"T.{dtype}"
            case [_, *_]:
                return None
        if not re.fullmatch(SCALAR_TYPE, name) or not all(
            isinstance(item.value, ast.Constant) for item in tree.keywords
        ):
            return None
        return Node(TYPE, shorten(name + "".join(sorted(map(dump, tree.keywords)))), *self.span(tree))

    def _effect(self, value: ast.expr) -> None:
        match value:
            case ast.Constant(str()) if self._context != names.PYTHON:
                self._template.form = template.DOCSTRING
            case ast.Call(callee, outputs, []) if self.is_script and self.dotted_name(callee) in _OUTPUT:
                self._template.form = template.OUTPUT
                name = Node(NAME, "R.output", *self.span(callee))
                self._add_row(name, self.after(callee, value, "(", list(map(self.expression, outputs)), unordered=True))
                return
        self.is_script = self._context != names.PYTHON  # so also in `I.module_attrs({...})`
        self._add_row(*self._operation_nodes(value, "expression", 0))

    def _loop(self, tree: ast.For) -> None:
        """Every serial loop becomes one row of one form."""
        call, target = tree.iter, tree.target
        name = self.dotted_name(call.func, ["range"]) if self.is_script and isinstance(call, ast.Call) else ""
        loops: list[tuple[ast.expr, list[ast.expr]]] = []
        if isinstance(call, ast.Call) and name and not call.keywords:
            bounds = call.args if {ast.Starred, ast.Tuple, ast.List}.isdisjoint(map(type, call.args)) else []
            indices = target.elts if isinstance(target, ast.Tuple) and len(bounds) > 1 else [target]
            if name == "T.grid" and len(indices) == len(bounds) and (self._splits_grids or len(bounds) == 1):
                loops = [(index, [extent]) for index, extent in zip(indices, bounds, strict=True)]
            elif bounds and (name == "range" or (name == "T.serial" and len(bounds) <= 2)):
                starts_at_zero = len(bounds) == 2 and repr(number(bounds[0])) == "0"
                loops = [(target, bounds[starts_at_zero:])]
            for index, limits in loops:
                variable = self._target(index, names.BINDS_INDEX)
                callee = Node(NAME, "range", *self.span(call.func))
                whole = self.after(call.func, call, "(", list(map(self.expression, limits)))
                self._add_row(self._keyword("for", WORD), variable, callee, whole)
        if not loops:
            variable = self._target(target, names.BINDS_INDEX)
            self._add_row(self._keyword("for", WORD), variable, *self._operation_nodes(call, "for", self.span(call)[0]))

    def _with(self, tree: ast.With) -> None:
        nodes = [self._keyword("with", WORD)]
        for item in tree.items:
            value = item.context_expr
            nodes += self._named_block(value) or self._operation_nodes(value, "with", self.span(value)[0])
            if item.optional_vars:
                nodes += [punctuation("as", nodes[-1].end), self._target(item.optional_vars, names.BINDS_INDEX)]
            self._settle()
        self._add_row(*nodes)

    def _named_block(self, tree: ast.expr) -> list[Node]:
        match tree:
            case ast.Call(callee, [ast.Constant(str(name)) as label, *rest]) if self.is_script and name:
                start, end = self.span(label)
                opcode = self.dotted_name(callee)
                if opcode in ("T.block", "T.sblock"):
                    quote = self.text[start + 1 : end - 1] == name
                    hole = self.hole(name, names.NAMES_BLOCK, (start + quote, end - quote))
                    hole.kind = WORD
                    tree.args = rest
                    others = self.arguments(tree, self.signature(tree))
                    arguments = [others.children[0], hole, *others.children[1:]]
                    return [
                        Node(NAME, opcode, *self.span(callee)),
                        spanning((others.start, others.end), GROUP, arguments),
                    ]
        return []

    def _definition(self, tree: ast.FunctionDef | ast.ClassDef) -> None:
        result, is_class = self._template, isinstance(tree, ast.ClassDef)
        result.form, result.name = template.CLASS if is_class else template.FUNCTION, tree.name
        result.body_context = self._body_context(tree)
        self.is_script = result.body_context != names.PYTHON
        word, start = "class" if is_class else "def", self.span(tree)[0]
        written = re.compile(r"\w+[\s\\]+([^\s(\[:]+)").match(self.text, start)
        name_span = result.name_span = written.span(1) if written else (start, start)
        if self.is_script and self._context not in (names.MODULE, names.TIR_MODULE):
            name = self.hole(tree.name, names.NAMES_DEFINITION, name_span)
        else:
            name = Node(SYMBOL, tree.name, *name_span)
        decorators = [group(ATTRIBUTE, [self.expression(decorator)]) for decorator in tree.decorator_list]
        nodes = [*decorators, Node(NAME, word, start, start + len(word)), name, *self._type_parameters()]
        self._settle()
        if isinstance(tree, ast.FunctionDef):
            nodes += self._signature(tree, name.end)
        elif tree.bases or tree.keywords:
            heritage = ast.Call(ast.Constant(0), tree.bases, tree.keywords)
            nodes.append(self.verbatim(heritage, (name.end, len(self.text) - 1)))
        self._add_row(*nodes)

    def _body_context(self, tree: ast.FunctionDef | ast.ClassDef) -> str:
        is_class = isinstance(tree, ast.ClassDef)
        if not tree.decorator_list:
            return names.TIR if self._context == names.TIR_MODULE and not is_class else names.PYTHON
        decorator = tree.decorator_list[-1]
        if isinstance(decorator, ast.Call):
            flags = {item.arg: item.value.value for item in decorator.keywords if isinstance(item.value, ast.Constant)}
            self._template.is_private = flags.get("private") is True
            decorator = decorator.func
        context = _CONTEXT_OF_DECORATOR.get(self.dotted_name(decorator).rpartition(".")[2], names.PYTHON)
        if is_class:
            return {names.MODULE: names.MODULE, names.TIR: names.TIR_MODULE}.get(context, names.PYTHON)
        return names.PYTHON if context == names.MODULE else context

    def _type_parameters(self) -> list[Node]:
        """Plain ones declare shape variables, and leave no node."""
        if not (span := self._statement.type_parameters):
            return []
        written = self.text[slice(*span)]
        parameter = r"(\w+)\s*(?::\s*int\s*)?"
        if not self.is_script or not re.fullmatch(rf"\[\s*(?:{parameter}(?:,\s*|(?=\])))+\]", written):
            return [constant(written, span)]
        for found in re.compile(parameter).finditer(self.text, *span):
            self._template.declared.append(Declared(found[1], Node(TYPE, SIZE_TYPE, *found.span(1))))
        return []

    def _signature(self, tree: ast.FunctionDef, start: int) -> list[Node]:
        start, end = self.text.index("(", start), len(self.text) - 1
        if tree.returns:
            end = self.text.rindex("->", start, self.span(tree.returns)[0])
        span = start, self.text.rindex(")", start, end) + 1
        self.reading = names.READS_SIGNATURE
        if has_plain_parameters(tree.args):
            nodes = [bracketed(span, "(", list(map(self._parameter, tree.args.args)))]
        else:
            nodes = [self.verbatim(tree.args, span)]
        if tree.returns:
            nodes.append(self.annotation(tree.returns))
        return nodes

    def _parameter(self, tree: ast.arg) -> Node:
        start, end = self.span(tree)
        span = start, start + len(re.split(r"[\s:]", self.text[start:end], maxsplit=1)[0])
        nodes = [self.hole(tree.arg, names.BINDS_PARAMETER, span) if self.is_script else Node(WORD, tree.arg, *span)]
        if tree.annotation:
            nodes.append(self.annotation(tree.annotation))
        self._settle()
        return group(GROUP, nodes)

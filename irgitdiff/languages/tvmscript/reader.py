"""Follows a file's indentation, and makes rows of its statements."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Collection
from weakref import WeakKeyDictionary

from irgitdiff.errors import UnreadableError
from irgitdiff.ir.document import NAME_COUNTS, Aside, Document, Symbol
from irgitdiff.ir.limits import MAX_NESTING
from irgitdiff.ir.node import TYPE, Definition, Node
from irgitdiff.ir.source import Source
from irgitdiff.ir.text import Text
from irgitdiff.languages.reading.reader import Reader
from irgitdiff.languages.tvmscript import lookups, names, template
from irgitdiff.languages.tvmscript.document import TvmScriptDocument
from irgitdiff.languages.tvmscript.filling import Filler
from irgitdiff.languages.tvmscript.inventory import Inventory
from irgitdiff.languages.tvmscript.lines import LogicalLine, PythonText
from irgitdiff.languages.tvmscript.scopes import Meaning, Scopes
from irgitdiff.languages.tvmscript.skeletons import FilledTemplate, Templates
from irgitdiff.languages.tvmscript.statements import SIZE_TYPE
from irgitdiff.support.patterns import repeated

TYPE_CHECKING = False
if TYPE_CHECKING:
    from irgitdiff.languages.tvmscript.tensors import Tensor

_FIRST_LINE = r"(?m)^(?:@\w+\.|(?:# )?(?:from \S+ )?import |metadata = |\w+ = TypeVar\()"
_SERIAL_LOOP = r"for [\w, ]+? in (?:range|T\.serial|T\.grid)\([^=:]*+:.*+"
_EMPTY_LINE = r"\n[ \t]*+(?:#.*+)?(?=\n)"
_OUTER_LOOP = rf"\n([ \t]*+){_SERIAL_LOOP}" + repeated(_EMPTY_LINE)
_INNER_LOOP = rf"\n(\1[ \t]++){_SERIAL_LOOP}" + repeated(r"\n\2[ \t].*+", _EMPTY_LINE)
_PERFECT_NEST = rf"{_OUTER_LOOP}{_INNER_LOOP}(?!\n\2\w)"  # a loop with nothing in it but a loop
_PRINTED_COMMENT = (
    r"# (?:(?:from (?:tvm|typing|__future__)[\w.]* import \w+|import tvm[\w.]*)(?: as \w+)?"
    r'|with \w+\.s?block\("root"\):?|body|function attr dict|(?:var|buffer) definition'
    r"|Metadata omitted\. Use show_meta=True in script\(\) method to show it\.)"
)
_MAY_FOLLOW = {
    "elif": ("if", "elif"),
    "else": ("if", "elif", "for", "while", "except", "async"),
    "except": ("try", "except"),
    "finally": ("try", "except", "else"),
}
_BRANCHES = ("if", "elif", "else")
_LOOKED_UP_AS = {names.BINDS_PARAMETER: lookups.PARAMETERS, names.NAMES_BLOCK: lookups.BLOCKS}

_templates_of_pair: WeakKeyDictionary[Source, Templates] = WeakKeyDictionary()
"""The two sides of a comparison have most statements in common. Either one is the key, so the entry ends with them."""


class TvmScriptReader(Reader):
    def __init__(self, source: Source) -> None:
        super().__init__(source)
        self._splits_grids = False
        """A `T.grid` reads best as one statement, but can only equal nested loops as several."""
        self._templates = Templates()

    def meet(self, other: Source) -> None:
        self._templates = _templates_of_pair.setdefault(min(self.source, other, key=id), self._templates)
        self._splits_grids = any(re.search(_PERFECT_NEST, source.text) for source in (self.source, other))

    def read(self, skipped: Collection[str]) -> Document:
        code = Text(self.source.text)
        tensors: dict[str, Tensor] = {}
        if "load_json" in code.text:
            from irgitdiff.languages.tvmscript.tensors import cut_tensors

            code, tensors = cut_tensors(code)
        try:
            document = self._read(code, tensors)
        except UnreadableError as problem:
            problem.offset = problem.offset and code.locate(problem.offset)
            raise
        for aside in document.asides:
            aside.start, aside.end = code.locate(aside.start), code.locate(aside.end)
        return document

    def _read(self, code: Text, tensors: dict[str, Tensor]) -> Document:
        """The offsets of its asides and errors are those of `code`."""

        def read_from(start: int) -> Document:
            document = TvmScriptDocument(self.source, code, tensors)
            return _RowBuilder(document, start, self._templates, self._splits_grids).build()

        try:
            return read_from(0)
        except UnreadableError as problem:
            # What stands above the script and is not Python is a log's or a snapshot's header.
            first = re.search(_FIRST_LINE, code.text)
            if not first or problem.offset is None or problem.offset >= first.start():
                raise
        document = read_from(first.start())
        for line in re.compile(r"\S(?:.*\S)?").finditer(code.text, 0, first.start()):
            document.asides.append(Aside("text-changed", line[0], *line.span()))
        return document


class _Block:
    def __init__(self, header: LogicalLine | None, keyword: str, context: str, regions: int, row: int) -> None:
        self.header = header
        self.keyword = keyword
        self.context = context
        self.regions = regions
        """How many end with it: `T.grid` and `elif` open several."""
        self.row = row
        self.indent: str | None = None
        self.branch_result: tuple[str, Meaning | None] | None = None
        """What the earlier branches of an `if` bound last."""


class _RowBuilder:
    def __init__(self, document: TvmScriptDocument, start: int, templates: Templates, splits_grids: bool) -> None:
        self._templates, self._splits_grids = templates, splits_grids
        script = PythonText(document.code.text, start)
        self._lines, self._comments, self._inventory = script.lines, script.comments, Inventory(script)
        self._document = document
        self._scopes = Scopes(self._document, self._inventory.python_words)
        self._blocks = [_Block(None, "", names.PYTHON, 0, -1)]
        self._statements: dict[tuple[str, str, bool], FilledTemplate] = {}
        self._module_slots: set[int] = set()
        self._rows_with_references: list[int] = []
        self._depth = self._end = 0

    def build(self) -> Document:
        document = self._document
        for line in self._lines:
            ended = self._follow_indentation(line) if line.indent != self._blocks[-1].indent else None
            if line is self._inventory.table or line in self._inventory.type_variables:
                self._finish(ended)
                self._add_type_variable(line)
            else:
                self._add_statement(line, ended)
            self._end = line.start + len(line.text)
        self._require_body()
        while len(self._blocks) > 1:
            self._finish(self._blocks[-1])
        Filler(document, self._inventory).fill(self._scopes.unbound, self._rows_with_references)
        document.table_text = self._inventory.table.text if self._inventory.table else ""
        document.has_python = self._inventory.has_python
        self._add_comments()
        self._keep_namesakes_in_place()
        self._fix_names_that_are_looked_up()
        return document

    # Blocks.

    def _follow_indentation(self, line: LogicalLine) -> _Block | None:
        """Ends all the blocks that the line is outside of but the last, which `else` may continue."""
        blocks = self._blocks
        if blocks[-1].indent is None:
            header = blocks[-1].header
            if header and not (line.indent.startswith(header.indent) and line.indent != header.indent):
                self._require_body()
            blocks[-1].indent = line.indent
            return None
        if not any(block.indent == line.indent for block in reversed(blocks)):
            raise UnreadableError("its indentation matches no block", line.start)
        while blocks[-2].indent != line.indent:
            self._finish(blocks[-1])
        return blocks[-1]

    def _require_body(self) -> None:
        if self._blocks[-1].indent is None and (header := self._blocks[-1].header):
            raise UnreadableError("a block has no body", header.start)

    def _leave(self, block: _Block) -> tuple[str, Meaning | None]:
        """Returns what every branch so far has bound last, if that is one name."""
        result = self._scopes.last_binding()
        if block.keyword in _BRANCHES and block.context == names.TIR:
            # If Python decides the condition, the branch has no scope, and later uses mean its variables.
            self._inventory.lookups.names.update(self._scopes.hidden_names())
        self._scopes.close()
        self._blocks.pop()
        self._depth -= block.regions
        return result if block.branch_result is None or block.branch_result[0] == result[0] else ("", None)

    def _finish(self, block: _Block | None) -> None:
        if block is None:
            return
        name, meaning = self._leave(block)
        if block.keyword == "else" and block.context == names.RELAX and meaning is not None:
            self._scopes.bind(name, meaning)
        for _ in range(block.regions):
            self._document.add_row(template.END, self._end, None)

    def _open(self, line: LogicalLine, statement: FilledTemplate, continued: _Block | None) -> None:
        parsed = statement.template
        block = _Block(line, parsed.keyword, parsed.body_context, len(parsed.shapes), len(self._document.shapes))
        if continued:
            block.branch_result = self._leave(continued)
            block.regions += continued.regions - 1
        self._depth += block.regions
        if self._depth > MAX_NESTING:
            raise UnreadableError(f"blocks nest more than {MAX_NESTING} deep", line.start)
        if parsed.form in (template.FUNCTION, template.CLASS) and not self._scopes.functions:
            self._add_symbol(statement)
        self._blocks.append(block)
        if parsed.form == template.FUNCTION and parsed.body_context != names.PYTHON:
            self._scopes.open_function(parsed.body_context)
            self._declare(line, statement)
        else:
            self._scopes.open()

    # Statements.

    def _add_statement(self, line: LogicalLine, ended: _Block | None) -> None:
        document = self._document
        keyword = re.split(r"\W", line.text, maxsplit=1)[0] if line.text[0] in "ef" and line.text[-1] == ":" else ""
        if keyword not in _MAY_FOLLOW:
            self._finish(ended)
            ended = None
        elif ended is None or ended.keyword not in _MAY_FOLLOW[keyword]:
            raise UnreadableError(f"`{keyword}` continues nothing", line.start)
        statement = self._statement(line)
        parsed = statement.template
        if self._scopes.functions and parsed.body_context == names.PYTHON:
            # A macro's parameters and imports are no slots, but hide the variables that have their names.
            self._inventory.lookups.names.update(re.findall(r"\w+", line.text))
        if parsed.shapes[0].opens:
            self._open(line, statement, ended)
        elif parsed.form != template.PLAIN and self._takes_no_row(line, statement):
            return
        self._scopes.resolve(statement)
        for shape in parsed.shapes:
            if parsed.references:
                self._rows_with_references.append(len(document.shapes))
            document.add_row(shape, line.start, statement)

    def _statement(self, line: LogicalLine) -> FilledTemplate:
        key = line.text, self._blocks[-1].context, self._splits_grids
        try:
            if not (statement := self._statements.get(key)):
                statement = self._statements[key] = FilledTemplate(self._templates, *key)
            visible, built_ins = self._scopes.visible, statement.template.built_ins
            if not visible.keys().isdisjoint(built_ins):
                hidden = frozenset(name for name in built_ins if isinstance(visible.get(name), int))
                return FilledTemplate(self._templates, *key, hidden)
        except UnreadableError as problem:
            raise UnreadableError(str(problem), line.start + (problem.offset or 0)) from None
        return statement

    def _takes_no_row(self, line: LogicalLine, statement: FilledTemplate) -> bool:
        """Deals with the statements that leave nothing in TVM's IR."""
        form, visible = statement.template.form, self._scopes.visible
        if form == template.DOCSTRING:
            key = " ".join(line.text.strip("\"'").split())
            self._document.asides.append(Aside("comment-changed", key, line.start, line.start + len(line.text)))
        elif form == template.COPY and (module := visible.get(statement.names[1])) in self._module_slots:
            assert module is not None
            self._scopes.bind(statement.names[0], module)
        elif form == template.DECLARATION and not any(isinstance(visible.get(name), int) for name in statement.names):
            self._declare(line, statement)
        else:
            return False
        return True

    def _declare(self, line: LogicalLine, statement: FilledTemplate) -> None:
        for declared in statement.template.declared:
            name = declared.name if declared.index is None else statement.names[declared.index]
            start, end = (line.start + edge for edge in statement.offsets((declared.parts.start, declared.parts.end)))
            declaration = self._declaration(name, declared.parts.key, start, end)
            self._scopes.declare(name, declared.parts.key, declaration, is_new=declared.index is None)

    def _add_type_variable(self, line: LogicalLine) -> None:
        if found := self._inventory.type_variables.get(line):
            start, end = (line.start + edge for edge in found.span(2))
            self._scopes.type_variables[found[1]] = self._declaration(found[1], SIZE_TYPE, start, end)

    def _declaration(self, name: str, type_key: str, start: int, end: int) -> Definition:
        declaration = Definition(name, "shape variable", type_key, start)
        declaration.parts = Node(TYPE, type_key, 0, end - start)
        return declaration

    # Symbols and comments.

    def _add_symbol(self, statement: FilledTemplate) -> None:
        document, parsed, parent = self._document, statement.template, self._blocks[-1]
        is_module = parsed.body_context in (names.MODULE, names.TIR_MODULE)
        if is_module and parsed.occurrences and parsed.occurrences[0].action == names.NAMES_DEFINITION:
            self._module_slots.add(len(document.names))
        is_nameless = parent.row < 0 and self._inventory.is_one_definition and (is_module or parsed.is_private)
        symbol = document.symbols[len(document.shapes)] = Symbol(
            parsed.name,
            "module" if is_module else parsed.form,
            movable=parent.row < 0 or (parent.row in document.symbols and document.symbols[parent.row].movable),
            renaming=None if is_nameless and parsed.body_context != names.PYTHON else NAME_COUNTS,
        )
        symbol.keeps_place = parent.context == names.PYTHON and self._inventory.has_python
        # Python around a module can reach any of its functions by name.
        if parsed.is_private and parent.context == names.MODULE and not self._inventory.has_python:
            document.private_functions.add(len(document.shapes))

    def _fix_names_that_are_looked_up(self) -> None:
        document, found = self._document, self._inventory.lookups
        templates = {statement.template for statement in document.statements if statement}
        functions = {symbol.name for symbol in document.symbols.values()}
        found.parameters.update(
            word for one in templates for callee, word in one.keywords if not callee or callee in functions
        )
        if not found.kinds and (found.names | found.parameters).isdisjoint(document.names):
            return
        for slot, (name, target) in enumerate(zip(document.names, document.targets, strict=True)):
            if slot == target:
                kind = _LOOKED_UP_AS.get(self._scopes.actions.get(slot, ""), lookups.VARIABLES)
                if found.has(name, kind):
                    document.fixed_names[slot] = "attribute-changed" if kind == lookups.BLOCKS else "operand-changed"

    def _keep_namesakes_in_place(self) -> None:
        """Of two definitions with one name, the later counts."""
        symbols, parents = self._document.symbols, self._document.parents
        namesakes = Counter((parents[row], symbol.name) for row, symbol in symbols.items())
        for row, symbol in symbols.items():
            symbol.keeps_place |= namesakes[parents[row], symbol.name] > 1

    def _add_comments(self) -> None:
        asides, is_printed = self._document.asides, re.compile(_PRINTED_COMMENT).fullmatch
        for start, text in self._comments:
            if not is_printed(text):
                asides.append(Aside("comment-changed", text, start, start + len(text)))
        asides.sort(key=lambda aside: aside.start)

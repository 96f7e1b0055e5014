"""Resolves names as TVM's parser does: scope follows blocks, and each binding makes a new variable.

Where TVM might see one variable or two, this sees one. That can report a harmless renaming, but hides no change.
"""

from __future__ import annotations

from collections.abc import Collection

from irgitdiff.ir.document import Document
from irgitdiff.ir.node import Definition
from irgitdiff.languages.tvmscript import names
from irgitdiff.languages.tvmscript.skeletons import FilledTemplate
from irgitdiff.languages.tvmscript.statements import SIZE_TYPE
from irgitdiff.languages.tvmscript.template import OUTPUT

_TIR_SIZE_TYPE = "T.int32"
_UNRESOLVED = -1
_IMMUTABLE = (names.BINDS_IMMUTABLE, names.BINDS_INDEX, names.NAMES_DEFINITION)


class ShapeVariable:
    """A shape variable. It has no one place that defines it, so it is compared as an identity, not as a slot."""

    __slots__ = ("declaration", "is_implicit", "name", "type")

    def __init__(self, name: str, type_key: str, declaration: Definition | None = None) -> None:
        self.name = name
        self.type = type_key
        """Empty while nothing says that the name is a shape variable at all."""
        self.declaration = declaration
        self.is_implicit = declaration is None
        """Whether a use brought it into being."""


Meaning = int | ShapeVariable
"""A defining slot, or a shape variable."""


class Scope:
    """One block."""

    __slots__ = ("exports", "last_bound", "shadowed")

    def __init__(self) -> None:
        self.shadowed: dict[str, Meaning | None] = {}
        self.exports: dict[str, Meaning] = {}
        self.last_bound = ""


class OpenFunction:
    """A TVMScript function that is being read."""

    def __init__(self, context: str, scope: Scope, first_slot: int) -> None:
        self.context = context
        self.scope = scope
        self.first_slot = first_slot
        self.free: set[str] = set()


class Scopes:
    """Fills a document's `names` and `targets`, but for the slots that it lists in `unbound`."""

    def __init__(self, document: Document, python_words: Collection[str]) -> None:
        self._document, self._python_words = document, python_words
        self.visible: dict[str, Meaning] = {}
        self.type_variables: dict[str, Definition] = {}
        self.unbound: dict[int, ShapeVariable | None] = {}
        """The slots of shape variables and of free names."""
        self.actions: dict[int, str] = {}
        """How each slot that binds a name, or names a block, does so."""
        self.functions: list[OpenFunction] = []
        self._scopes = [Scope()]

    def open(self) -> None:
        self._scopes.append(Scope())

    def open_function(self, context: str) -> None:
        self.open()
        self.functions.append(OpenFunction(context, self._scopes[-1], len(self._document.names)))

    def close(self) -> Scope:
        """What the block exports is bound in the block around it."""
        scope = self._scopes.pop()
        for name, meaning in scope.shadowed.items():
            if meaning is None:
                del self.visible[name]
            else:
                self.visible[name] = meaning
        for name, meaning in scope.exports.items():
            self.bind(name, meaning)
        if self.functions and self.functions[-1].scope is scope:
            self._pin_escaping_names(self.functions.pop())
        return scope

    def last_binding(self) -> tuple[str, Meaning | None]:
        name = self._scopes[-1].last_bound
        return name, self.visible.get(name)

    def hidden_names(self) -> list[str]:
        """Those that the innermost block has bound anew."""
        return [name for name, earlier in self._scopes[-1].shadowed.items() if earlier is not None]

    def bind(self, name: str, meaning: Meaning, scope: Scope | None = None) -> None:
        scope = scope or self._scopes[-1]
        if name not in scope.shadowed:
            scope.shadowed[name] = self.visible.get(name)
        self.visible[name] = meaning
        scope.last_bound = name

    def declare(self, name: str, type_key: str, declaration: Definition, *, is_new: bool = False) -> None:
        """It may only complete or repeat what the signature said; in Relax, also an earlier declaration."""
        known = None if is_new else self.visible.get(name)
        if isinstance(known, ShapeVariable) and known.declaration is None:
            known.type, known.declaration = type_key, declaration
            return
        is_relax = self.functions[-1].context == names.RELAX
        if not (isinstance(known, ShapeVariable) and known.type == type_key and (is_relax or known.is_implicit)):
            self.bind(name, ShapeVariable(name, type_key, declaration))

    def resolve(self, statement: FilledTemplate) -> None:
        """Adds a statement's slots. A header's block must be open already."""
        document, visible, written = self._document, self.visible, statement.names
        first, targets = len(document.names), document.targets
        document.names += written
        targets.extend(range(first, first + len(written)))
        for found in statement.template.evaluation:
            name, action, slot = written[found.index], found.action, first + found.index
            if action in names.READING:
                meaning = visible.get(name)
                if meaning is None:
                    meaning = self._new_meaning(name, action, statement, first)
                if isinstance(meaning, int):
                    targets[slot] = meaning
                else:
                    targets[slot], self.unbound[slot] = _UNRESOLVED, meaning
            elif action == names.LOCAL:
                targets[slot] = first + found.binder
            elif action == names.NAMES_BLOCK:
                document.fixed_names[slot], self.actions[slot] = "name-changed", action
            else:
                self._define(name, action, slot)
        if statement.template.form == OUTPUT:
            self._scopes[-1].exports.update({name: visible[name] for name in written if name in visible})

    def _define(self, name: str, action: str, slot: int) -> None:
        known = self.visible.get(name)
        if action == names.STORES_OR_BINDS and isinstance(known, int) and self.actions.get(known) not in _IMMUTABLE:
            self._document.targets[slot] = known
            return
        self.actions[slot] = action
        if action != names.NAMES_DEFINITION:
            self.bind(name, slot)
        elif len(self.functions) == 1:  # a function on its own cannot call itself
            self._scopes[-1].exports[name] = slot
        else:
            self.bind(name, slot, self._scopes[-2])

    def _new_meaning(self, name: str, action: str, statement: FilledTemplate, first: int) -> Meaning | None:
        """For a name that nothing has bound; None if it is free."""
        if not self.functions:
            return None
        function = self.functions[-1]
        may_be_python = name in self._python_words
        if action != names.READS and not may_be_python and name in statement.parameters:
            return first + statement.parameters[name]
        if name in self.type_variables:
            size = ShapeVariable(name, SIZE_TYPE, self.type_variables[name])
        elif action == names.READS_SIZE:
            size = ShapeVariable(name, SIZE_TYPE if function.context == names.RELAX else _TIR_SIZE_TYPE)
        elif action == names.READS_SIGNATURE and not may_be_python:
            size = ShapeVariable(name, "")
        else:
            function.free.add(name)
            return None
        last_bound = function.scope.last_bound
        self.bind(name, size, function.scope)
        function.scope.last_bound = last_bound
        return size

    def _pin_escaping_names(self, function: OpenFunction) -> None:
        """A name used outside its block may still mean that variable, as after `if FLAG:`; so it counts."""
        document = self._document
        if self.functions:
            self.functions[-1].free |= function.free
        if not function.free:
            return
        for slot in range(function.first_slot, len(document.names)):
            if document.targets[slot] == slot and document.names[slot] in function.free:
                document.fixed_names.setdefault(slot, "operand-changed")

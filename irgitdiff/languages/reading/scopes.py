"""Resolves each name to the slot that defines it, a region at a time."""

from __future__ import annotations

from array import array
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from itertools import compress, repeat

from irgitdiff.errors import UnreadableError
from irgitdiff.ir.document import DEFINES, PARAMETER, PARAMETER_OR_USE, USE, Document
from irgitdiff.ir.limits import MAX_NESTING
from irgitdiff.support.bulk import positions

UNBOUND = -1

_ROLES = (USE + DEFINES + PARAMETER + PARAMETER_OR_USE).encode()
_DEFINES = bytes.maketrans(_ROLES, bytes([False, True, False, False]))


def check_regions(document: Document) -> None:
    """Refuses regions that do not balance or that nest too deeply."""
    open_rows: list[int] = []

    def refuse(problem: str, row: int) -> UnreadableError:
        return UnreadableError(problem, document.row_start(row))

    for row in document.structural_rows:
        if document.shapes[row].closes:
            if not open_rows:
                raise refuse("a closing brace has nothing to close", row)
            open_rows.pop()
        if document.shapes[row].opens:
            open_rows.append(row)
            if len(open_rows) > MAX_NESTING:
                raise refuse(f"regions nest more than {MAX_NESTING} deep", row)
    if open_rows:
        raise refuse("a region is never closed", open_rows[-1])


def bind(document: Document) -> None:
    """Fills `targets` and `free_names` from `names` and the shapes' roles.

    A name is visible in its whole region, before its definition too, and in the regions within. Definitions of one
    name in one region are one variable. In a row that opens a region, the `DEFINES` slots must come first.
    """
    binder = _Binder(document)
    binder.bind_region(-1, len(document.shapes))
    set_targets(document, binder.targets)


def bind_flat(document: Document, scopes: Iterable[slice], shared: Collection[str] = ()) -> None:
    """As `bind`, for scopes that do not nest, each given by its slots. A `shared` name is one variable in all the file.

    Every slot that is no `USE` defines its name, and the first such slot of a scope is the target.
    """
    names = document.names
    is_definition, all_slots = document.may_define(), range(len(names))

    def definitions(scope: slice) -> dict[str, int]:
        slots = list(compress(all_slots[scope], is_definition[scope]))[::-1]
        return dict(zip(map(names.__getitem__, slots), slots, strict=True))

    everywhere = definitions(slice(0, None)) if shared else {}
    everywhere = {name: everywhere[name] for name in shared if name in everywhere}
    targets = list(map(everywhere.get, names, repeat(UNBOUND)))
    for scope in scopes:
        local = definitions(scope)
        for name in local.keys() & everywhere.keys():
            del local[name]
        targets[scope] = map(local.get, names[scope], targets[scope])
    set_targets(document, targets)


def set_targets(document: Document, targets: list[int], outermost: Mapping[str, int] | None = None) -> None:
    """A name that is still `UNBOUND` gets its slot in `outermost`, or else is free."""
    names, outermost = document.names, outermost or {}
    free: dict[str, int] = {}
    for slot in positions(targets, UNBOUND):
        name = names[slot]
        targets[slot] = outermost[name] if name in outermost else free.setdefault(name, len(names) + len(free))
    document.targets, document.free_names = array("i", targets), list(free)


class _Binder:
    def __init__(self, document: Document) -> None:
        self.document = document
        self.roles = document.roles
        self.is_definition = self.roles.encode().translate(_DEFINES)
        self.slots = range(len(document.names))
        self.targets = [UNBOUND] * len(document.names)
        self.visible: dict[str, int] = {}
        self.scoped_statements: dict[int, list[int]] = defaultdict(list)
        """By the row that opens their region."""
        scoped = {
            shape
            for shape in document.distinct_shapes
            if not shape.closes and (shape.opens or PARAMETER in shape.roles or PARAMETER_OR_USE in shape.roles)
        }
        for row in document.rows_with(scoped):
            self.scoped_statements[document.parents[row]].append(row)

    def bind_region(self, opener: int, closer: int) -> None:
        document, names, first_slots = self.document, self.document.names, self.document.first_slots
        statements = self.scoped_statements.get(opener, ())
        stretches, cursor = [], first_slots[opener + 1]
        for row in statements:
            stretches.append(slice(cursor, first_slots[row] + document.shapes[row].roles.count(DEFINES)))
            cursor = first_slots[document.end_of(row)]
        stretches.append(slice(cursor, first_slots[closer]))

        defined: dict[str, int] = {}
        for stretch in stretches:
            wanted = self.is_definition[stretch]
            defined.update(zip(compress(names[stretch], wanted), compress(self.slots[stretch], wanted), strict=True))
        if len(defined) > len(self.visible):  # copying the smaller side keeps one huge function cheap
            outer, self.visible, shadowed = self.visible, defined, {}
            for name, target in outer.items():
                defined.setdefault(name, target)
        else:
            outer = self.visible
            shadowed = {name: outer.get(name, UNBOUND) for name in defined}
            outer.update(defined)

        for stretch in stretches:
            self.targets[stretch] = map(self.visible.get, names[stretch], repeat(UNBOUND))
        for row in statements:
            self.bind_statement(row)
        self.visible = outer
        outer.update(shadowed)

    def bind_statement(self, first_row: int) -> None:
        """Parameters stay visible in all of the statement's later regions."""
        document, own_slots = self.document, self.document.first_slots[first_row]
        shadowed: dict[str, int] = {}
        free: set[str] = set()  # an operand that nothing defines may be named again, as a tied result does
        row: int | None = first_row
        while row is not None:
            for slot in document.slots(row):
                name, role = document.names[slot], self.roles[slot]
                target = self.visible.get(name, UNBOUND)
                is_new = target == UNBOUND or (role == PARAMETER and target >= own_slots and name not in shadowed)
                if role == USE and target == UNBOUND:
                    free.add(name)
                elif is_new and role in (PARAMETER, PARAMETER_OR_USE) and name not in free:
                    shadowed[name] = target
                    target = self.visible[name] = slot
                self.targets[slot] = target
            opener, row = row, document.closers.get(row)
            if row is not None:
                self.bind_region(opener, row)
        self.visible.update(shadowed)

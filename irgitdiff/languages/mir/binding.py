"""Puts the module's rows before the machine functions', and resolves the names of both."""

from __future__ import annotations

import re
from itertools import compress, repeat

from irgitdiff.ir.document import NAME_COUNTS, Document
from irgitdiff.ir.text import Text
from irgitdiff.languages.llvm.syntax import NAME, canonical_name
from irgitdiff.languages.mir.document import MirDocument
from irgitdiff.languages.mir.parts import ENTRY
from irgitdiff.languages.mir.syntax import global_name
from irgitdiff.languages.reading.scopes import UNBOUND, set_targets
from irgitdiff.support.bulk import positions

_OF_THE_IR = ("%ir.", "%ir-block.")
_NEEDS_A_DEFINITION = ("@", "id:", "%bb.", "%stack.", "%fixed-stack.", "%const.", "%jump-table.", "%ir-block.")


class _Joined(Text):
    """The module's code, and from `border` on the machine functions'."""

    def __init__(self, module: Document, functions: Text, border: int) -> None:
        super().__init__("")
        self._module, self._functions, self._border = module, functions, border

    def locate(self, offset: int) -> int:
        if offset < self._border:
            return self._module.locate(offset)
        # The white space that the first function starts with has the whole module in it.
        return max(self._functions.locate(offset - self._border), len(self._module.source.text))

    def unlocate(self, source_offset: int) -> int:
        if source_offset < len(self._module.source.text):
            return self._module.code.unlocate(source_offset)
        return self._functions.unlocate(source_offset) + self._border

    def locate_all(self, offsets: list[int]) -> list[int]:
        return list(map(self.locate, offsets))


def join(document: MirDocument) -> list[int]:
    """Returns the targets of the module's slots."""
    if not (module := document.module):
        return []
    pinned = {global_name(symbol.name) for symbol in document.symbols.values()}
    constants = "".join(shape.text for shape in document.distinct_shapes if shape.name == ENTRY or "`" in shape.text)
    pinned.update(map(canonical_name, re.findall(f"%{NAME}", constants)))  # their types
    unbound = set()
    for row, symbol in module.symbols.items():
        if symbol.is_renameable and symbol.name in pinned:
            symbol.renaming = NAME_COUNTS
            unbound.add(module.first_slots[row])

    rows, border = len(module.shapes), 2 * len(document.source.text)  # no mark is twice as long as its piece
    document.code = _Joined(module, document.code, border)
    document.shapes = [*module.shapes, *document.shapes]
    document.starts = [*module.starts, *map(border.__add__, document.starts)]
    document.names = [*module.names, *document.names]
    document.symbols = module.symbols | {rows + row: symbol for row, symbol in document.symbols.items()}
    document.shifts = {rows + row: shift for row, shift in document.shifts.items()}
    document.asides = sorted([*module.asides, *document.asides], key=lambda aside: aside.start)
    for noun, pieces in module.noise.items():
        document.noise[noun] = [*pieces, *document.noise.get(noun, ())]
    document.fixed_names = dict(module.fixed_names)
    document.definitions, document.has_identities = module.definitions, module.has_identities
    document.rows_changed()
    return [UNBOUND if target >= len(module.names) or target in unbound else target for target in module.targets]


def bind(document: MirDocument, targets: list[int]) -> None:
    """A register that is defined many times is one variable. One that is never defined belongs to its first use."""
    names, slots, of_module = document.names, document.first_slots, len(targets)
    is_definition, all_slots = document.may_define(), range(len(names))
    targets += repeat(UNBOUND, len(names) - of_module)
    for row, closer in document.closers.items():
        if row < document.module_rows:
            continue
        scope = slice(slots[row], slots[closer])
        own, own_slots, wanted = names[scope][::-1], all_slots[scope][::-1], is_definition[scope][::-1]
        local = dict(zip(own, own_slots, strict=True))
        defined = dict(zip(compress(own, wanted), compress(own_slots, wanted), strict=True))
        for name in local.keys() - defined.keys():
            if name.startswith(_OF_THE_IR) and document.module:
                local[name] = document.ir_slots(global_name(document.symbols[row].name)).get(
                    name.partition(".")[2], UNBOUND
                )
            elif name.startswith(_NEEDS_A_DEFINITION):
                local[name] = UNBOUND
        local |= {name: slot if name[0] == "%" else UNBOUND for name, slot in defined.items()}
        targets[scope] = map(local.__getitem__, names[scope])
    addresses = {shape for shape in document.distinct_shapes if "blockaddress" in shape.text}
    for row in document.rows_with(addresses):
        for slot in document.slots(row)[1:] if row >= document.module_rows else ():
            if names[slot].startswith("%ir-block.") and names[slot - 1].startswith("@"):
                targets[slot] = document.ir_slots(names[slot - 1]).get(names[slot].partition(".")[2], UNBOUND)
    private = {one.name: slots[row] for row, one in document.symbols.items() if one.is_renameable}
    for slot in list(positions(targets, UNBOUND)):
        if slot >= of_module and names[slot].startswith("@"):
            targets[slot] = private.get(names[slot], UNBOUND)
    set_targets(document, targets)

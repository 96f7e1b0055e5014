"""A function's tables: names their entries as instructions do, and drops what `registers:` only repeats."""

from __future__ import annotations

import re
from collections.abc import Sequence
from itertools import chain, pairwise

from irgitdiff.ir.document import DEFINES, USE, Shape
from irgitdiff.languages.mir.document import MirDocument
from irgitdiff.languages.mir.parts import ENTRY, Instruction, MirShape
from irgitdiff.languages.mir.syntax import OUTERMOST, TABLE_SIGILS
from irgitdiff.support.bulk import concatenated

_EMPTY_FIELD = r",\s*preferred-register: *''|,\s*flags: *\[ *\]"
_ONLY_A_CLASS = rf"\s*- \{{ *\0, *class: *(\w+)(?:{_EMPTY_FIELD})*\s*\}}\s*"  # - { id: 0, class: gr32 }


def read_tables(document: MirDocument) -> None:
    shapes, slots = document.shapes, document.first_slots
    keys = {one for one in document.distinct_shapes if one.text.endswith(OUTERMOST) or one.closes}
    key_rows = list(document.rows_with(keys))
    tables = []
    for key, end in pairwise(key_rows):
        if document.parents[key] >= 0 and (sigil := TABLE_SIGILS.get(shapes[key].name)):
            entries = [row for row in range(key + 1, end) if shapes[row].roles[:1] == DEFINES]
            for row in entries:
                document.names[slots[row]] = document.names[slots[row]].replace("id:", sigil).replace(" ", "")
            is_plain = len(entries) == end - key - 1 and all(shapes[row].name == ENTRY for row in entries)
            if sigil == "%" and is_plain and re.fullmatch(r"\s*\w+:\s*(?:\[ *\]\s*)?.", shapes[key].text):
                tables.append(range(key, end))
    if tables:
        _shorten(document, tables)


def _shorten(document: MirDocument, tables: Sequence[range]) -> None:
    """The entries that are left take the order in which the function mentions their registers."""
    old_shapes, old_starts, slots = document.shapes, document.starts, document.first_slots
    classes = {one: one.classes if isinstance(one, Instruction) else [""] * len(one.roles) for one in set(old_shapes)}
    only_class = {
        one: found[1] for one in classes if one.name == ENTRY and (found := re.fullmatch(_ONLY_A_CLASS, one.text))
    }
    as_use: dict[Shape, Shape] = {}
    shapes: list[Shape] = []
    starts: list[int] = []
    kept_slots, done = [], 0
    for table in tables:
        following = slice(table.stop, document.closers[document.parents[table.start]])
        mentions = document.names[slots[following.start] : slots[following.stop]]
        declared = set(zip(mentions, chain.from_iterable(map(classes.__getitem__, old_shapes[following])), strict=True))
        ranks = dict(zip(reversed(mentions), range(len(mentions), 0, -1), strict=True))
        earlier = document.names[slots[document.parents[table.start]] : slots[table.start]]
        ranks |= dict.fromkeys(earlier, 0)
        entries = [
            (ranks[name], row)
            for row in table[1:]
            if (name := document.names[slots[row]]) in ranks and (name, only_class.get(old_shapes[row])) not in declared
        ]
        shapes += old_shapes[done : table.start]
        starts += old_starts[done : table.start]
        kept_slots.append(slice(slots[done], slots[table.start]))
        for _, row in sorted(entries):
            if (shape := old_shapes[row]) not in as_use:
                as_use[shape] = MirShape(shape.text, "register entry", USE * len(shape.roles))
            document.shifts[len(shapes)] = old_starts[row] - old_starts[table.start]
            shapes.append(as_use[shape])
            starts.append(old_starts[table.start])
            kept_slots.append(slice(slots[row], slots[row + 1]))
        done = table.stop
    document.names = concatenated(document.names, [*kept_slots, slice(slots[done], None)])
    document.shapes, document.starts = [*shapes, *old_shapes[done:]], [*starts, *old_starts[done:]]
    document.rows_changed()

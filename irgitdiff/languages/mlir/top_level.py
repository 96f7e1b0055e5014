"""Arranges a file's top level: its `// -----` parts, aliases, resources and implicit module."""

from __future__ import annotations

import re
from itertools import pairwise

from irgitdiff.errors import UnreadableError
from irgitdiff.ir.document import BLOCK, DEFINES, TEXT, Document, Shape
from irgitdiff.ir.node import Definition
from irgitdiff.languages.mlir.cases import CASE_OPENER, add_case
from irgitdiff.languages.mlir.document import LOCATION_ALIAS, MlirDocument
from irgitdiff.languages.mlir.rows import ALIAS, FILE_METADATA
from irgitdiff.languages.mlir.symbols import CASE, is_bare_module
from irgitdiff.languages.mlir.syntax import PART, RESOURCE_USE, SEPARATOR, STRING, split_part
from irgitdiff.languages.mlir.trivia import Code
from irgitdiff.support.bulk import column
from irgitdiff.support.patterns import repeated

_BUILTIN_RESOURCES = r"\bbuiltin\s*:\s*\{" + repeated('[^{}"]++', STRING) + r"\}"
_RESOURCE_ENTRY = rf"({STRING}|[\w$.-]+)\s*:\s*({STRING})\s*,?"


def arrange(document: MlirDocument, code: Code, *, is_split: bool) -> None:
    """Leaves only statements as rows. Each part of a split file becomes a region, with definitions of its own."""
    shapes, starts = document.shapes, document.starts
    distinct = set(shapes)
    top_level = sorted({row for first in document.top_level_rows() for row in (first, document.end_of(first) - 1)})
    dropped = set(document.rows_with({shape for shape in distinct if shape.name in ("", SEPARATOR)}))
    _drop_entry_labels(document, distinct, dropped)

    separators = [row for row in top_level if is_split and shapes[row].name == SEPARATOR]
    bounds = list(pairwise([0, *separators, len(shapes)]))
    rows_of_parts: list[list[int]] = [[]]
    for row in top_level:
        if is_split and shapes[row].name == SEPARATOR:
            rows_of_parts.append([])
        elif row not in dropped:
            rows_of_parts[-1].append(row)
    for number, ((start, end), rows) in enumerate(zip(bounds, rows_of_parts, strict=True)):
        part = f"{PART}{number}" if separators else ""
        dropped.update(_take_definitions(document, rows, range(start, end), part))
        dropped.update(_bare_module(document, [row for row in rows if row not in dropped]))
        if part:
            _assign_to_part(shapes, range(start, end), part)
    if code.locations:
        document.part_starts = [document.locate(starts[row]) for row in separators]
    _take_location_aliases(document, code)
    for definition in list(document.definitions.values()):
        if definition.noun == "alias":
            document.alias_parts(definition)  # in the file's order, so that long chains do not recurse

    document.rows_changed()
    if not separators:
        document.delete_rows(dropped)
        return
    document.shapes, document.starts = [], []
    for start, end in bounds:
        if rows := [row for row in range(start, end) if row not in dropped]:
            add_case(document, column(shapes, rows), [starts[row] for row in rows])
    if document.shapes.count(CASE_OPENER) == 1:
        document.delete_rows({0, len(document.shapes) - 1})


def parts_depend_on_each_other(document: Document) -> bool:
    """Whether a part names an alias, a resource or a value that only another part defines."""
    defined = {split_part(name)[0] for name in document.definitions}
    texts = [shape.text for shape in document.distinct_shapes if shape.kind != TEXT]
    texts += [definition.text for definition in document.definitions.values() if definition.noun == "alias"]
    missing = {name for text in texts for name in document.mentions(text)} - document.definitions.keys()
    if any(split_part(name)[0] in defined for name in missing):
        return True
    parts = {row for row, symbol in document.symbols.items() if symbol.noun == CASE}
    top_level = (row for row, parent in enumerate(document.parents) if parent in parts and document.free_names)
    results = (slot for row in top_level for slot in document.slots(row)[: document.shapes[row].roles.count(DEFINES)])
    return not set(document.free_names).isdisjoint(document.names[slot] for slot in results)


def _drop_entry_labels(document: MlirDocument, distinct: set[Shape], dropped: set[int]) -> None:
    """A region's first label is optional if it has no arguments and its block has an op."""
    shapes, labels = document.shapes, set()
    for row in document.rows_with({shape for shape in distinct if shape.kind == BLOCK and shape.roles == DEFINES}):
        previous, following = row - 1, row + 1
        while previous in dropped:
            previous -= 1
        while following in dropped:
            following += 1
        is_first = previous >= 0 and shapes[previous].opens
        if is_first and shapes[following].kind != BLOCK and not shapes[following].closes:
            labels.add(row)
    if labels:
        slots = {document.first_slots[row] for row in labels}
        document.names = [name for slot, name in enumerate(document.names) if slot not in slots]
        dropped |= labels


def _bare_module(document: Document, rows: list[int]) -> list[int]:
    """The rows of an outer `module { }` that says nothing. A line of a log may stand beside it."""
    ops = [row for row in rows if document.shapes[row].kind != TEXT]
    has_one_region = len(ops) == 2 and document.closers.get(ops[0]) == ops[1]
    return ops if has_one_region and is_bare_module(*column(document.shapes, ops)) else []


def _assign_to_part(shapes: list[Shape], rows: range, part: str) -> None:
    copies = {
        shape: shape.with_text(shape.text + part)
        for shape in set(shapes[rows.start : rows.stop])
        if "#" in shape.text or "!" in shape.text or "dense_resource" in shape.text or "distinct" in shape.text
    }
    shapes[rows.start : rows.stop] = [copies.get(shapes[row], shapes[row]) for row in rows]


def _take_definitions(document: MlirDocument, top_level: list[int], rows: range, part: str) -> list[int]:
    """Returns the rows that held nothing else."""
    emptied = []
    for row in top_level:
        shape, start = document.shapes[row], document.starts[row]
        if shape.name == ALIAS and not shape.opens:
            head, _, text = shape.text.partition("=")
            _define(document, Definition(head.strip(), "alias", text.rstrip() + part, start + len(head) + 1), part)
            emptied.append(row)
        elif shape.name == FILE_METADATA and not shape.roles and not shape.opens:
            texts = "".join(shape.text for shape in set(document.shapes[rows.start : rows.stop]))
            rest = _take_resources(document, row, {key.strip('"') for key in re.findall(RESOURCE_USE, texts)}, part)
            document.shapes[row] = Shape(rest, FILE_METADATA, "")
            if "".join(rest.split()) == "{-##-}":
                emptied.append(row)
    return emptied


def _take_resources(document: MlirDocument, row: int, used: set[str], part: str) -> str:
    """Returns the row's text with those resources blanked. What is left, such as an unused blob, is compared."""
    text = document.shapes[row].text

    def take(entry: re.Match[str]) -> str:
        key = entry[1].strip('"')
        if key not in used or not builtin or not builtin.start() < entry.start() < builtin.end():
            return entry[0]
        _define(document, Definition(key, "resource", entry[2] + part, document.starts[row] + entry.start(2)), part)
        return " " * len(entry[0])

    builtin = re.search(_BUILTIN_RESOURCES, text)
    text = re.sub(_RESOURCE_ENTRY, take, text)
    for section in ("builtin", "dialect_resources"):
        text = re.sub(rf"\b{section}\s*:\s*\{{\s*\}}\s*,?", lambda empty: " " * len(empty[0]), text)
    return text


def _define(document: MlirDocument, definition: Definition, part: str) -> None:
    earlier = document.definitions.setdefault(definition.name + part, definition)
    if earlier.text.split() != definition.text.split():
        raise UnreadableError(f"{definition.name} is defined twice", document.locate(definition.start))


def _take_location_aliases(document: MlirDocument, code: Code) -> None:
    """They were cut out as noise, which they are unless an attribute has one as its value."""
    if not code.locations:
        return
    texts = [shape.text for shape in set(document.shapes)] + document.alias_texts()
    names = {name for text in texts if "#" in text for name in document.mentions(text)}
    wanted = {name for name in names if name[0] == "#" and "." not in name and name not in document.definitions}
    if not wanted:
        return
    for name, text, start in code.location_aliases():
        part = document.part_at(start)
        document.definitions.setdefault(name + part, Definition(name, LOCATION_ALIAS, text + part, start))
    for name in sorted(wanted & document.definitions.keys()):
        document.alias_parts(document.definitions[name])  # a cycle is refused now, and not when it is first shown

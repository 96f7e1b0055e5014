"""Stable names. Machine IR must have numbers, and has them in tables and debug records too, which are no slots."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence
from zlib import crc32

from irgitdiff.ir.document import Document
from irgitdiff.languages.llvm.syntax import STRING
from irgitdiff.languages.mir.syntax import REFERENCE, TABLE_SIGILS, name_of

_NUMBERS = 100_000  # few enough for `llc` to load the result, and enough that few names collide
_NUMBERED = r"(%(?:bb\.|stack\.|fixed-stack\.|const\.|jump-table\.)?)\d+"
_STEPPED_OVER = rf"{STRING}|;(?! predecessors| %bb\.).*|#(?<!\S#).*"


def respellings(
    document: Document, rows: range, ir_slots: Mapping[str, int], names: Sequence[str]
) -> Iterator[tuple[int, int, str]]:
    """`names` are by target. Those of machine code become numbers."""
    text, start, end = document.source.text, document.row_start(rows.start), document.row_start(rows.stop)
    slots = range(document.first_slots[rows.start], document.first_slots[rows.stop])
    wanted = {document.names[slot]: names[document.targets[slot]] for slot in slots}
    pieces = list(re.compile(rf"{_STEPPED_OVER}|\n(?P<key>\w+):|(?P<name>{REFERENCE})").finditer(text, start, end))
    numbers = _numbers(wanted, {name_of(piece["name"]) for piece in pieces if piece["name"]})
    values = {name: names[slot] for name, slot in ir_slots.items()}
    table = ""
    for piece in pieces:
        table = piece["key"] or table
        if not (written := piece["name"]):
            continue
        name = name_of(written)
        if written.startswith("id:"):
            name = TABLE_SIGILS.get(table, "id:") + written.removeprefix("id:").strip()
        if name.startswith(("%ir.", "%ir-block.")):
            if new := wanted.get(name, values.get(name.partition(".")[2])) if values or name[3] == "." else "":
                yield *piece.span(), f"name: {new}" if written[0] == "n" else f"{name.partition('.')[0]}.{new}"
        elif name in numbers and (digits := re.search(r"\d+", written)):
            # What follows the number repeats a name of the IR, and may be left out.
            yield piece.start() + digits.start(), piece.end(), numbers[name]


def _numbers(wanted: dict[str, str], written: set[str]) -> dict[str, str]:
    numbers, taken = {}, {name for name in written if not wanted.get(name)}
    for name, new in wanted.items():
        if new and (found := re.fullmatch(_NUMBERED, name)):
            number = crc32(new.encode()) % _NUMBERS
            while f"{found[1]}{number}" in taken:
                number += 1
            taken.add(f"{found[1]}{number}")
            numbers[name] = str(number)
    return numbers

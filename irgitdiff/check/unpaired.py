"""Every row must be paired."""

from __future__ import annotations

from collections.abc import Iterator

from irgitdiff.check.differences import Addition, Difference, Removal
from irgitdiff.ir.document import TEXT
from irgitdiff.ir.pairing import Pairing, Side


def unpaired_rows(pairing: Pairing) -> list[Difference]:
    found: list[Difference] = [Removal(reason, row) for row, reason in _reasons(pairing.before, "removed")]
    found += (Addition(reason, row) for row, reason in _reasons(pairing.after, "added"))
    return found


def _reasons(side: Side, verb: str) -> Iterator[tuple[int, str]]:
    """All that is in a symbol comes and goes with it."""
    document, of_symbol, of_op = side.document, f"symbol-{verb}", f"op-{verb}"
    rows = side.unpaired(range(len(side.partners)))
    wrapper, in_symbols = _implicit_wrapper(side, rows), set()
    for row in rows:
        shape = document.shapes[row]
        if document.parents[row] in in_symbols or (row in document.symbols and document.symbols[row].name):
            reason = of_symbol
            if shape.opens:
                in_symbols.add(row)
        else:
            reason = "text-changed" if shape.kind == TEXT else of_op
        if row not in wrapper:
            yield row, reason


def _implicit_wrapper(side: Side, unpaired: list[int]) -> list[int]:
    """A file's only module needs no wrapper. When it gets a neighbour, only that is new."""
    document = side.document
    wrappers = [row for row in document.symbols.keys() & unpaired if document.symbols[row].may_be_implicit]
    in_use = [
        row for row in wrappers if len(side.unpaired(range(row, document.end_of(row)))) < document.end_of(row) - row
    ]
    ends = [in_use[0], document.end_of(in_use[0]) - 1] if len(in_use) == 1 and len(unpaired) > 2 else []
    return side.unpaired(ends)

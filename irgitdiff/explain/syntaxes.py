"""Two sides in different syntaxes of one language, such as MLIR's custom and generic ones, differ in every line."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from irgitdiff.ir.document import Document
from irgitdiff.ir.node import NAME
from irgitdiff.ir.pairing import UNPAIRED, Pairing
from irgitdiff.reasons import ERROR
from irgitdiff.result import Comparison, Explanation, Mark, Mismatch
from irgitdiff.settings import Settings
from irgitdiff.support.bulk import blocks, column

OTHER_SYNTAX = "custom against generic syntax"

_TOLD_ALL_THE_SAME = ("symbol-added", "symbol-removed", "text-changed")
_MOST_NAMES = 3


def explain_syntaxes(pairing: Pairing, comparison: Comparison, settings: Settings) -> None:
    """If one side is generic throughout, the findings about ops become one. If only some ops are, there is a note."""
    old, new = pairing.before.document, pairing.after.document
    errors = [
        mismatch
        for mismatch in comparison.mismatches
        if settings.severity[mismatch.reason] == ERROR and mismatch.reason not in _TOLD_ALL_THE_SAME
    ]
    differences = [one for mismatch in errors for one in mismatch.differences]
    rows = {
        old: [one.before for one in differences if one.before != UNPAIRED],
        new: [one.after for one in differences if one.after != UNPAIRED],
    }
    names = {side: _names(side, rows[side]) for side in (old, new)}
    for generic, custom in ((old, new), (new, old)):
        if switched := sorted(
            (names[generic][True] - names[generic][False]) & (names[custom][False] - names[custom][True])
        ):
            break
    else:
        return
    if _names(generic, range(len(generic.shapes)))[False]:
        comparison.notices.append(_some_ops(generic, custom, switched))
        return
    from shlex import quote

    message = (
        f"{generic.source.name} is in generic syntax and {custom.source.name} in custom syntax, so their ops cannot "
        f"be compared; `{custom.to_generic_syntax} {quote(custom.source.name)}` converts it"
    )
    explanation = Explanation(message, [_example(old, rows[old], switched[0])], [_example(new, rows[new], switched[0])])
    merged = Mismatch(
        "op-changed" if settings.severity["op-changed"] == ERROR else errors[0].reason,
        lambda: explanation,
        differences=differences,
        symbols=list(dict.fromkeys(symbol for mismatch in errors for symbol in mismatch.symbols)),
        theme=OTHER_SYNTAX,
    )
    replaced = set(errors)
    comparison.mismatches = [merged, *(one for one in comparison.mismatches if one not in replaced)]


def _some_ops(generic: Document, custom: Document, names: list[str]) -> str:
    ops = ", ".join(names[:_MOST_NAMES]) + (" and other ops" if names[_MOST_NAMES:] else "")
    return (
        f"{generic.source.name} has {ops} in generic syntax and {custom.source.name} in custom syntax, which counts "
        f"as a change; convert both with `{custom.to_generic_syntax}` to compare them"
    )


def _names(document: Document, rows: Sequence[int]) -> dict[bool | None, set[str]]:
    """Those of ops, by whether they are in generic syntax."""
    names: dict[bool | None, set[str]] = {True: set(), False: set(), None: set()}
    for block in blocks(0, len(rows)):
        for shape in set(column(document.shapes, rows[block.start : block.stop])):
            names[document.is_generic(shape)].add(shape.name)
    return names


def _example(document: Document, rows: Iterable[int], name: str) -> Mark:
    """The name of the first op that is written the other way."""
    row = min(row for row in rows if document.shapes[row].name == name)
    parts = document.row_parts(row)
    return Mark(*document.span(row, next((node for node in parts.children if node.kind == NAME), parts)))

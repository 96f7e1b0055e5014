"""The logs of `-print-after-all`, `-print-before-all` and `-print-changed`, from either pass manager."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache

from irgitdiff.errors import IrGitDiffError
from irgitdiff.ir.outline import BLOCKS, FUNCTION, MODULE, Span, Unit
from irgitdiff.ir.source import Source
from irgitdiff.languages import outline as outline_of
from irgitdiff.languages.llvm.outlining import LlvmOutline, symbol_for
from irgitdiff.passes.dump import AFTER, BEFORE, DELETED, LOOP, OMITTED, OUTSIDE, Dump, Piece
from irgitdiff.passes.logs.lines import sections
from irgitdiff.passes.logs.llvm_loops import LoopPiece
from irgitdiff.passes.logs.llvm_pieces import FunctionPiece, ModulePiece
from irgitdiff.passes.logs.unread import check_whole

_BANNER = r"\*\*\* IR (?=Dump |Pass |Deleted )(.*) \*\*\*"
_ENDING = r"(?:(?<! on) \(?(?P<ending>omitted because no change|filtered out|ignored|invalidated)\)?)?"
"""What follows `on` is a function's name."""
_TITLE = re.compile(r"(?P<verb>Dump Before|Dump After|Deleted After|Pass) (?P<rest>.*?)" + _ENDING)
# The older pass manager names a pass in prose, which may have an `on`, and ends with its flag. The newer one names a
# class, and then what it ran on, whose name may have any character.
_OF_NEWER_MANAGER = re.compile(r"(?P<name>[^\s<]+(?:<.*?>)?)(?: \((?P<flag>[\w.-]+)\))? on (?P<unit>.+)")
_OF_OLDER_MANAGER = re.compile(r"(?P<name>.*?)(?: \((?P<flag>[\w.-]+)\))?(?: on (?P<unit>(?(flag).+|\S+)))?")


def read(log: Source) -> Iterator[Dump]:
    outline = LlvmOutline(log.text, "llvm")
    function, scope, rest = "", "", 0
    for banner, (start, end) in sections(log.text, _BANNER):
        if not (dump := _announced(log, banner)):
            continue
        rest = start
        # The older pass manager does not say whose loop it prints.
        owner = dump.part if dump.scope.startswith(LOOP) else function
        if pieces := [] if dump.event == OMITTED else _pieces(log, outline, (start, end), owner):
            function, rest = pieces[-1].name, pieces[-1].span[1]
            dump.scope = dump.scope or _scope_of(pieces, log.text[banner.end() : start])
            dump.pieces = _survivors(pieces[0], dump.part.split(", ")) if dump.event == DELETED else pieces
            last = Unit(pieces[-1].span, BLOCKS) if isinstance(pieces[-1], LoopPiece) else pieces[-1].unit
            check_whole(dump, pieces[-1].outline, [last], (start, end))
        elif not dump.event:
            if outline.is_diff((start, end)):
                raise IrGitDiffError(
                    f"{log.name}:{dump.line}: this dump is a diff, not IR; use -print-changed without '=diff'"
                )
            check_whole(dump, outline, [], (start, end))
        elif dump.event == DELETED:
            dump.scope = dump.scope or scope
            dump.unprinted = FunctionPiece(log, outline, Unit((start, start), FUNCTION, dump.part))
        scope = dump.scope
        for piece in pieces if " on (" in banner[1] else ():
            if isinstance(piece, FunctionPiece):
                piece.is_of_call_graph = True
        yield dump
    if (output := outline.program_start(rest)) is not None:
        dump, section = Dump(log, output, OUTSIDE, "(output)", scope=MODULE), (output, len(log.text))
        dump.pieces = _pieces(log, outline, section, "")
        check_whole(dump, outline, [piece.unit for piece in dump.pieces], section)
        yield dump


def _announced(log: Source, banner: re.Match[str]) -> Dump | None:
    """None for a banner that tells nothing about the IR."""
    if banner[1] == "Dump At Start":
        return Dump(log, banner.start(), OUTSIDE, "(input)")
    title = _TITLE.fullmatch(banner[1])
    if not title or title["ending"] in ("ignored", "filtered out"):
        return None
    run = _OF_NEWER_MANAGER.fullmatch(title["rest"]) or _OF_OLDER_MANAGER.fullmatch(title["rest"])
    assert run is not None
    if "PassManager<" in run["name"] or "Adaptor" in run["name"]:
        return None
    when = BEFORE if title["verb"] == "Dump Before" else AFTER
    dump = Dump(log, banner.start(), when, run["name"], flag=run["flag"] or "", scope=_scope(run["unit"] or ""))
    if title["ending"] == "invalidated" or title["verb"] == "Deleted After":
        dump.event = DELETED
    elif title["ending"]:
        dump.event = OMITTED
    return dump


@lru_cache(maxsize=64)  # one function goes through many passes in a row
def _scope(unit: str) -> str:
    if unit == "[module]":
        return MODULE
    loop, _, function = unit.partition(" in function ")
    if unit.startswith(("loop %", "loop <", "Loop at ")) or (function and unit.startswith("loop ")):
        return f"{loop.removesuffix(' %<unnamed loop>')} in {symbol_for(function)}" if function else ""
    is_of_call_graph = unit.startswith("(") and unit.endswith(")")
    return ", ".join(map(symbol_for, filter(None, unit[1:-1].split(", ") if is_of_call_graph else [unit])))


def _scope_of(pieces: Sequence[Piece], after_banner: str) -> str:
    if function := re.search(r"\(function: (.*)\)", after_banner):
        return symbol_for(function[1])
    if isinstance(pieces[0], LoopPiece):
        return f"loop in {pieces[0].name}"
    return ", ".join(piece.name or MODULE for piece in pieces)


def _pieces(log: Source, outline: LlvmOutline, section: Span, owner: str) -> list[Piece]:
    units = outline.units(section)
    # The tool's output may follow machine code, and is then the first IR in the section.
    if not units or log.text.find("\n#", section[0] - 1, units[0].span[0]) >= 0:
        machine = outline_of("mir", log.text)
        if code := machine.units(section):
            return [Piece(log, machine, unit) for unit in code]
    if units and units[0].kind == BLOCKS:
        return [LoopPiece(log, outline, units[0].span, owner)]
    return [(ModulePiece if unit.is_whole else FunctionPiece)(log, outline, unit) for unit in units]


def _survivors(module: Piece, names: list[str]) -> list[Piece]:
    """A pass that deleted its loop or function prints the whole module, of which it could change only those."""
    return [module.children[name] for name in names if name in module.children]

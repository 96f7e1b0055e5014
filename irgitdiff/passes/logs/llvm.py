"""The logs of `-print-after-all`, `-print-before-all` and `-print-changed`, from either pass manager."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from irgitdiff.errors import IrGitDiffError
from irgitdiff.ir.source import Source
from irgitdiff.languages import TEXT
from irgitdiff.passes.dump import AFTER, BEFORE, DELETED, LOOP, MODULE, OMITTED, OUTSIDE, Dump, Piece
from irgitdiff.passes.logs.lines import line_start, next_line, next_text, sections
from irgitdiff.passes.logs.llvm_loops import Loop
from irgitdiff.passes.logs.llvm_pieces import LABEL, Function, Module, function_at
from irgitdiff.passes.logs.unread import give_up

_BANNER = r"\*\*\* IR (?=Dump |Pass |Deleted )(.*) \*\*\*"
_TITLE = re.compile(
    r"(?P<verb>Dump Before|Dump After|Deleted After|Pass) (?P<name>.*?)(?: \((?P<flag>[\w.-]+)\))?"
    r"(?: on (?P<unit>\[module\]|\(.*?\)|loop .*?|Loop at .*?|\S+))?"
    r"(?: \(?(?P<ending>omitted because no change|filtered out|ignored|invalidated)\)?)?"
)
_MODULE_START = "; ModuleID = "
_MACHINE_START = "# Machine code for function "
_FIRST_LINE = re.compile(
    rf"^(?:{_MODULE_START}|{_MACHINE_START}|; Function Attrs: |define |declare |; Preheader:|; Loop:)", re.MULTILINE
)
_BLOCKS_END = re.compile(rf"\n(?![ \n]|; (?!ModuleID)|{LABEL})")
_MODULE_END = re.compile(
    rf"\n(?![ \n@%!$}}^]|; (?!ModuleID)|{LABEL}"
    r"|define |declare |attributes |target |source_filename|module asm|uselistorder)"
)
_TERMINATOR = re.compile(r" +(?:(?:ret|br|indirectbr|unreachable|resume|cleanupret|catchret|to)\b|\]|.*\bcatchswitch )")
"""The last line of a block."""
_REST_OF_LOOP = re.compile(rf"\n(?:; Loop:|; Exit blocks|{LABEL})")
_REST_OF_FUNCTIONS = re.compile(r"\n(?:define|declare) [^@\n]*@")
_REST_OF_MODULE = re.compile(r"\n(?:(?:define|declare) [^@\n]*@|attributes #\d|[@%!]\S+ = )")


def read(log: Source) -> Iterator[Dump]:
    function, scope, rest = "", "", 0
    for banner, (start, end) in sections(log.text, _BANNER):
        if not (dump := _announced(log, banner)):
            continue
        rest = start
        # The older pass manager does not say whose loop it prints.
        owner = dump.part if dump.scope.startswith(LOOP) else function
        if pieces := [] if dump.event == OMITTED else _pieces(log, start, end, owner):
            function, rest = pieces[-1].name, pieces[-1].span[1]
            dump.scope = dump.scope or _scope_of(pieces, log.text[banner.end() : start])
            dump.pieces = _survivors(pieces[0], dump.part.split(", ")) if dump.event == DELETED else pieces
            if _goes_on(pieces[-1], end):
                give_up(dump, (start, end), next_text(log.text, rest))
        elif not dump.event:
            _refuse_diffs(dump, start, end)
            give_up(dump, (start, end))
        elif dump.event == DELETED:
            dump.scope = dump.scope or scope
            dump.unprinted = Function(log, (start, start), dump.part)
        scope = dump.scope
        for piece in pieces:
            if isinstance(piece, Function):
                piece.is_of_call_graph = " on (" in banner[1]
        yield dump
    if (start := log.text.find(_MODULE_START, rest)) >= 0:
        dump = Dump(log, start, OUTSIDE, "(output)", scope=MODULE)
        section = line_start(log.text, start), len(log.text)
        dump.pieces = _pieces(log, *section, "")
        if not dump.pieces:
            give_up(dump, section)
        elif _goes_on(dump.pieces[-1], section[1]):
            give_up(dump, section, next_text(log.text, dump.pieces[-1].span[1]))
        yield dump


def _announced(log: Source, banner: re.Match[str]) -> Dump | None:
    """None for a banner that tells nothing about the IR."""
    if banner[1] == "Dump At Start":
        return Dump(log, banner.start(), OUTSIDE, "(input)")
    title = _TITLE.fullmatch(banner[1])
    if not title or title["ending"] in ("ignored", "filtered out") or re.search("PassManager<|Adaptor", title["name"]):
        return None
    when = BEFORE if title["verb"] == "Dump Before" else AFTER
    dump = Dump(log, banner.start(), when, title["name"], flag=title["flag"] or "", scope=_scope(title["unit"] or ""))
    if title["ending"] == "invalidated" or title["verb"] == "Deleted After":
        dump.event = DELETED
    elif title["ending"]:
        dump.event = OMITTED
    return dump


def _scope(unit: str) -> str:
    if unit == "[module]":
        return MODULE
    if unit.lower().startswith("loop "):
        loop, _, function = unit.rpartition(" in function ")
        return f"{loop.removesuffix(' %<unnamed loop>')} in @{function}" if loop else ""
    return ", ".join(f"@{name}" for name in unit.strip("()").split(", ") if name)


def _scope_of(pieces: Sequence[Piece], after_banner: str) -> str:
    if function := re.search(r"\(function: (.*)\)", after_banner):
        return f"@{function[1]}"
    if isinstance(pieces[0], Loop):
        return f"loop in {pieces[0].name}"
    return ", ".join(piece.name or MODULE for piece in pieces)


def _pieces(log: Source, start: int, end: int, owner: str) -> list[Piece]:
    text = log.text
    if not (first := _FIRST_LINE.search(text, start, end)):
        return []
    start = first.start()
    if first[0] == _MODULE_START:
        end = _end_of_lines(text, _MODULE_END, start, end)
        is_whole = text.rfind("\ndefine ", start, end) <= text.rfind("\n}", start, end)
        return [Module(log, (start, end))] if is_whole else []
    if first[0] == _MACHINE_START:
        name = "@" + text[first.end() : next_line(text, start)].rpartition(":")[0]
        last = text.find("\n# End machine code", start, end)
        return [Piece(log, (start, next_line(text, last + 1)), TEXT, "machine code", name)] if last >= 0 else []
    if first[0] in ("; Preheader:", "; Loop:"):
        return [Loop(log, (start, _end_of_lines(text, _BLOCKS_END, start, end)), owner)]
    functions: list[Piece] = []
    while function := function_at(log, start, end):
        functions.append(function)
        start = function.span[1]
    return functions


def _goes_on(last: Piece, end: int) -> bool:
    """Whether more of the dump follows what was read of it, before the next banner or the tool's output."""
    text, start = last.log.text, last.span[1]
    if isinstance(last, Loop) and not _TERMINATOR.match(last.text.rstrip().rpartition("\n")[2]):
        return True
    output = text.find(_MODULE_START, start, end)
    rest = _REST_OF_LOOP if isinstance(last, Loop) else _REST_OF_MODULE if last.is_whole else _REST_OF_FUNCTIONS
    return bool(rest.search(text, start - 1, end if output < 0 else output))


def _survivors(module: Piece, names: list[str]) -> list[Piece]:
    """A pass that deleted its loop or function prints the whole module, of which it could change only those."""
    return [module.children[name] for name in names if name in module.children]


def _end_of_lines(text: str, pattern: re.Pattern[str], start: int, end: int) -> int:
    found = pattern.search(text, start, end)
    return found.end() if found else end


def _refuse_diffs(dump: Dump, start: int, end: int) -> None:
    if re.compile(r"^(?:\x1b\[3[12]m)?[-+](?:  \S|de|;|\S+:)", re.MULTILINE).search(dump.log.text, start, end):
        raise IrGitDiffError(
            f"{dump.log.name}:{dump.line}: this dump is a diff, not IR; use -print-changed without '=diff'"
        )

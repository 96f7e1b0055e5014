"""Reads a log, or a folder of them, into dumps. Each module here knows the banners of one tool."""

from __future__ import annotations

import os
import re
from collections.abc import Callable, Iterator
from importlib import import_module
from itertools import chain

from irgitdiff.errors import IrGitDiffError
from irgitdiff.ir.forms import unzipped_name
from irgitdiff.ir.outline import MODULE, Outline, Unit
from irgitdiff.ir.source import Source
from irgitdiff.passes.dump import AFTER, BEFORE, LOOP, OUTSIDE, UNREADABLE, Dump, Fragment, Piece
from irgitdiff.passes.gaps import unread_in
from irgitdiff.passes.logs import xla
from irgitdiff.passes.logs.prefixes import without_prefixes, without_terminal_codes
from irgitdiff.passes.logs.unread import check_file, form_of_binary

# Each pattern starts with a literal, which makes it many times faster to search for than their union.
_BANNERS = {
    "mlir": (r"// (?:-----//|\*\*\*) IR Dump ",),
    "llvm": (r"\*\*\* IR (?<!// \*\*\* IR )(?:Dump|Pass|Deleted) ",),
    "pir": (r"IR(?:Printing on \S+ (?:before|after) | (?:before|after) [\w ]+ = *\{)",),
    "tvm": ("After Running Pass: ", "Before Running Pass: "),
}


def read_dumps(path: str, read: Callable[[str], Source]) -> list[Dump]:
    if os.path.isdir(path):
        dumps = _dumps_of_folder(path, read)
    elif not (dumps := _dumps_of_log(log := read(path))):
        if log.binary:
            raise IrGitDiffError(f"cannot read {log.name}: it is {form_of_binary(log)}")
        raise IrGitDiffError(
            f"{log.name} has no dump of IR; the tools print those to standard error, as in "
            "'mlir-opt --mlir-print-ir-after-all 2> LOG' or 'opt -print-after-all 2> LOG'"
        )
    if all(dump.problem for dump in dumps):
        raise IrGitDiffError(unread_in(dumps))
    _number(dumps)
    _count_turns(dumps)
    return dumps


def _dumps_of_folder(top: str, read: Callable[[str], Source]) -> list[Dump]:
    files = list(_files(top, set()))
    if xla.is_dump_folder(files):
        return xla.read_folder(top, files, read)
    if not (dumps := [dump for file in _numbered(files) for dump in _dumps_of_file(read(file))]):
        raise IrGitDiffError(f"{top} has no file with a number in its name, such as 1_canonicalize.mlir")
    return dumps


def _banners(text: str) -> dict[str, list[int]]:
    found = {
        tool: sorted(banner.start() for pattern in patterns for banner in re.finditer(pattern, text))
        for tool, patterns in _BANNERS.items()
    }
    return {tool: offsets for tool, offsets in found.items() if offsets}


def _dumps_of_log(log: Source) -> list[Dump]:
    """The first banner tells the tool."""
    text = without_terminal_codes(log.text)
    if not (banners := _banners(text)):
        return []
    if (plain := without_prefixes(text, sorted(chain(*banners.values())))) is not text:
        banners = _banners(plain)
    if plain is not log.text:
        log = Source(plain, log.name)
    starts = sorted((offsets[0], tool) for tool, offsets in banners.items())
    dumps: list[Dump] = list(import_module(f"{__name__}.{starts[0][1]}").read(log))
    for start, tool in starts[1:]:
        foreign = Dump(log, start, OUTSIDE, f"({tool})")
        foreign.event = UNREADABLE
        foreign.problem = f"it is {tool}, in a log that starts with {starts[0][1]}; give each tool a log of its own"
        dumps.insert(sum(dump.offset < start for dump in dumps), foreign)
    return dumps


def _dumps_of_file(file: Source) -> list[Dump]:
    """A file with no banner is a whole program, named after its pass."""
    if dumps := _dumps_of_log(file):
        return dumps
    stem = os.path.splitext(os.path.basename(unzipped_name(file.name)))[0]
    dump = Dump(file, 0, AFTER, re.sub(r"^(?:\d+[-_. ]+)+", "", stem), scope=MODULE)
    dump.pieces = [Piece(file, Outline(file.text, None), Unit((0, len(file.text)), whole=True))]
    check_file(dump)
    return [dump]


def _numbered(files: list[str]) -> list[str]:
    files = [file for file in files if re.search(r"\d", os.path.splitext(os.path.basename(unzipped_name(file)))[0])]
    if any(re.search(r"_no-symbol-name|^builtin_module_", part) for file in files for part in file.split(os.sep)):
        # In MLIR's tree a name starts with the number of the last dump of each op around, and then its own.
        return sorted(files, key=lambda file: (_leading_numbers(os.path.basename(file)), _natural(file)))
    return sorted(files, key=_place_in_folder)


def _place_in_folder(file: str) -> tuple[list[str | int], list[int], bool, list[str | int]]:
    """LLVM gives one number to the dumps before and after a pass, and to an `invalidated` one of the next pass."""
    folder, name = os.path.split(file)
    return _natural(folder), _leading_numbers(name), "-invalidated." in name, _natural(name.replace("before", "\0"))


def _files(folder: str, seen: set[str]) -> Iterator[str]:
    """A link to a folder is followed, unless that is read anyway, or leads back."""
    seen.add(os.path.realpath(folder))
    for entry in sorted(os.scandir(folder), key=lambda entry: entry.name):
        if entry.name.startswith(".") or entry.name.endswith("~"):
            continue
        if entry.is_dir():
            real = os.path.realpath(entry.path)
            if not (entry.is_symlink() and any(os.path.commonpath([real, one]) in (real, one) for one in seen)):
                yield from _files(entry.path, seen)
        elif entry.is_file():
            yield entry.path


def _leading_numbers(name: str) -> list[int]:
    return [int(number) for number in re.findall(r"\d+", re.split(r"[^\d_]", name)[0])]


def _natural(path: str) -> list[str | int]:
    return [int(part) if index % 2 else part for index, part in enumerate(re.split(r"(\d+)", path))]


def _number(dumps: list[Dump]) -> None:
    running: dict[tuple[str, str], int] = {}
    last = 0
    for dump in dumps:
        # A loop's name may change under its pass.
        key = dump.name, dump.part
        if dump.when == AFTER and key in running:
            dump.number = running.pop(key)
        elif dump.when != OUTSIDE:
            dump.number = last = last + 1
            if dump.when == BEFORE:
                running[key] = last


def _count_turns(dumps: list[Dump]) -> None:
    """Most loops have no name, so a new one shows only in that the first loop pass runs again."""
    turn, first = 0, None
    for dump in dumps:
        if not dump.scope.startswith(LOOP):
            first = None
        elif first in (None, (dump.when, dump.name)):
            turn, first = turn + 1, (dump.when, dump.name)
        for piece in dump.pieces:
            if isinstance(piece, Fragment):
                piece.turn = turn

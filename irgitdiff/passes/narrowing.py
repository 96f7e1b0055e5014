"""`--function` for logs: only the dumps that can hold a chosen function are kept."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress
from copy import copy

from irgitdiff.check.narrowing import chosen_symbols, patterns_matching
from irgitdiff.engine import read
from irgitdiff.errors import UnreadableError, no_symbol_matches
from irgitdiff.ir.outline import MODULE
from irgitdiff.passes.dump import Dump, Piece
from irgitdiff.settings import Settings


def is_left_out(piece: Piece, patterns: Sequence[str]) -> bool:
    """Whether it is a function by itself, and not a chosen one."""
    is_function = piece.name and not piece.is_whole and piece.kind != MODULE and not piece.children
    return bool(patterns and is_function) and not _is_chosen(piece, patterns)


def _is_chosen(piece: Piece, patterns: Sequence[str]) -> bool:
    return piece.is_in_chosen or bool(patterns_matching(piece.name, patterns))


def choose_within_modules(dumps: Sequence[Dump], patterns: Sequence[str]) -> None:
    """A function that is printed by itself does not say which module it is in, so its name must."""
    pieces = [piece for dump in dumps for piece in dump.pieces] if patterns else []
    if any(is_left_out(piece, patterns) for piece in pieces):
        parts = [*pieces, *(part for piece in pieces for part in piece.descendants())]
        modules = [part for part in parts if part.children and patterns_matching(part.name, patterns)]
        inside = {part.name for module in modules for part in module.descendants()} - {""}
        for part in parts:
            part.is_in_chosen = part.name in inside


def is_dump_left_out(dump: Dump, patterns: Sequence[str]) -> bool:
    if not dump.pieces and patterns and not dump.problem and "@" in dump.scope:  # a banner alone
        return not patterns_matching(dump.scope[dump.scope.index("@") :], patterns)
    return bool(dump.pieces) and all(is_left_out(piece, patterns) for piece in dump.pieces)


def settings_for(piece: Piece, settings: Settings) -> Settings:
    """All of a chosen piece counts, even if it is not read as IR."""
    return settings.unnarrowed() if _is_chosen(piece, settings.chosen_symbols) else settings


def narrowed_to(settings: Settings) -> list[str]:
    """A notice, or none."""
    options = " ".join(f"--function '{pattern}'" for pattern in settings.chosen_symbols)
    return [f"narrowed by {options}: what the passes did to other symbols is left out"] if options else []


def check_patterns(dumps: Sequence[Dump], settings: Settings) -> None:
    unmatched, names = list(settings.chosen_symbols), []
    for name in _names(dumps, settings) if unmatched else ():
        names.append(name)
        matching = patterns_matching(name, unmatched)
        if not (unmatched := [pattern for pattern in unmatched if pattern not in matching]):
            return
    if unmatched:
        raise no_symbol_matches(unmatched[0], names, "the log")


def _names(dumps: Sequence[Dump], settings: Settings) -> Iterator[str]:
    """Each once, the cheapest first: a whole program is read only for what its outline does not name."""
    pieces = [piece for dump in dumps for piece in dump.pieces]
    seen = {""}
    for name in _outlined(pieces):
        if name not in seen:
            seen.add(name)
            yield name
    wholes = [piece for piece in pieces if piece.is_program]
    outlined = [piece for piece in wholes if piece.children]
    for piece in [*outlined[:1], *outlined[1:][-1:], *(piece for piece in wholes if not piece.children)]:
        own = copy(settings)
        own.language = settings.language or piece.outline.language
        with suppress(UnreadableError):
            document = read(piece.excerpt(), own)
            yield from (document.symbols[row].name for row in chosen_symbols(document, ["*"]))


def _outlined(pieces: Sequence[Piece]) -> Iterator[str]:
    yield from (piece.name for piece in pieces if piece.is_whole or not piece.is_program)
    for piece in pieces:
        yield from _outlined(list(piece.children.values()))

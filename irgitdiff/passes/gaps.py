"""What a report on logs could not compare, in words."""

from __future__ import annotations

from collections.abc import Sequence

from irgitdiff.passes.dump import Dump
from irgitdiff.support.english import counted


def unread_in(run: Sequence[Dump]) -> str:
    """The first dump that could not be read, with the cause; or nothing."""
    if not (unread := [dump for dump in run if dump.problem]):
        return ""
    first = unread[0]
    others = f"; {len(unread):,} of {counted(len(run), 'dump')} could not be read" if run[1:] else ""
    return f"{first.log.name}:{first.line}: cannot read this dump: {first.problem}{others}"


def left_out_of(*runs: Sequence[Dump]) -> list[str]:
    """A notice for each kind of content that the dumps refer to and do not print."""
    notices: dict[str, None] = {}
    for run in runs:
        pieces = [piece for dump in run for piece in dump.pieces]
        notices |= dict.fromkeys(dump.notice for dump in run if dump.notice)
        # Programs take a reader to look into, and the last dump of each is what came of the run.
        last = {piece.is_whole or piece.name: piece for piece in pieces if piece.is_program}
        for group in (last.values(), (piece for piece in pieces if not piece.is_program)):
            if notice := next(filter(None, (piece.left_out() for piece in group)), ""):
                notices[notice] = None
    return list(notices)

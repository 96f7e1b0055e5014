"""Draws a listing as text: its headings and folds, and its hunks in one of the two layouts."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import groupby

from irgitdiff.render.frame import Frame
from irgitdiff.render.listing.model import Entry, Fold, Listing, Section
from irgitdiff.render.style import Style
from irgitdiff.render.unified import draw_unified
from irgitdiff.render.words import paragraph


def draw_listing(listing: Listing, style: Style, *, side_by_side: bool = False) -> Iterator[str]:
    """In pieces of whole lines. For `side_by_side`, the listing must have every old line."""
    gap = ""
    for section in listing.sections:
        yield gap
        yield from _draw_section(section, style, side_by_side=side_by_side).pieces()
        gap = "\n"
    if listing.unshown:
        sentence, *counts = listing.unshown
        yield gap + paragraph(sentence, style.width)
        yield from ("  " + paragraph(count, style.width - 2) for count in counts)


def _draw_section(section: Section, style: Style, *, side_by_side: bool) -> Frame:
    entries = [entry for entry in section.entries if isinstance(entry, Entry)]
    digits = len(str(max([0] + [entry.before_number for entry in entries] + [entry.after_number for entry in entries])))
    frame = Frame(style, digits if side_by_side else 2 * digits + 1)
    if section.caption:
        joint = " " if section.caption.text.endswith(" places") and section.heading.startswith("in ") else "; "
        frame.title(section.caption.code, joint.join(filter(None, [section.caption.text, section.heading])))
    else:
        frame.heading(section.heading)
    for kind, run in groupby(section.entries, type):
        if kind is Fold:
            frame.fold("; ".join(fold.text for fold in run if isinstance(fold, Fold) and fold.text))
        elif side_by_side:
            from irgitdiff.render.side_by_side import draw_side_by_side

            draw_side_by_side(frame, style, digits, [entry for entry in run if isinstance(entry, Entry)])
        else:
            draw_unified(frame, digits, [entry for entry in run if isinstance(entry, Entry)])
    return frame

"""The tables that lead from a reader's offsets to the source's, and on to lines, agree with plain counting."""

import random
import re

import pytest

from irgitdiff.ir import source, text
from irgitdiff.ir.source import Source
from irgitdiff.ir.text import Cut, Text
from irgitdiff.languages.reading import batches


def random_text(rng):
    return "".join(rng.choices("ab#% \n", k=rng.randrange(120)))


def plainly_located(kept, pieces, marks):
    """For each offset of the marked text, and its end."""
    located, cursor = [], 0
    for between, piece, mark in zip(kept, [*pieces, ""], [*marks, " "], strict=True):
        located += range(cursor, cursor := cursor + len(between))
        located += [cursor + min(step, len(piece)) for step in range(len(mark))]
        cursor += len(piece)
    return located


def split_names(part):
    parts = re.split(r"(%[ab]*)", part)
    return parts[::2], parts[1::2], ["@@" if "b" in piece else "_" for piece in parts[1::2]], parts[1::2]


def end_of_batch(whole, _start, earliest):
    return whole.find("\n", earliest) + 1 or len(whole)


@pytest.mark.parametrize(("in_batches", "frees"), [(False, False), (True, False), (True, True)])
@pytest.mark.parametrize("batch", [1, 3, 64])
def test_offsets_lead_through_two_cuts_and_back(monkeypatch, batch, in_batches, frees):
    monkeypatch.setattr(text, "_PIECES_IN_A_BATCH", batch)
    monkeypatch.setattr(batches, "_BATCH", batch)
    monkeypatch.setattr(batches, "_WORTH_BATCHES", 1 if in_batches else 1000)
    rng = random.Random(batch)
    for _ in range(100):
        written = random_text(rng)
        parts = re.split(r"(#[ab ]*)", written)
        uncommented = Cut(Text(written), parts[::2], list(map(len, parts[1::2])), " ")
        outer = plainly_located(parts[::2], parts[1::2], " " * len(parts[1::2]))
        expected = [outer[offset] for offset in plainly_located(*split_names(uncommented.text)[:3])]
        code, _ = batches.lift_in_batches(uncommented, split_names, end_of_batch, frees=frees)

        offsets = list(range(len(expected)))
        assert list(map(code.locate, offsets)) == expected == code.locate_all(offsets)
        for place in range(len(written) + 1):
            assert code.unlocate(place) == max(offset for offset in offsets if expected[offset] <= place)
        spans = [found.span() for found in re.finditer(r"#[ab ]*", written)]
        assert list(map(uncommented.piece_span, range(len(spans)))) == spans


def test_a_mark_that_is_longer_than_its_piece_stays_within_it():
    code = Text("a%b").replace([(1, 2, "NAME")])
    assert list(map(code.locate, range(7))) == [0, 1, 2, 2, 2, 2, 3]
    assert list(map(code.unlocate, range(4))) == [0, 1, 5, 6]


@pytest.mark.parametrize("block", [1, 2, 7, 1000])
def test_lines_are_found_across_blocks(monkeypatch, block):
    monkeypatch.setattr(source, "_BLOCK", block)
    rng = random.Random(block)
    for _ in range(100):
        file = Source(written := random_text(rng))
        for offset in range(len(written) + 3):
            assert file.line_of(offset) == written.count("\n", 0, offset) + 1
        spans = [found.span() for found in re.finditer(r"(?m)^.*$", written)]
        assert [file.line_span(line + 1) for line in range(len(spans))] == spans
        assert not written[slice(*file.line_span(len(spans) + 1))]

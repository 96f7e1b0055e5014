"""What keeps a large change within its memory gives the report that plain lists would."""

import json
import pickle
import re
from array import array
from pathlib import Path

import pytest
from carets import function, underlined
from hypothesis import given
from hypothesis import strategies as st
from soundness import quick

from irgitdiff.check import differences, lookalikes
from irgitdiff.engine import compare_sources
from irgitdiff.errors import InternalError
from irgitdiff.explain.marks import merged
from irgitdiff.ir import demangling, document, flow, text
from irgitdiff.ir.pairing import UNPAIRED, unpaired_runs
from irgitdiff.ir.source import Source
from irgitdiff.render import frame
from irgitdiff.render import json as as_json
from irgitdiff.render.html import listed, sheet
from irgitdiff.render.html.files import render_pair
from irgitdiff.render.listing import hunks, lister, touches
from irgitdiff.render.listing.model import SAME, Entry
from irgitdiff.render.outcome import Outcome
from irgitdiff.render.overview.stat import stats_of
from irgitdiff.render.style import Style
from irgitdiff.render.text import render_comparison
from irgitdiff.result import Mark
from irgitdiff.settings import Settings
from irgitdiff.support import bulk, spool

PAIRS = sorted(Path(__file__).parent.glob("pairs/*/*.before.*"))
RUN = [f"x.step{number} {number}" for number in range(9)]
LONG_RUNS = [
    (function("x.a", "x.b"), function("x.a", *RUN, "x.b")),
    (function("x.a", "", "x.gone", "x.b"), function("x.a", *RUN[:4], "", *RUN[4:], "x.b")),
    (function("x.a", "// old", "x.b"), function("x.a", *RUN[:4], "// new", *RUN[4:], "x.b")),
    (  # the first place of a sweep is no example of it, as another finding lies in its middle
        "".join(function(name=name) for name in "fghi"),
        function(*RUN[:4], "// new", *RUN[4:]) + "".join(function(*RUN, name=name) for name in "ghi"),
    ),
    (function("x.a", *(f"y.old{number}" for number in range(7))), function("x.a", *RUN)),
]


def outputs(before, after):
    comparison = compare_sources(Source(before, "a"), Source(after, "b"), Settings())
    entry = json.loads("".join(as_json.file_entry(Outcome("b"), comparison, "a")))
    assert entry["mismatches"] == as_json.comparison_record(comparison)["mismatches"]
    return render_comparison(comparison, Style()), render_pair(comparison, Style()), entry


@pytest.mark.parametrize(
    "sides",
    [
        *LONG_RUNS,
        *((path.read_text(), Path(str(path).replace(".before.", ".after.")).read_text()) for path in PAIRS[::2]),
    ],
    ids=lambda sides: str(len(sides[1])),
)
def test_every_output_is_the_same_with_the_least_memory_as_with_the_most(monkeypatch, sides):
    monkeypatch.setattr(touches, "_AT_EACH_END", 10**6)
    expected = [outputs(*sides), outputs(*reversed(sides))]
    monkeypatch.undo()
    for module, name, least in [
        (as_json, "_SPANS_AT_ONCE", 1),
        (bulk, "_BLOCK", 2),
        (document, "_EXTENTS_KEPT", 0),
        (document, "_PARTS_ALWAYS_KEPT", 0),
        (flow, "_REGIONS_KEPT", 1),
        (frame, "_LINES_IN_A_PIECE", 1),
        (sheet, "_DIGESTED_AT_ONCE", 7),
        (spool, "_BATCH", 50),
        (text, "_BATCHES_KEPT", 0),
    ]:
        monkeypatch.setattr(module, name, least)
    assert [outputs(*sides), outputs(*reversed(sides))] == expected


def listed_in_full(comparison):
    sections = list(lister.Lister(comparison, Style(max_mismatches=None)).listing().sections)
    entries = [entry for section in sections for entry in section.entries if isinstance(entry, Entry)]
    captions = [caption for entry in entries for caption in (*entry.leads, *entry.captions)]
    changes = [
        (entry.sign, entry.before_number, entry.after_number, [(u.start, u.end) for u in line.underlines])
        for entry in entries
        if entry.sign != SAME
        for line in entry.after or entry.before
    ]
    new_lines = [entry.after_number for entry in entries if entry.after_number]
    assert new_lines == sorted(set(new_lines))
    return len(sections), changes, {caption.reason for caption in captions}


@pytest.mark.parametrize("path", PAIRS, ids=lambda path: path.name)
def test_a_listing_in_stages_has_the_same_changes_each_once(monkeypatch, path):
    sides = path.read_text(), Path(str(path).replace(".before.", ".after.")).read_text()
    comparison = compare_sources(*map(Source, sides, "ab"), Settings())
    whole = listed_in_full(comparison)
    monkeypatch.setattr(lister, "_PLACES_AT_ONCE", 0)
    assert listed_in_full(comparison)[1:] == whole[1:]


def test_a_finding_that_spans_stages_speaks_once_and_its_new_alias_keeps_its_place(monkeypatch):
    monkeypatch.setattr(lister, "_PLACES_AT_ONCE", 3)
    before = function(*(f"x.step{number} : i32" for number in range(9)))
    after = "#map = affine_map<(d0) -> (d0)>\n" + function(
        *(f"x.step{number} : i16" for number in range(9)), "x.last {map = #map}"
    )
    comparison = compare_sources(Source(before, "a"), Source(after, "b"), Settings())
    assert listed_in_full(comparison)[0] > 3
    report = render_comparison(comparison, Style(max_mismatches=None))
    assert underlined(report) == ["i16"] * 9
    assert report.count("error[type-changed]") == report.count("+ #map = ") == 1


def numbered_steps(fraction, name, kept=()):
    return function(*(f"x.step {{k = {n}.{5 if n in kept else fraction}}}" for n in range(12)), name=name)


@pytest.fixture
def past_the_budget(monkeypatch):
    """Each function's first change is parsed, and the others only look like it."""
    monkeypatch.setattr(lookalikes, "_MOST_PARSED_PAIRS", 0)
    before = numbered_steps(5, "f") + numbered_steps(5, "g").replace("k =", "m =")
    return before, numbered_steps(25, "f", kept=[4]) + numbered_steps(25, "g").replace("k =", "m =")


def test_lookalikes_that_follow_each_other_are_one_run_and_count_by_their_rows(past_the_budget):
    comparison = compare_sources(*map(Source, past_the_budget, "ab"), Settings())
    found = comparison.mismatches[-1]
    assert [(run.after, run.length) for run in found.differences] == [(2, 3), (6, 7), (17, 11)]
    assert (found.places, found.symbols) == (21, ["@f", "@g"])
    assert [(stat.symbol, stat.changed) for stat in stats_of(comparison)] == [("@g", 12), ("@f", 11)]
    narrowed = compare_sources(*map(Source, past_the_budget, "ab"), Settings(chosen_symbols=("g",)))
    assert narrowed.ignored["unchosen difference"] == 11


@pytest.mark.parametrize("places_at_once", [3, 2000])
def test_every_output_is_the_same_with_runs_of_lookalikes_as_with_single_ones(
    monkeypatch, past_the_budget, places_at_once
):
    def everything():
        _, changes, _ = listed_in_full(compare_sources(*map(Source, past_the_budget, "ab"), Settings()))
        assert len(changes) == 23
        return outputs(*past_the_budget), changes

    monkeypatch.setattr(lister, "_PLACES_AT_ONCE", places_at_once)
    with_runs = everything()
    monkeypatch.setattr(lookalikes, "_LONGEST_RUN", 1)
    assert everything() == with_runs


def test_merged_marks_are_in_order_each_once_and_keep_what_they_replace():
    old, new = Mark(7, 9), Mark(1, 2)
    new.replaces = old
    before, after = merged([([Mark(7, 2**31), Mark(3, 3)], [Mark(4, 5)]), ([old], [new]), ([Mark(3, 3)], [])])
    assert [(mark.start, mark.end) for mark in before] == [(3, 3), (7, 9), (7, 2**31)]
    assert [mark.start for mark in after[::-1]] == [4, 1]
    assert after[0].replaces is before[1]


@quick
@given(st.lists(st.integers(0, 1000)))
def test_the_lean_ways_to_sort_agree_with_the_plain_ones(numbers):
    assert bulk.each_once(numbers) == sorted(set(numbers))
    assert list(bulk.sorted_indices(numbers)) == sorted(range(len(numbers)), key=numbers.__getitem__)


@pytest.mark.parametrize("lost", range(20))
def test_the_audit_misses_no_difference_in_any_share(monkeypatch, lost):
    monkeypatch.setattr(differences, "_SMALLEST_SHARE", 1)
    found = [differences.Addition("op-added", row) for row in range(20)]
    verdict = differences.Verdict(found, Settings().severity)
    verdict.audit([("op-added", found[::-1])])
    with pytest.raises(InternalError, match="each difference once"):
        verdict.audit([("op-added", [*found[:lost], found[lost - 1], *found[lost + 1 :]])])


def test_a_very_long_section_repeats_its_heading_and_loses_no_line(monkeypatch):
    sides = function("x.a", *(f"y.old{number}" for number in range(7))), function("x.a", *RUN)
    whole = outputs(*sides)[0]
    for module in (hunks, lister):
        monkeypatch.setattr(module, "LONGEST_SECTION", 5)
    cut = outputs(*sides)[0]
    assert (whole.count("\n@f, "), cut.count("\n@f, ")) == (1, 4)
    numbered = [re.findall(r"(?m)^ *(\d+) +(\d*) *([|+-].*)", report) for report in (whole, cut)]
    assert len(numbered[0]) == 18 and numbered[0] == numbered[1]


def test_a_fold_keeps_its_place_when_rows_are_drawn_in_batches(monkeypatch):
    sides = function("x.a", *RUN, "x.b"), function("x.new", "x.a", *RUN, *["x.same"] * 30, "x.b")
    whole = outputs(*sides)[1]
    assert "more copies" in whole
    monkeypatch.setattr(listed, "_LINES_AT_ONCE", 1)
    assert outputs(*sides)[1] == whole


def test_a_spool_gives_its_pieces_back_in_another_process_and_while_it_grows(monkeypatch):
    monkeypatch.setattr(spool, "_BATCH", 5)
    pieces = ["a", "", "\udc80é\n", "long enough to deflate", "z"]
    waiting = pickle.loads(pickle.dumps(spool.Spool(pieces)))
    assert list(waiting) == list(waiting) == pieces
    taken = waiting.taken()
    first = [next(taken) for _ in pieces]
    waiting.extend(pieces)
    assert [*first, *taken] == pieces * 2
    assert not waiting and not spool.Spool([""])


@pytest.mark.parametrize("length", [0, 999, 1000, 1 << 16, (1 << 16) + 1, 200_003])
def test_counting(length):
    assert bulk.counting(length) == array("i", range(length))


@quick
@given(st.lists(st.sampled_from([UNPAIRED, 0, 0xFF, 0xFFFF, 0xFFFFFF, 0x7FFFFFFF]), max_size=12), st.data())
def test_no_partner_is_taken_for_none_by_its_bytes(partners, data):
    start, stop = sorted(data.draw(st.integers(0, len(partners))) for _ in range(2))
    expected = bulk.stretches(row for row in range(start, stop) if partners[row] == UNPAIRED)
    assert list(unpaired_runs(array("i", partners), range(start, stop))) == expected


def test_namesakes_are_told_apart_alike_among_many_and_none_is_demangled_twice(monkeypatch):
    names = [f"_ZN{len(kind)}{kind}{form}Ev" for kind in ("Cat", "Horse") for form in ("D0", "D2", "C1", "4walk")]
    shown = list(map(demangling.DisplayNames(names).of, names))
    assert len(set(shown)) == len(names) and shown[:2] == ["Cat::~Cat() [D0]", "Cat::~Cat() [D2]"]
    asked = []
    demangled = demangling.demangled
    monkeypatch.setattr(demangling, "demangled", lambda name: asked.append(name) or demangled(name))
    monkeypatch.setattr(demangling, "_SEARCHES_A_SHORTENING", -1)
    assert list(map(demangling.DisplayNames(names).of, names)) == shown
    assert sorted(asked) == sorted(names)

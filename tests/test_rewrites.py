"""Reports on bodies in which thousands of statements changed."""

import random

import pytest
from carets import underlined
from comparing import compare
from numbered_functions import function

import irgitdiff
from irgitdiff.align import checker

COARSE = ["so much differs that the alignment is coarse in places; the verdict is exact"]
KINDS = ["x.add", "x.mul", "x.sub", "x.min"]


def graph(length, seed=0, kinds=KINDS):
    """Each op reads the one before it and another recent one."""
    rng = random.Random(seed)
    operands = [[n - back if n >= back else "arg0" for back in (1, rng.randint(1, 6))] for n in range(length)]
    return [(n, rng.choice(kinds), *operands[n]) for n in range(length)]


def summary(comparison):
    return sorted((mismatch.reason, mismatch.places) for mismatch in comparison.mismatches)


def test_ops_that_all_took_each_other_s_names_are_told_by_their_operands():
    ops = graph(6000)
    renamed = [(n, KINDS[KINDS.index(kind) - 1], *operands) for n, kind, *operands in ops]
    renamed[3000:3001] = [("new", "x.abs", 2999), (*renamed[3000][:2], "new", renamed[3000][3])]
    result = compare(function(ops), function(renamed))
    counts = [("op-changed", sum(op[1] == kind for op in ops)) for kind in KINDS]
    assert summary(result) == sorted([("op-added", 1), *counts])
    assert not result.notices


def test_a_new_type_everywhere_and_one_new_op():
    ops = graph(3000)
    longer = [*ops[:1500], ("new", "x.abs", 1499), *ops[1500:]]
    assert summary(compare(function(ops), function(longer).replace("f32", "f16"))) == [
        ("op-added", 1),
        ("type-changed", 3001),
    ]


def test_unrelated_bodies_replace_each_other():
    kinds = [f"x.op{n}" for n in range(300)]
    result = compare(function(graph(3000, 1, kinds)), function(graph(3000, 2, kinds)))
    assert len(result.mismatches) < 30 and result.notices == COARSE
    longest = max(result.mismatches, key=lambda found: sum(mark.end - mark.start for mark in found.after))
    assert longest.reason == "op-added" and len(longest.after) == 1


def test_a_reversed_body_is_one_reordering():
    ops = [(n, f"x.op{n}", "arg0") for n in range(3000)]
    (found,) = compare(function(ops), function(ops[::-1])).mismatches
    assert found.reason == "op-moved" and found.message.startswith("2,999 statements")


def constants(fraction, last="x.last", name="f"):
    ops = [f"  %{n} = arith.constant {n}.{fraction} : f32" for n in range(30)]
    return "\n".join([f"func.func @{name}() {{", *ops, f"  {last}", "}", ""])


@pytest.fixture
def small_budget(monkeypatch):
    monkeypatch.setattr(checker, "_MOST_DIFFERING_SHAPES", 10)


@pytest.mark.usefixtures("small_budget")
def test_changes_past_the_budget_are_counted_and_marked():
    result = compare(constants(5), constants(25))
    assert summary(result) == [*[("constant-changed", 1)] * 10, ("op-changed", 20)]
    assert result.notices == COARSE
    (mark,) = result.mismatches[-1].after
    assert (result.after.line_of(mark.start), result.after.line_of(mark.end)) == (12, 31)


@pytest.mark.usefixtures("small_budget")
@pytest.mark.parametrize("excuse", [{"severity": {"constant-changed": "remark"}}, {"atol": 1.0}])
def test_the_verdict_never_rests_on_what_was_not_examined(excuse):
    assert compare(constants(5), constants(25), **excuse).equal
    result = compare(constants(5), constants(25, "x.other"), **excuse)
    assert [found.message for found in result.mismatches if found.severity == "error"] == ["x.last became x.other"]


@pytest.mark.usefixtures("small_budget")
def test_an_ignored_symbol_does_not_use_up_the_budget_of_the_verdict():
    before, after = (constants(n) + constants(5, last, "g") for n, last in ((5, "x.last"), (25, "x.other")))
    assert [found.message for found in compare(before, after, ignored_symbols=["f"]).mismatches] == [
        "x.last became x.other"
    ]


def test_a_widespread_change_gets_its_carets_in_a_listing_far_down():
    ops = [(n, "x.add", "arg0") if n % 2 else (n, f"x.op{n}", "arg0") for n in range(400)]
    edited = [(n, "x.sum" if n % 2 else kind + "_" * (300 <= n < 310), *rest) for n, kind, *rest in ops]
    result = irgitdiff.compare(function(ops), function(edited))
    listing = result.report().partition("error: 5 changes")[2]
    assert underlined(listing).count("x.sum") >= 4
    assert max(len(found.after) for found in result.mismatches) == 200


def test_one_more_of_many_equal_comments_is_one_remark():
    ops = [(n, f"x.op{n}", "arg0") for n in range(600)]
    before, after = (function(body).replace("\n  %", "\n  // CHECK: x\n  %") for body in (ops[:50] + ops[51:], ops))
    result = compare(before, after)
    assert summary(result) == [("comment-changed", 1), ("op-added", 1)]
    assert [result.after.line_of(mark.start) for found in result.mismatches for mark in found.after] == [103, 102]


def test_every_line_of_a_huge_text_hunk_is_shown():
    before, after = ("".join(f"{word} {n}\n" for n in range(1500)) for word in ("old", "new"))
    text = irgitdiff.compare(before, after, language="text").report()
    assert all(f" {word} {n}\n" in text for word in ("old", "new") for n in range(1500))

"""Reports on bodies in which thousands of statements changed."""

import random

import pytest
from comparing import compare
from numbered_functions import function

import irgitdiff
from irgitdiff.align import rewrites
from irgitdiff.check import lookalikes
from irgitdiff.render.listing import repeats

COARSE = ["so much differs that the alignment is coarse in places; the verdict is exact"]
KINDS = ["x.add", "x.mul", "x.sub", "x.min"]


def graph(length, seed=0, kinds=KINDS):
    """Each op reads the one before it and another recent one."""
    rng = random.Random(seed)
    operands = [[n - back if n >= back else "arg0" for back in (1, rng.randint(1, 6))] for n in range(length)]
    return [(n, rng.choice(kinds), *operands[n]) for n in range(length)]


def summary(comparison):
    return sorted((mismatch.reason, mismatch.places) for mismatch in comparison.mismatches)


@pytest.mark.parametrize("at", [25, 500, 3000, 5990])
def test_ops_that_all_took_each_other_s_names_are_told_by_their_operands(at):
    ops = graph(6000)
    renamed = [(n, KINDS[KINDS.index(kind) - 1], *operands) for n, kind, *operands in ops]
    renamed[at : at + 1] = [("new", "x.abs", at - 1, "arg1"), (*renamed[at][:2], "new", renamed[at][3])]
    result = compare(function(ops), function(renamed))
    counts = [("op-changed", sum(op[1] == kind for op in ops)) for kind in KINDS]
    assert summary(result) == sorted([("op-added", 1), *counts])
    assert not result.notices


@pytest.mark.parametrize("voters", [700, rewrites._MOST_VOTERS])
def test_a_new_type_everywhere_and_one_new_op(monkeypatch, voters):
    monkeypatch.setattr(rewrites, "_MOST_VOTERS", voters)
    ops = graph(3000)
    longer = [*ops[:1500], ("new", "x.abs", 1499), *ops[1500:]]
    assert summary(compare(function(ops), function(longer).replace("f32", "f16"))) == [
        ("op-added", 1),
        ("type-changed", 3001),
    ]


def test_an_op_inserted_after_each_retyped_one():
    ops = graph(1100, kinds=[f"x.op{n}" for n in range(6)])
    doubled = [one for op in ops for one in (op, (("q", op[0]), "x.quantize", op[0]))]
    result = compare(function(ops), function(doubled).replace("f32", "i8"))
    assert summary(result) == [("op-added", 1100), ("type-changed", 1101)]


def test_half_the_kinds_renamed_and_many_ops_inserted():
    ops = graph(1500, kinds=[f"x.op{n}" for n in range(6)])
    renamed = [(n, kind + "_" * (kind < "x.op3"), *operands) for n, kind, *operands in ops]
    edited = [one for op in renamed for one in (op, (("q", op[0]), "x.new", op[0]))[: 1 + (op[0] % 10 == 0)]]
    counts = [("op-changed", sum(op[1] == f"x.op{n}" for op in ops)) for n in range(3)]
    assert summary(compare(function(ops), function(edited))) == sorted([("op-added", 150), *counts])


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
    monkeypatch.setattr(lookalikes, "_MOST_PARSED_PAIRS", 9)


@pytest.mark.usefixtures("small_budget")
def test_changes_past_the_budget_are_counted_and_marked():
    result = compare(constants(5), constants(25))
    assert summary(result) == [*[("constant-changed", 1)] * 10, ("constant-changed", 20)]
    assert result.notices == COARSE
    (mark,) = result.mismatches[-1].after
    assert (result.after.line_of(mark.start), result.after.line_of(mark.end)) == (12, 31)


@pytest.mark.usefixtures("small_budget")
@pytest.mark.parametrize(
    ("old", "new", "reason"),
    [
        ("x.last", "x.other", "op-changed"),
        ("%x = arith.constant 1.0 : f32", "%x = arith.constant 1.0 : f64", "type-changed"),
        ("x.use %0 {n = 1}", "x.use %1 {n = 1}", "operand-changed"),
    ],
)
def test_the_budget_buries_no_other_kind_of_change(old, new, reason):
    result = compare(constants(5, old), constants(25, new))
    assert [found.reason for found in result.mismatches if found.reason != "constant-changed"] == [reason]


@pytest.mark.usefixtures("small_budget")
def test_a_function_that_is_only_respelled_passes_though_the_budget_is_spent():
    result = compare(constants(5) + constants(5, name="g"), constants(25) + constants(50, name="g"))
    assert {symbol for found in result.mismatches for symbol in found.symbols} == {"@f"}


@pytest.mark.usefixtures("small_budget")
@pytest.mark.parametrize(
    "excuse", [{"severity": {"constant-changed": "remark"}}, {"atol": 1.0}, {"ignored_symbols": ["f"]}]
)
def test_settings_that_excuse_changes_get_every_statement_examined(excuse):
    result = compare(constants(5), constants(25), **excuse)
    assert result.equal and not result.notices


@pytest.mark.usefixtures("small_budget")
def test_users_of_one_changed_alias_are_one_finding_past_the_budget():
    before = "!t = f32\n" + constants(5).replace("arith.constant", "x.op").replace("f32", "!t")
    assert summary(compare(before, before.replace("f32", "f16"))) == [("definition-changed", 1)]


def test_respelled_statements_align_behind_many_new_ones():
    def numbered(name, numbers, spelling=""):
        return "".join([f"func.func @{name}() {{\n", *(f"  x.{name} {{k = {n}{spelling}}}\n" for n in numbers), "}\n"])

    after = numbered("new", range(600)) + numbered("g", [-1, *range(700)], " : i64")
    assert summary(compare(numbered("g", range(700)), after)) == [("op-added", 1), ("symbol-added", 1)]


def test_one_more_of_many_equal_comments_is_one_remark():
    ops = [(n, f"x.op{n}", "arg0") for n in range(600)]
    before, after = (function(body).replace("\n  %", "\n  // step\n  %") for body in (ops[:50] + ops[51:], ops))
    result = compare(before, after)
    assert summary(result) == [("comment-changed", 1), ("op-added", 1)]
    assert [result.after.line_of(mark.start) for found in result.mismatches for mark in found.after] == [103, 102]


def test_every_line_of_a_huge_text_hunk_is_shown():
    before, after = ("".join(f"{word}{n}\n" for n in range(1500)) for word in ("old", "new"))
    text = irgitdiff.compare(before, after, language="text").report()
    assert all(f"{word}{n}\n" in text for word in ("old", "new") for n in range(1500))


@pytest.mark.usefixtures("small_budget")
def test_changes_past_the_budget_are_listed_alike_if_only_the_ends_get_places(monkeypatch):
    whole = irgitdiff.compare(constants(5), constants(25)).report()
    monkeypatch.setattr(repeats, "_MOST_LOOKALIKES_PLACED", 8)
    assert irgitdiff.compare(constants(5), constants(25)).report() == whole
    assert "and 19 more places: lines 12, 14, 15, 16, 17, ..., 31" in whole

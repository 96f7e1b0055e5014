"""The checker trusts neither the aligner nor the report, and a setting excuses only what it names."""

import random
from pathlib import Path

import pytest
from comparing import compare, findings
from soundness import checked_comparison

from irgitdiff.align.aligner import Aligner
from irgitdiff.check.units import decide
from irgitdiff.engine import read
from irgitdiff.errors import InternalError
from irgitdiff.explain.changes import ChangeCollector
from irgitdiff.ir.pairing import UNPAIRED
from irgitdiff.ir.source import Source
from irgitdiff.render.cases import cases_of
from irgitdiff.render.style import Style
from irgitdiff.settings import Settings

PAIRS = sorted(path for path in Path(__file__).parent.glob("pairs/*/*.before.*") if path.parent.name != "text")


def verdict_of(before, after, rows, slots=(), identities=None, **options):
    """Checks a pairing that the test gives. Slots that it does not list are unpaired."""
    settings = Settings(language="mlir", **options)
    documents = tuple(read(Source(text), settings) for text in (before, after))
    missing = len(documents[0].names) + len(documents[0].free_names) - len(slots)
    proposal = rows, [*slots, *[UNPAIRED] * missing], identities or {}
    return decide(lambda skipped: documents, set(), lambda *_: proposal, settings)[1]


def reasons(verdict):
    return sorted({difference.reason for difference in verdict.differences})


@pytest.mark.parametrize(
    ("before", "after", "rows", "slots", "why"),
    [
        ("x.a\nx.a", "x.a", [0, 0], [], "two rows have one partner"),
        pytest.param("x.a\n" * 512, "x.a\n" * 512, [*range(256)] * 2, [], "two rows have one", id="whole blocks"),
        pytest.param("x.a\n" * 256, "x.a\n" * 255, range(256), [], "rows that do not exist", id="a block too long"),
        ("x.a", "x.a", [1], [], "rows that do not exist"),
        ("x.a\nx.a", "x.a\nx.a", [0, -2], [], "rows that do not exist"),
        ("x.a\nx.b", "x.a", [0], [], "does not fit"),
        ("%0, %1 = x.a\nx.b %1", "%0, %1 = x.a\nx.b %0", [0, 1], [0, 0], "two values have one partner"),
        ("%0 = x.a\nx.use %0", "%0 = x.b\nx.use %0", [UNPAIRED, 1], [0], "its statement is not"),
        ("x.use %a", "x.use %b", [0], [0, 1], "paired with another name"),
        ("%0 = x.a\nx.use %b", "%0 = x.a\nx.use %0", [0, 1], [UNPAIRED, 1, 0], "paired with another name"),
    ],
)
def test_a_pairing_that_is_not_one_to_one_is_refused(before, after, rows, slots, why):
    with pytest.raises(InternalError, match=why):
        verdict_of(before, after, rows, slots)


def test_two_distinct_nodes_with_one_partner_are_refused():
    before, after = (f"x.a {{k = [distinct[0]<>, distinct[{n}]<>]}}" for n in (1, 0))
    with pytest.raises(InternalError, match="two distinct nodes"):
        verdict_of(before, after, [0], identities={"distinct[0]": "distinct[0]", "distinct[1]": "distinct[0]"})


@pytest.mark.parametrize(
    ("before", "after", "rows", "slots", "expected"),
    [
        ("x.a\nx.b", "x.b\nx.a", [1, 0], [], ["op-moved"]),
        ("x.a", "x.b", [0], [], ["op-changed"]),
        ("x.a", "x.a", [UNPAIRED], [], ["op-added", "op-removed"]),
        ("x.r {\nx.a 1\n}", "x.r {\n}\nx.a 1", [0, 2, 1], [], ["op-moved"]),
        # The uses are paired crosswise, to make the swap look right.
        ("%0, %1 = x.a\nx.b %0, %1", "%0, %1 = x.a\nx.b %1, %0", [0, 1], [0, 1, 3, 2], ["operand-changed"]),
        ("%0, %1 = x.a\nx.b %0, %1", "%0, %1 = x.a\nx.b %1, %0", [0, 1], [1, 0, 2, 3], ["operand-changed"]),
    ],
)
def test_a_wrong_pairing_gives_differences(before, after, rows, slots, expected):
    verdict = verdict_of(before, after, rows, slots)
    assert (verdict.equal, reasons(verdict)) == (False, expected)


def test_two_functions_paired_crosswise_are_not_merely_renamed():
    before, after = (f"func.func @f() {{\nx.{f} 1\n}}\nfunc.func @g() {{\nx.{g} 1\n}}" for f, g in ("ab", "ba"))
    assert not verdict_of(before, after, [3, 4, 5, 0, 1, 2], severity={"symbol-renamed": "ignore"}).equal


@pytest.mark.parametrize("path", PAIRS, ids=lambda path: f"{path.parent.name}/{path.name}")
def test_no_damage_to_a_pairing_makes_different_files_equal(path):
    texts = [file.read_text("utf-8") for file in (path, path.with_name(path.name.replace("before", "after")))]
    is_equal = checked_comparison(*texts, path.parent.name).equal
    settings, rng = Settings(language=path.parent.name), random.Random(0)
    documents = tuple(read(Source(text), settings) for text in texts)

    def damaged(*arguments):
        proposal = Aligner(settings).propose(*arguments)
        for _ in range(rng.randint(1, 3)):
            partners = rng.choice(proposal[:2])
            i, j = rng.randrange(len(partners)), rng.randrange(len(partners))
            partners[i], partners[j] = partners[j], rng.choice([partners[i], partners[j], UNPAIRED])
        return proposal

    for _ in range(40):
        try:
            assert is_equal or not decide(lambda skipped: documents, set(), damaged, settings)[1].equal
        except InternalError as refusal:
            assert "refused" in str(refusal)


def test_a_report_that_loses_a_difference_is_refused(monkeypatch):
    monkeypatch.setattr(ChangeCollector, "collect", lambda *_: None)
    with pytest.raises(InternalError, match="each difference once"):
        compare("x.op {k = 1}", "x.op {k = 2}", language="mlir")


def test_a_report_that_groups_two_severities_is_refused():
    verdict = verdict_of("x.a", "x.a", [UNPAIRED], severity={"op-added": "ignore"})
    with pytest.raises(InternalError, match="severity"):
        verdict.audit([("op-added", verdict.differences)])


FUNCTION = "func.func @{}() {{\n  {}\n  return\n}}\n".format


@pytest.mark.parametrize(
    ("before", "after", "options", "reason"),
    [
        (
            FUNCTION("f", ""),
            FUNCTION("f", "") + "x.wrap {\n" + FUNCTION("g", "") + "}",
            {"op-added": "ignore"},
            "symbol-added",
        ),
        ("x.wrap {\n" + FUNCTION("g", "") + "}\nx.a", "x.a", {"op-removed": "remark"}, "symbol-removed"),
        (
            FUNCTION("relu", "x.one") + FUNCTION("main", 'x.act {kind = "relu"}'),
            FUNCTION("gelu", "x.one") + FUNCTION("main", 'x.act {kind = "gelu"}'),
            {"symbol-renamed": "ignore"},
            "attribute-changed",
        ),
        (
            "\n// -----\n".join(
                [FUNCTION("a", "x.one"), FUNCTION("a", "x.a") + FUNCTION("b", "x.b") + FUNCTION("c", "call @a()")]
            ),
            "\n// -----\n".join(
                [FUNCTION("b", "x.one"), FUNCTION("a", "x.a") + FUNCTION("b", "x.b") + FUNCTION("c", "call @b()")]
            ),
            {"symbol-renamed": "ignore"},
            "operand-changed",
        ),
        ("%0 = x.div %a", "%0 = x.div %a exact, %b", {"operand-changed": "ignore"}, "attribute-changed"),
    ],
)
def test_a_severity_excuses_no_other_reason(before, after, options, reason):
    errors = [found for found in compare(before, after, severity=options).mismatches if found.severity == "error"]
    assert [found.reason for found in errors] == [reason]


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("x.div %a : i32", "x.div %a exact {tag = 1} : i32"),
        ("x.div %a : i32", "x.div %a * {tag = 1} : i32"),
        ("x.op(%a)", "x.op(%a, exact {tag = 1})"),
        ("x.op(tag = %a)", "x.op(tag = %b)"),
        ("x.op(%a)", "x.op(%a, tag = %b)"),
    ],
)
def test_an_ignored_attribute_takes_no_neighbour_and_no_operand_with_it(before, after):
    assert not compare(before, after, language="mlir", ignored_attributes=["tag"]).equal


@pytest.mark.parametrize(
    "text",
    [
        "%0 = x.norm {{epsilon = {} : f32}}",
        "%0 = x.norm {{scales = dense<{}> : tensor<2xf32>}}",
        "#e = {} : f32\n%0 = x.norm {{epsilon = #e}}",
        "%0 = x.norm #x.epsilon<{} : f32>",
        "%0 = arith.constant {{epsilon = {} : f32}} 1.0 : f32",
        "define float @f(float %a) {{\n  %b = fadd float %a, %a, !fpmath !0\n  ret float %b\n}}\n!0 = !{{float {}}}",
    ],
)
def test_a_tolerance_excuses_no_attribute(text):
    assert not compare(text.format("0.5"), text.format("0.25"), atol=1.0).equal


def test_a_long_chain_of_changed_aliases_is_one_finding():
    def chain(first):
        aliases = [f"#a{n + 1} = #x.link<#a{n}>" for n in range(3000)]
        return "\n".join([f"#a0 = #x.end<{first}>", *aliases, "%0 = x.op {k = #a3000}"])

    assert findings(compare(chain(1), chain(2))) == [("definition-changed", ["1"], ["2"])]


@pytest.mark.parametrize(
    "data",
    [
        '@.str = private constant [2 x i8] c"{}\\00"\n%T = type {{ i8 }}',
        "@.str = private constant i8 0\n%T = type {{ i{} }}",
    ],
)
def test_in_junit_a_function_fails_with_the_private_data_that_it_uses(data):
    code = """
@table = private constant { ptr, %T } { ptr @.str, %T zeroinitializer }
define ptr @user() {
  ret ptr @table
}
define void @other() {
  ret void
}
"""
    cases = cases_of(compare(data.format(1) + code, data.format(2) + code), Style())
    assert {case.name: bool(case.reason) for case in cases if case.name in ("@user", "@other")} == {
        "@user": True,
        "@other": False,
    }


def test_a_skipped_function_is_read_on_demand():
    before, after = (FUNCTION("same", "x.a\n  x.b") + FUNCTION("f", op) for op in ("x.c", "x.d"))
    result = compare(before, after)
    names = [
        [shape.name for shape in pairing.after.document.shapes]
        for pairing in (result.pairing, result.pairing_with(["@same"]))
    ]
    assert ("x.b" in names[0], "x.b" in names[1]) == (False, True)

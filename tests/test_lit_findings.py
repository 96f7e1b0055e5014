"""How the changes of a lit test are grouped, worded and assigned to functions."""

from xml.etree import ElementTree

import pytest
from comparing import compare, findings

from irgitdiff.cli import main


def function(name, ops, prefixes=("CHECK",), checked=None):
    """A chain of ops, with checks as the update script writes them."""
    lines = [f"define i32 @{name}(i32 %t0) {{"]
    for prefix in prefixes:
        lines.append(f"; {prefix}-LABEL: @{name}(")
        for number, op in enumerate(checked or ops, 1):
            operand = f"[[TMP{number - 1}]]" if number > 1 else "[[TMP0:%.*]]"
            lines.append(f"; {prefix}-NEXT: [[TMP{number}:%.*]] = {op.replace('_', operand)}")
        lines += [f"; {prefix}-NEXT: ret i32 [[TMP{number}]]", ";"]
    lines += [f"  %t{number} = {op.replace('_', f'%t{number - 1}')}" for number, op in enumerate(ops, 1)]
    return "\n".join([*lines, f"  ret i32 %t{len(ops)}", "}", ""])


def told(before, after, **settings):
    return [(one.reason, list(one.symbols), one.message) for one in compare(before, after, **settings).mismatches]


OPS = ["add i32 _, 1", "shl i32 _, 2", "xor i32 _, 3"]
FROZEN = [OPS[0], "freeze i32 _", *OPS[1:]]
BOTH = "; RUN: a | FileCheck %s --check-prefix=SSE\n; RUN: b | FileCheck %s --check-prefix=AVX\n"


def test_an_inserted_op_is_one_finding_and_marks_no_renumbered_capture():
    before, after = function("f", OPS), function("f", OPS, checked=FROZEN)
    assert told(before, after) == [("check-changed", ["@f"], "in CHECK of @f: freeze was inserted before shl")]
    assert findings(compare(before, after)) == [
        ("check-changed", ["[[TMP1]]"], ["CHECK-NEXT: [[TMP2:%.*]] = freeze i32 [[TMP1]]", "[[TMP2]]"])
    ]


@pytest.mark.parametrize(("is_reversed", "verb"), [(False, "inserted"), (True, "removed")])
def test_a_capture_that_moves_to_an_earlier_mention_is_no_finding(is_reversed, verb):
    before = "; CHECK: add [[X:%.*]], 1\n; CHECK: ret [[X]]\n"
    sides = before, "; CHECK: call void @use([[X:%.*]])\n" + before.replace(":%.*", "")
    assert told(*sides[:: -1 if is_reversed else 1]) == [("check-changed", [], f"in CHECK: call was {verb} before add")]


def test_a_value_goes_by_the_line_that_makes_it():
    before = "; CHECK: phi [[N:%.*]]\n; CHECK: [[N]] = add\n; CHECK: [[M:%.*]] = sub\n; CHECK: ret [[N]]\n"
    assert told(before, before.replace("ret [[N]]", "ret [[M]]"))[0][2] == (
        "in CHECK: operand 0 of ret was the result of add (line 2), is now the result of sub (line 3)"
    )


def test_a_change_under_several_prefixes_is_one_finding():
    before, after = (BOTH + function("f", OPS, ("SSE", "AVX"), checked) for checked in (OPS, FROZEN))
    assert told(before, after) == [("check-changed", ["@f"], "in SSE and AVX of @f: freeze was inserted before shl")]


def test_unlike_changes_under_two_prefixes_stay_apart():
    before = BOTH + function("f", OPS, ("SSE", "AVX"))
    after = before.replace("]], 2", "]], 4", 1).replace("]], 2", "]], 5", 1)
    assert [message for *_, message in told(before, after)] == [
        "in SSE of @f: 2 became 4 in shl",
        "in AVX of @f: 2 became 5 in shl",
    ]


@pytest.mark.parametrize("ops", [FROZEN, OPS[1:], [*OPS[:2], "xor i32 _, 7"], [*OPS[:2], "or i32 _, 3"]])
def test_a_change_of_the_input_and_its_checks_is_one_finding(ops):
    ((reason, symbols, message),) = told(function("f", OPS), function("f", ops))
    assert reason != "check-changed"
    assert (symbols, message.rpartition("; ")[2]) == (["@f"], "likewise in CHECK")


def test_findings_of_two_severities_stay_apart():
    found = told(function("f", OPS), function("f", FROZEN), severity={"check-changed": "remark"})
    assert [reason for reason, *_ in found] == ["op-added", "check-changed"]


@pytest.mark.parametrize(("is_reversed", "verb"), [(False, "added"), (True, "removed")])
def test_each_new_test_case_is_one_finding(is_reversed, verb):
    cases = [function(name, ops, ("SSE", "AVX")) for name, ops in zip("fgh", (OPS, FROZEN, OPS[1:]), strict=True)]
    sides = BOTH + cases[0], BOTH + "".join(cases)
    assert told(*sides[:: -1 if is_reversed else 1]) == [
        (f"symbol-{verb}", [name], f"function {name} was {verb}, with its checks") for name in ("@g", "@h")
    ]


def test_a_new_case_takes_its_unlabelled_checks_and_its_diagnostics():
    first = "// CHECK: x.a\nfunc.func @f() {\n  x.a\n}\n"
    second = "// CHECK: x.b\nfunc.func @g() {\n  // expected-error @+1 {{bad}}\n  x.b\n}\n"
    assert told(first, first + second) == [("symbol-added", ["@g"], "function @g was added, with its checks")]


def test_a_new_case_in_another_language_is_one_finding():
    first = "// CHECK-LABEL: @f(\n// CHECK: ret void\nvoid f() {}\n"
    after = first + first.replace("f(", "g(")
    assert told(first, after) == [("text-changed", ["@g"], "1 line added, with its checks")]


@pytest.mark.parametrize(
    "layout",
    [
        "// CHECK: x.a\n{f}// CHECK: x.OP\n{g}",
        "{f}{g}// CHECK-LABEL: @f\n// CHECK: x.a\n// CHECK-LABEL: @g\n// CHECK: x.OP\n",
        "// CHECK: func.func @g\n// CHECK: x.OP\n{f}{g}",
        "{f}// -----\n{g}// CHECK: x.OP\n// -----\nfunc.func @h() {{\n}}\n",
        "func.func @g() {{\n// A long comment, which makes the function longer than its code.\n// CHECK: x.OP\n}}\n{f}",
        "// CHECK-LABEL: @f\n{f}func.func @g() {{\n// CHECK: x.OP\n}}\n",
    ],
)
def test_a_finding_belongs_to_the_function_that_it_is_about(layout):
    text = layout.format(f="func.func @f() {\n  x.a\n}\n", g="func.func @g() {\n  x.b\n}\n")
    assert told(text.replace("OP", "b"), text.replace("OP", "c")) == [
        ("check-changed", ["@g"], "in CHECK of @g: x.b became x.c")
    ]


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("CHECK-NEXT: ret", "CHECK: ret", "in CHECK of @f: `CHECK-NEXT` became `CHECK` in ret"),
        ("CHECK-LABEL:", "CHECK:", "in CHECK of @f: `CHECK-LABEL` became `CHECK`"),
        ("CHECK-NEXT: ret", "CHECK-NOT: ret", "in CHECK of @f: `CHECK-NEXT` became `CHECK-NOT`"),
        ("TMP1:%.*", "TMP1:.*", "in CHECK of @f: `%.*` became `.*` in add"),
        (
            "CHECK-NEXT: ret",
            "CHECK-NXT: ret",
            "in CHECK of @f: `CHECK-NEXT:` became `CHECK-NXT:`, so `ret i32 [[TMP3]]` is not checked",
        ),
        (";\n", "; CHECK-NOT: mul\n", "in CHECK of @f: `CHECK-NOT: mul` was added"),
        ("define", "; XFAIL: *\ndefine", "`XFAIL: *` was added"),
    ],
)
def test_sentences(old, new, message):
    before = function("f", OPS)
    assert told(before, before.replace(old, new))[0][2] == message


@pytest.mark.parametrize(("step", "theme"), [(1, "literals became captures"), (-1, "captures became literals")])
def test_a_change_of_style_is_one_finding_and_hides_no_other(step, theme):
    literal = "; CHECK: %0 = add %a, %b\n; CHECK: %1 = sub %0, %a\n; CHECK: ret %1\n"
    captured = (
        "; CHECK: [[X:%.*]] = add [[A:%.*]], [[B:%.*]]\n; CHECK: [[Y:%.*]] = sub [[X]], [[A]]\n; CHECK: ret [[X]]\n"
    )
    restyling, rewiring = (message for *_, message in told(*(literal, captured)[::step]))
    assert restyling.startswith(f"in CHECK: {theme}, such as")
    assert rewiring.startswith("in CHECK: operand 0 of ret was")


@pytest.mark.parametrize(
    ("line", "name"),
    [
        ("[[R:%.*]] = tail call i32 @f(i32 7)", "call"),
        ('%[[R:.*]]:2 = "x.op"(%{{.*}}) {k = 1}, 7', "x.op"),
        ("%{{.*}}, %1 = x.op 7", "x.op"),
        ("[[R:%[0-9]+]]:_(s32) = nsw G_ADD 7", "G_ADD"),
        ("renamable $eax = MOV32ri 7", "MOV32ri"),
        ("addl 7, %eax", "addl"),
    ],
)
def test_a_line_goes_by_its_op(line, name):
    before = f"; CHECK: {line}\n"
    assert told(before, before.replace("7", "8"))[0][2] == f"in CHECK: 7 became 8 in {name}"


def test_replaced_lit_lines_are_told_on_both_sides():
    before, after = "; RUN: a\n; XFAIL: *\n", "; RUN: a\n; REQUIRES: x86\n; UNSUPPORTED: windows\n"
    assert told(before, after) == [("check-changed", [], "`XFAIL: *` became 2 REQUIRES and UNSUPPORTED lines")]


def test_a_dimension_is_told_as_in_the_input():
    before = "// CHECK: x.a : tensor<4x8xf32>\n"
    assert told(before, before.replace("8", "16"))[0][2] == (
        "in CHECK: dimension 1 was 8, is 16, in `tensor<4x16xf32>` of x.a"
    )


def test_a_renamed_prefix_is_a_change_of_the_run_line_alone():
    before = BOTH + function("f", OPS, ("SSE", "AVX"))
    assert told(before, before.replace("AVX", "WIDE")) == [
        ("check-changed", [], "`--check-prefix=AVX` became `--check-prefix=WIDE` in RUN")
    ]


@pytest.mark.parametrize(("chosen", "expected"), [("f", [[], ["@f"]]), ("g", [[], ["@g"]])])
def test_function_chooses_checks_by_what_they_are_about(chosen, expected):
    text = "// RUN: opt -V\n// CHECK: x.V\nfunc.func @f() {\n}\nfunc.func @g() {\n  x.a // expected-error {{V}}\n}\n"
    found = told(text.replace("V", "a"), text.replace("V", "b"), chosen_symbols=[chosen])
    assert [symbols for _, symbols, _ in found] == expected


def test_junit_fails_the_function_whose_checks_changed(tmp_path):
    for name, checked in (("a.ll", OPS), ("b.ll", FROZEN)):
        (tmp_path / name).write_text(function("f", OPS) + function("g", OPS, checked=checked))
    paths = [str(tmp_path / name) for name in ("a.ll", "b.ll", "junit.xml")]
    assert main(["diff", "--no-config", *paths[:2], "--junit", paths[2]]) == 1
    cases = ElementTree.parse(paths[2]).iter("testcase")
    assert {case.get("name"): [one.get("type") for one in case.iter("failure")] for case in cases} == {
        "@f": [],
        "@g": ["check-changed"],
    }

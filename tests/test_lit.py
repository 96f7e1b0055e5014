"""What counts as a change of a lit test's directives."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from comparing import compare, findings

RUN = "; RUN: opt -S %s | FileCheck %s"
SHARED = f"{RUN} --check-prefixes=CHECK,ONE\n{RUN} --check-prefixes=CHECK,TWO"
INPUT = "define i32 @f(i32 %x) {\n  ret i32 %x\n}\n"


def lit(checks, run=RUN):
    return "\n".join([run, *(f"; {line}" for line in checks.split(" / ")), INPUT])


def reasons(before, after, run=RUN, **settings):
    return [one.reason for one in compare(lit(before, run), lit(after, run), **settings).mismatches]


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("CHECK: [[A:%.*]] = add / CHECK: ret [[A]]", "CHECK: [[B:%.*]] = add / CHECK: ret [[B]]"),
        ("CHECK: sub [[A:%.*]], [[B:%.*]] / CHECK: ret [[A]]", "CHECK: sub [[B:%.*]], [[A:%.*]] / CHECK: ret [[B]]"),
        ("CHECK: [[A:a]] / CHECK: [[A:b]] / CHECK: [[A]]", "CHECK: [[A:a]] / CHECK: [[B:b]] / CHECK: [[B]]"),
        ("CHECK: [[#%x,N:]] / CHECK: [[#%x,add(N,0x1f)]]", "CHECK: [[#%x,M:]] / CHECK: [[#%x,add(M,0x1f)]]"),
        ("CHECK: [[A:[[:alpha:]]+]] / CHECK: m[[[A]]]", "CHECK: [[B:[[:alpha:]]+]] / CHECK: m[[[B]]]"),
        ("CHECK: [[A:a]] / CHECK-NOT: [[A:b]] / CHECK: [[A]]", "CHECK: [[A:a]] / CHECK-NOT: [[B:b]] / CHECK: [[A]]"),
        ("CHECK: [[$A:a]] / CHECK: [[$A]]", "CHECK: [[A:a]] / CHECK: [[A]]"),
        ("CHECK: add  i32\t1, {{a  b}}", "  CHECK:add i32 1, {{a b}}  "),
        ("CHECK: a / CHECK: b", "CHECK: a /  / CHECK: b"),
    ],
)
def test_noise(before, after):
    assert reasons(before, after) == []


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("CHECK-NEXT: add", "CHECK: add"),
        ("CHECK-COUNT-3: add", "CHECK-COUNT-2: add"),
        ("CHECK-LABEL: @f( / CHECK: ret", "CHECK: @f( / CHECK: ret"),
        ("CHECK: add i32 1", "CHECK: add {{.*}} 1"),
        ("CHECK: [[A:%[0-9]+]] = add", "CHECK: [[A:.*]] = add"),
        ("CHECK: add 1, 2", "CHECK: add 1,2"),
        ("CHECK: f(a, b)", "CHECK: f( a, b)"),
        ("CHECK: a\f", "CHECK: a"),
        ("CHECK: float 1.0", "CHECK: float 1.00"),
        ("CHECK: {a = 1, b = 2}", "CHECK: {b = 2, a = 1}"),
        ("CHECK-DAG: add / CHECK-DAG: sub", "CHECK-DAG: sub / CHECK-DAG: add"),
        ("CHECK: [[A:a]] / CHECK: [[A:b]] = xor [[A]]", "CHECK: [[A:a]] / CHECK: [[B:b]] = xor [[A]]"),
        ("CHECK: [[A:a]] / CHECK-NOT: [[A]] / CHECK: [[A:b]]", "CHECK: [[A:a]] / CHECK-NOT: [[A]] / CHECK: [[B:b]]"),
        ("CHECK: [[A:a]] / CHECK-COUNT-2: [[A]] [[A:b]]", "CHECK: [[A:a]] / CHECK-COUNT-2: [[A]] [[B:b]]"),
        ("CHECK: [[#N:]] / CHECK: [[#N+1]]", "CHECK: [[#N:]] / CHECK: [[#N+2]]"),
        ("CHECK: [[#N:]] / CHECK: [[S:s]]", "CHECK: [[#N:]] / CHECK: [[N:s]]"),
        ("CHECK: ret [[GIVEN]]", "CHECK: ret [[OTHER]]"),
        ("CHECK{LITERAL}: [[a:b]] [[a]]", "CHECK{LITERAL}: [[c:b]] [[c]]"),
        ("CHECK: {{[[a:b]]}}", "CHECK: {{[[c:b]]}}"),
        ("CHECK: mov %r8, %rax", "CHECK: mov %r9, %rax"),
        ("CHECK: add x0, x0, #4", "CHECK: add x0, x0, #8"),
        ('CHECK: c"%s = 1"', 'CHECK: c"%d = 1"'),
        ("CHECK: return %arg0: i32", "CHECK: return %arg1: i32"),
        (
            "CHECK: x.op ins(%a: f32) / CHECK-SAME: outs(%b: f32)",
            "CHECK: x.op ins(%a: f32) / CHECK-SAME: outs(%c: f32)",
        ),
        ("CHECK: func.call @g(%a: i32)", "CHECK: func.call @g(%b: i32)"),
        ("CHECK: calyx.assign %a = %b", "CHECK: calyx.assign %c = %b"),
        ("CHECK: define void @f(ptr byval(%S) %p)", "CHECK: define void @f(ptr byval(%T) %p)"),
        ("CHECK-LABEL: @M( / CHECK-SAME: in %clk: i1", "CHECK-LABEL: @M( / CHECK-SAME: in %clock: i1"),
        ("CHECK: error:", "CHECK: warning:"),
        ("CHECK: %w = firrtl.wire", "CHECK: %v = firrtl.wire"),
        ("CHECK: %0 = firrtl.wire", "CHECK: %v = firrtl.wire"),
        (
            "CHECK-LABEL: @e / CHECK: %0 = a / CHECK-LABEL: @f / CHECK: ret %0",
            "CHECK-LABEL: @e / CHECK: %1 = a / CHECK-LABEL: @f / CHECK: ret %1",
        ),
        ("CHECK: ret", "CHEKC: ret"),
        ("CHECK-NEXT: ret", "CHECK-NXT: ret"),
        ("CHECK: ret", "CHECK : ret"),
        ("CHECK: ret", "COM: CHECK: ret"),
        ("CHECK: ret", "MY-CHECK: ret"),
        ("see CHECK: add", "see CHECK: sub"),
        ("REQUIRES: asserts", "REQUIRES: asserts, x86"),
        ("CHECK: ret", "XFAIL: * / CHECK: ret"),
        ("RUN: true 'a b'", "RUN: true 'a  b'"),
    ],
)
def test_a_changed_expectation_is_an_error(before, after):
    assert "check-changed" in reasons(before, after)
    assert "check-changed" in reasons(after, before)


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("CHECK: %0 = add / CHECK: %1 = sub %0", "CHECK: %1 = add / CHECK: %2 = sub %1"),
        ("CHECK: br label %3 / CHECK: 3:", "CHECK: br label %4 / CHECK: 4:"),
        ("CHECK: cf.br ^bb1 / CHECK: ^bb1(%1: i32):", "CHECK: cf.br ^bb2 / CHECK: ^bb2(%2: i32):"),
        (
            "CHECK-LABEL: @f( / CHECK-SAME: i32 %0) / CHECK: ret %0",
            "CHECK-LABEL: @f( / CHECK-SAME: i32 %1) / CHECK: ret %1",
        ),
        ("CHECK: func.func @f(%arg0: i1) / CHECK: x.a %arg0", "CHECK: func.func @f(%arg1: i1) / CHECK: x.a %arg1"),
        ("CHECK: scf.for %i1 = %a iter_args(%x1 = %b)", "CHECK: scf.for %i2 = %a iter_args(%x2 = %b)"),
        ("CHECK: affine.parallel (%i1, %j1) = (0, 0)", "CHECK: affine.parallel (%i2, %j2) = (0, 0)"),
        ("CHECK: # %bb.1: # %loop", "CHECK: # %bb.2: # %loop"),
        ("CHECK: jne .LBB0_1 / CHECK: .LBB0_1:", "CHECK: jne .LBB0_2 / CHECK: .LBB0_2:"),
        ("CHECK: load !range !0 / CHECK: !0 = !{}", "CHECK: load !range !1 / CHECK: !1 = !{}"),
        ("CHECK: call #0 / CHECK: attributes #0 = {", "CHECK: call #1 / CHECK: attributes #1 = {"),
        ("CHECK: #map = x / CHECK: a.b #map", "CHECK: #map1 = x / CHECK: a.b #map1"),
        ("CHECK: [[$A:a]] / CHECK-LABEL: @f / CHECK: [[$A]]", "CHECK: [[A:a]] / CHECK-LABEL: @f / CHECK: [[A]]"),
    ],
)
def test_renumbered_literals_are_one_remark(before, after):
    assert reasons(before, after) == ["name-changed"]


@pytest.mark.parametrize("prefix", ["OFF", "COM: CHECK", "MY-CHECK"])
def test_what_filecheck_passes_over_is_a_comment(prefix):
    assert reasons(f"{prefix}: add", f"{prefix}: sub") == ["comment-changed"]


@pytest.mark.parametrize(
    "run",
    [
        f"{RUN} --check-prefix=ONE",
        f"{RUN} -check-prefix ONE",
        f"{RUN} \\\n; RUN:   --check-prefixes='TWO,ONE'",
        "; DEFINE: %{check} = FileCheck %s --check-prefix=%{prefix}\n; RUN: %{check}",
        "; RUN: %check --check-prefix=O%os",
    ],
)
def test_the_run_lines_enable_prefixes(run):
    assert reasons("ONE: add", "ONE: sub", run) == ["check-changed"]
    assert reasons("CHECK: add", "CHECK: sub", run) == ["check-changed"]


@pytest.mark.parametrize(
    ("options", "before", "after", "expected"),
    [
        ("--strict-whitespace", "CHECK: a b", "CHECK: a  b", ["check-changed"]),
        ("--strict-whitespace", "CHECK: a b", "CHECK:  a b ", []),
        ("--strict-whitespace --match-full-lines", "CHECK: a b", "CHECK: a b ", ["check-changed"]),
        ("--strict-whitespace --match-full-lines", "CHECK: a b", "CHECK:  a b", ["check-changed"]),
        ("--implicit-check-not='[[A]]'", "CHECK: [[A:a]]", "CHECK: [[B:a]]", ["check-changed"]),
        ("-DA=1", "CHECK: [[A:a]]", "CHECK: [[B:a]]", []),
        ("--comment-prefixes=SKIP", "COM: CHECK: a", "COM: CHECK: b", ["check-changed"]),
        (
            "--enable-var-scope",
            "CHECK: [[$A:a]] / CHECK-LABEL: @f / CHECK: [[$A]]",
            "CHECK: [[A:a]] / CHECK-LABEL: @f / CHECK: [[A]]",
            ["check-changed"],
        ),
    ],
)
def test_options_of_filecheck(options, before, after, expected):
    assert reasons(before, after, f"{RUN} {options}") == expected


@pytest.mark.parametrize(
    ("before", "after", "is_equal"),
    [
        ("CHECK: [[A:a]] = x / ONE: [[A]] / TWO: [[A]]", "CHECK: [[B:a]] = x / ONE: [[B]] / TWO: [[B]]", True),
        (
            "ONE: [[A:a]] = x / TWO: [[A:b]] = y / CHECK: [[A]]",
            "ONE: [[B:a]] = x / TWO: [[B:b]] = y / CHECK: [[B]]",
            True,
        ),
        ("ONE: a / TWO: b", "TWO: b / ONE: a", True),
        ("ONE: a / CHECK: b", "CHECK: b / ONE: a", False),
        ("CHECK: [[A:a]] / CHECK: [[B:a]] / ONE: [[A]]", "CHECK: [[A:a]] / CHECK: [[B:a]] / ONE: [[B]]", False),
        (
            "CHECK: [[A:a]] = x / CHECK: [[B:a]] = x / ONE: [[A]]",
            "CHECK: [[B:a]] = x / CHECK: [[A:a]] = x / ONE: [[A]]",
            False,
        ),
        ("CHECK: [[A:a]] / ONE: [[A:b]] / CHECK: [[A]]", "CHECK: [[A:a]] / ONE: [[B:b]] / CHECK: [[A]]", False),
        (
            "CHECK: f [[A:a]] / ONE: [[B:b]] = x / CHECK: g [[A]]",
            "CHECK: f [[A:a]] / ONE: [[A:b]] = x / CHECK: g [[A]]",
            False,
        ),
        (
            "ONE: f [[A:a]] / TWO: f [[A:a]] / TWO: [[B:b]] = x / CHECK: g [[A]]",
            "ONE: f [[A:a]] / TWO: f [[A:a]] / TWO: [[A:b]] = x / CHECK: g [[A]]",
            False,
        ),
        ("CHECK: a", "ONE: a", False),
    ],
)
def test_the_prefixes_of_a_command_share_variables_and_order(before, after, is_equal):
    for sides in ((before, after), (after, before)):
        assert reasons(*sides, SHARED) == [] if is_equal else "check-changed" in reasons(*sides, SHARED)


def test_a_run_line_may_be_broken_anywhere():
    broken = "; RUN: opt -S \\\n; RUN:     %s | FileCheck   %s"
    assert compare(lit("CHECK: a"), lit("CHECK: a", broken)).mismatches == []


def test_checks_may_move_around_their_input():
    assert compare(f"; CHECK: ret\n{INPUT}", INPUT.replace("{\n", "{\n; CHECK: ret\n")).mismatches == []


def diagnosed(body):
    return "func.func @f() {\n" + body.replace(" / ", "\n") + "\n}\n"


@pytest.mark.parametrize(
    ("after", "expected"),
    [
        ("// expected-error @below {{bad}} / x.a / x.a", []),
        ("x.a // expected-error {{bad}} / x.a", []),
        (" /  / x.a / // expected-error@above {{bad}} / x.a", []),
        ("x.a / // expected-error @+1 {{bad}} / x.a", ["check-changed"]),
        ("// expected-error @+1 {{bad}} /  / x.a / x.a", ["check-changed"]),
        ("// expected-error @+1 {{bad }} / x.a / x.a", ["check-changed"]),
        ("// expected-warning @+1 {{bad}} / x.a / x.a", ["check-changed"]),
        ("x.a / x.a", ["check-changed"]),
    ],
)
def test_an_expected_diagnostic_is_its_text_and_its_statement(after, expected):
    comparison = compare(diagnosed("// expected-error @+1 {{bad}} / x.a / x.a"), diagnosed(after), language="mlir")
    assert [one.reason for one in comparison.mismatches] == expected


@pytest.mark.parametrize(
    ("after", "expected"),
    [
        (" / // CHECK: [[@LINE+1]]:1 / x.a / x.b", ["name-changed"]),
        ("x.a / // CHECK: [[@LINE+1]]:1 / x.b", ["check-changed", "name-changed"]),
    ],
)
def test_a_line_number_is_a_statement(after, expected):
    comparison = compare(diagnosed("// CHECK: [[@LINE+1]]:1 / x.a / x.b"), diagnosed(after), language="mlir")
    assert [one.reason for one in comparison.mismatches] == expected


C_TEST = """\
// RUN: %clang_cc1 -emit-llvm -verify=mine %s -o - | FileCheck %s
// CHECK-LABEL: @twice(
// CHECK: [[A:%.*]] = shl i32 {{.*}}, 1
int twice(int x) {
  return 2 * x; // CHECK: ret i32 [[A]]
  x++; // mine-warning {{never run}}
}
"""


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ("[[A", "[[SHL", []),
        ("shl", "mul", [("check-changed", ["shl"], ["mul"])]),
        ("2 * x", "3 * x", [("text-changed", ["2"], ["3"])]),
        ("  return", "   return", [("text-changed", ["return"], ["return"])]),
        ("x++;", "x--;", [("text-changed", ["+", "+"], ["-", "-"])]),
        ("x++;", "x++", [("text-changed", [";"], [""])]),
        ("\n}", "\n;\n}", [("text-changed", [], [";"])]),
        ("\n}", "\n//\n}", []),
        ("never", "not", [("check-changed", ["{{never run}}"], ["{{not run}}"])]),
    ],
)
def test_the_rest_of_a_file_in_another_language_is_text(old, new, expected):
    comparison = compare(C_TEST, C_TEST.replace(old, new))
    assert (comparison.language, findings(comparison)) == ("text", expected)


def test_the_language_text_reads_no_directives():
    assert reasons("CHECK: [[A:a]]", "CHECK: [[B:a]]", language="text") == ["text-changed"]


def test_prose_before_a_directive_is_a_comment():
    assert reasons("one CHECK: [[A:a]]", "two CHECK: [[B:a]]") == ["comment-changed"]


def test_a_string_makes_no_test():
    text = '@s = constant [8 x i8] c"CHECK: a"\n'
    assert [one.reason for one in compare(text, text.replace(": a", ": b")).mismatches] == ["constant-changed"]


def test_a_label_makes_no_test():
    text = "define void @f() {\n  br label %CHECK\nCHECK:\n  ret void\n}\n"
    assert compare(text, text.replace("CHECK", "end")).mismatches == []


def test_directives_need_no_comment_mark_if_a_command_reads_them():
    text = "RUN: tool | FileCheck %s\nCHECK: [[A:a]] [[A]]\n"
    assert compare(text, text.replace("[[A", "[[B")).mismatches == []


def test_the_upgrade_step_gives_the_old_verdict():
    comparison = compare(lit("CHECK: add"), lit("CHECK: sub", f"{RUN} -v"), severity={"check-changed": "remark"})
    assert comparison.equal
    assert [(one.severity, one.reason) for one in comparison.mismatches] == [("remark", "check-changed")] * 2


@pytest.mark.parametrize(
    "settings", [{"severity": {"attribute-changed": "ignore"}}, {"ignored_attributes": ["k"]}, {"rtol": 1.0}]
)
def test_what_excuses_the_input_excuses_no_check(settings):
    assert reasons("CHECK: x.a {k = 1.0}", "CHECK: x.a {k = 1.5}", **settings) == ["check-changed"]


def test_an_ignored_function_takes_its_checks_along():
    assert reasons("CHECK-LABEL: @f( / CHECK: add", "CHECK-LABEL: @f( / CHECK: sub", ignored_symbols=["f"]) == []


@pytest.mark.parametrize(
    "pattern", ["[[", "[[A:", "{{", "[[#]] [[#@LINE]]", "(" * 500, "\x01\x02\x03", "[[@X]]", "é[[é]]"]
)
def test_a_malformed_pattern_is_still_compared(pattern):
    assert reasons(f"CHECK: a {pattern}", f"CHECK: b {pattern}") == ["check-changed"]


def test_a_file_without_directives_imports_none_of_this():
    program = (
        "import sys, irgitdiff; irgitdiff.compare(*sys.argv[1:]);"
        "print([name for name in sys.modules if name.startswith(('irgitdiff.lit', 'irgitdiff.languages.checks'))])"
    )
    command = [sys.executable, "-c", program, INPUT, INPUT.replace("i32", "i64")]
    assert subprocess.run(command, capture_output=True, text=True, check=True).stdout == "[]\n"


@pytest.mark.skipif(not shutil.which("FileCheck-22"), reason="needs FileCheck-22, from llvm-22-tools")
def test_filecheck_tells_apart_nothing_that_is_equal():
    script = Path(__file__).parent.parent / "scripts" / "differential_checks.py"
    done = subprocess.run([sys.executable, script, "--mutants", "60"], capture_output=True, text=True, check=False)
    assert (done.returncode, "equal, not told apart" in done.stdout) == (0, True), done.stdout + done.stderr


def test_check_lines_that_nothing_runs_and_one_side_lacks_are_comments():
    plain, checked = "%0 = x.a\n", "// CHECK: x.a\n%0 = x.a\n"
    assert [found.reason for found in compare(plain, checked).mismatches] == ["comment-changed"]
    run = "// RUN: x-opt %s | FileCheck %s\n"
    assert not compare(run + checked, run + plain).equal


PARTS = """\
; RUN: split-file %s %t
; RUN: opt -S %t/a.ll | FileCheck %t/a.ll
;--- a.ll
target datalayout = "e-i64:64"
; CHECK-LABEL: @f(
define void @f() {
  ret void
}
; CHECK-LABEL: @g(
define void @g() {
  ret void
}
;--- b.ll
; CHECK-LABEL: @h(
define void @h() {
  ret void
}
"""


def with_line_moved(text, line, before):
    return text.replace(f"{line}\n", "").replace(before, f"{line}\n{before}")


@pytest.mark.parametrize(
    ("line", "before", "message"),
    [
        (";--- b.ll", "define void @h", "the check of @h moved from the part b.ll to the part a.ll"),
        (";--- b.ll", "define void @g", "@g moved from the part a.ll to the part b.ll"),
        (";--- b.ll", "; CHECK-LABEL: @g", "@g and the check of @g moved from the part a.ll to the part b.ll"),
        (";--- a.ll", "; CHECK-LABEL: @f", "datalayout moved from the part a.ll to the lines above the parts"),
    ],
)
def test_what_passes_to_another_part_of_split_file_is_one_error(line, before, message):
    (found,) = compare(PARTS, with_line_moved(PARTS, line, before)).mismatches
    assert (found.reason, found.message) == ("check-changed", message)


@pytest.mark.parametrize("marker", [";--- c.ll\n", ""])
def test_the_markers_of_split_file_are_directives(marker):
    after = PARTS.replace(";--- b.ll\n", marker)
    assert [one.reason for one in compare(PARTS, after).mismatches] == ["check-changed"]
    assert compare(*(text.replace("split-file", "cat") for text in (PARTS, after))).equal


def test_functions_may_be_reordered_within_a_part():
    function = "define void @f() {\n  ret void\n}"
    assert compare(PARTS, with_line_moved(PARTS, function, ";--- b.ll")).equal


@pytest.mark.parametrize(
    "run",
    [
        f"{RUN} %if linux %{{--check-prefix=x86%}} %else %{{--check-prefix=B%}}",
        f"{RUN} %if mac %{{--check-prefix=B%}} %else %{{%if linux %{{--check-prefix=x86%}}%}}",
        f"{RUN} --check-prefixes=CHECK%if linux %{{,x86%}}",
        f"{RUN} --check-prefixes=CHECK" + "".join(f"%if f{n} %{{,P{n}%}}" for n in range(40)) + "%if a %{,x86%}",
        f"{RUN} --check-prefixes=CHECK%if a %{{,x86%}}" + "".join(f"%if f{n} %{{,P{n}%}}" for n in range(40)),
        f"; DEFINE: %{{p}} = B\n; REDEFINE: %{{p}} = x86\n{RUN} --check-prefix=%{{p}}",
        f"{RUN} --check-prefix=%target-cpu",
    ],
)
def test_a_prefix_that_a_substitution_gives_is_read(run):
    assert reasons("x86: ret i32 1", "x86: ret i32 2", run) == ["check-changed"]


def test_a_defined_command_has_the_options_of_its_use_too():
    run = "; DEFINE: %{check} = FileCheck %s --strict-whitespace --check-prefix=ALL\n; RUN: %{check} --check-prefix=A"
    assert reasons("ALL: a / A: b", "A: b / ALL: a", run) == ["check-changed"]
    assert reasons("A: a b", "A: a  b", run) == ["check-changed"]


def test_a_keyword_between_the_lines_of_a_command_is_read():
    before = lit("CHECK: ret", "; RUN: opt %s \\\n; REQUIRES: asserts\n; RUN: | FileCheck %s")
    assert [one.reason for one in compare(before, before.replace("asserts", "x86")).mismatches] == ["check-changed"]


def test_an_expected_diagnostic_keeps_its_branch_of_the_preprocessor():
    def source(place):
        lines = ["// RUN: %clang_cc1 -verify %s", "#ifdef A", "#else", "#endif", "int x = y;"]
        lines.insert(place, f"// expected-error@+{5 - place} {{{{undeclared}}}}")
        return "\n".join(lines)

    assert [compare(source(1), source(place)).equal for place in range(1, 5)] == [True, False, False, True]
    assert not compare(source(2), source(3)).equal


def in_parts(**parts):
    return "; RUN: split-file %s %t\n" + "".join(
        f";--- {name.replace('_', '.')}\n{text}" for name, text in parts.items()
    )


def test_each_part_needs_its_own_definitions():
    first, second, group = "declare void @f() #0\n", "declare void @g()\n", "attributes #0 = { cold }\n"
    before, after = in_parts(a_ll=first + group, b_ll=second), in_parts(a_ll=first, b_ll=second + group)
    (found,) = compare(before, after).mismatches
    assert found.message == "the part a.ll uses #0, which only another part defines"
    assert not compare(after, before).equal
    assert compare(before, before.replace("#0", "#1")).equal


def test_a_part_that_is_no_ir_counts_as_text():
    before, after = (in_parts(a_ll=INPUT, list_txt=words) for words in ("foo bar\n", "foo\nbar\n"))
    assert [one.message for one in compare(before, after).mismatches] == ["the part list.txt, which is no IR, changed"]
    assert compare(before, before.replace("%x", "%y")).equal


@pytest.mark.parametrize("command", ["sed -e 's/^;T1 //' %s", "sed -e s/.T1:// %s", "cat %s | sed 's|; *T1||'"])
def test_a_comment_that_sed_makes_code_of_counts(command):
    run = f"; RUN: {command} | opt -S | FileCheck %s"
    assert reasons("T1 @x = global i32 1", "T1 @x = global i32 2", run) == ["check-changed"]
    assert reasons("T2 one", "T2 two", run) == ["comment-changed"]


def test_a_split_marker_of_the_tests_own_counts():
    text = '// RUN: mlir-opt %s -split-input-file="// ==""==="\nx.a %v\n// =====\nx.b %v\n'
    for after in (text.replace("// =====\n", ""), text.replace("// =====\nx.b %v\n", "x.b %v\n// =====\n")):
        assert [one.reason for one in compare(text, after).mismatches] == ["check-changed"]


def test_an_unused_alias_counts_if_an_expectation_points_at_it():
    text = "// RUN: mlir-opt %s -verify-diagnostics\n// expected-error @+1 {{bad}}\n#else = affine_map<(d0) -> (d1)>\n"
    text += "// expected-error @+1 {{worse}}\nx.op %a\n"
    assert [one.reason for one in compare(text, text.replace("(d1)", "(d0)")).mismatches] == ["check-changed"]
    assert compare(text, text.replace("#else", "#map")).equal

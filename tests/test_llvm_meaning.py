"""What looks like noise in LLVM IR and has a meaning, and the other way round."""

import shutil
import subprocess

import pytest
from test_llvm import BRANCHES, DEBUG, LOCATION, findings, function, llvm, reasons, swapped

from irgitdiff.engine import read
from irgitdiff.ir.node import LABEL
from irgitdiff.ir.source import Source
from irgitdiff.languages import outline
from irgitdiff.render.stable import with_stable_names
from irgitdiff.settings import Settings


def document_of(text):
    return read(Source(text), Settings(language="llvm"))


def written(text, is_wanted):
    document = document_of(text)
    nodes = ((row, node) for row in range(len(document.shapes)) for node in document.row_parts(row).walk())
    return [text[slice(*document.span(row, node))] for row, node in nodes if is_wanted(node)]


def assert_differ(before, after, expected):
    assert reasons(before, after) == expected
    assert len({with_stable_names(text, document_of, outline, ()) for text in (before, after)}) == 2


@pytest.mark.parametrize(
    ("instruction", "operands"),
    [
        ("store i32 1, ptr %p, align 4, !tbaa !0", ["1", "%p"]),
        ("%r = fsub fast float +inf, %a", ["+inf", "%a"]),
        (
            "call void (ptr, ...) @g(ptr noundef null, i32 range(i32 0, 5) 0, ptr byval({ i8 }) @h) #0",
            ["@g", "null", "0", "@h"],
        ),
        ('call void %p(metadata !"x") [ "deopt"(i8 1) ]', ["%p", '!"x"', "1"]),
        (
            "store { i8, ptr } { i8 1, ptr @g }, ptr getelementptr inbounds (i8, ptr @g, i64 4)",
            ["{ i8 1, ptr @g }", "getelementptr inbounds (i8, ptr @g, i64 4)"],
        ),
        ("%r = add <2 x i8> splat (i8 1), <i8 1, i8 2>", ["splat (i8 1)", "<i8 1, i8 2>"]),
        ("%r = phi [1 x i8] [ [i8 1], %x ], [ %a, %y ]", ["[i8 1]", "%a"]),
        ("switch i32 %a, label %x [ i32 7, label %y ]", ["%a", "7"]),
        ("%r = getelementptr [4 x i8], ptr no_cfi @g, i64 0", ["no_cfi @g", "0"]),
        ("%r = extractvalue { i8 } %a, 0", ["%a"]),
        ("%r = landingpad { ptr, i32 } cleanup catch ptr null", ["null"]),
        ("%r = atomicrmw add ptr %p, i32 1 seq_cst", ["%p", "1"]),
    ],
)
def test_operands_are_marked_in_written_order(instruction, operands):
    text = function(instruction, rest="@v = global i8 1")
    assert written(text, lambda node: node.is_operand) == operands


def test_a_label_spans_its_name():
    text = function('br label %"a b"', '"a b": br label %for.end', "for.end:", "ret i32 0")
    assert written(text, lambda node: node.kind == LABEL) == ["", '%"a b"', '"a b"', "%for.end", "for.end"]


def in_section(name, section):
    return f'@{name} = global i8 0, section "{section}"'


@pytest.mark.parametrize(
    "pair",
    [
        [in_section("a", "s"), in_section("b", "s")],
        ['@a = private constant i8 1, section "s"', '@b = private constant i8 2, section "\\73"'],
        [function("ret void", header=f'\ndefine void @{name}() section ".init"') for name in "ab"],
        [f'@{name} = global i8 0 #0\nattributes #0 = {{ "bss-section"="s" }}' for name in "ab"],
    ],
)
def test_one_section_keeps_its_order(pair):
    assert_differ("\n".join(pair), "\n".join(pair[::-1]), ["op-moved"])


def test_a_section_may_pass_other_symbols():
    a, b, x, y, plain = *(in_section(*pair) for pair in ("as", "bs", "xt", "yt")), "@plain = global i8 0"
    assert llvm("\n".join([a, b, x, y, plain]), "\n".join([plain, x, a, y, b])).equal


def lone(attributes, name="f", group="#0"):
    return f"; Function Attrs: {attributes}\n" + function("ret void", header=f"define void @{name}() {group}")


def test_a_comment_stands_for_a_group_that_is_not_in_the_file():
    before, after = lone("cold nounwind"), lone("hot nounwind")
    ((_, old, new),) = findings(llvm(before, after))
    assert ("".join(old), "".join(new)) == ("cold", "hot")
    for rest in ("", "declare void @g() #1\nattributes #1 = { cold }"):
        assert_differ(before + rest, after + rest, ["definition-changed"])
    assert not llvm(before, before.partition("\n")[2]).equal
    assert not llvm(before, lone("cold nounwind", group="#1")).equal
    assert reasons(before, after, ignored_attributes=["cold", "hot"]) == []
    assert reasons(lone("nounwind readnone"), lone("nounwind memory(none)")) == []
    assert reasons(*(text + "attributes #0 = { cold }" for text in (before, after))) == []


def test_each_dump_of_a_log_has_its_own_comment():
    assert not llvm(lone("cold") + lone("hot", "g"), lone("cold") + lone("naked", "g")).equal


MAP = """
@table = global ptr null, !dbg !0
@other = global ptr null, !dbg !9
!0 = !DIGlobalVariableExpression(var: !1, expr: !DIExpression())
!1 = distinct !DIGlobalVariable(name: "table", line: 4, type: !2)
!2 = distinct !DICompositeType(tag: DW_TAG_structure_type, elements: !{!3, !4})
!3 = !DIDerivedType(tag: DW_TAG_member, name: "key", baseType: !5)
!4 = !DIDerivedType(tag: DW_TAG_member, name: "value", baseType: !6)
!5 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !7)
!6 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !8)
!7 = !DIBasicType(name: "short", size: 16)
!8 = !DIBasicType(name: "char", size: 8)
!9 = !DIGlobalVariableExpression(var: !10, expr: !DIExpression())
!10 = distinct !DIGlobalVariable(name: "other", line: 4, type: !5)
"""
SIGNS_OF_BPF = [
    'target triple = "bpfel"',
    '@m = global i8 0, section ".maps"',
    "declare ptr @llvm.preserve.struct.access.index.p0.p0(ptr, i32, i32)",
]
EDITS_OF_MAP = [("size: 16", "size: 32"), ('"key", baseType: !5', '"key", baseType: !6'), ("!{!3, !4}", "!{!4, !3}")]


@pytest.mark.parametrize("sign", SIGNS_OF_BPF)
def test_for_bpf_debug_info_is_code(sign):
    for after in [MAP.replace(*edit) for edit in EDITS_OF_MAP] + [swapped(MAP, "!dbg !0", "!dbg !9")]:
        assert_differ(sign + MAP, sign + after, ["definition-changed"])
        assert reasons(MAP, after) == ["debug-info-changed"]
    assert reasons(sign + MAP, sign + swapped(MAP, "!5", "!8").replace("line: 4", "line: 6")) == []


def test_an_excused_edit_of_the_code_hides_nothing_of_bpf():
    before = SIGNS_OF_BPF[0] + BRANCHES + MAP
    after = before.replace("sub i32 0", "sub nsw i32 0").replace(*EDITS_OF_MAP[1])
    assert not llvm(before, after, severity={"attribute-changed": "ignore"}).equal


def test_a_relocation_counts_with_all_of_its_type():
    before, after = (
        SIGNS_OF_BPF[0] + MAP + function(f"call void @g(), !llvm.preserve.access.index {node}") for node in ("!5", "!6")
    )
    assert not llvm(before, after).equal


def marked_lines(before, after):
    comparison = llvm(before, after)
    (remark,) = [one for one in comparison.mismatches if one.reason == "debug-info-changed"]
    return [
        sorted({source.line_of(mark.start) for mark in marks})
        for source, marks in ((comparison.before, remark.before), (comparison.after, remark.after))
    ]


@pytest.mark.parametrize(
    ("text", "old", "new"),
    [
        *((MAP, *edit) for edit in EDITS_OF_MAP),
        (MAP, "baseType: !8", "baseType: !2"),
        (DEBUG, "!{!4, !5}", "!{!5}"),
        (DEBUG, '"sum"', '"total"'),
        (DEBUG, "retainedNodes: !6", "retainedNodes: !8"),
        (DEBUG, "i32 %r, !5", "i32 %r, !4"),
        (DEBUG, "i32 %r, !5", "i32 %a, !5"),
    ],
    ids=lambda value: value[:25],
)
def test_a_remark_on_debug_info_marks_the_edited_line_alone(text, old, new):
    line = text.count("\n", 0, text.index(old)) + 1
    assert marked_lines(text, text.replace(old, new)) == [[line], [line]]


def test_a_new_record_is_marked_and_not_one_like_it():
    after = DEBUG.replace("  %r =", "  %x = freeze i32 %a\n    #dbg_value(i32 %x, !4, !DIExpression(), !7)\n  %r =")
    assert marked_lines(DEBUG, after) == [[], [5]]


SCOPES = '!0 = !{!1}\n!1 = distinct !{!1, !2, !"g: argument 0"}\n!2 = distinct !{!2, !"g"}'


@pytest.mark.parametrize(
    ("use", "is_scope"),
    [
        ("load i8, ptr %p, !alias.scope !0", True),
        ("load i8, ptr %p, !noalias !{!1}", True),
        ("call void @llvm.experimental.noalias.scope.decl(metadata !0)", True),
        ("load i8, ptr %p, !my.noalias !0", False),
    ],
)
def test_descriptions_of_alias_scopes_are_noise(use, is_scope):
    before = function(use, rest=SCOPES)
    for old, new in ("argument 0", "%to"), ('!"g"', '!"h"'), (', !"g"', ""):
        assert llvm(before, before.replace(old, new)).equal == is_scope


def test_a_string_that_is_a_scopes_identity_counts():
    before = function("load i8, ptr %p, !noalias !0", rest='!0 = !{!1}\n!1 = !{!"a", !2}\n!2 = !{!"d"}')
    assert not llvm(before, before.replace('"a"', '"b"')).equal


def test_only_turning_on_debug_info_excuses_which_loops_share_a_node():
    def loops(second, rest="", hint="x"):
        nodes = f'!0 = distinct !{{!0, !2}}\n!1 = distinct !{{!1, !{{!"{hint}"}}}}\n!2 = !{{!"x"}}\n{rest}'
        return function("a: br label %a, !llvm.loop !0", f"b: br label %b, !llvm.loop {second}", rest=nodes)

    assert llvm(loops("!0"), loops("!1", LOCATION)).equal
    assert not llvm(loops("!0"), loops("!1", LOCATION, hint="y")).equal
    assert not llvm(loops("!0"), loops("!1")).equal
    assert not llvm(loops("!0", LOCATION), loops("!1", LOCATION)).equal


PROGRAM = """
struct pair { long a[9]; };
static inline void scale(float *__restrict to, const float *__restrict from, int n) {
#pragma clang loop vectorize(enable) unroll_count(2)
  for (int i = 0; i < n; i++) to[i] = from[i] * 3;
}
static inline const char *skip(const char *p) { while (*p == ' ') p++; return p; }
void both(float *a, float *b, int n) { scale(a, b, n); scale(b, a, n); }
struct pair gap(const char *p, const char *q) { struct pair r = {{skip(p) - skip(q)}}; return r; }
"""


@pytest.mark.skipif(not shutil.which("clang-22"), reason="needs clang-22")
@pytest.mark.parametrize("language", ["c", "c++"])
@pytest.mark.parametrize("level", ["-O0", "-O2"])
def test_debug_info_and_value_names_from_clang_give_no_error(language, level):
    def compiled(*options):
        command = ["clang-22", f"-x{language}", level, *options, "-S", "-emit-llvm", "-", "-o", "-"]
        return subprocess.run(command, input=PROGRAM, capture_output=True, text=True, check=True).stdout

    plain = compiled()
    assert reasons(plain, compiled("-g")) == ["debug-info-changed"]
    assert reasons(plain, compiled("-fno-discard-value-names")) == []


ARGUMENTS = ["i32 0", "i64 noundef 17", "ptr null", "ptr nonnull @g", "float +inf", "ptr undef"]
ARGUMENTS += ['metadata !"x"', "metadata !DIExpression()"]


@pytest.mark.parametrize("argument", ARGUMENTS)
def test_an_argument_is_no_attribute(argument):
    def calling(*arguments):
        return function(f"call void (...) @log({', '.join(arguments)})")

    for others in [], ["ptr %p"]:
        with_it, without = calling(*others, argument), calling(*others)
        assert_differ(with_it, without, ["operand-changed"])
        assert_differ(without, with_it, ["operand-changed"])
    for other in set(ARGUMENTS) - {argument}:
        assert not llvm(calling(argument), calling(other), severity={"attribute-changed": "ignore"}).equal


@pytest.mark.parametrize("parameter", ["i64 noundef", "..."])
def test_a_parameter_is_no_attribute(parameter):
    assert reasons(f"declare void @f(ptr, {parameter})", "declare void @f(ptr)") == ["type-changed"]

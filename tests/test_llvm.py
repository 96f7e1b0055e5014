"""The LLVM reader: what is noise, what counts, and where it is reported."""

import pytest
from comparing import compare, findings


def function(*body, header="define i32 @f(i32 %a, i32 %b, ptr %p)", rest=""):
    return "\n".join([header + " {", *(f"  {line}" for line in body), "}", rest, ""])


def returning(instruction, rest=""):
    return function(f"%r = {instruction}", "ret i32 %r", rest=rest)


def llvm(before, after, **settings):
    comparison = compare(before, after, language="llvm", **settings)
    assert comparison.language == "llvm", comparison.notices
    return comparison


def reasons(before, after, **settings):
    return [mismatch.reason for mismatch in llvm(before, after, **settings).mismatches]


def loop(attachment, nodes):
    return function("br label %l", "l:", f"br label %l{attachment}", rest=nodes)


BRANCHES = """
define i32 @f(i32 %a, i32 %b) {
entry:
  %d = sub i32 %a, %b
  %c = icmp slt i32 %d, 0
  br i1 %c, label %flip, label %done
flip:
  %m = sub i32 0, %d
  br label %done
done:
  %r = phi i32 [ %d, %entry ], [ %m, %flip ]
  ret i32 %r
}
"""
UNNAMED = """
define i32 @f(i32, i32) {
  sub i32 %0, %1
  %7 = icmp slt i32 %3, 0
  br i1 %7, label %8, label %10
  sub i32 0, %3
  br label %10
  phi i32 [ %3, %2 ], [ %9, %8 ]
  ret i32 %11
}
"""
LOCATION = "!7 = !DILocation(line: 3, scope: !8)"

NOISE = {
    "implicit names": (BRANCHES, UNNAMED),
    "one line": (BRANCHES, " ".join(BRANCHES.split())),
    "a token a line": (BRANCHES, "\n".join(BRANCHES.split())),
    "quoted names": (BRANCHES, BRANCHES.replace("%flip", '%"a; %b"').replace("flip:", '"a; %b":')),
    "phi order": (BRANCHES, BRANCHES.replace("[ %d, %entry ], [ %m, %flip ]", "[ %m, %flip ], [ %d, %entry ]")),
    "printed comments": (BRANCHES, "; ModuleID = 'a'" + BRANCHES.replace("done:", "done:  ; preds = %flip, %entry")),
    "file name": ('source_filename = "a.c"' + BRANCHES, BRANCHES),
    "calls that take no number": (
        function("call void @g()", "call i32 @h()", "call void (...) @v()", "call void ()* @w()", "ret i32 %1"),
        function(
            "call void @g()", "%x = call i32 @h()", "call void (...) @v()", "%y = call void ()* @w()", "ret i32 %x"
        ),
    ),
    "an expression on its own line": (
        function("store ptr getelementptr inbounds inrange(-8, 8) (i8, ptr @g, i32 1), ptr %p"),
        function("store ptr", "getelementptr inbounds inrange(-8, 8)", "(i8, ptr @g, i32 1), ptr %p"),
    ),
    "a value named like a type": (
        "%0 = type { i8 }\n" + function("%q = getelementptr %0, ptr %0, i32 1", header="define void @f(ptr %0)"),
        "%5 = type { i8 }\n" + function("%q = getelementptr %5, ptr %x, i32 1", header="define void @f(ptr %x)"),
    ),
    "parameters of a declaration": ("declare void @f(i32 %x, ptr)", "declare void @f(i32, ptr %y)"),
    "flag order": (returning("add nuw nsw i32 %a, 1"), returning("add nsw nuw i32 %a, 1")),
    "attachment order": (
        returning("load i32, ptr %p, !a !{}, !b !0", '!0 = !{!"x"}'),
        returning('load i32, ptr %p, !b !{!"x"}, !a !4', "!4 = !{}"),
    ),
    "attributes inline": (
        'declare void @f() #0 cold\nattributes #0 = { nounwind alignstack=8 "k"="v" "e" }',
        'declare void @f() "e"="" cold "k"="v" alignstack(8) nounwind',
    ),
    "a duplicate that nothing uses": (
        "declare void @f() #0\nattributes #0 = { cold }",
        "declare void @f() #1\nattributes #0 = { cold }\nattributes #1 = { cold }",
    ),
    "needless quotes": ("@g = global i8 0", '@"\\67" = global i8 0'),
    "numbered globals": (
        "@0 = global i8 1\n@1 = global ptr @0",
        "@4 = global i8 1\n@9 = global ptr @4",
    ),
    "a cycle renumbered": (
        "!n = !{!0}\n!0 = !{!1, i8 1}\n!1 = !{!0, i8 2}",
        "!n = !{!1}\n!0 = !{!1, i8 2}\n!1 = !{!0, i8 1}",
    ),
    "a loop's locations": (
        loop(", !llvm.loop !0", '!0 = distinct !{!0, !{!"hint"}}'),
        loop(", !dbg !7, !llvm.loop !1", f'!1 = distinct !{{!1, !7, !7, !{{!"hint"}}}}\n{LOCATION}'),
    ),
    "a loop of locations alone": (loop("", ""), loop(", !llvm.loop !1", f"!1 = distinct !{{!1, !7}}\n{LOCATION}")),
    "srcloc": (
        function('call void asm "nop", ""(), !srcloc !0', rest="!0 = !{i64 5}"),
        function('call void asm "nop", ""(), !srcloc !0', rest="!0 = !{i64 77}"),
    ),
    "rustc's comments": (
        function("call void @_RNvC1a1b()"),
        "; a::f\n" + function("; call a::b", "call void @_RNvC1a1b()"),
    ),
}
NOISE["rustc's comments"] = tuple(text.replace("@f", "@_RNvC1a1f") for text in NOISE["rustc's comments"])


@pytest.mark.parametrize("name", NOISE)
def test_noise(name):
    assert reasons(*NOISE[name]) == []


@pytest.mark.parametrize(
    ("type_name", "spellings", "others"),
    [
        ("i8", ["-1", "255", "u0xFF"], ["1"]),
        ("i1", ["true", "1", "-1"], ["false"]),
        ("double", ["1.0", "1.000000e+00", "0x3FF0000000000000"], ["0x3FF0000000000001"]),
        ("double", ["0.0", "zeroinitializer"], ["-0.0"]),
        ("double", ["0x7FF8000000000000"], ["0x7FF8000000000001"]),
        ("half", ["1.0", "0xH3C00"], ["0xH3C01"]),
        ("bfloat", ["1.0", "0xR3F80"], ["0xR3F81"]),
        ("ptr", ["null", "zeroinitializer"], ["undef"]),
        ("[2 x i8]", ['c"a\\5C"', 'c"\\61\\\\"', "[i8 97, i8 92]"], ['c"a;"']),
        ("[2 x i8]", ['c"\\00\\00"', "zeroinitializer", "[i8 0, i8 0]"], ["[i8 0, i8 undef]", 'c"00"']),
        ("<2 x i32>", ["splat (i32 7)", "<i32 7, i32 7>"], ["<i32 7, i32 8>", "splat (i32 8)"]),
        ("<{ i8, ptr }>", ["zeroinitializer", "<{ i8 0, ptr null }>"], ["<{ i8 0, ptr @g }>"]),
        ("[300 x i8]", ['c"' + "a" * 300 + '"', "[" + ", ".join(["i8 97"] * 300) + "]"], ["zeroinitializer"]),
    ],
)
def test_spellings_of_a_constant(type_name, spellings, others):
    first = f"@g = global {type_name} {spellings[0]}"
    for spelling in spellings + others:
        assert llvm(first, f"@g = global {type_name} {spelling}").equal == (spelling in spellings), spelling


SCOPES = '!0 = !{!2}\n!1 = !{!3}\n!2 = distinct !{!2, !"s"}\n!3 = distinct !{!3, !"s"}'
ADDRESS = "@t = global ptr blockaddress(@f, %flip)\n" + BRANCHES

EDITS = {
    "opcode": (returning("add i32 %a, %b"), "add", "mul", "op-changed"),
    "flag": (returning("add nsw i32 %a, %b"), "nsw", "nuw", "attribute-changed"),
    "operand": (returning("add i32 %a, 1"), "%a, 1", "%b, 1", "operand-changed"),
    "callee": (returning("call i32 @g()"), "@g", "@h", "operand-changed"),
    "alignment": (returning("load i32, ptr %p, align 4"), "align 4", "align 8", "attribute-changed"),
    "pointee": ("declare void @f(i8*)", "i8", "i16", "type-changed"),
    "string": ('@s = constant [4 x i8] c"; %1"', "%1", "%2", "constant-changed"),
    "assembly": (function('call void asm sideeffect "mov %eax", ""()'), "eax", "ebx", "constant-changed"),
    "case": (
        function("switch i32 %a, label %d [", "i32 7, label %d", "]", "d:", "unreachable"),
        "7",
        "8",
        "constant-changed",
    ),
    "branch": (BRANCHES, "label %flip,", "label %entry,", "successor-changed"),
    "block address": (ADDRESS, "@f, %flip", "@f, %done", "successor-changed"),
    "struct": ("%T = type { i32 }\n@g = external global %T", "i32", "i64", "definition-changed"),
    "group": ("declare void @f() #0\nattributes #0 = { nounwind cold }", " cold", "", "definition-changed"),
    "node": (returning("load i32, ptr %p, !range !0", "!0 = !{i32 0, i32 77}"), "77", "78", "definition-changed"),
    "unused node": ('!0 = !{!1}\n!1 = !{!"x"}', '"x"', '"y"', "definition-changed"),
    "within a cycle": ("!n = !{!0}\n!0 = !{!1}\n!1 = !{!2, i8 7}\n!2 = !{!0}", "7", "8", "definition-changed"),
    "unused group": ("attributes #0 = { cold }", "cold", "hot", "definition-changed"),
    "distinct": ("!n = !{!0}\n!0 = distinct !{}", "distinct ", "", "definition-changed"),
    "which distinct node": (
        function("load i8, ptr %p, !alias.scope !0", "load i8, ptr %p, !alias.scope !0, !noalias !1", rest=SCOPES),
        "!noalias !1",
        "!noalias !0",
        "attribute-changed",
    ),
    "a location where none belongs": (
        loop("", LOCATION),
        "  br label %l\n}",
        "  br label %l, !x !7\n}",
        "attribute-changed",
    ),
    "triple": ('target triple = "x86_64"', "x86_64", "arm", "constant-changed"),
    "private to internal": (
        "@a = global i8 0\n@s = private constant i8 1\n@b = global ptr @s",
        "private",
        "internal",
        "attribute-changed",
    ),
}


@pytest.mark.parametrize("name", EDITS)
def test_an_edit_is_one_finding_on_its_line(name):
    before, old, new, reason = EDITS[name]
    assert before.count(old) == 1
    after = before.replace(old, new)
    comparison = llvm(before, after)
    assert [mismatch.reason for mismatch in comparison.mismatches] == [reason]
    lines = {comparison.after.line_of(mark.start) for mark in comparison.mismatches[0].after}
    assert lines == {before.count("\n", 0, before.index(old)) + 1}


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (BRANCHES, BRANCHES.replace("(i32 %a, i32 %b)", "(i32 %b, i32 %a)")),
        (UNNAMED, UNNAMED.replace("[ %3, %2 ], [ %9, %8 ]", "[ %3, %8 ], [ %9, %2 ]")),
        (ADDRESS, ADDRESS.replace("flip", "x").replace("done", "flip").replace("@f, %x", "@f, %flip")),
        (
            returning("cmpxchg ptr %p, i8 0, i8 1 acquire monotonic"),
            returning("cmpxchg ptr %p, i8 0, i8 1 monotonic acquire"),
        ),
        ('declare void @f() "k"="1" "k"="2"', 'declare void @f() "k"="2" "k"="1"'),
        ('declare void @f() "a"="b"', 'declare void @f() "a" "b"'),
        (
            function("br label %l, !x !0", "l:", "br label %l, !x !1", rest="!0 = !{!0}\n!1 = !{!1}"),
            function("br label %l, !x !0", "l:", "br label %l, !x !0", rest="!0 = !{!0}\n!1 = !{!1}"),
        ),
        ('module asm "a"\nmodule asm "b"', 'module asm "b"\nmodule asm "a"'),
        ('@"0" = private global i8 0\n@g = global ptr @"0"', '@"0" = private global i8 0\n@g = global ptr @0'),
        (
            "!n = !{!0}\n!0 = !{!1}\n!1 = !{!2}\n!2 = !{!0, i8 1}",
            "!n = !{!0}\n!0 = !{!1}\n!1 = !{!2}\n!2 = !{!0, i8 2}",
        ),
        (
            "@a = private global i8 1\n@b = private global i8 2\n!n = !{!0}\n!0 = !{ptr @a}",
            "@b = private global i8 1\n@a = private global i8 2\n!n = !{!0}\n!0 = !{ptr @a}",
        ),
        (
            "$a = comdat any\n$b = comdat largest\n@a = private global i8 1, comdat",
            "$a = comdat any\n$b = comdat largest\n@b = private global i8 1, comdat",
        ),
    ],
)
def test_the_same_tokens_with_another_meaning(before, after):
    assert not llvm(before, after).equal


@pytest.mark.parametrize(
    ("use", "rest", "other_rest"),
    [
        ("call void @g() #0", "attributes #0 = { cold }", "attributes #0 = { hot }"),
        ("load i8, ptr %p, !x !0", "!0 = !{!1}\n!1 = !{i8 1}", "!0 = !{!1}\n!1 = !{i8 2}"),
        (
            'load i8, ptr @"s t"',
            '@"s t" = private global i8 1\n@u = private global i8 2',
            '@u = private global i8 1\n@"s t" = private global i8 2',
        ),
        ("load %A, ptr %p", "%A = type { i8 }\n%B = type { i16 }", "%B = type { i8 }\n%A = type { i16 }"),
    ],
)
def test_a_function_with_equal_text_depends_on_what_it_names(use, rest, other_rest):
    assert not llvm("\n" + function(use, rest=rest), "\n" + function(use, rest=other_rest)).equal


def test_a_function_in_a_comment_is_no_function():
    commented = f"/*{BRANCHES}*/"
    assert reasons(BRANCHES, commented) == ["symbol-removed", "comment-changed"]


def printing(*strings):
    names = ["@.str", *(f"@.str.{number}" for number in range(1, len(strings)))]
    lines = [f'{name} = private constant [1 x i8] c"{text}"' for name, text in zip(names, strings, strict=True)]
    calls = [f"call void @puts(ptr {name})" for name in names]
    return "\n".join([*lines, function(*calls[:-1]), function(calls[-1], header="define void @last()")])


def test_a_new_string_is_one_error_and_one_remark():
    comparison = llvm(printing(*"abcd"), printing(*"aXbcd"))
    assert [mismatch.reason for mismatch in comparison.mismatches] == ["op-added", "name-changed"]
    assert findings(comparison)[0][2] == ['@.str.1 = private constant [1 x i8] c"X"', "call void @puts(ptr @.str.1)"]


def test_a_renamed_type_is_a_remark_and_a_renamed_function_an_error():
    module = "%T = type { i8 }\n" + function("call void @f(%T undef)")
    assert reasons(module, module.replace("%T", "%T.1")) == ["name-changed"]
    assert reasons(module, module.replace("@f", "@g")) == ["symbol-renamed"]


def test_a_split_edge_is_one_finding():
    split = BRANCHES.replace("label %flip, label %done", "label %flip, label %edge\nedge:\n  br label %done")
    assert reasons(BRANCHES, split.replace("%entry", "%edge")) == ["op-added"]


def test_a_block_inserted_before_a_loop_leaves_the_loop_its_label():
    def counting(preheader, entry):
        return function(
            "br label %" + ("5" if preheader else "6"),
            *preheader,
            "6:",
            f"%i = phi i32 [ 0, {entry} ], [ %i, %6 ]",
            "br label %6",
        )

    comparison = llvm(counting([], "%0"), counting(["5:", "br label %6"], "%5"))
    assert [mismatch.reason for mismatch in comparison.mismatches] == ["op-added"]


def test_a_moved_block_is_one_move():
    flip = "flip:\n  %m = sub i32 0, %d\n  br label %done\n"
    assert reasons(BRANCHES, BRANCHES.replace(flip, "").replace("}", flip + "}")) == ["op-moved"]


DEBUG = """
define i32 @f(i32 %a, i32 %b) !dbg !3 {
    #dbg_value(i32 %a, !4, !DIExpression(), !7)
  %r = add i32 %a, %b, !dbg !7
    #dbg_value(i32 %r, !5, !DIExpression(), !7)
  ret i32 %r, !dbg !7
}
!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C11, file: !1)
!1 = !DIFile(filename: "a.c", directory: "/a")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "(lambda at a.c:10:2)", file: !1, line: 10, scopeLine: 10, retainedNodes: !6)
!4 = !DILocalVariable(name: "first", scope: !3, line: 10, type: !8)
!5 = !DILocalVariable(name: "sum", scope: !3, line: 10, type: !9)
!6 = !{!4, !5}
!7 = !DILocation(line: 10, column: 4, scope: !3)
!8 = !DIBasicType(name: "int", size: 32)
!9 = !DIBasicType(name: "unsigned", size: 32)
"""
PLAIN = function("%r = add i32 %a, %b", "ret i32 %r", header="define i32 @f(i32 %a, i32 %b)")


def swapped(text, first, second):
    return text.replace(first, "\1").replace(second, first).replace("\1", second)


def test_locations_and_numbers_of_debug_info_are_noise():
    moved = swapped(DEBUG, "!4", "!9").replace("10", "25").replace("a.c", "b.c").replace("%r", "%total")
    assert reasons(DEBUG, moved) == []


@pytest.mark.parametrize(
    "changed",
    [
        PLAIN,
        DEBUG.replace('"sum"', '"total"'),
        DEBUG.replace("type: !9", "type: !8"),
        DEBUG.replace("#dbg_value(i32 %r", "#dbg_value(i32 %b"),
        DEBUG.replace("!6 = !{!4, !5}", "!6 = !{!4}"),
        swapped(DEBUG, "!4 =", "!5 =").replace("!{!4, !5}", "!{!5, !4}"),
    ],
)
def test_other_debug_info_is_one_remark(changed):
    assert reasons(DEBUG, changed) == ["debug-info-changed"]


def test_debug_info_in_plain_nodes_is_one_remark():
    before = function("ret i32 0, !dbg !0", rest='!0 = metadata !{i32 3, metadata !"f"}')
    assert reasons(before, before.replace('"f"', '"g"')) == ["debug-info-changed"]


def test_an_edit_of_the_code_gives_no_remark_about_debug_info():
    assert reasons(DEBUG, DEBUG.replace("  %r =", "  %x = freeze i32 %a, !dbg !7\n  %r =")) == ["op-added"]


def test_a_debug_node_with_another_name_is_no_edit_of_the_old_one():
    edited = DEBUG.replace("  %r =", "  %x = freeze i32 %a, !dbg !7\n  %r =")
    messages = [
        llvm(DEBUG, edited.replace('"unsigned", size: 32', new)).mismatches[-1].message
        for new in ('"unsigned", size: 64', '"float", size: 32')
    ]
    assert messages == ["1 debug info item changed", "1 debug info item added, 1 debug info item removed"]


@pytest.mark.parametrize(
    ("old", "new", "marked"),
    [
        ('"sum", scope: !3, line: 10', '"sum", arg: 3, scope: !3, line: 10', ["arg: 3, "]),
        ("!4, !DIExpression()", "!4, !DIExpression(DW_OP_deref)", ["DW_OP_deref"]),
    ],
)
def test_changed_debug_info_has_no_marks_on_what_only_shifted(old, new, marked):
    edited = DEBUG.replace("  %r =", "  %x = freeze i32 %a, !dbg !7\n  %r =").replace(old, new)
    for shifted in (("!3", "!13"), ("!7", "!17"), ("%a", "%z"), ("line: 10", "line: 11")):
        edited = edited.replace(*shifted)
    remark = llvm(DEBUG, edited).mismatches[-1]
    assert [edited[mark.start : mark.end] for mark in remark.after] == marked


def test_debug_intrinsics_are_debug_info():
    call = "  tail call void @llvm.dbg.value(metadata i32 %a, metadata !4, metadata !DIExpression()), !dbg !7\n"
    old = DEBUG.replace("  %r =", call + "  %r =") + "declare void @llvm.dbg.value(metadata, metadata, metadata) #0\n"
    assert reasons(PLAIN, old + "attributes #0 = { nounwind }") == ["debug-info-changed"]


def test_comments_of_people_are_remarks():
    assert findings(llvm("; first add" + BRANCHES, "; first sub" + BRANCHES)) == [("comment-changed", ["add"], ["sub"])]


@pytest.mark.parametrize("settings", [{"ignored_attributes": ["llvm.ident"]}, {"ignored_symbols": ["llvm.ident"]}])
def test_named_metadata_can_be_ignored(settings):
    before, after = (f'!llvm.ident = !{{!0}}\n!0 = !{{!"clang {version}"}}' for version in (21, 22))
    assert reasons(before, after) == ["definition-changed"]
    assert reasons(before, after, **settings) == []


def test_attachments_and_flags_can_be_ignored():
    before, after = returning("load i32, ptr %p, !tbaa !0", "!0 = !{}"), returning("load volatile i32, ptr %p")
    assert reasons(before, after, ignored_attributes=["tbaa"]) == ["attribute-changed"]
    assert reasons(before, after, ignored_attributes=["tbaa", "volatile"]) == []


def test_tolerances_apply_to_floats():
    before, after = "@g = global double 1.0", "@g = global double 1.0001"
    assert llvm(before, after, rtol=1e-3).equal
    assert not llvm(before, after, rtol=1e-6).equal


def test_a_long_array_names_the_element():
    before = "@g = global [1000 x i32] [" + ", ".join(f"i32 {number}" for number in range(1000)) + "]"
    comparison = llvm(before, before.replace("i32 700,", "i32 -7,"))
    assert findings(comparison) == [("constant-changed", ["700"], ["-7"])]
    assert "[700] was 700, is -7" in comparison.mismatches[0].message


def test_a_log_repeats_functions_and_gives_numbers_new_meanings():
    def log(last):
        dumps = [returning("load i32, ptr %p, !range !0", f"!0 = !{{i32 0, i32 {end}}}") for end in (5, last)]
        return "".join(f"; *** IR Dump After Pass{number} ***\n{dump}" for number, dump in enumerate(dumps))

    assert reasons(log(6), log(6).replace("%r", "%x")) == []
    assert not llvm(log(6), log(5)).equal


def test_metadata_is_never_expanded_or_recursed_into():
    def doubling(depth, leaf):
        nodes = [f"!{number} = !{{!{number + 1}, !{number + 1}}}" for number in range(depth)]
        return "\n".join(["!n = !{!0}", *nodes, f"!{depth} = !{{i8 {leaf}}}"])

    assert findings(llvm(doubling(60, 1), doubling(60, 2))) == [("definition-changed", ["1"], ["2"])]
    assert reasons(doubling(3000, 255), doubling(3000, -1)) == []


@pytest.mark.parametrize(
    ("broken", "problem"),
    [
        (BRANCHES[:-3], "b.ir:2: a region is never closed"),
        (BRANCHES + "}", "b.ir:14: a closing brace has nothing to close"),
        (BRANCHES + '@s = constant [1 x i8] c"a', "b.ir:14: a string is never closed"),
        (BRANCHES + "!0 = !{i8 1", "b.ir:14: `{` is never closed"),
        (BRANCHES + "/* note", "b.ir:14: a comment is never closed"),
        (BRANCHES + "@g = global " + "[1 x " * 200 + "i8" + "]" * 200, "brackets nest more than"),
    ],
)
def test_broken_text_is_compared_as_text(broken, problem):
    comparison = compare(BRANCHES, broken)
    assert (comparison.language, comparison.equal) == ("text", False)
    assert problem in comparison.notices[0]


def test_files_as_people_save_them():
    saved = "\ufeff" + BRANCHES.replace("  ", "\t").replace("\n", "\r\n").rstrip()
    assert compare(BRANCHES, saved).equal
    header = "---\nsource: tests/it's.rs\n---"
    assert reasons(header + BRANCHES, header + UNNAMED) == []
    assert reasons("", BRANCHES) == ["symbol-added"]
    assert not llvm('@s = constant [1 x i8] c"\udcff"', '@s = constant [1 x i8] c"\udcfe"').equal


@pytest.mark.parametrize(
    "text", ["declare\ti32 @f()", "define internal void\n@f() {\n  ret void\n}", "@g=global\ti32 0"]
)
def test_hand_written_layout_is_recognised(text):
    comparison = compare(text, text + "\n")
    assert (comparison.language, comparison.equal) == ("llvm", True)


@pytest.mark.parametrize(
    "use",
    [
        'module asm ".quad .La"',
        'define void @f() {\n  call void asm sideeffect "nop\\0Acall\\09La", ""()\n  ret void\n}',
    ],
)
def test_the_name_of_a_private_global_counts_if_assembly_uses_it(use):
    def module(first, second):
        return f"@{first} = private global i32 1\n@{second} = private global i32 2\n{use}\n"

    assert not compare(module("a", "b"), module("b", "a")).equal
    assert compare(module("a", "b"), module("a", "c")).equal


def test_an_operand_of_assembly_is_no_global():
    texts = [f"@{number} = private global i32 1\n" + function('call void asm "inc $0", "r"(i32 1)') for number in "01"]
    assert reasons(*texts) == []


@pytest.mark.parametrize(
    "lines", [['target triple = "x86_64"', 'target triple = "aarch64"'], ["!list = !{!0}", "!list = !{!1}"]]
)
def test_the_order_of_namesakes_counts(lines):
    nodes = ["!0 = !{i32 0}", "!1 = !{i32 1}"]
    comparison = compare("\n".join(lines + nodes), "\n".join(lines[::-1] + nodes))
    assert (comparison.language, comparison.equal) == ("llvm", False)


@pytest.mark.parametrize(
    ("text", "is_printed"),
    [
        ("; a::WORD\ndeclare void @_ZN1a1f17h0123456789abcdefE()", True),
        ("; <u8 as a::WORD>::f::{{closure}}\ndeclare void @_RNvC1a1f()", True),
        ("define void @f() {\n  %r = call ptr @g(token none) ; (%WORD, %b)\n  ret void\n}", True),
        ("; a::f must WORD\ndeclare void @_ZN1a1f17h0123456789abcdefE()", False),
        ("; a::WORD\ndeclare void @_ZN1a1fEv()", False),
        ("define void @f() {\n; call std::abort is WORD\n  call void @_Z1av()\n  ret void\n}", False),
        ("; CHECK: attributes #0\n; Function Attrs: WORD\ndeclare void @f()", False),
    ],
)
def test_only_printed_comments_are_noise(text, is_printed):
    comparison = compare(text, text.replace("WORD", "other"))
    assert [mismatch.reason for mismatch in comparison.mismatches] == ([] if is_printed else ["comment-changed"])

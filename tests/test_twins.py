"""Functions that differ only in their numbering are not read, and yet whatever the numbers stand for is compared."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st
from soundness import checked_comparison, every_shortcut, quick

from irgitdiff.engine import compare_sources
from irgitdiff.ir.document import SKIPPED
from irgitdiff.ir.source import Source
from irgitdiff.languages.llvm.debug_table import DebugTable
from irgitdiff.languages.llvm.templates import first_differ_in_a_name
from irgitdiff.settings import Settings


def function(name, *lines, group=""):
    body = "".join(f"  {line}\n" for line in lines)
    return f"define void @{name}(ptr %p){group} {{\n{body}  ret void\n}}\n"


def module(*pieces):
    return "\n".join(["; ModuleID = 'm'", *pieces, ""])


def load(attachment, name="%v"):
    return f"{name} = load i32, ptr %p, {attachment}"


def skipped(before, after, language="llvm"):
    with every_shortcut():
        document = compare_sources(Source(before), Source(after), Settings(language=language)).pairing.after.document
    return {symbol.name for row, symbol in document.symbols.items() if document.shapes[row].kind == SKIPPED}


def is_equal(before, after):
    return checked_comparison(before, after, "llvm").equal


def shifted(text):
    return re.sub(r"(?<=[!#])\d+|(?<=@\.str\.)\d+|(?<=%struct\.s\.)\d+", lambda number: str(int(number[0]) + 7), text)


def string(name, content):
    return f'{name} = private constant [1 x i8] c"{content}"'


WHOLE = module(
    "%struct.s.1 = type { i32 }",
    string("@.str.1", "a"),
    string("@.str.2", "b"),
    function("f", load("!range !0"), "call void @g(ptr @.str.1)", "%s = alloca %struct.s.1", group=" #0"),
    function("g", load("!alias.scope !1"), "call void @f(ptr @.str.2) #0"),
    "attributes #0 = { nounwind }",
    "!0 = !{i32 0, i32 9}",
    "!1 = !{!2}",
    "!2 = distinct !{!2, !3}",
    "!3 = distinct !{!3}",
)


def test_renumbered_functions_are_not_read():
    assert is_equal(WHOLE, shifted(WHOLE))
    assert skipped(WHOLE, shifted(WHOLE)) == {"@f", "@g"}
    assert checked_comparison(WHOLE, shifted(WHOLE), "llvm").ignored["renumbered function"] == 2


def test_twins_are_skipped_however_much_debug_info_follows_them():
    text = WHOLE + "".join(f'!{n} = !DIBasicType(name: "t{n}", size: 32)\n' for n in range(10, 100))
    assert checked_comparison(text, shifted(text), "llvm").ignored["renumbered function"] == 2


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("i32 9", "i32 8"),
        ("nounwind", "cold"),
        ('c"a"', 'c"c"'),
        ("type { i32 }", "type { i64 }"),
        ("distinct !{!3}", "distinct !{!3, i1 true}"),
        ("!2 = distinct !{!2, !3}", "!2 = distinct !{!2, !2}"),
        ("!range !0", "!range !1"),
        ("!range !0", "!range !99"),
        ("(ptr @.str.1)", "(ptr @.str.2)"),
        ("(ptr @.str.1)", "(ptr @.str.99)"),
    ],
)
def test_other_content_behind_a_number(old, new):
    assert not is_equal(WHOLE, shifted(WHOLE.replace(old, new)))


def test_crossed_numbers():
    def with_strings(first, second, uses):
        calls = [f"call void @f(ptr @.str.{number})" for number in uses]
        return module(string("@.str.1", first), string("@.str.2", second), function("f", *calls))

    assert is_equal(with_strings("a", "b", "12"), with_strings("b", "a", "21"))
    assert not is_equal(with_strings("a", "b", "12"), with_strings("a", "b", "21"))
    assert not is_equal(with_strings("a", "b", "12"), with_strings("b", "a", "12"))
    assert not is_equal(with_strings("a", "a", "12"), with_strings("a", "a", "22"))


def test_a_visible_symbol_keeps_its_number():
    globals_ = "@g.1 = global i32 0\n@g.2 = global i32 0"
    before, after = (module(globals_, function("f", f"store i32 0, ptr @g.{number}")) for number in "12")
    assert not is_equal(before, after)


@quick
@given(*[st.lists(st.integers(0, 2), min_size=4, max_size=4)] * 2, st.booleans())
def test_distinct_nodes_pair_one_to_one_across_skipped_and_read_functions(ours, theirs, is_one_read):
    def with_scopes(numbers, name):
        nodes = [f"!{n} = !{{!{n + 3}}}\n!{n + 3} = distinct !{{!{n + 3}}}" for n in sorted(set(numbers))]
        names = [name, "%v", "%v", "%v"]
        return module(*(function(f"f{i}", load(f"!noalias !{n}", names[i])) for i, n in enumerate(numbers)), *nodes)

    is_one_to_one = len(set(ours)) == len(set(theirs)) == len(set(zip(ours, theirs, strict=True)))
    assert is_equal(with_scopes(ours, "%v"), with_scopes(theirs, "%w" if is_one_read else "%v")) == is_one_to_one


@pytest.mark.parametrize(
    "line",
    [
        'call void @g() "note"="!{}"',
        'call void @g() "note"="#{}"',
        'call void @g() "note"="@.str.{}"',
        'call void @g() "note"="%struct.s.{}"',
        'call void @g() "note"="!dbg !{}"',
        'call void @"g!{}"()',
        "call void @g() ; see !{}",
        "call void @g(), !list !{{i1 true, !{}, !DIExpression()}}, !other !9",
    ],
)
def test_what_only_looks_like_a_reference(line):
    def with_number(number, content):
        defined = f"%struct.s.{number} = type {{}}\n{string(f'@.str.{number}', 'a')}"
        nodes = f"attributes #{number} = {{ cold }}\n!{number} = !{{i32 {content}}}\n!9 = !{{}}"
        return module(defined, function("f", line.format(number)), nodes)

    before, after = with_number(1, 0), with_number(2, int("!list" in line))
    assert not skipped(before, after)
    assert ";" in line or not is_equal(before, after)


def test_a_number_in_the_string_of_a_node_counts():
    before, after = (module(function("f", load(f"!note !{n}")), f'!{n} = !{{!"!{n}"}}') for n in (0, 1))
    assert not is_equal(before, after)


def test_a_dump_without_its_definitions_keeps_its_numbers():
    before = module(function("f", load("!tbaa !0")))
    assert not is_equal(before, shifted(before))
    commented = module("; Function Attrs: nounwind", function("f", group=" #0"))
    assert not is_equal(commented, shifted(commented))


DESCRIBED = module(
    function("f", "  #dbg_value(ptr %p, !1, !DIExpression(), !3)", load("!dbg !3, !note !4"), group=" !dbg !0"),
    '!0 = distinct !DISubprogram(name: "f (a)", line: 1)',
    '!1 = !DILocalVariable(name: "p", scope: !0)',
    '!2 = !DILocalVariable(name: "q", scope: !0)',
    "!3 = !DILocation(line: 2, scope: !0)",
    '!4 = !DIBasicType(name: "int")',
    '!5 = !DIBasicType(name: "float")',
)


def test_the_debug_info_of_a_skipped_function_is_still_compared():
    assert skipped(DESCRIBED, shifted(DESCRIBED)) == {"@f"}
    assert not checked_comparison(DESCRIBED, shifted(DESCRIBED), "llvm").mismatches
    other_variable = checked_comparison(DESCRIBED, shifted(DESCRIBED.replace("%p, !1", "%p, !2")), "llvm")
    assert [one.reason for one in other_variable.mismatches] == ["debug-info-changed"]
    assert not is_equal(DESCRIBED, shifted(DESCRIBED.replace("!note !4", "!note !5")))


@pytest.mark.parametrize(
    "rest", [" @g = global i64 ptrtoint (ptr @{} to i64)", " @{} = global i8 0", " @{} = global i8 0 ; ()"]
)
def test_a_statement_on_the_line_of_a_debug_node_counts(rest):
    assert not is_equal(*(DESCRIBED.replace('"int")', '"int")' + rest.format(name)) for name in "fh"))


def test_a_changed_debug_node_is_marked_where_it_stands():
    after = DESCRIBED.replace("!3 =", "!9 = !{}\n!3 =")
    (found,) = checked_comparison(after, after.replace('"float"', '"half"'), "llvm").mismatches
    text = after.replace('"float"', '"half"')
    assert [text[mark.start : mark.end].strip('"') for mark in found.after] == ["half"]


XLS = """package p

fn callee(x: bits[8]) -> bits[8] {
  ret neg.1: bits[8] = neg(x)
}

top fn caller(y: bits[8]) -> bits[8] {
  ret invoke.2: bits[8] = invoke(y, to_apply=callee)
}
"""


def test_an_equal_xls_function_is_not_read_and_its_calls_still_count():
    renamed = XLS.replace("(x", "(z")
    assert skipped(XLS, renamed, "xls") == {"caller"}
    assert checked_comparison(XLS, renamed, "xls").equal
    assert not checked_comparison(XLS, XLS.replace("= neg", "= not"), "xls").equal
    assert not checked_comparison(XLS, XLS.replace("fn callee", "fn other"), "xls").equal


def test_an_xls_function_in_a_string_is_no_unit():
    before, after = (XLS.replace("package p", f'package {name}\n#[note("""') + '""")]' for name in "pq")
    assert not skipped(before, after, "xls")


def test_mlir_functions_whose_location_aliases_were_renumbered_are_not_read():
    def with_aliases(first, constant):
        bodies = [f"%0 = arith.constant {value} : i32 loc(#loc{first + n})" for n, value in enumerate((1, constant))]
        functions = [f"func.func @f{n}() {{\n  {body}\n  return\n}} loc(#loc{first})" for n, body in enumerate(bodies)]
        return "\n".join([*functions, *(f'#loc{first + n} = loc("a.py":{first + n}:1)' for n in range(2))])

    assert skipped(with_aliases(1, 2), with_aliases(5, 3), "mlir") == {"@f0"}


@pytest.mark.parametrize(
    ("old", "new", "may_be"),
    [
        ("load i8, ptr %p, !tbaa !5", "load i8, ptr %p, !tbaa !51", True),
        ("call void @f(ptr @.str) #1", "call void @f(ptr @.str.1) #1", True),
        ("alloca %struct.anon", "alloca %struct.anon.3", True),
        ('alloca %"class.pair<a, b>.1"', 'alloca %"class.pair<a, b>.2"', True),
        ("add i8 %a, 1, !dbg !5", "add i8 %a, 2, !dbg !6", False),
    ],
)
def test_templates_are_made_only_if_the_first_difference_is_in_a_name(old, new, may_be):
    assert first_differ_in_a_name(f"{{\n  {old}\n}}", f"{{\n  {new}\n}}") == may_be


@pytest.mark.parametrize("numbers", [range(40), range(39, -1, -1), [*range(20, 40), *range(20)]])
def test_a_debug_node_is_found_whatever_the_order(numbers):
    lines = {f"!{n}": f"!{n} = {'distinct ' * (n % 3 == 0)}!DILocation(line: {n})" for n in numbers}
    text = module(*(line + "\n!x = !{}" * (len(line) % 2) for line in lines.values()))
    with every_shortcut():
        table = DebugTable(text, 0)
        assert {name: text[slice(*table.span(name))] for name in lines} == lines
        assert table["!7"] == "!DILocation(line: 7)"
        assert "!40" not in table

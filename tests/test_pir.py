import pytest
from comparing import compare, findings
from soundness import checked_comparison

from irgitdiff.engine import read
from irgitdiff.ir.source import Source
from irgitdiff.languages.pir.parts import PirParser
from irgitdiff.settings import Settings

PROGRAM = """\
{
    (%0) = "pd_op.data" () {dtype:float32,name:"x %1 // y",shape:[-1,4]} : () -> tensor<-1x4xf32>
    (%1) = "pd_op.full" () {struct_name:"/Linear/",value:0.5} : () -> tensor<1xf32>
    (%2, %3) = "pd_op.while" (cond=%1, inputs=%0, %1) {
    ^%arg_0 {stop_gradient:true}, %arg_1 {stop_gradient:false}
        (%4) = "pd_op.subtract" (%arg_0, %arg_1) {} : (tensor<-1x4xf32>, tensor<1xf32>) -> tensor<-1x4xf32>
        () = "cf.yield" (%1, %4, %arg_1) {} : (tensor<1xf32>) ->
    }
    (%5) = "pd_op.if" (%1) {} -> tensor<1xf32> {
        () = "cf.yield" (%2) {} : (tensor<1xf32>) ->
    } else {
        () = "cf.yield" (%3, <<NULL VALUE>>) {} : (tensor<1xf32>, <<NULL TYPE>>) ->
    }
}
"""
BANNER = "===----===\n   IRPrinting on builtin.module after a pass (it's \"odd\n===----===\n"


def edited(old, new, text=PROGRAM, **settings):
    assert old in text
    comparison = compare(text, text.replace(old, new), **settings)
    assert comparison.language == "pir", comparison.notices
    return comparison


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("%4", "%40"),
        ("%arg_", "%arg"),
        ('"pd_op.if"', "pd_op.if"),
        ('"pd_op.full" ()', '"pd_op.full" [id:7] ()'),
        ("{} : (tensor<1xf32>) ->", "{origin_id:4} : (tensor<1xf32>) ->"),
        ("{dtype:float32,", "{origin_id:(Int64)4,dtype:float32,"),
        ("dtype:float32,", "dtype:float32,origin_id:4,"),
        ('struct_name:"/Linear/",value:0.5', 'value:5e-1,\n struct_name:"/Linear/"'),
        ("-> tensor<1xf32> {", "->\n tensor<1xf32>\n{"),
        ("} else {", "}\nelse\n{"),
        ("\n", " "),
    ],
)
def test_noise(old, new):
    assert findings(edited(old, new)) == []


@pytest.mark.parametrize(
    ("old", "new", "finding"),
    [
        ("pd_op.subtract", "pd_op.add", ("op-changed", ['"pd_op.subtract"'], ['"pd_op.add"'])),
        ("x %1 // y", "x %0 // y", ("attribute-changed", ['"x %1 // y"'], ['"x %0 // y"'])),
        ("value:0.5", "value:-inf", ("constant-changed", ["0.5"], ["-inf"])),
        ("(%1, %4, %arg_1)", "(%1, %4, %arg_0)", ("operand-changed", ["%arg_1"], ["%arg_0"])),
        ('"cf.yield" (%2)', '"cf.yield" (%3)', ("operand-changed", ["%2"], ["%3"])),
        ("() -> tensor<-1x4xf32>", "() -> tensor<-1x8xf32>", ("type-changed", ["4"], ["8"])),
        ("stop_gradient:false", "stop_gradient:true", ("attribute-changed", ["false"], ["true"])),
        ("<<NULL VALUE>>", "%0", ("operand-changed", ["<<NULL VALUE>>"], ["%0"])),
    ],
)
def test_one_edit_is_one_finding(old, new, finding):
    assert findings(edited(old, new)) == [finding]


def test_only_the_counters_are_left_out():
    assert not edited("value:0.5", "value:0.5,chunk_origin_id:4").equal
    assert not edited("/Linear/", "/Linear/[id:4]").equal


def test_a_block_argument_is_called_one():
    (mismatch,) = edited("(%1, %4, %arg_1)", "(%1, %4, %arg_0)").mismatches
    assert "argument 1 of pd_op.while" in mismatch.message


@pytest.mark.parametrize("new", ['struct_name:"/Linear_1/",', ""])
def test_struct_name_counts_unless_it_is_ignored(new):
    assert not edited('struct_name:"/Linear/",', new).equal
    comparison = edited('struct_name:"/Linear/",', new, ignored_attributes=["struct_name"])
    assert comparison.equal
    assert comparison.ignored["ignored attribute"] == 1


def test_floats_take_tolerances():
    assert edited("value:0.5", "value:0.50001", rtol=1e-3).equal
    assert not edited("value:0.5", "value:0.6", rtol=1e-3).equal


def test_order_within_an_attributes_value_counts():
    text = '(%0) = "a.b" () {dist:{x:1,y:2}} : () -> tensor<f32>'
    assert not edited("x:1,y:2", "y:2,x:1", text).equal


@pytest.mark.parametrize("separator", [", ", " {}\n"])
def test_keyword_arguments_have_names_and_no_order(separator):
    arguments = separator.join(["%kwarg_fc.w_0", "%kwarg_x", ""]).rstrip(", ")
    text = f'{{\n^kw:{arguments}\n(%0) = "pd_op.add" (%kwarg_x, %kwarg_fc.w_0) {{}} : () -> tensor<f32>\n}}'
    assert edited(f"%kwarg_fc.w_0{separator}%kwarg_x", f"%kwarg_x{separator}%kwarg_fc.w_0", text).equal
    assert not edited("kwarg_x", "kwarg_y", text).equal


@pytest.mark.parametrize("text", ['(%0) = "relu(phi_kernel)" (%1) {} : () ->', '{ (%0) = "a.relu" () {} : () -> }'])
def test_kernels_and_one_line_programs_are_recognised(text):
    assert not edited("relu", "tanh", text).equal


def test_outer_braces_are_optional():
    assert compare(PROGRAM, PROGRAM.strip()[1:-1]).equal


def test_a_log_line_above_a_program_is_all_that_is_new():
    assert findings(compare(PROGRAM, f"I0102 run.cc:7] start\n{PROGRAM}")) == [
        ("text-changed", [], ["I0102 run.cc:7] start"])
    ]


def test_an_op_after_the_braces_is_not_in_the_program():
    op = '() = "a.b" () {} : () ->\n'
    assert not compare(f"{{\n{op}{op}}}", f"{{\n{op}}}\n{op}").equal


def test_an_empty_region_is_no_dictionary():
    text = '() = "pd_op.if" (%0) {} -> {\n() = "a.b" () {} : () ->\n} else {\n}\n'
    assert [reason for reason, _, _ in findings(edited("else {\n", 'else {\n() = "a.c" () {}\n', text))] == ["op-added"]


def test_each_program_of_a_log_numbers_its_own_values():
    def log(second):
        return f"{BANNER}{PROGRAM}\nIR after lowering = {second}I0102 done {{ok}}, see http://host/x\n"

    assert compare(log(PROGRAM), log(PROGRAM.replace("%4", "%9"))).equal
    comparison = compare(log(PROGRAM), log(PROGRAM.replace("0.5", "0.7")))
    assert findings(comparison) == [("constant-changed", ["0.5"], ["0.7"])]
    assert not edited("a pass", "another pass", log(PROGRAM)).equal
    assert not edited("host/x", "host/y", log(PROGRAM)).equal


def test_a_comment_is_a_remark():
    comparison = edited("} else {", '} else { // "cold" path')
    assert comparison.equal
    assert [mismatch.reason for mismatch in comparison.mismatches] == ["comment-changed"]


@pytest.mark.parametrize(
    ("broken", "notice"),
    [
        (PROGRAM[:-2], "b.ir:1: a region is never closed"),
        (PROGRAM + "}", "b.ir:15: a closing brace has nothing to close"),
        (PROGRAM.replace('/Linear/"', "/Linear/"), "b.ir:3: a string is never closed"),
        (PROGRAM.replace("[-1,4]", "[-1,4"), "b.ir:2: the brackets of a statement do not balance"),
        (PROGRAM[: PROGRAM.index("0.5}")], "b.ir:3: the braces of a statement do not balance"),
    ],
)
def test_broken_text_is_compared_as_text(broken, notice):
    comparison = compare(PROGRAM, broken)
    assert not comparison.equal
    assert comparison.notices == [f"compared as text: {notice}"]


def test_a_type_that_ends_in_an_arrow_is_an_edit():
    assert not edited("() -> tensor<-1x4xf32>", "() -> tensor<-1x->").equal


def test_a_phrase_that_was_parsed_before_has_the_nodes_of_a_fresh_parse():
    def outline(parts):
        return [(one.kind, one.key, one.start, one.end, one.holes, one.label, one.unordered) for one in parts.walk()]

    nested = '(%9) = "demo.op" (%0) {a:{c:f() {y:1,x:2.0}}} : (tensor<1xf32>) -> tensor<1xf32>\n'
    document = read(Source(PROGRAM + nested + '(%8) = "demo.op" (%0) {y:1,x:2.0} : () ->\n'), Settings(language="pir"))
    for shape in document.distinct_shapes:
        assert outline(document.parts(shape)) == outline(PirParser(shape).parse())


@pytest.mark.parametrize(
    "messages",
    [
        ("(String)a  b", "(String)a b"),
        ("(String)loss: %d  items", "(String)loss: %d items"),
        ("(String)a, 1.10", "(String)a, 1.1"),
        ("(String)[1.10, 2]", "(String)[1.1, 2]"),
        ('"the "a  b" value"', '"the "a b" value"'),
        ('"version "1.10" only"', '"version "1.1" only"'),
    ],
)
def test_a_string_counts_as_written_whatever_its_quotes(messages):
    before, after = (
        f'(%0) = "pd_op.print" () {{message:{one},summarize:20}} : () -> tensor<2xf32>\n' for one in messages
    )
    assert [one.reason for one in checked_comparison(before, after, "pir").mismatches] == ["attribute-changed"]

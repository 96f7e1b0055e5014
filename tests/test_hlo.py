import pytest
from comparing import compare, findings
from soundness import checked_comparison

import irgitdiff
from irgitdiff.engine import read
from irgitdiff.ir.document import SKIPPED
from irgitdiff.ir.source import Source
from irgitdiff.languages import outline
from irgitdiff.languages.resemblance import looks_like_ir
from irgitdiff.render.json import comparison_record
from irgitdiff.render.stable import with_stable_names
from irgitdiff.settings import Settings

MODULE = """\
HloModule m, entry_computation_layout={(f32[4]{0}, /*index=1*/f32[4]{0})->f32[]}

add {
  a = f32[] parameter(0)
  b = f32[] parameter(1)
  ROOT add = f32[] add(a, b)
}

max {
  a = f32[] parameter(0)
  b = f32[] parameter(1)
  ROOT max = f32[] maximum(a, b)
}

ENTRY main (x: f32[4], y: f32[4]) -> f32[] {
  x = f32[4]{0} parameter(0), metadata={op_name="inputs[\\'x\\']"}
  y = f32[4]{0} parameter(1), sharding={devices=[2]<=[2]}
  zero = f32[] constant(0)
  bias = f32[4]{0} constant({0.5, 1, -inf, 2})
  sum = f32[] reduce(x, zero), dimensions={0}, to_apply=add, metadata={source_file="a/net.py" source_line=7}
  top = f32[] reduce(y, zero), dimensions={0}, to_apply=max
  own = f32[4]{0} custom-call(bias), custom_call_target="sum", frontend_attributes={a={1, metadata={op_name="p"}}}
  ROOT out = f32[] subtract(sum, top), control-predecessors={own, bias}
}
"""
LOWERED = {"severity": {"op-reordered": "remark"}}


def edited(*replacements, text=MODULE, **options):
    after = text
    for old, new in zip(replacements[::2], replacements[1::2], strict=True):
        assert old in after
        after = after.replace(old, new)
    return checked_comparison(text, after, "hlo", **options)


def reasons(comparison):
    return [mismatch.reason for mismatch in comparison.mismatches]


def exchanged_lines(text, first):
    lines = text.split("\n")
    index = next(index for index, line in enumerate(lines) if first in line)
    lines[index : index + 2] = lines[index + 1], lines[index]
    return "\n".join(lines)


@pytest.mark.parametrize(
    "replacements",
    [
        ("zero", "%constant.7"),
        ("(sum, top)", "(%sum, %top)"),
        ("(sum, top)", "(f32[] sum, f32[] %top)"),
        ("max {", "region_1.9 {", "=max", "=%region_1.9"),
        ("ENTRY main (x: f32[4], y: f32[4]) -> f32[]", "ENTRY %main.3"),
        ("source_line=7", "source_line=9"),
        ("to_apply=max", 'to_apply=max, metadata={op_name="}"}'),
        ("dimensions={0}, to_apply=max", "to_apply=max,\n    dimensions={0}"),
        ("{own, bias}", "{bias, own}"),
        ("/*index=1*/", ""),
        ("{0.5, 1,", "{5e-1, 1.0,"),
        ("ROOT out", "out"),
        ("\nadd {", '\nFileNames\n1 "a.py"\n\nStackFrames\n1 {file_location_id=1 parent_frame_id=1}\n\nadd {'),
    ],
)
def test_noise(replacements):
    assert edited(*replacements).mismatches == []


def test_the_order_of_computations_is_noise_unless_it_makes_another_the_entry():
    header, add, maximum, entry = MODULE.split("\n\n")
    assert compare(MODULE, "\n\n".join([header, maximum, add, entry])).mismatches == []
    assert not checked_comparison(f"{add}\n{maximum}", f"{maximum}\n{add}", "hlo").equal


@pytest.mark.parametrize(
    ("old", "new", "reason", "marked"),
    [
        ("subtract", "divide", "op-changed", "divide"),
        ("constant(0)", "constant(-0)", "constant-changed", "-0"),
        ("<=[2]", "<=[1,2]", "attribute-changed", None),
        ('target="sum"', 'target="top"', "attribute-changed", '"top"'),
        ('op_name="p"', 'op_name="q"', "attribute-changed", '"q"'),
        ("own = f32[4]{0}", "own = f32[4]{0:S(1)}", "type-changed", "{0:S(1)}"),
        ("{own, bias}", "{own, zero}", "operand-changed", "zero"),
        ("{0.5, 1, -inf, 2}", "{...}", "constant-changed", "{...}"),
        ("y: f32[4]) ->", "y: f32[5]) ->", "text-changed", None),
    ],
)
def test_what_counts(old, new, reason, marked):
    ((found, _, marks),) = findings(edited(old, new))
    assert found == reason
    assert marked is None or marks == [marked]


def test_a_computation_and_an_instruction_of_one_name_are_two_things():
    assert edited("ROOT add =", "ROOT max =").equal
    assert not edited("add {", "@ {", "max {", "add {", "@ {", "max {").equal


def test_a_name_in_an_unknown_attribute_has_to_stay():
    text = MODULE.replace("to_apply=max", "to_apply=max, fallback=add")
    assert not edited(
        "add {", "@ {", "max {", "add {", "@", "max", "y=add", "y=@", "y=max", "y=add", "@", "max", text=text
    ).equal


def test_parameters_are_known_by_their_numbers():
    assert not edited("{0} parameter(0)", "{0} parameter(@)", "{0} parameter(1)", "{0} parameter(0)", "@", "1").equal


def test_one_more_parameter_changes_no_other():
    def module(names):
        lines = [f"  {name} = f32[] parameter({number})" for number, name in enumerate(names)]
        lines += ["  s = f32[] subtract(a, b)", "  t = f32[] divide(s, c)", "  ROOT u = f32[] power(t, d)"]
        return "\n".join(["ENTRY e {", *lines, "}"])

    comparison = checked_comparison(module("abcd"), module("anbcd"), "hlo")
    assert findings(comparison) == [("op-added", [], ["n = f32[] parameter(1)"])]
    assert reasons(checked_comparison(module("anbmcd"), module("abcd"), "hlo")) == ["op-removed"]


def test_a_new_computation_goes_with_the_instruction_that_calls_it():
    new = "\nmin {\n  ROOT a = f32[] parameter(0)\n}\n\nENTRY"
    ((reason, _, marked),) = findings(
        edited("\nENTRY", new, "  own =", "  low = f32[] call(top), to_apply=min\n  own =")
    )
    assert (reason, len(marked)) == ("op-added", 2)
    assert marked[0] == "min {\n  ROOT a = f32[] parameter(0)\n}"


def test_an_instruction_after_the_root_is_one_finding():
    comparison = edited("ROOT out", "out", "bias}\n", "bias}\n  ROOT last = f32[] negate(out)\n")
    assert reasons(comparison) == ["op-added"]


def test_a_moved_root_is_marked_at_both_instructions():
    assert findings(edited("ROOT out", "out", "  top =", "  ROOT top =")) == [("operand-changed", ["out"], ["top"])]


def test_a_new_size_is_one_finding():
    assert reasons(edited("f32[4]", "f32[6]", text=MODULE.replace("{0.5, 1, -inf, 2}", "{...}")))[:-1] == [
        "type-changed"
    ]


def test_data_that_both_sides_leave_out_is_a_remark():
    assert reasons(edited("zero", "nil", text=MODULE.replace("{0.5, 1, -inf, 2}", "{...}"))) == ["constant-elided"]


def test_comments_and_the_name_of_the_module_are_remarks():
    comparison = edited("HloModule m", "HloModule n", "\nmax {", "\n// the largest\nmax {")
    assert comparison.equal
    assert sorted(reasons(comparison)) == ["comment-changed", "name-changed"]


def test_a_tolerance_reaches_constants_and_no_attribute():
    assert edited("{0.5,", "{0.5001,", rtol=0.01).equal
    assert not edited("{0.5,", "{0.6,", rtol=0.01).equal
    assert not edited("dimensions={0}", "dimensions={1}", atol=5).equal


def test_narrow_floats_are_rounded_as_xla_rounds_them():
    assert edited("(1)", "(1.00390625000001)", text="ENTRY e {\n  c = bf16[] constant(1)\n}").equal


@pytest.mark.parametrize(
    ("text", "is_free"),
    [
        (MODULE, True),
        (MODULE.replace("HloModule m", "HloModule m, is_scheduled=true"), False),
        (MODULE.replace(" reduce(", " all-reduce("), False),
        (MODULE.replace("maximum(", "rng(").replace("add(", "rng("), False),
    ],
    ids=["pure", "scheduled", "collectives", "callees with effects"],
)
def test_reordering(text, is_free):
    assert checked_comparison(text, exchanged_lines(text, "sum ="), "hlo", **LOWERED).equal == is_free


def test_without_root_the_last_instruction_stays_last():
    text = "ENTRY e {\n  p = f32[] parameter(0)\n  a = f32[] abs(p)\n  b = f32[] negate(p)\n}"
    assert not checked_comparison(text, exchanged_lines(text, "a ="), "hlo", **LOWERED).equal


def test_equal_computations_are_not_read_and_their_calls_are_checked():
    caller = "\ncaller {\n  p = f32[] parameter(0)\n  ROOT c = f32[] call(p, p), to_apply=add\n}\n\nENTRY"
    text = MODULE.replace("\nENTRY", caller).replace("to_apply=add,", "to_apply=caller,")
    comparison = compare(text, text.replace("subtract", "divide"))
    assert [shape.kind for shape in comparison.pairing.after.document.shapes].count(SKIPPED) == 3
    exchanged = ("add {", "@ {", "max {", "add {", "@ {", "max {", "=max", "=add")
    assert not edited(*exchanged, text=text).equal


def test_each_module_of_a_file_has_its_own_computations():
    assert edited("zero", "nil", text=MODULE * 2).equal
    assert not checked_comparison(MODULE * 2, MODULE + MODULE.replace("maximum", "minimum"), "hlo").equal


def test_source_lines_and_the_names_of_parameters():
    tables = (
        '\nFileNames\n1 "src/model.py"\n\nFunctionNames\n1 "block"\n\n'
        "FileLocations\n1 {file_name_id=1 function_name_id=1 line=35 column=2}\n\n"
        "StackFrames\n2 {file_location_id=1 parent_frame_id=1}\n\nadd {"
    )
    text = MODULE.replace("\nadd {", tables).replace("=max", "=max, metadata={stack_frame_id=2}")
    document = read(Source(text), Settings())
    slot = {name: document.targets[document.names.index(name)] for name in ("x", "sum", "top", "out")}
    origins = [document.origin(document.row_of(slot[name])) for name in ("sum", "top", "out")]
    assert origins == ["net.py:7", "model.py:35 (block)", ""]
    assert document.parameter_name(slot["x"]) == "inputs['x']"


@pytest.mark.parametrize(
    ("old", "new", "problem"),
    [
        ("b)\n}\n\nmax", "b)\n\nmax", "never closed"),
        ('target="sum"', 'target="sum', "never closed"),
        ("\nmax {", "\n/* max {", "a comment is never closed"),
        ("(sum, top)", "(sum, top", "do not balance"),
    ],
)
def test_broken_text_is_compared_as_text(old, new, problem):
    comparison = compare(MODULE, MODULE.replace(old, new))
    assert comparison.language == "text"
    assert problem in comparison.notices[0]


@pytest.mark.parametrize("text", [MODULE, MODULE.partition("\n")[2], MODULE.split("\n\n")[1]])
def test_it_is_told_by_its_content(text):
    assert irgitdiff.parse(text).language == "hlo"
    assert looks_like_ir(text.encode(), "dump.txt")
    assert not looks_like_ir(f"Try it:\n\n```\n{text}```\n".encode(), "README.md")


def test_stable_names_reach_computations_and_signatures():
    def stable(*replacements):
        text = MODULE
        for old, new in zip(replacements[::2], replacements[1::2], strict=True):
            text = text.replace(old, new)
        return with_stable_names(text, lambda text: read(Source(text), Settings()), outline, ())

    first = stable("add {", "f.1 {", "=add", "=f.1", "max {", "f.2 {", "=max", "=f.2")
    second = stable("add {", "f.4 {", "=add", "=f.4", "max {", "f.3 {", "=max", "=f.3", "main", "main.9", "y:", "y.2:")
    assert first == second
    assert compare(MODULE, first).mismatches == []


def test_json_of_an_operand_that_the_file_does_not_define():
    text = "HloModule m\n\nENTRY e {{\n  a = f32[] parameter(0)\n  ROOT b = f32[] negate({})\n}}\n"
    (found,) = comparison_record(compare(text.format("a"), text.format("lost")))["mismatches"]
    assert (found["reason"], found["parameters"]) == ("operand-changed", [])

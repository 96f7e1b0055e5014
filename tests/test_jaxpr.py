import pytest
from comparing import compare, findings
from soundness import checked_comparison

import irgitdiff
from irgitdiff.engine import read
from irgitdiff.ir.document import SKIPPED
from irgitdiff.ir.source import Source
from irgitdiff.languages.resemblance import looks_like_ir
from irgitdiff.settings import Settings

PROGRAM = """\
let twice = { lambda ; a:f32[4]. let b:f32[4] = mul a 2.0:f32[] in (b,) } in
let twice1 = { lambda ; c:f32[4]. let
    d:f32[4] = jit[name=twice jaxpr=twice] c
  in (d,) } in
{ lambda ; e:f32[4] f:i32[]. let
    g:f32[4] = jit[name=twice jaxpr=twice1] e
    h:f32[4] = max e -inf:f32[]
    _:f32[2] i:f32[2] = split[axis=0 sizes=(2, 2)] h
    j:f32[4] = cond[
      branches=(
        twice
        { lambda ; e:f32[4]. let g:f32[4] = neg e; h:f32[4] = sub g e in (h,) }
      )
    ] f g
    debug_print[
      fmt=e] g [ {}
      ordered=False
    ] j
  in (i, j) }
"""
LOWERED = {"severity": {"op-reordered": "remark"}}


def edited(*replacements, text=PROGRAM, **options):
    after = text
    for old, new in zip(replacements[::2], replacements[1::2], strict=True):
        assert old in after
        after = after.replace(old, new)
    return checked_comparison(text, after, "jaxpr", **options)


def function(*equations):
    return "\n    ".join(["{ lambda ; a:f32[] r:Ref{f32[4]} i:i32[]. let", *equations]) + "\n  in (a,) }"


def rows(text):
    return [shape.name for shape in read(Source(text), Settings()).shapes]


@pytest.mark.parametrize(
    "replacements",
    [
        ("j:", "in:", "] j", "] in", "j) }", "in) }"),
        ("    h:f32[4] = max", "    inf:f32[4] = max", "] h", "] inf"),
        ("g:f32[4] = neg e; h:f32[4] = sub g e in", "\n  neg:f32[4] = neg e\n  h:f32[4] = sub neg e\n in"),
        ("split[axis=0 sizes=(2, 2)] h", "split[\n      axis=0\n      sizes=(2, 2)\n    ] h"),
        ("] f g", "] f\n      g"),
        ("max e -inf", "max e\n      -inf"),
        ("2.0:", "2.00000001:"),
        ("_:f32[2]", "k:f32[2]"),
        ("-inf:f32[]", "-inf:f32[]     # /src/net.py:3:8 (block)"),
    ],
)
def test_noise(replacements):
    assert edited(*replacements).mismatches == []


@pytest.mark.parametrize(
    ("old", "new", "reason", "marked"),
    [
        ("max e", "min e", "op-changed", "min"),
        ("-inf", "inf", "constant-changed", "inf"),
        ("2.0:f32", "2.0:f16", "type-changed", None),
        ("axis=0", "axis=1", "attribute-changed", "1"),
        ("fmt=e] g", "fmt=e]  g", "attribute-changed", None),
        ("fmt=e] g", "fmt=e] h", "attribute-changed", "h"),
        ("name=twice jaxpr=twice1", "name=twice1 jaxpr=twice1", "attribute-changed", "twice1"),
        ("jaxpr=twice1", "jaxpr=twice", "attribute-changed", "twice"),
        ("        twice\n", "        twice1\n", "attribute-changed", "twice1"),
        ("] f g", "] f h", "operand-changed", "h"),
    ],
)
def test_what_counts(old, new, reason, marked):
    ((found, _, marks),) = findings(edited(old, new))
    assert found == reason
    assert marked is None or marks == [marked]


@pytest.mark.parametrize("gap", [" ", "\n      "])
@pytest.mark.parametrize(
    "formats",
    [
        ("x={} y={}", "x={}\ny={}"),
        ("{}\n  loss={}", "{}\n      loss={}"),
        ("{}\n{}  # [ms]\n", "{}\n{}  # [seconds]\n"),
        ("{}  # [ms]\nend", "{}  # [seconds]\nend"),
    ],
)
def test_all_of_a_format_counts(gap, formats):
    before, after = (
        function(f"debug_print[{gap.lstrip(' ')}fmt={one}{gap}has_placeholders=True] a") for one in formats
    )
    (found,) = checked_comparison(before, after, "jaxpr").mismatches
    assert found.reason == "attribute-changed" and "other content" not in found.message


def test_an_input_that_a_type_names_keeps_its_name():
    text = "{ lambda ; a:i32[] b:i32[] c:f32[a]. let d:f32[] = reduce_sum[axes=(0,)] c in (d,) }"
    assert not compare(text, text.replace("a:i32[] b:", "b:i32[] a:")).equal
    assert edited("b:i32", "e:i32", text=text).equal


def test_the_place_of_an_unused_output_counts():
    assert not edited("_:f32[2] i:f32[2]", "i:f32[2] _:f32[2]").equal


def test_a_nested_jaxpr_sees_none_of_its_callers_names():
    text = PROGRAM.replace("neg e", "neg f")
    assert read(Source(text), Settings()).free_names == ["f"]


def test_the_counters_of_shared_jaxprs_are_a_remark():
    comparison = edited("twice1", "twice2")
    assert comparison.equal
    assert [mismatch.reason for mismatch in comparison.mismatches] == ["name-changed"]


def test_equal_shared_jaxprs_are_not_read_and_their_calls_are_checked():
    comparison = compare(PROGRAM, PROGRAM.replace("max e", "min e"))
    assert [shape.kind for shape in comparison.pairing.after.document.shapes].count(SKIPPED) == 2
    other = "let thrice = { lambda ; a:f32[4]. let b:f32[4] = mul a 3.0:f32[] in (b,) } in\n"
    exchanged = ("let twice =", "let @ =", "let thrice", "let twice", "@", "thrice", "  twice\n", "  thrice\n")
    assert not edited(*exchanged, text=other + PROGRAM).equal


def test_a_literal_at_a_lines_end_is_no_output_of_the_next_equation():
    text = function(
        "b:f32[] = clamp a a", "  inf:f32[]", "nan:f32[]", "  c:f32[] = split b", "d:f32[] = add nan nan:f32[]"
    )
    assert read(Source(text), Settings()).names[3:] == ["b", "a", "a", "nan", "c", "b", "d", "nan", "a"]


def test_equations_without_outputs_and_the_sugar_of_references():
    equations = ["b:f32[] <- r[i]", "r[0:i] <- b", "c:f32[4], r[...] <- r[...], b", "r[i] += a", "halt", "wait r[i] a"]
    text = function(*equations, "d:i32[] = program_id[axis=0] ")
    assert rows(text)[1:-2] == ["get", "swap", "swap", "addupdate", "halt", "wait", "program_id"]
    assert read(Source(text), Settings()).free_names == []


def test_a_whole_program_within_a_parameter():
    inner = "let f = { lambda ; a:f32[]. let  in (a,) } in\n"
    inner += "{ lambda ; b:f32[]. let\n    c:f32[] = jit[jaxpr=f] b\n  in (c,) }"
    text = function("b:f32[] = custom_linear_solve[", f"  jaxprs=Tuple(solve={inner})", "] a")
    assert edited("c:f32", "z:f32", "(c,)", "(z,)", text=text).equal
    assert not edited("] a", "] i", text=text).equal


def test_a_print_without_types():
    text = "{ lambda ; a b. let\n    c d = split a\n    e = add c d\n  in (e,) }"
    assert edited(" c ", " z ", text=text).equal
    assert not edited("add c d", "add d c", text=text).equal


@pytest.mark.parametrize(
    ("first", "is_free"),
    [
        ("b:f32[] = sin a", True),
        ("b:f32[] = jit[name=f jaxpr={ lambda ; a:f32[]. let b:f32[] = sin a in (b,) }] a", True),
        ("b:f32[] = jit[name=f jaxpr=pure] a", True),
        ("b:f32[] = jit[name=f jaxpr=noisy] a", False),
        ("b:f32[] = cond[branches=(noisy { lambda ; a:f32[]. let  in (a,) })] i a", False),
        ("b:f32[] = cond[branches=({ lambda ; a:f32[]. let  in (a,) } noisy)] i a", False),
        ("b:f32[] <- r[i]", False),
        ("b:f32[] = unheard_of a", False),
    ],
)
def test_reordering(first, is_free):
    shared = (
        "let pure = { lambda ; a:f32[]. let b:f32[] = sin a in (b,) } in\n"
        "let noisy = { lambda ; a:f32[]. let debug_print[fmt=x] a in (a,) } in\n"
    )
    before, after = shared + function(first, "r[i] <- a"), shared + function("r[i] <- a", first)
    assert checked_comparison(before, after, "jaxpr", **LOWERED).equal == is_free


def test_a_tolerance_reaches_literals_and_no_parameter():
    assert edited("2.0:", "2.001:", rtol=0.01).equal
    assert not edited("axis=0", "axis=1", atol=5).equal


def test_constants_whose_values_are_not_printed_are_a_remark():
    text = PROGRAM.replace("{ lambda ; e:f32[4] f", "{ lambda e:f32[4]; f")
    assert findings(edited(" i:", " z:", "(i,", "(z,", text=text)) == [("constant-elided", ["e"], ["e"])]
    assert not checked_comparison(PROGRAM, text, "jaxpr").equal


def test_source_lines():
    document = read(Source(function("b:f32[] = sin a   # /src/net.py:35:8 (block)")), Settings())
    assert [document.origin(row) for row in (1, 2)] == ["net.py:35 (block)", ""]


@pytest.mark.parametrize(
    "after", [PROGRAM[:-3], PROGRAM.replace("(2, 2)] h", "(2, 2) h"), PROGRAM + "}", "x " + PROGRAM]
)
def test_broken_text_is_compared_as_text(after):
    assert compare(PROGRAM, after).language == "text"


def test_it_is_told_by_its_content():
    assert irgitdiff.parse(PROGRAM).language == "jaxpr"
    assert looks_like_ir(PROGRAM.encode(), "dump.txt")
    assert not looks_like_ir(f'EXPECTED = """\n{PROGRAM}"""\n'.encode(), "test_model.py")


def test_a_skipped_jaxpr_whose_callee_is_gone():
    assert not checked_comparison(PROGRAM, PROGRAM.partition("\n")[2], "jaxpr").equal

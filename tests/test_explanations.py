"""Each cause is told once, in a sentence with both values."""

import pytest
from comparing import compare, findings


def in_function(body, name="f"):
    return f"func.func @{name}(%a: i32, %b: i32) {{\n{body}\n  return\n}}\n"


def only(comparison):
    (mismatch,) = comparison.mismatches
    return mismatch


@pytest.mark.parametrize(
    ("before", "after", "reason", "message", "path"),
    [
        ("x.add %a, %b", "x.sub %a, %b", "op-changed", "x.add became x.sub", "x.sub > name"),
        ("x.add %a, %b", "x.add %b, %a", "operand-changed", "the operands of x.add were swapped", "x.add > operand 0"),
        (
            "%0 = x.mul %a\nx.add %a, %0",
            "%0 = x.mul %a\nx.add %a, %a",
            "operand-changed",
            "operand 1 of x.add was the result of x.mul (line 2), is now argument 0",
            "x.add > operand 1",
        ),
        (
            "x.op : tensor<1x2x768xf32>",
            "x.op : tensor<1x2x1024xf32>",
            "type-changed",
            "dimension 2 was 768, is 1024, in `tensor<1x2x1024xf32>` of x.op",
            "x.op > type 0 > dimension 2",
        ),
        ("x.add %a", "x.add nsw %a", "attribute-changed", "`nsw` was added to x.add", "x.add"),
        (
            "x.op {k = [1, 2]}",
            "x.op {k = [1, 3]}",
            "attribute-changed",
            "`k` of x.op was `[1, 2]`, is `[1, 3]`",
            "x.op > k > constant 1",
        ),
        (
            '"x.op"(%a) : (i32) -> ()',
            '"x.op"(%a, %b) : (i32, i32) -> ()',
            "operand-changed",
            "`%b` was added to x.op; `i32` was added",
            "x.op > operand 1",
        ),
    ],
)
def test_sentences(before, after, reason, message, path):
    mismatch = only(compare(in_function(before), in_function(after)))
    assert (mismatch.reason, mismatch.message, mismatch.path) == (reason, message, f"@f > {path}")


def test_a_long_string_is_quoted_and_marked_where_it_differs():
    text = "lorem ipsum " * 40
    result = compare(in_function(f'x.say "{text}old {text}"'), in_function(f'x.say "{text}new {text}"'))
    assert findings(result) == [("constant-changed", ["old"], ["new"])]
    assert "ipsum old lorem" in only(result).message
    assert "ipsum new lorem" in only(result).message


def test_a_value_replaced_in_fifty_uses():
    result = compare(*(in_function("\n".join(f"x.use{n} {name}" for n in range(50))) for name in ("%a", "%b")))
    assert findings(result) == [("operand-changed", ["%a"] * 50, ["%b"] * 50)]
    assert only(result).places == 50


def test_a_type_that_runs_through_three_hundred_ops():
    def text(width):
        return in_function("\n".join(f"%{n} = x.op{n % 7} %a : tensor<{n + 1}x{width}xf32>" for n in range(300)))

    assert findings(compare(text(768), text(1024))) == [("type-changed", ["768"] * 300, ["1024"] * 300)]


def test_a_nested_alias_is_marked_at_its_definition_with_its_use_count():
    def text(size, name):
        users = "".join(in_function("x.op {k = #outer}\nx.other {k = #outer}", f"f{n}") for n in range(3))
        return f"#{name} = #x.tile<{size}>\n#outer = [#{name}, #{name}]\n{users}"

    result = compare(text(4, "inner"), text(8, "renamed"))
    assert findings(result) == [("definition-changed", ["4"], ["8"])]
    assert [note.text for note in only(result).notes] == ["it is used by 6 statements"]
    assert only(result).symbols == ["@f0", "@f1", "@f2"]


def test_a_use_that_turns_to_another_alias_is_marked_at_the_use():
    aliases = "#a = #x.tile<4>\n#b = #x.tile<8>\nx.keep {p = #a, q = #b}\n"
    assert findings(compare(aliases + "x.op {k = #a}", aliases + "x.op {k = #b}")) == [
        ("attribute-changed", ["#a"], ["#b"])
    ]


def test_a_renamed_function_keeps_its_body_and_its_callers():
    def text(name, last):
        body = "\n".join(f"x.step{n} %a" for n in range(6)) + f"\n{last} %b"
        return in_function(body, name) + in_function(f"call @{name}(%a, %b) : (i32, i32) -> ()", "main")

    result = compare(text("old", "x.one"), text("new", "x.two"))
    assert findings(result) == [("symbol-renamed", ["@old"] * 2, ["@new"] * 2), ("op-changed", ["x.one"], ["x.two"])]
    assert result.mismatches[0].message == "function @old was renamed to @new, here and in 1 use"
    assert result.functions == ["@new", "@main"]


MOVED_AND_CHANGED = (
    in_function("x.scale %a {by = 2}\nx.near %a {by = 3}\nx.one\nx.two\nx.three"),
    in_function("x.one\nx.two\nx.three\nx.scale %a {by = 3}"),
)


def test_an_op_with_no_counterpart_names_only_the_closest():
    added = compare(*MOVED_AND_CHANGED).mismatches[-1]
    assert [(note.code, note.text) for note in added.notes] == [
        ("did-you-mean", "did you mean x.scale (old line 2)? It differs: `by` of x.scale was 2, is 3")
    ]


def test_explain_lists_the_rejected_candidates():
    notes = compare(*MOVED_AND_CHANGED, explain=True).mismatches[-1].notes
    rejected = [note.text for note in notes if note.code == "rejected-candidate"]
    assert len(rejected) == 3
    assert "x.near (old line 3): it is not equal, and not between the same paired statements" in rejected[1]


def test_a_mistyped_symbol_gets_a_suggestion():
    result = compare("func.func private @printf(i32)", "func.func private @prinft(i32)")
    assert [mismatch.reason for mismatch in result.mismatches] == ["symbol-removed", "symbol-added"]
    assert result.mismatches[1].notes[0].text.startswith("did you mean @printf")


def test_tolerances_are_opt_in_and_counted():
    before, after = (f"%0 = arith.constant dense<[1.0, {x}]> : tensor<2xf32>" for x in ("2.0", "2.001"))
    assert not compare(before, after).equal
    assert not compare(before, after, rtol=1e-6).equal
    assert compare(before, after, rtol=1e-2).ignored["tolerated element"] == 1
    assert compare(before, after, atol=1e-2).equal


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("x.op {id = 1, k = 2}", "x.op {id = 7, k = 2}"),
        ("x.op {k = 2}", "x.op {id = 7, k = 2}"),
        ("x.op", "x.op {id = 7}"),
        ("func.func private @g()", "func.func private @g() attributes {id = 7}"),
        ("#a = {id = 1}\nx.op {k = #a}", "#a = {id = 2}\nx.op {k = #a}"),
    ],
)
def test_an_ignored_attribute_is_counted(before, after):
    assert not compare(before, after, language="mlir").equal
    result = compare(before, after, language="mlir", ignored_attributes=["id"])
    assert (result.equal, result.ignored) == (True, {"ignored attribute": 1})


def test_an_ignored_attribute_hides_no_other():
    result = compare("x.op {id = 1, k = 2}", "x.op {id = 7, k = 3}", language="mlir", ignored_attributes=["id"])
    assert findings(result) == [("attribute-changed", ["2"], ["3"])]


def test_an_ignored_symbol_hides_no_other():
    before, after = (in_function(op, "debug_dump") + in_function(op, "main") for op in ("x.a", "x.b"))
    result = compare(before, after, ignored_symbols=["debug_*"])
    assert (only(result).symbols, result.ignored) == (["@main"], {"ignored symbol": 1})


def test_an_ignored_reason_hides_no_other_change_of_the_statement():
    before, after = (
        in_function("x.a %a : i32\nx.c %a {k = 1} : i32"),
        in_function("x.b %a : i64\nx.c %a, %b {k = 2} : i32"),
    )
    result = compare(before, after, severity={"op-changed": "ignore", "operand-changed": "ignore"})
    assert [mismatch.reason for mismatch in result.mismatches] == ["type-changed", "attribute-changed"]


def test_an_ignored_insertion_is_counted():
    result = compare(in_function("x.a"), in_function("x.a\nx.b"), severity={"op-added": "ignore"})
    assert (result.equal, result.ignored) == (True, {"op-added finding": 1})


def test_edits_made_in_the_same_statements_are_one_mismatch():
    before, after = (
        in_function(f"x.a %a : tensor<{size}xf32>\nx.b %a : tensor<{size}xf32>") for size in ("4x8", "8x4")
    )
    assert findings(compare(before, after)) == [("type-changed", ["4", "8"] * 2, ["8", "4"] * 2)]


def test_a_tolerance_reaches_a_constant_with_attributes():
    assert compare(*(f"%0 = arith.constant {{tag = 1}} {x} : f32" for x in ("1.0", "1.001")), rtol=0.01).equal


def test_an_operand_that_was_a_literal_is_rewired_with_the_insertion():
    result = compare(in_function("x.add %a, 5"), in_function("%0 = x.five\nx.add %a, %0"))
    assert findings(result) == [("op-added", ["5"], ["%0 = x.five", "%0"])]


def test_an_ignored_insertion_hides_no_rewiring():
    result = compare(in_function("x.use %a"), in_function("%0 = x.b %a\nx.use %0"), severity={"op-added": "ignore"})
    assert findings(result) == [("operand-changed", ["%a"], ["%0"])]


def test_a_mistyped_symbol_to_ignore_gets_a_suggestion():
    result = compare(in_function("x.a", "main"), in_function("x.b", "main"), ignored_symbols=["@mian", "other"])
    assert (result.equal, result.notices) == (False, ["there is no symbol '@mian' to ignore; did you mean 'main'?"])

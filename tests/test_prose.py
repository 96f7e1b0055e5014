"""Text that is not IR, beside text that is: headers, the lines of logs, and malformed parts of a file."""

import pytest
from comparing import compare, findings
from soundness import checked_comparison

PROGRAMS = {
    "mlir": "module {\n  %NAME = x.a : i32\n  x.use %NAME\n}\n",
    "llvm": "define i32 @f(i32 %NAME) {\n  ret i32 %NAME\n}\n",
    "xls": "package p\n\nfn f(x: bits[1]) -> bits[1] {\n  ret NAME: bits[1] = not(x)\n}\n",
    "pir": '{\n    (%NAME) = "pd_op.data" () {} : () -> tensor<f32>\n}\n',
    "tvmscript": "@T.prim_func\ndef f():\n    for NAME in range(4):\n        T.evaluate(NAME)\n",
}
SNAPSHOT = "---\nsource: tests/lower.rs\nexpression: 'print(WORD, \"'\n---\n"
LOG = "INFO: compiling WORD :)\n[12:00:01] it's 50% done\n"
HEADERS = [(language, SNAPSHOT) for language in PROGRAMS] + [(name, LOG) for name in PROGRAMS if name != "tvmscript"]


def reasons(result):
    return [mismatch.reason for mismatch in result.mismatches]


@pytest.mark.parametrize(("language", "header"), HEADERS)
def test_a_header_is_text_and_the_rest_is_ir(language, header):
    def text(word, name):
        return header.replace("WORD", word) + PROGRAMS[language].replace("NAME", name)

    assert checked_comparison(text("one", "a"), text("one", "b"), language).mismatches == []
    result = compare(text("one", "a"), text("two", "b"))
    [(reason, before, after)] = findings(result)
    assert (result.language, result.equal, reason) == (language, False, "text-changed")
    assert "one" in before[0] and "two" in after[0] and "op" not in result.mismatches[0].message.split()


def test_messages_between_and_after_functions_are_text():
    text = "func.func @f() {\n  return\n}\nRunning cse (1 of 2\nfunc.func @g() {\n  return\n}\n2 warnings generated.\n"
    assert reasons(compare(text, text.replace("cse", "dce"))) == ["text-changed"]
    assert reasons(compare(text, text.replace("2 warn", "3 warn"))) == ["text-changed"]


def test_a_piece_of_an_op_that_looks_like_a_message_is_read_as_ir():
    text = "%a = x.op {\n  k = #x.e<{}\nSome words>}\nx.use %a"
    assert checked_comparison(text, text.replace("\nSome", " Some").replace("%a", "%b"), "mlir").equal
    assert reasons(compare(text, text.replace("words", "more"))) == ["attribute-changed"]


GOOD = "func.func @good(%a: i32) {\n  x.use %a\n}\n// -----\n"
FAULTS = {
    "func.func @bad() {": "a region is never closed",
    "x.op }": "a closing brace has nothing to close",
    'x.op "abc': "a string is never closed",
    "x.op (1]": "`(` is closed by `]`",
    "#a = [#a]": "alias #a refers to itself",
    "%r:9999999 = x.op": "an op has 9999999 results",
    "x.op \x02": "it has a control character",
    "x.op " + "[" * 200 + "%v" + "]" * 200: "brackets nest more than 150 deep",  # only parsing the row shows it
}


@pytest.mark.parametrize("fault", FAULTS, ids=FAULTS.values())
def test_only_a_malformed_part_is_text(fault):
    text = f"{GOOD}x.first 1\n{fault}\n// -----\nx.last 2\n"
    result = checked_comparison(text, text.replace("%a", "%b"), "mlir")
    assert result.mismatches == []
    assert f"one part was compared as text: b:6: {FAULTS[fault]}" in result.notices
    edited = compare(text, text.replace("x.first", "x.other"))
    assert reasons(edited) == ["text-changed"]
    assert f"one part was compared as text: b.ir:6: {FAULTS[fault]}" in edited.notices
    assert reasons(compare(text, text.replace("x.last", "x.other"))) == ["op-changed"]


def test_malformed_parts_share_one_notice():
    text = "// -----\n".join(["x.op }\n"] * 3 + ['x.op "abc\n', "x.last 2\n"])
    brace, string = FAULTS["x.op }"], FAULTS['x.op "abc']
    assert compare(text, "\n" + text, language="mlir").notices == [
        f"4 parts were compared as text: b.ir:2, 4, 6: {brace}; b.ir:8: {string}"
    ]
    assert compare(text, text.replace("abc", 'abc"'), language="mlir").notices == [
        f"4 parts were compared as text: b.ir:1, 3, 5: {brace}; a.ir:7: {string}"
    ]


@pytest.mark.parametrize("more", ["", "// -----\n"])
def test_a_part_that_breaks_differs_in_the_edit_alone(more):
    whole = GOOD + "func.func @f(%a: i32) {\n  x.use (%a)\n  return\n}\n"
    result = checked_comparison(whole, whole.replace("(%a)", "(%a") + more, "mlir")
    [error] = [mismatch for mismatch in result.mismatches if mismatch.severity == "error"]
    assert error.reason == "text-changed" and {result.after.line_of(mark.start) for mark in error.after} == {6}


def test_a_line_that_is_drawn_through_a_region_makes_no_part_malformed():
    text = "module @m {\n  %a = x.a\n// -----\n  x.use %a\n}\n"
    result = checked_comparison(text, text.replace("%a", "%b"), "mlir")
    assert (result.mismatches, result.notices) == ([], [])

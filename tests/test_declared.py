import re

import pytest
from comparing import compare, findings

from irgitdiff.errors import IrGitDiffError
from irgitdiff.languages.declared import resolve
from irgitdiff.languages.declared.table import PRESETS

TOY = {"comments": [";", "/* */"], "names": [r"[%@]\w+", r"r\d+"], "scopes": ["^func "], "ignore": [r"loc\([^)]*\)"]}
PROGRAM = """\
@limit = 10
func @clip(%x) {
  %0 = min %x, @limit loc("a.c":1)
  %1 = print "%0 ; loc(1)", %0, var1 ; shows it
  ret %0
}
func @main() {
  %0 = call @clip, @external
  ret %0
}
"""
SWAY = """\
script {
    entry fn main() -> u64, !1 {
        entry():
        v0 = const bool true
        cbr v0, block0(), block1()

        block0():
        v1 = call helper(v0)
        br block2(v1)

        block1():
        v2 = const u64 2
        br block2(v2)

        block2(v3: u64):
        ret u64 v3
    }

    fn helper(flag: bool) -> u64 {
        entry(flag: bool):
        v0 = const u64 1
        ret u64 v0
    }
}
!1 = span 1 2
"""
MINDSPORE = """\
# IR entry: @net_1
%para1_x: <Tensor[Float32], (2)>
subgraph instance: net_1 : 0x55aa01
subgraph @net_1() {
  %0(CNode_2) = Neg(%para1_x)
      : (<Tensor[Float32], (2)>) -> (<Tensor[Float32], (2)>)
      # In file net.py:7/  return -x/
  Return(%0)
}
# Order:
#   1: @net_1:CNode_2{[0]: ValueNode<Primitive> Neg, [1]: param_x}
"""


def compared(before, after, table=TOY):
    comparison = compare(before, after, language="toy", declared={"toy": table})
    assert comparison.language == "toy", comparison.notices
    return comparison


def edited(old, new, text=PROGRAM, table=TOY):
    assert old in text
    return compared(text, text.replace(old, new), table)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("%x", "%input"),
        ("@limit", "@most"),
        ("@clip", "@bound"),
        ("%0 = call @clip, @external\n  ret %0", "%7 = call @clip,@external\n\n\tret %7"),
        (") {", ")\n{"),
    ],
)
def test_noise(old, new):
    assert findings(edited(old, new)) == []


@pytest.mark.parametrize(
    ("old", "new", "finding"),
    [
        ("min", "max", ("op-changed", ["min"], ["max"])),
        ("= 10", "= 11", ("constant-changed", ["10"], ["11"])),
        ("%0, var1", "%x, var1", ("operand-changed", ["%0"], ["%x"])),
        ("var1", "var2", ("attribute-changed", ["var1"], ["var2"])),
        ("loc(1)", "loc(2)", ("constant-changed", ['"%0 ; loc(1)"'], ['"%0 ; loc(2)"'])),
        ("@external", "@other", ("operand-changed", ["@external"], ["@other"])),
        ("call @clip", "call @main", ("operand-changed", ["@clip"], ["@main"])),
        ("shows it", "hides it", ("comment-changed", ["shows"], ["hides"])),
    ],
)
def test_one_edit_is_one_finding(old, new, finding):
    assert findings(edited(old, new)) == [finding]


@pytest.mark.parametrize(("old", "new"), [("func @clip", "func @bound"), ("@limit =", "@most ="), ("%1 =", "%0 =")])
def test_a_renaming_must_be_one_to_one_and_whole(old, new):
    assert not edited(old, new).equal


def test_ignored_text_is_counted():
    comparison = edited('"a.c":1', '"b.c":2')
    assert (comparison.mismatches, comparison.ignored) == ([], {"ignored piece": 1})
    assert compared("a loc(1)\nb loc(2)", "a loc(2)\nb loc(1)").ignored == {"ignored piece": 2}


def test_an_ignored_pattern_stays_in_its_line():
    assert not compared("a loc(\nb\n)", "a loc(\nc\n)").equal
    assert not compared("a # x\rb", "a # x\rc", {"ignore": ["#.*"]}).equal


def test_operators_are_whole_tokens():
    assert not compared("%a = %b - -1 << 2", "%a = %b - -1 < < 2").equal


def test_definitions_name_other_places_that_define():
    text = "func f\nmov r1, 1\nadd r2, r1\nfunc g\nmov r1, 2\n"
    table = TOY | {"definitions": [r"^(mov|add) r\d+"]}
    assert not edited("r2", "r3", text).equal
    assert edited("r2", "r3", text, table).equal
    assert edited("r1, 2", "r5, 2", text, table).equal
    assert not edited("r2, r1", "r2, r2", text, table).equal


def test_without_braces_indentation_gives_the_regions():
    text = "if %c\n  store 1\n  store 2\n"
    assert edited("  ", "\t", text).equal
    assert [reason for reason, _, _ in findings(edited("  store 2", "store 2", text))] == ["op-moved"]
    assert compared(" r9 = a\nr10 = b r9\n", "r10 = a\nr11 = b r10\n").equal


def test_strings_and_comments_may_span_lines():
    table = TOY | {"strings": ['"""', "[[ ]]"]}
    assert not edited("\n ", "\n  ", 'say """a\n b"""', table).equal
    assert not edited("; b", "; c", "say [[a\n; b]]", table).equal
    assert edited("}", "{", "say /* a\n} */ 1", table).equal


@pytest.mark.parametrize(
    ("broken", "notice"),
    [(PROGRAM[:-2], "b.ir:7: a region is never closed"), (PROGRAM + "/* ret", "b.ir:11: a comment is never closed")],
)
def test_broken_text_is_compared_as_text(broken, notice):
    comparison = compare(PROGRAM, broken, language="toy", declared={"toy": TOY})
    assert not comparison.equal
    assert comparison.notices == [f"compared as text: {notice}"]


def test_an_empty_table_ignores_only_layout():
    assert edited(", ", ",", "a %0, %1", {"strings": []}).equal
    assert not edited("%0", "%2", "%0 = a", {}).equal


def test_sway():
    table = {"preset": "sway"}
    renamed = re.sub(r"(v|block|!)(\d)", r"\g<1>1\2", SWAY).replace("v10 = const u64", "v5 = const u64")
    assert compared(SWAY, renamed.replace("ret u64 v10", "ret u64 v5"), table).equal
    assert not edited("block0(), block1()", "block1(), block0()", SWAY, table).equal
    assert not edited("read_block1", "write_block2", SWAY.replace("helper", "read_block1"), table).equal
    assert not edited("v77", "v78", SWAY.replace("helper", "v77"), table).equal
    comparison = edited("helper", "other", SWAY, table)
    assert findings(comparison) == [("symbol-renamed", ["helper"] * 2, ["other"] * 2)]
    assert comparison.functions == ["main", "other"]


def test_mindspore():
    table = {"preset": "mindspore"}
    rerun = MINDSPORE.replace("%0", "%4").replace("CNode_2", "CNode_9").replace("55aa", "77bb").replace("py:7", "py:8")
    assert findings(compared(MINDSPORE, rerun, table)) == []
    assert findings(compared(MINDSPORE, rerun.replace("Neg", "Abs"), table)) == [("op-changed", ["Neg"], ["Abs"])]


@pytest.mark.parametrize("preset", PRESETS)
def test_a_key_replaces_the_presets(preset):
    table = resolve("mine", {"preset": preset, "files": ["dumps/"]})
    assert table["files"] == ["dumps/"]
    assert table["names"]
    assert resolve("mine", table) == table


@pytest.mark.parametrize(
    ("table", "message"),
    [
        ({"coments": ["#"]}, "languages.toy: unknown key 'coments'; did you mean 'comments'?"),
        ({"preset": "swey"}, "languages.toy.preset: unknown preset 'swey'; did you mean 'sway'?"),
        ({"preset": "../reference"}, "unknown preset"),
        ({"preset": ["sway"]}, "unknown preset"),
        ({"names": "v"}, "languages.toy.names: expected a list of strings"),
        ({"ignore": [""]}, "languages.toy.ignore: expected a list of strings"),
        ({"comments": [" "]}, "expected a mark, or two"),
        ({"names": ["v" * 1001]}, "more than 1,000 characters"),
    ],
)
def test_a_wrong_table_is_refused(table, message):
    with pytest.raises(IrGitDiffError, match=re.escape(message)):
        resolve("toy", table)


@pytest.mark.parametrize(
    ("pattern", "problem"),
    [
        (r"\d*", "can match the empty string"),
        ("a|", "can match the empty string"),
        (r"(?=a)\b", "can match the empty string"),
        ("(a+)+$", "repeats a group"),
        ("(a|aa)*b", "repeats a group"),
        (".*.*x", "could backtrack for too long"),
        ("a*a*b", "could backtrack for too long"),
        ("a?" * 30 + "a" * 30, "could backtrack for too long"),
        ("(a|a)" * 30 + "b", "could backtrack for too long"),
        (".*(?=a*b)a", "could backtrack for too long"),
        (r"(a)\1", "is not valid, or not supported"),
        ("(?i)a", "is not valid, or not supported"),
        ("[a", "is not valid, or not supported"),
        ("[z-a]", "is not valid: bad character range"),
        ("(?<=a+)b", "is not valid: look-behind"),
        ("[[:alpha:]]", "which Python reserves"),
        ("a{9999}", "to 250 at most"),
        ("(a", "never closed"),
        ("a)", "closes nothing"),
        ("(" * 50, "nests more than"),
    ],
)
def test_a_wrong_pattern_is_refused(pattern, problem):
    with pytest.raises(IrGitDiffError, match=f"^languages.toy.names: the pattern .*{problem}"):
        resolve("toy", {"names": [pattern]})


@pytest.mark.parametrize(
    "pattern",
    [r"\w+_\d+_\d+", r"^\s*(pub\s+)?fn\s+\w+", r"#.*:.*", r"loc\(.*?\)", r"\b0x[0-9a-f]+\b", r"\s*\w+\s*=", r".*foo.*"],
)
def test_an_everyday_pattern_is_accepted(pattern):
    assert resolve("toy", {"ignore": [pattern]})["ignore"] == [pattern]


@pytest.mark.parametrize("written", ["i32", "f32[8,16]{1,0}", "tensor<8x16xf32>", "uint32_t", "double"])
def test_an_op_is_not_named_after_its_type(written):
    before = f"func @f(%x) {{\n  %0 = {written} abs %x\n  ret %0\n}}\n"
    comparison = compare(before, before.replace("abs", "neg"), language="toy", declared={"toy": TOY})
    assert findings(comparison) == [("op-changed", ["abs"], ["neg"])]


@pytest.mark.parametrize(
    ("template", "old", "new"),
    [
        ("{}", "i32", "i64"),
        ("f32[{},N]", "16", "24"),
        ("tensor<{}xNxf32>", "16", "24"),
        ("<Tensor[Float32], ({}, N)>", "16", "24"),
    ],
)
def test_a_new_type_or_size_is_one_finding(template, old, new):
    def program(varying):
        types = [template.format(varying).replace("N", str(size)) for size in (2, 3, 5)]
        lines = [f"  %{n + 1} = {op} %{n} : {types[n]}" for n, op in enumerate(["abs", "neg", "exp"])]
        return "\n".join(["func @f(%0) {", *lines, "}"])

    comparison = compare(program(old), program(new), language="toy", declared={"toy": TOY})
    assert [reason for reason, _, _ in findings(comparison)] == ["type-changed"]

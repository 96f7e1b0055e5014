import re

import pytest
from comparing import compare, findings

PACKAGE = '''\
package demo

file_number 0 "demo.x"

chan link(bits[8], id=3, kind=streaming, ops=send_only, metadata="""""")

fn twice(a: bits[8] id=1) -> bits[8] {
  ret add.2: bits[8] = add(a, a, id=2, pos=[(0,1,2), (0,3,4)])
}

#[note("""text: "one, id=1 // {"
""")]
top fn main(x: bits[8], tkn: token) -> (token, bits[8]) {
  literal.3: bits[8] = literal(value=42, id=3)
  invoke.4: bits[8] = invoke(x, to_apply=twice, id=4, pos=0,5,1)
  sel.5: bits[8] = sel(x, cases=[literal.3], default=invoke.4, id=5)
  ret tuple.6: (token, bits[8]) = tuple(tkn, sel.5, id=6)
}

proc counter(count: bits[8], init={7}) {
  stage {
    count: bits[8] = state_read(state_element=count, id=7)
  }
  stage {
    after_all.8: token = after_all(id=8)
    send.9: token = send(after_all.8, count, channel_id=3, id=9)
    next_value.10: () = next_value(state_element=count, value=count, id=10)
  }
}

block delay(clk: clock, in: bits[8], out: bits[8]) {
  #![provenance(name="main", kind="function")]
  reg held(bits[8], reset_value=0)
  in: bits[8] = input_port(name=in, id=11)
  held: bits[8] = register_read(register=held, id=12)
  write.13: () = register_write(in, register=held, id=13)
  out: () = output_port(held, name=out, id=14)
}
'''


def edited(pattern, new, text=PACKAGE, **settings):
    after, count = re.subn(pattern, new, text)
    assert count
    comparison = compare(text, after, **settings)
    assert comparison.language == "xls", comparison.notices
    return comparison


@pytest.mark.parametrize(
    ("pattern", "new"),
    [
        (r"\.(\d+)\b", r"_\g<1>0"),
        (r"(, )?\bid=\d+(?=\))", ""),
        (r", pos=[^\n]*\)", ")"),
        ('file_number 0 "demo.x"', ""),
        ("value=42", "value=0b10_1010"),
        (r"cases=\[literal.3\], default=invoke.4", "default = invoke.4,\n cases=[ literal.3 ]"),
        (r"\ba\b", "operand"),
        (r"(?<=  )count(?=:)|(?<=, )count(?=,)|(?<=value=)count", "now"),
        (r"(?<=  )held(?=:)|(?<=port\()held", "q"),
        (r'\n(?!""")', " "),
    ],
)
def test_noise(pattern, new):
    assert findings(edited(pattern, new, language="xls")) == []


@pytest.mark.parametrize(
    ("pattern", "new", "reason", "marked"),
    [
        (r"\badd\b", "sub", "op-changed", ["sub"]),
        ("value=42", "value=43", "constant-changed", ["43"]),
        (r"literal.3: bits\[8\]", "literal.3: bits[9]", "type-changed", ["bits[9]"]),
        ("default=invoke.4", "default=x", "operand-changed", ["x"]),
        ("value=count", "value=send.9", "operand-changed", ["send.9"]),
        ("channel_id=3", "channel_id=4", "attribute-changed", ["4"]),
        ("id=3, kind", "id=4, kind", "attribute-changed", ["4"]),
        (r"init=\{7\}", "init={8}", "attribute-changed", ["8"]),
        ("one, id=1", "one, id=2", "constant-changed", ['"""text: "one, id=2 // {"\n"""']),
        ("top fn", "fn", "attribute-changed", [""]),
        (r"\bx\b(?!\")", "y", "attribute-changed", ["y"]),
        (r"\bin\b", "din", "attribute-changed", ["din"] * 2),
        (r"\bcount\b", "total", "attribute-changed", ["total"] * 3),
        ("twice", "double", "symbol-renamed", ["double"] * 2),
        ("held", "kept", "symbol-renamed", ["kept"] * 3),
    ],
)
def test_one_edit_is_one_finding(pattern, new, reason, marked):
    assert [(found, after) for found, _, after in findings(edited(pattern, new))] == [(reason, marked)]


def test_reordered_functions_are_a_remark():
    comparison = edited(r"(?s)(#\[note.*?\n}\n)(.*)", r"\2\1")
    assert comparison.equal
    assert [mismatch.reason for mismatch in comparison.mismatches] == ["symbol-moved"]
    assert set(comparison.functions) == {"twice", "main", "counter", "delay"}


def test_a_block_without_ports_is_recognised():
    assert findings(edited(r"\n}", "}", "block idle(clk: clock) {\n}")) == []


def test_a_comment_is_a_remark():
    comparison = edited("package demo", 'package demo // odd: "}')
    assert comparison.equal
    assert [mismatch.reason for mismatch in comparison.mismatches] == ["comment-changed"]


def test_a_returned_parameter_is_that_parameter():
    text = "fn f(x: bits[8], y: bits[8]) -> bits[8] {\n  ret x: bits[8] = param(name=x, id=1)\n}"
    assert not edited(r"ret x(.*)=x", r"ret y\1=y", text).equal


OLD_CHANNELS = [
    'chan feed(word: bits[8], id=1, kind=send_only, metadata="")',
    'chan feed(word: bits[8], last: (bits[1], token), id=1, kind=send_receive, metadata="""port { on: true }""")',
    'chan feed(word: bits[8][2], initial_values={[1, 2], [3, 4]}, id=1, kind=streaming, metadata="")',
    "chan feed(\n  word: bits[8],\n  reg: bits[1],\n  initial_value=(1, (2, 3)),\n  id=1,\n  kind=logical\n)",
]


@pytest.mark.parametrize("channel", OLD_CHANNELS)
def test_an_old_channel_has_fields(channel):
    text = (
        f"package demo\n\n{channel}\n\nproc p(t: token, s: bits[8], init=4) {{\n"
        "  word: token = send(t, data=[s], channel_id=1, id=7)\n  next (word, s)\n}\n"
    )
    assert findings(edited(r"word(?=: token|, s)", "sent", text)) == []
    assert findings(edited(r"word(?=: bits)", "byte", text)) == [("attribute-changed", ["word"], ["byte"])]
    assert findings(edited(r"(?<=word: )bits.8", "bits[9", text))[0][0] == "type-changed"
    assert findings(edited(r"\bid=1", "id=2", text)) == [("attribute-changed", ["1"], ["2"])]


def test_an_old_procs_state_is_used_by_name():
    text = "package p\nproc p(s: bits[8], t: bits[8], init=(0, 1)) {\n  n.1: bits[8] = not(s)\n  next (n.1, t)\n}"
    assert edited(r"n\.1", "n.2", text).equal
    assert findings(edited(r"not\(s\)", "not(t)", text)) == [("operand-changed", ["s"], ["t"])]


@pytest.mark.parametrize("keyword", ["param", "state_read"])
def test_an_older_next_value_names_a_node(keyword):
    def proc(first, second, written):
        reads = f"{first}: () = state_read(state_element=s)\n {second}: () = state_read(state_element=t)"
        write = f"v: () = tuple()\n n: () = next_value({keyword}={written}, value=v)"
        return f"package p\nproc p(s: (), t: (), init={{(), ()}}) {{\n {reads}\n {write}\n}}"

    assert findings(compare(proc("s", "t", "s"), proc("t", "s", "s"))) == [("operand-changed", ["s"], ["s"])]
    assert findings(compare(proc("s", "t", "s"), proc("a", "b", "a"))) == []


@pytest.mark.parametrize("use", ["c: token = future(when=a)", "keep a", "keep a (1)", "reg r(bits[1], n=1)\n keep a"])
def test_syntax_that_is_not_known_cannot_hide_a_change(use):
    def block(first, second):
        return f"block b() {{\n {first}: bits[1] = literal(value=0)\n {second}: bits[1] = literal(value=1)\n {use}\n}}"

    comparison = compare(block("a", "b"), block("b", "a"), language="xls")
    assert (comparison.language, comparison.equal) == ("xls", False)


@pytest.mark.parametrize(
    ("broken", "notice"),
    [
        (PACKAGE[:-2], "b.ir:31: a region is never closed"),
        (PACKAGE.replace("value=42, id=3)", "value=42"), "b.ir:14: the brackets of a statement do not balance"),
        (PACKAGE.replace("value=42", 'value="42'), "b.ir:14: a string is never closed"),
    ],
)
def test_broken_text_is_compared_as_text(broken, notice):
    comparison = compare(PACKAGE, broken)
    assert not comparison.equal
    assert comparison.notices == [f"compared as text: {notice}"]

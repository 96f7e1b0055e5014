import pytest
from carets import function, hex_constant, underlined

from irgitdiff import PrintHooks, assert_structural_equal, compare, format_ir, parse

OP = '%0 = "demo.op"(%a, %a, %b) {k = 1 : i32} : (i32, i32, i32) -> i64'
TEXT = function(OP)


def extra(node, printer):
    return printer.default(node) + " [extra]"


def rebuilt(op, printer):
    if op.name != "demo.op":
        return printer.default(op)
    attributes, operands = printer.join(op.attributes), printer.join(op.operands[::-1])
    return f"{op.name}[{attributes}]({operands}) => {printer.join(op.results)}:{printer.print(op.types[-1])}"


def annotated(path, hooks, text=TEXT, **options):
    return format_ir(text, annotations={path: "here"}, hooks=hooks, **options)


def test_without_hooks_the_text_is_the_files_own():
    text = "// a remark\n#map = affine_map<(d0) -> (d0)>\n" + function(OP + ' loc("f":1:2)')
    identity = dict.fromkeys(["value", "type", "attribute", "constant", "op"], lambda node, p: p.default(node))
    assert format_ir(text) == format_ir(text, hooks=PrintHooks(**identity)) == text


def test_each_hook_extends_its_own_kind():
    assert "(%a [extra], %a [extra], %b [extra]) {" in format_ir(TEXT, hooks=PrintHooks(value=extra))
    assert "{k = 1 : i32 [extra]} : (i32, " in format_ir(TEXT, hooks=PrintHooks(attribute=extra))
    assert "{k = 1 [extra] : i32}" in format_ir(TEXT, hooks=PrintHooks(constant=extra))
    assert "(i32 [extra], i32 [extra], i32 [extra])" in format_ir(TEXT, hooks=PrintHooks(type=extra))
    assert format_ir(TEXT, hooks=PrintHooks(op=extra)).count("[extra]\n") == 3


def test_hooks_reach_an_alias_definition():
    text = format_ir(
        "!t = tensor<4xf32>\nfunc.func private @f(!t)\n", hooks=PrintHooks(type=lambda n, p: n.text.upper())
    )
    assert text == "!t = TENSOR<4XF32>\nfunc.func private @f(!T)\n"


def test_a_rebuilt_op_goes_through_the_other_hooks():
    hooks = PrintHooks(op=rebuilt, value=lambda node, printer: node.text[1:], type=lambda node, printer: "T")
    assert "  demo.op[k = 1 : T](b, a, a) => 0:T\n" in format_ir(TEXT, hooks=hooks)


def test_carets_tell_like_tokens_apart_in_a_rebuilt_op():
    line, carets = annotated("demo.op > operand 0", PrintHooks(op=rebuilt)).splitlines()[1:3]
    assert carets.index("^") == line.rindex("%a")
    assert underlined(annotated("demo.op > name", PrintHooks(op=rebuilt))) == ["demo.op"]


@pytest.mark.parametrize(
    "hook",
    [
        lambda node, printer: "/* 日本 */ " + printer.default(node),
        lambda node, printer: printer.default(node).rjust(90),
        lambda node, printer: f"{len(printer.default(node))} {node.text}",
        lambda node, printer: "// above\n" + printer.default(node) + "\n// below",
        lambda node, printer: printer.default(node) + " // reads " + printer.join(node.operands),
    ],
)
def test_carets_follow_their_token_whatever_an_op_hook_does(hook):
    hooks = PrintHooks(op=hook)
    assert underlined(annotated("demo.op > operand 2", hooks)) == ["%b"]
    assert underlined(compare(TEXT, TEXT.replace("-> i64", "-> i16")).report(hooks=hooks)) == ["i16"]


def test_a_token_that_a_hook_drops_is_marked_at_its_parent():
    text = annotated("demo.op > operand 2", PrintHooks(op=lambda node, printer: "hidden"))
    assert underlined(text) == ["hidden"]
    assert "here (@f > demo.op > operand 2: operand)" in text


def test_hooks_never_alter_a_verdict():
    hooks = PrintHooks(type=lambda node, printer: "T")
    with pytest.raises(AssertionError) as failure:
        assert_structural_equal(TEXT, TEXT.replace("-> i64", "-> i16"), hooks=hooks)
    assert underlined(str(failure.value)) == ["T"]


def test_decoding_is_a_hook_below_the_users():
    text, hooks = function(hex_constant([4, 5, 6])), PrintHooks(constant=extra)
    assert "dense<[4, 5, 6]> [extra] :" in format_ir(text, hooks=hooks)
    assert "dense<[4, ...]> [extra] :" in format_ir(text, hooks=hooks, elide=1)
    assert underlined(annotated("arith.constant > element 1", hooks, text)) == ["5"]
    assert format_ir(text, hooks=PrintHooks(constant=lambda node, printer: node.text)) == text


def test_a_hook_that_returns_no_text_is_named():
    with pytest.raises(TypeError, match="must return a string, but gave NoneType"):
        format_ir(parse(TEXT), hooks=PrintHooks(value=lambda node, printer: None))

"""Real changes are many edits at once. Each cause is one finding, and a place that differs from the rest is its own."""

from pathlib import Path

import pytest
from comparing import compare
from networks import network
from soundness import checked_comparison

PAIRS = Path(__file__).parent / "pairs" / "llvm"


def summary(before, after, language="mlir", **options):
    comparison = checked_comparison(before, after, language, **options)
    return [(found.reason, found.places) for found in comparison.mismatches]


def messages(before, after, language=None):
    return [found.message for found in compare(before, after, language=language).mismatches]


def messages_of(name):
    texts = [(PAIRS / f"{name}.{side}.ll").read_text("utf-8") for side in ("before", "after")]
    return [found.message for found in checked_comparison(*texts, "llvm").mismatches]


@pytest.mark.parametrize(
    ("edit", "expected"),
    [
        ({"epsilon": "1.0e-06"}, [("constant-changed", 6)]),
        ({"width": 48}, [("type-changed", 158)]),
        ({"activation": "relu"}, [("op-removed", 6)]),
        ({"tagged": True}, [("op-added", 6)]),
        ({"order": "vkq"}, [("op-reordered", 1)]),
        ({"layers": 7}, [("op-added", 1)]),
        ({"element": "bf16"}, [("type-changed", 182), ("type-changed", 6)]),
    ],
)
def test_an_edit_in_every_layer_is_one_finding(edit, expected):
    assert summary(network(), network(**edit)) == expected


@pytest.mark.parametrize("layer", [0, 3, 5])
@pytest.mark.parametrize(
    ("edit", "odd", "needle"),
    [
        ({"element": "bf16"}, "scale", ("constant-changed", 1)),
        ({"epsilon": "1.0e-06"}, "scale", ("constant-changed", 1)),
        ({"order": "vkq"}, "exchange", ("operand-changed", 2)),
        ({"tagged": True}, "axis", ("op-added", 1)),
        ({"tagged": True}, "input", ("op-added", 1)),
    ],
)
def test_the_one_layer_that_differs_stands_alone(edit, odd, needle, layer):
    plain, planted = (summary(network(), network(**edit, odd=[odd], in_layer=at)) for at in (None, layer))
    assert needle in planted and len(planted) == len(plain) + 1


def test_a_reordering_may_be_a_remark_and_hides_no_exchange():
    lenient = {"severity": {"op-reordered": "remark"}}
    assert compare(network(), network(order="kvq"), **lenient).equal
    assert not compare(network(), network(order="kvq", odd=["exchange"], in_layer=2), **lenient).equal


def test_what_a_fold_says():
    assert messages(network(), network(element="bf16"))[1] == "6 constants were only rounded from f32 to bf16"
    (copy,) = messages(network(), network(7))
    assert copy == "a copy of lines 153 to 182 (30 statements) was added, with 6 parameters"
    (replaced,) = messages(network(), network(activation="relu"))
    assert replaced.startswith("8 statements") and replaced.endswith("replaced by a call to @relu, at 6 places")


def test_one_size_in_types_attributes_and_bounds():
    def text(size):
        return f"""
        func.func @f(%a: memref<{size}xf32>) {{
          x.pad %a {{high = {size}}} : memref<{size}xf32>
          affine.for %i = 0 to {size} {{
            x.use %i {{unroll = 4}}
          }}
          return
        }}"""

    assert summary(text(64), text(96)) == [("type-changed", 3)]


def test_unrelated_constants_are_not_lumped():
    def text(values):
        return "\n".join(f"%{n} = arith.constant {value} : i32\nx.use{n} %{n}" for n, value in enumerate(values))

    assert summary(text(range(8)), text([n * n + 20 for n in range(8)])) == [("constant-changed", 1)] * 8
    assert summary(text(range(8)), text(range(100, 108))) == [("constant-changed", 8)]


def test_inlining_is_said():
    assert messages_of("inlined") == [
        "2 calls to @mix were inlined (8 statements)",
        "function @mix was removed",
        "the call to @clamp was inlined (4 statements)",
        "function @clamp was removed",
    ]


CALLER = "define i32 @main(i32 %a) {{\n  {}\n  ret i32 %r\n}}\n"
CALLEE = "define i32 @f(i32 %x) {\n  %y = mul i32 %x, %x\n  %z = xor i32 %y, 5\n  ret i32 %z\n}\n"


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ("%t = mul i32 %a, %a\n  %r = xor i32 %t, 5", "the call to @f was inlined (2 statements)"),
        ("%t = sdiv i32 %a, 3\n  %r = shl i32 %t, 5", "a call to @f was replaced by sdiv and shl"),
    ],
)
def test_inlining_is_said_only_if_the_callee_has_those_ops(body, message):
    before, after = (CALLEE + CALLER.format(text) for text in ("%r = call i32 @f(i32 %a)", body))
    assert messages(before, after) == [message]


def test_a_statement_that_gives_way_to_one_of_its_op_is_not_replaced_by_itself():
    body = "%t = load i32, ptr @g\n  %u = add i32 %t, 1\n  store {}\n  %r = xor i32 %u, 5"
    before, after = (CALLER.format(body.format(rest)) for rest in ("i32 %t, ptr @g", "double 1.0, ptr @h, align 16"))
    assert messages(before, after) == ["store was replaced by another store"]


def test_hoisting_is_said_however_much_of_the_loop_goes():
    assert messages_of("hoisted") == [
        "sub was hoisted out of the loop at .lr.ph",
        "8 statements (getelementptr, load, mul and 3 more) were hoisted out of the loop at .lr.ph",
        "3 statements (load, getelementptr) were hoisted out of the loop at .lr.ph",
    ]


def test_hoisting_out_of_a_loop_statement():
    loop = "scf.for %i = %a to %a step %a {{\n{}\nx.use %i, %0\n}}".format
    before, after = (
        f"func.func @f(%a: index) {{\n{body}\nreturn\n}}"
        for body in (loop("%0 = x.make %a"), "%0 = x.make %a\n" + loop(""))
    )
    assert messages(before, after) == ["x.make was hoisted out of the loop (scf.for) at line 3"]


def test_unrolling_is_said():
    assert sum(message.endswith("now has 4 copies of its body") for message in messages_of("unrolled")) == 5


def test_each_compiler_option_is_one_finding_that_names_no_number():
    features, aliasing, wrapping, *_ = messages_of("options")
    assert "gained +crc32, +popcnt, +sse3, +sse4.1, +sse4.2, +ssse3" in features and "#" not in features
    assert aliasing.startswith("`!tbaa` (`omnipotent char`) was removed from load")
    assert wrapping == "`nsw` was removed from sub, and at 2 more places"


def test_statements_do_not_pair_on_their_op_alone():
    def loop(kind, step):
        return f"""
        define void @f(ptr %p, ptr %q) {{
          call void @before()
          %a = getelementptr i8, ptr {step[0]}, i64 {step[1]}
          %b = load {kind}, ptr %a
          %c = add {kind} %b, %b
          store {kind} %c, ptr %a
          {step[2]}
          ret void
        }}"""

    filler = "\n".join(f"call void @new{n}()" for n in range(6))
    reasons = {
        reason for reason, _ in summary(loop("i32", ("%p", 4, "")), loop("<16 x i8>", ("%q", 64, filler)), "llvm")
    }
    assert reasons == {"op-added"}


def test_no_move_is_from_a_line_to_the_same_line():
    before, after = "x.gone 1\nx.gone 2\nx.a %v\nx.b\nx.c\nx.end", "x.b\nx.c\nx.a %v\nx.end"
    assert "x.a moved to just before x.end" in messages(before, after, "mlir")


def test_unused_duplicates_in_another_order_are_one_reordering():
    def text(ops):
        body = [f"  %{index} = arith.{op} %a, %b : i32" for index, op in enumerate(ops)]
        return "\n".join(["func.func @f(%a: i32, %b: i32) {", *body, "  return", "}", ""])

    ops = ["addi", "addi", "muli", "muli", "muli", "subi", "subi", "xori", "xori", "ori", "ori"]
    assert [reason for reason, _ in summary(text(ops), text(ops[::-1]))] == ["op-reordered"]


def test_names_that_count_in_letters_pair_nothing():
    def text(ops):
        names = "abcdefgh"
        lines = [f"    {names[at + 1]}:{op} {names[at]}" for at, op in enumerate(ops)]
        return "\n".join(["{ lambda ; a:f32[4]. let", *lines, f"  in ({names[len(ops)]},) }}", ""])

    before = [f"f32[4] = {op}" for op in ("sin", "exp", "log", "neg")]
    after = ["bf16[4] = convert_element_type[new_dtype=bfloat16]", *(op.replace("f32", "bf16") for op in before)]
    assert {reason for reason, _ in summary(text(before), text(after), "jaxpr")} == {"op-added", "type-changed"}


def clipped(limits, *, are_new):
    """Layers that each end in a minimum with a constant, if they have a limit. Constants stand once, at the top."""
    values = sorted(set(filter(None, limits))) if are_new else [5, 6]
    lines = [f"%c{value} = stablehlo.constant dense<{value}.0> : tensor<f32>" for value in values]
    last = "%x"
    for layer, limit in enumerate(limits):
        lines += [f"%t{layer} = stablehlo.tanh {last} : tensor<f32>"]
        lines += [f"%m{layer} = stablehlo.minimum %t{layer}, %c{limit} : tensor<f32>"] * bool(limit)
        lines += [f"%y{layer} = stablehlo.add %{'m' if limit else 't'}{layer}, {last} : tensor<f32>"]
        last = f"%y{layer}"
    return "\n".join(["func.func @main(%x: tensor<f32>) {", *lines, f"return {last}", "}"])


@pytest.mark.parametrize("are_new", [True, False])
@pytest.mark.parametrize("odd", [0, 2, 5])
def test_layers_that_share_a_constant_fold_but_for_the_one_with_another(odd, are_new):
    before, after = clipped([None] * 6, are_new=are_new), [5 if layer == odd else 6 for layer in range(6)]
    assert summary(before, clipped([6] * 6, are_new=are_new)) == [("op-added", 6)]
    assert sorted(summary(before, clipped(after, are_new=are_new))) == [("op-added", 1), ("op-added", 5)]


def test_new_constants_that_stand_together_go_with_their_own_users():
    before = clipped([6] * 4, are_new=True)
    assert messages(before, clipped([6, 4, 6, 5], are_new=True)) == [
        f"stablehlo.minimum reads a new constant, which is `dense<{value}.0>`; was `dense<6.0>`" for value in (4, 5)
    ]


def test_a_generic_function_type_goes_with_the_parameters():
    def function(count):
        types, arguments = ", ".join(["i8"] * count), ", ".join(f"%a{index}: i8" for index in range(count))
        body = "".join(f'  "x.use{index}"(%a{index}) : (i8) -> ()\n' for index in range(count))
        header = f'"func.func"() <{{function_type = ({types}) -> (), sym_name = "f"}}>'
        return f"{header} ({{\n^bb0({arguments}):\n{body}}}) : () -> ()"

    assert summary(function(2), function(4)) == summary(function(2), function(3)) == [("op-added", 1)]


def test_hashed_names_are_given_demangled():
    def crate(digit):
        names = (f"_ZN4demo3{name}17h{digit * 16}E" for name in ("one", "two"))
        return "".join(f"define i8 @{name}() {{\n  ret i8 {value}\n}}\n" for value, name in enumerate(names))

    assert messages(crate("a"), crate("b")) == [
        "2 symbols were renamed only in a hash or a counter: demo::one, demo::two"
    ]


@pytest.mark.parametrize(("done", "trap"), [("done", "trap"), ("9", "8")])
def test_a_new_block_does_not_take_the_label_of_the_next(done, trap):
    def text(target, block):
        entry = f"entry:\n  br i1 %c, label %zero, label %{done}\nzero:\n  store i32 0, ptr %p\n  br label %{target}\n"
        return f"define void @f(i1 %c, ptr %p) {{\n{entry}{block}{done}:\n  ret void\n}}\n"

    comparison = checked_comparison(text(done, ""), text(trap, f"{trap}:\n  unreachable\n"), "llvm")
    assert list(comparison.pairing.before.partners) == [0, 1, 2, 3, 4, 5, 8, 9, 10]

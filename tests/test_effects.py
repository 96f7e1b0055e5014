"""Which statements may change places, what a statement calls, and which ones are loops."""

from textwrap import dedent, indent

import pytest
from comparing import compare

from irgitdiff.engine import read
from irgitdiff.ir.source import Source
from irgitdiff.settings import Settings

MLIR = """
func.func @main(%a: f32, %b: i32) {{
  {}
  {}
  x.use %v
  return
}}
func.func private @pure(%a: f32) -> f32 {{
  %0 = math.sin %a : f32
  return %0 : f32
}}
func.func private @noisy(%a: f32) -> f32 {{
  x.print %a
  return %a : f32
}}
func.func private @endless(%a: f32) -> f32 {{
  %0 = call @endless(%a) : (f32) -> f32
  return %0 : f32
}}
func.func private @elsewhere(f32) -> f32
"func.func"() <{{sym_name = "generic", function_type = (f32) -> f32}}> ({{
}}) : () -> ()
"""
LLVM = """
define i32 @main(i32 %a, ptr %p) {{
  {}
  {}
  ret i32 %v
}}
define i32 @pure(i32 %a) {{
  br label %next
next:
  ret i32 %a
}}
define weak i32 @replaceable(i32 %a) {{
  ret i32 %a
}}
define i32 @endless(i32 %a) {{
  br label %again
again:
  br label %again
}}
declare i32 @elsewhere(i32)
attributes #0 = {{ convergent }}
"""
XLS = """package p
fn pure(a: bits[8]) -> bits[8] {{
  ret n: bits[8] = neg(a)
}}
fn noisy(a: bits[8], c: bits[1]) -> bits[8] {{
  covered: () = cover(c, label="c")
  ret n: bits[8] = neg(a)
}}
top fn main(a: bits[8], c: bits[1], t: token) -> bits[8] {{
  {}
  {}
  ret r: bits[8] = not(v)
}}
"""
PIR = """{{
    (%0) = "pd_op.data" () {{name:"x"}} : () -> tensor<2xf32>
    {}
    {}
    (%3) = "pd_op.fetch" (%2) {{name:"y"}} : (tensor<2xf32>) -> tensor<2xf32>
}}
"""
RELAX = """
@I.ir_module
class Module:
    @R.function
    def main(a: R.Tensor((2,), "float32")):
        cls = Module
        with R.dataflow():
            {}
            {}
            r = R.add(v, w)
            R.output(r)
        return r
"""


def is_reordering(template, first, second):
    comparison = compare(template.format(first, second), template.format(second, first))
    (reason,) = {mismatch.reason for mismatch in comparison.mismatches}
    assert reason in ("op-reordered", "op-moved")
    return reason == "op-reordered"


@pytest.mark.parametrize(
    ("op", "is_free"),
    [
        ("arith.addf %a, %a : f32", True),
        ('"stablehlo.tanh"(%a) : (f32) -> f32', True),
        ("tosa.abs %a : (f32) -> f32", True),
        ("tensor.splat %a : tensor<2xf32>", True),
        ("call @pure(%a) : (f32) -> f32", True),
        ('"func.call"(%a) <{callee = @pure}> : (f32) -> f32', True),
        ("tensor.generate {\n tensor.yield %a : f32\n } : tensor<2xf32>", True),
        ("tensor.generate {\n x.print %a\n tensor.yield %a : f32\n } : tensor<2xf32>", False),
        ("arith.divsi %b, %b : i32", False),
        ("arith.unheard_of %b : i32", False),
        ("stablehlo.rng %a, %a, %b, distribution = UNIFORM : f32", False),
        ("stablehlo.custom_call @pure(%a) : (f32) -> f32", False),
        ('"stablehlo.all_gather"(%a) : (f32) -> f32', False),
        ("stablehlo.tuple %a : tuple<!stablehlo.token>", False),
        ("tosa.variable_read @state : f32", False),
        ("call @noisy(%a) : (f32) -> f32", False),
        ("call @endless(%a) : (f32) -> f32", False),
        ("call @elsewhere(%a) : (f32) -> f32", False),
        ("call @generic(%a) : (f32) -> f32", False),
        ("call @other::@pure(%a) : (f32) -> f32", False),
        ("async.call @pure(%a) : (f32) -> f32", False),
    ],
)
def test_mlir(op, is_free):
    assert is_reordering(MLIR, f"%v = {op}", "x.effect %b") == is_free


@pytest.mark.parametrize(
    ("instruction", "is_free"),
    [
        ("add nsw i32 %a, 1", True),
        ("sdiv i32 %a, 7", True),
        ("call i32 @llvm.smax.i32(i32 %a, i32 0)", True),
        ("tail call i32 @pure(i32 %a)", True),
        ("sdiv i32 %a, -1", False),
        ("udiv i32 7, %a", False),
        ("udiv i8 %a, 256", False),
        ("load i32, ptr %p", False),
        ("alloca i32", False),
        ("call i32 @llvm.readcyclecounter()", False),
        ("call i32 @pure(i32 %a) #0", False),
        ('call i32 @pure(i32 %a) [ "deopt"() ]', False),
        ("call i32 %p(ptr @pure)", False),
        ("call i32 @replaceable(i32 %a)", False),
        ("call i32 @endless(i32 %a)", False),
        ("call i32 @elsewhere(i32 %a)", False),
    ],
)
def test_llvm(instruction, is_free):
    assert is_reordering(LLVM, f"%v = {instruction}", "store i32 0, ptr %p") == is_free


@pytest.mark.parametrize(
    ("node", "is_free"),
    [
        ("udiv(a, a)", True),
        ("invoke(a, to_apply=pure)", True),
        ("invoke(a, c, to_apply=noisy)", False),
        ("register_read(register=r)", False),
        ("gate(c, a)", False),
    ],
)
def test_xls(node, is_free):
    assert is_reordering(XLS, f"v: bits[8] = {node}", 'w: token = assert(t, c, message="m")') == is_free


@pytest.mark.parametrize(("other", "is_free"), [("print", True), ("relu_", False), ("set_value", False)])
def test_pir_values_keep_their_order_if_anything_overwrites_one(other, is_free):
    op = '(%{}) = "pd_op.{}" (%0) {{}} : (tensor<2xf32>) -> tensor<2xf32>'
    assert is_reordering(PIR, op.format(2, "exp"), op.format(1, other)) == is_free


@pytest.mark.parametrize(
    ("value", "is_free"),
    [
        ("R.exp(a)", True),
        ("R.call_tir(cls.f, (a,))", True),
        ("R.call_tir_inplace(cls.f, (a,), inplace_indices=[0])", False),
        ('R.match_cast(a, R.Tensor((2,), "float32"))', False),
    ],
)
def test_relax(value, is_free):
    assert is_reordering(RELAX, f"v = {value}", 'w = R.call_pure_packed("g", a)') == is_free


def test_relax_outside_a_dataflow_block():
    function = "@R.function\ndef main(a):\n" + indent("{}\n{}\nreturn (v, w)\n", "    ")
    assert not is_reordering(function, "v = R.exp(a)", "w = R.add(a, a)")


def document_of(text):
    return read(Source(dedent(text)), Settings())


@pytest.mark.parametrize(
    "text",
    [
        "func.func @main() {\n llvm.call tail @f() : () -> ()\n x.use @g\n return\n}",
        "define void @main() {\n invoke void @f(ptr @g) to label %a unwind label %a\na:\n ret void\n}",
        RELAX.format("v = R.call_tir(cls.f, (a,))", "w = R.add(a, cls.g)"),
        RELAX.format("v = cls.f(a)", "w = a(cls.g)"),
    ],
)
def test_callees(text):
    document = document_of(text)
    assert [name.lstrip("@") for name in map(document.callee, range(len(document.shapes))) if name] == ["f"]


@pytest.mark.parametrize(
    ("text", "loop"),
    [
        ("func.func @f(%a: i1) {\n scf.if %a {\n affine.for %i = 0 to 4 {\n x.y %i\n }\n }\n return\n}", "affine.for"),
        ("@T.prim_func\ndef f(A: T.handle):\n  if A:\n    for i in range(4):\n      A[i] = 0\n", "range"),
    ],
)
def test_loops(text, loop):
    document = document_of(text)
    assert [shape.name for row, shape in enumerate(document.shapes) if document.is_loop(row)] == [loop]

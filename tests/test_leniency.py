"""A setting excuses what it names, and no more."""

import re

import pytest
from comparing import compare
from sentences import assert_sentences_are_true

from irgitdiff.render.cases import cases_of
from irgitdiff.render.style import Style


def changed(text, **options):
    """The text has `«old¦new»` where the two files differ."""
    sides = (re.sub(r"«(.*?)¦(.*?)»", rf"\{side}", text, flags=re.DOTALL) for side in (1, 2))
    comparison = compare(*sides, **options)
    assert comparison.language != "text"
    assert_sentences_are_true(comparison)
    return comparison


def errors(text, **options):
    return {found.reason for found in changed(text, **options).mismatches if found.severity == "error"}


def tir(statement, top=""):
    return f'{top}\n@T.prim_func\ndef f(A: T.Buffer((4,), "float32"), n: T.int32):\n    {statement}\n'


def mlir(statement):
    return f"func.func @f(%a: i1) {{\n  {statement}\n  return\n}}\n"


JAXPR = "{ lambda ; a:f32[]. let\n    c:f32[] = sub «a 1.0:f32[]¦1.0:f32[] a»\n  in (c,) }"
XLS_CALL = """\
package p
fn g(a: bits[8]) -> bits[8] {
  ret n: bits[8] = not(a)
}
fn h(a: bits[8]) -> bits[8] {
  ret n: bits[8] = neg(a)
}
top fn f(a: bits[8]) -> bits[8] {
  ret r: bits[8] = invoke(a, to_apply=«g¦h»)
}
"""


@pytest.mark.parametrize(
    ("text", "ignored", "reason"),
    [
        (tir("A[0] = 1", "from tvm.script import «relax¦ir» as R"), "attribute-changed", "operand-changed"),
        (tir('T.evaluate(T.g(n«, {"a": 1}¦»))'), "attribute-changed", "operand-changed"),
        (tir("T.evaluate(T.g(n«, 1¦»))"), "constant-changed", "operand-changed"),
        (tir("A[0] = T.«float32¦float16»(1)"), "attribute-changed", "type-changed"),
        (tir('A[0] = T.Cast("«float32¦int8»", n)'), "constant-changed", "type-changed"),
        (tir('T.func_attr({"a": 1«, "b": T.bool(True)¦»})'), "operand-changed", "attribute-changed"),
        (mlir('"func.call"(%a) <{callee = @«g¦h»}> : (i1) -> ()'), "attribute-changed", "operand-changed"),
        (mlir('%0 = "arith.constant"() <{value = «1¦2» : i8}> : () -> i8'), "attribute-changed", "constant-changed"),
        (mlir("%0 = x.reduce(%a) applies x.«add¦max» : i1"), "attribute-changed", "op-changed"),
        (XLS_CALL, "attribute-changed", "operand-changed"),
        (mlir("%0 = x.transpose %a, dims = [«0¦1»] : i1"), "constant-changed", "attribute-changed"),
        (mlir("x.op %a «: i32¦{k = 2}»"), "type-changed", "attribute-changed"),
        (mlir("«¦scf.if %a {»\n  x.store\n  «¦}»"), "op-added", "op-moved"),
        (mlir("«x.repeat {¦»\n  x.store\n  «}¦»"), "op-removed", "op-moved"),
        (mlir("scf.if %a {\n  x.load\n  «¦} else {»\n  x.store\n  }"), "op-added", "op-moved"),
        ("func.func @«f¦g»() {\n  x.use @other::@«f¦g»\n}\n", "symbol-renamed", "operand-changed"),
    ],
)
def test_a_severity_leaves_another_reason_standing(text, ignored, reason):
    assert errors(text, severity={ignored: "ignore"}) == {reason}


def test_a_new_region_with_only_new_statements_is_excused():
    text = mlir("scf.if %a {\n  x.load\n  «¦} else {\n  x.store»\n  }")
    assert changed(text, severity={"op-added": "ignore"}).equal


@pytest.mark.parametrize("text", [mlir("x.op {k = [«{tag = 1}, ¦»{j = 2}]}"), tir('T.evaluate(T.g(«{"tag": 1}, ¦»n))')])
def test_an_ignored_attribute_does_not_take_its_place_in_a_list_with_it(text):
    assert errors(text, ignored_attributes=["tag"])


@pytest.mark.parametrize(
    "attribute", [", pad = dense<«1.0¦2.0»> : tensor<2xf32>", " {pad = dense<«1.0¦2.0»> : tensor<2xf32>}"]
)
def test_a_tolerance_neither_excuses_an_attribute_nor_words_it(attribute):
    (found,) = changed(mlir(f"%0 = x.conv %a{attribute}"), atol=5.0).mismatches
    assert "each was 1.0, is 2.0" in found.message


USERS = "func.func @user() {\n  %0 = x.address @data\n  return\n}\nfunc.func @other() {\n  return\n}\n"
OTHER = "define void @other() {\n  ret void\n}\n"
PRIVATE_DATA = [
    'memref.global "private" constant @data : memref<1xi32> = dense<«1¦2»>\n' + USERS,
    'llvm.mlir.global internal constant @data("«a¦b»")\n' + USERS,
    "llvm.mlir.global private @data() : i8 {\n  %0 = x.zero\n  «¦x.more %0»\n  llvm.return %0\n}\n" + USERS,
    '#w = dense<«1¦2»> : tensor<1xi32>\nmemref.global "private" @data : memref<1xi32> = dense<0> {k = #w}\n' + USERS,
    '@s = private constant [1 x i8] c"«a¦b»"\ndefine ptr @user() {\n  ret ptr @s\n}\n' + OTHER,
    "%T = type { i«8¦16» }\ndefine void @user() {\n  alloca %T\n  ret void\n}\n" + OTHER,
]


@pytest.mark.parametrize("text", PRIVATE_DATA)
def test_private_data_is_part_of_the_functions_that_use_it(text):
    failed = {case.name for case in cases_of(changed(text), Style()) if case.reason}
    assert "@user" in failed and "@other" not in failed
    assert errors(text, chosen_symbols=["user"])
    assert not errors(text, chosen_symbols=["other"])


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("define i8 @f(i8 %a) {\n  %b = sub i8 «%a, 1¦1, %a»\n  ret i8 %b\n}\n", "the operands of sub were swapped"),
        (
            "define i8 @f(i8 %a) {\n  %b = sub i8 %a, «1¦%a»\n  ret i8 %b\n}\n",
            "operand 1 of sub was 1, is now argument 0",
        ),
        (
            tir('T.call_extern("int32", "g", 1, «n¦A»)'),
            "operand 3 of T.call_extern was argument 1, is now argument 0",
        ),
        (tir("A[0] = «n - 1¦1 - n»"), "the operands of `-` in store were swapped"),
        (mlir("%0 = affine.load %a[%a «+¦-» 1]"), "`+` became `-` in affine.load"),
        (JAXPR, "the operands of sub were swapped"),
        ("func.func private @f() -> «(i1, i8)¦i8»", "`(i1, i8)` became `i8` in @f"),
    ],
)
def test_a_sentence_counts_constants_and_keeps_brackets_whole(text, message):
    assert [found.message for found in changed(text).mismatches] == [message]

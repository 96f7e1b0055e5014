"""What looks like noise and is not, and its near neighbours that are."""

import pytest
from comparing import compare, findings
from hidden_changes import MAP, PAIRS, attribute, declared, dense, exchanged, in_section, mlir, swapped
from soundness import checked_comparison

from irgitdiff.engine import read
from irgitdiff.ir.source import Source
from irgitdiff.languages import outline
from irgitdiff.render.stable import with_stable_names
from irgitdiff.settings import Settings


@pytest.mark.parametrize("case", PAIRS)
def test_the_change_counts(case):
    language, before, after = PAIRS[case]
    assert not checked_comparison(before, after, language).equal


@pytest.mark.parametrize("case", PAIRS)
def test_stable_names_keep_the_change_and_make_no_other(case):
    language, *texts = PAIRS[case]
    settings = Settings(language=language)
    stable = [with_stable_names(text, lambda text: read(Source(text), settings), outline, ()) for text in texts]
    assert stable[0] != stable[1]
    assert all(compare(*pair, language=language).equal for pair in zip(texts, stable, strict=True))


NOISE = {
    "arguments of a lone op": mlir(MAP.replace("HERE", "%a, %b").replace("%x", "%HERE"), "x", "z"),
    "arguments of an unknown function": exchanged("x.define @f(%ONE: i32, %TWO: i32) { x.use %ONE }"),
    "untyped arguments within a function": exchanged("func.func @f() { x.each %ONE, %TWO { x.use %ONE } }"),
    "a printer's location after an op's name": mlir('%0 = x.id loc("a":HERE:1)\nx.end loc(unknown)', "1", "2"),
    "an argument's location": mlir('func.func @f(%a: !x.t<i> loc("a":HERE:1), %b: i1) { return }', "1", "2"),
    "a comment in a known attribute": attribute("#llvm.linkage< // one\n weak>", "#llvm.linkage<weak>"),
    "a comment after an unknown attribute": mlir("x.op #x.e<a> // #x.e<HERE // %a>", "1", "2"),
    "an unknown attribute in a string": mlir('x.op "#x.e<" %HERE, ">"\n%HERE = x.a', "a", "b"),
    "layout in an unknown attribute": attribute("#x.e<a + b, c // 2>", "#x.e< a\n + b,c  // 2 >"),
    "entries of a known attribute": attribute("#ttg.e<{a = 1, b = 2}>", "#ttg.e<{b = 2, a = 1}>"),
    "flags of a generic op": mlir('"x.op"() ({}) {HERE} : () -> ()', "a, b", "b, a"),
    "flags after a keyword": mlir("func.func private @f() attributes {HERE}", "a, b", "b, a"),
    "flags of an argument": mlir("func.func private @f(i32 {HERE})", "x.a, x.b", "x.b, x.a"),
    "flags in a dictionary": mlir("x.op {k = {HERE}}", "a, b", "b, a"),
    "space in a list": dense("[[1,-2],[3,4]]", "[ [1 , - 2],\n [3, 4] ]"),
    "a complex splat": dense("[(1, 2), (1, 2)]", "(1,2)", "2xcomplex<i8>"),
    "a wire that spells out its name": declared('hw.wire %d name "w" : i8'),
    "an instance's result": declared('hw.instance "u" @N() -> (o: i8)'),
    "a hardware constant": declared("hw.constant 1 : i8"),
    "globals of two sections": swapped(in_section("a"), in_section("b", ".data")),
    "a global that passes a section": mlir(
        "HERE",
        *(
            "\n".join(order)
            for order in (
                (in_section("a"), in_section("b"), "memref.global @c : memref<i8>"),
                ("memref.global @c : memref<i8>", in_section("a"), in_section("b")),
            )
        ),
    ),
    "functions beside a part that is C": mlir(
        "emitc.global @g : i32\n// -----\nHERE", *swapped("func.func @a()", "func.func @b()")[1:]
    ),
}


@pytest.mark.parametrize("case", NOISE)
def test_noise(case):
    language, before, after = NOISE[case]
    assert before != after and checked_comparison(before, after, language).equal


DEBUG_INFO = """\
#int = #llvm.di_basic_type<name = "int">
#long = #llvm.di_basic_type<name = "long">
#type = #llvm.di_subroutine_type<types = #int, #long, #int>
#f = #llvm.di_subprogram<name = "f", line = 1, type = #type>
llvm.func @f() {
  llvm.return loc(#loc1)
} loc(#loc2)
#loc1 = loc("f.c":2:1)
#loc2 = loc(fused<#f>[#loc1])
"""
INLINE = DEBUG_INFO.replace("fused<#f>", 'fused<#llvm.di_subprogram<name = "f", type = #type>>')


@pytest.mark.parametrize("text", [DEBUG_INFO, INLINE, f"x.op\n// -----\n{DEBUG_INFO}"], ids=["alias", "inline", "part"])
@pytest.mark.parametrize(("old", "new"), [('"long"', '"short"'), ('"f",', '"g",')])
def test_debug_info_behind_a_location_is_a_remark_at_the_edit(text, old, new):
    [(reason, _, marked)] = findings(checked_comparison(text, text.replace(old, new), "mlir"))
    assert reason == "debug-info-changed" and len(marked) == 1 and marked[0].strip('",') == new.strip('",')


def test_debug_info_behind_a_location_is_a_remark_beside_an_error():
    result = compare(DEBUG_INFO, DEBUG_INFO.replace('"long"', '"short"').replace("llvm.return", "llvm.unreachable"))
    assert [found.reason for found in result.mismatches] == ["op-changed", "debug-info-changed"]


def test_a_link_between_debug_info_is_a_remark():
    result = compare(DEBUG_INFO, DEBUG_INFO.replace("#long, #int>", "#long, #long>"))
    assert [(found.severity, found.reason) for found in result.mismatches] == [("remark", "debug-info-changed")]


@pytest.mark.parametrize("other", [DEBUG_INFO.replace("#int", "#t0").replace("line = 1", "line = 9"), INLINE])
def test_the_spelling_of_debug_info_is_noise(other):
    assert compare(DEBUG_INFO, other).mismatches == []


@pytest.mark.parametrize("use", ["x.op loc(fused<#t1500>[unknown])", "llvm.intr.dbg.value #t1500 = %a : i32"])
def test_a_long_chain_of_debug_info_is_one_remark(use):
    chain = "".join(f"#t{n + 1} = #llvm.di_derived_type<baseType = #t{n}>\n" for n in range(1500))
    result = compare(*(f'#t0 = #llvm.di_basic_type<name = "{name}">\n{chain}{use}' for name in "ab"), language="mlir")
    assert (result.equal, [found.reason for found in result.mismatches]) == (True, ["debug-info-changed"])


@pytest.mark.parametrize("use", ["x.op loc(fused<{}>[unknown])", "llvm.intr.dbg.value {} = %a : i32"])
def test_a_long_chain_that_has_no_aliases_is_one_remark(use):
    chain = "#llvm.di_derived_type<sizeInBits = 64, baseType = " * 2400 + '#llvm.di_basic_type<name = "?">' + ">" * 2400
    result = compare(*(use.format(chain.replace("?", name)) for name in "ab"), language="mlir")
    assert (result.equal, [found.reason for found in result.mismatches]) == (True, ["debug-info-changed"])


def test_a_change_deep_within_an_attribute_counts():
    assert not checked_comparison(*attribute(*("[" * 2000 + leaf + "]" * 2000 for leaf in "12"))[1:], "mlir").equal

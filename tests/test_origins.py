"""Demangled names, where statements came from, and what parameters were called there."""

import subprocess
import sys

import pytest
from comparing import compare

from irgitdiff.engine import read
from irgitdiff.ir.source import Source
from irgitdiff.settings import Settings


def document_of(text, language):
    return read(Source(text), Settings(language=language))


def origins(document):
    return [origin for row in range(len(document.shapes)) if (origin := document.origin(row))]


def parameter_names(document):
    defining = [slot for slot, target in enumerate(document.targets) if slot == target]
    return {document.names[slot]: name for slot in defining if (name := document.parameter_name(slot))}


def declaring(*names):
    return "".join(f'declare void @"{name}"()\n' for name in names)


def shown(*names):
    document = document_of(declaring(*names), "llvm")
    return [document.display_name(symbol.name) for symbol in document.symbols.values()]


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("main", "@main"),
        ("_Zebra", "@_Zebra"),
        ("_ZN4mesh4Grid4sizeEi", "mesh::Grid::size(int)"),
        ("_ZNK4mesh4GridltERKS0_", "mesh::Grid::operator<(mesh::Grid const&) const"),
        ("_ZN4mesh4Grid4size17h0123456789abcdefE", "mesh::Grid::size"),
        ("_RNvCs1234_4mesh4size", "mesh::size"),
        ("_Z4nameRKNSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEEE", "name(std::string const&)"),
        (
            "_ZNSt6vectorIN4mesh4GridESaIS1_EE17_M_realloc_insertIJRKS1_EEEvN9__gnu_cxx17__normal_iteratorIPS1_S3_EEDpOT_",
            "std::vector<...>::_M_realloc_insert<...>(...)",
        ),
    ],
)
def test_a_name_is_demangled_and_shortened(name, expected):
    assert shown(name) == [expected]


def test_namesakes_are_told_apart():
    assert shown("_ZN4GridD0Ev", "_ZN4GridD2Ev") == ["Grid::~Grid() [D0]", "Grid::~Grid() [D2]"]
    long = "_ZN4mesh18UnstructuredVolume22interpolate_boundariesE"
    assert shown(long + "dddi", long + "dddl") == [
        f"mesh::UnstructuredVolume::interpolate_boundaries(double, double, double, {last})" for last in ("int", "long")
    ]
    assert [name[-11:] for name in shown(long + "d" * 9 + "i", long + "d" * 9 + "b")] == ["(...) [int]", "...) [bool]"]


@pytest.mark.parametrize("order", [1, -1])
def test_a_namesake_is_found_whether_its_mangling_abbreviates_the_name_or_not(order):
    names = shown(*["_ZNSt3__19allocatorIcEC2Ev", "_ZNSaIcEC2Ev"][::order])
    assert len(set(names)) == 2 and all(name.startswith("std::allocator<char>::allocator() [") for name in names)


def test_an_overload_is_told_from_the_other_sides():
    names = [f"_ZN4mesh18UnstructuredVolume22interpolate_boundariesEddd{last}" for last in "il"]
    before, after = compare(*map(declaring, names), language="llvm").documents
    assert before.display_name("@" + names[0]).endswith("int)")
    assert after.display_name("@" + names[1]).endswith("long)")


def test_a_name_that_would_overwhelm_the_demangler_stays_as_it_is():
    doubling = "_Z1f1aIiE" + "".join(f"S_IS{digit}_S{digit}_E" for digit in "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ")
    for name in ("_Z1f" + "P" * 200_000 + "i", doubling):
        assert shown(name) == ["@" + name]


def test_the_demangler_is_loaded_only_for_a_mangled_name(tmp_path):
    for name, value in (("a.ll", 1), ("b.ll", 2)):
        (tmp_path / name).write_text(f"define i32 @f() {{\n  ret i32 {value}\n}}\n")
    command = [sys.executable, "-X", "importtime", "-m", "irgitdiff", "diff", "a.ll", "b.ll"]
    result = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=False)
    assert "@f" in result.stdout
    assert "demumble" not in result.stderr


MLIR = """
#here = loc("/src/attention.py":35:4 to :20)
#wq = loc("params['wq']")
func.func @f(%a: f32 loc(#wq), %b: f32, %c: f32 {x.y = "%"} loc("gr\\C3\\B6\\C3\\9Fe"(#here)), %d: f32 loc(#here)) {
  %0 = arith.addf %a, %b : f32 loc(#op)
  %1 = arith.mulf %0, %b : f32
  %2 = arith.subf %1, %b : f32 loc(fused<"cse">[unknown, "b.py":7:1])
  scf.execute_region {
    scf.yield loc(unknown)
  } loc(fused["Conv2D:", "net/conv1"])
  return loc(#loop)
}
#frame = loc("build.<locals>.block"(#here))
#op = loc("jit(f)/add"(callsite(#frame at "main"("run.py":2:1))))
#loop = loc("<stdin>":9:1)
"""


def test_mlir_locations():
    document = document_of(MLIR, "mlir")
    assert origins(document) == ["attention.py:35 (block)", "b.py:7", "net/conv1", "net/conv1"]
    assert parameter_names(document) == {"%a": "params['wq']", "%c": "größe"}


def test_each_part_has_its_own_location_aliases():
    part = '"x.op"() : () -> () loc(#l)\n#l = loc("{}.py":1:1)\n'
    assert origins(document_of(part.format("a") + "// -----\n" + part.format("b"), "mlir")) == ["a.py:1", "b.py:1"]


LLVM = """
define i32 @area(ptr sret(i32) %0, i32 %1, i32 %2) !dbg !1 {
  %4 = alloca i32
  store i32 %2, ptr %4
    #dbg_declare(ptr %4, !9, !DIExpression(), !3)
    #dbg_value(i32 %1, !8, !DIExpression(), !3)
  %5 = mul i32 %1, %1, !dbg !3
  %6 = add i32 %5, 1, !dbg !6
  ret i32 %6
}
!0 = !DIFile(filename: "src/shape.cc", directory: "/")
!1 = distinct !DISubprogram(name: "area<int>", file: !0, line: 10)
!2 = distinct !DILexicalBlock(scope: !1, file: !0, line: 11)
!3 = !DILocation(line: 12, column: 3, scope: !2)
!4 = !DIFile(filename: "/usr/include/c++/14/bits/stl_algobase.h", directory: "")
!5 = distinct !DISubprogram(name: "max", file: !4, line: 250)
!6 = !DILocation(line: 262, scope: !5, inlinedAt: !7)
!7 = !DILocation(line: 13, scope: !1)
!8 = !DILocalVariable(name: "side", arg: 1, scope: !1, file: !0)
!9 = !DILocalVariable(name: "depth", arg: 2, scope: !1, file: !0)
"""


def test_llvm_debug_info():
    document = document_of(LLVM, "llvm")
    assert origins(document) == ["shape.cc:10", "shape.cc:12 (area)", "shape.cc:13 (area)"]
    assert parameter_names(document) == {"%1": "side", "%2": "depth"}


def test_paddle_layers():
    text = """{
    (%0) = "builtin.parameter" () {parameter_name:"linear_0.w_0"} : () -> tensor<4xf32>
    (%1) = "pd_op.relu" (%0) {struct_name:"/Net/ReLU_1/"} : (tensor<4xf32>) -> tensor<4xf32>
}
"""
    document = document_of(text, "pir")
    assert origins(document) == ["Net/ReLU_1"]
    assert parameter_names(document) == {"%0": "linear_0.w_0"}


def test_xls_positions():
    text = """package p
file_number 3 "lib/adder.x"
fn f(x: bits[8]) -> bits[8] {
  neg.1: bits[8] = neg(x, id=1)
  ret not.2: bits[8] = not(neg.1, id=2, pos=[(3,4,2), (3,20,1)])
}
"""
    assert origins(document_of(text, "xls")) == ["adder.x:5"]

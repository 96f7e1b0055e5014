"""Pairs that differ in something that looks like noise. Each is a language, a text before and a text after."""


def mlir(template, before, after):
    return "mlir", template.replace("HERE", before), template.replace("HERE", after)


def llvm(template, before, after):
    return "llvm", *mlir(template, before, after)[1:]


def swapped(first, second, language="mlir"):
    return language, f"{first}\n{second}\n", f"{second}\n{first}\n"


def attribute(before, after):
    return mlir('"x.op"() {k = HERE} : () -> ()\n', before, after)


def dense(before, after, shaped="2x2xi8"):
    return attribute(*(f"dense<{body}> : tensor<{shaped}>" for body in (before, after)))


def declared(statement):
    return mlir(f"hw.module @M(in %d : i8, in %c : i1) {{\n  %HERE = {statement}\n}}\n", "count", "total")


def pir(before, after):
    return "pir", *(f'(%0) = "pd_op.data" () {{k:{value}}} : () -> tensor<f32>\n' for value in (before, after))


def in_section(name, section=".init_array"):
    return f'llvm.mlir.global @{name}(0 : i32) {{section = "{section}"}} : i32'


def exchanged(template):
    """Two names trade places everywhere, which is noise only if the file defines them."""
    return "mlir", *(template.replace("ONE", one).replace("TWO", two) for one, two in ("pq", "qp"))


MAP = "linalg.map ins(HERE : tensor<4xf32>, tensor<4xf32>) outs(%o : tensor<4xf32>) (%x: f32, %y: f32) { x.yield %x }"
BPF = """\
#int = #llvm.di_basic_type<name = "int", sizeInBits = HERE>
module attributes {llvm.target_triple = "bpfel"} {
  llvm.mlir.global @map() {dbg_exprs = [#int]} : i32
}
"""
LLVM_BPF = """\
target triple = "bpfel"
@map = global i32 0, section ".maps", !dbg !0
!0 = !DIGlobalVariableExpression(var: !1, expr: !DIExpression())
!1 = distinct !DIGlobalVariable(name: "map", type: !2)
!2 = !DIBasicType(name: "key", size: HERE)
!3 = !DIBasicType(name: "key", size: 64)
"""
RESOURCE = """\
%0 = x.constant dense_resource<w> : tensor<1xi32>
{-#
  dialect_resources: { builtin: { w: "0xHERE00000001000000" } }
#-}
"""
ALIASES_AFTER = '#map = HERE\n#map1 = 2\n"x.op"() {{k = #x.e<a {} #map>}} : () -> ()\n'
BROKEN = "#map = 1\nx.op {k = #map}\n// -----\nx.op HERE (\n"

PAIRS = {
    "operands of a lone op": mlir(MAP, "%a, %b", "%b, %a"),
    "operands of an op in a lone loop": mlir(f"scf.for %i = %l to %h step %s {{ {MAP} }}", "%a, %b", "%b, %a"),
    "undefined inputs in a function": mlir(f"func.func @f() {{ {MAP} }}", "%a, %b", "%b, %a"),
    "operands that a lone op's region uses too": exchanged("x.run(%ONE, %TWO) { x.use %ONE }"),
    "typed operands of a lone op": exchanged("x.run on(%ONE : i32) with(%TWO : i32) { x.end }"),
    "a comparison in a lone op": exchanged("x.when %ONE == 0 { x.use %ONE }"),
    "a lone switch": mlir("scf.index_switch %HERE\ndefault { scf.yield }", "a", "b"),
    "a lone reduction": exchanged("%0 = x.reduce(%ONE init: %TWO) reducer(%x: f32, %y: f32) { x.return %x }"),
    "a lone op's tied result": mlir("%0 = x.dispatch(%a, %b) : (f32, f32) -> %HERE { x.end }", "a", "b"),
    "a lone op that names a function": exchanged("%0 = x.func @f(%ONE, %TWO)"),
    "a location before an arrow": mlir('%0 = x.make loc("a":HERE:1) -> !x.t\nx.end loc(unknown)', "1", "2"),
    "a location before a type": mlir('%0 = x.make %a loc("a":HERE:1) : !x.t', "1", "2"),
    "a location before a location": mlir('%0 = x.make loc("a":HERE:1) loc("b":1:1)', "1", "2"),
    "a location that ends a constraint": mlir('%0 = irdl.is loc("a":HERE:1)\nx.end loc(unknown)', "1", "2"),
    "a location that ends a file's only op": mlir('%0 = x.make loc("a":HERE:1)', "1", "2"),
    "a location after a keyword": mlir('x.trace %a at loc("a":HERE:1)', "1", "2"),
    "a location in brackets": mlir('x.trace(\n    loc("a":HERE:1))', "1", "2"),
    "a location's alias as an attribute": mlir('%0 = x.make loc(#l) -> !x.t\n#l = loc("a":HERE:1)', "1", "2"),
    "a location among parameters": attribute('#x.m<k loc("a":1:1), 3>', '#x.m<k loc("a":2:1), 3>'),
    "slashes in an attribute": attribute("#x.e<M // 2,\n N>", "#x.e<M // 4,\n N>"),
    "slashes in a type on one line": attribute("!x.t<(M // 2)>", "!x.t<(M // 4)>"),
    "slashes in a nested type": attribute("tensor<4x!x<a<b<M // 2\n>>>>", "tensor<4x!x<a<b<M // 4\n>>>>"),
    "slashes after a comparison": attribute("#x.e<M >= N // 2\n>", "#x.e<M >= N // 4\n>"),
    "slashes in an alias": mlir("#e = #x.e<M // HERE\n>\nx.op {k = #e}", "2", "4"),
    "an alias after slashes": mlir(ALIASES_AFTER.format("//"), "1", "3"),
    "an alias after a semicolon": mlir(ALIASES_AFTER.format(";"), "1", "3"),
    "a remainder that looks like a value": mlir("%HERE = x.a\nx.op {k = #x.e<i %HERE>}", "2", "3"),
    "space beside an unknown operator": attribute("#x.e<a -b>", "#x.e<a - b>"),
    "space beside an unknown minus": attribute("#x.e<a -1>", "#x.e<a - 1>"),
    "a number in an unknown attribute": attribute("#x.e<255 : i8>", "#x.e<-1 : i8>"),
    "entries of an unknown attribute": attribute("#x.e<{a = 1, b = 2}>", "#x.e<{b = 2, a = 1}>"),
    "words in braces": mlir("x.permute %a {HERE} : i32", "i, j", "j, i"),
    "unsorted words in braces": mlir("x.permute %a axes {HERE}", "k, j, i", "j, k, i"),
    "the alignment of a resource": mlir(RESOURCE, "04", "40"),
    "a ragged list": dense("[[1, 2], [3, 4]]", "[[1], [2, 3, 4]]"),
    "a list without commas": dense("[1, 2]", "[1 2]", "2xi8"),
    "a list with a misplaced comma": dense("[1, 2]", "[1 2,]", "2xi8"),
    "a list with a comma too many": dense("[1, 2]", "[1,, 2]", "2xi8"),
    "a list without brackets": dense("[1, 2]", "1, 2", "2xi8"),
    "a list in parentheses": dense("[1, 2]", "[(1, 2)]", "2xi8"),
    "a splat in parentheses": dense("1", "(1)"),
    "complex numbers without parentheses": dense("[(1, 2)]", "[1, 2]", "1xcomplex<i8>"),
    "hex with a space": dense('"0x0102"', '"0x01 02"', "2xi8"),
    "a number as Python spells it": dense("[10, 2]", "[1_0, 2]", "2xi8"),
    **{
        f"the name of a {statement.split()[0]}": declared(statement)
        for statement in (
            "seq.compreg.ce %d, %c, %c : i8",
            "seq.shiftreg[3] %d, %c, %c : i8",
            "seq.firmem 0, 1, undefined, undefined : <4 x 8>",
            "chirrtl.combmem : !chirrtl.cmemory<uint<8>, 4>",
            "sv.localparam {value = 1 : i8} : i8",
            "sv.interface.instance : !sv.interface<@I>",
            "llhd.sig %d : i8",
            "systemc.signal : !systemc.signal<i8>",
            "moore.assigned_variable %d : i8",
            "firrtl.object @C()",
            'firrtl.wire {annotations = [{class = "a", name = "n"}]} : !firrtl.uint<8>',
        )
    },
    **{
        f"a port of {op}": mlir(f"{op} @M(%HERE: i1){body}", "clock", "reset")
        for op, body in (
            ("handshake.func", " { return }"),
            ("om.class", " { om.class.fields }"),
            ("fsm.machine", " { x.end }"),
            ("sv.func", ""),
            ("hw.module.generated", ""),
            ("firrtl.intmodule", ""),
        )
    },
    "functions of C": swapped("emitc.func @a() { emitc.return }", "emitc.func @b() { emitc.return }"),
    "globals of C": swapped("emitc.global @a : i32", "emitc.global @b : i32"),
    "functions that are printed as C": swapped(
        'func.func @a() {\n  emitc.call_opaque "f"() : () -> ()\n}', "func.func @b() {\n  return\n}"
    ),
    "generic functions of C": swapped(*(f'"emitc.func"() <{{sym_name = "{n}"}}> ({{}}) : () -> ()' for n in "ab")),
    "globals of a section": swapped(in_section("a"), in_section("b")),
    "functions of a section": swapped(
        *(f'llvm.func @{n}() attributes {{section = "s"}} {{\n  x.end\n}}' for n in "ab")
    ),
    "patterns": swapped(*(f"pdl.pattern @{n} : benefit(1) {{ x.{n} %a }}" for n in "ab")),
    "unknown ops that have a name and a body": swapped("x.lock @a { x.a %v }", "x.lock @b { x.b %v }"),
    "versions of one function": swapped("func.func @f() { x.a %v }", "func.func @f() { x.b %v }"),
    "debug info of BPF": mlir(BPF, "32", "64"),
    "an alias in a malformed part": mlir(BROKEN, "#map", "#map1"),
    "an alias in a snapshot's header": mlir("---\nexpression: HERE\n---\n#map = 1\nx.op {k = #map}", "#map", "#map1"),
    "space in a log's line": mlir("INFO: took HERE\nx.op %a", "1 2", "1  2"),
    "a URL in a log's line": mlir("INFO: see http://HERE\nx.op %a", "a", "b"),
    "a number in an unquoted string of PIR": pir("(String)1.10", "(String)1.1"),
    "an id in an attribute of PIR": pir("[id:1]", "[id:2]"),
    "floats of LLVM 23": llvm(
        "define float @f() {\n  %1 = fsub float HERE\n  ret float %1\n}\n", "+inf, f0x40490FDB", "f0x40490FDB, +inf"
    ),
    "the attributes of a lone LLVM function": llvm(
        "; Function Attrs: HERE\ndefine void @f() #0 {\n  ret void\n}\n", "noinline", "alwaysinline"
    ),
    "debug info of BPF in LLVM": llvm(LLVM_BPF, "16", "32"),
    "a link in the debug info of BPF": llvm(
        LLVM_BPF.replace("HERE", "16").replace("type: !2", "type: HERE"), "!2", "!3"
    ),
    "globals of a section in LLVM": swapped(*(f'@{n} = global i32 0, section "table"' for n in "ab"), "llvm"),
    "globals of a Mach-O section in two spellings": swapped(
        '@a = global i8 1, section "__DATA,__list"', '@b = global i8 2, section "__DATA, __list,regular"', "llvm"
    ),
    "C++ constructors": swapped(*(f"cir.global external @{n} = ctor : i8 {{\n  x.{n} %v\n}}" for n in "ab")),
    "undefined operands in LLVM": llvm("define i32 @f() {\n  %1 = sub i32 HERE\n  ret i32 %1\n}\n", "%a, %b", "%b, %a"),
    "a TVMScript parameter that is bound by name": (
        "tvmscript",
        *(
            f"@I.ir_module\nclass M:\n    @R.function\n    def main({name}: R.Tensor((2,))):\n        return {name}\n"
            'N = BindParams("main", {"w": data})(M)\n'
            for name in "wv"
        ),
    ),
}

import struct

import pytest
from comparing import compare, findings
from soundness import assert_equal, checked_comparison


def attribute(value):
    return f'"x.op"() {{k = {value}}} : () -> ()'


def constant(value, type_name):
    return f"%0 = arith.constant {value} : {type_name}\n"


def resources(**blobs):
    entries = ", ".join(f'{key}: "0x04000000{data.hex()}"' for key, data in blobs.items())
    return f"{{-#\n  dialect_resources: {{\n    builtin: {{ {entries} }}\n  }}\n#-}}\n"


FLOATS = [number / 4 for number in range(300)]
PACKED = struct.pack("<300f", *FLOATS)
TENSOR = "tensor<300xf32>"
LONG_HEX = "0x" + "AB" * 400

EQUAL = {
    "loop variables": (
        "scf.for %i = %a to %a step %a iter_args(%x = %a) { x.use %i, %x }",
        "scf.for %x = %a to %a step %a iter_args(%i = %a) { x.use %x, %i }",
    ),
    "an unused parallel variable": (
        "scf.parallel (%i) = (%a) to (%a) { scf.reduce }",
        "scf.parallel (%j) = (%a) to (%a) { scf.reduce }",
    ),
    "parameters of a later region": (
        "x.while(%i = %a) cond { x.use %i } do { x.use %i }",
        "x.while(%j = %a) cond { x.use %j } do { x.use %j }",
    ),
    "a reducer's parameters": (
        "x.reduce(%a) reducer(%p: f32, %q: f32) { x.use %q }",
        "x.reduce(%a) reducer(%q: f32, %p: f32) { x.use %p }",
    ),
    "a name that is free again": (
        "scf.for %i = %a to %a { x.use %i }\n%i = x.op\nx.use %i",
        "scf.for %j = %a to %a { x.use %j }\n%k = x.op\nx.use %k",
    ),
    "a name that ends like a keyword": tuple(f"x.module @no_attributes {{ %{n} = x.a x.use %{n} }}" for n in "pq"),
    "a cycle": ("%p = x.add %q\n%q = x.reg %p", "%q = x.add %p\n%p = x.reg %q"),
    "a declaration's arguments": ("func.func private @f(%x: i32)", "func.func private @f(%y: i32)"),
    "result packs": ("%r:2, %s = x.op\nx.use %r#1, %r, %r#0, %s", "%p, %q, %s = x.op\nx.use %q, %p, %p, %s"),
    "an op that ends in a value": ("%0 = x.a\n%1 = x.b %0\n%2 = x.c %1", "%0 = x.a %1 = x.b %0 %2 = x.c %1"),
    "undotted ops": ("%t = type\n%u = attribute : %t", "%0 = type %1 = attribute : %0"),
    "an undotted generic op after an alias": ('#a = 1\n"op"() {k = #a} : () -> ()', '"op"() {k = 1} : () -> ()'),
    "a generic op after a type like a callee": (
        '%0 = x.a : !p.operation\n"x.b"(%0) : () -> ()',
        '%1 = x.a : !p.operation "x.b"(%1) : () -> ()',
    ),
    "the entry label": ('"x.op"() ({ ^bb0: x.a %a }) : () -> ()', '"x.op"() ({ x.a %a }) : () -> ()'),
    "an outer module": ("module {\n  x.op %a\n}", "x.op %a"),
    "a generic outer module": ('"builtin.module"() ({\n  x.op %a\n}) : () -> ()', "x.op %a"),
    "an outer module below a log line": ("INFO compiled\nmodule {\n  x.op %a\n}", "INFO compiled\nx.op %a"),
    "default dialects": ("func.func @f() { return }", "func.func @f() { func.return }"),
    "locations": ('x.op %a loc(fused<"m">[callsite("a"("f":1:2) at unknown)])', "x.op %a loc(#l)\n#l = loc(unknown)"),
    "a deep location": ("x.op %a loc(" + 'callsite("f" at ' * 40 + "unknown" + ")" * 41, "x.op %a"),
    "an alias of a function type": ("!f = (i32) -> i32\nx.op %a : !f", "x.op %a : (i32) -> i32"),
    "an alias of an element type": (
        "!e = i8\n" + constant("dense<255>", "tensor<2x!e>"),
        constant("dense<-1>", "tensor<2xi8>"),
    ),
    "aliases of two parts": (
        "#a = 1\n" + attribute("#a") + "\n// -----\n#a = 2\n" + attribute("#a"),
        attribute(1) + "\n// -----\n" + attribute(2),
    ),
    "dictionary order": (attribute("{a = 1, b, c = [1]}"), attribute('{"c" = [1], b = unit, a = 1 : i64}')),
    "an empty dictionary": ('"x.op"() {} : () -> ()', '"x.op"() : () -> ()'),
    "affine names": (attribute("affine_map<(i, j)[n] -> (j + n)>"), attribute("affine_map<(j, i)[s0] -> (i + s0)>")),
    "spaced shapes": (attribute("tensor<4 x ? x f32>"), attribute("tensor<4x?xf32>")),
    "escapes": (attribute(r'"\n\22é"'), attribute(r'"\0A\"\C3\A9"')),
    "quoted symbols": (attribute('@"f"'), attribute("@f")),
    "float bits": (constant("1.", "f32"), constant("0x3F800000", "f32")),
    "rounding": (constant("0.1", "f16"), constant("9.997550e-02", "f16")),
    "booleans": ("%0 = arith.constant true", constant(1, "i1")),
    "array elements": (attribute("array<i8: 255>"), attribute("array<i8: -1>")),
    "hex and list": (constant(f'dense<"0x{PACKED.hex()}">', TENSOR), constant(f"dense<{FLOATS}>", TENSOR)),
    "resource and list": (
        constant("dense_resource<w>", TENSOR) + resources(w=PACKED),
        constant(f"dense<{FLOATS}>", TENSOR),
    ),
    "resource keys": (
        constant("dense_resource<w>", TENSOR) + resources(w=PACKED),
        constant("dense_resource<v>", TENSOR) + resources(v=PACKED),
    ),
    "a type before its constant": (
        "memref.global @g : memref<2xf32> = dense<[1.0, 1.0]>",
        'memref.global @g : memref<2xf32> = dense<"0x0000803F">',
    ),
    "an enormous splat": (
        constant("dense<1.0>", f"tensor<{'9999999x' * 9}f32>"),
        constant("dense<1.00>", f"tensor<{'9999999x' * 9}f32>"),
    ),
    "a flag on a terminator": ("x.r { return {x.hot} }", "x.r { return {x.hot = unit} }"),
    "an empty dictionary in custom syntax": ("x.add %a {} : i32", "x.add %a : i32"),
    "an alias named like its dialect": ("#gpu = #gpu<dim x>\n" + attribute("#gpu"), attribute("#gpu<dim x>")),
    "a label with deep types": tuple(
        f'x.r {{ x.a ^b(%{name}: !s<(s<(s<(s<(")")>)>)>)>): x.use %{name} }}' for name in "pq"
    ),
    "one result type in brackets": ("func.func private @f() -> (i32)", "func.func private @f() -> i32"),
    "positions in debug info": tuple(
        f'#v = #llvm.di_local_variable<name = "x", line = {n}>\nllvm.intr.dbg.value #v = %a : i32' for n in (1, 2)
    ),
    "result numbers": ("%r:2 = x.op\nx.use %r#00, %r#01", "%p, %q = x.op\nx.use %p, %q"),
    "named regions": (
        "x.unary %a present={\n^bb0(%p: f32):\n  x.yield %p\n} absent={\n}",
        "x.unary %a present={ ^b(%q: f32): x.yield %q } absent={}",
    ),
    "distinct numbers": (attribute("[distinct[0]<>, distinct[1]<>]"), attribute("[distinct[7]<>, distinct[0]<>]")),
}

DIFFERENT = {
    "exchanged arguments": (
        "func.func @f(%a: i32, %b: i32) { x.use %a }",
        "func.func @f(%b: i32, %a: i32) { x.use %a }",
    ),
    "free names": ("x.sub %a, %b", "x.sub %b, %a"),
    "free names in a header": (
        "scf.for %i = %a to %b step %c { x.use %i }",
        "scf.for %i = %b to %a step %c { x.use %i }",
    ),
    "a forward reference in a header": (
        "x.if2 %p { x.use %p }\n%p = x.a\n%q = x.a",
        "x.if2 %q { x.use %q }\n%p = x.a\n%q = x.a",
    ),
    "the order of calls": (
        "func.call @a() : () -> ()\nfunc.call @b() : () -> ()",
        "func.call @b() : () -> ()\nfunc.call @a() : () -> ()",
    ),
    "an empty block": ('"x.op"() ({ ^bb0: }) : () -> ()', '"x.op"() ({ }) : () -> ()'),
    "an inner module": ("module { module { x.op %a } }", "module { x.op %a }"),
    "a module's name": ("module @m { x.op %a }", "x.op %a"),
    "a port's name": ("hw.module @M(in %a: i1) { hw.output %a : i1 }", "hw.module @M(in %b: i1) { hw.output %b : i1 }"),
    "names in a string": (attribute('"%0 // ^a"'), attribute('"%1 // ^a"')),
    "a location in a string": (attribute(r'"loc(\"a\")"'), attribute(r'"loc(\"b\")"')),
    "a location as a value": (attribute('\n  loc("a":1:2)'), attribute('\n  loc("a":1:3)')),
    "a location alias as a value": ('#l = loc("a":1:2)\n' + attribute("#l"), '#l = loc("a":1:3)\n' + attribute("#l")),
    "code after a lone carriage return": ("// note\rx.a %a", "// note\rx.b %a"),
    "code after a comment with a quote": (f'// "0x{"A" * 600}\nx.a "s"', f'// "0x{"A" * 600}\nx.b "s"'),
    "sharding axes": (attribute('#s.sharding<[{"x", "y"}]>'), attribute('#s.sharding<[{"y", "x"}]>')),
    "a struct's fields": (attribute("!x.struct<{a = i32, b = i8}>"), attribute("!x.struct<{b = i8, a = i32}>")),
    "values in a dictionary": ("x.op {p = %a, q = %b}", "x.op {q = %a, p = %b}"),
    "a number beside an op's type": ("x.shift %a, 255 : i8", "x.shift %a, -1 : i8"),
    "a number out of range": (attribute("256 : i8"), attribute("0 : i8")),
    "an integer and a float": (attribute("1"), attribute("1.0")),
    "signed zero": (constant("0.0", "f32"), constant("-0.0", "f32")),
    "NaN payloads": (constant("0x7FF8000000000000", "f64"), constant("0x7FF8000000000001", "f64")),
    "a zero dimension": (attribute("tensor<0x4xf32>"), attribute("tensor<4xf32>")),
    "a long string's case": (attribute(f'"{LONG_HEX}"'), attribute(f'"{LONG_HEX.lower()}"')),
    "one digit of a blob": (attribute(f'"{LONG_HEX}0{LONG_HEX[2:]}"'), attribute(f'"{LONG_HEX}1{LONG_HEX[2:]}"')),
    "a list that is nested wrongly": (
        constant("dense<[1, 2]>", "tensor<2xi8>"),
        constant("dense<[[1], [2]]>", "tensor<2xi8>"),
    ),
    "a list that is too short": (constant("dense<1>", "tensor<2xi8>"), constant("dense<[1]>", "tensor<2xi8>")),
    "an op with an empty name": ('""() {k = 1} : () -> ()', '""() {k = 2} : () -> ()'),
    "an op called alias": ("alias k = 1", "alias k = 2"),
    "a label that ends the file": (
        "x.br ^a, ^b\nx.br ^a, ^b\n^b:\nx.op\n^a:",
        "x.br ^b, ^a\nx.br ^b, ^a\n^b:\nx.op\n^a:",
    ),
    "a location before a dictionary": ('x.op loc("a":1:2) {k = 1}', 'x.op loc("a":1:3) {k = 1}'),
    "an alias across a drawn line": tuple(f"#a = {n}\n// -----\n{attribute('#a')}" for n in (1, 2)),
    "values across a drawn line": tuple(f"%{p} = x.a\n%{q} = x.b\n// -----\nx.use %p" for p, q in ("pq", "qp")),
    "a resource after a number": tuple(
        "x.table [0: dense_resource<w> : tensor<1xi8>]\n" + resources(w=data) for data in (b"1", b"2")
    ),
    "a resource as a key": tuple("x.op {dense_resource<w> = 1}\n" + resources(w=data) for data in (b"1", b"2")),
    "the order of conditional regions": tuple(
        f"sv.ifdef @{p} {{ x.op %{p} }}\nsv.ifdef @{q} {{ x.op %{q} }}" for p, q in ("pq", "qp")
    ),
    "a function that passes a statement": ('x.verbatim "#if A"\nfunc.func @f()', 'func.func @f()\nx.verbatim "#if A"'),
    "a version in a dialect's attribute": (attribute("#x.version<1.10>"), attribute("#x.version<1.1>")),
    "bits in a dialect's attribute": (attribute("#x.bits<0011>"), attribute("#x.bits<11>")),
    "a location in a dialect's attribute": tuple(attribute(f'#x.m<at loc("a":{n}:1)>') for n in (1, 2)),
    "the order of named operands": ('x.op {"p" = %a, "q" = %b}', 'x.op {"q" = %b, "p" = %a}'),
    "a free operand of a launch": tuple(f"gpu.launch_func @m::@k args(%{name} : f32)" for name in "ab"),
    "an alias that starts with a dash": tuple(f"#-a = {n}\n{attribute('#-a')}" for n in (1, 2)),
    "an op beside the module": ('"op"() : () -> ()\nmodule { x.a %a }', 'module { "op"() : () -> ()\nx.a %a }'),
    "two modules and one": ("module { x.a %a }\nmodule { x.b %a }", "module { x.a %a\nx.b %a }"),
    "a number of thousands of digits": tuple(attribute(f"0x{digit * 3900} : i16000") for digit in "EF"),
    "malformed hex": (constant('dense<"0xZZ">', "tensor<1xi8>"), constant('dense<"0xYY">', "tensor<1xi8>")),
    "an unused resource": ("x.op %a\n" + resources(w=b"1"), "x.op %a\n" + resources(w=b"2")),
    "a reproducer's pipeline": tuple(
        f'x.op %a\n{{-# external_resources: {{ r: {{ pipeline: "{name}" }} }} #-}}' for name in "ab"
    ),
    "a resource on one side": (
        constant("dense_resource<w>", TENSOR) + resources(w=PACKED),
        constant("dense_resource<w>", TENSOR),
    ),
    "an alias of another part": tuple(
        f"#a = {first}\n{attribute('#a')}\n// -----\n#a = {second}\n{attribute('#a')}\nx.more %a"
        for first, second in ((1, 2), (2, 1))
    ),
    "which distinct nodes are shared": tuple(
        f"{attribute('distinct[0]<>')}\n{attribute(f'distinct[{n}]<>')}" for n in (0, 1)
    ),
    "digits in an op's name": ("x.log2 %a\nx.log2 %a\nx.end %a", "x.log2 %a\nx.log10 %a\nx.end %a"),
}


@pytest.mark.parametrize("case", EQUAL)
def test_equal(case):
    assert_equal(*EQUAL[case], "mlir")


@pytest.mark.parametrize("case", DIFFERENT)
def test_different(case):
    assert not checked_comparison(*DIFFERENT[case], "mlir").equal


def test_a_changed_resource_is_marked_at_its_element():
    changed = PACKED[:40] + struct.pack("<f", 9.0) + PACKED[44:]
    result = compare(*(constant("dense_resource<w>", TENSOR) + resources(w=data) for data in (PACKED, changed)))
    assert findings(result) == [("constant-changed", [PACKED[40:44].hex()], [changed[40:44].hex()])]
    assert result.mismatches[0].message.startswith("1 of 300 elements differs: [10] was 2.5, is 9.0")


USER = "module {\n  func.func @f(%a: i32) {\n    x.use %a, VALUE\n    return\n  }\n  func.func private @g()\n}\n"


@pytest.mark.parametrize(
    ("before", "after"),
    [
        [f"#a = {n}\n#b = [#a]\n" + USER.replace("VALUE", "#b") for n in (1, 2)],
        [USER.replace("VALUE", "dense_resource<w> : tensor<1xi8>") + resources(w=data) for data in (b"1", b"2")],
        [USER.replace("VALUE", "{k = #l}") + f'#l = loc("a":{n}:1)\n' for n in (1, 2)],
        [f"%{first} = x.a\n%{second} = x.b\n" + USER.replace("VALUE", "%p") for first, second in ("pq", "qp")],
        [attribute(f"distinct[{n}]<>") + "\n" + USER.replace("VALUE", "distinct[0]<>") for n in (0, 1)],
    ],
    ids=["alias", "resource", "location alias", "outer value", "distinct"],
)
def test_an_untouched_function_changes_with_what_it_names(before, after):
    assert not checked_comparison(before, after, "mlir").equal


def test_indentation_that_misleads_hides_nothing():
    text = "func.func @f() {\n  scf.if %c {\n    %0 = x.a\n}\n  x.OP %c\n}\nfunc.func private @g()\n"
    assert findings(compare(text, text.replace("OP", "b"))) == [("op-changed", ["x.OP"], ["x.b"])]


@pytest.mark.parametrize(
    ("before", "after", "reason"),
    [
        ("// expected-error @+1\nx.a %a\nx.b %a", "x.a %a\n// expected-error @+1\nx.b %a", "comment-changed"),
        (
            *(f'#v = #llvm.di_local_variable<name = "{name}">\nx.dbg {{v = #v}}' for name in "xy"),
            "debug-info-changed",
        ),
        ("// one\nx.op %a", "// two\nx.op %a", "comment-changed"),
        (
            "func.func private @a()\nfunc.func private @b()",
            "func.func private @b()\nfunc.func private @a()",
            "symbol-moved",
        ),
        (*[USER.replace("VALUE", "dense_resource<__elided__> : tensor<1xi8>")] * 2, "constant-elided"),
    ],
)
def test_remarks(before, after, reason):
    result = checked_comparison(before, after, "mlir")
    assert {(mismatch.severity, mismatch.reason) for mismatch in result.mismatches} == {("remark", reason)}


@pytest.mark.parametrize("flag", ["frontend", "x.backend", "x.done"])
def test_a_flag_is_no_region(flag):
    result = compare("%0 = x.mul %a : i32\nx.use %0", f"%0 = x.mul %a {{{flag}}} : i32\nx.use %0")
    assert findings(result) == [("attribute-changed", [""], [f"{{{flag}}}"])]


@pytest.mark.parametrize(
    ("before", "added"),
    [("module {\n  func.func @f()\n}\n", "module @script {\n}"), ("func.func @f()\n", "// -----\nfunc.func @g()")],
)
def test_a_lone_module_or_part_that_gets_a_neighbour_is_unchanged(before, added):
    errors = [found for found in findings(compare(before, before + added)) if found[0] != "comment-changed"]
    assert [marked for _, _, marked in errors] == [[added.removeprefix("// -----\n")]]


def test_statements_between_badly_indented_functions_are_read():
    unit = 'func.func @a() {\n  return }\n"x.a"() : () -> ()\nfunc.func @b() {\n  return\n}\n'
    assert not compare(unit + '"x.b"() : () -> ()', '"x.b"() : () -> ()\n' + unit).equal


def test_a_printers_comments_are_noise():
    text = "func.func @f() {{\n  cf.br ^{0}\n^{0}:  // pred: ^bb{0}\n  return\n}}"
    assert compare(text.format(1), text.format(2)).mismatches == []


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        ("func.func @f() {\n  x.op", "1: a region is never closed"),
        ("x.op\n}\n", "2: a closing brace has nothing to close"),
        ('x.op\nx.say "abc\nx.op', "2: a string is never closed"),
        ("x.op\nx.op (1, 2]", "2: `(` is closed by `]`"),
        ("x.op\nx.op [1, 2", "2: `[` is never closed"),
        ("#a = [#b]\n#b = [#a]\nx.op #a", "1: alias #a refers to itself"),
        ("#a = 1\n#a = 2", "2: #a is defined twice"),
        ("#a = 1\nstray words", "1: alias #a is not one attribute or type"),
        ("x.op\n%r:999999999999 = x.op", "2: an op has 999999999999 results"),
        ("x.op\nx.op \x01", "2: it has a control character"),
        ("x.region {\n" * 5000 + "}\n" * 5000, "151: regions nest more than 150 deep"),
        ("x.op\nx.op " + "[" * 5000 + "]" * 5000, "2: brackets nest more than 2,500 deep"),
    ],
    ids=lambda value: value[:30],
)
def test_broken_text_is_compared_as_text(text, problem):
    result = compare("x.op\n", text, language="mlir")
    assert (result.language, result.equal, result.notices) == ("text", False, [f"compared as text: b.ir:{problem}"])


def test_aliases_that_expand_exponentially_are_never_expanded():
    def text(leaf):
        aliases = "".join(f"#a{n + 1} = [#a{n}, #a{n}]\n" for n in range(80))
        return f"#a0 = {leaf}\n{aliases}{attribute('#a80')}"

    assert findings(compare(text(1), text(2))) == [("definition-changed", ["1"], ["2"])]
    assert compare(text(1), text("0x1")).equal


@pytest.mark.parametrize("other", ["module {\n  x.a\n  x.b\n}\n", "x.a\nx.b\n", "x.a\nx.b\nmodule {\n}\n"])
@pytest.mark.parametrize("neighbour", ["", "x.c\n"])
def test_a_module_with_a_second_region_is_not_the_implicit_one(other, neighbour):
    assert not checked_comparison("module {\n  x.a\n} do {\n  x.b\n}\n" + neighbour, other + neighbour, "mlir").equal

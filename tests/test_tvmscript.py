import base64
import json
import re
import struct
import tracemalloc
from pathlib import Path
from textwrap import dedent, indent

import pytest
from comparing import compare, findings

from irgitdiff.engine import compare_sources, read
from irgitdiff.ir.source import Source
from irgitdiff.settings import Settings

PROGRAMS = sorted((Path(__file__).parent / "tvmscript").glob("*.ir"))


def function(decorator, signature, body):
    return f"@{decorator}\ndef f{signature}:\n{indent(dedent(body).strip(), '    ')}\n"


def relax(body, signature='(x: R.Tensor((4,), "float32"), y: R.Tensor((4,), "float32"))'):
    return function("R.function", signature, body)


def tir(body, signature='(A: T.Buffer((8, 8), "int32"), B: T.Buffer((8, 8), "int32"))'):
    return function("T.prim_func", signature, body)


def structural(before, after, **settings):
    comparison = compare(before, after, **settings)
    assert comparison.language == "tvmscript", comparison.notices
    return comparison


NOISE = {
    "rebinding": (relax("a = R.exp(x)\nb = R.abs(a)\nreturn b"), relax("x = R.exp(x)\nx = R.abs(x)\nreturn x")),
    "keyword order": (relax("return R.sum(x, axis=1, out=y)"), relax("return R.sum(x, out=y, axis=1)")),
    "dictionary order": (tir('T.func_attr({"a": 1, "b": 2})'), tir("T.func_attr({'b': 2, 'a': 0x1,})")),
    "output order": tuple(
        relax(f"with R.dataflow():\n  a = R.exp(x)\n  b = R.exp(y)\n  R.output({outputs})\nreturn a")
        for outputs in ("a, b", "b, a")
    ),
    "dataflow ends a scope": tuple(
        relax(f"with R.dataflow():\n  {name} = R.exp(y)\n  b = R.abs({name})\n  R.output(b)\nreturn (b, x)")
        for name in "ax"
    ),
    "an extent sees the outer name": tuple(
        tir(f"for p in range(8):\n  for {name} in range(p):\n    A[{name}, 0] = 1\n  B[p, 0] = 1") for name in "pq"
    ),
    "lambda": tuple(tir(f"T.evaluate(T.comm_reducer(lambda {a}, {b}: {a} - {b}, [0]))") for a, b in ("pq", "Bp")),
    "numbers": (tir("A[0, 0] = T.float32(1e-5) + T.float32(0)"), tir("A[0, 0] = T.float32(0.00001) + T.float32(0.0)")),
    "layout": (tir("if A[0, 0]: B[0, 0] = 1; B[1, 1] = 2"), tir("if (A[\n0, 0]):\n\tB[0, 0] = \\\n 1\n\tB[1, 1] = 2")),
    "grid": (
        tir("for i, j in T.grid(8, 4):\n  A[i, j] = 0"),
        tir("for a in range(8):\n for b in range(4): A[a, b] = 0"),
    ),
    "serial": (tir("for i in range(8):\n  A[i, 0] = 0"), tir("for i in T.serial(0, 8):\n  A[i, 0] = 0")),
    "elif": (
        tir("if A[0, 0]:\n  B[0, 0] = 1\nelif A[1, 1]:\n  B[0, 0] = 2\nelse:\n  B[0, 0] = 3"),
        tir("if A[0, 0]:\n  B[0, 0] = 1\nelse:\n  if A[1, 1]:\n    B[0, 0] = 2\n  else:\n    B[0, 0] = 3"),
    ),
    "+=": (tir("A[0, 0] += B[0, 0] * 2"), tir("A[0, 0] = A[0, 0] + B[0, 0] * 2")),
    "a shape as a list": (tir("C = T.alloc_buffer((4,))"), tir("C = T.alloc_buffer([4])")),
    "dtype": (tir("C = T.alloc_buffer((4,))"), tir('C = T.alloc_buffer((4,), dtype="float32")')),
    "shape strings": (
        relax("n = T.int64()\nm = T.int64()\nreturn R.shape([m])", '(x: R.Tensor(("n", "m", "n * m + 1")))'),
        relax("n, m = T.int64(), T.int64()\nreturn R.shape([n])", "(x: R.Tensor(('m', 'n', 'm*n+1')))"),
    ),
    "type parameters": (
        relax("return R.shape([n])", "[m, n](x: R.Tensor((n, m)))"),
        'k = TypeVar("k")\n' + relax("return R.shape([k])", '(x: R.Tensor((k, "j")))'),
    ),
    "a buffer named like a namespace": tuple(tir(f"T.evaluate({name}.data)", f"({name}: T.handle)") for name in "RQ"),
    "names beyond ASCII": (tir("s = 1\nA[0, 0] = s"), tir("größe = 1\nA[0, 0] = größe")),
    "a private function's name": tuple(f"@T.prim_func(private=True)\ndef {n}():\n  T.evaluate(0)\n" for n in "fg"),
    "printed comments": (tir("A[0, 0] = 1"), "# from tvm.script import tirx as T\n" + tir("A[0, 0] = 1")),
}


@pytest.mark.parametrize("name", NOISE)
def test_noise(name):
    assert findings(structural(*NOISE[name])) == []


@pytest.mark.parametrize(
    ("make", "body", "old", "new", "reason"),
    [
        (relax, "a = {}(x)\nreturn a", "R.exp", "R.abs", "op-changed"),
        (relax, "a = R.add(x, {})\nreturn a", "x", "y", "operand-changed"),
        (relax, "return R.sum(x, axis={})", "-1", "0", "attribute-changed"),
        (relax, "a: R.Tensor((4, {})) = R.exp(x)", "4", "5", "type-changed"),
        (relax, "a = R.match_shape(x, {})", "(n, m)", "(n,)", "operand-changed"),
        (relax, "a = R.call_packed({}, x)", '"x"', '"y"', "constant-changed"),
        (relax, 'a = R.call_packed("größe → 尺寸", {})', "x", "y", "operand-changed"),
        (relax, "n = T.int64()\nm = {}\nreturn R.shape([n, m, m])", "T.int64()", "T.int32()", "definition-changed"),
        (relax, "n = T.int64()\nm = T.int32()\nreturn R.shape([n, m, n, m, {}])", "n", "m", "operand-changed"),
        (tir, "A[0, 0] = B[0, 0] {} 1", "+", "-", "op-changed"),
        (tir, "A[0, 0] = T.float32({})", "0.0", "-0.0", "constant-changed"),
        (tir, "A[0, 0] = {}", "8", "T.int64(8)", "constant-changed"),
        (tir, "A[0, 0] = {}", "1", "True", "constant-changed"),
        (tir, "C = T.alloc_buffer((4,), {})", '"float32"', '"int8"', "type-changed"),
        (tir, "for i, j in T.grid(8, {}):\n  A[i, j] = 0", "8", "4", "constant-changed"),
        (tir, "for i in {}(8):\n  A[i, 0] = 0", "range", "T.parallel", "op-changed"),
        (tir, "T.evaluate(T.comm_reducer(lambda p, q: p + {}, [0]))", "q", "p", "operand-changed"),
        (tir, "T.evaluate({})", "A[1:]", "A[:1]", None),
        (tir, 'with T.sblock("{}"):\n  A[0, 0] = 1', "fill", "clear", "name-changed"),
    ],
)
def test_one_edit_gives_one_finding_on_the_smallest_expression(make, body, old, new, reason):
    found = findings(structural(make(body.format(old)), make(body.format(new))))
    assert found == [(reason, [old], [new])] if reason else len(found) == 1


CHANGES = {
    "a second assignment in TIR stores": (tir("s = 1\ns = s + 1\nA[0, 0] = s"), tir("s = 1\nu = s + 1\nA[0, 0] = u")),
    "a binding captures a later use": tuple(relax(f"{name} = R.exp(y)\nreturn x") for name in "ax"),
    "an inner loop captures": tuple(tir(f"for i in range(8):\n for {j} in range(8):\n  A[i, {j}] = 0") for j in "ij"),
    "a grid's extents do not see its indices": (
        tir("for i, j in T.grid(8, i):\n  A[i, j] = 0", "(A: T.handle, i: T.int32)"),
        tir("for i in range(8):\n  for j in range(i):\n    A[i, j] = 0", "(A: T.handle, i: T.int32)"),
    ),
    "indentation": tuple(tir(f"if A[0, 0]:\n  B[0, 0] = 1\n{space}B[1, 1] = 1") for space in ("", "  ")),
    "shape variables by keyword": tuple(
        relax(f"return R.f({arguments})", '(x: R.Tensor(("n", "m")))') for arguments in ("a=n, b=m", "b=n, a=m")
    ),
    "a signature's variable is declared again": tuple(
        tir(f"n = T.int32()\n{name} = T.int32()\nA[0] = {name}", '(A: T.Buffer(("n",)))') for name in "nk"
    ),
    "a repeated key": (tir('T.func_attr({"a": 1, "a": 2})'), tir('T.func_attr({"a": 2, "a": 1})')),
    "a public name, oddly spaced": tuple(f"@T.prim_func\ndef  {name}():\n  T.evaluate(0)\n" for name in "fg"),
    "a name in an f-string": tuple(tir(f'for {a}, {b} in T.grid(2, 2):\n  T.print(f"{{i}}")') for a, b in ("ij", "ji")),
    "names that outlive a Python condition": tuple(
        tir(f"if FLAG:\n  {a} = 1\n  {b} = 2\nA[0, 0] = p - q") for a, b in ("pq", "qp")
    ),
    **{
        f"a name that {branch} hides for good, if Python decides it": tuple(
            tir(f"{header}\n  {name} = T.alloc_buffer((8, 8))\nA[0, 0] = 1") for name in "AC"
        )
        for branch, header in (("if", "if FLAG:"), ("else", "if FLAG:\n  pass\nelse:"))
    },
    "a macro's parameter hides a variable": tuple(
        tir(f"for {name} in range(4):\n  @T.inline\n  def put(i):\n    A[{name}, 0] = 1\n  put({name} + 4)")
        for name in "ij"
    ),
    "a macro's parameter hides a shape variable": tuple(
        tir(f"@T.inline\ndef put(n):\n  A[0] = {name}\nput(1)", f'(A: T.Buffer(("{name}",)))') for name in "nm"
    ),
    "only `range` has a step": tuple(
        tir(f"for i in {loop}(0, 8, 2):\n  A[i, 0] = 0") for loop in ("range", "T.serial")
    ),
    "names that leave a dataflow block in an unknown way": tuple(
        relax(f"with R.dataflow():\n  {a} = R.exp(x)\n  {b} = R.abs(x)\n  R.output(*[{a}, {b}], k=1)\nreturn p")
        for a, b in ("pq", "qp")
    ),
    **{
        f"which shape variable has {attribute}": tuple(
            relax(f"R.func_attr({{{attribute}}})\nreturn x", f"(x: R.Tensor({shape}))")
            for shape in ('("n", "m")', '("m", "n")')
        )
        for attribute in ('"tir_var_upper_bound": {"n": 8}', '"tir_non_negative_var": ["n"]')
    },
    "a Python constant": tuple(f"N = {n}\n" + tir("A[0, 0] = N") for n in "12"),
    "which Python constant": tuple("N = 1\nM = 2\n" + tir(f"A[0, 0] = {name}") for name in "NM"),
    "a Python constant in a shape string": tuple(
        "N = 1\nM = 2\n" + tir("A[0] = 0", f'(A: T.Buffer(("{name} * 2",)))') for name in "NM"
    ),
    "a shape that Python supplies": tuple(
        'S = R.Tensor(("n", "m"))\n' + relax(f"{name} = T.int64()\nreturn R.shape([{name}])", "(x: S)") for name in "nm"
    ),
    "a definition moves past Python": (
        "N = 1\n" + tir("A[0, 0] = N") + "N = 2\n",
        "N = 1\nN = 2\n" + tir("A[0, 0] = N"),
    ),
    "namesakes change places": (tir("A[0, 0] = 1") + tir("A[0, 0] = 2"), tir("A[0, 0] = 2") + tir("A[0, 0] = 1")),
    "a Python parameter": tuple(tir("A[0, 0] = 1") + f"def test({name}):\n    pass\n" for name in "ab"),
    "a Python dictionary's order": tuple(
        tir("A[0, 0] = 1") + f"d = {{{e}}}\n" for e in ('"a": 1, "b": 2', '"b": 2, "a": 1')
    ),
    "an exception type": tuple(tir("A[0, 0] = 1") + f"try:\n  f()\nexcept {name}:\n  pass\n" for name in "EF"),
    "an import": tuple(f"from tvm.script import {name} as T\n" + tir("A[0, 0] = 1") for name in ("tir", "tirx")),
    "a module that Python names": tuple(
        f"@I.ir_module\nclass {name}:\n{indent(tir('A[0, 0] = 1'), '  ')}check(Before)\n"
        for name in ("Before", "After")
    ),
    "an unhygienic macro": tuple(
        "@T.macro(hygienic=False)\ndef m():\n  A[0] = 0\n" + tir("m()", f"({a}: T.handle, {b}: T.handle)")
        for a, b in ("AB", "BA")
    ),
}


@pytest.mark.parametrize("name", CHANGES)
def test_change(name):
    before, after = CHANGES[name]
    assert not structural(before, after).equal
    assert not structural(after, before).equal


def module(name, alias, *functions):
    caller = f"@R.function\ndef main(x: R.Tensor):\n    {alias} = {name}\n    return {alias}.{functions[0]}(x)\n"
    members = [f"@R.function\ndef {member}(x: R.Tensor):\n    return R.exp(x)\n" for member in functions]
    return f"@I.ir_module\nclass {name}:\n" + indent("".join([*members, caller]), "    ")


def test_a_modules_name_and_alias_are_noise():
    assert findings(structural(module("Module", "cls", "g"), module("Net", "net", "g"))) == []


def test_a_renamed_function_takes_its_callers_along():
    comparison = structural(module("Module", "cls", "g"), module("Module", "cls", "h"))
    assert findings(comparison) == [("symbol-renamed", ["g", "g"], ["h", "h"])]


def test_a_lone_function_is_compared_whatever_its_name():
    before = relax("a = R.match_shape(x, (n, m))\nreturn (a, m)")
    after = relax("a = R.match_shape(x, (n,))\nreturn a").replace("def f", "def g")
    assert ("operand-changed", ["(n, m)"], ["(n,)"]) in findings(structural(before, after))


def test_an_edit_of_a_shape_variables_first_use_does_not_cascade():
    body = "a = R.reshape(x, R.shape([n, m]))\nb = R.reshape(a, R.shape([m, n]))\nreturn R.shape([n, m])"
    before, after = (relax(body, f"(x: R.Tensor({shape}))") for shape in ('("n", "m")', '("m", "n")'))
    assert {mark.start < after.index("a =") for m in structural(before, after).mismatches for mark in m.after} == {True}


@pytest.mark.parametrize("decorator", ["Tx.prim_func(tirx=True)", "tir.prim_func", "relax.function"])
def test_other_usual_prefixes(decorator):
    texts = [f"@{decorator}\ndef f({name}: Tx.handle):\n  return {name}\n" for name in "ab"]
    assert findings(structural(*texts)) == []


def test_comments_and_docstrings_are_remarks():
    comparison = structural(tir('"""Old."""\nA[0, 0] = 1\n# one'), tir('"""New."""\nA[0, 0] = 1\n# one'))
    assert comparison.equal
    assert [mismatch.reason for mismatch in comparison.mismatches] == ["comment-changed"]


def test_settings_reach_attributes_and_floats():
    before, after = (tir(f'T.func_attr({{"id": {n}}})\nA[0, 0] = T.float32(1.00{n})') for n in "12")
    assert len(structural(before, after).mismatches) == 2
    assert structural(before, after, ignored_attributes=["id"], atol=0.01).equal


def test_the_file_is_never_run(tmp_path):
    text = f"open({str(tmp_path / 'ran')!r}, 'w')\n" + tir("A[0, 0] = 1")
    assert structural(text, text).equal
    assert not list(tmp_path.iterdir())


# Metadata.


def blob(values):
    header = struct.pack("<QQiiiBBHqq", 0xDD5E40F096B4A13F, 0, 1, 0, 1, 2, 32, 1, len(values), 4 * len(values))
    return base64.b64encode(header + struct.pack(f"<{len(values)}f", *values)).decode()


def added(nodes, node):
    nodes.append(node)
    return len(nodes) - 1


def current_type(nodes, shape, ndim=1, device=None):
    def add(kind, data):
        return added(nodes, {"type": kind, "data": data})

    sizes = [add("ir.IntImm", {"dtype": "int64", "value": size}) for size in shape or ()]
    fields = {"dtype": "float32", "ndim": ndim, "vdevice": add("VDevice", {"scope": device}) if device else 1}
    fields["shape"] = add("relax.expr.ShapeExpr", {"values": add("ffi.Array", sizes)}) if shape else 1
    return add("relax.TensorType", fields)


def current_table(*entries, **declared):
    nodes = [{"type": "ffi.String", "data": "K"}, {"type": "None"}]
    positions = []
    for entry in entries:
        if isinstance(entry, str):
            nodes.append({"type": "ir.StringImm", "data": {"span": 1, "value": entry}})
        else:
            its_type = current_type(nodes, **{"shape": [len(entry)], **declared})
            nodes.append({"type": "ffi.Tensor", "data": blob(entry)})
            nodes.append({"type": "ir.Span", "data": {"line": len(nodes)}})
            fields = {"span": len(nodes) - 1, "ty": its_type, "value": len(nodes) - 2}
            nodes.append({"type": "ir.GenericConst", "data": fields})
        positions.append(len(nodes) - 1)
    nodes += [{"type": "ffi.Array", "data": positions}, {"type": "ffi.Map", "data": [0, len(nodes)]}]
    return {"root_index": len(nodes) - 1, "nodes": nodes}


def old_table(*entries):
    constants = []
    nodes = [
        {"type_key": ""},
        {"type_key": "Map", "keys": ["K"], "data": [2]},
        {"type_key": "Array", "data": constants},
    ]

    def add(kind, **fields):
        return added(nodes, {"type_key": kind, "attrs": {name: str(value) for name, value in fields.items()}})

    for index, entry in enumerate(entries):
        sizes = added(nodes, {"type_key": "Array", "data": [add("IntImm", dtype="int64", value=len(entry))]})
        its_type = add("relax.TensorStructInfo", dtype="float32", ndim=1, shape=add("ShapeExpr", values=sizes))
        constants.append(add("relax.expr.Constant", data=index, span=0, struct_info_=its_type))
    return {"root": 1, "nodes": nodes, "b64ndarrays": list(map(blob, entries))}


def with_constants(table, *indices):
    head = f"metadata = tvm.ir.load_json({json.dumps(table)!r})\n" if table else ""
    return head + relax("".join(f'x = R.add(x, metadata["K"][{index}])\n' for index in indices) + "return x")


@pytest.mark.parametrize("table", [current_table, old_table])
def test_a_constant_is_compared_by_value_at_its_reference(table):
    comparison = structural(with_constants(table([1, 2], [3, 4]), 0, 1), with_constants(table([3, 5], [1, 2]), 1, 0))
    assert findings(comparison) == [("constant-changed", ['metadata["K"][1]'], ['metadata["K"][0]'])]
    (mismatch,) = comparison.mismatches
    assert "[1] was 4.0, is 5.0" in mismatch.message
    assert mismatch.path.startswith("f > R.add[2]")
    assert [note.text for note in mismatch.notes] == ['metadata["K"][0] is a float32 tensor of shape (2,)']


def test_a_large_table_is_not_copied():
    text = with_constants(current_table(*([index + n / 7 for n in range(20_000)] for index in range(20))), 0)
    source = Source(text.replace("/", "\\\\/"))  # as TVM escapes it
    read(source, Settings())  # imports and patterns are not what is measured
    tracemalloc.start()
    read(source, Settings())
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 1.5 * len(text)


def test_places_after_a_table_are_the_files():
    text = with_constants(current_table(range(100)), 0)
    assert findings(structural(text, text + "# note\n")) == [("comment-changed", [], ["# note"])]
    assert "b.ir:6: a bracket is never closed" in compare(text, text + "f(\n").notices[0]


def test_the_tables_layout_is_noise():
    assert structural(with_constants(old_table([1, 2]), 0), with_constants(current_table([9], [1, 2]), 1)).equal


@pytest.mark.parametrize(
    "tables",
    [
        (current_table("one"), current_table("two")),
        (current_table([1], device="global"), current_table([1], device="shared")),
        (current_table([1]), current_table([1, 1])),
        (current_table([1, 2]), current_table([1, 2], ndim=2)),
        (current_table([1, 2]), current_table([1, 2], shape=None)),
        (current_table([1, 2]), current_table([1, 2], shape=[1])),
        (current_table([1, 2]), current_table([1, 2], shape=[2, 2])),
        (current_table([1]), None),
    ],
)
def test_no_entry_hides_a_change(tables):
    assert not structural(*(with_constants(table, 0) for table in tables)).equal


def test_a_constant_whose_type_alone_changed_is_not_called_added():
    texts = [with_constants(current_table([1], device=device), 0) for device in (None, "shared")]
    assert [one.message for one in structural(*texts).mismatches] == [
        '`metadata["K"][0]` in R.add stands for other content'
    ]


@pytest.mark.parametrize("use", ['[metadata["K"][0] for _ in x]', 'metadata["K"][i]', 'metadata ["K"][0]'])
def test_a_table_that_is_used_in_another_way_counts_whole(use):
    texts = [with_constants(current_table([value])).replace("return x", f"return {use}") for value in (1, 2)]
    assert not structural(*texts).equal


def test_omitted_metadata_is_a_remark_and_its_numbering_does_not_cascade():
    same = structural(with_constants(None, 0, 1), with_constants(None, 0, 1))
    assert same.equal
    assert [mismatch.reason for mismatch in same.mismatches] == ["constant-elided"]
    longer = with_constants(None, 1, 2).replace("    x =", '    y = R.abs(metadata["K"][0])\n    x =', 1)
    assert [found[0] for found in findings(structural(with_constants(None, 0, 1), longer))] == [
        "op-added",
        "constant-elided",
    ]
    for indices in ((1, 0), (0, 0), (0, 2)):
        assert not structural(with_constants(None, 0, 1), with_constants(None, *indices)).equal


# Files as people save them, and bad ones.


@pytest.mark.parametrize("path", PROGRAMS, ids=lambda path: path.stem)
@pytest.mark.parametrize(
    "save",
    [
        lambda data: data.replace(b"\n", b"\r\n"),
        lambda data: b"\xef\xbb\xbf" + data.rstrip(),
        lambda data: data.replace(b"    ", b"\t"),
        lambda data: re.sub(rb"(?m)^", b"  ", data),
        lambda data: b"# caf\xe9\n" + data,
    ],
)
def test_ordinary_files(path, save):
    data = path.read_bytes()
    comparison = compare_sources(Source.from_bytes(data), Source.from_bytes(save(data)), Settings())
    assert (comparison.language, comparison.equal) == ("tvmscript", True)


def test_a_header_above_the_script_is_compared_as_text():
    header = "[12:00] it's the (first dump:\n"
    assert structural(header + tir("s = 1"), header + tir("u = 1")).equal
    assert [found[0] for found in findings(structural(header + tir("s = 1"), tir("u = 1")))] == ["text-changed"]


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        (tir("A[0, 0] = (1"), "b.ir:3: a bracket is never closed"),
        (tir("A[0, 0] = 1)"), "b.ir:3: a closing bracket"),
        (tir('T.f("open)'), "b.ir:3: a string is never closed"),
        (tir("A[0, 0] = 1\nA[\n0 0] = 1"), "b.ir:5: invalid syntax"),
        (tir("for i in range(8):"), "b.ir:3: a block has no body"),
        (tir("A[0, 0] = 1\n  A[0, 0] = 1"), "b.ir:4: its indentation"),
        (tir("A[0, 0] = 1\nelse:\n  pass"), "b.ir:4: `else` continues nothing"),
        (tir("A[0, 0] = 1") + "@T.prim_func\n", "b.ir:4: the last statement is cut off"),
        (tir("A[0, 0] = 1") + "# a\rb = 1\n", "b.ir:4: a line ends in a lone carriage return"),
        (tir('T.f("caf\udce9")'), "b.ir:3: it is not UTF-8"),
        (tir("A[0, 0] = " + "(" * 500 + ")" * 500), "b.ir:3: too many nested"),
        (tir("A[0, 0] = " + "-" * 50_000 + "x"), "b.ir:3: an expression nests too deeply"),
        (tir("A[0, 0] = " + "-" * 400 + "x"), "b.ir:3: an expression nests too deeply"),
        (tir("A[0, 0] = x" + ".f()" * 5000), "b.ir:3: an expression nests too deeply"),
        (tir("A[0, 0] = " + "T.max(1, " * 190 + "x" + ")" * 190), "b.ir:3: an expression nests too deeply"),
        (tir("".join(" " * depth + "if x:\n" for depth in range(200)) + " " * 200 + "pass"), "nest more than"),
        (with_constants({"nodes": 1}, 0), "b.ir:1: its metadata is not TVM's JSON"),
        (with_constants(current_table([1]), 5), "metadata['K'][5] is missing or damaged"),
        (with_constants(current_table([1]), 0).replace("P6G0", "P6G1"), "is missing or damaged"),
    ],
    ids=lambda value: value[-30:],
)
def test_broken_text_is_compared_as_text_and_says_why(text, problem):
    comparison = compare(tir("A[0, 0] = 1"), text)
    assert (comparison.language, comparison.equal) == ("text", False)
    assert problem in comparison.notices[0]


def test_an_annotation_that_repeats_is_marked_where_it_changed():
    signature = '(a: T.Buffer((4, 8), "float32"), longer: T.Buffer((4, 8), "float32"), c: T.Buffer((4, {}), "float32"))'
    before, after = (function("T.prim_func", signature.format(size), "a[0, 0] = c[0, 0]") for size in (8, 16))
    (found,) = compare(before, after).mismatches
    assert [(mark.start, mark.end) for mark in found.before] == [(start := before.rindex("8"), start + 1)]

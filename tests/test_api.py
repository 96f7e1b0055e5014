import subprocess
import sys

import pytest
from carets import function, hex_constant, underlined

import irgitdiff
from irgitdiff import assert_structural_equal, compare, format_ir, parse, print_with_annotations

LOOP = """\
#map = affine_map<(d0) -> (d0 + 7)>
func.func @main(%n: index, %x: f32) -> f32 {
  %r = scf.for %i = %n to %n step %n iter_args(%s = %x) -> (f32) {
    %0 = arith.addf %s, %x : f32
    %1 = arith.addf %0, %s {map = #map} : f32
    scf.yield %1 : f32
  }
  return %r : f32
}
"""
CHANGED = LOOP.replace("%0, %s", "%0, %x")
RESOURCE = function("%c = arith.constant dense_resource<w> : tensor<2xi8>") + (
    '{-# dialect_resources: { builtin: { w: "0x040000000509" } } #-}\n'
)


def python(code):
    return subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout


def test_importing_the_package_loads_no_engine():
    code = "import sys, irgitdiff; print(sorted(name for name in sys.modules if name.startswith('irgitdiff.')))"
    assert python(code) in ("['irgitdiff.compare']\n", "[]\n")


def test_compare_is_the_function_even_after_the_engine_ran():
    run = "from irgitdiff.engine import *; compare_sources(*[Source('func.func @f()')] * 2, Settings())"
    assert python(f"{run}; from irgitdiff import compare; print(callable(compare))") == "True\n"


def test_every_public_name_exists():
    assert all(getattr(irgitdiff, name).__name__ == name for name in irgitdiff.__all__)


def test_the_listener_hears_each_mismatch_once_and_nothing_is_worded(monkeypatch):
    heard = []
    monkeypatch.setattr(irgitdiff.Mismatch, "_explanation", property(lambda _: pytest.fail("put into words")))
    result = compare(LOOP, CHANGED.replace("scf.yield", "demo.yield"), on_mismatch=heard.append)
    assert heard == result.mismatches
    assert [mismatch.reason for mismatch in heard] == ["operand-changed", "op-changed"]


def test_a_result_cannot_be_asserted_by_mistake():
    with pytest.raises(TypeError, match=r"\.equal"):
        bool(compare(LOOP, CHANGED))


def test_options_reach_the_engine():
    before, after = (function(f"%c = arith.constant 1.00{n} : f32", f"demo.op {{tag = {n}}}") for n in (1, 2))
    assert not compare(before, after, ignore_attributes=["tag"]).equal
    assert compare(before, after, ignore_attributes=["tag"], rtol=0.01).equal
    assert not compare(LOOP, LOOP.replace("%r", "%q"), language="text").equal


class Live:
    def __str__(self):
        return LOOP.replace("%r", "%result")


def test_every_kind_of_input_is_accepted(tmp_path):
    path = tmp_path / "loop.mlir"
    path.write_bytes(b"\xef\xbb\xbf" + LOOP.replace("\n", "\r\n").encode())
    for ir in (LOOP, LOOP.encode(), path, parse(LOOP), Live()):
        assert_structural_equal(ir, LOOP)
        with pytest.raises(AssertionError) as failure:
            assert_structural_equal(ir, CHANGED)
        assert underlined(str(failure.value)) == ["%x"]


@pytest.mark.parametrize("thing", [None, 3, object(), [LOOP], {}, len, ValueError("no IR")])
@pytest.mark.parametrize("language", [None, "mlir", "text"])
def test_an_object_that_is_no_ir_is_refused(thing, language):
    with pytest.raises(TypeError, match="prints as IR"):
        compare(thing, thing, language=language)


def test_unreadable_text_is_an_error_only_for_parse():
    with pytest.raises(irgitdiff.IrGitDiffError, match="never closed"):
        parse(LOOP[:-2])
    result = compare(LOOP, LOOP[:-2])
    assert (result.equal, result.language) == (False, "text")
    assert "never closed" in result.notices[0]


PAD = """\
%0 = tensor.pad %t low[1] high[1] {
  tensor.yield %x : f32
} {k = 1} : tensor<2xf32> to tensor<4xf32>
"""
GENERIC = '%0 = "x.loop"(%a) <{k = 1 : i8}> ({\n  x.end\n}) {k = 2 : i8} : (i32) -> i64\n'
TWO_HEADERS = "%0 = x.for %a : i32 {\n  x.end\n} else %b : i16 {\n  x.end\n} -> i64\n"
TWICE = "define i8 @f(i8 noundef %a, i8 noundef %b) {\n  ret i8 %a\n}\n" * 2
IMPLIED = '@T.prim_func\ndef f():\n    b = T.sblock_alloc_buffer((4,), scope="local")\n    b[0] = 1\n'


@pytest.mark.parametrize("text", [PAD, GENERIC, TWO_HEADERS, TWICE, IMPLIED])
def test_no_two_nodes_share_a_path(text):
    document = parse(text)
    nodes = list(document.walk())
    assert len({node.path for node in nodes}) == len(nodes)
    assert [document.find(node.path) for node in nodes] == nodes


def test_numbers_go_on_after_a_region():
    changed = TWO_HEADERS.replace("i64", "i8")
    [mismatch] = compare(TWO_HEADERS, changed).mismatches
    assert mismatch.path == "x.for > type 2"
    assert parse(changed).find(mismatch.path).text == "i8"
    assert parse(TWICE).find("@f[2]").line == 4


def test_every_node_is_found_by_its_own_path():
    document = parse(LOOP)
    nodes = list(document.walk())
    assert {"op", "operand", "result", "type", "attribute", "name", "symbol"} <= {node.kind for node in nodes}
    assert [document.find(node.path) for node in nodes] == nodes


def test_a_mismatchs_path_leads_to_its_token():
    [mismatch] = compare(LOOP, CHANGED).mismatches
    node = parse(CHANGED).find(mismatch.path)
    assert (node.path, node.text, node.line, node.column) == (
        "@main > scf.for > arith.addf[2] > operand 1",
        "%x",
        5,
        25,
    )


def test_an_op_lists_its_parts():
    loop = parse(LOOP).find("@main > scf.for")
    assert [op.name for op in loop.body] == ["arith.addf", "arith.addf", "scf.yield"]
    op = loop.body[1]
    parts = [[node.text for node in nodes] for nodes in (op.results, op.operands, op.attributes, op.types)]
    assert parts == [["%1"], ["%0", "%s"], ["map = #map"], ["f32"]]
    assert op.attributes[0].children[0].definition.text == "affine_map<(d0) -> (d0 + 7)>"


def test_patterns_match_at_any_depth():
    document = parse(LOOP)
    assert [node.text for node in document.find_all("arith.* > operand 0")] == ["%s", "%0"]
    assert [node.line for node in document.find_all("arith.addf[1]")] == [4]
    assert document.find_all("@main > arith.addf") == []


def test_a_wrong_path_gets_a_suggestion():
    with pytest.raises(LookupError, match=r"@main has no 'scf\.four'; did you mean 'scf\.for'"):
        parse(LOOP).find("@main > scf.four > arith.addf")
    with pytest.raises(LookupError, match=r"shape \[2\], and no element \[2\]"):
        parse(RESOURCE).find("arith.constant > element 2")


def test_annotations_are_printed_under_their_nodes(capsys):
    document = parse(LOOP)
    labels = {document.find("scf.for"): "a loop", "arith.addf[2] > map": "a map", "#map > constant 0": "seven"}
    print_with_annotations(document, labels)
    printed = capsys.readouterr().out
    assert underlined(printed) == ["7", LOOP.splitlines()[2].strip(), "map = #map"]
    assert all(label in printed for label in labels.values())
    assert all(line in printed for line in LOOP.splitlines())


def test_a_node_of_another_document_is_refused():
    with pytest.raises(ValueError, match="node of this document"):
        format_ir(parse(LOOP), annotations={parse(LOOP).find("scf.for"): "a loop"})


@pytest.mark.parametrize(
    "line",
    [hex_constant([1, 2, 3, 44], "2x2"), "%c = arith.constant dense<[[1, 2],\n [3, 44]]> : tensor<2x2xi32>"],
)
def test_an_element_is_marked_where_it_is_printed_or_else_at_its_constant(line):
    document = parse(function(line))
    annotations = {document.find("arith.constant").element(1, 1): "odd"}
    assert underlined(format_ir(document, annotations=annotations)) == ["44"]
    elided = format_ir(document, annotations=annotations, elide=2)
    assert underlined(elided) == ["dense<[1, 2, ...]>"]
    assert "odd (@f > arith.constant > constant 0 > element [1, 1]: i32 = 44)" in elided


def test_an_element_of_a_resource_is_marked_at_its_use():
    text = format_ir(RESOURCE, annotations={"arith.constant > element 1": "odd"})
    assert underlined(text) == ["dense_resource<w>"]
    assert "element [1]: i8 = 9" in text

"""What makes large files quick must give what the plain way gives."""

import random
from pathlib import Path

import pytest
from comparing import compare, findings
from hypothesis import given
from hypothesis import strategies as st
from soundness import quick

from irgitdiff.engine import read
from irgitdiff.ir.source import Source
from irgitdiff.languages.llvm.reader import LlvmReader
from irgitdiff.languages.reading import batches, chunks
from irgitdiff.languages.reading.lifters import Lifter, UnquotedLifter
from irgitdiff.languages.reading.statements import STRING
from irgitdiff.languages.tvmscript import skeletons
from irgitdiff.settings import Settings
from irgitdiff.support import bulk

PAIRS = Path(__file__).parent / "pairs"
SAMPLES = sorted([*PAIRS.glob("mlir/*.after.*"), *PAIRS.glob("llvm/*.after.*")])
SCRIPTS = sorted((Path(__file__).parent / "tvmscript").glob("*.ir"))


@pytest.mark.parametrize("offset", [0, 300_000, 599_997])
@pytest.mark.parametrize("letters", ["lo c", "lö c", "l\udc80 c"])
def test_a_word_is_found_wherever_it_stands_in_a_long_text(offset, letters):
    filler = letters * 150_000
    text = filler[:offset] + "loc" + filler[offset + 3 :]
    assert bulk.find(text, "loc") == offset
    assert bulk.find(text, "loc", offset + 1) == len(text)
    assert bulk.find(text, "loc", 0, offset + 2) == offset + 2


def test_long_texts_are_searched_as_str_does():
    chooser = random.Random(1)
    text = "".join(chooser.choices("ab\n}\0", k=70_000))
    for _ in range(500):
        wanted = "".join(chooser.choices("ab\n}\0", k=chooser.randint(1, 10)))
        start, end = chooser.randrange(1000), len(text) - chooser.randrange(1000)
        assert bulk.find(text, wanted, start, end) == (text.find(wanted, start, end) + 1 or end + 1) - 1
        assert bulk.counter_for(text)(text, wanted, start, end) == text.count(wanted, start, end)


def test_an_llvm_function_that_holds_another_is_never_skipped():
    text = "\ndefine void @f() {\n  ret void }\ndefine void @g() {\n  ret void\n}\ndefine void @h() {\n  ret void\n}\n"
    reader = LlvmReader(Source(text))
    assert list(map(reader.may_skip, reader.units())) == [False, True]


def test_unequal_positions_at_the_edges_of_blocks():
    wanted = [0, 255, 256, 999]
    assert list(bulk.unequal_positions([0] * 1000, [int(index in wanted) for index in range(1000)])) == wanted


@quick
@given(st.lists(st.lists(st.sampled_from(['"', '"', "//", "\\", "a", "\n"]), max_size=12).map("".join), min_size=20))
def test_jumping_to_pieces_finds_what_stepping_over_strings_does(texts):
    stepping = Lifter("//.*", stops='"/', opaque=STRING)
    jumping = UnquotedLifter("//.*", stops="/", string=STRING)
    assert list(map(jumping.split, texts)) == list(map(stepping.split, texts))


def reading_of(text, name):
    document = read(Source(text, name), Settings())
    spans = [document.span(row, node) for row in range(len(document.shapes)) for node in document.row_parts(row).walk()]
    starts = [document.row_start(row) for row in range(len(document.shapes))]
    assert [starts[row] for row in document.rows_after(starts)] == starts
    return [shape.text.strip() for shape in document.shapes], document.names, document.targets, spans


def in_tiny_batches(monkeypatch):
    monkeypatch.setattr(batches, "_WORTH_BATCHES", 0)
    monkeypatch.setattr(batches, "_BATCH", 1)
    monkeypatch.setattr(chunks, "_BATCH", 1)


@pytest.mark.parametrize("path", SAMPLES, ids=lambda path: path.name)
def test_batches_change_nothing(path, monkeypatch):
    whole = reading_of(path.read_text("utf-8"), path.name)
    in_tiny_batches(monkeypatch)
    assert reading_of(path.read_text("utf-8"), path.name) == whole


def test_a_batch_of_one_long_line_never_ends_in_a_string(monkeypatch):
    ops = [f'%{n}:2 = x.op %a {{s = "no %{n} name", t = "\\" %{n}"}} : i32' for n in range(400)]
    plain = [f"%p{n} = x.op %a : i32" for n in range(400)]
    text = f"func.func @f(%a: i32) {{ {' '.join([*plain, *ops])} return }}"
    whole = reading_of(text, "a.mlir")
    in_tiny_batches(monkeypatch)
    assert reading_of(text, "a.mlir") == whole


WITH_DIGITS = """
@T.prim_func
def scale12(A: T.Buffer(("n + 12", 10), "float32"), m: T.int32):
    n = T.int64(is_size_var=1)
    for i in range(0, 16):
        for j, k in T.grid(25, 3):
            with T.sblock("tile 12"):
                A[i, j] = T.float32(0.5) * 1e-12 + 00.25 + 1_000 + 0x10 + T.uint64(18446744073709551616)
"""


@pytest.mark.parametrize(
    "text",
    [WITH_DIGITS, *(path.read_text("utf-8") for path in SCRIPTS)],
    ids=["digits", *map(str, range(len(SCRIPTS)))],
)
def test_sharing_among_statements_with_other_digits_changes_nothing(text, monkeypatch):
    def reading():
        document = read(Source(text), Settings(language="tvmscript"))
        rows = [
            (shape.text, shape.name, shape.roles, document.parts(shape).key, document.row_span(row))
            for row, shape in enumerate(document.shapes)
        ]
        return rows, document.names, document.targets, [symbol.name for symbol in document.symbols.values()]

    shared = reading()
    monkeypatch.setattr(skeletons, "template_by_likeness", lambda text, build, _: build(text))
    assert reading() == shared


@pytest.mark.parametrize("number", ["scale12", "n + 12", "10)", "16)", "25,", "tile 12", "0.5", "e-12"])
def test_no_digit_of_a_statement_is_lost_in_sharing(number):
    before = WITH_DIGITS + WITH_DIGITS.replace("scale12", "other")
    other = "".join(str(9 - int(char)) if char.isdigit() else char for char in number)
    assert compare(before, before.replace(number, other, 1), language="tvmscript").mismatches


def test_how_a_file_ended_is_not_remembered_for_the_next():
    assert compare("%0 = cut.short %a :", "%0 = cut.short %a :", language="mlir").equal
    wrapped = read(Source("%0 = cut.short %a :\n%1 = more.text\n"), Settings(language="mlir"))
    assert len(wrapped.shapes) == 1


@pytest.mark.parametrize("head", ["x.op %a", "x.op {v = 1}", "x.op 5", "x.op dense<1>", "x.op <", "x.op 0x5 : i8"])
def test_a_signature_means_the_same_in_any_layout(head):
    usual, spread = (f"%0 = {head}{tail}" for tail in (" : (tensor<2xf32>, i1) -> i8", " :( tensor<2xf32>,i1 )->i8"))
    closer = " >" * head.endswith("<")
    assert compare(usual + closer, spread + closer, language="mlir").equal
    changed = compare(usual + closer, usual.replace("2x", "3x") + closer, language="mlir")
    assert findings(changed) == [("type-changed", ["2"], ["3"])]


def scoped_loads(first, second, nodes='!0 = !{!2}\n!1 = !{!3}\n!2 = distinct !{!2, !"s"}\n!3 = distinct !{!3, !"s"}'):
    functions = [
        f"define void @{name}(ptr %p) {{\n  %v = load i32, ptr %p, !alias.scope {scope}\n  ret void\n}}\n"
        for name, scope in (("f", first), ("g", second))
    ]
    return "".join(functions) + nodes


@pytest.mark.parametrize(("before", "after"), [(("!0", "!0"), ("!0", "!1")), (("!0", "!1"), ("!0", "!0"))])
def test_a_skipped_function_holds_its_distinct_nodes_in_place(before, after):
    assert not compare(scoped_loads(*before), scoped_loads(*after)).equal


def test_distinct_nodes_that_no_skipped_function_has_may_change_their_numbers():
    unrelated = "\ndefine void @h() {\n  call void @h()\n  ret void\n}\n"
    assert compare(scoped_loads("!0", "!1") + unrelated, scoped_loads("!1", "!0") + unrelated).equal


def test_a_skipped_function_has_a_say_in_which_distinct_node_changed():
    nodes = "!0 = distinct !{!0}\n!1 = distinct !{!0, !1}\n!2 = distinct !{}"
    before = scoped_loads("!1", "!0", nodes)
    assert findings(compare(before, before.replace("!0, !1}", "!0, !2}"))) == [("definition-changed", ["!1"], ["!2"])]

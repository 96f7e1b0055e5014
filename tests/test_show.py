import difflib
import random
import re
import shutil
import subprocess
import weakref
from pathlib import Path

import pytest
from carets import function, hex_constant, underlined

from irgitdiff import compare
from irgitdiff.cli import main
from irgitdiff.languages.llvm.debug_table import DebugTable

MLIR_OPT = shutil.which("mlir-opt-22") or shutil.which("mlir-opt")
SIZES = {"f32": 4, "f64": 8, "f16": 2, "bf16": 2, "f8E5M2": 1, "i8": 1, "i32": 4, "ui64": 8, "complex<f32>": 8}
BRANCHES = """\
#map = affine_map<(d0) -> (d0)>
func.func @f(%arg0: i1, %arg1: memref<4xf32, #map>) {
  %0:2 = "demo.pair"() {note = "%0 and #map"} : () -> (i32, i32) loc(#loc1)
  cf.cond_br %arg0, ^bb1(%0#0 : i32), ^bb1(%0#1 : i32)
^bb1(%1: i32):  // 2 preds: ^bb0, ^bb0
  cf.br ^bb2
^bb2:  // pred: ^bb1
  return
}
#loc1 = loc("f":1:2)
"""


@pytest.fixture
def show(tmp_path, capfdbinary, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(content, *options, status=0):
        (tmp_path / "f.ir").write_bytes(content if isinstance(content, bytes) else content.encode())
        assert main(["show", *options, "--", "f.ir"]) == status
        output = capfdbinary.readouterr()
        return output.out if isinstance(content, bytes) else (output.err if status else output.out).decode()

    return run


def random_constants(count):
    bits = random.Random(count).randbytes
    return function(
        *(
            f'"demo.op"() {{v = dense<"0x{bits(size * 2 * count).hex()}"> : tensor<2x{count}x{name}>}} : () -> ()'
            for name, size in SIZES.items()
        )
    )


@pytest.mark.parametrize("count", [60, 1500])
def test_decoded_constants_have_the_same_bits_and_encode_again(show, count):
    dump = random_constants(count)
    decoded = show(dump)
    assert '"0x' not in decoded
    result = compare(dump, decoded)
    assert (result.equal, result.language) == (True, "mlir")
    assert show(decoded, "--hex-limit", "100").lower() == dump.lower()


@pytest.mark.skipif(not MLIR_OPT, reason="needs mlir-opt")
@pytest.mark.parametrize("count", [60, 1500])
def test_mlir_opt_reads_decoded_constants_as_the_same(show, count):
    def read(text):
        command = [MLIR_OPT, "--allow-unregistered-dialect"]
        return subprocess.run(command, input=text, capture_output=True, text=True, check=True).stdout

    assert read(show(random_constants(count))) == read(random_constants(count))


def test_aliases_are_decoded_and_resources_only_elided(show):
    text = '#w = dense<"0x0102"> : tensor<2xi8>\n' + function(
        "%0 = arith.constant #w", "%1 = arith.constant dense_resource<r> : tensor<3xi8>"
    )
    text += '{-# dialect_resources: { builtin: { r: "0x04000000050607" } } #-}\n'
    assert show(text) == text.replace('"0x0102"', "[1, 2]")
    assert "r: [5, 6, ...]" in show(text, "--elide", "2")


def test_a_configured_elide_loses_no_data(show, tmp_path):
    (tmp_path / "pyproject.toml").write_text("[tool.irgitdiff]\nelide = 1\n")
    assert "dense<[1, 2, 3]>" in show(function(hex_constant([1, 2, 3])))


def test_annotate_underlines_each_path(show):
    text = show(BRANCHES, "--annotate", "@f > cf.cond_br > operand 0", "--annotate", "cf.br", "--context", "0")
    assert underlined(text) == ["%arg0", "cf.br ^bb2"]
    assert "return" not in text
    assert "did you mean '@f'" in show(BRANCHES, "--annotate", "@ff", status=2)


def test_an_unreadable_file_is_an_error_that_says_where(show):
    assert "f.ir:2: a region is never closed" in show(BRANCHES.replace("}\n#loc1", "#loc1"), status=2)


@pytest.mark.parametrize("data", [b"", b"ML\xefR\0\1\r\n", b"\xef\xbb\xbfplain\r\n\xff", b"func.func @f() {\r\n%0 ="])
def test_textconv_prints_what_it_cannot_read_byte_for_byte(show, data):
    assert show(data, "--stable-names", "--textconv") == data


def test_textconv_survives_a_broken_configuration(show, tmp_path):
    (tmp_path / "pyproject.toml").write_text("[tool.irgitdiff]\nno such thing")
    assert show(BRANCHES, "--stable-names", "--textconv") == BRANCHES


def test_stable_names_keep_the_lines_and_the_meaning(show):
    stable = show(BRANCHES, "--stable-names")
    result = compare(BRANCHES, stable)
    assert (result.language, result.mismatches) == ("mlir", [])
    assert stable.count("\n") == BRANCHES.count("\n")
    assert '"%0 and #map"' in stable
    renumbered = BRANCHES
    for old, new in {
        "%0:": "%5:",
        "%0#": "%5#",
        "bb1": "bb7",
        "#loc1": "#loc9",
        "#map ": "#map4 ",
        "#map>": "#map4>",
    }.items():
        renumbered = renumbered.replace(old, new)
    assert show(renumbered, "--stable-names") == stable


LLVM = """\
define i32 @f(i32 %0) #0 {
  %2 = add i32 %0, 1
    #dbg_value(i32 %2, !{}, !DIExpression(), !{})
  br label %"a b"

"a b":  ; preds = %1
  %3 = phi i32 [ %2, %1 ]
  ret i32 %3
}
attributes #0 = { nounwind }
"""


def test_stable_names_reach_llvms_quoted_labels_implicit_block_and_debug_records(show):
    stable = show(LLVM, "--stable-names")
    result = compare(LLVM, stable)
    assert (result.language, result.equal) == ("llvm", True)
    added = stable.splitlines()[1].split()[0]
    assert f"#dbg_value(i32 {added}," in stable and f"[ {added}, %0 ]" in stable
    assert "; preds = %0" in stable and "#0 " not in stable


RELAX = """\
@R.function
def main(c: R.Tensor((), "bool"), x: R.Tensor((4,))):
    if c:
        r = R.exp(x)
    else:
        r = R.sin(x)
    return r
"""


def test_a_stable_name_ignores_the_number_of_a_group_that_a_string_seems_to_name(show):
    def name(group):
        call = '%x = call i32 asm "add $0, $1, #0", "=r,r"(i32 %a)'
        text = (
            f"define i32 @f(i32 %a) {group} {{\n  {call} {group}\n  ret i32 %x\n}}\nattributes {group} = {{ cold }}\n"
        )
        return re.findall(r"%call_\w+", show(text, "--stable-names"))

    assert name("#0") == name("#3") != []


def test_stable_names_keep_one_name_for_both_branches_of_an_if(show):
    stable = show(RELAX, "--stable-names")
    result = compare(RELAX, stable)
    assert (result.language, result.mismatches) == ("tvmscript", [])
    assert stable.count(stable.split()[-1]) == 3 and "def main(arg0" in stable


def test_stable_names_leave_a_numbered_port_a_number(show):
    module = "hw.module @M(in %0: i1, in %a: i1) {\n  %1 = comb.and %0, %a : i1\n  %2 = hw.wire %1 : i1\n}\n"
    stable = show(module, "--stable-names")
    assert compare(module, stable).mismatches == [] and "%and_" in stable
    assert show(module.replace("%0", "%7"), "--stable-names") == stable
    assert show(module.replace("%0", "%arg0"), "--stable-names") != stable


TOY = "fn f(v0) {\n  v1 = add v0, v0\n  top = neg v1, !1\n  ret top\n}\n!1 = note\n"


@pytest.mark.parametrize(("pattern", "is_renamed"), [(r"v\d+", True), (r"v\w+", True), (r"v\d", False)])
def test_stable_names_stay_within_a_declared_languages_patterns(show, tmp_path, pattern, is_renamed):
    table = f"[languages.toy]\nfiles = ['*.ir']\nnames = ['{pattern}', 'top']\nscopes = ['^fn ']\n"
    (tmp_path / ".irgitdiff.toml").write_text(table)
    stable = show(TOY, "--stable-names")
    assert (show(TOY.replace("v1", "v5"), "--stable-names") == stable) == is_renamed
    (tmp_path / "original.ir").write_text(TOY)
    (tmp_path / "stable.ir").write_text(stable)
    assert main(["diff", "original.ir", "stable.ir"]) == 0


def test_textconv_copies_a_file_past_the_size_limit(show, monkeypatch):
    monkeypatch.setattr("irgitdiff.cli.show.MAX_FILE_BYTES", 10)
    data = (BRANCHES + "// é\r\n" * 200_000).encode()
    assert show(data, "--stable-names", "--textconv") == data


def chain(ops):
    return function(*(f"%{n} = arith.{op} %{n - 1 if n else 'a'}, %b : i32" for n, op in enumerate(ops)))


KINDS = ["addi", "muli", "subi", "xori"]
MIXED = random.Random(1).choices(KINDS, k=400)


@pytest.mark.parametrize("position", [101, 202, 303])
@pytest.mark.parametrize("inserted", ["andi", "addi", "muli"])
@pytest.mark.parametrize(("ops", "most"), [(["addi"] * 400, 2), (KINDS * 100, 2), (MIXED[:40] * 10, 2), (MIXED, 25)])
def test_an_insertion_changes_few_lines(show, ops, most, inserted, position):
    before = show(chain(ops), "--stable-names").splitlines()
    after = show(chain([*ops[:position], inserted, *ops[position:]]), "--stable-names").splitlines()
    assert 1 <= sum(line.startswith("+ ") for line in difflib.unified_diff(before, after)) <= most


PACKS = """func.func @f(%a: i1) -> i32 {
  %2:2 = "toy.pair"() {note = "%2 ^x"} : () -> (i32, i32)  // %2 stays
  cf.br ^x
^x:  // pred: ^bb0
  return %2#1 : i32
}
"""


@pytest.mark.parametrize("text", [BRANCHES, LLVM, PACKS, LLVM.replace("\n}", "\n  }").replace("define", " define")])
def test_the_quick_way_to_stable_names_gives_what_the_checked_one_does(show, monkeypatch, text):
    quick = show(text, "--stable-names")
    monkeypatch.setattr("irgitdiff.render.stable.values.ValueNames.in_bulk", lambda _: None)
    assert quick == show(text, "--stable-names") != text
    assert compare(text, quick).equal


TESTS = Path(__file__).parent
SAMPLES = [*TESTS.glob("pairs/pir/*.after.*"), *TESTS.glob("pairs/xls/*.after.*"), *TESTS.glob("tvmscript/*.ir")]
MAIN = "@R.function\ndef main(x: R.Tensor((4,)), c: R.Tensor(())):\n{}\n    return y\n"
NAMES_WITH_A_MEANING = [
    MAIN.format("    if c:\n        y = R.abs(x)\n    else:\n        y = R.exp(x)"),
    MAIN.format("    arg0 = T.int64()\n    y = R.reshape(x, R.shape([arg0]))"),
    MAIN.format('    y = R.call_packed("{0}", x,  # x\n        c)'),
    MAIN.format('    y = R.abs(x)\n\n    R.func_attr({"frozen": ["arg1"]})'),
    '{\n    (%0) = "demo.kwarg" () {} : () -> i1\n    (%1) = "demo.use" (%0, %kwarg_a) {} : (i1, i1) -> i1\n}\n',
    "package p\n\nnewer arg0 syntax\n\nfn f(x: bits[8]) -> bits[8] {\n  ret neg.1: bits[8] = neg(x)\n}\n\n"
    "top fn g(y: bits[8]) -> bits[8] {\n  ret invoke.2: bits[8] = invoke(y, to_apply=f)\n}\n",
]


@pytest.mark.parametrize(
    "text", [*(path.read_text("utf-8") for path in sorted(SAMPLES)), *NAMES_WITH_A_MEANING], ids=len
)
def test_names_that_are_not_read_again_are_those_that_a_reading_confirms(show, monkeypatch, text):
    quick = show(text, "--stable-names")
    monkeypatch.setattr("irgitdiff.render.stable.values.ValueNames.in_bulk", lambda _: None)
    assert quick == show(text, "--stable-names")
    assert compare(text, quick).equal


def test_stable_names_of_definitions_leave_percent_signs_and_strings_alone(show):
    text = '#a = "100%s #b"\n#b = [#a, "%%"]\n%0 = "demo.op"() {x = #b, y = "%d"} : () -> i1\n'
    a, b, value = re.findall(r"(?m)^(\S+) = ", stable := show(text, "--stable-names"))
    assert stable == f'{a} = "100%s #b"\n{b} = [{a}, "%%"]\n{value} = "demo.op"() {{x = {b}, y = "%d"}} : () -> i1\n'
    assert a.startswith("#a_")


ALIASES = '#a = "%"\n\n#b = [#a]\n%0 = "demo.op"() {x = #b} : () -> i1\n'
ONE_LINE = 'func.func @f(%a: i1) { %0 = "t.a"(%a) {n = "%a x"} : (i1) -> i1 return } // %0 %a "\n'


@pytest.mark.parametrize(
    "text",
    [BRANCHES, LLVM, PACKS, ALIASES, ONE_LINE, *(path.read_text("utf-8") for path in sorted(SAMPLES)[:2])],
    ids=len,
)
def test_stable_names_do_not_depend_on_where_batches_end(show, monkeypatch, text):
    whole = show(text, "--stable-names")
    monkeypatch.setattr("irgitdiff.render.stable.definitions._CHARACTERS_AT_ONCE", 1)
    monkeypatch.setattr("irgitdiff.languages.reading.renaming._CHARACTERS_AT_ONCE", 3)
    monkeypatch.setattr("irgitdiff.languages.mlir.renaming._BATCH", 4)
    monkeypatch.setattr("irgitdiff.languages.mlir.renaming._PIECES_OF_A_LINE", 1)
    assert show(text, "--stable-names") == whole != text


def test_a_table_of_debug_info_is_freed_without_the_collector():
    table = DebugTable("\n!0 = !DILocation(line: 1, scope: !0)\n", 0)
    assert table["!0"].startswith("!DILocation")
    reference = weakref.ref(table)
    del table
    assert reference() is None

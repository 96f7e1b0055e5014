"""What cannot be read is compared as text, with the reason."""

import pytest
from comparing import compare, findings

from irgitdiff.engine import check_size, compare_sources
from irgitdiff.errors import IrGitDiffError
from irgitdiff.ir.source import Source
from irgitdiff.settings import Settings


def compare_bytes(before, after):
    return compare_sources(Source.from_bytes(before, "a.ir"), Source.from_bytes(after, "b.ir"), Settings())


def test_marks_are_on_the_changed_words():
    result = compare("name: Power\ncommand: 0C 00\nend\n", "name: Power\ncommand: 0D 00\nend\nmore\n")
    assert (result.language, result.notices) == ("text", ["compared as text: it is in no known language"])
    assert findings(result) == [("text-changed", ["0C"], ["0D"]), ("text-changed", [], ["more"])]


@pytest.mark.parametrize("after", ["a  b\n", "a b \n", "a b\n\n", "\na b\n", "a\tb\n", ""])
def test_white_space_counts(after):
    assert not compare("a b\n", after).equal


def test_a_line_of_megabytes_is_marked_at_its_change():
    filler = "12, " * 500_000
    assert findings(compare(f"{filler}old {filler}", f"{filler}new {filler}")) == [("text-changed", ["old"], ["new"])]


@pytest.mark.parametrize("after", [b"a\r\nb\r\n", b"\xef\xbb\xbfa\nb\n", b"a\nb", b"a\r\nb\n"])
def test_line_ends_and_a_bom_are_counted_as_noise(after):
    result = compare_bytes(b"a\nb\n", after)
    assert result.equal
    assert result.ignored


@pytest.mark.parametrize("template", [b"word %s\n", b'"x.op"() {name = "%s"} : () -> ()\n'])
def test_bytes_that_are_not_utf8_stay_distinct(template):
    assert not compare_bytes(template % b"\xfe", template % b"\xff").equal
    assert compare_bytes(template % b"\xfe", template % b"\xfe").equal


@pytest.mark.parametrize(
    ("magic", "name"),
    [(b"ML\xefR", "MLIR bytecode"), (b"BC\xc0\xde", "LLVM bitcode"), (b"\x89PNG", "binary data")],
)
def test_binary_files_are_named_and_compared_exactly(magic, name):
    result = compare_bytes(magic + b"\0\r\n", magic + b"\0\n")
    assert (result.equal, result.notices) == (False, [f"compared byte for byte: it is {name}"])


def test_utf16_is_named():
    result = compare_bytes(*(f"%0 = x.op{n}\n".encode("utf-16") for n in (1, 2)))
    assert not result.equal
    assert "UTF-16" in result.notices[0]


def test_two_languages_are_not_compared_as_one():
    result = compare("%0 = x.op\n", "define void @f() {\n  ret void\n}\n")
    assert result.notices == ["compared as text: the two sides are mlir and llvm"]


def test_a_conflict_is_named_with_its_line():
    result = compare("%0 = x.a\n", "%0 = x.a\n<<<<<<< HEAD\nx.b\n=======\nx.c\n>>>>>>> topic\n")
    assert (result.equal, result.notices) == (False, ["compared as text: b.ir:2: it has a conflict marker"])


def test_a_mistyped_language_gets_a_suggestion():
    with pytest.raises(IrGitDiffError, match="did you mean 'mlir'"):
        compare("", "", language="milr")


def test_a_file_past_the_limit_is_refused():
    with pytest.raises(IrGitDiffError, match="the limit is"):
        check_size(3 * 1024**3, "huge.mlir")


def test_a_changed_line_among_added_ones_gets_word_marks():
    result = compare("set speed to low\n", "begin\nset speed to high\nend\n")
    assert findings(result) == [("text-changed", ["low"], ["begin", "high", "end"])]


@pytest.mark.parametrize(
    "text",
    [
        "def @main(%x: Tensor[(1), float32]) {\n  %0 = nn.relu(%x);\n}\n",
        "@main = primfn(A: handle) -> ()\n",
        "#y = x\nif y:\n    z\n",
        ",".join(f"%a{number}" for number in range(5000)),
    ],
    ids=["Relay", "old TIR", "a commented assignment", "many names"],
)
def test_lookalikes_are_text(text):
    assert compare(text, text + "more\n").language == "text"


@pytest.mark.parametrize("line", ['firrtl.circuit "A" {\n}', 'memref.global "private" @g', "builtin.module {\n}"])
def test_mlir_is_told_by_one_line(line):
    assert compare(line, line).language == "mlir"


def test_trouble_found_while_comparing_has_its_place():
    before, after = (f"@a = global i8 0\n@g = global {'[1 x ' * 200}i{n}{']' * 200} undef\n" for n in (8, 9))
    assert compare(before, after).notices == ["compared as text: a.ir:2: brackets nest more than 150 deep"]


def test_an_llvm_number_with_leading_zeros_hides_no_renaming():
    before, after = (f"define i8 @f(i8 %{p}, i8 %{q}) {{\n  ret i8 %00\n}}\n" for p, q in ("0x", "x0"))
    result = compare(before, after)
    assert (result.equal, result.notices) == (False, ["compared as text: a.ir:2: %00 is a number with leading zeros"])

"""The expected bytes are those that mlir-opt 22 stores; scripts/check_constants.py checks many more."""

import random
import struct
import subprocess
import sys

import pytest

from irgitdiff.constants import difference
from irgitdiff.constants.decode import elements
from irgitdiff.constants.difference import compare_constants
from irgitdiff.constants.encode import from_bytes, from_literals
from irgitdiff.constants.formats import FLOATS, element_size
from irgitdiff.constants.locate import literal_span

TYPES = [*FLOATS, "i1", "si1", "i4", "ui4", "i8", "i17", "ui48", "i64", "ui64", "index", "i128", "i1100"]
TYPES += ["complex<f32>", "complex<bf16>", "complex<i4>"]


def constant(element_type, literals, shape=None):
    literals = literals.split()
    return from_literals(element_type, (len(literals),) if shape is None else shape, literals)


def random_constant(element_type, count, rng):
    data = rng.randbytes(count * element_size(element_type))
    if element_type in ("i1", "si1"):
        data = bytes(byte & 1 for byte in data)
    return from_bytes(element_type, (count,), data)


def test_element_sizes():
    sizes = {"i1": 1, "i4": 1, "si17": 3, "tf32": 3, "i48": 6, "index": 8, "f80": 10, "complex<f16>": 4}
    assert {name: element_size(name) for name in sizes} == sizes
    for name in ("", "i", "i0", "xi8", "f24", "!t.s", "complex<index>", "complex<complex<f32>>", "i16777216"):
        assert element_size(name) is None


@pytest.mark.parametrize(
    ("element_type", "literals", "expected"),
    [
        ("i8", "-128 255 010 0x7f -0x7", "80ff0a7ff9"),
        ("i1", "true false -1 1 0", "0100010100"),
        ("i17", "-1 1", "ffff01010000"),
        ("index", "-9223372036854775808", "0000000000000080"),
        ("f32", "1. 1.000000e+00 0x3F800000", "0000803f"),
        ("f32", "1.0e39 -0.0 0x7FC00001", "0000807f000000800100c07f"),
        ("f16", "0.1 9.997550e-02", "662e"),
        ("f16", "65519.0 65520.0", "ff7b007c"),
        ("bf16", "1.00390625 1.01171875", "803f823f"),
        ("tf32", "0.1 1.0e999", "66ee0100fc03"),
        ("f80", "0.1 1.0e999", "00d0ccccccccccccfb3f0000000000000080ff7f"),
        ("f128", "0.1", "00000000000000a0999999999999fb3f"),
        ("f8E4M3FN", "-0.0 -1.0e99 464.0 465.0", "80ff7e7f"),
        ("f8E4M3FNUZ", "-0.0 1.0e99 -1.0e-99", "008000"),
        ("f8E8M0FNU", "0.0 1.0e99 1.5 3.0 0.75 1.0e-38", "00ff80817f01"),
        ("f4E2M1FN", "-0.0 -1.0e99 1.0e99", "080f07"),
    ],
)
def test_literals_give_the_bits_of_mlir(element_type, literals, expected):
    assert constant(element_type, literals).data.hex() == expected


@pytest.mark.parametrize(
    ("element_type", "literals"),
    [
        ("i8", "256 -129 -0 true 1.0 1_0 +1 0X1 1,2 \u0661"),
        ("si8", "128 0x80"),
        ("ui8", "-1"),
        ("i1", "2"),
        ("index", "9223372036854775808"),
        ("f32", "1 1e3 .5 nan inf -0x1 0x100000000 1.0,2.0"),
        ("f4E2M1FN", "0x10 1.0e999"),
        ("f8E8M0FNU", "-1.0"),
        ("f80", "0x3FFF0000000000000001"),
    ],
)
def test_what_mlir_rejects_or_garbles_has_no_constant(element_type, literals):
    for literal in literals.split():
        assert constant(element_type, literal) is None, literal


def test_the_count_must_fit_the_shape():
    assert constant("i8", "1 2 3", (2, 2)) is None
    assert constant("complex<i4>", "1 2 3", (2,)) is None
    assert constant("complex<i4>", "1 -2 3 4", (2,)).data.hex() == "010e0304"
    assert constant("i8", "1", (0,)) is None
    assert constant("i8", "", (0,)).data == b""
    assert from_bytes("i16", (2,), b"abc") is None


def test_a_long_list_with_a_late_hex_literal():
    literals = [*(f"{number}.5" for number in range(70000)), "0x7F800000"]
    expected = struct.pack("<70001f", *(number + 0.5 for number in range(70000)), float("inf"))
    assert from_literals("f32", (70001,), literals).data == expected


def test_bytes_lose_their_unused_bits():
    assert from_bytes("i4", (2,), b"\xf1\x02").data == b"\1\2"
    assert from_bytes("i17", (2,), b"\xff\xff\xff\1\0\2").data == constant("i17", "-1 1").data


def test_both_layouts_of_booleans():
    expected = constant("i1", "true false true false").data
    for data in (b"\x05", b"\xf5", b"\1\0\1\0"):
        assert from_bytes("i1", (4,), data).data == expected
    assert from_bytes("i1", (9,), b"\x80\x01").data == bytes(7) + b"\1\1"
    assert from_bytes("i1", (10**18,), b"\xff").data == b"\1"
    assert from_bytes("i1", (4,), b"\x05", packed_booleans=False) is None
    assert from_bytes("i1", (2,), b"\2\0") is None


@pytest.mark.parametrize("element_type", [name for name in TYPES if name != "f80"])
def test_decoded_elements_read_back_to_the_same_bits(element_type):
    original = random_constant(element_type, 600, random.Random(1))
    literals = [part for element in elements(original, 0, 600) for part in element.strip("()").split(",")]
    assert from_literals(element_type, (600,), literals).data == original.data


def test_elements_are_short_but_not_misleading():
    assert elements(constant("f32", "0.1 1.0e-5 -0.0 1.0e39"), -3, 9) == ["0.1", "1.0e-05", "-0.0", "0x7F800000"]
    assert elements(constant("f8E4M3FN", "448.0 0.1"), 0, 2) == ["448.0", "0.1016"]
    assert elements(constant("f80", "0.1 0x3FFF8000000000000001"), 0, 2) == ["0.1", "0x3FFF8000000000000001"]
    assert elements(constant("i8", "255", (10**18,)), 10**17, 10**17 + 2) == ["-1", "-1"]


@pytest.mark.parametrize(
    ("element_type", "shape", "before", "after", "sentence"),
    [
        ("i32", (), "5", "4", "the value was 5, is 4"),
        ("f32", (), "0.0", "-0.0", "the value was 0.0, is -0.0"),
        ("f16", (), "0x7E00", "0x7E01", "the value was NaN (0x7E00), is NaN (0x7E01)"),
        ("i1", (2,), "true", "true false", "1 of 2 elements differs: [1] was true, is false"),
        (
            "i32",
            (2, 2),
            "1 2 5 7",
            "1 2 4 7",
            "1 of 4 elements differs: [1, 0] was 5, is 4; largest absolute error 1, relative 0.2",
        ),
        (
            "f32",
            (4,),
            "1.0 2.0 100.0 0.5",
            "1.0e39 3.0 110.0 0.25",
            "4 of 4 elements differ: [0] was 1.0, is inf; [1] was 2.0, is 3.0; [2] was 100.0, is 110.0; and 1 more; "
            "largest finite absolute error 10, relative 0.5",
        ),
        (
            "f32",
            (10**9, 10**9),
            "0.0",
            "2.0",
            f"all {10**18} elements differ: each was 0.0, is 2.0; largest absolute error 2, relative infinite",
        ),
    ],
)
def test_sentences(element_type, shape, before, after, sentence):
    pair = constant(element_type, before, shape), constant(element_type, after, shape)
    assert compare_constants(*pair, 0, 0).sentence == sentence


@pytest.mark.parametrize(
    ("element_type", "before", "after", "rtol", "atol", "indices", "excused"),
    [
        ("f32", "100.0 1.0 0.0", "100.5 1.5 -0.0", 0.01, 0, [1], 2),
        ("f32", "100.0 1.0", "101.0 1.5", 0, 0.5, [0], 1),
        ("f16", "1.0 0x7C00 0x7C00 0x7E00 0x7E00", "0x7C00 1.0 0xFC00 1.0 0x7E01", 1e308, 1e308, [0, 1, 2, 3, 4], 0),
        ("i32", "100 7", "101 7", 1, 10, [0], 0),
        ("f128", "1.0", "0x3FFF0000000000000000000000000001", 0, 1e-300, [0], 0),
    ],
)
def test_tolerances(element_type, before, after, rtol, atol, indices, excused):
    result = compare_constants(constant(element_type, before), constant(element_type, after), rtol, atol)
    assert (result.count, result.indices, result.excused) == (len(indices), indices, excused)


@pytest.mark.parametrize("element_type", TYPES)
@pytest.mark.parametrize("rtol", [0, 1.5])
def test_numpy_agrees_with_one_by_one(element_type, rtol, monkeypatch):
    rng = random.Random(2)
    before, after = random_constant(element_type, 500, rng), random_constant(element_type, 500, rng)
    expected = compare_constants(before, after, rtol, 0)
    monkeypatch.setattr(difference, "_RUNS_WITHOUT_NUMPY", 3)
    monkeypatch.setattr(difference, "_BLOCK", 64)
    result = compare_constants(before, after, rtol, 0)
    assert expected.count > 0
    assert (result.sentence, result.indices, result.excused) == (expected.sentence, expected.indices, expected.excused)


def test_one_change_far_into_a_large_constant():
    data = bytearray(4 * 512 * 512)
    struct.pack_into("<i", data, 4 * (300 * 512 + 17), 4)
    result = compare_constants(constant("i32", "0", (512, 512)), from_bytes("i32", (512, 512), bytes(data)), 0, 0)
    assert result.sentence.startswith("1 of 262144 elements differs: [300, 17] was 0, is 4;")


def test_a_small_change_does_not_import_numpy():
    program = """
import sys
from irgitdiff.constants.difference import compare_constants
from irgitdiff.constants.encode import from_literals
compare_constants(from_literals("bf16", (2,), ["1.0", "2.0"]), from_literals("bf16", (2,), ["1.0"]), 0, 0).sentence
sys.exit("numpy" in sys.modules)
"""
    subprocess.run([sys.executable, "-c", program], check=True)


@pytest.mark.parametrize(
    ("element_type", "values", "count", "literal", "index", "expected"),
    [
        ("i8", "1 2 -3 4", 4, "dense<[[1, 2],\n [-3, 4]]>", 2, "-3"),
        ("i8", "1 2", 2, "dense<[1, // a, b\n 2]>", 1, "2"),
        ("i8", "7 7", 2, "dense<[7, 0x7]>", 1, "0x7"),
        ("i64", "1 2", 2, "array<i64: 1, 2>", 0, "1"),
        ("f32", "1.5", 9, "dense<1.5e+00>", 8, "1.5e+00"),
        ("complex<i8>", "1 2 3 4", 2, "dense<[(1,2), (3, 4)]>", 1, "(3, 4)"),
        ("i16", "1 2", 2, 'dense<"0x01000200">', 1, "0200"),
        ("i16", "1", 5, 'dense<"0x0100">', 4, "0100"),
        ("i1", "0 0 0 0 0 0 0 0 1", 9, 'dense<"0x0001">', 8, "01"),
        ("i32", "9", 1, '"0x0400000009000000"', 0, "09000000"),
        ("i8", "1 2", 2, '"AQI="', 1, None),
        ("i8", "1 2", 2, "dense_resource<blob>", 1, None),
    ],
)
def test_literal_span(element_type, values, count, literal, index, expected):
    text = f"a, {literal}, b"
    span = literal_span(text, 3, 3 + len(literal), constant(element_type, values, (count,)), index)
    assert (span and text[slice(*span)]) == expected


def test_literal_span_in_a_long_list():
    literals = [str(number) for number in range(20000)]
    text, whole = f"dense<[{', '.join(literals)}]>", from_literals("i32", (20000,), literals)
    for index in (0, 839, 840, 841, 12345, 19999):
        assert text[slice(*literal_span(text, 0, len(text), whole, index))] == str(index)
